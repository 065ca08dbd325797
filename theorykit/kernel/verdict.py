"""The five verdicts, and the only functions that give one other than `unknown`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from theorykit.errors import ProofError
from theorykit.kernel.effort import MAX_PROOF_WORK, MAX_STEP_WORK, allowing, spend, spend_on
from theorykit.kernel.evaluation.exact import decide
from theorykit.kernel.goal import Goal, InDomain, context, implied
from theorykit.kernel.rules.algebra import Rule, require
from theorykit.kernel.values import Point, Undecided
from theorykit.terms import ZERO, Expr, Link, Rel, children, variables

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

    rule: Rule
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


def premises(goal: Goal, rule: Rule) -> list[Goal]:
    """The goals that a rule leaves. Raises `ProofError` if it does not apply."""
    try:
        with allowing(MAX_STEP_WORK):
            return list(rule.premises(goal))
    except (Undecided, RecursionError):
        raise ProofError("the step is too large to check") from None


def check_proof(problem: Problem, proof: tuple[Inference, ...]) -> Verdict:
    """`proved`, or else `ProofError`."""
    _check(list(problem.goals()), proof)
    return Verdict.PROVED


def check_contradiction(problem: Problem, proof: Inference) -> Verdict:
    """`vacuous`, or else `ProofError`."""
    _check([Goal(problem.hypotheses, ABSURD)], (proof,))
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


def _has_value(link: Link, point: Point) -> bool | None:
    try:
        return all(decide(Rel(side * 0, "=", ZERO), point) for side in children(link)) or None
    except Undecided:
        raise ProofError("the claim cannot be evaluated at the point") from None


def _check(goals: list[Goal], proof: tuple[Inference, ...]) -> None:
    try:
        with allowing(MAX_PROOF_WORK):
            _check_steps(goals, proof)
    except (Undecided, RecursionError):
        raise ProofError("the proof is too large to check; prove the claim in parts") from None


def _check_steps(goals: list[Goal], proof: tuple[Inference, ...]) -> None:
    done: set[tuple[Goal, Inference]] = set()  # an inference is made after its parts: no cycles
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
