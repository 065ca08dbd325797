"""Notation that looks like algebra, and is not."""

import pytest


@pytest.mark.parametrize(
    "line",
    [
        r"$\overline{x^2} = \bar{x}^2$",
        r"$\mathbb{E}(X - \mathbb{E}X)^2 = 0$",
        r"$X_{(1)} - X_1 = 0$",
        r"$\frac{\Delta y}{\Delta x} = \frac{y}{x}$",
        r"$[x] + [y] = [x + y]$",
        r"$d[0][0] + 1 = 1$",
        r"$y = e^t$, and $y(2) = 2y(1)$",
        r"$|e^{i\theta}| = e^{i\theta}$",
        r"$\texttt{std}\mathtt{\_}\texttt{normal}(y) = 2y$",
        r"the terms $2, 1 + 2 = 3$",
    ],
)
def test_it_is_neither_proved_nor_flagged(check, line):
    assert {found.verdict for found in check(f"We have {line}.")} <= {"skipped", "conditional"}


def test_a_shared_side_is_read_in_one_way(check):
    text = r"$$\mathbb{E}[(X + Y)^2] = \mathbb{E}(X + Y)^2 = (\mathbb{E}[X] + \mathbb{E}[Y])^2$$"
    assert [found.verdict for found in check(text)] == ["proved", "skipped"]


def test_arithmetic_shows_the_reading_that_it_proved(check):
    (found,) = check(r"We have $1/2\pi = \pi/2$.")
    assert (found.read_as, found.basis) == ("1/2*pi = pi/2", (r"\pi is not below the slash",))


def test_a_per_cent_sign_covers_a_mixed_number(check):
    assert check(r"It is $1/6 = 16\frac{2}{3}\%$.")[0].verdict == "proved"


def test_a_list_of_values_may_hold_a_sum(check):
    found = check(r"For $t = 1, \ldots, T + 1$ we have $t \le T + 2$ and $t \le T$.")
    assert [link.verdict for link in found[-2:]] == ["proved", "skipped"]


@pytest.mark.parametrize("figure", [r"0.75 (75\%)", r"0.75 \; (3/4)", r"75\% \; (0.75)"])
def test_a_value_restated_in_brackets_is_no_factor(check, figure):
    (found,) = check(rf"Thus $$\frac{{150}}{{200}} = {figure}$$")
    assert found.verdict == "skipped"
    assert "a remark or a factor" in found.reason


@pytest.mark.parametrize("label", [r"\; \; (2)", "~~~~ (2.1)", r"\ \ \ (*)"])
def test_a_line_number_typed_after_spaces_is_no_factor(outcomes, label):
    assert outcomes(f"Thus $$(a + b)^2 = a^2 + 2ab + b^2 {label}$$") == "p"
    assert outcomes(f"Thus $$(a + b)^2 = a^2 + ab + b^2 {label}$$") == "S"


def test_a_bracket_after_one_thin_space_is_a_factor(outcomes):
    assert outcomes(r"Thus $$2\,(3) + 4\,(5) = 26$$") == "p"
    assert outcomes(r"Thus $$2\,(3) + 4\,(5) = 10$$") == "S"


def test_a_percentage_after_or_is_no_alternative(outcomes):
    assert outcomes(r"Thus $$\frac{150}{200} = 0.75 \text{ or } 75\%$$") == "p"
    assert outcomes(r"Thus $$\frac{150}{200} = 0.85 \text{ or } 85\%$$") == "S"
    assert outcomes(r"Thus $$\frac{150}{200} = 85\% \text{ or } 75\%$$") == "s"


def test_a_differential_after_a_gap_is_not_defined(outcomes):
    assert outcomes(r"$$\int_0^1 x \quad dx = 1/2$$ Hence $$2 dx = 1$$") == "ps"
