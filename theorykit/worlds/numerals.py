"""Writes numbers, vectors and matrices briefly."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from theorykit.worlds.evaluating.arrays import Array

_DENOMINATOR = 64  # the largest of a number that is written as a fraction


def written(matrix: Array, digits: int = 4) -> str:
    """Return a number as `3/4`, a column as `(1, 2)`, and a matrix as a list of its rows."""
    rows = [[numeral(x, digits) for x in row] for row in matrix]
    if matrix.shape[1] == 1:
        return listed([row[0] for row in rows])
    return "[" + ", ".join(f"[{', '.join(row)}]" for row in rows) + "]"


def listed(parts: Sequence[str]) -> str:
    """Return several things in brackets, and one as it is."""
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"


def numeral(value: float, digits: int = 4) -> str:
    """Return a number as a simple fraction if it is one. With 4 digits, a tiny one counts as 0."""
    if abs(value) < 1e9:
        near = Fraction(float(value)).limit_denominator(_DENOMINATOR)
        if abs(near - Fraction(float(value))) <= (1e-9 if digits == 4 else 1e-13 * abs(value)):
            return str(near)
    return f"{value:.0f}" if 1e4 <= abs(value) < 1e9 and digits == 4 else f"{value:.{digits}g}"
