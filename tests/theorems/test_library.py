from dataclasses import replace

import pytest

import theorykit as tk
from theorykit import theorems
from theorykit.errors import ProofError
from theorykit.prover.questions import Question, settle
from theorykit.prover.statement import read_given
from theorykit.theorems.expectations import MARKOV
from theorykit.theorems.matching import by_a_theorem
from theorykit.theorems.outline import Theorem
from theorykit.theorems.steps import Have, Total, Use, hence

BOUNDED = "independent(X), forall(0 <= X[i] <= 1 and E[X[i]] = mu, i, 1, n), n in Z, n >= 1"
AT_Y = Use(MARKOV, {"X": "Y", "a": "b"})
MEAN = "sum(X[i], i, 1, n)/n"
every_theorem = pytest.mark.parametrize("name", theorems.names())


@every_theorem
def test_the_stored_certificate_proves_the_statement(name):
    """If this fails, run `python -m theorykit.theorems NAME`."""
    theorem = theorems.theorem(name)
    checked = tk.recheck(theorem._certificate)
    assert (checked.claim, checked.given) == (theorem.statement, theorem.given)
    assert not checked.may_be_vacuous
    assert set(theorem.uses) <= set(theorems.names()[: theorems.names().index(name)])


@every_theorem
def test_each_line_that_is_shown_is_proved_from_the_lines_that_it_cites(name):
    theorem = theorems.theorem(name)
    assert theorem._found().claim == theorem.statement


@every_theorem
def test_each_line_has_a_reason_and_is_cited_by_a_later_one(name):
    theorem = theorems.theorem(name)
    for each in (*theorem._lemmas(), theorem):
        lines = list(enumerate(each._outline, start=1))
        assert all(line.why and all(0 < k < own for k in line.cites) for own, line in lines)
        assert {k for _, line in lines for k in line.cites} == set(range(1, len(lines)))
    assert theorem.title in theorem.text() and "align*" in theorem.latex()


@pytest.mark.parametrize(
    ("name", "random"),
    [
        ("agnostic", "GX"),
        ("rectangle", "FX"),
        ("box", "FX"),
        ("binomial-tail", "X"),
        ("jensen", "X"),
    ],
)
def test_only_the_sample_and_what_is_learnt_from_it_are_random(name, random):
    assert theorems.theorem(name)._problem.meaning.random == set(random)


def test_a_certificate_of_another_statement_is_not_taken_for_the_proof():
    with pytest.raises(ProofError):
        replace(MARKOV, _claim="Pr[X >= a] <= E[X]/(2*a)").proof.text()


def test_a_line_cannot_lean_on_one_that_it_does_not_cite():
    first, *_ = MARKOV._outline
    with pytest.raises(ProofError, match="line 2 of uncited"):
        replace(
            MARKOV, name="uncited", _outline=[first, hence("", [Total("mean", 1)])]
        ).proof.text()


@pytest.mark.parametrize(
    ("claim", "given", "outline"),
    [
        (
            "Pr[X >= a] <= E[X]/a",
            "a > 0",
            [Have("1[X >= a] <= X/a"), hence("(1)", [Total("mean", 1)])],
        ),
        ("Pr[Y >= b] <= E[Y]/b", "b > 0", [hence("", [AT_Y])]),
        ("Pr[Y >= b] <= E[Y]/(2*b)", "b > 0, Y >= 0", [hence("", [AT_Y])]),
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
        (f"Pr[{MEAN} - mu >= t] <= exp(-2*n*t^2)", f"{BOUNDED}, t > 0", "hoeffding-mean"),
        (f"Pr[mu - {MEAN} > t] <= exp(-n*t^2)", f"{BOUNDED}, t > 0", "hoeffding-mean"),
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
