"""Every answer of the evaluator is certain."""

from contextlib import suppress
from fractions import Fraction

import pytest
from flint import arb, ctx, fmpq
from hypothesis import given, settings

from tests.kernel import oracle, sampling
from tests.kernel.sampling import SIGNS, tree
from theorykit.kernel.evaluation.exact import decide
from theorykit.kernel.values import Undecided, Undefined, holds, precision, value
from theorykit.terms import IsInt, Rel

many = settings(max_examples=5 * settings().max_examples)


def misjudged(link, point, answer):
    return oracle.truth(link, point) is not answer


@many
@given(sampling.generators)
def test_a_value_is_the_oracles_or_encloses_it(rng):
    expr = sampling.expression(rng, "xy", 3)
    point = {name: sampling.coordinate(rng) for name in "xy"}
    with suppress(Undecided, oracle.Unsure), precision(64), oracle.mp.workdps(400):
        try:
            found = value(expr, point)
        except Undefined:
            assert not oracle.is_defined(expr, point), (expr, point)
            return
        expected = oracle.value(expr, point)
        if isinstance(found, fmpq) and oracle.is_exact(expected):
            assert found == fmpq(expected.numerator, expected.denominator), (expr, point)
        with precision(256):
            assert arb(found).overlaps(arb(str(oracle.real(expected))) * arb(1, 1e-60)), (
                expr,
                point,
            )


@many
@given(sampling.generators)
def test_ties_and_near_ties_are_decided_rightly(rng):
    lhs, rhs = sampling.lookalikes(rng)
    link = Rel(lhs, rng.choice(SIGNS), rhs) if rng.random() < 0.8 else IsInt(lhs - rhs)
    point = {"x": sampling.coordinate(rng), "y": sampling.expression(rng, "", 1)}
    with suppress(Undecided):
        assert not oracle.confirmed(misjudged, link, point, decide(link, point)), (link, point)


@pytest.mark.parametrize(
    ("claim", "truth"),
    [
        ("0^0 = 1", True),
        ("(ln(4) - 2*ln(2))^(sqrt(2)^2 - 2) = 1", True),
        ("0^-1 = 0", None),
        ("1/(ln(4) - 2*ln(2)) > 0", None),
        ("(-8)^(1/3) = -2", None),
        ("(-2)^(sqrt(3)^2) = -8", True),
        ("0*ln(0) = 0", None),
        ("ln(-1) = 0", None),
        ("sum(1/0, k, 3, 1) = 0", True),
        ("sum(1, k, 1, 3/2) = 1", None),
        ("binomial(3, 5) + binomial(3, -1) = 0", True),
        ("binomial(-1, 0) = 1", None),
        ("factorial(1/2) > 0", None),
        ("floor(ln(8)/ln(2)) = 3", True),
        ("floor(exp(pi*sqrt(163))) = 262537412640768743", True),
        ("1 + exp(-2000) > 1", True),
        ("2^2^64 > 3^2^63", True),
    ],
)
def test_the_stated_meaning(claim, truth):
    assert decide(tree(claim), {}) is truth


def test_an_index_hides_a_coordinate_but_not_one_stated_in_terms_of_it():
    assert holds(tree("sum(k*y, k, 1, 2) = 33"), {"k": Fraction(10), "y": tree("k + 1")})


def test_arbs_precision_is_restored():
    before = ctx.prec
    with pytest.raises(Undecided):
        holds(tree("ln(4) = 2*ln(2)"), {})
    assert ctx.prec == before
