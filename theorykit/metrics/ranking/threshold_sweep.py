"""The integer counts behind a ROC curve, as a threshold falls through the distinct scores."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from theorykit.errors import UndefinedMetricError
from theorykit.metrics.columns import Column, Score, Weights, as_scores, check_lengths
from theorykit.metrics.confusion.matrix import ConfusionMatrix
from theorykit.metrics.exact import Array, add_up, holding
from theorykit.metrics.labels import plain, positive_rows
from theorykit.metrics.ranking.sort_keys import levels, running_counts


def labelled_scores(y_true: Column, y_score: Column, positive: object) -> tuple[Array, Array]:
    """Return the mask of the positives, and the scores, both checked."""
    (mask,) = positive_rows({"y_true": y_true}, positive)
    scores = as_scores(y_score)
    check_lengths(y_true=mask, y_score=scores)
    return mask, scores


def need_both_classes(what: str, positives: int, negatives: int) -> None:
    """Refuse a measure of pairs when there are no pairs."""
    if not (positives and negatives):
        absent = "negatives" if positives else "positives" if negatives else "instances"
        raise UndefinedMetricError(
            f"{what} is undefined: there are no {absent}, and it needs both classes"
        )


@dataclass(frozen=True, eq=False)
class Sweep:
    """Step `i` calls the `i` highest distinct `scores` positive, for `0 <= i <= len(scores)`.

    It then has `tp[i]/denominator` true positives and `fp[i]/denominator` false ones. Every step
    adds something to one of the two, and twice their total fits their dtype.
    """

    scores: Array
    tp: Array
    fp: Array
    denominator: int = 1

    @classmethod
    def of(cls, positive: Array, scores: Array, weights: Weights | None = None) -> Sweep:
        """Sweep checked columns. A row of weight 0 is left out."""
        if weights is None:
            return cls(*running_counts(positive, scores))
        kept = weights.multiples > 0
        positive, amounts = positive[kept], weights.multiples[kept]
        return cls._gather(
            scores[kept], amounts * positive, amounts * ~positive, weights.denominator
        )

    @classmethod
    def _gather(cls, scores: Array, positives: Array, negatives: Array, denominator: int) -> Sweep:
        distinct, ranks = levels(scores)
        steps = len(distinct) - ranks  # the step that takes each row in
        tp, fp = (add_up(steps, x, len(distinct) + 1).cumsum() for x in (positives, negatives))
        return cls(distinct[::-1], tp, fp, denominator)

    @property
    def positives(self) -> int:
        return int(self.tp[-1])

    @property
    def negatives(self) -> int:
        return int(self.fp[-1])

    def score(self, index: int) -> Score:
        """Return the score that step `index + 1` takes in."""
        score: Score = plain(self.scores[index])
        return score

    def matrix(self, step: int) -> ConfusionMatrix:
        tp, fp = int(self.tp[step]), int(self.fp[step])
        cells = tp, self.positives - tp, fp, self.negatives - fp
        return ConfusionMatrix(*(Fraction(cell, self.denominator) for cell in cells))

    def merged(self, other: Sweep) -> Sweep:
        """Return the sweep of the instances of both."""
        if not (len(self.scores) and len(other.scores)):
            return self if len(self.scores) else other
        denominator = math.lcm(self.denominator, other.denominator)
        parts = [(part, denominator // part.denominator) for part in (self, other)]
        total = sum((part.positives + part.negatives) * factor for part, factor in parts)
        positives = [holding(np.diff(part.tp), total) * factor for part, factor in parts]
        negatives = [holding(np.diff(part.fp), total) * factor for part, factor in parts]
        # NumPy would round a mixture of integers and floats, or of signed and unsigned, to floats.
        alike = self.scores.dtype.kind == other.scores.dtype.kind
        scores = np.concatenate([self.scores, other.scores], dtype=None if alike else object)
        return self._gather(
            scores, np.concatenate(positives), np.concatenate(negatives), denominator
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sweep):
            return NotImplemented
        return self.scores.tolist() == other.scores.tolist() and all(
            np.array_equal(
                mine.astype(object) * other.denominator, theirs.astype(object) * self.denominator
            )
            for mine, theirs in ((self.tp, other.tp), (self.fp, other.fp))
        )
