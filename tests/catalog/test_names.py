import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from theorykit import TheorykitError, catalog
from theorykit.catalog import names
from theorykit.kernel.values import Undefined, holds
from theorykit.metrics import ConfusionMatrix, UndefinedMetricError
from theorykit.terms import Rel, number

USUAL_NAMES = {
    "tpr": ["Recall_P", "sensitivity", "True Positive Rate", "hit rate", "R", r"\text{TPR}"],
    "tnr": ["Recall_N", r"\mathrm{Recall}_{N}", "SPECIFICITY"],
    "precision": ["Precision_P", "PPV", "P"],
    "npv": ["Precision_N"],
    "accuracy": ["ACC", "accuracy_score"],
    "error_rate": ["ER", "error", "error-rate"],
    "f1": ["F_1", "F1-score", "F₁", "F_{1}"],
    "f_beta": ["F_beta", r"F_\beta", "Fβ", "fbeta_score"],
    "youden_j": ["J", "Youden's J", "informedness"],
    "kappa": ["κ", "Cohen's kappa", "cohen_kappa_score"],
    "positive_likelihood_ratio": ["LR+", "LR^{+}"],
    "negative_likelihood_ratio": ["LR-", "LR−", "LR^{-}"],
}


@pytest.mark.parametrize("name", USUAL_NAMES)
def test_any_usual_name_is_found(name):
    assert {catalog.lookup(usual).name for usual in USUAL_NAMES[name]} == {name}


def test_a_stated_bound_is_found_without_solving_any(monkeypatch):
    monkeypatch.setattr("theorykit.catalog.bounds.sample_size", None)
    assert catalog.lookup("Valiant").name == "finite_bound"


def test_no_name_means_two_entries():
    keys = [key for e in catalog.entries() for key in set(map(names._key, names._spellings(e)))]
    assert [key for key, times in Counter(keys).items() if times > 1] == []


@pytest.mark.parametrize(
    ("name", "remedy"),
    [("sensitivty", "did you mean tpr"), ("F2", "the names are accuracy"), ("", "the names are")],
)
def test_an_unknown_name_gets_a_suggestion(name, remedy):
    with pytest.raises(TheorykitError, match=remedy):
        catalog.lookup_metric(name)


def test_only_unmistakable_names_are_recognised_in_notes():
    for name in ("TPR", "recall", "Recall_N", "Precision_P", "F_1", "F1", "F_beta", "Acc", "ER"):
        assert catalog.recognise(name) is catalog.lookup(name)
    doubtful = ["P", "R", "J", "F", "kappa", "error", "Err", "f_1", "er", "Recall_n", "TPR_1", "TP"]
    assert [name for name in doubtful if catalog.recognise(name)] == []


def test_formulas_are_in_textbook_order():
    assert str(catalog.lookup("fpr").statement) == "FPR = FP/(FP + TN)"
    assert catalog.lookup("tpr").formula.latex() == r"\frac{TP}{TP + FN}"
    assert "sqrt((TP + FP)*(TP + FN)" in str(catalog.lookup("mcc").formula)


@pytest.mark.parametrize("entry", catalog.metrics(), ids=lambda entry: entry.name)
def test_a_formula_has_its_metrics_value_just_where_its_hypotheses_hold(entry):
    for counts in product([0, 1, 3], [0, 2], [0, 1, 5], [0, 7]):
        point = dict(
            zip(("TP", "FN", "FP", "TN", "beta"), map(Fraction, (*counts, 2)), strict=True)
        )
        admitted = all(holds(hypothesis.tree, point) for hypothesis in entry.hypotheses)
        try:
            value = getattr(ConfusionMatrix(*counts), entry.name)
            value = Fraction(float(value(2) if callable(value) else value))
        except UndefinedMetricError:
            assert not admitted
            with pytest.raises(Undefined):
                holds(Rel(entry.formula.tree, "=", number(0)), point)
        else:
            assert admitted
            gap = (entry.formula.tree - value) ** 2
            assert holds(Rel(gap, "<", number(Fraction(1, 10**28))), point)


def test_finding_a_metric_loads_neither_the_prover_nor_sympy():
    code = "import sys, theorykit.catalog as c; c.lookup('PPV'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sympy", "theorykit.prover.prove", "theorykit.catalog.bounds"} & set(loaded)
