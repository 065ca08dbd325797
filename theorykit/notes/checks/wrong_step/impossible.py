"""A link that holds for no values of its names."""

from __future__ import annotations

from theorykit.notes.checks.wrong_step.equations import likely_edits
from theorykit.notes.reading.entries import Role, calls, names_in, symbols
from theorykit.notes.reading.field.conventions import SIZES
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.steps.judgement import Judgement, suspect
from theorykit.notes.steps.mending import best, turned
from theorykit.notes.steps.proving import proof
from theorykit.notes.steps.relations import is_a_constraint
from theorykit.notes.steps.step import Step
from theorykit.terms import PI, Expr, Num, Var, call, children, is_scalar, negation, walk


def never_holds(step: Step) -> Judgement | None:
    """Flag a link whose opposite is proved."""
    is_claimed = step.is_asserted or not (step.stance.is_granted or step.stance is Stance.WANTED)
    if not is_claimed or not (all(map(is_scalar, step.sides)) or _is_about_a_chance(step)):
        return None
    if step.untied and len(symbols(step.claim)) > 2:
        return None
    if _may_be_misread(step):
        return None
    if any(e.role is Role.HYPOTHESIS and isinstance(e.head, Var) for e in step.given()):
        return None  # a value that is only being tried
    aside = step.context.of(Role.FACT, Role.DEFINITION)
    if is_a_constraint(step):
        if step.written.sign == "=" and not _is_about_a_chance(step):
            return None  # an equation may have no real solution
        aside += step.context.of(Role.HYPOTHESIS)  # which may be those of another case
    orders = step.bare.trial.orders(step.claim)
    if orders and (
        step.bare.trial.holds(step.claim) or (len(orders) > 1 and step.written.sign == "=")
    ):
        return None
    model = step.refute(without=aside)
    if not model or model.share < 1:
        return None

    def disproof(claim: Expr) -> Judgement | None:
        signs = sorted(orders - {"="}) or ["<", ">"]
        apart = [call(sign, *children(claim)) for sign in signs] * (step.written.sign == "=")
        found = (step.attempt(opposite, without=aside) for opposite in apart or [negation(claim)])
        return next(filter(None, found), None)

    proofs = [disproof(reading.claim) for reading in step.readings]
    if not proofs[0] or not all(proofs):
        return None
    edits = (
        [fix for fix in likely_edits(step) if proof(step, fix.claim)]
        if step.written.sign == "="
        else turned(step)
    )
    return suspect("it never holds", proofs[0].basis, model, best(step, edits))


def _may_be_misread(step: Step) -> bool:
    """Return whether a link may be about a chance called pi, an event called N, or rounded numbers.

    Nor is the coefficient of determination a square.
    """
    terms, chances = set(walk(step.claim)), list(calls(step.claim, "Pr"))
    return (
        step.sides[0] == Var("R") ** 2
        or (PI in terms and (bool(chances) or 1 - PI in terms))
        or not names_in(calls(step.claim, "event")).isdisjoint(SIZES)
        or (not chances and any(isinstance(x, Num) and x.places > 1 for x in terms))
    )


def _is_about_a_chance(step: Step) -> bool:
    """Return whether a link sets a probability or a variance against a number."""
    others = [side for side in step.sides if symbols(side) or not is_scalar(side)]
    return [getattr(side, "op", "") for side in others] in (["Pr"], ["Var"])
