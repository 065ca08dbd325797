"""Asks the prover about a claim that holds on numbers, and says what its verdict rests on."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from theorykit.notes.finding import Outcome
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import Cause, Judgement, proved, skipped
from theorykit.notes.judging.problem import Problem
from theorykit.notes.reading.entries import Entry, Role, binders, calls
from theorykit.notes.reading.link import as_node
from theorykit.prover.questions import Question
from theorykit.terms import OO, call, children, variables

NORMAL_FORM, SHORT_SEARCH, LONG_SEARCH = range(3)
_CHANCES = ("Pr", "density")


def checked(case: Case, problem: Problem, premises: Collection[Entry] = ()) -> Judgement | None:
    """Return proved, conditional or tested if a problem's claim holds, and otherwise None.

    With no proof, a claim that needs a hypothesis which the text lacks is skipped. So is one that
    leans on a doubt in the reading, unless it is a row of a chain. `premises` are the
    entries that the claim is only said to follow from, so that they need not be true.
    """
    if not problem.glance.holds or _is_still(problem):
        return None
    if found := _proof(case, problem, NORMAL_FORM, premises):
        return found
    if not problem.holds:
        return None
    needs = problem.needs()
    effort = LONG_SEARCH if case.link.is_step else SHORT_SEARCH
    if found := _proof(case, problem.under(needs), effort, premises):
        return found
    doubts = [*_doubts(problem), *(entry.doubt for entry in needs if entry.doubt)]
    is_from_the_text = not any(entry.role is Role.HINT for entry in needs)
    if doubts and not (case.link.in_chain and is_from_the_text and _is_sensitive(problem, needs)):
        reason = f"it holds on numbers if {doubts[0]}; if that is meant, say so"
        return skipped(Cause.NEEDS_HYPOTHESIS, reason)
    if reason := _why_untested(case, problem):
        return skipped(Cause.NO_VALUE, reason)
    lines = [entry for entry in needs if entry.place and (entry.head or entry.subjects)]
    basis = dict.fromkeys([*_basis(problem, lines), *doubts])
    return Judgement(
        Outcome.TESTED, "it holds in every world tried, but no proof was found", tuple(basis)
    )


def _why_untested(case: Case, problem: Problem) -> str:
    """Return why it shows too little that a claim held in every world, if it does."""
    claim, sign = problem.claim, getattr(problem.claim, "op", "")
    if problem.result.orders == "=" and sign != "=":
        return "its sides were equal in every world, so its direction is untested"
    if sign in ("<", ">", "!=") and any(calls(claim, *_CHANCES)):
        return "it may fail where a probability is 0, which was not tried"
    if any(OO in children(total.domain) for total in binders(claim, "sum")):
        whole = case.fullest(problem.written).glance
        if whole.why == "no-value":
            return f"{whole.culprit} has no value under what the text says"
    return ""


def _is_still(problem: Problem) -> bool:
    """Return whether a side that should move does not, and so fits any constant.

    Given `y = b + e`, the residual `y - b` does not move with `b`.
    """
    way, side = problem.variation, children(problem.claim)[-1]
    is_shown = way is not None and not variables(side).isdisjoint(way.names)
    return is_shown and bool(problem.test(call("=", side, 1)).holds)


def _is_sensitive(problem: Problem, needs: Sequence[Entry]) -> bool:
    """Return whether a slip would still show. Doubtful equations may make a whole term vanish."""
    if not any(entry.doubt for entry in needs) or getattr(problem.claim, "op", "") != "=":
        return True
    sure = problem.under([entry for entry in problem.entries if not entry.doubt])
    side = children(problem.claim)[1]
    hidden = problem.mending([1], ["sign", "exponent", "index"])
    changed = (call("=", side, children(slip.claim)[1]) for slip in hidden)
    return not any(sure.test(claim).holds is False for claim in changed)


def proof_without_trial(case: Case, problem: Problem) -> Judgement | None:
    """Return a proof of a claim on which the worlds give no answer, if a short search finds one."""
    is_hopeful = problem.holds is None and len(case.unexplained) < 2
    effort = SHORT_SEARCH if is_hopeful else NORMAL_FORM
    return None if problem.typed.misfit else _proof(case, problem, effort, ())


def _proof(
    case: Case, problem: Problem, effort: int, premises: Collection[Entry]
) -> Judgement | None:
    if not case.record.proofs:
        return None
    own = len(problem.entries)
    question = Question(
        as_node(problem.posed(problem.claim)),
        tuple(map(as_node, problem.given)),
        is_consistent=bool(problem.glance.holds) and problem.is_light and not problem.unmet,
    )
    if not (support := problem.oracle.settle(question, effort)):
        return None
    used = [problem.entries[at] for at in support.uses if at < own]
    assumes = (*_doubts(problem), *_assumptions(case, used, premises), *support.conditions)
    found = proved(_why(used), (*_basis(problem, used), *support.assumes), assumes)
    return replace(found, question=question, effort=effort)


def _assumptions(case: Case, used: Iterable[Entry], premises: Collection[Entry]) -> Iterator[str]:
    for entry in used:
        if entry.doubt:
            yield entry.doubt
        elif entry.role is Role.FACT and entry not in case.record.proved and entry not in premises:
            yield f"{entry.cited_from(case.link.place)} holds here, though it is not proved"


def _doubts(problem: Problem) -> list[str]:
    """Return what any verdict on a problem assumes, whichever entries it uses."""
    way = problem.variation
    guessed = [str(way)] if way and not way.is_certain else []
    return [*problem.link.doubts, *problem.typed.guesses, *guessed]


def _basis(problem: Problem, used: Sequence[Entry]) -> tuple[str, ...]:
    way = problem.variation
    stated = [entry for entry in used if entry.place or entry.origin]
    return (*problem.link.basis(stated, problem.written), *([str(way)] if way else []))


def _why(used: Sequence[Entry]) -> str:
    """Return the reason for a proof that uses some entries."""
    if any(entry.role is Role.HINT for entry in used):
        return "it holds under a hypothesis that the text does not state"
    if any(entry.role not in (Role.USUAL, Role.DIRECTIVE) for entry in used):
        return "it follows from what the text has said"
    if any(e.role is Role.USUAL and (e.head or e.core != e.statement) for e in used):
        return "it follows from standard definitions"
    return "it always holds"
