"""Integrates what the hypotheses say at each index, such as a bound that holds for all `x`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from theorykit.kernel.binders.matching import bindings
from theorykit.kernel.binders.normaliser import Normaliser, normaliser
from theorykit.kernel.binders.writing import from_terms, terms_of
from theorykit.kernel.rules.integration import Integrate
from theorykit.kernel.rules.logic import Introduce, Lemma, Specialise
from theorykit.kernel.sequent import Sequent, clauses, member, symbols
from theorykit.kernel.verdict import Inference
from theorykit.prover.general.engine import Finish, Prover
from theorykit.prover.general.pointwise import LINEAR, Measure, measures
from theorykit.prover.general.statements import fits, recurring
from theorykit.terms import (
    ZERO,
    Apply,
    Call,
    Expr,
    Rel,
    as_link,
    call,
    children,
    conjunction,
    variables,
    walk,
)

_MAX_FACTS = 4
_BY_SUBSCRIPTS = 2  # the alignment that shifts each sum until its subscripts are bare
_PLAIN = 5  # nodes of a bound so simple that the normal form integrates it unasked


def telescoping(prover: Prover, goal: Sequent, depth: int) -> Iterator[Inference | None]:
    """Add up a recurrence first, since a comparison term by term would miss what cancels."""
    if any(any(recurring(x)) for x in goal.given):
        yield from integrated_hypotheses(prover, goal, depth)


def integrated_hypotheses(prover: Prover, goal: Sequent, depth: int) -> Iterator[Inference | None]:
    """Integrate the comparisons that hold at each index of the claim's totals."""
    for measure in measures(goal, goal.claim, *LINEAR)[:2]:
        uses: dict[Expr, Sequence[Specialise]] = {}
        with prover.metered():
            found = list(islice(_at_each_index(prover, goal, measure), 3 * _MAX_FACTS))
            uses = {x: (use,) for x, use in found if len(list(walk(x))) > _PLAIN}
            # A variable between two bounds has (x - lo)*(hi - x) >= 0, which bounds its square.
            for (first, one), (second, other) in combinations(found, 2):
                (a, up), (b, down) = _gap(first), _gap(second)
                if up == down and measure.x.name not in variables(prover.scope(goal).normal(a + b)):
                    uses[call(">=", a * b, 0)] = (one, other)
        if uses:
            yield _all_of(prover, measure, list(uses.items())[:_MAX_FACTS])(goal)


def _gap(comparison: Expr) -> tuple[Expr, set[Expr]]:
    """Return the term that a comparison makes positive, and its unknown functions."""
    left, right = children(comparison)
    is_rising = isinstance(comparison, Call) and "<" in comparison.op
    return right - left if is_rising else left - right, {
        t for t in walk(comparison) if isinstance(t, Apply)
    }


def _at_each_index(
    prover: Prover, goal: Sequent, measure: Measure
) -> Iterator[tuple[Expr, Specialise]]:
    x, sides = measure.x, children(goal.claim) if as_link(goal.claim) else ()
    bodies = [body for side in sides for t in measure.totals(side) if (body := measure.body(t))]
    seen = conjunction((*(call("=", body, 0) for body in bodies), goal.claim))
    moving = [t for t in walk(seen) if isinstance(t, Apply) and x.name in variables(t)]
    scope = prover.scope(goal.assuming(member(x, measure.total(x))))
    for hypothesis in reversed(goal.given):
        for place, clause in enumerate(clauses(hypothesis)):
            link = as_link(clause.statement)
            if not clause.unknowns or not isinstance(link, Rel) or link.sign in ("=", "!="):
                continue
            guesses = list(islice(bindings(clause, clause.statement, seen), 4))
            if len(clause.unknowns) == 1:
                guesses += [(value,) for value in dict.fromkeys(moving)][:2]
            for values in dict.fromkeys(guesses):
                needs, statement = clause.at(values)
                is_here = x.name in variables(statement) <= goal.names | {x.name}
                if (
                    is_here
                    and fits(statement)
                    and all(map(scope.shows, needs))
                    and not _is_idle(scope, statement)
                ):
                    yield statement, Specialise(hypothesis, place, values)


def _is_idle(scope: Normaliser, comparison: Expr) -> bool:
    return scope.normal(_gap(comparison)[0]) == ZERO


def _all_of(
    prover: Prover, measure: Measure, uses: Sequence[tuple[Expr, Sequence[Specialise]]]
) -> Finish:
    if not uses:
        return prover.to(0)
    (statement, instances), rest = uses[0], _all_of(prover, measure, uses[1:])
    each = measure.everywhere(statement)

    def inside(goal: Sequent) -> Inference | None:
        return prover.specialised(goal, instances, prover.to(0))

    def integrate(goal: Sequent) -> Inference | None:
        law = Integrate(measure.op, each)
        return prover.by(goal, law, lambda more: _telescoped(prover, more, law.conclusion(), rest))

    return lambda goal: prover.having(
        goal, each, lambda g: prover.by(g, Introduce(measure.x), inside), integrate
    )


def _telescoped(prover: Prover, goal: Sequent, comparison: Call, then: Finish) -> Inference | None:
    """State what is left of a sum whose terms cancel each other, and go on."""
    gap, lemma = comparison.args[1] - comparison.args[0], None
    calls = [t for t in walk(gap) if isinstance(t, Apply)]
    if shifted := {t.name for t in calls if any(isinstance(x, Call) for x in t.args)}:
        with prover.metered():
            terms = terms_of(prover.scope(goal).normal(gap))
            part = from_terms({m: c for m, c in terms.items() if symbols(m) & shifted})
            lemma = call("=", part, normaliser(goal.given, (part,), _BY_SUBSCRIPTS).normal(part))
    return then(goal) if lemma is None else prover.by(goal, Lemma(lemma), prover.at_sight, then)
