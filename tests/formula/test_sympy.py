import pytest
import sympy

from theorykit import TheorykitError, parse
from theorykit.formula.formula import Formula, read, read_with_assumptions

x, y, k, n = sympy.symbols("x y k n")


@pytest.mark.parametrize(
    ("obj", "plain"),
    [
        (1 - x <= sympy.exp(-x), "1 - x <= exp(-x)"),
        (sympy.Eq(-3 * x / (4 * y**2), 1 / sympy.sqrt(x)), "-3*x/(4*y^2) = 1/sqrt(x)"),
        (0.1 * x - 2.0, "0.1*x - 2"),
        (sympy.And(x > 0, x < 1), "0 < x < 1"),
        (sympy.Max(x, y, 0), "max(0, x, y)"),
        (sympy.Sum(1 / k**2, (k, 1, sympy.oo)), "sum(1/k^2, k, 1, oo)"),
        (sympy.Sum(k, (k, 5, 2)), "-sum(k, k, 3, 4)"),
        (sympy.Symbol("ε") + sympy.Symbol(r"\delta_{1}"), "delta_1 + epsilon"),
        (sympy.Pow(x, 1, evaluate=False), "x"),
    ],
)
def test_sympy_is_read(obj, plain):
    assert str(read(obj)) == plain


@pytest.mark.parametrize(
    "obj",
    [
        sympy.besselj(1, x),
        sympy.I * x,
        sympy.zoo,
        sympy.nan,
        sympy.true,
        x + sympy.oo,
        sympy.Matrix([x]),
        sympy.Symbol("e"),
        sympy.Symbol("z", imaginary=True),
        x + sympy.Symbol("x", positive=True),
        sympy.Sum(k * sympy.Symbol("k", positive=True), (k, 1, n)),
        sympy.Xor(x > 0, y > 1),
    ],
    ids=str,
)
def test_what_has_no_meaning_here_is_refused(obj):
    with pytest.raises(TheorykitError):
        read(obj)


@pytest.mark.parametrize(
    ("assumed", "hypotheses"),
    [
        ({}, []),
        ({"positive": True}, ["x > 0"]),
        ({"nonpositive": True}, ["x <= 0"]),
        ({"nonzero": True}, ["x != 0"]),
        ({"integer": True, "positive": True}, ["x in Z", "x >= 1"]),
        ({"even": True, "negative": True}, ["x in Z", "x/2 in Z", "x < 0"]),
    ],
)
def test_assumptions_become_hypotheses(assumed, hypotheses):
    _, found = read_with_assumptions(sympy.Symbol("x", **assumed) + 1)
    assert [str(Formula(link)) for link in found] == hypotheses


@pytest.mark.parametrize(("top", "total"), [(-3, 0), (0, 0), (1, 1), (4, 10)])
def test_a_sum_with_reversed_limits_is_zero(top, total):
    series = parse("sum(k, k, 1, n)").sympy()
    assert series.doit().subs(sympy.Symbol("n", real=True), top) == total
    assert read(series) == parse("sum(k, k, 1, n)")


def test_names_that_sympy_reserves_are_plain_real_symbols():
    symbols = parse("E + I + N + gamma + lambda").sympy().free_symbols
    assert len(symbols) == 5
    assert all(symbol.is_real for symbol in symbols)


@pytest.mark.parametrize(
    "text",
    [
        "9^9^9^9",
        "(2*x)^(10^30)",
        "(10^9)!",
        "binomial(10^9, 10^8)",
        "exp(10^30*ln(2))",
        "floor(exp(exp(exp(exp(9)))))",
        "max(9^9^9, 2) < abs(1 - 9^9^9^9)",
        "sqrt(10^900 + 1)",
        "floor(exp(10^20/3))",
    ],
)
def test_vast_numbers_are_held_unevaluated(text):
    assert parse(text).sympy().has(sympy.UnevaluatedExpr)


@pytest.mark.parametrize(
    "text",
    [
        "sum(x[i]^2, i, 1, n) >= x_1^2",
        "prod(f(k, y), k, 1, n)",
        "integral(exp(-t), t, 0, oo)",
        "diff(f(x), x) = sin(x)",
        "diff(f(t), t, a)",
        "if(x > 0, x, y)",
        "x > 0 implies y > 0",
    ],
)
def test_sequences_functions_and_binders_go_there_and_back(text):
    assert read(parse(text).sympy()) == parse(text)


@pytest.mark.parametrize("text", ["E[X]", "sup(f(x), x, A)", "p(x | y)"])
def test_what_sympy_lacks_is_named(text):
    with pytest.raises(TheorykitError, match="no counterpart"):
        parse(text).sympy()


@pytest.mark.parametrize(
    "assumed",
    [{"complex": True}, {"irrational": True}, {"composite": True}, {"integer": False}],
    ids=str,
)
def test_an_assumption_that_no_hypothesis_can_say_is_refused(assumed):
    with pytest.raises(TheorykitError, match=r"complex|is assumed"):
        read(sympy.Symbol("z", **assumed) ** 2 + 1)
