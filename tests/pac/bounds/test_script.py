import ast
import random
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
