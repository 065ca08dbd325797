import math
from fractions import Fraction

import pytest

from theorykit import parse
from theorykit.notes.numerics.draws import Draws
from theorykit.notes.numerics.floats import NotNumeric
from theorykit.notes.numerics.series import coefficients
from theorykit.notes.numerics.totals import area, mass
from theorykit.terms import Var, proposition


def term(text):
    return proposition(parse(text).tree)


@pytest.mark.parametrize(
    ("text", "names", "total"),
    [
        ("exp(-(x - a)^2/2)", "x", math.sqrt(2 * math.pi)),
        ("1/(1 + x^2)", "x", math.pi),
        ("if(abs(x) < a, 1, 0)", "x", 6),
        ("if(0 < y and y < x and x < 1, x*y, 0)", "xy", 1 / 8),
    ],
)
def test_areas(text, names, total):
    assert area(term(text), names, {"a": 3}, -math.inf, math.inf) == pytest.approx(total, 1e-3)


def test_what_does_not_converge_has_no_total():
    assert math.isnan(area(term("1/(1 + x)"), "x", {}, 0, math.inf))
    assert math.isnan(mass(term("1/k"), "k", {}, 1, math.inf))
    assert mass(term("1/k!"), "k", {}, 0, math.inf) == pytest.approx(math.e)


def test_taylor_coefficients():
    found = coefficients(term("ln(x)"), "x", {"x": Fraction(1)})
    assert [float(x) for x in found[:4]] == pytest.approx([0, 1, -1 / 2, 1 / 3])
    with pytest.raises(NotNumeric):
        coefficients(term("ln(x)"), "x", {"x": Fraction(0)})


def test_a_slightly_wrong_rate_needs_many_draws_and_its_probability_is_exact():
    given = [term("X[i] in list(0, 1)"), term("E[X[i]] = 1/2")]
    claim = term("Pr[sum(X[i], i, 1, n) >= n/2 + t] <= 20*exp(-3*t^2/n)")
    world = Draws("X", Var("n"), given, []).counterexample(claim, frozenset("t"))
    n, t = int(world.values["n"]), Fraction(world.values["t"])
    tail = sum(math.comb(n, k) for k in range(n + 1) if k >= Fraction(n, 2) + t)
    assert n >= 16
    assert world.probability == Fraction(tail, 2**n)


def test_a_hypothesis_that_cannot_be_tested_stops_the_search():
    with pytest.raises(NotNumeric):
        Draws("X", Var("n"), [term("f(X[i]) > 0")], [])
