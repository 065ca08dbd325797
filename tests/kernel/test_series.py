"""A series is enclosed if it converges, and called undefined only if it does not."""

from contextlib import suppress
from fractions import Fraction

import pytest
from flint import arb
from hypothesis import given

from tests.kernel import oracle, sampling
from tests.kernel.sampling import tree
from theorykit.kernel.evaluation.exact import ExactEvaluator, decide
from theorykit.kernel.values import Undecided, Undefined, precision
from theorykit.terms import OO, Sum, number

FACTORS = (
    "1; -1; k; k^2; 1/k; 1/k; 1/k^2; 1/(k + 1); 1/(k - 3); (k - 2)/(2*k + 1); 1/(k^2 + 1); "
    "exp(-k^2); x^(k^2); exp(k^2/9 - 3*k); "
    "(-1)^k; (-1)^k; x^k; x^k; x^(2*k); exp(-k); 1/factorial(k); binomial(k + 2, 2); "
    "factorial(2*k)/factorial(k)^2/4^k"
)
BASES = [Fraction(c) for c in ("0", "1", "-1", "1/2", "-1/2", "1/3", "2", "-3/2", "-2/3")]


@given(sampling.generators)
def test_the_enclosure_holds_the_sum_and_divergence_is_real(rng):
    a, b, c = (tree(rng.choice(FACTORS.split("; "))) for _ in range(3))
    series = Sum(rng.choice((a * b, a * b * c)), "k", number(rng.choice((0, 1, 1, 4, 4, -1))), OO)
    point = {"x": rng.choice(BASES)}
    with suppress(Undecided, oracle.Unsure), precision(128):
        try:
            ball = arb(ExactEvaluator(point).value(series))
        except Undefined:
            assert not oracle.is_defined(series, point), (series, point)
        else:
            expected = arb(str(oracle.real(oracle.value(series, point))))
            assert ball.overlaps(expected * arb(1, 1e-35)), (series, point)


class Hasty(ExactEvaluator):
    max_terms = 40


@given(sampling.generators)
def test_a_long_sum_lies_in_its_enclosure(rng):
    lo = rng.randint(-20, 20)
    total = Sum(
        sampling.expression(rng, "kx", 2), "k", number(lo), number(lo + rng.randint(41, 99))
    )
    point = {"x": rng.choice(BASES), "k": Fraction(7)}
    with suppress(Undecided, oracle.Unsure), precision(128):
        try:
            ball = Hasty(point).value(total)
        except Undefined:
            assert not oracle.is_defined(total, point), (total, point)
        else:
            expected = arb(str(oracle.real(oracle.value(total, point))))
            assert ball.overlaps(expected * arb(1, 1e-35)), (total, point)


@pytest.mark.parametrize(
    ("claim", "truth"),
    [
        ("sum(1/k^2, k, 1, oo) < 1.7", True),
        ("sum(1/k^2, k, 1, oo) < 1.64", False),
        ("sum((-1)^k/k, k, 1, oo) < -0.69", True),
        ("sum(1/k, k, 1, oo) > 0", None),
        ("sum((-1)^k, k, 0, oo) = 1/2", None),
        ("sum(2^k, k, 0, oo) = -1", None),
        ("sum(1/2^k, k, 1/2, oo) > 0", None),
        ("abs(sum(1/k, k, 1, 10^12) - 28.208) < 0.2", True),
        ("sum(ln(k - 3), k, 1, 10^12) > 0", None),
    ],
)
def test_known_series(claim, truth):
    assert decide(tree(claim), {}) is truth


@pytest.mark.parametrize(
    "term",
    ["1/2^k*(k - 9000)/(k - 9000)", "0*ln(9000 - k)", "sqrt(9000 - k)^2/2^k", "0/(k - 9000)"],
)
def test_a_late_term_without_a_value_is_not_passed_over(term):
    with suppress(Undecided):
        assert decide(tree(f"sum({term}, k, 0, oo) > -1"), {}) is None
    with suppress(Undecided):
        assert decide(tree(f"sum({term}, k, 0, 10^6) > -1"), {}) is None


@pytest.mark.parametrize(
    "term", ["9000^k/factorial(k)", "k^9*0.9999^k", "1/k^1.001", "1/(k + 9000)^2"]
)
def test_slow_convergence_is_not_taken_for_divergence(term):
    with suppress(Undecided):
        assert decide(tree(f"sum({term}, k, 1, oo) > 0"), {}) is True


def test_long_sums_count_toward_the_limit_on_terms():
    with precision(128):
        assert ExactEvaluator({}).value(tree("sum(sum(1/(j + k), j, 1, 10^4), k, 0, 2)")) > 26
        with pytest.raises(Undecided):
            ExactEvaluator({}).value(tree("sum(sum(1/(j + k), j, 1, 10^4), k, 0, 20)"))
