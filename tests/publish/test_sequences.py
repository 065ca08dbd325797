"""Formulas with sums over sequences agree with the code that they describe."""

import math
import statistics
from fractions import Fraction

import numpy as np
import pytest

from theorykit import TheorykitError, metrics, parse
from theorykit.publish import show

FOLDS = [Fraction(4, 5), Fraction(1, 2), Fraction(9, 10)]


def value_of(equation):
    """The value that the printed Python computes, after checking it against the working."""
    *source, call = equation.python().splitlines()
    scope = {}
    exec("\n".join(source), scope)
    value = eval(call, scope)
    assert float(Fraction(equation.text().split()[-1])) == pytest.approx(value, abs=1e-4)
    return value


def test_the_auc_is_that_of_the_metrics_with_ties_as_halves():
    positives, negatives = [9, 5, 5], [5, 7, 1, 2]
    expected = metrics.auc([1] * 3 + [0] * 4, positives + negatives)
    assert value_of(show("auc", s=positives, t=negatives)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "statistic"),
    [
        ("fold_mean", statistics.mean),
        ("fold_variance", statistics.pvariance),
        ("fold_deviation", statistics.pstdev),
    ],
)
def test_the_statistics_of_folds_divide_by_their_number(name, statistic):
    assert value_of(show(name, theta=FOLDS)) == pytest.approx(statistic(FOLDS))


@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ({"theta": 1}, "is a sequence"),
        ({"theta": "[1, 2]", "K": 3}, "has two values"),
        ({"theta": []}, "is a sequence"),
        ({"theta": [1] * 51}, "over 50 terms"),
        ({"K": 2}, "also needs theta"),
    ],
)
def test_values_that_do_not_fit_a_sequence_are_refused(values, fault):
    with pytest.raises(TheorykitError, match=fault):
        show("fold_mean", **values)


def spread(x, mu: float):
    return math.sqrt(((x - mu) ** 2).sum() / (len(x) - 1))


@pytest.mark.parametrize(
    ("function", "formula"),
    [
        (lambda y, p: np.mean((y - p) ** 2), "sum((y[i] - p[i])^2, i, 1, n)/n"),
        (lambda x: np.sum(x - np.mean(x)), "sum(x[i] - sum(x[j], j, 1, n)/n, i, 1, n)"),
        (lambda x, n: n * sum(x / n), "n*sum(x[i]/n, i, 1, n_1)"),
        (lambda w, x: w @ x, "sum(w[i]*x[i], i, 1, n)"),
        (spread, "sqrt(sum((x[i] - mu)^2, i, 1, n)/(n - 1))"),
        (lambda z: z * z + (z + 1) * (z + 1) * (z + 1), "z^2 + (z + 1)^3"),
    ],
)
def test_a_function_of_arrays_is_a_sum(function, formula):
    assert show(function, symbol="S").formula == parse(f"S = {formula}")


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (lambda x: x / np.sum(x), "returns an array"),
        (lambda x: np.sum(np.mean(x)), "returns an array, or sums a number"),
        (lambda x: np.sum(x, axis=0), "numpy.sum"),
        (lambda x: np.median(x), "numpy.median"),
        (lambda x: np.sum(max(x, 0)), "fails on arrays"),
    ],
)
def test_what_is_no_sum_over_arrays_is_refused(function, reason):
    with pytest.raises(TheorykitError, match=reason):
        show(function)
