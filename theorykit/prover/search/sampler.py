"""Draws seeded points that satisfy some hypotheses, boundaries and extremes among them."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from theorykit.kernel.evaluation.exact import ExactEvaluator
from theorykit.kernel.goal import gap
from theorykit.kernel.ranges import rounded
from theorykit.kernel.values import Point, Undecided, Undefined, Value, exact, fraction
from theorykit.prover.algebra.expressions import Form, size
from theorykit.prover.algebra.roots import bounds_on, linear, roots_of, solved
from theorykit.prover.search.polytope import Place, Polytope
from theorykit.terms import (
    MIRRORED,
    ZERO,
    Expr,
    IsInt,
    Link,
    Num,
    Rel,
    Sum,
    Var,
    number,
    rational,
    replace,
    variables,
)

Coordinates: TypeAlias = dict[str, Fraction | Expr]
Meter: TypeAlias = Callable[[int], None]
_SERIES_WORK = 120
_MAX_DERIVED = 6  # consequences passed on from eliminating one variable
_MAX_SIZE = 200  # nodes of a hypothesis after a substitution
_SIMPLE = "0 1 -1 2 1/2 -2 -1/2 3 4 1/3 2/3 1/4 3/4 5 3/2 -3 10 1/10 9/10"
SIMPLE = tuple(map(Fraction, _SIMPLE.split()))


class Probe(ExactEvaluator):
    """A quick evaluator, which gives up on ties and long sums."""

    max_bits = 1500
    max_terms = 450

    def __init__(self, point: Point, meter: Meter = lambda work: None) -> None:
        """`meter` is charged for each series, which costs far more than its size suggests."""
        super().__init__(point)
        self.meter = meter
        self.truths: dict[Link, bool | None] = {}
        self.unsummed: set[Sum] = set()

    @property
    def coordinates(self) -> Coordinates:
        """The point."""
        return {
            name: x if isinstance(x, Expr) else fraction(exact(x)) for name, x in self.point.items()
        }

    def vanishes(self, expr: Expr) -> bool:
        """Ties are not worth settling here."""
        return False

    def long_sum(self, total: Sum, lo: int, hi: int) -> Value:
        """Nor are long sums worth enclosing."""
        raise Undecided

    def series(self, series: Sum) -> Value:
        """A series is given up on once and for all."""
        if series in self.unsummed:
            raise Undecided
        self.meter(_SERIES_WORK)
        try:
            return super().series(series)
        except Undecided:
            self.unsummed.add(series)
            raise

    def truth(self, link: Link) -> bool | None:
        """Whether a link is defined and true, or None if that is too close to call."""
        if link not in self.truths:
            self.spent[0] = 0
            try:
                self.truths[link] = self.holds(link)
            except (Undefined, Undecided) as error:
                self.truths[link] = False if isinstance(error, Undefined) else None
        return self.truths[link]


class _End(NamedTuple):
    """One end of a variable's range at a point, rounded inward, and the bound that sets it."""

    at: Fraction | float
    bound: Rel | None = None

    @property
    def is_closed(self) -> bool:
        return self.bound is not None and "=" in self.bound.sign

    def whole(self, way: int) -> _End:
        """The nearest integer inward; `way` is 1 for a lower end."""
        if isinstance(self.at, float):
            return self
        inward = math.ceil(way * self.at) if self.is_closed else math.floor(way * self.at) + 1
        return _End(Fraction(way * inward), Rel(ZERO, "=", ZERO))


