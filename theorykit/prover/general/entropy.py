"""Gibbs's inequality and its kin: a total of `w*ln(r)` is at least that of `w*(1 - 1/r)`."""

from __future__ import annotations

from collections.abc import Iterator

from theorykit.kernel.binders.normaliser import Normaliser
from theorykit.kernel.binders.writing import added, factors_of, product, terms_of
from theorykit.kernel.meaning.densities import is_margin
from theorykit.kernel.rules.logic import Lemma
from theorykit.kernel.sequent import Sequent
from theorykit.kernel.verdict import Inference
from theorykit.prover.general.engine import Finish, Prover
from theorykit.prover.general.pointwise import (
    LINEAR,
    Measure,
    integrated_by,
    measures,
    outer_binders,
    weights_of,
)
from theorykit.terms import (
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    at,
    bind,
    call,
    children,
    number,
    put,
    replace,
    variables,
    walk,
)


def gibbs(prover: Prover, goal: Sequent, depth: int) -> Iterator[Inference | None]:
    """Show that a divergence, or the gap in a bound on the evidence, is not negative."""
    claim = goal.claim
    if not (isinstance(claim, Call) and claim.op in ("<=", ">=") and _has_logarithm(claim)):
        return
    large, small = claim.args if claim.op == ">=" else claim.args[::-1]
    nest = None
    with prover.metered():
        whole = _under_joint_law(prover.scope(goal).normal(large - small))
        bound = whole and _bounded(prover.scope(goal), whole)
        nest = whole and bound and call(">=", whole, bound)
    if nest:
        yield prover.by(goal, Lemma(nest), _at_each_index(prover), prover.to(0))
    for measure in measures(goal, claim, "sum", "integral")[:1]:
        lemma = None
        with prover.metered():
            scope = prover.scope(goal)
            weight = next(iter(weights_of(goal, claim, measure, scope)), None)
            if (
                gap := measure.lifted(large if small == ZERO else large - small, weight)
            ) is not None:
                bound = _bounded(scope, measure.total(gap))
                lemma = bound and call(">=", gap, bound.body)
        if lemma:
            yield integrated_by(prover, goal, measure, lemma, _at_each_index(prover), prover.to(0))


def _under_joint_law(form: Expr) -> Binder | None:
    """Return some entropies of margins, in normal form, as one mean under their joint law."""
    totals: dict[str, Binder] = {}
    weights, terms = [], []
    for monomial, c in terms_of(form).items():
        around: dict[str, Binder] = {}
        factors = factors_of(monomial)
        while inner := next((x for x in factors if isinstance(x, Binder)), None):
            around[inner.index] = inner
            factors = [*(x for x in factors if x != inner), *factors_of(inner.body)]
        margins = [x for x in factors if isinstance(x, Apply) and is_margin(x.name)]
        if len(margins) != 1 or any(x.where != TRUE for x in around.values()):
            return None
        labels = margins[0].name.partition("{")[2].removesuffix("}").split(",")
        values = [
            x for x, mark in zip(margins[0].args, margins[0].marks, strict=True) if mark in "(,"
        ]
        named = {x: Var(f"{label}'") for x, label in zip(values, labels, strict=False)}
        named = {x: y for x, y in named.items() if isinstance(x, Var) and x.name in around}
        if len(named) < len(around):
            return None
        totals |= {y.name: around[min(variables(x))] for x, y in named.items()}
        weights.append(replace(margins[0], named))
        terms.append(number(c) * replace(product(x for x in factors if x != margins[0]), named))
    joint = next((x for x in weights if totals.keys() <= variables(x)), None)
    if joint is None or len(totals) < 2:
        return None
    whole = joint * added(terms)
    for name, total in totals.items():
        whole = bind(total.op, name, total.domain, whole)
    return whole if isinstance(whole, Binder) else None


def _has_logarithm(term: Expr) -> bool:
    return any(isinstance(t, Call) and t.op == "ln" and variables(t) for t in walk(term))


def _bounded(scope: Normaliser, total: Binder) -> Binder | None:
    """Return some totals of `w*ln(r)` with `w*(1 - 1/r)` in its place."""
    x, inner, body = scope.inside(total)
    if isinstance(body, Binder) and body.op in LINEAR:
        bound: Expr | None = _bounded(inner, body)
    else:
        logs = [p for p, _ in inner.factored(body) if _has_logarithm(p)]
        if len(logs) != 1 or outer_binders(logs[0]):
            return None
        log = -logs[0] if 1 not in inner.signs(inner.normal(body / logs[0])) else logs[0]
        bound = inner.normal(body / log * (1 - call("exp", -log)))
    if bound is None:
        return None
    own = {x.name: Var(total.index)}
    return bind(total.op, total.index, total.domain, put(bound, own), total.where)


def _at_each_index(prover: Prover) -> Finish:
    """Return the proof that one nest of totals is above another, from their innermost bodies."""

    def finish(goal: Sequent) -> Inference | None:
        large, small = children(goal.claim)
        if not (isinstance(large, Binder) and isinstance(small, Binder)):
            return prover.prove(goal, 0)
        measure = Measure.of(goal, large)
        lemma = call(">=", at(large, measure.x)[0], at(small, measure.x)[0])
        return integrated_by(prover, goal, measure, lemma, finish, prover.to(0))

    return finish
