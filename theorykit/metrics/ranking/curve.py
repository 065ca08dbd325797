"""The ROC curve: its points, its areas, and the choice of a threshold."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias, overload

from theorykit.errors import InputError, UndefinedMetricError
from theorykit.metrics.columns import Column, Score, as_score, as_weights
from theorykit.metrics.confusion.matrix import ConfusionMatrix
from theorykit.metrics.exact import Array, Number, count, proportion, shares, shown
from theorykit.metrics.ranking import areas, geometry
from theorykit.metrics.ranking.lazy_sequence import Lazy
from theorykit.metrics.ranking.threshold_sweep import Sweep, labelled_scores, need_both_classes

#: An instance is called positive when `score > threshold`, or when `score >= threshold`.
Rule: TypeAlias = Literal[">", ">="]


@dataclass(frozen=True)
class OperatingPoint:
    """A threshold with the confusion matrix that it gives.

    The threshold is None only where no number would do: `score > threshold` cannot take in a
    score of minus infinity, and `score >= threshold` cannot leave out one of plus infinity.
    """

    threshold: Score | None
    matrix: ConfusionMatrix

    @property
    def fpr(self) -> Fraction:
        """The point's x."""
        return self.matrix.fpr

    @property
    def tpr(self) -> Fraction:
        """The point's y."""
        return self.matrix.tpr


@dataclass(frozen=True, repr=False)
class RocCurve:
    """What `roc_curve` returns: one point for each distinct score, after the point (0, 0).

    Curves of parts of the data add with `+`. A part may lack a class, so that is reported
    (as `UndefinedMetricError`) only when a rate is asked for.
    """

    _sweep: Sweep
    rule: Rule

    def __repr__(self) -> str:
        return f"<RocCurve of {len(self._steps)} points, for score {self.rule} threshold>"

    def __add__(self, other: RocCurve) -> RocCurve:
        if not isinstance(other, RocCurve):
            return NotImplemented
        if other.rule != self.rule:
            raise InputError("the curves have the rules > and >=; make both with the same rule")
        return RocCurve(self._sweep.merged(other._sweep), self.rule)

    def __radd__(self, other: Literal[0]) -> RocCurve:
        return self if other == 0 else NotImplemented  # `sum` starts from 0

    @property
    def _steps(self) -> range:
        return range(len(self._sweep.tp))

    def _defined(self, what: str = "the ROC curve") -> Sweep:
        need_both_classes(what, self._sweep.positives, self._sweep.negatives)
        return self._sweep

    def _threshold(self, step: int) -> Score | None:
        sweep = self._sweep
        index = step if self.rule == ">" else step - 1
        if 0 <= index < len(sweep.scores):
            return sweep.score(index)
        beyond, nearest = (-math.inf, -1) if self.rule == ">" else (math.inf, 0)
        return None if len(sweep.scores) and sweep.score(nearest) == beyond else beyond

    def _at_steps(self, steps: Sequence[int]) -> Sequence[OperatingPoint]:
        return Lazy(lambda i: OperatingPoint(self._threshold(i), self._sweep.matrix(i)), steps)

    def _steps_of(self, points: Sequence[OperatingPoint]) -> Sequence[int]:
        """Return the steps of the sweep at which some points lie."""
        assert isinstance(points, Lazy)
        return points.indices

    @property
    def points(self) -> Sequence[tuple[Fraction, Fraction]]:
        """Each `(fpr, tpr)`, from (0, 0) to (1, 1)."""
        sweep = self._defined()
        n, p = sweep.negatives, sweep.positives
        return Lazy(
            lambda i: (Fraction(int(sweep.fp[i]), n), Fraction(int(sweep.tp[i]), p)), self._steps
        )

    @property
    def operating_points(self) -> Sequence[OperatingPoint]:
        """The threshold and the confusion matrix of each of `points`."""
        return self._at_steps(self._steps)

    @property
    def precision_recall(self) -> Sequence[tuple[Fraction, Fraction]]:
        """`(recall, precision)` at each point but the first, where precision is 0/0."""
        if not self._sweep.positives:
            raise UndefinedMetricError("recall is undefined: there are no positives")
        return Lazy(lambda i: ((cm := self._sweep.matrix(i)).tpr, cm.precision), self._steps[1:])

    def to_numpy(self) -> tuple[Array, Array]:
        """Return FPR and TPR as arrays of floats, for plotting."""
        sweep = self._defined()
        return shares(sweep.fp, sweep.negatives), shares(sweep.tp, sweep.positives)

    def at(self, threshold: Score) -> ConfusionMatrix:
        """Return the confusion matrix at any threshold, which is compared exactly."""
        if (cut := as_score(threshold)) is None:
            raise InputError(f"threshold is {shown(threshold)}; give a number")

        def rejects(index: int) -> bool:
            score = self._sweep.score(index)
            return score <= cut if self.rule == ">" else score < cut

        return self._sweep.matrix(bisect_left(self._steps[:-1], True, key=rejects))

    @property
    def auc(self) -> Fraction:
        """The area under the curve, by trapezoids."""
        sweep = self._defined("AUC")
        return areas.area(sweep.fp, sweep.tp)

    def partial_auc(
        self,
        fpr: tuple[Number, Number] | None = None,
        tpr: tuple[Number, Number] | None = None,
        standardized: bool = False,
    ) -> Fraction:
        """Return the area under the curve over a range of FPR, or to its right over a range of TPR.

        `standardized` rescales it so that the diagonal has 1/2 and a perfect curve 1 (McClish).
        """
        if (fpr is None) == (tpr is None):
            raise InputError("give one range, either fpr=(lo, hi) or tpr=(lo, hi)")
        axis, ends = ("fpr", fpr) if tpr is None else ("tpr", tpr)
        lo, hi = _as_range(ends, axis)
        if lo == hi and standardized:
            raise UndefinedMetricError("a standardized area is undefined: the range is empty")
        return areas.partial_area(self._defined("AUC"), axis, lo, hi, standardized)

    @overload
    def average_precision(
        self, *, recall: tuple[Number, Number] = (0, 1), exact: Literal[True] = True
    ) -> Fraction: ...
    @overload
    def average_precision(
        self, *, recall: tuple[Number, Number] = (0, 1), exact: bool
    ) -> Fraction | float: ...
    def average_precision(
        self, *, recall: tuple[Number, Number] = (0, 1), exact: bool = True
    ) -> Fraction | float:
        """Return the stepwise area under `precision_recall`; a quick float if not `exact`.

        Over part of the `recall`, the area is not rescaled, so the parts add up to the whole.
        """
        return areas.average_precision(self._sweep, *_as_range(recall, "recall"), exact)

    def hull(self) -> Sequence[OperatingPoint]:
        """Return the corners of the convex hull, (0, 0) to (1, 1).

        Any costs are least at one of them.
        """
        return self._at_steps(geometry.hull(self._defined()))

    def best_by_youden(self) -> Sequence[OperatingPoint]:
        """Return every point with the greatest TPR - FPR, by rising FPR."""
        sweep = self._defined("Youden's J")
        return self._at_steps(
            geometry.best(sweep, Fraction(sweep.negatives), Fraction(sweep.positives))
        )

    def best_by_cost(
        self, *, fp: Number, fn: Number, prevalence: Number | None = None
    ) -> Sequence[OperatingPoint]:
        """Return every point of least expected cost, by rising FPR, for these costs of errors.

        `prevalence` is the share of positives where the classifier will be used, if that is not
        their share in the data.
        """
        sweep = self._defined()
        miss, alarm = Fraction(count(fn, "the cost fn")), Fraction(count(fp, "the cost fp"))
        if prevalence is not None:
            share = proportion(prevalence, "prevalence")
            miss, alarm = miss * share / sweep.positives, alarm * (1 - share) / sweep.negatives
        return self._at_steps(geometry.best(sweep, miss, alarm))

    def best_within_fpr(self, cap: Number) -> Sequence[OperatingPoint]:
        """Return every point with the greatest TPR among those with FPR <= cap, by rising FPR."""
        limit = proportion(cap, "the cap on FPR")
        return self._at_steps(geometry.best_within(self._defined(), limit))

    def best_within_recall(self, floor: Number) -> Sequence[OperatingPoint]:
        """Return every point of greatest precision with TPR >= floor, by rising FPR."""
        limit = proportion(floor, "the floor on recall")
        return self._at_steps(geometry.most_precise(self._defined(), limit))

    def dominates(self, other: RocCurve) -> bool:
        """Return whether this curve is nowhere below the other, and somewhere above it."""
        return geometry.dominates(self._defined(), other._defined())


