"""The five verdicts, and the only functions that give one other than `unknown`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias, overload

from theorykit.errors import ProofError
from theorykit.kernel.binders.events import FALSE
from theorykit.kernel.binders.existence import seems_to_diverge
from theorykit.kernel.effort import MAX_PROOF_WORK, MAX_STEP_WORK, allowing, spend, spend_on
from theorykit.kernel.evaluation.exact import decide
from theorykit.kernel.evaluation.models import InModel, Model
from theorykit.kernel.goal import Goal, InDomain, context, implied
from theorykit.kernel.matrices.instances import instance
from theorykit.kernel.matrices.reduction import Reduce
from theorykit.kernel.matrices.statements import MatrixGoal, Written, written_out
from theorykit.kernel.meaning.lowering import Lowered, limited, lower, with_outcomes
from theorykit.kernel.meaning.sorts import check_sort
from theorykit.kernel.rules.algebra import Rule, require
from theorykit.kernel.rules.logic import Law
from theorykit.kernel.sequent import Sequent
from theorykit.kernel.values import PRECISIONS, Point, Undecided, Undefined, precision
from theorykit.terms import (
    ZERO,
    Binder,
    Expr,
    Link,
    Node,
    Rel,
    Sort,
    children,
    conjunction,
    is_scalar,
    variables,
    walk,
)

Step: TypeAlias = Rule | Law | Reduce
AnyGoal: TypeAlias = Goal | Sequent | MatrixGoal
#: The claim that no point satisfies.
ABSURD = Rel(ZERO, "!=", ZERO)


class Verdict(StrEnum):
    """What was established about a claim."""

    PROVED = "proved"
    REFUTED = "refuted"
    UNDEFINED = "undefined"
    VACUOUS = "vacuous"
    UNKNOWN = "unknown"


@dataclass(frozen=True, eq=False)
class Inference:
    """A rule, and one inference for each goal that it leaves."""

    rule: Step
    because: tuple[Inference, ...] = ()


@dataclass(frozen=True)
class Problem:
    """Links claimed under hypotheses; with `where_defined`, only where they are defined."""

    claim: tuple[Link, ...]
    given: tuple[Link, ...]
    where_defined: bool = False

    @cached_property
    def names(self) -> frozenset[str]:
        """The variables."""
        return frozenset[str]().union(*map(variables, (*self.claim, *self.given)))

    @cached_property
    def hypotheses(self) -> tuple[Link, ...]:
        """The hypotheses, and what follows from their being defined."""
        defined = (*self.given, *self.claim) if self.where_defined else self.given
        return context((*self.given, *implied(defined))).given

    def goals(self) -> Iterator[Goal]:
        """What a proof must show: that the claim is defined, then that it is true."""
        if self.where_defined:
            return (Goal(self.hypotheses, link) for link in self.claim)
        return context(self.hypotheses).needing(*self.claim, side=False)


@dataclass(frozen=True)
class GeneralProblem:
    """A claim in the whole language under hypotheses, all as they were written."""

    claim: Expr
    given: tuple[Expr, ...]
    where_defined: bool = False

    @cached_property
    def meaning(self) -> Lowered:
        """The same in the kernel's own terms."""
        return lower(self.claim, self.given)

    @cached_property
    def sequent(self) -> Sequent:
        """The hypotheses with what follows from their being defined, and the claim."""
        known = Sequent((), self.meaning.claim).assuming(*self.meaning.given)
        return known.showing(known.claim) if self.where_defined else known

    def goals(self) -> Iterator[Sequent]:
        """What a proof must show: that the claim is defined, then that it is true."""
        if any(map(seems_to_diverge, walk(conjunction((self.meaning.claim, *self.meaning.given))))):
            yield Sequent((), FALSE, side=True)  # it may not be taken to exist
        yield from self.sequent.needing(self.sequent.claim)


