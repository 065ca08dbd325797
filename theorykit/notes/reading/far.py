"""Finds, out of a step's scope, the equations for the names that nothing in scope explains."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from typing import TYPE_CHECKING

from theorykit.notes.reading.entries import (
    Entry,
    Role,
    applications,
    mentions,
    name_of,
    names_in,
    one_sided,
)
from theorykit.terms import Apply, Expr, Var, walk

if TYPE_CHECKING:
    from theorykit.notes.reading.link import Link

_BELOW = 12  # lines


def far_equations(
    link: Link, claim: Expr, chosen: Sequence[Entry], without: Container[Entry]
) -> list[Entry]:
    """Return, in doubt, an equation for each name on one side of a step that needs one.

    A name needs one if it has none, or if another of its equations has a name that is unexplained.
    """
    if not link.is_step:
        return []
    names, equations = mentions(claim), [entry for entry in chosen if entry.head]
    indices = names_in(x for term in applications(claim) if term.marks == "[" for x in term.args)
    lone = one_sided(claim) - indices
    lone |= {name.removesuffix("_bold") for name in lone} - names  # it may be given by entries
    defined = {name_of(entry.head) for entry in equations if entry.head}
    unexplained = lone.difference(*(e.names for e in equations if e.role is Role.DEFINITION))
    found: list[Entry] = []
    for name in sorted(lone):
        options = [
            entry
            for entry in _usable(link, name, claim, without)
            if name not in defined or (entry.names & unexplained - {name} and entry.names <= names)
            if entry not in chosen
        ]
        found += _best(link, name, options, names)
    for entry in list(found):  # the names that those bring in
        for name in sorted(entry.names - names - defined):
            found += _best(link, name, list(_usable(link, name, entry.core, without)), entry.names)
    return found


def fits(definition: Entry, claim: Expr) -> bool:
    """Return whether a definition from another part of the text may be the one that a claim means.

    That of a function must have its arguments, and that of a variable some of the claim's names.
    """
    if isinstance(head := definition.head, Apply):
        return all(x.marks == head.marks for x in applications(claim) if x.name == head.name)
    return not (mentions(definition.value) & definition.names).isdisjoint(mentions(claim))


def _usable(link: Link, name: str, claim: Expr, without: Container[Entry]) -> Iterator[Entry]:
    """Yield the equations for a name that fit a claim: any above, and a definition just below."""
    own, here = {entry for other in link.siblings for entry in other.entries}, link.place
    for entry in link.equations.get(name, ()):
        reach = _BELOW if entry.role is Role.DEFINITION else 0
        is_near = entry.place and (entry.place.file != here.file or entry.line < here.line + reach)
        is_other = entry not in own and entry not in without and entry.core != link.claim
        is_its_form = entry.head != Var(name) or Var(name) in walk(claim)
        is_other &= not (entry.is_a_case or isinstance(entry.value, Var))
        if is_near and is_other and is_its_form and fits(entry, claim):
            yield entry


def _best(link: Link, name: str, options: list[Entry], names: frozenset[str]) -> list[Entry]:
    """Return the option with the fewest other names, or else the nearest, if there is any."""
    ranked = sorted(options, key=lambda e: (len(e.names - names), abs(e.line - link.place.line)))
    return [e.doubted(f"{name} is as {e.cited_from(link.place)} gives it") for e in ranked[:1]]
