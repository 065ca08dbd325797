"""Tactics that look at the shape of a goal and its hypotheses, not at its algebra."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, floor

from theorykit.kernel.goal import Goal, InDomain, negated
from theorykit.kernel.rules.algebra import (
    Assumption,
    Bounds,
    Cases,
    Cite,
    Contradict,
    Evaluate,
    Have,
    PowerDefined,
    Rearrange,
    Rewrite,
    says,
)
from theorykit.kernel.rules.facts import FACTS
from theorykit.prover.algebra.expressions import Form
from theorykit.prover.algebra.roots import bounds_on, solved
from theorykit.prover.search.comparison import Comparison, cases, on, view_of
from theorykit.prover.search.engine import Plan, Search
from theorykit.terms import (
    ZERO,
    Call,
    Expr,
    IsInt,
    Num,
    Rel,
    Var,
    call,
    number,
    rational,
    variables,
)

ASSUMED = Plan(Assumption())


def cite(name: str, *values: Expr, then: Plan | None = None) -> Plan:
    """Apply a standard fact."""
    return Plan(Cite(name, values), (then,))


def size_bounds(u: Expr) -> Iterator[tuple[Rel, Plan]]:
    """Yield `abs(u) >= u` and `abs(u) >= -u`, each with its proof."""
    size, test = call("abs", u), Rel(u, ">=", ZERO)
    for part in (u, -u):
        branches = []
        for known, value in ((test, u), (negated(test), -u)):
            to = Rel(ZERO if value == part else 2 * value, ">=", ZERO)
            branches.append(
                Plan(Rearrange(to, facts=(known,)), (Plan(Bounds()),), sides=(ASSUMED,))
            )
        yield Rel(size, ">=", part), Plan(Cases(test), tuple(branches))


def at_sight(search: Search, goal: Goal) -> Iterator[Plan]:
    """A hypothesis, a statement about numbers, or a matter of signs and ranges."""
    claim = goal.claim
    if any(says(link, claim) for link in goal.given):
        yield ASSUMED
    if not variables(claim.term if isinstance(claim, InDomain) else claim):
        yield Plan(Evaluate())
    if isinstance(claim, Rel) and search.ranges(goal.given).shows(claim):
        yield Plan(Bounds())


def contradiction(search: Search, goal: Goal) -> Iterator[Plan]:
    """With no admitted point in sight, refute one hypothesis from the others."""
    if not search.samples(goal.given, goal.names):
        for link in reversed(goal.given):
            if isinstance(link, Rel):
                yield Plan(Contradict(link))


def substitution(search: Search, goal: Goal) -> Iterator[Plan]:
    """Put in the value of a variable that an equation, or a pair of bounds, fixes."""
    for link in goal.given:
        if isinstance(link, Rel) and link.sign == "=":
            for value in solved(link)[:1]:
                if IsInt(value.lhs) in goal.given and (rational(value.rhs) or 0) % 1:
                    break  # tightening will find that no integer fits
                if says(link, value):
                    yield Plan(Rewrite(value.lhs, value.rhs), (ASSUMED,))
                elif isinstance(goal.claim, Rel) and says(value, goal.claim):
                    yield view_of(search, goal).via(link, ASSUMED)
                else:
                    equation = view_of(search, Goal(goal.given, value)).via(link, ASSUMED)
                    yield Plan(Rewrite(value.lhs, value.rhs), (equation,))
    for x in map(Var, sorted(goal.names)):
        bounds = bounds_on(x, goal.given)
        for low in bounds:
            if (
                low.sign == ">="
                and Rel(x, "<=", low.rhs) in bounds
                and not _is_bound(goal, x, low.rhs)
            ):
                yield Plan(Rewrite(x, low.rhs), (cite("antisymmetry", x, low.rhs),))


def _is_bound(goal: Goal, x: Var, value: Expr) -> bool:
    """Whether the goal is one of the two bounds that fix a variable."""
    return any(says(Rel(x, sign, value), goal.claim) for sign in ("<=", ">="))


def tightening(search: Search, goal: Goal) -> Iterator[Plan]:
    """Sharpen a bound: by a whole step for an integer, or to a strict one beside `!=`."""
    for x in map(Var, sorted(goal.names)):
        bounds = bounds_on(x, goal.given)
        for bound in bounds:
            for sharper, how in _sharper(bound, bounds, goal):
                needed = (bound, Rel(x, "!=", bound.rhs))
                if sharper not in bounds and not any(says(b, goal.claim) for b in needed):
                    yield Plan(Have(sharper), (how,))


def _sharper(bound: Rel, bounds: list[Rel], goal: Goal) -> Iterator[tuple[Rel, Plan]]:
    x, edge, is_lower = bound.lhs, bound.rhs, ">" in bound.sign
    if bound.sign in ("<=", ">=") and Rel(x, "!=", edge) in bounds:
        high, low = (x, edge) if is_lower else (edge, x)
        yield Rel(x, ">" if is_lower else "<", edge), cite("strictness", high, low)
    c, step = rational(edge), 1 if is_lower else -1
    if IsInt(x) not in goal.given or bound.sign == "!=" or (bound.sign == "=" and not c):
        return
    if c is not None and (c.denominator > 1 or "=" not in bound.sign):
        whole = floor(c) if is_lower else ceil(c)
        edge, sharp = number(whole), number(whole + step)
    elif "=" not in bound.sign and _is_whole(edge, goal):
        form = Form()
        sharp = form.tree(form.read(edge + step))
    else:
        return
    high, low = (x, edge) if is_lower else (edge, x)
    stepped = Plan(Rearrange(Rel(high, ">=", low + 1)), (cite("integer gap", high, low),))
    if not any(says(link, bound) for link in goal.given):
        stepped = Plan(Have(bound), (None, stepped))
    yield Rel(x, ">=" if is_lower else "<=", sharp), stepped


def _is_whole(expr: Expr, goal: Goal) -> bool:
    """Whether an expression adds and subtracts integers."""
    if isinstance(expr, Call):
        return expr.op in ("+", "-", "neg") and all(_is_whole(arg, goal) for arg in expr.args)
    return IsInt(expr) in goal.given or (isinstance(expr, Num) and expr.value.denominator == 1)


def structure(search: Search, goal: Goal) -> Iterator[Plan]:
    """Integers, domains and non-zero terms, by the outermost operation."""
    match goal.claim:
        case IsInt(Call(op, args)) if f"integer {op}" in FACTS:
            yield cite(f"integer {op}", *args)
        case InDomain(Call("^")):
            yield from (Plan(PowerDefined(way)) for way in range(4))
        case Rel(Call("*" | "/" | "^" as op, args), "!=", rhs) if rhs == ZERO:
            kind = {"*": "product", "/": "quotient", "^": "power"}[op]
            yield cite(f"non-zero {kind}", *args)


def normal_integer(search: Search, goal: Goal) -> Iterator[Plan]:
    """An integer that is not written as one, such as `(2*n)/2`."""
    if isinstance(goal.claim, IsInt) and not isinstance(goal.claim.value, Var):
        form = search.form(goal.given)
        tidy = form.tree(form.read(goal.claim.value))
        if tidy != goal.claim.value:
            yield Plan(Rewrite(goal.claim.value, tidy))


def domain_cases(search: Search, goal: Goal) -> Iterator[Plan]:
    """A power that is defined for different reasons in different places."""
    match goal.claim:
        case InDomain(Call("^", (base, exponent))):
            tests = Rel(base, ">", ZERO), Rel(exponent, ">=", ZERO)
            yield from (
                cases(test)
                for test in tests
                if search.samples(goal.given, goal.names).split_by(test)
            )


@on("!=")
def apart(view: Comparison) -> Iterator[Plan]:
    """Two sides differ because one is always the larger, or because no factor is zero."""
    claim = view.claim
    if way := view.seen_sign(view.gap):
        to = Rel(claim.lhs, ">" if way > 0 else "<", claim.rhs)
        yield Plan(Rearrange(to, number(way)))
    if view.ratio and not view.is_prime:
        product = view.form.factored(view.core)
        if product != view.gap:
            yield view.equals(product)


@on(">", ">=", "=", "!=")
def excluded_point(view: Comparison) -> Iterator[Plan]:
    """Take the two sides of a value that a hypothesis excludes."""
    for link in view.given:
        if isinstance(link, Rel) and link.sign == "!=" and variables(link) & variables(view.claim):
            below = Rel(link.lhs, "<", link.rhs)
            if view.samples.split_by(below):
                yield cases(below)


@on("=")
def both_ways(view: Comparison) -> Iterator[Plan]:
    """An equation, from two inequalities."""
    yield cite("antisymmetry", view.claim.lhs, view.claim.rhs)


@on(">", ">=", "!=")
def contraposition(view: Comparison) -> Iterator[Plan]:
    """Suppose the claim false, and refute the most involved hypothesis."""
    involved = [
        link
        for link in view.given
        if isinstance(link, Rel)
        and variables(link) & variables(view.claim)
        and len(solved(link)) < len(variables(link))
    ]
    if solved(view.claim):
        for link in involved:
            yield Plan(Cases(view.claim), (ASSUMED, Plan(Contradict(link))))
