"""The statements that an arrow starts from."""

from __future__ import annotations

from collections.abc import Sequence

from theorykit.notes.reading.entries import names_in, symbols
from theorykit.notes.reading.link import Link
from theorykit.terms import Expr


def readable(premises: Sequence[Link]) -> list[Link]:
    """Return the premises back to the first that cannot be read, or is in doubt."""
    found: list[Link] = []
    for premise in reversed(premises):
        if not premise.readings or premise.doubt or premise.written.sign == "≈":
            break
        found.insert(0, premise)
    return found


def ways_back(premises: Sequence[Expr], conclusion: Sequence[Expr]) -> list[Expr]:
    """Return the premises that a conclusion must give back: in `Pr[A] <= a <= b`, the last."""
    return [*(p for p in premises[:-1] if symbols(p) <= names_in(conclusion)), *premises[-1:]]
