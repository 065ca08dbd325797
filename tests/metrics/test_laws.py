"""Laws that hold on all data, and every fast path against its plain definition."""

import math
import statistics
from fractions import Fraction
from functools import partial
from itertools import combinations, pairwise, permutations, product
from unittest import mock

import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st

from theorykit import metrics
from theorykit.metrics import ConfusionMatrix, MulticlassMatrix
from theorykit.metrics.ranking import pair_counts, sort_keys
from theorykit.metrics.ranking.ratio_sums import sum_of_ratios
from theorykit.testing import laws, strategies

# Strategies

matrices = strategies.confusion_matrices() | strategies.confusion_matrices(st.fractions(0, 5))
rates = st.fractions(0, 1, max_denominator=12)
rules = st.sampled_from([">", ">="])

WEIGHTS = [st.integers(0, 3), st.integers(0, 2**63), st.fractions(0, 3, max_denominator=7)]


def rows_of(element, size):
    return st.lists(element, min_size=size, max_size=size)


def scores_of(size):
    """The audit's traps, an array of any dtype, or a list of mixed types, equally often."""
    mixed = strategies.scores(size, kinds=["mixed_types"]).map(list)
    choices = [strategies.scores(size), strategies.scores(size, kinds=["any_dtype"]), mixed]
    return st.sampled_from(choices).flatmap(lambda scores: scores)


def labels(least=1):
    return strategies.labels(min_each=least, max_size=14).map(lambda y: (y == 1).tolist())


@st.composite
def scored(draw, least=1):
    """`(y, scores)` with at least so many of each class."""
    y = draw(labels(least))
    return y, draw(scores_of(len(y)))


@st.composite
def weighted(draw):
    """`(y, scores, weights)` in which each class has some weight; the weights may be None."""
    y, scores = draw(scored())
    weights = draw(st.none() | st.sampled_from(WEIGHTS).flatmap(lambda w: rows_of(w, len(y))))
    for label in (False, True) if weights else ():
        weights[y.index(label)] += 1
    return y, scores, weights


@st.composite
def twice_scored(draw):
    y, first = draw(scored(least=2))
    return y, first, draw(scores_of(len(y)))


@st.composite
def class_labels(draw):
    """`(y_true, y_pred)` of three classes."""
    y = draw(st.permutations([0, 1, 2, *draw(st.lists(st.integers(0, 2), max_size=10))]))
    return y, draw(rows_of(st.integers(0, 2), len(y)))


# Plain definitions


def plain(scores):
    return scores.tolist() if isinstance(scores, np.ndarray) else scores


def credit(positive, negative):
    return Fraction((positive > negative) + (positive >= negative), 2)


def by_class(y, values):
    return [[v for label, v in zip(y, values, strict=True) if label == c] for c in (True, False)]


def plain_auc(y, scores, weights=None):
    rows = by_class(y, list(zip(plain(scores), weights or [1] * len(y), strict=True)))
    both = [(v * w, credit(s, t)) for (s, v), (t, w) in product(*rows)]
    return sum(weight * won for weight, won in both) / sum(weight for weight, _ in both)


def plain_matrix(y, scores, weights, threshold, rule):
    called = [s > threshold if rule == ">" else s >= threshold for s in plain(scores)]
    rows = list(zip(y, called, weights or [1] * len(y), strict=True))
    cells = product([True, False], repeat=2)
    return ConfusionMatrix(*(sum(w for *row, w in rows if tuple(row) == cell) for cell in cells))


def plain_placements(y, scores):
    positives, negatives = by_class(y, plain(scores))
    return (
        [statistics.mean(credit(s, t) for t in negatives) for s in positives],
        [statistics.mean(credit(s, t) for s in positives) for t in negatives],
    )


def plain_area(points, lo, hi):
    """The area under a polyline between two abscissas, one clipped segment at a time."""
    total = 0
    for (x0, y0), (x1, y1) in pairwise(points):
        if (left := max(x0, lo)) < (right := min(x1, hi)):
            total += (right - left) * (y0 + (y1 - y0) * ((left + right) / 2 - x0) / (x1 - x0))
    return total


def heights(points, x):
    """The lowest and the highest TPR of a curve at an FPR."""
    found = [y for at, y in points if at == x] or [
        y0 + (y1 - y0) * (x - x0) / (x1 - x0)
        for (x0, y0), (x1, y1) in pairwise(points)
        if x0 < x < x1
    ]
    return min(found), max(found)


def all_best(points, value):
    top = max(map(value, points))
    return [point for point in points if value(point) == top]


def curve_of(y, scores, weights=None, rule=">"):
    return metrics.roc_curve(y, scores, weights=weights, rule=rule)


# Confusion matrices


