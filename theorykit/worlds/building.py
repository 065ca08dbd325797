"""Builds worlds that meet as many hypotheses as possible, the earlier ones first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from theorykit.terms import Expr, Var, call, conjunction, variables
from theorykit.worlds.comparing import meets
from theorykit.worlds.evaluating.arrays import Array, per_world
from theorykit.worlds.evaluating.world import Style, World
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.plan import Plan
from theorykit.worlds.planning.rules import Clause, is_everything
from theorykit.worlds.planning.symbols import Symbol, is_subscript, symbols
from theorykit.worlds.solving import solved

ENOUGH = 4  # worlds
WORK = 8_000_000
_CROWD = 8  # times as many worlds are drawn when too few meet the hypotheses
_SOLVED = 8  # worlds are moved to meet equations
_REPLANS = 3
_HEAVY = WORK // 5  # clauses that take so much cannot be evaluated in many more worlds


@dataclass(frozen=True)
class Batch:
    """Some worlds, and which of them meet the clauses `met`."""

    world: World
    is_valid: Array
    met: tuple[Clause, ...] = ()
    #: The statements that the worlds were moved to meet.
    solved: tuple[Expr, ...] = ()
    #: The places of the hypotheses that are not met, and of those that could not be evaluated.
    unmet: frozenset[int] = frozenset()
    unclear: frozenset[int] = frozenset()
    #: Whether `is_valid` is only a hope, since the clauses have not been evaluated yet.
    is_presumed: bool = False

    @classmethod
    def unchecked(cls, world: World) -> Batch:
        """Return worlds that meet only what the rules of their plan make them meet."""
        return cls(world, np.ones(world.count, bool))

    def refitted(self, world: World) -> Batch:
        """Return other worlds as a batch that is presumed to meet what this one does."""
        world = solved(world, self.solved) if self.solved else world
        return replace(self, world=world, is_valid=np.ones(world.count, bool), is_presumed=True)

    def verified(self) -> Batch:
        """Return the batch with no presumption."""
        return (
            replace(self, is_valid=self._meeting, is_presumed=False) if self.is_presumed else self
        )

    @cached_property
    def _meeting(self) -> Array:
        self.world.work.allow(WORK)
        return _holding(self.world, self.met)


def built(world: World) -> Batch:
    """Return a batch made from some worlds, under a plan that spoils no earlier hypothesis."""
    checked: set[int] = set()
    pinned: set[int] = set()
    plan, work = world.plan, world.work
    work.allow(WORK)
    best = batch = _checked(world)
    for _ in range(_REPLANS):
        if work.left < WORK // 2:
            break
        if fresh := {k for k in batch.unclear - pinned if plan.may_pin(k)}:
            pinned |= fresh
        elif work.left > WORK * 7 // 8 and (culprit := _culprit(batch)) is not None:
            checked.add(culprit)
        else:
            break
        batch = _checked(World(Plan(plan.claim, plan.given, checked, pinned), world.style, work))
        best = min(best, batch, key=lambda x: [k in x.unmet for k in range(len(plan.given))])
    return best


def _culprit(batch: Batch) -> int | None:
    """Return the last hypothesis whose rule bears on one that is not met, and is not before it."""
    plan = batch.world.plan
    for place in sorted(batch.unmet):
        reached = plan.book.closure(symbols(plan.given[place]))
        if later := [k for x in reached for k in plan.book.sources.get(x, ()) if k >= place]:
            return max(later)
    return None


def _checked(world: World) -> Batch:
    batch, work = Batch.unchecked(world), world.work
    for place, clauses in enumerate(world.plan.clauses):
        better = None
        try:
            better = None if clauses is None else _meeting(batch, clauses)
        except Unclear as error:
            if error.why != Why.TOO_LARGE:
                batch = replace(batch, unclear=batch.unclear | {place})
        if better is None:
            batch = replace(batch, unmet=batch.unmet | {place})
            with suppress(Unclear):
                better = _meeting(batch, _instances(clauses or (), world.plan))
        batch = better or batch
        work.allow(max(work.left, WORK // 16))
    if batch.world.count <= world.count:
        return batch
    kept = np.flatnonzero(batch.is_valid)[: world.count]
    return replace(batch, world=batch.world.taking(kept), is_valid=batch.is_valid[kept])


def _instances(clauses: Sequence[Clause], plan: Plan) -> list[Clause]:
    """Return what some clauses say at the claim's own names, if those are their indices."""
    found = []
    for clause in clauses:
        if clause.indices and variables(plan.claim).issuperset(x for x, _ in clause.indices):
            inside = [
                call("in", Var(x), own) for x, own in clause.indices if not is_everything(own)
            ]
            found.append(Clause(clause.statement, (), conjunction((*inside, clause.guard))))
    return found


