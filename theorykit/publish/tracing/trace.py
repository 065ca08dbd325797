"""Finds the formula of a Python function by calling it on stand-ins for its arguments.

`parameters` ranks the shapes that the arguments may have, and the likeliest that the code accepts
is taken. `branches` makes sure that the path through the code does not depend on the values.
`samples` then compares the formula with the function, on numbers of those shapes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import TypeAlias

from theorykit.errors import InputError
from theorykit.formula.limits import check_depth
from theorykit.publish.tracing import branches, matrix, samples
from theorykit.publish.tracing.gradient import gradient
from theorykit.publish.tracing.naming import Written, written
from theorykit.publish.tracing.parameters import Signature
from theorykit.publish.tracing.run import Mismatch, Refusal, Run
from theorykit.publish.tracing.stand_in import StandIn, lift
from theorykit.publish.tracing.twins import twin_of, with_twins
from theorykit.targets import Function
from theorykit.terms import ONE, Call, Sort, Var, walk

_MAX_OPEN = 9  # parameters whose shapes are not stated, in a function of arrays
_ODDITY = 3  # the cost of one, in the units of `parameters.Costs`
_UNFINISHED = 1.5  # the cost of a call that was refused, for the broadcasting that it never reached

#: The number of axes of each parameter.
Reading: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Traced:
    """A function's formula.

    Attributes:
        shown: The formula as a textbook would print it.
        in_sums: The same with subscripts and sums alone, if it can be so written.
        gradient: The gradient that was asked for, which is not proved yet.
    """

    shown: Written
    in_sums: Written | None
    gradient: Written | None = None


@dataclass(frozen=True)
class _Call:
    run: Run
    arguments: Mapping[str, StandIn]
    result: StandIn


def trace(function: Function, grad: str | None = None) -> Traced:
    """Return the formula that a function computes, or raise an error that says why there is none.

    >>> from theorykit.formula.plain import to_plain
    >>> to_plain(trace(lambda X, y, w: ((y - X @ w) ** 2).sum()).shown.term)
    'norm(y - X @ w)^2'
    """
    with _explained(function):
        signature = Signature.of(function)
        with Run(twin_of).going():
            twin = with_twins(function)
        reading = _likeliest(signature, twin)
        follow = partial(_follow, signature, twin, reading)
        call = follow(False, [])
        whole = _written(signature, call)
        if _written(signature, branches.inspected(lambda: follow(False, []))) != whole:
            raise Refusal("computes something else on each call")
        in_sums = None
        with suppress(Refusal):  # as of an inverse
            in_sums = _written(signature, follow(True, []))
        for formula in filter(None, dict.fromkeys((whole, in_sums))):
            samples.compare(formula, partial(signature.call, function))
    if grad is not None:
        return Traced(whole, in_sums, _gradient(signature, call, grad))
    has_entries = any(isinstance(x, Call) and x.op == "entry" for x in walk(whole.term))
    is_about_matrices = call.run.uses_matrices or (2 in reading and not has_entries)
    return Traced(whole if is_about_matrices or not in_sums else in_sums, in_sums)


def name_of(function: Function) -> str:
    """Return the name of a function, or "" if it has none."""
    name = getattr(function.func if isinstance(function, partial) else function, "__name__", "")
    return name if name.isidentifier() else ""


@contextmanager
def _explained(function: Function) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        remedy = "move the arithmetic into a function of its own, and show that"
        if isinstance(refusal, Mismatch):
            remedy = "if it takes arrays, state their shapes, as in X: Annotated[NDArray, 'n d']"
        raise InputError(
            f"{name_of(function) or 'the function'} cannot be shown as one formula: "
            f"it {refusal}; {remedy}"
        ) from None


def _likeliest(signature: Signature, twin: Function) -> Reading:
    """Return the reading of least cost among those whose shapes fit the code.

    A reading that fits, but meets an operation with no formula, competes too. So a refusal never
    leads to a formula for other shapes.
    """
    best: tuple[float, Reading] | None = None
    furthest: tuple[int, Refusal] | None = None
    for reading in _readings(signature):
        if best and _cost(signature, reading, Run(twin_of)) >= best[0]:
            break
        runs: list[Run] = []
        unfinished = 0.0
        try:
            _follow(signature, twin, reading, False, runs)
        except (Mismatch, branches.Rejected) as mismatch:
            steps = max(run.steps for run in runs)
            furthest = furthest if furthest and furthest[0] >= steps else (steps, mismatch)
            continue
        except Refusal:
            unfinished = _UNFINISHED  # it is raised again if this reading is the best
        cost = unfinished + max(_cost(signature, reading, run) for run in runs)
        best = best if best and best[0] <= cost else (cost, reading)
        if not any(reading):  # a function of numbers
            break
    if best is None:
        assert furthest is not None
        raise furthest[1]
    return best[1]


def _readings(signature: Signature) -> Iterator[Reading]:
    """Yield the possible readings, by rising cost before any broadcasting."""
    choices = [parameter.ndims for parameter in signature.free]
    if all(0 in ndims for ndims in choices):
        yield (0,) * len(choices)
    if sum(len(ndims) > 1 for ndims in choices) > _MAX_OPEN:
        raise Mismatch(f"needs arrays, and has over {_MAX_OPEN} parameters of unknown shape")
    nothing = Run(twin_of)
    yield from sorted(filter(any, product(*choices)), key=lambda x: _cost(signature, x, nothing))


def _cost(signature: Signature, reading: Reading, run: Run) -> float:
    pairs = zip(signature.free, reading, strict=True)
    return _ODDITY * run.oddities + sum(
        x.cost(ndim, run.spread.get(x.name, 0)) for x, ndim in pairs
    )


def _follow(
    signature: Signature, twin: Function, reading: Reading, in_sums: bool, runs: list[Run]
) -> _Call:
    """Return the one call on stand-ins that returns. Each run that is made is added to `runs`."""

    def call(answers: tuple[bool, ...]) -> _Call:
        runs.append(run := Run(twin_of, in_sums, answers))
        with run.going():
            arguments = _arguments(signature, reading, run)
            result = _result(lambda: signature.call(twin, arguments))
        if run.made_text:
            raise Refusal("converts an argument to text")
        return _Call(run, arguments, result)

    return branches.only_path(call)


def _arguments(signature: Signature, reading: Reading, run: Run) -> dict[str, StandIn]:
    arguments = {}
    named: dict[object, Var] = {}
    for parameter, ndim in zip(signature.free, reading, strict=True):
        sizes = [
            ONE if axis == "1" else named.setdefault(axis or object(), run.new_size())
            for axis in parameter.axes or ("",) * ndim
        ]
        shape = matrix.shape_of(sizes)
        arguments[parameter.name] = StandIn(matrix.parameter(parameter.name, shape), ndim)
    return arguments


def _result(call: Callable[[], object]) -> StandIn:
    try:
        return lift(call()).of_sort(Sort.REAL)
    except Exception as error:
        said = f"{type(error).__name__}: {error}"
        if branches.is_deliberate(error):
            raise branches.Rejected(f"raises an error ({said})") from None
        raise Mismatch(f"needs actual numbers ({said})") from None


def _written(signature: Signature, call: _Call) -> Written:
    with call.run.going():
        formula = written(call.result, call.arguments, signature.free)
    check_depth(formula.term)
    return formula


def _gradient(signature: Signature, call: _Call, name: str) -> Written:
    if name not in call.result.matrix.names:
        listed = ", ".join(x for x in call.arguments if x in call.result.matrix.names) or "nothing"
        raise InputError(f"the function does not depend on {name}; it depends on {listed}")
    try:
        with call.run.going():
            slope = gradient(call.result, call.arguments[name])
        return _written(signature, replace(call, result=slope))
    except Refusal as refusal:
        raise InputError(f"there is no gradient to print: the function {refusal}") from None
