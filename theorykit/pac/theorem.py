"""A PAC theorem with values for its parameters: its numbers and its derivation."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from theorykit.metrics.exact import Number
from theorykit.pac.bounds.statement import TheoremStatement
from theorykit.pac.inputs import chance, whole
from theorykit.terms import Expr

if TYPE_CHECKING:
    from theorykit.pac.bounds.derivations import Argument


@dataclass(frozen=True)
class Theorem(TheoremStatement):
    """Bounds on the chance `P_bad` of a failure. Each method answers for every bound, by name.

    Get one from `finite`, `agnostic`, `vc`, `holdout` or `rectangle`.

    Attributes:
        name: The name of its command.
        title: The name in words.
        failure: The event whose probability is bounded, in words.
        source: Where the result is from.
    """

    _values: tuple[tuple[str, Expr], ...] = field(default=(), repr=False)

    def sample_size(self, epsilon: Number, delta: Number) -> dict[str, int]:
        """Return the least n at which each bound is within `delta`."""
        point = self._point(epsilon=epsilon, delta=delta)
        return {bound.name: bound.sample_size(point) for bound in self._bounds}

    def epsilon(self, n: Number, delta: Number) -> dict[str, Decimal | None]:
        """Return the least error that each bound assures, rounded up; None if it says nothing."""
        point, n = self._point(delta=delta), whole(n, "n", 1)
        return {bound.name: bound.epsilon(point, n) for bound in self._bounds}

    def delta(self, n: Number, epsilon: Number) -> dict[str, Decimal | None]:
        """Return each bound's value, rounded up; None if it says nothing, as at 1 or more."""
        point, n = self._point(epsilon=epsilon), whole(n, "n", 1)
        return {bound.name: bound.delta(point, n) for bound in self._bounds}

    def derive(self) -> Argument:
        """Derive the bounds and solve them. Whatever is not proved is listed in its `cites`."""
        from theorykit.pac.bounds.derivations import argue

        return argue(replace(self, _values=()))  # it holds for every value of the parameters

    def _point(self, **chances: Number) -> dict[str, Expr | Fraction]:
        return {**dict(self._values), **{name: chance(x, name) for name, x in chances.items()}}
