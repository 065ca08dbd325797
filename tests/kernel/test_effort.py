"""What would run for ever, or fill the memory, is refused; and any use of a rule ends cleanly."""

from contextlib import suppress
from dataclasses import fields
from fractions import Fraction
from typing import get_args, get_origin, get_type_hints

import pytest
from hypothesis import given, settings

from tests.kernel import sampling
from tests.kernel.instances import MAKERS
from tests.kernel.sampling import SIGNS, hypotheses, tree
from theorykit.errors import ProofError
from theorykit.kernel import verdict
from theorykit.kernel.effort import Undecided, allowing, spend
from theorykit.kernel.evaluation.exact import decide
from theorykit.kernel.goal import Goal
from theorykit.kernel.rules.algebra import (
    Assumption,
    Bounds,
    Cases,
    Evaluate,
    Rearrange,
    Rewrite,
    Subdivide,
)
from theorykit.kernel.verdict import Inference, Problem, check_proof, premises
from theorykit.terms import OO, ZERO, Expr, IsInt, Rel, Sum, Var, number, replace, walk

x = Var("x")
IDENTITY = Inference(Rearrange(tree("0 = 0")), (Inference(Evaluate()),))


@pytest.fixture
def small_allowance(monkeypatch):
    monkeypatch.setattr(verdict, "MAX_PROOF_WORK", 50_000)


def test_an_inner_allowance_is_charged_to_the_outer():
    spend(10**9)
    with allowing(10):
        with allowing(100):
            spend(6)
        with pytest.raises(Undecided), allowing(100):
            spend(6)
    spend(10**9)


def cases_within_cases():
    proof = Inference(Assumption())
    for i in range(60):
        proof = Inference(Cases(Rel(x, ">", number(i))), (proof, proof))
    return proof


def ever_longer_terms():
    proof = Inference(Assumption())
    for _ in range(60):
        proof = Inference(Rewrite(x, x + x - x), (IDENTITY, proof))
    return proof


def endless_cuts():
    return Inference(Subdivide(x, tuple(map(Fraction, range(100_000)))))


@pytest.mark.parametrize("proof", [cases_within_cases, ever_longer_terms, endless_cuts])
def test_a_short_proof_that_unfolds_without_end_is_refused(proof, small_allowance):
    with pytest.raises(ProofError, match="too large to check"):
        check_proof(Problem(hypotheses("x > 0"), hypotheses("x > 0")), (proof(),))


def test_a_proof_may_be_deeper_than_the_stack():
    proof = Inference(Bounds())
    for _ in range(3000):
        proof = Inference(Rearrange(tree("x > 0")), (proof,))
    assert check_proof(Problem(hypotheses("x > 0"), hypotheses("x > 1")), (proof,))


@pytest.mark.parametrize(
    "term",
    [
        "exp(a^60/(a + b + c + d + f + g + h + i))",
        "*".join(f"({v}^20 - 1)" for v in "abcdfghi")
        + "/("
        + "*".join(f"({v} - 1)" for v in "abcdfghi")
        + ")",
        "(a + b + c + d + f + g)^64",
        "(2^1000)^1000",
        "sum(" * 6 + "a*b*c*d*f*g" + "".join(f", {v}, 1, 20)" for v in "abcdfg"),
    ],
)
def test_a_normal_form_that_would_be_vast_is_refused(term, small_allowance):
    with pytest.raises(ProofError, match="too large to check"):
        check_proof(Problem((Rel(tree(term), "=", ZERO),), (), where_defined=True), (IDENTITY,))


@pytest.mark.parametrize(
    "term",
    [
        "9^9^9^9^9",
        "exp(exp(exp(exp(9))))",
        "factorial(factorial(factorial(9)))",
        "floor(exp(10^9))",
        "(-1)^(2^2^40)",
        "sum(1, k, 1, 10^3000)",
        "sum((-1)^k, k, 1, 10^30)",
        "sum(1/2^k, k, -10^30, oo)",
        "sum(sum(sum(1, i, 1, 999), j, 1, 999), k, 1, 999)",
    ],
)
def test_a_value_out_of_reach_is_undecided(term):
    with pytest.raises(Undecided):
        decide(Rel(tree(term), ">", number(2)), {})


def anything(rng, kind):
    """A value of a field's type, as a certificate could hold it."""
    if get_origin(kind) is tuple:
        return tuple(anything(rng, get_args(kind)[0]) for _ in range(rng.randint(0, 3)))
    plain = {
        str: "strictness",
        int: rng.choice((-1, 0, 9, 10**40)),
        bool: True,
        Fraction: Fraction(-7, 3),
    }
    if kind in plain:
        return plain[kind]
    if kind is Var:
        return Var(rng.choice(("x", "k", "", "_", "k_1")))
    if kind is Expr:
        expr = sampling.expression(rng, "xyk", rng.randint(0, 2))
        odd = rng.choice((OO, -OO, tree("1/0"), tree("9^9^9^9"), tree("sum(k, k, 0, oo)")))
        return replace(expr, {rng.choice(list(walk(expr))): odd}) if rng.random() < 0.5 else expr
    a, b, c = (anything(rng, Expr) for _ in range(3))
    if kind is Sum:
        return Sum(a, "k", b, c)
    return (
        Rel(rng.choice((a, x)), rng.choice(SIGNS), b)
        if kind is Rel or rng.random() < 0.7
        else IsInt(a)
    )


@settings(max_examples=10 * settings().max_examples)
@given(sampling.generators)
def test_any_fields_give_goals_or_a_proof_error(rng):
    goal, rule = rng.choice(list(MAKERS.values()))(rng)
    kinds = get_type_hints(type(rule))
    values = {
        f.name: anything(rng, kinds[f.name]) if rng.random() < 0.4 else getattr(rule, f.name)
        for f in fields(rule)
    }
    if rng.random() < 0.4:
        other = rng.choice(list(MAKERS.values()))(rng)[0].claim
        goal = Goal((*goal.given, anything(rng, Rel)), rng.choice((other, anything(rng, Rel))))
    with suppress(ProofError):
        assert all(isinstance(left, Goal) for left in premises(goal, type(rule)(**values)))
