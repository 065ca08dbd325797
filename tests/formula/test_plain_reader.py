import subprocess
import sys

import pytest

from theorykit import ParseError, TheorykitError, parse, parse_latex, prove
from theorykit.errors import LimitError
from theorykit.formula.formula import read
from theorykit.terms import Var, call


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("(1−ε)^n ≤ e^(−εn)", "(1 - epsilon)^n <= exp(-epsilon*n)"),
        ("2n + 2(x+1)(x-1) + 2|H|", "2*n + 2*(x + 1)*(x - 1) + 2*abs(H)"),
        ("x**2 == log(x)", "x^2 = ln(x)"),
        ("n ∈ ℤ", "n in Z"),
        ("0 < x < ∞", "0 < x < oo"),
        ("x in (0, 1]", "0 < x <= 1"),
        ("x² + x₁ + 10⁻³ + √x", "x^2 + x_1 + 10^(-3) + sqrt(x)"),
        ("2e-3 + 2e - 3 + 0.50 + 5%", "0.002 + 2*e - 3 + 0.50 + 5/100"),
        ("2^3^2 - -x^2", "2^(3^2) - (-x^2)"),
        ("2^-n*3", "2^(-n)*3"),
        ("p(1-p) + n(k+1)", "p*(1 - p) + n*(k + 1)"),
        ("||a| - |b|| + ⌈x⌉ + k!", "abs(abs(a) - abs(b)) + ceil(x) + factorial(k)"),
        ("ln|H| + ln x + log2(x)", "ln(abs(H)) + ln(x) + ln(x)/ln(2)"),
        ("E + I + N + gamma + lambda", "E + I + N + gamma + lambda"),
        ("Max(a, b, c)", "max(a, b, c)"),
    ],
)
def test_typed_forms(typed, standard):
    assert str(parse(typed)) == standard


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("", 0),
        ("1 + * 2", 4),
        ("(1 + 2", 6),
        ("1/2n", 3),
        ("e^2x", 3),
        ("e^-εn", 4),
        ("a(x + y)", 0),
        ("sqr(x)", 0),
        ("sin x", 4),
        ("ln x/2", 0),
        ("x 2", 2),
        ("5 % x", 4),
        ("exp(1, 2)", 0),
        ("sum(k, 1, 2, 3)", 0),
        ("sum(x_ij, i, 1, n)", 0),
        ("oo - oo", 0),
        ("n in N", 5),
        ("__import__('os')", 0),
    ],
)
def test_an_error_points_at_the_place(text, position):
    with pytest.raises(ParseError) as refusal:
        parse(text)
    assert refusal.value.position == position


@pytest.mark.parametrize("reader", [parse, parse_latex])
@pytest.mark.parametrize(
    "text",
    ["(" * 10_000, "|" * 10_000, "1e999999999", "9" * 5_000, "x+" * 5_000 + "x", "x" * 30_000],
    ids=["brackets", "bars", "exponent", "digits", "terms", "length"],
)
def test_limits_are_stated(reader, text):
    with pytest.raises(LimitError, match="limit"):
        reader(text)


@pytest.mark.parametrize(
    "unit", ["x^{", r"\sqrt", r"\frac{", r"\ln ", r"\mathrm{", r"\sum_{k=1}^n "]
)
def test_latex_nests_only_so_deep(unit):
    with pytest.raises(LimitError):
        parse_latex(unit * 1_000 + "x")


def test_a_deep_bare_tree_is_refused():
    tree = Var("x")
    for _ in range(5_000):
        tree = call("exp", tree)
    with pytest.raises(LimitError):
        read(tree)


@pytest.mark.parametrize("source", [None, 0.5, True, b"x", ["x"]])
def test_other_things_are_not_formulas(source):
    with pytest.raises(TheorykitError):
        read(source)


def test_a_backslash_or_a_brace_means_latex():
    assert read("x^{ab}") == read(r"x^{a \cdot b}") == parse("x^(a*b)")
    assert read("ab").tree == Var("ab")


def test_reading_and_printing_do_not_load_sympy():
    code = (
        "import sys, theorykit as tk; tk.parse_latex('x^2').latex(); print('sympy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_factorial_that_was_read_as_not_equal_is_pointed_out():
    result = prove("n!=n*(n-1)!", given="n in Z, n >= 1")
    assert not result
    assert "this is proved: factorial(n) = n*factorial(n - 1)" in str(result)
    assert "not equal" not in str(prove("x!=x"))
