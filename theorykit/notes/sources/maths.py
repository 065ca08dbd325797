"""A formula of a document: as written, with its macros expanded, and the map between the two."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate

from theorykit.errors import LimitError
from theorykit.formula.latex.source import Piece, pieces
from theorykit.formula.limits import check_length
from theorykit.notes.sources.expansion.formulas import expand
from theorykit.notes.sources.macros import Macro, MacroTable
from theorykit.notes.sources.places import Place, Source, Span

NEVER_CLOSED = "its delimiter is never closed"
#: Words that a formula holds.
TEXT = re.compile(r"\\(?:text[a-z]*|mbox|intertext|label)\s*\{(?:[^{}]|\{[^{}]*\})*\}")

_PROSE = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{2,}[ ,]+[A-Za-z]{2,}[ ,]+[a-z]{2,}|^#", re.MULTILINE)
#: The first of two backslashes, where no row can start after them: `\\,` or `5\\%`.
_DOUBLED = re.compile(r"(?<!\\)\\(?=\\[,;:!])|(?<=[0-9])\\(?=\\%)|(?<=[0-9] )\\(?=\\%)")
_SUBSCRIPT = re.compile(r"\\_(?![A-Za-z]{2})")
_COMMAND_WORD = re.compile(r"\\[A-Za-z]+")


@dataclass(frozen=True, eq=False)
class Maths:
    r"""A formula without its delimiters, though `\begin{align}` and the like are kept.

    `text` is the source from the offset `start`, with spaces in place of comments and the
    format's marks. `pieces` have the macros expanded, and their offsets are in `text`. `latex`
    spells them, and the methods take offsets in `latex`. `labels` are those that the format sets
    outside the formula; a `\label` stays in it. If there is `trouble`, nothing is expanded.

    >>> source = Source("a.md", r"$\half x = y$")
    >>> maths = read_maths(source, 1, r"\half x = y", {r"\half": Macro(r"\half", r"\frac12")})
    >>> maths.latex, maths.written(0, 9), maths.span(12, 13).start.column
    ('\\frac12 x = y', '\\half x', 12)
    >>> maths.is_replaceable(0, 7), maths.is_replaceable(6, 7)
    (True, False)
    """

    source: Source = field(repr=False)
    start: int
    text: str
    display: bool
    pieces: tuple[Piece, ...] = field(repr=False)
    labels: tuple[str, ...] = ()
    trouble: str = ""
    macros: Mapping[str, Macro] = field(default_factory=dict, repr=False)  # those in force

    @property
    def place(self) -> Place:
        """Where the formula starts."""
        return self.source.place(self.start)

    @cached_property
    def latex(self) -> str:
        """The formula with its macros expanded."""
        return "".join(self._spellings)

    def extent(self, start: int, stop: int) -> tuple[int, int]:
        """Return the offsets in `text` of what gave `latex[start:stop]`, less outer white space."""
        covered = [piece for piece in self.pieces[self._slice(start, stop)] if piece.text != " "]
        if not covered:
            following = self.pieces[self._slice(start, stop).start :]
            return (following[0].start,) * 2 if following else (len(self.text),) * 2
        return min(piece.start for piece in covered), max(piece.stop for piece in covered)

    def span(self, start: int, stop: int) -> Span:
        """Return where in its file `latex[start:stop]` was written."""
        first, last = self.extent(start, stop)
        return Span(self.source.place(self.start + first), self.source.place(self.start + last))

    def written(self, start: int, stop: int) -> str:
        """Return what the author wrote for `latex[start:stop]`."""
        first, last = self.extent(start, stop)
        return self.text[first:last]

    def is_replaceable(self, start: int, stop: int) -> bool:
        """Return whether `written(start, stop)` gave nothing outside `latex[start:stop]`.

        It did if the range is part of a macro's body, or an argument that the macro uses twice.
        """
        first, last = self.extent(start, stop)
        inside = self._slice(start, stop)
        others = (*self.pieces[: inside.start], *self.pieces[inside.stop :])
        return not any(first <= p.start and p.stop <= last and p.text != " " for p in others)

    def expanded_offset(self, offset: int) -> int:
        """Return the offset in `latex` of the first piece that stands at or after one in `text`."""
        found = (at for at, piece in enumerate(self.pieces) if piece.start >= offset)
        return self._offsets[next(found, len(self.pieces))]

    def _slice(self, start: int, stop: int) -> slice:
        first = bisect_right(self._offsets, start) - 1
        return slice(first, bisect_left(self._offsets, stop) if stop > start else first)

    @cached_property
    def _offsets(self) -> list[int]:
        return list(accumulate(map(len, self._spellings), initial=0))

    @cached_property
    def _spellings(self) -> list[str]:
        """Each piece as text. Line breaks are kept, and a command is kept apart from a letter."""
        spellings = []
        for at, piece in enumerate(self.pieces):
            following = self.pieces[at + 1].text if at + 1 < len(self.pieces) else ""
            if piece.text == " " and "\n" in self.text[piece.start : piece.stop]:
                spellings.append("\n")
            elif following.isalpha() and _COMMAND_WORD.fullmatch(piece.text):
                spellings.append(piece.text + " ")
            else:
                spellings.append(piece.text)
        return spellings


@lru_cache(maxsize=4096)  # an editor reads the same formulas again after every keystroke
def _pieces(text: str) -> tuple[Piece, ...]:
    r"""Return the pieces of a text, undoing the `\\frac` and `x\_i` that get it past Markdown."""
    if re.search(r"\\\\[a-z]{2}", text) and not re.search(r"(?<!\\)\\[A-Za-z]", text):
        text = text.replace("\\\\", " \\")
    elif "\\\\" in text:
        text = _DOUBLED.sub(" ", text)
        if text.count(r"\\{") == text.count(r"\\}") and not re.search(r"&|\\begin", text):
            text = re.sub(r"(?<!\\)\\(?=\\[{}|])", " ", text)
    if r"\_" not in text:
        return tuple(pieces(text))
    return tuple(
        piece._replace(text="_") if _SUBSCRIPT.match(text, piece.start) else piece
        for piece in pieces(text)
    )


def is_prose(text: str) -> bool:
    """Return whether there are several plain words in a row, as there are in no formula."""
    return _PROSE.search(TEXT.sub("", text)) is not None


def read_maths(
    source: Source,
    start: int,
    text: str,
    macros: Mapping[str, Macro] | MacroTable,
    display: bool = False,
    labels: tuple[str, ...] = (),
    trouble: str = "",
) -> Maths:
    """Return the formula whose `text` stands at an offset. A table gains its macros."""
    try:
        check_length(text)
        expanded = _pieces(text) if trouble else tuple(expand(_pieces(text), macros))
    except LimitError as error:
        expanded, trouble = (Piece(text, 0, len(text)),), str(error)
    in_force = macros.snapshot() if isinstance(macros, MacroTable) else macros
    return Maths(source, start, text, display, expanded, labels, trouble, in_force)
