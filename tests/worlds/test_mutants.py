"""One slip in a true equation is caught, unless it leaves the equation true."""

import random

import pytest

from tests.worlds.lines import LINES
from tests.worlds.mutants import mutants, survivors, true_mutants
from theorykit.worlds import Trial

EQUATIONS = [line for line in LINES if line.is_true and line.claim.op == "="]
SAMPLE = random.Random(0).sample(EQUATIONS, 25)


@pytest.fixture(scope="module")
def true():
    return true_mutants()


@pytest.mark.parametrize("line", SAMPLE, ids=lambda line: line.text[:60])
def test_no_false_mutant_holds(line, true):
    count, passed = survivors(line)
    assert count > len(passed)
    assert set(passed) <= true


@pytest.mark.parametrize("line", SAMPLE[:10], ids=lambda line: line.text[:60])
def test_sifting_keeps_the_mutants_that_hold(line):
    edits = mutants(line.claim)
    kept = {edits[place] for place in Trial(line.claim, line.given).sift(edits)}
    assert set(survivors(line)[1]) <= kept
