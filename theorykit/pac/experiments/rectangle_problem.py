"""Learning a rectangle under a distribution: true errors, the proof's strips, and simulation."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from theorykit.errors import InputError
from theorykit.metrics.exact import Number
from theorykit.pac.experiments.distributions import Distribution
from theorykit.pac.experiments.rectangles import Floats, Rectangle, as_points, corners
from theorykit.pac.experiments.simulation import (
    DEFAULT_TRIALS,
    Progress,
    Simulation,
    count_failures,
)
from theorykit.pac.inputs import chance, whole

#: Probabilities here are floats. An error this close to epsilon counts as equal to it, so that
#: rounding cannot turn a tie, which atoms make likely, into a failure.
ROUNDING = 1e-12


@dataclass(frozen=True, init=False)
class RectangleProblem:
    """A distribution and a target. By default the target is the unit cube, less 0.2/d each side.

    >>> problem = RectangleProblem(Distribution.uniform(), Rectangle([0, 0], [1, 0.5]))
    >>> problem.error(Rectangle([0, 0], [0.5, 0.5]))
    0.25
    """

    distribution: Distribution
    target: Rectangle

    def __init__(self, distribution: Distribution, target: Rectangle | None = None) -> None:
        d = distribution.dimensions
        target = target or Rectangle([0.2 / d] * d, [1 - 0.2 / d] * d)
        if target.dimensions != d:
            raise InputError(
                f"the target has {target.dimensions} dimensions; give {d}, as the distribution has"
            )
        object.__setattr__(self, "distribution", distribution)
        object.__setattr__(self, "target", target)

    def probability(self, rectangle: Rectangle) -> float:
        """Return the chance that a point falls in the rectangle."""
        return float(self._masses(np.array([rectangle.lower]), np.array([rectangle.upper]))[0])

    def error(self, hypothesis: Rectangle) -> float:
        """Return the chance that a point falls in just one of the hypothesis and the target."""
        both = self.probability(hypothesis & self.target)
        return (self.probability(self.target) - both) + (self.probability(hypothesis) - both)

    def strips(self, epsilon: Number) -> tuple[Rectangle, ...]:
        """Along each side of the target, the thinnest strip with probability epsilon/(2d) or more.

        If a sample meets them all, the tightest fit has an error of at most epsilon.
        A target with less probability than that is itself every strip.
        """
        d = self.target.dimensions
        share = float(chance(epsilon, "epsilon")) / (2 * d)
        return tuple(self._strip(axis, side, share) for axis in range(d) for side in (0, 1))

    def simulate(
        self,
        n: int,
        epsilon: Number,
        trials: int = DEFAULT_TRIALS,
        *,
        seed: int = 0,
        progress: Progress | None = None,
    ) -> Simulation:
        """Count the samples of `n` points whose tightest fit has an error above `epsilon`."""
        n, epsilon = whole(n, "n", 0), chance(epsilon, "epsilon", closed=True)
        d = self.target.dimensions
        lower, upper = np.array([self.target.lower, self.target.upper])[..., None, None]
        # The fit lies inside the target, so its error is the probability that it leaves out.
        enough = self.probability(self.target) - float(epsilon) - ROUNDING

        def batch(rng: np.random.Generator, count: int) -> int:
            coordinates = self.sample(rng, count * n).T.reshape(d, count, n)
            positive = ((coordinates >= lower) & (coordinates <= upper)).all(axis=0)
            low, high = corners(coordinates, positive)
            return int((self._masses(low.T, high.T) < enough).sum())

        return Simulation(n, epsilon, trials, count_failures(batch, n * d, trials, seed, progress))

    def sample(self, rng: np.random.Generator, n: int) -> Floats:
        """Draw `n` points, one a row."""
        drawn = self.distribution.sample(rng, n)
        points = as_points(drawn, "the distribution's sample", self.target.dimensions)
        if len(points) != n:
            raise InputError(f"the distribution's sample has {len(points)} rows; return {n}")
        return points

    def _masses(self, lower: Floats, upper: Floats) -> Floats:
        masses, proper = np.zeros(len(lower)), lower[:, 0] <= upper[:, 0]
        if proper.any():
            found = np.asarray(self.distribution.mass(lower[proper], upper[proper]), dtype=float)
            if found.shape != (proper.sum(),) or not np.all(abs(found - 0.5) <= 0.5 + ROUNDING):
                raise InputError(
                    "the distribution's mass must return a probability, from 0 to 1, "
                    "for each row of corners"
                )
            masses[proper] = found
        return masses

    def _strip(self, axis: int, side: int, share: float) -> Rectangle:
        if self.probability(self.target) <= share:
            return self.target
        box = np.array([self.target.lower, self.target.upper])

        def strip(edge: float) -> Rectangle:
            box[1 - side, axis] = edge
            return Rectangle(*box)

        largest = np.finfo(float).max
        thin, thick = box[[side, 1 - side], axis].clip(-largest, largest)
        if self.probability(strip(thin)) >= share:
            return strip(thin)
        while (middle := thin / 2 + thick / 2) not in (thin, thick):
            enough = self.probability(strip(middle)) >= share
            thin, thick = (thin, middle) if enough else (middle, thick)
        return strip(thick)
