import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import brier_score_loss
from sklearn.metrics import log_loss as sk_log_loss

from theorykit import TheorykitError, catalog
from theorykit.metrics import ConfusionMatrix, brier_score, log_loss
from theorykit.testing import laws, strategies

rows = st.lists(
    st.tuples(st.integers(0, 1), st.fractions(0, 1, max_denominator=20), st.integers(1, 2**70)),
    min_size=1,
)


@given(rows)
def test_it_is_the_weighted_mean_squared_error(data):
    y, p, w = zip(*data, strict=True)
    assert brier_score(y, p, weights=w) == sum(w * (p - y) ** 2 for y, p, w in data) / sum(w)
    assert brier_score(y, p) == brier_score([1 - x for x in y], [1 - x for x in p])
    laws.row_order(brier_score, y, p, tolerance=0)
    laws.replication(brier_score, y, p, tolerance=0)


@given(strategies.labelled_predictions(min_each=1))
def test_certain_forecasts_score_their_error_rate(data):
    assert brier_score(*data) == ConfusionMatrix.from_labels(*data).error_rate


def test_floats_are_the_decimals_that_they_print_as():
    y, p = np.arange(99) % 2, np.random.default_rng(0).random(99)
    assert float(brier_score(y, p)) == pytest.approx(brier_score_loss(y, p), rel=1e-14)
    for dtype in (np.float16, np.float32, np.float64):
        assert brier_score(["a", "b"], np.array([0.9, 0.3], dtype), "a") == Fraction(1, 20)


def test_the_catalog_has_its_formula():
    assert str(catalog.lookup("Brier score").statement) == "BS = sum((p[i] - y[i])^2, i, 1, n)/n"


@pytest.mark.parametrize(
    ("y", "p", "message"),
    [([0, 1], [0.5, 1.5], "1.5 at row 1; a probability"), ([], [], "no instances")],
)
def test_bad_input_is_refused(y, p, message):
    with pytest.raises(TheorykitError, match=message):
        brier_score(y, p)


def test_the_log_loss_is_scikit_learns():
    rng = np.random.default_rng(0)
    y, table, w = rng.integers(0, 3, 50), rng.dirichlet([1, 1, 1], 50), rng.random(50)
    expected = sk_log_loss(y, table, sample_weight=w)
    for given_as in (table, table.tolist(), dict(enumerate(table.T))):
        assert log_loss(y, given_as, weights=w) == pytest.approx(expected, rel=1e-13)
    words = np.where(y == 2, "spam", "ham")
    expected = sk_log_loss(words, table[:, 2])
    assert log_loss(words, table[:, 2], "spam") == pytest.approx(expected, rel=1e-13)


@pytest.mark.parametrize(
    ("y", "p", "options", "expected"),
    [
        ([1, 0], [1, 0], {}, 0),
        ([1, 0], [0.0, 0.5], {}, math.inf),
        ([1, 0], [0.0, 0.5], {"weights": [0, 3]}, math.log(2)),
        ([0], [1e-30], {}, 1e-30),
        ([0], [1 - Fraction(1, 10**400)], {}, 400 * math.log(10)),
        (["b"], [[0.75, 0.25]], {"classes": ["a", "b"]}, math.log(4)),
    ],
)
def test_the_log_loss_is_not_clipped(y, p, options, expected):
    assert log_loss(y, p, **options) == pytest.approx(expected, rel=1e-13, abs=0)


@pytest.mark.parametrize(
    ("y", "p", "fault"),
    [
        ([0, 1], [0.5, 1.5], "from 0 to 1"),
        ([0, 1], [0.5, math.nan], "missing"),
        ([0, 1], [0.5], "no partner"),
        ([], [], "no instances"),
        ([0, 1], [[0.5, 0.5], [0.9, 0.9]], "row 1 add up to 1.8"),
        ([0, 1], [[0.5, 0.25, 0.25]] * 2, "classes="),
    ],
)
def test_the_log_loss_refuses_what_are_no_probabilities(y, p, fault):
    with pytest.raises(TheorykitError, match=fault):
        log_loss(y, p)


@given(st.lists(st.decimals(0, 1, places=7) | st.floats(0, 1), min_size=1), st.booleans())
def test_a_float_counts_as_the_decimal_that_it_prints_as(numbers, is_short):
    floats = np.round(np.array(numbers, float), 7 if is_short else 20)
    squares = [Fraction(str(p)) ** 2 for p in floats.tolist()]
    assert brier_score([0] * len(floats), floats) == sum(squares) / len(squares)
