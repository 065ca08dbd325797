"""Chooses the hypotheses for a question about arrays, and finds those that its proof needs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from theorykit.errors import InputError
from theorykit.kernel.binders.events import FALSE
from theorykit.kernel.matrices.moving import Moving
from theorykit.kernel.matrices.reduction import Reduce
from theorykit.kernel.matrices.statements import has_arrays, is_declaration, written_out
from theorykit.kernel.meaning.lowering import limited
from theorykit.kernel.sequent import symbols
from theorykit.kernel.verdict import Inference, MatrixProblem
from theorykit.prover.general.engine import Prover
from theorykit.prover.general.tactics import TACTICS
from theorykit.prover.matrices.models import has_no_best_point
from theorykit.prover.matrices.parts import op_of
from theorykit.prover.matrices.search import by_law
from theorykit.terms import TRUE, Binder, Call, Expr, Node, conjunction, proposition, walk
from theorykit.terms.shapes import declarations

#: A kind of hypothesis, with the operator whose meaning it bears on.
_SHAPING = {"dominated": "grad", "subset": "sum", "in": "density", "independent": "over"}
_STEPS = 300  # of the search, to do without one hypothesis


def selections(claim: Node, given: Sequence[Node], places: Sequence[int]) -> Iterator[list[Node]]:
    """Yield the hypotheses with which to try a claim. Those not at some places say nothing.

    A claim about numbers is first tried with the hypotheses about numbers.
    """
    terms = [proposition(x) for x in given]
    if not has_arrays((claim := proposition(claim), *terms)):
        yield [x if k in places else TRUE for k, x in enumerate(given)]
        return
    declared = list(declarations(terms))
    names = {getattr(name, "name", "") for name, _ in declared}
    names |= {x for name, _ in declared if isinstance(name, Call) for x in symbols(name)}

    def is_about_arrays(term: Expr) -> bool:
        return has_arrays([term]) or not names.isdisjoint(symbols(term))

    shapes = [_shapes_in(x) for x in terms]
    relevant = [x if k in places else shapes[k] for k, x in enumerate(terms)]

    def keeping_ties(chosen: list[Expr]) -> Iterator[list[Node]]:
        """Yield some hypotheses, unless one of the others makes a letter of the claim move."""
        if chosen == relevant or _moved(claim, (*chosen, *shapes)) == _moved(claim, relevant):
            yield [*chosen]

    if not is_about_arrays(claim):
        yield from keeping_ties([TRUE if is_about_arrays(x) else x for x in relevant])
        if not any(is_about_arrays(terms[k]) and not is_declaration(terms[k]) for k in places):
            return
    yield from keeping_ties(
        [x if k in places and _fits(x, shapes) else shapes[k] for k, x in enumerate(terms)]
    )


def _moved(claim: Expr, given: Sequence[Expr]) -> Expr:
    """Return a claim with what depends on the variables of its gradients and totals shown."""
    if not any(isinstance(term, Binder) for term in walk(claim)):
        return claim
    with limited():
        return Moving((claim, *given)).statements[0]


def _shapes_in(statement: Expr) -> Expr:
    return conjunction(Call("matrix", (x, *shape)) for x, shape in declarations([statement]))


def _fits(hypothesis: Expr, shapes: Sequence[Expr]) -> bool:
    """Return whether the kernel can take a hypothesis."""
    with suppress(InputError), limited():
        return is_declaration(hypothesis) or bool(written_out(TRUE, (hypothesis, *shapes)))
    return False


def needed(problem: MatrixProblem, proof: Inference, stated: int, depth: int) -> set[int]:
    """Return the places of the stated hypotheses without which the same reduction fails."""
    goal, law, found = problem.goal, proof.rule, set(problem.meaning.unfolded)
    assert isinstance(law, Reduce)
    dropped = set(law.without)

    def drop(places: Sequence[int]) -> None:
        """Do without as many of some hypotheses as may be, trying them all and then each half."""
        fewer = replace(law, without=tuple(sorted(dropped.union(places))))
        if by_law(Prover(TACTICS, _STEPS), goal, fewer, depth if proof.because else -1):
            dropped.update(places)
        elif places[1:]:
            drop(places[len(places) // 2 :])
            drop(places[: len(places) // 2])

    if said := [k for k in range(stated) if goal.given[k] != TRUE and k not in dropped]:
        drop(said)
    found |= set(said) - dropped
    found |= {k for k in range(stated) if _shapes_meaning(problem.given[k], problem.claim)}
    own = symbols(problem.claim)
    own = own.union(*(symbols(problem.given[k]) for k in found))
    for k, statement in enumerate(problem.given[:stated]):
        names = {x for name, _ in declarations([statement]) for x in symbols(name)}
        if isinstance(statement, Call) and statement.op == "constant" and problem.meaning.random:
            names = set(symbols(statement))
        found |= {k} if names & own else set()
    return found


def _shapes_meaning(hypothesis: Expr, claim: Expr) -> bool:
    """Return whether a hypothesis has a say in how a claim is written out."""
    ops = set(map(op_of, walk(claim)))
    return any(_SHAPING.get(op_of(term)) in ops for term in walk(hypothesis))


def is_absurd(problem: MatrixProblem, proof: Inference) -> bool:
    """Return whether the hypotheses, with the facts that a proof cites, plainly contradict."""
    goal = replace(problem.goal, claim=FALSE)
    assert isinstance(proof.rule, Reduce)
    is_false = by_law(Prover(TACTICS, _STEPS), goal, proof.rule, 0)
    return bool(is_false) or has_no_best_point(problem)
