import ast
import random
from contextlib import suppress
from fractions import Fraction

import pytest
import sympy

from theorykit import pac
from theorykit.pac import theorems
from theorykit.pac.bounds.script import sympy_script

GENERAL = [theorems.FINITE, theorems.AGNOSTIC, theorems.RECTANGLE]


def run(script):
    found = {}
    exec(script, found)
    return found


@pytest.mark.parametrize("theorem", GENERAL, ids=lambda theorem: theorem.name)
def test_a_script_needs_only_sympy_and_fails_if_exp_is_wrong(theorem, monkeypatch):
    script = sympy_script(theorem, None)
    imports = [x for x in ast.walk(ast.parse(script)) if isinstance(x, ast.Import | ast.ImportFrom)]
    assert [x.module for x in imports] == ["sympy"]
    assert run(script)["size"].has(sympy.log)
    exp = sympy.exp
    monkeypatch.setattr(sympy, "exp", lambda x: exp(2 * x))
    with pytest.raises(AssertionError):
        run(script)


def changed_scripts(script):
    """Yield the script with one assigned expression, or one number in such, changed."""
    tree = ast.parse(script)
    for step in tree.body:
        if not isinstance(step, ast.Assign) or "symbols" in (right := ast.unparse(step.value)):
            continue
        wrong = ["x**2", f"2*({right})", f"({right}) + 1"]
        if right.startswith("Le("):
            wrong = [f"Le(({right}).rhs, ({right}).lhs)"]
            wrong += [f"Le(({right}).lhs - 1, ({right}).rhs)"]
        for number in (x for x in ast.walk(step.value) if isinstance(x, ast.Constant)):
            number.value += 5
            wrong.append(ast.unparse(step.value))
            number.value -= 5
        before = step.value
        for expression in wrong:
            step.value = ast.parse(expression, mode="eval").body
            yield ast.unparse(step), ast.unparse(tree)
        step.value = before


@pytest.mark.parametrize("build", [pac.finite, pac.agnostic, pac.rectangle])
def test_changing_any_one_expression_makes_the_script_fail(build):
    theorem = build(7)
    script = sympy_script(theorem, theorem._point(epsilon="0.1", delta="0.05"))
    run(script)
    changes, survivors = dict(changed_scripts(script)), []
    for change, changed in changes.items():
        with suppress(Exception):
            run(changed)
            survivors.append(change)
    assert len(changes) > 40
    assert survivors == []


def test_the_script_derives_the_inequality_of_powers():
    found = run(sympy_script(theorems.FINITE, None))
    epsilon, n = found["epsilon"], found["n"]
    assert found["survival"] == sympy.Le((1 - epsilon) ** n, sympy.exp(-epsilon * n))


@pytest.mark.parametrize("build", [pac.finite, pac.agnostic, pac.rectangle])
def test_sympys_sample_size_is_ours(build):
    rng, theorem = random.Random(0), build(7)
    found = run(sympy_script(theorem, theorem._point(epsilon="0.1", delta="0.05")))
    assert found["least"] == theorem.sample_size(0.1, 0.05)["textbook"]
    for _ in range(20):
        epsilon, delta = (Fraction(rng.randint(1, 999), 10 ** rng.randint(3, 12)) for _ in range(2))
        values = found["values"] | {found["epsilon"]: epsilon, found["delta"]: delta}
        assert (
            sympy.ceiling(found["size"].subs(values))
            == theorem.sample_size(epsilon, delta)["textbook"]
        )
