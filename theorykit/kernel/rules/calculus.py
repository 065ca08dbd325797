"""Rules that follow one variable along a line: the mean value theorem, concavity, induction.

While the variable moves, the hypotheses that mention it are set aside, and the stated bounds,
which are proved of its actual value, take their place.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from theorykit.kernel.derivatives import continuous, derivative, limit, smooth
from theorykit.kernel.effort import replaced
from theorykit.kernel.goal import Goal, context, gap
from theorykit.kernel.rules.algebra import Rule, require
from theorykit.terms import (
    OO,
    ZERO,
    Expr,
    IsInt,
    Link,
    Rel,
    Sign,
    Var,
    variables,
)


def _fixed(goal: Goal, x: Var, *bounds: Rel) -> tuple[Link, ...]:
    """The hypotheses that do not mention `x`, having checked that each bound is a bound on `x`."""
    for bound in bounds:
        is_bound = bound.lhs == x and bound.sign not in ("=", "!=")
        require(is_bound and x.name not in variables(bound.rhs), "this is not a bound")
    return tuple(link for link in goal.given if x.name not in variables(link))


def _strict(bound: Rel) -> Rel:
    return Rel(bound.lhs, "<" if "<" in bound.sign else ">", bound.rhs)


def _differentiating(inside: Goal, f: Expr, x: Var, result: Expr) -> Iterator[Goal]:
    """Goals that make `result` the derivative of `f` on an open interval."""
    yield from inside.defining(f)
    yield from inside.needing(*smooth(f, x), Rel(derivative(f, x), "=", result))


def _at_end(
    outer: Goal, claim: Rel, x: Var, end: Expr, vanishing: tuple[Expr, ...]
) -> Iterator[Goal]:
    """Goals that make the claim hold in the limit at one end."""
    (lhs, left), (rhs, right) = (limit(f, x, end, vanishing) for f in (claim.lhs, claim.rhs))
    yield from outer.needing(*left, *right)
    yield from outer.needing(Rel(lhs, claim.sign, rhs), side=False)


def _weak(claim: Rel) -> Rel:
    return Rel(claim.lhs, "<=" if "<" in claim.sign else ">=", claim.rhs)


@dataclass(frozen=True)
class Monotone(Rule):
    """The claim holds at an anchor, and its gap grows from there: the mean value theorem.

    `start` compares the variable with the anchor, as `x >= 0` or `x < oo` do, and `stops` bound
    it on the far side. `slope` is the gap's derivative. If `start` is strict and so is the claim,
    the gap must grow strictly and may be 0 at the anchor.
    """

    variable: Var
    start: Rel
    stops: tuple[Rel, ...]
    slope: Expr
    vanishing: tuple[Expr, ...] = ()

    def premises(self, goal: Goal) -> Iterator[Goal]:
        x, anchor, claim = self.variable, self.start.rhs, goal.relation
        f, sign = gap(claim)
        fixed, rising = _fixed(goal, x, self.start, *self.stops), ">" in self.start.sign
        require(sign in (">", ">="), "the step applies only to an inequality")
        require(all((">" in s.sign) != rising for s in self.stops), "a stop is on the wrong side")
        require(anchor != OO or self.start.sign == "<", "oo is approached from below")
        bounds = self.stops if anchor == OO else (self.start, *self.stops)
        yield from goal.needing(*bounds, *continuous(f, x))

        gains = sign == ">" and self.start.sign in ("<", ">")
        reached = () if anchor == OO else [Rel(anchor, s.sign, s.rhs) for s in self.stops]
        outer = context((*fixed, *reached))
        yield from _at_end(outer, _weak(claim) if gains else claim, x, anchor, self.vanishing)

        inside = context((*fixed, *map(_strict, bounds)))
        growth: Sign = (">" if gains else ">=") if rising else ("<" if gains else "<=")
        yield from _differentiating(inside, f, x, self.slope)
        yield Goal(inside.given, Rel(self.slope, growth, ZERO))


@dataclass(frozen=True)
class Concave(Rule):
    """The claim holds at both ends of an interval, and its gap is concave between them.

    `slope` and `bend` are the gap's first and second derivatives. If the claim and both bounds
    are strict, the gap must be strictly concave and may be 0 at the ends.
    """

    variable: Var
    lower: Rel
    upper: Rel
    slope: Expr
    bend: Expr
    vanishing_below: tuple[Expr, ...] = ()
    vanishing_above: tuple[Expr, ...] = ()

    def premises(self, goal: Goal) -> Iterator[Goal]:
        x, claim = self.variable, goal.relation
        f, sign = gap(claim)
        fixed = _fixed(goal, x, self.lower, self.upper)
        require(sign in (">", ">="), "the step applies only to an inequality")
        require(">" in self.lower.sign and "<" in self.upper.sign, "the bounds are out of order")
        yield from goal.needing(self.lower, self.upper, *continuous(f, x))

        gains = (sign, self.lower.sign, self.upper.sign) == (">", ">", "<")
        apart = self.lower.sign == ">" or self.upper.sign == "<"
        outer = context((*fixed, Rel(self.lower.rhs, "<" if apart else "<=", self.upper.rhs)))
        at_ends = _weak(claim) if gains else claim
        yield from _at_end(outer, at_ends, x, self.lower.rhs, self.vanishing_below)
        yield from _at_end(outer, at_ends, x, self.upper.rhs, self.vanishing_above)

        inside = context((*fixed, _strict(self.lower), _strict(self.upper)))
        yield from _differentiating(inside, f, x, self.slope)
        yield from _differentiating(inside, self.slope, x, self.bend)
        yield Goal(inside.given, Rel(self.bend, "<" if gains else "<=", ZERO))


@dataclass(frozen=True)
class Convex(Rule):
    """The claim holds at a point where its gap is level, and the gap is convex within `bounds`.

    `slope` and `bend` are the gap's first and second derivatives.
    """

    variable: Var
    at: Expr
    bounds: tuple[Rel, ...]
    slope: Expr
    bend: Expr

    def premises(self, goal: Goal) -> Iterator[Goal]:
        x, claim = self.variable, goal.relation
        f, sign = gap(claim)
        fixed = _fixed(goal, x, *self.bounds)
        require(sign in (">", ">="), "the step applies only to an inequality")
        require(x.name not in variables(self.at), "the point depends on the variable")
        interior = tuple(map(_strict, self.bounds))
        within = [replaced(bound, {x: self.at}) for bound in interior]
        yield from goal.defining(self.at)
        yield from goal.needing(*self.bounds, *within, *continuous(f, x))

        outer = context((*fixed, *within))
        yield from outer.needing(replaced(claim, {x: self.at}), side=False)
        yield from outer.needing(Rel(replaced(self.slope, {x: self.at}), "=", ZERO))

        inside = context((*fixed, *interior))
        yield from _differentiating(inside, f, x, self.slope)
        yield from _differentiating(inside, self.slope, x, self.bend)
        yield Goal(inside.given, Rel(self.bend, ">=", ZERO))


@dataclass(frozen=True)
class Induction(Rule):
    """The claim holds at `base`, and passes from each integer to the next up to the `stops`."""

    variable: Var
    base: Expr
    stops: tuple[Rel, ...] = ()

    def premises(self, goal: Goal) -> Iterator[Goal]:
        n, claim = self.variable, goal.relation
        start = Rel(n, ">=", self.base)
        fixed = _fixed(goal, n, start, *self.stops)
        require(all("<" in stop.sign for stop in self.stops), "a stop is on the wrong side")
        yield from goal.needing(IsInt(n), IsInt(self.base), start, *self.stops)

        def at(value: Expr, *known: Link) -> Iterator[Goal]:
            reached = (replaced(stop, {n: value}) for stop in self.stops)
            here = context((*fixed, *known, *reached))
            return here.needing(replaced(claim, {n: value}), side=False)

        yield from at(self.base)
        yield from at(n + 1, IsInt(n), start, claim)
