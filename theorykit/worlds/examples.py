"""Counterexamples that a reader can check by hand."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain

import numpy as np

from theorykit.terms import (
    MIRRORED,
    Apply,
    Binder,
    Call,
    Expr,
    at,
    children,
    number,
    put,
    variables,
)
from theorykit.worlds.building import Batch
from theorykit.worlds.comparing import compared
from theorykit.worlds.evaluating import outcomes
from theorykit.worlds.evaluating.arrays import Array
from theorykit.worlds.evaluating.sets import is_infinite, members
from theorykit.worlds.evaluating.world import Style, World
from theorykit.worlds.outcome import Unclear
from theorykit.worlds.planning.rules import parameter
from theorykit.worlds.planning.symbols import SPECIAL, has_domain, is_name, symbol_of

_STYLES = (
    Style(seed=7, count=128, sizes=(1, 1, 1, 1), least=1, reach=1, is_round=True),
    Style(seed=8, count=128, sizes=(2, 2, 2, 2), least=1, reach=2, is_round=True),
    Style(seed=9, count=128, least=1, is_round=True),
    Style(seed=10, count=128, least=1, reach=8, spread=1.0, is_round=True),
    Style(),
)
_TRIED = 12  # failing worlds of each style whose descriptions are compared
_MAX_VALUES = 24
_WORK = 10_000_000


@dataclass(frozen=True)
class Example:
    """The values of some names, and those that the two sides of a statement then have."""

    values: Mapping[str, str]
    lhs: str
    rhs: str

    @property
    def text(self) -> str:
        """The example in words: `at x = 1, the left side is 4 and the right side is 2`."""
        where = ", ".join(f"{name} = {value}" for name, value in self.values.items())
        found = f"the left side is {self.lhs} and the right side is {self.rhs}"
        found = found if self.lhs else "it is false"
        return f"at {where}, {found}" if where else found


def example(
    statement: Expr,
    batch_of: Callable[[Style], Batch | None],
    further: Iterable[Batch],
    text: Callable[[Expr], str],
) -> Example | None:
    """Return the shortest example in the simplest worlds in which a statement fails."""
    for batch in chain(map(batch_of, _STYLES), further):
        if batch is None:
            continue
        batch.world.work.allow(_WORK)
        try:
            failing = np.flatnonzero(compared(statement, batch.world).fails & batch.is_valid)
            found = [
                _described(statement, batch.world.taking(failing[k : k + 1]), text)
                for k in range(min(len(failing), _TRIED))
            ]
        except Unclear:
            continue
        if found:
            return min(found, key=_length)
    return None


def _length(found: Example) -> int:
    """Return a measure of the work of checking an example. A 0 may look like a special case."""
    return len(found.text) + 2 * sum(x == "0" for x in found.values.values())


def _described(statement: Expr, world: World, text: Callable[[Expr], str]) -> Example:
    sides = ("", "")
    outcome = 0
    if isinstance(statement, Call) and statement.op in MIRRORED:
        lhs, rhs = (world.root.value(x) for x in statement.args)
        outcome = int(world.root.value(statement).argmin())
        sides = tuple(_shown(x[min(outcome, len(x) - 1), 0]) for x in (lhs, rhs))  # type: ignore[assignment]
        if sides[0] == sides[1] and statement.op in ("=", "<=", ">="):
            sides = tuple(_shown(x[min(outcome, len(x) - 1), 0], 12) for x in (lhs, rhs))  # type: ignore[assignment]
    values: dict[str, str] = {}
    tables: dict[str, Array] = {}
    for term in dict.fromkeys(_inputs(statement, world, 0)):
        if is_name(term) and symbol_of(term) in world.plan.sets:
            listed, mask = members(term, world.root)
            kept = listed[np.broadcast_to(mask, (*listed.shape[:-2], 1, 1)).ravel()]
            values[text(term)] = "{" + ", ".join(_shown(x[0, 0]) for x in kept) + "}"
        elif len(value := world.root.value(term)) > 1:
            tables[text(term)] = value[:, 0]
        elif np.isfinite(value).all():
            values[text(term)] = _shown(value[0, 0])
    if tables:
        values |= _law(tables, outcomes.weights(world.root).ravel())
    return Example(dict(list(values.items())[:_MAX_VALUES]), *sides)


def _law(tables: Mapping[str, Array], weights: Array) -> dict[str, str]:
    """Return the joint law of some random variables, with each row of values once."""
    rows: dict[str, float] = {}
    for outcome, weight in enumerate(weights):
        row = _tuple([_shown(table[outcome]) for table in tables.values()])
        rows[row] = rows.get(row, 0.0) + weight
    listed = [f"{row} with probability {_number(weight)}" for row, weight in sorted(rows.items())]
    return {_tuple(list(tables)): " or ".join(listed)}


def _tuple(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"


def _inputs(term: Expr, world: World, depth: int) -> Iterator[Expr]:
    """Yield the terms from whose values a reader can work out that of a term."""
    plan = world.plan
    if isinstance(term, Binder):
        yield from _inputs(term.domain, world, depth)
        points = _points(term, world)
        if points is None:
            inside = chain(*(_inputs(x, world, depth) for x in (term.body, term.where)))
            inside = list(inside)  # type: ignore[assignment]
            if any(isinstance(x, Apply) and term.index in variables(x) for x in inside):
                yield term
            else:
                yield from (x for x in inside if term.index not in variables(x))
        for point in points or ():
            for part in at(term, point):
                yield from _inputs(part, world, depth)
    elif isinstance(term, Call) and term.op == "density":
        yield term
    elif is_name(term) and symbol_of(term) not in SPECIAL:
        if isinstance(term, Apply):
            yield from (x for arg in term.args for x in _inputs(arg, world, depth))
            args = zip(term.args, term.marks, strict=True)
            term = Apply(
                term.name, tuple(_literal(x, world) if m == "[" else x for x, m in args), term.marks
            )
        rules = [x for x in plan.rules.get(symbol_of(term), ()) if x.kind == "=" and x.is_direct]
        if rules and depth < 4 and not rules[0].looks_back:
            values = {parameter(k): x for k, x in enumerate(children(term))}
            yield from _inputs(put(rules[0].body, values), world, depth + 1)
        if not (rules and "(" in symbol_of(term)[1]):
            yield term
    else:
        for part in children(term):
            yield from _inputs(part, world, depth)


def _points(binder: Binder, world: World) -> list[Expr] | None:
    """Return the values of an index that runs over a few numbers."""
    if not has_domain(binder) or is_infinite(binder.domain) or binder.op in ("integral", "mean"):
        return None
    listed, mask = members(binder.domain, world.root)
    if listed[0].size > 1 or len(listed) > _MAX_VALUES or not np.isfinite(listed).all():
        return None
    kept = listed.ravel()[np.broadcast_to(mask, listed.shape).ravel()]
    return [number(Fraction(x).limit_denominator(10**12)) for x in kept]


def _literal(term: Expr, world: World) -> Expr:
    value = world.root.value(term)
    is_whole = value.size == 1 and float(value.flat[0]).is_integer()
    return number(int(value.flat[0])) if is_whole else term


def _shown(matrix: Array, digits: int = 4) -> str:
    rows = [[_number(x, digits) for x in row] for row in matrix]
    if matrix.shape[1] == 1:
        return _tuple([row[0] for row in rows])
    return "[" + ", ".join(f"[{', '.join(row)}]" for row in rows) + "]"


def _number(value: float, digits: int = 4) -> str:
    if abs(value) < 1e9:
        near = Fraction(float(value)).limit_denominator(64)
        if abs(near - value) < 1e-9 * (1 if digits == 4 else 1e-4):
            return str(near)
    return f"{value:.{digits}g}"
