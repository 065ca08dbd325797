"""The big operators in a link's syntax, each with its index and the term that it covers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from theorykit.formula.latex import Item
from theorykit.formula.latex.parsing.rows import RELATIONS
from theorykit.formula.latex.shapes import BIG
from theorykit.formula.latex.syntax import Row, rows_in, split_at
from theorykit.notes.reading.link import Link


class BigOperator(NamedTuple):
    """A sum or its like, the name that starts its subscript, and its first term."""

    item: Item
    letter: Item
    body: Row


def big_operators(link: Link) -> Iterator[BigOperator]:
    """Yield those of one index on the sides that a link is the first to have."""
    for side in link.written.sides[bool(link.previous) :]:
        for row in rows_in(side.syntax):
            for at, item in enumerate(row):
                sub = item.sub or ()
                is_simple = len(sub) == 1 or (len(sub) > 1 and sub[1].is_symbol("=", "in"))
                if item.text in BIG and is_simple and sub[0].kind == "name":
                    terms = split_at(row[at + 1 :], "+", "-", ",", *RELATIONS)
                    yield BigOperator(item, sub[0], next(filter(None, terms), ()))
