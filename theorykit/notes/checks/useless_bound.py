"""An upper bound on a probability that is always above 1."""

from __future__ import annotations

import re

from theorykit.notes.checks.check import Check
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import Judgement, suspect
from theorykit.terms import Call, Expr, call, is_scalar

_ADMITS = re.compile(
    r"\b(?:vacuous|trivial|useless|meaningless|uninformative|silly|crude|already know"
    r"|(?:says|tells us) nothing|not (?:\w+ )?(?:helpful|useful|informative))"
)


def on_link(case: Case) -> Judgement | None:
    """Flag `Pr[A] <= b` if `b` is always above 1."""
    link = case.link
    if link.written.sign not in ("<", "<=", ">", ">=") or len(link.sides) != 2:
        return None
    small, large = link.sides if "<" in link.written.sign else link.sides[::-1]
    if not _is_probability(small) or not is_scalar(large):
        return None
    if _ADMITS.search(link.sentence.text):
        return None  # its author has seen how large it is
    above = case.identity(call(">", large, 1))
    reason = "the bound is always above 1, so it says nothing of a probability"
    return suspect(reason, link.basis(above.needs())) if above.holds else None


def _is_probability(term: Expr) -> bool:
    if isinstance(term, Call) and term.op in ("given", "over"):
        return _is_probability(term.args[0])
    return isinstance(term, Call) and term.op == "Pr"


CHECK = Check(
    code="useless-bound",
    summary="A probability is bounded by something that is always above 1.",
    explanation="Such a bound is true and says nothing. Usually an exponent has lost its sign.",
    wrong=r"$$\Pr[|X - \mu| > \epsilon] \le 2e^{2n\epsilon^2}$$",
    right=r"$$\Pr[|X - \mu| > \epsilon] \le 2e^{-2n\epsilon^2}$$",
    fix="Look for the lost sign, or the fraction that is upside down.",
    on_link=on_link,
)
