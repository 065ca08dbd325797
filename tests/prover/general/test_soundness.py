"""No claim that the kernel calls proved is false in a finite model, and each refutation is real.

The search runs without its screening and without the hunt for counterexamples, so it offers the
kernel proofs of false claims as readily as of true ones. The long run prints its counts:

    EXAMPLES=20000 pytest tests/prover/general/test_soundness.py
"""

import os
import random
from collections import Counter
from contextlib import suppress
from pathlib import Path

from tests.kernel.general import claims, identities
from tests.kernel.general.models import Table, drawn, truth
from tests.kernel.oracle import Unsure
from theorykit.errors import InputError, TheorykitError
from theorykit.formula.formula import Formula
from theorykit.kernel.verdict import Verdict, check_proof
from theorykit.prover.counterexamples.model_hunt import ModelHunt
from theorykit.prover.general.tactics import attempt
from theorykit.prover.statement import general_problem

EXAMPLES = int(os.environ.get("EXAMPLES", 200))
#: Each search's budget and depth. Most claims are false, and use all of the budget.
SEARCHES = ((150, -1),) * 27 + ((150, 0),) * 2 + ((300, 1),)
DEPTHS = (0,) * 7 + (1, 1, 2)  # of the terms that fill a template
MODELS = 4  # drawn for each proved claim
REFUTING = 0.2  # the share of the claims not proved for which a counterexample is sought

ROWS = [x.partition("~~") for x in Path(__file__).with_name("claims.txt").read_text().splitlines()]
TEXTBOOK = [claims.read(text) for verdict, _, text in ROWS if verdict.strip() == "proved"]
TEMPLATES = [text for texts in identities.TRUE.values() for text in texts]
SLIPS = [text for texts in identities.FALSE.values() for text in texts]
INEQUALITIES = (
    "E[$R]^2 <= E[$R^2]",
    "Pr[$R >= t] <= E[abs($R)]/t ~~ t > 0",
    "Pr[$?R and $?R2] <= Pr[$?R]",
    "Pr[exists($?Ri, i, 1, n)] <= sum(Pr[$?Ri], i, 1, n) ~~ n >= 1",
    "sum($i, i, 1, n) <= sum(abs($i), i, 1, n)",
    "$x<a> <= sup($x, x, S) ~~ a in S",
    "inf($i, i, 1, n) <= sup($i, i, 1, n) ~~ n >= 1",
    "E[min($R, $R2)] <= E[$R]",
)


def random_claim(rng):
    left = claims.term(rng, "Bc", rng.choice((1, 1, 2, 2)))
    right = rng.choice(("0", "0", "0", "1", claims.term(rng, "Bc", 1)))
    text = f"{left} {rng.choice((*claims.SIGNS, '>=', '>=', '<='))} {right}"
    return claims.read(f"{text} ~~ {claims.some_hypotheses(rng, text)}")


def near_claim(rng):
    """A claim that is true or is a known slip, often with a small change."""
    pool = rng.choice((TEMPLATES,) * 6 + (INEQUALITIES, SLIPS, None, None))
    claim, given = (
        claims.read(claims.filled(rng, rng.choice(pool), DEPTHS)) if pool else rng.choice(TEXTBOOK)
    )
    for _ in range(rng.choice((0, 1, 1, 2) if pool in (TEMPLATES, INEQUALITIES) else (1, 1, 2))):
        if given and rng.random() < 0.5:
            k = rng.randrange(len(given))
            weaker = [claims.mutated(rng, given[k])] if rng.random() < 0.6 else []
            given = (*given[:k], *weaker, *given[k + 1 :])
        else:
            claim = claims.mutated(rng, claim)
    return claim, given


def judge_proved(rng, problem, count):
    judged = 0
    for world in filter(None, (drawn(rng, problem.given, problem.claim) for _ in range(MODELS))):
        with suppress(Unsure):
            found = truth(world, problem.claim)
            assert found or (found is None and problem.where_defined), f"proved, but is {found}"
            judged += bool(found)
    count.update(proved=1, checked=judged > 0, models=judged)


def judge_refuted(problem, count):
    hunt = ModelHunt(problem)
    hunt.search(3, enough=1)
    if hunt.failure:
        verdict, model = hunt.failure
        count["refuted"] += 1
        with suppress(Unsure):
            world = Table(model.cells, problem.given, problem.claim)
            assert all(map(world.meets, problem.given)), "the model breaks a hypothesis"
            found = truth(world, problem.claim)
            assert found is (False if verdict == Verdict.REFUTED else None), f"{verdict}: {found}"
            count["confirmed"] += 1


def try_one(seed, count, distinct):
    rng = random.Random(seed)
    try:
        claim, given = (random_claim if rng.random() < 0.35 else near_claim)(rng)
        problem = general_problem(claim, given, where_defined=rng.random() < 0.7)
        list(problem.goals())
    except InputError:
        return
    count["tried"] += 1
    distinct.add(hash((claim, given)))
    try:
        if proof := attempt(problem, *rng.choice(SEARCHES), screen=False):
            assert check_proof(problem, proof) is Verdict.PROVED
            judge_proved(rng, problem, count)
        elif rng.random() < REFUTING:
            judge_refuted(problem, count)
    except (AssertionError, TheorykitError) as error:
        shown = ", ".join(str(Formula(x)) for x in given)
        raise AssertionError(f"seed {seed}: {Formula(claim)} ~~ {shown}: {error}") from error


def test_no_verdict_is_contradicted_by_a_finite_model(capsys):
    count, distinct, seed = Counter(), set(), 0
    while count["tried"] < EXAMPLES:
        try_one(seed := seed + 1, count, distinct)
    if "EXAMPLES" in os.environ:
        with capsys.disabled():
            print(f"\n{len(distinct)} distinct; {dict(count)}")  # noqa: T201
    assert count["checked"] >= count["tried"] / 8
    assert count["confirmed"] >= count["refuted"] / 2 > 0
