import math
from dataclasses import FrozenInstanceError
from fractions import Fraction

import numpy as np
import pytest
import sympy
from sklearn import metrics as sk

from theorykit import TheorykitError
from theorykit.metrics import ConfusionMatrix, MulticlassMatrix, UndefinedMetricError
from theorykit.metrics.confusion import measures

CM = ConfusionMatrix(tp=3, fn=1, fp=2, tn=5)
Y, GUESS = np.random.default_rng(0).integers(4, size=(2, 200))


@pytest.mark.parametrize(
    ("name", "value"),
    {
        "tpr": "3/4",
        "tnr": "5/7",
        "fpr": "2/7",
        "fnr": "1/4",
        "accuracy": "8/11",
        "error_rate": "3/11",
        "precision": "3/5",
        "npv": "5/6",
        "f1": "2/3",
        "jaccard": "1/2",
        "balanced_accuracy": "41/56",
        "youden_j": "13/28",
        "kappa": "26/59",
        "positive_likelihood_ratio": "21/8",
        "negative_likelihood_ratio": "7/20",
        "prevalence": "4/11",
    }.items(),
)
def test_each_measure_is_a_fraction_and_undefined_on_no_data(name, value):
    assert type(getattr(CM, name)) is Fraction
    assert getattr(CM, name) == Fraction(value)
    with pytest.raises(UndefinedMetricError, match=name):
        getattr(ConfusionMatrix(0, 0, 0, 0), name)


def test_mcc_is_exact():
    assert CM.mcc**2 == Fraction(169, 840)
    assert float(CM.mcc) == pytest.approx(13 / math.sqrt(840), rel=1e-15)
    assert ConfusionMatrix(3, 1, 1, 3).mcc == Fraction(1, 2)
    assert ConfusionMatrix(*np.array([0, 2**62, 2**62, 0])).mcc == -1


def test_the_same_code_yields_the_sympy_formula():
    tp, fn, fp, tn = symbols = sympy.symbols("TP FN FP TN")
    root = sympy.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    assert measures.mcc(*symbols) == (tp * tn - fp * fn) / root


def test_undefined_names_the_empty_cells():
    with pytest.raises(UndefinedMetricError, match="TP = FP = 0"):
        _ = ConfusionMatrix(0, 4, 0, 4).precision
    assert ConfusionMatrix(0, 4, 0, 4).f1 == 0


def test_a_float_parameter_means_its_decimal():
    assert CM.f_beta(0.1) == CM.f_beta("1/10") == Fraction(303, 504)
    weighted = ConfusionMatrix.from_labels([1, 1, 0], [1, 1, 1], weights=[0.1, 0.2, 2])
    assert weighted == ConfusionMatrix(Fraction(3, 10), 0, 2, 0)


@pytest.mark.parametrize("bad", [-1, math.nan, math.inf, None, "many", "1/0", "1e999999999", 1j])
def test_bad_counts_and_parameters_are_refused(bad):
    with pytest.raises(TheorykitError, match="fn"):
        ConfusionMatrix(1, bad, 1, 1)
    with pytest.raises(TheorykitError, match="beta"):
        CM.f_beta(bad)


def test_a_matrix_is_frozen():
    with pytest.raises(FrozenInstanceError):
        CM.tp = 4


def test_k_classes_agree_with_scikit_learn():
    weights = np.arange(200) % 7 / 4
    cm, keywords = (
        MulticlassMatrix.from_labels(Y, GUESS, weights=weights),
        {"sample_weight": weights},
    )
    assert np.array_equal(cm.counts, sk.confusion_matrix(Y, GUESS, **keywords))
    assert float(cm.mcc) == pytest.approx(sk.matthews_corrcoef(Y, GUESS, **keywords))
    assert cm.kappa == pytest.approx(sk.cohen_kappa_score(Y, GUESS, **keywords))
    for mean in ("macro", "micro"):
        theirs = sk.fbeta_score(Y, GUESS, beta=2, average=mean, **keywords)
        assert getattr(cm, mean)(lambda m: m.f_beta(2)) == pytest.approx(theirs)


def test_a_macro_mean_names_the_class_that_has_no_value():
    cm = MulticlassMatrix.from_labels(["a", "b", "c"], ["a", "b", "b"])
    with pytest.raises(UndefinedMetricError, match="class 'c', precision"):
        cm.macro("precision")
    assert cm.micro("precision") == Fraction(2, 3)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: MulticlassMatrix.from_labels([1, 2], [1, 3], classes=[1, 2]), "3 at row 1"),
        (lambda: MulticlassMatrix.from_labels([1, 2], ["1", "2"]), "mix text"),
        (lambda: MulticlassMatrix.from_labels([1], [1], classes=[1, 1]), "each class once"),
        (lambda: MulticlassMatrix.from_labels([0] * 3000, np.arange(3000) / 7), "threshold"),
        (lambda: MulticlassMatrix(("a", "b"), ((1, 2),)), "2 rows and columns"),
        (lambda: MulticlassMatrix.from_labels([1], [1]).macro("total"), "no measure 'total'"),
        (lambda: MulticlassMatrix.from_labels([1], [1]).kappa, "undefined"),
        (lambda: MulticlassMatrix.from_labels([1, 2], [1, 1]).mcc, "undefined"),
        (lambda: MulticlassMatrix.from_labels([], []).accuracy, "no instances"),
    ],
)
def test_bad_k_class_input_is_refused(make, message):
    with pytest.raises(TheorykitError, match=message):
        make()


@pytest.mark.parametrize("weights", [None, np.arange(200) / 4])
def test_weighted_means_and_kappas_are_scikit_learns(weights):
    cm = MulticlassMatrix.from_labels(Y, GUESS, weights=weights)
    ours = [cm.weighted("f1"), cm.weighted("jaccard"), cm.balanced_accuracy]
    ours += map(cm.weighted_kappa, ["linear", "quadratic"])
    peers = [
        (sk.f1_score, {"average": "weighted"}),
        (sk.jaccard_score, {"average": "weighted"}),
        (sk.balanced_accuracy_score, {}),
        (sk.cohen_kappa_score, {"weights": "linear"}),
        (sk.cohen_kappa_score, {"weights": "quadratic"}),
    ]
    assert set(map(type, ours)) == {Fraction}
    assert ours == pytest.approx([f(Y, GUESS, sample_weight=weights, **more) for f, more in peers])


def test_a_class_with_no_true_instance_has_no_weight_and_no_recall():
    cm = MulticlassMatrix.from_labels([0, 0, 1], [0, 2, 1])
    assert cm.weighted("tpr") == Fraction(2, 3)
    with pytest.raises(UndefinedMetricError, match="for the class 2"):
        _ = cm.balanced_accuracy


def test_weighted_kappa_follows_the_order_of_the_classes():
    y, guess, scale = ["low", "mid", "high"], ["mid", "mid", "high"], ["low", "mid", "high"]
    assert MulticlassMatrix.from_labels(y, guess, scale).weighted_kappa("linear") == Fraction(4, 7)
