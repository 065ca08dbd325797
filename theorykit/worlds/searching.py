"""Hunts for a world in which an inequality fails, by descent from the nearest misses."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from theorykit.terms import Expr
from theorykit.worlds.building import WORK, Batch
from theorykit.worlds.comparing import sides
from theorykit.worlds.evaluating.arrays import WORLD, Array

_PARENTS, _CHILDREN, _ROUNDS = 6, 16, 8
_PATIENCE = 3  # rounds in which it must come nearer


def descents(statement: Expr, batch: Batch) -> Iterator[Batch]:
    """Yield batches of worlds, each bred from those of the last that came nearest to failing."""
    limit, nearest = batch.world.work.spent + WORK, list[float]()
    chance = np.random.default_rng(batch.world.style.seed)
    for turn in range(_ROUNDS):
        world = batch.world
        world.work.allow(limit - world.work.spent)
        margins = _margins(statement, batch)
        if batch.solved or (margins < 0).any():
            margins = np.where(batch.verified().is_valid, margins, np.inf)
            world.work.allow(limit - world.work.spent)
        parents = np.argsort(margins)[:_PARENTS]
        parents = parents[np.isfinite(margins[parents])]
        nearest.append(margins.min())
        if not parents.size or (turn >= _PATIENCE and nearest[-1] > 0.9 * nearest[-1 - _PATIENCE]):
            return
        places = np.repeat(parents, _CHILDREN // (2 if batch.solved else 1))
        count = len(places)
        strides = np.exp(chance.standard_normal(count) - 1.0)
        strides[:: count // len(parents)] = 0  # each parent lives on
        cells = {}
        for key, cell in world.cells.items():
            old = cell[places]
            shape = (count,) + (1,) * (old.ndim - 1)
            draws = chance.standard_normal((3, count))
            stride = (strides * (draws[0] > -0.4)).reshape(shape)
            size = np.sqrt((old * old).mean(tuple(range(1, old.ndim)), keepdims=True))
            step = chance.standard_normal(old.shape) * size * (draws[1] > -0.7).reshape(shape)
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
