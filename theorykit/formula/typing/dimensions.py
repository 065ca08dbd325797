"""Dimensions, of which those that the text does not state are found by unification."""

from __future__ import annotations

from collections.abc import Collection
from fractions import Fraction
from functools import reduce
from itertools import chain, count

from theorykit.terms import ONE, Call, Expr, Num, Var, put, variables

_UNKNOWN = "?"


def is_unknown(size: Expr) -> bool:
    """Return whether a dimension is one that has no name yet."""
    return isinstance(size, Var) and size.name.startswith(_UNKNOWN)


class Dimensions:
    """Unknown dimensions, and what each has been found to equal. None of them is 1."""

    def __init__(self) -> None:
        self.values: dict[str, Expr] = {}
        self.count = 0

    def new(self) -> Expr:
        """Return a dimension of which nothing is known."""
        self.count += 1
        return Var(f"{_UNKNOWN}{self.count}")

    def resolved(self, term: Expr) -> Expr:
        """Return a term with the value of each unknown that has one."""
        found = [name for name in variables(term) if name in self.values]
        return put(term, {x: self.resolved(self.values[x]) for x in found}) if found else term

    def unify(self, first: Expr, second: Expr) -> bool:
        """Make two dimensions equal if they can be, and return whether they can."""
        left, right = (_summands(self.resolved(size)) for size in (first, second))
        for part in list(left):
            if part in right:
                left.remove(part)
                right.remove(part)
        for one, other in ((left, right), (right, left)):
            if len(one) == 1 and is_unknown(one[0]) and other and other != [ONE]:
                self.values[next(iter(variables(one[0])))] = _total(other)
                return True
        if len(left) != len(right):
            return False
        return len(left) != 1 and all(map(self.unify, left, right))

    def name_all(self, sizes: Collection[Expr], taken: Collection[str]) -> None:
        """Give a name that is not taken to each unknown in some terms."""
        names = (x for x in chain(["dim"], (f"dim_{k}" for k in count(2))) if x not in taken)
        unknowns = {x for size in sizes for x in variables(self.resolved(size)) if x[0] == _UNKNOWN}
        for unknown in sorted(unknowns, key=lambda x: int(x[1:])):
            self.values[unknown] = Var(next(names))


def _summands(size: Expr) -> list[Expr]:
    """Return the terms of a sum, with a small whole number as so many ones."""
    if isinstance(size, Call) and size.op == "+":
        return [part for arg in size.args for part in _summands(arg)]
    is_small = isinstance(size, Num) and size.value.denominator == 1 and 1 < size.value < 20
    return [ONE] * int(size.value) if isinstance(size, Num) and is_small else [size]


def _total(parts: list[Expr]) -> Expr:
    ones = [Num(Fraction(parts.count(ONE)))] if ONE in parts else []
    return reduce(Expr.__add__, [*(part for part in parts if part != ONE), *ones])


def total(sizes: Collection[Expr]) -> Expr:
    """Return the sum of some dimensions."""
    return _total([part for size in sizes for part in _summands(size)])
