"""Tests a bound on a probability against sums of independent draws from two values.

If `k` of `n` draws take the higher value, any sum over the draws is a function of `k`, whose law
is binomial. So a probability costs `n + 1` terms, and `n` can be large enough for a wrong exponent
to show. Floats find a world in which the bound fails, and the kernel's arithmetic confirms it.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb, isnan, isqrt
from typing import NamedTuple

from theorykit.kernel.values import Undecided, Undefined, holds
from theorykit.notes.numerics.floats import NotNumeric, compiled
from theorykit.notes.numerics.series import degree
from theorykit.notes.reading.entries import binders, calls, names_in, symbols
from theorykit.terms import (
    ONE,
    TRUE,
    Apply,
    Binder,
    Call,
    Expr,
    Sum,
    Var,
    as_link,
    call,
    conjunction,
    conjuncts,
    mapped,
    number,
    rational,
    replace,
    variables,
    walk,
)

#: The two values, the chance of the higher, how many draws take it, and the probability bounded.
_OWN = tuple(Var(f"%{name}") for name in "lhpkP")
_LOW, _HIGH, _CHANCE, _COUNT, _PROBABILITY = _OWN
_SIZES = (1, 4, 16, 64, 256)
_CHANCES = (Fraction(1, 2), Fraction(1, 10), Fraction(9, 10))
_RANGES = [(Fraction(low), Fraction(high)) for low, high in ((0, 1), (-1, 1), (-2, 2))]
_SCALES = tuple(Fraction(k, 4) for k in (2, 4, 1, 3, 6, 8, 12))
_SMALL = tuple(map(Fraction, ("1/10", "1/5", "2/5", "1/100", "1/10000")))
_STRUCTURAL = ("random", "constant", "independent", "iid")


@dataclass(frozen=True)
class World:
    """Draws that break a bound, with the values of the other names, and the probability there."""

    values: Mapping[str, str]
    law: str
    probability: Fraction


class _Test(NamedTuple):
    """An event in the count, a bound on its probability, and what the names must meet."""

    event: Expr
    bound: Expr
    condition: Expr


class Draws:
    """A sequence of draws, and the hypotheses on it and on the numbers beside it.

    It raises `NotNumeric` if one of the hypotheses cannot be tested on such draws. Those that are
    `optional` are left out instead.
    """

    def __init__(
        self, sequence: str, size: Var, given: Sequence[Expr], optional: Sequence[Expr]
    ) -> None:
        self.sequence, self.size = sequence, size
        #: The value of each name that the law settles, such as a mean or an end of the range.
        self.settled: dict[Expr, Expr] = {}
        self.conditions: list[Expr] = []
        self.ends: list[Fraction] = []
        #: The names of one draw. The sequence's own name may be taken for its sum instead.
        self.names = {Var(sequence + label) for label in ("", "_1", "_i")}
        self.names -= {x.args[0] for x in given if isinstance(x, Call) and any(binders(x, "sum"))}
        for statement in sorted((*given, *optional), key=lambda x: not any(binders(x, "sum"))):
            try:
                self.take(statement)
            except NotNumeric:
                if statement in given:
                    raise

    def take(self, statement: Expr) -> None:
        """Take in a hypothesis. One about a single draw must hold at both of its values."""
        if isinstance(statement, Binder) and statement.op == "forall" and statement.where == TRUE:
            return self.take(statement.body)
        for part in conjuncts(statement):
            if not isinstance(part, Call):
                raise NotNumeric
            if part.op in _STRUCTURAL:
                continue
            if part.op == "=" and any(
                self.settle(*sides) for sides in (part.args, part.args[::-1])
            ):
                continue
            at_ends = [self.scalar(part, end) for end in (_LOW, _HIGH)]
            compiled(conjunction(at_ends))
            self.conditions += dict.fromkeys(at_ends)
            if at_ends[0] != at_ends[1]:
                self.bound(part)
        return None

    def settle(self, name: Expr, value: Expr) -> bool:
        """Give a name the value that an equation gives it, and return whether it could be done."""
        if isinstance(name, Call) and name.op == "^" and rational(name.args[1]) == 2:
            name, value = name.args[0], call("sqrt", value)
        if not isinstance(name, Var | Apply) or self.is_draw(name):
            return False
        name = self.scalar(name)
        if not isinstance(name, Var) or name == self.size or name in self.settled:
            return False
        found = self.scalar(value)
        if isinstance(value, Var) or name.name in variables(replace(found, self.settled)):
            return False
        self.settled[name] = found
        return True

    def bound(self, statement: Call) -> None:
        """Note the ends of a draw's range. An end that has a name is made tight."""
        sides = statement.args
        if statement.op == "in" and isinstance(sides[1], Call):
            self.ends += [x for x in map(rational, sides[1].args) if x is not None]
        elif statement.op in ("<=", ">="):
            small, large = sides if statement.op == "<=" else sides[::-1]
            limit, draw, pick = (
                (large, small, "max") if self.has_draw(small) else (small, large, "min")
            )
            if (value := rational(limit)) is not None:
                self.ends += [value] if self.is_draw(draw) else [-value, value]
            elif isinstance(name := self.scalar(limit), Var) and name not in self.settled:
                self.settled[name] = call(pick, *(self.scalar(draw, end) for end in (_LOW, _HIGH)))

    def is_draw(self, term: Expr) -> bool:
        """Return whether a term is one of the draws, such as `X[i]` or `X_1`."""
        if isinstance(term, Apply):
            return term.symbol == (self.sequence, "[")
        return term in self.names

    def has_draw(self, term: Expr) -> bool:
        """Return whether a term holds a draw."""
        return any(map(self.is_draw, walk(term)))

    def scalar(self, term: Expr, draw: Expr | None = None) -> Expr:
        """Return a term as a function of the count. Any other sequence is taken to be constant."""
        if self.is_draw(term):
            if draw is None:
                raise NotNumeric
            return draw
        match term:
            case Sum(body, index, lo, hi) if (lo, hi) == (ONE, self.size):
                low, high = (self.scalar(body, end) for end in (_LOW, _HIGH))
                if {index, _COUNT.name} & variables(low):
                    raise NotNumeric
                return hi * low if low == high else _COUNT * high + (hi - _COUNT) * low
            case Call("E" | "Var" | "Pr" as op, (body,)):
                return self.moment(op, call("indicator", body) if op == "Pr" else body)
            case Apply(name, (point,), "["):
                return Var(f"{name}_{self.size.name}" if point == self.size else name)
            case Binder():
                raise NotNumeric
        return mapped(term, lambda part: self.scalar(part, draw))

    def moment(self, op: str, body: Expr) -> Expr:
        """Return the mean or the variance of a function of one draw, or of a scaled sum."""
        if len({x for x in walk(_outside_sums(body)) if self.is_draw(x)}) > 1:
            raise NotNumeric
        low, high = (self.expanded(self.scalar(body, end)) for end in (_LOW, _HIGH))
        count: Expr = ONE
        if _COUNT.name in variables(low):
            if low != high or degree(low, _COUNT.name) != 1:
                raise NotNumeric
            low, high, count = (
                replace(low, {_COUNT: number(0)}),
                replace(low, {_COUNT: ONE}),
                self.size,
            )
        elif low == high:
            raise NotNumeric  # it is about some other variable
        step = high - low
        return (
            count * _CHANCE * (1 - _CHANCE) * step**2
            if op == "Var"
            else low + count * _CHANCE * step
        )

    def expanded(self, term: Expr) -> Expr:
        """Return a term with each settled name replaced by its value."""
        for _ in self.settled:
            term = replace(term, self.settled)
        return term

    def counterexample(self, claim: Expr, free: frozenset[str]) -> World | None:
        """Return a world in which a claim about one probability fails.

        It raises `NotNumeric` if the claim cannot be tested, or if it holds a name that is neither
        settled by the law nor `free`.
        """
        test = self.test(claim, free)
        occurs, is_met, is_allowed = map(compiled, (test.event, test.bound, test.condition))
        # If nothing is said of the mean, words that were not read may have called it 0.
        is_centred = not any(_CHANCE.name in variables(part) for part in test)
        for point in self.points(sorted(self.free_in(test.event, test.bound)), is_centred):
            rough = {name: float(value) for name, value in point.items()}
            if is_allowed(rough) != 1:
                continue
            weights = enumerate(_rough_weights(int(rough[self.size.name]), point[_CHANCE.name]))
            total = sum(weight * occurs({**rough, _COUNT.name: k}) for k, weight in weights)
            fails = not isnan(total) and is_met({**rough, _PROBABILITY.name: total}) == 0
            if fails and (exact := self.confirmed(test, point)) is not None:
                return self.world(claim, point, exact)
        return None

    def free_in(self, *terms: Expr) -> frozenset[str]:
        """Return the names in some terms other than the size and those of the law."""
        return names_in(terms) - {x.name for x in (*_OWN, self.size)}

    def test(self, claim: Expr, free: frozenset[str]) -> _Test:
        """Return a claim, and the hypotheses on its names, as statements about numbers."""
        probability = next(calls(claim, "Pr"))
        event = self.expanded(self.scalar(probability.args[0]))
        bound = self.expanded(self.scalar(replace(claim, {probability: _PROBABILITY})))
        names = self.free_in(event, bound)
        conditions = map(self.expanded, self.conditions)
        test = _Test(event, bound, conjunction(x for x in conditions if self.free_in(x) <= names))
        counted = [_COUNT.name in variables(part) for part in test]
        if counted != [True, False, False] or not names <= free or len(names) > 2:
            raise NotNumeric
        return test

    def points(self, names: Sequence[str], is_centred: bool) -> Iterator[dict[str, Fraction]]:
        """Yield laws, sizes and values for the free names, the simplest first."""
        if not self.ends and not any(_HIGH.name in variables(x) for x in self.settled.values()):
            return  # nothing is known of the draws
        ranges = [(min(self.ends), max(self.ends))] if len(set(self.ends)) > 1 else _RANGES
        for size, (low, high), chance in product(_SIZES, ranges, _CHANCES):
            if is_centred and chance * high + (1 - chance) * low:
                continue
            root = Fraction(isqrt(size))
            scaled = (scale * root**power for power in (-1, 0, 1) for scale in _SCALES)
            values = list(dict.fromkeys([*scaled, *_SMALL]))[:: len(names) ** 2 or 1]
            law = {_LOW: low, _HIGH: high, _CHANCE: chance, self.size: Fraction(size)}
            for chosen in product(values, repeat=len(names)):
                yield {x.name: y for x, y in law.items()} | dict(zip(names, chosen, strict=True))

    def confirmed(self, test: _Test, point: Mapping[str, Fraction]) -> Fraction | None:
        """Return the probability at a point, if the bound fails there in exact arithmetic."""
        total = Fraction(0)
        with suppress(Undefined, Undecided):
            for k, weight in enumerate(_weights(int(point[self.size.name]), point[_CHANCE.name])):
                total += weight * _holds(test.event, {**point, _COUNT.name: Fraction(k)})
            if _holds(test.condition, point):
                return None if _holds(test.bound, {**point, _PROBABILITY.name: total}) else total
        return None

    def world(self, claim: Expr, point: Mapping[str, Fraction], probability: Fraction) -> World:
        """Return a point as a reader would have it, with the names that its law settles."""
        values = {name: str(point[name]) for name in symbols(claim) & point.keys()}
        values[self.size.name] = str(point[self.size.name])
        rough = {name: float(value) for name, value in point.items()}
        for name in symbols(claim):
            value = self.expanded(Var(name))
            if Var(name) in self.settled and variables(value) <= point.keys():
                values[name] = f"{compiled(value)(rough):g}"
        low, high, chance = (point[x.name] for x in (_LOW, _HIGH, _CHANCE))
        law = f"each {self.sequence}[i] is {high} with probability {chance}, and otherwise {low}"
        return World(dict(sorted(values.items())), law, probability)


def _outside_sums(term: Expr) -> Expr:
    return ONE if isinstance(term, Sum) else mapped(term, _outside_sums)


@lru_cache(maxsize=32)
def _weights(size: int, chance: Fraction) -> list[Fraction]:
    return [comb(size, k) * chance**k * (1 - chance) ** (size - k) for k in range(size + 1)]


@lru_cache(maxsize=32)
def _rough_weights(size: int, chance: Fraction) -> list[float]:
    return list(map(float, _weights(size, chance)))


def _holds(statement: Expr, point: Mapping[str, Fraction]) -> bool:
    if link := as_link(statement):
        known = {x: number(int(_holds(x.args[0], point))) for x in calls(link, "indicator")}
        return holds(replace(link, dict(known.items())), point)
    match statement:
        case Call("not", (inner,)):
            return not _holds(inner, point)
        case Call("or", parts):
            return any(_holds(part, point) for part in parts)
        case Call("and" | "true", parts):
            return all(_holds(part, point) for part in parts)
        case Call("in", (member, Call("list", values))):
            return any(_holds(call("=", member, value), point) for value in values)
    raise Undecided
