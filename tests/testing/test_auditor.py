"""The audit of functions in this process: every wrong one is caught, and no right one."""

import math
import random
import time
from fractions import Fraction

import numpy as np
import pytest

from tests.testing import right
from tests.testing.wrong import FAULTY
from theorykit import metrics
from theorykit.errors import InputError
from theorykit.metrics.confusion.measures import MEASURES
from theorykit.testing import assert_correct, audit, laws
from theorykit.testing.running import survey

PATIENT = {"timeout": 100}  # so that a busy machine cuts nothing short


@pytest.fixture(autouse=True)
def _no_large_inputs(monkeypatch):
    monkeypatch.setattr(survey, "SIZES", ())


def run(finding, **names):
    exec(finding.test, names)
    (test,) = (value for name, value in names.items() if name.startswith("test_"))
    with np.errstate(all="ignore"):
        test()


def arrays(finding):
    y_true, values, dtypes = list(finding.input.values())[:3]
    return np.array(y_true, dtypes[0]), np.array(values, dtypes[1])


@pytest.mark.parametrize("name", FAULTY)
def test_a_wrong_function_is_caught_and_its_mistake_named(name, monkeypatch):
    function, metric, words = FAULTY[name]
    if {"overflow", "large inputs"} & set(words):
        monkeypatch.setattr(survey, "SIZES", (300, 20_000, 130_000, 400_000))
    errors = audit(function, metric, **PATIENT).errors
    assert len(errors) == len(words)
    for error, word in zip(errors, words, strict=True):
        assert word in error.mistake if word else error.mistake is None
        assert len(error.input["y_true"]) <= 4
        assert error.law in laws.__all__
        with pytest.raises(AssertionError):
            run(error, **{name: function})


RIGHT = {name: name.partition("_")[0] for name in dir(right)}


@pytest.mark.parametrize(
    ("name", "metric"),
    [item for item in RIGHT.items() if item[1] in ("auc", "ap", "f1", "mcc", "kappa", "plr")],
)
def test_a_right_function_gets_no_error(name, metric, monkeypatch):
    monkeypatch.setattr(survey, "SIZES", (300,) if metric in ("auc", "ap") else (300, 130_000))
    assert_correct(getattr(right, name), metric, **PATIENT)


@pytest.mark.parametrize("name", MEASURES)
def test_every_measure_of_the_matrix_can_be_audited(name):
    beta = [Fraction(1, 2)] * (name == "f_beta")

    def measure(y, p):
        return MEASURES[name](*map(Fraction, right.cells(y, p)), *beta)

    assert audit(measure, name, beta=beta[0] if beta else None, **PATIENT).findings == ()


def test_the_library_passes_on_every_size_and_dtype(monkeypatch):
    monkeypatch.undo()
    report = audit(metrics.auc, "ROC AUC", tolerance=0, all_dtypes=True, **PATIENT)
    assert (report.findings, report.untested) == ((), ())


def test_negating_narrow_scores_is_found_only_on_request():
    (error, *_) = audit(right.auc_by_trapezoids, "auc", all_dtypes=True, **PATIENT).errors
    assert error.input["dtypes"][1] in ("int8", "uint8")
    assert "own dtype" in error.mistake


def test_a_finding_holds_the_smallest_input_and_a_test_that_passes_once_mended():
    (error,) = audit(FAULTY["ties_lose"][0], "auc", **PATIENT).errors
    assert error.input == {"y_true": [0, 1], "y_score": [0.5, 0.5], "dtypes": ["int64", "float64"]}
    assert (error.law, error.expected, error.got) == ("exact_value", "1/2", "0.0")
    run(error, ties_lose=right.auc_by_ranks)


@pytest.mark.parametrize("name", ["nan_dropped", "sorts_in_place", "ties_by_position"])
def test_the_law_that_a_finding_names_fails_on_its_input(name):
    function = FAULTY[name][0]
    (error,) = audit(function, "auc", **PATIENT).errors
    metric = ["auc"] * (error.law == "refuses_undefined")
    with pytest.raises(AssertionError, match=error.law):
        getattr(laws, error.law)(function, *arrays(error), *metric)
    run(error, **{name: right.auc_by_ranks})


