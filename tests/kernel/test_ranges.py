"""A range holds the value of its expression, and an open end is never reached."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings

from tests.kernel import oracle, sampling
from tests.kernel.sampling import hypotheses, tree
from theorykit.kernel.ranges import Ranges
from theorykit.terms import Rel, number


def is_false(link, point):
    return oracle.truth(link, point) is False


@settings(max_examples=8 * settings().max_examples)
@given(sampling.generators)
def test_a_range_holds_every_value(rng):
    facts, expr = sampling.bounds(rng), sampling.expression(rng, "xy", rng.randint(1, 3))
    ends = [
        Rel(expr, sign if is_open else sign + "=", number(end))
        for (end, is_open), sign in zip(Ranges(facts).of(expr), "><", strict=True)
        if isinstance(end, Fraction)
    ]
    for point in sampling.points(rng, facts, "xy", tries=8 if ends else 0):
        for link in ends:
            with suppress(oracle.Unsure):
                assert not oracle.confirmed(is_false, link, point), (facts, link, point)


@pytest.mark.parametrize(
    ("facts", "shown", "false"),
    [
        ("0 <= x <= 1/2; y >= 0", "x^y <= 1", "x^y < 1"),
        ("0 <= x <= 1; y > 0", "x^y >= 0", "x^y > 0"),
        ("x >= 0; y > 0", "x*y >= 0", "x*y > 0"),
        ("x > 0; y >= 0", "x + y > 0", "min(x, y) > 0"),
        ("x < 1; y <= 1", "min(x, y) < 1", "max(x, y) < 1"),
        ("0 < x <= 1", "1/x >= 1", "1/x > 1"),
        ("-1 < x < 1", "x^2 < 1", "x^2 > 0"),
        ("-1 < x < 1", "x^-2 > 1", "1/x > 1"),
        ("x < 2", "floor(x) <= 1", "floor(x) < 1"),
        ("x <= 2", "ceil(x) <= 2", "floor(x) <= 1"),
        ("x >= 0", "cosh(x) >= 1", "tanh(x) > 0"),
        ("x > pi", "x > 3.14159265358979", "x > 3.1415926535898"),
        ("x >= -10^900", "exp(x) > 0", "exp(x) > 10^-1000"),
        ("x >= 0", "factorial(x) >= 1", "binomial(x, y) > 0"),
    ],
)
def test_ends_are_open_or_closed_as_they_should_be(facts, shown, false):
    ranges = Ranges(hypotheses(facts))
    assert ranges.shows(tree(shown))
    assert not ranges.shows(tree(false))
