"""Tactics that apply an increasing function to both sides: logarithms, exponentials, squares."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from theorykit.kernel.goal import mirrored
from theorykit.kernel.normal_form.atoms import Atom
from theorykit.kernel.normal_form.ratio import UNIT, Ratio, constant, generator
from theorykit.kernel.rules.algebra import Bounds, Cases, Rearrange
from theorykit.prover.algebra.expressions import times
from theorykit.prover.algebra.polynomials import NOUGHT, coefficients, split
from theorykit.prover.search.comparison import Comparison, cases, on
from theorykit.prover.search.engine import Plan
from theorykit.prover.tactics.estimates import STRENGTH
from theorykit.prover.tactics.logic import cite
from theorykit.terms import ZERO, Call, Expr, Rel, Sign, call, children, number

_MAX_POWER = 12


def _compared(
    view: Comparison, low: Expr, high: Expr, fact: str, *more: Expr, then: Plan | None = None
) -> Plan:
    """Restate the claim as a comparison of two terms, and apply a fact to them."""
    sign: Sign = "=" if view.sign == "=" else "<" if view.strict else "<="
    return view.via(Rel(low, sign, high), cite(fact + STRENGTH[sign], low, high, *more, then=then))


def _own_sides(view: Comparison) -> tuple[Expr, Expr]:
    claim = mirrored(view.claim) if ">" in view.claim.sign else view.claim
    return claim.lhs, claim.rhs


def prefers_logarithms(view: Comparison) -> bool:
    """Whether the claim compares positive powers, which are no good to differentiate."""
    form = view.form
    exponents = [form.atoms[i].args[0] for i in form.of_kind(view.core, "exp")]
    is_power = any(form.of_kind(exponent, "ln") for exponent in exponents)
    return is_power and any(not isinstance(plan.rule, Cases) for plan in _logarithms(view))


@on(">", ">=", "=")
def logarithms(view: Comparison) -> Iterator[Plan]:
    """Compare two products of powers by their logarithms."""
    return islice(_logarithms(view), 1)


@on(">", ">=")
def logarithm_of_sum(view: Comparison) -> Iterator[Plan]:
    """Against an exponential of something curved, take the logarithm of a whole sum."""
    form, own = view.form, _own_sides(view)
    for single, other in (own, own[::-1]):
        is_exp = isinstance(single, Call) and single.op == "exp"
        if is_exp and view.samples.allow(Rel(other, ">", ZERO)) and len(form.read(other).top) > 1:
            exponent = form.read(children(single)[0])
            if any(n > 1 for n in exponent.top.degrees()) and form.of_kind(form.read(other), "exp"):
                yield _compared(view, *own, "take logarithms")


def _logarithms(view: Comparison) -> Iterator[Plan]:
    form, core = view.form, view.core
    powers = [i for i in form.of_kind(core, "exp", "root") if form.names(generator(i))]
    is_plain = all(
        form.atoms[i].op == "root" and form.atoms[i].unit.denominator == 2 for i in powers
    )
    groups = split(core, powers) if view.is_prime and not is_plain else []
    if len(groups) != 2 or (form.of_kind(core, "ln", "sum") and len(view.variables) > 1):
        return
    first, second = (monomial * weight for monomial, weight in groups)
    for high, low in ((first, -second), (second, -first)):
        sides = form.factored(low), form.factored(high)
        if 1 not in view.samples.signs(sides[1]):
            continue
        if view.samples.allow(Rel(sides[0], ">", ZERO)):
            own = _own_sides(view)
            same = form.read(own[0]) * high == form.read(own[1]) * low
            positive = view.samples.allow(Rel(own[0], ">", ZERO))
            yield _compared(view, *(own if same and positive else sides), "take logarithms")
        else:
            for factor, _ in low.factors()[1]:
                tree = form.tree(factor)
                test = Rel(tree, "<" if view.seen_sign(tree) < 0 else ">", ZERO)
                if view.samples.split_by(test):
                    yield replace(cases(test), cost=1)
                    break


@on(">", ">=", "=")
def exponentials(view: Comparison) -> Iterator[Plan]:
    """Compare two sums of logarithms by the products inside."""
    form, core = view.form, view.core
    terms = [(c, form.kind(monomial)) for c, monomial in core.terms()] if view.is_prime else []
    bases = [(c, atom.args[0]) for c, atom in terms if atom and atom.op == "ln"]
    rest = sum((constant(c) * m for c, m in core.terms() if not _is_log(form.kind(m))), NOUGHT)
    scale = math.lcm(*(c.denominator for c, _ in bases))
    is_simple = all(map(form.is_algebraic, rest.atoms)) and (
        not form.names(rest)
        or (rest.top.total_degree() == 1 and any(form.of_kind(p, "exp") for _, p in bases))
    )
    if not bases or not is_simple or any(abs(c * scale) > _MAX_POWER for c, _ in bases):
        return
    high = math.prod((p ** int(c * scale) for c, p in bases if c > 0), start=UNIT)
    low = math.prod((p ** int(-c * scale) for c, p in bases if c < 0), start=UNIT)
    above, below = form.factored(high), form.factored(low)
    if rest:
        below = times(below, call("exp", form.tree(-rest * constant(scale))))
    sign: Sign = "=" if view.sign == "=" else "<" if view.strict else "<="
    logs = Rel(call("ln", below), sign, call("ln", above))
    yield view.via(logs, cite(f"ln increases{STRENGTH[sign]}", below, above))


def _is_log(atom: Atom | None) -> bool:
    return atom is not None and atom.op == "ln"


@on(">", ">=", "=")
def squares(view: Comparison) -> Iterator[Plan]:
    """Set a square root alone on one side, and square."""
    form, core = view.form, view.core
    roots = [i for i in form.of_kind(core, "root") if form.atoms[i].unit.denominator == 2]
    if form.of_kind(core, "sum"):
        return
    pairs: list[tuple[Ratio, Ratio]] = []
    own = _own_sides(view)
    if roots and view.is_prime and ZERO not in own:
        pairs.append((form.read(own[0]), form.read(own[1])))
    for index in roots if view.is_prime else ():
        x = generator(index)
        odd = sum((c * x**i for i, c in enumerate(coefficients(core, index)) if i % 2), NOUGHT)
        if odd:
            pairs += [(-odd, core - odd), (odd - core, odd)]
    for place, (low, high) in enumerate(pairs):
        if _count(view, form.reduce(high * high - low * low)) >= _count(view, core):
            continue
        sides = own if place == 0 and ZERO not in own else (form.plain(low), form.plain(high))
        if view.samples.allow(Rel(sides[1], ">=", ZERO)):
            test = Rel(sides[0], ">=", ZERO)
            if view.samples.allow(test):
                (difference,) = form.settle(sides[1] ** 2 - sides[0] ** 2)
                way = number(-1 if view.sign == "=" else 1)
                tidied = Rearrange(form.relation(difference, view.sign), way, tuple(form.facts))
                yield _compared(view, *sides, "raise to a power", number(2), then=Plan(tidied))
            elif view.samples.split_by(test):
                yield cases(test)


def _count(view: Comparison, ratio: Ratio) -> int:
    """How many different products of square roots a ratio has."""
    roots = view.form.of_kind(ratio, "root")
    products = {tuple(int(powers[i]) % 2 for i in roots) for powers in ratio.top.monoms()}
    return len(products)


@on(">", ">=")
def dominant_term(view: Comparison) -> Iterator[Plan]:
    """Among several powers, one outweighs the only negative one, and the rest can be spared."""
    form, core = view.form, view.core
    terms = [m * c for m, c in split(core, form.of_kind(core, "exp"))] if view.is_prime else []
    negative = [term for term in terms if view.seen_sign(form.tree(term)) <= 0] if terms[2:] else []
    for term in terms if len(negative) == 1 else ():
        pair, rest = (form.tree(x) for x in (term + negative[0], core - term - negative[0]))
        facts = Rel(pair, ">=", ZERO), Rel(rest, view.sign, ZERO)
        if term != negative[0] and all(map(view.samples.allow, facts)):
            yield view.equals(pair + rest, Plan(Bounds(facts)))
