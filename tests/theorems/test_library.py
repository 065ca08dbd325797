import pytest

import theorykit as tk
from theorykit import theorems
from theorykit.errors import ProofError
from theorykit.prover.questions import Question, settle
from theorykit.prover.statement import read_given
from theorykit.theorems.expectations import MARKOV
from theorykit.theorems.matching import by_a_theorem
from theorykit.theorems.outline import Have, Theorem, Use

BOUNDED = "independent(X), forall(0 <= X[i] <= 1 and E[X[i]] = mu, i, 1, n), n in Z, n >= 1"
MEAN = "sum(X[i], i, 1, n)/n"


def test_every_theorem_is_proved_and_its_certificate_rechecks(tmp_path):
    seen = set()
    for name in theorems.names():
        theorem = theorems.theorem(name)
        assert set(theorem.uses) <= seen
        theorem.proof.save(tmp_path / "proof.json")
        checked = tk.recheck(tmp_path / "proof.json")
        assert (checked.claim, checked.given) == (theorem.statement, theorem.given)
        assert not checked.may_be_vacuous
        seen.add(name)
    assert {"hoeffding", "valiant", "agnostic", "rectangle", "no-free-lunch"} <= seen


@pytest.mark.parametrize(
    ("claim", "given", "outline"),
    [
        ("Pr[X >= a] <= E[X]/a", "a > 0", [Have("1[X >= a] <= X/a", then="mean")]),
        ("Pr[Y >= b] <= E[Y]/b", "b > 0", [Use(MARKOV, {"X": "Y", "a": "b"})]),
        ("Pr[Y >= b] <= E[Y]/(2*b)", "b > 0, Y >= 0", [Use(MARKOV, {"X": "Y", "a": "b"})]),
    ],
)
def test_an_outline_proves_nothing_false(claim, given, outline):
    with pytest.raises(ProofError):
        Theorem("false", "", "", claim, given, outline).proof.text()


def settled(claim, given):
    question = Question(tk.parse(claim).tree, tuple(f.tree for f in read_given(given)))
    return settle(question, 2, [by_a_theorem])


@pytest.mark.parametrize(
    ("claim", "given", "name"),
    [
        (f"Pr[{MEAN} - mu >= t] <= exp(-2*n*t^2)", f"{BOUNDED}, t > 0", "hoeffding"),
        (f"Pr[mu - {MEAN} > t] <= exp(-n*t^2)", f"{BOUNDED}, t > 0", "hoeffding"),
        (
            f"Pr[abs({MEAN} - mu) > t] <= 2*exp(-2*n*t^2)",
            f"{BOUNDED}, t > 0",
            "hoeffding-two-sided",
        ),
        ("E[exp(s*X)] <= exp(s^2*(b - a)^2/8)", "a <= X <= b, a < b, E[X] = 0", "hoeffding-lemma"),
        ("Pr[abs(X - mu) >= t] <= v/t^2", "E[X] = mu, Var[X] = v, t > 0, constant(v)", "chebyshev"),
    ],
)
def test_other_proofs_use_the_library(claim, given, name):
    assert f"the theorem {name}" in settled(claim, given).assumes


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (f"Pr[{MEAN} - mu >= t] <= exp(-2*n*t^2)", f"{BOUNDED[15:]}, t > 0"),
        (f"Pr[{MEAN} - mu >= t] <= exp(-2*n*t^2)", BOUNDED),
        (f"Pr[abs({MEAN} - mu) >= t] <= exp(-2*n*t^2)", f"{BOUNDED}, t > 0"),
    ],
    ids=["not independent", "any sign", "one tail's bound for two"],
)
def test_a_theorem_is_used_only_where_it_applies(claim, given):
    assert settled(claim, given) is None
