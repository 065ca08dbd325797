import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.model_selection import RepeatedKFold

from theorykit import TheorykitError, metrics
from theorykit.metrics import McNemarTest, compare_folds, mcnemar

ALTERNATIVES = ["two-sided", "greater", "less"]
ROWS = np.arange(20)


def folds_of(values, cv=4):
    remaining = iter(values)
    return metrics.score_folds(lambda *fold: next(remaining), ROWS, ROWS, cv=cv)


@given(st.integers(0, 60), st.integers(0, 60), st.sampled_from(ALTERNATIVES))
def test_mcnemar_sums_the_outcomes_that_are_at_least_as_extreme(a, b, alternative):
    n, order = a + b, {"two-sided": abs, "greater": int, "less": int.__neg__}[alternative]
    ways = sum(math.comb(n, k) for k in range(n + 1) if order(2 * k - n) >= order(a - b))
    test = McNemarTest(a, b, 200, alternative)
    assert (test.p_value, type(test.p_value)) == (Fraction(ways, 2**n), Fraction)
    assert test.float_p_value == pytest.approx(ways / 2**n, rel=1e-12)


def test_mcnemar_counts_only_rows_on_which_one_is_right():
    test = mcnemar(list("aabbcc"), list("aabaab"), list("abcbbb"))
    assert (test.only_a, test.only_b, test.difference) == (2, 1, Fraction(1, 6))
    assert mcnemar([True, False], [1.0, 0.0], [0, 0]).only_a == 1


@pytest.mark.parametrize("alternative", ALTERNATIVES)
@pytest.mark.parametrize(("cv", "k"), [(4, 4), (RepeatedKFold(n_splits=4, random_state=0), 40)])
def test_the_corrected_t_test(cv, k, alternative):
    a, b = np.random.default_rng(0).random((2, k)).round(3)
    test = compare_folds(folds_of(a, cv), folds_of(b, cv), alternative=alternative)
    error = math.sqrt((1 / k + 5 / 15) * np.var(a - b, ddof=1))
    t, law = np.mean(a - b) / error, stats.t(k - 1)
    p = {"two-sided": 2 * law.sf(abs(t)), "greater": law.sf(t), "less": law.cdf(t)}[alternative]
    assert (test.t, test.p_value) == pytest.approx((t, p))
    assert test.interval(0.9) == pytest.approx(stats.t.interval(0.9, k - 1, t * error, error))
    assert type(test.difference) is type(test.variance) is Fraction


def test_equal_results_have_a_p_value_of_1():
    assert compare_folds(folds_of([1, 2, 3, 4]), folds_of([1, 2, 3, 4])).p_value == 1


def test_irrational_values_are_compared_as_floats():
    root = metrics.ConfusionMatrix(3, 1, 2, 2).mcc
    test = compare_folds(folds_of([root, 0, 0, 0]), folds_of([0] * 4))
    assert (type(test.difference), test.difference) == (float, pytest.approx(15**-0.5 / 4))


@pytest.mark.parametrize(("alternative", "p"), [("greater", 0.0786496), ("less", 0.9213504)])
def test_delong_on_one_side(alternative, p):
    y, b = [0, 0, 1, 0, 0, 1, 1, 1], [1, 5, 2, 3, 7, 4, 6, 8]
    assert metrics.compare_auc(y, range(8), b, alternative=alternative).p_value == pytest.approx(p)


def named(metric):
    return metrics.cross_validate(lambda X, y, test: test % 2, ROWS, ROWS % 2, metric)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: mcnemar([0, 1], [0, 1], [0.2, 0.9]), "pred_b has 0.2 at row 0.*compare_auc"),
        (lambda: mcnemar([0, 1], ["0", "1"], [0, 1]), "mix text"),
        (lambda: mcnemar([0, 1], [0], [0, 1]), "2 rows but pred_a has 1"),
        (lambda: mcnemar([], [], []), "no instances"),
        (lambda: mcnemar([1], [1], [1], alternative="more"), "give 'two-sided'"),
        (lambda: McNemarTest(10**6, 0, 10**6).p_value, "float_p_value"),
        (
            lambda: compare_folds(folds_of(ROWS), folds_of(ROWS, metrics.KFold(4, seed=1))),
            "different folds",
        ),
        (lambda: compare_folds(named("accuracy"), named("error_rate")), "compare one metric"),
        (lambda: compare_folds(named(["f1"]), named(["f1"])), "one metric's CrossValidation"),
        (lambda: compare_folds(folds_of(ROWS), folds_of(ROWS + 1)).p_value, "same on every fold"),
        (lambda: compare_folds(*[folds_of(ROWS, [([0], [1])])] * 2), "two folds"),
        (lambda: compare_folds(folds_of(ROWS), folds_of([math.nan] * 4)), "on fold 0"),
    ],
)
def test_bad_requests_are_refused(ask, message):
    with pytest.raises(TheorykitError, match=message):
        ask()
