"""The values of bound names, and the memory of the terms that were evaluated under them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias

from theorykit.terms import Expr, variables
from theorykit.worlds.evaluating.arrays import BASE, Array
from theorykit.worlds.planning.symbols import Symbol, symbols

if TYPE_CHECKING:
    from theorykit.worlds.evaluating.world import World

#: Changes a symbol's value at some arguments.
Move: TypeAlias = Callable[[Sequence[Array], Array], Array]


class Scope:
    """A place where terms are evaluated. A term is remembered in the outermost one that will do.

    A *root* binds no name. Besides the world's own, there is one inside each derivative, in which
    the variable is moved, and with it whatever is defined by it.
    """

    __slots__ = ("bound", "memory", "moves", "names", "ndim", "parent", "root", "world")

    def __init__(self, world: World, parent: Scope | None = None, ndim: int = BASE) -> None:
        self.world, self.parent = world, parent
        #: No value here has more axes.
        self.ndim = ndim
        self.root = self
        self.names: frozenset[str] = frozenset()
        self.bound: Mapping[str, Array] = {}
        self.moves: Mapping[Symbol, Sequence[Move]] = {}
        self.memory: dict[Hashable, Array] = {}

    def value(self, term: Expr) -> Array:
        """Return the value of a term."""
        scope = self
        while scope.parent is not None:
            if scope.names:
                if not scope.names.isdisjoint(variables(term)):
                    break
            elif not scope.world.plan.closure(symbols(term)).isdisjoint(scope.moves):
                break
            scope = scope.parent
        found = scope.memory.get(term)
        if found is None:
            found = scope.memory[term] = self.world.compute(term, scope)
        return found

    def binding(self, values: Mapping[str, Array]) -> Scope:
        """Return a scope inside this one, in which some names have these values."""
        if not values:
            return self
        inner = Scope(self.world, self, max(self.ndim, *(x.ndim for x in values.values())))
        inner.root, inner.names = self.root, frozenset(values)
        inner.bound = {**self.bound, **values}
        return inner

    def moving(self, symbol: Symbol, move: Move, ndim: int) -> Scope:
        """Return a scope like this one, in which a free symbol is moved."""
        root = Scope(self.world, self.root, ndim)
        root.moves = {**self.root.moves, symbol: (*self.root.moves.get(symbol, ()), move)}
        return root.binding(self.bound)
