"""Claims about densities and normal integrals, against tables and quadrature."""

import itertools
import math
import operator
import random
import re

import pytest
from scipy.integrate import quad

import theorykit as tk
from theorykit.kernel.binders.normaliser import normaliser
from theorykit.kernel.values import value as evaluate
from theorykit.prover.questions import Question, settle
from theorykit.terms import Binder, Call, Num, Var, conjuncts

NAMES, VALUES = "XYZ", range(2)
OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "neg": operator.neg,
    "ln": math.log,
    "=": lambda a, b: math.isclose(a, b, abs_tol=1e-9),
    ">=": lambda a, b: a >= b - 1e-9,
}
TRUE = [
    "p(x|y)*p(y) = p(y|x)*p(x)",
    "p(xy|z) = p(x|yz)*p(y|z)",
    "sum(p(x|yz)*p(y|z), y) = p(x|z)",
    "sum(sum(p(xy|z), y), x) = 1",
    "sum(sum(p(xy)*ln(p(xy)), y), x) = sum(p(x)*ln(p(x)), x) + sum(sum(p(xy)*ln(p(y|x)), y), x)",
    "sum(p(x)*ln(p(x)/q(x)), x) >= 0",
    "ln(p(x)) >= sum(q(z|x)*ln(p(xz)/q(z|x)), z)",
]


def claim(text):
    def density(found):
        events = [" and ".join(f"{x.upper()} = {x}" for x in part) for part in found.groups("")[1:]]
        return f"density({found[1]}, {events[0]}, {events[1] or 'true()'})"

    return tk.parse(re.sub(r"\b([pq])\(([xyz]+)(?:\|([xyz]+))?\)", density, text)).tree


def value(term, tables, point):
    def margin(law, *events):
        fixed = [
            (NAMES.index(x.args[0].name), point[x.args[1].name])
            for e in events
            for x in conjuncts(e)
        ]
        return sum(w for cell, w in tables[law.name].items() if all(cell[k] == x for k, x in fixed))

    match term:
        case Num():
            return float(term.value)
        case Var():
            return point[term.name]
        case Binder():
            return sum(value(term.body, tables, point | {term.index: x}) for x in VALUES)
        case Call("density", (law, event, known)):
            return margin(law, event, known) / margin(law, known)
    op, parts = (
        (term.op, term.args) if isinstance(term, Call) else (term.sign, (term.lhs, term.rhs))
    )
    return OPERATIONS[op](*(value(x, tables, point) for x in parts))


def holds(rng, tree):
    def table():
        weights = {cell: rng.random() ** 3 + 0.01 for cell in itertools.product(VALUES, repeat=3)}
        return {cell: w / sum(weights.values()) for cell, w in weights.items()}

    points = ({x: rng.choice(VALUES) for x in "xyz"} for _ in range(20))
    return all(value(tree, {"p": table(), "q": table()}, point) for point in points)


@pytest.mark.parametrize("text", TRUE)
def test_a_claim_is_proved_and_no_false_change_of_it_is(text):
    rng = random.Random(text)
    assert holds(rng, claim(text)) and settle(Question(claim(text), is_consistent=True), 2)
    letters = [found.start() for found in re.finditer("[pqxyz]", text)]
    for place in rng.sample(letters, 4):
        other = rng.choice(
            [x for x in ("pq" if text[place] in "pq" else "xyz") if x != text[place]]
        )
        changed = claim(text[:place] + other + text[place + 1 :])
        assert holds(rng, changed) or not settle(Question(changed, is_consistent=True), 1)


@pytest.mark.parametrize(
    "text",
    [
        "sup(q(x), q, Q) = inf(q(x), q, Q)",
        "argmax(q(x), q, Q) = argmin(q(x), q, Q)",
        "p(x) <= sum(q(x), x) + 0*integral(p(x), x, -oo, oo)",
    ],
)
def test_what_holds_of_one_law_is_not_proved_of_another(text):
    assert not settle(Question(claim(text), is_consistent=True), 1)


def test_each_law_of_a_set_has_its_margins():
    assert settle(Question(claim("sup(sum(q(xy), y), q, Q) = sup(q(x), q, Q)")), 1)


@pytest.mark.parametrize("power", range(6))
def test_a_normal_integral_has_the_value_that_quadrature_gives(power):

    rng = random.Random(power)
    a, b = rng.randint(1, 3), rng.randint(-3, 3)
    integral = tk.parse(f"integral(x^{power}*exp({b}*x - {a}*x^2), x, -oo, oo)").tree
    expected, _ = quad(lambda x: x**power * math.exp(b * x - a * x * x), -20, 20)
    assert float(evaluate(normaliser((), ()).normal(integral), {})) == pytest.approx(
        expected, abs=1e-7
    )


def test_a_normal_integral_needs_a_positive_rate():
    assert not settle(Question(tk.parse("integral(x*exp(-a*x^2), x, -oo, oo) = 0").tree), 0)
