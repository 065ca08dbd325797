"""A link that is false, and about which everything was understood."""

from __future__ import annotations

from theorykit.notes.checks.wrong_step.evidence import model_of
from theorykit.notes.reading.entries import (
    Role,
    calls,
    expectations,
    mentions,
    names_in,
    opaque_in,
    symbols,
)
from theorykit.notes.reading.prose.vocabulary import name_of
from theorykit.notes.steps.excuses import nearby_condition, unstated_hypothesis
from theorykit.notes.steps.judgement import Judgement, skipped, suspect
from theorykit.notes.steps.relations import has_a_generic_term, is_a_recurrence, is_to_be_solved
from theorykit.notes.steps.step import Step
from theorykit.terms import Apply, Expr, children, variables, walk


def understood(step: Step) -> Judgement | None:
    """Flag a link with no unknown function or loose name, unless a usual hypothesis saves it."""
    if not step.is_asserted or step.untied or not _is_plain(step.claim):
        return None
    if is_a_recurrence(step) or has_a_generic_term(step.claim) or not all(map(symbols, step.sides)):
        return None
    if step.has_a_remark or is_to_be_solved(step) or not _has_nothing_new(step):
        return None
    if not all(_is_plain(entry.statement) for entry in step.given()):
        return None
    if not (model := model_of(step)):
        return None
    if excuse := nearby_condition(step) or unstated_hypothesis(step):
        return skipped(excuse)
    if not step.context.unread.isdisjoint(mentions(step.claim)) or not step.is_display:
        return None
    if any(expectations(step.claim)) or symbols(step.claim) != variables(step.claim):
        has_a_law = any(
            e.role is Role.HYPOTHESIS and any(expectations(e.core)) for e in step.given()
        )
        is_averaged = {any(expectations(side)) for side in step.sides}
        if has_a_law or len(is_averaged) > 1 or symbols(step.sides[0]) != symbols(step.sides[1]):
            return None  # laws and sequences are seldom described in full
    reason = "it is false under all that the text has said"
    return suspect(reason, step.basis(step.given()), model)


def _has_nothing_new(step: Step) -> bool:
    """Return whether a link neither defines a name afresh nor puts in a value."""
    granted = (Role.DIRECTIVE, Role.HYPOTHESIS, Role.DEFINITION)
    equations = [e for e in step.given() if e.head and e.role in granted]
    changed = symbols(step.sides[0]) ^ symbols(step.sides[1])
    labelled = {x for x in symbols(step.claim) if "_" in x and not x[-1].isdigit()}
    is_named = any(name_of(children(reading.claim)[0]) for reading in step.readings[1:])
    return (
        labelled | changed <= {name for entry in equations for name in entry.names}
        and not (is_named or any(entry.head == step.sides[0] for entry in step.given()))
        and changed.isdisjoint(names_in(e.statement for e in step.context.of(Role.VALUE)))
    )


def _is_plain(claim: Expr) -> bool:
    """Return whether a statement has only sequences for functions, and plain means of capitals."""
    return not (
        opaque_in(claim)
        or any(isinstance(x, Apply) and set(x.marks) != {"["} for x in walk(claim))
        or any(calls(claim, "binomial", "factorial", "given", "over", "law", "Pr"))
        or any(not any(x[0].isupper() for x in symbols(mean)) for mean in expectations(claim))
    )
