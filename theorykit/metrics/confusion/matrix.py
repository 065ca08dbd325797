"""The confusion matrix of two classes, and its measures as exact numbers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import numpy as np

from theorykit.errors import InputError, UndefinedMetricError
from theorykit.metrics.columns import Column, as_weights, check_lengths
from theorykit.metrics.confusion import measures
from theorykit.metrics.exact import Count, Number, count, fraction, shown
from theorykit.metrics.intervals import Method, rate_interval
from theorykit.metrics.labels import positive_rows
from theorykit.metrics.surd import Surd

_CELLS = ("tp", "fn", "fp", "tn")


@dataclass(frozen=True)
class _Tally:
    """A count on which a rate's formula gives its numerator and denominator, unreduced."""

    count: Count

    def __add__(self, other: _Tally) -> _Tally:
        return _Tally(self.count + other.count)

    def __truediv__(self, other: _Tally) -> tuple[Count, Count]:
        return self.count, other.count


@dataclass(frozen=True)
class ConfusionMatrix:
    """The four counts of a two-class prediction; with weights, they may be Fractions.

    A measure that would divide by zero raises `UndefinedMetricError`. Matrices add with `+`.

    >>> cm = ConfusionMatrix(tp=3, fn=1, fp=2, tn=2)
    >>> cm.tpr, cm.precision
    (Fraction(3, 4), Fraction(3, 5))
    """

    tp: Count
    fn: Count
    fp: Count
    tn: Count

    def __post_init__(self) -> None:
        for cell in _CELLS:
            object.__setattr__(self, cell, count(getattr(self, cell), cell))

    @classmethod
    def from_labels(
        cls, y_true: Column, y_pred: Column, positive: object = None, weights: Column | None = None
    ) -> ConfusionMatrix:
        """Count predictions. `positive` may be left out for booleans, 0/1 and -1/1.

        >>> ConfusionMatrix.from_labels(["spam", "ham"], ["spam", "spam"], positive="spam")
        ConfusionMatrix(tp=1, fn=0, fp=1, tn=0)
        """
        actual, predicted = positive_rows({"y_true": y_true, "y_pred": y_pred}, positive)
        check_lengths(y_true=actual, y_pred=predicted)
        cells = [row & column for row in (actual, ~actual) for column in (predicted, ~predicted)]
        if weights is None:
            return cls(*(int(np.count_nonzero(cell)) for cell in cells))
        return cls(*map(as_weights(weights, actual).total, cells))

    def __add__(self, other: ConfusionMatrix) -> ConfusionMatrix:
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        return ConfusionMatrix(*(getattr(self, cell) + getattr(other, cell) for cell in _CELLS))

    def __radd__(self, other: Literal[0]) -> ConfusionMatrix:
        return self if other == 0 else NotImplemented  # `sum` starts from 0

    def _value(self, measure: Callable[..., Fraction], *parameters: Fraction) -> Fraction:
        try:
            return measure(*(Fraction(getattr(self, cell)) for cell in _CELLS), *parameters)
        except ZeroDivisionError:
            empty = " = ".join(cell.upper() for cell in _CELLS if not getattr(self, cell))
            raise UndefinedMetricError(
                f"{measure.__name__} is undefined: it divides by zero, because {empty} = 0"
            ) from None

    def interval(
        self, rate: str, level: Number = 0.95, method: Method = "exact"
    ) -> tuple[float, float]:
        """Return a rate's confidence interval: Clopper and Pearson's, or Wilson's.

        The cells must count independent instances; a sum of weights is not such a count.

        >>> [round(end, 3) for end in ConfusionMatrix(45, 15, 10, 130).interval("tpr")]
        [0.621, 0.853]
        """
        if rate not in measures.RATES:
            raise InputError(f"{shown(rate)} is not a rate; give {', '.join(measures.RATES)}")
        measure = measures.MEASURES[rate]
        self._value(measure)  # a rate that is 0/0 has no interval
        hits, trials = measure(*(_Tally(getattr(self, cell)) for cell in _CELLS))
        return rate_interval(hits, trials, level, method)

    @property
    def total(self) -> Count:
        """The number of instances, or their weight."""
        return count(self.tp + self.fn + self.fp + self.tn, "total")

    @property
    def tpr(self) -> Fraction:
        """True positive rate, also called recall and sensitivity."""
        return self._value(measures.tpr)

    @property
    def tnr(self) -> Fraction:
        """True negative rate, also called specificity."""
        return self._value(measures.tnr)

    @property
    def fpr(self) -> Fraction:
        """False positive rate."""
        return self._value(measures.fpr)

    @property
    def fnr(self) -> Fraction:
        """False negative rate."""
        return self._value(measures.fnr)

    @property
    def accuracy(self) -> Fraction:
        """The share of the predictions that are right."""
        return self._value(measures.accuracy)

    @property
    def error_rate(self) -> Fraction:
        """The share of the predictions that are wrong."""
        return self._value(measures.error_rate)

    @property
    def precision(self) -> Fraction:
        """Precision, also called positive predictive value."""
        return self._value(measures.precision)

    @property
    def npv(self) -> Fraction:
        """Negative predictive value, the precision of the negative class."""
        return self._value(measures.npv)

    @property
    def f1(self) -> Fraction:
        """The F1 score."""
        return self._value(measures.f1)

    def f_beta(self, beta: Number) -> Fraction:
        """Return the F score in which recall matters `beta` times as much as precision."""
        if (exact := fraction(beta, "beta")) <= 0:
            raise InputError(f"beta is {shown(beta)}; give a number above 0")
        return self._value(measures.f_beta, exact)

    @property
    def jaccard(self) -> Fraction:
        """The Jaccard index, also called intersection over union."""
        return self._value(measures.jaccard)

    @property
    def g_mean(self) -> Fraction | Surd:
        """The geometric mean of TPR and TNR: a Fraction if it is rational, else a Surd."""
        return self._value(measures.g_mean)

    @property
    def balanced_accuracy(self) -> Fraction:
        """The mean of TPR and TNR."""
        return self._value(measures.balanced_accuracy)

    @property
    def youden_j(self) -> Fraction:
        """Youden's J, which is TPR - FPR."""
        return self._value(measures.youden_j)

    @property
    def mcc(self) -> Fraction | Surd:
        """Matthews correlation coefficient: a Fraction if it is rational, else a Surd."""
        return self._value(measures.mcc)

    @property
    def kappa(self) -> Fraction:
        """Cohen's kappa."""
        return self._value(measures.kappa)

    @property
    def positive_likelihood_ratio(self) -> Fraction:
        """TPR / FPR."""
        return self._value(measures.positive_likelihood_ratio)

    @property
    def negative_likelihood_ratio(self) -> Fraction:
        """FNR / TNR."""
        return self._value(measures.negative_likelihood_ratio)

    @property
    def prevalence(self) -> Fraction:
        """The share of the instances that are positive."""
        return self._value(measures.prevalence)
