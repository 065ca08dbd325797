"""Says why a link was neither checked nor flagged, and what its author could do about it."""

from __future__ import annotations

from theorykit.notes.finding import Kind
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import Cause, Judgement, skipped
from theorykit.notes.judging.problem import Problem
from theorykit.notes.reading.entries import opaque_in, spoken
from theorykit.notes.reading.link import Link

_MAX_NAMES = 4
_NO_VALUE = {
    "trivial": "both sides are 0 in every world tried, which tests nothing",
    "too-large": "it is too large to try on numbers",
    "imprecise": "floating point cannot tell whether it holds",
}


def kind_of(link: Link) -> Kind:
    """Return how a skipped link is counted. A comparison that cannot be read is a step."""
    is_unread = link.written.compares and not link.readings and not link.stance.is_granted
    return Kind.STEP if link.is_step or is_unread else Kind.CONDITION


def needing(assumed: Problem) -> Judgement:
    """Return skipped for a link that holds under a hypothesis that the text lacks."""
    words = assumed.entries[0].doubt
    said = ", ".join(spoken(entry.statement) for entry in assumed.entries if entry.doubt == words)
    reason = f"it holds if {words}; if that is meant, say so, or add 'theorykit: assume {said}'"
    return skipped(Cause.NEEDS_HYPOTHESIS, reason)


def unsettled(case: Case) -> Judgement:
    """Return skipped, with the likeliest cause."""
    link = case.link
    if not link.is_step:
        reason = "it may be a condition; if it is a claim, put a 'claim' directive before it"
        return skipped(Cause.NOT_A_CLAIM, reason, Kind.CONDITION)
    if unread := [name for name in opaque_in(link.claim) if not name[1:-1].isalpha()]:
        return skipped(
            Cause.UNREADABLE, f"it depends on {', '.join(unread[:3])}, which was not read"
        )
    problem = case.fullest()
    if misfit := problem.typed.misfit:
        return skipped(Cause.FAILS_AS_READ, misfit.message)
    if names := case.unexplained[:_MAX_NAMES]:
        listed, stand = ", ".join(names), "stands" if len(names) == 1 else "stand"
        reason = f"{listed} {stand} on one side only, and no equation that was read gives a value"
        return skipped(Cause.UNKNOWN_NAME, f"{reason}; add 'theorykit: let {names[0]} = ...'")
    result = problem.result
    if result.holds is None:
        part = f"{result.culprit or 'it'} could not be worked out on numbers"
        return skipped(Cause.NO_VALUE, _NO_VALUE.get(result.why, part))
    if unmet := [entry.cited_from(link.place) for entry in problem.unmet if entry.place]:
        return skipped(Cause.NO_VALUE, f"no numbers were found that meet {unmet[0]}")
    reason = "it is false on numbers, as it was read; if it needs a hypothesis, state that"
    return skipped(Cause.FAILS_AS_READ, reason)
