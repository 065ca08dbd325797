"""Audits with weights, with several classes, and against a reference of the user's own."""

import math
from fractions import Fraction
from functools import partial
from itertools import chain, permutations

import numpy as np
import pytest
from scipy.special import softmax

from tests.testing.test_auditor import PATIENT, run
from theorykit.errors import InputError
from theorykit.testing import audit
from theorykit.testing.inputs.families import large_cases, small_cases
from theorykit.testing.reference import Metric
from theorykit.testing.running import survey


@pytest.fixture(autouse=True)
def _few_large_inputs(monkeypatch):
    monkeypatch.setattr(survey, "SIZES", (300,))


def weighted_auc(y, s, w, tie=0.5):
    if np.isnan(s).any():
        raise ValueError("NaN")
    pairs, above, below = np.outer(w * y, w * (1 - y)), s[:, None] > s, s[:, None] < s
    return (pairs * np.where(above, 1, np.where(below, 0, tie))).sum() / pairs.sum()


def normalising(y, s, w):
    w /= w.sum()
    return weighted_auc(y, s, w)


def counts(y, p):
    matrix = np.zeros((3, 3))
    np.add.at(matrix, (y, p), 1)
    return matrix


def f1(y, p, by_size=False):
    matrix = counts(y, p)
    each = 2 * matrix.diagonal() / (matrix.sum(0) + matrix.sum(1))
    return np.average(each, weights=matrix.sum(1) if by_size else None)


def kappa(y, p, power):
    matrix, cost = counts(y, p), abs(np.subtract.outer(range(3), range(3))) ** power
    return 1 - (cost * matrix).sum() * len(y) / (matrix.sum(1) @ cost @ matrix.sum(0))


def against_the_rest(y, table, tie=0.5, by_size=False, w=None):
    w = np.ones(len(y)) if w is None else w
    each = [weighted_auc(y == c, s, w, tie) for c, s in enumerate(table.T)]
    return np.average(each, weights=np.bincount(y, minlength=len(each)) if by_size else None)


def by_pairs(y, table):
    pairs = permutations(range(table.shape[1]), 2)
    return np.mean([weighted_auc(y == a, table[:, a], 1.0 * np.isin(y, (a, b))) for a, b in pairs])


WEIGHTS = {"weights": "w"}


