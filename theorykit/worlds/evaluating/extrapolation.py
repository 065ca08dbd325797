"""Richardson's extrapolation."""

from __future__ import annotations

import numpy as np

from theorykit.worlds.evaluating.arrays import Array, along


def extrapolated(steps: Array, values: Array) -> Array:
    """Return the value at 0 of the polynomial through some values, given along the first axis."""
    gaps = steps[None, :] - steps[:, None] + np.diag(steps)
    weights = (steps[None, :] / gaps).prod(1)
    return (along(weights, values.ndim - 1) * values).sum(0)
