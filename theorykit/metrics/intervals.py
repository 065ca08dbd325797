"""Confidence intervals of a rate, and the test-set size at which one is narrow enough."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction
from statistics import NormalDist
from typing import Literal, TypeAlias

from theorykit.errors import InputError, LimitError
from theorykit.metrics.exact import Count, Number, fraction, proportion, shown

#: Clopper and Pearson's interval, or Wilson's score interval.
Method: TypeAlias = Literal["exact", "wilson"]

MAX_TRIALS = 10**10  # the beta function is tested up to here


def tail_of(level: Number) -> float:
    """Return the probability that an interval at this level leaves out on each side."""
    tail = (1 - fraction(level, "level")) / 2
    if not 0 < tail < Fraction(1, 2) or not float(tail):
        raise InputError(f"level is {shown(level)}; give a number between 0 and 1, such as 0.95")
    return float(tail)


def as_level(level: Number | None) -> Fraction:
    """Return a checked confidence level, by default 0.95."""
    tail_of(level := "0.95" if level is None else level)
    return fraction(level, "level")


def rate_interval(hits: Count, trials: Count, level: Number, method: Method) -> tuple[float, float]:
    """Return the interval of the chance of a hit, given so many in independent trials.

    >>> [round(end, 4) for end in rate_interval(0, 10, 0.95, "exact")]
    [0.0, 0.3085]
    """
    if hits != int(hits) or trials != int(trials):
        raise InputError("an interval needs whole counts of instances; leave out the weights")
    if trials > MAX_TRIALS:
        raise LimitError(f"an interval takes at most {MAX_TRIALS:,} instances")
    return _ends(method)(float(hits), float(trials - hits), tail_of(level))


def holdout_size(
    error_rate: Number, margin: Number, level: Number = 0.95, method: Method = "exact"
) -> int:
    """Return the least test-set size that measures an expected error rate to within `margin`.

    If the share of errors on that many instances is `error_rate`, both ends of its interval are
    within `margin` of it. A rate of 1/2 needs the most.

    >>> holdout_size(error_rate=0.05, margin=0.01)
    2181
    """
    rate, ends, tail = proportion(error_rate, "the error rate"), _ends(method), tail_of(level)
    if not (width := proportion(margin, "the margin")):
        raise InputError("the margin is 0; give a number above 0, such as 0.01")

    def is_enough(size: int) -> bool:
        low, high = ends(float(rate * size), float((1 - rate) * size), tail)
        return rate - width <= low and high <= rate + width

    if not is_enough(MAX_TRIALS):
        raise LimitError(f"the test set would need over {MAX_TRIALS:,} instances; widen the margin")
    return bisect_left(range(MAX_TRIALS), True, lo=1, key=is_enough)


def _ends(method: Method) -> Callable[[float, float, float], tuple[float, float]]:
    if method not in ("exact", "wilson"):
        raise InputError(f"method is {shown(method)}; give 'exact' or 'wilson'")
    return _clopper_pearson if method == "exact" else _wilson


def _clopper_pearson(hits: float, misses: float, tail: float) -> tuple[float, float]:
    # SciPy's own inverses are not used: in 1.17, betaincinv(1000, 1e10, 0.025) is far off.
    from scipy.special import betainc, betaincc  # slow to import

    return (
        _threshold(lambda p: betainc(hits, misses + 1, p) >= tail) if hits else 0.0,
        _threshold(lambda p: betaincc(hits + 1, misses, p) <= tail) if misses else 1.0,
    )


def _threshold(holds: Callable[[float], object]) -> float:
    """Return the least float from 0 to 1 from which on a condition holds, by bisection."""
    low, high = 0.0, 1.0
    while low < (middle := (low + high) / 2) < high:
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high


def _wilson(hits: float, misses: float, tail: float) -> tuple[float, float]:
    # The ends are the roots of a quadratic. The lower comes from their product, since the
    # usual difference would cancel.
    z, trials = -NormalDist().inv_cdf(tail), hits + misses
    upper = hits + z * z / 2 + z * math.sqrt(hits * misses / trials + z * z / 4)
    return (
        hits * hits / (trials * upper) if hits else 0.0,
        min(1.0, upper / (trials + z * z)) if misses else 1.0,
    )
