"""Formulas with sums over sequences agree with the code that they describe."""

import statistics
from fractions import Fraction

import numpy as np
import pytest

from theorykit import TheorykitError, metrics
from theorykit.publish import show

FOLDS = [Fraction(4, 5), Fraction(1, 2), Fraction(9, 10)]


def value_of(equation):
    """The value that the printed Python computes, after checking it against the working."""
    *source, call = equation.python().splitlines()
    scope = {}
    exec("\n".join(source), scope)
    value = eval(call, scope)
    assert float(Fraction(equation.text().splitlines()[0].split()[-1])) == pytest.approx(
        value, abs=1e-4
    )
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


@pytest.mark.parametrize(
    ("function", "values"),
    [
        (lambda w, x: w @ x, {"w": [1, 2], "x": [3, -5]}),
        (
            lambda X, w, y: np.sum((y - X @ w) ** 2),
            {"X": [[1, 2]] * 3, "w": [3, 4], "y": [1, 0, 2]},
        ),
        (lambda x: np.sum(np.where((x > 0) & ~(x == 2), x, x**2)), {"x": [-3, 2, 5]}),
        (lambda x: np.max(x) * np.prod(x), {"x": [-3, 2, 5]}),
    ],
)
def test_a_function_of_arrays_is_worked_out(function, values):
    expected = function(**{name: np.array(x) for name, x in values.items()})
    assert value_of(show(function, values)) == pytest.approx(expected)


def test_an_inverse_is_not_worked_out():
    with pytest.raises(TheorykitError, match="cannot be written as one number"):
        show(lambda A: np.trace(np.linalg.inv(A)), A=[[1, 0], [0, 1]])
