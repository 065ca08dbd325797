"""The state of one call of a function on stand-ins, and the ways in which that call can stop."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from theorykit.terms import ONE, Expr, Var

_CURRENT: ContextVar[Run] = ContextVar("run")
_SIZE, _INDEX = "%size", "%index"


class Refusal(BaseException):
    """An operation that has no formula. The function's `except Exception` does not catch it."""


class Mismatch(Refusal):
    """An operation that does not fit the shapes that were tried for the arguments."""


class Fork(BaseException):
    """The function tests a condition for which the run has no answer yet."""


@dataclass
class Run:
    """One call on stand-ins.

    Attributes:
        twin_of: Gives the function that takes stand-ins in place of one from a library.
        in_sums: Whether to write everything with subscripts, and nothing in matrix notation.
        answers: The truth of each condition that the function tests, in turn.
        steps: How many operations it has done.
        uses_matrices: Whether one of them was linear algebra, such as a product or a norm.
        made_text: Whether it turned a stand-in into text.
        spread: For each parameter that was broadcast, the most axes that it was spread over.
        oddities: How many operations suggest that other shapes are meant.
    """

    twin_of: Callable[[Any], Callable[..., Any]]
    in_sums: bool = False
    answers: tuple[bool, ...] = ()
    steps: int = 0
    uses_matrices: bool = False
    made_text: bool = False
    spread: dict[str, int] = field(default_factory=dict)
    oddities: float = 0
    _asked: int = 0
    _equal: dict[Expr, Expr] = field(default_factory=dict)
    _numbers: Iterator[int] = field(default_factory=count)

    @contextmanager
    def going(self) -> Iterator[Run]:
        """Make this the run that `current` returns."""
        token = _CURRENT.set(self)
        try:
            yield self
        finally:
            _CURRENT.reset(token)

    def answer(self) -> bool:
        """Return the truth of the next condition."""
        self._asked += 1
        if self._asked > len(self.answers):
            raise Fork
        return self.answers[self._asked - 1]

    def new_index(self) -> Var:
        """Return an index that nothing else uses. It gets a readable name at the end."""
        return Var(f"{_INDEX}{next(self._numbers)}")

    def new_size(self) -> Var:
        """Return an unknown length of an axis."""
        return Var(f"{_SIZE}{next(self._numbers)}")

    def resolved(self, size: Expr) -> Expr:
        """Return the one term that stands for all the sizes known to equal this one."""
        while size in self._equal:
            size = self._equal[size]
        return size

    def equate(self, first: Expr, second: Expr) -> Expr:
        """Record that two sizes are equal, and return one of them."""
        first, second = self.resolved(first), self.resolved(second)
        if first != second:
            first, second = (first, second) if is_unknown_size(second) else (second, first)
            if first == ONE or not is_unknown_size(second):
                raise Mismatch("combines arrays whose shapes do not fit")
            self._equal[second] = first
        return first


def current() -> Run:
    """Return the run that is going on."""
    return _CURRENT.get()


def is_unknown_size(term: Expr) -> bool:
    """Return whether a term came from `Run.new_size`."""
    return isinstance(term, Var) and term.name.startswith(_SIZE)
