"""Reading named columns from a delimited text file, however a person or a spreadsheet saved it."""

from __future__ import annotations

import csv
import io
import sys
import unicodedata
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from operator import itemgetter
from pathlib import Path

from theorykit.cli.output import note
from theorykit.cli.tables import markdown
from theorykit.cli.tables.options import Quotes
from theorykit.cli.tables.rows import (
    BATCH,
    LINE_BREAK,
    Row,
    data_rows,
    have_names,
    holds_other_rows,
    row_reader,
)
from theorykit.errors import InputError, did_you_mean
from theorykit.files import decode

HEADER_WITHIN = 100  # rows from the top
#: Folded cells that stand for no value, and the remedy for one.
MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "\\n", "?"})
DROP = "drop the row or fill it in"
_DELIMITERS = ",;\t| "


@dataclass(frozen=True)
class Cells:
    """One column as it was written, with the line on which each row starts."""

    file: str
    name: str
    texts: list[str]
    lines: Sequence[int]
    delimiter: str

    def fault(self, row: int, problem: str) -> InputError:
        """Return the error for one cell."""
        text = self.texts[row].strip()
        found = f"has {_quoted(text)}" if text else "is empty"
        return InputError(f"{self.file}:{self.lines[row]}: column {self.name!r} {found}; {problem}")


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "...")


def tidied(text: str) -> str:
    """Return text without invisible characters or stray spaces, and with its accents composed."""
    visible = text.replace("\ufeff", "").replace("\u200b", "")
    return " ".join(unicodedata.normalize("NFC", visible).split())


def folded(text: str) -> str:
    """Return tidied text in lower case, with variants such as wide letters made plain."""
    return tidied(unicodedata.normalize("NFKC", text).casefold())


def read_columns(
    path: Path, wanted: Iterable[str | None], quotes: Quotes | None
) -> dict[str, Cells]:
    """Return the wanted columns by name, passing over None. `-` is standard input."""
    names = [name for name in wanted if name is not None]
    file = "standard input" if str(path) == "-" else str(path)
    try:
        data = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from error
    text = decode(data, file, "save the table as UTF-8 CSV").text
    delimiter, header_line, header = _find_header(text, names, file, quotes)
    body: Iterable[str] = islice(_lines(text), header_line, None)
    top = list(islice(_lines(text), header_line - 1, header_line + BATCH))
    offset = header_line
    if delimiter == "|" and len(top) > 1 and markdown.is_rule(top[1]):
        header, offset, quotes = markdown.cells(top[0]), offset + 1, Quotes.CSV
        body = _markdown_rows(islice(body, 1, None), file, offset)
    elif have_names(top[1:], header, delimiter, quotes):
        note(
            f"each row of {file} has one more cell than the header; the first is taken as its name"
        )
        header = ["", *header]
    places = [_place(header, name, f"{file}:{header_line}") for name in names]
    if len(set(places)) < len(places):
        twice = next(place for place in places if places.count(place) > 1)
        raise InputError(f"the column {header[twice].strip()!r} is given twice; give it once")
    reader = row_reader(body, delimiter, quotes)
    columns: list[list[str]] = [[] for _ in places]
    lines = array("q")
    tall: dict[int, Row] = {}  # the rows that take several lines, by their first
    for rows, starts in data_rows(reader, header, offset, max(places), file):
        if quotes is None and starts and offset + reader.line_num - starts[0] >= len(rows):
            tall |= {
                n: r for n, r in zip(starts, rows, strict=True) if LINE_BREAK.search("".join(r))
            }
        lines.extend(starts)
        for column, place in zip(columns, places, strict=True):
            column.extend(map(itemgetter(place), rows))
    if not lines:
        raise InputError(f"{file} has no rows below its header, which is on line {header_line}")
    titles = [header[place] for place in places]
    if titles[0] in columns[0]:
        row = columns[0].index(titles[0])
        if [column[row] for column in columns] == titles:
            raise InputError(f"{file}:{lines[row]}: the header is repeated; remove this line")
    if delimiter == "|":  # cells between bars are padded to line up
        columns = [list(map(str.strip, column)) for column in columns]
    found = [Cells(file, name, columns[i], lines, delimiter) for i, name in enumerate(names)]
    _refuse_joined_rows(tall, found, places, max(len(header) - (not header[-1]), max(places) + 1))
    return dict(zip(names, found, strict=True))


def _markdown_rows(lines: Iterator[str], file: str, offset: int) -> list[str]:
    """Return the rows of a Markdown table, which ends at the first blank line."""
    rows = list(takewhile(str.strip, lines))
    if any("|" in line for line in lines):
        note(f"{file}:{offset + len(rows) + 1}: the table ends here; later rows were not read")
    return markdown.as_delimited(rows)


def _lines(text: str) -> Iterator[str]:
    """Return the lines for `csv`. `StringIO` would copy the text at four bytes a character."""
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline="")


def _find_header(
    text: str, names: Sequence[str], file: str, quotes: Quotes | None
) -> tuple[str, int, list[str]]:
    """Return the delimiter, last line and cells of the first row that holds all the names."""
    top = list(islice(_lines(text), HEADER_WITHIN))
    wanted = set(map(folded, names))
    nearest: list[str] = []
    closeness = (0, 0)
    # Spaces come last, since a title such as "label and score" would pass for a header.
    for delimiters in (_DELIMITERS[:-1], _DELIMITERS[-1]):
        for start in range(len(top)):
            for delimiter in delimiters:
                reader = row_reader(islice(top, start, None), delimiter, quotes, strict=False)
                try:
                    row = next(reader)
                except csv.Error:
                    continue
                found = len(wanted.intersection(map(folded, row)))
                if found == len(wanted):
                    return delimiter, start + reader.line_num, row
                if (here := (found, len(row) * (delimiter != " "))) > closeness:
                    nearest, closeness = row, here
    if not text or text.isspace():
        raise InputError(f"{file} is empty")
    raise _no_such_column(file, names, [cell.strip() for cell in nearest if cell.strip()])


def _no_such_column(file: str, names: Sequence[str], header: list[str]) -> InputError:
    present = {folded(cell): cell for cell in header}
    name = next(name for name in names if folded(name) not in present)
    listed = ", ".join(map(_quoted, header[:12])) + ", ..." * (len(header) > 12)
    remedy = did_you_mean(
        folded(name),
        {key: _quoted(cell) for key, cell in present.items()},
        f"a header must name it, in the first {HEADER_WITHIN} lines; found {listed}",
    )
    return InputError(f"{file} has no column {name!r}; {remedy}")


def _place(header: list[str], name: str, where: str) -> int:
    exact = [i for i, cell in enumerate(header) if cell.strip() == name]
    places = exact or [i for i, cell in enumerate(header) if folded(cell) == folded(name)]
    if len(places) > 1:
        raise InputError(f"{where}: {len(places)} columns are called {name!r}; rename all but one")
    return places[0]


def _refuse_joined_rows(
    tall: dict[int, Row], columns: list[Cells], places: list[int], width: int
) -> None:
    known = {text.strip() for column in columns for text in set(column.texts)} if tall else set()
    for line, row in tall.items():
        if holds_other_rows(row, columns[0].delimiter, places, known, width):
            raise InputError(
                f"{columns[0].file}:{line}: a quote opens here and closes on a later line, and "
                "what it encloses looks like rows; give --quotes none if quotes are ordinary "
                "characters in this file, or --quotes csv if that is one cell"
            )
