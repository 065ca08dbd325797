"""A statement is used only where its author holds it to be true."""

import pytest

PRODUCT = "$E[XY] = E[X]E[Y]$"
ADDITIVE = r"$$\mathrm{Var}(X + Y) = \mathrm{Var}(X) + \mathrm{Var}(Y).$$"

#: Words under which a line is proved, like words under which it must not be, and the line.
TWINS = [
    ("Let $k$ be an integer. So", "Let $k$ be a Poisson random variable. So", "$E[kX] = k E[X]$."),
    ("Let $n$ be fixed. So", "Let $n$ be the random number of trials. So", "$E[nX] = n E[X]$."),
    (
        "Let $A$ and $B$ be disjoint. So",
        "Let $A$ and $B$ be disjoint from $C$. So",
        r"$P(A \cup B) = P(A) + P(B)$.",
    ),
    (
        "Let $x$ and $y$ be positive. So",
        "Let $x$ and $y$ be positive and negative respectively. So",
        "$y^3 > 0$.",
    ),
    (
        r"If $x < 0$, then $|x| = -x$. Hence",
        r"If $x \ge 0$, then $|x| = x$. If $x < 0$, then $|x| = -x$. Hence",
        r"$$|x| + x \le 0.$$",
    ),
    ("If $x = 3$, then", "If $x = 2$ or $x = 3$, then", "$x^2 = 9$."),
    ("Suppose $b$ is positive. Then", "Suppose $a$ or $b$ is positive. Then", "$b^3 > 0$."),
    (
        "Here $X$ and $Y$ are independent. So",
        "Given $Z$, the variables $X$ and $Y$ are independent. So",
        ADDITIVE,
    ),
    (
        "Let $X$ and $Y$ be independent. Let $Z = X^2$. Then",
        "Let $X$ and $Y$ be independent. Let $Y = X^2$. Then",
        ADDITIVE,
    ),
    (
        "Let $X$ and $Y$ be independent. Then",
        "Let $X$ and $Y$ be independent. Now drop the assumption. Then",
        ADDITIVE,
    ),
    (
        "Suppose $a_i > 0$ for all $i$. Then",
        "Suppose $a_i > 0$ for some $i$. Then",
        r"$\sum_{i=1}^n a_i > 0$.",
    ),
    (
        "Let $f(x) = x$. Hence",
        "There is an $x$ at which we get $f(x) = x$. Hence",
        "$f(1) + 1 = 2$.",
    ),
    (
        r"Let $X$ be a random variable with $X \le c$. Therefore",
        r"With probability at least $1/2$, we have $X \le c$. Therefore",
        "$P(X > c) = 0$.",
    ),
    (
        r"Suppose $x \ge 0$. Then $|x| = x$. Also, we have",
        r"Suppose $x \ge 0$. Then $|x| = x$. Otherwise, we have",
        r"$\sqrt{x^2} = x$.",
    ),
    (
        r"Suppose $a \ge b$. Now suppose also that $c > 0$. Then",
        r"Suppose $a \ge b$. Now suppose that $c > 0$. Then",
        "$|a - b| = a - b$.",
    ),
    (
        r"Suppose $a > b$. We compute. So",
        r"Suppose $a > b$. This is a contradiction. So",
        "$|a - b| = a - b$.",
    ),
    (
        "1. Suppose $a \\ge b$.\n2. Suppose $c > 0$. Then",
        "1. Suppose $a \\ge b$. Then $2a \\ge 2b$.\n2. Suppose $c > 0$. Then",
        "$|a - b| = a - b$.",
    ),
    (
        "**Theorem.** Let $X$ and $Y$ be independent.\n\n1. It is so.\n2. We have",
        f"**Theorem.** Take two.\n\n1. If $X$ and $Y$ are independent, then {PRODUCT}.\n2. We have",
        ADDITIVE.replace("$$", "$"),
    ),
    (
        "Let $x > 0$ and $y > 0$.\n\nFor all real $x$,",
        "Let $x > 0$ and $y > 0$.\n\nFor all real $x$ and $y$,",
        "$$|y| = y.$$",
    ),
    (
        "Let $f(x) = 2x$. Then",
        r"Let $f(x) = 2x$ for $0 \le x \le 1$. Then",
        r"$\int_0^2 f(x) \, dx = 4$.",
    ),
    ("Let $F(x) = 1 - x$. Then", r"Let $F(x) = 1 - x, \quad x \ge 0$. Then", "$F(-1) + 1 = 3$."),
    ("Let $f$ be increasing. Then", "Let $f$ be increasing on $[0, 1]$. Then", r"$f(2) \le f(3)$."),
    ("For any $m$ we have", "For any real number $m$ we have", r"$\sqrt{m^2} = m$."),
    (
        "Logarithms are to base 2. So",
        "Logarithms are to base 2. From now on we use natural logarithms. So",
        r"$\log 8 = 3$.",
    ),
    (
        "We take logarithms to base 10. So",
        "Some authors take logarithms to base 10. So",
        r"$\log 100 = 2$.",
    ),
    (
        "Let $A$ and $B$ be positive numbers. Then",
        r"Let $A$ and $B$ be $n \times n$ matrices. Then",
        "$$(A + B)(A - B) = A^2 - B^2.$$",
    ),
    (
        r"Let $A, B \in \mathbb{R}$. Then",
        r"Let $A, B \in \mathbb{R}^{n \times n}$. Then",
        "$e^{A+B} = e^A e^B$.",
    ),
    (r"Let $z \in \mathbb{R}$. Then", r"Let $z \in \mathbb{C}$. Then", "$|z|^2 = z^2$."),
    (
        "Let $z = 2x$ and $a = z^2$. Then",
        "Let $z = wx$ and $a = z^2$. Then",
        r"$\int_0^1 2a \, dw = 2a$.",
    ),
    (
        r"Let $Z = c$. Then",
        r"Let $Z = \sum_j e^{z_j}$. Then",
        r"$\frac{\partial}{\partial z_i}(z_i - \ln Z) = 1$.",
    ),
    ("Let $y = 2c$. Then", r"Let $y = w^T x$. Then", r"$\frac{d}{dx}(xy) = y$."),
    ("Let $y$ be fixed. Then", "Let $y$ be a function of $x$. Then", r"$\frac{d}{dx}(xy) = y$."),
    ("Here $y$ is constant. Then", "Here $y$ depends on $x$. Then", r"$\frac{d}{dx}(xy) = y$."),
    (
        r"Let $X \sim \mathrm{Poisson}(r)$. Then",
        r"Let $X \sim \mathrm{Poisson}(t)$. Then",
        r"$\frac{d}{dt} E[X - t] = -1$.",
    ),
    ("Let $X$ and $Y$ be independent. Then", "Let $(X, Y)$ and $Z$ be independent. Then", ADDITIVE),
    (r"Let $\hat t$ be a constant. Then", "We have", r"$E[\hat t X] = \hat t E[X]$."),
    ("Let $u = 2c$. Then", "Let $u = 2X$. Then", "$E[uX] = u E[X]$."),
    (
        r"Let $f(x) = 2x$ on $[0, 2]$. Then",
        r"Let $f(x) = 2x$ on $[0, 1]$. Then",
        r"$\int_0^2 f(x) \, dx = 4$.",
    ),
    (
        r"For $x \ge 0$, let $f(x) = 2x$. Then",
        r"For $x \le 1$, let $f(x) = 2x$. Then",
        "$f(2) + 1 = 5$.",
    ),
    ("Let $f(x) = 2x$. Then", "Let $f(x) = 2x$ for positive $x$. Then", "$f(-2) + 1 = -3$."),
    ("Let $g(x) = x$. Then", "Let $x^*$ be a fixed point: $g(x^*) = x^*$. Then", "$g(2) + 1 = 3$."),
    (
        r"Let $X \sim \mathrm{Poisson}(r)$. Then",
        r"Let $r \sim \mathrm{Gamma}(a, b)$ and $X \sim \mathrm{Poisson}(r)$. Then",
        r"$\mathrm{Var}(X) = E[X]$.",
    ),
    (
        r"Let $X \sim N(0, 2)$. Then",
        r"Let $X \sim N(0, 2)$, truncated at zero. Then",
        "$E[X^2] = 2$.",
    ),
    (
        "Suppose $n = 2k$. Then",
        "Suppose $n = 2k$. Now suppose that it is odd. Then",
        "$n^3 = 8k^3$.",
    ),
    (
        "Suppose $X$ and $Y$ are independent. Assume also that $c > 0$. Then",
        "Suppose $X$ and $Y$ are independent. Assume also that $c > 0$. Otherwise,",
        ADDITIVE,
    ),
    (r"We have $x = 2 \implies", r"We have $x = 2 \iff", "x^2 = 4$."),
    (
        "Let $f(x) = 2x$ on $[0, 1]$.\nHence",
        "Let $f(x) = 2x$ on $[0, 1]$. For $x > 1$ we get",
        "$$f'(x) + 1 = 3.$$",
    ),
    ("Let $z$ be a number. Then", "Let $z$ be a complex number. Then", r"$z^2 \ge 0$."),
]


