"""Two vectors side by side, in a step that writes its other products with a transpose."""

from __future__ import annotations

from theorykit.notes.judging.case import Case
from theorykit.notes.judging.fixes import mend
from theorykit.notes.judging.judgement import Judgement, suspect
from theorykit.notes.reading.entries import calls
from theorykit.notes.reading.link import Link
from theorykit.terms import Expr, children

_MAX_EDITS = 30


def on_link(case: Case) -> Judgement | None:
    """Flag `u v` where `u^T v` would make a step hold, and its author elsewhere writes that."""
    link = case.link
    if not link.is_step or not any(calls(link.claim, "transpose")) or link.written.sign != "=":
        return None
    if any(dot in link.written.formula.maths.latex for dot in (r"\cdot", "·", r"\bullet")):
        return None
    if not _unwritten_products(link, link.claim):
        return None

    def is_mended(claim: Expr) -> bool:
        is_whole = not (_unwritten_products(link, claim) or link.typed(claim, ()).misfit)
        return is_whole and bool(case.identity(claim).holds or case.fullest(claim).holds)

    fixes = mend(link, is_mended, ["transpose"], _MAX_EDITS, sides=[1])
    reason = "two vectors stand side by side, where its other products have a transpose"
    return suspect(reason, fixes=fixes) if fixes else None


def _unwritten_products(link: Link, claim: Expr) -> int:
    """Return how many inner products the right side has only because its shapes need them."""
    written, typed = (children(x)[-1] for x in (claim, link.typed(claim, ()).claim))
    return len([*calls(typed, "inner")]) - len([*calls(written, "inner")])
