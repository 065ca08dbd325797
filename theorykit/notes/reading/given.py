"""Puts together a claim's hypotheses: what the text has said, and what the field takes as read."""

from __future__ import annotations

import dataclasses
from collections.abc import Container, Iterator, Sequence
from typing import TYPE_CHECKING

from theorykit.notes.reading.entries import (
    Entry,
    Role,
    applications,
    binders,
    one_sided,
    spoken,
    symbols,
)
from theorykit.notes.reading.events import for_some_outcomes
from theorykit.notes.reading.far import far_equations, fits
from theorykit.notes.reading.field.customs import customs
from theorykit.notes.reading.field.defaults import defaults
from theorykit.notes.reading.field.dependence import dependences, is_a_model
from theorykit.notes.reading.field.randomness import randomness
from theorykit.notes.reading.field.standard import standard_entries
from theorykit.notes.reading.passages.cases import rules_out
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.relevance import bearing_on
from theorykit.terms import (
    REALS,
    Apply,
    Binder,
    Expr,
    Var,
    bind,
    call,
    children,
    mapped,
    replace,
    variables,
    walk,
)

if TYPE_CHECKING:
    from theorykit.notes.reading.link import Link


def given(
    link: Link,
    claim: Expr,
    extra: Sequence[Entry],
    without: Container[Entry],
    proved: Container[Entry],
) -> list[Entry]:
    """Return the entries that bear on a claim of a link, the most pertinent first."""
    context = link.context
    own = {
        entry
        for other in link.siblings
        for entry in other.entries
        if entry.role is not Role.DEFINITION
    }
    unusable = own.union(
        link.entries, *(for_some_outcomes(x, context.entries) for x in {claim, link.claim})
    )
    cited = [entry for entry in link.cited if entry not in unusable and entry not in without]
    stated = [
        entry
        for entry in context.of(Role.HYPOTHESIS, Role.DEFINITION, Role.FACT)
        if entry not in unusable and entry not in without
        if entry in proved or not _is_circular(link, entry)
        if context.is_local(entry) or entry.role is not Role.DEFINITION or fits(entry, claim)
    ]
    if points := {x.domain for x in binders(claim, "diff", "grad") if x.domain == Var(x.index)}:
        stated = [e for e in stated if not (is_a_model(e) or e.head in points)]
    leading = [*extra, *cited]
    own_conditions = [e for e in link.declared if e.role is not Role.DIRECTIVE]
    stated = [e for e in stated if not any(rules_out(x, e) for x in own_conditions)] + link.declared
    chosen = bearing_on(claim, stated, leading, (), proved)
    if far := far_equations(link, claim, chosen, without):
        leading += far
        stated = [e for e in stated if all(e.head != other.head for other in far)]
        chosen = bearing_on(claim, stated, leading, (), proved)
    about = [claim, *(e.statement for e in chosen if e.role is Role.DEFINITION or e in leading)]
    if standard := standard_entries(about, context):
        chosen = [*bearing_on(claim, stated, leading, standard, proved), *standard]
    chosen += (entry for entry in _values(link, claim, chosen) if entry not in without)
    chosen = [_near_its_point(_as_it_stands(link, entry), claim, chosen) for entry in chosen]
    chosen = [_at_any_vector(entry, claim) for entry in chosen]
    chosen += list(customs(link, claim, chosen)) if link.is_step else []
    chain = [other.claim for other in link.nearby]
    chosen += list(dependences(claim, chosen, context))
    chosen += list(randomness(claim, chain, chosen, context))
    usual = {e.statement: e for e in defaults(claim, chosen, extra, context, link.is_a_number)}
    sure = {statement for statement, entry in usual.items() if not entry.doubt}
    chosen = [entry for entry in chosen if not (entry.doubt and entry.statement in sure)]
    said = {entry.statement for entry in chosen}
    return [*chosen, *(entry for entry in usual.values() if entry.statement not in said)]


def _at_any_vector(entry: Entry, claim: Expr) -> Entry:
    """Return `f(x) = x_1 + ... + x_n` for every vector `x`, if a claim has `f` at another."""
    if entry.role is not Role.DEFINITION or not isinstance(head := entry.head, Apply):
        return entry
    point, used = head.args[-1], [x for x in applications(claim) if x.symbol == head.symbol]
    if not isinstance(point, Var) or head.marks[-1] != "(" or point.name in variables(entry.value):
        return entry
    stems = (point.name, point.name.removesuffix("_bold"))
    is_elsewhere = any(x.args[-1] != point for x in used)
    if not is_elsewhere or not any(x.name in stems for x in applications(entry.value)):
        return entry

    def by_entries(term: Expr) -> Expr:
        is_a_part = isinstance(term, Apply) and term.name in stems and term.marks == "["
        return call("entry", point, *children(term), 1) if is_a_part else mapped(term, by_entries)

    return dataclasses.replace(
        entry, statement=bind("forall", point.name, REALS, by_entries(entry.statement))
    )


def _is_circular(link: Link, entry: Entry) -> bool:
    """Return whether an unproved line is this very link, or one that the link is a reason for."""
    if link.previous or entry in link.cited:
        return False
    is_same = entry.core == link.claim or children(entry.core)[::-1] == link.sides
    return (is_same and entry.role is Role.FACT) or (
        link.stance is Stance.RECALLED and entry.role is Role.FACT
    )


def _values(link: Link, claim: Expr, chosen: Sequence[Entry]) -> Iterator[Entry]:
    """Yield the numbers that were given to names which stand on one side only."""
    lone = one_sided(claim)
    defined = {entry.head for entry in chosen if entry.role is Role.DEFINITION}
    for entry in reversed(link.context.of(Role.VALUE)):
        if entry.subjects & lone and entry.head not in defined and entry not in link.entries:
            yield entry


def _as_it_stands(link: Link, entry: Entry) -> Entry:
    """Return an entry with a doubt, if its scope has ended or later words may have ended it."""
    context = link.context
    is_far = (
        entry in link.cited and entry.role is not Role.DEFINITION and entry not in context.entries
    )
    is_an_example = entry.role is Role.VALUE and not entry.is_a_case
    if not (entry in context.lapsed or is_an_example or (is_far and entry not in link.theorems)):
        return entry
    where = entry.cited_from(link.place)
    is_short = entry.role in (Role.HYPOTHESIS, Role.VALUE)
    return entry.doubted(
        f"{spoken(entry.core)} ({where}) still holds" if is_short else f"{where} still holds"
    )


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
