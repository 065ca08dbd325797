# ruff: noqa: E501
"""Each row of the table of rules, and right notes that a careless checker would flag.

Each line gives the outcomes (p proved, c conditional, t tested, S suspect, s skipped), then the note.
"""

import pytest


def rows(table):
    return [line.split(maxsplit=1) for line in table.strip().splitlines()]


RULES = r"""
s    $\sum_{k=1}^n k < \infty$
s    $\ln(-1 - x^2) \le 0$
s    $1/0 = 1$
p    $\sum_{k=0}^\infty 2^{-k} = 2$
pSp  $2^{10} = 1024$, $2^{10} = 1042$, $\binom{5}{2} < 11$
pppS $2/3 = 0.67$, $0.67 = 2/3$, $2/3 \approx 66.7\%$, $2/3 = 0.68$
sSS  $2/3 \approx 0.666$, $2/3 = 0.666$, $2/3 \approx 0.668$
pS   $e^{-10} \approx 4.5 \times 10^{-5}$, $e^{-10} \approx 4.5 \times 10^{-4}$
ppS  $10 \ln 20 \approx 30$, $2^{10} \approx 1000$, $10 \ln 20 \approx 300$
ssss $n = 0$, $\delta > 0$, $TPR = 3/4$, $|H| \ge 1$
pS   $$PPV = \frac{tp}{tp + fp}$$ $$FPR = \frac{FP}{FP + TP}$$
pS   $$F_1 = \frac{2 \cdot Precision \cdot Recall}{Precision + Recall}$$ $$F_1 = \frac{Precision \cdot Recall}{Precision + Recall}$$
p    $$F_\beta = (1 + \beta^2) \frac{\text{precision} \cdot \text{recall}}{\beta^2 \text{precision} + \text{recall}}$$
S    $$F_\beta = (1 + \beta^2) \frac{\text{precision} \cdot \text{recall}}{\beta \, \text{precision} + \text{recall}}$$
pS   $$F_1 = \frac{2}{1/PPV + 1/TPR} = \frac{TP}{2TP + FP + FN}$$
p    $$\text{Recall} = \frac{\text{True Positives}}{\text{True Positives} + \text{False Negatives}}$$
p    $$MCC = \frac{TP \cdot TN - FP \cdot FN}{\sqrt{(TP+FP)(TP+FN)(TN+FP)(TN+FN)}}$$
ppp  $$\text{Recall (TPR)} = \frac{T P}{T P + F N}$$ $$F P R = \frac{F P}{F P + T N}$$ $$F_1 \text{ score} = \frac{2TP}{2TP + FP + FN}$$
ps   $$1 + 1 = 2$$ $$\text{\# of them} = 3$$
SS   $Recall = \frac{TP}{TP + FP}$ and $Precision = \frac{TP}{TP + FN}$
Ss   $$ACC = \frac{TP}{n}$$ $$TNR = \frac{TN}{N}$$
ps   $TPR + FNR = 1$, $TPR + FPR = 1$
S    $$\text{Precision} = \text{Sensitivity}$$
SSs  $\Pr(A) \le 1 + \delta$, $2 e^{n} \ge \mathbb{P}[A]$, $\Pr(A) \le 2 e^{-n}$
SSS  $\operatorname{Pr}\{A\} \le 2$, $\underset{S}{\Pr}[A] \le 2$, $P(\text{error}) \le 2$
pS   $\Pr[A] \le 1$, $P(A \cup B) = 1.2$
sp   $$|H| e^{-\epsilon m} \le \delta \iff m \ge \frac{1}{\epsilon} \ln \frac{|H|}{\delta}$$
sS   $$x > 1 \iff x^2 > 4$$
sp   $$x^2 > 1 \impliedby x - 1 > 0$$
ssp  $$a > 0, b > 0 \implies a + b > 0$$
sp   $2x \le y$ $\Rightarrow$ $4x \le 2y$
sp   $$R(h) - \hat R(h) \le \epsilon \implies R(h) \le \hat R(h) + \epsilon$$
sS   $$R(h) \le \epsilon \implies R(h) \le \epsilon/2$$
sp   If $e^{-\epsilon n} \le \delta$, **then** $n \ge \ln(1/\delta)/\epsilon$.
sS   $$e^{-\epsilon n} \le \delta$$ Thus, $$n \le \ln(1/\delta)/\epsilon$$
sp   $$e^{-\epsilon n} \le \delta$$ So $$n \ge 2\ln(1/\delta)/\epsilon$$
ss   $$e^{-\epsilon n} \le \delta$$ Unlike that, $$n \le \ln(1/\delta)/\epsilon$$
ppp  $1 + x \le e^x$, $(a + b)^2 = a^2 + 2ab + b^2$, $R(h) \le R(h) + \epsilon$
SS   $e^x < x$, $(1 - \epsilon)^n > 1$
SS   $1 + x < e^x$, $a^2 + b^2 > 2ab$
sss  $(a + b)^2 = a^2 + b^2$, $x \le y$, $y = mx + c$
pp   $\frac{1}{1 + e^{-x}} \in (0, 1)$
ps   $$\sqrt{x^2} = x \quad \text{for all } x \ge 0$$
ps   $$\sqrt{x^2} = x, \qquad x \ge 0$$
ps   $$\sqrt{x^2} = x \quad (x \ge 0)$$
ps   $$\sqrt{x^2} = x \quad \forall x \in [0, 1]$$
ps   $$\sqrt{xy} \le \frac{x + y}{2} \text{ if } x, y > 0$$
Ss   $$\ln x < x - 1 \text{ for $x > 0$}$$
ps   $$\forall x \ge 0: \sqrt{x^2} = x$$
pps  $$\begin{aligned} 1 - y &\le e^{-y} & (x^2 \ge 0) \\ &\le 2e^{-y} \end{aligned}$$
sssp $$\mathbf{x} = \Pr[A] \le e^{-\epsilon m} \le \delta \iff -\epsilon m \le \ln \delta$$
pp   $$(a + 1)^2 = a^2 + 2a + 1$$ $$\ge 2a + 1$$
pp   $$\begin{aligned} 1 + x &\le e^x && \text{(convexity)} \\ &\le 2e^x && \text{trivially} \end{aligned}$$
pps  $$\begin{aligned} \sqrt{x^2} &= x && \text{since } x \ge 0 \\ &\le x + 1 \end{aligned}$$
pp   $$\begin{aligned} x + x &= 2x & y + y &= 2y \end{aligned}$$
p    $$\begin{aligned} (a + b)^2 &= a^2 + b^2 \\ &\quad + 2ab \end{aligned}$$
pp   $$\begin{aligned} 2 &= 1 + 1 \\ -1 &< 0 \end{aligned}$$
sps  $$\sup_h R(h) \le \sum_i x_i \le \sum_i x_i + \epsilon \le O(n)$$
s    $O(n) \le O(n) + 1$
p    $\|w\|^2 + \|v\| \ge 0$
"""

