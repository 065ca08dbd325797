"""Turns the expanded tokens of a formula into the pieces that the formula's parser takes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from theorykit.errors import LimitError
from theorykit.formula.latex.source import Piece
from theorykit.formula.limits import MAX_LENGTH
from theorykit.notes.sources.expansion.expander import Expander, expandable
from theorykit.notes.sources.expansion.prelude import SHIFT
from theorykit.notes.sources.expansion.tokens import PAR, characters, environment, is_run
from theorykit.notes.sources.macros import Macro, MacroTable

_DROPPED = (r"\relax", r"\xspace", r"\ignorespaces", r"\ignorespacesafterend")
_BOXES = (r"\mbox", r"\hbox")


def expand(source: Sequence[Piece], macros: Mapping[str, Macro] | MacroTable) -> list[Piece]:
    r"""Return a formula with its macros expanded. Any that it defines go into a table.

    >>> from theorykit.formula.latex.source import pieces
    >>> half = Macro(r"\half", r"\frac{#1}2", "m")
    >>> print(*(piece.text for piece in expand(pieces(r"\half x"), {half.name: half})))
    \frac { x } 2
    """
    known = macros.current if isinstance(macros, MacroTable) else macros
    words = {piece.text for piece in source}
    if known.keys().isdisjoint(words) and words.isdisjoint(expandable().union(_DROPPED, _BOXES)):
        return list(source)
    table = macros if isinstance(macros, MacroTable) else MacroTable(macros)
    expander = Expander(source, len(source), table)
    expander.in_maths = True
    found = expander.rest()
    if expander.trouble:
        raise LimitError(expander.trouble)
    return as_pieces(found)


def as_pieces(tokens: Iterable[Piece]) -> list[Piece]:
    """Return single commands and characters, without those that leave no trace on the page."""
    found = list(_cut(tokens))
    if len(found) > MAX_LENGTH:
        raise LimitError(f"the formula is over {MAX_LENGTH:,} characters long; split it")
    if any(piece.text in _BOXES for piece in found):
        found = _unboxed(found)
    return [piece for piece in found if piece.text != SHIFT]


def _cut(tokens: Iterable[Piece]) -> Iterator[Piece]:
    for token in tokens:
        text, start, stop = token
        if len(text) == 1:
            if text != "%":
                yield token
        elif is_run(token):
            yield from characters(token)
        elif parts := environment(text):
            word, is_mark, name = parts
            yield from (Piece(x, start, stop) for x in (f"\\{word}", *f"{{{name}}}") if not is_mark)
        elif text == PAR:
            yield Piece(" ", start, stop)
        elif text not in _DROPPED and text[0] != "%":
            yield Piece(text, start, stop)


def _unboxed(source: list[Piece]) -> list[Piece]:
    r"""Return the pieces with `x` for `\mbox{$x$}`, and a bold `x` for `\mbox{\boldmath$x$}`."""
    found: list[Piece] = []
    opened: list[int] = []  # where each open brace is in `found`
    for piece in source:
        found.append(piece)
        if piece.text == "{":
            opened.append(len(found) - 1)
        elif piece.text == "}" and opened and (at := opened.pop()) and found[at - 1].text in _BOXES:
            box, inside = found[at - 1], found[at + 1 : -1]
            signs = [n for n, one in enumerate(inside) if one.text in ("$", r"\(", r"\)")]
            signs = signs or [n for n, one in enumerate(inside) if one.text == SHIFT]
            if len(signs) != 2:
                continue
            around = {one.text for one in (*inside[: signs[0]], *inside[signs[1] + 1 :])} - {" "}
            formula = inside[signs[0] + 1 : signs[1]]
            if around == {r"\boldmath"}:
                found[at - 1 :] = [box._replace(text=r"\boldsymbol"), found[at], *formula, piece]
            elif not around and at > 1 and found[at - 2].text in ("^", "_"):
                found[at - 1 :] = [found[at], *formula, piece]
            elif not around:
                found[at - 1 :] = formula
    return found
