"""What is tried for a step whose text leaves something unsaid."""

import pytest

from theorykit.formula.plain import to_plain


def chain(first, second, remark=""):
    return rf"$$\begin{{aligned}} g &= {first} \\ &= {second} && {remark} \end{{aligned}}$$"


GRAM = r"\sum_{i=1}^n x_i x_i^\top"
BASIS = r"\sum_{i=1}^k \sum_{j=1}^k q_i q_i^\top q_j q_j^\top"


@pytest.mark.parametrize(
    ("text", "assumed"),
    [
        (chain(GRAM, r"X^\top X"), "x[i] is row i of X"),
        (chain(GRAM, r"X X^\top"), "x[i] is column i of X"),
        ("Take eigenvectors. " + chain(BASIS, r"\sum_{i=1}^k q_i q_i^\top"), "are orthonormal"),
        (chain(r"\sum_i [x_i = 1] a_i + \sum_i [x_i = 0] a_i", r"\sum_i a_i"), "x[i] is 0 or 1"),
        (chain(r"\sum_{i=1}^m [y_i = j] c", "n_j c") + r" for $\sum_j n_j$", "counts the labels"),
        (chain(r"\sum_{j=1}^M 2c", r"2c |\mathcal{H}|"), "= M"),
        (chain(r"\sum_i c", "n c"), "i takes n values"),
        (chain(r"\sum_{i=1}^K y_i \log p_i", r"\log p_c"), "y is one-hot"),
        (chain(r"\sum_i \sum_j K(x_i, x_j)", r"\sum_i \sum_j K_{ij}"), "Gram matrix"),
        (chain(r"\phi(a)^\top \phi(b)", "K(a, b)"), "the kernel of phi"),
        (chain(r"a + \underbrace{b c}_{=0}", "a"), "as its brace says"),
        (chain("x^{(p - 1) q}", "x^p"), "conjugate"),
        (
            "Let $b_c$ be 1 if it is in class $c$ and 0 otherwise. "
            + chain(r"\sum_{c=1}^K b_c M", "M"),
            "b is one-hot",
        ),
        (chain(r"x^\top S^\top y", r"x^\top S y", r"\text{($S$ is symmetric)}"), "symmetric(S)"),
        (chain("E[XY]", "E[X]E[Y]", r"(X \text{ and } Y \text{ are independent})"), "independent"),
        (chain("a + b", "1", r"\text{by symmetry, } a = 1 - b"), "a = 1 - b"),
    ],
)
def test_a_custom_is_tried_with_a_doubt(links, text, assumed):
    step = next(link for link in links(text) if link.previous)
    assert any(assumed in entry.doubt for entry in step.given())


def test_a_definition_just_below_is_tried_with_a_doubt(links):
    step = links(chain("2a + 2b", "2s") + "\n\nLet $s = a + b$.")[1]
    assert [entry.doubt for entry in step.given() if "s" in entry.names and entry.doubt] == [
        "s is as line 3 gives it"
    ]


def test_a_definition_far_below_is_not(links):
    step = links(chain("2a + 2b", "2s") + "\n" * 20 + "Let $s = a + b$.")[1]
    assert not any(entry.doubt for entry in step.given())


def test_what_the_text_says_of_the_rows_leaves_no_doubt(given):
    words = r"Let $X \in \mathbb{R}^{n \times d}$ have rows $x_1, \dots, x_n$. "
    assert all(
        sure for said, sure in given(words + f"$${GRAM} = X^\\top X$$").items() if "row" in said
    )


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("Put $u = Qv$, with $Q$ a covariance matrix. $$Q^\\top = Q$$", "psd(Q)"),
        ("Put $u = 2t$ and $f(u) = u^2$. $$f(1) = 1$$", "forall(f(u) = u^2, u, R)"),
        ("**Theorem.** The law of $Y = 2X$ is known.\n\n**Proof.** $$Y + X = 3X$$", "Y = 2*X"),
        (
            r"Let $n_k = \sum_{i=1}^n z_{ik}$. $$\sum_k n_k \ge 0$$",
            "forall(n[k] = sum(z[i, k], i, 1, n), k, R)",
        ),
    ],
)
def test_what_the_words_say_arrives(sure, text, statement):
    assert statement in sure(text)


