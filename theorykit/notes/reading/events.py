r"""Tells a condition that holds for some outcomes from a hypothesis that holds for all of them.

In "if $X \ge a$ then $e^X \ge e^a$, so $P(X \ge a) \le P(e^X \ge e^a)$", both probabilities would
be 1 if the condition were a hypothesis, and the inequality would hold either way round.
"""

from __future__ import annotations

from collections.abc import Sequence

from theorykit.notes.reading.entries import (
    Entry,
    Role,
    binders,
    calls,
    expectations,
    lone_name,
    symbols,
)
from theorykit.terms import MIRRORED, ZERO, Call, Expr, call, children, walk


def events_in(claim: Expr) -> set[Expr]:
    """Return the comparisons inside a claim's expectations and counts, both ways round."""
    counts = (x for total in binders(claim, "sum") for x in calls(total, "indicator"))
    inside = (*expectations(claim), *counts)
    found = [x for mean in inside for x in walk(mean) if isinstance(x, Call)]
    turned = ((x, sign) for x in found for old, sign in MIRRORED.items() if x.op == old)
    return {event for x, sign in turned for event in (x, call(sign, *reversed(x.args)))}


def for_some_outcomes(claim: Expr, entries: Sequence[Entry]) -> set[Entry]:
    """Return the entries that may not be used inside a claim's expectations and probabilities."""
    if not (events := events_in(claim)):
        return set()
    named = (e for e in entries if e.core in events and _is_pointwise(e) and not _gives_a_sign(e))
    return {e for entry in named for e in _case_of(entry, entries)}


def _case_of(event: Entry, entries: Sequence[Entry]) -> list[Entry]:
    """Return an event, the conditions that it was stated with or under, and what came of them."""
    random = {name for name in event.names if name[0].isupper()} or event.subjects
    about = [e for e in entries if e is event or (e.names & random and _is_pointwise(e))]
    until = about[: about.index(event) + 1]
    last = next((e for e in reversed(until) if e.role is Role.HYPOTHESIS), event)
    beside = [e for e in until if e.line == last.line and all(map(symbols, children(e.core)))]
    return [*beside, *about[about.index(last) :]]


def _is_pointwise(entry: Entry) -> bool:
    """Return whether an entry compares values of its variables, and does not tell of their law."""
    is_said = entry.role in (Role.HYPOTHESIS, Role.FACT) and not entry.is_law
    return entry.is_a_comparison and is_said and not any(expectations(entry.core))


def _gives_a_sign(entry: Entry) -> bool:
    """Return whether an entry is like "let X > 0", which says what kind of variable X is."""
    sides = children(entry.core)
    return not entry.is_conditional and ZERO in sides and any(map(lone_name, sides))
