"""Printing a tree and reading it back gives the same tree, and SymPy agrees on its value."""

from fractions import Fraction

import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from theorykit.formula.formula import Formula, parse, parse_latex, read
from theorykit.terms import ARITY, OO, PI, Call, Chain, E, IsInt, Num, Rel, Sum, Var

NAMES = (
    "x y a d f n p E I N H T P epsilon delta lambda Gamma ell TP FP F1 AB recall eps sin x_1 n_f "
    "E_out F_beta TP_0 y_hat y_hat_1 X_bar x_prime x_1_prime h_star x_t_plus_1 n_1_2 a__b x2 "
    "d_max sample_size for tp"
)
names = st.sampled_from(NAMES.split()).map(Var)
literals = st.builds(
    lambda digits, places: Num(Fraction(digits, 10**places), places),
    st.sampled_from([0, 1, 2, 3, 10, 25, 100, 1000, 123456]),
    st.sampled_from([0, 0, 0, 1, 3]),
)


def calls(parts, ops):
    return st.sampled_from(ops).flatmap(
        lambda op: st.tuples(*[parts] * ARITY[op]).map(lambda args: Call(op, args))
    )


def grow(parts):
    sums = st.builds(Sum, parts, st.sampled_from("jk"), parts, parts | st.just(OO))
    return calls(parts, [*ARITY, *"****//^^+-"]) | calls(parts, list("*/^")) | sums


expressions = st.recursive(
    names | literals | st.sampled_from([E, PI, Var("k")]), grow, max_leaves=12
)
signs = st.sampled_from(["=", "!=", "<", "<=", ">", ">="])
chains = st.builds(
    lambda a, s, b, t, c: Chain((Rel(a, s, b), Rel(b, t, c))),
    *(expressions, signs, expressions, signs, expressions | st.just(OO)),
)
trees = expressions | st.builds(Rel, expressions, signs, expressions) | chains
trees |= st.builds(IsInt, expressions)
many = settings(max_examples=3 * settings().max_examples)


@many
@given(trees)
def test_plain_text_reads_back(tree):
    text = str(Formula(tree))
    assert text.isascii()
    assert parse(text).tree == tree


@many
@given(trees)
def test_latex_reads_back(tree):
    assert parse_latex(Formula(tree).latex()).tree == tree


@given(
    st.recursive(
        st.sampled_from([Var("x"), Var("y"), E, PI, *(Num(Fraction(k)) for k in (1, 2, 3))]),
        lambda parts: calls(parts, [*"+-*/^", "neg", "exp", "ln", "sqrt", "abs", "tanh"]),
        max_leaves=5,
    )
)
def test_sympy_comes_back_with_the_same_value(tree):
    there = Formula(tree).sympy()
    assume(not there.has(sympy.I, sympy.zoo, sympy.nan, sympy.oo, sympy.re, sympy.im, sympy.arg))
    assume(not there.has(sympy.UnevaluatedExpr, sympy.cos, sympy.AccumBounds))
    back = read(there).sympy()
    point = {symbol: sympy.Rational(3 + ord(symbol.name), 170) for symbol in there.free_symbols}
    a, b = (form.evalf(30, subs=point) for form in (there, back))
    assert abs(a - b) <= 1e-20 * (1 + abs(a))
