"""DeLong's variance of the AUC, and the paired test of two AUCs.

An instance's placement is the share of the other class that it is ranked rightly against, a tie
counting one half. Either class's placements have the AUC as their mean, and the AUC's variance
is the sum, over the two classes, of the variance of that mean. Ranks give every placement from
one sort, where the definition would visit every pair.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from statistics import NormalDist

import numpy as np

from theorykit.errors import UndefinedMetricError
from theorykit.metrics.columns import Column, as_scores, check_lengths
from theorykit.metrics.comparison.alternatives import Alternative, check_alternative, p_value
from theorykit.metrics.exact import Array, Number, dot
from theorykit.metrics.intervals import tail_of
from theorykit.metrics.labels import positive_rows
from theorykit.metrics.ranking.sort_keys import levels
from theorykit.metrics.ranking.threshold_sweep import Sweep, labelled_scores, need_both_classes
from theorykit.metrics.surd import Surd, square_root


@dataclass(frozen=True)
class AucEstimate:
    """An AUC with DeLong's estimate of its variance."""

    auc: Fraction
    variance: Fraction

    @property
    def standard_error(self) -> Fraction | Surd:
        """The square root of the variance."""
        return square_root(self.variance)

    def interval(self, level: Number = 0.95) -> tuple[float, float]:
        """Return the normal confidence interval, cut off at 0 and 1."""
        return _interval(self.auc, self.variance, level, least=0.0)


@dataclass(frozen=True)
class AucComparison:
    """Two AUCs on the same instances, with the variance of their difference."""

    auc_a: Fraction
    auc_b: Fraction
    variance: Fraction
    alternative: Alternative = "two-sided"

    @property
    def difference(self) -> Fraction:
        """`auc_a - auc_b`."""
        return self.auc_a - self.auc_b

    @property
    def z(self) -> float:
        """The difference in standard errors; 0 for equal AUCs."""
        if not self.difference:
            return 0.0
        if not self.variance:
            raise UndefinedMetricError(
                "z is undefined: the AUCs differ, but the estimated variance of the difference is 0"
            )
        return float(self.difference / square_root(self.variance))

    @property
    def p_value(self) -> float:
        """The p-value of `z`, for the `alternative`."""
        return p_value(lambda z: math.erfc(z / math.sqrt(2)) / 2, self.z, self.alternative)

    def interval(self, level: Number = 0.95) -> tuple[float, float]:
        """Return the two-sided normal interval of the difference, cut off at -1 and 1."""
        return _interval(self.difference, self.variance, level, least=-1.0)


def _interval(
    centre: Fraction, variance: Fraction, level: Number, least: float
) -> tuple[float, float]:
    margin = -NormalDist().inv_cdf(tail_of(level)) * float(square_root(variance))
    return max(least, centre - margin), min(1.0, centre + margin)


def delong(y_true: Column, y_score: Column, positive: object = None) -> AucEstimate:
    """Return the AUC and its variance. Each class needs two instances.

    >>> delong([0, 0, 1, 0, 0, 1, 1, 1], range(8))
    AucEstimate(auc=Fraction(7, 8), variance=Fraction(1, 48))
    """
    sweep = Sweep.of(*labelled_scores(y_true, y_score, positive))
    of_positive, of_negative = _placements(sweep)
    placements = of_positive.repeat(np.diff(sweep.tp)), of_negative.repeat(np.diff(sweep.fp))
    return AucEstimate(_mean(*placements), _variance(*placements))


def compare_auc(
    y_true: Column,
    score_a: Column,
    score_b: Column,
    positive: object = None,
    *,
    alternative: Alternative = "two-sided",
) -> AucComparison:
    """Return DeLong's paired test of two scorings of the same instances.

    With `alternative="greater"`, a small p-value is evidence that a has the greater AUC.

    >>> compare_auc([0, 0, 1, 1], [1, 2, 3, 4], [1, 3, 2, 4]).difference
    Fraction(1, 4)
    """
    (mask,) = positive_rows({"y_true": y_true}, positive)
    a, b = as_scores(score_a, "score_a"), as_scores(score_b, "score_b")
    check_lengths(y_true=mask, score_a=a, score_b=b)
    first, second = _row_placements(mask, a), _row_placements(mask, b)
    variance = _variance(first[0] - second[0], first[1] - second[1])
    return AucComparison(_mean(*first), _mean(*second), variance, check_alternative(alternative))


def _placements(sweep: Sweep) -> tuple[Array, Array]:
    """Return each class's placements at each score, times twice the other class's size."""
    need_both_classes("AUC", sweep.positives, sweep.negatives)
    return 2 * sweep.negatives - sweep.fp[:-1] - sweep.fp[1:], sweep.tp[:-1] + sweep.tp[1:]


def _row_placements(positive: Array, scores: Array) -> tuple[Array, Array]:
    """Return the placement of each positive row and of each negative row, in their order."""
    _, ranks = levels(scores)
    of_positive, of_negative = _placements(Sweep.of(positive, ranks))
    return of_positive[::-1][ranks[positive]], of_negative[::-1][ranks[~positive]]


def _mean(positives: Array, negatives: Array) -> Fraction:
    return Fraction(int(positives.sum()), 2 * len(positives) * len(negatives))


def _variance(positives: Array, negatives: Array) -> Fraction:
    total = Fraction(0)
    for name, own in (("positive", positives), ("negative", negatives)):
        size, others = len(own), len(positives) + len(negatives) - len(own)
        if size < 2:
            raise UndefinedMetricError(
                f"DeLong's variance is undefined: there is one {name}, and it needs two"
            )
        sample_variance = Fraction(size * dot(own, own) - int(own.sum()) ** 2, size * (size - 1))
        total += sample_variance / (2 * others) ** 2 / size
    return total
