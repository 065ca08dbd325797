"""Ends what was said of some names, when a later sentence describes them anew."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import Entry, Role, calls, core, symbols
from theorykit.notes.reading.prose.vocabulary import Description
from theorykit.terms import Expr, variables


def generalising(context: Context, names: Collection[str]) -> Context:
    """Return the context after "for any two events A and B", or "for concave f".

    Small letters that stand for numbers keep their hypotheses, which only a new bound replaces.
    """

    def is_about_them(entry: Entry) -> bool:
        numbers = {x for x in variables(entry.statement) if x[0].islower()}
        about = entry.names - (set() if _kind(entry.core) == "convex" else numbers)
        return _kind(entry.core) != "random" and not about.isdisjoint(names)

    return context.retiring(list(filter(is_about_them, _loose(context))))


def with_another_law(context: Context, names: Collection[str]) -> Context:
    """Return the context after "suppose X is geometric", whether or not that law is known."""
    laws = (e for e in _loose(context) if e.is_law and _kind(e.core) != "random")
    return context.retiring([entry for entry in laws if not entry.names.isdisjoint(names)])


def with_another_relation(context: Context, descriptions: Sequence[Description]) -> Context:
    """Return the context in which "independent" replaces "disjoint" or "uncorrelated"."""
    new = [x for description in descriptions for x in description.statements if _relates(x)]
    return context.retiring(
        [
            entry
            for entry in _loose(context)
            if _relates(entry.statement) and entry.statement not in new
            if any(symbols(x) == symbols(entry.statement) for x in new)
        ]
    )


def _loose(context: Context) -> list[Entry]:
    return [entry for entry in context.of(Role.HYPOTHESIS) if entry not in context.fixed]


def _kind(statement: Expr) -> str:
    return getattr(core(statement), "op", "")


def _relates(statement: Expr) -> bool:
    return _kind(statement) in ("independent", "not") or any(calls(statement, "Cov"))
