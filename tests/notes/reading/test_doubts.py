"""A doubt in reading goes with the entry or the link that it is about."""

import pytest

PRODUCT = "Then $E[XY] = E[X]E[Y]$."
SCALED = "Then $$E[aX] = aE[X]$$"


@pytest.mark.parametrize(
    ("words", "statement", "line"),
    [
        ("Given the label, $X$ and $Y$ are independent.", "independent(X, Y)", PRODUCT),
        ("Let $X$ and $Y$ be nearly independent.", "independent(X, Y)", PRODUCT),
        ("$X$ and $Y$ are independent within each class.", "independent(X, Y)", PRODUCT),
        ("Naive Bayes pretends that $X$ and $Y$ are independent.", "independent(X, Y)", PRODUCT),
        ("Are $X$ and $Y$ independent?", "independent(X, Y)", PRODUCT),
        ("Wir hoffen, dass $a < b$.", "a < b", "Then $$|a - b| = b - a$$"),
        ("It can be that $x > 0$.", "x > 0", "Note that $$|x| = x$$"),
        ("Let $g$ be a negative gradient.", "g < 0", "Then $$|g| = -g$$"),
        ("Let $p$ be the unnormalised probability.", "0 <= p", "Then $$|p| = p$$"),
        ("Let $A$ be roughly symmetric.", "symmetric(A)", r"Then $$A^\top x = Ax$$"),
        ("Let $X$ be sub-Gaussian with variance $v$.", "Var[X] = v", r"So $\mathrm{Var}(X) = v$."),
        (r"Let $X \sim N(0, 2)$, truncated at zero.", "Var[X] = 2", "Then $E[X^2] = 2$."),
        (r"Let $\delta$ be the TD error.", "0 < delta", r"Then $$|\delta| = \delta$$"),
        ("Consider a line with slope $m$.", "m >= 1", r"Then $$m^2 \ge m$$"),
        ("The action $a$ is sampled from the policy.", "constant(a)", SCALED),
        ("Let $N$ be the number of claims.", "constant(N)", r"$$E[\sum_{i=1}^N X_i] = N E[X_1]$$"),
    ],
)
def test_what_the_words_only_seem_to_say_is_in_doubt(given, words, statement, line):
    assert given(f"{words} {line}")[statement] is False


@pytest.mark.parametrize(
    ("words", "statement", "line"),
    [
        ("", "constant(a)", SCALED),
        ("Let $a$ be an integer.", "constant(a)", SCALED),
        ("", "random(X)", SCALED),
        ("", "random(x)", "$$E[x y] = E[x] E[y]$$"),
        ("", "0 < delta", r"$$|\delta| = \delta$$"),
        ("Let $n$ be the sample size.", "n >= 1", r"Then $$n^2 \ge n$$"),
        ("Let $t > 0$ be the threshold of the test.", "t > 0", "Then $$|t| = t$$"),
        ("Let $a$ and $b$ be positive costs.", "b > 0", "Then $$|ab| = ab$$"),
        ("Suppose that the errors are small and satisfy $d < 1$.", "d < 1", "So $$2d < 2$$"),
        ("By the symmetry of $A$,", "symmetric(A)", r"$$x^\top A y = y^\top A x$$"),
        ("其中 $A$ 为对称矩阵。", "symmetric(A)", r"$$x^\top A y = y^\top A x$$"),
        (r"The labels are $y \in \{0, 1\}$.", "y in list(0, 1)", "Then $$y^2 = y$$"),
        (r"Let $v \in \arg\min_w f(w)$.", "v = argmin(f(w), w)", r"Then $$f(v) \le f(0)$$"),
        (r"Let $X$ be random with $X > 0$ and mean $\mu$.", "E[X] = mu", r"So $$E[2X] = 2\mu$$"),
        ("Let $x$ have mean $a$ and covariance matrix $S$.", "Var[x] = S", r"$$E[x x^\top] = S$$"),
        ("We study a fixed design.", "constant(X)", r"$$E[X^\top y] = X^\top E[y]$$"),
        ("We draw $n$ independent random examples.", "n >= 1", r"Then $$n^2 \ge n$$"),
        ("The hypothesis space $H$ is finite.", "abs(H) >= 1", r"Then $$|H|^2 \ge |H|$$"),
        ("", "t > 0", "For $t > 0$, the walk obeys $$|t| = t$$"),
        ("Let $y$ be a function of $x$.", "y = y_of(x)", r"$$\frac{d}{dx}(xy) = y$$"),
        ("", "y = y_of(x)", r"$$\frac{d}{dx} y^2 = 2y \frac{dy}{dx}$$"),
        ("", "pd(Sigma)", r"$$(x^\top \Sigma^{-1})^\top = \Sigma^{-1} x$$"),
    ],
)
def test_what_is_stated_or_usual_is_sure(given, words, statement, line):
    assert given(f"{words} {line}")[statement] is True


@pytest.mark.parametrize(
    ("words", "line", "doubt"),
    [
        ("Let $h$ be the hidden state.", r"\frac{\partial}{\partial w}(wh) = h", "h does not"),
        ("Let $y$ be the output.", r"\frac{\partial}{\partial w}(wy) = y", "y does not"),
        ("We have $p + r = 1$.", r"\frac{d}{dp}(pr) = r", "r does not"),
        (r"Let $X \sim \mathrm{Poisson}(t)$.", r"\frac{d}{dt} E[X - t] = -1", "the law"),
        (r"Here $\|\cdot\|$ denotes the dual norm.", r"\|w\|^2 = w^\top w", "the norm"),
        ("Entropy is measured in bits.", r"\log p \le p - 1", "log is"),
        ("Let $z$ be a complex number.", r"z^2 \ge 0", "z is a real"),
        ("Let $A$ and $B$ be sets.", "|A - B| = |B - A|", "$A$ is a number"),
        ("For all real $x$,", r"\ln(x^2) = 2\ln x", "x > 0"),
    ],
)
def test_the_words_cast_doubt_on_a_link_s_own_notation(links, words, line, doubt):
    assert links(f"$${line}$$")[-1].doubts == ()
    assert links(f"{words} $${line}$$")[-1].doubts[0].startswith(doubt)


def test_a_gradient_holds_the_data_of_a_model_fixed(links):
    link = links(r"The model is $y = wx + \epsilon$. $$\frac{\partial}{\partial w}(y - wx) = -x$$")
    assert (link[-1].doubts, [entry for entry in link[-1].given() if entry.head]) == ((), [])


def test_the_same_doubt_gives_the_same_entry(links):
    link = links("Let $x > 0$. On new data, $$|x| = x$$")[-1]
    assert link.given() == link.given()
    assert link.given(without=link.context.entries) == []
