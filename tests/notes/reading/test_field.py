"""The field's standard notation and conventions, where a text does not define its own."""

import pytest

import theorykit as tk


def last(*rows):
    chain = r" \\ &= ".join(rows)
    text = rf"The mean of a random variable: $$\begin{{aligned}} S &= {chain} \end{{aligned}}$$"
    return tk.check_text(text).results[1]


@pytest.mark.parametrize(
    ("rows", "basis"),
    [
        ((r"\mathrm{SD}[X]^2", r"\mathrm{Var}[X]"), "SD is the standard deviation"),
        ((r"\sqrt{2\pi\sigma^2}", r"\sqrt{2\pi}\sigma"), "convention sigma > 0"),
        ((r"\int_0^x e^{-z} \, dz", "1 - e^{-x}"), "convention x >= 0"),
        ((r"(x/c)^{a}", r"x^a c^{-a}"), "convention c > 0"),
        ((r"E[(aX - E[aX])^2]", r"E[(aX - aE[X])^2]", r"a^2 \mathrm{Var}[X]"), "a as a constant"),
    ],
)
def test_a_proof_names_what_it_takes_as_usual(rows, basis):
    found = last(*rows)
    assert found.verdict == "proved"
    assert basis in found.basis


@pytest.mark.parametrize(
    "rows",
    [
        (r"\sqrt{\sigma^2}", r"\sigma"),
        (r"\int_0^x |z| \, dz", "x^2/2"),
        ("(x^2)^a", "x^{2a}"),
        ("(x^a)^b", "x^{ab}"),
        ("|x|^a", "x^a"),
        (r"\sqrt{x^{2n}}", "x^n"),
        ("(a-b)^n", "(b-a)^n"),
        ("(-x)^n", "x^n"),
    ],
)
def test_no_convention_proves_what_a_sign_or_a_shift_would_break(rows):
    assert last(*rows).verdict != "proved"


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        (
            r"A density: $$\frac{d}{dy} F_X(2y) = 2 f_X(2y)$$",
            "forall(diff(F_X(t), t, x) = f_X(x), x, R)",
        ),
        ("Let $g$ be the sigmoid. $$g(a) + g(-a) = 1$$", "forall(g(x) = 1/(1 + exp(-x)), x, R)"),
        (r"Let $y$ be one-hot. $$\sum_{k=1}^K 2y_k = 2$$", "sum(y[k], k, 1, K) = 1"),
        (r"$$\sum_{i=1}^n (x_i - \bar x) = 0$$", "x_bar = sum(x[i], i, 1, n)/n"),
        (r"$$P(X \le x) + P(X > x) = 1$$", "constant(x)"),
    ],
)
def test_usual_notation_has_its_usual_meaning(sure, text, statement):
    assert statement in sure(text)
