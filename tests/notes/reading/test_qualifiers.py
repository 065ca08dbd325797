"""A line about `x_i` or `f(x)` is sure only at the points for which its sentence states it."""

import pytest

TOTAL = r"Hence $$\sum_{i=1}^n x_i \ge 0$$"
EVERY_TERM = {"forall(x[i] >= 0, i, Z)", "forall(x[i] >= 0, i, 1, n)"}


@pytest.mark.parametrize(
    "words",
    [
        "",
        " for all $i$",
        " for every index $i$",
        r" for $i = 1, \dots, n$",
        r" for $1 \le i \le n$",
        r" with $y_i \ge 0$",
    ],
)
def test_a_line_covers_every_term(sure, words):
    assert EVERY_TERM & sure(rf"Suppose $x_i \ge 0${words}. {TOTAL}")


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
        " for some $i$",
        " for the positive examples",
    ],
)
def test_a_line_about_some_terms_is_not_sure_of_all(sure, words):
    assert not EVERY_TERM & sure(rf"Suppose $x_i \ge 0${words}. {TOTAL}")


@pytest.mark.parametrize(
    "lead",
    [
        r"For all even $i$, suppose $x_i \ge 0$.",
        r"Suppose $x_i \ge 0, i > 1$.",
        r"If $x_i \ge 0$, then $e^{x_i} \ge 1$.",
        "Let $x_i$ be non-negative for $i > 1$.",
    ],
)
def test_a_limit_may_stand_anywhere_in_the_sentence(sure, lead):
    assert not EVERY_TERM & sure(f"{lead} {TOTAL}")


@pytest.mark.parametrize("words", ["for all $x$ such that $x > 1$", "for all $x > 1$"])
def test_a_range_goes_with_its_line(sure, words):
    found = sure(rf"Suppose $f(x) \ge 0$ {words}. Hence $$f(2) \ge 0$$")
    assert "forall(f(x) >= 0, x, R where x > 1)" in found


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
def test_a_line_about_some_points_is_not_sure_of_another(sure, words):
    found = sure(rf"Suppose $f(x) \ge 0$ {words}. Hence $$f(0) \ge 0$$")
    assert "forall(f(x) >= 0, x, R)" not in found


@pytest.mark.parametrize(
    "words", ["for even $x$", "for small $x$", "for $x > 0$", "on $[0, 1]$", "for small inputs"]
)
def test_a_definition_is_kept_to_its_points(sure, words):
    everywhere = "forall(f(x) = x^2, x, R)"
    assert everywhere in sure("Let $f(x) = x^2$. Hence $$f(11) = 121$$")
    assert everywhere not in sure(f"Let $f(x) = x^2$ {words}. Hence $$f(11) = 121$$")


@pytest.mark.parametrize("words", ["on average", "with probability $1/2$", "with high probability"])
def test_a_sign_that_holds_for_some_outcomes_is_not_sure(sure, words):
    assert "X > 0" in sure("Let $X$ be positive. Hence $$P(X < 0) = 0$$")
    assert "X > 0" not in sure(f"Let $X$ be positive {words}. Hence $$P(X < 0) = 0$$")
