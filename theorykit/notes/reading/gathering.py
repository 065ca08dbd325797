"""Puts together a claim's hypotheses: what the text has said, and what the field takes as read."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import Entry, Role, symbols
from theorykit.notes.reading.field.conventions import all_conventions
from theorykit.notes.reading.field.standard import standard_entries
from theorykit.notes.reading.relevance import bearing_on
from theorykit.terms import Apply, Binder, Expr, Var, children, replace, variables, walk


def gathered(
    claim: Expr,
    stated: Sequence[Entry],
    premises: Sequence[Entry],
    cited: Sequence[Entry],
    context: Context,
    is_bare: bool,
) -> list[Entry]:
    """Return the entries that bear on a claim, its premises and the lines that it cites first.

    If it `is_bare`, the standard equations are left out.
    """
    leading = [*premises, *cited]
    chosen = bearing_on(claim, stated, leading)
    about = [claim, *(e.statement for e in chosen if e.role is Role.DEFINITION or e in leading)]
    if standard := [e for e in standard_entries(about, context) if not (is_bare and e.head)]:
        chosen = [*bearing_on(claim, stated, leading, standard), *standard]
    chosen = [_near_its_point(entry, claim, chosen) for entry in chosen]
    said = {entry.statement for entry in chosen}
    usual = {e.statement: e for e in all_conventions(claim, chosen, premises, context.conventions)}
    return [*chosen, *(entry for entry in usual.values() if entry.statement not in said)]


def _near_its_point(entry: Entry, claim: Expr, others: Sequence[Entry]) -> Entry:
    """Return a definition without its domain, if a claim has `f` only as `f(x)` or `f'(x)`."""
    if entry.unrestricted is None or not isinstance(head := entry.head, Apply):
        return entry
    bounds = {
        e.statement for e in others if e.role is Role.HYPOTHESIS and e.subjects & variables(head)
    }
    if not bounds <= {*walk(entry.statement)}:
        return entry  # another bound may put the point outside the domain

    def stays(term: Expr) -> bool:
        if isinstance(term, Binder) and term.op == "diff":
            return stays(replace(term.body, {Var(term.index): term.domain}))
        if isinstance(term, Binder) and term.index in variables(head):
            return head.name not in symbols(term)
        is_elsewhere = isinstance(term, Apply) and term.name == head.name and term != head
        return not is_elsewhere and all(map(stays, children(term)))

    return dataclasses.replace(entry, statement=entry.unrestricted) if stays(claim) else entry
