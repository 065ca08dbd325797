"""Every surface term prints as plain text that reads back as the same term."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theorykit.formula.formula import Formula, parse, read
from theorykit.formula.lists import split_list
from theorykit.terms import (
    AT_A_POINT,
    BINDERS,
    ONE,
    OPERATORS,
    OUTCOMES,
    TRUE,
    Apply,
    Call,
    Num,
    Sort,
    Var,
    applying,
    bind,
    call,
    proposition,
)

NAMES = ["x", "i", "n", "f", "p", "E", "Z", "R", "N", "A", "x_1", "E_in", "or", "norm", r"{\lim a}"]
FUNCTIONS = ["x", "f", "n", "p", "E", "KL", "f_X", "norm", "{sin}", r"{\sup f}"]
MARKS = ["[", "[[", "(", "(,", "[(", "(|", "(;", "(‖", "(,|,"]


@st.composite
def terms(draw, wanted, depth=3):
    def one(choices):
        return draw(st.sampled_from(choices))

    def below(kind):
        return draw(terms(kind, depth - 1))

    form = one(["name", "apply", "call", "call", "call", "bind"] if depth > 0 else ["name"])
    if form == "name":
        name = Var(one(NAMES))
        if wanted == Sort.REAL:
            return one([name, name, Num(Fraction(1))])
        return name if wanted == Sort.SET else call("event", name)
    if form == "apply" and wanted == Sort.REAL:
        marks = one(MARKS)
        args = [below(Sort.REAL) for _ in marks]  # `x[1]` is read as the variable `x_1`
        return Apply(one(FUNCTIONS), tuple(Var("i") if x == ONE else x for x in args), marks)
    if form == "bind" and wanted != Sort.SET:
        op = one([op for op, gives in BINDERS.items() if gives == wanted and op != "function"])
        index, domain = one(["i", "x", "f"]), below(Sort.REAL if op in AT_A_POINT else Sort.SET)
        where = one([TRUE, TRUE, below(Sort.PROPOSITION)])
        domain = Var("A") if domain == OUTCOMES else domain
        return bind(op, index, domain, applying(below(wanted), index), applying(where, index))
    operators = [op for op in OPERATORS.values() if op.gives == wanted and op.name != "true"]
    operator = one(operators + [op for op in operators if op.name in "+-^"] * 5)
    return Call(operator.name, tuple(map(below, operator.takes)))


@settings(max_examples=300)
@given(terms(Sort.REAL) | terms(Sort.PROPOSITION))
def test_plain_text_reads_back(tree):
    text = str(Formula(tree))
    assert proposition(read(text).tree) == tree
    assert Formula(tree).latex()


@pytest.mark.parametrize(
    "text",
    [
        "Pr[X >= a] <= E[X]/a",
        "E[Y | X, Z > 0] = E[abs(Y) | X]",
        "Pr[A or not B | C] = Cov[X, Y] + Var[X[i, j]]",
        "sum(1[x[i] > 0], i, 1, n where i != k) <= prod(h(x), h, H)",
        "forall(p(x | y) > 0 implies KL(p || q) >= 0, x, A)",
        "integral(exp(-t), t, 0, oo) = diff(f(x + 1), x)",
        "grad(norm(y - X @ w)^2, w) = 2*X.T @ (X @ w - y)",
        "inv(X.T @ X + t*eye(d)).T @ (A @ B).T = grad(f(x), x, w[t])",
        "limit(1/n, n, oo) <= pnorm(v, oo)",
        "independent(X, Y) and X in list(0, 1)",
    ],
)
def test_the_usual_forms_print_as_they_are_typed(text):
    assert str(parse(text)) == text


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("E[2|X| | Y]", "E[2*abs(X) | Y]"),
        ("sum(x_i, i, 1, n) + x[1]", "sum(x[i], i, 1, n) + x_1"),
        ("sup(x, x, [0, 1])", "sup(x, x, R where 0 <= x <= 1)"),
        ("P(1 - P) + E[1 - E] + 1[x + 1]", "P*(1 - P) + E*(1 - E) + 1*(x + 1)"),
    ],
)
def test_typed_forms(typed, standard):
    assert str(parse(typed)) == standard


def test_bound_names_do_not_tell_formulas_apart():
    first, second = parse("sum(x[i], i, 1, n)"), parse("sum(x[j], j, 1, n)")
    assert first == second != parse("sum(x[i], j, 1, n)")
    assert len({first, second}) == 1


def test_outcomes_are_hidden():
    x = Apply("X", (Var("w"),), "ω")
    mean = bind("mean", "w", OUTCOMES, call("indicator", call(">", x, 1)), call(">", x, 0))
    assert str(Formula(mean)) == "Pr[X > 1 | X > 0]"
    assert Formula(bind("mean", "w", OUTCOMES, x * x)).latex() == r"\mathbb{E}[X X]"


def test_a_list_keeps_a_disjunction_whole():
    assert split_list("a > 0 and b > 0 or c > 0; E[X, Y] = 0") == [
        "a > 0 and b > 0 or c > 0",
        "E[X, Y] = 0",
    ]
