"""`prove`, `derive` and `settle` on claims about vectors and matrices."""

import json
from pathlib import Path

import numpy as np
import pytest

import theorykit as tk
from tests.prover.matrices.corpus import claims, trial
from theorykit.errors import InputError
from theorykit.prover.questions import Question, settle
from theorykit.prover.statement import read_all

SQUARE = "matrix(A, n, n), matrix(B, n, n), vector(u, n), vector(v, n)"


def question(claim, given):
    formula, hypotheses = read_all(claim, given)
    return Question(formula.tree, tuple(x.tree for x in hypotheses))


@pytest.mark.parametrize(("claim", "given"), list(claims("claims.txt")))
def test_true_claims_are_proved(claim, given):
    assert settle(question(claim, given), 2)


@pytest.mark.parametrize(("claim", "given"), list(claims("claims.txt"))[:69:4])
def test_a_proof_is_saved_and_checked_again(claim, given, tmp_path):
    result = tk.prove(claim, given)
    assert result, result
    result.proof.save(tmp_path / "proof.json")
    assert tk.recheck(tmp_path / "proof.json").claim == result.claim
    assert result.latex()


@pytest.mark.parametrize(("claim", "given"), list(claims("false.txt")))
def test_false_claims_are_not_proved(claim, given):
    assert tk.prove(claim, given).verdict in ("refuted", "undefined")


@pytest.mark.parametrize(("claim", "given"), list(claims("unproved.txt")))
def test_a_false_claim_has_no_proof_even_with_no_hunt_for_a_counterexample(claim, given):
    found = settle(question(claim, given))
    assert not found or found.conditions


@pytest.mark.parametrize(("claim", "given"), list(claims("unrefuted.txt")))
def test_a_claim_that_may_be_true_is_not_refuted(claim, given):
    assert tk.prove(claim, given).verdict in ("proved", "unknown")


def test_a_letter_that_is_tied_to_the_variable_may_be_granted_to_be_fixed():
    given = "vector(w, d), vector(r, d), r - w = 0"
    found = settle(question("grad(inner(w, r), w) = r", given))
    assert found.conditions == ("r does not depend on w",)
    assert tk.prove("grad(inner(w, r), w) = r", f"{given}, constant(r)")


@pytest.mark.parametrize(("op", "holds"), [("argmin", True), ("argmax", False)])
def test_a_stationary_point_is_not_taken_for_a_best_one(op, holds):
    claim = f"{op}(norm(y - X @ w)^2, w, space(d, 1)) = inv(X.T @ X) @ X.T @ y"
    given = "matrix(X, n, d), vector(y, n)"
    assert bool(settle(question(claim, given))) == holds


def test_an_empty_sum_hides_no_division_by_zero():
    claim = "sum(a[i]/t, i, 1, m)*u = u"
    given = "vector(u, n), sum(a[i], i, 1, m) = t, m in Z, m >= 0"
    assert settle(question(claim, given), 2).conditions == ("m >= 1",)


def test_a_counterexample_is_exact_matrices():
    found = tk.prove("A @ B = B @ A", SQUARE).counterexample
    a, b = np.array(found["A"]), np.array(found["B"])
    assert a.shape == (found["n"], found["n"])
    assert (a @ b != b @ a).any()


def test_a_proof_lists_only_the_hypotheses_that_it_needs():
    given = "symmetric(B), symmetric(A), A @ A = A, matrix(A, n, n), matrix(B, n, n), vector(u, n)"
    assert settle(question("u.T @ A.T = (A @ u).T", given), 0).uses == (3, 5)
    assert settle(question("norm(A @ u)^2 = u.T @ A @ u", given), 0).uses == (1, 2, 3, 5)


def test_contradictory_hypotheses_prove_nothing():
    assert not settle(question("norm(u) = 2", "vector(u, n), norm(u) = 2, norm(u) = 3"), 1)
    assert not tk.prove("norm(u) >= 0", "vector(u, n), norm(u) < 0")


def test_a_claim_about_numbers_passes_over_what_is_said_of_arrays():
    assert settle(question("n*(n + 1) = n^2 + n", f"{SQUARE}, kron(A, B) = kron(B, A)"), 0)


@pytest.mark.parametrize(
    ("claim", "given", "message"),
    [
        ("A @ B = B @ A", "", "has no shape"),
        ("norm(x)*norm(y) = abs(inner(x, y))", SQUARE, "has no shape"),
        ("A*B = B*A", SQUARE, "use @"),
        ("u @ v = 0", SQUARE, "inner dimensions"),
        ("u >= 0", SQUARE, "takes numbers"),
        ("f(u) = f(A)", SQUARE, "two shapes"),
        ("grad(L, u) = 0", SQUARE, "does not show"),
        ("x[1] = x[1]", "vector(x[i], d[i])", "fixed letter"),
        (r"u + u^\top = 0", "vector(u, n)", "declare the shapes"),
    ],
)
def test_an_ill_shaped_claim_is_refused_with_the_reason(claim, given, message):
    with pytest.raises(InputError, match=message):
        tk.prove(claim, given)


def test_latex_is_typed_before_it_is_proved():
    assert tk.prove(r"\mathbf{A}\mathbf{B} = \mathbf{B}\mathbf{A}").verdict == "refuted"
    assert tk.prove(r"\nabla_w \|y - Xw\|^2 = 2X^\top(Xw - y)", r"X \in \mathbb{R}^{n \times d}")
    assert not tk.derive([r"(A^\top B^\top)^\top = B A", r"= A {B}"])


def test_a_subscript_of_a_declared_array_is_its_entry():
    assert tk.prove("u.T @ v = sum(u[i]*v[i], i, 1, n)", SQUARE)
    assert tk.prove("grad(u[1] + norm(u)^2, u) = 2*u", SQUARE).verdict == "refuted"


def test_an_old_certificate_may_use_a_word_that_is_now_an_operator():
    stored = Path(__file__).with_name("unknown-rank.json")
    assert json.loads(stored.read_text())["version"] == 2
    assert str(tk.recheck(stored).claim) == "`rank`(x)^2 + `trace`(x, y)^2 >= 0"


def test_no_changed_claim_that_is_proved_fails_in_a_world():
    counts, wrong = trial(range(40))
    assert not wrong
    assert counts["proved and holds"] >= 5
