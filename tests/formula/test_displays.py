# ruff: noqa: E501
"""Formulas as notes hold them: their statements, and the fair readings of each side."""

import random
from contextlib import suppress

import pytest

from theorykit import ParseError, TheorykitError, parse, parse_latex
from theorykit.formula.formula import Formula
from theorykit.formula.latex import Environment, parse_display, pieces
from theorykit.formula.latex.resolving import strict_reader
from theorykit.formula.names import is_opaque
from theorykit.formula.plain import to_plain
from theorykit.terms import number

#: Each is read alike in notes and by `parse_latex`.
TERMS = r"""
\int_0^1 \int_0^1 xy \quad dx \quad dy         ~~ integral(integral(x*y, x, 0, 1), y, 0, 1)
{{n - 1} \choose {k - 1}} {{a + b} \over {c + 1}} ~~ binomial(n - 1, k - 1)*((a + b)/(c + 1))
\sum_{i_1=1}^n x_{i_1}                         ~~ sum(x[i_1], i_1, 1, n)
\sum_{i=1}^n x_i + x_{n+1} + x_1               ~~ sum(x[i], i, 1, n) + x[n + 1] + x_1
\sum_{i,j=1}^n a_{ij} E_{out}                  ~~ sum(sum(a[i, j]*`E_out`, j, 1, n), i, 1, n)
\sum_{\substack{i=1 \\ i \ne k}}^n q_i         ~~ sum(q[i], i, 1, n where i != k)
\sum_{1 \le i < j \le n} x_i x_j               ~~ sum(sum(x[i]*x[j], j, i + 1, n), i, 1, n)
\sum_{x, y} p(x, y) \log p(y \mid x)           ~~ sum(sum(p(x, y)*ln(p(y | x)), y), x)
\sum_{h \in \mathcal{H}} h(x^{2})              ~~ sum(h(x^2), h, H)
\sum_{i=1}^m (y^{(i)})^2                       ~~ sum(y[i]^2, i, 1, m)
\prod_{k \in [K]} q_k^{c_k}                    ~~ prod(q[k]^c[k], k, 1, K)
x_1 + x_2 + \dots + x_n                        ~~ sum(x[i], i, 1, n)
c + \frac{x_1}{n} + \cdots + \frac{x_n}{n}     ~~ c + sum(x[i]/n, i, 1, n)
1 + 3 + \dots + (2n - 1)                       ~~ sum(2*i - 1, i, 1, n)
1 + r + r^2 + \dots + r^{n-1}                  ~~ sum(r^i, i, 0, n - 1)
1 + x + \frac{x^2}{2!} + \frac{x^3}{3!} + \dots ~~ sum(x^i/i!, i, 0, oo)
y - y^2/2 + y^3/3 - \dots                      ~~ sum((-1)^(i + 1)*(y^i/i), i, 1, oo)
n (n - 1) \cdots (n - k + 1)                   ~~ prod(i, i, n - k + 1, n)
\max\{x_1, \dots, x_n\}                        ~~ sup(x[i], i, 1, n)
\inf_{\lambda > 0} \phi(\lambda)               ~~ inf(phi(lambda), lambda, R where lambda > 0)
\mathbb{E}X^2 - \mathbb{E}X \, \mathbb{E}Y     ~~ E[X^2] - E[X]*E[Y]
\mathrm{E}\left( |X| \,\middle|\, Y \right)    ~~ E[abs(X) | Y]
\mathbb{V}[X] + \operatorname{Cov}(X, Y)       ~~ Var[X] + Cov[X, Y]
\mathbb{E}_{(x, y) \sim D}[f(x, y)]            ~~ mean(mean(f(x, y), y, law(D, x)), x, law(D))
\Pr_{x \sim D}[h(x) \ne y]                     ~~ mean(1[h(x) != y], x, law(D))
\mathbb{E}_S[L]                                ~~ over(E[L], S)
\langle \ln q(x) \rangle_{p(x)}                ~~ mean(ln(q(x)), x, law(p))
P(A \cap B^c \mid C) + P(1 - P)                ~~ Pr[A and not B | C] + P*(1 - P)
P(A_1 \cup \dots \cup A_n)                     ~~ Pr[exists(A[i], i, 1, n)]
\Pr[\exists h \in H : L(h) = 0, X \in [0, 1)]  ~~ Pr[exists(L(h) = 0 and (0 <= X and X < 1), h, H)]
P(X > 0 \text{ or } Y > 0)                     ~~ Pr[X > 0 or Y > 0]
\mathbb{1}_{\{x > 0\}} + \mathbf{1}[x = y] + [y = k] ~~ 1[x > 0] + 1[x = y] + 1[y = k]
\mathbb{1}_A(x) + \mathbb{I}_B                 ~~ 1[x in A] + 1[event(B)]
\begin{cases} 1 & \text{if } x > 0, \\ 0 & \text{otherwise} \end{cases} ~~ if(x > 0, 1, 0)
\left\{ \begin{array}{ll} 1, & x > 0 \end{array} \right. ~~ if(x > 0, 1, 1/0)
\int_0^1 \int_0^x x + y \, dy \, \mathrm{d}x   ~~ integral(integral(x + y, y, 0, x), x, 0, 1)
\left[ x^2 \right]_{x=a}^b                     ~~ b^2 - a^2
\left. \frac{d}{dt} M(t) \right|_{t=0}         ~~ diff(M(t), t, 0)
\frac{\partial^2 f(x, y)}{\partial x^2}        ~~ diff(diff(f(x, y), x), x)
f'(a) + g^{-1}(y) + f^2(y) + \sin y            ~~ diff(f(t), t, a) + g_inv(y) + f(y)^2 + sin(y)
\|\mathbf{u} - v\|_2^2 + \langle \mathbf{u}, v \rangle + w^\top v ~~ norm(u_bold - v)^2 + inner(u_bold, v) + w.T*v
\mathrm{KL}(p \| q) + I(X; Y) + tr^2           ~~ KL(p || q) + I(X; Y) + t*r^2
"""
#: The readings in notes, the likeliest first.
AMBIGUOUS = r"""
a/bc                       ~~ a/(b*c) ~~ a/b*c
\log p(x) \cdot q          ~~ ln(p(x))*q ~~ ln(p(x)*q)
\sum_{i=1}^n a_i + b_i     ~~ sum(a[i] + b[i], i, 1, n) ~~ sum(a[i], i, 1, n) + b[i]
\prod_i a_i \cdot c        ~~ prod(a[i], i)*c ~~ prod(a[i]*c, i)
a(b + c)                   ~~ a*(b + c) ~~ a((b + c))
\mathbb{E}(X - Y)^2        ~~ E[(X - Y)^2] ~~ E[X - Y]^2
\mathbb{E}(X - \mu)^2      ~~ E[(X - mu)^2]
\sqrt[3]{x}                ~~ max(x, 0)^(1/3) - max(-x, 0)^(1/3)
E|X| + x_{2n} + y^{(k)}    ~~ E[abs(X)] + x[2*n] + y[k]
"""
UNREAD = r"""
\log n \vee 1
x_1 + x_3 + \dots + x_n
1 + 2 + 4 + \dots + n
1 + \frac12 + \dots
\int f \, dP(x)
\sum_{i=1} x_i
"""
STATEMENTS = r"""
a = b, \quad c = d                                    ~~ a = b ; , c = d
a < b \implies c < d \quad \text{and} \quad e < f     ~~ a < b ; ⟹ c < d ; and e < f
a &= b && \text{(by independence)} \\ &\le c. \\ d &= e ~~ a = b <= c ; row d = e
2^n > n^2 \quad \text{for all } n = 1, 2, 3, \ldots   ~~ 2^n > n^2 [forall n in Z and n >= 1]
f(x) = x, \quad 0 < a, b < 1                          ~~ f(x) = x [if 0 < a and 0 < b and (a < 1 and b < 1)]
f(x) = x \quad (x > 0)                                ~~ f(x) = x [if x > 0]
\forall x \in A: f(x) \ge 0                           ~~ f(x) >= 0 [forall x in A]
\text{if } a > 1 \text{ then } a^2 > a                ~~ words a^2 > a [if a > 1]
S \le n \text{ where } X_1, \dots, X_n \in \{0, 1\}   ~~ S <= n [where forall(X[i] in list(0, 1), i, 1, n)]
a &= b & (2b = c + 1) \\ &= d                         ~~ a = b = d [since 2*b = c + 1]
a = b \pmod n                                         ~~ a = b \pmod n ?
a \le b \quad \text{with high probability}            ~~ a <= b ?
a = b \quad \text{as } n \to \infty                   ~~ a = b [since ?] ?
a = b \text{ unless } c = 0                           ~~ a = b \text{ unless } c = 0 ?
"""


