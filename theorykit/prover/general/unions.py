"""Proves a union bound: where an event happens at some index, that index's term covers it.

The general tactics find this proof too, but after more false starts than a budget allows.
"""

from __future__ import annotations

from collections.abc import Iterator

from theorykit.kernel.binders.events import events_in
from theorykit.kernel.rules.integration import Attain
from theorykit.kernel.rules.logic import Obtain, Split
from theorykit.kernel.sequent import Sequent
from theorykit.kernel.verdict import Inference
from theorykit.prover.general.engine import Finish, Prover
from theorykit.prover.general.pointwise import (
    Measure,
    integrated,
    integrated_by,
    measures,
    outer_binders,
)
from theorykit.prover.general.statements import new_name
from theorykit.terms import ONE, Binder, Call, Expr, Var, at, bind, call, negation


def union_bound(prover: Prover, goal: Sequent, depth: int) -> Iterator[Inference | None]:
    """Bound the chance that some index does a thing, or that a maximum is large, by a sum."""
    match goal.claim:
        case Call("<=", (small, large)) | Call(">=", (large, small)):
            for outcomes in measures(goal, small, "mean")[:1]:
                match outcomes.lifted(small, ONE), outcomes.lifted(large, ONE):
                    case Call("indicator", (event,)) as chance, Binder(op="sum") as total:
                        if any(x.domain == total.domain for x in outer_binders(event)):
                            cover = _covered(prover, event, total)
                            yield _integrated(prover, goal, outcomes, chance, total, cover)
                    case Call("indicator", (Binder(op="exists") as some,)), _:
                        yield _through_a_sum(prover, goal, outcomes, some, large, depth)


def _through_a_sum(
    prover: Prover, goal: Sequent, outcomes: Measure, some: Binder, large: Expr, depth: int
) -> Inference | None:
    """Bound each event's chance by an equal share of the whole bound, and add them up."""
    terms = Measure.of(goal, bind("sum", some.index, some.domain, ONE, some.where))
    chance = outcomes.total(call("indicator", at(some, terms.x)[0]))
    union = call("<=", outcomes.total(call("indicator", some)), terms.total(chance))

    def add_up(more: Sequent) -> Inference | None:
        share = call("<=", chance, large / terms.total(ONE))
        return integrated(prover, more, terms, share, depth, prover.to(0))

    return None if union in goal.given else prover.having(goal, union, prover.to(1), add_up)


def _covered(prover: Prover, event: Expr, total: Binder) -> Finish:
    """Return the proof, at one outcome, that an event's indicator is at most a sum."""

    def by_cases(goal: Sequent) -> Inference | None:
        forms: list[Expr] = []
        with prover.metered():
            forms = events_in(prover.scope(goal).normal(event))
        k = new_name(goal, total)
        term = _by_one_term(prover, total, k)
        match forms, outer_binders(event):
            case [Binder(op="forall") as never], _:
                witness = Obtain(negation(never), k)
                return prover.by(
                    goal, Split(never), prover.to(0), lambda so: prover.by(so, witness, term)
                )
            case _, [Binder(op="sup") as top]:
                return prover.by(
                    goal, Split(event), lambda so: prover.by(so, Attain(top, k), term), prover.to(0)
                )
        return None

    return by_cases


def _by_one_term(prover: Prover, total: Binder, k: Var) -> Finish:
    """Return the proof of a goal from the fact that a sum's term at `k` is at least 1."""

    def finish(goal: Sequent) -> Inference | None:
        terms = Measure.of(goal, total)
        is_k, then = call("=", terms.x, k), prover.to(0)
        only, term = call("indicator", is_k), at(total, terms.x)[0]
        return _integrated(
            prover, goal, terms, only, term, lambda each: prover.by(each, Split(is_k), then, then)
        )

    return finish


def _integrated(
    prover: Prover, goal: Sequent, measure: Measure, small: Expr, large: Expr, how: Finish
) -> Inference | None:
    """Prove an inequality at one arbitrary index, with no search, then integrate it and finish."""
    return integrated_by(prover, goal, measure, call("<=", small, large), how, prover.to(0))
