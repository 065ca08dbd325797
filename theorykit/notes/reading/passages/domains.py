"""Keeps a function's definition to the domain that its sentence gives."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import Entry, Role, subjects
from theorykit.notes.reading.link import Link
from theorykit.notes.reading.passages.qualifiers import ranges_of
from theorykit.notes.reading.statements import generalised, membership
from theorykit.terms import INTEGERS, REALS, Call, Expr, Var, children, variables

_SET_AFTER = re.compile(r"\b(?:on|in|over) (?:the (?:interval|set) )?$")
_IN_WORDS = re.compile(r"\b(?:otherwise|elsewhere|for (?:positive|negative|non-?\w+))\b")


def within_domain(step: Link, statement: Expr, context: Context, letters: Collection[str]) -> Expr:
    """Return a definition for all points of its domain, or for just one if that is not read."""
    points = variables(children(statement)[0])
    bounds = [x for x in _said(step, points) if subjects(x) & points and _restricts(x)]
    if not bounds and (
        _IN_WORDS.search(step.sentence.text)
        or ranges_of(points, step.sentence, step.at, context.environment) is None
    ):
        return statement
    context = context.adding(Entry(bound, Role.HYPOTHESIS) for bound in bounds)
    bounded = {name for bound in bounds for name in subjects(bound) & points}
    return generalised(statement, Role.DEFINITION, context, {*letters, *bounded})


def _said(step: Link, points: Collection[str]) -> Iterator[Expr]:
    """Yield the link's own conditions, and what the sentence's other formulas state."""
    yield from map(step.resolved, step.trailing)
    sentence, names = step.sentence, step.context.environment
    for at, formula in enumerate(sentence.formulas):
        if at > step.at and not formula.relates and _SET_AFTER.search(sentence.words[at]):
            yield from (x for name in points for x in membership(Var(name), formula, names))
        if formula.relates:
            yield from formula.statements(names)


def _restricts(bound: Expr) -> bool:
    """Return whether a statement is an inequality, or names a set with stated members."""
    if not isinstance(bound, Call) or bound.op != "in":
        return getattr(bound, "op", "") in ("<", "<=", ">", ">=")
    return isinstance(bound.args[1], Call) and bound.args[1] not in (REALS, INTEGERS)
