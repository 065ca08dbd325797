"""The axes of a value, and comparisons that allow for rounding."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

#: NumPy types most arithmetic on an array of any kind of number as `Any`.
Array: TypeAlias = NDArray[Any] | Any
OUTCOME, WORLD = -4, -3
ENTRIES = (-2, -1)
BASE = 4  # the axes that every value has
MAX_ARRAY = 1_500_000  # numbers
_CLOSE = 1e-10


def constant(value: float) -> Array:
    """Return a number that is the same in every world."""
    return np.array(value, float, ndmin=BASE)


def lifted(value: Array, ndim: int) -> Array:
    """Return a value with axes of length 1 in front, so that it has `ndim` in all."""
    return value.reshape((1,) * (ndim - value.ndim) + value.shape)


def spread(value: Array, shape: tuple[int, ...]) -> Array:
    """Return a value repeated along its axes of length 1, so that it has a shape."""
    return value if value.shape == shape else np.broadcast_to(value, shape)


def along(values: Array, ndim: int) -> Array:
    """Return a list of numbers as a new axis in front of `ndim` others."""
    return values.reshape((-1,) + (1,) * ndim)


def close(a: Array, b: Array) -> Array:
    """Return where two values are equal but for rounding."""
    a, b = (a, b) if a.size <= b.size else (b, a)  # only comparisons then have the full size
    slack = 2 * _CLOSE * np.minimum(np.abs(a), 1e300) + 1e-13
    return (a - slack <= b) & (b <= a + slack)


def same(a: Array, b: Array) -> Array:
    """Return where two matrices are equal but for rounding."""
    found = close(a, b)
    return found if found.shape[-2:] == (1, 1) else found.all(ENTRIES, keepdims=True)


def snapped(value: Array) -> Array:
    """Return a value in which whatever is an integer but for rounding is exactly one."""
    whole = np.rint(value)
    return np.where(np.abs(value - whole) < 1e-9, whole, value)


def whole(value: Array) -> Array:
    """Return a value as integers, with NaN where it is not one."""
    nearest = np.rint(value)
    return np.where(np.abs(value - nearest) < 1e-9, nearest, np.nan)


def truth(holds: Array, *sides: Array) -> Array:
    """Return a proposition that has no value where one of `sides` has none."""
    found = holds.astype(float)
    for side in sides:
        if (lost := np.isnan(side)).any():
            found = np.where(lost.any(ENTRIES, keepdims=True), np.nan, found)
    return found


def transposed(value: Array) -> Array:
    """Return each matrix of a value, transposed."""
    return value.swapaxes(-1, -2)


def per_world(holds: Array, count: int) -> Array:
    """Return, for each world, whether something holds anywhere in it."""
    if holds.size == holds.shape[WORLD]:
        found = holds.ravel()
    else:
        found = holds.reshape(-1, holds.shape[WORLD], holds.shape[-2] * holds.shape[-1]).any((0, 2))
    return found if len(found) == count else found.repeat(count)


def pick(values: Array, places: Array) -> Array:
    """Return the values at some places along the first axis. `places` has the other axes."""
    ndim = max(values.ndim, places.ndim + 1)
    shape = (len(values),) + (1,) * (ndim - values.ndim) + values.shape[1:]
    return np.take_along_axis(values.reshape(shape), lifted(places, ndim), 0)[0]


def firsts(values: Array) -> Array:
    """Return which values along the first axis repeat no earlier one."""
    is_earlier = np.tri(len(values), k=-1, dtype=bool)
    is_earlier = is_earlier.reshape(is_earlier.shape + (1,) * (values.ndim - 1))
    return ~(same(values[:, None], values[None]) & is_earlier).any(1)
