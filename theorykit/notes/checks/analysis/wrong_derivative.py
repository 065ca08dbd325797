"""A derivative of an explicit expression that is worked out wrongly."""

from __future__ import annotations

from theorykit.notes.checks.check import Check
from theorykit.notes.reading.entries import binders, opaque_in, symbols
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.steps.judgement import Judgement, suspect
from theorykit.notes.steps.step import Step
from theorykit.terms import Apply, Binder, Var, variables, walk


def on_unproved(step: Step) -> Judgement | None:
    """Flag `d/dx f = g` if `f` is written out, `g` has no other names, and a model parts them."""
    if step.written.sign != "=" or step.stance not in (Stance.STATED, Stance.ASSERTED):
        return None
    slope, value = step.sides
    if not isinstance(slope, Binder) or slope.op != "diff" or slope.domain != Var(slope.index):
        return None
    is_explicit = not any(isinstance(x, Apply) and "(" in x.marks for x in walk(step.claim))
    if not is_explicit or opaque_in(step.claim) or any(binders(value, "diff")) or step.next:
        return None
    # Without its variable, the right side may be a value that the derivative is set equal to.
    if slope.index not in variables(value) or not symbols(value) <= symbols(slope):
        return None
    if any(step.trial.holds(reading.claim) is not False for reading in step.readings):
        return None
    model = step.refute()
    return suspect(f"it is not the derivative in {slope.index}", (), model) if model else None


CHECK = Check(
    code="wrong-derivative",
    summary="The derivative of an expression that is written out is wrong.",
    explanation=(
        "The right side holds the variable and no name that the left lacks, so it is taken for "
        "the derivative worked out. It is flagged if the two differ, even where no one edit helps."
    ),
    wrong=r"$$\frac{d}{dx} \frac{x}{1 + a x^2} = \frac{1}{2 a x}$$",
    right=r"$$\frac{d}{dx} \frac{x}{1 + a x^2} = \frac{1 - a x^2}{(1 + a x^2)^2}$$",
    fix="Differentiate again, with the product, quotient and chain rules.",
    on_unproved=on_unproved,
)
