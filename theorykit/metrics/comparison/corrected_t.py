"""Nadeau and Bengio's corrected t test of two learners over the same folds.

Training sets overlap, so the folds' differences are correlated, and the plain t test rejects too
often. The correction takes the variance of their mean to be `(1/k + n_test/n_train) * s^2`.
"""

from __future__ import annotations

import math
import statistics
from dataclasses import dataclass
from fractions import Fraction

from theorykit.errors import InputError, UndefinedMetricError
from theorykit.metrics.comparison.alternatives import Alternative, check_alternative, p_value
from theorykit.metrics.exact import Number, shown
from theorykit.metrics.intervals import tail_of
from theorykit.metrics.surd import square_root
from theorykit.metrics.validation.results import CrossValidation


@dataclass(frozen=True)
class FoldComparison:
    """The mean difference of a metric over folds, a less b, with its corrected variance."""

    difference: Fraction | float
    variance: Fraction | float
    degrees_of_freedom: int
    alternative: Alternative = "two-sided"

    @property
    def t(self) -> float:
        """The difference in standard errors; 0 for equal means."""
        if not self.difference:
            return 0.0
        if not self.variance:
            raise UndefinedMetricError("t is undefined: the difference is the same on every fold")
        return float(Fraction(self.difference) / square_root(Fraction(self.variance)))

    @property
    def p_value(self) -> float:
        """The p-value of `t`, for the `alternative`."""
        from scipy.special import stdtr  # slow to import

        def at_least(t: float) -> float:
            return float(stdtr(self.degrees_of_freedom, -t))

        return p_value(at_least, self.t, self.alternative)

    def interval(self, level: Number = 0.95) -> tuple[float, float]:
        """Return the two-sided confidence interval of the difference."""
        from scipy.special import stdtrit

        margin = -float(stdtrit(self.degrees_of_freedom, tail_of(level))) * math.sqrt(self.variance)
        return self.difference - margin, self.difference + margin


def compare_folds(
    result_a: CrossValidation, result_b: CrossValidation, *, alternative: Alternative = "two-sided"
) -> FoldComparison:
    """Test whether two cross-validations, of one metric on the same folds, have equal means."""
    for result in (result_a, result_b):
        if not isinstance(result, CrossValidation):
            raise InputError(f"a result is {shown(result)}; give one metric's CrossValidation")
    folds = result_a._folds
    if folds != result_b._folds:
        raise InputError("the results are from different folds; give both the same seeded cv=")
    if len(names := {result_a._metric, result_b._metric} - {""}) > 1:
        raise InputError(f"the results are of {' and '.join(sorted(names))}; compare one metric")
    if len(folds) < 2 or not (trained := sum(fold.train_size for fold in folds)):
        raise UndefinedMetricError("the t test is undefined: it needs two folds with training rows")
    a, b = result_a._sample(), result_b._sample()
    gaps = [Fraction(x) - Fraction(y) for x, y in zip(a, b, strict=True)]
    factor = Fraction(1, len(folds)) + Fraction(sum(fold.test_size for fold in folds), trained)
    kind = float if any(isinstance(x, float) for x in (*a, *b)) else Fraction
    return FoldComparison(
        kind(statistics.mean(gaps)),
        kind(factor * statistics.variance(gaps)),
        len(folds) - 1,
        check_alternative(alternative),
    )