def _as_range(ends: object, name: str) -> tuple[Fraction, Fraction]:
    if isinstance(ends, str) or not isinstance(ends, Collection) or len(ends) != 2:
        raise InputError(f"{name} is {shown(ends)}; give a range, such as (0, 0.1)")
    lo, hi = (proportion(end, f"an end of {name}") for end in ends)
    if lo > hi:
        raise InputError(f"{name} is {shown(ends)}; put the lower end first")
    return lo, hi


def roc_curve(
    y_true: Column,
    y_score: Column,
    positive: object = None,
    weights: Column | None = None,
    *,
    rule: Rule = ">",
) -> RocCurve:
    """Return the ROC curve.

    Higher scores mean positive; `rule` changes the thresholds, not the points.

    >>> curve = roc_curve([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.9])
    >>> [(p.threshold, str(p.fpr), str(p.tpr)) for p in curve.operating_points]
    [(0.9, '0', '0'), (0.4, '0', '1/2'), (0.1, '1/2', '1'), (-inf, '1', '1')]
    """
    if rule not in (">", ">="):
        raise InputError(f"rule is {shown(rule)}; give '>' or '>='")
    mask, scores = labelled_scores(y_true, y_score, positive)
    exact_weights = None if weights is None else as_weights(weights, mask)
    return RocCurve(Sweep.of(mask, scores, exact_weights), rule)
