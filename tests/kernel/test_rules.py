"""Each rule is sound: where a goal is not valid, neither is one of the goals that it leaves."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given

from tests.kernel import judging, oracle
from tests.kernel.forgeries import FORGERIES
from tests.kernel.instances import MAKERS
from tests.kernel.sampling import generators
from theorykit.errors import ProofError
from theorykit.kernel.rules.algebra import Rule
from theorykit.kernel.verdict import premises
from theorykit.prover.certificate import RULES as STEPS

RULES = [name for name, kind in STEPS.items() if issubclass(kind, Rule)]
CLOSING = ("Assumption", "Evaluate", "Subdivide")  # these leave no goals


def accepted_use(rng, name):
    for _ in range(30):
        with suppress(ProofError):
            goal, rule = MAKERS[name](rng)
            return goal, rule, premises(goal, rule)
    return None


def test_every_rule_has_random_uses_and_a_forged_one():
    assert set(MAKERS) == {type(rule).__name__ for _, rule in FORGERIES} == set(RULES)


@pytest.mark.parametrize("name", RULES)
def test_the_conclusion_holds_when_the_premises_do(name):
    seen = Counter()

    @given(generators)
    def run(rng):
        if not (use := accepted_use(rng, name)):
            return
        goal, rule, left = use
        assert type(rule).__name__ == name
        point = judging.failure(rng, goal, tries=6)
        seen["false" if point is not None else "true"] += 1
        if point is not None and not judging.some_premise_fails(goal, rule, left, point):
            assert not oracle.confirmed(judging.fails_at, goal, point), (goal, rule, point)

    run()
    assert seen["true"] and (seen["false"] or name in CLOSING)


@pytest.mark.parametrize(
    ("text", "rule"), FORGERIES, ids=[f"{type(rule).__name__}: {text}" for text, rule in FORGERIES]
)
def test_a_forged_use_is_refused_or_leaves_a_false_goal(text, rule):
    goal = judging.goal(text)
    point = judging.failure(random.Random(0), goal, tries=200)
    assert point is not None, "the goal is meant to be false"
    with suppress(ProofError):
        assert judging.some_premise_fails(goal, rule, premises(goal, rule), point)
