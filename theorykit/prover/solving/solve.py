"""Solves a relation for one variable, step by step, and proves every step."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from theorykit.errors import InputError
from theorykit.formula.formula import Formula, read
from theorykit.prover.explaining.document import Document, Line, Notation, Prose, plain, supposing
from theorykit.prover.statement import read_all
from theorykit.terms import Rel, Var, variables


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
    """Bounds on the unknown alone, and the steps from the original relation to them."""

    original: Formula
    given: tuple[Formula, ...]
    steps: tuple[SolutionStep, ...]

    @property
    def relation(self) -> Formula:
        """The answer: one bound, an interval such as `1 < x < 5`, or several joined by `or`."""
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
    """Return the bounds on `unknown`. Raises `TheorykitError`, naming what is missing, if not.

    >>> known = ["epsilon > 0", "delta > 0", "H >= 1"]
    >>> print(solve("H*exp(-epsilon*n) <= delta", "n", known).relation)
    n >= ln(H/delta)/epsilon
    >>> print(solve("abs(x - 3) < 2", "x").relation)
    1 < x < 5
    """
    from theorykit.prover.solving.solver import Solver  # loads SymPy

    original, hypotheses = read_all(relation, given)
    current, x = original.tree, read(unknown).tree
    if not isinstance(current, Rel) or current.sign == "!=":
        raise InputError(f"cannot solve {original}; pass one equation or inequality")
    if not isinstance(x, Var) or x.name not in variables(current):
        names = ", ".join(sorted(variables(current))) or "none"
        raise InputError(f"{unknown} is not a variable of {original}; its variables are: {names}")

    steps = Solver(current, x, hypotheses).steps()
    return Solution(original, hypotheses, tuple(SolutionStep(*step) for step in steps))
