# ruff: noqa: E501
"""What the prose grants, for how long, and what only looks like a hypothesis.

Each note ends with a link that is proved just when the words before it are read rightly.
"""

import pytest

GRANTED = r"""
Suppose $x \ge 1$. Then $x^2 \ge x$.
Let $a$ and $b$ be positive reals. $$\frac{a}{b} + \frac{b}{a} \ge 2$$
For non-negative $x$, $$\sqrt{x^2} = x$$
If $x > 0$, then $|x| = x$.
If $x < 0$, then $2x < 0$. Then $|x| = -x$.
$$\sqrt{x^2} = x,$$ where $x > 0$.
We have $|x| = x$ whenever $x \ge 0$.
Since $0 < p < 1$, we get $p^2 < p$.
Soit $x \in [0, 1]$. $$x^2 \le x$$
Let $k$ be a positive integer. $$k^2 \ge k$$
Suppose $x > 0$. Now suppose $x < 0$. Then $|x| = -x$.
Put $u = 2t$. Then $u + t = 3t$.
Define $f(x) = x^3$. Then $f'(y) = 3y^2$.
$$g(t) := e^{2t}$$ $$g(s) g(-s) = 1$$
Logarithms are to base 2. $$\log 8 = 3$$
Let $X$ have mean $\mu$ and variance $\sigma^2$. Then $\mathbb{E}[X^2] = \sigma^2 + \mu^2$.
Let $X$ and $Y$ be independent. Then $\mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y]$.
Let $X$ and $Y$ be uncorrelated random variables. $$\mathrm{Var}(X + Y) = \mathrm{Var}(X) + \mathrm{Var}(Y)$$
Let $A$ and $B$ be disjoint events. $$\Pr[A \cup B] = \Pr[A] + \Pr[B]$$
Let $X \sim \mathrm{Bernoulli}(p)$. Then $\mathbb{E}[X^2] = p$.
Let $X \sim \mathrm{Poisson}(\lambda)$. Then $\mathbb{E}[X^2] = \lambda^2 + \lambda$.
Let $Z \sim \mathcal{N}(0, 1)$. Then $\mathbb{E}[(Z + 1)^2] = 2$.
Let $X_1, \dots, X_n$ be i.i.d. with mean $\mu$. $$\mathbb{E}[\bar X] = \mu$$
Let $X$ take values in $[0, 1]$. Then $\mathbb{E}[X^2] \le \mathbb{E}[X]$.
Let $f$ be convex. $$f(\mathbb{E}[X]) \le \mathbb{E}[f(X)]$$
Let $p$ be a mass function. $$\sum_x 2 p(x) = 2$$
Hence $$2H(X) = 2\sum_x p(x) \log \frac{1}{p(x)}$$
For a joint distribution, $$\sum_x \sum_y p(x \mid y) p(y) g(x) = \sum_x p(x) g(x)$$
With $n = 200$ and $\delta = 0.05$, $$\frac{\ln(2/\delta)}{2n} \approx 0.0092$$
"""

NOT_GRANTED = r"""
It is not the case that $x > 0$. $$|x| = x$$
We do not assume that $x > 0$. $$|x| = x$$
The book says "let $x > 0$". $$|x| = x$$
We want to show that $x > 0$. $$|x| = x$$
If $x > 0$ the sign stays. Otherwise, $$|x| = x$$
Suppose $x > 0$. Now suppose $x < 0$. Then $|x| = x$.
Suppose $x > 0$. For all real $x$, $$|x| = x$$
Let $a$ be the number of positive examples. $$|a| > 0$$
The number $a$ is not positive. $$|a| = a$$
Let $A$ be positive definite. $$|A| = A$$
Let $t = 2s$. Now let $t = 3s$. $$t + s = 3s$$
Equality holds if and only if $a = b$. $$a^2 - b^2 = 0$$
For $a = b$ it vanishes. In general, $$a^2 - b^2 = 0$$
Take $n = 1$ first. $$\sum_{k=1}^n k = n^2$$
Let $x > 1$ and $x < 0$. $$x + 1 = x$$
Let $X$ and $Y$ be conditionally independent given $Z$. $$\mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y]$$
Let $X$ and $Y$ be independent given $Z$. $$\mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y]$$
Let $X$, $Y$ and $Z$ be pairwise independent. $$\mathbb{E}[XYZ] = \mathbb{E}[X] \mathbb{E}[Y] \mathbb{E}[Z]$$
Let $X \sim \mathrm{Bernoulli}(p)$. Now let $X \sim \mathrm{Poisson}(\lambda)$. $$\mathbb{E}[X^2] = \mathbb{E}[X]$$
We solve $f(x) = 0$. $$f(x + 1) = f(x)$$
For a joint distribution $p(x, y)$, $$\sum_{x \in A} p(x) g(x) = \sum_{y \in A} p(y) g(y)$$
$$\mathbb{E}[X] \le 2a$$ As we said, $$\mathbb{E}[X] \le 2a$$
$$x > 1 \implies x^2 > 1$$ Apart from that, $$x^3 > x$$
"""


def last_claim(findings):
    return [finding for finding in findings if finding.reason != "a hypothesis"][-1]


@pytest.mark.parametrize("note", GRANTED.strip().splitlines())
def test_what_is_granted_proves_the_link(check, note):
    assert last_claim(check(note)).verdict == "proved"


@pytest.mark.parametrize("note", NOT_GRANTED.strip().splitlines())
def test_what_is_not_granted_proves_nothing(check, note):
    assert last_claim(check(note)).verdict != "proved"


def test_the_basis_names_the_lines_that_are_used_and_no_others(check):
    found = check("Let $y < 0$.\n\nLet $x > 0$.\n\nPut $u = 2x$.\n\n$$|u| = 2x$$")
    assert found[-1].basis == ("line 3", "line 5")


def test_links_are_told_apart_as_conditions_definitions_and_steps(check):
    found = check("Let $x > 0$ and put $u = 2x$. Then $|u| = 2x$.")
    assert [finding.kind for finding in found] == ["condition", "definition", "step"]
