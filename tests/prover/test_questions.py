import pytest

import theorykit as tk
from theorykit.prover.questions import Question, settle
from theorykit.prover.statement import read_given
from theorykit.theorems.matching import by_a_theorem


def question(claim, given=""):
    return Question(tk.parse(claim).tree, tuple(formula.tree for formula in read_given(given)))


def test_a_proof_names_only_the_hypotheses_that_it_uses():
    found = settle(question("E[a*X] = a*mu", "y > 0, E[X] = mu, E[Y] = 0"), 0)
    assert found.uses == (1,)
    assert found.assumes == ("a as a constant", "the expectations to exist")


def test_a_condition_inside_an_expectation_does_not_stop_a_proof():
    assert settle(question("E[1/n*sum(X[i], i, 1, n)] = sum(E[X[i]], i, 1, n)/n", "n >= 1"), 0)


def test_the_union_bound_needs_one_lemma():
    claim = "Pr[exists(A[i], i, 1, k)] <= sum(Pr[A[i]], i, 1, k)"
    assert settle(question(claim, "k >= 1"), 0) is None
    assert "take expectations" in settle(question(claim, "k >= 1"), 2).text()


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("integral(1/x^2, x, -1, 1) = -2", ""),
        ("x > 5", "x > 1, x < 0"),
        ("f(y)^3 > 5*f(y)^2 + 1", "forall(f(x) > 1, x, R), f(y) < 0"),
        ("abs(f(y)) = f(y)", "forall(f(x) > 1, x, R), forall(f(x) < 0, x, R)"),
    ],
)
def test_nothing_is_proved_from_a_contradiction(claim, given):
    assert settle(question(claim, given), 2) is None


@pytest.mark.parametrize("sign", ["=", "<="])
def test_an_equivalence_carries_one_event_into_another(sign):
    inverse = f"forall(forall(g(x) {sign} y iff x {sign} h(y), y, R), x, R)"
    assert settle(question(f"Pr[g(X) {sign} y] = Pr[X {sign} h(y)]", inverse), 2)


def test_hypotheses_that_only_large_numbers_meet_are_not_taken_for_a_contradiction():
    given = "396*exp(-t*n/866) <= delta, 0 < t < 1, 0 < delta < 1, n in Z, n >= 1"
    assert settle(question("n >= 866/t*ln(396/delta)", given), 2)


@pytest.mark.parametrize(
    "claim",
    [
        "exp(x) = sum(x^n/factorial(n), n, 0, oo)",
        "abs(a - d) <= abs(a - b) + abs(b - c) + abs(c - d)",
    ],
)
def test_a_standard_result_is_within_a_short_search(claim):
    assert settle(question(claim), 1)


@pytest.mark.parametrize(
    ("claim", "given", "conditions"),
    [
        ("E[a*X] = a*E[X]", "", ("a is not random",)),
        ("E[a*X] = a*E[X]", "constant(a)", ()),
        ("Var[X + b] = Var[X]", "", ("b is not random",)),
        ("Pr[X > t] = 1 - Pr[X <= t]", "", ()),
        ("Var[X] = E[(X - mu)^2]", "E[X] = mu", ()),
        ("diff(x*y, x) = y", "y^3 + y*z = x", ("y does not depend on x",)),
        ("sum(Pr[X = k], k, 1, n) = 1", "constant(n)", ("k runs over all its values",)),
        (
            "E[sum(X[k], k, 1, oo)] = sum(E[X[k]], k, 1, oo)",
            "",
            ("the expectation and the sum may be exchanged",),
        ),
        ("E[sum(X[k]^2, k, 1, oo)] = sum(E[X[k]^2], k, 1, oo)", "", ()),
    ],
)
def test_a_proof_names_only_the_conditions_that_it_needs(claim, given, conditions):
    assert settle(question(claim, given), 0).conditions == conditions


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("F(v) - F(w) >= k/2*(v - w)^2", "strongly_convex(F, k), w = argmin(F(x), x, R)"),
        ("F(x - diff(F(t), t, x)/M) <= F(x) - diff(F(t), t, x)^2/(2*M)", "smooth(F, M), M > 0"),
        (
            "sum(r[k], k, 1, K) <= d[1] + K*c",
            "K in Z, K >= 1, d[K + 1] >= 0, forall(r[k] <= c + d[k] - d[k + 1], k, 1, oo)",
        ),
        (
            "w[T] = w[0] - h*sum(g[t], t, 0, T - 1)",
            "forall(w[t + 1] = w[t] - h*g[t], t, 0, oo), T in Z, T >= 0",
        ),
        (
            "Pr[exists(X[j] >= g, j, 1, K)] <= K*c",
            "forall(Pr[X[j] >= g] <= c, j, 1, K), K in Z, K >= 1, constant(g, K)",
        ),
        ("E[X] = sum(k*f(k), k, 0, oo)", "forall(Pr[X = k] = f(k), k, 0, oo), X in range(0, oo)"),
    ],
)
def test_a_step_of_learning_theory_is_within_the_longer_search(claim, given):
    asked = question(claim, given)
    assert settle(Question(asked.claim, asked.given, is_consistent=True), 2).text()


def test_a_theorem_of_the_library_is_found_by_its_shape():
    given = "forall(Y[j] <= c and E[Y[j]] = 0, j, 1, m), independent(Y), m in Z, m >= 1, c > 0"
    given += ", sum(E[Y[j]^2], j, 1, m) <= w, w > 0, u > 0, constant(c, u, w, m)"
    asked = question("Pr[sum(Y[j], j, 1, m) >= u] <= exp(-u^2/(2*w + 2*c*u/3))", given)
    found = settle(Question(asked.claim, asked.given, is_consistent=True), 2, [by_a_theorem])
    assert "the theorem bernstein" in found.assumes
