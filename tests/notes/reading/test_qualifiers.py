"""A line about `x_i` or `f(x)` is used only at the points for which its sentence states it."""

import pytest

TOTAL = r"Hence $$\sum_{i=1}^n x_i \ge 0$$"


@pytest.mark.parametrize(
    "words",
    [
        "",
        " for all $i$",
        " for every index $i$",
        " for all examples",
        r" for $i = 1, \dots, n$",
        r" for $1 \le i \le n$",
        r" with $y_i \ge 0$",
    ],
)
def test_a_line_covers_every_term(outcomes, words):
    assert outcomes(rf"Suppose $x_i \ge 0${words}. {TOTAL}").endswith("p")


@pytest.mark.parametrize(
    "words",
    [
        " for $i > 1$",
        r" for $i = 2, \dots, n$",
        r", $i = 2, \dots, n$",
        " ($i > 1$)",
        r" for all $i$ with $i \ne 1$",
        " for all $i$ with $y_i = 1$",
        " whenever $y_i = 1$",
        " for all $i$ except the first",
        " for all $i$ from $2$ to $n$",
        " for all $i$ in the support",
        " for all even $i$",
        " for all but one $i$",
        " for most $i$",
        " for the positive examples",
    ],
)
def test_a_line_about_some_terms_is_not_used_for_all(outcomes, words):
    assert not outcomes(rf"Suppose $x_i \ge 0${words}. {TOTAL}").endswith("p")


@pytest.mark.parametrize(
    "lead", [r"For all even $i$, suppose $x_i \ge 0$.", r"Suppose $x_i \ge 0, i > 1$."]
)
def test_a_limit_may_stand_before_the_formula_or_inside_it(outcomes, lead):
    assert not outcomes(f"{lead} {TOTAL}").endswith("p")


@pytest.mark.parametrize("words", ["for all $x$ such that $x > 1$", "for all $x > 1$"])
def test_a_range_says_where_a_line_may_be_used(outcomes, words):
    lead = rf"Suppose $f(x) \ge 0$ {words}. Hence"
    assert outcomes(rf"{lead} $$f(2) \ge 0$$").endswith("p")
    assert not outcomes(rf"{lead} $$f(0) \ge 0$$").endswith("p")


@pytest.mark.parametrize(
    "words",
    [
        "on $[1, 2]$",
        ", where $x > 1$",
        "for all sufficiently large $x$",
        "for all $x$ with $|x| > 1$",
        "for all $x$ outside $[0, 1]$",
        "for almost all $x$",
    ],
)
def test_a_line_about_some_points_is_not_used_at_another(outcomes, words):
    assert not outcomes(rf"We have $f(x) \ge 0$ {words}. Hence $$f(0) \ge 0$$").endswith("p")


@pytest.mark.parametrize("words", ["for even $x$", "for small $x$"])
def test_a_definition_is_kept_to_its_points(outcomes, words):
    assert outcomes("Let $f(x) = x^2$. Hence $$f(11) = 121$$").endswith("p")
    assert not outcomes(f"Let $f(x) = x^2$ {words}. Hence $$f(11) = 121$$").endswith("p")


@pytest.mark.parametrize("words", ["on average", "with probability $1/2$", "with high probability"])
def test_a_sign_that_holds_for_some_outcomes_is_not_used_for_all(outcomes, words):
    assert outcomes("Let $X$ be positive. Hence $$P(X < 0) = 0$$").endswith("p")
    assert not outcomes(f"Let $X$ be positive {words}. Hence $$P(X < 0) = 0$$").endswith("p")
