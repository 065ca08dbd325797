"""A metric's values over folds, with exact summaries."""

from __future__ import annotations

import hashlib
import math
import statistics
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

from theorykit.errors import UndefinedMetricError
from theorykit.metrics.exact import Array
from theorykit.metrics.surd import Surd, square_root

#: A value, or the error that says why there is none.
Outcome: TypeAlias = Fraction | Surd | float | UndefinedMetricError


@dataclass(frozen=True)
class Fold:
    """What is kept of a fold: its sizes, and a digest that tells whether two have the same rows."""

    train_size: int
    test_size: int
    digest: bytes

    @classmethod
    def of(cls, train: Array, test: Array) -> Fold:
        rows = np.concatenate([np.sort(train), np.sort(test)]).astype("<i8")
        return cls(len(train), len(test), hashlib.sha256(rows.tobytes()).digest())


@dataclass(frozen=True)
class CrossValidation:
    """A metric's value on each fold, and their summaries.

    The summaries are exact, except that those of irrational values are floats. If the metric is
    undefined on any fold, they raise `UndefinedMetricError` rather than leave that fold out.
    """

    _outcomes: tuple[Outcome, ...]
    _pooled: Outcome = field(repr=False)
    _folds: tuple[Fold, ...] = field(default=(), repr=False, compare=False)
    _metric: str = field(default="", repr=False, compare=False)  # its name, if it has one

    def __repr__(self) -> str:
        return f"<CrossValidation: {', '.join(map(str, self.values))}>"

    @property
    def values(self) -> tuple[Fraction | Surd | float | None, ...]:
        """The value on each fold, or None where it is undefined."""
        return tuple(None if isinstance(x, Exception) else x for x in self._outcomes)

    def _sample(self) -> list[Any]:
        for fold, outcome in enumerate(self._outcomes):
            if isinstance(outcome, Exception):
                raise UndefinedMetricError(
                    f"on fold {fold}, {outcome}; use stratified or fewer folds, or .pooled"
                )
        values: list[Any] = list(self._outcomes)
        return values if all(isinstance(x, Fraction) for x in values) else list(map(float, values))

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
    def pooled(self) -> Fraction | Surd | float:
        """The metric of all the out-of-fold predictions together."""
        if isinstance(self._pooled, Exception):
            raise UndefinedMetricError(str(self._pooled))
        return self._pooled
