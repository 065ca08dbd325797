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


@pytest.mark.parametrize(
    ("claim", "given", "conditions"),
    [
        (
            "sum(c, k, 1, n[i]) = c*n[i]",
            "",
            ("n[i] >= 1",),
        ),
        ("sum(1[i = k]*a[i], i, 1, m) = a[k]", "", ("k in range(1, m)",)),
        ("a[j] = 2*b[j]", "forall(a[i] = 2*b[i], i, 1, m)", ("j in range(1, m)",)),
        (
            "diff(L(w, s^2), w) = 2*s*w",
            "L(w, s^2) = s*w^2",
            ("the formula for L(w, s^2) may be differentiated",),
        ),
        (
            "density(p, X = x, Y = y) = density(p, X = x, true())",
            "independent(X, Y)",
            ("X and Y are independent under p",),
        ),
        (
            "diff(max(0, 1 - z), z) = if(z < 1, -1, 0)",
            "",
            ("the derivative is not taken at a kink",),
        ),
        ("over(E[g(S)*E[T]], S) = E[T]*over(E[g(S)], S)", "random(S, T), constant(g)", ()),
    ],
)
def test_a_hypothesis_is_used_as_its_writer_used_it(claim, given, conditions):
    asked = question(claim, given)
    assert settle(Question(asked.claim, asked.given, True), 2).conditions == conditions


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("diff(f(x), x) = 0", "f(x) = 0"),
        ("diff(abs(x), x) = 5", "x = 0"),
        ("diff(integral(abs(x - t), t, 0, 1), x) = 7", "0 < x < 1, dominated()"),
        ("diff(x*y, x) = y", "y = x^2, x > 0"),
        ("over(E[T^2], S) = over(E[T], S)^2 + 0*(E[T] + E[T^2])", "random(S, T)"),
        ("over(E[E[T | U]], S) = E[T | U]", "random(S, T, U)"),
        ("E[X*b] = b*E[X]", "b = X + 1, random(X)"),
        ("if(y = 0, a, if(y = 1, b, 1/0)) = b", ""),
        ("diff(sum(x[i], i, 1, n), x_n) = 0", ""),
    ],
)
def test_no_concession_proves_what_is_false(claim, given):
    asked = question(claim, given)
    assert settle(Question(asked.claim, asked.given, True), 1) is None


def test_a_line_is_put_in_as_it_was_written():
    given = "A = u @ u.T, u = 2*v + w, w.T @ A @ w = a^2 + b^2"
    given += ", vector(u, n), vector(v, n), vector(w, n), matrix(A, n, n)"
    uses = settle(question("1/(w.T @ A @ w) = 1/(a^2 + b^2)", given), 0).uses
    assert [k for k in uses if k < 3] == [2]


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("y*a + (1 - y)*b = if(y = 0, b, if(y = 1, a, 1/0))", ""),
        ("a/b = (x + y)/(x - y)", "a/s^2 = (x + y)/s^2, b/s^2 = (x - y)/s^2"),
        (
            "sum(ln(s[i]), i, 1, n) = sum(z[i] - ln(sum(exp(z[j]), j, 1, n)), i, 1, n)",
            "forall(ln(s[i]) = z[i] - ln(sum(exp(z[j]), j, 1, n)), i, 1, n), n >= 1",
        ),
        ("ln(f(S)) = trace(S)", "f(S) = exp(trace(S)), symmetric(S), matrix(S, d, d)"),
        ("diff((x[j] - x_var)^2, x_var, x[i]) = 2*(x[i] - x[j])", ""),
        (
            "density(p, X = x, true())*(2*x) = 2*density(p, X = x, true())*x",
            "vector(x, d), vector(X, d)",
        ),
        ("integral(density(p, X = x, true()), x, space(d, 1)) = 1", "vector(X, d)"),
        (
            "sum(sum(x - m, x, C[i]), i, 1, n) = sum(sum(x, x, C[i]) - sum(m, x, C[i]), i, 1, n)",
            "vector(member(C[i]), d), vector(m, d)",
        ),
        (
            "sum(sum(density(p, X = x and Y = y, true())*ln(density(p, X = x, Y = y)), y), x)"
            " >= sum(density(p, X = x, true())*ln(density(p, X = x, true())), x)",
            "",
        ),
        (
            "sum(a[i]*b[i], i, 1, n)^2 <= sum(a[i]^2*sum(b[j]^2, j, 1, n), i, 1, n)",
            "n >= 1",
        ),
    ],
)
def test_a_step_of_a_derivation_needs_no_concession(claim, given):
    asked = question(claim, given)
    assert settle(Question(asked.claim, asked.given, True), 2).conditions == ()


@pytest.mark.parametrize(
    ("right", "is_true"),
    [
        ("sum(y[i]/(1 + exp(x[i])), i, 1, n)", True),
        ("sum(y[i]/(1 + exp(x[i])), i, 2, n)", False),
        ("sum(y[i]/(1 + exp(x[i])), i, 1, n where y[i] > 0)", False),
        ("c*sum(y[i]/(1 + exp(x[i])), i, 1, n)", False),
    ],
)
def test_sums_of_fractions_cancel_only_over_one_range(right, is_true):
    top = (f"sum(y[i]*{x}/(1 + exp(x[i]))^2, i, 1, n)" for x in ("exp(x[i])", "1"))
    assert bool(settle(question(f"{' + '.join(top)} = {right}", "n >= 2"), 0)) == is_true
