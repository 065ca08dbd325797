"""Solves a relation for one variable, step by step, and proves every step."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from theorykit.errors import InputError, SolveError
from theorykit.formula.formula import Formula, read
from theorykit.kernel.goal import implied
from theorykit.kernel.values import Undecided
from theorykit.kernel.verdict import Verdict
from theorykit.prover.deciding import QUICK_BUDGET
from theorykit.prover.explaining.document import Document, Line, Notation, Prose, plain, supposing
from theorykit.prover.prove import DEFAULT_BUDGET, prove
from theorykit.prover.search.engine import OutOfSteps, Search
from theorykit.prover.statement import problem_of, read_all
from theorykit.prover.tactics import TACTICS
from theorykit.terms import ZERO, Link, Rel, Var, variables

_MAX_STEPS = 30


@dataclass(frozen=True)
class SolutionStep:
    """A relation that implies the one before it, and is `equivalent` if it also follows from it."""

    relation: Formula
    equivalent: bool
    _why: Prose = field(repr=False)

    @property
    def reason(self) -> str:
        """What was done, and why the direction flips if it does."""
        return plain(self._why)


@dataclass(frozen=True)
class Solution(Document):
    """A relation with the unknown alone on the left, and the steps from the original to it."""

    original: Formula
    given: tuple[Formula, ...]
    steps: tuple[SolutionStep, ...]

    @property
    def relation(self) -> Formula:
        """The answer."""
        return self.steps[-1].relation if self.steps else self.original

    @property
    def equivalent(self) -> bool:
        """True if the answer is proved both ways, and False if only to be sufficient."""
        return all(step.equivalent for step in self.steps)

    def _lines(self) -> Iterator[Line]:
        how = "equivalent" if self.equivalent else "sufficient"
        yield Line((f"{how}: ", self.relation.tree))
        if self.given:
            yield Line(supposing(self.given))
        yield Line((self.original.tree,), level=0)
        for step in self.steps:
            arrow = Notation("<=>", r"\iff") if step.equivalent else Notation("<==", r"\impliedby")
            yield Line((arrow, " ", step.relation.tree), step._why, 0)


def solve(relation: object, unknown: object, given: object = ()) -> Solution:
    """Bring `unknown` alone to the left. Raises `TheorykitError`, naming what is missing, if not.

    >>> known = ["epsilon > 0", "delta > 0", "H >= 1"]
    >>> print(solve("H*exp(-epsilon*n) <= delta", "n", known).relation)
    n >= ln(H/delta)/epsilon
    """
    from theorykit.prover.solving.isolate import Isolator  # loads SymPy

    original, hypotheses = read_all(relation, given)
    current, x = original.tree, read(unknown).tree
    if not isinstance(current, Rel) or current.sign == "!=":
        raise InputError(f"cannot solve {original}; pass one equation or inequality")
    if not isinstance(x, Var) or x.name not in variables(current):
        names = ", ".join(sorted(variables(current))) or "none"
        raise InputError(f"{unknown} is not a variable of {original}; its variables are: {names}")

    @cache
    def holds(link: Link) -> bool:
        return bool(prove(link, hypotheses, budget=QUICK_BUDGET))

    _check_sense(current, hypotheses)
    known = problem_of(original, hypotheses).hypotheses
    isolator = Isolator(x, holds, lambda: Search(TACTICS, DEFAULT_BUDGET).form(known))
    steps: list[SolutionStep] = []
    while current.lhs != x or x.name in variables(current.rhs):
        try:
            move = isolator.move(current)
        except (Undecided, OutOfSteps):
            raise SolveError(f"{Formula(current)} is too large to solve; simplify it") from None
        lemmas = [move.lemma] if move.lemma and holds(move.lemma) else []
        if len(steps) == _MAX_STEPS or not prove(current, (*hypotheses, *lemmas, move.relation)):
            raise SolveError(
                f"cannot prove that {Formula(move.relation)} implies {Formula(current)}; "
                "state the sign of each variable"
            )
        follows = not move.lemma and bool(prove(move.relation, (*hypotheses, current)))
        steps.append(SolutionStep(Formula(move.relation), follows, move.reason))
        current = move.relation
    return Solution(original, hypotheses, tuple(steps))


def _check_sense(relation: Rel, given: tuple[Formula, ...]) -> None:
    """The relation must have a value wherever the hypotheses hold, and must sometimes be true."""
    if (
        prove(Rel(ZERO, "=", ZERO), (*given, relation), budget=QUICK_BUDGET).verdict
        == Verdict.VACUOUS
    ):
        raise SolveError(f"{Formula(relation)} contradicts the hypotheses, so nothing solves it")
    for need in implied([relation]):
        if not prove(need, given, budget=QUICK_BUDGET):
            raise SolveError(
                f"{Formula(relation)} has a value only if {Formula(need)}; add that as a hypothesis"
            )
