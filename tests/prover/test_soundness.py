"""Whatever the kernel calls proved is true, by an evaluator that shares nothing with it.

The search runs without its sample points and without the hunt for counterexamples, so it offers
the kernel proofs of false claims as readily as of true ones. The long run prints its counts:

    EXAMPLES=50000 pytest tests/prover/test_soundness.py
"""

import json
import os
from collections import Counter
from fractions import Fraction
from pathlib import Path

from hypothesis import given, note, settings

from tests.kernel import oracle, sampling
from tests.kernel.sampling import ORDERS, SIGNS, expression, generators
from theorykit.formula.formula import Formula, parse
from theorykit.kernel.goal import Goal
from theorykit.kernel.verdict import Problem, Verdict, check_proof
from theorykit.prover.deciding import search_proof
from theorykit.prover.search.engine import Search
from theorykit.prover.statement import problem_of
from theorykit.prover.tactics import TACTICS
from theorykit.terms import (
    ARITY,
    OO,
    ZERO,
    Call,
    Num,
    Rel,
    Var,
    children,
    number,
    replace,
    variables,
    walk,
)

EXAMPLES = int(os.environ.get("EXAMPLES", 200))
BUDGETS = (8,) * 10 + (16,) * 4 + (40,) * 5 + (150,)  # most claims are false, and use it all
TRIES = 40  # at finding an admitted point, for each proved claim

CASES = map(json.loads, Path(__file__).with_name("claims.jsonl").read_text("utf-8").splitlines())
TRUE_CLAIMS = [
    problem_of(parse(case["claim"]), map(parse, case["given"]))
    for case in CASES
    if case["truth"] == "true"
]


def random_claim(rng):
    names = rng.choice(("x", "x", "xy"))
    if rng.random() < 0.5:
        lhs, rhs = sampling.lookalikes(rng, names)
        sign = rng.choice(("=", "=", "=", *SIGNS))
    else:
        lhs = expression(rng, names, rng.choice((1, 2, 2, 3)))
        rhs = rng.choice((ZERO, expression(rng, names, 0), expression(rng, names, 2)))
        sign = rng.choice((*ORDERS, *ORDERS, "!="))
    return Problem((Rel(lhs, sign, rhs),), sampling.bounds(rng, names), rng.random() < 0.5)


def mutated_claim(rng):
    true = rng.choice(TRUE_CLAIMS)
    claim, hypotheses = rng.choice(true.claim), list(true.given)
    for _ in range(rng.choice((1, 1, 1, 2))):
        if not hypotheses or rng.random() < 0.5:
            claim = mutated(rng, claim)
        else:
            dropped = hypotheses.pop(rng.randrange(len(hypotheses)))
            if isinstance(dropped, Rel) and rng.random() < 0.7:
                hypotheses.append(weakened(rng, dropped))
    return Problem((claim,), tuple(hypotheses), rng.random() < 0.25)


def mutated(rng, link):
    """A link with its sign tightened or changed, or with one term changed."""
    if isinstance(link, Rel) and rng.random() < 0.35:
        tight = {"<=": "<", ">=": ">"}.get(link.sign)
        return Rel(link.lhs, tight if tight and rng.random() < 0.6 else rng.choice(SIGNS), link.rhs)
    old = rng.choice([term for term in walk(link) if term != OO])
    if isinstance(old, Num):
        new = number(old.value + rng.choice((1, -1, Fraction(1, 100), Fraction(-1, 100))))
    elif isinstance(old, Call) and rng.random() < 0.5:
        new = Call(rng.choice([op for op in ARITY if ARITY[op] == len(old.args)]), old.args)
    else:
        other = Var(rng.choice(sorted(variables(link) | {"x"})))
        new = rng.choice((-old, old + 1, old - 1, 2 * old, old / 2, old**2, other))
    if isinstance(link, Rel) and rng.random() < 0.6:
        return Rel(*rng.choice(one_side_changed(link, {old: new})))
    return replace(link, {old: new})


def one_side_changed(link, changes):
    lhs, rhs = (replace(side, changes) for side in children(link))
    return (lhs, link.sign, link.rhs), (link.lhs, link.sign, rhs)


def weakened(rng, link):
    """A hypothesis that admits its boundary, or a little more."""
    if link.sign in ("<", ">") and rng.random() < 0.6:
        return Rel(link.lhs, link.sign + "=", link.rhs)
    if link.sign not in ORDERS:
        return Rel(link.lhs, rng.choice(("<=", ">=")), link.rhs)
    slack = rng.choice((1, 1, 2, Fraction(1, 10)))
    return Rel(link.lhs, link.sign, link.rhs + slack if "<" in link.sign else link.rhs - slack)


def fails(problem, point):
    truths = [oracle.truth(link, point) for link in problem.claim]
    wrong = False in truths or (None in truths and not problem.where_defined)
    return wrong and sampling.admitted(problem.given, point)


def is_judged(problem, point):
    try:
        return all(oracle.truth(link, point) is not None for link in problem.claim)
    except oracle.Unsure:
        return False


def test_every_proved_claim_holds_at_every_point_tried(capsys):
    count, distinct = Counter(), set()

    @settings(max_examples=EXAMPLES)
    @given(generators)
    def run(rng):
        problem = rng.choice((random_claim, mutated_claim))(rng)
        note(f"claim: {Formula(problem.claim[0])}, where_defined={problem.where_defined}")
        note(f"given: {[str(Formula(link)) for link in problem.given]}")
        count["tried"] += 1
        distinct.add(hash(problem))
        proof = search_proof(Search(TACTICS, rng.choice(BUDGETS), screen=False), problem)
        if isinstance(proof, Goal):
            return
        assert check_proof(problem, proof) is Verdict.PROVED
        judged = 0
        for point in sampling.points(rng, problem.given, problem.names, TRIES):
            assert not oracle.confirmed(fails, problem, point), f"proved, but fails at {point}"
            judged += is_judged(problem, point)
        count.update(proved=1, checked=judged > 0, points=judged)

    run()
    if "EXAMPLES" in os.environ:
        with capsys.disabled():
            print(  # noqa: T201
                f"\n{count['tried']} claims tried ({len(distinct)} distinct), "
                f"{count['proved']} proved, {count['checked']} of those checked at "
                f"{count['points']} points in all; none was false"
            )
    assert count["checked"] >= count["tried"] / 20
