"""Puts a proof about arrays into lines: the facts that it cites, and how the claim follows."""

from __future__ import annotations

from collections.abc import Iterator

from theorykit.kernel.matrices.facts import cited
from theorykit.kernel.matrices.reduction import Reduce
from theorykit.kernel.matrices.statements import MatrixGoal
from theorykit.kernel.verdict import Inference
from theorykit.prover.explaining.arguments import readable
from theorykit.prover.explaining.document import Line
from theorykit.terms import Apply, Binder, Expr

_REASONS = {
    "lemma": "in normal form",
    "instance": "an instance of a hypothesis",
    "cancel left": "multiply by an invertible matrix on the left",
    "cancel right": "multiply by an invertible matrix on the right",
    "inverse": "the definition of the inverse",
    "unit": "determinants multiply",
    "product": "determinants multiply",
    "one-sided inverse": "a square matrix has one inverse",
    "Sylvester": "Sylvester's identity",
    "square": "a sum of squares",
    "norm": "a norm is not negative",
    "homogeneous": "a norm is homogeneous",
    "triangle": "the triangle inequality",
    "Cauchy-Schwarz squared": "Cauchy-Schwarz",
    "Hölder": "Hölder's inequality",
    "strongly convex": "a convex function is above its tangents",
    "chord": "a convex function is below its chords",
    "smooth": "a smooth function is near its tangents",
    "triangle of a total": "the triangle inequality",
    "rescaled objective": "a shift and a positive factor keep the best points",
    "logarithm of loss": "the logarithm keeps the best points",
    "logarithm of gain": "the logarithm keeps the best points",
    "extreme": "the definition of a best point",
    "stationary": "the gradient is 0 at a best point",
}


def lines(goal: MatrixGoal, proof: Inference) -> Iterator[Line]:
    """Yield a numbered line for each fact, and one for the claim."""
    law = proof.rule
    assert isinstance(law, Reduce)
    said = {cited(step)[-1]: _reason(step) for step in law.steps}
    if goal.claim not in said:
        is_left = any(not x.side for x in law.premises(goal))
        how = "expand in coordinates" + ", and compare the numbers that remain" * is_left
        said[goal.claim] = how + ", using the lines above" * bool(law.steps)
    for count, (statement, reason) in enumerate(said.items(), 1):
        yield Line((readable(statement),), (reason,), 0, f"({count})" * (len(said) > 1))


def _reason(step: Expr) -> str:
    while isinstance(step, Binder):
        step = step.body
    assert isinstance(step, Apply)
    is_definite = "definite" in step.name or step.name in (
        "identity",
        "Gram",
        "congruence",
        "full rank",
    )
    return _REASONS.get(step.name, "a law of definite matrices" if is_definite else step.name)
