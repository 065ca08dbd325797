import random
from collections import Counter

import pytest

import theorykit as tk


def written(weights):
    return " + ".join(f"({c})*{x}" for x, c in weights.items())


@pytest.mark.parametrize("seed", range(8))
def test_a_consequence_of_a_dozen_hypotheses_is_proved_in_a_few_steps(seed):
    rng = random.Random(seed)
    point = {x: rng.randint(-5, 5) for x in "abcdfghjkmnp"}
    given, total, least = [], Counter(), 0
    for _ in range(14):
        row = {x: rng.choice((-3, -2, -1, 1, 2, 3)) for x in rng.sample(list(point), 3)}
        sign, weight = rng.choice(("=", ">=", ">=", ">")), rng.randint(0, 2)
        bound = sum(c * point[x] for x, c in row.items()) - (sign != "=")
        given.append(f"{written(row)} {sign} {bound}")
        total.update({x: weight * c for x, c in row.items()})
        least += weight * bound
    assert tk.prove(f"{written(total)} >= {least}", given, budget=60).verdict == "proved"
    assert tk.prove(f"{written(total)} >= {least + 100}", given).verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("x = y", "x <= z, z <= y, y <= x", "proved"),
        ("x + y = 2*z", "x = z + u, y = z - u", "proved"),
        ("x != y", "x < z, z < y", "proved"),
        ("x < y", "x <= z, z <= y", "refuted"),
        ("x < exp(w) + z", "x <= y, y <= z", "proved"),
        ("x*y <= 2*u", "x*y <= u + v, v <= w, w + z <= u, z >= 0", "proved"),
        ("x - y < a + b", "abs(x - z) < a, abs(z - y) < b", "proved"),
        ("max(a, b) <= c + d", "a <= c + u, b <= c + u, u <= d", "proved"),
        ("x > 0", "x < y, y < z, z < x", "vacuous"),
    ],
)
def test_each_sign_of_claim_is_decided(claim, given, verdict):
    assert tk.prove(claim, given).verdict == verdict
