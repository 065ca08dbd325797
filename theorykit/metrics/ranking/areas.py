"""Areas under the ROC and precision-recall curves of a sweep."""

from __future__ import annotations

import math
from fractions import Fraction

import numpy as np

from theorykit.errors import UndefinedMetricError
from theorykit.metrics.exact import Array, dot, holding, shares
from theorykit.metrics.ranking.ratio_sums import sum_of_ratios
from theorykit.metrics.ranking.threshold_sweep import Sweep


def area(x: Array, y: Array, upto: Fraction = Fraction(1)) -> Fraction:
    """Return the area under a rising polyline, scaled to end at (1, 1), from 0 to `upto`.

    >>> area(np.array([0, 0, 2]), np.array([0, 1, 2]), upto=Fraction(1, 2))
    Fraction(5, 16)
    """
    width, height = int(x[-1]), int(y[-1])
    end = upto * width
    last = int(x.searchsorted(math.floor(end), "right")) - 1
    twice = Fraction(dot(np.diff(x[: last + 1]), y[:last] + y[1 : last + 1]))
    if rest := end - int(x[last]):
        slope = Fraction(int(y[last + 1] - y[last]), int(x[last + 1] - x[last]))
        twice += rest * (2 * int(y[last]) + slope * rest)
    return twice / (2 * width * height)


def partial_area(sweep: Sweep, axis: str, lo: Fraction, hi: Fraction, standard: bool) -> Fraction:
    """Return the area under the curve over a range of FPR, or to its right over a range of TPR."""
    strip, under_diagonal = hi - lo, (hi**2 - lo**2) / 2
    if axis == "fpr":
        value = area(sweep.fp, sweep.tp, hi) - area(sweep.fp, sweep.tp, lo)
        chance = under_diagonal
    else:
        value = strip - (area(sweep.tp, sweep.fp, hi) - area(sweep.tp, sweep.fp, lo))
        chance = strip - under_diagonal
    return (1 + (value - chance) / (strip - chance)) / 2 if standard else value


def _recall_steps(sweep: Sweep) -> tuple[Array, Array]:
    """Return TP, and TP + FP, at each step that gains true positives."""
    if not sweep.positives:
        raise UndefinedMetricError("average precision is undefined: there are no positives")
    steps = np.flatnonzero(np.diff(sweep.tp)) + 1
    tp = sweep.tp[steps]
    return tp, tp + sweep.fp[steps]


def average_precision(sweep: Sweep, lo: Fraction, hi: Fraction, exact: bool) -> Fraction | float:
    """Return the sum of precision times the gain in recall, for the recall from `lo` to `hi`.

    All the terms are positive, so the float's relative error is under 1e-14.
    """
    tp, predicted = _recall_steps(sweep)
    start, end = lo * sweep.positives, hi * sweep.positives
    if start == end:
        return Fraction(0) if exact else 0.0
    # The steps that hold the ends of the range count in part, and those between them whole.
    first = int(tp.searchsorted(math.floor(start), "right"))
    last = int(tp.searchsorted(math.ceil(end)))
    widths = {first: min(end, Fraction(int(tp[first]))) - start}
    if last > first:
        widths[last] = end - int(tp[last - 1])
    ends = sum(width * Fraction(int(tp[i]), int(predicted[i])) for i, width in widths.items())
    gains, tp, predicted = (
        np.diff(tp[first:last]),
        tp[first + 1 : last],
        predicted[first + 1 : last],
    )
    if exact:
        products = holding(gains, sweep.positives**2) * tp
        return (sum_of_ratios(products, predicted) + ends) / sweep.positives
    if np.array_equal(tp, predicted):  # so that a perfect ranking has exactly 1
        return float(Fraction(int(gains.sum()) + ends, sweep.positives))
    between = float(np.sum(shares(gains, sweep.positives) * shares(tp, predicted)))
    return min(float(hi - lo), between + float(ends / sweep.positives))
