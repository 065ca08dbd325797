"""Counterexamples that a reader can check by hand."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

import numpy as np

from theorykit.terms import (
    MIRRORED,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    at,
    children,
    number,
    put,
    variables,
)
from theorykit.worlds.batches import Batches
from theorykit.worlds.building import WORK
from theorykit.worlds.comparing import compared
from theorykit.worlds.evaluating import outcomes
from theorykit.worlds.evaluating.arrays import Array
from theorykit.worlds.evaluating.sets import is_infinite, members, variable_of
from theorykit.worlds.evaluating.world import Style, World
from theorykit.worlds.numerals import listed, numeral, written
from theorykit.worlds.outcome import Unclear
from theorykit.worlds.planning.rules import parameter
from theorykit.worlds.planning.symbols import (
    AVERAGES,
    SPECIAL,
    has_domain,
    is_name,
    symbol_of,
)

#: From the simplest worlds to the ordinary ones.
_STYLES = (
    Style(7, 128, sizes=(1,), least=1, reach=1, is_round=True, is_plain=True),
    Style(8, 128, sizes=(2,), least=1, reach=2, is_round=True, is_plain=True),
    Style(9, 128, least=1, is_round=True, is_plain=True),
    Style(10, 128, least=1, spread=0.6, is_round=True, is_plain=True),
    Style(11, 128, sizes=(3, 5, 4), least=1, reach=8, spread=1.5, is_round=True),
    Style(),
)
_TRIED = 12  # failing worlds of each style whose descriptions are compared
_MAX_VALUES = 24
_MAX_UNFOLDINGS = 4


@dataclass(frozen=True)
class Example:
    """The values of some names, and those that the two sides of a statement then have."""

    values: Mapping[str, str]
    #: Both are empty if the statement is no comparison.
    lhs: str
    rhs: str

    @property
    def text(self) -> str:
        """The example in words: `at x = 1, the left side is 4 and the right side is 2`."""
        where = ", ".join(f"{name} = {value}" for name, value in self.values.items())
        found = f"the left side is {self.lhs} and the right side is {self.rhs}"
        found = found if self.lhs else "it is false"
        return f"at {where}, {found}" if where else found


def example(statement: Expr, batches: Batches, text: Callable[[Expr], str]) -> Example | None:
    """Return the shortest example in the simplest worlds in which a statement fails."""
    for batch in chain(filter(None, map(batches.of, _STYLES)), batches.hunt(statement)):
        batch.world.work.allow(2 * WORK)
        found: list[Example] = []
        with suppress(Unclear):
            failing = np.flatnonzero(
                compared(statement, batch.world).fails & batch.verified().is_valid
            )
            for place in failing[:_TRIED]:
                found.append(_described(statement, batch.world.taking(place[None]), text))
        if found:
            return min(found, key=_length)
    return None


def _length(found: Example) -> int:
    """Return a measure of the work of checking an example. A 0 may look like a special case."""
    return len(found.text) + 2 * sum(x == "0" for x in found.values.values())


def _described(statement: Expr, world: World, text: Callable[[Expr], str]) -> Example:
    outcome = int(np.nan_to_num(world.root.value(statement), nan=1).argmin())

    def there(term: Expr) -> Array:
        value = world.root.value(term)
        return np.asarray(value[min(outcome, len(value) - 1), 0])

    inputs = list(dict.fromkeys(_inputs(statement, world, 0)))
    names = [getattr(term, "name", "") for term in inputs]
    is_averaged = not world.plan.book.operators_behind(statement).isdisjoint(AVERAGES)
    values: dict[str, str] = {}
    random: list[Expr] = []
    for term in sorted(inputs, key=lambda x: names.index(getattr(x, "name", ""))):
        if is_name(term) and symbol_of(term) in world.plan.roles.sets:
            values[text(term)] = "{" + ", ".join(map(written, _members(term, world))) + "}"
        elif is_averaged and len(world.root.value(term)) > 1:
            random.append(term)
        elif np.isfinite(there(term)).all():
            values[text(term)] = written(there(term))
    values = dict(list(values.items())[:_MAX_VALUES])
    if random:
        values[listed([text(term) for term in random])] = _law(random, world)
    if not (isinstance(statement, Call) and statement.op in MIRRORED):
        return Example(values, "", "")
    lhs, rhs = map(there, statement.args)
    is_tie = statement.op in ("<", ">", "!=")
    digits = next((k for k in (4, 8) if is_tie or written(lhs, k) != written(rhs, k)), 12)
    return Example(values, written(lhs, digits), written(rhs, digits))


def _law(terms: list[Expr], world: World) -> str:
    """Return the joint law of some random variables, with each row of values once."""

    def shown(term: Expr, outcome: int) -> str:
        value = world.root.value(term)[outcome, 0]
        is_event = is_name(term) and symbol_of(term) in world.plan.uses.events
        return str(bool(value > 0)).lower() if is_event and value.size == 1 else written(value)

    rows: dict[str, float] = {}
    for outcome, weight in enumerate(outcomes.weights(world.root).ravel()):
        row = listed([shown(term, outcome) for term in terms])
        rows[row] = rows.get(row, 0.0) + weight
    if len(rows) > 1 and len({*map(numeral, rows.values())}) == 1:
        return f"{' or '.join(sorted(rows))}, equally likely"
    return " or ".join(f"{row} with probability {numeral(x)}" for row, x in sorted(rows.items()))


def _inputs(term: Expr, world: World, depth: int) -> Iterator[Expr]:
    """Yield the terms from whose values a reader can work out that of a term."""
    if isinstance(term, Binder):
        yield from _inputs_under(term, world, depth)
    elif isinstance(term, Call) and term.op == "density":
        yield term
    elif isinstance(term, Call) and term.op == "over":
        yield from _inputs(term.args[0], world, depth)
    elif is_name(term) and (
        symbol_of(term) not in SPECIAL or world.plan.book.rules.get(symbol_of(term))
    ):
        for arg in children(term):
            yield from _inputs(arg, world, depth)
        if isinstance(term, Apply):
            args = zip(term.args, term.marks, strict=True)
            own = tuple(_literal(x, world) if mark == "[" else x for x, mark in args)
            term = Apply(term.name, own, term.marks)
        rules = [
            x
            for x in world.plan.book.rules.get(symbol_of(term), ())
            if x.kind == "=" and x.is_direct
        ]
        if rules and depth < _MAX_UNFOLDINGS and not rules[0].looks_back:
            body = put(rules[0].body, {parameter(k): x for k, x in enumerate(children(term))})
            if not any(name.startswith(f"{{{term.name} ") for name in variables(body)):
                yield from _inputs(body, world, depth + 1)
                if "(" in symbol_of(term)[1]:
                    return
        yield term
    else:
        for part in children(term):
            yield from _inputs(part, world, depth)


def _inputs_under(binder: Binder, world: World, depth: int) -> Iterator[Expr]:
    """Yield the inputs of a binder's body at each index, or else the binder itself."""
    if variable_of(binder, world.root) is not None or binder.op == "mean":
        yield binder
        return
    if not (isinstance(binder.domain, Var) and binder.op == "integral"):
        yield from _inputs(binder.domain, world, depth)
    is_listed = has_domain(binder) and binder.op != "integral" and not is_infinite(binder.domain)
    points = _members(binder.domain, world) if is_listed else []
    if 0 < len(points) <= _MAX_VALUES and all(x.size == 1 and x % 1 == 0 for x in points):
        for point in points:
            for part in at(binder, number(int(point.item()))):
                yield from _inputs(part, world, depth)
        return
    inside = [x for part in (binder.body, binder.where) for x in _inputs(part, world, depth)]
    yield from (x for x in inside if binder.index not in variables(x))
    if any(binder.index in variables(x) and not isinstance(x, Var) for x in inside):
        yield binder


def _members(domain: Expr, world: World) -> list[Array]:
    values, mask = members(domain, world.root)
    is_member = np.broadcast_to(mask, np.broadcast(mask, values).shape)[:, 0, 0, 0, 0]
    return list(values[is_member, 0, 0])


def _literal(term: Expr, world: World) -> Expr:
    value = world.root.value(term)
    is_whole = value.size == 1 and float(value.item()).is_integer()
    return number(int(value.item())) if is_whole else term