@pytest.mark.parametrize(("enough", "not_enough", "line"), TWINS)
def test_a_line_is_proved_only_from_what_is_in_force(check, enough, not_enough, line):
    assert check(f"{enough} {line}")[-1].verdict == "proved"
    assert check(f"{not_enough} {line}")[-1].verdict != "proved"


@pytest.mark.parametrize(
    ("words", "is_usable"),
    [
        (f"We have {PRODUCT}. Good.", True),
        (f"If the two are independent, then {PRODUCT}.\n\n", False),
        (f"A student writes {PRODUCT}.", False),
        (f"We have {PRODUCT}. This is wrong.", False),
    ],
)
def test_an_earlier_line_is_used_only_if_the_text_stands_by_it(given, words, is_usable):
    assert ("E[X*Y] = E[X]*E[Y]" in given(f"{words} Also {ADDITIVE}")) is is_usable


def test_a_case_of_equality_is_no_hypothesis(given):
    assert "x = 0" not in given(
        r"We have $e^x \ge 1 + x$, with equality when $x = 0$. So $$2x = x$$"
    )


@pytest.mark.parametrize(("word", "is_proved"), [("if", True), ("unless", False)])
def test_an_exception_is_no_hypothesis(check, word, is_proved):
    found = check(rf"We have $x^2 \ge x$ {word} $x > 1$.")
    assert (found[0].verdict == "proved") is is_proved


