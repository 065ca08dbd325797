"""The confusion matrix of k classes."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter
from typing import Literal, TypeAlias, cast

import numpy as np

from theorykit.errors import InputError, LimitError, UndefinedMetricError
from theorykit.metrics.columns import Column, as_array, as_weights, check_lengths
from theorykit.metrics.confusion.matrix import ConfusionMatrix
from theorykit.metrics.confusion.measures import MEASURES
from theorykit.metrics.exact import Array, Count, Number, add_up, count, shown
from theorykit.metrics.intervals import Method, rate_interval
from theorykit.metrics.labels import as_classes, class_indices, classes_of, ordered
from theorykit.metrics.surd import Surd, square_root

Value: TypeAlias = Fraction | Surd | float
#: An attribute of `ConfusionMatrix`, such as "f1", or a function such as `lambda m: m.f_beta(2)`.
Measure: TypeAlias = str | Callable[[ConfusionMatrix], Value]

MAX_CLASSES = 2000  # the matrix is dense
#: The measures that are attributes of a `ConfusionMatrix`, needing no parameter.
ATTRIBUTES = tuple(name for name in MEASURES if name != "f_beta")
#: Those that are also attributes of a `MulticlassMatrix`, needing no positive class.
SYMMETRIC = ("accuracy", "error_rate", "balanced_accuracy", "mcc", "kappa")
#: The methods that make one number of a measure's values for the classes.
MEANS = ("macro", "micro", "weighted")
#: For each weighting of kappa, the power of an error's distance that is its cost.
KAPPA_POWERS = {"linear": 1, "quadratic": 2}


def _as_function(measure: Measure) -> Callable[[ConfusionMatrix], Value]:
    if callable(measure):
        return measure
    if measure not in ATTRIBUTES:
        raise InputError(
            f"there is no measure {shown(measure)}; give a function of a ConfusionMatrix, "
            f"or one of {', '.join(ATTRIBUTES)}"
        )
    return attrgetter(measure)


@dataclass(frozen=True)
class MulticlassMatrix:
    """`counts[i][j]` instances of `classes[i]` were predicted to be of `classes[j]`.

    Matrices add with `+`, even when each has seen only some of the classes.

    >>> cm = MulticlassMatrix.from_labels(["a", "b", "c", "c"], ["a", "c", "c", "c"])
    >>> cm.counts, cm.macro("tpr")
    (((1, 0, 0), (0, 0, 1), (0, 0, 2)), Fraction(2, 3))
    """

    classes: tuple[Hashable, ...]
    counts: tuple[tuple[Count, ...], ...]

    def __post_init__(self) -> None:
        classes = as_classes(self.classes)
        counts = tuple(tuple(count(cell, "a count") for cell in row) for row in self.counts)
        if {len(counts), *map(len, counts)} != {len(classes)}:
            raise InputError(f"counts needs {len(classes)} rows and columns, one for each class")
        object.__setattr__(self, "classes", classes)
        object.__setattr__(self, "counts", counts)

    @classmethod
    def from_labels(
        cls,
        y_true: Column,
        y_pred: Column,
        classes: Column | None = None,
        weights: Column | None = None,
    ) -> MulticlassMatrix:
        """Count predictions. The classes are by default the labels that occur, in order."""
        actual, predicted = as_array(y_true, "y_true"), as_array(y_pred, "y_pred")
        check_lengths(y_true=actual, y_pred=predicted)
        names = classes_of(actual, predicted) if classes is None else as_classes(classes)
        if (k := len(names)) > MAX_CLASSES:
            raise LimitError(
                f"there are {k} classes, over the limit of {MAX_CLASSES}; "
                "if the predictions are scores, apply a threshold first"
            )
        rows = class_indices(actual, names, "y_true")
        cells = k * rows + class_indices(predicted, names, "y_pred")
        counts: Array
        if weights is None:
            counts = np.bincount(cells, minlength=k * k)
        else:
            exact = as_weights(weights, actual)
            counts = add_up(cells, exact.multiples, k * k).astype(object)
            counts *= Fraction(1, exact.denominator)
        return cls(names, tuple(map(tuple, counts.reshape(k, k).tolist())))

    def __add__(self, other: MulticlassMatrix) -> MulticlassMatrix:
        if not isinstance(other, MulticlassMatrix):
            return NotImplemented
        classes = self.classes
        if other.classes != classes:
            classes = ordered({*classes, *other.classes})
        counts = np.zeros((len(classes), len(classes)), dtype=object)
        for part in (self, other):
            places = np.array([classes.index(label) for label in part.classes], dtype=int)
            counts[np.ix_(places, places)] += np.array(part.counts, dtype=object)
        return MulticlassMatrix(classes, tuple(map(tuple, counts.tolist())))

    def __radd__(self, other: Literal[0]) -> MulticlassMatrix:
        return self if other == 0 else NotImplemented  # `sum` starts from 0

    @property
    def total(self) -> Count:
        """The number of instances, or their weight."""
        return count(sum(map(sum, self.counts)), "total")

    def one_vs_rest(self) -> dict[Hashable, ConfusionMatrix]:
        """Return for each class the two-class matrix in which it alone is positive."""
        matrices, total = {}, self.total
        for i, label in enumerate(self.classes):
            tp = self.counts[i][i]
            fn, fp = sum(self.counts[i]) - tp, sum(row[i] for row in self.counts) - tp
            matrices[label] = ConfusionMatrix(tp, fn, fp, total - tp - fn - fp)
        return matrices

    def macro(self, measure: Measure) -> Value:
        """Return the mean of a measure over `one_vs_rest`; undefined if it is so for any class.

        It is exact, except that a mean of irrational values is a float.
        """
        return self._mean(measure, [1] * len(self.classes))

    def weighted(self, measure: Measure) -> Value:
        """Return the mean of a measure, with each class weighted by its true instances."""
        return self._mean(measure, [sum(row) for row in self.counts])

    def _mean(self, measure: Measure, weights: list[Count]) -> Value:
        function = _as_function(measure)
        self._need_instances("a mean over the classes")
        total: Value = Fraction(0)
        for (label, matrix), weight in zip(self.one_vs_rest().items(), weights, strict=True):
            try:
                total = total + function(matrix) * weight if weight else total
            except UndefinedMetricError as error:
                raise UndefinedMetricError(f"for the class {shown(label)}, {error}") from None
        return total / sum(weights)

    def micro(self, measure: Measure) -> Value:
        """Return a measure of the sum of the `one_vs_rest` matrices."""
        return _as_function(measure)(sum(self.one_vs_rest().values(), ConfusionMatrix(0, 0, 0, 0)))

    def _need_instances(self, what: str) -> None:
        if not self.total:
            raise UndefinedMetricError(f"{what} is undefined: there are no instances")

    @property
    def accuracy(self) -> Fraction:
        """The share of the predictions that are right."""
        self._need_instances("accuracy")
        return Fraction(sum(row[i] for i, row in enumerate(self.counts)), self.total)

    @property
    def error_rate(self) -> Fraction:
        """The share of the predictions that are wrong."""
        return 1 - self.accuracy

    def interval(
        self, rate: str, level: Number = 0.95, method: Method = "exact"
    ) -> tuple[float, float]:
        """Return the confidence interval of "accuracy" or "error_rate"."""
        if rate not in ("accuracy", "error_rate"):
            raise InputError(
                f"rate is {shown(rate)}; give 'accuracy' or 'error_rate', "
                "or take one class from one_vs_rest()"
            )
        return rate_interval(getattr(self, rate) * self.total, self.total, level, method)

    @property
    def balanced_accuracy(self) -> Fraction:
        """The mean of the classes' recalls; undefined if a class has no true instance."""
        if len(self.classes) < 2:
            raise UndefinedMetricError("balanced_accuracy is undefined: it needs two classes")
        return cast(Fraction, self.macro("tpr"))

    def _chance_agreements(self) -> tuple[Fraction, Fraction, Fraction]:
        """Return how often two draws agree: label and prediction, two labels, two predictions."""
        self._need_instances("agreement")
        total = self.total
        actual = [Fraction(sum(row), total) for row in self.counts]
        predicted = [Fraction(sum(column), total) for column in zip(*self.counts, strict=True)]

        def agreement(first: list[Fraction], second: list[Fraction]) -> Fraction:
            return sum((p * q for p, q in zip(first, second, strict=True)), Fraction(0))

        return (
            agreement(actual, predicted),
            agreement(actual, actual),
            agreement(predicted, predicted),
        )

    @property
    def kappa(self) -> Fraction:
        """Cohen's kappa of all the classes."""
        chance, _, _ = self._chance_agreements()
        if chance == 1:
            raise UndefinedMetricError("kappa is undefined: only one class occurs")
        return (self.accuracy - chance) / (1 - chance)

    def weighted_kappa(self, weights: Literal["linear", "quadratic"]) -> Fraction:
        """Return kappa where an error costs its distance in `classes`, or the square of that.

        Give `classes=` in their order, unless the sorted labels that occur are the whole scale.

        >>> MulticlassMatrix.from_labels([0, 1, 2, 2], [0, 2, 2, 0]).weighted_kappa("linear")
        Fraction(1, 4)
        """
        if weights not in tuple(KAPPA_POWERS):
            raise InputError(f"weights is {shown(weights)}; give 'linear' or 'quadratic'")
        self._need_instances("kappa")
        places, counts = np.arange(len(self.classes)), np.array(self.counts, dtype=object)
        costs = (abs(places[:, None] - places) ** KAPPA_POWERS[weights]).astype(object)
        if not (by_chance := counts.sum(axis=1) @ costs @ counts.sum(axis=0)):
            raise UndefinedMetricError("kappa is undefined: only one class occurs")
        return 1 - Fraction(self.total * (costs * counts).sum(), by_chance)

    @property
    def mcc(self) -> Fraction | Surd:
        """The correlation of one-hot labels and predictions, which for two classes is the MCC."""
        chance, labels, predictions = self._chance_agreements()
        if 1 in (labels, predictions):
            raise UndefinedMetricError(
                "mcc is undefined: the labels or the predictions are all of one class"
            )
        covariance = self.accuracy - chance
        size = square_root(covariance**2 / ((1 - labels) * (1 - predictions)))
        return -size if covariance < 0 else size
