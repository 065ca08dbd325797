"""A link that its author asserts, and that is false.

A counterexample alone is weak evidence, because a hypothesis may have gone unread. So a link is
flagged only if it never holds, if one small edit mends it, if it turns against its chain, or if
everything about it was understood.
"""

from __future__ import annotations

import re

from theorykit.notes.checks.check import Check
from theorykit.notes.checks.wrong_step.bounds import DIRECTIONS, on_link, wrong_bound
from theorykit.notes.checks.wrong_step.equations import mended
from theorykit.notes.checks.wrong_step.evidence import brings_a_name
from theorykit.notes.checks.wrong_step.impossible import never_holds
from theorykit.notes.checks.wrong_step.understood import understood
from theorykit.notes.reading.entries import Role, symbols
from theorykit.notes.reading.prose.excuses import is_among_unread_words, only_asks
from theorykit.notes.reading.prose.stance import Stance, offers_a_variant
from theorykit.notes.steps.excuses import is_up_to_a_factor
from theorykit.notes.steps.judgement import Judgement, skipped
from theorykit.notes.steps.mending import each_reading
from theorykit.notes.steps.relations import is_a_relation, multiplies_by_a_function
from theorykit.notes.steps.step import Step
from theorykit.terms import Apply, Var

_BRACED_VALUE = re.compile(r"\}\\?_\{\s*(?:0\s*\}|[^ ]*=).*=")


def on_unproved(step: Step) -> Judgement | None:
    """Flag a link on the first of the four kinds of evidence that it has."""
    if excused := step.after_a_flag():
        return excused
    if step.written.sign not in ("=", "!=", *DIRECTIONS):
        return None
    is_row = step.is_display and step.in_chain
    if step.written.sign != "=" and not is_row and is_among_unread_words(step.sentence, step.at):
        return None  # it may be a condition, or be called impossible
    if not step.in_chain and only_asks(step.sentence, step.at):
        return None
    if any(e.role is Role.HYPOTHESIS and e.head == step.sides[0] for e in step.given()):
        return None  # it tests a value that is only being tried
    if "underbrace" in step.written.formula.maths.latex and _BRACED_VALUE.search(step.written.text):
        return None  # a brace gives a term its value
    is_relation = is_a_relation(step) or multiplies_by_a_function(step.claim)
    if is_relation and symbols(step.sides[0]).isdisjoint(symbols(step.sides[1])):
        return None
    if (found := never_holds(step)) or is_relation:
        return found
    is_stated = step.is_display and step.stance is Stance.STATED and step.written.sign == "="
    if not (step.is_asserted or is_stated):
        return None
    if step.written.sign != "=":
        return wrong_bound(step)
    if _is_a_variant(step) or any(step.seems_true(reading.claim) for reading in step.readings):
        return None
    if is_up_to_a_factor(step):
        return skipped("it holds up to a constant factor")
    for reading in each_reading(step):
        if found := mended(step, reading):
            return found
    return None if brings_a_name(step) else understood(step)


def _is_a_variant(step: Step) -> bool:
    """Return whether a link gives a name another value, and its sentence says that it does."""
    is_named = isinstance(step.sides[0], Var | Apply) and not step.previous
    return is_named and offers_a_variant(step.sentence, step.at)


CHECK = Check(
    code="wrong-step",
    summary="A step that the text asserts is false.",
    explanation=(
        "The step fails in a small model that meets the hypotheses, definitions and earlier lines "
        "that bear on it. It is flagged if it never holds, if one small edit makes it provable, or "
        "if everything about it was understood. A row that breaks two links is reported once."
    ),
    wrong="$$\n\\begin{aligned}\nS &= (a + b)^2 \\\\\n&= a^2 + ab + b^2\n\\end{aligned}\n$$",
    right="$$\n\\begin{aligned}\nS &= (a + b)^2 \\\\\n&= a^2 + 2ab + b^2\n\\end{aligned}\n$$",
    fix="Apply the edit that is shown, or state the hypothesis that the step needs.",
    on_link=on_link,
    on_unproved=on_unproved,
)