def rows(table):
    return [[cell.strip() for cell in line.split("~~")] for line in table.strip().splitlines()]


def clauses(text):
    return parse_display(text, pieces(text)).clauses


def readings(text, env=None):
    return [Formula(x.term) for x in clauses(text)[0].sides[0].readings(env or Environment())]


def outline(clause):
    signs = [*(sign.text for sign in clause.signs), ""]
    parts = [
        clause.joint,
        *(f"{x.text} {sign}" for x, sign in zip(clause.sides, signs, strict=True)),
    ]
    for condition in clause.conditions:
        try:
            parts.append(f"[{condition.kind} {to_plain(condition.proposition(Environment()))}]")
        except ParseError:
            parts.append(f"[{condition.kind} ?]")
    return " ".join(" ".join([*parts, "?" * bool(clause.doubt)]).split())


@pytest.mark.parametrize(("latex", "plain"), rows(TERMS))
def test_usual_spellings(latex, plain):
    assert readings(latex)[0] == parse_latex(latex) == parse(plain)


@pytest.mark.parametrize("row", rows(AMBIGUOUS), ids=lambda row: row[0])
def test_each_fair_reading_is_offered_in_order(row):
    assert readings(row[0]) == [parse(plain) for plain in row[1:]]


@pytest.mark.parametrize("latex", UNREAD.strip().splitlines())
def test_what_is_not_understood_is_not_read(latex):
    with pytest.raises(ParseError):
        readings(latex)