def test_refusals_and_rounding_are_notes():
    refusal, rounding = audit(right.auc_of_probabilities_only, "auc", **PATIENT).findings
    assert (refusal.severity, refusal.got) == ("note", "ValueError: scores must be probabilities")
    assert rounding.severity == "note"
    assert 0 < abs(float(rounding.got) - Fraction(rounding.expected)) < 1e-15


def test_the_tolerance_decides_between_an_error_and_a_note():
    def accuracy(y, p):
        return np.float32(np.mean(y == p))

    assert audit(accuracy, "accuracy", **PATIENT).errors
    (note,) = audit(accuracy, "accuracy", tolerance=1e-6, **PATIENT).findings
    assert note.severity == "note"


def test_a_declared_value_for_no_answer_is_a_note_and_any_other_an_error():
    function = FAULTY["npv_zero_by_default"][0]
    assert [f.severity for f in audit(function, "npv", undefined=0).findings] == ["note"]
    assert [f.severity for f in audit(function, "npv", undefined=1).findings] == ["error"]


@pytest.mark.parametrize("result", [None, "0.5", (0.5, 0.1), np.zeros(2), 1j, math.nan, math.inf])
def test_what_is_no_number_is_an_error(result):
    assert audit(lambda y, p: result, "accuracy", **PATIENT).errors[0].got


def test_a_function_that_refuses_everything_does_not_pass():
    with pytest.raises(AssertionError, match="refused every input"):
        assert_correct(lambda y, p: y.iloc[0], "accuracy")


def test_the_assertion_shows_the_findings():
    with pytest.raises(
        AssertionError, match=r"unbalanced is not balanced_accuracy[\s\S]*it is acc"
    ):
        assert_correct(FAULTY["unbalanced"][0], "balanced accuracy")


def test_a_result_that_drifts_is_not_blamed_on_anything_else():
    calls = iter(range(10**6))
    (error,) = audit(lambda y, p: np.mean(y == p) + next(calls) / 1000, "accuracy").errors
    assert error.law == "repeatable"
    assert "assert_correct(function, 'accuracy')" in error.test


def test_the_findings_repeat_and_the_callers_generators_are_left_alone():
    def noisy(y, p):
        return np.mean(y == p) + (random.random() + np.random.random()) / 100

    first = audit(noisy, "accuracy", **PATIENT)
    expected = random.Random(5).random(), np.random.RandomState(5).random()
    random.seed(5)
    np.random.seed(5)
    assert audit(noisy, "accuracy", **PATIENT) == first
    assert (random.random(), np.random.random()) == expected


def test_a_slow_function_is_cut_short_and_the_report_says_so():
    with pytest.warns(UserWarning, match="not tried on the remaining inputs: the time ran out"):
        assert_correct(lambda y, p: time.sleep(0.01) or np.mean(y == p), "accuracy", timeout=0.1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"metric": "recal"}, "did you mean tpr"),
        ({"metric": "hinge"}, "for scores: auc, average_precision"),
        ({"metric": None}, "give a name"),
        ({"metric": "f_beta"}, "needs a beta"),
        ({"metric": "f_beta", "beta": 0}, "above 0"),
        ({"beta": 2}, "has no beta"),
        ({"tolerance": -1}, "tolerance is -1"),
        ({"tolerance": math.nan}, "tolerance is nan"),
        ({"timeout": 0}, "timeout is 0"),
        ({"undefined": "none"}, "undefined is 'none'"),
        ({"keywords": {"average": "macro"}}, "unexpected keyword argument 'average'"),
        ({"target": lambda y: 0}, "cannot be called with two arrays"),
        ({"target": 3}, "give a function"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        audit(**{"target": right.auc_by_ranks, "metric": "auc", **arguments})
