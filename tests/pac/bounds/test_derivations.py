from dataclasses import replace
from itertools import islice

import pytest

from theorykit import Derivation, parse
from theorykit.pac.bounds.bound import Bound
from theorykit.pac.bounds.derivations import Argument, _finite, solved
from theorykit.pac.theorems import AGNOSTIC, FINITE, HOLDOUT, RECTANGLE, VC, finite, rectangle
from theorykit.terms import children, variables
from theorykit.theorems import Theorem

THEOREMS = [FINITE, AGNOSTIC, VC, HOLDOUT, rectangle()]
every_theorem = pytest.mark.parametrize("theorem", THEOREMS, ids=lambda theorem: theorem.name)


def links_of(theorem):
    works = (part.work for part in theorem.derive().parts)
    return [link for work in works if isinstance(work, Derivation) for link in work.links]


@every_theorem
def test_the_derivation_holds_and_reaches_every_bound_that_gives_numbers(theorem):
    assert [part.remark for part in theorem.derive().parts if not part.holds] == []
    reached = {side for link in links_of(theorem) for side in children(link.relation.tree)}
    works = (part.work for part in theorem.derive().parts)
    reached |= {work.statement.tree.rhs for work in works if isinstance(work, Theorem)}
    assert {bound.tree.rhs for bound in theorem.bounds.values()} <= reached


@every_theorem
def test_only_vc_and_the_scenario_bound_are_taken_on_trust(theorem):
    cited = [link.relation.tree for link in links_of(theorem) if link.cited]
    assert len(cited) == {"vc": 3, "rectangle": 1}.get(theorem.name, 0)
    assert all(variables(link.lhs) & {"P_bad", "P_ghost", "G"} for link in cited)
    assert ("Nothing is cited" in theorem.derive().text()) == (not cited)


def test_the_finite_derivation_has_the_union_bound_and_is_strict():
    argument = finite(10).derive()
    assert argument.parts[0].work.uses == ("union-bound",)
    assert argument.parts[1].work.conclusion.tree.sign == "<"
    assert solved(FINITE).equivalent
    assert str(solved(FINITE).relation) == "n >= ln(abs(H)/delta)/epsilon"


def test_the_rectangles_closed_form_is_sufficient_but_not_necessary():
    (converse,) = (part for part in rectangle().derive().parts if part.refutes)
    point = converse.work.counterexample
    sizes = rectangle().sample_size(point["epsilon"], point["delta"])
    assert sizes["union"] <= point["n"] < sizes["textbook"]


def test_the_rectangle_bounds_hold_in_every_dimension():
    assert RECTANGLE.derive().holds
    assert solved(RECTANGLE).equivalent


def test_a_false_bound_does_not_derive():
    textbook, _ = FINITE._bounds
    too_large = Bound("union", parse("2*abs(H)*(1 - epsilon)^n").tree)
    *_, chain = islice(_finite(replace(FINITE, _bounds=(textbook, too_large))), 3)
    assert not Argument("", (chain,)).holds


def test_the_argument_renders_in_each_notation():
    argument = FINITE.derive()
    assert "abs(H)*exp(-epsilon*n)" in argument.text()
    assert r"|H| e^{-\varepsilon n}" in argument.markdown()
    assert r"|H| e^{-\varepsilon n}" in argument.latex()
