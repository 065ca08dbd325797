from pathlib import Path

import pytest

import theorykit as tk
from theorykit.errors import InputError
from theorykit.prover.questions import Question, settle
from theorykit.prover.statement import read_all


def cases(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    rows = ([part.strip() for part in line.split("~~")] for line in lines if line[0] != "#")
    return [pytest.param(*row, id=f"{row[0]}: {row[1]}") for row in rows]


@pytest.mark.parametrize(("verdict", "claim", "given"), cases("claims.txt"))
def test_a_claim_gets_its_verdict(verdict, claim, given):
    assert tk.prove(claim, given or ()).verdict == verdict


@pytest.mark.parametrize(("truth", "claim", "given"), cases("traps.txt"))
def test_a_trap_gets_no_wrong_verdict(truth, claim, given):
    formula, hypotheses = read_all(claim, given or ())
    question = Question(formula.tree, tuple(x.tree for x in hypotheses))
    if truth != "true" and (found := settle(question, 0)):
        assert found.conditions
    try:
        verdict = tk.prove(formula, hypotheses, budget=60).verdict
    except InputError:
        return
    assert verdict in ("proved", "unknown") if truth == "true" else verdict != "proved"


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("E[`ω`*X] = 0", "the name ω is reserved"),
        ("sum(`#0`, i, 1, n) = f(0)", "the name #0 is reserved"),
        ("forall(E[X^2] = E[X]^2, X, F)", r"write X\[i\]"),
        ("f(f(f(f(f(f(f(f(x)))))))) = 0 ~~ forall(f(x) = x*x*x*x*x, x, R)", "over the limit of"),
        ("sum(x, x, law(D)) = 1", "sum cannot run over law"),
        ("integral(1, x, oo, oo) = 1", "oo is not a number"),
    ],
)
def test_a_claim_with_no_meaning_is_refused(claim, words):
    with pytest.raises(InputError, match=words):
        tk.prove(*claim.split("~~"))


@pytest.mark.parametrize(("claim", "given"), cases("awkward.txt"))
def test_an_awkward_claim_gets_a_verdict_or_a_message(claim, given):
    try:
        assert str(tk.prove(claim, given or (), budget=0))
    except InputError as error:
        assert str(error)