class Sampler:
    """Draws each variable in turn between the bounds that the earlier ones set for it."""

    def __init__(
        self, given: Sequence[Link], names: frozenset[str], meter: Meter = lambda work: None
    ) -> None:
        self.given, self.meter = given, meter
        self.integers = {name for name in names if IsInt(Var(name)) in given}
        self.plan: list[tuple[str, list[Rel]]] = []
        self.weighted: dict[str, list[tuple[Rel, Expr]]] = {}  # bounds that turn on a sign
        self.roots: dict[str, list[Expr]] = {}  # of an equation that is linear in no variable
        pending = [link for link in given if isinstance(link, Rel) and link.sign != "!="]
        left, system = sorted(names), None
        while left:
            name = min(left, key=lambda name: self._awkwardness(name, pending))
            bounds = bounds_on(Var(name), pending)
            self.plan.insert(0, (name, bounds))
            self.roots[name] = _roots(Var(name), pending)
            self.weighted[name] = [
                found
                for link in pending
                for found in linear(link)
                if found[0].lhs == Var(name) and found[0] not in bounds
            ]
            equal = [bound.rhs for bound in bounds if bound.sign == "="]
            derived = [] if equal else list(consequences(bounds))
            if len(derived) > _MAX_DERIVED and not system:
                system = pending, tuple(left)
            left.remove(name)
            if equal:
                pending = list(_substituted(pending, Var(name), equal[0]))
            else:
                pending = [link for link in pending if name not in variables(link)]
                pending += derived[:_MAX_DERIVED]
        # From the first variable whose consequences were cut short, drawing in turn may dead-end.
        self.polytope = Polytope(*system, meter) if system else None

    def _awkwardness(self, name: str, links: list[Rel]) -> tuple[bool, int, bool, int]:
        """How unfit a variable is to be drawn last."""
        mentions = [link for link in links if name in variables(link)]
        bounds = [b for link in mentions for b in solved(link) if b.lhs == Var(name)]
        loose = [b for link in mentions for b, _ in linear(link) if b.lhs == Var(name)]
        is_free = all(b.sign != "=" for b in (*bounds, *loose)) and not _roots(Var(name), mentions)
        unmet = 3 * len(mentions) - 3 * len(bounds) - 2 * len(loose)
        return is_free, unmet, name in self.integers, len(bounds)

    def draw(self, rng: random.Random, wild: float, simple: int = 0) -> Probe | None:
        """An admitted point, or None. `wild` is the chance of an extreme coordinate.

        With `simple`, coordinates come from that many of the simplest numbers that fit.
        """
        point: Coordinates = {}
        with suppress(Undefined, Undecided):
            if self.polytope:
                if (centre := self.polytope.centre) is None:
                    return None
                point |= self._walk(self.polytope, centre, rng, wild, simple)
            for name, fixed in self.plan[len(point) :]:
                at = Probe(point)
                bounds = fixed + [
                    Rel(b.lhs, b.sign if way > 0 else MIRRORED[b.sign], b.rhs)
                    for b, weight in self.weighted[name]
                    if (way := at.sign(weight))
                ]
                if equal := [bound.rhs for bound in bounds if bound.sign == "="]:
                    point[name] = equal[0]
                    continue
                if self.roots[name]:
                    point[name] = rng.choice(self.roots[name])
                    continue
                lo, hi = _ends(bounds, at)
                if name in self.integers:
                    lo, hi = lo.whole(1), hi.whole(-1)
                x = _coordinate(lo, hi, name in self.integers, rng, wild, simple)
                if x is None:
                    return None
                point[name] = x
            return self.admitted(point)
        return None

    def _walk(
        self, polytope: Polytope, start: Place, rng: random.Random, wild: float, simple: int
    ) -> Place:
        """Move each variable once, in a random order, as far as the others allow."""
        place = dict(start)
        for name in rng.sample(polytope.names, len(polytope.names)):
            lo, hi = (
                _End(at, None if is_open else Rel(ZERO, "=", number(Fraction(at))))
                for at, is_open in polytope.span(name, place)
            )
            if whole := name in self.integers:
                lo, hi = lo.whole(1), hi.whole(-1)
            x = _coordinate(lo, hi, whole, rng, wild, simple)
            x = rational(x) if isinstance(x, Expr) else x
            place[name] = place[name] if x is None else x
        return place

    def admitted(self, point: Coordinates) -> Probe | None:
        """A probe at the point, unless a hypothesis is seen to fail there."""
        probe = Probe(point, self.meter)
        return probe if self.admits(probe) else None

    def admits(self, probe: Probe) -> bool:
        """Whether no hypothesis is seen to fail."""
        for link in reversed(self.given):
            truth = probe.truth(link)
            may_tie = isinstance(link, Rel) and link.sign in ("=", "<=", ">=")
            if truth is False or (truth is None and not may_tie):
                return False
        return True


