from dataclasses import replace

import pytest

from theorykit import Derivation, parse
from theorykit.pac.bounds.bound import Bound
from theorykit.pac.bounds.derivations import Argument, _finite, solved
from theorykit.pac.theorems import AGNOSTIC, FINITE, HOLDOUT, RECTANGLE, VC, finite, rectangle
from theorykit.terms import Sum, variables, walk

THEOREMS = [FINITE, AGNOSTIC, VC, HOLDOUT, rectangle()]
every_theorem = pytest.mark.parametrize("theorem", THEOREMS, ids=lambda theorem: theorem.name)


def links_of(theorem):
    works = (part.work for part in theorem.derive().parts)
    return [link for work in works if isinstance(work, Derivation) for link in work.links]


@every_theorem
def test_the_derivation_holds_and_reaches_every_bound_that_gives_numbers(theorem):
    assert [part.remark for part in theorem.derive().parts if not part.holds] == []
    reached = {link.relation.tree.rhs for link in links_of(theorem)}
    assert {bound.tree.rhs for bound in theorem.bounds.values()} <= reached


@every_theorem
def test_only_a_probability_or_a_count_of_labellings_is_bounded_on_trust(theorem):
    for link in links_of(theorem):
        if link.cited:
            side = link.relation.tree.lhs
            is_tail = any(isinstance(term, Sum) for term in walk(side))
            assert is_tail or variables(side) & {"P_bad", "P_one", "P_ghost", "G"}


def test_the_finite_derivation_has_the_union_bound_and_is_strict():
    argument = finite(10).derive()
    assert argument.cites == ("union bound", "independent examples")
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
    too_small = Bound("union", parse("abs(H)*(1 - epsilon)^n/2").tree)
    first = next(_finite(replace(FINITE, _bounds=(textbook, too_small))))
    assert not Argument("", (first,)).holds


def test_the_argument_renders_in_each_notation():
    argument = FINITE.derive()
    assert "abs(H)*exp(-epsilon*n)" in argument.text()
    assert r"|H| e^{-\varepsilon n}" in argument.markdown()
    assert r"|H| e^{-\varepsilon n}" in argument.latex()
