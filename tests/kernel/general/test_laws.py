"""Each law is sound: in a model where a goal is false, so is one of the goals that it leaves."""

import os
import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest

from tests.kernel.general import uses
from tests.kernel.general.models import COUNTS, PALETTES, drawn, truth
from tests.kernel.general.worlds import NOW
from tests.kernel.oracle import Unsure
from theorykit.errors import InputError, ProofError
from theorykit.kernel.goal import Goal
from theorykit.kernel.rules.integration import Attain
from theorykit.kernel.rules.logic import Abstract, Instantiate, Introduce, Law, Obtain
from theorykit.kernel.rules.sequences import Induct
from theorykit.kernel.verdict import premises
from theorykit.prover.certificate import RULES
from theorykit.terms import proposition

EXAMPLES = int(os.environ.get("EXAMPLES", 30))
LAWS = [name for name, kind in RULES.items() if issubclass(kind, Law)]
VALUES = sorted({*COUNTS, *PALETTES[0], Fraction(4)})  # that a new name could stand for
SAMPLES = [Fraction(k, 8) for k in range(-40, 41)]  # of the real numbers


def fails(world, goal, **names):
    given = [proposition(x) for x in goal.given]
    is_met = all(world.meets(x, **names) for x in given)
    return is_met and truth(world, proposition(goal.claim), **names) is False


def some_premise_fails(world, goal, law, left):
    names = {}
    if isinstance(law, Abstract):
        atoms = law.abstraction(goal).atoms
        names = {x.name: world.value(atom, {NOW: min(world.outcomes)}) for atom, x in atoms.items()}
    new = {name for part in left for name in part.names} - goal.names - names.keys()
    is_naming = isinstance(law, Introduce | Obtain | Attain | Induct)
    ways = [dict.fromkeys(new, x) for x in VALUES] if is_naming else [names]
    # A theorem is a goal about every model, so it need not fail in this one. Those here are true.
    left = left[isinstance(law, Instantiate) :]
    assert all(isinstance(part, Goal) == isinstance(law, Abstract) for part in left)
    return any(fails(world, part, **way) for part in left for way in ways)


def falsifying(rng, goal, left, tries):
    """Models in which a goal is false. Statements about all real numbers are tried at some."""
    statements = [proposition(x) for part in left for x in (*part.given, part.claim)]
    for _ in range(tries):
        if world := drawn(rng, (), goal.claim, *goal.given, *statements):
            world.samples = SAMPLES
            with suppress(Unsure):
                if fails(world, goal):
                    yield world


def test_every_law_has_random_uses_and_a_forged_one():
    forged = {type(forge(uses.goal(text))).__name__ for text, forge in uses.FORGERIES}
    assert set(uses.MAKERS) == forged == set(LAWS)


@pytest.mark.parametrize("name", LAWS)
def test_the_conclusion_holds_when_the_premises_do(name):
    rng, seen = random.Random(name), Counter()
    for _ in range(EXAMPLES):
        try:
            goal, law = uses.MAKERS[name](rng)
            left = premises(goal, law)
        except (ProofError, InputError):
            continue
        assert type(law) is RULES[name]
        seen["applied"] += 1
        for world in falsifying(rng, goal, left, tries=8):
            with suppress(Unsure):
                assert some_premise_fails(world, goal, law, left), (goal, law)
                seen["false"] += 1
    assert seen["applied"] and (seen["false"] or name == "Normalise")


@pytest.mark.parametrize(("text", "forge"), uses.FORGERIES, ids=[x for x, _ in uses.FORGERIES])
def test_a_forged_use_is_refused_or_leaves_a_false_goal(text, forge):
    goal = uses.goal(text)
    law, left = forge(goal), None
    with suppress(ProofError):
        left = premises(goal, law)
    world = next(falsifying(random.Random(0), goal, left or (), tries=2000), None)
    assert world, "the goal is meant to be false"
    assert left is None or some_premise_fails(world, goal, law, left)


@pytest.mark.parametrize(("law", "words"), uses.REFUSALS)
def test_a_step_may_not_bring_in_what_has_no_meaning(law, words):
    with pytest.raises(ProofError, match=words):
        premises(uses.goal("sup(-x^2, x, R) = sum(p[k], k, 1, oo)"), law)
