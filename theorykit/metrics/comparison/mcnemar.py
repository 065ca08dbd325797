"""McNemar's exact test of two classifiers' predictions on the same instances.

Only the instances on which exactly one is right count. If the two are equally accurate, each of
those goes to either with probability 1/2.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from theorykit.errors import LimitError, UndefinedMetricError
from theorykit.metrics.columns import Column, as_array, check_lengths, fault
from theorykit.metrics.comparison.alternatives import Alternative, check_alternative, p_value
from theorykit.metrics.labels import class_indices, classes_of

MAX_EXACT = 100_000  # instances on which exactly one is right; the exact sum takes quadratic time


@dataclass(frozen=True)
class McNemarTest:
    """Of `total` instances, `only_a` are predicted rightly by a alone, and `only_b` by b alone."""

    only_a: int
    only_b: int
    total: int
    alternative: Alternative = "two-sided"

    @property
    def difference(self) -> Fraction:
        """The accuracy of a, less that of b."""
        return Fraction(self.only_a - self.only_b, self.total)

    @property
    def p_value(self) -> Fraction:
        """The exact p-value."""
        if self.only_a + self.only_b > MAX_EXACT:
            raise LimitError(
                f"the classifiers differ on over {MAX_EXACT:,} instances; use float_p_value"
            )
        return p_value(self._exact_tail, self.only_a - self.only_b, self.alternative)

    @property
    def float_p_value(self) -> float:
        """The same p-value in floating point, which is quick for any number of instances."""
        return p_value(self._float_tail, self.only_a - self.only_b, self.alternative)

    def _exact_tail(self, lead: int) -> Fraction:
        tosses = self.only_a + self.only_b
        return Fraction(_ways_at_most((tosses - lead) // 2, tosses), 2**tosses)

    def _float_tail(self, lead: int) -> float:
        from scipy.special import betainc  # slow to import

        heads = (self.only_a + self.only_b + lead) // 2
        return float(betainc(heads, heads - lead + 1, 0.5)) if heads else 1.0


def _ways_at_most(last: int, n: int) -> int:
    """Return the sum of `comb(n, i)` for i from 0 to `last`.

    >>> [_ways_at_most(last, 4) for last in range(5)]
    [1, 5, 11, 15, 16]
    """
    if 2 * last >= n:
        return (1 << n) - _ways_at_most(n - last - 1, n)
    if 4 * last < n:
        return _sum_of_binomials(n, range(last + 1))
    return ((1 << n) - _sum_of_binomials(n, range(last + 1, n - last))) // 2


def _sum_of_binomials(n: int, indices: range) -> int:
    total, term = 0, math.comb(n, indices.start)
    for i in indices:
        total, term = total + term, term * (n - i) // (i + 1)
    return total


def mcnemar(
    y_true: Column, pred_a: Column, pred_b: Column, *, alternative: Alternative = "two-sided"
) -> McNemarTest:
    """Test whether two classifiers are equally accurate, for any number of classes.

    >>> mcnemar([1] * 10, [1] * 2 + [0] * 8, [0] * 2 + [1] * 8).p_value
    Fraction(7, 64)
    """
    given = {"y_true": y_true, "pred_a": pred_a, "pred_b": pred_b}
    columns = {name: as_array(column, name) for name, column in given.items()}
    check_lengths(**columns)
    if not len(columns["y_true"]):
        raise UndefinedMetricError("McNemar's test is undefined: there are no instances")
    classes = classes_of(*columns.values())
    truth, a, b = (class_indices(column, classes, name) for name, column in columns.items())
    is_score = np.array([isinstance(c, float | Fraction) and c % 1 != 0 for c in classes])
    is_score[truth] = False
    for name, indices in (("pred_a", a), ("pred_b", b)):
        if is_score[indices].any():
            row = int(is_score[indices].argmax())
            remedy = "give predicted labels, or compare scores with compare_auc"
            raise fault(name, row, columns[name][row], remedy)
    only_a, only_b = (int(np.sum((x == truth) & (y != truth))) for x, y in ((a, b), (b, a)))
    return McNemarTest(only_a, only_b, len(truth), check_alternative(alternative))
