"""The questions that a checker of notes asks: many, quickly, and with more hypotheses than matter.

Every claim is read where it is defined. A proof is checked by the kernel, and is given only if the
hypotheses that it uses do not contradict each other.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from theorykit.errors import InputError, ProofError
from theorykit.formula.formula import Formula
from theorykit.kernel.effort import Undecided
from theorykit.kernel.evaluation.exact import decide
from theorykit.kernel.meaning.randomness import is_opaque
from theorykit.kernel.rules.logic import Normalise
from theorykit.kernel.sequent import Sequent, symbols
from theorykit.kernel.verdict import GeneralProblem, Inference, MatrixProblem, Verdict, check_proof
from theorykit.prover.conditional import weakest_proof
from theorykit.prover.counterexamples.description import describe
from theorykit.prover.counterexamples.hunt import Hunt
from theorykit.prover.counterexamples.model_hunt import ModelHunt
from theorykit.prover.counterexamples.tables import sides, table, values
from theorykit.prover.declarations import guessed
from theorykit.prover.explaining.arguments import theorems_in
from theorykit.prover.explaining.assumptions import assumptions
from theorykit.prover.explaining.document import Document, Line, plain
from theorykit.prover.general.engine import Tactic
from theorykit.prover.matrices.asking import is_absurd, needed, selections
from theorykit.prover.matrices.models import Instances, written
from theorykit.prover.proof import argument
from theorykit.prover.search.sampler import Coordinates
from theorykit.prover.search.screening import Samples
from theorykit.prover.search.series import sparing
from theorykit.prover.statement import general_problem, problem_of
from theorykit.prover.vacuity import MODEL_WORK, SERIES_STEPS, hypotheses_in, says_something
from theorykit.terms import (
    TRUE,
    Binder,
    Call,
    Expr,
    Node,
    Rel,
    is_scalar,
    number,
    proposition,
    variables,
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


@dataclass(frozen=True)
class Countermodel:
    """A point or a finite model that meets the hypotheses, and in which the claim is false."""

    values: Mapping[str, str]
    #: Whether the claim is strict, and fails there only because its sides are equal.
    is_tie: bool
    #: Of the models that were tried, the share in which the claim fails.
    share: float
    _text: str

    def text(self) -> str:
        """Return the value of each side, and the table."""
        return self._text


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


def refute(question: Question) -> Countermodel | None:
    """Return a certified point or finite model in which the claim is false, if one is found."""
    try:
        if all(map(is_scalar, (question.claim, *question.given))) and not _has_opaque(question):
            with sparing(SERIES_STEPS, question.claim, *question.given):
                return _at_a_point(question)
        problem = _problem(question.claim, question.given)
        if isinstance(problem, MatrixProblem):
            return _at_small_sizes(problem)
        if not problem.meaning.is_faithful or _hides_a_dependence(question):
            return None
        if guessed(problem.claim, problem.given[: len(question.given)]).doubtful:
            return None
        hunt = ModelHunt(problem, MODEL_WORK)
        hunt.search(4, enough=6)
        hunt.search(8 if hunt.count else 20, enough=6)
    except _FAULTS:
        return None
    if not (hunt.failure and hunt.is_refuted):
        return None
    model = hunt.failure[1]
    how, is_tie = sides(problem.sequent.claim, model)
    shown = {name: str(x) for name, x in values(model).items()}
    return Countermodel(
        shown,
        is_tie,
        hunt.refuting / hunt.count,
        "\n".join((how + " at" * bool(model.cells), *table(model))),
    )


def _at_small_sizes(problem: MatrixProblem) -> Countermodel | None:
    failure = Instances(problem, MODEL_WORK).failure(6)
    if not failure or failure.verdict != Verdict.REFUTED:
        return None
    text = "\n".join((f"{failure.how} at", *failure.lines()))
    named = {name: written(x) for name, x in failure.values.items()}
    return Countermodel(named, failure.is_tie, failure.share, text)


def _has_opaque(question: Question) -> bool:
    return any(map(is_opaque, variables(question.claim).union(*map(variables, question.given))))


def _at_a_point(question: Question) -> Countermodel | None:
    problem = problem_of(Formula(question.claim), map(Formula, question.given), where_defined=True)
    hunt = Hunt(problem, 0)
    if not (
        hunt.quickly()
        or any(x.sign in ("<", ">", "!=") for x in problem.claim if isinstance(x, Rel))
    ):
        return None
    failure = hunt.thoroughly()
    if not failure or failure.verdict != Verdict.REFUTED:
        return None
    samples = Samples(problem.hypotheses, problem.names).probes
    failing = sum(any(probe.truth(link) is False for link in problem.claim) for probe in samples)
    text = plain(describe(problem.claim, failure.point))
    ties = (
        Rel(x.lhs, "=", x.rhs) for x in problem.claim if isinstance(x, Rel) and x.sign in ("<", ">")
    )
    is_tie = any(_holds(link, failure.point) for link in ties)
    shown = {name: str(Formula(number(x))) for name, x in failure.point.items()}
    return Countermodel(shown, is_tie, max(failing, 1) / max(len(samples), 1), text)


def _holds(link: Rel, point: Coordinates) -> bool:
    try:
        return bool(decide(link, point))
    except Undecided:
        return False
