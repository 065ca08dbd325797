"""The formulas of K classes have the values that the matrix computes, and obey their laws."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from theorykit import TheorykitError, catalog
from theorykit.catalog import multiclass
from theorykit.metrics import MulticlassMatrix
from theorykit.metrics.named import OF_CLASSES
from theorykit.publish import show

NAMES = [entry.name for entry in multiclass.entries()]


def matrix(rows):
    return MulticlassMatrix(tuple(range(len(rows))), rows)


def squares(least=2, most=4):
    def of_size(k):
        row = st.lists(st.integers(1, 50), min_size=k, max_size=k)
        return st.lists(row, min_size=k, max_size=k)

    return st.integers(least, most).flatmap(of_size)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "rows", [[[3, 1], [2, 5]], [[7, 0, 2, 1], [3, 11, 0, 0], [1, 4, 5, 2], [6, 0, 1, 13]]]
)
def test_a_formula_and_its_python_have_the_matrixs_value(name, rows):
    expected = OF_CLASSES[name.removeprefix("multiclass_")](matrix(rows))
    equation = show(name, matrix(rows))
    assert Fraction(equation.text().partition(" ≈ ")[0].split(" = ")[-1]) == expected
    *source, call = equation.python().splitlines()
    exec("\n".join(source), scope := {})
    assert eval(call, scope) == pytest.approx(expected)


def test_a_table_is_typed_as_its_rows(cli):
    run = cli("formula", "quadratic weighted kappa", "--at", "C = [[3, 1], [0, 2]]")
    assert run.out.endswith(" = 2/3 ≈ 0.6667\n")


def test_the_largest_table_is_worked_out():
    rows = [[1 + (3 * i + j) % 7 for j in range(10)] for i in range(10)]
    assert f" = {matrix(rows).weighted_kappa('linear')} ≈ " in show("linear_kappa", C=rows).text()


def test_a_name_is_found_when_asked_for_but_not_in_notes():
    assert catalog.lookup("macro-F1").name == "f1_macro"
    assert not any(map(catalog.recognise, NAMES))


@pytest.mark.parametrize(
    ("name", "at", "fault"),
    [
        ("linear_kappa", {"C": [[1, 2], [3]]}, "rows of one length"),
        ("linear_kappa", {"C": [[1, 2, 3], [4, 5, 6]]}, "terms of one length"),
        ("linear_kappa", {"C": [1, 2]}, "is a table"),
        ("linear_kappa", {"C": [[1] * 11] * 11}, "over 10 rows"),
        ("linear_kappa", matrix([[4, 0], [0, 0]]), r"undefined at .*\[\[4, 0\], \[0, 0\]\]"),
        ("recall_macro", {"TP": [1, 2], "FN": [1]}, "terms of one length"),
        ("multiclass_balanced_accuracy", matrix([[4]]), "needs K >= 2"),
        ("kappa", matrix([[1, 2], [3, 4]]), "does not sum over classes"),
        ("y = x[1, n] + x[n]", {"x": [1, 2], "n": 1}, "x has no term"),
    ],
)
def test_values_that_do_not_fit_are_refused(name, at, fault):
    with pytest.raises(TheorykitError, match=fault):
        show(name, at)


@given(squares())
def test_weighted_recall_and_every_micro_mean_are_the_accuracy(rows):
    cm = matrix(rows)
    assert {cm.weighted("tpr"), *map(cm.micro, ["tpr", "precision", "f1"])} == {cm.accuracy}


@given(squares(), st.integers(2, 9))
def test_balanced_accuracy_ignores_the_size_of_a_class(rows, times):
    grown = [[times * cell for cell in rows[0]], *rows[1:]]
    assert matrix(grown).balanced_accuracy == matrix(rows).balanced_accuracy


@given(squares(), st.sampled_from(["linear", "quadratic"]))
def test_a_weighted_kappa_is_symmetric_and_zero_by_chance(rows, kind):
    kappa = matrix(rows).weighted_kappa(kind)
    assert matrix(list(zip(*rows, strict=True))).weighted_kappa(kind) == kappa
    assert matrix([row[::-1] for row in rows[::-1]]).weighted_kappa(kind) == kappa
    assert matrix([[a * b for a in rows[0]] for b in rows[1]]).weighted_kappa(kind) == 0


@given(squares(2, 2))
def test_two_classes_give_the_two_class_measures(rows):
    cm = matrix(rows)
    two = cm.one_vs_rest()[1]
    assert cm.weighted_kappa("linear") == cm.weighted_kappa("quadratic") == two.kappa
    assert cm.balanced_accuracy == two.balanced_accuracy


@pytest.mark.parametrize("name", [x for x in OF_CLASSES if x.endswith(("_weighted", "_micro"))])
def test_a_mean_of_any_measure_has_a_formula(name):
    cm = matrix([[7, 1, 2], [3, 11, 1], [1, 4, 5]])
    *source, call = show(name, cm).python().splitlines()
    exec("\n".join(source), scope := {})
    assert eval(call, scope) == pytest.approx(float(OF_CLASSES[name](cm)))
