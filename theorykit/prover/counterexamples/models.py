"""Builds small models to meet some hypotheses, rather than sampling until one does.

Variables come from the sampler of points. A cell of a table is drawn when it is first read, within
the bounds that are stated for it. Independent variables live on a product space. An equation that
does not hold is solved for one of the cells that it reads.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from flint import fmpq

from theorykit.kernel.effort import spend
from theorykit.kernel.evaluation.models import SIZE, WEIGHT, Cell, InModel, Model, defined_by
from theorykit.kernel.sequent import OUTCOME, Sequent, clauses, symbols
from theorykit.kernel.values import PRECISIONS, Undecided, Undefined, exact, fraction, precision
from theorykit.prover.search.sampler import Sampler
from theorykit.terms import (
    INTEGERS,
    REALS,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Link,
    Rel,
    Var,
    as_link,
    call,
    children,
    is_scalar,
    number,
    rational,
    replace,
    variables,
    walk,
)


def _numbers(text: str) -> tuple[Fraction, ...]:
    return tuple(map(Fraction, text.split()))


_SIGNED, _POSITIVE = _numbers("1 2 -1 3 -2 0 1/2 4 -3"), _numbers("1 2 3 1/2 4 5 3/2")
_SHARES, _SMALL = _numbers("1/2 1/4 3/4 1/3 2/3 1/5"), _numbers("1/8 1/4 1/6 1/12 1/5 1/10")
_PALETTES = (_SIGNED, _POSITIVE, _SMALL, _SIGNED, _SHARES, _numbers("1 -1"), _numbers("0 1 2"))
_MAX_DIGITS = 4  # independent sources, each with two outcomes
_LONGEST = 3  # terms of a sum, if the hypotheses allow


def fails_somewhere(goal: Sequent, attempts: int) -> bool:
    """Return whether a claim is false in one of a few models of its hypotheses."""
    builder = Builder(goal)
    for model in filter(None, map(builder.model, range(attempts))):
        with precision(PRECISIONS[0]), suppress(Undecided, Undefined):
            inside = InModel(model)
            if not inside.truth(goal.claim) and all(map(inside.satisfies, goal.given)):
                return True
    return False


class Builder:
    """Draws models of a sequent's hypotheses. Whether one is a model is for the kernel to say."""

    def __init__(self, goal: Sequent) -> None:
        self.goal, self.rng = goal, random.Random(0)
        self.definitions = tuple(_definitions(goal.given))
        defined = {defined_by(c) for x in self.definitions for c in clauses(x)}
        self.names = frozenset(x for x in goal.names if Var(x) not in defined and x[0] != OUTCOME)
        own = [c for x in goal.given for c in clauses(x)]
        plain = (as_link(c.statement) for c in own if not (c.unknowns or c.conditions))
        self.links: list[Link] = [
            x for x in plain if x and is_scalar(x) and variables(x) <= self.names
        ]
        terms = [t for x in (goal.claim, *goal.given) for t in walk(x)]
        ranges = (t.domain for t in terms if isinstance(t, Binder) and t.op != "function")
        self.ends = {
            x for r in ranges if isinstance(r, Call) and r.op == "range" for x in variables(r)
        }
        self.equations = [x for x in goal.given if x not in self.definitions and _is_equation(x)]
        self.bounds: dict[tuple[str, str], list[tuple[Apply, Expr]]] = {}
        for statement in (c.statement for c in own):
            f = next((t for t in walk(statement) if isinstance(t, Apply)), None)
            rest = walk(replace(statement, {f: ZERO})) if f else ()
            if f and not any(isinstance(t, Apply | Binder) for t in rest):
                self.bounds.setdefault(f.symbol, []).append((f, statement))
        integrals = (t for t in terms if isinstance(t, Binder) and t.op == "integral")
        inside = (f for t in integrals if isinstance(t.domain, Call) for f in walk(t.body))
        self.flat = {f.symbol for f in inside if isinstance(f, Apply)}
        self.is_endless = any(
            isinstance(t, Binder) and t.domain in (REALS, INTEGERS) and t.op == "forall"
            for t in terms
        )
        self.blocks: dict[object, int] = {}
        self.families: dict[tuple[str, str], bool] = {}  # whether the terms are alike
        for term in terms:
            if isinstance(term, Call) and term.op in ("independent", "iid"):
                self._note_independence(term)
        self._samplers: dict[bool, Sampler] = {}

    def _note_independence(self, hypothesis: Call) -> None:
        for block in hypothesis.args:
            f = next((t for t in walk(block) if isinstance(t, Apply)), None)
            if f and len(hypothesis.args) == 1:
                self.families[f.symbol] = hypothesis.op == "iid" or self.families.get(
                    f.symbol, False
                )
            elif f:
                indices = [rational(x) for x in f.args[:-1]]
                key = (f.symbol, *indices) if indices and None not in indices else f.symbol
                self.blocks.setdefault(key, len(self.blocks))

    def model(self, attempt: int, is_flat: bool = False) -> Model | None:
        """Return a likely model. Early attempts give small ones. In a flat one nothing varies."""
        with precision(PRECISIONS[0]), suppress(Undecided, Undefined, RecursionError):
            return draft.finished() if (draft := self._draft(attempt, is_flat)) else None
        return None

    def _draft(self, attempt: int, is_flat: bool) -> _Draft | None:
        is_short = attempt % 4 != 3
        if is_short not in self._samplers:
            short = [Rel(Var(x), "<=", number(_LONGEST)) for x in sorted(self.ends & self.names)]
            self._samplers[is_short] = Sampler(
                [*self.links, *(short if is_short else ())], self.names
            )
        probe = self._samplers[is_short].draw(self.rng, 0, (5, 7, 12, 19)[attempt % 4])
        if probe is None:
            return None
        point = probe.coordinates
        if attempt % 3 != 2 and not is_flat:  # sums of one term hide most slips
            for name in sorted(self.ends & self.names):
                longer = {**point, name: Fraction(self.rng.randint(2, _LONGEST))}
                point = longer if self._samplers[is_short].admitted(longer) else point
        return _Draft(self, point, attempt, is_flat or (self.is_endless and attempt % 3 == 2))


