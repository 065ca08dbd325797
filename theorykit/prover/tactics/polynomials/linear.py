"""Linear arithmetic, with each product and each function of the variables as one unknown."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from theorykit.kernel.goal import Goal, gap
from theorykit.kernel.normal_form.ratio import Ratio
from theorykit.kernel.rules.algebra import Bounds, Cite, Rearrange
from theorykit.kernel.values import Undecided
from theorykit.prover.algebra.expressions import Form
from theorykit.prover.search.engine import Plan, Search
from theorykit.prover.tactics.logic import size_bounds
from theorykit.prover.tactics.polynomials.combination import (
    POSITIVE_NUMBER,
    Signed,
    by_contradiction,
    contradiction_among,
    denial_of,
    stated,
)
from theorykit.terms import Call, Expr, Rel, Sign, Var, number, variables

_MAX_DENOMINATOR = 1000  # of a numerical bound on a monomial


def many_hypotheses(search: Search, goal: Goal) -> Iterator[Plan]:
    """Linear arithmetic, if four hypotheses relate variables, or two do and the claim is linear."""
    ties = sum(isinstance(x, Rel) and len(variables(x)) > 1 for x in goal.given)
    if isinstance(goal.claim, Rel) and ties >= (2 if _is_linear(gap(goal.claim)[0]) else 4):
        yield from linear_arithmetic(search, goal)


def _is_linear(term: Expr) -> bool:
    match term:
        case Call("+" | "-" | "neg", parts):
            return all(map(_is_linear, parts))
        case Call("*" | "/", (part, c)) if not variables(c):
            return _is_linear(part)
        case Call("*", (c, part)) if not variables(c):
            return _is_linear(part)
    return isinstance(term, Var) or not variables(term)


def linear_arithmetic(search: Search, goal: Goal) -> Iterator[Plan]:
    """The claim is a sum of multiples of the hypotheses, or they contradict each other."""
    key = linear_arithmetic, goal
    if key not in search.memory:
        search.memory[key] = _plan(search, goal)
    if isinstance(plan := search.memory[key], Plan):
        yield plan


def _plan(search: Search, goal: Goal) -> Plan | None:
    claim, form = goal.claim, Form(goal.given, meter=search.spend)
    if not isinstance(claim, Rel):
        return None
    search.spend(10 * (2 + len(goal.given)))
    known = []
    form.read(gap(claim)[0])
    for link in goal.given:
        with suppress(Undecided):
            known += [stated(link, form)] if isinstance(link, Rel) and link.sign != "!=" else []
    ratios = [*form.settle(gap(claim)[0]), *(term.ratio for term in known)]
    known += [POSITIVE_NUMBER, *monomial_bounds(search, goal, form, ratios)]

    def proof(sign: Sign) -> Plan | None:
        part = Goal(goal.given, Rel(claim.lhs, sign, claim.rhs))
        denial = denial_of(part, form)
        found = contradiction_among([*filter(None, [denial]), *known], form)
        return by_contradiction(part, found, denial, form) if found else None

    if claim.sign == "!=":
        ways: tuple[tuple[Sign, int], ...] = ((">", 1), ("<", -1))
        for sign, way in ways:
            if plan := proof(sign):
                return Plan(Rearrange(Rel(claim.lhs, sign, claim.rhs), number(way)), (plan,))
        return None
    if claim.sign != "=":
        return proof(claim.sign)
    if plan := _from_equations(goal, known, form):
        return plan
    if (below := proof("<=")) and (above := proof(">=")):
        return Plan(Cite("antisymmetry", (claim.lhs, claim.rhs)), (below,), sides=(above,))
    return None


def _from_equations(goal: Goal, known: Sequence[Signed], form: Form) -> Plan | None:
    """Return a proof of an equation as a combination of others, if it is one."""
    denial = stated(Rel(goal.relation.lhs, "<", goal.relation.rhs), form)
    found = contradiction_among([denial, *(term for term in known if term.sign == "=")], form)
    return by_contradiction(goal, found, denial, form) if found else None


def monomial_bounds(
    search: Search, goal: Goal, form: Form, ratios: Sequence[Ratio]
) -> Iterator[Signed]:
    """Yield what is plain of the monomials of some ratios: `exp(x) > 0`, `abs(x) >= x`."""
    ranges = search.ranges(goal.given)
    terms = (term for ratio in ratios for _, term in form.reduce(ratio).terms())
    for monomial in dict.fromkeys(terms):
        tree = form.tree(monomial)
        if monomial.constant is not None or (tree in ranges.stated and not isinstance(tree, Call)):
            continue
        for (end, is_open), way in zip(ranges.of(tree), (1, -1), strict=True):
            if isinstance(end, Fraction):
                near = end if end.denominator <= _MAX_DENOMINATOR else _outward(end, way)
                high, low = (tree, number(near))[::way]
                yield stated(Rel(high, ">" if is_open else ">=", low), form, Plan(Bounds()))
        if isinstance(tree, Call) and tree.op == "abs":
            yield from (stated(bound, form, plan) for bound, plan in size_bounds(tree.args[0]))


def _outward(end: Fraction, way: int) -> Fraction:
    """Return a short number just below (`way` is 1) or just above a long one."""
    return Fraction(way * (way * end * _MAX_DENOMINATOR // 1), _MAX_DENOMINATOR)
