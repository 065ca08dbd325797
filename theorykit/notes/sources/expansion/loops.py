r"""The loops with which a preamble defines a macro for each letter: `\foreach`, `\forcsvlist`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from theorykit.formula.latex.source import Piece
from theorykit.notes.sources.expansion.definers import DEFINERS
from theorykit.notes.sources.expansion.tokens import spelled
from theorykit.notes.sources.macros import UNREADABLE

if TYPE_CHECKING:
    from theorykit.notes.sources.expansion.expander import Expander


def _items(text: str) -> list[str]:
    """Return the items of a list, with the letters that its dots stand for.

    >>> _items("A, ..., D, x")
    ['A', 'B', 'C', 'D', 'x']
    """
    items = [item.strip() for item in text.split(",")]
    if "..." in items[1:-1]:
        at = items.index("...", 1)
        first, last = items[at - 1], items[at + 1]
        if all(len(end) == 1 and end.isascii() for end in (first, last)):
            items[at : at + 1] = map(chr, range(ord(first) + 1, ord(last)))
    return items


def _foreach(expander: Expander, token: Piece) -> Piece | None:
    """Run a loop that defines macros. Any other draws: its body is read once, for any value."""
    stream = expander.stream
    variable = stream.argument()
    if not (stream.accept("i") and stream.accept("n")):
        return token
    values, body = _items(expander.word()), stream.argument()
    defines = any(piece.text in DEFINERS for piece in body)
    for value in reversed(values) if defines else [UNREADABLE]:
        start = expander.supply(rf"\begingroup\def{spelled(variable)}{{{value}}}", token)
        stream.put([*start, *body, *expander.supply(r"\endgroup", token)])
    return None


def _forcsvlist(expander: Expander, token: Piece) -> None:
    handler = expander.stream.argument()
    for item in reversed(_items(spelled(expander.stream.argument()))):
        expander.stream.put([*handler, *expander.supply(f"{{{item}}}", token)])


LOOPS: Mapping[str, Callable[[Expander, Piece], Piece | None]] = {
    r"\foreach": _foreach,
    r"\forcsvlist": _forcsvlist,
}