class _Draft(Model):
    """A model whose cells are drawn as they are read. Cells that must agree share one root."""

    def __init__(
        self, builder: Builder, point: dict[str, Fraction | Expr], attempt: int, is_flat: bool
    ) -> None:
        fixed = [call("=", Var(name), x) for name, x in point.items() if isinstance(x, Expr)]
        super().__init__({}, (*builder.definitions, *fixed))
        self.builder, self.rng, self.attempt = builder, builder.rng, attempt
        self.roots = {Cell(name): x for name, x in point.items() if isinstance(x, Fraction)}
        self.read: dict[Cell, Cell] = {}
        self.touched: dict[Cell, None] = {}
        self.palettes: dict[tuple[str, str], Sequence[Fraction]] = {}
        self.is_flat = is_flat
        self.digits = min(len(builder.blocks) + _LONGEST * bool(builder.families), _MAX_DIGITS)
        self.digits *= not is_flat
        self.odds = [Fraction(self.rng.choice((1, 1, 2, 3))) for _ in range(_MAX_DIGITS)]
        if attempt % 2 == 0:
            self.odds = [Fraction(1)] * _MAX_DIGITS
        elif any(builder.families.values()):
            self.odds = self.odds[:1] * _MAX_DIGITS

    def get(self, cell: Cell) -> Fraction:
        spend(3)
        root = self.read.get(cell) or self._root(cell)
        if root not in self.roots:
            self.roots[root] = self._drawn(root)
        self.read[cell], self.touched[root] = root, None
        return self.roots[root]

    def places(self, symbol: tuple[str, str]) -> list[tuple[Fraction, ...]]:
        spend(len(self.read))
        own = (cell for cell, root in self.read.items() if root.args is not None)
        return [cell.args for cell in own if cell[:2] == symbol and cell.args is not None]

    def _root(self, cell: Cell) -> Cell:
        symbol, builder = (cell.name, cell.marks), self.builder
        is_function = cell.marks not in ("", SIZE, WEIGHT)
        if cell.args is None or symbol in builder.flat or (self.is_flat and is_function):
            return cell._replace(args=None)
        if not cell.marks.endswith(OUTCOME):
            return cell
        *indices, outcome = cell.args
        digit = builder.blocks.get((symbol, *indices), builder.blocks.get(symbol))
        if symbol in builder.families and indices:
            digit = (len(builder.blocks) + int(indices[0]) - 1) % self.digits
            indices = [Fraction(1)] if builder.families[symbol] else indices
        if digit is None:
            return cell
        return cell._replace(args=(*indices, Fraction(int(outcome - 1) >> digit & 1)))

    def _drawn(self, cell: Cell) -> Fraction:
        spend(len(self.roots) // 4)
        rng, symbol = self.rng, (cell.name, cell.marks)
        is_product = cell.name == "outcomes" and self.digits
        if cell.marks == SIZE:
            return Fraction(
                2**self.digits if is_product else rng.randint(2, 2 + min(self.attempt // 3, 2))
            )
        if cell.marks == WEIGHT and cell.args:
            if is_product:
                bits = (int(cell.args[-1] - 1) >> k & 1 for k in range(self.digits))
                return math.prod(
                    (x for x, bit in zip(self.odds, bits, strict=False) if bit), start=Fraction(1)
                )
            return Fraction(rng.choice((1, 1, 2, 3)) if self.attempt % 2 else 1)
        if not cell.marks and cell.name.startswith(OUTCOME):
            return Fraction(rng.randint(1, 2))
        if symbol not in self.palettes:
            is_totalled = any(cell.name in symbols(x) for x in self.builder.equations)
            usual = _SMALL if is_totalled and OUTCOME not in cell.marks else _SIGNED
            self.palettes[symbol] = usual if self.attempt % 2 == 0 else rng.choice(_PALETTES)
        bounds = self.builder.bounds.get(symbol, [])
        edges = [x for root, x in self.roots.items() if not root.marks]
        edges += [x for _, bound in bounds for t in walk(bound) if (x := rational(t)) is not None]
        others = {x for root, x in self.roots.items() if root[:2] == symbol}
        for pool in (self.palettes[symbol], (*_SHARES, *_SIGNED, *edges, *edges)):
            order = sorted(
                rng.sample(pool, len(pool)), key=lambda x: x in others and rng.random() < 0.8
            )
            for value in order:
                if all(self._allows(f, bound, value) for f, bound in bounds):
                    return value
        return rng.choice(_SIGNED)

    def _allows(self, f: Apply, bound: Expr, value: Fraction) -> bool:
        statement = replace(bound, {f: number(value)})
        if not variables(statement) <= self.builder.goal.names:
            return True
        try:
            return InModel(self).truth(statement)
        except Undefined:
            return False
        except Undecided:
            return True

    def finished(self) -> Model:
        """Return the model with its equations solved, and every cell that the statements read."""
        goal, locked = self.builder.goal, set[Cell]()
        for equation in self.builder.equations:
            for gap, indices in self._instances(equation, {}):
                self._solve(gap, indices, locked)
        for statement in (goal.claim, *goal.given, goal.claim):
            with suppress(Undefined, Undecided):
                InModel(self).truth(statement)
        for cell in [cell for cell in self.read if cell.marks.endswith(OUTCOME) and cell.args]:
            if cell.marks.count(OUTCOME) == 1:
                for k in range(int(self.get(Cell("outcomes", SIZE)))):
                    self.get(cell._replace(args=(*(cell.args or ())[:-1], Fraction(k + 1))))
        cells = {cell: x for cell, x in self.roots.items() if not cell.marks or cell.args is None}
        cells |= {
            cell: self.roots[root] for cell, root in self.read.items() if root.args is not None
        }
        for cell in list(cells) if self.builder.is_endless else ():
            if cell.marks not in ("", SIZE, WEIGHT) and not self.builder.families.get(cell[:2]):
                cells.setdefault(cell._replace(args=None), cells[cell])
        return Model(cells, self.definitions)

    def _inside(self, indices: dict[str, Fraction]) -> InModel:
        return InModel(self, InModel(self), **{name: exact(x) for name, x in indices.items()})

    def _instances(
        self, statement: Expr, indices: dict[str, Fraction]
    ) -> Iterator[tuple[Expr, dict[str, Fraction]]]:
        if isinstance(statement, Binder):
            with suppress(Undecided):
                for value, _ in list(self._inside(indices).each(statement)):
                    yield from self._instances(statement.body, {**indices, statement.index: value})
        else:
            left, right = children(statement)
            yield left - right, indices

    def _solve(self, gap: Expr, indices: dict[str, Fraction], locked: set[Cell]) -> None:
        """Make a gap 0 by changing one cell, in which it is at most quadratic."""

        def at(cell: Cell | None = None, value: Fraction = Fraction(0)) -> Fraction:
            if cell:
                self.roots[cell] = value
            found = self._inside(indices).value(gap)
            if not isinstance(found, fmpq):
                raise Undecided
            return fraction(found)

        self.touched = {}
        first = at()
        read = list(self.touched)
        free = [x for x in reversed(read) if x not in locked and x.marks != WEIGHT]
        free = [x for x in free if x.name not in {*self.builder.ends, "outcomes", "law"}]
        free = [x for x in free if x.marks != SIZE] or free
        locked.update(read)
        for cell in (
            sorted(free, key=lambda x: bool(x.marks) or self.rng.random() < 0.2)[:6]
            if first
            else ()
        ):
            old = self.roots[cell]
            with suppress(Undecided, Undefined):
                second, third = at(cell, old + 1), at(cell, old + 2)
                bend = (third - 2 * second + first) / 2
                for step in _roots(bend, second - first - bend, first):
                    bounds = self.builder.bounds.get((cell.name, cell.marks), [])
                    fits = all(self._allows(f, bound, old + step) for f, bound in bounds)
                    if fits and not at(cell, old + step) and (cell.marks or self._is_admitted()):
                        return
            self.roots[cell] = old

    def _is_admitted(self) -> bool:
        return all(map(InModel(self).holds, self.builder.links))


def _roots(a: Fraction, b: Fraction, c: Fraction) -> list[Fraction]:
    """Return the rational roots of `a*x^2 + b*x + c`, the larger first."""
    if not a:
        return [-c / b] if b else []
    square = b * b - 4 * a * c
    root = Fraction(math.isqrt(abs(square.numerator)), math.isqrt(square.denominator))
    found = [(-b + root) / (2 * a), (-b - root) / (2 * a)] if root * root == square else []
    return sorted(found, reverse=True)


def _is_equation(hypothesis: Expr) -> bool:
    while isinstance(hypothesis, Binder) and hypothesis.op == "forall":
        hypothesis = hypothesis.body
    is_real = isinstance(link := as_link(hypothesis), Rel) and link.sign == "="
    return is_real and link is not None and not is_scalar(link)


def _definitions(given: Sequence[Expr]) -> Iterator[Expr]:
    """Yield the equations that can compute their left sides, with no circle among them."""
    needs: dict[str, frozenset[str]] = {}
    for hypothesis in given:
        own = clauses(hypothesis)
        if len(own) != 1 or defined_by(own[0]) is None:
            continue
        left, right = children(own[0].statement)
        if not isinstance(left, Var | Apply) or left.name in needs or is_scalar(left - right):
            continue
        reached = symbols(right)
        for _ in needs:
            reached = reached.union(*(needs.get(name, ()) for name in reached))
        if left.name not in reached:
            needs[left.name] = reached
            yield hypothesis
