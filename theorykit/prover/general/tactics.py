"""The tactics for sequents, in the order in which they are tried, and the search with them."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from theorykit.kernel.binders.events import FALSE
from theorykit.kernel.rules.logic import Refute
from theorykit.kernel.sequent import Sequent
from theorykit.kernel.verdict import GeneralProblem, Inference
from theorykit.prover.general import entropy, extremes, hypotheses, pointwise, sequences, unions
from theorykit.prover.general.engine import Prover, Tactic
from theorykit.prover.search.engine import OutOfSteps

TACTICS: tuple[Tactic, ...] = (
    extremes.closed_forms,
    sequences.minimisers,
    sequences.listed_values,
    unions.union_bound,
    entropy.gibbs,
    pointwise.signs_of_totals,
    pointwise.roots_of_totals,
    sequences.unrolling,
    hypotheses.telescoping,
    pointwise.pointwise,
    pointwise.like_parts,
    pointwise.powers,
    hypotheses.integrated_hypotheses,
    pointwise.cauchy_schwarz,
    extremes.suprema,
)


def attempt(
    problem: GeneralProblem,
    budget: int,
    depth: int,
    more: Sequence[Tactic] = (),
    screen: bool = True,
) -> tuple[Inference, ...] | None:
    """Return proofs of a problem's goals, if they are found within a budget and a depth.

    At the depth -1, only the normal form is tried.
    """
    prover, proofs = Prover((*more, *TACTICS), budget, screen), []
    with suppress(OutOfSteps):
        for goal in problem.goals():
            proof = prover.prove(goal, depth) if depth >= 0 else prover.at_sight(goal)
            if proof is None:
                return None
            proofs.append(proof)
        return tuple(proofs)
    return None


def contradiction(problem: GeneralProblem, budget: int) -> Inference | None:
    """Return a proof that nothing satisfies a problem's hypotheses, if one is found."""
    prover, goal = Prover(TACTICS, budget), Sequent(problem.sequent.given, FALSE)
    with suppress(OutOfSteps):
        denials = (
            prover.by(goal, Refute(x), prover.to(1)) for x in reversed(problem.meaning.given)
        )
        return prover.prove(goal, 0) or next(filter(None, denials), None)
    return None
