"""Every standard fact is true wherever it is defined and its conditions hold."""

from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings

from tests.kernel import judging, oracle, sampling
from theorykit.kernel.goal import Goal
from theorykit.kernel.rules.facts import FACTS
from theorykit.terms import variables

FINITE = [name for name, fact in FACTS.items() if not fact.is_series]
SERIES = [name for name, fact in FACTS.items() if fact.is_series]
EDGES = [-2, -1, Fraction(-1, 2), 0, Fraction(1, 2), 1, 2, 3]


def judge(name, points):
    """Assert a fact at some points, and say at how many of them it has something to say."""
    fact, judged = FACTS[name], 0
    for point in points:
        with suppress(oracle.Unsure):
            if sampling.admitted(fact.conditions, point):
                truth = oracle.truth(fact.conclusion, point)
                assert truth is not None or not fact.is_series, f"diverges at {point}"
                if truth is False:
                    goal = Goal(fact.conditions, fact.conclusion)
                    assert not oracle.confirmed(judging.fails_at, goal, point), point
                judged += bool(truth)
    return judged


def names_in(name):
    fact = FACTS[name]
    return sorted(variables(fact.conclusion).union(*map(variables, fact.conditions)))


@pytest.mark.parametrize("name", FACTS)
def test_a_fact_holds_at_small_values(name):
    names = names_in(name)
    grid = product(EDGES, repeat=len(names))
    assert judge(name, (dict(zip(names, values, strict=True)) for values in grid))


@pytest.mark.parametrize(("names", "share"), [(FINITE, 2), (SERIES, 20)], ids=["finite", "series"])
def test_each_fact_holds_at_random_values(names, share):
    @settings(max_examples=settings().max_examples // share)
    @given(sampling.generators)
    def run(rng):
        for name in names:
            judge(name, sampling.points(rng, FACTS[name].conditions, names_in(name), tries=1))

    run()
