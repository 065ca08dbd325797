"""How hard to try for a proof of a link. Most need only algebra, and few hypotheses."""

from __future__ import annotations

from dataclasses import replace

from theorykit.notes.oracle import WITH_THEOREMS
from theorykit.notes.reading.entries import (
    Entry,
    Role,
    binders,
    calls,
    expectations,
    names_in,
    opaque_in,
    symbols,
)
from theorykit.notes.steps.judgement import Judgement
from theorykit.notes.steps.step import Step
from theorykit.terms import (
    OO,
    REALS,
    TRUE,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    call,
    children,
    is_scalar,
    variables,
    walk,
)

_MAX_GIVEN = 16  # with more hypotheses than this, a search seldom succeeds
_MAX_UNTRIED = 4  # the same, of stated ones, for a claim that a trial does not bear out
_SHORT = 36  # nodes of a statement that gets the longer search, although it is not a step


def proof(step: Step, claim: Expr | None) -> Judgement | None:
    """Return a proof of a link or of an edit of it, with as much effort as the link deserves."""
    return (by_algebra(step, claim) or by_search(step, claim)) if claim else None


def by_algebra(step: Step, claim: Expr) -> Judgement | None:
    """Return a proof by the normal form: as an identity, from the line before, or from them all."""
    if found := _at_sight(step.bare, claim):
        return found
    if not (step.is_asserted or step.is_display or _is_plain(claim)):
        return None
    is_standard = _is_equation(claim) and any(
        e.role is Role.USUAL and getattr(e.core, "op", "") in ("=", "iff")
        for e in step.by_the_book.given(claim)
    )
    if is_standard and (found := _at_sight(step.by_the_book, claim)):
        return found
    if earlier := _same_quantity(step, claim):
        if step.trial.rules_out(claim):
            return None
        rest = call("=", children(earlier.core)[1], children(claim)[1])
        others = [entry for entry in step.context.entries if entry.head == earlier.head]
        is_identity = step.bare.trial.holds(rest)
        if found := step.bare.settle(rest) if is_identity else step.settle(rest, without=others):
            line = earlier.cited_from(step.place)
            return replace(found, reason=f"it follows from {line}", basis=(line, *found.basis))
        return None
    is_more = any(e.role is not Role.USUAL or e.head for e in step.given(claim))
    is_hopeless = _is_equation(claim) and len(step.loose) > 1 and not step.seems_true(claim)
    return _at_sight(step, claim) if is_more and not is_hopeless else None


def _at_sight(step: Step, claim: Expr) -> Judgement | None:
    is_hopeful = _may_follow(step, claim) and not step.trial.rules_out(claim)
    return step.settle(claim) if is_hopeful else None


def by_search(step: Step, claim: Expr) -> Judgement | None:
    """Return a proof by search. A search that fails is slow, so the link must look true."""
    is_meant = step.is_asserted or step.is_display
    if not (is_meant or _is_plain(claim)) or not _may_follow(step, claim):
        return None
    if _is_equation(claim):
        return _equation_by_search(step, claim)
    if opaque_in(claim):
        return None
    if _is_a_tail_bound(step, claim):
        return step.search(claim, WITH_THEOREMS)
    simple = step.bare if step.bare.untied == step.by_the_book.untied else step.by_the_book
    alone, count = simple.trial.holds(claim), len(step.given(claim))
    if alone or (alone is None and not step.loose):
        is_worth_it = step.is_asserted or (step.is_display and len([*walk(claim)]) <= _SHORT)
        found = simple.search(claim, 2 if is_worth_it and _may_need_two_lemmas(claim) else 1)
        if found or count == len(simple.given(claim)):
            return found
    if step.trial.holds(claim):
        is_hopeful = _is_plain(claim) or (step.is_asserted and count <= _MAX_GIVEN)
    else:
        is_understood = not (step.loose or any(calls(claim, "given")))
        stated = sum(entry.role is not Role.USUAL for entry in step.given(claim))
        is_open = (stated <= _MAX_UNTRIED or bool(step.cited)) and not step.trial.rules_out(claim)
        is_hopeful = step.is_asserted and is_understood and is_open and count <= _MAX_GIVEN
    return step.search(claim) if is_hopeful else None


def _equation_by_search(step: Step, claim: Expr) -> Judgement | None:
    """Return a proof of an equation that holds on trial, or that a trial cannot work out."""
    if _is_plain(claim) and any(OO in limits.args for limits in calls(claim, "range")):
        return None if step.untied or not _sums_a_series(claim) else step.search(claim, 2)
    if step.bare.trial.holds(claim):
        return step.bare.settle(claim, 2)
    is_integral = any(calls(claim, "interval")) and symbols(claim) == variables(claim)
    is_understood = not (step.untied or opaque_in(claim) or any(calls(claim, "given")))
    holds = step.trial.holds(claim)
    if len(step.given(claim)) > _MAX_GIVEN:
        return None
    is_about_events = any(getattr(e.core, "op", "") in ("iff", "not") for e in step.given(claim))
    if is_about_events and any(calls(claim, "Pr")) and not step.loose[1:]:
        return None if step.trial.rules_out(claim) else step.settle(claim, 2)
    is_hopeful = holds or is_integral or (holds is None and is_understood)
    return step.settle(claim, 1) if is_hopeful else None


def _sums_a_series(claim: Expr) -> bool:
    """Return whether a claim has just one series. Two are for the normal form to compare."""
    return sum(OO in children(total.domain) for total in binders(claim, "sum")) == 1


def _may_need_two_lemmas(claim: Expr) -> bool:
    """Return whether a claim is of the kinds that the longer search has been seen to prove."""
    is_nested = any(binders(claim, "sum", "prod", "sup", "exists")) or any(calls(claim, "Pr"))
    return (is_nested or _is_plain(claim)) and not any(binders(claim, "inf"))


def _is_plain(claim: Expr) -> bool:
    return all(map(is_scalar, children(claim)))


def _is_a_tail_bound(step: Step, claim: Expr) -> bool:
    """Return whether a claim bounds by an exponential a mean of variables that the text bounds."""
    small, large = children(claim)[:: 1 if "<" in getattr(claim, "op", "") else -1][:2]
    inside = names_in(expectations(small))
    bounded = names_in(e.statement for e in step.given(claim) if e.head and e.role is not Role.FACT)
    is_exponential = any(calls(large, "exp")) and not any(expectations(large))
    return is_exponential and not step.loose and any(x[0].isupper() for x in inside & bounded)


def _is_equation(claim: Expr) -> bool:
    return isinstance(claim, Call) and claim.op == "="


def _may_follow(step: Step, claim: Expr) -> bool:
    """Return whether the context says something of each side that is a lone name."""
    said = names_in(entry.statement for entry in step.given(claim))
    left, right = children(claim)[0], children(claim)[-1]
    for side, other in ((left, right), (right, left)):
        if isinstance(side, Var | Apply) and side.name not in said | symbols(other):
            return False
    return True


def _same_quantity(step: Step, claim: Expr) -> Entry | None:
    """Return the last equation that had this one's left side, as consecutive displays have."""
    for entry in step.given(claim) if _is_equation(claim) else ():
        if entry.head == children(claim)[0] and entry.role in (Role.FACT, Role.DEFINITION):
            return entry if _is_unconditional(entry.statement) else None
    return None


def _is_unconditional(statement: Expr) -> bool:
    if isinstance(statement, Binder):
        return (
            statement.where == TRUE
            and statement.domain == REALS
            and _is_unconditional(statement.body)
        )
    return _is_equation(statement)
