"""Puts a proof about arrays into lines: the facts that it cites, and how the claim follows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from theorykit.kernel.matrices.facts import cited
from theorykit.kernel.matrices.reduction import Reduce
from theorykit.kernel.verdict import Inference, MatrixProblem
from theorykit.prover.explaining.document import Line, Prose, listed
from theorykit.prover.explaining.laws import by_laws, laws_between
from theorykit.prover.explaining.notation import Spelling, stated
from theorykit.prover.general.engine import Prover
from theorykit.prover.general.tactics import TACTICS
from theorykit.prover.matrices.asking import needed
from theorykit.prover.matrices.parts import op_of
from theorykit.prover.matrices.search import by_law
from theorykit.terms import Apply, Binder, Expr, children

_REWRITING = ("=", "symmetric", "independent")
_MAX_TRIED, _STEPS = 8, 200  # facts that are left out in turn, and the search without each
_REASONS = {
    "lemma": "multiply out",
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


def lines(problem: MatrixProblem, proof: Inference) -> Iterator[Line]:
    """Yield a numbered line for each fact that is needed, and one for the claim."""
    spelling, claim = Spelling((problem.claim, *problem.given)), problem.goal.claim
    said = {cited(step)[-1]: _reason(step) for step in _needed_steps(problem, proof)}
    own = said.pop(claim, "")
    labels = [f"({count})" for count in range(1, len(said) + 2)]
    for label, (statement, reason) in zip(labels, said.items(), strict=False):
        yield Line(stated(spelling.of(statement)), (reason,), 0, label)
    sources: list[Prose] = [(label,) for label in labels[:-1]]
    equations = [k for k, x in enumerate(problem.given) if op_of(x) in _REWRITING]
    used = needed(problem, proof, equations[-1] + 1, 1) if equations else ()
    sources += [(problem.given[k],) for k in equations if k in used]
    why: Prose = ("from ", *listed(sources)) if sources else ("by the signs of its parts",)
    if op_of(problem.claim) == "=":
        why = by_laws(laws_between(*children(problem.claim)), sources, "multiplying out")
    yield Line(stated(problem.claim), (own,) if own else why, 0, labels[-1] * bool(said))


def _needed_steps(problem: MatrixProblem, proof: Inference) -> Sequence[Expr]:
    """Return the facts without which a short search does not get through."""
    law = proof.rule
    assert isinstance(law, Reduce)
    for step in reversed(law.steps) if len(law.steps) <= _MAX_TRIED else ():
        fewer = replace(law, steps=tuple(x for x in law.steps if x != step))
        if by_law(Prover(TACTICS, _STEPS), problem.goal, fewer, 0 if proof.because else -1):
            law = fewer
    return law.steps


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
