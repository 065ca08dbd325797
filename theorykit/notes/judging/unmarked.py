"""Judges a link that no directive marks, and that may be a step, a condition or a definition."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from theorykit.notes.checks import CHECKS
from theorykit.notes.finding import Kind, Outcome
from theorykit.notes.reading.entries import Role, lone_name, opaque_in, restricted_name, symbols
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.statements import holds_infinity
from theorykit.notes.steps.dependence import hidden_dependence
from theorykit.notes.steps.excuses import in_other_base
from theorykit.notes.steps.judgement import Judgement, skipped
from theorykit.notes.steps.meanings import other_meaning
from theorykit.notes.steps.proving import by_algebra, by_search
from theorykit.notes.steps.step import Step
from theorykit.notes.steps.structures import other_structure
from theorykit.terms import Call, Var

_CLAIM_IT = "if it is a claim, put a 'claim' directive before it"


def judge_written(step: Step, ignored: Collection[str]) -> Judgement | None:
    """Return what is wrong with the way that a link is written, readable or not, if anything is."""
    if step.doubt or step.stance is Stance.DENIED:
        return None
    for code, check in CHECKS.items():
        if check.on_written and code not in ignored and (found := check.on_written(step)):
            return replace(found, code=code)
    return None


def judge_unmarked(step: Step, ignored: Collection[str]) -> Judgement:
    """Return proved, suspect or skipped. A link is suspect only if no fair reading is right."""
    found = _decide(step)
    if found.outcome is Outcome.SKIPPED:
        return found
    if step.doubt and (found.outcome is Outcome.SUSPECT or step.is_partly_read):
        return skipped(step.doubt, _kind(step))
    if found.outcome is Outcome.PROVED:
        return found
    if step.stance is Stance.DENIED:
        return skipped("the text denies it, or only quotes it", Kind.CONDITION)
    if found.code in ignored:
        return skipped(f"the check {found.code} is turned off")
    if found.code in ("wrong-step", "wrong-inference") and (meaning := other_meaning(step)):
        return skipped(meaning)
    for base, other in in_other_base(step):
        if _decide(other).outcome is Outcome.PROVED:
            return skipped(rf"it holds if \log is to base {base}; say so, or write \log_{{{base}}}")
    return found


def _decide(step: Step) -> Judgement:
    if holds_infinity(step.claim):
        return skipped("it holds infinity, which is not a number", Kind.CONDITION)
    if structure := other_structure(step):
        reason = f"it may be about {structure}, and variables are real; {_CLAIM_IT}"
        return skipped(reason, _kind(step))
    if reason := hidden_dependence(step):
        return skipped(reason, _kind(step))
    if not isinstance(step.claim, Call) or len(step.sides) != 2:
        return skipped("a condition", Kind.CONDITION)
    for code, check in CHECKS.items():
        if check.on_link and (found := check.on_link(step)):
            return replace(found, code=code)
    if found := _not_a_claim(step) or _proof(step):
        return found
    for code, check in CHECKS.items():
        if check.on_unproved and (found := check.on_unproved(step)):
            return replace(found, code=code)
    return _unsettled(step)


def _not_a_claim(step: Step) -> Judgement | None:
    """Return why a link needs no proof, if it only grants or defines something."""
    roles, sign, first = {entry.role for entry in step.entries}, step.written.sign, step.sides[0]
    if sign == "≈":
        return skipped("it is approximate", Kind.CONDITION)
    if sign in (":=", "=:") or (roles & {Role.DEFINITION, Role.VALUE} and not step.previous):
        is_worked = (
            sign == "="
            and Role.DEFINITION in roles
            and not step.stance.is_granted
            and any(e.head for e in step.given())
            and not step.trial.rules_out(step.claim)
        )
        return (step.settle() if is_worked else None) or skipped("a definition", Kind.DEFINITION)
    if step.stance.is_granted and not step.is_asserted:
        is_bound = step.stance is not Stance.SUPPOSED or any(map(lone_name, step.sides))
        return skipped("a hypothesis", Kind.CONDITION) if is_bound else None
    if restricted_name(step.written.readings[0].claim) and not (
        step.is_asserted and step.is_display
    ):
        return skipped("a condition", Kind.CONDITION)
    if (
        sign == "="
        and isinstance(first, Var)
        and first.name in symbols(step.sides[1])
        and not step.previous
    ):
        reason = f"an update or an equation to solve; {_CLAIM_IT}"
        return step.settle() or skipped(reason, Kind.CONDITION)
    return None


def _proof(step: Step) -> Judgement | None:
    """Return a proof of some fair reading: by algebra, or failing a counterexample by search."""
    for is_quick in (True, False):
        for at, reading in enumerate(step.readings):
            if not (is_quick or at == 0 or step.seems_true(reading.claim)):
                continue
            if found := (by_algebra if is_quick else by_search)(step, reading.claim):
                return step.on_reading(found, at)
    return None


def _kind(step: Step) -> Kind:
    return Kind.STEP if step.is_asserted else Kind.CONDITION


def _unsettled(step: Step) -> Judgement:
    if unread := opaque_in(step.claim):
        return skipped(f"it depends on {', '.join(unread[:3])}, which was not read", _kind(step))
    if not step.is_asserted:
        return skipped(f"it may be a condition; {_CLAIM_IT}", Kind.CONDITION)
    if lone := ", ".join(step.untied[:4]):
        return skipped(f"nothing that was read ties {lone} to the other side; a definition would")
    if step.trial.holds(step.claim) is False:
        if small := ", ".join(step.holds_if_constant(step.claim)):
            return skipped(f"it may hold if {small} is a constant; if that is meant, say so")
        return skipped("it needs a hypothesis that was not read; state it, or use 'assume'")
    return skipped("no proof was found; a smaller step may be proved")
