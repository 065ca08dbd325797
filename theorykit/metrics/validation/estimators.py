"""Driving a scikit-learn estimator through one fold, by its interface and without importing it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from theorykit.errors import InputError
from theorykit.metrics.columns import as_score, as_scores
from theorykit.metrics.exact import Array, shown


def take(data: Any, rows: Array) -> Any:
    """Return rows by position, in the kind of container that they came in."""
    if hasattr(data, "iloc"):
        return data.iloc[rows]
    if hasattr(data, "tocsr"):
        return data.tocsr()[rows]
    return data[rows] if hasattr(data, "shape") else [data[row] for row in rows]


def split_features(model: Any, X: Any, train: Array, test: Array) -> tuple[Any, Any]:
    """Return the training and the test rows.

    A precomputed kernel keeps only the training columns.
    """
    try:
        pairwise = model.__sklearn_tags__().input_tags.pairwise
    except AttributeError:
        pairwise = False
    if not pairwise:
        return take(X, train), take(X, test)
    kernel = (X.tocsr() if hasattr(X, "tocsr") else np.asarray(X))[:, train]
    return kernel[train], kernel[test]


def fitted(estimator: Any, X: Any, y: Any) -> Any:
    """Return a fresh copy of the estimator, fitted. The original is left as it was."""
    clone = getattr(estimator, "__sklearn_clone__", None)
    model = clone() if clone else deepcopy(estimator)
    model.fit(X, y)
    return model


def positive_scores(model: Any, X: Any, positive: object, labels: Sequence[Hashable]) -> Array:
    """Return a fitted model's scores for the positive class; higher means more likely.

    `labels` are the sorted labels of all the data. A model with no `classes_`, such as a regressor
    or an outlier detector, is taken to score the greater of two numeric labels higher.
    """
    classes = _classes(model)
    # Probabilities saturate, so they can tie instances that the decision function tells apart.
    if hasattr(model, "decision_function") and len(classes) in (0, 2):
        scores = model.decision_function(X)
    elif classes or hasattr(model, "predict_proba"):
        return probabilities(model, X, labels, [positive])[:, 0]
    elif _are_numbers(labels):
        scores = model.predict(X)
    else:  # it was not fitted to these labels as numbers, so its scores are for `positive`
        return np.asarray(model.predict(X))
    if not classes and not _are_numbers(labels):
        raise InputError(
            f"{_name(model)} has no classes_, so it is not known which label it scores higher; "
            "make that label 1 and the other 0 or -1"
        )
    rising = as_scores(scores, "the model's scores")
    if (classes or labels)[-1] == positive:
        return rising
    return -(rising if rising.dtype.kind == "f" else rising.astype(object))


def probabilities(
    model: Any, X: Any, labels: Sequence[Hashable], wanted: Sequence[object]
) -> Array:
    """Return a column of probabilities for each wanted class; 0 if training did not see it."""
    if not hasattr(model, "predict_proba"):
        raise InputError(
            f"{_name(model)} has no predict_proba, which this metric needs; "
            "calibrate the model, or choose another metric, such as 'accuracy'"
        )
    classes, table = _classes(model) or list(labels), np.asarray(model.predict_proba(X))
    if table.shape[1:] != (len(classes),):
        raise InputError(
            f"{_name(model)}.predict_proba gave the shape {table.shape}; "
            f"it must give a column for each of the classes {shown(classes)}"
        )
    unseen = np.zeros(len(table), table.dtype)
    return np.column_stack([table[:, classes.index(c)] if c in classes else unseen for c in wanted])


def _classes(model: Any) -> list[Any]:
    classes: list[Any] = np.asarray(getattr(model, "classes_", [])).tolist()
    return classes


def _are_numbers(labels: Sequence[Hashable]) -> bool:
    return all(as_score(label) is not None for label in labels)


def _name(model: Any) -> str:
    return type(model).__name__
