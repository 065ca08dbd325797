"""Tries a statement in batch after batch of worlds, until its outcome is clear."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from theorykit.terms import Expr
from theorykit.worlds.building import ENOUGH, WORK, Batch
from theorykit.worlds.comparing import Comparison, compared, fails_again, may_hold
from theorykit.worlds.evaluating.world import Style, World
from theorykit.worlds.faults import rough_part, tail_bound, undefined_part
from theorykit.worlds.outcome import Outcome, Test, Unclear, Why
from theorykit.worlds.planning.symbols import CALCULUS, symbols
from theorykit.worlds.searching import descents

#: Other sizes, in which what was tall is wide.
_OTHER = Style(seed=1, sizes=(4, 3, 2, 5, 7, 6), reach=5)
#: For a statement that has a value in few worlds.
_CROWD = Style(seed=2, count=128, sizes=(3, 4, 6, 2, 5, 7), spread=0.7)
#: For an inverse that exists only if the dimensions come in another order.
_REORDERED = [Style(12, sizes=x) for x in ((3, 2, 5, 6, 4), (2, 5, 3, 6, 4), (5, 2, 3, 4, 6))]
_THIRD = Style(seed=3, count=32, sizes=(3, 5, 6, 2, 4, 7), spread=0.5, least=1)
_TIES = Style(seed=4, count=96, least=1, is_round=True)
_SCALES = Style(seed=5, count=128, sizes=(1, 2, 3, 4, 5, 6), least=1, spread=2.0)
_LARGE = Style(seed=6, count=64, sizes=(5, 6, 7, 4, 3, 8), reach=40, spread=1.2)
_WIDE = Style(seed=13, sizes=(17, 19, 23, 18, 20, 21), spread=0.5)
_HUNT = 3 * WORK  # after which no further batch is begun
#: An equation with one of these may hold in all ordinary worlds, and yet not in every one.
PIECEWISE = frozenset(
    {"if", "indicator", "min", "max", "abs", "floor", "ceil", "Pr", "given", "rank"}
)


class Batches:
    """A first batch of worlds, and others of each style that meet what it does."""

    def __init__(self, first: Batch) -> None:
        self.first, self.plan = first, first.world.plan
        self._known: dict[Style, Batch | None] = {first.world.style: first}

    def of(self, style: Style) -> Batch | None:
        """Return the batch of some style, if one can be built. It is not yet verified."""
        if style not in self._known:
            self._known[style], work = None, self.first.world.work
            most = 12 if self.first.solved else 32 if self.plan.space.size > 30 else style.count
            work.allow(WORK)
            with suppress(Unclear):
                world = World(self.plan, replace(style, count=min(style.count, most)), work)
                self._known[style] = self.first.refitted(world)
        return self._known[style]

    def test(self, statement: Expr, is_thorough: bool, is_brief: bool = False) -> Test:
        """Return the result for a statement that is no conjunction.

        A brief test does not look into one that plainly misses or has no value in the first worlds.
        """
        tally = _Tally(statement)
        try:
            self.first.world.work.allow(WORK)
            if is_brief and not may_hold(statement, self.first.world):
                return Test(Outcome.UNCLEAR)
            tally.add(self.first)
        except Unclear as error:
            return error.test
        is_sized = not self.plan.book.closure(symbols(statement)).isdisjoint(self.plan.sized)
        ops = self.plan.book.operators_behind(statement)
        styles = [_OTHER, _CROWD]
        styles += _REORDERED if "inv" in ops and self.plan.roles.dimensions[2:] else []
        # Cases may cover only some whole numbers. Elsewhere, a value at a tie alone is a fluke.
        styles += [_TIES] if "if" in ops else []
        for style in styles:
            is_due = style is _OTHER and (is_sized or is_thorough)
            if not tally.failed and (is_due or tally.held < ENOUGH):
                tally.try_in(self.of(style))
        is_comparison = getattr(statement, "op", "") in ("=", "<=", ">=", "forall", "implies")
        if is_thorough and not tally.failed and tally.held >= ENOUGH:
            work = self.first.world.work
            limit = work.spent + _HUNT
            for batch in self.hunt(statement, is_identity=tally.orders == {"="} and is_comparison):
                tally.look_into(batch)
                if tally.failed or work.spent > limit:
                    break
        return self._result(tally)

    def hunt(self, statement: Expr, is_identity: bool = False) -> Iterator[Batch]:
        """Yield further worlds in which a statement might fail."""
        ops = self.plan.book.operators_behind(statement)
        styles = [_THIRD]
        if not is_identity or ops & PIECEWISE:
            # At a tie, a derivative or a limit may not exist.
            styles += [_SCALES, _LARGE] if ops & CALCULUS else [_TIES, _SCALES, _LARGE]
        styles += [_WIDE] if self.plan.roles.dimensions and not is_identity else []
        yield from filter(None, map(self.of, styles))
        for batch in () if is_identity else filter(None, map(self.of, (_THIRD, _SCALES))):
            with suppress(Unclear):
                yield from descents(statement, batch)

    def _result(self, tally: _Tally) -> Test:
        statement, orders = tally.statement, frozenset(tally.orders)
        self.first.world.work.allow(WORK)
        if tally.failed:
            if culprit := rough_part(statement, self.first.world):
                return Test(Outcome.UNCLEAR, Why.UNSUPPORTED, culprit)
            share = tally.failed / (tally.failed + tally.held)
            return Test(Outcome.FAILS, orders=orders, share=share)
        if tally.held >= ENOUGH and tally.held * 5 >= tally.defined:
            if orders != {"="} and (culprit := tail_bound(statement, self.plan)):
                return Test(Outcome.UNCLEAR, Why.UNSUPPORTED, culprit, orders)
            if tally.is_telling or not symbols(statement):
                return Test(Outcome.HOLDS, orders=orders)
            return Test(Outcome.UNCLEAR, Why.TRIVIAL, statement, orders)
        if tally.defined >= ENOUGH:
            return Test(Outcome.UNCLEAR, Why.IMPRECISE, statement)
        if tally.is_vacuous:
            return Test(Outcome.UNCLEAR, Why.TRIVIAL, statement)
        return Test(Outcome.UNCLEAR, Why.NO_VALUE, undefined_part(statement, self.first))


@dataclass
class _Tally:
    """The numbers of worlds in which a statement held, failed and had a value."""

    statement: Expr
    held: int = 0
    failed: int = 0
    defined: int = 0
    orders: set[str] = field(default_factory=set)
    #: Whether it held somewhere with sides that were not both 0.
    is_telling: bool = False
    is_vacuous: bool = True

    def add(self, batch: Batch) -> None:
        """Count the worlds of a batch."""
        batch.world.work.allow(WORK)
        self._count(compared(self.statement, batch.world), batch.verified())

    def look_into(self, batch: Batch) -> None:
        """Count the worlds of a batch if they show anything new, since to verify them is slow."""
        batch.world.work.allow(WORK)
        with suppress(Unclear):
            found = compared(self.statement, batch.world)
            seen = {name for name, where in found.orders.items() if where.any()}
            if found.fails.any() or not (seen <= self.orders and self.is_telling):
                self._count(found, batch.verified())

    def _count(self, found: Comparison, batch: Batch) -> None:
        valid = batch.is_valid
        held, failing = int((found.holds & valid).sum()), np.flatnonzero(found.fails & valid)
        if 0 < 3 * len(failing) < max(held, 6):
            valid = valid.copy()
            valid[failing] = fails_again(self.statement, batch.world, failing)
        self.held += held
        self.failed += int((found.fails & valid).sum())
        self.defined += int((found.is_defined & valid).sum())
        self.orders |= {name for name, where in found.orders.items() if (where & valid).any()}
        self.is_telling |= bool((found.holds & valid & ~found.is_zero).any())
        self.is_vacuous &= bool((found.is_vacuous | ~valid).all())

    def try_in(self, batch: Batch | None) -> None:
        """Count the worlds of a batch, if there is one and the statement can be evaluated in it."""
        if batch is not None:
            with suppress(Unclear):
                self.add(batch)
