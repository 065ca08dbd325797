"""The determinant of a small matrix whose entries are listed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from theorykit.kernel.effort import spend
from theorykit.terms import ONE, Expr


def determinant(rows: Sequence[list[Expr]]) -> Expr:
    """Return the determinant, expanded along the first row."""
    spend(5)
    if len(rows) < 2:
        return rows[0][0] if rows else ONE
    return reduce(Expr.__add__, (x * cofactor(rows, 0, j) for j, x in enumerate(rows[0])))


def cofactor(rows: Sequence[list[Expr]], i: int, j: int) -> Expr:
    """Return the signed determinant without one row and one column, counting from 0."""
    minor = determinant([row[:j] + row[j + 1 :] for k, row in enumerate(rows) if k != i])
    return -minor if (i + j) % 2 else minor
