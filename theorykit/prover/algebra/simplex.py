"""Exact linear programming: a vector as a non-negative combination of others."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from flint import fmpz_mat

Vector: TypeAlias = Mapping[Hashable, Fraction]
_STALLED = 30  # pivots without progress, after which Bland's rule keeps the method from cycling


def nonnegative_weights(
    columns: Sequence[Vector], target: Vector, meter: Callable[[int], None] = lambda work: None
) -> dict[int, Fraction] | None:
    """Return positive weights, by position, that make some columns add up to the target.

    The columns used are linearly independent. Returns None if there are no such weights.

    >>> x, y, one = "x", "y", Fraction(1)
    >>> nonnegative_weights([{x: one, y: -one}, {y: 2 * one}], {x: one})
    {0: Fraction(1, 1), 1: Fraction(1, 2)}
    """
    places = _usable(columns, target)
    vectors = [*(columns[j] for j in places), target]
    keys = dict.fromkeys(key for vector in vectors for key in vector)
    rows = [_integral([vector.get(key, 0) for vector in vectors]) for key in keys]
    meter(len(rows) * len(vectors) // 20)
    weights = _phase_one(rows, meter) if rows else {}
    return None if weights is None else {places[j]: weights[j] for j in sorted(weights)}


def _usable(columns: Sequence[Vector], target: Vector) -> list[int]:
    """Return the columns that are left once those with an entry that nothing cancels are gone."""
    places, count = list(range(len(columns))), -1
    while len(places) != count:
        count = len(places)
        signs = {(key, c > 0) for j in places for key, c in columns[j].items()}
        signs |= {(key, c < 0) for key, c in target.items()}
        places = [j for j in places if all((key, c < 0) in signs for key, c in columns[j].items())]
    return places


def _integral(row: Sequence[Fraction | int]) -> list[int]:
    """Return a multiple of an equation, in integers and with a right side that is not negative."""
    scale = math.lcm(*(c.denominator for c in row)) * (-1 if row[-1] < 0 else 1)
    return [c.numerator * scale // c.denominator for c in row]


def _phase_one(rows: list[list[int]], meter: Callable[[int], None]) -> dict[int, Fraction] | None:
    # Each row starts with an artificial variable, and the last row holds their total, which is
    # driven to 0. The tableau is kept in integers: the true one is `table / unit` (Edmonds).
    height, last = len(rows), len(rows[0]) - 1
    table = fmpz_mat([*rows, [sum(column) for column in zip(*rows, strict=True)]])
    basis, unit, stalled = [-1 - i for i in range(height)], 1, 0
    while table[height, last]:
        meter(5 + height * last * (1 + unit.bit_length() // 30) // 250)
        gains = [(j, gain) for j in range(last) if (gain := table[height, j]) > 0]
        if not gains:
            return None
        entering = gains[0][0] if stalled > _STALLED else max(gains, key=lambda pair: pair[1])[0]
        column = [int(table[i, entering]) for i in range(height + 1)]
        step, _, leaving = min(
            (Fraction(int(table[i, last]), column[i]), basis[i], i)
            for i in range(height)
            if column[i] > 0
        )
        pivot, row = column[leaving], [table[leaving, j] for j in range(last + 1)]
        column[leaving] -= unit  # so that the pivot's own row comes out unchanged
        table = (table * pivot - fmpz_mat(height + 1, 1, column) * fmpz_mat([row])) / unit
        basis[leaving], unit, stalled = entering, pivot, 0 if step else stalled + 1
    values = ((j, Fraction(int(table[i, last]), unit)) for i, j in enumerate(basis))
    return {j: value for j, value in values if value}
