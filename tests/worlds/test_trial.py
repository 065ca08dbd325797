"""What a trial reports besides an outcome."""

import numpy as np
import pytest

from tests.worlds.lines import term
from theorykit.errors import InputError
from theorykit.formula.plain import to_plain
from theorykit.terms.shapes import ShapeError
from theorykit.worlds import Outcome, Trial, Why, evaluate, needed


def trial(claim, *given):
    return Trial(term(claim), [term(x) for x in given])


def result(claim, *given):
    return trial(claim, *given).confirm(term(claim))


def example(claim, *given):
    return trial(claim, *given).counterexample(term(claim), to_plain)


@pytest.mark.parametrize(
    ("given", "unmet"),
    [
        (["x > 1", "x < 0"], [1]),
        (["x > 0", "x = -y^2"], [1]),
        (["x = 2", "x = 3", "y = x"], [1]),
        (["x^2 = -1", "x > 0"], [0]),
        (["vector(v, d)", "matrix(v, d, d)"], [1]),
        (["vector(v, d)", "v + 1 = v"], [1]),
        (["forall(f(x) = x^3, x, R)", "convex(f)"], [1]),
        (["Y = 2*X", "independent(X, Y)", "E[X] = x"], [1]),
    ],
)
def test_of_two_hypotheses_that_clash_the_later_is_unmet(given, unmet):
    assert trial("f(x) = f(x)", *given).unmet == unmet


@pytest.mark.parametrize(
    ("claim", "why", "culprit"),
    [
        ("ln(-1 - x^2) + 1 = x", Why.NO_VALUE, "ln(-1 - x^2)"),
        ("sum(1/k, k, 1, oo) = x", Why.IMPRECISE, None),
        ("integral(1/u, u, 0, 1) = x", Why.NO_VALUE, "integral(1/u, u, 0, 1)"),
        ("diff(y, x) = 2*x", Why.NO_VALUE, "diff(y, x)"),
        ("sum(k, k, 1, 10^9) = x", Why.TOO_LARGE, None),
        ("sum(sum(sum(i*j*k, i, 1, 900), j, 1, 900), k, 1, 900) = x", Why.TOO_LARGE, None),
        ("sum(f(k), k, Z) = x", Why.UNSUPPORTED, "sum(f(k), k, Z)"),
        ("Pr[X^2 < -1] = 2*Pr[X^2 < -2]", Why.TRIVIAL, None),
        ("(10^20 + x) - 10^20 = 2*x", Why.IMPRECISE, None),
    ],
)
def test_an_unclear_result_says_why(claim, why, culprit):
    found = result(claim)
    assert (found.outcome, found.why) == (Outcome.UNCLEAR, why)
    assert culprit is None or found.culprit == term(culprit)


def test_a_result_has_the_orders_and_the_share():
    assert result("x^2 + 1 <= x").orders == {">"}
    assert result("x^2 + 1 <= x").share == 1
    assert result("(x + 1)^2 <= x^2 + 2*x + 1").tight
    assert 0 < result("abs(x) = x").share < 1


def test_an_ill_shaped_statement_is_an_error_but_is_sifted_out():
    found = trial("X @ w = y", "matrix(X, n, d)", "vector(w, d)", "vector(y, n)", "y = X @ w")
    with pytest.raises(ShapeError):
        found.test(term("X.T @ w = y"))
    assert found.sift([term("X.T @ w = y"), term("X @ w = y")]) == [1]


def test_sifting_finds_the_edits_that_hold_even_with_new_names():
    edits = ["(a + b)^2 = a^2 + b^2", "(a + c)^2 = a^2 + 2*a*c + c^2", "E[X*Y] = E[X]*E[Y]"]
    edits += ["Var[X] = E[X^2] - E[X]^2", "sum(a, i, 1, n) = n*a"]
    assert trial(edits[0]).sift([term(x) for x in edits]) == [1, 3, 4]


def test_a_hypothesis_about_other_names_changes_no_value():
    assert example("a*b = a + b") == example("a*b = a + b", "c > 0", "d = c^2")


def test_needed_keeps_only_what_the_claim_uses():
    given = ["y > 0", "matrix(A, n, n)", "x = 2*z", "vector(v, n)", "symmetric(A)", "w = z + 1"]
    given = [term(x) for x in given]
    assert needed(term("x*(A - A.T) + A = A"), given) == [1, 4]
    assert needed(term("x + 2 = 2*w"), given) == [2, 5]
    assert needed(term("y + 1 > 1/2"), given) == [0]
    assert needed(term("x + x = 2*x"), given) == []


