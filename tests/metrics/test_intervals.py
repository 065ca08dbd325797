from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from theorykit import TheorykitError
from theorykit.metrics import ConfusionMatrix, MulticlassMatrix, holdout_size
from theorykit.metrics.confusion.measures import RATES
from theorykit.metrics.intervals import MAX_TRIALS, rate_interval

CM = ConfusionMatrix(tp=45, fn=15, fp=10, tn=130)
COUNTS = {
    "accuracy": (175, 200),
    "error_rate": (25, 200),
    "tpr": (45, 60),
    "tnr": (130, 140),
    "fpr": (10, 140),
    "fnr": (15, 60),
    "precision": (45, 55),
    "npv": (130, 145),
    "jaccard": (45, 70),
    "prevalence": (60, 200),
}
methods = st.sampled_from(["exact", "wilson"])


@pytest.mark.parametrize("method", ["exact", "wilson"])
@pytest.mark.parametrize("rate", RATES)
def test_each_rate_has_the_interval_of_its_unreduced_counts(rate, method):
    expected = stats.binomtest(*COUNTS[rate]).proportion_ci(0.9, method)
    assert CM.interval(rate, 0.9, method) == pytest.approx(tuple(expected), rel=1e-9)


@given(st.integers(0, 10**6), st.integers(0, 10**6), methods)
def test_an_interval_holds_its_rate_and_mirrors_that_of_the_complement(tp, fn, method):
    cm = ConfusionMatrix(tp + (not fn), fn, 0, 0)
    low, high = cm.interval("tpr", method=method)
    assert 0 <= low <= cm.tpr <= high <= 1
    assert (low == 0, high == 1) == (cm.tpr == 0, cm.tpr == 1)
    assert cm.interval("fnr", method=method) == pytest.approx((1 - high, 1 - low), abs=1e-12)


@given(st.integers(1, 30), st.fractions(0, 1, max_denominator=50))
def test_the_exact_interval_covers_at_least_as_often_as_its_level(n, p):
    ends = [rate_interval(k, n, 0.9, "exact") for k in range(n + 1)]
    covering = [k for k, (low, high) in enumerate(ends) if low <= p <= high]
    assert stats.binom.pmf(covering, n, float(p)).sum() >= 0.9


@pytest.mark.parametrize("hits", [MAX_TRIALS // 2, MAX_TRIALS // 20])
def test_the_methods_agree_on_the_largest_counts(hits):
    rate = hits / MAX_TRIALS
    exact, wilson = (rate_interval(hits, MAX_TRIALS, 0.95, m) for m in ("exact", "wilson"))
    assert [x - rate for x in exact] == pytest.approx([x - rate for x in wilson], rel=1e-4)


@pytest.mark.parametrize("hits", [1, 10, 999, 1000, 1001, 10_000])
@pytest.mark.parametrize("trials", [10**9, MAX_TRIALS])
def test_a_rare_event_has_the_poisson_interval(hits, trials):
    expected = stats.gamma.ppf([0.025, 0.975], [hits, hits + 1]) / trials
    assert rate_interval(hits, trials, 0.95, "exact") == pytest.approx(expected, rel=1e-6, abs=0)


def test_several_classes_have_an_interval_of_accuracy():
    three = MulticlassMatrix(["a", "b", "c"], [[100, 5, 5], [5, 50, 5], [5, 0, 25]])
    assert three.interval("accuracy") == CM.interval("accuracy")
    assert three.interval("error_rate", 0.8, "wilson") == CM.interval("error_rate", 0.8, "wilson")


def test_known_test_set_sizes():
    assert holdout_size(0, 0.01, level=0.9) == 299  # 0.99^n <= 0.05
    assert holdout_size(0.5, 0.05, method="wilson") == 381  # z^2/(n + z^2) <= 0.01


@given(st.integers(0, 10), st.integers(1, 20), methods)
def test_the_test_set_size_is_where_the_interval_becomes_narrow_enough(tenths, percent, method):
    rate, margin = Fraction(tenths, 10), Fraction(percent, 100)
    size = holdout_size(rate, margin, method=method)

    def reach(n):
        ends = stats.binomtest(int(rate * n), n).proportion_ci(0.95, method)
        return max(abs(end - rate) for end in ends)

    assert reach(-(-size // 10) * 10) <= margin
    assert size <= 10 or reach((size - 1) // 10 * 10) > margin


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: CM.interval("mcc"), "'mcc' is not a rate; give accuracy"),
        (lambda: CM.interval("tpr", level=95), "level is 95"),
        (lambda: CM.interval("tpr", method="wald"), "give 'exact' or 'wilson'"),
        (lambda: ConfusionMatrix(0, 0, 1, 1).interval("tpr"), "tpr is undefined"),
        (lambda: ConfusionMatrix(0.5, 1.5, 1, 1).interval("tpr"), "whole counts"),
        (lambda: ConfusionMatrix(10**400, 1, 1, 1).interval("tpr"), "at most"),
        (lambda: MulticlassMatrix([1], [[1]]).interval("tpr"), "one_vs_rest"),
        (lambda: holdout_size(5, 0.01), "from 0 to 1"),
        (lambda: holdout_size(0.1, 0), "above 0"),
        (lambda: holdout_size(0.1, 1e-9), "widen the margin"),
    ],
)
def test_bad_requests_are_refused(ask, message):
    with pytest.raises(TheorykitError, match=message):
        ask()
