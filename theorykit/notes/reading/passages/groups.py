"""What outlasts a section, a proof or an example."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import Entry, Role, Trait, defined, name_of
from theorykit.notes.reading.passages.describing import with_names
from theorykit.notes.reading.prose.conventions import ANY_NORM
from theorykit.notes.sources.blocks import (
    Group,
    Kind,
)
from theorykit.terms import Apply

SECTIONS = (Kind.SECTION, Kind.FRAME)
#: What a name goes on being after its group.
_LASTING = (Trait.SIGMOID, Trait.ONE_HOT, Trait.MEMBERSHIP, Trait.WEIGHTS)
_MAX_SHAPES = 40


def after(outer: Context, inner: Context, group: Group, used: Collection[str]) -> Context:
    """Return the context after a group, given the names that the last two sections `used`.

    A section's definitions hold for as long as the next sections use them, and its hypotheses may
    hold in the next. Of any other group, the definitions may.
    """
    is_a_section = group.kind in SECTIONS
    lasting = _lasting(outer, inner, group)
    shapes = [e for e in lasting if getattr(e.core, "op", "") in ("matrix", "vector")]
    lasting = [entry for entry in lasting if entry not in shapes]
    sure = {
        entry
        for entry in lasting
        if entry.role is Role.DEFINITION and not (entry in inner.lapsed or entry.is_a_case)
        if is_a_section or (group.kind is not Kind.THEOREM and _is_a_named_function(entry))
    }
    kept = _aged(outer, inner, used) if is_a_section else outer
    for trait in _LASTING:
        kept = kept.marking(inner.having(trait), [trait])
    kept = replace(
        kept,
        names=replace(outer.names, log_base=inner.names.log_base),
        redefined=outer.redefined | (inner.redefined - {ANY_NORM}),
        earlier_shapes=(*inner.earlier_shapes, *(e.statement for e in shapes))[-_MAX_SHAPES:],
        is_about_chance=inner.is_about_chance,
        inherited=outer.inherited.intersection(outer.entries).union(lasting),
        directives=inner.directives if group.level is None else outer.directives,
    )
    kept = with_names(kept.adding(lasting), list(sure))
    return kept.doubting([entry for entry in lasting if entry not in sure])


def _lasting(outer: Context, inner: Context, group: Group) -> list[Entry]:
    """Return the entries of a group that may matter after it."""
    if group.kind in (Kind.QUOTE, Kind.EXERCISE):
        return []
    known, is_a_section = set(outer.entries), group.kind in SECTIONS
    supposed = [e for e in inner.of(Role.HYPOTHESIS) if is_a_section and inner.is_sure(e)]
    found = {*inner.of(Role.DEFINITION, Role.VALUE), *supposed} - known
    return [
        entry
        for entry in inner.entries
        if entry in found
        and (is_a_section or not entry.is_a_case)
        and not _is_outranked(entry, outer)
    ]


def _aged(outer: Context, inner: Context, used: Collection[str]) -> Context:
    """Return a context after one more section. What it inherited and did not use fades a step."""
    old = [e for e in outer.entries if e in outer.inherited and not _is_a_named_function(e)]
    unused = {e for e in old if e not in inner.entries or (name_of(e.head or e.core) not in used)}
    sequences = {
        e for e in old if getattr(e.head, "marks", "") == "[" and e.role is Role.DEFINITION
    }
    forgotten = {e for e in old if e.role is not Role.DEFINITION} | (
        unused & outer.lapsed
    ) - sequences
    return outer.without(forgotten.__contains__).doubting(unused - forgotten)


def _is_outranked(entry: Entry, outer: Context) -> bool:
    """Return whether the enclosing text has its own definition of an entry's name."""
    own = outer.definition(defined(entry) or "")
    return own is not None and outer.is_local(own) and not _is_a_named_function(entry)


def _is_a_named_function(entry: Entry) -> bool:
    """Return whether an entry defines a function whose name, unlike `f`, is not soon used again."""
    name = (name_of(entry.head) or "") if isinstance(entry.head, Apply) else ""
    return len(name.partition("_")[0]) > 1 and "(" in getattr(entry.head, "marks", "")
