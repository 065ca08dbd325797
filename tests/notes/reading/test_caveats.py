"""Words that change what a symbol means leave a doubt on the lines that use it."""

import pytest


@pytest.mark.parametrize(
    ("words", "line", "doubt"),
    [
        ("All sums are computed modulo 2.", r"x + x = 2x", "the arithmetic"),
        ("The constant may change from line to line.", r"Cx + Cx = 2Cx", "its constants"),
        ("Superscripts index the layers.", r"h^2 \ge 0", "a superscript"),
        ("Powers are taken entrywise.", "a^2 = aa", "its products"),
        ("We use a weighted mean.", r"\bar x - \bar x = 0", "a bar"),
        ("Angles are in degrees.", r"\frac{d}{dx} \sin x = \cos x", "angles"),
        ("The coefficients are complex.", "|c|^2 = c^2", "its letters"),
        ("Write $X^{-1}$ for the pseudo-inverse.", "X^{-1} X = X X^{-1}", "X^(-1) has"),
        ("Let $e$ be the residual.", r"\ln e = 1", "e has"),
        (r"The weight $\pi$ is a share.", r"\pi > 3", "pi has"),
        ("Here $+$ denotes XOR.", "x + x = 2x", "+ has"),
        ("Integrals are understood in another sense.", r"\int_0^1 x dx = 1/2", "its notation"),
        ("The prior is improper.", r"\int p(w) dw = 1", "its densities"),
        ("The noise has infinite variance.", "E[X - X] = 0", "its moments"),
        ("The matrix is singular.", "A^{-1} A = I", "what it inverts"),
        ("The second factor is detached.", r"\frac{d}{dx}(xx) = 2x", "the rules"),
        ("Let $s$ and $t$ be strings.", "st = ts", "s and t commute"),
        ("Here $I$ is the Fisher information matrix.", "I x = x", "I is the identity"),
        ("Let $u$ and $v$ be two codes.", r"(u \cdot v)^2 = (u \cdot u)(v \cdot v)", "$u$ is a"),
        ("Let $S$ be the spread of the cloud.", "|2S| = 2|S|", "$S$ is a number"),
        (r"The learning rate $\eta$ decays.", r"\frac{d}{dt}(\eta t) = \eta", "eta does not"),
        ("Take a cost $w$, which varies with $i$.", r"\sum_i w a_i = w \sum_i a_i", "w does not"),
        ("Let $g = 1$.", r"1 + g = \frac{1 - g^2}{1 - g}", "g != 1"),
        ("Logs are decimal.", r"\frac{d}{dx} \log x = 1/x", "log is"),
        (r"Let $g, h \in G$.", "gh = hg", "$g$ is a number"),
        ("The weight $w$ evolves.", r"\frac{d}{dt}(tw) = w", "w does not"),
    ],
)
def test_words_about_the_notation_leave_a_doubt(links, words, line, doubt):
    assert links(f"$${line}$$")[-1].doubts == ()
    assert links(f"{words} $${line}$$")[-1].doubts[0].startswith(doubt)


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("Here $X^{-1}$ is the inverse of the matrix.", "X^{-1} X = X X^{-1}"),
        (r"Here $\sigma^2$ is the noise level.", r"\sigma^2 \ge 0"),
        ("Here $e$ is the base of the logarithm.", r"\ln e = 1"),
        (r"Here $\nabla$ denotes the gradient.", r"\nabla_x (a^\top x) = a"),
        ("A prime denotes the derivative.", "x + x = 2x"),
        ("Here $I$ is the identity matrix of that size.", "I x = x"),
        ("It has two degrees of freedom.", r"\sin x \le 1"),
        ("We work modulo 2. One. Two. Three. Four.", "x + x = 2x"),
        ("Let $L > 0$.", r"\frac{\partial}{\partial w}(Lw) = L"),
    ],
)
def test_words_that_keep_the_usual_meaning_leave_none(links, words, line):
    assert links(f"{words} $${line}$$")[-1].doubts == ()


@pytest.mark.parametrize(
    "line", [r"\frac{\partial}{\partial w}(L + w) = 1", r"\frac{d}{dp}(pq) = q"]
)
def test_a_loss_or_a_complement_may_depend_on_the_variable(links, line):
    assert "does not depend" in links(f"$${line}$$")[-1].doubts[0]


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("We approximate the loss by $$L = w^2$$ Then $$L + 1 = w^2 + 1$$", "L = w^2"),
        ("- Let $x > 0$. Then $|x| = x$.\n- We have $$|2x| = 2x$$", "x > 0"),
        (r"Let $X \sim N(0, 1)$. The shifted variable satisfies $$E[X] = 0$$", "E[X] = 0"),
        ("Let $x > 0$. The same for negative inputs: $$|x| = x$$", "x > 0"),
        ("Let $x > 0$. This turns out to be wrong. We have $$|x| = x$$", "x > 0"),
        (r"The step size $\eta$ is computed from $g$. $$E[\eta g] = \eta E[g]$$", "constant(eta)"),
        ("Let $X$ have mean $m$. We keep only the large ones. $$E[X] = m$$", "E[X] = m"),
        ("We put a prior on $w$. $$E[wX] = w E[X]$$", "constant(w)"),
        (r"The loss switches at $\delta$. $$\delta^2 \le \delta$$", "delta < 1"),
        (
            r"The second parameter is a precision. Let $X \sim N(0, 4)$. $$E[X^2] = 4$$",
            "Var[X] = 4",
        ),
    ],
)
def test_what_other_words_may_have_changed_is_in_doubt(given, text, statement):
    assert given(text)[statement] is False


def test_a_name_from_which_the_variable_is_defined_moves_with_it(sure):
    assert "v = v_of(s)" in sure(r"Let $s = \ln v$. $$\frac{d}{ds}(s + v) = 1$$")


def test_a_list_of_assumptions_outlasts_its_items(sure):
    assert "x > 0" in sure("- Let $x > 0$.\n- Let $y > 0$.\n\nThen $$|xy| = xy$$")


def test_a_tall_orthogonal_matrix_has_only_orthonormal_columns(sure):
    said = sure(r"Let $U \in \mathbb{R}^{n \times k}$ be orthogonal. $$U U^\top = I$$")
    assert {"U.T*U = I", "U*U.T = I"} & said == {"U.T*U = I"}
