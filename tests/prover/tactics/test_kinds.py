"""One or two claims for each tactic that reaches past the routine, and a near miss of each."""

import pytest

import theorykit as tk

POSITIVE, UNIT = "a > 0, b > 0, c > 0", "0 < p < 1, 0 < q < 1"
KL = "p*ln(p/q) + (1 - p)*ln((1 - p)/(1 - q))"
EXP_ERROR = "abs(exp(x) - sum(x^m/factorial(m), m, 0, n - 1))"
#: A claim with a number left out, the number that makes it true, and one that makes it false.
KINDS = {
    "named bases": ("(u + v + z)^33 < (u + v + w + {})^55", "0 < u < v, 0 < z < w", 1, 0),
    "a named quotient": (
        "L <= S + sqrt(2*S*ln(1/d)/m) + {}*ln(1/d)/m",
        "m > 0, S >= 0, 0 < d < 1, L <= S + 2*ln(1/d)/(3*m) + sqrt(2*L*ln(1/d)/m)",
        4,
        2,
    ),
    "a curved equation": ("a*b <= {}", "a^2 + b^2 = 2", 1, 0.9),
    "products": ("x*y*z < {}", "0 < x, 0 < y, 0 < z, x*y < 1, y*z < 1, x*z < 1", 1, 0.5),
    "squares": ("a^4 + b^4 + c^4 + d^4 >= {}*a*b*c*d", (), 4, 4.1),
    "weighted squares": ("a^2/b + b^2/c + c^2/a >= {}*(a + b + c)", POSITIVE, 1, 1.01),
    "unequal variables": ("(a + b + c)^2 < {}*(a^2 + b^2 + c^2)", "a != b", 3, 2.9),
    "a median": ("sum(abs(k*x - 1), k, 1, 119) >= {}", (), 49, 200),
    "Stirling": ("factorial(n) >= sqrt({}*pi*n)*(n/e)^n", "n in Z, n >= 1", 2, 2.1),
    "a central binomial": ("binomial(2*n, n) <= 4^n/sqrt({}*pi*n)", "n in Z, n >= 1", 1, 1.1),
    "entropy": (
        "{}*sum(binomial(n, i), i, 0, k) <= exp(-k*ln(k/n) - (n - k)*ln(1 - k/n))",
        "n in Z, k in Z, 1 <= k, 2*k <= n",
        1,
        2,
    ),
    "an upper tail": (
        "{}*sum(binomial(n, i), i, k, n) <= exp(-k*ln(k/n) - (n - k)*ln(1 - k/n))",
        "n in Z, k in Z, 1 <= k < n, 2*k >= n",
        1,
        2,
    ),
    "a Gaussian series": ("sum(k*exp(-(k - 1)^2), k, 1, oo) < {}", (), 1.8, 1.79),
    "a Gaussian tail": ("{}*sum(exp(-a*k^2), k, 1, oo) <= 1/(exp(a) - 1)", "a > 0", 1, 2),
    "Taylor": (EXP_ERROR + " <= {}*abs(x)^n/factorial(n)", "n in Z, n > 0, abs(x) <= 1", 2, 1),
    "Hellinger": (
        KL + " >= {}*((sqrt(p) - sqrt(q))^2 + (sqrt(1 - p) - sqrt(1 - q))^2)",
        UNIT,
        1,
        2,
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_the_claim_is_proved_and_its_near_miss_refuted(kind):
    claim, given, right, wrong = KINDS[kind]
    result = tk.prove(claim.format(right), given)
    assert result.verdict == "proved"
    assert result.proof.text()
    assert tk.prove(claim.format(wrong), given).verdict == "refuted"
