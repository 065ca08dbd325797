"""The rules for finite sums and for series."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from theorykit.errors import ProofError
from theorykit.kernel.derivatives import limit
from theorykit.kernel.goal import Goal, InDomain, context, in_range, term_at
from theorykit.kernel.rules.algebra import Rule, require
from theorykit.terms import (
    OO,
    ZERO,
    Call,
    Expr,
    IsInt,
    Rel,
    Sum,
    Var,
    call,
    variables,
)


def _linear(side: Expr, leaf: Callable[[Sum], Expr]) -> Expr:
    """Put `leaf(s)` for each sum `s` in a linear combination such as `S - c*T`."""
    match side:
        case Sum():
            return leaf(side)
        case Call("+" | "-", parts):
            return Call(side.op, tuple(_linear(part, leaf) for part in parts))
        case Call("*", (weight, Sum() as total)):
            return weight * leaf(total)
    require(side == ZERO, "a side is not a linear combination of sums")
    return side


def _sums(side: Expr) -> list[Sum]:
    """The sums that `_linear` replaces."""
    match side:
        case Call("+" | "-", (first, second)):
            return _sums(first) + _sums(second)
        case (Sum() as total) | Call("*", (_, Sum() as total)):
            return [total]
    return []


def _aligned(total: Sum, lo: Expr, k: Var) -> Expr:
    """The term of a sum that stands as far from its start as `k` does from `lo`."""
    return term_at(total, k if total.lo == lo else k + (total.lo - lo))


@dataclass(frozen=True)
class Termwise(Rule):
    """Compare linear combinations of sums of one length, term by term."""

    def premises(self, goal: Goal) -> Iterator[Goal]:
        claim = goal.relation
        sums = [*_sums(claim.lhs), *_sums(claim.rhs)]
        require(claim.sign != "!=", "unequal terms may have equal sums")
        require(sums, "there is no sum")
        first = sums[0]
        for other in sums[1:]:
            require((other.hi == OO) == (first.hi == OO), "only one of the sums is infinite")
            if first.hi != OO and (other.lo, other.hi) != (first.lo, first.hi):
                yield from goal.needing(Rel(other.hi - other.lo, "=", first.hi - first.lo))
        if claim.sign in ("<", ">") and first.hi != OO:
            yield from goal.needing(Rel(first.lo, "<=", first.hi))
        k, bounds = in_range(first, goal.names)
        lhs, rhs = (_linear(s, lambda t: _aligned(t, first.lo, k)) for s in (claim.lhs, claim.rhs))
        yield Goal((*goal.given, *bounds), Rel(lhs, claim.sign, rhs))


@dataclass(frozen=True)
class SplitSum(Rule):
    """The claim says that a sum is its first part plus the rest."""

    def premises(self, goal: Goal) -> Iterator[Goal]:
        match goal.claim:
            case Rel(Sum() as whole, "=", Call("+", (Sum() as head, Sum() as tail))):
                parts = (whole.body, whole.index, whole.lo, whole.hi)
                require((head.body, head.index, head.lo, tail.hi) == parts, "the parts do not fit")
                require((tail.body, tail.index) == parts[:2], "the parts do not fit")
                require(head.hi != OO, "the first part is infinite")
                yield from goal.needing(
                    Rel(tail.lo, "=", head.hi + 1), Rel(whole.lo, "<=", tail.lo)
                )
                if whole.hi != OO:
                    yield from goal.needing(Rel(head.hi, "<=", whole.hi))
            case _:
                raise ProofError("the claim does not split a sum")


def _series(goal: Goal) -> Sum:
    claim = goal.claim
    term = claim.term if isinstance(claim, InDomain) else goal.relation.lhs
    if not isinstance(term, Sum) or term.hi != OO:
        raise ProofError("the step applies only to a series")
    return term


@dataclass(frozen=True)
class Converges(Rule):
    """From `start` on, a series has the terms of `model`, a linear combination of series.

    The model's first `skip` terms are passed over. If `dominated`, the series need only have
    terms that are no larger in size.
    """

    model: Expr
    start: Expr
    skip: Expr = ZERO
    dominated: bool = False

    def premises(self, goal: Goal) -> Iterator[Goal]:
        series = _series(goal)
        require(isinstance(goal.claim, InDomain), "the step shows only that a series converges")
        taken = goal.names | variables(self.model) | variables(self.start - self.skip)
        k, bounds = in_range(Sum(series.body, series.index, self.start, OO), taken)

        def leaf(total: Sum) -> Expr:
            require(total.hi == OO, "the model is not made of series")
            return _aligned(total, self.start - self.skip, k)

        term, model = term_at(series, k), _linear(self.model, leaf)
        yield from goal.defining(self.model)
        yield from goal.needing(IsInt(self.start), Rel(self.start, ">=", series.lo))
        yield from goal.needing(IsInt(self.skip), Rel(self.skip, ">=", ZERO))
        matches = Rel(call("abs", term), "<=", model) if self.dominated else Rel(term, "=", model)
        yield Goal((*goal.given, *bounds), matches)


@dataclass(frozen=True)
class Telescope(Rule):
    """A series has terms `F(k) - F(k + 1)`, and `F` tends to 0, so it converges to `F(lo)`.

    `remainder` is `F` as the body of a sum, which binds its variable.
    """

    remainder: Sum

    def premises(self, goal: Goal) -> Iterator[Goal]:
        series = _series(goal)
        total = Rel(series, "=", term_at(self.remainder, series.lo))
        require(goal.claim in (total, InDomain(series)), "this is not the sum of the series")
        k, bounds = in_range(series, goal.names | variables(self.remainder))
        now, then = term_at(self.remainder, k), term_at(self.remainder, k + 1)
        at_infinity, needs = limit(now, k, OO, (1 / k,))
        yield from goal.needing(*needs, Rel(at_infinity, "=", ZERO))
        inside = context((*goal.given, *bounds))
        yield from inside.needing(Rel(term_at(series, k), "=", now - then), side=False)


@dataclass(frozen=True)
class Differences(Rule):
    """A finite sum has terms `F(k + 1) - F(k)`, so it is `F(hi + 1) - F(lo)`.

    `primitive` is `F` as the body of a sum, which binds its variable.
    """

    primitive: Sum

    def premises(self, goal: Goal) -> Iterator[Goal]:
        total, f = goal.relation.lhs, self.primitive
        if not isinstance(total, Sum) or total.hi == OO:
            raise ProofError("the step applies only to a finite sum")
        value = term_at(f, total.hi + 1) - term_at(f, total.lo)
        require(goal.claim == Rel(total, "=", value), "this is not the value of the sum")
        yield from goal.needing(Rel(total.lo, "<=", total.hi + 1))
        k, bounds = in_range(total, goal.names | variables(f))
        step = Rel(term_at(total, k), "=", term_at(f, k + 1) - term_at(f, k))
        yield from context((*goal.given, *bounds)).needing(step, side=False)
