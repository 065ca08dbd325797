"""k-fold cross-validation, with exact summaries."""

from __future__ import annotations

import math
import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np

from theorykit.errors import InputError, UndefinedMetricError
from theorykit.metrics.columns import as_array
from theorykit.metrics.confusion.matrix import ConfusionMatrix
from theorykit.metrics.confusion.multiclass import ATTRIBUTES, SYMMETRIC, MulticlassMatrix
from theorykit.metrics.exact import Array, fraction, shown
from theorykit.metrics.labels import positive_rows
from theorykit.metrics.ranking.auc import auc, average_precision
from theorykit.metrics.surd import Surd, square_root
from theorykit.metrics.validation.estimators import fitted, positive_scores, split_features, take
from theorykit.metrics.validation.folds import KFold, row_count

#: A value, or the error that says why there is none.
_Outcome: TypeAlias = Fraction | Surd | UndefinedMetricError
_Metric: TypeAlias = Callable[[Any, Any], Any]

_OF_SCORES: dict[str, Callable[..., Any]] = {"auc": auc, "average_precision": average_precision}


@dataclass(frozen=True)
class CrossValidation:
    """A metric's value on each fold, and their summaries.

    The summaries are exact, except that those of irrational MCCs are floats. If the metric is
    undefined on any fold, they raise `UndefinedMetricError` rather than leave that fold out.
    """

    _outcomes: tuple[_Outcome, ...]
    _pooled: _Outcome = field(repr=False)

    def __repr__(self) -> str:
        return f"<CrossValidation: {', '.join(map(str, self.values))}>"

    @property
    def values(self) -> tuple[Fraction | Surd | None, ...]:
        """The value on each fold, or None where it is undefined."""
        return tuple(None if isinstance(x, Exception) else x for x in self._outcomes)

    def _sample(self) -> list[Any]:
        for fold, outcome in enumerate(self._outcomes):
            if isinstance(outcome, Exception):
                raise UndefinedMetricError(
                    f"on fold {fold}, {outcome}; use stratified or fewer folds, or .pooled"
                )
        values: list[Any] = list(self._outcomes)
        return list(map(float, values)) if any(isinstance(x, Surd) for x in values) else values

    @property
    def mean(self) -> Fraction | float:
        """The mean over the folds."""
        mean: Fraction | float = statistics.mean(self._sample())
        return mean

    @property
    def variance(self) -> Fraction | float:
        """The mean squared deviation from the mean: the sum is divided by k, not k - 1."""
        variance: Fraction | float = statistics.pvariance(self._sample())
        return variance

    @property
    def standard_deviation(self) -> Fraction | Surd | float:
        """The square root of the variance."""
        variance = self.variance
        return square_root(variance) if isinstance(variance, Fraction) else math.sqrt(variance)

    @property
    def pooled(self) -> Fraction | Surd:
        """The metric of all the out-of-fold predictions together."""
        if isinstance(self._pooled, Exception):
            raise UndefinedMetricError(str(self._pooled))
        return self._pooled


def cross_validate(
    model: Any,
    X: Any,
    y: Any,
    metric: str | _Metric = "accuracy",
    *,
    cv: Any = 5,
    positive: object = None,
    use_scores: bool = False,
) -> CrossValidation:
    """Train on all folds but one, and measure on that one, in turn.

    Args:
        model: A scikit-learn estimator, or a function `(X_train, y_train, X_test)` that returns a
            prediction, or a score, for each test row.
        X: The instances: a list, an array, a data frame or a sparse matrix.
        y: Their labels.
        metric: "auc", "average_precision", an attribute of `ConfusionMatrix` such as "f1", or a
            function `(y_true, predictions)`.
        cv: A number of random folds, a splitter, or pairs of training and test positions.
        positive: The positive class, if the metric needs one.
        use_scores: Give a `metric` function the estimator's scores instead of its predictions.

    >>> def first_feature(X_train, y_train, X_test):
    ...     return X_test
    >>> cross_validate(first_feature, range(8), [0, 0, 1, 0, 0, 1, 1, 1], "auc", cv=8).pooled
    Fraction(7, 8)
    """
    if isinstance(model, type) or not (hasattr(model, "fit") or callable(model)):
        raise InputError(f"model is {shown(model)}; give an estimator object or a function")
    metric = next((name for name, function in _OF_SCORES.items() if metric is function), metric)
    measure = metric if callable(metric) else _named_metric(metric, y, positive)
    if use_scores := (use_scores if callable(metric) else metric in _OF_SCORES):
        positive_rows({"y": y}, positive)
    outcomes, tested, outputs = [], [], []
    for train, test in _folds(cv, X, y):
        X_train, X_test = split_features(model, X, train, test)
        if not hasattr(model, "fit"):
            output = model(X_train, take(y, train), X_test)
        elif use_scores:
            trained = fitted(model, X_train, take(y, train))
            output = positive_scores(trained, X_test, 1 if positive is None else positive)
        else:
            output = fitted(model, X_train, take(y, train)).predict(X_test)
        if row_count(output) != len(test):
            raise InputError(
                f"the model gave {row_count(output)} predictions for {len(test)} test rows; "
                "return one for each"
            )
        outcomes.append(_outcome(measure, take(y, test), output))
        tested.append(test)
        outputs.append(output)
    return CrossValidation(tuple(outcomes), _pool(measure, y, tested, outputs))


