"""Hunts for a world in which an inequality fails, by descent from the nearest misses."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from theorykit.terms import Expr
from theorykit.worlds.building import WORK, Batch
from theorykit.worlds.comparing import sides
from theorykit.worlds.evaluating.arrays import WORLD, Array

_PARENTS, _CHILDREN, _ROUNDS = 6, 16, 8


def descents(statement: Expr, batch: Batch) -> Iterator[Batch]:
    """Yield batches of worlds, each bred from those of the last that came nearest to failing."""
    limit = batch.world.work.spent + 2 * WORK
    for turn in range(_ROUNDS):
        world = batch.world
        world.work.allow(limit - world.work.spent)
        margins = np.where(batch.is_valid, _margins(statement, batch), np.inf)
        parents = np.argsort(margins)[:_PARENTS]
        parents = parents[np.isfinite(margins[parents])]
        if not parents.size:
            return
        places = np.repeat(parents, _CHILDREN // (2 if batch.solved else 1))
        count = len(places)
        strides = np.exp(world.noise(("stride", turn), count) - 1.0)
        strides[:: count // len(parents)] = 0  # each parent lives on
        cells = {}
        for key, cell in world.cells.items():
            old = cell[places]
            shape = (count,) + (1,) * (old.ndim - 1)
            draws = world.noise((key, turn), 3, count)
            stride = (strides * (draws[0] > -0.4)).reshape(shape)
            size = np.sqrt((old * old).mean(tuple(range(1, old.ndim)), keepdims=True))
            step = (
                world.noise((key, turn, "step"), *old.shape)
                * size
                * (draws[1] > -0.7).reshape(shape)
            )
            cells[key] = (old + stride * step) * np.exp(
                np.minimum(stride, 1) * draws[2].reshape(shape)
            )
        batch = batch.refitted(world.taking(places, cells))
        yield batch


def _margins(statement: Expr, batch: Batch) -> Array:
    """Return by how much an inequality holds in each world, against the size of its sides."""
    found = sides(statement, batch.world.root)
    gap = found.rhs - found.lhs
    gap = np.abs(gap) if found.sign == "!=" else gap if found.sign[0] == "<" else -gap
    size = np.abs(found.lhs) + np.abs(found.rhs)
    is_one_sided = not (found.lhs.any() and found.rhs.any())
    margin = gap / (1 + size) if is_one_sided else gap / size
    margin = np.where(found.mask & (np.abs(margin) > 1e-11), margin, np.inf)
    margin = np.moveaxis(margin, WORLD, 0)
    return np.broadcast_to(margin.reshape(len(margin), -1).min(1), (batch.world.count,))
