# ruff: noqa: E501
import json
from pathlib import Path

import pytest
import sympy

from theorykit import ParseError, parse, parse_latex
from theorykit.formula.sympy import to_sympy
from theorykit.terms import Expr, children, links

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("latex.jsonl").read_text("utf-8").splitlines()
]

SPELLINGS = r"""
\dfrac{a}{b} + \tfrac12 + \frac ab + \frac1n       ~~ a/b + 1/2 + a/b + 1/n
{a \over b} \div c                                 ~~ a/b/c
\frac{a + b \over 2}{c}                            ~~ (a + b)/2/c
e^\frac{1}{2} + \mathrm{e}^{x} + {\rm e}^y         ~~ exp(1/2) + exp(x) + exp(y)
x^ab                                               ~~ x^a*b
x^2_i + x_i^2                                      ~~ x_i^2 + x_i^2
E_\text{in} + E_{\rm in} + E_\mathrm{in} + E_{in}  ~~ E_in + E_in + E_in + E_in
d_{\max} + \lambda_\min + x_{t+1} + n_{1,2}        ~~ d_max + lambda_min + x_t_plus_1 + n_1_2
\hat p(1 - \hat{p})                                ~~ p_hat*(1 - p_hat)
\hat{y}_i - \hat{y_i} + \overline{X}               ~~ y_hat_i - y_hat_i + X_bar
\epsilon' + \epsilon^\prime + h^* + h^{\star}      ~~ epsilon_prime + epsilon_prime + h_star + h_star
\epsilon(1 - x) + n(k + 1)                         ~~ epsilon*(1 - x) + n*(k + 1)
a(b + c) = ab + ac                                 ~~ a*(b + c) = a*b + a*c
p\left(1 - p\right) + q[1 - q]                     ~~ p*(1 - p) + q*(1 - q)
x^2(1 - y) + 2^n(x)                                ~~ x^2*(1 - y) + 2^n*x
\frac{2PR}{P + R}                                  ~~ 2*P*R/(P + R)
\frac{2TP}{2TP + FP + FN}                          ~~ 2*TP/(2*TP + FP + FN)
\frac{tp}{tp + fp}                                 ~~ tp/(tp + fp)
batch\_size + tol + a_ix_i                         ~~ batch_size + tol + a_i*x_i
e^{-tn} + npq                                      ~~ exp(-t*n) + n*p*q
F1 = 2\,Precision\,Recall                          ~~ F1 = 2*Precision*Recall
\text{F1 score} = \text{True Positives}            ~~ F1Score = TruePositives
Error\ Rate = 1 - Accuracy                         ~~ ErrorRate = 1 - Accuracy
\text{Precision } = \textbf{TP} / \mathit{PP}      ~~ Precision = TP/PP
\text{TP}\,\text{TN} - \mathsf{FP} \mathbf{FN}     ~~ TP*TN - FP*FN
{\text{TP}}_1 + {\cal H} + {x}^{2}                 ~~ TP_1 + H + x^2
|\mathcal{X}| \le X                                ~~ abs(X_cal) <= X
\log_2 8 + \log_{10}(x) + \log_2^2 n               ~~ ln(8)/ln(2) + ln(x)/ln(10) + (ln(n)/ln(2))^2
\ln 2n + \log xy + \ln 2|H| + \ln 2\pi\sigma^2     ~~ ln(2*n) + ln(x*y) + ln(2*abs(H)) + ln(2*pi*sigma^2)
\ln 1/\delta + \ln x/\ln y + \log n / n            ~~ ln(1/delta) + ln(x)/ln(y) + ln(n)/n
\ln n! + \ln\sqrt{x} + \ln e^x + \ln(x)^2          ~~ ln(n!) + ln(sqrt(x)) + ln(exp(x)) + ln(x)^2
n \ln 2 \cdot x + ln(x) + nlog(n)                  ~~ n*ln(2)*x + ln(x) + n*ln(n)
\operatorname{exp}(x) + \text{log}(x) + \exp{-x}   ~~ exp(x) + ln(x) + exp(-x)
\min\{a, b, c\} + \max\left[a, b\right]            ~~ min(a, b, c) + max(a, b)
\sqrt[3]{x} + \sqrt2 x                             ~~ x^(1/3) + sqrt(2)*x
\lfloor x \rfloor + \left\lceil x \right\rceil     ~~ floor(x) + ceil(x)
\left| a \left| b \right| \right|                  ~~ abs(a*abs(b))
\bigl\lvert x \bigr\rvert + \vert y \vert          ~~ abs(x) + abs(y)
||a| - |b|| + |a|^2                                ~~ abs(abs(a) - abs(b)) + abs(a)^2
\binom nk + \tbinom{n}{2} + k!(n - k)!             ~~ binomial(n, k) + binomial(n, 2) + k!*(n - k)!
n!= 6                                              ~~ n! = 6
x != 6                                             ~~ x != 6
x \not= 0                                          ~~ x != 0
\sum_{k \ge 0} r^k + \sum_{1 \le j \le n} j        ~~ sum(r^k, k, 0, oo) + sum(j, j, 1, n)
\sum^{n}_{i=1} \sum_{j=1}^i ij + 1                 ~~ sum(sum(i*j, j, 1, i), i, 1, n) + 1
\sum_{k=0}^\infty \frac{1}{2^k} = 2                ~~ sum(1/2^k, k, 0, oo) = 2
10\,000 + 1,000,000 + 0{,}5 + .5 + 2e-3 + 2e - 3   ~~ 10000 + 1000000 + 0.5 + 0.5 + 0.002 + 2*e - 3
\max(1,100)                                        ~~ max(1, 100)
\frac{1}{2} = 50%                                  ~~ 1/2 = 50/100
n 2^n + \frac{1}{2} 3^k                            ~~ n*2^n + 1/2*3^k
|H|2^{-m} + n2^n + k!2^k                           ~~ abs(H)*2^(-m) + n*2^n + k!*2^k
\ln(10\,000)                                       ~~ ln(10000)
a \cdot -b                                         ~~ a*(-b)
x \in [0, 1)                                       ~~ 0 <= x < 1
n \in \mathbb{Z}                                   ~~ n in Z
a \overset{(i)}{\le} b \stackrel{\text{def}}{=} c  ~~ a <= b = c
\boxed{a \le b}                                    ~~ a <= b
\underbrace{a}_{\text{bias}} + \color{red} b       ~~ a + b
$$ a \leq b $$                                     ~~ a <= b
\[ a &lt; b \]                                     ~~ a < b
ε² ≤ δ − x₁                                        ~~ epsilon^2 <= delta - x_1
a \le b \qquad (3)                                 ~~ a <= b
a \le b, \quad \text{by Jensen's inequality}.      ~~ a <= b
a \le b \text{ (union bound)} \nonumber            ~~ a <= b
a \le b % a comment                                ~~ a <= b
\begin{aligned} a &= b \\ &\quad + c \\[2pt] &\le d \end{aligned} ~~ a = b + c <= d
\begin{eqnarray*} a & = & b + \\ && + c \end{eqnarray*} ~~ a = b + c
\left( a + \right. \\ \left. b \right)             ~~ a + b
"""