class MatrixProblem(GeneralProblem):
    """A claim about vectors and matrices of every size. Hypotheses give their shapes."""

    @cached_property
    def written(self) -> Written:
        """The statements with their shapes checked and their definitions written out."""
        with limited():
            return written_out(self.claim, self.given)

    @cached_property
    def meaning(self) -> Lowered:
        """The same with explicit outcomes. The declarations follow the other hypotheses."""
        written = self.written
        with limited():
            statements, random = with_outcomes((written.claim, *written.given, *written.declared))
        claim, *given = statements
        return Lowered(claim, tuple(given), written.unfolded, random, written.tied, False)

    @cached_property
    def sequent(self) -> Sequent:
        """There is none, since the laws for sequents take every term for a number."""
        raise ProofError("a claim about arrays must first be reduced")

    @cached_property
    def goal(self) -> MatrixGoal:
        """What a proof must show."""
        meaning = self.meaning
        terms = walk(conjunction((meaning.claim, *meaning.given)))
        require(not any(map(seems_to_diverge, terms)), "a total may not be taken to exist")
        return MatrixGoal(meaning.given, meaning.claim, self.where_defined).opened()

    def at(self, sizes: Mapping[str, Fraction]) -> GeneralProblem:
        """The same claim at some sizes, about the entries."""
        with limited():
            return GeneralProblem(*instance(self.written, sizes), self.where_defined)


@overload
def premises(goal: Goal, rule: Step) -> list[Goal]: ...
@overload
def premises(goal: Sequent | MatrixGoal, rule: Step) -> list[Goal | Sequent]: ...
def premises(goal: AnyGoal, rule: Step) -> Sequence[Goal | Sequent]:
    """The goals that a rule leaves. Raises `ProofError` if it does not apply."""
    try:
        with allowing(MAX_STEP_WORK):
            if isinstance(goal, Sequent) and isinstance(rule, Law):
                return list(rule.premises(goal))
            if isinstance(goal, MatrixGoal) and isinstance(rule, Reduce):
                return list(rule.premises(goal))
            if isinstance(goal, Goal) and isinstance(rule, Rule) and _is_real(rule):
                return list(rule.premises(goal))
            raise ProofError("the step is not for this kind of goal")
    except (Undecided, RecursionError):
        raise ProofError("the step is too large to check") from None


def _is_real(rule: Rule) -> bool:
    """Whether a rule's terms are about real variables alone, as the goals that it is for are."""
    fields = (x for f in vars(rule).values() for x in (f if isinstance(f, tuple) else (f,)))
    return all(is_scalar(x) for x in fields if isinstance(x, Node))


def check_proof(problem: Problem | GeneralProblem, proof: tuple[Inference, ...]) -> Verdict:
    """`proved`, or else `ProofError`."""
    check_goals(
        [problem.goal] if isinstance(problem, MatrixProblem) else list(problem.goals()), proof
    )
    return Verdict.PROVED


def absurdity(problem: Problem | GeneralProblem) -> Goal | Sequent:
    """The goal that nothing satisfies the hypotheses."""
    if isinstance(problem, Problem):
        return Goal(problem.hypotheses, ABSURD)
    return Sequent(problem.sequent.given, FALSE)


def check_contradiction(problem: Problem | GeneralProblem, proof: Inference) -> Verdict:
    """`vacuous`, or else `ProofError`."""
    check_goals([absurdity(problem)], (proof,))
    return Verdict.VACUOUS


def admits(problem: Problem, point: Point) -> bool:
    """Whether every hypothesis is certainly true at a point, which must fix every variable."""
    closed = all(not variables(x) for x in point.values() if isinstance(x, Expr))
    require(closed and problem.names <= point.keys(), "the point does not fix every variable")
    coordinates = (Rel(x * 0, "=", ZERO) for x in point.values() if isinstance(x, Expr))
    try:
        return all(decide(link, point) for link in (*coordinates, *problem.hypotheses))
    except Undecided:
        return False


def is_witness(problem: Problem, point: Point) -> bool:
    """Whether a point shows that a problem says something: it is admitted and not passed over."""
    if not admits(problem, point):
        return False
    return not problem.where_defined or all(_has_value(link, point) for link in problem.claim)