def test_a_mean_is_said_of_the_head_of_its_phrase(given):
    assert "E[A] = v" in given("The average $A$ of $m$ draws has mean $v$. $$E[2A] = 2v$$")


def test_the_next_sentence_s_conditions_are_not_a_display_s(given):
    assert "z > 1" not in given(r"$$2z = z + z$$ so the slope is flat for $z > 1$.")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        (r"Let $J(q) = q^2$. $$\frac{dJ}{dq} = 2q$$", "diff(J(q), q)"),
        (r"$$\max(a) \le \sum_{j=1}^J |a_j|$$", "sup(a[j], j, 1, J)"),
        (r"$$E_{Y|X}[Y] = X$$", "E[Y | X]"),
        (r"$$E_{s_1, \dots, s_n}[s_1] = 0$$", "over(E[s_1], s)"),
        (r"$$\sum_{i \ne j}^n a_i a_j = 0$$", "sum(sum(a[i]*a[j], j, 1, n where i != j), i, 1, n)"),
        (r"$$\sigma^2 (X^\top X) = V$$", "sigma^2*(X.T @ X)"),
        (r"$$\sup_{a \in A} \sum_{i=1}^m a_i \le \sup_{a \in A} \|a\|$$", "entry(a, i, 1)"),
        (r"$$\arg\max_\theta \prod_{i=1}^n p(x_i | z_i) = 1$$", "p[theta]"),
        (r"$$H(1/2, 1/2) = \ln 2$$", "1/2*ln(1/(1/2))"),
        (r"$$\begin{aligned} c &= \big[ a \\ &\quad b \big] \end{aligned}$$", "a*b"),
        (r"$$\sum_i \sum_{z^{(i)}} f(z^{(i)}) = 1$$", "sum(f(z), z)"),
        (r"$$\log \frac{1}{c} \exp(x) = y$$", "ln(1/c*exp(x))"),
        (r"$$\mathop{\rm arg\,max}_w w^2 = 1$$", "argmax(w^2, w)"),
        (r"$${\sum_{j=1}^n}{\sum_{k=1}^n} a_{jk} = 1$$", "sum(sum(a[j, k]"),
        (r"$$\mathbb{P}[j | x] = 1$$", "density(p, J = j, X = x)"),
        (r"$$\nabla \frac12 (w - y)^2 = w - y$$", "grad(1/2*"),
        (r"$$\max_a Q^\pi(s, a) = 1$$", "sup(Q[pi](s, a), a)"),
        (r"$$\phi(x)^\top \phi(x) = \sum_k \phi_k(x)^2$$", "entry(phi(x), k, 1)"),
        (r"$$w^\top x^{(i)} = \sum_{j=1}^d w_j x_j^{(i)}$$", "entry(x_up[i], j, 1)"),
        (r"$$\sum_i \sum_j z_i z_j = z^\top z$$", "entry(z, j, 1), j, 1, dim)"),
        (r"$$H(X^n W) = H(X^{n-1} W)$$", "X[n] ="),
    ],
)
def test_notation_has_its_usual_meaning(links, text, meaning):
    link = links(text)[-1]
    assert meaning in to_plain(link.typed(link.claim, ()).claim)


def test_a_span_of_an_index_is_no_product(sure):
    assert "n <= N" in sure(r"Fix $n = 1 \dots N$. $$n^2 \le N^2$$")


def test_a_value_of_a_density_is_not_random(links):
    link = links(r"Let $x \sim N(0, 1)$. $$p(x, y) = p(y | x) p(x)$$")[-1]
    assert "random(x)" not in map(to_plain, link.typed(link.claim, link.given()).given)
