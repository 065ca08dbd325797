# ruff: noqa: E501
"""Each check on slips of its kind, and on right notes that look much like them."""

import pytest

UNIT = (
    r"Let $X_1, \dots, X_n$ be independent with $X_i \in [0, 1]$ and mean $\mu$. For all $t > 0$, "
)
SIGNS = (
    r"Let $X_1, \dots, X_n$ be independent, with values in $[-1, 1]$ and mean $0$. For $t > 0$, "
)
WIDE = r"Let $X_1, \dots, X_n$ be independent with $a_i \le X_i \le b_i$, and let $S_n = \sum_{i=1}^n X_i$. Then for $t > 0$, "
BOTH = r"P(|\bar X_n - \mu| \ge t)"
MEAN = r"\frac1n \sum_{i=1}^n X_i"

#: A code, a text with `@` for what varies, the slip, and then what is right.
CASES = [
    ("false-bound", UNIT + rf"$${BOTH} \le @.$$", "e^{-2nt^2}", "2e^{-2nt^2}", "2e^{-nt^2}"),
    ("false-bound", UNIT + rf"$${BOTH} \le 2e^{{-@}}.$$", "2n^2t^2", r"nt^2/2"),
    ("false-bound", SIGNS + rf"$$P({MEAN} \ge t) \le e^{{-@}}.$$", "2nt^2", "nt^2/2"),
    ("false-bound", WIDE + r"$$P(S_n - E[S_n] \ge t) \le \exp(-\frac{2t^2}{\sum_{i=1}^n @}).$$", "(b_i - a_i)", "(b_i - a_i)^2"),
    ("false-bound", UNIT + rf"with probability at least $1 - \delta$, $${MEAN} - \mu \le @.$$", r"\frac{\ln(1/\delta)}{2n}", r"\sqrt{\frac{\ln(1/\delta)}{2n}}"),
    ("false-bound", r"Let $|X_i| \le 1$. Then for $t > 0$, $$P(\sum_{i=1}^n X_i \ge t) \le e^{-t^2/@}.$$", "(n/4)", "(2n)"),
    ("false-bound", r"Let $\sigma_1, \dots, \sigma_n$ be independent Rademacher variables. For $t > 0$, $$\Pr[\sum_{i=1}^n \sigma_i \ge t] \le e^{-@ t^2/(2n)}$$", "4", ""),
    ("wrong-deviation", r"The variance is $$\sigma^2 = \frac1n \sum_{i=1}^n (x_i - \mu)@.$$", "", "^2"),
    ("wrong-total", r"The Laplace distribution has $$p(x) = \frac{1}{@ b} \exp(-|x|/b)$$", "3", "2"),
    ("wrong-extreme", r"$$P(X \ge t) \le e^{-st + s^2/8}.$$ The optimal choice is $s = @$.", "2t", "4t"),
    ("wrong-extreme", r"For $t > 0$, $$g \le \frac{a}{t} + t b^2.$$ This is minimised at $t = @$.", r"\sqrt{a}/b^2", r"\sqrt{a}/b"),
    ("wrong-extreme", r"The maximum of $p(1 - p)$ is attained at $p = @$.", "1/4", "1/2"),
    ("wrong-extreme", r"For $x \ge 1$, the function $x^2 - @ x$ is minimised at $x = 1$.", "4", "2", "1"),
    ("wrong-extreme", r"It is a local minimum, since $f''(a) @ 0$.", "<", ">"),
    ("useless-bound", r"Hence $P(A) \le @$.", "1 + e^{n}", "5$, which is not very useful for any $n", "1 + e^{n}$, which is vacuous for all $n"),
    ("wrong-derivative", r"$$\frac{d}{dx} x e^{ax} = @$$", "a x", "0", "(1 + ax) e^{ax}"),
    ("wrong-expansion", r"$$e^x = 1 + x + @ + O(x^3)$$", "x^2", r"\frac{x^2}{2!}"),
    ("wrong-expansion", r"By Taylor's theorem, $\sqrt{1 + ax} \approx 1 + @$.", "ax", "ax/2", "0.5 ax"),
    ("wrong-expansion", r"$$\ln x = (x - 1) @ \frac{(x - 1)^2}{2} + O((x - 1)^3)$$", "+", "-"),
    ("wrong-total", r"With $s > 0$ the density is $$q(y) = \frac{1}{s\sqrt{2\pi}} \exp(-@ (\frac{y - m}{s})^2).$$", "", r"\frac12"),
    ("wrong-total", r"The density is $$f(x) = \begin{cases} @ x^2 & 0 < x < 1 \\ 0 & \text{otherwise.} \end{cases}$$", "2", "3", "c"),
    ("wrong-total", r"The density is $$f(x) = \lambda e^{@ x}.$$", r"\lambda", r"-\lambda"),
    ("wrong-total", r"The joint density is $$g(u, v) = \begin{cases} @ uv & 0 < v < u < 1 \\ 0 & \text{otherwise.} \end{cases}$$", "4", "8"),
    ("wrong-total", r"For a binomial count, $$P(X = k) = \binom{n}{k} p^k (1 - p)^{@}.$$", "n + k", "n - k"),
    ("wrong-deviation", r"$$\mathrm{RMSE} = @$$", r"\frac1n \sum_{i=1}^n (y_i - t_i)^2", r"\sqrt{\frac1n \sum_{i=1}^n (y_i - t_i)^2}"),
    ("wrong-deviation", r"The standard deviation is given by $@ = E[(X - \mu)^2]$.", r"\sigma", r"\sigma^2"),
    ("wrong-deviation", "1. The mean and @ are:\n\n" r"$$\sigma = \frac1k \sum_{i=1}^k (E_i - \mu)^2$$", "standard deviation", "spread"),
    ("stray-index", r"$$@ = \sum_{i=1}^n x_i y_j$$", "S", "S_j"),
    ("stray-index", r"@ $$S = \sum_{i=1}^n x_j.$$", "So", "For a fixed $j$,"),
    ("bound-twice", r"$$S = \sum_{@=1}^m 2$$", "m", "i"),
    ("bound-twice", r"$$V = \sum_{i=1}^n @$$", r"\sum_{i=1}^n x_i", r"(x_i - \frac1n \sum_{i=1}^n x_i)^2"),
    ("restated", r"$$\begin{aligned} u &= a + m c \\ @ + m t \end{aligned}$$", "u &= a", "v &= b"),
    ("restated", r"Suppose that $q < 1/(3k)$ and $k \ge 1$. By our assumption that $q < @$, it is small.", "k/3", "1/(3k)", r"\frac{1}{3k}"),
    ("restated", r"Here $v = (n - 1) s$. @ $v = (n + 1) s$.", "It is", "Another version is"),
    ("wrong-value", r"$$P(U = s, @ = t) = P(U = s) P(V = t)$$", "U", "V"),
    ("stray-letter", r"For densities $u$ and $v$, $$0 \le D(u \| v) = -h(u) + H(@).$$", r"r \| s", r"u \| v"),
]  # fmt: skip


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]}: {case[2]}")
def test_the_slip_is_flagged_and_its_neighbours_are_not(codes, case):
    code, text, slip, *right = case
    assert code in codes(text.replace("@", slip))
    assert not [x for x in right if code in codes(text.replace("@", x))]


def test_a_fault_in_a_definition_by_cases_is_shown_at_the_cases(check):
    text = "The density is\n$$f(y) = \\begin{cases}\n1 & c \\le d \\\\\n0 & \\text{otherwise}\n\\end{cases}$$"
    assert [(f.line, f.code) for f in check(text) if f.code] == [(3, "wrong-total")]
