"""What a PAC theorem states and assumes, and the symbols in which it is written."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from theorykit.errors import InputError
from theorykit.formula.formula import Formula
from theorykit.metrics.exact import shown
from theorykit.pac.bounds.bound import EPSILON, Bound, N
from theorykit.terms import ONE, ZERO, Chain, E, Expr, IsInt, Link, Rel, Statement, Var, call

CLASS_SIZE, D, K = call("abs", Var("H")), Var("d"), Var("k")
#: The probability of the event that a theorem bounds.
FAILURE = Var("P_bad")


def between_0_and_1(x: Expr) -> Chain:
    """Return the statement `0 < x < 1`."""
    return Chain((Rel(ZERO, "<", x), Rel(x, "<", ONE)))


def sauer(points: Expr) -> Expr:
    """Return Sauer's bound on the labellings of d or more points, for VC dimension d."""
    return (points * E / D) ** D


#: The chance that a random split of 2n points leaves epsilon*n/2 given ones in the second half.
SPLIT = 2 ** -(EPSILON * N / 2)


@dataclass(frozen=True)
class TheoremStatement:
    """A theorem's bounds and hypotheses, for any values of its parameters."""

    name: str
    title: str
    failure: str = field(repr=False)
    source: str = field(repr=False)
    _bounds: tuple[Bound, ...] = field(repr=False)
    _given: tuple[Link, ...] = field(repr=False)

    @property
    def bounds(self) -> Mapping[str, Formula]:
        """Each bound's statement, the loosest first."""
        return {b.name: Formula(Rel(FAILURE, "<=", b.probability)) for b in self._bounds}

    @property
    def statement(self) -> Formula:
        """The bound that textbooks state."""
        return self.bounds["textbook"]

    @property
    def conditions(self) -> Mapping[str, Formula]:
        """For each bound, the inequality that gives its numbers."""
        return {bound.name: Formula(bound.condition) for bound in self._bounds}

    def hypotheses(self, bound: str = "textbook") -> tuple[Formula, ...]:
        """Return what a bound assumes of its variables."""
        usual: list[Statement] = [between_0_and_1(EPSILON), Rel(N, ">=", ONE), IsInt(N)]
        return tuple(map(Formula, (*usual, *self._given, *self._bound(bound).requires)))

    def _bound(self, name: str) -> Bound:
        for bound in self._bounds:
            if bound.name == name:
                return bound
        raise InputError(f"there is no bound called {shown(name)}; use {' or '.join(self.bounds)}")
