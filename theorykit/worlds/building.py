"""Builds worlds that meet as many hypotheses as possible, the earlier ones first."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from theorykit.terms import Expr
from theorykit.worlds.comparing import compared
from theorykit.worlds.evaluating.arrays import Array
from theorykit.worlds.evaluating.world import Style, Work, World
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.plan import Plan
from theorykit.worlds.planning.rules import Clause
from theorykit.worlds.planning.symbols import symbols
from theorykit.worlds.solving import solved

ENOUGH = 4  # worlds
_CROWD = 8  # times as many worlds are drawn when too few meet the hypotheses
_REPLANS = 3
_SOLVED = 10  # worlds that are moved to meet equations
_WORK = 12_000_000


@dataclass
class Batch:
    """Some worlds, and which of them meet all the hypotheses but those at the places `unmet`."""

    world: World
    is_valid: Array
    unmet: set[int] = field(default_factory=set)
    #: The hypotheses that could not be evaluated.
    unclear: set[int] = field(default_factory=set)
    #: The statements that the worlds were moved to meet.
    solved: list[Expr] = field(default_factory=list)


def planned(claim: Expr, given: Sequence[Expr], style: Style, work: Work) -> Batch:
    """Return a first batch, under a plan in which no rule spoils an earlier hypothesis."""
    checked: set[int] = set()
    pinned: set[int] = set()
    work.allow(_WORK)
    best = batch = built(Plan(claim, given), style, work)
    for _ in range(_REPLANS):
        plan = batch.world.plan
        if work.left < _WORK // 2:
            break
        if fresh := batch.unclear - pinned:
            pinned |= fresh
        elif (culprit := _culprit(plan, batch.unmet)) is not None:
            checked.add(culprit)
        else:
            break
        batch = built(Plan(claim, given, checked, pinned), style, work)
        best = min(best, batch, key=lambda x: [k in x.unmet for k in range(len(given))])
    return best


def _culprit(plan: Plan, unmet: set[int]) -> int | None:
    """Return the last hypothesis whose rule bears on one that is not met, and is not before it."""
    for place in sorted(unmet):
        reached = plan.closure(symbols(plan.given[place]))
        later = [k for x in reached for k in plan.sources.get(x, ()) if k >= place]
        if later:
            return max(later)
    return None


def built(plan: Plan, style: Style, work: Work, like: Batch | None = None) -> Batch:
    """Return a batch of worlds. One that is `like` another meets just what that one does."""
    world = World(plan, style, work)
    if like is not None:
        work.allow(_WORK)
        return refitted(world, like)
    batch = Batch(world, np.ones(world.count, bool))
    met: list[Clause] = []
    for place, clauses in enumerate(plan.clauses):
        try:
            better = None if clauses is None else _meeting(batch, met, clauses)
        except Unclear as error:
            better = None
            batch.unclear |= {place} if error.why != Why.TOO_LARGE else set()
        work.allow(max(work.left, _WORK // 16))
        if better is None:
            batch.unmet.add(place)
        else:
            batch = better
            met += clauses or ()
    if batch.world.count > style.count:
        kept = np.flatnonzero(batch.is_valid)[: style.count]
        batch.world, batch.is_valid = batch.world.taking(kept), batch.is_valid[kept]
    return batch


def refitted(world: World, like: Batch) -> Batch:
    """Return some worlds as a batch that meets what another does."""
    clauses = [
        x for k, own in enumerate(world.plan.clauses) if k not in like.unmet for x in own or ()
    ]
    world = solved(world, like.solved) if like.solved else world
    return replace(like, world=world, is_valid=_holding(world, clauses))


def _meeting(batch: Batch, met: list[Clause], clauses: list[Clause]) -> Batch | None:
    """Return a batch that also meets some clauses: by luck, among more worlds, or by moving."""
    world = batch.world
    if not clauses:
        return batch
    holding = _holding(world, clauses)
    is_valid = batch.is_valid & holding
    if is_valid.sum() >= max(ENOUGH, min(batch.is_valid.sum(), 6)):
        return replace(batch, is_valid=is_valid)
    movable = [x for x in clauses if getattr(x.statement, "op", "") in ("=", "<", "<=", ">", ">=")]
    is_equation = any(getattr(x.statement, "op", "") == "=" for x in movable)
    is_whole = all(x in world.plan.integers for c in clauses for x in symbols(c.whole))
    if (
        world.count <= 16
        and not batch.solved
        and world.work.left > _WORK // 4
        and (holding.any() or is_whole or not is_equation)
    ):
        crowd = World(world.plan, replace(world.style, count=world.count * _CROWD), world.work)
        is_lucky = _holding(crowd, [*met, *clauses])
        if is_lucky.sum() >= ENOUGH:
            return replace(batch, world=crowd, is_valid=is_lucky)
    if is_valid.sum() >= ENOUGH:
        return replace(batch, is_valid=is_valid)
    if not movable:
        return None
    statements = [*batch.solved, *(x.whole for x in movable)]
    moved = solved(world.taking(np.argsort(~batch.is_valid, kind="stable")[:_SOLVED]), statements)
    is_valid = _holding(moved, [*met, *clauses])
    if is_valid.sum() >= ENOUGH - 1:
        return replace(batch, world=moved, is_valid=is_valid, solved=statements)
    return None


def _holding(world: World, clauses: Sequence[Clause]) -> Array:
    found = np.ones(world.count, bool)
    for clause in clauses:
        comparison = compared(clause.whole, world, is_hypothesis=True)
        found &= comparison.holds | comparison.is_vacuous
    return found
