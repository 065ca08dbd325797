"""Axis-aligned rectangles in any dimension, and the learner that fits the tightest one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, isnan
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theorykit.errors import InputError
from theorykit.metrics.exact import shown
from theorykit.pac.inputs import MAX_DIMENSIONS, whole

Floats: TypeAlias = NDArray[np.float64]


@dataclass(frozen=True, init=False)
class Rectangle:
    """The points with `lower <= x <= upper` on every axis.

    >>> Rectangle([0, 0], [2, 1]).contains([[2, 1], [3, 1]]).tolist()
    [True, False]
    """

    lower: tuple[float, ...]
    upper: tuple[float, ...]

    def __init__(self, lower: Sequence[float] | Floats, upper: Sequence[float] | Floats) -> None:
        try:
            sides = [(float(low), float(high)) for low, high in zip(lower, upper, strict=True)]
        except (TypeError, ValueError, OverflowError):
            sides = []
        if not sides or any(isnan(low) or isnan(high) for low, high in sides):
            raise InputError(
                f"the corners are {shown(lower)} and {shown(upper)}; "
                "give two lists of numbers, with one number for each axis"
            )
        if any(low > high for low, high in sides) and set(sides) != {(inf, -inf)}:
            raise InputError(f"lower is {shown(lower)}, above upper on some axis; swap those ends")
        object.__setattr__(self, "lower", tuple(low for low, _ in sides))
        object.__setattr__(self, "upper", tuple(high for _, high in sides))

    @classmethod
    def null(cls, dimensions: int = 2) -> Rectangle:
        """Return the hypothesis that calls every point negative."""
        dimensions = whole(dimensions, "dimensions", 1, MAX_DIMENSIONS)
        return cls([inf] * dimensions, [-inf] * dimensions)

    @property
    def is_null(self) -> bool:
        """Whether it holds no point."""
        return self.lower[0] > self.upper[0]

    @property
    def dimensions(self) -> int:
        """The number of axes."""
        return len(self.lower)

    def contains(self, points: ArrayLike) -> NDArray[np.bool_]:
        """Label each row of `points`."""
        array = as_points(points, "points", self.dimensions)
        return np.asarray(((array >= self.lower) & (array <= self.upper)).all(axis=1))

    def __le__(self, other: Rectangle) -> bool:
        """Return whether it lies inside the other."""
        return self & other == self

    def __and__(self, other: Rectangle) -> Rectangle:
        """Return the intersection."""
        if other.dimensions != self.dimensions:
            raise InputError(
                f"the rectangles have {self.dimensions} and {other.dimensions} dimensions; "
                "give both the same"
            )
        lower, upper = np.maximum(self.lower, other.lower), np.minimum(self.upper, other.upper)
        return Rectangle(lower, upper) if all(lower <= upper) else Rectangle.null(self.dimensions)


def tightest_fit(points: ArrayLike, labels: ArrayLike) -> Rectangle:
    """Return the smallest rectangle that holds the positive points; the null one if there are none.

    >>> tightest_fit([[1, 4], [3, 2], [9, 9]], [1, 1, 0])
    Rectangle(lower=(1.0, 2.0), upper=(3.0, 4.0))
    """
    array, marks = as_points(points, "points"), np.asarray(labels, dtype=object)
    if marks.shape != (len(array),) or not all(mark in (0, 1) for mark in marks):
        raise InputError(
            f"labels is {shown(labels)}; give a 0 or 1 for each of {len(array)} points"
        )
    return Rectangle(*corners(array.T, marks.astype(bool)))


def corners(coordinates: Floats, positive: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """Return the corners of each sample's tightest fit. The axes come first, the points last."""
    # Adding NaN hides a negative point from fmin and fmax, and is faster than a mask.
    visible = coordinates + np.array([np.nan, 0.0]).take(positive.view(np.uint8))
    return np.fmin.reduce(visible, -1, initial=inf), np.fmax.reduce(visible, -1, initial=-inf)


def as_points(points: ArrayLike, name: str, dimensions: int | None = None) -> Floats:
    """Check that there is a row of finite numbers for each point."""
    try:
        array = np.asarray(points, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        array = np.empty(0)
    if array.ndim != 2 or not array.shape[1] or dimensions not in (None, array.shape[1]):
        columns = dimensions or "as many"
        raise InputError(f"{name} must be a table with a row of {columns} numbers for each point")
    if not np.isfinite(array).all():
        row = np.isfinite(array).all(axis=1).argmin()
        raise InputError(f"row {row} of {name} is {array[row].tolist()}; give finite numbers")
    return array
