"""The search for a reduction of a claim about arrays, and for proofs of what that leaves.

The normal form alone settles most identities. Otherwise some facts are cited, and what is left
goes to the search for sequents: first with the sums over coordinates hidden, and last with none.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property

from theorykit.errors import InputError, ProofError
from theorykit.kernel.effort import MAX_STEP_WORK, Undecided, allowing
from theorykit.kernel.matrices.reduction import Reduce, Reduction
from theorykit.kernel.matrices.statements import MatrixGoal
from theorykit.kernel.sequent import Sequent
from theorykit.kernel.verdict import Inference
from theorykit.prover.general.engine import Prover
from theorykit.prover.matrices import identities
from theorykit.prover.matrices.definite import Definite
from theorykit.prover.matrices.estimates import Estimates
from theorykit.prover.matrices.parts import Part, Survey, op_of
from theorykit.prover.search.engine import OutOfSteps
from theorykit.terms import ARITY, ONE, TRUE, Binder, Expr, call, children, walk

_WORK = 150_000  # for one reduction; the search may take a few times this in all
_REDUCTIONS = 3
_FAULTS = (InputError, ProofError, Undecided, RecursionError)
_PICKING = ("entry", "row", "column", "hadamard", "diag", "ones")
Steps = tuple[Expr, ...]


def reduced(prover: Prover, goal: MatrixGoal, depth: int) -> Inference | None:
    """Return a proof of a goal, if one is found. At the depth -1, what is left must be plain."""
    return _Search(prover, goal).proof(depth)


def by_law(prover: Prover, goal: MatrixGoal, law: Reduce, depth: int) -> Inference | None:
    """Return a proof of a goal that starts with one reduction, if one is found."""
    search = _Search(prover, goal)
    return search.finished(law, search.left_by(law), depth)


def _has_equation(statement: Expr) -> bool:
    return any(op_of(term) == "=" for term in walk(statement))


class _Search:
    def __init__(self, prover: Prover, goal: MatrixGoal) -> None:
        self.prover, self.goal, self.survey = prover, goal, Survey(goal)
        self._left: dict[Reduce, Sequence[Sequent] | None] = {}
        self._work = _REDUCTIONS * _WORK

    def proof(self, depth: int) -> Inference | None:
        equations = tuple(k for k, x in enumerate(self.goal.given) if _has_equation(x))
        if equations and op_of(self.goal.claim) == "=":  # most are identities, which need none
            law = Reduce(without=equations)
            if self.goal.where_defined and self.left_by(law) == []:
                return Inference(law)
        tried: list[tuple[Steps, bool]] = []
        for steps, is_main in self._plans(depth):
            if all(steps != earlier for earlier, _ in tried):
                tried.append((steps, is_main))
                law = Reduce(steps, self._hidings[0])
                if proof := self.finished(law, self.left_by(law), -1):
                    return proof
        main = [steps for steps, is_main in tried if is_main]
        ways = [(steps, hidden) for hidden in self._hidings for steps in main]
        for level in range(-1, depth + 1):
            for steps, hidden in ways:
                if hidden or steps == main[0] or len(self._hidings) == 1:
                    law = Reduce(steps, hidden)
                    if proof := self.finished(law, self.left_by(law), level, len(ways)):
                        return proof
        return None

    def _plans(self, depth: int) -> Iterator[tuple[Steps, bool]]:
        """Yield lists of steps, each with whether a search may follow it."""
        survey, claim = self.survey, self.goal.claim
        needed: Steps = ()
        if not self.goal.where_defined or op_of(claim) == "invertible":
            needed = self._usable((), Definite(survey).of_inverses(survey.claimed))
        is_equation = op_of(claim) in ("=", "symmetric")
        yield needed, True
        if is_equation:
            yield from (((*needed, step), True) for step in identities.objectives(survey))
        usual = self._usable(
            needed, (*identities.from_hypotheses(survey), *identities.determinants(survey))
        )
        yield usual, is_equation
        if is_equation:
            for steps in identities.cancellations(survey):
                yield self._usable(usual, steps), False
        if depth < 0 and is_equation:
            return
        estimates = Estimates(survey, self._are_equal)
        if is_equation:
            yield self._usable(usual, estimates.signs()), True
            return
        first = self._usable(usual, (*estimates.functions(), *estimates.signs()))
        yield first, True
        yield self._usable(first, (*estimates.products(), *estimates.triangles())), True

    def _usable(self, before: Steps, steps: Iterable[Expr]) -> Steps:
        """Return some steps, and those of some others whose conditions can then be met."""
        kept, new = list(before), [x for x in dict.fromkeys(steps) if x not in before]
        if not new:
            return before
        with self._metered():
            reduction = Reduction(self.goal, self._hidings[0])
            for step in before:
                list(reduction.citing(step))
            for step in new:
                with suppress(InputError, ProofError):
                    if all(map(self._condition, reduction.citing(step))):
                        kept.append(step)
        return tuple(kept)

    def _condition(self, goal: Sequent) -> Inference | None:
        return self._within(goal, 0, 6)

    def _within(self, goal: Sequent, depth: int, shares: int) -> Inference | None:
        """Search with a share of the budget, so that one hopeless goal does not take it all."""
        prover, budget = self.prover, self.prover.budget
        prover.budget = min(budget, prover.work + budget // min(shares, 6))
        try:
            with suppress(OutOfSteps):
                return prover.at_sight(goal) if depth < 0 else prover.prove(goal, depth)
            return None
        finally:
            prover.budget = budget

    @contextmanager
    def _metered(self) -> Iterator[None]:
        with allowing(min(self._work, MAX_STEP_WORK // 2)) as spent, suppress(*_FAULTS):
            try:
                yield
            finally:
                self._work = max(self._work - spent(), 0)

    def left_by(self, law: Reduce) -> Sequence[Sequent] | None:
        if law not in self._left:
            self._left[law] = None
            with self._metered():
                self._left[law] = law.premises(self.goal)
        return self._left[law]

    def finished(
        self, law: Reduce, left: Sequence[Sequent] | None, depth: int, shares: int = 1
    ) -> Inference | None:
        if left is None:
            return None
        proofs: dict[int, Inference] = {}
        for place, goal in sorted(enumerate(left), key=lambda pair: pair[1].side):
            proof = self._within(goal, max(depth, 0) if goal.side else depth, min(shares, 2))
            if proof is None:
                return None
            proofs[place] = proof
        return Inference(law, tuple(proofs[place] for place in range(len(left))))

    def _are_equal(self, part: Part, other: Expr) -> bool:
        with self._metered():
            statement = part.everywhere(call("=", part.term, other))
            return self._scratch.normal(statement) == TRUE
        return False

    @cached_property
    def _scratch(self) -> Reduction:
        return Reduction(self.goal)

    @cached_property
    def _hidings(self) -> list[tuple[Expr, ...]]:
        """The choices of the sets whose sums are hidden, from the most to none."""
        parts = [*self.survey.claimed, *self.survey.assumed]
        sizes = [size for part in parts for size in part.shape if size != ONE]
        ranges = dict.fromkeys(call("range", ONE, size) for size in sizes)
        totals = (x.term for x in parts if isinstance(x.term, Binder))
        stated = dict.fromkeys(x.domain for x in totals if x.op in ("sum", "mean"))
        touched = [
            call("range", ONE, size)
            for part in parts
            if op_of(part.term) in _PICKING
            or (ARITY.get(op_of(part.term)) == 1 and op_of(part.term) != "neg")
            for operand in children(part.term)[:1]
            for size in part.shapes.of(operand)[: 1 if op_of(part.term) == "row" else 2]
        ]
        untouched = tuple(x for x in ranges if x not in stated and x not in touched)
        return list(dict.fromkeys((tuple(ranges | stated), untouched, ())))
