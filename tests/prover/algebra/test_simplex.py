import random
from fractions import Fraction

import pytest
from scipy.optimize import linprog

from theorykit.prover.algebra.simplex import nonnegative_weights


@pytest.mark.parametrize("seed", range(60))
def test_weights_are_exact_and_exist_when_scipy_finds_some(seed):
    rng = random.Random(seed)
    height, width = rng.randint(1, 6), rng.randint(1, 12)
    entries = (0, 0, 1, -1, 2, Fraction(-3, 2))
    *columns, target = [
        [Fraction(rng.choice(entries)) for _ in range(height)] for _ in range(width + 1)
    ]
    *sparse, wanted = [{i: c for i, c in enumerate(column) if c} for column in (*columns, target)]
    weights = nonnegative_weights(sparse, wanted)
    peer = linprog([0] * width, A_eq=list(zip(*columns, strict=True)), b_eq=target)
    assert (weights is not None) == peer.success
    if weights is not None:
        assert all(w > 0 for w in weights.values())
        assert [sum(w * columns[j][i] for j, w in weights.items()) for i in range(height)] == target
