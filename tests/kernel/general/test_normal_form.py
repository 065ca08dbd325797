"""A term and its normal form have one value in every model, and no law is used where it fails."""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest

from tests.kernel.general import claims
from tests.kernel.general.identities import FALSE, TRUE
from tests.kernel.general.models import counterexample, drawn
from tests.kernel.general.worlds import NOW
from tests.kernel.oracle import NoValue, Unsure, add
from theorykit.errors import InputError, ProofError
from theorykit.kernel.binders.normaliser import normaliser
from theorykit.kernel.effort import MAX_STEP_WORK, Undecided, allowing
from theorykit.kernel.rules.logic import Normalise
from theorykit.kernel.verdict import premises
from theorykit.prover.statement import general_problem
from theorykit.terms import OUTCOMES, Binder, Call

EXAMPLES = int(os.environ.get("EXAMPLES", 2))  # for each template
ALIGNMENTS = range(4)


def is_accepted(claim, given):
    goal = general_problem(claim, given, where_defined=True).sequent
    for alignment in ALIGNMENTS:
        with suppress(ProofError):
            return premises(goal, Normalise(goal.given, alignment)) == []
    return False


def compare_sides(rng, claim, given, count):
    """Evaluate each side as it was written, and in normal form, in a few models."""
    goal = general_problem(claim, given, where_defined=True).sequent
    is_random = isinstance(goal.claim, Binder) and goal.claim.domain == OUTCOMES
    lowered = goal.claim.body if is_random else goal.claim
    assert isinstance(lowered, Call)
    with allowing(MAX_STEP_WORK):
        scope = normaliser(goal.given, (lowered,), rng.choice(ALIGNMENTS))
        forms = [scope.normal(side) for side in lowered.args]
    for world in filter(None, (drawn(rng, given, claim) for _ in range(3))):
        now = rng.choice(list(world.outcomes))
        with suppress(Unsure):
            try:
                world.holds(claim)
            except NoValue:
                continue
            for side, form in zip(claim.args, forms, strict=True):
                value = world.value(side, {NOW: now})
                assert add(value, -world.value(form, {NOW: now, "ω": now})) == 0
                count["compared"] += 1


def test_every_law_has_true_and_false_uses():
    assert TRUE.keys() == FALSE.keys()


@pytest.mark.parametrize("law", TRUE)
def test_a_law_keeps_values_and_proves_its_identities(law):
    rng, count = random.Random(law), Counter()
    for template in TRUE[law] * EXAMPLES:
        text = claims.filled(rng, template)
        claim, given = claims.read(text)
        try:
            with suppress(Undecided):
                compare_sides(rng, claim, given, count)
        except (AssertionError, NoValue) as error:
            raise AssertionError(text) from error
        count.update(tried=1, accepted=is_accepted(claim, given))
    assert count["compared"] >= count["tried"] and count["accepted"] >= count["tried"] / 2


def test_a_random_term_has_the_value_of_its_normal_form():
    rng, count = random.Random(0), Counter()
    for _ in range(20 * EXAMPLES):
        text = f"{claims.term(rng, 'Bc', rng.choice((2, 3)))} = 0"
        text += f" ~~ {claims.some_hypotheses(rng, text)}"
        try:
            with suppress(Undecided, InputError):
                compare_sides(rng, *claims.read(text), count)
        except (AssertionError, NoValue) as error:
            raise AssertionError(text) from error
    assert count["compared"] >= 20 * EXAMPLES


@pytest.mark.parametrize("text", [text for texts in FALSE.values() for text in texts])
def test_a_false_use_of_a_law_is_refused(text):
    claim, given = claims.read(text)
    assert counterexample(text, given, claim), "the claim is meant to be false"
    assert not is_accepted(claim, given)
