"""Gibbs's inequality and its kin: a total of `w*ln(r)` is at least that of `w*(1 - 1/r)`."""

from __future__ import annotations

from collections.abc import Iterator

from theorykit.kernel.binders.normaliser import Normaliser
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
from theorykit.terms import ZERO, Binder, Call, Expr, Var, at, bind, call, children, put, walk


def gibbs(prover: Prover, goal: Sequent, depth: int) -> Iterator[Inference | None]:
    """Show that a divergence, or the gap in a bound on the evidence, is not negative."""
    claim = goal.claim
    if not (isinstance(claim, Call) and claim.op in ("<=", ">=") and _has_logarithm(claim)):
        return
    large, small = claim.args if claim.op == ">=" else claim.args[::-1]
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


def _has_logarithm(term: Expr) -> bool:
    return any(isinstance(t, Call) and t.op == "ln" for t in walk(term))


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
