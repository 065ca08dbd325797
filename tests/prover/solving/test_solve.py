import pytest

import theorykit as tk

UNIT = ["0 < eps < 1", "0 < delta < 1"]


@pytest.mark.parametrize(
    ("relation", "unknown", "given", "answer"),
    [
        ("H*exp(-eps*n) <= delta", "n", [*UNIT, "H >= 1"], "n >= ln(H/delta)/eps"),
        ("H*exp(-eps*n) <= delta", "eps", ["delta > 0", "H >= 1", "n > 0"], "eps >= ln(H/delta)/n"),
        ("H*exp(-eps*n) <= delta", "delta", [], "delta >= H*exp(-eps*n)"),
        ("4*(1 - eps/4)^n < delta", "n", UNIT, "n > ln(delta/4)/ln(1 - eps/4)"),
        ("2*exp(-2*n*eps^2) <= delta", "eps", [*UNIT, "n >= 1"], "eps >= sqrt(ln(2/delta)/(2*n))"),
        ("1/(4*n*eps^2) <= delta", "n", [*UNIT, "n > 0"], "n >= 1/(4*delta*eps^2)"),
        ("(1 - eps)^n <= delta", "eps", [*UNIT, "n >= 1"], "eps >= 1 - delta^(1/n)"),
        ("a/sqrt(n) + b/sqrt(n) <= 1", "n", ["a > 0", "b > 0", "n > 0"], "n >= (a + b)^2"),
        ("x^2 - x >= 2", "x", ["x > 0"], "x >= 2"),
        ("2*x + 3 = 7*x - 1", "x", [], "x = 4/5"),
        ("n >= 3", "n", [], "n >= 3"),
    ],
)
def test_the_answer_is_equivalent(relation, unknown, given, answer):
    solution = tk.solve(relation, unknown, given)
    assert (str(solution.relation), solution.equivalent) == (answer, True)


def test_a_step_says_why_the_direction_flips():
    steps = tk.solve("4*(1 - eps/4)^n < delta", "n", UNIT).steps
    assert [step.reason for step in steps if "flips" in step.reason] == [
        "divide by ln(1 - eps/4), which is negative, so the direction flips"
    ]


def test_a_bound_with_no_closed_form_is_called_sufficient():
    solution = tk.solve("n >= 10*ln(n) + 5", "n", "n > 0")
    assert not solution.equivalent
    assert solution.text().startswith("sufficient")
    assert 42.49 < float(solution.relation.sympy().rhs) < 50


@pytest.mark.parametrize(
    ("relation", "unknown", "given", "words"),
    [
        ("exp(-eps*n) <= delta", "n", ["delta > 0"], "such as eps > 0"),
        ("exp(-eps*n) <= delta", "n", ["eps > 0"], "needs delta > 0"),
        ("ln(n) <= 3", "n", [], "only if n > 0"),
        ("x^2 <= 4", "x", [], "needs x >= 0"),
        ("floor(x) <= 4", "x", [], "cannot undo floor"),
        ("x + exp(x) <= 4", "x", [], "one place"),
        ("x - x < 1", "x", [], "cancels"),
        ("exp(x) < 0", "x", [], "nothing solves it"),
        ("x < 1", "y", [], "its variables are: x"),
        ("0 < x < 1", "x", [], "one equation or inequality"),
    ],
)
def test_a_refusal_names_what_is_missing(relation, unknown, given, words):
    with pytest.raises(tk.TheorykitError, match=words):
        tk.solve(relation, unknown, given)
