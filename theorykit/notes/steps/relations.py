"""Tells a link that rewrites an expression from one that says something new of its names.

A constraint, a recurrence, one of several cases and an equation to solve all fail in most models,
and are so short that one edit often makes them true. So neither is evidence against them.
"""

from __future__ import annotations

import re

from theorykit.notes.reading.entries import Role, applications, calls, symbols
from theorykit.notes.reading.prose.vocabulary import name_of
from theorykit.notes.steps.step import Step
from theorykit.terms import Apply, Binder, Expr, Var, children, variables

_SOLVING = re.compile(r"\b(?:conditions?|equations?|equating|solv\w+|giving|constraints?|roots?)\b")


def is_a_relation(step: Step) -> bool:
    """Return whether a link starts at a name, or ends at one, and does not work out its value."""
    named = [side for side in step.sides if name_of(side)]
    if step.previous or not named:
        return bool(named) and step.written.sign != "=" and not all(map(symbols, step.sides))
    if all(side in named or not symbols(side) for side in step.sides) or is_a_recurrence(step):
        return True
    if step.is_display:
        return step.tied.isdisjoint(map(name_of, named))
    heads = [entry.head for entry in step.given() if isinstance(entry.head, Var | Apply)]
    is_worked = step.is_asserted and step.written.sign == "="
    return not is_worked or {*map(name_of, heads)}.isdisjoint(map(name_of, named))


def is_to_be_solved(step: Step) -> bool:
    """Return whether a link starts its chain, in a sentence that speaks of solving."""
    return not step.previous and _SOLVING.search(step.sentence.text) is not None


def is_a_constraint(step: Step) -> bool:
    """Return whether a link by itself sets an expression against a number."""
    return not step.previous and not all(map(symbols, step.sides))


def is_a_recurrence(step: Step) -> bool:
    """Return whether the sides have other terms of one sequence, which no formula defines."""
    left, right = (_free_terms(side) for side in (step.sides[0], step.sides[-1]))
    shifted = {x.name for x in left ^ right if sum(x.name == y.name for y in left | right) > 1}
    defined = {
        entry.head.name
        for entry in step.given()
        if entry.role is Role.DEFINITION and isinstance(entry.head, Apply)
        if entry.statement is not entry.core
    }
    return not shifted <= defined


def has_a_generic_term(claim: Expr) -> bool:
    """Return whether a claim has both `X` and `X_i`, so that the first may stand for any term."""
    return any(x.name in variables(claim) for x in applications(claim))


def multiplies_by_a_function(claim: Expr) -> bool:
    """Return whether a function's letter is also a factor, as in `fg(x) = f(x) g(x)`."""
    functions = {Var(x.name) for x in applications(claim) if "(" in x.marks}
    return any(functions.intersection(product.args) for product in calls(claim, "*"))


def _free_terms(term: Expr) -> set[Apply]:
    """Return the terms of sequences whose subscripts no sum or product runs over."""
    found = set[Apply]().union(*map(_free_terms, children(term)))
    if isinstance(term, Binder):
        return {x for x in found if term.index not in variables(x)}
    return found | {term} if isinstance(term, Apply) and "[" in term.marks else found
