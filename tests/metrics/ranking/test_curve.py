import math
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.stats import mannwhitneyu
from sklearn import metrics as sk

from theorykit import TheorykitError, metrics
from theorykit.metrics import ConfusionMatrix, UndefinedMetricError
from theorykit.metrics.ranking import pair_counts

Y, S = [0, 0, 1, 0, 0, 1, 1, 1], [1, 2, 3, 4, 5, 6, 7, 8]
CURVE = metrics.roc_curve(Y, S)


def test_the_eight_instance_example_gives_each_table():
    tables = [(4, 4), (4, 3), (4, 2), (3, 2), (3, 1), (3, 0), (2, 0), (1, 0), (0, 0)]
    matrices = [ConfusionMatrix(tp, 4 - tp, fp, 4 - fp) for tp, fp in tables]
    assert [CURVE.at(threshold) for threshold in range(9)] == matrices
    assert [point.matrix for point in CURVE.operating_points] == matrices[::-1]
    assert [point.threshold for point in CURVE.operating_points] == [*S[::-1], -math.inf]
    assert CURVE.auc == metrics.auc(Y, S) == metrics.auc_by_pairs(Y, S) == Fraction(7, 8)


def test_the_inclusive_rule_is_scikit_learns():
    rng = np.random.default_rng(0)
    y, scores, weights = rng.random(300) < 0.3, rng.random(300).round(1), rng.random(300)
    curve = metrics.roc_curve(y, scores, weights=weights, rule=">=")
    fpr, tpr, thresholds = sk.roc_curve(y, scores, sample_weight=weights, drop_intermediate=False)
    assert [point.threshold for point in curve.operating_points] == thresholds.tolist()
    assert np.allclose(curve.to_numpy(), (fpr, tpr))
    assert curve.partial_auc(fpr=(0, 0.3), standardized=True) == pytest.approx(
        sk.roc_auc_score(y, scores, sample_weight=weights, max_fpr=0.3)
    )
    assert curve.average_precision() == pytest.approx(
        sk.average_precision_score(y, scores, sample_weight=weights)
    )


def test_no_threshold_reaches_past_an_infinite_score():
    scores = [-math.inf, math.inf]
    for rule, expected in ((">", [math.inf, -math.inf, None]), (">=", [None, math.inf, -math.inf])):
        curve = metrics.roc_curve([0, 1], scores, rule=rule)
        assert [point.threshold for point in curve.operating_points] == expected


def test_thresholds_are_compared_exactly_as_given():
    curve = metrics.roc_curve([1, 0], np.array([0.1, 0], dtype=np.float32))
    assert (curve.at(0.1).tp, curve.at(np.float32(0.1)).tp) == (1, 0)


def test_free_errors_tie_everywhere_even_with_huge_weights():
    curve = metrics.roc_curve([0, 1], [0, 1], weights=[2**63, 1])
    assert curve.best_by_cost(fp=0, fn=0) == curve.operating_points


def test_scores_are_never_flipped():
    assert metrics.auc(Y, S[::-1]) == Fraction(1, 8)


def large_scores():
    rng = np.random.default_rng(1)
    normal = rng.normal(size=120_000)
    fooling = normal.round(1)
    fooling[:: pair_counts._STRIDE] = normal[:: pair_counts._STRIDE]
    near = normal.copy()
    near[1:6000:2] = np.nextafter(near[:6000:2], 9)
    near[6001:9000:2], near[-99:], near[-9:] = near[6000:9000:2], -math.inf, math.inf
    return {
        "normal": normal,
        "near ties and infinities": near,
        "ties that the sample misses": fooling,
        "ties": normal.round(1),
        "many small ties": normal.round(4),
        "rounded but for the last rows": np.append(normal[:-999].round(1), normal[-999:] * 1e-12),
        "saturated": 1 / (1 + np.exp(-60 * normal)),
        "too wide": normal * 3e307,
        "too narrow": normal * 1e-305,
        "constant": np.full(len(normal), math.inf),
        "float32": normal.astype(np.float32),
    }


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", large_scores())
def test_large_inputs_agree_with_the_mann_whitney_count(kind):
    scores = large_scores()[kind]
    y = np.random.default_rng(2).random(len(scores)) < 0.4
    won = mannwhitneyu(scores[y].astype(float), scores[~y].astype(float)).statistic
    expected = Fraction(won) / (int(y.sum()) * int((~y).sum()))
    assert metrics.auc(y, scores) == metrics.roc_curve(y, scores).auc == expected


def test_average_precision_of_many_rows_is_the_plain_sum():
    y = np.random.default_rng(3).random(3000) < 0.5
    hits = np.flatnonzero(y).tolist()
    expected = sum(Fraction(i + 1, rank + 1) for i, rank in enumerate(hits)) / len(hits)
    assert metrics.average_precision(y, -np.arange(3000)) == expected


def test_an_average_precision_too_long_to_compute_offers_the_float():
    arguments = ([1, 0] * 4000, range(8000), None, [10**200 + 1, 10**200] * 4000)
    with pytest.raises(TheorykitError, match="exact=False"):
        metrics.average_precision(*arguments)
    assert metrics.average_precision(*arguments, exact=False) == pytest.approx(0.5)


