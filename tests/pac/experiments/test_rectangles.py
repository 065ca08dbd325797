from dataclasses import replace
from math import inf, nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from theorykit import pac
from theorykit.errors import InputError, LimitError
from theorykit.pac import Distribution, Rectangle, RectangleProblem, tightest_fit

READY = [Distribution.uniform, Distribution.gaussian, Distribution.skewed, Distribution.cross]
TABLE = np.random.default_rng(0).integers(0, 11, (50, 2)) / 10
PLANAR = [
    *(make() for make in READY),
    Distribution.product(stats.beta(2, 5), stats.bernoulli(0.3)),
    Distribution.empirical(TABLE),
]


@st.composite
def targets_and_points(draw):
    coordinate = st.integers(-2, 2) | st.floats(allow_nan=False, allow_infinity=False)
    d = draw(st.integers(1, 3))
    point = st.tuples(*[coordinate] * d)
    corners = np.sort(np.array([draw(point), draw(point)], dtype=float), axis=0)
    return Rectangle(*corners), np.array(draw(st.lists(point, max_size=20))).reshape(-1, d)


@given(targets_and_points())
def test_the_fit_is_inside_the_target_consistent_and_tight(case):
    target, points = case
    labels = target.contains(points)
    fit = tightest_fit(points, labels)
    assert fit <= target
    assert fit.contains(points).tolist() == labels.tolist()
    if labels.any():
        assert fit == Rectangle(points[labels].min(axis=0), points[labels].max(axis=0))
    else:
        assert fit.is_null


def test_inclusion_and_intersection():
    small, large, far = Rectangle([1], [2]), Rectangle([0], [2]), Rectangle([3], [inf])
    assert Rectangle.null(1) <= small <= large
    assert not large <= small
    assert (large & far).is_null


@pytest.mark.parametrize("distribution", PLANAR)
@pytest.mark.parametrize(
    "box", [Rectangle([0.3, 0], [0.6, 0.7]), Rectangle([0.55, -inf], [inf, 0.5]), Rectangle.null()]
)
def test_a_distributions_mass_is_the_share_of_its_sample(distribution, box):
    problem = RectangleProblem(distribution)
    points = problem.sample(np.random.default_rng(1), 40_000)
    inside, wanted = box.contains(points), problem.target.contains(points)
    assert inside.mean() == pytest.approx(problem.probability(box), abs=0.01)
    assert (inside != wanted).mean() == pytest.approx(problem.error(box), abs=0.01)


@pytest.mark.parametrize("make", READY)
@pytest.mark.parametrize("d", [1, 2, 3])
def test_strips_have_equal_probability_and_a_sample_that_meets_them_succeeds(make, d):
    problem, rng = RectangleProblem(make(d)), np.random.default_rng(0)
    strips = problem.strips(0.3)
    assert [problem.probability(s) for s in strips] == pytest.approx([0.3 / (2 * d)] * 2 * d)
    samples = [problem.sample(rng, 12 * d) for _ in range(40)]
    meeting = [s for s in samples if all(strip.contains(s).any() for strip in strips)]
    assert max(problem.error(tightest_fit(s, problem.target.contains(s))) for s in meeting) <= 0.3


def test_strips_of_an_unbounded_target_and_of_a_tiny_one():
    quadrant = RectangleProblem(Distribution.uniform(), Rectangle([-inf, -inf], [0.5, 0.5]))
    assert quadrant.strips(0.4)[0].upper == pytest.approx((0.2, 0.5))
    speck = Rectangle([0, 0], [0.1, 0.1])
    assert RectangleProblem(Distribution.uniform(), speck).strips(0.4) == (speck,) * 4


@pytest.mark.parametrize(("d", "epsilon"), [(1, 0.5), (2, 0.1), (2, 0.25), (3, 0.15)])
def test_the_cross_attains_the_scenario_bound(d, epsilon):
    theorem = pac.rectangle(d)
    n = theorem.sample_size(epsilon, 0.05)["optimal"]
    low, high = RectangleProblem(Distribution.cross(d)).simulate(n, epsilon, 50_000).interval(0.999)
    assert low < theorem.delta(n, epsilon)["optimal"] < high


