import re

import pytest

import theorykit as tk
from theorykit.prover.explaining.notation import tidy
from theorykit.prover.questions import Question, settle
from theorykit.prover.statement import read_given

MATRICES = "matrix(A, n, n), matrix(B, n, n), vector(u, n), vector(v, n)"


def explained(claim, given=()):
    question = Question(tk.parse(claim).tree, tuple(x.tree for x in read_given(given)))
    return settle(question, 2).text()


@pytest.mark.parametrize(
    ("claim", "given", "words"),
    [
        ("a/(a + b) = a/(a + b)", (), "Both sides are a/(a + b)."),
        ("(a + b)^2 = a^2 + 2*a*b + b^2", (), "by algebra"),
        ("ln(s) + a - ln(s) = a", (), "by algebra"),
        ("ln(a*b) = ln(a) + ln(b)", "a > 0, b > 0", "by the laws of logarithms"),
        ("s*t = 4*t^2", "s = 4*t, t > 0", "by algebra, using s = 4*t"),
        ("q*(1 - q) <= 1/4", (), "exceeds the other by (q - 1/2)^2"),
        ("Var[X] = E[X^2] - E[X]^2", (), "by the definition of variance"),
        ("E[X*Y] = E[X]*E[Y]", "independent(X, Y)", "independence"),
        ("Pr[A | B]*Pr[B] = Pr[A and B]", (), "the definition of conditional probability"),
        ("Var[X] >= 0", (), "it is a square"),
        ("Pr[X <= t] = 1 - Pr[X > t]", (), "by the rules of probability"),
        ("inner(u, v)^2 <= norm(u)^2*norm(v)^2", (), "If norm(v)^2 > 0:"),
        ("u.T @ inv(A) @ u >= 0", f"{MATRICES}, pd(A)", "the inverse of a definite matrix"),
        ("X >= a*1[X >= a]", "X >= 0", "check each case of X >= a"),
        ("f(0) = 1", "forall(f(x) = x + 1, x, R)", "by the definition of f(x)"),
        ("diff(ln(1 + exp(u)), u) = 1/(1 + exp(-u))", (), "to get exp(u)/(1 + exp(u)),"),
        ("abs(H)*(1 - t)^m <= abs(H)*exp(-t*m)", "0 < t < 1, m >= 1, h in H", "tangent to ln"),
        ("trace(u @ v.T @ A) = v.T @ A @ u", MATRICES, "the cyclic law of the trace"),
        ("norm(A @ u)^2 = norm(u)^2", f"{MATRICES}, A.T @ A = eye(n)", "using A.T @ A = eye(n)"),
    ],
)
def test_a_step_gives_its_true_reason(claim, given, words):
    assert words in explained(claim, given)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Pr[exists(A[h], h, H)] <= sum(Pr[A[h]], h, H)", ()),
        ("Pr[abs(X - E[X]) >= t] <= Var[X]/t^2", "t > 0"),
        ("E[abs(U - V)] <= E[abs(U)] + E[abs(V)]", ()),
        ("integral(1/u^2, u, 1, K) = 1 - 1/K", "K >= 1"),
        ("inner(u, v) <= norm(u)*norm(v)", MATRICES),
    ],
)
def test_a_proof_ends_at_the_claim_as_written_and_cites_only_earlier_lines(claim, given):
    text = explained(claim, given)
    steps = re.split(r"^\s*\(\d+\) ", text, flags=re.MULTILINE)
    assert steps[-1].lstrip().startswith(str(tk.parse(claim)))
    for own, step in enumerate(steps[1:], start=1):
        assert all(int(k) < own for k in re.findall(r" \((\d+)\)", step))
    assert "`" not in text and "] > 0" not in text.replace("E[", "")


@pytest.mark.parametrize(
    ("before", "after"),
    [("0 + (0 + (exp(u)*p + 0))", "exp(u)*p"), ("1*x - (-y)", "x + y"), ("(1 - 0)^2*x", "x")],
)
def test_idle_parts_are_left_out(before, after):
    assert tidy(tk.parse(f"{before} = z").tree) == tk.parse(f"{after} = z").tree


def test_densities_keep_their_letters():
    claim = tk.parse_latex(r"\sum_x p(x) \log \frac{p(x)}{q(x)} \ge 0")
    text = tk.prove(claim, where_defined=True).proof.text()
    assert "p(x)*ln(p(x)/q(x)) >= p(x) - q(x)" in text and "{" not in text


def test_a_link_of_a_derivation_shows_its_proof():
    text = tk.derive(["(1 - x)^n <= exp(-n*x)", "<= 1"], "0 < x < 1, n >= 1").text()
    assert "(1.1)" in text and "tangent to" in text
    assert not re.search(r"  proved$", text, re.MULTILINE)
