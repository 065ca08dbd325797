"""AUC for k classes, from one column of scores for each class."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from itertools import permutations
from statistics import mean
from typing import Any, Literal

import numpy as np

from theorykit.errors import InputError, UndefinedMetricError
from theorykit.metrics.columns import Column, as_array, as_scores, check_lengths
from theorykit.metrics.exact import Array, shown
from theorykit.metrics.labels import as_classes, class_indices, classes_of
from theorykit.metrics.ranking.auc import auc


def one_vs_rest_auc(
    y_true: Column, y_score: Any, classes: Column | None = None
) -> dict[Hashable, Fraction]:
    """Return, for each class, the AUC of its scores at telling it from all the others.

    `y_score` maps each class to its scores, or is a table with a row for each instance. A table's
    columns are matched to the classes by name if they are so named, and otherwise taken in the
    order of `classes`: by default the sorted labels, as in `predict_proba`.

    >>> one_vs_rest_auc(["a", "b", "b"], {"a": [3, 1, 2], "b": [2, 1, 3]})
    {'a': Fraction(1, 1), 'b': Fraction(1, 2)}
    """
    scored = _scored_classes(y_true, y_score, classes)
    return {label: auc(rows, scores) for label, (rows, scores) in scored.items()}


def multiclass_auc(
    y_true: Column,
    y_score: Any,
    classes: Column | None = None,
    *,
    method: Literal["one-vs-rest", "hand-till"] = "one-vs-rest",
) -> Fraction:
    """Return the mean of `one_vs_rest_auc`, or Hand and Till's mean over pairs of classes."""
    if method == "one-vs-rest":
        return mean(one_vs_rest_auc(y_true, y_score, classes).values())
    if method != "hand-till":
        raise InputError(f"method is {shown(method)}; give 'one-vs-rest' or 'hand-till'")
    pairs = permutations(_scored_classes(y_true, y_score, classes).values(), 2)
    return mean(auc(own[own | other], scores[own | other]) for (own, scores), (other, _) in pairs)


def _scored_classes(
    y_true: Column, y_score: Any, classes: Column | None
) -> dict[Hashable, tuple[Array, Array]]:
    """Return `class_columns`, having checked that there are two classes and that each occurs."""
    labels = as_array(y_true, "y_true")
    if len(classes_of(labels)) < 2:
        raise UndefinedMetricError("AUC is undefined: it needs two classes or more")
    scored = class_columns(labels, y_score, classes, "y_score")
    for label, (rows, _) in scored.items():
        if not rows.any():
            raise UndefinedMetricError(f"AUC is undefined: no instance is of class {shown(label)}")
    return scored


def class_columns(
    labels: Array, table: Any, classes: Column | None, name: str
) -> dict[Hashable, tuple[Array, Array]]:
    """Return, for each class, the mask of its rows and its column of the table called `name`."""
    if classes is None and isinstance(table, Mapping):
        classes = list(table)
    names = classes_of(labels) if classes is None else as_classes(classes)
    indices = class_indices(labels, names, "y_true")
    columns = table_columns(table, names, name)
    if len(columns) != len(names):
        raise InputError(
            f"{name} has {len(columns)} columns for the {len(names)} classes {shown(names)}; "
            "give one column for each class, and name them with classes=..."
        )
    found = {}
    for i, (label, column) in enumerate(zip(names, columns, strict=True)):
        scores = as_scores(column, f"the column of {name} for {shown(label)}")
        check_lengths(y_true=labels, **{name: scores})
        found[label] = indices == i, scores
    return found


def table_columns(table: Any, classes: tuple[Hashable, ...], name: str = "y_score") -> list[Column]:
    """Return each column by itself, since converting a table of mixed types would round it."""
    if isinstance(table, Mapping):
        if set(table) != set(classes):
            raise InputError(f"{name} has {shown(list(table))}; give the classes {shown(classes)}")
        return [table[label] for label in classes]
    if hasattr(table, "columns"):
        by_text = {str(title): title for title in table.columns}
        # pandas numbers unnamed columns from 0, which says nothing about their classes.
        if type(table.columns).__name__ != "RangeIndex" and by_text.keys() == set(
            map(str, classes)
        ):
            return [table[by_text[str(label)]] for label in classes]
        return [table[title] for title in table.columns]
    if isinstance(table, np.ndarray) and table.ndim == 2:
        return list(table.T)
    rows = list(table) if isinstance(table, Iterable) else [table]
    for number, row in enumerate(rows):
        if not hasattr(row, "__len__") or len(row) != len(classes):
            raise InputError(
                f"{name} has {shown(row)} at row {number}; give one score for each of "
                f"the {len(classes)} classes, and name them with classes=..."
            )
    return list(zip(*rows, strict=True))