def test_needed_drops_none_that_is_to_be_kept():
    given = [term(x) for x in ("x > y", "z = 1", "x = 2", "y > 0")]
    assert needed(term("x > 0"), given, kept=[1, 3]) in ([0, 1, 3], [1, 2, 3])
    assert needed(term("x > 0"), given, kept=[0, 3]) == [0, 3]


def test_a_system_that_was_solved_before_gives_the_same_result_for_the_same_work():
    claim, given = "(a + b)^2 = 3 + 2*a*b", "a^2 + b^2 = 3"
    first, second = trial(claim, given), trial(claim, given)
    assert first.test(term(claim)).outcome == second.test(term(claim)).outcome == Outcome.HOLDS
    assert first.spent == second.spent
    assert result(claim, "a^2 + b^2 = 4").outcome == Outcome.FAILS


def test_a_hunt_counts_no_world_that_misses_a_hypothesis():
    assert result("x*y < 40", "x^2 + y^2 < 79").outcome == Outcome.HOLDS
    assert result("x*y < 40", "x^2 + y^2 < 200").outcome == Outcome.FAILS


def test_a_variable_takes_each_value_that_a_sum_lists():
    p = "density(p, Y = {}, true())".format
    total = f"sum(ln({p('y')}), y, list(1, 2))"
    assert result(f"{total} = ln({p(1)}) + ln({p(2)})").outcome == Outcome.HOLDS
    assert result(f"{total} = ln({p(1)}) + ln({p(1)})").outcome == Outcome.FAILS


def test_an_example_has_small_integers_and_only_the_names_that_matter():
    found = example("(a + b)^2 = a^2 + b^2", "c > a", "a > 1")
    a, b = (int(found.values[name]) for name in "ab")
    assert set(found.values) == {"a", "b"}
    assert 1 < a < 5
    assert (found.lhs, found.rhs) == (str((a + b) ** 2), str(a**2 + b**2))
    assert found.text.startswith(f"at a = {a}, b = {b}, the left side is")


def test_an_example_has_the_smallest_shapes_that_show_the_fault():
    square = ("matrix(A, n, n)", "matrix(B, n, n)")
    assert example("A @ B = B @ A", *square).values["A"].count("[") == 3
    assert "[" not in example("A @ B = 2*A @ B", *square).values["A"]


def test_an_example_lists_each_row_of_a_law_once():
    (law,) = example("E[X^2] = E[X]^2").values.values()
    rows = [row.split(" with ")[0] for row in law.split(" or ")]
    assert len(rows) == len(set(rows)) == 2


def test_the_sides_of_an_example_differ_as_written():
    found = example("x/3 = 0.333333*x")
    assert found.lhs != found.rhs
    assert example("x + x = 2*x") is None


def test_evaluate_takes_numbers_vectors_and_matrices():
    X, y = np.array([[1.0, 2], [0, 1], [3, 1]]), np.array([1.0, 0, 2])
    values = {"X": X, "y": y, "n": 3, "d": 2}
    ridge = evaluate(term("inv(X.T @ X + eye(d)) @ X.T @ y"), values)
    assert ridge == pytest.approx(np.linalg.solve(X.T @ X + np.eye(2), X.T @ y))
    assert evaluate(term("sum(y[i]*X[i, 1], i, 1, n)"), values) == 7
    assert np.isnan(evaluate(term("ln(-n)"), values))


@pytest.mark.parametrize(("text", "words"), [("x + z", "z has no value"), ("x @ x", "shapes")])
def test_evaluate_names_what_is_wrong(text, words):
    with pytest.raises(InputError, match=words):
        evaluate(term(text), {"x": [1, 2]})


def test_definitions_nested_too_deeply_are_unclear():
    nested = "y" + " + 1" * 40
    given = [f"x{'x' * k} = {nested.replace('y', 'x' * (k + 2))}" for k in range(40)]
    assert result("x = 0", *given).why == Why.TOO_LARGE


def test_an_example_may_have_a_vector_that_is_used_as_an_event():
    assert example("Pr[A] = 2 + E[norm(A)]", "vector(A, 2)") is not None


def test_a_tail_bound_is_not_tested_on_a_few_terms():
    given = ("iid(X)", "forall(0 <= X[i] <= 1, i, Z)", "t > 0", "constant(t)")
    event = "Pr[abs(sum(X[i], i, 1, n)/n - E[X[1]]) >= t]"
    assert result(f"{event} <= 2*exp(-2.1*n*t^2)", *given).why == Why.UNSUPPORTED
    assert result(f"{event} <= exp(-9*n*t^2)", *given).outcome == Outcome.FAILS
