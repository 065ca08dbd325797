"""A verdict is given only for a whole proof, or for a point that bears it out."""

import pytest

from tests.kernel.sampling import hypotheses, tree
from theorykit.errors import ProofError
from theorykit.kernel.rules.algebra import (
    Assumption,
    Bounds,
    Cases,
    Contradict,
    Evaluate,
    Rearrange,
)
from theorykit.kernel.verdict import (
    Inference,
    Problem,
    Verdict,
    check_contradiction,
    check_counterexample,
    check_proof,
)

ASSUMED, BOUNDED = Inference(Assumption()), Inference(Bounds())
IDENTITY = Inference(Rearrange(tree("0 = 0")), (Inference(Evaluate()),))


def problem(claim, given="", where_defined=False):
    return Problem(hypotheses(claim), hypotheses(given), where_defined)


def test_a_claim_must_be_shown_to_be_defined():
    assert check_proof(problem("x/x = 1", "x != 0"), (ASSUMED, IDENTITY)) is Verdict.PROVED
    assert check_proof(problem("x/x = 1", where_defined=True), (IDENTITY,)) is Verdict.PROVED
    with pytest.raises(ProofError, match="2 goals have 1 proofs"):
        check_proof(problem("x/x = 1"), (IDENTITY,))
    with pytest.raises(ProofError, match="Assumption: this is not a hypothesis"):
        check_proof(problem("x/x = 1"), (ASSUMED, IDENTITY))


@pytest.mark.parametrize(
    ("claim", "given", "left"),
    [
        ("1/y = 1/y", "sum(1/y, k, 1, n) >= 0", "y != 0"),  # the sum may be empty
        ("sum(1/k, k, 0, 2) > 0", "1/k > 0", "k_1 != 0"),  # the index is another variable
        ("sum(1/y, k, 1, n) = 1/y", "n in Z", "y != 0"),
    ],
)
def test_a_term_is_not_defined_by_one_that_only_looks_like_it(claim, given, left):
    *conditions, main = problem(claim, given).goals()
    assert main.claim == tree(claim)
    assert tree(left) not in main.given
    assert conditions[-1].claim == tree(left)


def test_a_step_shared_by_two_goals_is_checked_for_both():
    proof = Inference(Cases(tree("x > 0")), (ASSUMED, ASSUMED))
    with pytest.raises(ProofError):
        check_proof(problem("x > 0"), (proof,))


def test_only_contradictory_hypotheses_are_vacuous():
    proof = Inference(Contradict(tree("x < 0")), (BOUNDED,))
    assert check_contradiction(problem("x = 7", "x < 0; x > 1"), proof) is Verdict.VACUOUS
    with pytest.raises(ProofError):
        check_contradiction(problem("x = 7", "x < 0; x > -1"), proof)


@pytest.mark.parametrize(
    ("claim", "given", "x", "verdict"),
    [
        ("1 - x < exp(-x)", "", "0", Verdict.REFUTED),
        ("x^2 < 2", "", "sqrt(2)", Verdict.REFUTED),
        ("x/x = 1", "", "0", Verdict.UNDEFINED),
        ("1 < x < 1/x", "", "0", Verdict.UNDEFINED),
        ("1 - x <= exp(-x)", "", "0", None),
        ("x > 0", "x != 0", "0", None),
        ("x > 0", "0*ln(x) = 0", "0", None),  # an undefined hypothesis admits nothing
        ("1 < 0", "", "1/0", None),
        ("x > 0", "", "-y", None),
        ("x > y", "", "0", None),
        ("sum(1/2^k, k, 0, oo) = x", "", "2", None),  # too close to call is not false
    ],
)
def test_a_counterexample_must_be_admitted_and_fail(claim, given, x, verdict):
    if verdict:
        assert check_counterexample(problem(claim, given), {"x": tree(x)}) is verdict
    else:
        with pytest.raises(ProofError):
            check_counterexample(problem(claim, given), {"x": tree(x)})


def test_where_defined_a_claim_says_nothing_of_other_points():
    with pytest.raises(ProofError):
        check_counterexample(problem("x^y > -1", where_defined=True), {"x": 0, "y": -1})
