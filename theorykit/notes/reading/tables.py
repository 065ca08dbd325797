"""Finds confusion matrices among a document's tables, in either orientation."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass

from theorykit.notes.sources.blocks import Paragraph, Prose, Table
from theorykit.notes.sources.maths import Maths
from theorykit.notes.sources.places import Place

COUNTS = ("TP", "FN", "FP", "TN")

_PREDICTED = re.compile(r"\b(?:pred\w*|classified|output|test|decision|guess\w*)\b|\\hat\b")
_ACTUAL = re.compile(r"\b(?:actual\w*|tru(?:e|th|ly)|gt|real\w*|observed|gold|label|condition)\b")
_NEGATIVE = re.compile(r"\b(?:neg\w*|no|not|non|n|false|0)\b|(?<!\w)[-−](?!\w\w)")
_COUNT = re.compile(r"(?:([tf][pn])\s*[=:]\s*)?(\d{1,3}(?:,\d{3})+|\d{1,15})(?:\s*\(([tf][pn])\))?")
_TOTAL = re.compile(r"\b(?:totals?|sum|all)\b")
_MARKUP = re.compile(r"\\(?:text\w*|math\w+)|[{}]")


@dataclass(frozen=True)
class Matrix:
    """The four counts of a table."""

    place: Place
    counts: Mapping[str, int]

    def swapped(self) -> Matrix:
        """Return the matrix for which the other class is the positive one."""
        return Matrix(
            self.place,
            dict(zip(reversed(COUNTS), map(self.counts.__getitem__, COUNTS), strict=True)),
        )


def confusion_matrix(table: Table) -> Matrix | None:
    """Return the counts of a table whose headings tell its predictions from its truths."""
    grid = [[_text(cell) for cell in row] for row in table.rows]
    rows = [row for row in grid if len(_counts(row)) >= 2 and not _TOTAL.search(_heading(row))]
    if len(rows) != 2 or any(len(_counts(row)) > 3 for row in rows):
        return None
    cells = [_counts(row) for row in rows]
    numbers = [[int(cell[2].replace(",", "")) for cell in row] for row in cells]
    if any(len(row) == 3 and row[0] + row[1] != row[2] for row in numbers):
        return None
    named = [(cell[1] or cell[3] or "").upper() for row in cells for cell in row[:2]]
    (a, b), (c, d) = (row[:2] for row in numbers)
    if set(named) == set(COUNTS):
        return Matrix(table.place, dict(zip(named, (a, b, c, d), strict=True)))
    above = grid[: grid.index(rows[0])]
    columns = [cell for row in above[-1:] for cell in row if cell and not _TOTAL.search(cell)][-2:]
    sides = [_heading(row) for row in rows]
    top, left = " ".join(cell for row in above for cell in row[1:]), " ".join(sides)
    across = bool(_PREDICTED.search(top) or (_ACTUAL.search(left) and not _PREDICTED.search(left)))
    down = bool(_PREDICTED.search(left) or (_ACTUAL.search(top) and not _PREDICTED.search(top)))
    if across == down or len(columns) != 2:
        return None
    if _starts_negative(columns):
        a, b, c, d = b, a, d, c
    if _starts_negative(sides):
        a, b, c, d = c, d, a, b
    return Matrix(
        table.place, dict(zip(COUNTS, (a, b, c, d) if across else (a, c, b, d), strict=True))
    )


def _text(cell: Paragraph) -> str:
    parts = (
        p.latex if isinstance(p, Maths) else p.text
        for p in cell.parts
        if isinstance(p, Prose | Maths)
    )
    return _MARKUP.sub("", "".join(parts)).lower().strip()


def _counts(row: list[str]) -> list[re.Match[str]]:
    return [found for cell in row[1:] if (found := _COUNT.fullmatch(cell))]


def _heading(row: list[str]) -> str:
    return " ".join(cell for at, cell in enumerate(row) if not at or not _COUNT.fullmatch(cell))


def _starts_negative(headings: list[str]) -> bool:
    first, second = (_NEGATIVE.search(heading) is not None for heading in headings)
    return first and not second
