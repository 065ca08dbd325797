"""`EX` is an expectation. `DX` and its like may be operators too, so they are no products."""

import pytest

from theorykit import parse_latex


@pytest.mark.parametrize(
    "line",
    [
        "E(X + c) = EX + c",
        r"E(\xi + c) = E\xi + c",
        "E(aX + bY) = aEX + bEY",
        "E(S_n + c) = ES_n + c",
        "E(X - EX)^2 = EX^2 - (EX)^2",
        "E(X - EX)(Y - EY) = EXY - EXEY",
        r"|EX| \le E|X|",
        r"Ee^{tX} \ge e^{tEX}",
        r"E\log X \le \log EX",
        r"E\sum_{i=1}^n (X_i + 1) = n + \sum_{i=1}^n EX_i",
    ],
)
def test_a_right_line_about_means_is_proved(outcomes, line):
    assert outcomes(f"Hence $${line}$$") == "p"


@pytest.mark.parametrize(
    "line",
    ["E(1 + X) = E + EX", "M(X + 1) = MX + M", "MSE + EX = EX + MSE"],
)
def test_a_letter_that_stands_for_a_number_stays_one(outcomes, line):
    assert outcomes(f"Hence $${line}$$") == "p"


def test_a_slip_is_mended_in_the_same_notation(check):
    (found,) = check("Hence $$E(X - EX)^2 = EX^2 + (EX)^2$$")
    assert found.fix == "E(X - EX)^2 = EX^2 - (EX)^2"


@pytest.mark.parametrize(
    "line",
    [
        "D(2X) = 4DX",
        "D(2X) = 2DX",
        "V(X - Y) = VX + VY",
        r"M(\xi + c) = M\xi + c",
        r"M\xi^2 \ge (M\xi)^2",
        "EXY = EXEY",
        r"\Sigma xy = \Sigma x \Sigma y",
        r"(\Sigma x)^2 = \Sigma^2 x^2",
        r"(\Sigma_i x_i)^2 = \Sigma_i^2 x_i^2",
        "E(y + 1) = Ey + 1",
        "P(f - Pf)^2 = Pf^2 - (Pf)^2",
        "D(fg) = f Dg + g Df",
        r"\delta(x - a) x = \delta(x - a) a",
    ],
)
def test_an_operator_is_not_taken_for_a_factor(outcomes, line):
    assert outcomes(f"Hence $${line}$$") in "sc"


@pytest.mark.parametrize(
    "line",
    [
        r"\Sigma_{i=1}^n (x_i + 1) = n + \sum_{i=1}^n x_i",
        r"\Pi_{i \in A} x_i = \prod_{i \in A} x_i",
        r"(1 - y)_+ = \max(1 - y, 0)",
        r"[1 - y]_{+}^2 = \max(1 - y, 0)^2",
        r"\left(1 - y\right)^+ \ge \mathbb{1}[y \le 0]",
        r"\exp^{-\lambda} \lambda^k = e^{-\lambda} \lambda^k",
        r"\exp^{a} (1 + b) = e^a + b e^a",
        r"\exp^2 x = e^{2x}",
    ],
)
def test_an_operator_is_known_in_its_looser_spellings(outcomes, line):
    assert outcomes(f"Hence $${line}$$") == "p"


def test_a_growth_function_is_no_product(outcomes):
    assert outcomes(r"Hence $$2 \Pi_H(2m) = \Pi_H(2m) + \Pi_H(2m)$$") == "p"


def test_a_declared_name_stays_one(check):
    (found,) = check("<!-- theorykit: names EX -->\nHence $$EX^2 = EX \\cdot EX$$")
    assert (found.verdict, found.read_as) == ("proved", "EX^2 = EX*EX")


def test_a_formula_by_itself_keeps_the_name():
    assert str(parse_latex("EX^2")) == "EX^2"
