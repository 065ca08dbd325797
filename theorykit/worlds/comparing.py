"""Finds the worlds in which a statement holds and those in which it fails, allowing for error."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from theorykit.terms import MIRRORED, OO, Binder, Call, Expr
from theorykit.worlds.evaluating.arrays import ENTRIES, Array, per_world, spread
from theorykit.worlds.evaluating.scope import Scope
from theorykit.worlds.evaluating.sets import opened
from theorykit.worlds.evaluating.world import World

_EXACT = 1e-12  # a relative difference that needs no estimate of the error
_SAFETY = 60  # times the estimated error that a difference must be
_PRECISION = 1e-4  # the largest relative error at which two values are still called equal
_PLAINLY: Mapping[str, Callable[[Array, Array], Array]] = {
    "=": lambda a, b: np.abs(a - b) < _EXACT * np.abs(a) + 1e-300,
    "!=": lambda a, b: np.abs(a - b) > 1e-6,
    "<": lambda a, b: a + 1e-6 < b,
    ">": lambda a, b: a > b + 1e-6,
    "<=": np.less_equal,
    ">=": np.greater_equal,
}
_SHAKES = 4
_ALLOWED = {"=": "=", "!=": "<>", "<": "<", "<=": "<=", ">": ">", ">=": ">="}


@dataclass(frozen=True)
class Sides:
    """The values of the sides of a comparison, at each value of the quantifiers in front of it.

    Any other statement is the comparison of its truth with 1.
    """

    sign: str
    lhs: Array
    rhs: Array
    #: Where the conditions in front of it are met.
    mask: Array


@dataclass(frozen=True)
class Comparison:
    """What each world shows of a statement."""

    holds: Array
    fails: Array
    #: Where its conditions are met and it has a value, however imprecise.
    is_defined: Array
    #: Where its conditions are met nowhere.
    is_vacuous: Array
    #: Where both sides are exactly 0.
    is_zero: Array
    #: Where each of `<`, `=` and `>` was seen.
    orders: dict[str, Array]


def sides(statement: Expr, scope: Scope) -> Sides:
    """Return the sides of a statement."""
    mask = np.array(True)
    while True:
        match statement:
            case Binder(op="forall"):
                scope, own = opened(statement, scope)
                mask, statement = mask & own, statement.body
            case Call("implies", (condition, statement)):
                mask = mask & (scope.value(condition) > 0.5)
            case Call(op, (lhs, rhs)) if op in MIRRORED:
                return Sides(op, scope.value(lhs), scope.value(rhs), mask)
            case _:
                truth = np.rint(scope.value(statement))
                return Sides("=", truth, np.ones_like(truth), mask)


def _largest(a: Array) -> Array:
    return a if a.shape[-2:] == (1, 1) else a.max(ENTRIES, keepdims=True)


def compared(statement: Expr, world: World, is_hypothesis: bool = False) -> Comparison:
    """Return what each world shows of a statement.

    A hypothesis is taken at its face value wherever it holds so.
    """
    found = sides(statement, world.root)
    gap = found.lhs - found.rhs
    size = _largest(np.maximum(np.abs(found.lhs), np.abs(found.rhs)))
    distance = _largest(np.abs(gap))
    is_infinite = _is_infinity(statement)
    has_value = found.mask & (~np.isnan(gap) if is_infinite else np.isfinite(distance))
    size = np.where(np.isinf(size), 1, size) if is_infinite else size
    error = _EXACT * size
    order = np.sign(gap) if gap.shape[-2:] == (1, 1) else np.ones_like(distance)
    is_clear = distance <= error
    if found.sign != "=":
        is_right = (order < 0) if found.sign[0] == "<" else (order > 0) | (found.sign == "!=")
        is_clear = (is_clear & (found.sign[-1] == "=")) | (
            is_right & (distance > 1e-6 * (size + 1))
        )
        is_clear = is_clear | (is_right & is_hypothesis & (distance > 1e-9 * size))
    if is_hypothesis:  # where it misses by far, it is not met, whatever the error may be
        is_clear = is_clear | (distance > _PRECISION * (size + 0.01))
    is_zero = size == 0
    if (has_value & ~is_clear).any() or (is_zero.any() and not is_hypothesis):
        other = sides(statement, world.shaken.root)
        if other.lhs.shape == found.lhs.shape and other.rhs.shape == found.rhs.shape:
            change = _largest(np.abs(other.lhs - found.lhs) + np.abs(other.rhs - found.rhs))
            change = np.where(other.mask == found.mask, change, np.nan)
            error = np.where(is_clear, error, 1e-10 * size + _SAFETY * change + 1e-290)
            is_zero = is_zero & (change < 1e-280)
        else:
            error = np.where(is_clear, error, np.nan)
    is_apart = has_value & (distance > error)
    is_equal = has_value & (distance <= error) & (error <= _PRECISION * (size + 0.01))
    seen = {"<": is_apart & (order < 0), "=": is_equal, ">": is_apart & (order > 0)}
    orders = {name: per_world(where, world.count) for name, where in seen.items()}
    allowed = _ALLOWED[found.sign]
    wrong = [where for name, where in orders.items() if name not in allowed]
    if "=" not in allowed:  # sides that only round to the same value are not known to be equal
        is_tie = is_equal & (not world.style.spread)
        wrong = [orders[x] for x in "<>" if x not in allowed] + [per_world(is_tie, world.count)]
    fails = np.logical_or.reduce(wrong)
    is_unsure = per_world(has_value & ~is_apart & ~(is_equal & ("=" in allowed)), world.count)
    is_defined = per_world(has_value, world.count)
    is_met = spread(found.mask, np.broadcast(found.mask, distance).shape)
    return Comparison(
        is_defined & ~fails & ~is_unsure,
        fails,
        is_defined,
        ~per_world(is_met, world.count),
        ~per_world(has_value & ~is_zero, world.count),
        orders,
    )


def meets(hypothesis: Expr, world: World) -> Array:
    """Return which worlds meet a hypothesis. It says nothing where its conditions fail."""
    found = sides(hypothesis, world.root)
    if (_PLAINLY[found.sign](found.lhs, found.rhs) | ~found.mask).all():
        return np.ones(world.count, bool)
    comparison = compared(hypothesis, world, is_hypothesis=True)
    return comparison.holds | comparison.is_vacuous


def may_hold(statement: Expr, world: World) -> bool:
    """Return whether a statement has a value, and misses by no more than rounding might explain.

    It may miss in one world, in case that one is very imprecise.
    """
    found = sides(statement, world.root)
    if found.lhs.shape[-2:] != found.rhs.shape[-2:] and found.rhs.any():
        return False
    gap = found.lhs - found.rhs
    gap = np.abs(gap) if found.sign == "=" else gap if found.sign[0] == "<" else -gap
    excess = gap - _PRECISION * (np.abs(found.lhs) + np.abs(found.rhs) + 0.01)
    if found.sign != "!=" and per_world((excess > 0) & found.mask, world.count).sum() > 1:
        return False
    return bool((np.isfinite(excess) & found.mask).any())


def fails_again(statement: Expr, world: World, places: Array) -> Array:
    """Return which of some worlds still fail when they are shaken in several other ways.

    One shake now and then misses an error, and a hunt through thousands of worlds finds that one.
    """
    copies = world.taking(np.repeat(places, _SHAKES))
    return compared(statement, copies).fails.reshape(-1, _SHAKES).all(1)


def _is_infinity(statement: Expr) -> bool:
    """Return whether a side is written as infinite, so that an infinite value is no overflow."""
    return isinstance(statement, Call) and (OO in statement.args or -OO in statement.args)