REFUSED = r"""
a/bc                      ~~ bc        ~~ c
e^{-x^2/2\sigma^2}        ~~ a/bc      ~~ \sigma^2}
\sigma(-x) + \sigma       ~~ sigma(    ~~ \sigma(-x) + \sigma
x^{(i)}                   ~~ index     ~~ x^{(i)}
R_emp                     ~~ '_'       ~~ emp
x^10                      ~~ operator  ~~ 0
2\frac{1}{2}              ~~ mixed     ~~ \frac{1}{2}
\ln|H|/\epsilon           ~~ unclear   ~~ /\epsilon
\ln 2 n                   ~~ unclear   ~~ n
\ln(1 - x)^n              ~~ unclear   ~~ ^n
\ln\frac{a}{b} c          ~~ unclear   ~~ c
\tanh^{-1} x              ~~ inverse   ~~ \tanh^{-1} x
\sum_{k=1}^n k + k^2      ~~ unclear   ~~ \sum_{k=1}^n k + k^2
2{a + b}                  ~~ braces    ~~ {a + b}
{2n}^2                    ~~ braces    ~~ {2n}^2
a(b + c)                  ~~ a(...)    ~~ a(b + c)
2MN                       ~~ one name  ~~ MN
a \pm b                   ~~ \pm       ~~ \pm b
a \approx b               ~~ ≈         ~~ \approx b
1 + x + \dots             ~~ \dots     ~~ \dots
1/3 = 0.33...             ~~ \dots     ~~ ...
x = 0,5                   ~~ 0,5       ~~ 0,5
n!!                       ~~ '!'       ~~ !
1 + \infty                ~~ infinity  ~~ \infty
n \in \mathbb{N}          ~~ n in Z    ~~ \mathbb{N}
\ln x \le x \text{ for } x > 0 ~~ words ~~ \text{ for } x > 0
|2|x| - 1|                ~~ bars      ~~ x| - 1|
\frac{1}{2                ~~ closed    ~~ {2
"""


def rows(table):
    return [[cell.strip() for cell in line.split("~~")] for line in table.strip().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_textbook_formulas_keep_their_meaning(case):
    got, want = parse_latex(case["latex"]).tree, parse(case["plain"]).tree
    if isinstance(want, Expr):
        pairs = [(got, want)]
    else:
        pairs = list(zip(children(got), children(want), strict=True))
        assert [link.sign for link in links(got)] == [link.sign for link in links(want)]
    for a, b in pairs:
        assert a == b or sympy.expand(to_sympy(a) - to_sympy(b)) == 0


@pytest.mark.parametrize(("latex", "plain"), rows(SPELLINGS))
def test_spellings(latex, plain):
    assert parse_latex(latex) == parse(plain)


@pytest.mark.parametrize(("latex", "reason", "rest"), rows(REFUSED))
def test_what_is_unknown_or_ambiguous_is_refused_at_its_place(latex, reason, rest):
    with pytest.raises(ParseError) as refusal:
        parse_latex(latex)
    assert reason in refusal.value.reason
    assert latex[refusal.value.position :] == rest
