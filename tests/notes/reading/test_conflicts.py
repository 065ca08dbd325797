"""A hypothesis ends when a later one rules it out, whatever the words between them."""

import pytest

SUMS = r"\sum_{i=1}^n a_i \le \sum_{i=1}^n b_i"

#: A first hypothesis, a later one, and a line that only the first gives.
CLASHES = [
    (r"$a \le b$", r"$b < a$", r"\max(a, b) = b"),
    (r"$a \le b$", r"$a \ge b$", r"\max(a, b) = b"),
    (r"$a \le 2b$", r"$a - 2b > 0$", r"\max(a, 2b) = 2b"),
    (r"$x^2 \le y^2$", r"$x^2 > y^2$", r"|x| \le |y|"),
    ("$a = b$", "$a < b$", "2a - 2b = 0"),
    ("$x + y = 1$", "$x + y = 2$", "3x + 3y = 3"),
    ("$a < b$ and $b < c$", "$c < a$", "2a < 2c"),
    ("$x > 1$", "$x^2 + y^2 < 1$", "x^3 > 1"),
    ("$x = 2$", "$x + y > 7$ and $y < 1$", "x^3 = 8"),
    (r"$a_i \le b_i$ for all $i$", "$a_i > b_i$ for all $i$", SUMS),
    (r"$X$ have variance $\sigma^2$", r"$X$ have variance $\tau^2$", r"Var[3X] = 9\sigma^2"),
]


@pytest.mark.parametrize(("first", "later", "line"), CLASHES)
def test_a_line_is_not_proved_from_a_hypothesis_that_was_ruled_out(check, first, later, line):
    assert check(f"Let {first}.\n\nThen $${line}$$")[-1].verdict == "proved"
    assert check(f"Let {first}.\n\nLet {later}. Then $${line}$$")[-1].verdict != "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $a \le b$. Let $b < a$. Then $$\max(a, b) = a$$",
        r"Sei $a \le b$. Sei nun $b < a$. Dann gilt $$\max(a, b) = a$$",
        r"Let $x + y = 1$. Let $x - y = 0$. Then $$2x = 1$$",
        r"Let $x + y > 0$. Let $x - y > 0$. Then $$x^3 > 0$$",
        r"Let $a \le b$. If $a > b$, we swap them. We have $$\max(a, b) = b$$",
    ],
)
def test_what_is_not_ruled_out_is_still_used(check, text):
    assert check(text)[-1].verdict == "proved"


def test_two_bounds_that_meet_raise_no_alarm(check):
    found = check(r"Let $a \le b$. Let $b \le a$. Then $$\max(a, b) = b$$")[-1]
    assert found.verdict == "skipped"
    assert "a <= b" in found.reason
