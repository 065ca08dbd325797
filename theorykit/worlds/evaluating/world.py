"""A batch of worlds: the random numbers from which every name gets its value."""

from __future__ import annotations

import gc
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import e, inf, pi
from typing import TypeAlias
from weakref import proxy

import numpy as np

from theorykit.terms import Apply, Binder, Call, Const, Expr, Num, Var, nameless
from theorykit.worlds.evaluating import (
    arithmetic,
    calculus,
    functions,
    integrals,
    logic,
    matrices,
    optima,
    probability,
    sets,
    sums,
)
from theorykit.worlds.evaluating.arrays import MAX_ARRAY, Array, constant
from theorykit.worlds.evaluating.draws import normals
from theorykit.worlds.evaluating.names import named
from theorykit.worlds.evaluating.scope import Meanings, Scope
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.plan import Plan
from theorykit.worlds.planning.symbols import Symbol

#: Names some random numbers, by their symbol and their shape in one world.
Cell: TypeAlias = tuple[Symbol, tuple[int, ...]]
_CONSTANTS = {"e": e, "pi": pi, "oo": inf}
_MEANINGS: Meanings = {
    **arithmetic.MEANINGS,
    **calculus.MEANINGS,
    **functions.MEANINGS,
    **integrals.MEANINGS,
    **logic.MEANINGS,
    **matrices.MEANINGS,
    **optima.MEANINGS,
    **probability.MEANINGS,
    **sets.MEANINGS,
    **sums.MEANINGS,
}
_SHAKE = 1 + 1e-14 * np.random.default_rng(0).choice(np.r_[-1.5:-0.3:0.01, 0.3:1.5:0.01], 1 << 12)
_TERM_COST = 1500  # the numbers that could be computed in the time that one term takes
_COLLECTED = 4_000_000  # numbers


@dataclass(frozen=True)
class Style:
    """How a batch of worlds is drawn."""

    seed: int = 0
    count: int = 16
    #: The sizes of the dimensions, for those that count columns first.
    sizes: tuple[int, ...] = (2, 3, 5, 4, 6, 7)
    #: How many values above its least an integer may take.
    reach: int = 3
    #: The least count that no hypothesis bounds.
    least: int = 2
    #: The deviation of the logarithm of each symbol's scale.
    spread: float = 0.0
    #: Whether values are rounded, so that they tie and touch their bounds.
    is_round: bool = False
    #: Whether named sets are small, and hold the first few integers.
    is_plain: bool = False


class Work:
    """A count of the numbers that may still be computed."""

    #: What all the finished tasks have spent since their garbage was last collected.
    _uncollected = 0

    def __init__(self) -> None:
        self.left = self.spent = self._reported = 0

    def allow(self, amount: int) -> None:
        """Start a new task.

        Python's collector counts objects and not their sizes, so it would leave large arrays long.
        """
        self.left = amount
        Work._uncollected += self.spent - self._reported
        self._reported = self.spent
        if Work._uncollected > _COLLECTED:
            Work._uncollected = 0
            gc.collect(1)

    def charge(self, amount: int) -> None:
        """Count some work that is already done."""
        self.left -= amount
        self.spent += amount

    def spend(self, amount: int, term: Expr | None = None) -> None:
        """Raise `Unclear` if there is not so much left, or if one array would be too large."""
        self.left -= amount
        if self.left < 0 or amount > MAX_ARRAY:
            self.spent += min(amount, MAX_ARRAY)
            raise Unclear(Why.TOO_LARGE, term)
        self.spent += amount


class World:
    """Some worlds that follow one plan. Their `cells` are drawn when they are first needed."""

    def __init__(self, plan: Plan, style: Style, work: Work, origins: Array | None = None) -> None:
        self.plan, self.style, self.work = plan, style, work
        #: For each world, the one of the style's draw from which it comes.
        self.origins: Array = np.arange(style.count) if origins is None else origins
        self.count = len(self.origins)
        #: The random numbers of each symbol and law, with a row for each world.
        self.cells: dict[Cell, Array] = {}
        #: Whether each result is disturbed a little, and each approximation is a coarser one.
        self.is_shaken = False
        #: Whether the cells were solved for, so that even a tiny one has an error.
        self.is_solved = False
        self.depth = 0
        self.root = Scope(proxy(self))
        self._turn = 0
        #: The worlds from which these were taken, and their places there.
        self._source: tuple[World, Array] | None = None

    def __del__(self) -> None:
        # Scopes refer to one another, and their arrays are too large to wait for the collector.
        self.root.forget()

    @cached_property
    def breadth(self) -> int:
        """The number of outcomes in all the worlds together."""
        return self.count * self.plan.space.size

    def taking(self, places: Array, cells: Mapping[Cell, Array] | None = None) -> World:
        """Return the worlds at some places, with some of their cells replaced."""
        taken = World(self.plan, self.style, self.work, self.origins[places])
        taken.cells, taken._source = dict(cells or {}), (self, places)
        taken.is_solved = self.is_solved
        return taken

    @cached_property
    def shaken(self) -> World:
        """The same worlds, computed less well. A value's change there is a measure of its error."""
        places = np.arange(self.count)
        twin = self.taking(places)
        twin.is_shaken, twin._source = True, (proxy(self), places)
        return twin

    def cell(self, key: Cell, draw: Callable[[], Array]) -> Array:
        """Return the random numbers that have a key. `draw` makes them for the style's worlds."""
        if key not in self.cells:
            if self._source:
                cell, places = self._source[0].cell(key, draw), self._source[1]
            else:
                cell, places = draw(), self.origins
            self.work.spend(cell[0].size * len(places))
            cell = cell[places]
            if self.is_shaken and self.is_solved:
                cell = cell + (self.shake(np.ones(cell.shape)) - 1)
            self.cells[key] = cell
        return self.cells[key]

    def noise(self, key: Hashable, *shape: int) -> Array:
        """Return standard normal numbers that depend only on a key and on the style's seed."""
        return normals(key, self.style.seed, shape)

    def compute(self, term: Expr, scope: Scope) -> Array:
        """Return the value of a term that no scope remembers."""
        if isinstance(term, Call | Binder):
            if self.plan.book.pins and (pin := self.plan.book.pins.get(nameless(term))):
                return scope.value(pin)
            if term.op not in _MEANINGS:
                raise Unclear(Why.UNSUPPORTED, term)
            try:
                value = _MEANINGS[term.op](term, scope)
            except (ValueError, IndexError):  # a function met an argument of another shape
                raise Unclear(Why.UNSUPPORTED, term) from None
            except RecursionError:
                raise Unclear(Why.TOO_LARGE, term) from None
        elif isinstance(term, Var) and term.name in scope.bound:
            return scope.bound[term.name]
        elif isinstance(term, Var | Apply):
            value = named(term, scope)
        elif isinstance(term, Num):
            value = constant(float(term.value) if term.value < 1e300 else inf)
            if term.value.denominator == 1:
                return value
        else:
            assert isinstance(term, Const)
            value = constant(_CONSTANTS[term.name])
        self.work.spend(value.size + _TERM_COST, term)
        return self.shake(value) if self.is_shaken else value

    def shake(self, value: Array) -> Array:
        """Return a value with an error some fifty times that of rounding in each number."""
        self._turn = (self._turn + 37) % 1024
        factors = _SHAKE[self._turn : self._turn + value.size]
        if factors.size < value.size:
            factors = np.resize(factors, value.size)
        return value * factors.reshape(value.shape)
