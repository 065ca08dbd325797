"""What kind of thing each name is, to judge by its declaration and its uses."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from theorykit.terms import (
    INTEGERS,
    Apply,
    Call,
    Expr,
    Var,
)
from theorykit.terms.shapes import NUMBER, Shape, ShapeError, Shapes
from theorykit.worlds.planning.rules import (
    Clause,
)
from theorykit.worlds.planning.symbols import (
    Symbol,
    is_name,
    symbol_of,
    symbols,
)
from theorykit.worlds.planning.uses import Uses

_INDEX_LETTERS = frozenset("ijklmnstKMNT")


class Roles:
    """The symbols that stand for sets and for whole numbers."""

    def __init__(self, found: Uses, shapes: Shapes, every: Sequence[Clause]) -> None:
        self._shapes, self._spans = shapes, found.spans
        self.dimensions = _dimensions(found, shapes)
        #: The names that a condition says to equal something, and that no derivative moves.
        self.labels = {x for x in found.labels if x[0] not in found.differentiated}
        #: The integers that a hypothesis states.
        self.stated = {name for clause in every if (name := _integer(clause))}
        self.sets: set[Symbol] = set()
        self.counts: set[Symbol] = set()
        self.indices: set[Symbol] = set()
        self.integers = set(self.stated)

    def shape(self, symbol: Symbol) -> Shape:
        """Return the declared shape of a symbol."""
        return self._shapes.declared.get(symbol if symbol[1] else Var(symbol[0]), NUMBER)

    def is_index_set(self, symbol: Symbol) -> bool:
        """Return whether the members of a named set are used as subscripts."""
        return any(is_name(x) and symbol_of(x) == symbol for _, x in self._spans)

    def admit(self, found: Uses, new: Collection[Symbol]) -> None:
        """Give roles to some new symbols."""
        self.sets.update(x for x in found.sets if x in new)
        self.counts.update(x for x in (*found.counts, *self.dimensions) if x in new)
        subscripts = {name for name, _ in found.subscripts if name[0] in _INDEX_LETTERS}
        subscripts |= {x.name for x, _, _ in found.picks if isinstance(x, Var)}
        self.indices.update(
            x
            for x in new
            if x[0] in subscripts and not x[1] and x[0] not in found.differentiated
            if x not in self.sets and self.shape(x) == NUMBER
        )
        for variable, _, binder in found.values:  # one that a whole index can equal
            if binder and getattr(binder.domain, "op", "") == "range" and is_name(variable):
                self.integers.add(symbol_of(variable))
        self.integers |= self.counts | self.indices


def _integer(clause: Clause) -> Symbol | None:
    match clause.statement:
        case Call("in", (Var() | Apply() as name, domain)) if domain == INTEGERS:
            return symbol_of(name)
    return None


def _dimensions(found: Uses, shapes: Shapes) -> list[Symbol]:
    """Return the symbols of dimensions, from the one that should be smallest to the largest.

    A product that is inverted must be no wider than its factors, and most matrices are tall.
    """
    pairs = [pair for term in found.inverted for pair in _widths(term, shapes)]
    pairs += [(columns, rows) for rows, columns in shapes.declared.values()]
    below = {x: set[Symbol]() for size in found.dimensions for x in symbols(size)}
    for small, large in (
        (a, b) for x, y in pairs for a in sorted(symbols(x)) for b in sorted(symbols(y))
    ):
        if small != large and {small, large} <= below.keys() and large not in below[small]:
            for symbol, own in below.items():
                own |= {small, *below[small]} if symbol == large or large in own else set()
    return sorted(below, key=lambda x: (len(below[x]), x))


def _widths(product: Expr, shapes: Shapes) -> Iterator[tuple[Expr, Expr]]:
    """Yield the size of a square product, with each of its inner dimensions."""
    with suppress(ShapeError):
        size = shapes.of(product).rows
        while isinstance(product, Call) and product.op == "@":
            product, last = product.args
            yield size, shapes.of(last).rows
