"""The formulas of a sample have the values that the metrics compute."""

import pytest

from theorykit import metrics
from theorykit.publish import show

Y, H, P, W = [1, 0, 1, 0], [1, 1, 1, 0], [0.9, 0.6, 0.6, 0.2], [1, 2, 3, 0.5]
MATRIX = metrics.ConfusionMatrix.from_labels(Y, H, weights=W)


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("log_loss", {"y": Y, "p": P}, metrics.log_loss(Y, P)),
        ("weighted log loss", {"y": Y, "p": P, "w": W}, metrics.log_loss(Y, P, weights=W)),
        ("weighted_brier_score", {"y": Y, "p": P, "w": W}, metrics.brier_score(Y, P, weights=W)),
        ("weighted_accuracy", {"y": Y, "h": H, "w": W}, MATRIX.accuracy),
        ("weighted_error_rate", {"y": Y, "h": H, "w": W}, MATRIX.error_rate),
        (
            "weighted_auc",
            {"s": P[::2], "t": P[1::2], "u": W[::2], "v": W[1::2]},
            metrics.auc(Y, P, weights=W),
        ),
    ],
)
def test_a_formula_has_the_metrics_value(name, values, expected):
    *source, call = show(name, values).python().splitlines()
    exec("\n".join(source), scope := {})
    assert eval(call, scope) == pytest.approx(float(expected))
