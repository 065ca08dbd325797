"""A letter that stands on one side of one equation, and nowhere else in its document."""

from __future__ import annotations

import re

from theorykit.formula.latex.syntax import items_in
from theorykit.notes.checks.check import Check
from theorykit.notes.reading.entries import opaque_in
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.steps.judgement import Judgement, suspect
from theorykit.notes.steps.step import Step
from theorykit.terms import Apply, Var, variables

#: Letters that need no introduction: constants, sizes and the imaginary unit.
_CUSTOMARY = frozenset("cCKnmNdiepEPZ")
_INTRODUCES = re.compile(r"\b(?:some|constants?|exists?|form|any|all|every|parameters?)\b")


def on_unproved(step: Step) -> Judgement | None:
    """Flag the one or two unknown letters of an equation whose other letters are all known."""
    written = step.written
    if (
        written.sign != "="
        or step.stance not in (Stance.STATED, Stance.ASSERTED)
        or not step.is_display
    ):
        return None
    lhs, rhs = step.sides
    is_definition = isinstance(lhs, Var | Apply) and not step.previous
    if is_definition or isinstance(rhs, Var) or _INTRODUCES.search(step.sentence.text):
        return None
    letters = {name for name in variables(step.claim) if len(name) == 1}
    clauses = written.formula.clauses
    others = [
        side.syntax for clause in clauses for side in clause.sides if side is not written.sides[1]
    ]
    others += [condition.clause.syntax for clause in clauses for condition in clause.conditions]
    beside = {item.text.partition("_")[0] for row in others for item in items_in(row)}
    once = {name for name in letters if step.census[name] == 1}
    strays = sorted(once - beside - _CUSTOMARY - ({"q"} if "p" in letters else set()))
    known = letters - once
    if not 0 < len(strays) <= min(2, len(known)) or any(
        len(name) > 20 for name in opaque_in(step.claim)
    ):
        return None
    if set(strays) & set(re.findall(r"\b[b-hj-z]\b", step.sentence.text)):
        return None
    stand = "stands" if len(strays) == 1 else "stand"
    return suspect(
        f"{' and '.join(strays)} {stand} nowhere else in the document, nor on the other side"
    )


_WORDS = "A positive function $y$ with $y'(x) = a(x) y(x)$ has"
CHECK = Check(
    code="stray-letter",
    summary="A letter stands on one side of an equation, and nowhere else in the document.",
    explanation=(
        "It is usually left over from an earlier notation. Definitions are left alone, and so are "
        "letters such as `c` and `n` that need no introduction."
    ),
    wrong=f"{_WORDS}\n" r"$$\ln y(x) - \ln y(0) = \int_0^R a(r) \, dr.$$",
    right=f"{_WORDS}\n" r"$$\ln y(x) - \ln y(0) = \int_0^x a(r) \, dr.$$",
    fix="Put the letter that was meant, or say what this one is.",
    on_unproved=on_unproved,
)
