"""Exact linear programming: a vector as a non-negative combination of others."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from itertools import chain
from typing import TypeAlias

from flint import fmpq, fmpz_mat

Vector: TypeAlias = Mapping[Hashable, Fraction]
_MAX_EXACT = 120
_STALLED = 30  # pivots without progress, after which Bland's rule keeps the method from cycling


def nonnegative_weights(
    columns: Sequence[Vector], target: Vector, meter: Callable[[int], None] = lambda work: None
) -> dict[int, Fraction] | None:
    """Return positive weights, by position, that make some columns add up to the target.

    The columns used are linearly independent. Returns None if there are no such weights.
    Among more than 120 columns, floating point chooses which to try, and may miss a solution.

    >>> x, y, one = "x", "y", Fraction(1)
    >>> nonnegative_weights([{x: one, y: -one}, {y: 2 * one}], {x: one})
    {0: Fraction(1, 1), 1: Fraction(1, 2)}
    """
    places = _usable(columns, target)
    if is_large := len(places) > _MAX_EXACT:
        places = [places[j] for j in _likely([columns[j] for j in places], target, meter)]
    vectors = [*(columns[j] for j in places), target]
    keys = dict.fromkeys(key for vector in vectors for key in vector)
    rows = [_integral([vector.get(key, 0) for vector in vectors]) for key in keys]
    meter(len(rows) * len(vectors) // 20)
    weights = (_solution if is_large else _phase_one)(rows, meter) if rows else {}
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


def _likely(columns: Sequence[Vector], target: Vector, meter: Callable[[int], None]) -> list[int]:
    """Return the columns that a non-negative least squares fit uses, if that fit is close."""
    import numpy as np  # these take a while to load, and most programs are small
    from scipy.optimize import nnls

    rows = {key: i for i, key in enumerate(dict.fromkeys(chain(target, *columns)))}
    meter(len(rows) * len(columns) * min(len(rows), len(columns)) // 4000)
    table = np.zeros((len(rows), len(columns) + 1))
    for j, column in enumerate((*columns, target)):
        largest = max(map(abs, column.values()), default=1)
        table[[rows[key] for key in column], j] = [c / largest for c in column.values()]
    try:
        weights, residual = nnls(table[:, :-1], table[:, -1])
    except RuntimeError:  # it did not converge
        return []
    return [int(j) for j in np.flatnonzero(weights)] if residual < 1e-9 else []


def _integral(row: Sequence[Fraction | int]) -> list[int]:
    """Return a multiple of an equation, in integers and with a right side that is not negative."""
    scale = math.lcm(*(c.denominator for c in row)) * (-1 if row[-1] < 0 else 1)
    return [c.numerator * scale // c.denominator for c in row]


def _solution(rows: list[list[int]], meter: Callable[[int], None]) -> dict[int, Fraction] | None:
    """Return the solution of some equations that uses their first columns, if none is negative."""
    last = len(rows[0]) - 1
    meter(len(rows) * last * last // 200)
    table, unit, rank = fmpz_mat(rows).rref()
    pivots = [next(j for j in range(last + 1) if table[i, j]) for i in range(rank)]
    values = {j: Fraction(int(table[i, last]), int(unit)) for i, j in enumerate(pivots)}
    if last in values or any(value < 0 for value in values.values()):
        return None
    return {j: value for j, value in values.items() if value}


def _phase_one(rows: list[list[int]], meter: Callable[[int], None]) -> dict[int, Fraction] | None:
    # Each row starts with an artificial variable, and the last row holds their total, which is
    # driven to 0. The tableau is kept in integers: the true one is `table / unit` (Edmonds).
    # Most right sides are 0, so a last column nudges each by an infinitesimal, to break ties.
    height, last, rng = len(rows), len(rows[0]) - 1, random.Random(0)
    rows = [[*row, rng.randint(1000, 2000)] for row in rows]
    table = fmpz_mat([*rows, [sum(column) for column in zip(*rows, strict=True)]])
    lengths = [sum(abs(row[j]) for row in rows) or 1 for j in range(last)]
    basis, unit, stalled = [-1 - i for i in range(height)], 1, 0
    while table[height, last]:
        meter(5 + height * last * (2 + unit.bit_length() // 60) ** 2 // 600)
        gains = {j: int(gain) for j in range(last) if (gain := table[height, j]) > 0}
        if not gains:
            return None
        best = max(gains, key=lambda j: (gains[j] << 20) // lengths[j])
        entering = min(gains) if stalled > _STALLED else best
        column = [int(table[i, entering]) for i in range(height + 1)]
        step, _, leaving = min(
            ([fmpq(table[i, j], column[i]) for j in (last, last + 1)], basis[i], i)
            for i in range(height)
            if column[i] > 0
        )
        pivot, row = column[leaving], [table[leaving, j] for j in range(last + 2)]
        column[leaving] -= unit  # so that the pivot's own row comes out unchanged
        table = (table * pivot - fmpz_mat(height + 1, 1, column) * fmpz_mat([row])) / unit
        basis[leaving], unit, stalled = entering, pivot, 0 if any(step) else stalled + 1
    values = ((j, Fraction(int(table[i, last]), unit)) for i, j in enumerate(basis))
    return {j: value for j, value in values if value}
