"""Texts, and positions in them."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Place:
    """A character of a file. Lines and columns count from 1, and in a notebook within the cell."""

    file: str
    line: int = 1
    cell: int | None = None
    column: int = 1

    def __str__(self) -> str:
        cell = "" if self.cell is None else f"cell {self.cell}:"
        return f"{self.file}:{cell}{self.line}"


@dataclass(frozen=True)
class Span:
    """The characters from `start` up to `end`, which is not included."""

    start: Place
    end: Place


@dataclass(frozen=True)
class Source:
    r"""The text of a file, or of a notebook's cell, with `\n` for its line ends.

    >>> source = Source("a.md", "one\ntwo")
    >>> source.place(5).line, source.place(5).column, source.offset(2, 2), source.line(2)
    (2, 2, 5, 'two')
    """

    file: str
    text: str
    cell: int | None = None

    @cached_property
    def line_starts(self) -> list[int]:
        """The offset at which each line starts."""
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def place(self, offset: int) -> Place:
        """Return the place of the character at an offset."""
        line = bisect_right(self.line_starts, offset)
        return Place(self.file, line, self.cell, offset - self.line_starts[line - 1] + 1)

    def offset(self, line: int, column: int = 1) -> int:
        """Return the offset of a line and column. Past the last line it is the text's length."""
        if line > len(self.line_starts):
            return len(self.text)
        return self.line_starts[line - 1] + column - 1

    def line(self, number: int) -> str:
        """Return a line without its line end."""
        return self.text[self.offset(number) : self.offset(number + 1)].removesuffix("\n")
