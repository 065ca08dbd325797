"""What becomes of a verdict on a link whose notation has several readings."""

from __future__ import annotations

from dataclasses import replace

from theorykit.notes.finding import Outcome
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import Cause, Judgement, skipped
from theorykit.terms import children


def on_reading(case: Case, found: Judgement, at: int) -> Judgement:
    """Return the verdict on a link, given that on its reading number `at`.

    A less likely reading is an assumption. A side that two links share is not read in one way for
    the first and in another for the second.
    """
    if not found.outcome.is_checked:
        return found
    link = case.link
    readings = link.written.readings
    reading = readings[at]
    before = case.record.judgements.get(link.previous) if link.previous else None
    shared = children(before.reading.claim)[-1] if before and before.reading else None
    own = [children(other.claim)[0] for other in readings]
    if shared in set(own) - {own[at]}:
        reason = f"it holds only if {reading.note}, unlike the link before; add brackets"
        return skipped(Cause.AMBIGUOUS, reason)
    found = replace(found, basis=(*found.basis, *filter(None, [reading.note])), reading=reading)
    if at == 0:
        return found
    if found.outcome is Outcome.TESTED:  # to hold on numbers by chance is no likelier on this one
        return found if link.in_chain else skipped(Cause.AMBIGUOUS, f"it holds if {reading.note}")
    return replace(found, outcome=Outcome.CONDITIONAL, assumes=(*found.assumes, reading.note))
