"""Decides a claim: the search and the hunt propose, and the kernel gives the verdict."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from theorykit.errors import ProofError
from theorykit.formula.formula import Formula
from theorykit.kernel.goal import Goal
from theorykit.kernel.verdict import (
    ABSURD,
    GeneralProblem,
    Inference,
    MatrixProblem,
    Problem,
    Verdict,
    check_contradiction,
)
from theorykit.prover.concessions import concessions
from theorykit.prover.counterexamples.description import describe
from theorykit.prover.counterexamples.hunt import Failure, Hunt
from theorykit.prover.counterexamples.model_hunt import ModelHunt
from theorykit.prover.counterexamples.tables import sides, table, values
from theorykit.prover.explaining.document import Line, Prose, formulas, listed
from theorykit.prover.explaining.steps import explain, in_words
from theorykit.prover.general.engine import Prover
from theorykit.prover.general.tactics import TACTICS as SEQUENT_TACTICS
from theorykit.prover.general.tactics import attempt, contradiction
from theorykit.prover.matrices.models import Instances, Value
from theorykit.prover.matrices.search import reduced
from theorykit.prover.proof import Proof
from theorykit.prover.result import Public, Result
from theorykit.prover.search.engine import OutOfSteps, Search
from theorykit.prover.statement import any_problem, general_problem, problem_of
from theorykit.prover.tactics import TACTICS
from theorykit.terms import Call, Expr, children

QUICK_BUDGET = 400
MAX_DEPTH = 8


def decide(claim: Formula, given: tuple[Formula, ...], where_defined: bool, budget: int) -> Result:
    """Return the verdict on a claim, with its evidence."""
    problem = any_problem(claim, given, where_defined)
    if isinstance(problem, Problem):
        return _Inquiry(claim, given, where_defined, budget).result()
    found = _decide(problem, claim, given, budget)
    if found.verdict in (Verdict.PROVED, Verdict.VACUOUS):
        return found
    granted = [x.hypothesis for x in concessions(problem, len(given))]
    if found.verdict != Verdict.UNKNOWN:  # a counterexample must stand however the letters are read
        granted = [x for x in granted if isinstance(x, Call) and x.op == "constant"]
    if not granted:
        return found
    more = (*given, *map(Formula, granted))
    other = _decide(
        general_problem(claim.tree, [x.tree for x in more], where_defined), claim, more, budget
    )
    if other.verdict == found.verdict:
        return replace(other, given=given) if other.counterexample is not None else found
    if other:
        why: Prose = ("it needs a hypothesis; it is proved given ", *formulas(granted))
    elif found.verdict != Verdict.UNKNOWN:
        names = listed(children(x) for x in granted)
        why = ("it fails if this is random: ", *names, "; add random(...) or constant(...)")
    else:
        return found
    return Result(Verdict.UNKNOWN, claim, given, None, None, where_defined, why)


def _decide(
    problem: GeneralProblem, claim: Formula, given: tuple[Formula, ...], budget: int
) -> Result:
    if isinstance(problem, MatrixProblem):
        return _about_arrays(problem, claim, given, budget)
    where_defined = problem.where_defined

    def result(verdict: Verdict, why: Prose, *detail: Line) -> Result:
        return Result(verdict, claim, given, None, None, where_defined, why, detail)

    models = ModelHunt(problem)
    models.search(8)
    proofs = None if models.is_refuted else attempt(problem, min(budget, 2 * QUICK_BUDGET), 1)
    if not proofs:
        models.search(60)
    if models.failure and not proofs:
        verdict, model = models.failure
        rows = (Line((row,), level=0, is_verbatim=True) for row in table(model))
        why: Prose = (sides(problem.sequent.claim, model), " in this model" * bool(model.cells))
        point = {name: _public(x) for name, x in values(model).items()}
        return replace(result(verdict, why, *rows), counterexample=point)
    if not models.find_witness(30):
        if absurd := contradiction(problem, budget):
            return result(
                check_contradiction(problem, absurd), ("nothing satisfies the hypotheses",)
            )
        return result(
            Verdict.UNKNOWN,
            (
                "no finite model was found that satisfies the hypotheses, "
                "nor a proof that there is none",
            ),
        )
    if not (proofs := proofs or attempt(problem, 3 * budget, 3)):
        tried = f"no counterexample among {models.count} finite models, and no proof"
        return result(
            Verdict.UNKNOWN, (tried, "; break the step into smaller ones, or add a hypothesis")
        )
    return proved(Proof(claim, given, where_defined, proofs, models.witness))


def _about_arrays(
    problem: MatrixProblem, claim: Formula, given: tuple[Formula, ...], budget: int
) -> Result:
    def result(verdict: Verdict, why: Prose, *detail: Line) -> Result:
        return Result(verdict, claim, given, None, None, problem.where_defined, why, detail)

    def search(steps: int, depth: int) -> Inference | None:
        with suppress(ProofError):
            return reduced(Prover(SEQUENT_TACTICS, steps), problem.goal, depth)
        return None

    instances = Instances(problem)
    if not (proof := search(min(budget, 2 * QUICK_BUDGET), -1)):
        if failure := instances.failure(12):
            rows = (Line((row,), level=0, is_verbatim=True) for row in failure.lines())
            point = {name: _public(x) for name, x in failure.values.items()}
            return replace(
                result(failure.verdict, (failure.how, " at"), *rows), counterexample=point
            )
        if not (proof := search(3 * budget, 2)):
            advice = "; break the step into smaller ones, or add a hypothesis"
            return result(
                Verdict.UNKNOWN, ("no counterexample at small sizes, and no proof", advice)
            )
    if not (witness := instances.witness()):
        return result(
            Verdict.UNKNOWN, ("no small matrices were found that satisfy the hypotheses",)
        )
    return proved(Proof(claim, given, problem.where_defined, (proof,), witness))


def proved(proof: Proof) -> Result:
    """Return the result that a proof is evidence for."""
    facts = listed((name,) for name in proof.facts)
    why: Prose = ("the kernel checked a proof", *((", which cites: ", *facts) if facts else ()))
    why += tuple(f", taking {'; '.join(proof.assumes)}" for _ in proof.assumes[:1])
    return Result(Verdict.PROVED, proof.claim, proof.given, None, proof, proof.where_defined, why)


def search_proof(search: Search, problem: Problem) -> tuple[Inference, ...] | Goal:
    """Proofs of a problem's goals, or else the first goal for which none was found."""
    proofs = []
    for goal in problem.goals():
        proof = None
        with suppress(OutOfSteps):
            proof = search.prove(goal, MAX_DEPTH)
        if proof is None:
            return goal
        proofs.append(proof)
    return tuple(proofs)


