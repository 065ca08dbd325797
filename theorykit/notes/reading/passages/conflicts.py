"""Ends the hypotheses that a later one rules out, as "let a > b" does an earlier "let a <= b".

The words that end a case may be in any language, or missing. A proof is refused only if the
hypotheses that it uses contradict each other, so it could still use the stale one alone.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from theorykit.notes.oracle import Oracle
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import Entry, Role, names_in, opaque_in, symbols
from theorykit.notes.reading.link import as_node
from theorykit.notes.reading.relevance import connected
from theorykit.terms import INTEGERS, REALS, TRUE, Binder, Call, Expr, children, walk

_ROLES = (Role.HYPOTHESIS, Role.DEFINITION, Role.VALUE)
_STRICT = {"<=": "<", ">=": ">"}
_MAX_OLDER = 8  # the latest comparisons, with which a new one is compared


def granted(
    context: Context, entries: Sequence[Entry], older: Collection[Entry], oracle: Oracle
) -> Context:
    """Return the context with more entries. The `older` ones that they rule out become hints.

    The text may be arguing by contradiction, so their names are no longer wholly understood.
    """
    context = context.granting(entries, older)
    for limits in dict.fromkeys(_limits(e.statement) for e in entries if _compares(e)):
        alike = [e for e in context.of(*_ROLES) if _compares(e) and _limits(e.statement) == limits]
        new = [entry for entry in alike if entry not in older]
        old = [entry for entry in alike if entry in older and entry not in context.fixed]
        if stale := dict.fromkeys((*_restated(new, old), *_ruled_out(new, old, oracle))):
            names = names_in(entry.core for entry in stale)
            context = replace(context.retiring(stale), unread=context.unread | names)
    return context


def _compares(entry: Entry) -> bool:
    return (
        entry.is_a_comparison and entry.role in _ROLES and not (entry.is_an_event or entry.is_law)
    )


def _telling(entries: Sequence[Entry], others: Sequence[Entry]) -> list[Entry]:
    """Return the entries that could clash with some others, and are quick to try.

    A definition that only names a term fits anything, unless its own sides are compared.
    """
    sides = [{*children(other.core)} for other in others]
    return [
        entry
        for entry in entries
        if {*children(entry.core)} in sides
        or not (entry.role is Role.DEFINITION and symbols(entry.value))
        if not opaque_in(entry.core) and not any(isinstance(x, Binder) for x in walk(entry.core))
    ]


def _limits(statement: Expr) -> tuple[Expr, ...]:
    """Return the sets and conditions to which a statement keeps."""
    match statement:
        case Binder(op="forall"):
            own = (statement.domain, statement.where)
            return *(x for x in own if x not in (REALS, INTEGERS, TRUE)), *_limits(statement.body)
        case Call("implies", (condition, conclusion)):
            return condition, *_limits(conclusion)
    return ()


def _restated(new: Sequence[Entry], old: Sequence[Entry]) -> list[Entry]:
    """Return the old hypotheses that give another value to the left side of a new equation."""
    return [
        entry
        for entry in old
        if entry.role is Role.HYPOTHESIS and entry.head
        if any(x.head == entry.head and x.core != entry.core for x in new)
    ]


def _ruled_out(new: Sequence[Entry], old: Sequence[Entry], oracle: Oracle) -> Iterator[Entry]:
    """Yield the old entries that clash. They are kept, newest first, for as long as they fit."""
    new, old = _telling(new, old), _telling(old[::-1], new)
    near = connected([entry.core for entry in old], names_in(entry.core for entry in new))
    old = [entry for entry in old if entry.core in near][:_MAX_OLDER]
    if not old or not _clash(new, old, oracle) or _clash(new, (), oracle):
        return
    kept: list[Entry] = []
    for entry in old:
        if _clash(new, (*kept, entry), oracle):
            yield entry
        else:
            kept.append(entry)


def _clash(new: Sequence[Entry], old: Sequence[Entry], oracle: Oracle) -> bool:
    """Return whether some comparisons cannot all hold, or only at a tie that two cases share."""
    signs = {} if any(entry.head for entry in new) else _STRICT
    cores = (e.core for e in (*new, *old) if isinstance(e.core, Call))
    statements = (Call(signs.get(core.op, core.op), core.args) for core in cores)
    return oracle.consistent(tuple(map(as_node, statements))) is False
