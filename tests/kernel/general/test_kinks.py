"""The derivatives of terms with kinks, against difference quotients."""

import random

import pytest

import theorykit as tk
from theorykit.kernel.meaning.differentiation import differentiated
from theorykit.terms import Num, Var

OPERATORS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b,
    "^": pow,
    "neg": lambda a: -a,
    "abs": abs,
    "max": max,
    "min": min,
    ">": lambda a, b: a > b,
    "<": lambda a, b: a < b,
    "indicator": float,
    "if": lambda test, a, b: a if test else b,
}
FORMS = (
    "abs({})",
    "max({}, {})",
    "min({}, {})",
    "if({} > {}, {}, {})",
    "1[{} < {}]*x",
    "({})*({})",
)


def value(term, x):
    if isinstance(term, Num | Var):
        return x if isinstance(term, Var) else float(term.value)
    return OPERATORS[term.op](*(value(part, x) for part in term.args))


def kinked(rng, depth):
    if not depth:
        return f"{rng.randint(1, 90)}*x/7 - {rng.randint(1, 90)}/11"
    return rng.choice(FORMS).format(*(kinked(rng, depth - 1) for _ in range(4)))


@pytest.mark.parametrize("seed", range(40))
def test_the_derivative_is_the_slope_between_kinks(seed):
    rng = random.Random(seed)
    f, x, h = tk.parse(f"({kinked(rng, 2)}) + x").tree, rng.uniform(-2, 2), 1e-6
    slope = (value(f, x + h) - value(f, x - h)) / (2 * h)
    assert value(differentiated(f, Var("x")), x) == pytest.approx(slope, rel=1e-4, abs=1e-4)


@pytest.mark.parametrize(
    "body", ["abs(x)", "max(0, x)", "min(x, -x)", "if(x > 0, 1, 0)", "1[x < 0]"]
)
def test_the_derivative_has_no_value_at_a_kink(body):
    with pytest.raises(ZeroDivisionError):
        value(differentiated(tk.parse(body).tree, Var("x")), 0.0)
    assert not tk.prove(f"diff({body}, x)^2 >= 0")
    assert tk.prove(f"diff({body}, x)^2 >= 0", "x != 0")