def test_a_definition_holds_within_its_domain(check):
    text = r"Let $f(x) = 2x$ for $0 \le x \le 1$. Then $\int_0^1 f(x) \, dx = 1$."
    assert check(text)[-1].verdict == "proved"


def test_a_display_completes_the_item_before_it(check):
    text = f"1) If $X$ and $Y$ are independent, then\n\n{ADDITIVE}\n"
    assert check(text)[-1].verdict == "proved"


def test_an_integral_borrows_no_limits(check):
    text = "We have $\\int_0^1 x \\, dx = 1/2$.\n\nAlso $\\int x^2 \\, dx = 1/3$."
    assert [found.verdict for found in check(text)] == ["proved", "skipped"]


def test_a_borrowed_range_is_in_the_basis(check):
    found = check(r"Recall that $\sum_{i=1}^3 i = 6$. So $\sum_i 1 = 3$.")[-1]
    assert "i runs over range(1, 3)" in found.basis


@pytest.mark.parametrize(("word", "is_proved"), [("Suppose", True), ("Then", False)])
def test_a_law_that_a_theorem_claims_is_not_used_in_its_proof(check, word, is_proved):
    text = f"**Theorem.** Take two. {word} $Y \\sim N(0, 2)$.\n\n**Proof.** We have $E[Y^2] = 2$."
    assert (check(text)[-1].verdict == "proved") is is_proved


@pytest.mark.parametrize("words", ["", "for all distinct $i, j$", "for every pair $i, j$"])
def test_a_line_about_two_terms_says_nothing_of_one(outcomes, words):
    lead = rf"Suppose $\mathrm{{Cov}}(X_i, X_j) = c$ {words}. So"
    assert not outcomes(rf"{lead} $$\mathrm{{Var}}(\sum_{{i=1}}^n X_i) = n^2 c.$$").endswith("p")


def test_a_learned_hypothesis_is_random(given):
    assert "constant(h_1)" in given("$$E[L(h_1, X)] = 0$$")
    assert "random(h_hat)" in given(r"$$E[L(\hat h, X)] = 0$$")
