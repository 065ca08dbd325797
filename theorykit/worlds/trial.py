"""Tries statements in worlds that are built for one claim and its hypotheses."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from theorykit.terms import Expr, conjuncts
from theorykit.terms.shapes import ShapeError
from theorykit.worlds.batches import PIECEWISE, Batches
from theorykit.worlds.building import WORK, Batch, built
from theorykit.worlds.comparing import may_hold
from theorykit.worlds.evaluating.world import Style, Work, World
from theorykit.worlds.examples import Example, example
from theorykit.worlds.outcome import Outcome, Test, Unclear
from theorykit.worlds.planning.aliases import Aliases
from theorykit.worlds.planning.plan import Plan
from theorykit.worlds.planning.symbols import AVERAGES, operators, symbols

_RANDOM = AVERAGES | {"density", "event"}
#: What needs the outcomes to be laid out for it.
_STRUCTURAL = _RANDOM - {"E", "Var", "Cov", "Pr"}
_SIFTING = 2 * WORK  # for all the statements together
_GLANCE = 8  # worlds
_MAX_OTHERS = 3  # further trials that one sifting may build
_RANKS = (Outcome.FAILS, Outcome.UNCLEAR, Outcome.HOLDS)
_quietly = np.errstate(all="ignore")


class Trial:
    """Worlds for the names of a claim that meet as many of `given` as they can, earlier ones first.

    >>> from theorykit.terms import Var, call
    >>> x = Var("x")
    >>> claim = call("=", call("sqrt", x**2), x)
    >>> print(Trial(claim, []).test(claim).outcome)
    fails
    >>> print(Trial(claim, [call(">", x, 0)]).test(claim).outcome)
    holds
    """

    def __init__(self, claim: Expr, given: Sequence[Expr] = (), work: Work | None = None) -> None:
        self.claim, self.given = claim, tuple(given)
        self._aliases = aliases = Aliases(claim, given)
        plan = Plan(aliases.of(claim), [aliases.of(x, is_hypothesis=True) for x in given])
        self._work = work or Work()
        self._loose = Batches(Batch.unchecked(World(plan, Style(), self._work)))
        self._others: dict[object, Trial] = {}

    @property
    def unmet(self) -> list[int]:
        """The places of the hypotheses that the worlds do not meet."""
        return sorted(self._batches.first.unmet)

    @property
    def spent(self) -> int:
        """How many numbers have been computed so far."""
        return self._loose.first.world.work.spent + sum(x.spent for x in self._others.values())

    def test(self, statement: Expr) -> Test:
        """Return whether a statement holds in a few worlds, wherever it has a value."""
        return self._suiting(statement)._test(statement, is_thorough=False)

    def confirm(self, statement: Expr) -> Test:
        """Return whether a statement holds in many worlds, after a hunt for one where it fails."""
        return self._suiting(statement)._test(statement, is_thorough=True)

    @_quietly
    def sift(self, statements: Sequence[Expr]) -> list[int]:
        """Return the places of the statements that `test` finds to hold.

        Those that are ill-shaped are passed over, and so are the last if the work runs out.
        """
        found = []
        work = self._valid.work
        limit, may_build = work.spent + _SIFTING, len(self._others) + _MAX_OTHERS
        for place, statement in enumerate(statements):
            with suppress(ShapeError, Unclear):
                if work.spent > limit:
                    break
                lack = self._lack(statement)
                if lack and lack not in self._others and len(self._others) >= may_build:
                    continue
                trial = self._suiting(statement) if lack else self
                if trial._may_hold(statement):
                    is_held = trial._test(statement, is_thorough=False).outcome == Outcome.HOLDS
                    found += [place] * is_held
        return found

    @_quietly
    def counterexample(self, statement: Expr, text: Callable[[Expr], str]) -> Example | None:
        """Return simple values at which a statement fails. `text` writes a term for the reader."""
        trial = self._suiting(statement)
        parts = trial._parts(statement, trial._batches.plan)
        return next(filter(None, (example(part, trial._batches, text) for part in parts)), None)

    def is_identity(self) -> bool:
        """Return whether the claim is an equation that holds by the definitions and bounds alone.

        That is quick to find, since no world has to be checked against a hypothesis or moved.
        """
        return self._glance is not None and self._glance.outcome == Outcome.HOLDS

    @cached_property
    @_quietly
    def _glance(self) -> Test | None:
        """The result for the claim in the loose worlds, if it is an equation with no cases."""
        plan = self._loose.plan
        plan.shapes.of(plan.claim)
        if (
            getattr(plan.claim, "op", "") != "="
            or plan.book.operators_behind(plan.claim) & PIECEWISE
        ):
            return None
        return self._loose.test(plan.claim, is_thorough=False, is_brief=True)

    @cached_property
    @_quietly
    def _batches(self) -> Batches:
        """The worlds that are checked against the hypotheses, as the loose ones are not."""
        return Batches(built(self._loose.first.world)) if self.given else self._loose

    @_quietly
    def _test(self, statement: Expr, is_thorough: bool) -> Test:
        if statement == self.claim and self.given and self.is_identity():
            found = self._loose.test(self._loose.plan.claim, True) if is_thorough else self._glance
            if found and found.outcome == Outcome.HOLDS:
                return found
        parts = self._parts(statement, self._batches.plan)
        tests = (self._batches.test(part, is_thorough) for part in parts)
        return min(tests, key=lambda test: _RANKS.index(test.outcome))

    @cached_property
    def _valid(self) -> World:
        """The first worlds that meet the hypotheses."""
        first = self._batches.first
        return first.world.taking(np.flatnonzero(first.is_valid)[:_GLANCE])

    def _may_hold(self, statement: Expr) -> bool:
        """Return whether a statement survives a glance at a few worlds."""
        world, own = self._valid, self._aliases.of(statement)
        world.work.allow(WORK // 2)
        world.plan.admit(own)
        return all(may_hold(part, world) for part in conjuncts(own))

    def _parts(self, statement: Expr, plan: Plan) -> list[Expr]:
        """Return the conjuncts of a statement, in the plan's spellings."""
        statement = self._aliases.of(statement)
        plan.shapes.of(statement)
        plan.admit(statement)
        return list(conjuncts(statement)) or [statement]

    def _suiting(self, statement: Expr) -> Trial:
        """Return this trial, or another if its outcomes are not laid out for a statement."""
        lack = self._lack(statement)
        if lack and lack not in self._others:
            self._others[lack] = Trial(statement, self.given, self._work)
        return self._others[lack] if lack else self

    def _lack(self, statement: Expr) -> frozenset[object]:
        """Return the operators and the names of a statement for which the outcomes have no room."""
        if statement is self.claim or operators(statement).isdisjoint(_RANDOM):
            return frozenset()
        plan, own = self._loose.plan, self._aliases.of(statement)
        ops = operators(own) & _RANDOM
        missing = (ops & _STRUCTURAL if plan.space.digits else ops) - plan.operators
        return missing | (symbols(own) - plan.first_symbols)
