"""A limit on work, so that no formula or certificate can keep the kernel busy for ever.

Work is counted in units of about one node visited, never in seconds, so that the outcome is the
same on every machine. Outside `allowing`, nothing is counted.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import ParamSpec, TypeVar

from theorykit.terms import Expr, IsInt, Link, Node, Num, Rel, replace, walk

MAX_STEP_WORK = 500_000  # for one step of a proof, or one link at one point
MAX_PROOF_WORK = 3_000_000

_KEPT = 256

_P = ParamSpec("_P")
_R = TypeVar("_R")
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
        yield lambda: granted - max(left[0], -1)
    finally:
        _LEFT.reset(token)
        outer[0] -= granted - max(left[0], -1)


@contextmanager
def uncounted() -> Iterator[None]:
    """Do some work that is not charged to the allowance in force."""
    token = _LEFT.set(None)
    try:
        yield
    finally:
        _LEFT.reset(token)


def remembered(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Keep a function's latest results. Each use is charged as the first was, so nothing shows."""
    known: dict[object, tuple[_R, int]] = {}

    @wraps(function)
    def recall(*args: _P.args, **kwargs: _P.kwargs) -> _R:
        if found := known.get(args):
            spend(found[1])
            return found[0]
        with allowing(MAX_STEP_WORK) as spent:
            result = function(*args, **kwargs)
            spend(0)  # a result that was cut short is not kept
        if len(known) >= _KEPT:
            known.clear()
        known[args] = result, spent()
        return result

    return recall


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
