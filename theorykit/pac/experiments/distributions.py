"""Distributions of points. Each knows the probability of a rectangle, so no error is estimated."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from theorykit.errors import InputError
from theorykit.metrics.exact import shown
from theorykit.pac.experiments.rectangles import Floats, as_points
from theorykit.pac.inputs import MAX_DIMENSIONS, whole

_CENTRE, _SPREAD, _ARM = 0.5, 0.25, 0.25
_CELLS = 2**22  # comparisons held at a time


@dataclass(frozen=True)
class Distribution:
    """A way to draw points, and to measure rectangles.

    Attributes:
        dimensions: The number of axes, d.
        sample: Takes a NumPy generator and a count; returns that many rows of d numbers.
        mass: Takes k lower and k upper corners, as rows; returns the k probabilities of the
            closed rectangles. None of them is null.
    """

    dimensions: int
    sample: Callable[[np.random.Generator, int], Floats]
    mass: Callable[[Floats, Floats], Floats]

    def __post_init__(self) -> None:
        whole(self.dimensions, "dimensions", 1, MAX_DIMENSIONS)

    @classmethod
    def uniform(cls, dimensions: int = 2) -> Distribution:
        """Return the uniform law on the unit cube."""
        return _alike(dimensions, lambda rng, shape: rng.random(shape), lambda x: x.clip(0, 1))

    @classmethod
    def gaussian(cls, dimensions: int = 2) -> Distribution:
        """Return independent normal coordinates, with mean 1/2 and standard deviation 1/4."""
        from scipy.special import ndtr

        return _alike(
            dimensions,
            lambda rng, shape: rng.normal(_CENTRE, _SPREAD, shape),
            lambda x: ndtr((x - _CENTRE) / _SPREAD),
        )

    @classmethod
    def skewed(cls, dimensions: int = 2) -> Distribution:
        """Return independent coordinates, each with density 2x on [0, 1]."""
        return _alike(
            dimensions, lambda rng, shape: np.sqrt(rng.random(shape)), lambda x: x.clip(0, 1) ** 2
        )

    @classmethod
    def cross(cls, dimensions: int = 2) -> Distribution:
        """Return the uniform law on 2d arms of length 1/4, along the axes from the centre.

        Inside the target, it is the tightest-fit learner's worst case for epsilon <= 1/(2d).
        """

        def sample(rng: np.random.Generator, count: int) -> Floats:
            on_axis = rng.integers(dimensions, size=count) == np.arange(dimensions)[:, None]
            points: Floats = _CENTRE + on_axis * rng.uniform(-_ARM, _ARM, count)
            return points.T

        def mass(lower: Floats, upper: Floats) -> Floats:
            # A rectangle meets the bar along one axis only if it spans the centre on the others.
            misses = (lower > _CENTRE) | (upper < _CENTRE)
            meets = misses.sum(axis=1, keepdims=True) == misses
            ends = np.clip([lower, upper], _CENTRE - _ARM, _CENTRE + _ARM)
            return np.asarray((meets * (ends[1] - ends[0])).mean(axis=1) / (2 * _ARM))

        return cls(dimensions, sample, mass)

    @classmethod
    def product(cls, *marginals: Any) -> Distribution:
        """Return independent coordinates from SciPy distributions, such as `stats.beta(2, 5)`."""
        for marginal in marginals:
            if not (hasattr(marginal, "rvs") and hasattr(marginal, "cdf")):
                raise InputError(
                    f"a marginal is {shown(marginal)}; give objects with rvs and cdf, "
                    "such as scipy.stats.norm(0, 1)"
                )

        def sample(rng: np.random.Generator, count: int) -> Floats:
            return np.array([m.rvs(size=count, random_state=rng) for m in marginals], float).T

        def mass(lower: Floats, upper: Floats) -> Floats:
            sides = [
                m.cdf(high) - m.cdf(low) + (m.pmf(low) if hasattr(m, "pmf") else 0)
                for m, low, high in zip(marginals, lower.T, upper.T, strict=True)
            ]
            return np.asarray(np.prod(sides, axis=0))

        return cls(len(marginals), sample, mass)

    @classmethod
    def empirical(cls, points: ArrayLike) -> Distribution:
        """Return the law of the rows of a table, drawn with replacement."""
        rows = as_points(points, "points").copy()
        if not len(rows):
            raise InputError("points is empty; give at least one row")
        columns, step = rows.T, max(_CELLS // rows.size, 1)

        def share(lower: Floats, upper: Floats) -> Floats:
            inside = (columns >= lower[..., None]) & (columns <= upper[..., None])
            return np.asarray(inside.all(axis=1).mean(axis=1))

        def mass(lower: Floats, upper: Floats) -> Floats:
            starts = range(0, len(lower), step)
            return np.concatenate([share(lower[i : i + step], upper[i : i + step]) for i in starts])

        return cls(rows.shape[1], lambda rng, count: rng.choice(rows, size=count), mass)


def _alike(
    dimensions: int,
    draw: Callable[[np.random.Generator, tuple[int, int]], Floats],
    cdf: Callable[[Floats], Floats],
) -> Distribution:
    """Return independent coordinates with one continuous distribution, stored axis by axis."""
    return Distribution(
        dimensions,
        lambda rng, count: draw(rng, (dimensions, count)).T,
        lambda lower, upper: (cdf(upper) - cdf(lower)).prod(axis=1),
    )
