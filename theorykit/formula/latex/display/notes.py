"""Finds what annotates a formula without being part of it: labels, references and captions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from theorykit.formula.latex.display.model import Note, NoteKind
from theorykit.formula.latex.source import Cursor, Piece, spelling
from theorykit.formula.latex.syntax import Span

_KINDS: dict[str, NoteKind] = {
    r"\label": "label",
    r"\tag": "tag",
    **dict.fromkeys([r"\ref", r"\eqref", r"\cref", r"\Cref", r"\autoref"], "ref"),
    **dict.fromkeys([r"\overset", r"\underset", r"\stackrel"], "over"),
    **dict.fromkeys([r"\underbrace", r"\overbrace"], "brace"),
}
_WORDS = re.compile(
    r"\\(?:text|mbox|times|[lg]eq?\b|to\b|approx|in\b)|[<>]|(?<![\\a-zA-Z])[a-z]{3}"
)
_DRESS = re.compile(r"\\(?:text|math|mbox|script|tiny|footnote)[a-z]*|[{}]")


def notes_in(source: Sequence[Piece]) -> Iterator[Note]:
    r"""Yield the notes in some pieces. A reference over a sign is both "over" and "ref"."""
    for at, piece in enumerate(source):
        if kind := _KINDS.get(piece.text):
            cursor = Cursor(source)
            cursor.at = at + 1
            cursor.accept("*")
            said = cursor.argument()
            equation = ""
            if kind == "brace":
                braced = said
                said = cursor.argument() if cursor.accept("_") or cursor.accept("^") else ()
                equation = _equation(braced, said)
            text = spelling(said) if kind in ("label", "ref") else _DRESS.sub("", spelling(said))
            yield Note(
                kind, text.strip(), Span(piece.start, source[cursor.at - 1].stop), (), equation
            )


def _typed(source: Sequence[Piece]) -> str:
    return "".join(x.text + " " * (x.text[1:].isalpha()) for x in source)


def _equation(braced: Sequence[Piece], caption: Sequence[Piece]) -> str:
    """Return that a caption, such as `= 0` or `b`, equals what its brace holds, if it says so."""
    value = _typed(caption).strip(" :=")
    is_a_value = value and not _WORDS.search(spelling(caption))
    return f"{value} = {_typed(braced)}" if is_a_value else ""
