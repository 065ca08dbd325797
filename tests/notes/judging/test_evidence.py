"""Right lines that are false on numbers as they are read, and the signals that spare them."""

from pathlib import Path

import pytest

from theorykit.notes.judging.case import Record
from theorykit.notes.judging.warning import suspicions
from theorykit.notes.reading.passages.document import read_document
from theorykit.notes.sources.documents import load
from theorykit.notes.sources.settings import Settings

#: A signal against a slip, and a right note that shows it.
SPARED = r"""
unread ~~ By the usual trick, $$f(x) = g(x) + h(x)$$
short ~~ So $a b = c$.
unasserted ~~ The region $x^2 + y^2 < 2xy + 1$ is shaded.
new ~~ The recurrence becomes $$2n a_n = (n + 3) a_{n-2}.$$
start ~~ So $$\langle x - h, x - h \rangle = \langle x, x \rangle - \langle h, h \rangle.$$
unexplained ~~ We have $$u = A r^n + B s^n = A + B s^n.$$
chances ~~ By symmetry, we have $$P(Z \ge -z) = P(Z \le z) = u.$$
described ~~ Both $A$ and $B$ are circulant, so $$(AB)^\top = A^\top B^\top$$
undone ~~ With fair signs, $$R = \max_h -s f(h) = \max_h s f(h)$$
announced ~~ Constants are absorbed as we go, so $$S = w - 2t(w - y) = w - tw + ty$$
absorbed ~~ The constant $C$ may change from line to line. $$Cx + Cx = 2Cx = Cx$$
contrary ~~ Suppose that $|f(h) - g(h)| > t$. A good one thus has $|f(h) - g(h)| \le t$.
vanishing ~~ Picking $y = v$, we have $$0 \ge v^2 + w^2.$$
values ~~ So $$a = \min(\frac{w(x - 1)}{w(x)}, 1) = \min(2, 1).$$
zero ~~ So $$0 = 2(f(a) - b) = -b + f(a)$$
usual ~~ We get $$m = \frac{pq}{(1 - q)^2} = \frac{q}{p}.$$
split ~~ Let $w(t+1) = w(t) + y x$. Then $$S = w^T (t+1) v = w^T (t) v + y x^T v$$
braced ~~ So $$V = E[(X + Y)^2] - \underbrace{E[X + Y]^2}_{0} = E[X^2 + 2XY + Y^2].$$
""".strip().splitlines()

RIGHT = r"""
At a steady state we have $x_{t+1} = x_t$.
Each tiling ends in one of two ways. So $$f_n = f_{n-1} + f_{n-2}.$$
Thus $$|e_k| \le \frac{1}{q_k q_{k+1}} \le \frac{1}{q_k^2}.$$
The system is $$\begin{aligned} u^2 - u &= 0 \\ u + v &= 1 \end{aligned}$$
Therefore $Y(\omega_1) = 1$ and $Y(\omega_2) = 1$.
We glue the parts $t \le T$ and $t > T$.
Exactly one of $a < b, a = b, b < a$ holds.
The characteristic equation is $r^2 + 9 = 0$.
Substituting gives $$7m e^{mx} - 2e^{mx} = 0.$$
The mass function is $$P(X = k) = \binom{n}{k} p^k q^{n-k}.$$
We have $$P(a \le X \le b) = P(X \le b) - P(X \le a) = 1/2.$$
We have $$f(x) = 1 \\ fg(x + h) = f(x + h) g(x + h).$$
Then $$1 = b + a^2 \implies a = \sqrt{1 - b}.$$
We require $s < t \implies I(s) > I(t)$.
So $$0 \cdot d = 1 \implies 0 = 1.$$
We find $S = 1310 = 36.2^2$.
The rate converges to $\pi = 3$.
The first agent has $\hat p_1^0 = 1/5$.
The prior has $\pi(0.3) = 0.5$.
There are $\binom{59}{6} \approx 45 \text{ million}$ tickets.
First, we have $y(a + b) = 1$. Second, we have $y(a + b) = 1/2$.
We get $$s = \sqrt{\frac{Q}{n - 2}} = \sqrt{\frac{0}{2}}.$$
Let $X \sim U(a, b)$. Then $$M = E[e^{tX}] = \frac{e^{tb} - e^{ta}}{t(b - a)}.$$
So $$d = \frac{\|v^t r\|}{\|v^t\|} = \frac{\|v^t r\|}{\|v\|}.$$
So $$V = \mathbb{E}(aX)^2 - c^2 = \mathbb{E}(a^2 X^2) - c^2.$$
So $E(X) = E(E(X \mid M)) = E(M) = \mu$.
Take $n = 8$ and $p = 0.7$. Now there are 40 people, and so $$\mu = np = 40 \times 0.7.$$
The mean is $200 \times 9.7 = 1941$.
Hence $$\text{poly} \times \text{poly} = \text{poly}.$$
Let $\delta = 2k e^{-2ng}$. For this, it suffices that $$n \ge \frac{1}{2g} \ln \frac{2k}{\delta}.$$
The density is $$f(x) = 500^a a x^{-a-1}.$$
With floor division, $$1 / 2 = 0.$$
From the boundary condition we have $$Bm - m^2 = 1 + B(m - 1) - (m - 1)^2 = c.$$
Let $k_2 = 1$ and $k_4 = k_2 / 3$. So $$k_1 = k_2 / 4 + k_4 = 1/4 + k_4.$$
We get $$\frac{28}{60} = 28 \text{ minutes}.$$
The share is $1/6 = 16\frac{2}{3}\%$.
$$\begin{aligned} \text{mean(a)} &= 2.3 \\ \text{SE(mean(a))} &= 1.6 / 10 \end{aligned}$$
It may give $h(x) > 1 + c \; or \; < c$.
So $\mathrm{Var}(Y) = \pi(1 - \pi)$.
The line $y = x$ is near the curve, so $y = \log(x)$ is near it.
With $A = 1$ and $B = 1$ before, the conditions give $(A + B)/2 = 0$.
So $$P(N) = \frac{1}{1000}.$$
We have $P[x = 1] = \frac12 + \frac12 \pi$.
So $$w = y^T (Z^T Z + I)^{-T} y = y^T (Z^T Z + I)^{-1} y.$$
It may be that we get $v^{u_k} = v^{u_{k+1}}$.
We find $\frac{\log 132464}{\log 68} \approx 2.7951284873613815$.
$$f(n/b) \le \frac{c}{a} f(n) \implies f(n) \le \frac{c}{a} f(bn)$$
$$\begin{array}{rcrr} x & - & y & \le 8 \\ -x & - & y & \le -3 \\ -x & + & y & \le 2 \end{array}$$
It is $\infty$ for $\nu > 2$, and undefined for $$1 < \nu \le 2$$
We have $\pi P = \pi$. So $\mu = \pi P^n = \pi$.
So $$S = y \underbrace{\int_0^1 p(f) \, df}_{=1} = y.$$
So $$\int_a^b g(t)^2 \, dt = \int_a^b h(t) g(t) \, dt.$$
As $S$ is idempotent, $$f = S(Sy + e) = Sy + Se.$$
So $$v = \mathrm{Cov}(X, X) = X \cdot X.$$
So $$m = E[\frac{X}{X + Y}] = \frac{E[X]}{E[X + Y]} \quad \text{in this setting}$$
So $$m = E(\operatorname{Beta}(2, 1)) = \frac{2}{2 + 1}.$$
We get $100 \ \% \ 30 = 10$.
Let $u = x^n$. Then $du = n x^{n-1} dx$.
So $$2 a + b \ge 0 \implies 1 \ge b \ge -2a.$$
We took $c = 4$. Then we took $$c = 5 \qquad \frac{1}{c} = \frac{2}{10}.$$
We find $$f'(x) = 24x - 36x^2,$$ so the maximum is at $x = \frac23$.
So $P(\cap_{i=1}^m v_i > 0) = \prod_{i=1}^m P(v_i > 0) = q^m$.
So $$S = \sum_{k=0}^n P(k) t^k = \sum_{k=0}^n \binom{n}{k} d^k (1 - d)^{n-k} t^k$$
The estimate has precision $h = c + n$.
""".strip().splitlines()


