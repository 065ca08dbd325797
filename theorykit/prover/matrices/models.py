"""The hunt for small matrices at which a claim fails, and for any that meet its hypotheses."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import permutations

from theorykit.errors import InputError, ProofError
from theorykit.kernel.evaluation.models import Cell, Model
from theorykit.kernel.matrices.instances import dimensions
from theorykit.kernel.matrices.symbols import PART
from theorykit.kernel.sequent import symbols
from theorykit.kernel.verdict import MatrixProblem, Verdict
from theorykit.prover.counterexamples.model_hunt import ModelHunt
from theorykit.prover.counterexamples.tables import sides, values
from theorykit.prover.matrices.parts import op_of
from theorykit.terms import Binder, Call, Var, at, call, children, fresh, walk
from theorykit.terms.shapes import Shapes

#: The sizes that the dimensions take in turn, each pattern repeating.
_PATTERNS = ((1,), (2,), (2, 1), (1, 2), (3, 2), (2, 3))
_ENTRY = re.compile(rf"(.+?){PART}(\d+){PART}(\d+)(.*)")
_COEFFICIENT = re.compile(rf"(.+){PART}([abc])")
Value = Fraction | tuple[tuple[Fraction, ...], ...]


class Instances:
    """A claim at a few sizes, each with its own hunt for a model."""

    def __init__(self, problem: MatrixProblem, work: int = 200_000) -> None:
        self.problem, self.work = problem, work
        self._hunts: dict[tuple[int, ...], ModelHunt | None] = {}

    @cached_property
    def _names(self) -> list[str]:
        return dimensions(self.problem.written)

    def _each(self) -> Iterator[tuple[dict[str, Fraction], ModelHunt]]:
        count = len(self._names)
        for sizes in dict.fromkeys((pattern * count)[:count] for pattern in _PATTERNS):
            named = dict(zip(self._names, map(Fraction, sizes), strict=True))
            if sizes not in self._hunts:
                self._hunts[sizes] = None
                with suppress(InputError, ProofError):
                    self._hunts[sizes] = ModelHunt(self.problem.at(named), self.work)
            if hunt := self._hunts[sizes]:
                yield named, hunt

    def witness(self) -> Model | None:
        """Return a model of the hypotheses, if one is found."""
        found = (_sized(hunt.find_witness(20), sizes) for sizes, hunt in self._each())
        return next(filter(None, found), None)

    def failure(self, attempts: int) -> Failure | None:
        """Return a model in which the claim is false, or else one in which it has no value."""
        undefined = None
        for sizes, hunt in self._each() if self.problem.written.is_faithful else ():
            hunt.search(attempts)
            if hunt.failure and hunt.is_refuted:
                return Failure(hunt, sizes)
            undefined = undefined or (hunt.failure and Failure(hunt, sizes))
        return undefined


def has_no_best_point(problem: MatrixProblem) -> bool:
    """Return whether a point that is claimed to be best is beaten by another, at some small size.

    A proof takes a best point to exist. If the claim has a proof, this shows that none does.
    """
    said = (x.args for x in problem.given if isinstance(x, Call) and x.op == "=")
    named = {name: value for name, value in said if isinstance(name, Var)}
    ends = children(problem.claim) if op_of(problem.claim) == "=" else ()
    for side, point in permutations(ends, 2):
        best = named.get(side, side) if isinstance(side, Var) else side
        if isinstance(best, Binder) and best.op in ("argmin", "argmax"):
            taken = frozenset[str]().union(*map(symbols, (problem.claim, *problem.given)))
            x, shape = Var(fresh(best.index, taken)), Shapes(problem.given).of_index(best)
            (own, _), (other, allowed) = at(best, point), at(best, x)
            given = [y for y in problem.given if best not in walk(y)]
            given += (call("matrix", x, *shape), call("in", x, best.domain), allowed)
            claim = call("<=" if best.op == "argmin" else ">=", own, other)
            with suppress(InputError, ProofError):
                return bool(Instances(MatrixProblem(claim, tuple(given), True)).failure(4))
    return False


def _sized(model: Model | None, sizes: Mapping[str, Fraction]) -> Model | None:
    cells = {Cell(name): size for name, size in sizes.items()}
    return model and Model({**model.cells, **cells}, model.definitions)


class Failure:
    """A model that the kernel has certified, with the entries put back into their arrays."""

    def __init__(self, hunt: ModelHunt, sizes: Mapping[str, Fraction]) -> None:
        assert hunt.failure
        self.verdict: Verdict = hunt.failure[0]
        model = hunt.failure[1]
        self.how = sides(hunt.problem.sequent.claim, model)
        entries: dict[str, dict[tuple[int, int], Fraction]] = {}
        self.values: dict[str, Value] = dict(sizes)
        for label, x in values(model).items():
            if found := _ENTRY.fullmatch(label):
                name, i, j, rest = found.groups()
                entries.setdefault(name + rest, {})[int(i), int(j)] = x
            else:
                self.values[_COEFFICIENT.sub(r"\2 of \1", label)] = x
        for name, cells in entries.items():
            rows, columns = (range(1, max(k) + 1) for k in zip(*cells, strict=True))
            self.values[name] = tuple(
                tuple(cells.get((i, j), Fraction(0)) for j in columns) for i in rows
            )

    def lines(self) -> list[str]:
        """Return each value as it would be typed, as in `A = [[1, 0], [2, 1]]`."""
        lines = [f"{name} = {written(x)}" for name, x in self.values.items()]
        is_quadratic = any(" of " in name for name in self.values)
        return lines + ["each such function is a*norm(x)^2/2 + b*x[1] + c"] * is_quadratic


def written(value: Value) -> str:
    """Return a number, a vector or a matrix as text."""
    if isinstance(value, Fraction):
        return str(value)
    rows = [", ".join(map(str, row)) for row in value]
    return f"[{', '.join(rows if len(value[0]) == 1 else (f'[{row}]' for row in rows))}]"
