"""A series that diverges somewhere in the range that the text gives for it."""

from __future__ import annotations

from theorykit.kernel.verdict import Verdict
from theorykit.notes.checks.check import Check
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import Counterexample, Judgement, suspect
from theorykit.notes.reading.entries import Role, calls, symbols
from theorykit.notes.reading.link import as_node
from theorykit.prover.questions import Question
from theorykit.terms import OO, Expr, call, is_scalar


def on_link(case: Case) -> Judgement | None:
    """Flag `f(x) = series` if `f` has a value on the whole stated range and the series has not."""
    link = case.link
    closed = [side for side in link.sides if not _is_a_series(side)]
    if link.written.sign != "=" or len(closed) != 1 or not all(map(is_scalar, link.sides)):
        return None
    bounds = [e for e in case.given() if e.role is Role.HYPOTHESIS and e.subjects]
    names, given = symbols(link.claim), tuple(as_node(entry.statement) for entry in bounds)
    if len(names) != 1 or not bounds or any(entry.names != names for entry in bounds):
        return None
    ruling = case.record.oracle.prove(Question(as_node(link.claim), given), budget=0)
    if ruling.verdict is not Verdict.UNDEFINED or ruling.point is None:
        return None
    has_value = case.record.oracle.prove(Question(as_node(call("=", closed[0], closed[0])), given))
    if has_value.verdict is not Verdict.PROVED:
        return None
    lines = [entry.cited_from(link.place) for entry in bounds]
    return suspect(f"its range is too wide: {ruling.reason}", lines, Counterexample(ruling.point))


def _is_a_series(side: Expr) -> bool:
    return any(OO in limits.args for limits in calls(side, "range"))


CHECK = Check(
    code="divergent-series",
    summary="A series diverges somewhere in the range that is given for it.",
    explanation="The other side has a value on the whole range, but the series does not.",
    wrong=r"For $x < 1$, $$\frac{1}{1 - x} = \sum_{k=0}^\infty x^k.$$",
    right=r"For $0 < x < 1$, $$\frac{1}{1 - x} = \sum_{k=0}^\infty x^k.$$",
    fix="Bound the variable on both sides.",
    on_link=on_link,
)
