from fractions import Fraction

from flint import arb
from hypothesis import given
from hypothesis import strategies as st

from theorykit import parse
from theorykit.kernel.values import precision, value
from theorykit.pac.bounds.binomial import TailEvaluator, lower_tail, small_subsets
from theorykit.terms import Var


@given(st.integers(0, 200), st.integers(-1, 201), st.integers(1, 99), st.sampled_from([20, 100]))
def test_the_short_cut_encloses_the_kernels_exact_sum_tightly(n, last, percent, bits):
    point = {"n": n, "p": Fraction(percent, 100)}
    for total in (lower_tail(last, Var("n"), Var("p")), small_subsets(last, Var("n"))):
        with precision(bits):
            ball = TailEvaluator(point).value(total)
        with precision(1000):
            assert ball.contains(arb(value(total, point)))
        assert ball.rel_accuracy_bits() > bits - 20


def test_a_sum_that_only_looks_like_a_tail_is_left_to_the_kernel():
    total = parse("sum(binomial(5, i)*(1/3)^i*(1/2)^(5 - i), i, 0, 2)").tree
    assert TailEvaluator({}).value(total) == value(total, {})