@pytest.mark.parametrize(
    ("function", "metric", "options", "mistake"),
    [
        (weighted_auc, "auc", WEIGHTS, None),
        (lambda y, s, w: weighted_auc(y, s, w**0), "auc", WEIGHTS, "weights are ignored"),
        (lambda y, s, w: weighted_auc(y, s, w // 1), "auc", WEIGHTS, "truncated to integers"),
        (lambda y, s, w: weighted_auc(y, s, w[::-1]), "auc", WEIGHTS, "weights are mishandled"),
        (lambda y, s, w: weighted_auc(y, s, w, 0), "auc", WEIGHTS, "ties counted as 0"),
        (normalising, "auc", WEIGHTS, "changed in place"),
        (lambda y, p, w: w @ (y == p) / w.sum(), "accuracy", WEIGHTS | {"classes": 5}, None),
        (f1, "f1_macro", {}, None),
        (lambda y, p: f1(y, p, True), "f1_macro", {}, "it is f1_weighted"),
        (lambda y, p: kappa(y, p, 2), "quadratic_kappa", {}, None),
        (lambda y, p: kappa(y, p, 1), "quadratic_kappa", {}, "it is linear_kappa"),
        (lambda y, p: np.mean(y == p), "accuracy", {"classes": 3, "all_dtypes": True}, None),
        (against_the_rest, "multiclass_auc", {"all_dtypes": True}, None),
        (against_the_rest, "multiclass_auc", {"classes": 2}, None),
        (by_pairs, "hand_till_auc", {"classes": 4}, None),
        (lambda y, s: by_pairs(y, s), "multiclass_auc", {}, "it is hand_till_auc"),
        (lambda y, s: against_the_rest(y, s, 0), "multiclass_auc", {}, "ties counted as 0"),
        (lambda y, s: against_the_rest(y, s, 1), "multiclass_auc", {}, "ties counted as 1"),
        (lambda y, s: against_the_rest(y, s, 0.5, True), "multiclass_auc", {}, "sizes of the"),
        (lambda y, s: by_pairs(y, -s), "hand_till_auc", {}, "direction flipped"),
        (lambda y, s: by_pairs(y, np.float32(s)), "hand_till_auc", {}, "cast to float32"),
        (lambda y, s: by_pairs(y, softmax(s, axis=1)), "hand_till_auc", {}, "softmax"),
    ],
)
def test_a_right_function_passes_and_a_wrong_one_is_named(function, metric, options, mistake):
    report = audit(function, metric, **options, **PATIENT)
    assert report.answered
    named = [error.mistake for error in report.errors if error.law != "refuses_undefined"]
    assert len(named) == bool(mistake)
    assert mistake in named[0] if mistake else not report.errors
    for error in report.errors:
        with pytest.raises(AssertionError):
            run(error, function=function, normalising=normalising)


def test_a_fault_that_two_classes_hide_is_found_with_three():
    def accuracy(y, p):
        return 1 - np.mean(abs(y - p))

    assert not audit(accuracy, "accuracy", **PATIENT).errors
    (error,) = audit(accuracy, "accuracy", classes=3, **PATIENT).errors
    assert {*error.input["y_true"], *error.input["y_pred"]} == {0, 1, 2}


@pytest.mark.parametrize("classes", [2, 3, 10])
def test_the_rows_of_a_table_are_probabilities_and_print_as_they_are(classes):
    metric = Metric.named("multiclass_auc", classes=classes)
    families = small_cases(metric, 0, all_dtypes=True)
    for case in chain(*families.values(), large_cases(metric, 0, 300)):
        y, table = case.arrays()
        assert table.shape == (len(y), classes)
        assert case.has_nan or (np.allclose(table.sum(1), 1) and np.all(table >= 0))
        exec("\n".join(case.source("y_score")), scope := {"np": np})
        np.testing.assert_array_equal(scope["y_score"], table, strict=True)


def test_a_number_for_a_table_with_no_answer_is_an_error():
    def forgiving(y, table):
        return np.nan_to_num(against_the_rest(y, np.nan_to_num(table)))

    errors = audit(forgiving, "multiclass_auc", **PATIENT).errors
    assert [error.law for error in errors] == ["refuses_undefined"] * 2
    assert errors[0].input["y_score"][0][0] == "nan"


def test_a_reference_of_ones_own_takes_a_table_and_weights():
    def right(y, table, w):
        return against_the_rest(y, table, w=w)

    options = {"classes": 3, "reference": right, **WEIGHTS, **PATIENT}
    assert not audit(right, "scores", **options).errors
    wrong = audit(lambda y, s, w: right(y, s, w**0), "scores", **options).errors[0]
    assert "weights are mishandled" in wrong.mistake


def test_a_crash_on_a_table_is_reproduced_by_its_test(tmp_path):
    (path := tmp_path / "mine.py").write_text("import os\ndef auc(y, s): os._exit(s.shape[1])\n")
    crash = audit(f"{path}:auc", "hand_till_auc", **PATIENT).errors[0]
    assert (crash.law, np.shape(crash.input["y_score"])[1]) == ("terminates", 3)
    with pytest.raises(AssertionError, match="status 3"):
        run(crash)


def cost(y, p):
    return Fraction(int(5 * sum(y > p) + sum(y < p)), len(y))


def test_a_reference_of_ones_own_decides():
    def swapped(y, p):
        return np.mean(5 * (y < p) + (y > p)) if len(y) else 0

    assert not audit(cost, "predictions", reference=cost, **PATIENT).findings
    report = audit(swapped, "predictions", reference=cost, **PATIENT)
    wrong, invented = report.errors
    assert (report.metric, len(wrong.input["y_true"])) == ("cost", 1)
    assert {wrong.expected, wrong.got} == {"1.0", "5.0"}
    assert (invented.input["y_true"], invented.expected) == ([], "undefined")
    with pytest.raises(AssertionError):
        run(wrong, swapped=swapped)


def test_an_input_that_the_reference_refuses_is_not_judged():
    def reference(y, s):
        if not np.all((s >= 0) & (s <= 1)):
            raise ValueError("not probabilities")
        return math.fsum((s - y) ** 2) / len(y)

    report = audit(lambda y, s: np.mean((s - y) ** 2), "scores", reference=reference, **PATIENT)
    assert (report.errors, report.answered) == ((), True)
    assert "ValueError: not probabilities" in report.untested[-1]


def test_the_command_passes_all_three_to_child_processes(cli, tmp_path):
    (path := tmp_path / "mine.py").write_text(
        "def right(y, p, w): return w @ (y == p) / w.sum()\n"
        "def wrong(y, p, w): return (y == p).mean()\n"
    )
    options = [
        "--as",
        "predictions",
        "--weights",
        "w",
        "--classes",
        "4",
        "--timeout",
        "100",
        "--format",
        "json",
    ]
    done = cli("audit", f"{path}:wrong", "--reference", f"{path}:right", *options)
    assert done.status == 1
    assert "weights are mishandled" in done.json["findings"][0]["mistake"]
    assert set(done.json["findings"][0]["input"]["weights"]) != {1}


@pytest.mark.parametrize(
    ("metric", "options", "message"),
    [
        ("f1", {"weights": "sample_weight"}, "unexpected keyword argument 'sample_weight'"),
        ("f1", {"weights": True}, "give the name"),
        ("f1", {"classes": 3}, "give a mean such as f1_macro"),
        ("accuracy", {"classes": 1}, "from 2 to 10"),
        ("average_precision", {"classes": 3}, "multiclass_auc, hand_till_auc"),
        ("multiclass_auc", WEIGHTS, "takes no weights"),
        ("scores", {}, "give both"),
        ("auc", {"reference": cost}, "give both"),
        ("predictions", {"reference": lambda y, p: y.wrong}, "answered no input .AttributeError"),
    ],
)
def test_bad_requests_are_refused(metric, options, message):
    with pytest.raises(InputError, match=message):
        audit(cost, metric, **options, **PATIENT)


def cross_entropy(y, p, eps=0.0, log=np.log, total=np.mean):
    p = np.clip(p, eps, 1 - eps)
    return -total(y * log(p) + (1 - y) * log(1 - p)) if len(y) else math.nan


@pytest.mark.parametrize(
    ("function", "metric", "options"),
    [
        (lambda y, p: np.mean((p - y) ** 2), "brier_score", {}),
        (lambda y, p, w: np.average((p - y) ** 2, weights=w), "brier", {"weights": "w"}),
        (cross_entropy, "log_loss", {}),
        (partial(cross_entropy, eps=1e-15), "log_loss", {}),
        (partial(cross_entropy, eps=1e-7), "log_loss", {}),
        (lambda y, p: -np.mean(np.log(np.where(y, p, 1 - p) + 1e-12)), "log_loss", {}),
        (
            lambda y, p: -np.mean(np.log(p[np.arange(len(y)), y]) + 0 * p.sum()),
            "log_loss",
            {"classes": 3},
        ),
    ],
)
def test_right_scores_of_probabilities_pass(function, metric, options):
    report = audit(function, metric, **PATIENT, **options)
    assert (report.errors, report.answered) == ((), True)


def test_clipping_is_noted():
    report = audit(partial(cross_entropy, eps=1e-15), "log_loss", **PATIENT)
    assert "probabilities are kept away from 0 and 1" in [x.summary for x in report.findings]


@pytest.mark.parametrize(
    ("function", "metric", "mistake"),
    [
        (lambda y, p: np.mean(abs(p - y)), "brier_score", "absolute errors"),
        (lambda y, p: 2 * np.mean((p - y) ** 2), "brier_score", "doubles it"),
        (lambda y, p: np.mean((1 - p - y) ** 2), "brier_score", "of the class 0"),
        (partial(cross_entropy, log=np.log2), "log_loss", "base 2"),
        (partial(cross_entropy, eps=1e-15, log=np.log2), "log_loss", "base 2"),
        (partial(cross_entropy, total=np.sum), "log_loss", "a sum"),
        (partial(cross_entropy, eps=1e-3), "log_loss", "clipped at 1e-3"),
        (lambda y, p: -np.mean(y * np.log(p)), "log_loss", "negatives' term"),
    ],
)
def test_wrong_scores_of_probabilities_are_explained(function, metric, mistake):
    assert mistake in audit(function, metric, **PATIENT).errors[0].mistake


def test_the_auc_of_three_classes_is_the_mean_against_the_rest():
    assert (
        Metric.named("auc", classes=3)
        == Metric.named("roc_auc_ovr")
        == Metric("multiclass_auc", classes=3)
    )
