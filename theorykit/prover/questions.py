"""The questions that a checker of notes asks: many, quickly, and with more hypotheses than matter.

Every claim is read where it is defined. A proof is checked by the kernel, and is given only if the
hypotheses that it uses do not contradict each other.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from theorykit.errors import InputError, ProofError
from theorykit.kernel.effort import Undecided
from theorykit.kernel.rules.logic import Normalise
from theorykit.kernel.sequent import Sequent, symbols
from theorykit.kernel.verdict import GeneralProblem, Inference, MatrixProblem, check_proof
from theorykit.prover.conditional import weakest_proof
from theorykit.prover.explaining.arguments import theorems_in
from theorykit.prover.explaining.assumptions import assumptions
from theorykit.prover.explaining.document import Document, Line
from theorykit.prover.general.engine import Tactic
from theorykit.prover.matrices.asking import is_absurd, needed, selections
from theorykit.prover.proof import argument
from theorykit.prover.statement import general_problem
from theorykit.prover.vacuity import hypotheses_in, says_something
from theorykit.terms import (
    TRUE,
    Binder,
    Call,
    Expr,
    Node,
    proposition,
    walk,
)

_FAULTS = (InputError, ProofError, Undecided, RecursionError)


@dataclass(frozen=True)
class Question:
    """A claim under hypotheses, some of which may have nothing to do with it."""

    claim: Node
    given: tuple[Node, ...] = ()
    #: Whether the caller has seen a model of the hypotheses in which the claim is defined.
    is_consistent: bool = False


@dataclass(frozen=True)
class Settled(Document):
    """A checked proof. `uses` are the places of the hypotheses that it leans on."""

    uses: tuple[int, ...]
    #: What any such proof takes for granted, as "the expectations to exist".
    assumes: tuple[str, ...]
    _problem: GeneralProblem = field(repr=False)
    _inferences: tuple[Inference, ...] = field(repr=False)
    #: What this one needs beyond its hypotheses, as "a is not random".
    conditions: tuple[str, ...] = ()

    def _lines(self) -> Iterator[Line]:
        yield from argument(self._problem, self._inferences)


def settle(question: Question, effort: int = 1, more: Sequence[Tactic] = ()) -> Settled | None:
    """Return a proof, if one is found with `more` tactics than usual.

    The effort 0 is the normal form alone, 1 goes on to a short search, and 2 to a longer one.
    """
    try:
        return None if _hides_a_dependence(question) else _settle(question, effort, more)
    except _FAULTS:
        return None


def _settle(question: Question, effort: int, more: Sequence[Tactic]) -> Settled | None:
    places, count = _relevant(question), len(question.given)
    choices = selections(question.claim, question.given, places)
    attempts = (
        weakest_proof(_problem(question.claim, (*x,)), count, effort, more) for x in choices
    )
    if not (found := next(filter(None, attempts), None)):
        return None
    problem, proofs = found.problem, found.proofs
    check_proof(problem, proofs)
    if isinstance(problem, MatrixProblem):
        if not question.is_consistent and is_absurd(problem, proofs[0]):
            return None
        uses = tuple(sorted(needed(problem, proofs[0], count, effort)))
    else:
        is_identity = all(isinstance(proof.rule, Normalise) for proof in proofs)
        if not (question.is_consistent or says_something(problem, proofs, is_identity)):
            return None
        used = hypotheses_in(proofs)
        uses = tuple(k for k in places if _is_used(problem, k, used))
    named = (f"the theorem {name}" for name in theorems_in(proofs))
    assumes = (*assumptions(problem, problem.given[len(question.given) :]), *named)
    return Settled(uses, assumes, problem, proofs, found.conditions)


@lru_cache(16)  # one link is asked about in several ways
def _problem(claim: Node, given: tuple[Node, ...]) -> GeneralProblem:
    return general_problem(claim, given, where_defined=True)


def _names(statement: Node) -> frozenset[str]:
    """Return a statement's names, and for `x_1` also that of its sequence."""
    own = symbols(proposition(statement))
    return own | {name.rpartition("_")[0] for name in own if "_" in name}


def _relevant(question: Question) -> list[int]:
    """Return the places of the hypotheses that share names with the claim, or with ones that do."""
    names, reached = list(map(_names, question.given)), _names(question.claim)
    for _ in range(3):
        places = [k for k, own in enumerate(names) if own & reached or not own]
        reached = reached.union(*(names[k] for k in places))
    return places


def _hides_a_dependence(question: Question) -> bool:
    """Return whether the claim averages over a variable what does not show it, as `E_x[y]`."""
    means = (t for t in walk(question.claim) if isinstance(t, Binder) and t.op == "mean")
    return any(symbols(t.body) and t.index not in symbols(t.body) for t in means)


def _is_used(problem: GeneralProblem, place: int, used: set[Expr]) -> bool:
    statement, meaning = problem.given[place], problem.meaning
    if isinstance(statement, Call) and statement.op == "constant":
        return bool(symbols(statement) & symbols(problem.claim)) and bool(meaning.random)
    implied = Sequent((), TRUE).assuming(meaning.given[place]).given
    own = set(Sequent((), TRUE).showing(meaning.claim).given)
    return place in meaning.unfolded or bool(used.intersection(implied) - own)