@given(matrices)
def test_complementary_rates_add_up_to_one(cm):
    assume(cm.tp + cm.fn and cm.fp + cm.tn)
    assert cm.fpr == 1 - cm.tnr
    assert cm.fnr == 1 - cm.tpr
    assert cm.accuracy + cm.error_rate == 1


@given(matrices, st.fractions(Fraction(1, 10), 10))
def test_measures_agree_with_their_other_definitions(cm, beta):
    cm += ConfusionMatrix(1, 1, 1, 1)
    assert cm.f1 == statistics.harmonic_mean([cm.precision, cm.tpr]) == cm.f_beta(1)
    assert cm.f_beta(beta) == statistics.harmonic_mean([cm.precision, cm.tpr], [1, beta**2])
    assert cm.youden_j == cm.tpr - cm.fpr == 2 * cm.balanced_accuracy - 1
    assert cm.jaccard == cm.f1 / (2 - cm.f1)
    assert cm.g_mean**2 == cm.tpr * cm.tnr
    assert min(cm.tpr, cm.tnr) <= cm.g_mean <= cm.balanced_accuracy
    assert cm.mcc**2 == cm.youden_j * (cm.precision + cm.npv - 1)
    assert (cm.mcc < 0) == (cm.youden_j < 0)
    odds = cm.prevalence / (1 - cm.prevalence)
    assert odds * cm.positive_likelihood_ratio == cm.precision / (1 - cm.precision)
    assert odds * cm.negative_likelihood_ratio == (1 - cm.npv) / cm.npv
    square = MulticlassMatrix(("yes", "no"), ((cm.tp, cm.fn), (cm.fp, cm.tn)))
    assert (square.kappa, square.mcc, square.accuracy) == (cm.kappa, cm.mcc, cm.accuracy)
    assert square.weighted_kappa("linear") == square.weighted_kappa("quadratic") == cm.kappa
    assert square.balanced_accuracy == cm.balanced_accuracy


@given(class_labels(), st.integers(0, 13))
def test_matrices_of_parts_add_up_to_the_whole(data, cut):
    laws.parts_add_up(MulticlassMatrix.from_labels, *data, cuts=[cut])
    whole = MulticlassMatrix.from_labels(*data)
    assert whole.micro("f1") == whole.weighted("tpr") == whole.accuracy
    for label, matrix in whole.one_vs_rest().items():
        masks = [np.equal(column, label) for column in data]
        laws.parts_add_up(ConfusionMatrix.from_labels, *masks, cuts=[cut])
        assert ConfusionMatrix.from_labels(*masks) == matrix


# AUC


@given(weighted())
def test_trapezoids_give_the_chance_of_ranking_a_pair_rightly(data):
    y, scores, weights = data
    expected = plain_auc(*data)
    assert curve_of(*data).auc == expected
    assert metrics.auc(y, scores, weights=weights) == expected
    assert metrics.auc_by_pairs(y, scores, weights=weights) == expected


@given(scored(), st.integers(1, 5))
def test_the_size_of_a_block_does_not_matter(data, size):
    whole = curve_of(*data)
    with mock.patch.object(sort_keys, "BLOCK", size), mock.patch.object(pair_counts, "BLOCK", size):
        assert metrics.auc(*data) == plain_auc(*data)
        assert curve_of(*data) == whole


@given(labels(), st.data(), st.sampled_from([1e-3, 1.0, 1e9, 1e300]))
def test_counting_in_bins_is_exact_for_any_bins(y, data, reach):
    edges = [-math.inf, -1.0, -5e-324, -0.0, 0.0, 5e-324, 1.0, math.nextafter(1, 2), math.inf]
    near = st.sampled_from(edges) | st.floats(-1e-9, 1e-9) | st.floats(-2, 2)
    # Most rows have a bin to themselves, so that the crowded ones are mended and not given up on.
    filler = np.linspace(-reach, reach, 200)
    scores = np.append(data.draw(rows_of(near, len(y))), filler)
    mask = np.append(y, np.arange(200) % 3 == 0)
    won = pair_counts._count_in_bins(mask, scores, -reach, reach)
    assume(won is not None)
    assert Fraction(won, 2 * int(mask.sum()) * int((~mask).sum())) == metrics.auc_by_pairs(
        mask, scores
    )


@given(scored(), st.data())
def test_an_increasing_map_changes_nothing(data, more):
    onto = more.draw(st.sets(st.integers(), min_size=len(data[0]), max_size=len(data[0])))
    laws.increasing_map(metrics.auc, *data, onto=onto, tolerance=0)
    laws.increasing_map(lambda *columns: curve_of(*columns).points, *data, onto=onto)


