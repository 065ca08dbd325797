"""A PAC theorem: what it says, what it assumes, its derivation, and its numbers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from theorykit.errors import InputError
from theorykit.formula.formula import Formula
from theorykit.metrics.exact import Number, shown
from theorykit.pac.bound import EPSILON, Bound, N
from theorykit.pac.inputs import chance, whole
from theorykit.terms import ONE, ZERO, Chain, Expr, IsInt, Link, Rel, Statement, Var

if TYPE_CHECKING:
    from theorykit.pac.argument import Argument

#: The probability of the event that a theorem bounds.
FAILURE = Var("P_bad")


def between_0_and_1(x: Expr) -> Chain:
    """`0 < x < 1`."""
    return Chain((Rel(ZERO, "<", x), Rel(x, "<", ONE)))


@dataclass(frozen=True)
class Theorem:
    """Bounds on the chance `P_bad` of a failure. Each method answers for every bound, by name.

    Get one from `finite`, `agnostic`, `vc`, `holdout` or `rectangle`.

    Attributes:
        name: The name of its command.
        title: The name in words.
        failure: The event whose probability is bounded, in words.
        source: Where the result is from.
    """

    name: str
    title: str
    failure: str = field(repr=False)
    source: str = field(repr=False)
    _bounds: tuple[Bound, ...] = field(repr=False)
    _given: tuple[Link, ...] = field(repr=False)
    _values: tuple[tuple[str, Expr], ...] = field(default=(), repr=False)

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
        """What a bound assumes of its variables."""
        usual: list[Statement] = [between_0_and_1(EPSILON), Rel(N, ">=", ONE), IsInt(N)]
        return tuple(map(Formula, (*usual, *self._given, *self._bound(bound).requires)))

    def sample_size(self, epsilon: Number, delta: Number) -> dict[str, int]:
        """The least n at which each bound is within `delta`."""
        point = self._point(epsilon=epsilon, delta=delta)
        return {bound.name: bound.sample_size(point) for bound in self._bounds}

    def epsilon(self, n: Number, delta: Number) -> dict[str, Decimal | None]:
        """The least error that each bound vouches for, rounded up; None if it says nothing."""
        point, n = self._point(delta=delta), whole(n, "n", 1)
        return {bound.name: bound.epsilon(point, n) for bound in self._bounds}

    def delta(self, n: Number, epsilon: Number) -> dict[str, Decimal | None]:
        """Each bound's value, rounded up; None if it says nothing, as when it is 1 or more."""
        point, n = self._point(epsilon=epsilon), whole(n, "n", 1)
        return {bound.name: bound.delta(point, n) for bound in self._bounds}

    def derive(self) -> Argument:
        """Derive the bounds and solve them. Probabilistic steps are cited; the rest is proved."""
        from theorykit.pac.argument import argue

        return argue(replace(self, _values=()))  # it holds for every value of the parameters

    def _bound(self, name: str) -> Bound:
        for bound in self._bounds:
            if bound.name == name:
                return bound
        raise InputError(f"there is no bound called {shown(name)}; use {' or '.join(self.bounds)}")

    def _point(self, **chances: Number) -> dict[str, Expr | Fraction]:
        return {**dict(self._values), **{name: chance(x, name) for name, x in chances.items()}}
