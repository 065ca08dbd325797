"""Moves worlds until they meet the hypotheses that no rule meets, by Gauss and Newton's method."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from theorykit.terms import Expr
from theorykit.worlds.comparing import sides
from theorykit.worlds.evaluating.arrays import WORLD, Array, spread
from theorykit.worlds.evaluating.outcomes import LAW
from theorykit.worlds.evaluating.world import Cell, Work, World
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.symbols import operators

_STEPS, _CHORDS = 9, 4
_MAX_DIRECTIONS = 90
_NUDGE, _FAR = 1e-6, 1e-2
_LONGEST = 3.0  # the most by which one step changes a cell
_REMEMBERED = 256


class _Outcome(NamedTuple):
    """Where the method came to rest, or why it could not go on, and the work that it took."""

    point: Array | Why
    spent: int


#: The links of a section, and the trials of a link, mostly have the same equations to solve.
_outcomes: dict[Hashable, _Outcome] = {}


def solved(world: World, statements: Sequence[Expr]) -> World:
    """Return worlds near these in which the statements hold, wherever the method converges."""
    system, work = _System(world, statements), world.work
    if not system.cells:
        return world
    allowance = 3 << max((work.left // 3).bit_length() - 1, 0)  # rounded down, so that it recurs
    # Two systems that have the same residuals at the same random point are the same system.
    numbers = blake2b(system.start.tobytes() + system.residuals.tobytes()).digest()
    key = (tuple(statements), tuple(system.cells), numbers, allowance)
    outcome = _outcomes.pop(key) if key in _outcomes else system.outcome(allowance)
    _outcomes[key] = outcome
    if len(_outcomes) > _REMEMBERED:
        del _outcomes[next(iter(_outcomes))]
    work.charge(outcome.spent)
    if isinstance(outcome.point, Why):
        raise Unclear(outcome.point)
    result = system.at(outcome.point, np.arange(world.count), work)
    result.is_solved = True
    return result


class _System:
    """Some statements as equations in the cells of some worlds. A point holds all those cells."""

    def __init__(self, world: World, statements: Sequence[Expr]) -> None:
        self.world, self.statements = world, statements
        probe = world.taking(np.arange(world.count))
        self.residuals = _residuals(probe, statements)
        self.ops = frozenset[str]().union(*map(operators, statements))
        is_about_law = bool(self.ops & {"Pr", "density"})
        self.cells = {k: x for k, x in probe.cells.items() if _is_movable(k, world, is_about_law)}

    @cached_property
    def start(self) -> Array:
        """The point at which the worlds are now, with a row for each."""
        return np.hstack([cell.reshape(self.world.count, -1) for cell in self.cells.values()])

    def at(self, points: Array, places: Array, work: Work) -> World:
        """Return the worlds at some places, moved to some points."""
        moved, end = {}, 0
        for key, cell in self.cells.items():
            start, end = end, end + cell[0].size
            moved[key] = points[:, start:end].reshape(-1, *cell.shape[1:])
        world = self.world.taking(places, moved)
        world.work = work
        return world

    def outcome(self, allowance: int) -> _Outcome:
        """Return what comes of the method, if it may compute so many numbers."""
        work = Work()
        work.allow(allowance)
        try:
            return _Outcome(self._resting_point(work), work.spent)
        except Unclear as error:
            return _Outcome(error.why, work.spent)

    def _resting_point(self, work: Work) -> Array:
        count, point = self.world.count, self.start.copy()
        needed = int((self.residuals != 0).sum(1).max())
        directions = _directions(self.world, point.shape[1], needed)
        stencil = np.vstack([np.zeros(point.shape[1]), _NUDGE * directions])
        active, before = np.arange(count), np.full(count, np.inf)
        for step in range(_STEPS):
            spent = work.spent
            work.spend(len(active) * stencil.size)
            tried = (point[active, None] + stencil).reshape(-1, point.shape[1])
            found = self._finite_residuals(tried, np.repeat(active, len(stencil)), work)
            found = found.reshape(len(active), len(stencil), -1)
            is_used: Array = found.any((0, 1))
            found = found[..., is_used]
            slopes = (found[:, 1:] - found[:, :1]) / _NUDGE
            if not self.ops.isdisjoint({"<", "<=", ">", ">="}):
                slopes = np.where(found[:, :1] == 0, 0, slopes)
            work.spend(slopes.size * min(slopes.shape[1:]) // 4)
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
                if lengths.max() < 1e-9 or (step and error.max() > _FAR):
                    break
                residual = self._finite_residuals(point[active], active, work)
                if residual.shape[1] != len(is_used):
                    break
                last, residual = error, residual[:, None, is_used]
                error = np.abs(residual).sum((1, 2))
                if (error > 0.01 * last + 1e-11).any():
                    break
            active = active[(lengths > 1e-9) & ~is_stuck]
            if len(active) <= (count // 4 if step > 3 else 0):
                break
            # Far from a solution, several more steps are needed.
            if (error > _FAR).mean() > 0.5 and 2 * (work.spent - spent) > work.left:
                raise Unclear(Why.TOO_LARGE)
        return point

    def _finite_residuals(self, points: Array, places: Array, work: Work) -> Array:
        found = _residuals(self.at(points, places, work), self.statements)
        return np.where(np.isfinite(found), found, 0)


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
        gap = np.where(found.mask, gap, 0).swapaxes(WORLD, 0)
        rows.append(spread(gap.reshape(len(gap), -1), (world.count, gap[0].size)))
    return np.hstack(rows)
