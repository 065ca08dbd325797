"""Moves worlds until they meet the hypotheses that no rule meets, by Gauss and Newton's method."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from theorykit.terms import Expr
from theorykit.worlds.comparing import sides
from theorykit.worlds.evaluating.arrays import WORLD, Array
from theorykit.worlds.evaluating.outcomes import LAW
from theorykit.worlds.evaluating.world import Cell, World
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.symbols import operators

_STEPS, _CHORDS = 9, 4
_MAX_DIRECTIONS = 90
_NUDGE, _FAR = 1e-6, 1e-2
_LONGEST = 3.0  # the most by which one step changes a cell


def solved(world: World, statements: Sequence[Expr]) -> World:
    """Return worlds near these in which the statements hold, wherever the method converges."""
    everyone = np.arange(world.count)
    probe = world.taking(everyone)
    needed = int((_residuals(probe, statements) != 0).sum(1).max())
    ops = frozenset[str]().union(*map(operators, statements))
    is_about_law = bool(ops & {"Pr", "density"})
    cells = {key: x for key, x in probe.cells.items() if _is_movable(key, world, is_about_law)}
    if not cells:
        return world
    point = np.hstack([cell.reshape(world.count, -1) for cell in cells.values()])
    directions = _directions(world, point.shape[1], needed)
    ends = np.cumsum([cell[0].size for cell in cells.values()])[:-1]

    def at(points: Array, places: Array) -> World:
        parts = zip(cells.items(), np.split(points, ends, 1), strict=True)
        moved = {key: x.reshape(-1, *cell.shape[1:]) for (key, cell), x in parts}
        return world.taking(places, moved)

    stencil = np.vstack([np.zeros(point.shape[1]), _NUDGE * directions])
    active, before = everyone, np.full(world.count, np.inf)
    for step in range(_STEPS):
        spent = world.work.spent
        world.work.spend(len(active) * stencil.size)
        tried = (point[active, None] + stencil).reshape(-1, point.shape[1])
        found = _residuals(at(tried, np.repeat(active, len(stencil))), statements)
        found = np.nan_to_num(found, posinf=0, neginf=0).reshape(len(active), len(stencil), -1)
        is_used: Array = found.any((0, 1))
        found = found[..., is_used]
        slopes = (found[:, 1:] - found[:, :1]) / _NUDGE
        if not ops.isdisjoint({"<", "<=", ">", ">="}):
            slopes = np.where(found[:, :1] == 0, 0, slopes)
        world.work.spend(slopes.size * min(slopes.shape[1:]) // 4)
        solver = np.linalg.pinv(slopes, rcond=1e-6) @ directions
        residual, longest = found[:, :1], _LONGEST * (1 + step)
        error = np.abs(residual).sum((1, 2))
        # Where the error only creeps down, the equations clash or their solution is degenerate.
        is_stuck = (step > 2) & (error > 0.5 * before[active])
        before[active] = error
        for _ in range(_CHORDS):  # the same slopes serve again while the error falls fast
            moves = -(residual @ solver)[:, 0]
            lengths = np.abs(moves).max(1)
            point[active] += moves * np.minimum(1, longest / (lengths + 1e-300))[:, None]
            if lengths.max() < 1e-9:
                break
            residual = _residuals(at(point[active], active), statements)
            if residual.shape[1] != len(is_used):
                break
            last, residual = error, np.nan_to_num(residual[:, None, is_used], posinf=0, neginf=0)
            error = np.abs(residual).sum((1, 2))
            if (error > 0.01 * last + 1e-11).any():
                break
        active = active[(lengths > 1e-9) & ~is_stuck]
        if len(active) <= (world.count // 4 if step > 3 else 0):
            break
        # Far from a solution, several more steps are needed.
        if np.median(error) > _FAR and 2 * (world.work.spent - spent) > world.work.left:
            raise Unclear(Why.TOO_LARGE)
    result = at(point, everyone)
    result.is_solved = True
    return result


def _is_movable(key: Cell, world: World, is_about_law: bool) -> bool:
    symbol = key[0]
    if symbol[0].endswith(LAW):
        return is_about_law
    return symbol not in world.plan.roles.integers and not symbol[0].endswith(
        (" members", " samples")
    )


def _directions(world: World, size: int, needed: int) -> Array:
    """Return the directions in which the cells may move: all, or enough random ones."""
    count = needed * 3 // 2 + 5
    if size <= max(count, 16):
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
