"""Puts a proof about arrays into lines: the facts that it cites, and how the claim follows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from theorykit.kernel.matrices.facts import cited
from theorykit.kernel.matrices.reduction import Reduce
from theorykit.kernel.verdict import Inference, MatrixProblem
from theorykit.prover.explaining.document import Line, Prose, listed
from theorykit.prover.explaining.laws import by_laws, laws_between
from theorykit.prover.explaining.notation import Spelling, stated, unquantified
from theorykit.prover.general.engine import Prover
from theorykit.prover.general.tactics import TACTICS
from theorykit.prover.matrices.asking import needed
from theorykit.prover.matrices.parts import op_of
from theorykit.prover.matrices.search import by_law
from theorykit.terms import Apply, Expr, children, walk

_REWRITING = ("=", "symmetric", "independent")
_MAX_TRIED, _STEPS = 14, 600  # facts that are left out in turn, and the search without each
_REASONS = {
    "lemma": "multiply out",
    "instance": "an instance of a hypothesis",
    "identity": "the identity is positive definite",
    "Gram": "its quadratic form is a squared norm",
    "congruence": "its quadratic form is that of the middle factor",
    "semidefinite multiple": "the factor is not negative",
    "definite multiple": "the factor is positive",
    "semidefinite sum": "each term is semidefinite",
    "semidefinite total": "each term is semidefinite",
    "definite sum": "one term is definite, and the other semidefinite",
    "definite inverse": "the inverse of a definite matrix is definite",
    "full rank": "it is semidefinite and invertible",
    "definite determinant": "its eigenvalues are positive",
    "semidefinite determinant": "no eigenvalue is negative",
    "semidefinite trace": "no eigenvalue is negative",
    "semidefinite form": "the matrix is semidefinite",
    "definite form": "the matrix is definite, and the vector is not 0",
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
    steps = _needed_steps(problem, proof)
    said = {spelling.of(cited(step)[-1]): _reason(step) for step in steps}
    own = said.pop(spelling.of(claim), ())
    labels = [f"({count})" for count in range(1, len(said) + 2)]
    for label, (statement, reason) in zip(labels, said.items(), strict=False):
        yield Line(stated(statement), reason, 0, label)
    sources: list[Prose] = [(label,) for label in labels[:-1]]
    equations = [k for k, x in enumerate(problem.given) if op_of(unquantified(x)) in _REWRITING]
    used = needed(problem, proof, equations[-1] + 1, 1) if equations else ()
    sources += [(unquantified(problem.given[k]),) for k in equations if k in used]
    why: Prose = ("from ", *listed(sources)) if sources else ("compare the sides in coordinates",)
    if op_of(problem.claim) == "=":
        has_inverse = any(op_of(term) == "inv" for term in walk(problem.claim))
        algebra = "multiplying out" + " and cancelling the inverse" * has_inverse
        why = by_laws(laws_between(*children(problem.claim)), sources, algebra)
    yield Line(stated(problem.claim), own or why, 0, labels[-1] * bool(said))


def _needed_steps(problem: MatrixProblem, proof: Inference) -> Sequence[Expr]:
    """Return the facts without which a short search does not get through."""
    law = proof.rule
    assert isinstance(law, Reduce)
    for step in reversed(law.steps) if len(law.steps) <= _MAX_TRIED else ():
        fewer = replace(law, steps=tuple(x for x in law.steps if x != step))
        if by_law(Prover(TACTICS, _STEPS), problem.goal, fewer, 0 if proof.because else -1):
            law = fewer
    return law.steps


def _reason(step: Expr) -> Prose:
    fact = unquantified(step)
    assert isinstance(fact, Apply)
    if fact.name.startswith("cancel "):
        side = fact.name.removeprefix("cancel ")
        return f"the sides agree once multiplied on the {side} by the invertible ", fact.args[0]
    return (_REASONS.get(fact.name, fact.name),)