RIGHT_NOTES = r"""
For $x > 0$ we have $\ln(1 + x) < x$.
We have $1 + x < e^x$ whenever $x \ne 0$.
For positive $x$, $$1 + x < e^x$$
If $x > 0$ then $1 + x < e^x$.
$$1 + x < e^x \quad \text{unless x is zero}$$
$$1 + x < e^x \quad \forall x \in \mathbb{R} \setminus \{0\}$$
Let $a > 0$. Now $$ax \le b \implies x \le b/a$$
$$2e^{-2nt^2} \le \delta \implies t \ge \sqrt{\frac{\ln(2/\delta)}{2n}}$$
$$e^{-\epsilon n} \le 0.05 \implies n \ge 2.996/\epsilon$$
$$x = 2y \implies z = 4y$$
Let $x = 2y$. Then $z = 4y$.
When $n = 0$ we get $2^n = 1$.
For $\delta > 1$ we have $\delta^2 > \delta$.
$\log 8 = 3$ bits, and $\log 1000 = 3$ digits.
$H = -\frac12 \log \frac12 - \frac12 \log \frac12 = 1$
$1 + 1 = 0 \pmod 2$ and $1 + 1 = 0 \quad (\text{mod } 2)$ and $7 \equiv 2$
$1 \text{ km} = 1000 \text{ m}$ and $1\,\mathrm{km} = 1000\,\mathrm{m}$
$7 / 2 = 3 \text{ remainder } 1$
$\frac{1}{2} = 0,5$ and $\frac{1}{3} = 0.333\ldots$ and $\frac13 = 0.\overline{3}$
$\frac{30}{40} \times 100 = 75\%$
$$\text{Precision} = \frac{TP}{TP + FP} \times 100$$
$\frac{2 \times 0.67 \times 0.50}{0.67 + 0.50} = 0.571$
$10 \ln 200 = 53$ and $2^{-100} \approx 0$ and $\sqrt{2} \approx \frac{7}{5}$
$i^2 = -1$ and $e^{i\pi} + 1 = 0$
Set $t = t + 1$ and $k := k + 1$ and $w \leftarrow w + 1$ and $c += 1$.
With a prior $0 < \pi < 1$, say $\pi = 0.3$, we have $1 - \pi = 0.7$.
The error is $e = 0$.
On the diagonal $TPR = FPR$, and at break-even $\text{precision} = \text{recall}$.
$F_1 = F_0 + 1$, $NPV = C/r$ and $F_1 + 1 > 3$
$P(x) \le 2^n$ for the polynomial, and the density $p(x) = 2$.
$\mathbf{A}\mathbf{B} \ne \mathbf{B}\mathbf{A}$ and $AB \ne BA$ and $A B \neq B A$
$\{x\} \ne x$ and $\{0\} \ne 0$
$f(x + y) \ne f(x) + f(y)$
$\frac{d}{dx} x = 1$ and $\frac{dx}{dx} \ne x$
$1 + 1 \overset{?}{=} 3$ and $1 \not< 0$ and $1 \nleq 0$
$0 \log 0 = 0$ and $0! = 1$ and $x != x + 1$
$$f(x) = \begin{cases} 1 & x > 0 \\ 0 & \text{otherwise} \end{cases}$$
$$\begin{aligned} 6 &= 1 + 2 \\ &\quad (3) \cdot 1 \end{aligned}$$
$$\begin{aligned} 6 &= 9 - 2 && \text{(a)} \\ &\quad - 1 \end{aligned}$$
$$x > 0 \text{ or } x^2 < 0$$
$$\left[\begin{array}{c} 1 \\ -1 \end{array}\right] \ne 0$$
$$3 = 1 + 1$$ $$+ 1$$
$3 = 1$ + $2$
$$FP = FN \implies Precision = Recall$$
$$Precision = Recall \implies TP \cdot FP = TP \cdot FN$$
When $TN = 0$, $$Accuracy = \frac{TP}{TP + FP + FN}$$
$3/4 = 75$%, and $1 = 0$, a contradiction.
$$\text{Accuracy} = \frac{TP + TN}{12}$$
$$PPV = \frac{TP}{TP + FP} \; TPR = \frac{TP}{TP + FN}$$
$$\begin{aligned} 2 &= 1 + 1 & 4 &= 2 + 2 \\ &= 2 & &= 4 \end{aligned}$$
$1 = 1, 2, 3$ and $2 \times 2 = 2, 4$
$\sum_{i=1}^n f(i) \ne n f(i)$
"""


