"""The Brier score: the mean squared error of predicted probabilities."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import numpy as np

from theorykit.errors import UndefinedMetricError
from theorykit.metrics.columns import (
    Column,
    as_array,
    as_multiples,
    as_scores,
    as_weights,
    check_lengths,
    fault,
)
from theorykit.metrics.exact import dot
from theorykit.metrics.labels import positive_rows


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
    check_lengths(y_true=mask, y_prob=given)
    numbers = as_scores(given, "y_prob")
    if (outside := (numbers < 0) | (numbers > 1)).any():
        row = int(outside.argmax())
        raise fault("y_prob", row, given[row], "a probability must be from 0 to 1")
    amounts = np.ones(len(mask), int) if weights is None else as_weights(weights, mask).multiples
    if not (total := int(amounts.sum())):
        raise UndefinedMetricError("the Brier score is undefined: there are no instances")
    p = as_multiples(given, "probabilities")
    errors = squared_error(p.multiples.astype(object), mask.astype(object) * p.denominator)
    return Fraction(dot(errors, amounts), total * p.denominator**2)
