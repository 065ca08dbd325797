"""Areas under the ROC and precision-recall curves of a sweep."""

from __future__ import annotations

import math
from fractions import Fraction

import numpy as np

from theorykit.errors import UndefinedMetricError
from theorykit.metrics.exact import Array, dot, shares
from theorykit.metrics.ranking.ratio_sums import sum_of_ratios
from theorykit.metrics.ranking.threshold_sweep import Sweep


def area(x: Array, y: Array, upto: Fraction = Fraction(1)) -> Fraction:
    """The area under a rising polyline, scaled to end at (1, 1), from 0 to `upto`.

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
    """The area under the curve over a range of FPR, or to its right over a range of TPR."""
    strip, under_diagonal = hi - lo, (hi**2 - lo**2) / 2
    if axis == "fpr":
        value = area(sweep.fp, sweep.tp, hi) - area(sweep.fp, sweep.tp, lo)
        chance = under_diagonal
    else:
        value = strip - (area(sweep.tp, sweep.fp, hi) - area(sweep.tp, sweep.fp, lo))
        chance = strip - under_diagonal
    return (1 + (value - chance) / (strip - chance)) / 2 if standard else value


def _recall_steps(sweep: Sweep) -> tuple[Array, Array, Array]:
    """At each step that gains true positives: the gain, TP, and TP + FP."""
    if not sweep.positives:
        raise UndefinedMetricError("average precision is undefined: there are no positives")
    gains = np.diff(sweep.tp)
    steps = np.flatnonzero(gains)
    tp = sweep.tp[steps + 1]
    return gains[steps], tp, tp + sweep.fp[steps + 1]


def exact_average_precision(sweep: Sweep) -> Fraction:
    """The sum, over the distinct scores, of precision times the gain in recall."""
    gains, tp, predicted = _recall_steps(sweep)
    numerators = (gains.astype(object) * tp.astype(object)).tolist()
    return sum_of_ratios(numerators, predicted.tolist()) / sweep.positives


def float_average_precision(sweep: Sweep) -> float:
    """The same sum in floats. All its terms are positive, so its relative error is under 1e-14."""
    gains, tp, predicted = _recall_steps(sweep)
    if np.array_equal(tp, predicted):
        return 1.0
    return min(1.0, float(np.sum(shares(gains, sweep.positives) * shares(tp, predicted))))
