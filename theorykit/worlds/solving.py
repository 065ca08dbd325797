"""Moves worlds until they meet the hypotheses that no rule meets, by Gauss and Newton's method."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

import numpy as np

from theorykit.terms import Expr
from theorykit.worlds.comparing import sides
from theorykit.worlds.evaluating.arrays import WORLD, Array
from theorykit.worlds.evaluating.outcomes import LAW
from theorykit.worlds.evaluating.world import World
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.symbols import operators

_STEPS = 12
_MAX_DIRECTIONS = 90
_NUDGE = 1e-6
_LONGEST = 3.0  # the most by which one step changes a cell


def solved(world: World, statements: Sequence[Expr]) -> World:
    """Return worlds near these in which the statements hold, wherever the method converges."""
    everyone = np.arange(world.count)
    probe = World(world.plan, world.style, world.work)
    probe.origins = world.origins
    needed = int((_residuals(probe, statements) != 0).sum(1).max())
    is_about_law = any(operators(x) & {"Pr", "density"} for x in statements)
    keys = [key for key in probe.cells if _is_movable(key, world, is_about_law)]
    if not keys:
        return world
    cells = {key: world.cells.get(key, probe.cells[key]) for key in keys}
    point = np.hstack([cell.reshape(world.count, -1) for cell in cells.values()])
    directions = _directions(world, point.shape[1], needed)
    ends = np.cumsum([cell[0].size for cell in cells.values()])[:-1]

    def at(points: Array, places: Array) -> World:
        parts = zip(cells.items(), np.split(points, ends, 1), strict=True)
        return world.taking(
            places, {key: x.reshape(-1, *cell.shape[1:]) for (key, cell), x in parts}
        )

    stencil = np.vstack([np.zeros(point.shape[1]), _NUDGE * directions])
    active = everyone
    for step in range(_STEPS):
        tried = (point[active, None] + stencil).reshape(-1, point.shape[1])
        found = _residuals(at(tried, np.repeat(active, len(stencil))), statements)
        found = np.nan_to_num(found, posinf=0, neginf=0).reshape(len(active), len(stencil), -1)
        slopes = (found[:, 1:] - found[:, :1]) / _NUDGE
        slopes = np.where(found[:, :1] == 0, 0, slopes) if _has_inequality(statements) else slopes
        moves = -(found[:, :1] @ np.linalg.pinv(slopes, rcond=1e-6))[:, 0] @ directions
        lengths = np.abs(moves).max(1)
        point[active] += moves * np.minimum(1, _LONGEST * (1 + step) / (lengths + 1e-300))[:, None]
        active = active[lengths > 1e-10]
        if len(active) <= (world.count // 4 if step > 3 else 0):
            break
    return at(point, everyone)


def _has_inequality(statements: Sequence[Expr]) -> bool:
    return any(operators(x) & {"<", "<=", ">", ">="} for x in statements)


def _is_movable(key: Hashable, world: World, is_about_law: bool) -> bool:
    symbol = key[0]  # type: ignore[index]
    if symbol[0].endswith(LAW):
        return is_about_law
    return symbol not in world.plan.integers and not symbol[0].endswith((" members", " samples"))


def _directions(world: World, size: int, needed: int) -> Array:
    """Return the directions in which the cells may move: all, or enough random ones."""
    count = 2 * needed + 6
    if size <= max(count, 24):
        return np.eye(size)
    if needed > _MAX_DIRECTIONS:
        raise Unclear(Why.TOO_LARGE)
    return world.noise("directions", min(count, _MAX_DIRECTIONS + 10), size) / np.sqrt(size)


def _residuals(world: World, statements: Sequence[Expr]) -> Array:
    """Return, in a row for each world, numbers that are all 0 where the statements hold."""
    rows = []
    for statement in statements:
        found = sides(statement, world.root)
        gap = found.lhs - found.rhs
        if found.sign != "=":  # aim a little inside the bound, and stop once it is passed
            gap = gap if found.sign[0] == "<" else -gap
            gap = np.where(gap < 0, 0, gap + 0.05 * (np.abs(found.lhs) + np.abs(found.rhs)) + 1e-3)
        gap = np.moveaxis(np.where(found.mask, gap, 0), WORLD, 0)
        rows.append(np.broadcast_to(gap.reshape(len(gap), -1), (world.count, gap[0].size)))
    return np.hstack(rows)