def _meeting(batch: Batch, clauses: Sequence[Clause]) -> Batch | None:
    """Return a batch that also meets some clauses: as it is, among more worlds, or by moving."""
    plan, work = batch.world.plan, batch.world.work
    spent, holding = work.spent, _holding(batch.world, clauses)
    is_heavy = work.spent - spent > _HEAVY
    kept = replace(batch, is_valid=batch.is_valid & holding, met=(*batch.met, *clauses))
    if holding[batch.is_valid].all():
        return kept
    names = frozenset[Symbol]().union(*(symbols(x.whole) for x in clauses))
    is_whole = names <= plan.roles.integers
    is_equation = not is_whole and any(getattr(x.statement, "op", "") == "=" for x in clauses)

    def candidates() -> Iterator[Batch | None]:
        if kept.is_valid.sum() >= (3 if batch.solved else 6):
            yield kept
        if not (is_heavy or is_equation):
            yield _drawn(kept, batch, clauses)
        if not (is_heavy or is_whole) and (is_equation or kept.is_valid.sum() < ENOUGH):
            yield _moved(kept, batch, clauses)
        if not is_heavy and is_equation and holding.any():
            yield _drawn(kept, batch, clauses)
        if kept.is_valid.sum() >= ENOUGH:
            yield kept

    # Many an equation holds when a sum has one term or none, and so would many a false claim.
    counts = [Var(name) for name, marks in sorted(names & plan.roles.counts) if not marks]
    varied = [x for x in counts if not is_whole and _exceeds_one(x, batch)]
    found = filter(None, candidates())
    return next((x for x in found if all(_exceeds_one(count, x) for count in varied)), None)


def _exceeds_one(count: Expr, batch: Batch) -> bool:
    is_large = per_world(batch.world.root.value(count) > 1, batch.world.count)
    return bool((is_large & batch.is_valid).any())


def _drawn(goal: Batch, batch: Batch, clauses: Sequence[Clause]) -> Batch | None:
    """Return those among many more worlds that meet a batch's clauses and some others."""
    world = batch.world
    if world.style.count > Style.count or batch.solved or world.work.left < WORK // 4:
        return None
    crowd = World(world.plan, replace(world.style, count=world.count * _CROWD), world.work)
    with suppress(Unclear):
        if (is_lucky := _holding(crowd, clauses)).sum() >= ENOUGH:
            crowd = crowd.taking(np.flatnonzero(is_lucky))
            if (is_lucky := _holding(crowd, batch.met)).sum() >= ENOUGH:
                return replace(goal, world=crowd, is_valid=is_lucky)
    return None


def _moved(goal: Batch, batch: Batch, clauses: Sequence[Clause]) -> Batch | None:
    """Return a batch's worlds, moved so that they also meet some clauses."""
    movable = [x.whole for x in clauses if _is_movable(x, batch.world.plan)]
    if not movable:
        return None
    statements, starts = (*batch.solved, *movable), np.argsort(~batch.is_valid, kind="stable")
    moved = solved(batch.world.taking(starts[:_SOLVED]), statements)
    is_valid = _holding(moved, clauses)
    if is_valid.sum() >= 3 and (is_valid := is_valid & _holding(moved, batch.met)).sum() >= 3:
        return replace(goal, world=moved, is_valid=is_valid, solved=statements)
    return None


def _is_movable(clause: Clause, plan: Plan) -> bool:
    """Return whether a clause is a comparison that could be met at every point that it is about."""
    is_sampled = any(
        getattr(domain, "op", "") in ("reals", "space", "interval")
        and not is_subscript(index, clause.statement)
        and (not (variable := plan.variates.of_name(index)) or plan.variates.is_smooth(variable))
        for index, domain in clause.indices
    )
    return not is_sampled and getattr(clause.statement, "op", "") in ("=", "<", "<=", ">", ">=")


def _holding(world: World, clauses: Sequence[Clause]) -> Array:
    found = np.ones(world.count, bool)
    for clause in clauses:
        found &= meets(clause.whole, world)
    return found