@pytest.mark.parametrize("y", [[1, 1], [0, 0], []])
def test_one_class_has_no_rates_but_still_adds_up(y):
    scores = [9, 10][: len(y)]
    curve = metrics.roc_curve(y, scores)
    for ask in (
        lambda: metrics.auc(y, scores),
        lambda: metrics.auc_by_pairs(y, scores),
        lambda: metrics.delong(y, scores),
        lambda: metrics.compare_auc(y, scores, scores),
        lambda: curve.points,
        lambda: curve.partial_auc(fpr=(0, 1)),
        lambda: curve.dominates(CURVE),
        curve.hull,
        curve.best_by_youden,
    ):
        with pytest.raises(UndefinedMetricError, match="needs both classes"):
            ask()
    assert curve + CURVE == metrics.roc_curve(y + Y, scores + S)


def test_average_precision_needs_only_positives():
    assert metrics.average_precision([1, 1], [1, 2]) == 1
    with pytest.raises(UndefinedMetricError, match="no positives"):
        metrics.average_precision([0, 1], [1, 2], weights=[1, 0])


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: CURVE.partial_auc(), "give one range"),
        (lambda: CURVE.partial_auc(fpr=(0, 1), tpr=(0, 1)), "give one range"),
        (lambda: CURVE.partial_auc(fpr=0.1), "give a range"),
        (lambda: CURVE.partial_auc(tpr=(1, 0.9)), "lower end first"),
        (lambda: CURVE.partial_auc(fpr=(0, 10)), "from 0 to 1"),
        (lambda: CURVE.partial_auc(fpr=(0, 0), standardized=True), "undefined"),
        (lambda: CURVE.at(math.nan), "give a number"),
        (lambda: CURVE.best_by_cost(fp=-1, fn=1), "negative"),
        (lambda: CURVE.best_within_fpr(5), "from 0 to 1"),
        (lambda: CURVE + metrics.roc_curve(Y, S, rule=">="), "same rule"),
        (lambda: metrics.roc_curve(Y, S, rule="<"), "give '>' or '>='"),
        (lambda: metrics.auc_by_pairs([0, 1] * 4000, range(8000)), "quickly"),
        (lambda: metrics.delong(Y, S).interval(95), "between 0 and 1"),
        (lambda: metrics.delong([0, 0, 1], [1, 2, 3]), "one positive"),
        (lambda: metrics.multiclass_auc([0, 1, 2], np.eye(3)[:, :2]), "2 columns for the 3"),
        (lambda: metrics.multiclass_auc([0, 1], [0.1, 0.9]), "row 0; give one score for each"),
        (lambda: metrics.multiclass_auc([0, 1, 1], np.eye(3), [0, 1, 2]), "of class 2"),
        (lambda: metrics.multiclass_auc([0, 1], np.eye(2), method="ovo"), "hand-till"),
    ],
)
def test_bad_requests_are_refused(ask, message):
    with pytest.raises(TheorykitError, match=message):
        ask()


def test_dominance_tells_a_higher_curve_from_a_crossing_one():
    perfect, crossing = metrics.roc_curve(Y, Y), metrics.roc_curve([0, 1, 0, 0, 0], [5, 4, 3, 2, 1])
    assert perfect.dominates(CURVE)
    assert not any([CURVE.dominates(perfect), CURVE.dominates(crossing), crossing.dominates(CURVE)])


def test_delongs_interval_and_test():
    lower, upper = metrics.delong(Y, S).interval(0.95)
    assert (lower, upper) == (pytest.approx(7 / 8 - 1.959963984540054 / math.sqrt(48)), 1)
    assert float(metrics.delong(Y, S).standard_error) == pytest.approx(1 / math.sqrt(48))
    test = metrics.compare_auc(Y, S, Y)
    assert test.z == pytest.approx(-math.sqrt(48) / 8)
    assert test.p_value == pytest.approx(0.386476230771)
    assert sum(test.interval()) / 2 == pytest.approx(-1 / 8)


def test_a_difference_with_no_variance():
    same = metrics.compare_auc(Y, S, np.exp(S))
    assert (same.z, same.p_value) == (0, 1)
    with pytest.raises(UndefinedMetricError, match="variance of the difference is 0"):
        _ = metrics.compare_auc(Y, Y, [0] * 8).p_value


def test_multiclass_auc_agrees_with_scikit_learn_whatever_the_table():
    rng = np.random.default_rng(4)
    y, table = rng.choice(["a", "b", "c"], 90), rng.dirichlet([1, 1, 1], 90)
    named = {"c": table[:, 2], "a": table[:, 0], "b": table[:, 1]}
    tables = table, table.tolist(), named, pd.DataFrame(named), pl.DataFrame(named)
    for method, theirs in (("one-vs-rest", "ovr"), ("hand-till", "ovo")):
        (value,) = {metrics.multiclass_auc(y, scores, method=method) for scores in tables}
        assert value == pytest.approx(sk.roc_auc_score(y, table, multi_class=theirs))


def test_unnamed_columns_follow_the_given_classes():
    table = pd.DataFrame([[0.1, 0.9], [0.9, 0.1]])
    assert metrics.one_vs_rest_auc([0, 1], table, classes=[1, 0]) == {0: 1, 1: 1}
