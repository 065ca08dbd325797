"""The functions and the indices with which arrays are written in coordinates.

Every array is coded as a real number. An array is either a letter, or a `function` binder for
each of its dimensions other than 1. The functions here take such codes.
"""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache
from itertools import count

from theorykit.kernel.sequent import RESERVED
from theorykit.terms import ONE, Apply, Binder, Expr, Var, call, put, variables, walk

#: No name in a statement may hold one of these.
OWN, INDEX, PARTIAL, PART = "∘", "§", "∂", "⸱"
#: `ENTRY(A, i, j)` or `ENTRY(v, i)`; and the entry of the symmetric part of `A`.
ENTRY, SYMMETRIC = f"{OWN}entry", f"{OWN}symmetric"
INVERSE, DETERMINANT = f"{OWN}inv", f"{OWN}det"
#: The root of a sum of squares, which is always defined.
ROOT = f"{OWN}root"
#: The least eigenvalue of a symmetric matrix.
LEAST = f"{OWN}least"
#: It is 0, and is defined where its arguments are.
GUARD = f"{OWN}guard"


def applied(name: str, *args: Expr) -> Apply:
    """Return a function at its arguments."""
    return Apply(name, args, "(" + "," * (len(args) - 1))


def delta(i: Expr, j: Expr) -> Expr:
    """Return 1 if two indices are equal, and otherwise 0."""
    return ONE if i == j else call("indicator", call("=", i, j))


def element(array: Expr, *indices: Expr) -> Expr:
    """Return the body of an array's `function` binders at some indices."""
    names = []
    for _ in indices:
        assert isinstance(array, Binder)
        names.append(array.index)
        array = array.body
    return put(array, dict(zip(names, indices, strict=True)))


@lru_cache(1 << 13)
def is_plain(term: Expr) -> bool:
    """Return whether a term in coordinates has nothing to do with arrays."""
    return not any(isinstance(t, Apply) and t.name.startswith(OWN) for t in walk(term))


class Indices:
    """Names each index after what it runs over, so that its name shows that it is in range.

    A name is a kind, a dot and a label. The kind `INDEX` alone tells nothing. It is for a set that
    depends on another index.
    """

    def __init__(self) -> None:
        self._kinds: dict[tuple[str, Expr], str] = {}
        self._ranges: dict[str, tuple[str, Expr]] = {}
        self._count = count()

    def kind(self, op: str, domain: Expr) -> str:
        """Return the kind of the index of a binder."""
        if any(name.startswith(INDEX) for name in variables(domain)):
            return INDEX
        way = "mean" if op == "mean" else "sum", domain
        kind = self._kinds.setdefault(way, f"{INDEX}{len(self._kinds)}")
        self._ranges[kind] = way
        return kind

    def range_of(self, name: str) -> tuple[str, Expr]:
        """Return whether an index is that of a "sum" or a "mean", and its set."""
        return self._ranges[kind_of(name)]

    def domain(self, name: str) -> Expr | None:
        """Return the set that a variable is in, if its name shows that."""
        return self.range_of(name)[1] if kind_of(name) in self._ranges else None

    def fresh(self, kind: str = INDEX) -> Var:
        """Return an index that has not been used."""
        return Var(f"{kind}.n{next(self._count)}")


def kind_of(name: str) -> str:
    """Return the kind of an index."""
    return name.partition(".")[0]


def first_free(kind: str, taken: Collection[str]) -> str:
    """Return the first of the standard names of a kind that is not taken."""
    return next(name for k in count() if (name := f"{kind}.{k}") not in taken)


def is_reserved(name: str) -> bool:
    """Return whether a name could be taken for one of the kernel's own."""
    return name.startswith(RESERVED) or any(mark in name for mark in (OWN, INDEX, PARTIAL, PART))
