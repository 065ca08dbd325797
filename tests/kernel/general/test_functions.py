"""The laws of the sine, the cosine and the gamma function, against Python's own values."""

import math
import random

import pytest
from scipy.integrate import quad

import theorykit as tk
from theorykit.formula.plain import to_plain
from theorykit.kernel.binders.normaliser import normaliser
from theorykit.prover.questions import Question, settle
from theorykit.prover.statement import read_given
from theorykit.terms import proposition

FUNCTIONS = {**vars(math), "Gamma": math.gamma, "ln": math.log}
POSITIVE = [proposition(x.tree) for x in read_given("x > 0, y > 0")]


def value(text, **point):
    return eval(text.replace("^", "**"), FUNCTIONS | point)


def normal(text):
    return to_plain(normaliser(POSITIVE, ()).normal(tk.parse(text).tree))


@pytest.mark.parametrize("seed", range(20))
def test_the_normal_form_keeps_a_value(seed):
    rng = random.Random(seed)
    angle = f"{rng.randint(-3, 3)}*x + {rng.randint(-2, 2)}*y + {rng.randint(-3, 3)}*pi/2"
    text = f"{rng.choice(['sin', 'cos'])}({angle})^{rng.randint(1, 2)}*Gamma(x + {seed % 7}/2)"
    point = {"x": rng.uniform(0.1, 3), "y": rng.uniform(0.1, 3)}
    assert value(normal(text), **point) == pytest.approx(value(text, **point), abs=1e-9)


@pytest.mark.parametrize("power", ["y", "y + 2", "1/2", "2*y - 1/2"])
def test_eulers_integral_has_the_value_that_quadrature_gives(power):
    body, point = f"t^({power})*exp(-x*t)", {"x": 1.5, "y": 0.8}
    expected, _ = quad(lambda t: value(body, t=t, **point), 0, 60)
    assert value(normal(f"integral({body}, t, 0, oo)"), **point) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("claim", "is_true"),
    [
        ("sin(x)^2 + cos(x)^2 = 1", True),
        ("diff(sin(x)*cos(x), x) = cos(2*x)", True),
        ("E[sin(X)^2] = 1 - E[cos(X)^2]", True),
        ("Gamma(n + 1) = factorial(n)", True),
        ("Gamma(x + 1) = x*Gamma(x)", False),
        ("Gamma(x) > 0", False),
        ("integral(t^y*exp(-t), t, 0, oo) = Gamma(y + 1)", False),
    ],
)
def test_a_law_is_used_only_where_it_holds(claim, is_true):
    assert bool(settle(Question(tk.parse(claim).tree, is_consistent=True), 0)) == is_true
