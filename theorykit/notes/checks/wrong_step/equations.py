"""An equation that one small edit mends."""

from __future__ import annotations

from typing import get_args

from theorykit.notes.checks.wrong_step.evidence import brings_a_name, model_of, with_fix
from theorykit.notes.edits.changes import EditKind
from theorykit.notes.reading.entries import binders, calls, opaque_in, symbols
from theorykit.notes.steps.accidents import SLIGHT, is_an_accident
from theorykit.notes.steps.judgement import Fix, Judgement, suspect
from theorykit.notes.steps.mending import MAX_EDITS, best, mend
from theorykit.notes.steps.proving import proof
from theorykit.notes.steps.step import Step
from theorykit.terms import Expr


def likely_edits(step: Step) -> list[Fix]:
    """Return the first few edits after which an equation holds on made-up numbers."""
    if len(step.untied) > 2:
        return []
    chances = {trial.is_one_slip_away() for trial in (step.bare.trial, step.trial)}
    if chances == {False}:
        return []
    kinds = [kind for kind in get_args(EditKind) if kind != "letter" or not step.untied]
    limit = 2 * MAX_EDITS if True in chances else MAX_EDITS // 3
    likely = mend(step, step.seems_true, kinds, limit)
    return [fix for fix in likely if not is_an_accident(step, fix)][:3]


def mended(step: Step, read: Step) -> Judgement | None:
    """Flag an equation that one edit mends, on the reading that `read` has."""
    is_new = brings_a_name(read)
    if is_new and not step.previous:
        return None
    likely = likely_edits(read)
    slight = [fix for fix in likely if fix.kind in SLIGHT and _keeps_names(read, fix)]
    if is_new or read is not step or (likely != slight and not _is_shown_false(step)):
        likely = slight
    if fixes := best(read, [fix for fix in likely if proof(read, fix.claim)]):
        return with_fix(step, fixes, read)
    likely = [fix for fix in likely if fix.kind in SLIGHT]
    is_rearranged = step.previous and symbols(read.sides[0]) == symbols(read.sides[1])
    if not likely or not is_rearranged or not _is_smooth(read.claim):
        return None
    reason = f"its sides differ on trial numbers, and agree after one change: {likely[0].says}"
    return suspect(reason, (), model_of(step))


def _keeps_names(step: Step, fix: Fix) -> bool:
    return fix.claim is not None and symbols(fix.claim) == symbols(step.claim)


def _is_shown_false(step: Step) -> bool:
    """Return whether a link fails in a model, or fails on trial and cites nothing that may save it.

    A cited result often makes a term vanish, and so does an edit that swaps or drops a name.
    """
    cites = step.sentence.references or step.has_a_remark
    return bool((not cites and step.trial.holds(step.claim) is False) or model_of(step))


def _is_smooth(claim: Expr) -> bool:
    """Return whether a claim has no steps or corners, at which numbers may agree by chance."""
    steps = calls(claim, "Pr", "indicator", "if", "floor", "ceil", "abs", "min", "max", "given")
    return not (any(steps) or any(binders(claim, "sup", "inf", "mean")) or opaque_in(claim))
