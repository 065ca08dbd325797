"""A metric as cross-validation uses it: what it asks of a model, and how it measures that."""

from __future__ import annotations

import inspect
import math
import re
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias

import numpy as np

from theorykit.errors import InputError, UndefinedMetricError, did_you_mean
from theorykit.metrics.columns import as_array
from theorykit.metrics.confusion.matrix import ConfusionMatrix
from theorykit.metrics.confusion.multiclass import ATTRIBUTES, SYMMETRIC, MulticlassMatrix
from theorykit.metrics.exact import fraction, shown
from theorykit.metrics.forecasts import log_loss
from theorykit.metrics.labels import classes_of, positive_rows
from theorykit.metrics.named import OF_CLASSES, OF_SCORES, OF_TABLES, Output
from theorykit.metrics.ranking.multiclass_auc import multiclass_auc
from theorykit.metrics.surd import Surd
from theorykit.metrics.validation.results import Outcome

#: A name, or a function `(y_true, predictions)`.
Metric: TypeAlias = str | Callable[[Any, Any], Any]
#: Whether a metric function takes scores, or which kind.
UseScores: TypeAlias = bool | Literal["probabilities", "decision"]

#: Names, in or of a metric function, that show what it takes. The first to match decides.
_SIGNS: dict[Output, re.Pattern[str]] = {
    "probabilities": re.compile(r"prob|brier|log_?loss|entropy|calibrat", re.IGNORECASE),
    "scores": re.compile(r"decision|margin|logit|hinge|auc|average_precision", re.IGNORECASE),
}
_NAMES = (*OF_SCORES, *OF_TABLES, *ATTRIBUTES, *OF_CLASSES)
_FUNCTIONS = {
    "multiclass_auc": multiclass_auc,
    **{name: function for name, (function, _) in OF_SCORES.items()},
}


@dataclass(frozen=True)
class Scorer:
    """`measure(y_true, output)` is the metric's value. `name` is "" for a user's function."""

    name: str
    needs: Output
    measure: Callable[[Any, Any], Any]

    def outcome(self, y_true: Any, output: Any) -> Outcome:
        """Return the value, or the reason that there is none."""
        try:
            value = self.measure(y_true, output)
        except UndefinedMetricError as error:
            return error.with_traceback(None)
        return value if self.name else as_outcome(value)


def as_outcome(value: Any) -> Outcome:
    """Read a value from a user's function: a float is the decimal that it prints as."""
    if isinstance(value, float | np.floating) and math.isnan(value):
        return UndefinedMetricError("the metric is NaN")
    return value if isinstance(value, Surd) else fraction(value, "the metric's value")


def scorer(metric: Metric, y: Any, positive: object, use_scores: UseScores) -> Scorer:
    """Return the scorer of a metric. A fault in the labels is reported here, before any fitting."""
    name = next((name for name, function in _FUNCTIONS.items() if metric is function), metric)
    if callable(name):
        if use_scores:
            positive_rows({"y": y}, positive)
        return Scorer("", _needs(name, use_scores), name)
    if name not in _NAMES:
        listed = ", ".join([*OF_SCORES, *OF_TABLES, *ATTRIBUTES, "quadratic_kappa", "f1_macro"])
        remedy = f"give a function (y_true, predictions), or a name such as {listed}"
        raise InputError(
            f"there is no metric {shown(name)}; {did_you_mean(str(name), _NAMES, remedy)}"
        )
    if name in OF_TABLES:
        of_table = partial(multiclass_auc, classes=sorted_labels(y), method=OF_TABLES[name])
        return Scorer(name, "table", of_table)
    if name == "log_loss" and positive is None and not _is_zero_and_one(sorted_labels(y)):
        return Scorer(name, "table", partial(log_loss, classes=sorted_labels(y)))
    if name in OF_CLASSES and (positive is None or name not in SYMMETRIC):
        return Scorer(name, "labels", partial(_of_classes, name, sorted_labels(y)))
    positive_rows({"y": y}, positive)
    if name in OF_SCORES:
        function, needs = OF_SCORES[name]
        return Scorer(name, needs, partial(function, positive=positive))
    return Scorer(name, "labels", partial(_of_two_classes, name, positive))


def _is_zero_and_one(labels: tuple[Hashable, ...]) -> bool:
    return set(labels) <= {0, 1} or set(labels) <= {-1, 1}


def _needs(function: Callable[..., Any], use_scores: UseScores) -> Output:
    """Return what to ask the model for. Decision values need a sign that they are wanted."""
    if use_scores in ("probabilities", "decision"):
        return "probabilities" if use_scores == "probabilities" else "scores"
    if isinstance(use_scores, str):
        raise InputError(
            f"use_scores is {shown(use_scores)}; give True, 'probabilities' or 'decision'"
        )
    if not use_scores:
        return "labels"
    inner = function.func if isinstance(function, partial) else function
    names, second = [getattr(inner, "__name__", type(inner).__name__)], ""
    with suppress(TypeError, ValueError):  # compiled code may not tell its signature
        _, second, *_ = inspect.signature(function).parameters
    if inspect.isfunction(inner) and not hasattr(inner, "__wrapped__"):
        names += inner.__code__.co_names
    for needs, sign in _SIGNS.items():
        if any(map(sign.search, [*names, second])):
            return needs
    return "probabilities" if second == "p" or second.startswith("p_") else "either"


def sorted_labels(y: Any) -> tuple[Hashable, ...]:
    """Return the classes of all the data, by which every fold is measured."""
    return classes_of(as_array(y, "y"))


def _of_two_classes(name: str, positive: object, y_true: Any, y_pred: Any) -> Any:
    return getattr(ConfusionMatrix.from_labels(y_true, y_pred, positive), name)


def _of_classes(name: str, classes: tuple[Hashable, ...], y_true: Any, y_pred: Any) -> Any:
    known = set(classes)
    if strangers := [c for c in classes_of(as_array(y_pred, "y_pred")) if c not in known]:
        raise InputError(
            f"the model predicted {shown(strangers[0])}, which is not a label in y; "
            f"{name} needs predicted labels, not scores"
        )
    # These do not depend on absent classes, and a fold's own classes make a smaller matrix.
    own = name in ("accuracy", "error_rate", "mcc", "kappa")
    return OF_CLASSES[name](MulticlassMatrix.from_labels(y_true, y_pred, None if own else classes))
