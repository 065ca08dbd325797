"""k-fold cross-validation."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from numbers import Integral
from typing import Any, TypeAlias, overload

import numpy as np

from theorykit.errors import InputError, UndefinedMetricError
from theorykit.metrics.exact import Array, shown
from theorykit.metrics.named import Output
from theorykit.metrics.ranking.multiclass_auc import table_columns
from theorykit.metrics.validation.estimators import (
    fitted,
    positive_scores,
    probabilities,
    split_features,
    take,
)
from theorykit.metrics.validation.folds import KFold, row_count
from theorykit.metrics.validation.results import CrossValidation, Fold, Outcome
from theorykit.metrics.validation.scorers import (
    Metric,
    Scorer,
    UseScores,
    as_outcome,
    scorer,
    sorted_labels,
)

_Several: TypeAlias = list[Any] | tuple[Metric, ...] | Mapping[str, Metric]

#: What a function that stands for a model can give at once.
_SHAPES = {"labels": "labels", "table": "table"} | dict.fromkeys(
    ("scores", "probabilities", "either"), "scores"
)


@overload
def cross_validate(
    model: Any,
    X: Any,
    y: Any,
    metric: Metric = "accuracy",
    *,
    cv: Any = 5,
    positive: object = None,
    use_scores: UseScores = False,
) -> CrossValidation: ...
@overload
def cross_validate(
    model: Any,
    X: Any,
    y: Any,
    metric: _Several,
    *,
    cv: Any = 5,
    positive: object = None,
    use_scores: UseScores = False,
) -> dict[str, CrossValidation]: ...
def cross_validate(
    model: Any,
    X: Any,
    y: Any,
    metric: Metric | _Several = "accuracy",
    *,
    cv: Any = 5,
    positive: object = None,
    use_scores: UseScores = False,
) -> CrossValidation | dict[str, CrossValidation]:
    """Train on all folds but one, and measure on that one, in turn.

    Args:
        model: A scikit-learn estimator, or a function `(X_train, y_train, X_test)` that returns a
            prediction, or a score, for each test row.
        X: The instances: a list, an array, a data frame or a sparse matrix.
        y: Their labels.
        metric: A name, such as "auc", "f1" or "f1_macro", or a function `(y_true, predictions)`.
            For a list or a dictionary of them, the result is a dictionary, from one fit a fold.
        cv: A number of random folds, a splitter, or pairs of training and test positions.
        positive: The positive class, if the metric needs one.
        use_scores: Give a `metric` function the estimator's scores instead of its predictions:
            "probabilities", "decision" values, or with True the kind that its names call for,
            and otherwise probabilities if the estimator has them.

    >>> def first_feature(X_train, y_train, X_test):
    ...     return X_test
    >>> cross_validate(first_feature, range(8), [0, 0, 1, 0, 0, 1, 1, 1], "auc", cv=8).pooled
    Fraction(7, 8)
    """
    if isinstance(model, type) or not (hasattr(model, "fit") or callable(model)):
        raise InputError(f"model is {shown(model)}; give an estimator object or a function")
    scorers = {name: scorer(one, y, positive, use_scores) for name, one in _by_name(metric).items()}
    outputs: dict[Output, list[Any]] = {one.needs: [] for one in scorers.values()}
    if not hasattr(model, "fit") and len({_SHAPES[needs] for needs in outputs}) > 1:
        raise InputError(
            f"the metrics need {' and '.join(outputs)}, but a function gives one of them; "
            "give an estimator, or ask for the metrics separately"
        )
    labels = sorted_labels(y) if outputs.keys() - {"labels"} else ()
    outcomes: dict[str, list[Outcome]] = {name: [] for name in scorers}
    folds, tested = [], []
    for train, test in _folds(cv, X, y):
        X_train, X_test = split_features(model, X, train, test)
        if hasattr(model, "fit"):
            trained = fitted(model, X_train, take(y, train))
            given = {needs: _ask(trained, X_test, needs, positive, labels) for needs in outputs}
        else:
            given = dict.fromkeys(outputs, model(X_train, take(y, train), X_test))
        for needs, output in given.items():
            if row_count(output) != len(test):
                raise InputError(
                    f"the model gave {row_count(output)} predictions for {len(test)} test rows; "
                    "return one for each"
                )
            outputs[needs].append(output)
        for name, one in scorers.items():
            outcomes[name].append(one.outcome(take(y, test), given[one.needs]))
        folds.append(Fold.of(train, test))
        tested.append(test)
    results = {
        name: CrossValidation(
            tuple(outcomes[name]), _pool(one, y, tested, outputs[one.needs]), tuple(folds), one.name
        )
        for name, one in scorers.items()
    }
    return results if isinstance(metric, list | tuple | Mapping) else results[""]


def score_folds(
    fit_and_score: Callable[[Any, Any, Any, Any], Any], X: Any, y: Any, *, cv: Any = 5
) -> CrossValidation:
    """Cross-validate a function `(X_train, y_train, X_test, y_test)` that returns one number."""
    outcomes: list[Outcome] = []
    folds = []
    for train, test in _folds(cv, X, y):
        try:
            value = fit_and_score(take(X, train), take(y, train), take(X, test), take(y, test))
            outcomes.append(as_outcome(value))
        except UndefinedMetricError as error:
            outcomes.append(error.with_traceback(None))
        folds.append(Fold.of(train, test))
    reason = "there are no predictions to pool; use cross_validate, which collects them"
    return CrossValidation(tuple(outcomes), UndefinedMetricError(reason), tuple(folds))


def _by_name(metric: Metric | _Several) -> Mapping[str, Metric]:
    if not isinstance(metric, list | tuple | Mapping):
        return {"": metric}
    names = [getattr(one, "__name__", str(one)) for one in metric]
    if not names or len(set(names)) < len(names):
        raise InputError(f"the metrics are {shown(names)}; give at least one, with distinct names")
    return metric if isinstance(metric, Mapping) else dict(zip(names, metric, strict=True))


def _ask(model: Any, X: Any, needs: Output, positive: object, labels: tuple[Hashable, ...]) -> Any:
    positive = 1 if positive is None else positive
    if needs == "labels":
        return model.predict(X)
    if needs == "table":
        return probabilities(model, X, labels, labels)
    if needs == "probabilities" or (needs == "either" and hasattr(model, "predict_proba")):
        return probabilities(model, X, labels, [positive])[:, 0]
    return positive_scores(model, X, positive, labels)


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


def _pool(metric: Scorer, y: Any, tested: list[Array], outputs: list[Any]) -> Outcome:
    rows = np.concatenate(tested)
    if len(np.unique(rows)) < len(rows):
        return UndefinedMetricError("the pooled value is undefined: a row is tested more than once")
    if metric.needs == "table":
        outputs = [np.array(table_columns(x, sorted_labels(y)), dtype=object).T for x in outputs]
    if all(isinstance(x, np.ndarray) and x.dtype == outputs[0].dtype for x in outputs):
        return metric.outcome(take(y, rows), np.concatenate(outputs))
    return metric.outcome(take(y, rows), [item for output in outputs for item in output])
