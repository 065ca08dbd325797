r"""`<` and `>` are often typed for `\langle` and `\rangle`."""

import pytest


@pytest.mark.parametrize(
    "line",
    [
        "<x + y, x + y> = <x, x> + 2<x, y> + <y, y>",
        "a<x, y> + b<x, z> = <x, ay + bz>",
        "y(<w, x> + b) = y<w, x> + yb",
        r"\|w\|^2 = <w, w>",
    ],
)
def test_signs_that_cannot_compare_are_an_inner_product(outcomes, line):
    assert outcomes(f"Hence $${line}$$") == "p"


def test_a_wrong_expansion_is_flagged(outcomes):
    assert outcomes("Hence $$<x + y, x + y> = <x, x> + <x, y> + <y, y>$$") == "S"


@pytest.mark.parametrize(
    "line", ["<x^2> - <x>^2 = <(x - <x>)^2>", "2<x^2 + 1> + 1 = 2<x^2> + 3", "2<x>y = 3"]
)
def test_signs_that_may_be_brackets_do_not_point_against_each_other(outcomes, line):
    assert "S" not in outcomes(f"Hence $${line}$$")


@pytest.mark.parametrize(
    "text",
    [
        "Let $x < -1, y > +1$. Hence $$xy < 0$$",
        r"Hence $$P(X < a, Y > b) \le P(X < a)$$",
        "Let $|x| < 1, |y| > |z|$. Hence $$x^2 < 1$$",
    ],
)
def test_two_comparisons_stay_comparisons(outcomes, text):
    assert outcomes(text).endswith("p")
