"""A condition of which the text goes on to take the probability holds for some outcomes only."""

import pytest

LEADS = [
    r"If $X \ge a$, then $X + 1 \ge a$. Therefore",
    r"If $a \le X$ occurs, then $$X + 1 \ge a.$$ Therefore",
    r"Suppose that $X \ge a$. Then $X + 1 \ge a$. So",
    r"Whenever $X \ge a$, we have $X + 1 \ge a$, so",
]


@pytest.mark.parametrize("lead", LEADS)
def test_the_chance_of_a_condition_is_bounded_one_way_only(outcomes, lead):
    assert outcomes(rf"{lead} $$P(X \ge a) \le P(X + 1 \ge a)$$").endswith("p")
    assert outcomes(rf"{lead} $$P(X + 1 \ge a) \le P(X \ge a)$$").endswith("S")


@pytest.mark.parametrize(
    "text",
    [
        r"If $X \ge a$, then $X + 1 \ge a$. So $$P(X + 2 \ge a) \le P(X + 1 \ge a)$$",
        r"If $|Y| \le a$ and $|X + Y| > 2a$, then $$|X| > a.$$ "
        r"Therefore $$P(|X + Y| > 2a) \le P(|X| > a)$$",
        r"If $X \ge a$, then $X^2 \ge 0$. So $$E[X \mathbb{1}[X \ge a]] = E[X]$$",
    ],
)
def test_what_came_with_a_condition_is_not_certain_either(outcomes, text):
    assert not outcomes(text).endswith("p")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $X \ge 0$ and $a > 0$. If $X \ge a$, then $X/a \ge 1$. So $$a P(X \ge a) \le E[X]$$",
        r"Suppose that $X \ge 0$. Then $$P(X \ge 0) = 1$$",
    ],
)
def test_a_hypothesis_still_holds_for_all_outcomes(outcomes, text):
    assert outcomes(text).endswith("p")


def test_a_condition_does_not_hold_for_every_term_that_a_sum_counts(outcomes):
    text = r"If $x_i \le 0$, then $e^{-x_i} \ge 1$. So $$\sum_{i=1}^n \mathbb{1}[x_i \le 0] \ge n$$"
    assert not outcomes(text).endswith("p")
