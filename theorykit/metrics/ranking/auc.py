"""One number for a ranking: AUC and average precision."""

from __future__ import annotations

from fractions import Fraction
from itertools import product
from typing import Literal, overload

import numpy as np

from theorykit.errors import LimitError
from theorykit.metrics.columns import Column, as_weights
from theorykit.metrics.ranking.curve import roc_curve
from theorykit.metrics.ranking.pair_counts import twice_pairs_won
from theorykit.metrics.ranking.threshold_sweep import labelled_scores, need_both_classes

MAX_PAIRS = 10**7  # that `auc_by_pairs` visits one by one


def auc(
    y_true: Column, y_score: Column, positive: object = None, weights: Column | None = None
) -> Fraction:
    """Return the chance that a random positive outscores a random negative. A tie is half.

    >>> auc([0, 0, 1, 0, 0, 1, 1, 1], range(8))
    Fraction(7, 8)
    """
    if weights is not None:
        return roc_curve(y_true, y_score, positive, weights).auc
    mask, scores = labelled_scores(y_true, y_score, positive)
    positives = int(np.count_nonzero(mask))
    negatives = len(mask) - positives
    need_both_classes("AUC", positives, negatives)
    return Fraction(twice_pairs_won(mask, scores), 2 * positives * negatives)


def auc_by_pairs(
    y_true: Column, y_score: Column, positive: object = None, weights: Column | None = None
) -> Fraction:
    """Return the AUC by its definition, pair by pair: a slow reference that sorts nothing.

    >>> auc_by_pairs([0, 1, 1], [0.5, 0.5, 0.9])
    Fraction(3, 4)
    """
    mask, scores = labelled_scores(y_true, y_score, positive)
    amounts = np.ones(len(mask), int) if weights is None else as_weights(weights, mask).multiples
    positives, negatives = (
        list(zip(scores[rows].tolist(), amounts[rows].tolist(), strict=True))
        for rows in (mask, ~mask)
    )
    if len(positives) * len(negatives) > MAX_PAIRS:
        raise LimitError(f"there are over {MAX_PAIRS} pairs; auc() gives the same value quickly")
    totals = int(amounts[mask].sum()), int(amounts[~mask].sum())
    need_both_classes("AUC", *totals)
    twice_won = sum(
        v * w * (2 if s > t else 1 if s == t else 0)
        for (s, v), (t, w) in product(positives, negatives)
    )
    return Fraction(twice_won, 2 * totals[0] * totals[1])


@overload
def average_precision(
    y_true: Column,
    y_score: Column,
    positive: object = None,
    weights: Column | None = None,
    *,
    exact: Literal[True] = True,
) -> Fraction: ...
@overload
def average_precision(
    y_true: Column,
    y_score: Column,
    positive: object = None,
    weights: Column | None = None,
    *,
    exact: bool,
) -> Fraction | float: ...
def average_precision(
    y_true: Column,
    y_score: Column,
    positive: object = None,
    weights: Column | None = None,
    *,
    exact: bool = True,
) -> Fraction | float:
    """Return the sum, over the distinct scores, of precision times the gain in recall.

    The exact denominator grows by up to a digit for every two rows; `exact=False` gives a float.

    >>> average_precision([1, 0, 1], [0.9, 0.8, 0.7])
    Fraction(5, 6)
    """
    return roc_curve(y_true, y_score, positive, weights).average_precision(exact=exact)
