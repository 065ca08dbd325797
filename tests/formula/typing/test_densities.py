"""Densities, means under them, entropies and divergences."""

import re

import pytest

from theorykit.formula.plain import to_plain
from theorykit.formula.typing import Kind, SymbolTable


def shown(term):
    """Return a term with `p{X = x | Y = y}` for each density."""
    text = re.sub(r"density\(([^,]+), ([^,()]+), true\(\)\)", r"\1{\2}", to_plain(term))
    return re.sub(r"density\(([^,]+), ([^,()]+), ([^()]+)\)", r"\1{\2 | \3}", text)


MEANINGS = r"""
p(z | x) p(x) - p(z, x) ==> p{Z = z | X = x}*p{X = x} - p{X = x and Z = z}
P_{Y|X}(b | a) + P_{XY}(a, b) + f_X(0) ==> p{Y = b | X = a} + p{X = a and Y = b} + p{X = 0}
p(y = k | x) p(x | y = k) ==> p{Y = k | X = x}*p{X = x | Y = k}
\ln p_\theta(x) - \ln p(x; \theta) ==> ln(p[theta]{X = x}) - ln(p[theta]{X = x})
p_\theta(x | z) p(z) ==> p[theta]{X = x | Z = z}*p[theta]{Z = z}
\ln p_\theta(x) - \ln p(x) ==> ln(p[theta]{X = x}) - ln(p{X = x})
p(x_2 | x_1) p(x_1) ==> p{X_2 = x_2 | X_1 = x_1}*p{X_1 = x_1}
p(y | x) / \sum_{x'} p(y | x') ==> p{Y = y | X = x}/sum(p{Y = y | X = x_prime}, x_prime, x_range)
p(z = k, x) ==> p{X = x and Z = k}
p(x_1 | x_2, \dots, x_n) ==> p{X_1 = x_1 | X_span[2, n] = x_span[2, n]}
p(y | x) \, X ==> p{Y = y | X_rv = x}*X
p \, f_X(x) ==> p*p_law{X = x}
\sum_Y P(X, Y) ==> sum(p{X_whole = X and Y_whole = Y}, Y)
\sum_{x \in \mathcal{X}} p(x) ==> sum(p{X = x}, x)
\sum_x p(x) - \sum_z p(z) ==> sum(p{X = x}, x) - sum(p{X = z}, z)
\sum_x p(x) - \sum_z p(z | y) ==> sum(p{X = x}, x) - sum(p{Z = z | Y = y}, z)
\sum_{x \in A} p(x) ==> sum(p{X = x}, x, A)
\mathbb{E}_{q(z | x)}[\ln p(x, z)] ==> sum(q{Z = z | X = x}*ln(p{X = x and Z = z}), z)
E_{z \sim q}[z] - \int q(z) dz ==> integral(q{Z = z}*z, z) - integral(q{Z = z}, z)
\mathbb{E}_q[\ln q(z)] ==> sum(q{Z = z}*ln(q{Z = z}), z)
\mathrm{E}(X^2) - f_X(0) ==> sum(p{X = x}*x^2, x) - p{X = 0}
\mathbb{E}[\ln p(X)] ==> sum(p{X = x}*ln(p{X = x}), x)
H(X | Y = y) ==> -sum(p{X = x | Y = y}*ln(p{X = x | Y = y}), x)
H(UV) ==> -sum(sum(p{U = u and V = v}*ln(p{U = u and V = v}), v), u)
H(X) - \log_2 n ==> -sum(p{X = x}*(ln(p{X = x})/ln(2)), x) - ln(n)/ln(2)
D_{KL}(q(z) \| p(z | x)) ==> sum(q{Z = z}*ln(q{Z = z}/p{Z = z | X = x}), z)
\mathbb{KL}[q \| p] ==> sum(q{X = x}*ln(q{X = x}/p{X = x}), x)
\mathcal{N}(x; 0, s^2) ==> 1/sqrt(2*pi*s^2)*exp(-x^2/(2*s^2))
\mathcal{N}(x | 0, \Sigma) ==> 1/sqrt(det(2*pi*Sigma))*exp(-x.T @ inv(Sigma) @ x/2)
h[\mathcal{N}(m, v)] ==> ln(2*pi*e*v)/2
"""
NO_DENSITIES = r"""
p(x) = x^2 + 1
h(X) + H(p)
H(X) = X^2
Q(\theta | \theta_0)
\tilde p(x, z)
\int \hat p(x | z) dx
\ln p_k(x; \beta)
\mathcal{N}(x; 0, \sigma)
KL(p \| q) = p \ln \frac{p}{q}
P(A | B) + \mathbb{E}[X]
\mathbb{E}_{z \sim q}[g(z)]
"""


@pytest.mark.parametrize("row", MEANINGS.strip().splitlines())
def test_each_notation_has_its_meaning(typed, row):
    latex, meaning = row.split(" ==> ")
    found = typed(latex)
    assert (shown(found.claim), found.guesses) == (meaning, ())


@pytest.mark.parametrize("latex", NO_DENSITIES.strip().splitlines())
def test_what_only_has_the_letter_of_a_density_is_left_alone(typed, untyped, latex):
    assert [typed(latex).claim] == untyped(latex)


def test_a_density_may_be_declared_or_shown_elsewhere(typed, untyped):
    assert shown(typed("g(x)", SymbolTable().stating("g", Kind.DENSITY)).claim) == "g{X = x}"
    assert shown(typed("p(x)", SymbolTable().using(untyped("p(x | y)"))).claim) == "p{X = x}"


def test_mutual_information_is_a_difference_of_entropies(typed):
    assert typed("I(X; Y | Z)").claim == typed("H(X | Z) - H(X | Y, Z)").claim


def test_a_chance_is_a_density_only_for_a_discrete_variable(typed):
    assert typed("P(X = x) = f_X(x)").guesses == ("$X$ is discrete",)


def test_an_entropy_is_not_negative_only_for_a_discrete_variable(typed):
    assert typed(r"H(X) \ge 0").guesses == ("the variables are discrete",)
    assert typed(r"H(X, Y) \le H(X) + H(Y)").guesses == ()


def test_a_sum_over_an_index_may_run_over_all_the_values(typed):
    other = typed(r"\sum_{i=1}^n p(x_i, y) = p(y)").alternative
    assert shown(other.claim) == "sum(p{X = x and Y = y}, x) = p{Y = y}"
    assert other.guesses == ("the sum leaves out no value of its variable",)


def test_an_entropy_with_no_unit_may_be_in_bits(typed):
    other = typed("H(X) = 1").alternative
    assert "ln(2)" in shown(other.claim)
    assert other.guesses == ("information is in bits",)
