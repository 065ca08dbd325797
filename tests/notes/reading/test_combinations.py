"""`C_n^k` is a binomial coefficient, or a power where `C_n` is a name, or else is left unread."""

import pytest


@pytest.mark.parametrize(
    "line",
    [
        "C_5^2 = 10",
        r"\frac{C_3^1 \mathrm{C}_4^2}{C_7^3} = \frac{18}{35}",
        "C_n^k = C_n^{n-k}",
        "C^k_n + C^{k-1}_n = C^k_{n+1}",
        r"\sum_{k=0}^n C_n^k x^k y^{n-k} = (x + y)^n",
        "(C_3 x)^2 = C_3^2 x^2",
        "(C_n x)^3 = C_n^3 x^3",
        r"C_1^2 + C_2^2 \ge 0",
        "(A_n x)^3 = A_n^3 x^3",
        r"2\,{}^5C_2 = 20",
        r"k {}_nC_k = n {}_{n-1}C_{k-1}",
        r"\frac{^5C_2}{^{10}\!\mathrm{C}_{2}} = \frac29",
        "x^2C_1 = C_1 x^2",
        "x{}^2 y = y x^2",
        r"\bar{x}{}^2 C_1 = C_1 \bar{x}^2",
        "w^*_i C_k = C_k w_i^*",
    ],
)
def test_a_right_line_is_proved(outcomes, line):
    assert outcomes(f"Hence $${line}$$") == "p"


@pytest.mark.parametrize("line", ["C_5^2 = 20", "C_6^2 = C_6^3", "{}^5C_2 = 20"])
def test_a_wrong_count_is_flagged(outcomes, line):
    assert outcomes(f"Hence $${line}$$") == "S"


@pytest.mark.parametrize(
    "line", ["C_n^2 C_n^1 = C_n^3", "C^n_2 C^m_2 = C^{n+m}_2", "C^5_2 = C^5_1", "C^5_2 = 0"]
)
def test_a_coefficient_is_not_taken_for_a_power_or_read_upside_down(outcomes, line):
    assert "p" not in outcomes(f"Hence $${line}$$")


@pytest.mark.parametrize("coefficient", ["C_n^k", "C^k_n", "C^n_k"])
def test_the_binomial_law_is_not_flagged(outcomes, coefficient):
    assert "S" not in outcomes(f"$$P(X = k) = {coefficient} p^k (1-p)^{{n-k}}$$")


@pytest.mark.parametrize(
    "line",
    [
        "A_n^2 A_n^1 = A_n^3",
        "C_2^1 = 7",
        "A_n^n = A_n^{n-1}",
        "P_{10}^3 / P_{10}^2 = P_{10}^1",
        r"2\,{}^5C_2 = 32 C_2",
        "2{}^5P_2 = 32 P_2",
        r"x\,{}^tA = A x^t",
        r"z\,{}_2F_1 = z_2 F_1",
    ],
)
def test_a_script_is_not_taken_for_a_power_or_given_to_the_wrong_letter(outcomes, line):
    assert outcomes(f"Hence $${line}$$") == "s"


def test_two_counts_of_arrangements_do_not_contradict_each_other(outcomes):
    assert "S" not in outcomes("We have $A_5^2 = 20$. Hence $$A_5^3 = 60$$")
