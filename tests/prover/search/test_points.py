import pytest

import theorykit as tk


@pytest.mark.parametrize(
    "claim",
    [
        "sum(abs(x - k), k, 1, 24) >= 1",
        "sum(1/(x^2 + k), k, 1, 30) >= 0",
        "sum(ln(x^2 + k) + floor(x*k), k, 1, 3) <= 100 + 7*x^2 + 6*x",
    ],
)
def test_the_index_of_a_sum_is_never_a_coordinate(claim):
    assert tk.prove(claim, budget=0).verdict in ("proved", "unknown")


@pytest.mark.parametrize("given", ["a^2 + b^2 = 3", "a^3 = 2, b = a", "a^2 + a*b + b^2 = 5"])
def test_a_point_is_found_on_a_curve(given):
    assert tk.prove("a^2 + b^2 >= 0", given).verdict == "proved"
    assert tk.prove("a*b < 0", given).verdict == "refuted"
