import re

import pytest

import theorykit as tk

SAUER = "sum(binomial(m, i), i, 0, d) <= (e*m/d)^d", "1 <= d <= m, m in Z, d in Z"


def lines(claim, given=()):
    return tk.prove(claim, given).proof.text().splitlines()


def test_sauers_bound_leads_with_its_idea_and_takes_few_steps():
    first, *rest = lines(*SAUER)
    assert re.match(r"\s*Idea: .*binomial theorem.*tangent to ln", first)
    assert sum(bool(re.match(r"\s*\(\d+\)", line)) for line in rest) <= 8


def test_a_function_is_brought_in_with_a_reason():
    first, second, *_ = lines("cosh(x) <= exp(x^2/2)")
    assert re.search("take logarithms.*convex", first)
    assert re.match(r"\s*To show that .*, let g\(x\) = ", second)


def test_a_short_proof_has_no_idea_line():
    assert "Idea" not in lines("1 - y <= exp(-y)")[0]


def test_a_linear_contradiction_names_its_hypotheses():
    text = tk.prove("x > 0", "x < y, y < z, z < x").text()
    assert "is 0, yet positive as x < y, y < z and z < x" in text


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        SAUER,
        ("(1 + x)^n >= 1 + n*x", "x >= -1, n >= 1, n in Z"),
        ("(a + b)^9 < (a + c)^11", "0 < b < c, a > 1"),
    ],
)
def test_each_step_is_used_after_it_is_stated(claim, given):
    text = "\n".join(lines(claim, given))
    stated = {m[1]: m.start(1) for m in re.finditer(r"^\s*\((\d+)\)", text, re.MULTILINE)}
    used = [m for m in re.finditer(r"(?<= )\((\d+)\)", text) if m.start(1) != stated[m[1]]]
    assert all(m.start(1) > stated[m[1]] for m in used)
    assert {m[1] for m in used} == set(list(stated)[:-1])
