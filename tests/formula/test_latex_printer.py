import pytest

from theorykit import parse


@pytest.mark.parametrize(
    ("plain", "latex"),
    [
        ("TP/(TP + FN)", r"\frac{TP}{TP + FN}"),
        ("TP*TN - 2*FP", r"TP \cdot TN - 2FP"),
        ("abs(H)*exp(-epsilon*n)", r"|H| e^{-\varepsilon n}"),
        ("4*(1 - epsilon/4)^n", r"4\left(1 - \frac{\varepsilon}{4}\right)^{n}"),
        ("exp(-x^2/2)", r"e^{-x^{2}/2}"),
        ("p*(1 - p) <= 1/4", r"p(1 - p) \le \frac{1}{4}"),
        ("f*(x + y)", r"f \cdot (x + y)"),
        ("n*ln(2/delta) + ln(1 + x)", r"n \ln \frac{2}{\delta} + \ln(1 + x)"),
        ("ln(x)*y + ln(x)^2", r"\ln x \cdot y + (\ln x)^{2}"),
        ("2*3^k", r"2 \cdot 3^{k}"),
        ("sum(x^k/k!, k, 0, oo)", r"\sum_{k=0}^{\infty} \frac{x^{k}}{k!}"),
        ("y_hat_i - E_out", r"\hat{y}_{i} - E_{\mathrm{out}}"),
        ("n in Z", r"n \in \mathbb{Z}"),
    ],
)
def test_formulas_are_set_as_in_a_textbook(plain, latex):
    assert parse(plain).latex() == latex


def test_a_notebook_typesets_a_formula():
    assert parse("x^2")._repr_latex_() == r"$\displaystyle x^{2}$"


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("2*X.T @ (X @ w - y)", r"2X^{\top}(X w - y)"),
        ("grad(trace(inv(A).T), A)", r"\nabla_{A} \operatorname{tr}((A^{-1})^{\top})"),
        ("hadamard(a + b, c) @ row(X, i)", r"((a + b) \odot c) X_{i, :}"),
        ("density(p, X = x, Y = y)", r"p(X = x \mid Y = y)"),
        ("argmin(f(w), w, space(d, 1))", r"\arg\min_{w \in \mathbb{R}^{d}} f(w)"),
        ('"error in %"', r"\text{error in \%}"),
        ("`a$b`", r"\text{a\$b}"),
        (r'"\input{x}"', r"\text{\textbackslash{}input\{x\}}"),
        ('"<b>}"', r"\text{\textless{}b\textgreater{}\}}"),
        (r'"\lim_{n} a_n"', r"\lim_{n} a_n"),
    ],
)
def test_matrices_and_quoted_names(text, latex):
    assert parse(text).latex() == latex
