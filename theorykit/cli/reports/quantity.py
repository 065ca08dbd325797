"""Reporting a metric: its exact value beside its decimal, or the reason that it has neither."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from theorykit.errors import UndefinedMetricError
from theorykit.metrics import ConfusionMatrix, Surd
from theorykit.metrics.exact import Count

#: Part of a JSON report. The text report is printed from the same data.
Report: TypeAlias = dict[str, Any]

_MAX_BITS = 10_000  # of a number that is spelled out; Python refuses to print over 4300 digits
_MAX_WIDTH = 32  # of an exact value in a text table


def quantity(value: Fraction | Surd | float) -> Report:
    """Return a value as JSON holds it. `exact` is None for a float, or a very long fraction.

    >>> quantity(Fraction(7, 8))
    {'exact': '7/8', 'decimal': 0.875}
    """
    rational = value.signed_square if isinstance(value, Surd) else value
    exact = not isinstance(rational, float) and all(
        part.bit_length() <= _MAX_BITS for part in rational.as_integer_ratio()
    )
    try:
        decimal = float(value)
    except OverflowError:
        decimal = None
    return {"exact": str(value) if exact else None, "decimal": decimal}


def ratio(part: int, whole: int) -> Report:
    """Return the `quantity` of a share from 0 to 1, without the cost of a Fraction.

    >>> ratio(14, 16), ratio(0, 16)
    ({'exact': '7/8', 'decimal': 0.875}, {'exact': '0', 'decimal': 0.0})
    """
    if whole.bit_length() > _MAX_BITS or part in (0, whole):
        return quantity(Fraction(part, whole))
    common = math.gcd(part, whole)
    return {"exact": f"{part // common}/{whole // common}", "decimal": part / whole}


def attempt(compute: Callable[..., Fraction | Surd | float], *arguments: Any) -> Report:
    """Return the quantity that a function returns, or why it is undefined."""
    try:
        return quantity(compute(*arguments))
    except UndefinedMetricError as error:
        return {"exact": None, "decimal": None, "undefined": str(error)}


def amount(count: Count) -> int | str:
    """Return a count as JSON holds it exactly: an integer, or text such as "5/2"."""
    return count if isinstance(count, int) else str(count)


def cells_of(matrix: ConfusionMatrix) -> Report:
    """Return the four counts."""
    return {cell: amount(getattr(matrix, cell)) for cell in ("tp", "fn", "fp", "tn")}


def decimal_text(value: float | None) -> str:
    """Four places, unless those would pass a value off as 0 or 1.

    >>> [decimal_text(x) for x in (0.875, 1.0, 0.999996, 0.00001234)]
    ['0.8750', '1.0000', '0.999996', '1.234e-05']
    """
    if value is None:
        return "too large"
    if 0.0001 <= value < 0.9999:
        return f"{value:.4f}"
    if 0 < abs(value) < 0.0001 or abs(value) > 1e9:
        return f"{value:.3e}"
    places = next(n for n in range(4, 18) if abs(value) == 1 or abs(round(value, n)) != 1)
    return f"{value:.{places}f}"


def p_text(value: float | None) -> str:
    """Return a p-value, which is never 0."""
    return "-" if value is None else decimal_text(value) if value else "< 1e-300"


def interval_text(ends: Sequence[float] | None) -> str:
    """Return a confidence interval."""
    return " to ".join(map(decimal_text, ends)) if ends else "-"


def level_text(level: float) -> str:
    """Return the title of a column of intervals.

    >>> level_text(0.999)
    '99.9% interval'
    """
    return f"{100 * level:.12g}% interval"


def two_cells(report: Report) -> tuple[str, str]:
    """Return the exact and the decimal cell of a text table."""
    if "undefined" in report:
        return "undefined", ""
    exact = report["exact"]
    return exact if exact and len(exact) <= _MAX_WIDTH else "-", decimal_text(report["decimal"])


def one_cell(report: Report) -> str:
    """Return a quantity's exact and decimal text in one cell, as in `7/8 (0.8750)`.

    >>> one_cell(quantity(Fraction(3, 4))), one_cell(quantity(Fraction(1)))
    ('3/4 (0.7500)', '1')
    """
    exact, decimal = two_cells(report)
    return decimal if exact == "-" else f"{exact} ({decimal})" if "/" in exact else exact