@pytest.mark.parametrize(("latex", "expected"), rows(STATEMENTS))
def test_statements_and_their_conditions(latex, expected):
    assert " ; ".join(map(outline, clauses(latex))) == expected


def test_an_unreadable_side_spoils_only_its_own_links():
    (clause,) = clauses(r"(a \pm b = c = d")
    assert clause.link(1, Environment()) == ((parse("c").tree, parse("d").tree, ""),)
    with pytest.raises(ParseError):
        clause.link(0, Environment())


def test_notes_belong_to_their_step():
    (clause,) = clauses(r"a \overset{\eqref{m}}{\le} b \\ = c \quad \text{by symmetry} \label{s}")
    assert [[note[:2] for note in sign.notes if note.kind != "over"] for sign in clause.signs] == [
        [("ref", "m")],
        [("remark", "by symmetry"), ("label", "s")],
    ]


def test_the_environment_says_what_names_are():
    env = Environment(functions=frozenset("a"), indices=frozenset("f"), log_base=number(2))
    assert readings(r"a(b + c) + n_f \log x", env) == [parse("a((b + c)) + n[f]*(ln(x)/ln(2))")]


def test_what_is_opaque_depends_on_every_bound_name():
    (reading,) = readings(r"\sum_{i=1}^n \lim_{t \to 0} y")
    assert {str(Formula(x)) for x in reading.tree.body.args} == {"i", "t", "y"}


def test_scrambled_formulas_end_in_no_other_error():
    chance = random.Random(0)
    texts = [row[0] for table in (TERMS, AMBIGUOUS, STATEMENTS) for row in rows(table)]
    for _ in range(400):
        marks = [piece.text for piece in pieces(" ".join(chance.sample(texts, 2)))]
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(marks))
            marks[at : at + chance.randint(0, 3)] = chance.sample(marks, chance.randint(0, 1))
        text = " ".join(marks)
        with suppress(TheorykitError):
            formula = parse_latex(text)
            assert str(formula) and formula.latex()
        for clause in clauses(text):
            reads = [clause.proposition, *(x.proposition for x in clause.conditions)]
            reads += [read for x in clause.sides for read in (x.term, x.members, x.distribution)]
            for read in reads:
                with suppress(TheorykitError):
                    read(Environment())


@pytest.mark.parametrize("plain", [plain for _, plain in rows(TERMS)])
def test_printed_latex_means_the_same(plain):
    formula = parse(plain)
    assert formula in readings(formula.latex())


def test_a_variance_of_a_parameter_is_no_variance_of_a_constant():
    (reading,) = readings(r"\frac{d \mathrm{Var}(p)}{dp}")
    assert is_opaque(reading.tree.body.name)


@pytest.mark.parametrize("latex", [r"1 + 0 + \dots", r"2x + 0x + \dots"])
def test_dots_after_a_zero_are_no_geometric_series(latex):
    with pytest.raises(ParseError, match="unclear which terms"):
        readings(latex)


@pytest.mark.parametrize("latex", [r"x_1 + x_2 - \dots + x_n", r"1 - \dots + n"])
def test_dots_after_another_sign_are_not_read_as_a_plain_sum(latex):
    with pytest.raises(ParseError, match="the sign before"):
        readings(latex)


def test_a_row_is_read_anew_under_a_binder():
    """A macro's body has the place of its call, so the same syntax may stand in two scopes."""
    text = r"\twice"
    body = pieces(r"(x_k + 1) + \sum_{k=1}^n (x_k + 1)")
    (clause,) = parse_display(text, [x._replace(start=0, stop=len(text)) for x in body]).clauses
    reader = strict_reader(text, Environment())
    assert Formula(clause.sides[0].resolve(reader)) == parse("(x_k + 1) + sum(x[k] + 1, k, 1, n)")


def test_a_side_that_two_links_share_keeps_its_fair_readings():
    (clause,) = clauses(r"u = (a/bc + 1) = v")
    first, second = (clause.link(k, Environment()) for k in (0, 1))
    assert [Formula(x.rhs) for x in first] == [parse("a/(b*c) + 1"), parse("a/b*c + 1")]
    assert [(x.lhs, x.note) for x in second] == [(x.rhs, x.note) for x in first]
