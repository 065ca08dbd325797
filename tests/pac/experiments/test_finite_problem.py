from fractions import Fraction
from itertools import product
from math import factorial, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from theorykit import pac
from theorykit.errors import InputError, LimitError
from theorykit.testing.strategies import concepts, distributions, hypothesis_classes


@st.composite
def problems(draw):
    size = draw(st.integers(1, 4))
    hypotheses = draw(hypothesis_classes(size))
    hypotheses += hypotheses[: draw(st.integers(0, 2))]  # a class may list a hypothesis twice
    return pac.FiniteProblem(hypotheses, draw(concepts(size)), draw(distributions(size)))


@given(problems(), st.integers(0, 3), st.fractions(0, 1, max_denominator=8))
def test_the_failure_probability_is_the_sum_over_all_samples(problem, n, epsilon):
    assert problem.failure_probability(n, epsilon) == sum(
        prod(problem.sampling[x] for x in train)
        for train in product(range(len(problem.concept)), repeat=n)
        if any(problem.error(h) > epsilon for h in problem.version_space(train))
    )


@given(problems(), st.integers(1, 40), st.integers(1, 19))
def test_exact_is_within_the_union_bound_which_is_within_the_textbooks(problem, n, twentieths):
    epsilon, size = Fraction(twentieths, 20), len(problem.hypotheses)
    bounds = pac.finite(size).delta(n, epsilon)
    exact, union = problem.failure_probability(n, epsilon), size * (1 - epsilon) ** n
    assert exact < union
    assert min(union, 1) <= (bounds["union"] or 1) <= (bounds["textbook"] or 1)


def test_thresholds_fail_when_either_side_of_the_target_is_missed():
    problem = pac.FiniteProblem(pac.thresholds(100), concept=[0] * 50 + [1] * 50)
    one_side, both = Fraction(89, 100) ** 30, Fraction(78, 100) ** 30
    assert problem.failure_probability(30, 0.1) == 2 * one_side - both


def test_sixty_separate_regions_are_the_coupon_collectors_problem():
    singletons = [[int(x == y) for x in range(60)] for y in range(60)]
    problem = pac.FiniteProblem(singletons, [0] * 60)
    assert problem.failure_probability(60, 0) == 1 - Fraction(factorial(60), 60**60)


def test_errors_and_version_spaces():
    problem = pac.FiniteProblem(pac.intervals(3), (0, 1, 1), ["1/2", "1/3", "1/6"])
    assert problem.error((1, 1, 0)) == Fraction(2, 3)
    assert problem.version_space([0, 2, 2]) == ((0, 1, 1), (0, 0, 1))
    assert problem.version_space([]) == problem.hypotheses


def test_the_ready_classes_hold_each_rule_once():
    classes = pac.thresholds(9), pac.intervals(9), pac.conjunctions(4)
    assert [(len(c), len(set(c))) for c in classes] == [(10, 10), (46, 46), (81, 81)]
    first_and_not_second = (0, 0, 1, 0)
    assert first_and_not_second in pac.conjunctions(2)
    assert (0, 1, 1, 0) not in pac.conjunctions(2)


@pytest.mark.parametrize("hypotheses", [pac.thresholds(8), pac.intervals(8), pac.conjunctions(3)])
def test_simulation_agrees_with_the_exact_probability(hypotheses):
    problem = pac.FiniteProblem(hypotheses, hypotheses[4], [Fraction(i, 36) for i in range(1, 9)])
    low, high = problem.simulate(9, 0.2, trials=40_000).interval(0.999)
    assert 0 < low < problem.failure_probability(9, 0.2) < high


def test_a_class_with_no_bad_hypothesis_never_fails():
    problem = pac.FiniteProblem([(0, 1)], (0, 1))
    assert problem.failure_probability(3, 0) == problem.simulate(3, 0).failures == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([], (0, 1)), "class is empty"),
        (([(0,)], (0, 1)), "has 1 labels; give 2"),
        (([(0, 2)], (0, 1)), r"a hypothesis is \(0, 2\)"),
        (([(0, 1)], "01"), "concept is '01'"),
        (([(0, 1)], (0, 1), [0.5, 0.6]), "add up to 1"),
        (([(0, 1)], (0, 1), [2, -1]), "add up to 1"),
        (([(0, 1)], (0, 1), {0: 0.5, 1: 0.5}), "give a list"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        pac.FiniteProblem(*arguments)


def test_long_enumerations_are_refused(monkeypatch):
    for build in (pac.thresholds, pac.intervals, pac.conjunctions):
        with pytest.raises(LimitError, match=rf"{build.__name__}\(1000000000\)"):
            build(10**9)
    problem = pac.FiniteProblem(pac.conjunctions(4), [1] + [0] * 15)
    with pytest.raises(LimitError, match="n = 1000000000"):
        problem.failure_probability(10**9, 0)
    monkeypatch.setattr("theorykit.pac.experiments.finite_problem.MAX_TERMS", 100)
    with pytest.raises(LimitError, match="81 hypotheses"):
        problem.failure_probability(5, 0.1)
