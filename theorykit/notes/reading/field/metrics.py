"""Standard metric names in notes, which stand for the library's definitions."""

from __future__ import annotations

import re
from collections.abc import Collection

from theorykit.catalog import Entry, recognise
from theorykit.notes.reading.tables import COUNTS
from theorykit.terms import Expr, Var, replace, variables

DEFINITIONS = "the standard definitions of the metrics"
TOTAL = Var("TP") + Var("FN") + Var("FP") + Var("TN")

_SPELLED_OUT = re.compile(r"(true|false)_?(positive|negative)s?", re.IGNORECASE)


def count_named(name: str) -> str | None:
    """Return the count that a name such as `tp` or `TruePositives` stands for."""
    if words := _SPELLED_OUT.fullmatch(name):
        name = words[1][0] + words[2][0]
    return name.upper() if name.upper() in COUNTS else None


def metric(term: Expr) -> Entry | None:
    """Return the metric that a term names, if it does."""
    return recognise(term.name) if isinstance(term, Var) else None


def meanings(names: Collection[str]) -> dict[Expr, Expr]:
    """Return what the metrics and counts among some names are, in `TP`, `FN`, `FP` and `TN`."""
    found: dict[Expr, Expr] = {}
    for name in names:
        if (entry := recognise(name)) and isinstance(entry.formula.tree, Expr):
            found[Var(name)] = entry.formula.tree
        elif (count := count_named(name)) and count != name:
            found[Var(name)] = Var(count)
    return found


def strangers(names: Collection[str]) -> list[str]:
    """Return the names that are neither metrics, nor counts, nor parameters of those metrics."""
    parameters = {name for formula in meanings(names).values() for name in variables(formula)}
    return sorted(n for n in names if not (recognise(n) or count_named(n) or n in parameters))


def in_counts(term: Expr) -> Expr:
    """Return a term with every metric written out in counts."""
    return replace(term, meanings(variables(term)))
