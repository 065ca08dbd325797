import random
from fractions import Fraction

import pytest

import theorykit as tk
from theorykit.kernel.evaluation.exact import decide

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
        ("abs(x - 3) < 2", "x", [], "1 < x < 5"),
        ("abs(x - a) >= r", "x", [], "x <= a - r or x >= a + r"),
        ("x^2 <= 4", "x", [], "-2 <= x <= 2"),
        ("x^2 = 4", "x", [], "x = -2 or x = 2"),
        ("x^2 > 4", "x", ["x > -1"], "x > 2"),
        ("x^2 - 5*x + 6 > 0", "x", [], "x < 2 or x > 3"),
        ("x^2 > -1", "x", [], "x in R"),
        ("ln(x + 3) < 0", "x", [], "-3 < x < -2"),
        ("sqrt(x) > 2", "x", [], "x > 4"),
        ("sqrt(x + 2) > x", "x", [], "-2 <= x < 2"),
        ("(x - 1)/(x + 2) >= 0", "x", [], "x < -2 or x >= 1"),
        ("abs(x - 1) + abs(x + 2) < 5", "x", [], "-3 < x < 2"),
        ("1/sqrt(n) <= 0.1", "n", ["n in Z", "n > 0"], "n >= 100"),
        ("0.97^n <= 0.05", "n", ["n in Z"], "n >= 99"),
        ("H*exp(-n/10) <= 0.05", "n", ["n in Z", "H = 973"], "n >= 99"),
        ("2*n < 6", "n", ["n in Z"], "n <= 2"),
        ("1 - x > a", "x", [], "x < 1 - a"),
    ],
)
def test_the_answer_is_equivalent(relation, unknown, given, answer):
    solution = tk.solve(relation, unknown, given)
    assert (str(solution.relation), solution.equivalent) == (answer, True)


@pytest.mark.parametrize("seed", range(12))
def test_an_answer_holds_just_where_the_relation_does(seed):
    rng = random.Random(seed)
    a, b, c = (rng.randint(-3, 3) for _ in range(3))
    shapes = [
        f"abs(2*x - ({a}))",
        f"(x - ({a}))*(x - ({b}))",
        f"(x - ({a}))/(2*x - 1)",
        f"sqrt(x - ({a}))",
    ]
    relation = tk.parse(f"{shapes[seed % 4]} {rng.choice(['<', '<=', '>', '>='])} {abs(c) + 1}")
    answer = tk.solve(relation, "x").relation.sympy()
    for value in (Fraction(k, 2) for k in range(-20, 40)):
        holds = answer.subs(dict.fromkeys(answer.free_symbols, value))
        assert bool(holds) == bool(decide(relation.tree, {"x": value}))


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
        ("n*ln(a) <= 3", "n", [], "only if a > 0"),
        ("x^2 <= c", "x", [], "needs c >= 0"),
        ("floor(x) <= 4", "x", [], "cannot undo floor"),
        ("x + exp(x) <= 4", "x", [], "one place"),
        ("x - x < a", "x", [], "cancels"),
        ("exp(x) < 0", "x", [], "nothing solves it"),
        ("x < 1", "y", [], "its variables are: x"),
        ("0 < x < 1", "x", [], "one equation or inequality"),
    ],
)
def test_a_refusal_names_what_is_missing(relation, unknown, given, words):
    with pytest.raises(tk.TheorykitError, match=words):
        tk.solve(relation, unknown, given)
