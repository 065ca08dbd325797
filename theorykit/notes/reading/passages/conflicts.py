"""Ends the hypotheses that a later one may rule out, as "let a > b" does "let a <= b"."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import Entry, Role
from theorykit.terms import children


def granted(context: Context, entries: Sequence[Entry], older: Collection[Entry]) -> Context:
    """Return the context with more entries. `older` ones about the same sides become hints."""
    context = context.granting(entries, older)
    new = [entry for entry in entries if entry.is_a_comparison and entry.role is Role.HYPOTHESIS]
    stale = [
        old
        for old in context.of(Role.HYPOTHESIS, Role.DEFINITION)
        if old in older and old.is_a_comparison and old not in context.fixed
        if any(_clashes(entry, old) for entry in new)
    ]
    names = frozenset(name for entry in stale for name in entry.names)
    return replace(context.retiring(stale), unread=context.unread | names) if stale else context


def _clashes(new: Entry, old: Entry) -> bool:
    is_alike = {*children(new.core)} == {*children(old.core)} or (new.head and new.head == old.head)
    return bool(is_alike) and new.core != old.core
