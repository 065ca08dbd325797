"""The normal form of a random term has the term's value, wherever the hypotheses hold."""

import random
from collections import Counter

import numpy as np
import pytest

from tests.kernel.matrices.arrays import (
    FORMS,
    HYPOTHESES,
    SHAPES,
    Undefined,
    terms,
    text,
    value,
    world,
)
from theorykit.errors import InputError
from theorykit.kernel.effort import Undecided, allowing
from theorykit.kernel.matrices.reduction import Reduction
from theorykit.kernel.verdict import MatrixProblem
from theorykit.terms import ZERO, call, children

DECLARED = terms(SHAPES)


def compare(seed, depth=3):
    """Return how the comparison of one random term with its normal form came out."""
    rng = random.Random(seed)
    source = text(rng, rng.choice(list(FORMS)), depth)
    # A gradient moves the letters that are defined in terms of its variable.
    met = [
        x for x in HYPOTHESES if rng.random() < 0.5 and not (x == "defined" and "grad" in source)
    ]
    (term,), given = terms(source), [x for name in met for x in terms(HYPOTHESES[name])]
    try:
        with allowing(60_000):
            goal = MatrixProblem(call("=", term, ZERO), (*given, *DECLARED), True).goal
            reduction = Reduction(goal)
            own = reduction.coordinates.read(children(goal.claim)[0])
            form = reduction.form.normal(reduction.coordinates.array(own))
    except (InputError, Undecided):
        return "refused"
    outcome = "undefined"
    for k in range(3):
        at = world(3 * seed + k, met)
        try:
            wanted = value(term, at)
            found = value(form, at)
        except Undefined:
            continue
        if np.isfinite(wanted).all():
            tolerance = 1e-4 * (1 + abs(wanted).max())
            assert np.allclose(found.ravel(), wanted.ravel(), atol=tolerance), (
                seed,
                k,
                source,
                met,
            )
            outcome = "equal"
    return outcome


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_a_normal_form_has_the_value_of_its_term(first):
    outcomes = Counter(compare(seed, 2) for seed in range(first, first + 50))
    assert outcomes["equal"] >= 35
