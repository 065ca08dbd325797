"""A strict inequality whose sides can be equal."""

from __future__ import annotations

import re

from theorykit.notes.checks.check import Check
from theorykit.notes.finding import spell
from theorykit.notes.reading.entries import symbols
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.prose.vocabulary import name_of
from theorykit.notes.steps.excuses import nearby_condition
from theorykit.notes.steps.judgement import Fix, Judgement, skipped, suspect
from theorykit.notes.steps.relations import is_a_relation
from theorykit.notes.steps.step import Step
from theorykit.terms import call, is_scalar

_WEAKER = {"<": ("<=", r"\le"), ">": (">=", r"\ge")}
_SAYS_WHY = re.compile(r"\bstrict(?:ly)? (?:because|since|as|unless|by|con(?:vex|cave))\b")


def on_unproved(step: Step) -> Judgement | None:
    """Flag `a < b` if `a <= b` is proved and a model makes the sides equal."""
    written = step.written
    if written.sign not in _WEAKER or not all(map(symbols, step.sides)) or not written.clause:
        return None
    if step.stance.is_granted or step.stance in (Stance.WANTED, Stance.SUFFICIENT):
        return None
    if all(map(name_of, step.sides)) or _SAYS_WHY.search(step.sentence.text):
        return None
    sign, latex = _WEAKER[written.sign]
    weaker = call(sign, *step.sides)
    if is_a_relation(step) and not step.bare.trial.holds(weaker):
        return None
    if not (step.is_asserted or all(map(is_scalar, step.sides))):
        return None
    if not (model := step.refute()) or not (found := step.attempt(weaker)):
        return None
    if excuse := nearby_condition(step):
        return skipped(excuse)
    span = written.clause.signs[written.index].span
    ending = " " * written.formula.maths.text[span.stop : span.stop + 1].isalpha()
    reason = f"the sides are equal at {spell(model.values)}; use {sign}"
    return suspect(reason, found.basis, model, [Fix(span, latex + ending, claim=weaker)])


CHECK = Check(
    code="strict-inequality",
    summary="A strict inequality fails where its sides are equal.",
    explanation="The weak form is proved, and the hypotheses allow a point of equality.",
    wrong=r"$$1 - y < e^{-y}$$",
    right=r"For $y > 0$, $$1 - y < e^{-y}.$$",
    fix=r"Write `\le` or `\ge`, or exclude the point.",
    on_unproved=on_unproved,
)
