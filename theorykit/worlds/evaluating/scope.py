"""The values of bound names, and the memory of the terms that were evaluated under them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import zip_longest
from math import prod
from typing import TYPE_CHECKING, Any, TypeAlias

from theorykit.terms import Expr, variables
from theorykit.worlds.evaluating.arrays import BASE, Array
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.symbols import Symbol, symbols

if TYPE_CHECKING:
    from theorykit.worlds.evaluating.world import World

_MAX_POINTS, _MAX_AXES = 1_000_000, 20
#: Changes a symbol's value at some arguments.
Move: TypeAlias = Callable[[Sequence[Array], Array], Array]
#: For each operator or binder, the function that gives the value of a term that it heads.
Meanings: TypeAlias = Mapping[str, Callable[[Any, "Scope"], Array]]


class Scope:
    """A place where terms are evaluated. A term is remembered in the outermost one that will do.

    A *root* binds no name. Besides the world's own, there is one inside each derivative, in which
    the variable is moved, and with it whatever is defined by it.
    """

    __slots__ = ("axes", "bound", "inner", "memory", "moves", "names", "parent", "root", "world")

    def __init__(self, world: World, parent: Scope | None = None) -> None:
        self.world, self.parent = world, parent
        #: The lengths of the axes that the binders around it have added.
        self.axes: tuple[int, ...] = ()
        self.root = self
        self.names: frozenset[str] = frozenset()
        self.bound: Mapping[str, Array] = {}
        self.moves: Mapping[Symbol, Sequence[Move]] = {}
        self.memory: dict[Hashable, Array] = {}
        #: The scopes that binders have opened here, with what else they need, for others like them.
        self.inner: dict[Hashable, tuple[Scope, Array]] = {}

    @property
    def ndim(self) -> int:
        """The most axes that a value here can have."""
        return len(self.axes) + BASE

    def value(self, term: Expr) -> Array:
        """Return the value of a term."""
        scope = self
        while scope.parent is not None:
            if scope.names:
                if not scope.names.isdisjoint(variables(term)):
                    break
            elif not scope.world.plan.book.closure(symbols(term)).isdisjoint(scope.moves):
                break
            scope = scope.parent
        found = scope.memory.get(term)
        if found is None:
            found = scope.memory[term] = self.world.compute(term, scope)
        return found

    def forget(self) -> None:
        """Let go of all the values that are remembered here and further in."""
        for scope, _ in self.inner.values():
            scope.forget()
        self.memory.clear()
        self.inner.clear()
        if self.parent is not None and self.root.parent is not None:
            self.root.memory.clear()

    def binding(self, values: Mapping[str, Array]) -> Scope:
        """Return a scope inside this one, in which some names have these values."""
        if not values:
            return self
        inner = Scope(self.world, self)
        inner.root, inner.names = self.root, frozenset(values)
        inner.bound = {**self.bound, **values}
        inner._extend(self.axes, *values.values())
        return inner

    def moving(self, symbol: Symbol, move: Move, by: Array) -> Scope:
        """Return a scope like this one, in which a free symbol is moved along the axes of `by`."""
        root = Scope(self.world, self.root)
        root._extend(self.axes, by)
        root.moves = {**self.root.moves, symbol: (*self.root.moves.get(symbol, ()), move)}
        return root.binding(self.bound)

    def _extend(self, axes: tuple[int, ...], *values: Array) -> None:
        """Take on the axes of some values, or raise `Unclear` if arrays would grow too large."""
        for value in values:
            if (own := value.shape[:-BASE]) and own != axes:
                pairs = zip_longest(reversed(axes), reversed(own), fillvalue=1)
                axes = tuple(map(max, pairs))[::-1]
        self.axes = axes
        if prod(axes) * self.world.breadth > _MAX_POINTS or len(axes) > _MAX_AXES:
            raise Unclear(Why.TOO_LARGE)
