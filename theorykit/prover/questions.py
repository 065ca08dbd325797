"""The questions that a checker of notes asks: many, quickly, and with more hypotheses than matter.

Every claim is read where it is defined. A proof is checked by the kernel, and is given only if the
hypotheses that it uses do not contradict each other.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from theorykit.errors import InputError, ProofError
from theorykit.kernel.effort import Undecided, allowing
from theorykit.kernel.meaning.randomness import declared_constant
from theorykit.kernel.rules.logic import Normalise
from theorykit.kernel.sequent import Sequent, symbols
from theorykit.kernel.verdict import GeneralProblem, Inference, MatrixProblem, check_proof
from theorykit.prover.concessions import has_kink
from theorykit.prover.conditional import weakest_proof
from theorykit.prover.declarations import guessed
from theorykit.prover.explaining.arguments import theorems_in
from theorykit.prover.explaining.assumptions import assumptions
from theorykit.prover.explaining.document import Document, Line
from theorykit.prover.general.engine import Tactic
from theorykit.prover.matrices.asking import is_absurd, needed, selections
from theorykit.prover.proof import argument
from theorykit.prover.relevance import is_line, quoted, relevant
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
_MAX_LINES = 6  # with more equations than this, a short search seldom succeeds
_PRUNING_WORK = 80_000  # after which the hypotheses that remain count as used
_NO_KINK = "the derivative is not taken at a kink"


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
    if _hides_a_dependence(question):
        return None
    claim, given = proposition(question.claim), list(map(proposition, question.given))
    places = relevant(claim, given)
    few = quoted(claim, given, places)
    if few != places and (found := _settle(question, few, min(effort, 1), ())):
        # A letter is not taken as a constant if a line that was left out shows it to be random.
        with suppress(*_FAULTS):
            random = guessed(claim, [given[k] for k in places]).random
            if random.isdisjoint(declared_constant(found._problem.given[len(given) :])):
                return found
    is_in_passing = effort == 1 or not (effort or question.is_consistent)
    if is_in_passing and sum(is_line(given[k]) for k in places) > _MAX_LINES:
        return _settle(question, places, 0, ()) if few == places else None
    return _settle(question, places, effort, more)


def _settle(
    question: Question, places: Sequence[int], effort: int, more: Sequence[Tactic]
) -> Settled | None:
    try:
        return _under(question, places, effort, more)
    except _FAULTS:
        return None


def _under(
    question: Question, places: Sequence[int], effort: int, more: Sequence[Tactic]
) -> Settled | None:
    count, choices = len(question.given), selections(question.claim, question.given, places)
    attempts = (
        weakest_proof(_problem(question.claim, (*x,)), count, effort, more) for x in choices
    )
    if not (found := next(filter(None, attempts), None)):
        return None
    problem, proofs = found.problem, found.proofs
    check_proof(problem, proofs)
    conditions = (*found.conditions, *[_NO_KINK] * has_kink(problem.claim, problem.given))
    is_consistent = question.is_consistent and _NO_KINK not in conditions
    if isinstance(problem, MatrixProblem):
        if not is_consistent and is_absurd(problem, proofs[0]):
            return None
        with allowing(_PRUNING_WORK):
            uses = tuple(sorted(needed(problem, proofs[0], count, effort)))
    else:
        is_identity = all(isinstance(proof.rule, Normalise) for proof in proofs)
        if not (is_consistent or says_something(problem, proofs, is_identity)):
            return None
        used = hypotheses_in(proofs)
        uses = tuple(k for k in places if _is_used(problem, k, used))
    named = (f"the theorem {name}" for name in theorems_in(proofs))
    assumes = (*assumptions(problem, problem.given[len(question.given) :]), *named)
    return Settled(uses, assumes, problem, proofs, conditions)


@lru_cache(16)  # one link is asked about in several ways
def _problem(claim: Node, given: tuple[Node, ...]) -> GeneralProblem:
    return general_problem(claim, given, where_defined=True)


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