@pytest.mark.parametrize(("expected", "note"), rows(RULES))
def test_rules(outcomes, expected, note):
    assert outcomes(note) == expected


@pytest.mark.parametrize("note", RIGHT_NOTES.strip().splitlines())
def test_right_notes_raise_no_alarm(codes, note):
    assert codes(note) == []


@pytest.mark.parametrize(
    "note",
    [
        r"$\sum_{i=1}^n f(i) = n f(i)$",
        r"$\sum_{i=1}^n x_i = n x_i$",
        r"$f(x + y) = fx + f(y)$",
        r"$\mathbf{A}\mathbf{B} = \mathbf{B}\mathbf{A}$",
        r"$x^{(i)} x^{(j)} = x^{i + j}$",
        r"$P(x) \le 1$",
        r"$\underset{S}{\Pr}[A] = \underset{T}{\Pr}[A]$",
        r"$||a b|| = ||a|| \, ||b||$",
    ],
)
def test_a_misreading_proves_nothing(outcomes, note):
    assert outcomes(note) == "s"


def test_a_wrong_metric_gets_the_right_formula_and_a_matrix(check):
    (finding,) = check(r"$$\text{Recall} = \frac{TP}{TP + FP}$$")
    assert "TP/(TP + FN)" in finding.reason
    matrix = {name: int(count) for name, count in finding.counterexample.items()}
    assert matrix.keys() == {"TP", "FN", "FP"}
    assert matrix["TP"] > 0
    assert matrix["FN"] != matrix["FP"]


