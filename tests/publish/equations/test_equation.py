"""Printing and working out formulas."""

import math
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from theorykit import TheorykitError, catalog, parse
from theorykit.metrics import ConfusionMatrix, UndefinedMetricError
from theorykit.publish import show

MATRIX = ConfusionMatrix(tp=3, fn=1, fp=2, tn=2)
METRICS = [entry.name for entry in catalog.metrics() if entry.name != "f_beta"]


def run_python(equation):
    definition, _, call = equation.python().rpartition("\n\n")
    namespace = {}
    exec(definition, namespace)
    return eval(call, namespace)


def test_formulas_print_in_a_textbooks_order():
    assert show("recall").latex() == r"TPR = \frac{TP}{TP + FN}"
    assert show("recall").markdown() == "$$\nTPR = \\frac{TP}{TP + FN}\n$$"
    assert show(r"\text{Recall}_{N}").text() == "TNR = TN/(TN + FP)"


def test_a_bound_comes_with_its_hypotheses():
    bound = show("finite_bound")
    assert bound.latex() == r"P_{\mathrm{bad}} \le |H| e^{-\varepsilon n}"
    assert "0 < epsilon < 1" in bound.text().splitlines()[1]
    assert r"$0 < \varepsilon < 1$" in bound.markdown()
    assert "0 < epsilon < 1" in bound.python()


@pytest.mark.parametrize("text", ["B*A", "E - R", "E-R", "t*p*r", "F/1"])
def test_a_formula_is_not_taken_for_the_name_that_its_letters_spell(text):
    assert show(text).formula == parse(text)


def test_sympy_and_functions_are_shown_too():
    def odds(p):
        return p / (1 - p)

    assert show(sympy.Symbol("x", real=True)).text() == "x"
    assert show(odds).text() == "odds = p/(1 - p)"
    assert show(odds, symbol=r"\omega").text() == "omega = p/(1 - p)"
    assert show("tpr", symbol="Recall").text() == "Recall = TP/(TP + FN)"


@pytest.mark.parametrize(
    ("subject", "values", "working"),
    [
        ("tpr", {"tp": 3, "fn": 1}, "= 3/(3 + 1) = 3/4 = 0.75"),
        ("tpr", {"TP": 4, "FN": 0}, "= 4/(4 + 0) = 1"),
        ("x/y", {"x": 2, "y": 3}, "= 2/3 ≈ 0.6667"),
        ("0*x", {"x": 1 / 3}, "= 0*0.3333333333333333 = 0"),
        ("x^2", {"x": -3}, "= (-3)^2 = 9"),
        ("abs(x)", {"x": -3}, "= abs(-3) = 3"),
        ("2*abs(H)", {"|H|": "2^3"}, "= 2*2^3 = 16"),
        ("1/x", {"x": 1000}, "= 1/1000 = 0.001"),
        ("1/x", {"x": 32}, "= 1/32 = 0.03125"),
        ("1/x", {"x": -64}, "= 1/(-64) = -1/64 ≈ -0.01563"),
        ("1/x", {"x": 10**9}, "= 1/1000000000 = 1e-9"),
        ("sqrt(x)", {"x": 0.25}, "= sqrt(0.25) = 1/2 = 0.5"),
        ("exp(-n)", {"n": 10**6}, "= exp(-1000000) ≈ 3.297e-434295"),
        ("(1 - p)^n", {"p": 0.1, "n": 140}, "= (1 - 0.1)^140 = (9/10)^140 ≈ 3.926e-7"),
        ("k*sum(k, k, 1, n)", {"k": 2, "n": 4}, "= 2*sum(k, k, 1, 4) = 20"),
    ],
)
def test_the_working(subject, values, working):
    assert show(subject, values).text() == f"{show(subject)} {working}"


def test_the_working_in_latex():
    assert show("mcc", MATRIX).latex().endswith(r"= \frac{4}{\sqrt{240}} \approx 0.2582")
    assert show("2*exp(-x)", x=20).latex().endswith(r"2 \cdot e^{-20} \approx 4.122 \times 10^{-9}")


@given(st.sampled_from(METRICS), st.tuples(*[st.integers(0, 6)] * 4))
def test_a_worked_metric_is_the_librarys_value(name, counts):
    matrix = ConfusionMatrix(*counts)
    try:
        value = getattr(matrix, name)
    except UndefinedMetricError:
        with pytest.raises(UndefinedMetricError, match="is undefined at TP = "):
            show(name, matrix)
        return
    worked = show(name, matrix)
    sides = worked.text().replace("≈", "=").split(" = ")
    assert float(sides[-1]) == pytest.approx(float(value), abs=5.1e-5)
    assert not isinstance(value, Fraction) or str(value) in sides
    assert run_python(worked) == pytest.approx(float(value))


@given(st.integers(1, 10**9), st.integers(-30, 30))
def test_the_decimal_is_correctly_rounded(digits, power):
    decimal = show("sqrt(x)*e", x=Fraction(10) ** power * digits).text().rpartition("≈ ")[2]
    with localcontext(prec=60):
        exact = Decimal(digits).scaleb(power).sqrt() * Decimal(1).exp()
        assert Decimal(decimal) == exact.quantize(Decimal(decimal))


@pytest.mark.parametrize(
    ("formula", "values", "value"),
    [
        ("-x^2 - (x - 1) + (-x)^2", {"x": 3}, -2),
        ("(x^y)^2/(x*y) + x^y^2", {"x": 2, "y": -1}, 1.875),
        ("lambda - math + range*ln(e)", {"lambda": 1, "math": 2, "range": 4}, 3),
        ("sum(binomial(n, k), k, 0, n - 1)", {"n": 4}, 15),
        ("sum(k, k, 1, n) + min(n, 2, pi) + factorial(n)", {"n": 3}, 14),
        ("y = x + 1", {"x": "sqrt(2)"}, math.sqrt(2) + 1),
    ],
)
def test_the_python_form_computes_the_formula(formula, values, value):
    assert run_python(show(formula, values)) == pytest.approx(value)


def test_any_other_relation_becomes_a_predicate():
    namespace = {}
    exec(show("0 < x + 1 <= 2*x").python(), namespace)
    assert [namespace["f"](x) for x in (0, 1)] == [False, True]


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: show("recal"), "did you mean tpr"),
        (lambda: show("tpr", tp=3), "also needs FN"),
        (lambda: show("tpr", tp=3, fn=1, beta=2), "does not depend on beta"),
        (lambda: show("tpr", MATRIX, tp=4), "TP has two values"),
        (lambda: show("tpr", tp=-3, fn=1), "needs TP >= 0"),
        (lambda: show("tpr", tp="x", fn=1), "give a finite number"),
        (lambda: show("tpr", tp=math.nan, fn=1), "give a finite number"),
        (lambda: show("tpr", [3, 1]), "holds no values"),
        (lambda: show("finite_bound", H=8, n=2.5, epsilon=0.1), "needs n in Z"),
        (lambda: show("x + 1 = 2*x", x=5), "put one name alone"),
        (lambda: show("x^x^x^x", x=9), "too large"),
        (lambda: show("x + 1", symbol="x"), "by a new name"),
        (lambda: show("sum(1/2^k, k, 0, oo)").python(), "no Python form"),
    ],
)
def test_bad_input_is_explained(attempt, message):
    with pytest.raises(TheorykitError, match=message):
        attempt()
