"""A statement and its hypotheses, elaborated together."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from theorykit.terms import (
    Expr,
)


class Misfit(NamedTuple):
    """A part of an untyped statement whose shapes do not fit."""

    term: Expr
    #: What is wrong, with the author's names in LaTeX between dollars.
    message: str
    #: Whether the text declares each array in it, so that no guess is needed to see the fault.
    is_declared: bool


@dataclass(frozen=True, eq=False)
class Typed:
    """A claim and its hypotheses, typed. If there is a `misfit`, the claim is left untyped."""

    claim: Expr
    #: The hypotheses, one for one. One that does not fit the claim's types is `TRUE`.
    given: tuple[Expr, ...] = ()
    #: A `matrix` or `vector` hypothesis for each name that is one.
    declarations: tuple[Expr, ...] = ()
    #: Each choice that the text does not force and that a proof could lean on, in words.
    guesses: tuple[str, ...] = ()
    misfit: Misfit | None = None
    _elaborate: Callable[[Expr], Expr | None] = field(default=lambda _: None, repr=False)
    _other: Callable[[], Typed | None] = field(default=lambda: None, repr=False)

    @cached_property
    def alternative(self) -> Typed | None:
        """The next fair typing, as with the other layout of a Jacobian. It may have one too."""
        return self._other()

    def variant(self, statement: Expr) -> Expr | None:
        """Return another statement under the same types and dimensions, or None if it misfits."""
        return self._elaborate(statement)

    def guessing(self, *guesses: str) -> Typed:
        """Return the same typing with further guesses."""
        return replace(self, guesses=(*self.guesses, *guesses)) if guesses else self