def test_the_basis_names_conventions_and_the_earlier_line(check):
    _, step = check(
        "$$e^{-\\epsilon n} \\le \\delta$$\nHence\n$$n \\ge \\ln(1/\\delta)/\\epsilon$$"
    )
    assert {"line 1", "convention 0 < epsilon < 1", "where defined"} <= set(step.basis)


@pytest.mark.parametrize(
    ("note", "said"),
    [
        (r"$x > 1 \implies x > 2$", "only the converse holds"),
        (r"$2x > y^2$, so $x > y^2$", "it is sufficient for line 1"),
        (r"$x > y^2$, so $2x > y^2$", "it follows from"),
        (r"$1 - y < e^{-y}$", "the sides are equal at y = 0; use <="),
        (
            r"Hence $\mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y]$.",
            "under a hypothesis that the text does not state",
        ),
        (r"Hence $a + b = 2c$.", "a, b, c stand on one side only"),
        (r"$2y \le 3x$", "'theorykit: let x = ...'"),
    ],
)
def test_the_reason_says_what_to_do(check, note, said):
    assert said in check(note)[-1].reason


@pytest.mark.parametrize("sign", [">", r"\ge"])
@pytest.mark.parametrize("some", [r"\exists h \in H:", r"\max_{h \in H}", r"\sup_{h \in H}"])
def test_the_union_bound_is_proved_however_it_is_written(outcomes, some, sign):
    event = rf"|\hat R(h) - R(h)| {sign} \epsilon"
    assert outcomes(rf"Thus $$\Pr[{some} {event}] \le \sum_{{h \in H}} \Pr[{event}]$$") == "p"


def test_an_identity_that_holds_term_by_term_is_proved(outcomes):
    pascal = r"\left[\binom{m-1}{i} + \binom{m-1}{i-1}\right] = \sum_{i=1}^d \binom{m}{i}"
    assert outcomes(rf"Thus $$\sum_{{i=1}}^d {pascal}$$") == "p"


@pytest.mark.parametrize("note", [r"Hence $$P(A) > 0$$", r"Hence $$P(A \cap B) < P(A)$$"])
def test_a_chance_may_be_zero(outcomes, note):
    assert outcomes(note) in ("s", "S")


def test_a_series_that_diverges_under_the_text_is_not_tested(check):
    note = r"Returns are inflated: $g \ge 1$. $$\sum_{t=0}^\infty g^t = \frac{1}{1 - g}$$"
    assert (check(note)[-1].verdict, check(note)[-1].cause) == ("skipped", "no-value")
