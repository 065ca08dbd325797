"""What the kinds of evidence against a step have in common."""

from __future__ import annotations

from theorykit.notes.oracle import Model
from theorykit.notes.reading.entries import symbols
from theorykit.notes.steps.excuses import nearby_condition
from theorykit.notes.steps.judgement import Fix, Judgement, skipped, suspect
from theorykit.notes.steps.proving import proof
from theorykit.notes.steps.step import Step


def brings_a_name(step: Step) -> bool:
    """Return whether the right side has a name of its own, which the link may be defining."""
    return not set(step.untied).isdisjoint(symbols(step.sides[1]))


def model_of(step: Step) -> Model | None:
    """Return a model in which a link fails, if there is one for each of its fair readings."""
    is_false = all(step.refute(reading.claim) for reading in step.readings)
    return step.refute() if is_false else None


def with_fix(step: Step, fixes: list[Fix], read: Step) -> Judgement:
    """Flag a link that some edits mend, unless a condition nearby saves it."""
    model, found = model_of(step), proof(read, fixes[0].claim)
    is_identity = fixes[0].claim and read.bare.trial.holds(fixes[0].claim)
    if (model or not is_identity) and (excuse := nearby_condition(step)):
        return skipped(excuse)
    reason = f"it is false, but is proved with one change: {fixes[0].says}"
    return suspect(reason, found.basis if found else (), model, fixes)
