"""An inequality that holds once it is turned round, or that points against its chain."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from theorykit.notes.checks.wrong_step.evidence import model_of, with_fix
from theorykit.notes.checks.wrong_step.understood import understood
from theorykit.notes.finding import Outcome
from theorykit.notes.reading.entries import Role, calls, opaque_in, symbols
from theorykit.notes.steps.judgement import Fix, Judgement, suspect
from theorykit.notes.steps.mending import best, candidates, turned
from theorykit.notes.steps.proving import proof
from theorykit.notes.steps.relations import is_a_constraint
from theorykit.notes.steps.step import Step
from theorykit.terms import call, children

DIRECTIONS = {"<": "<", "<=": "<", ">": ">", ">=": ">"}


def on_link(step: Step) -> Judgement | None:
    """Flag a true inequality that points against its chain, if its sides are in fact equal."""
    own = DIRECTIONS.get(step.written.sign)
    others = [DIRECTIONS[other.written.sign] for other in _other_bounds(step)]
    if not own or len(others) < 2 or own in others or not step.is_display:
        return None
    if not step.seems_true(call("=", *step.sides)) or not (fixes := turned(step)):
        return None
    found = _against_its_chain(step)
    return found and replace(found, fixes=tuple(fixes))


def wrong_bound(step: Step) -> Judgement | None:
    """Flag an inequality. Any bound can be weakened, so the only edits tried turn a sign."""
    if is_a_constraint(step) and not step.in_theorem:
        return _against_its_chain(step)
    is_false = step.trial.holds(step.claim) is False
    if not step.seems_true(step.claim) and (is_false or model_of(step)):
        fixes = [fix for fix in turned(step) if not _is_another_case(step, fix)]
        if symbols(step.sides[0]) != symbols(step.sides[1]) and _goes_with_its_chain(step):
            fixes = []  # the term that comes or goes may be known to be 0
        if fixes := fixes or _with_an_event_turned(step):
            return with_fix(step, fixes, step)
    return _against_its_chain(step) or understood(step)


def _goes_with_its_chain(step: Step) -> bool:
    """Return whether an inequality points the way of some others in its chain, and of them all."""
    ways = {DIRECTIONS[other.written.sign] for other in _other_bounds(step)}
    return ways == {DIRECTIONS.get(step.written.sign)}


def _is_another_case(step: Step, fix: Fix) -> bool:
    """Return whether a lone inequality goes only against others that the text has considered."""
    considered = [
        entry
        for entry in step.given()
        if entry.role in (Role.HYPOTHESIS, Role.FACT) and not (entry.is_proved or entry.head)
        if getattr(entry.core, "op", "") in DIRECTIONS
        if not entry.subjects or set(step.sides) == set(children(entry.core))
    ]
    if step.in_chain or not considered:
        return False
    return bool(opaque_in(step.claim)) or not step.attempt(fix.claim, without=considered)


def _with_an_event_turned(step: Step) -> list[Fix]:
    """Return the edits that turn an inequality inside a probability, and so prove the link."""
    if not step.in_chain or not any(calls(step.claim, "Pr")):
        return []
    inner = (fix for fix in candidates(step, ["direction"]) if fix.side is not None)
    return best(step, [fix for fix in islice(inner, 3) if proof(step, fix.claim)])


def _against_its_chain(step: Step) -> Judgement | None:
    """Flag an inequality that points against the others of its chain, which then says nothing."""
    own = DIRECTIONS.get(step.written.sign)
    others = list(_other_bounds(step))
    against = [other for other in others if DIRECTIONS[other.written.sign] != own]
    along = len(others) - len(against) + 1
    is_reported = any(other.outcome is Outcome.SUSPECT for other in others)
    if not own or along > len(against) or is_reported or not step.is_display:
        return None
    if any(_may_be_brackets(step, other) for other in against):
        return None
    later = [other for other in against if other.outcome is None and other.readings]
    if along == len(against) and not all(proof(other, other.claim) for other in later):
        return None  # the later link will be the one to answer for it
    reason = f"it points against {step.cite(against[0])}, so the chain compares nothing"
    return suspect(reason, [step.cite(against[0])])


def _may_be_brackets(step: Step, other: Step) -> bool:
    """Return whether two signs are a `<` and a `>` on one line, as in `2<x> - 1`."""
    signs = {step.written.sign, other.written.sign}
    return signs == {"<", ">"} and step.place.line == other.place.line


def _other_bounds(step: Step) -> Iterator[Step]:
    """Yield the other inequalities of a step's chain."""
    for towards in ("previous", "next"):
        other = getattr(step, towards)
        while other:
            if other.written.sign in DIRECTIONS:
                yield other
            other = getattr(other, towards)
