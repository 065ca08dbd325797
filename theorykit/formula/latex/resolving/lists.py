r"""Lists, such as `a, b` and `X_1, \dots, X_n`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.syntax import DOTS, Item, Row, has, split_at, texts
from theorykit.terms import OO, Call, Expr, Var, bind, rational


@dataclass(frozen=True)
class Member:
    """One term of a list, or with an index, that term for each member of a domain."""

    term: Expr
    index: str | None = None
    domain: Expr | None = None

    def under(self, op: str, body: Expr) -> Expr:
        """Return a body under a binder of its index, or as it is if there is no index."""
        return bind(op, self.index, self.domain, body) if self.index and self.domain else body


def entries(row: Row) -> list[Row]:
    r"""Return the entries of a list. The commas around `\dots` may be left out."""
    found: list[Row] = []
    for entry in split_at(row, ","):
        if (
            has(entry, [DOTS])
            and not has(entry, "+-*")
            and len(parts := split_at(entry, DOTS)) == 2
        ):
            dots = entry[len(parts[0]) : len(parts[0]) + 1]
            found += [part for part in (parts[0], dots, parts[1]) if part]
        else:
            found.append(entry)
    return found


def members(reader: Reader, row: Row) -> list[Member]:
    """Return the members of a list."""
    inner, rows = reader.on(row), entries(row)
    dots = next((entry[0] for entry in rows if texts(entry) == [DOTS]), inner.end)
    return listed(inner, [None if texts(x) == [DOTS] else inner.whole(x) for x in rows], dots)


def listed(reader: Reader, terms: Sequence[Expr | None], dots: Item) -> list[Member]:
    """Return the members of a list of terms, in which None stands for dots."""
    found, pending = list[Member](), list(terms)
    while pending:
        if (term := pending.pop(0)) is not None:
            found.append(Member(term))
            continue
        last = pending.pop(0) if pending else None
        before = [member.term for member in found if member.index is None]
        if last is None and (start := _counts_from(before)) is not None:
            found = [Member(_INDEX, _INDEX.name, Call("range", (start, OO)))]
        else:
            family = reader.family(before, last, dots)
            found[-family.used :] = [Member(family.body, family.index, family.domain)]
    return found


def _counts_from(terms: list[Expr]) -> Expr | None:
    """Return the first of two or more whole numbers that follow one another."""
    first = rational(terms[0]) if len(terms) > 1 else None
    if first is None or first.denominator != 1:
        return None
    return terms[0] if all(rational(x) == first + k for k, x in enumerate(terms)) else None


_INDEX = Var("i")
