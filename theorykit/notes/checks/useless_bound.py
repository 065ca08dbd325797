"""An upper bound on a probability that is always above 1."""

from __future__ import annotations

import re

from theorykit.notes.checks.check import Check
from theorykit.notes.numerics.floats import NotNumeric, compiled
from theorykit.notes.reading.entries import Role
from theorykit.notes.steps.judgement import Judgement, suspect
from theorykit.notes.steps.step import Step
from theorykit.terms import Call, Expr, call, is_scalar, variables

_SIZES = frozenset("nmN")
_ADMITS = re.compile(
    r"\b(?:vacuous|trivial|useless|meaningless|uninformative|silly|crude|already know"
    r"|(?:says|tells us) nothing|not (?:\w+ )?(?:helpful|useful|informative))"
)


def on_link(step: Step) -> Judgement | None:
    """Flag `Pr[A] <= b` if `b > 1` can be proved."""
    if step.written.sign not in ("<", "<=", ">", ">=") or len(step.sides) != 2:
        return None
    small, large = step.sides if "<" in step.written.sign else step.sides[::-1]
    if not _is_probability(small) or not is_scalar(large) or _vanishes(large):
        return None
    if _ADMITS.search(step.sentence.text):
        return None  # its author has seen how large it is
    found = step.attempt(call(">", large, 1), without=step.context.of(Role.FACT))
    reason = "the bound is always above 1, so it says nothing of a probability"
    return found and suspect(reason, found.basis)


def _vanishes(bound: Expr) -> bool:
    """Return whether a bound is below 1 for a large sample, which saves a search that must fail."""
    point = {name: 1e7 if name in _SIZES else 0.5 for name in variables(bound)}
    point |= {name: 2.0 for name in point.keys() - _SIZES if name[0].isupper()}  # such as |H|
    try:
        return not _SIZES.isdisjoint(point) and compiled(bound)(point) < 1
    except NotNumeric:
        return False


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