class _Inquiry:
    def __init__(
        self, claim: Formula, given: tuple[Formula, ...], where_defined: bool, budget: int
    ) -> None:
        self.statement, self.where_defined, self.budget = (claim, given), where_defined, budget
        self.problem = problem_of(claim, given, where_defined)
        self.hunt = Hunt(self.problem, budget)
        self.search = Search(TACTICS, min(budget, QUICK_BUDGET))

    def result(self) -> Result:
        """Cheap things first: a quick hunt, a short search, a thorough hunt, the full search."""
        failure = self.hunt.quickly()
        outcome = None
        if self.hunt.witness is not None and not failure:
            outcome = search_proof(self.search, self.problem)
        if not isinstance(outcome, tuple):
            if failure := self.hunt.thoroughly():
                return self._failed(failure)
            self.search.budget = self.budget
            if self.hunt.witness is None:
                return self._without_witness()
            outcome = search_proof(self.search, self.problem)
        if isinstance(outcome, Goal):
            return self._make(Verdict.UNKNOWN, self._stuck(outcome))
        return proved(Proof(*self.statement, self.where_defined, outcome, self.hunt.witness))

    def _make(self, verdict: Verdict, why: Prose, *detail: Line) -> Result:
        return Result(verdict, *self.statement, None, None, self.where_defined, why, detail)

    def _failed(self, failure: Failure) -> Result:
        point = {name: _public(x) for name, x in failure.point.items()}
        why = describe(self.problem.claim, failure.point)
        return Result(failure.verdict, *self.statement, point, None, self.where_defined, why)

    def _without_witness(self) -> Result:
        """No claim is called proved unless some point is seen to satisfy the hypotheses."""
        goal, proof = Goal(self.problem.hypotheses, ABSURD), None
        with suppress(OutOfSteps):
            proof = self.search.prove(goal, MAX_DEPTH)
        if proof:
            why = (
                "no point satisfies the hypotheses" + " and defines the claim" * self.where_defined,
            )
            return self._make(
                check_contradiction(self.problem, proof), why, *explain([goal], [proof])
            )
        return self._make(
            Verdict.UNKNOWN,
            (
                "no point was found that satisfies the hypotheses, nor a proof that there is none; "
                "state each as a bound on one variable if you can",
            ),
        )

    def _stuck(self, goal: Goal) -> Prose:
        search = self.search
        tried = [tactic.name for tactic in TACTICS if tactic.level and tactic.name in search.used]
        advice = (
            "add a hypothesis that gives it" if goal.side else "break the step into smaller ones"
        )
        return (
            f"no counterexample among {len(self.hunt.visited)} points, and no proof that ",
            *in_words(goal),
            f" (tried: {', '.join(tried) or 'algebra and signs'}); {advice}",
            ", or raise the budget" if search.is_spent else "",
        )


def _public(x: Value | Expr) -> Public:
    if isinstance(x, tuple):
        return tuple(
            tuple(map(_public, row)) if row[1:] or not x[1:] else _public(row[0]) for row in x
        )
    return Formula(x) if isinstance(x, Expr) else int(x) if x.denominator == 1 else x
