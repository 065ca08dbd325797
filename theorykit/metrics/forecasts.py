"""Scores of predicted probabilities: the Brier score and the log loss."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from theorykit.errors import InputError, UndefinedMetricError
from theorykit.metrics.columns import (
    Column,
    as_array,
    as_multiples,
    as_scores,
    as_weights,
    check_lengths,
    fault,
)
from theorykit.metrics.exact import Array, dot, shares
from theorykit.metrics.labels import positive_rows
from theorykit.metrics.ranking.multiclass_auc import class_columns

_ROW_SLACK = 0.02  # by which a row of rounded probabilities may miss a total of 1


def squared_error(p: Any, y: Any) -> Any:
    """Return the Brier score of one forecast. Given symbols, return its formula."""
    return (p - y) ** 2


def brier_score(
    y_true: Column, y_prob: Column, positive: object = None, weights: Column | None = None
) -> Fraction:
    """Return the mean squared difference between the positive class's probability and 0 or 1.

    A float means the decimal that it prints as.

    >>> brier_score([1, 0], [0.9, 0.3])
    Fraction(1, 20)
    """
    (mask,) = positive_rows({"y_true": y_true}, positive)
    given = as_array(y_prob, "y_prob")
    _as_probabilities(given, "y_prob", mask)
    amounts, total = _amounts(weights, mask, "the Brier score")
    p = as_multiples(given, "probabilities")
    errors = squared_error(p.multiples.astype(object), mask.astype(object) * p.denominator)
    return Fraction(dot(errors, amounts), total * p.denominator**2)


def log_loss(
    y_true: Column,
    probabilities: Any,
    positive: object = None,
    weights: Column | None = None,
    *,
    classes: Column | None = None,
) -> float:
    """Return the mean of -ln(p), where p is the probability that was given to the true class.

    `probabilities` are those of the positive class, or a table with a column for each class, as
    `one_vs_rest_auc` takes. Nothing is clipped: if a true class has probability 0, the loss is
    infinite.

    >>> log_loss([1, 0], [0.5, 0.5]) == math.log(2), log_loss([1, 0], [0.0, 0.5])
    (True, inf)
    """
    if classes is not None or _is_table(probabilities):
        if positive is not None:
            raise InputError("a table of probabilities has no positive class; leave positive out")
        logs = _logs_from_table(y_true, probabilities, classes)
    else:
        (mask,) = positive_rows({"y_true": y_true}, positive)
        p = _as_probabilities(probabilities, "probabilities", mask)
        logs = np.empty(len(p))
        logs[mask], logs[~mask] = _ln(p[mask]), _ln(p[~mask], of_rest=True)
    amounts, total = _amounts(weights, logs, "the log loss")
    logs, amounts = logs[amounts > 0], amounts[amounts > 0]
    return math.inf if np.isinf(logs).any() else abs(float(np.sum(logs * shares(amounts, total))))


def _is_table(probabilities: Any) -> bool:
    if isinstance(probabilities, Sequence):
        return bool(probabilities) and np.size(probabilities[0]) > 1
    shape: tuple[int, ...] = getattr(probabilities, "shape", ())
    return isinstance(probabilities, Mapping) or (len(shape) == 2 and shape[1] > 1)


def _logs_from_table(y_true: Column, table: Any, classes: Column | None) -> Array:
    """Return the logarithm of the probability that each row gives to its true class."""
    labels = as_array(y_true, "y_true")
    logs, totals = np.empty(len(labels)), np.zeros(len(labels))
    for rows, column in class_columns(labels, table, classes, "probabilities").values():
        p = _as_probabilities(column, "probabilities", labels)
        logs[rows] = _ln(p[rows])
        totals += p.astype(np.float64)
    if (is_off := abs(totals - 1) > _ROW_SLACK).any():
        row = int(is_off.argmax())
        raise InputError(
            f"the probabilities in row {row} add up to {totals[row]:.4g}; divide them by that"
        )
    return logs


def _ln(p: Array, of_rest: bool = False) -> Array:
    """Return ln(p), or ln(1 - p), with no loss of digits near 0 or 1."""
    if p.dtype == object:
        return np.array([_ln_of_fraction(1 - x if of_rest else x) for x in map(Fraction, p)])
    with np.errstate(divide="ignore"):
        logs: Array = np.log1p(-p.astype(float)) if of_rest else np.log(p.astype(float))
    return logs


def _ln_of_fraction(p: Fraction) -> float:
    if 2 * p > 1:
        return math.log1p(p - 1)
    return math.log(p.numerator) - math.log(p.denominator) if p else -math.inf


def _as_probabilities(values: Column, name: str, rows: Array) -> Array:
    numbers = as_scores(values, name)
    check_lengths(y_true=rows, **{name: numbers})
    if (outside := (numbers < 0) | (numbers > 1)).any():
        row = int(outside.argmax())
        raise fault(name, row, numbers[row], "a probability must be from 0 to 1")
    return numbers


def _amounts(weights: Column | None, rows: Array, what: str) -> tuple[Array, int]:
    """Return a whole number for the weight of each row, and their total."""
    amounts = np.ones(len(rows), int) if weights is None else as_weights(weights, rows).multiples
    if not (total := int(amounts.sum())):
        raise UndefinedMetricError(f"{what} is undefined: there are no instances")
    return amounts, total
