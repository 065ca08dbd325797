"""Notation that looks like an inner product, a power or a condition, and is something else."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        "In an RNN, $$w a^{<0>} + b = w + b$$",
        r"We have $y^{\langle 2 \rangle} \ge 0$.",
        "We have $<1, 0> = <0, 1>$.",
        r"We have $\exp^{-1}(2) = 2/e$.",
        r"If $X \ge a$ then $X + 1 \ge a$. Hence $P(X \ge a) = 1$.",
        r"If $X > 0$ then $X + 1 > 0$. Hence $P(X + 1 > 0) \le P(X > 0)$.",
        "Is $E[X^2] = E[X]^2$? No. We have $E[X^2] - E[X]^2 = 0$.",
    ],
)
def test_a_false_line_is_not_proved(outcomes, text):
    assert not outcomes(text).endswith("p")


@pytest.mark.parametrize(
    "text",
    [
        "With $a^{<0>} = 0$, $$a^{<1>} = w a^{<0>} + u x^{<1>} = u x^{<1>}$$",
        r"We have $$\nabla f = <2x, 2y> = 2<x, y>$$",
        "The accuracy on test set $1 = 45/50$.",
        "The probability that we obtain $6 = 1/6$.",
        r"So $\Sigma_{y=1}^{1/2} \Sigma_{y=1}^{1/2} = \Sigma_{y=1}$.",
        "The probability that the die shows $6 = 1/6$.",
        r"Since $\exp^{-1}(x) = \log x$, we have $\exp^{-1}(1) = 0$.",
    ],
)
def test_a_right_line_is_not_flagged(outcomes, text):
    assert "S" not in outcomes(text)


@pytest.mark.parametrize(
    "text",
    [
        "We have $$E(X + W)^2 = EX^2 + 2 EXW + EW^2$$",
        r"We have $<x^2> - <x>^2 \ge 0$.",
        r"We have $$\exp^{n}(x) = \exp(x) \exp((n-1)x)$$",
        r"Let $z > 0$. Then $P(Z < -z \cup Z > +z) = P(|Z| > z)$.",
        r"Let $\sigma(x) = \frac{1}{1+e^{-x}}$ for $x \in \mathbb{R}$. Then $\sigma(0) = 1/2$.",
        r"Suppose $f(x) \ge 0$ on $\mathbb{R}$ for all $x$. Then $f(0) \ge 0$.",
        r"Suppose $x_i \ge 0$ for each data point $i$. Then $\sum_{i=1}^n x_i \ge 0$.",
        r"Suppose $x_i \ge 0$ for $i$ from $1$ to $n$. Then $\sum_{i=1}^n x_i \ge 0$.",
        r"Let $X > 0$ be a random variable. Then $E[X] = E[X \mathbb{1}[X > 0]]$.",
    ],
)
def test_a_right_line_is_proved(outcomes, text):
    assert outcomes(text).endswith("p")
