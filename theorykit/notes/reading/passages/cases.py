"""Notices a definition that is given case by case, outside a `cases` environment.

A definition is taken to hold at every point, since its condition mostly just names its domain.
One case of several must not be.
"""

from __future__ import annotations

import re

from theorykit.formula.latex import Clause
from theorykit.notes.reading.link import Link
from theorykit.notes.reading.statements import definiendum
from theorykit.terms import Apply, variables

_OTHERWISE = re.compile(r"\b(?:otherwise|else(?:where)?)\b")


def is_one_case(step: Link) -> bool:
    """Return whether a link's sentence gives its left side one value here and another there."""
    own, formulas = step.written.clause, step.sentence.formulas
    if not (own and step.readings and definiendum(step.claim)) or step.in_chain:
        return False
    if "begin{cases}" in step.written.formula.maths.text:
        return False
    clauses = [clause for formula in formulas for clause in formula.clauses]
    conditions = sum(bool(x.conditions) or _is_a_bound(x) for x in clauses)
    texts = (step.sentence.text, step.written.formula.maths.text)
    is_repeated = sum(_left(x) == _left(own) and not _is_a_bound(x) for x in clauses if x.signs) > 1
    is_open_ended = any(map(_OTHERWISE.search, texts))
    return (is_repeated and conditions > 1) or (is_open_ended and bool(is_repeated or conditions))


def is_a_further_case(step: Link) -> bool:
    """Return whether a link defines a function again, for some of the values of its argument."""
    name = step.readings and not step.previous and definiendum(step.claim)
    earlier = step.context.definition(name) if name else None
    if not (earlier and step.stance.is_granted and isinstance(head := step.sides[0], Apply)):
        return False
    bounded = {x for condition in step.trailing for x in variables(condition)}
    for formula in step.sentence.formulas:
        bounded.update(formula.letters if any(map(_is_a_bound, formula.clauses)) else ())
    return earlier.core != step.claim and not bounded.isdisjoint(variables(head))


def _left(clause: Clause) -> list[str]:
    side = clause.sides[0]
    return [piece.text for piece in side.within(side.span) if piece.text.strip(" &")]


def _is_a_bound(clause: Clause) -> bool:
    return bool(clause.signs) and clause.signs[0].text not in ("=", ":=")