def _roots(x: Var, links: Sequence[Rel]) -> list[Expr]:
    """Values of a variable that may meet an equation which is linear in none of its variables."""
    equations = (link for link in links if link.sign == "=" and x.name in variables(link))
    return [root for e in equations if not solved(e) and not linear(e) for root in roots_of(e, x)]


def _substituted(links: Sequence[Rel], x: Var, value: Expr) -> Iterator[Rel]:
    """The links with a value in place of a variable, but for those that become trivial or huge."""
    for link in links:
        if x.name not in variables(link):
            yield link
            continue
        with suppress(Undecided):
            (difference, sign), form = gap(replace(link, {x: value})), Form()
            tidy = form.tree(form.settle(difference)[0])
            if variables(tidy) and size(tidy) <= _MAX_SIZE:
                yield Rel(tidy, sign, ZERO)


def _ends(bounds: list[Rel], at: Probe) -> tuple[_End, _End]:
    lows, highs = list[_End](), list[_End]()
    for bound in bounds:
        side, way = (lows, 1) if ">" in bound.sign else (highs, -1)
        rhs = bound.rhs
        edge = rhs.value if isinstance(rhs, Num) else rounded(at.value(rhs), way)[0]
        side += [] if isinstance(edge, float) and edge * way < 0 else [_End(edge, bound)]
    return (
        max(lows, key=lambda end: (end.at, not end.is_closed), default=_End(-math.inf)),
        min(highs, key=lambda end: (end.at, end.is_closed), default=_End(math.inf)),
    )


@lru_cache(maxsize=1024)
def _simple_between(lo: _End, hi: _End, whole: bool) -> list[Fraction]:
    closed = [end.at for end in (lo, hi) if end.is_closed]
    fits = (x for x in SIMPLE if x.denominator == 1 or not whole)
    return [x for x in fits if lo.at < x < hi.at or x in closed]


def _coordinate(
    lo: _End, hi: _End, whole: bool, rng: random.Random, wild: float, simple: int
) -> Fraction | Expr | None:
    edges = [end.bound.rhs for end in (lo, hi) if end.bound and end.is_closed and not whole]
    if edges and (lo.at >= hi.at or rng.random() < 0.12 * len(edges)):
        return rng.choice(edges)
    if lo.at > hi.at or math.inf in (lo.at, -hi.at):
        return None
    if simple and (fits := _simple_between(lo, hi, whole)[:simple]):
        return rng.choice(fits)
    x = _between(lo.at, hi.at, rng, wild, whole)
    return Fraction(round(x)) if whole else x


def _between(
    lo: Fraction | float, hi: Fraction | float, rng: random.Random, wild: float, whole: bool
) -> Fraction:
    extreme = None
    if rng.random() < wild:
        digits = rng.choice((2, 2, 3, 4, 6, 9, 12, 18, 30) if wild > 0.2 else (2, 3))
        extreme = Fraction(rng.randint(1, 9), 10**digits)
    if isinstance(lo, Fraction) and isinstance(hi, Fraction):
        share = extreme or Fraction(rng.randint(1, 96), 97)
        return lo + (hi - lo) * rng.choice((share, 1 - share))
    if extreme:
        step = Fraction(round(1 / extreme)) if whole or rng.random() < 0.5 else extreme
    elif whole:
        step = Fraction(rng.randint(0, rng.choice((2, 5, 12))))
    else:
        step = Fraction(rng.randint(1, 40), rng.choice((7, 13, 37)))
    if isinstance(lo, Fraction):
        return lo + step
    return hi - step if isinstance(hi, Fraction) else step * rng.choice((1, 1, -1, -1, 0))


def consequences(bounds: Sequence[Rel]) -> Iterator[Rel]:
    """What bounds on one variable say of the others: each lower one is below each upper one."""
    for low in bounds:
        for high in bounds:
            if low is not high and "<" not in low.sign and ">" not in high.sign:
                strict = low.sign == ">" or high.sign == "<"
                if variables(low.rhs) | variables(high.rhs):
                    yield Rel(low.rhs, "<" if strict else "<=", high.rhs)
