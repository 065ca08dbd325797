"""The region that the linear hypotheses admit: a point well inside, and the room around it."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

from theorykit.kernel.goal import gap
from theorykit.kernel.ranges import Range
from theorykit.kernel.values import Undecided
from theorykit.prover.algebra.expressions import Form
from theorykit.prover.algebra.simplex import nonnegative_weights
from theorykit.terms import Rel, Var

Place: TypeAlias = dict[str, Fraction]
_MARGINS = (Fraction(1), Fraction(1, 16), Fraction(1, 10**6))


class _Face(NamedTuple):
    """`offset + sum(slopes[x] * x)` is not negative, or is positive if `is_strict`."""

    slopes: dict[str, Fraction]
    offset: Fraction
    is_strict: bool


class Polytope:
    """The points that satisfy the linear ones among some inequalities."""

    def __init__(
        self, links: Sequence[Rel], names: tuple[str, ...], meter: Callable[[int], None]
    ) -> None:
        self.names, self.meter = names, meter
        self.faces = [face for link in links if link.sign != "=" and (face := _face(link))]

    @cached_property
    def centre(self) -> Place | None:
        """A point with room on every side, or else clear of the open faces alone; or None."""
        for margin in _MARGINS:
            if (place := self._point([margin] * len(self.faces))) is not None:
                return place
        return self._point([_MARGINS[-1] * face.is_strict for face in self.faces])

    def span(self, name: str, place: Place) -> Range:
        """Return the values that one variable may take while the others stay in place."""
        span = Range()
        for slopes, offset, is_strict in self.faces:
            if slope := slopes.get(name):
                rest = offset + sum(c * place[x] for x, c in slopes.items() if x != name)
                end = -rest / slope, is_strict
                span = span.within(Range(end) if slope > 0 else Range((-math.inf, True), end))
        return span

    def _point(self, margins: Sequence[Fraction]) -> Place | None:
        # Each variable is the difference of two weights, and each face has a slack.
        faces = list(enumerate(self.faces))
        columns: list[dict[Hashable, Fraction]] = [
            {i: way * face.slopes[x] for i, face in faces if x in face.slopes}
            for x in self.names
            for way in (1, -1)
        ]
        columns += [{i: Fraction(-1)} for i, _ in faces]
        target: dict[Hashable, Fraction] = {
            i: need for i, face in faces if (need := margins[i] - face.offset)
        }
        if (weights := nonnegative_weights(columns, target, self.meter)) is None:
            return None
        return {
            x: weights.get(2 * j, Fraction(0)) - weights.get(2 * j + 1, 0)
            for j, x in enumerate(self.names)
        }


def _face(link: Rel) -> _Face | None:
    form, (difference, sign) = Form(), gap(link)
    with suppress(Undecided):
        (ratio,) = form.settle(difference)
        terms = {form.tree(monomial): c for c, monomial in ratio.terms() if monomial.atoms}
        slopes = {x.name: c for x, c in terms.items() if isinstance(x, Var)}
        if len(slopes) == len(terms):
            offset = sum((c for c, monomial in ratio.terms() if not monomial.atoms), Fraction(0))
            return _Face(slopes, offset, sign == ">")
    return None