@pytest.mark.parametrize("distribution", PLANAR)
def test_no_distribution_beats_the_scenario_bound(distribution):
    low, _ = RectangleProblem(distribution).simulate(40, 0.1, 3000).interval(0.999)
    assert low < pac.rectangle().delta(40, 0.1)["optimal"]


def test_the_vectorised_trials_are_the_learner_run_on_each_sample():
    points = np.random.default_rng(2).random((300 * 5, 2))
    problem = RectangleProblem(replace(Distribution.uniform(), sample=lambda rng, count: points))
    fits = [tightest_fit(s, problem.target.contains(s)) for s in points.reshape(300, 5, 2)]
    assert any(fit.is_null for fit in fits)
    assert problem.simulate(5, 0.5, 300).failures == sum(problem.error(f) > 0.5 for f in fits)


def test_an_error_equal_to_epsilon_is_no_failure_despite_rounding():
    line = Distribution.empirical([[x] for x in range(10)])
    problem = RectangleProblem(line, Rectangle([0], [3]))
    assert 0.4 - 0.3 > 0.1
    low, high = problem.simulate(1, 0.3).interval(0.999)
    assert low < 0.6 < high  # one positive point leaves an error of just 0.3
    assert problem.simulate(0, 0.3).rate == 1


def test_a_seed_fixes_the_result_and_progress_counts_every_trial():
    problem, steps = RectangleProblem(Distribution.uniform()), []
    run = problem.simulate(30, 0.1, 5000, seed=7, progress=steps.append)
    assert run == problem.simulate(30, 0.1, 5000, seed=7) != problem.simulate(30, 0.1, 5000, seed=8)
    assert len(steps) > 1
    assert sum(steps) == 5000


@pytest.mark.parametrize("failures", [0, 1, 17, 50])
def test_the_interval_is_clopper_and_pearsons(failures):
    exact = stats.binomtest(failures, 50).proportion_ci(0.9, "exact")
    assert pac.Simulation(1, 0, 50, failures).interval(0.9) == pytest.approx(tuple(exact))


def simulate_with(**changes):
    return RectangleProblem(replace(Distribution.uniform(), **changes)).simulate(5, 0.1, 10)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: Rectangle([0, 0], [1]), "one number for each axis"),
        (lambda: Rectangle([nan], [1]), "two lists of numbers"),
        (lambda: Rectangle([2], [1]), "swap"),
        (lambda: Rectangle([0], [1]) <= Rectangle.null(2), "1 and 2 dimensions"),
        (lambda: Rectangle([0], [1]).contains([[0, 0]]), "row of 1 numbers"),
        (lambda: tightest_fit([[0], [nan]], [1, 1]), "row 1 of points"),
        (lambda: tightest_fit([[0], [1]], [1, -1]), "0 or 1 for each of 2"),
        (lambda: tightest_fit([1, 2], [1, 1]), "a table"),
        (lambda: Distribution.uniform(0), "dimensions is 0"),
        (lambda: Distribution.product("normal"), "rvs and cdf"),
        (lambda: Distribution.empirical(np.empty((0, 2))), "empty"),
        (lambda: RectangleProblem(Distribution.uniform(3), Rectangle([0], [1])), "give 3"),
        (lambda: simulate_with(sample=lambda rng, count: rng.random((1, 2))), "has 1 rows"),
        (lambda: simulate_with(mass=lambda lower, upper: upper[:, 0] * nan), "from 0 to 1"),
        (lambda: RectangleProblem(PLANAR[0]).simulate(5, 0.1, trials=0), "trials is 0"),
    ],
)
def test_bad_input_is_named(ask, message):
    with pytest.raises(InputError, match=message):
        ask()


def test_a_simulation_that_would_not_finish_is_refused():
    with pytest.raises(LimitError, match="use fewer trials"):
        RectangleProblem(Distribution.uniform()).simulate(10**18, 0.1)
