"""The exact value of a named metric, and how near a float is to it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from theorykit import metrics
from theorykit.errors import InputError, UndefinedMetricError
from theorykit.metrics.columns import Column
from theorykit.metrics.confusion.multiclass import SYMMETRIC
from theorykit.metrics.exact import Number, fraction, shown
from theorykit.metrics.named import OF_CLASSES, OF_SCORES, OF_TABLES

Exact: TypeAlias = Fraction | metrics.Surd | float

TOLERANCE = 1e-9
_LONGEST_FRACTION = 64  # bits of a denominator that is still printed
#: The metrics of scores, by their names without case, punctuation or a final "score".
_SPELLINGS = {
    **dict.fromkeys(("auc", "rocauc", "aucroc", "auroc"), "auc"),
    **dict.fromkeys(("averageprecision", "ap"), "average_precision"),
    **dict.fromkeys(("brier", "brierloss", "brierscoreloss"), "brier_score"),
    **dict.fromkeys(("logloss", "crossentropy", "binarycrossentropy"), "log_loss"),
    **dict.fromkeys(("multiclassauc", "aucovr", "rocaucovr"), "multiclass_auc"),
    **dict.fromkeys(("handtillauc", "aucovo", "rocaucovo"), "hand_till_auc"),
}
#: What stands for the metric's name when the reference is the user's own: the second argument.
OWN = ("scores", "predictions")
MAX_CLASSES = 10


@dataclass(frozen=True)
class Metric:
    """A metric of scores or of probabilities, or a measure of the confusion matrix.

    `classes` is 0 if class 1 is positive, and otherwise the number of classes, none positive.
    Scores of several classes are a table, with a column for each.

    >>> Metric.named("Recall").exact([1, 1, 0], [1, 0, 0])
    Fraction(1, 2)
    """

    name: str
    beta: Fraction | None = None
    classes: int = 0

    @classmethod
    def named(cls, name: str, beta: Number | None = None, classes: int | None = None) -> Metric:
        """Return the metric with this name or alias. F-beta, and only F-beta, takes `beta`."""
        if not isinstance(name, str):
            raise InputError(f"metric is {shown(name)}; give a name, such as 'auc' or 'f1'")
        key = "".join(filter(str.isalnum, name.casefold())).removesuffix("score")
        found = (
            name
            if name in (*OF_CLASSES, *OF_TABLES, *OWN)
            else _SPELLINGS.get(key) or _measure(name)
        )
        if found == "auc" and classes not in (None, 2):
            found = "multiclass_auc"
        size = _class_count(found, classes)
        if beta is None:
            if found == "f_beta":
                raise InputError("f_beta needs a beta; give the one that the function uses")
            return cls(found, classes=size)
        if found != "f_beta":
            raise InputError(f"{found} has no beta; leave it out, or use f_beta")
        if (exact := fraction(beta, "beta")) <= 0:
            raise InputError(f"beta is {shown(beta)}; give a number above 0")
        return cls(found, exact)

    @property
    def ranks(self) -> bool:
        """Whether the metric takes scores, rather than predicted labels."""
        return self.name in (*OF_SCORES, *OF_TABLES, "scores")

    @property
    def takes_probabilities(self) -> bool:
        """Whether the scores must be from 0 to 1, and their values count, not only their order."""
        return self.name in OF_SCORES and OF_SCORES[self.name][1] == "probabilities"

    @property
    def width(self) -> int:
        """The number of columns of scores, or 0 if the second argument is not a table."""
        return self.classes if self.ranks else 0

    @property
    def second(self) -> str:
        """The name of the argument after `y_true`."""
        return "y_score" if self.ranks else "y_pred"

    def exact(self, y_true: Column, values: Column, weights: Column | None = None) -> Exact | None:
        """Return the value, or None where there is none: 0/0, or a score that is NaN."""
        if self.name in OWN:
            raise InputError(f"{self.name!r} is not a metric; name one, or give audit a reference")
        if self.ranks and np.any((scores := np.asarray(values)) != scores):
            return None
        try:
            if self.name in OF_TABLES:
                return _of_table(self.name, y_true, values)
            if self.takes_probabilities:  # a float32 means its value here, not its printed digits
                table = {"classes": range(self.width)} if self.width else {}
                function, _ = OF_SCORES[self.name]
                value = function(y_true, np.asarray(values, float), weights=weights, **table)
            elif self.classes:
                many = metrics.MulticlassMatrix.from_labels(y_true, values, weights=weights)
                value = OF_CLASSES[self.name](many)
            elif self.ranks:
                value = getattr(metrics, self.name)(y_true, values, weights=weights)
            else:
                matrix = metrics.ConfusionMatrix.from_labels(y_true, values, weights=weights)
                value = getattr(matrix, self.name)
            result: Exact = value if self.beta is None else value(self.beta)
        except UndefinedMetricError:
            return None
        return result


def _of_table(name: str, y_true: Column, table: Column) -> Fraction | None:
    """Return a multi-class AUC, or None if there are more columns than classes that occur."""
    shape = np.asarray(table).shape
    if len(shape) == 2 and len(set(y_true)) < shape[1]:
        return None
    return metrics.multiclass_auc(y_true, table, method=OF_TABLES[name])


def _class_count(name: str, classes: int | None) -> int:
    if classes is not None and not (isinstance(classes, int) and 2 <= classes <= MAX_CLASSES):
        raise InputError(f"classes is {shown(classes)}; give an integer from 2 to {MAX_CLASSES}")
    if name in (*OF_CLASSES, *OF_TABLES) and name not in SYMMETRIC:
        return classes or 3
    if classes is None or classes == 2:
        return 0
    if name not in (*SYMMETRIC, *OWN, "log_loss"):
        raise InputError(
            f"{name} is for two classes; for more, give a mean such as f1_macro, "
            f"or one of {', '.join(SYMMETRIC)}, linear_kappa, quadratic_kappa, "
            f"log_loss, {', '.join(OF_TABLES)}"
        )
    return classes


def _measure(name: str) -> str:
    from theorykit.catalog import lookup_metric  # the audited process has no use for formulas

    try:
        return lookup_metric(name).name
    except InputError as error:
        others = f"for scores: {', '.join(OF_SCORES)}; for more classes: f1_macro, multiclass_auc"
        raise InputError(f"{error} ({others})") from None


def close(got: float, expected: Exact | float, tolerance: float) -> bool:
    """Return whether two numbers differ by at most `tolerance`, which is relative above 1.

    >>> close(0.1 + 0.2, Fraction(3, 10), 1e-9), close(0.1 + 0.2, Fraction(3, 10), 0)
    (True, False)
    """
    return math.isclose(got, float(expected), rel_tol=tolerance, abs_tol=tolerance)


def as_tolerance(value: float) -> float:
    """Check that a tolerance is a number from 0 to below 1."""
    if not 0 <= (exact := fraction(value, "tolerance")) < 1:
        raise InputError(f"tolerance is {shown(value)}; give a number from 0 to below 1")
    return float(exact)


def spelled(value: Exact | None) -> str:
    """Return an exact value as text: a fraction if that is short, and otherwise the nearest float.

    >>> spelled(Fraction(2, 3)), spelled(Fraction(2**70, 3**45)), spelled(None)
    ('2/3', '0.39961633651698114', 'undefined')
    """
    if value is None:
        return "undefined"
    if isinstance(value, Fraction) and value.denominator.bit_length() <= _LONGEST_FRACTION:
        return str(value)
    return repr(float(value))
