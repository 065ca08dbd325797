"""Tactics that put the classical approximations in place of logarithms, factorials and series."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace as changed
from itertools import islice

from theorykit.kernel.goal import gap
from theorykit.kernel.rules.algebra import Bounds, Cite, Rearrange, Rewrite
from theorykit.kernel.rules.sums import Termwise
from theorykit.prover.algebra.expressions import added, times
from theorykit.prover.algebra.polynomials import coefficients
from theorykit.prover.algebra.summation import matches, moved, standard
from theorykit.prover.algebra.trees import free_calls
from theorykit.prover.search.comparison import INEQUALITIES, Comparison, on
from theorykit.prover.search.engine import Plan
from theorykit.prover.tactics.estimates import using
from theorykit.prover.tactics.logic import size_bounds
from theorykit.terms import OO, ZERO, Expr, Rel, Sum, call, children, number, rational, walk

#: For a series in the table: its first index, and the bounds on what its first n terms leave out.
_REMAINDERS = {
    "series of exp": (0, ("remainder of exp, geometric", "remainder of exp, Lagrange's")),
    "series of ln": (1, ("remainder of ln",)),
}


@on(*INEQUALITIES)
def tangents(view: Comparison) -> Iterator[Plan]:
    """Replace all the logarithms by their tangents, or by those of their square roots."""
    form = view.form
    logs = form.logarithms(view.core)[0] if view.is_prime else []
    terms = [(form.factored(w), form.plain(u)) for w, u in logs if form.names(u)]
    ways = [view.seen_sign(weight) for weight, _ in terms]
    for power in (1, 2) if terms and all(ways) else ():
        if len(terms) > 1 if power == 1 else form.of_kind(view.core, "root"):
            bounds = []
            for (weight, u), way in zip(terms, ways, strict=True):
                name = "tangent to ln, inverted" if way > 0 else "tangent to ln"
                rule = Cite(name, (u if power == 1 else call("sqrt", u),))
                bounds.append((way * power * weight, rule))
            cost = None if form.of_kind(view.core, "exp") else 0  # only algebra is left
            yield from (changed(plan, cost=cost) for plan in _all_at_once(view, bounds))


@on(*INEQUALITIES)
def stirling(view: Comparison) -> Iterator[Plan]:
    """Replace the logarithm of each factorial by Stirling's bound on the side that is needed."""
    form, bounds = view.form, []
    for index in form.of_kind(view.core, "ln") if view.is_prime else ():
        inner, cs = form.kind(form.atoms[index].args[0]), coefficients(view.core, index)
        if inner and inner.op == "factorial" and len(cs) == 2:
            weight = form.factored(cs[1])
            way = view.seen_sign(weight)
            name = f"Stirling's {'lower' if way > 0 else 'upper'} bound"
            bounds.append((way * weight, Cite(name, (form.tree(inner.args[0]),))))
    if bounds:
        cost = 0 if len(view.variables) == 1 else None
        yield from (changed(plan, cost=cost) for plan in _all_at_once(view, bounds))


def _all_at_once(view: Comparison, bounds: Sequence[tuple[Expr, Cite]]) -> Iterator[Plan]:
    """Yield a plan that writes the core as weighted standard bounds and a rest, if that may do."""
    core, facts = view.form.tree(view.core), [standard(rule) for _, rule in bounds]
    view = Comparison(view.search, view.goal, *facts)
    form = view.form
    weights = [form.plain(form.read(weight)) for weight, _ in bounds]
    parts = [times(weight, gap(fact)[0]) for weight, fact in zip(weights, facts, strict=True)]
    rest = form.readable(form.settle(core - added(parts))[0])
    needs = [Rel(weight, ">=", ZERO) for weight in weights if rational(weight) is None]
    is_strict = all(gap(fact)[1] == ">" for fact in facts) and not needs
    if rest != ZERO:
        parts.append(rest)
        needs.append(Rel(rest, ">=" if is_strict else view.sign, ZERO))
    if all(map(view.samples.allow, needs)):
        proofs = tuple(Plan(rule) for _, rule in bounds)
        yield view.equals(added(parts), Plan(Bounds((*facts, *needs)), proofs))


@on(*INEQUALITIES)
def taylor_remainder(view: Comparison) -> Iterator[Plan]:
    """A sum is the start of a standard series, and what it leaves out has a standard bound."""
    is_transcendental = any(c.op in ("exp", "ln") for c in free_calls(view.claim))
    sums = [t for t in walk(view.claim) if isinstance(t, Sum) and t.hi != OO]
    for total in dict.fromkeys(sums) if is_transcendental else ():
        endless = Sum(total.body, total.index, total.lo, OO)
        for match in islice(matches(endless, view.given, view.goal.names), 1):
            (weight, series), *others = match.parts
            if not (others or match.drop or match.skip) and series.name in _REMAINDERS:
                yield from _remainders(view, total, weight, series)


def _remainders(view: Comparison, total: Sum, weight: Expr, series: Cite) -> Iterator[Plan]:
    form, (first, names) = view.form, _REMAINDERS[series.name]
    count = form.tree(form.read(moved(total.hi - total.lo, 1)))
    for rule in (Cite(name, (*series.values, count)) for name in names):
        fact = standard(rule)
        model = next(t for t in walk(fact) if isinstance(t, Sum) and t.lo == number(first))
        if form.read(total) != form.read(times(weight, model)):
            yield Plan(Rewrite(total, times(weight, model)), (Plan(Termwise()),))
            return
        if all(map(view.samples.allow, rule.instance()[1])):
            for bound, proof in _unfolded(fact, Plan(rule)):
                yield from using(Comparison(view.search, view.goal, bound), bound, proof)


def _unfolded(fact: Rel, proof: Plan) -> Iterator[tuple[Rel, Plan]]:
    """Yield `abs(u) <= b`, then `u <= b` and `-u <= b`, each with its proof."""
    yield fact, proof
    for bound, why in size_bounds(children(fact.lhs)[0]):
        both = Rel(gap(fact)[0] + gap(bound)[0], ">=", ZERO)
        plan = Plan(Rearrange(both), (Plan(Bounds((fact, bound)), (proof, why)),))
        yield Rel(bound.rhs, "<=", fact.rhs), plan