def score_folds(
    fit_and_score: Callable[[Any, Any, Any, Any], Any], X: Any, y: Any, *, cv: Any = 5
) -> CrossValidation:
    """Cross-validate a function `(X_train, y_train, X_test, y_test)` that returns one number."""
    outcomes = tuple(
        _outcome(fit_and_score, take(X, train), take(y, train), take(X, test), take(y, test))
        for train, test in _folds(cv, X, y)
    )
    reason = "there are no predictions to pool; use cross_validate, which collects them"
    return CrossValidation(outcomes, UndefinedMetricError(reason))


def _named_metric(name: str, y: Any, positive: object) -> _Metric:
    if name not in (*_OF_SCORES, *ATTRIBUTES):
        raise InputError(
            f"there is no metric {shown(name)}; give a function (y_true, predictions), "
            f"or one of {', '.join([*_OF_SCORES, *ATTRIBUTES])}"
        )
    if name in _OF_SCORES:
        return partial(_OF_SCORES[name], positive=positive)
    if name in SYMMETRIC and positive is None:
        return partial(_of_classes, name, set(as_array(y, "y").tolist()))
    positive_rows({"y": y}, positive)  # a fault in the labels is reported before any fitting
    return lambda truth, guess: getattr(ConfusionMatrix.from_labels(truth, guess, positive), name)


def _of_classes(name: str, classes: set[Any], y_true: Any, y_pred: Any) -> Any:
    matrix = MulticlassMatrix.from_labels(y_true, y_pred)
    if strangers := [label for label in matrix.classes if label not in classes]:
        raise InputError(
            f"the model predicted {shown(strangers[0])}, which is not a label in y; "
            f"{name} needs predicted labels, not scores"
        )
    return getattr(matrix, name)


def _folds(cv: Any, X: Any, y: Any) -> Iterator[tuple[Array, Array]]:
    if (rows := row_count(X)) != row_count(y):
        raise InputError(f"X has {rows} rows but y has {row_count(y)}; give one label for each")
    splitter = KFold(int(cv)) if isinstance(cv, Integral) else cv
    if isinstance(cv, str) or not (hasattr(splitter, "split") or hasattr(cv, "__iter__")):
        raise InputError(f"cv is {shown(cv)}; give a number of folds or a splitter")
    fold = None
    for fold, sides in enumerate(splitter.split(X, y) if hasattr(splitter, "split") else cv):
        try:
            train, test = (np.arange(rows)[np.asarray(side)] for side in sides)
        except (IndexError, TypeError, ValueError):
            raise InputError(f"fold {fold} is not two lists of positions below {rows}") from None
        if (leaked := test[np.isin(test, train)]).size:
            raise InputError(f"fold {fold} both trains and tests on row {leaked[0]}; part them")
        yield train, test
    if fold is None:
        raise InputError("cv gave no folds; if it is a generator, it may have been used up")


def _outcome(function: Callable[..., Any], *arguments: Any) -> _Outcome:
    try:
        value = function(*arguments)
    except UndefinedMetricError as error:
        return error.with_traceback(None)
    if isinstance(value, float | np.floating) and math.isnan(value):
        return UndefinedMetricError("the metric is NaN")
    return value if isinstance(value, Surd) else fraction(value, "the metric's value")


def _pool(measure: _Metric, y: Any, tested: list[Array], outputs: list[Any]) -> _Outcome:
    rows = np.concatenate(tested)
    if len(np.unique(rows)) < len(rows):
        return UndefinedMetricError("the pooled value is undefined: a row is tested more than once")
    if all(isinstance(x, np.ndarray) and x.dtype == outputs[0].dtype for x in outputs):
        return _outcome(measure, take(y, rows), np.concatenate(outputs))
    return _outcome(measure, take(y, rows), [item for output in outputs for item in output])
