"""A strict inequality whose sides can be equal."""

from __future__ import annotations

import re

from theorykit.notes.checks.check import Check
from theorykit.notes.finding import spell
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import Fix, Judgement, suspect
from theorykit.notes.reading.entries import Role, lone_name, symbols
from theorykit.notes.reading.prose.stance import Stance
from theorykit.terms import call, is_scalar

_WEAKER = {"<": ("<=", r"\le"), ">": (">=", r"\ge")}
_SAYS_WHY = re.compile(r"\bstrict(?:ly)? (?:because|since|as|unless|by|con(?:vex|cave))\b")


def on_unchecked(case: Case) -> Judgement | None:
    """Flag `a < b` if `a <= b` always holds, and some numbers make the sides equal."""
    link, written = case.link, case.link.written
    if written.sign not in _WEAKER or not all(map(symbols, link.sides)) or not written.clause:
        return None
    if link.stance.is_granted or link.stance in (Stance.WANTED, Stance.SUFFICIENT):
        return None
    if all(map(lone_name, link.sides)) or _SAYS_WHY.search(link.sentence.text):
        return None
    if not (link.is_asserted or all(map(is_scalar, link.sides))) or case.holds is not False:
        return None
    sign, latex = _WEAKER[written.sign]
    weaker = case.identity(call(sign, *link.sides))
    if not weaker.holds or case.problem().unmet or link.described:
        return None
    hints = [e.statement for e in link.context.of(Role.HINT) if e.names <= symbols(link.claim)]
    if hints and case.problem().assuming("", hints).holds is not False:
        return None  # a condition nearby rules the point out
    if not (example := case.problem().counterexample()):
        return None
    span = written.clause.signs[written.index].span
    ending = " " * written.formula.maths.text[span.stop : span.stop + 1].isalpha()
    reason = f"the sides are equal at {spell(example.values)}; use {sign}"
    basis = link.basis(weaker.needs())
    return suspect(reason, basis, example, [Fix(span, latex + ending, claim=weaker.written)])


CHECK = Check(
    code="strict-inequality",
    summary="A strict inequality fails where its sides are equal.",
    explanation="The weak form always holds, and the hypotheses allow a point of equality.",
    wrong=r"$$1 - y < e^{-y}$$",
    right=r"For $y > 0$, $$1 - y < e^{-y}.$$",
    fix=r"Write `\le` or `\ge`, or exclude the point.",
    on_unchecked=on_unchecked,
)
