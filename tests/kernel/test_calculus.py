"""Derivatives agree with difference quotients, and limits with values close by."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings

from tests.kernel import oracle, sampling
from tests.kernel.sampling import SMOOTH, admitted, hypotheses, tree
from theorykit.errors import ProofError
from theorykit.kernel.derivatives import continuous, derivative, limit, smooth
from theorykit.terms import ONE, OO, ZERO, Var, call, replace

x = Var("x")
many = settings(max_examples=4 * settings().max_examples)


def are_close(a, b):
    return abs(oracle.real(a) - oracle.real(b)) <= 1e-6 * (1 + abs(oracle.real(a)))


@many
@given(sampling.generators)
def test_a_derivative_is_the_slope_where_its_conditions_hold(rng):
    f, h = sampling.expression(rng, "xxy", 3, SMOOTH), Fraction(1, 10**30)
    for point in sampling.points(rng, (), "xy", tries=4):
        with suppress(oracle.Unsure, oracle.NoValue), oracle.mp.workdps(120):
            here, *near = (oracle.value(f, {**point, "x": point["x"] + d}) for d in (0, h, -h))
            if admitted(smooth(f, x), point):
                slope = oracle.value(derivative(f, x), point)
                for there, step in zip(near, (h, -h), strict=True):
                    assert are_close(
                        slope, oracle.add(there, -here) * step.denominator * step.numerator
                    ), (f, point)


@many
@given(sampling.generators)
def test_a_limit_is_approached_where_its_conditions_hold(rng):
    at = rng.choice((ZERO, ZERO, ONE, OO))
    u = sampling.expression(rng, "x", 1, SMOOTH)
    small = rng.choice((u * call("ln", u), 1 / x))
    f = replace(sampling.expression(rng, "xzz" if at != OO else "z", 2, SMOOTH), {Var("z"): small})
    h = Fraction(rng.choice((1, 1, -1)), 10**120)
    with suppress(ProofError, oracle.Unsure, oracle.NoValue), oracle.mp.workdps(400):
        found, needs = limit(f, x, at, (small,))
        if admitted(needs, {}):
            near = 1 / abs(h) if at == OO else at.value + h
            assert are_close(oracle.value(found, {}), oracle.value(f, {"x": near})), (f, at)


@pytest.mark.parametrize(
    "text", ["abs(x)", "floor(x)", "min(x, 1)", "factorial(x)", "sum(1, k, 1, x)"]
)
def test_what_may_jump_or_bend_sharply_has_no_derivative_and_no_limit(text):
    with pytest.raises(ProofError, match="cannot be differentiated"):
        derivative(tree(text), x)
    with pytest.raises(ProofError):
        limit(tree(text), x, ZERO, ())


def test_zero_to_the_power_zero_is_not_taken_to_be_continuous():
    assert tuple(continuous(tree("y^x + x^y"), x)) == hypotheses("y > 0")
    assert tuple(limit(tree("y^x"), x, ZERO, ())[1]) == hypotheses("y > 0")


def test_roots_are_smooth_only_off_zero():
    assert tuple(smooth(tree("sqrt(x) + (x + 1)^y + x^2"), x)) == hypotheses("x > 0; x + 1 > 0")