@given(scored(), st.data())
def test_the_order_of_the_rows_changes_nothing(data, more):
    order = more.draw(st.permutations(range(len(data[0]))))
    laws.row_order(metrics.auc, *data, order=order, tolerance=0)
    laws.row_order(curve_of, *data, order=order)


@given(scored(), st.sampled_from([metrics.auc, metrics.average_precision]))
def test_rankings_keep_their_arguments_and_ignore_replication(data, function):
    laws.keeps_arguments(function, *data)
    laws.replication(function, *data, times=3, tolerance=0)


@given(weighted())
def test_swapping_the_classes_gives_one_minus_auc(data):
    y, scores, weights = data
    laws.class_swap(partial(metrics.auc, weights=weights), y, scores, tolerance=0)
    assert metrics.auc(y, scores, False, weights) == 1 - metrics.auc(y, scores, True, weights)


@given(class_labels(), st.data())
def test_multiclass_auc_is_a_mean_of_two_class_ones(data, more):
    y = data[0]
    columns = [plain(more.draw(scores_of(len(y)))) for _ in range(3)]
    table = list(zip(*columns, strict=True))
    rest = [plain_auc([label == c for label in y], columns[c]) for c in range(3)]
    assert metrics.multiclass_auc(y, table) == statistics.mean(rest)
    each = [
        statistics.mean(
            credit(table[i][a], table[j][a])
            for i, j in product(range(len(y)), repeat=2)
            if (y[i], y[j]) == (a, b)
        )
        for a, b in permutations(range(3), 2)
    ]
    assert metrics.multiclass_auc(y, table, method="hand-till") == statistics.mean(each)


# Curves


@given(weighted(), rules, strategies.numbers())
def test_each_threshold_gives_its_matrix(data, rule, threshold):
    curve = curve_of(*data, rule)
    assert curve.at(threshold) == plain_matrix(*data, threshold, rule)
    assert curve.points == [(point.fpr, point.tpr) for point in curve.operating_points]
    assert (curve.points[0], curve.points[-1]) == ((0, 0), (1, 1))
    assert all(a < b for a, b in pairwise(curve.points))
    for point in curve.operating_points:
        if point.threshold is not None:
            assert point.matrix == plain_matrix(*data, point.threshold, rule)


@given(weighted(), st.lists(st.integers(0, 14), max_size=3))
def test_curves_of_parts_add_up_to_the_whole(data, cuts):
    laws.parts_add_up(curve_of, *(column for column in data if column is not None), cuts=cuts)


@given(weighted(), weighted())
def test_curves_of_unlike_types_add_up_exactly(a, b):
    y, scores = a[0] + b[0], plain(a[1]) + plain(b[1])
    weights = (a[2] or [1] * len(a[0])) + (b[2] or [1] * len(b[0]))
    merged, whole = curve_of(*a) + curve_of(*b), curve_of(y, scores, weights)
    assert merged.operating_points == whole.operating_points


@given(weighted(), rates, rates)
def test_partial_areas_are_those_of_the_clipped_curve(data, a, b):
    curve, (lo, hi) = curve_of(*data), sorted((a, b))
    assert curve.partial_auc(fpr=(lo, hi)) == plain_area(curve.points, lo, hi)
    turned = [(tpr, 1 - fpr) for fpr, tpr in curve.points]
    assert curve.partial_auc(tpr=(lo, hi)) == plain_area(turned, lo, hi)


@given(rates, rates, st.sampled_from(["fpr", "tpr"]))
def test_standardized_areas_run_from_one_half_at_chance_to_one(a, b, axis):
    assume(a != b)
    arguments = {axis: sorted((a, b)), "standardized": True}
    assert curve_of([0, 1], [5, 5]).partial_auc(**arguments) == Fraction(1, 2)
    assert curve_of([0, 1], [5, 6]).partial_auc(**arguments) == 1


@given(weighted())
def test_average_precision_is_the_mean_precision_at_the_positives(data):
    y, scores, weights = data
    rows = zip(y, plain(scores), weights or [1] * len(y), strict=True)
    found = [(w, plain_matrix(*data, s, ">=").precision) for label, s, w in rows if label and w]
    expected = sum(w * precision for w, precision in found) / sum(w for w, _ in found)
    assert metrics.average_precision(y, scores, weights=weights) == expected
    rough = metrics.average_precision(y, scores, weights=weights, exact=False)
    assert math.isclose(rough, expected, rel_tol=1e-14)
    steps = pairwise([(0, None), *curve_of(*data).precision_recall])
    assert sum((r - before) * p for (before, _), (r, p) in steps) == expected


