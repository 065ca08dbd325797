from fractions import Fraction

import pytest

from theorykit import catalog, pac
from theorykit.catalog import bounds
from theorykit.kernel.values import holds
from theorykit.terms import links, variables

POINT = {"H": 973, "d": 3, "epsilon": Fraction(1, 10), "delta": Fraction(1, 20)}


def test_every_entry_is_found_by_each_of_its_names():
    for entry in bounds.entries():
        for name in (entry.name, entry.title, *entry.ambiguous_aliases):
            assert catalog.lookup(name) == entry


def test_the_hypotheses_cover_every_variable():
    for entry in bounds.entries():
        covered = {name for h in entry.hypotheses for name in variables(h.tree)}
        assert variables(entry.formula.tree) - {"P_bad"} <= covered


@pytest.mark.parametrize(
    ("name", "theorem"),
    [("finite", pac.finite(973)), ("agnostic", pac.agnostic(973)), ("rectangle", pac.rectangle())],
)
def test_the_solved_formula_gives_the_computed_sample_size(name, theorem):
    (solved,) = links(catalog.lookup(f"{name}_sample_size").formula.tree)
    n = theorem.sample_size(POINT["epsilon"], POINT["delta"])["textbook"]
    assert holds(solved, POINT | {"n": n})
    assert not holds(solved, POINT | {"n": n - 1})


def test_the_vc_closed_form_is_within_twice_the_least_sample_size():
    solved = catalog.lookup("vc_sample_size").formula.tree
    n = pac.vc(POINT["d"]).sample_size(POINT["epsilon"], POINT["delta"])["textbook"]
    assert not holds(solved, POINT | {"n": n - 1})
    assert holds(solved, POINT | {"n": 2 * n})
