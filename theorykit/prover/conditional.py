"""Finds a proof with every concession granted, and then takes back those that it can do without.

So a false claim costs one attempt, and most true ones, which need no concession, cost one too.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from theorykit.errors import InputError
from theorykit.kernel.effort import Undecided, allowing
from theorykit.kernel.meaning.names import set_names
from theorykit.kernel.meaning.randomness import declared_constant, free_names
from theorykit.kernel.rules.logic import Normalise
from theorykit.kernel.sequent import Sequent
from theorykit.kernel.verdict import GeneralProblem, Inference, MatrixProblem
from theorykit.prover.concessions import Concession, concessions, inhabited_ranges, not_random
from theorykit.prover.general.engine import Prover, Tactic
from theorykit.prover.general.tactics import TACTICS
from theorykit.prover.matrices.search import reduced
from theorykit.prover.remedies import remedies
from theorykit.prover.search.engine import STEP, OutOfSteps
from theorykit.prover.statement import general_problem
from theorykit.terms import Apply, Binder, Call, Expr, Var, call, children, walk

#: For each effort: the steps of the search; its depth, of which -1 is the normal form alone; and
#: the kernel's work in one attempt. Few proofs need more, and a failure takes all that it is given.
_EFFORTS = ((700, -1, 35_000), (600, 1, 50_000), (3000, 2, 160_000))
_MAX_TAKEN_BACK = 3  # concessions that are tried one by one
_REMEDY_STEPS = 1000
_SLACK = 30  # steps that a proof may take beyond twice those of the last one


@dataclass(frozen=True)
class Found:
    """The proofs of a problem's goals, and phrases for the hypotheses that were added to it."""

    problem: GeneralProblem
    proofs: tuple[Inference, ...]
    conditions: tuple[str, ...]
    steps: int


def weakest_proof(
    problem: GeneralProblem, stated: int, effort: int, more: Sequence[Tactic] = ()
) -> Found | None:
    """Return a proof of a problem, of whose hypotheses the first few were stated."""
    budget, depth, work = _EFFORTS[effort]
    depth = 0 if effort == 1 and _is_about_algebra(problem.claim) else depth
    guesses, extras = _guessed_constants(problem, stated), concessions(problem, stated)
    extras += inhabited_ranges(problem) if effort else []

    def granting(granted: list[Concession], steps: int) -> Found | None:
        denied = [Call("random", children(x.hypothesis)) for x in guesses if x not in granted]
        added = [*(x.hypothesis for x in extras if x in granted), *denied]
        with allowing(work), suppress(InputError, OutOfSteps, Undecided):
            given = (*problem.given[:stated], *added)
            own = general_problem(problem.claim, given, True) if added else problem
            prover = Prover((*more, *TACTICS), steps)
            if proofs := _proofs(prover, own, depth):
                phrases = tuple(x.phrase for x in granted if x.phrase)
                return Found(own, proofs, phrases, prover.work // STEP)
        return None

    granted = [*guesses, *extras]
    found = granting(granted, budget)
    if not found and effort and (others := remedies(problem, stated)):
        granted, extras, depth = [*granted, *others], [*extras, *others], 0
        found = granting(granted, min(budget, _REMEDY_STEPS))
    if not found:
        return None
    # A letter that also stands outside the expectations is taken out of them.
    outside = {call("constant", Var(name)) for name in free_names(problem.claim, False)}
    needed = [x for x in guesses if x.hypothesis in outside]
    spare, steps = [x for x in granted if x not in needed], min(budget, 2 * found.steps + _SLACK)
    with allowing(work):  # for all the attempts to do with less
        if spare and (plain := granting(needed, steps)):
            return plain
        for concession in spare[:_MAX_TAKEN_BACK] if spare[1:] else ():
            fewer = [x for x in granted if x != concession]
            if fewer != needed and (better := granting(fewer, steps)):
                granted, found = fewer, better
    return found


def _guessed_constants(problem: GeneralProblem, stated: int) -> list[Concession]:
    """Return the guesses that a letter is not random, but for functions, sets and `mu = E[X]`."""
    if not (names := declared_constant(problem.given[stated:])):
        return []
    statements = (problem.claim, *problem.given[:stated])
    terms = [term for statement in statements for term in walk(statement)]
    names -= {term.name for term in terms if isinstance(term, Apply) and "(" in term.marks}
    names -= set_names(statements)
    unsure = problem.meaning.random | names
    for statement in statements[1:]:
        while isinstance(statement, Binder) and statement.op == "forall":
            statement = statement.body
        if isinstance(statement, Call) and statement.op == "=":
            for name, value in (statement.args, statement.args[::-1]):
                if isinstance(name, Var | Apply) and unsure.isdisjoint(free_names(value, False)):
                    names -= {name.name}
    return [not_random(name) for name in sorted(names)]


def _proofs(prover: Prover, problem: GeneralProblem, depth: int) -> tuple[Inference, ...] | None:
    if isinstance(problem, MatrixProblem):
        reduction = reduced(prover, problem.goal, depth)
        return (reduction,) if reduction else None
    proofs = []
    for goal in problem.goals():
        proof = _at_once(prover, goal) if depth < 0 else prover.prove(goal, depth)
        if proof is None:
            return None
        proofs.append(proof)
    return tuple(proofs)


def _at_once(prover: Prover, goal: Sequent) -> Inference | None:
    """Return a proof by the normal form. The kernel remembers it, so it is worked out once."""
    for alignment in prover.alignments(goal):
        whole = Normalise(goal.given, alignment)
        with prover.metered():
            if (used := whole.consulted(goal)) is not None:
                kept = (
                    Sequent((), goal.claim)
                    .assuming(*used.intersection(goal.given))
                    .showing(goal.claim)
                    .given
                )
                fewer = Normalise(tuple(x for x in goal.given if x in kept), alignment)
                return Inference(whole if fewer.consulted(goal) is None else fewer)
    return None


def _is_about_algebra(claim: Expr) -> bool:
    """Return whether a claim is an equation in which a lemma at each index would show no more."""
    by_cases = (
        "Pr",
        "indicator",
        "if",
        "abs",
        "min",
        "max",
        "interval",
        "sup",
        "inf",
        "argmin",
        "argmax",
    )
    ops = [getattr(term, "op", "") for term in walk(claim)]
    return next(op for op in ops if op != "forall") == "=" and set(ops).isdisjoint(by_cases)
