r"""Reads one LaTeX formula that stands alone. Whatever is unknown, or has two readings, is refused.

>>> from theorykit.formula.plain import to_plain
>>> to_plain(read_latex(r"\sum_{k=0}^n \binom nk p^k (1-p)^{n-k} = 1"))
'sum(binomial(n, k)*p^k*(1 - p)^(n - k), k, 0, n) = 1'
"""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace
from typing import cast

from theorykit.formula.latex.environment import Environment, shown_by
from theorykit.formula.latex.parsing import parse_row
from theorykit.formula.latex.parsing.rows import GAP
from theorykit.formula.latex.resolving import finished, strict_reader
from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.resolving.logic import proposition
from theorykit.formula.latex.shapes import QUANTIFIERS
from theorykit.formula.latex.source import pieces
from theorykit.formula.latex.syntax import Item, Row, has, items_in
from theorykit.formula.limits import INFINITY_RULE, check_length, misplaces_infinity
from theorykit.terms import MIRRORED, Apply, Chain, Node, Rel, Sign, as_link, conjuncts, walk

_DELIMITED = re.compile(r"\s*(?:(\$\$?)|\\[(\[])(.*?)(?(1)\1|\\[)\]])\s*", re.DOTALL)
_TAIL = re.compile(r"[,.;]*(_?T|_x)?[,.;]*$")
_CONDITIONAL = re.compile(r"(?i)\b(if|for|when|whenever|where|unless|provided|mod|modulo)\b")
_LOGIC = (*QUANTIFIERS, r"\land", r"\lor", r"\neg", "⟹", "⟺", r"\notin", r"\perp")


def read_latex(text: str, numbers: Collection[str] = ()) -> Node:
    """Return the tree of a LaTeX formula. Each of `numbers` is one name, and a number."""
    check_length(text)
    source = pieces(text)
    if delimited := _DELIMITED.fullmatch(text):
        source = [piece for piece in source if piece.start in range(*delimited.span(2))]
    row = _without_remark(parse_row(text, source, numbers, strict=True))
    shown = shown_by(row)
    names = Environment(numbers=shown.numbers.union(numbers), plain=shown.plain, apart=shown.apart)
    names = replace(names, subscripted=shown.subscripted, integrated=shown.integrated)
    names = replace(names, transposed=shown.transposed)
    node = _statement(strict_reader(text, names).on(row))
    # Once `x_i` has been read under a binder, `x_{n+1}` is a term of the same sequence.
    if found := {x.name for x in walk(node) if isinstance(x, Apply) and x.marks[0] == "["}:
        node = _statement(strict_reader(text, replace(names, sequences=frozenset(found))).on(row))
    if misplaces_infinity(node):
        place = next(item for item in items_in(row) if item.text == "oo")
        raise strict_reader(text, names).fault(INFINITY_RULE, place)
    return node


def _statement(reader: Reader) -> Node:
    row = reader.row
    words = {item.text.strip() for item in row if item.kind == "prose"}
    if has(row, _LOGIC) or (words and words <= {"and", "or"}):
        return finished(proposition(reader, row))
    if has(row, ["in"]) and not has(row, (*MIRRORED, ",")) and not words:
        return _membership(reader)
    side, links = reader.sum(), []
    while reader.sees(*MIRRORED, ":=", "=:"):
        sign = cast(Sign, reader.take().text.strip(":"))
        links.append(Rel(side, sign, side := reader.sum()))
    reader.finish()
    return finished(Chain(tuple(links)) if len(links) > 1 else links[0] if links else side)


def _membership(reader: Reader) -> Node:
    """Return `n in Z` as such, and a place in an interval as a chain."""
    term = finished(proposition(reader, reader.row))
    links = [as_link(part) for part in conjuncts(term)]
    match links:
        case [Rel() as lower, Rel() as upper] if lower.rhs == upper.lhs:
            return Chain((lower, upper))
    return as_link(term) or term


def _without_remark(row: Row) -> Row:
    """Drop trailing punctuation, and a trailing label or remark that sets no condition."""
    tail = _TAIL.search("".join(map(_shape, row[-12:])))
    dropped = row[len(row) - len(tail.group()) :] if tail else ()
    for at, item in enumerate(dropped):
        words = item.inside[0].text if _shape(item) == "T" and item.parts else item.text
        apart = at > 0 or item.text.strip().startswith("(")
        if _shape(item) == "T" and (_CONDITIONAL.search(words) or not apart):
            return row
    return row[: len(row) - len(dropped)]


def _shape(item: Item) -> str:
    """Return `T` for text, `_` for a gap, `x` for a label such as `(3)`, or else a sign."""
    if item.is_group("(") and len(item.inside) == 1 and item.is_bare:
        return {"prose": "T", "number": "x", "name": "x"}.get(item.inside[0].kind, "?")
    if item.kind == "prose":
        return "T"
    return "_" if item.is_symbol(GAP) else item.text if item.is_symbol(*",.;") else "?"
