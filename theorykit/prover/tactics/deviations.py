"""A long sum of absolute deviations is least at their weighted median."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate

from theorykit.kernel.goal import Goal, term_at
from theorykit.kernel.rules.algebra import Instance, Rearrange, Rewrite
from theorykit.kernel.rules.sums import Differences, SplitSum, Termwise
from theorykit.prover.algebra.expressions import Form
from theorykit.prover.algebra.polynomials import coefficients
from theorykit.prover.algebra.summation import antidifference
from theorykit.prover.search.engine import Plan, Search
from theorykit.prover.tactics.logic import ASSUMED
from theorykit.prover.tactics.naming import new_names
from theorykit.terms import (
    OO,
    ZERO,
    Call,
    Expr,
    Rel,
    Sum,
    Var,
    number,
    rational,
    replace,
    variables,
    walk,
)

_FEWEST_TERMS, _MOST_TERMS = 8, 2000


def median(search: Search, goal: Goal) -> Iterator[Plan]:
    """Split a sum of `abs` at the median, and drop the bars on each side with the sign there."""
    claim = goal.claim
    if not isinstance(claim, Rel):
        return
    for total in dict.fromkeys(walk(claim)):
        match total:
            case Sum(Call("abs", (u,)), k, lo, hi) if len(variables(total)) == 1:
                if variables(total) <= goal.names and (found := _median(search, total, u)):
                    middle, way = found
                    head = Sum(total.body, k, lo, number(middle - 1))
                    rest, one, tail = (
                        Sum(total.body, k, number(start), end)
                        for start, end in ((middle, hi), (middle, number(middle)), (middle + 1, hi))
                    )
                    bounds = [_unbarred(head, way * u), _unbarred(tail, -way * u)]
                    if bounds[0] and bounds[1]:
                        plan = _named(search, goal, total, one, bounds[0], bounds[1])
                        plan = Plan(Rewrite(rest, one + tail), (Plan(SplitSum()), plan))
                        yield Plan(Rewrite(total, head + rest), (Plan(SplitSum()), plan))


def _median(search: Search, total: Sum, u: Expr) -> tuple[int, int] | None:
    """Return the index of the median, and the sign of the first term where that one is 0."""
    lo, hi, form = rational(total.lo), rational(total.hi), Form()
    if lo is None or hi is None or not _FEWEST_TERMS <= hi - lo <= _MOST_TERMS:
        return None
    x, lines = Var(*variables(total)), list[tuple[Fraction, Fraction]]()
    index = form.read(x).atom or 0
    for k in range(int(lo), int(hi) + 1):
        search.spend(10)
        cs = coefficients(form.read(replace(u, {Var(total.index): number(k)})), index)
        if len(cs) > 2 or any(c.constant is None for c in cs):
            return None
        offset, slope, *_ = (*(c.constant or Fraction(0) for c in cs), Fraction(0), Fraction(0))
        lines.append((offset, slope))
    weights = list(accumulate(abs(slope) for _, slope in lines))
    place = next(i for i, weight in enumerate(weights) if 2 * weight >= weights[-1])
    if not lines[place][1]:
        return None
    first = lines[0][0] - lines[0][1] * lines[place][0] / lines[place][1]
    return int(lo) + place, 1 if first > 0 else -1


def _unbarred(part: Sum, u: Expr) -> tuple[Rel, Plan] | None:
    """Return a closed form below a sum of `abs(u)`, with its proof: the sum of `u` itself."""
    if (closed := antidifference(u, Var(part.index))) is None:
        return None
    form, plain = Form(), Sum(u, part.index, part.lo, part.hi)
    primitive = Sum(form.tree(form.read(closed)), part.index, ZERO, OO)
    value = term_at(primitive, part.hi + 1) - term_at(primitive, part.lo)
    summed = Plan(Rearrange(Rel(plain, "=", value), number(-1)), (Plan(Differences(primitive)),))
    return Rel(part, ">=", value), Plan(Rewrite(value, plain), (summed, Plan(Termwise())))


def _named(search: Search, goal: Goal, total: Sum, one: Sum, *bounds: tuple[Rel, Plan]) -> Plan:
    """Return a plan that names the two outer parts, of which only their bounds are then known."""
    (head, tail), names = (bound.lhs for bound, _ in bounds), new_names(search, goal)
    s, t = next(names), next(names)
    known = (replace(bound, {head: s, tail: t}) for bound, _ in bounds)
    general = replace(goal.relation, {total: s + (one + t)})
    given = [link for link in goal.given if total not in walk(link)]
    rule = Instance(general, (*given, *known), (s, t), (head, tail))
    return Plan(rule, (None, ASSUMED), sides=tuple(plan for _, plan in bounds))