@pytest.mark.parametrize(("name", "text"), [line.split(" ~~ ") for line in SPARED])
def test_a_signal_spares_its_example(codes, oracle, name, text):
    links = read_document(load(text, Path("notes.md"), Settings(Path.cwd()))).items
    record = Record(oracle, proofs=False)
    weighed = (x for link in links if link.readings for x in suspicions(record.case(link)))
    assert name in {signal.name for found in weighed for signal in found.signals}
    assert codes(text) == []


@pytest.mark.parametrize("text", RIGHT)
def test_it_is_not_flagged(codes, text):
    assert codes(text) == []


@pytest.mark.parametrize(
    "text",
    [
        r"We have $$m = \sum_{i=1}^n \frac{1}{n} = 2.$$",
        r"We have $$S = (x_{k+1} - x_k)^2 = x_{k+1}^2 - x_k x_{k+1} + x_k^2.$$",
        r"Then $$x^2 = 4 \implies x = 3.$$",
        r"We find $S = 1310 = 37.2^2$.",
        r"The mass function is $$P(X = k) = \binom{n}{k} p^k q^{n+k}.$$",
    ],
)
def test_a_slip_of_like_shape_is_flagged(check, text):
    assert any(link.code for link in check(text))


@pytest.mark.parametrize("text", [r"Then $n \in V \setminus S$.", r"So $y_0, \ldots, y_t = y^t$."])
def test_a_link_without_two_sides_is_a_condition(check, text):
    assert {link.verdict for link in check(text)} == {"skipped"}


def test_a_sequence_is_defined_at_every_subscript(check):
    text = r"Let $T_N = \sum_{k=1}^N a_k$. Then $$T_{n+1} - T_n = a_{n+1}.$$"
    assert check(text)[-1].verdict == "proved"


def test_each_side_of_a_short_chain_has_its_value(check):
    text = "Note that $g(0) = g'(0) = 0$. So $$g(0) + u g'(0) + u^2 = u^2.$$"
    assert check(text)[-1].verdict.is_checked


def test_a_root_does_not_define_its_function(check):
    assert check("We have $f(x) = 0$. Hence $f(y) + 1 = 1$.")[-1].verdict == "skipped"


def test_a_wrong_number_is_reported_once(check):
    found = check(
        r"So $$r = \tfrac{1}{3} - \tfrac{1}{4} = \tfrac{1}{21} = 0.083.$$ And $2r = 0.1$."
    )
    assert [link.source for link in found if link.code] == [
        r"\tfrac{1}{3} - \tfrac{1}{4} = \tfrac{1}{21}"
    ]
