import math
from fractions import Fraction

import pytest

from theorykit import parse
from theorykit.notes.numerics.draws import Draws
from theorykit.notes.numerics.floats import NotNumeric
from theorykit.notes.numerics.series import coefficients
from theorykit.terms import Var, proposition


def term(text):
    return proposition(parse(text).tree)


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
