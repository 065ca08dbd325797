"""A limit on work, so that no formula or certificate can keep the kernel busy for ever.

Work is counted in units of about one node visited, never in seconds, so that the outcome is the
same on every machine. Outside `allowing`, nothing is counted.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from theorykit.terms import Expr, IsInt, Link, Node, Num, Rel, replace, walk

MAX_STEP_WORK = 500_000  # for one step of a proof, or one link at one point
MAX_PROOF_WORK = 3_000_000

_N = TypeVar("_N", Expr, Rel, IsInt, Link)
_LEFT: ContextVar[list[int] | None] = ContextVar("work left", default=None)


class Undecided(Exception):
    """The question is too close, or the numbers too large, to settle."""


@contextmanager
def allowing(units: int) -> Iterator[Callable[[], int]]:
    """Allow so much work, and no more than an enclosing allowance has left, which is charged.

    It gives a function that tells how much has been spent.
    """
    outer = _LEFT.get() or [units]
    granted = min(units, outer[0])
    left = [granted]
    token = _LEFT.set(left)
    try:
        yield lambda: granted - left[0]
    finally:
        _LEFT.reset(token)
        outer[0] -= granted - left[0]


def spend(units: int) -> None:
    """Count some work. Raises `Undecided` once the allowance is spent."""
    if left := _LEFT.get():
        left[0] -= units
        if left[0] < 0:
            raise Undecided


def spend_on(node: Node, changes: Mapping[Expr, Expr] | None = None) -> None:
    """Count the work of going through a tree, as it would be after the changes."""
    if _LEFT.get():
        for term in walk(node):
            value = term.value if isinstance(term, Num) else 0
            spend(1 + (value.numerator * value.denominator).bit_length() // 4)
            if changes and term in changes:
                spend_on(changes[term])


def replaced(node: _N, changes: Mapping[Expr, Expr]) -> _N:
    """`replace`, paid for beforehand, since it can multiply the size of a tree."""
    spend_on(node, changes)
    return replace(node, changes)
