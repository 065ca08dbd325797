"""Each measure of a confusion matrix, written once, in the order that textbooks write it.

Given Fractions a function computes its measure. Given symbols (the variables of a formula tree,
or SymPy's) it yields its own formula, which the catalog publishes.

>>> tpr(*map(Fraction, (3, 1, 2, 2)))
Fraction(3, 4)
>>> import sympy
>>> tpr(*sympy.symbols("TP FN FP TN"))
TP/(FN + TP)
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, Protocol, Self, TypeVar

from theorykit.metrics.surd import square_root


class Arithmetic(Protocol):
    """What a measure asks of its arguments."""

    def __add__(self, other: Self, /) -> Self: ...
    def __radd__(self, other: int, /) -> Self: ...
    def __sub__(self, other: Self | int, /) -> Self: ...
    def __mul__(self, other: Self, /) -> Self: ...
    def __rmul__(self, other: int, /) -> Self: ...
    def __truediv__(self, other: Self | int, /) -> Self: ...
    def __pow__(self, other: int, /) -> Self: ...


T = TypeVar("T", bound=Arithmetic)


def _sqrt(value: Any) -> Any:
    return square_root(value) if isinstance(value, Fraction) else value ** Fraction(1, 2)


def tpr(tp: T, fn: T, fp: T, tn: T) -> T:
    """True positive rate: the share of the positives that are found."""
    return tp / (tp + fn)


def tnr(tp: T, fn: T, fp: T, tn: T) -> T:
    """True negative rate: the share of the negatives that are rejected."""
    return tn / (tn + fp)


def fpr(tp: T, fn: T, fp: T, tn: T) -> T:
    """False positive rate: the share of the negatives that raise an alarm."""
    return fp / (fp + tn)


def fnr(tp: T, fn: T, fp: T, tn: T) -> T:
    """False negative rate: the share of the positives that are missed."""
    return fn / (fn + tp)


def accuracy(tp: T, fn: T, fp: T, tn: T) -> T:
    """Accuracy: the share of the predictions that are right."""
    return (tp + tn) / (tp + tn + fp + fn)


def error_rate(tp: T, fn: T, fp: T, tn: T) -> T:
    """Error rate: the share of the predictions that are wrong."""
    return (fp + fn) / (tp + tn + fp + fn)


def precision(tp: T, fn: T, fp: T, tn: T) -> T:
    """Precision: the share of the positive predictions that are right."""
    return tp / (tp + fp)


def npv(tp: T, fn: T, fp: T, tn: T) -> T:
    """Negative predictive value: the share of the negative predictions that are right."""
    return tn / (tn + fn)


def f1(tp: T, fn: T, fp: T, tn: T) -> T:
    """F1 score: the harmonic mean of precision and recall, and 0 if TP alone is 0."""
    return 2 * tp / (2 * tp + fp + fn)


def f_beta(tp: T, fn: T, fp: T, tn: T, beta: T) -> T:
    """F-beta score: as F1, but recall matters `beta` times as much as precision."""
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp)


def jaccard(tp: T, fn: T, fp: T, tn: T) -> T:
    """Jaccard index: the intersection of the true and the predicted positives over their union."""
    return tp / (tp + fp + fn)


def balanced_accuracy(tp: T, fn: T, fp: T, tn: T) -> T:
    """Balanced accuracy: the mean of the two classes' recalls."""
    return (tpr(tp, fn, fp, tn) + tnr(tp, fn, fp, tn)) / 2


def g_mean(tp: T, fn: T, fp: T, tn: T) -> T:
    """G-mean: the geometric mean of the two classes' recalls."""
    root: T = _sqrt(tpr(tp, fn, fp, tn) * tnr(tp, fn, fp, tn))
    return root


def youden_j(tp: T, fn: T, fp: T, tn: T) -> T:
    """Youden's J: the height of a ROC point above the diagonal."""
    return tpr(tp, fn, fp, tn) + tnr(tp, fn, fp, tn) - 1


def mcc(tp: T, fn: T, fp: T, tn: T) -> T:
    """Matthews correlation coefficient: Pearson's correlation of labels and predictions."""
    root: T = _sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    return (tp * tn - fp * fn) / root


def kappa(tp: T, fn: T, fp: T, tn: T) -> T:
    """Cohen's kappa: agreement beyond chance, as a share of the most that is possible."""
    return 2 * (tp * tn - fp * fn) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))


def positive_likelihood_ratio(tp: T, fn: T, fp: T, tn: T) -> T:
    """Positive likelihood ratio: the factor by which a positive prediction moves the odds."""
    return tpr(tp, fn, fp, tn) / fpr(tp, fn, fp, tn)


def negative_likelihood_ratio(tp: T, fn: T, fp: T, tn: T) -> T:
    """Negative likelihood ratio: the factor by which a negative prediction moves the odds."""
    return fnr(tp, fn, fp, tn) / tnr(tp, fn, fp, tn)


def prevalence(tp: T, fn: T, fp: T, tn: T) -> T:
    """Prevalence: the share of the instances that are positive."""
    return (tp + fn) / (tp + tn + fp + fn)


#: Every measure by name. Each takes `tp, fn, fp, tn`; `f_beta` then takes `beta`.
MEASURES: Mapping[str, Callable[..., Any]] = {
    measure.__name__: measure
    for measure in (
        *(accuracy, error_rate, tpr, tnr, fpr, fnr, precision, npv, f1, f_beta, jaccard),
        *(balanced_accuracy, g_mean, youden_j, mcc, kappa),
        *(positive_likelihood_ratio, negative_likelihood_ratio, prevalence),
    )
}
#: The measures that are a share of some of the instances, and so have a binomial interval.
RATES = tuple(
    measure.__name__
    for measure in (accuracy, error_rate, tpr, tnr, fpr, fnr, precision, npv, jaccard, prevalence)
)