@given(weighted(), rates, rates)
def test_average_precision_over_part_of_the_recall_is_that_part_of_the_area(data, a, b):
    curve, (lo, hi) = curve_of(*data), sorted((a, b))
    steps = pairwise([(0, None), *curve.precision_recall])
    expected = sum(max(0, min(r, hi) - max(before, lo)) * p for (before, _), (r, p) in steps)
    assert curve.average_precision(recall=(lo, hi)) == expected
    rough = curve.average_precision(recall=(lo, hi), exact=False)
    assert math.isclose(rough, expected, rel_tol=1e-14)


@given(st.integers(0, 600), st.integers(1, 20_000), st.sampled_from([1, 10**6, 10**30]))
def test_a_sum_of_ratios_is_right_and_in_lowest_terms(size, largest, scale):
    rng = np.random.default_rng(largest)
    tops = np.array([scale * int(top) for top in rng.integers(0, 1000, size)])
    bottoms = rng.integers(1, largest + 1, size)
    expected = sum(map(Fraction, tops.tolist(), bottoms.tolist()))
    assert sum_of_ratios(tops, bottoms).as_integer_ratio() == expected.as_integer_ratio()


@given(weighted(), st.fractions(0, 5), st.fractions(0, 5), rates)
def test_every_tied_optimum_is_found(data, alarm, miss, rate):
    curve = curve_of(*data)
    points = list(curve.operating_points)
    assert curve.best_by_youden() == all_best(points, lambda p: p.matrix.youden_j)
    assert curve.best_by_cost(fp=alarm, fn=miss) == all_best(
        points, lambda p: -alarm * p.matrix.fp - miss * p.matrix.fn
    )
    assert curve.best_by_cost(fp=alarm, fn=miss, prevalence=rate) == all_best(
        points, lambda p: -alarm * (1 - rate) * p.fpr - miss * rate * p.matrix.fnr
    )
    allowed = [point for point in points if point.fpr <= rate]
    assert curve.best_within_fpr(rate) == all_best(allowed, lambda p: p.tpr)
    allowed = [point for point in points[1:] if point.tpr >= rate]
    assert curve.best_within_recall(rate) == all_best(allowed, lambda p: p.matrix.precision)


@given(weighted())
def test_the_hull_is_the_points_above_every_chord(data):
    curve = curve_of(*data)
    covered = {
        (x, y)
        for (x0, y0), (x, y), (x1, y1) in combinations(curve.points, 3)
        if (y - y0) * (x1 - x0) <= (y1 - y0) * (x - x0)
    }
    assert [(p.fpr, p.tpr) for p in curve.hull()] == [p for p in curve.points if p not in covered]


@given(weighted(), weighted())
def test_dominance_compares_the_heights_at_every_fpr(a, b):
    first, second = curve_of(*a), curve_of(*b)
    leads = [
        mine - theirs
        for x, _ in [*first.points, *second.points]
        for mine, theirs in zip(heights(first.points, x), heights(second.points, x), strict=True)
    ]
    assert first.dominates(second) == (min(leads) >= 0 and max(leads) > 0)
    assert not first.dominates(first)


# DeLong


@given(twice_scored())
def test_delong_by_ranks_is_delong_by_pairs(data):
    y, a, b = data
    first, second = plain_placements(y, a), plain_placements(y, b)
    variance = sum(statistics.variance(own) / len(own) for own in first)
    assert metrics.delong(y, a) == metrics.AucEstimate(plain_auc(y, a), variance)
    gaps = [np.subtract(u, v) for u, v in zip(first, second, strict=True)]
    variance = sum(statistics.variance(gap) / len(gap) for gap in gaps)
    expected = metrics.AucComparison(plain_auc(y, a), plain_auc(y, b), variance)
    assert metrics.compare_auc(y, a, b) == expected


# Folds


@given(st.lists(st.integers(0, 3), min_size=2, max_size=40), st.integers(0, 2**70), st.data())
def test_folds_partition_the_data_evenly(y, seed, data):
    k = data.draw(st.integers(2, len(y)))
    stratified = metrics.StratifiedKFold(k, seed)
    for splitter in (metrics.KFold(k, seed), stratified, metrics.LeaveOneOut()):
        folds = list(splitter.split(y, y))
        assert len(folds) == splitter.get_n_splits(y)
        laws.partition(folds, len(y))
        assert np.ptp([len(test) for _, test in folds]) <= 1
    tallies = [np.bincount(np.take(y, test), minlength=4) for _, test in stratified.split(y, y)]
    assert np.ptp(tallies, axis=0).max() <= 1


@given(scored(), st.data())
def test_pooling_scores_that_need_no_training_gives_their_auc(data, more):
    y, scores = data
    cv = more.draw(st.integers(2, len(y)) | strategies.folds(len(y)))
    result = metrics.cross_validate(lambda X, y, unseen: unseen, scores, y, "auc", cv=cv)
    assert result.pooled == plain_auc(y, scores)
