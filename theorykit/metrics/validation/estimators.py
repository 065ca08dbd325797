"""Driving a scikit-learn estimator through one fold, by its interface and without importing it."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

import numpy as np

from theorykit.errors import InputError
from theorykit.metrics.exact import Array, shown


def take(data: Any, rows: Array) -> Any:
    """Rows by position, in the kind of container that they came in."""
    if hasattr(data, "iloc"):
        return data.iloc[rows]
    if hasattr(data, "tocsr"):
        return data.tocsr()[rows]
    return data[rows] if hasattr(data, "shape") else [data[row] for row in rows]


def split_features(model: Any, X: Any, train: Array, test: Array) -> tuple[Any, Any]:
    """The training and the test rows. A precomputed kernel keeps only the training columns."""
    try:
        pairwise = model.__sklearn_tags__().input_tags.pairwise
    except AttributeError:
        pairwise = False
    if not pairwise:
        return take(X, train), take(X, test)
    kernel = (X.tocsr() if hasattr(X, "tocsr") else np.asarray(X))[:, train]
    return kernel[train], kernel[test]


def fitted(estimator: Any, X: Any, y: Any) -> Any:
    """A fresh copy of the estimator, fitted. The original is left as it was."""
    clone = getattr(estimator, "__sklearn_clone__", None)
    model = clone() if clone else deepcopy(estimator)
    model.fit(X, y)
    return model


def positive_scores(model: Any, X: Any, positive: object) -> Array:
    """A fitted classifier's scores for the positive class; higher means more likely."""
    classes = np.asarray(getattr(model, "classes_", [])).tolist()
    if not classes:  # a regressor, whose predictions are its scores
        return np.asarray(model.predict(X))
    # Probabilities saturate, so they can tie instances that the decision function tells apart.
    if hasattr(model, "decision_function") and len(classes) == 2:
        margins = np.asarray(model.decision_function(X))
        return margins if classes[1] == positive else -margins
    if not hasattr(model, "predict_proba"):
        raise InputError(
            f"{shown(type(model).__name__)} gives no scores (it has neither decision_function nor "
            "predict_proba); choose a metric of predicted labels, such as 'accuracy'"
        )
    probabilities = np.asarray(model.predict_proba(X))
    if positive not in classes:  # this fold's training rows held negatives alone
        return np.zeros(len(probabilities))
    return probabilities[:, classes.index(positive)]