def check_counterexample(problem: Problem, point: Point) -> Verdict:
    """`refuted` or `undefined`, or else `ProofError`."""
    require(admits(problem, point), "the hypotheses are not shown to admit the point")
    truths = []
    for link in problem.claim:
        try:
            truths.append(decide(link, point))
        except Undecided:  # the link may hold or not, but the chain is refuted only if defined
            truths.append(_has_value(link, point))
    if None in truths:
        require(not problem.where_defined, "the claim says nothing where it is undefined")
        return Verdict.UNDEFINED
    require(False in truths, "the claim is not shown to fail at the point")
    return Verdict.REFUTED


def _sized(problem: GeneralProblem, model: Model) -> GeneralProblem:
    """A problem about arrays at the sizes that a model gives, or any other as it is."""
    if not isinstance(problem, MatrixProblem):
        return problem
    return problem.at({cell.name: x for cell, x in model.cells.items() if not cell.marks})


def check_model(problem: GeneralProblem, model: Model) -> None:
    """Raise `ProofError` unless a model certainly meets the hypotheses."""
    problem = _sized(problem, model)
    for definition in model.definitions:
        check_sort(definition, Sort.PROPOSITION)
    inside = InModel(model)
    try:
        with allowing(MAX_PROOF_WORK), precision(PRECISIONS[1]):
            require(all(map(inside.satisfies, problem.sequent.given)), "a hypothesis is false")
    except (Undefined, Undecided, RecursionError):
        raise ProofError("the model is not shown to meet the hypotheses") from None


def check_countermodel(problem: GeneralProblem, model: Model) -> Verdict:
    """`refuted` or `undefined`, or else `ProofError`."""
    is_faithful = not isinstance(problem, MatrixProblem) or problem.written.is_faithful
    problem = _sized(problem, model)
    is_faithful = is_faithful and problem.meaning.is_faithful
    require(is_faithful, "a model need not respect what the symbols stand for")
    check_model(problem, model)
    try:
        with allowing(MAX_PROOF_WORK), precision(PRECISIONS[1]):
            require(not InModel(model).truth(problem.sequent.claim), "the claim holds")
    except Undefined:
        # A derivative can exist where the formula for it has no value.
        slopes = (t for t in walk(problem.claim) if isinstance(t, Binder) and t.op == "diff")
        require(not (problem.where_defined or any(slopes)), "the claim says nothing there")
        return Verdict.UNDEFINED
    except (Undecided, RecursionError):
        raise ProofError("the claim cannot be evaluated in the model") from None
    return Verdict.REFUTED


def _has_value(link: Link, point: Point) -> bool | None:
    try:
        return all(decide(Rel(side * 0, "=", ZERO), point) for side in children(link)) or None
    except Undecided:
        raise ProofError("the claim cannot be evaluated at the point") from None


def check_goals(goals: Sequence[AnyGoal], proof: tuple[Inference, ...]) -> None:
    """Raise `ProofError` unless each goal has its proof."""
    try:
        with allowing(MAX_PROOF_WORK):
            _check_steps(goals, proof)
    except (Undecided, RecursionError):
        raise ProofError("the proof is too large to check; prove the claim in parts") from None


def _check_steps(goals: Sequence[AnyGoal], proof: tuple[Inference, ...]) -> None:
    # An inference is made after its parts, so there are no cycles.
    done: set[tuple[AnyGoal, Inference]] = set()
    pending = [(goals, proof)]
    while pending:
        goals, proof = pending.pop()
        require(len(goals) == len(proof), f"{len(goals)} goals have {len(proof)} proofs")
        for goal, step in zip(goals, proof, strict=True):
            spend(20 + len(goal.given))
            spend_on(goal.claim.term if isinstance(goal.claim, InDomain) else goal.claim)
            if (goal, step) not in done:
                done.add((goal, step))
                try:
                    pending.append((premises(goal, step.rule), step.because))
                except ProofError as error:
                    raise ProofError(f"{type(step.rule).__name__}: {error}") from None
