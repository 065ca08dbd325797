"""Reading named columns from a delimited text file, however a person or a spreadsheet saved it."""

from __future__ import annotations

import csv
import io
import re
import sys
import unicodedata
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

from theorykit.errors import InputError, did_you_mean
from theorykit.files import decode

if TYPE_CHECKING:
    from _csv import Reader

HEADER_WITHIN = 100  # rows from the top
_BATCH = 256  # rows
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
        """The error for one cell."""
        text = self.texts[row].strip()
        found = f"has {_quoted(text)}" if text else "is empty"
        return InputError(f"{self.file}:{self.lines[row]}: column {self.name!r} {found}; {problem}")


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "...")


def folded(text: str) -> str:
    """Text without the differences of case and spacing that people do not mean."""
    visible = text.replace("\ufeff", "").replace("\u200b", "")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def read_columns(path: Path, names: Sequence[str]) -> list[Cells]:
    """The named columns of a table. The path `-` is standard input."""
    file = "standard input" if str(path) == "-" else str(path)
    try:
        data = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from error
    text = decode(data, file, "save the table as UTF-8 CSV").text
    delimiter, header_line, header = _find_header(text, names, file)
    places = [_place(header, name, f"{file}:{header_line}") for name in names]
    if len(set(places)) < len(places):
        twice = next(place for place in places if places.count(place) > 1)
        raise InputError(f"the column {header[twice].strip()!r} is given twice; give it once")
    reader = _reader(islice(_lines(text), header_line, None), delimiter)
    columns: list[list[str]] = [[] for _ in places]
    lines = array("q")
    for rows, starts in _data_rows(reader, header, header_line, max(places), file):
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
    return [Cells(file, name, columns[i], lines, delimiter) for i, name in enumerate(names)]


def _lines(text: str) -> Iterator[str]:
    """Lines as `csv` wants them. `StringIO` would first copy the text at four bytes a character."""
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline="")


def _reader(lines: Iterator[str], delimiter: str, strict: bool = True) -> Reader:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _find_header(text: str, names: Sequence[str], file: str) -> tuple[str, int, list[str]]:
    """The delimiter, last line and cells of the first row that holds all the names."""
    top = list(islice(_lines(text), HEADER_WITHIN))
    wanted = set(map(folded, names))
    nearest: list[str] = []
    closeness = (0, 0)
    # Spaces come last, since a title such as "label and score" would pass for a header.
    for delimiters in (_DELIMITERS[:-1], _DELIMITERS[-1]):
        for start in range(len(top)):
            for delimiter in delimiters:
                reader = _reader(islice(top, start, None), delimiter, strict=False)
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


def _data_rows(
    reader: Reader, header: list[str], offset: int, key: int, file: str
) -> Iterator[tuple[list[list[str]], Sequence[int]]]:
    """Batches of the rows that are not blank, with their lines. `key` is the last wanted column."""
    width = max(i for i, cell in enumerate(header) if cell.strip() or i == key) + 1
    delimiter = reader.dialect.delimiter
    while True:
        first = offset + reader.line_num + 1
        rows: list[list[str]] = []
        try:
            rows.extend(islice(reader, _BATCH))
        except csv.Error as error:
            raise InputError(
                f"{file}:{first + sum(map(_height, rows))}: cannot read the row ({error}); "
                "look for a stray or missing quote"
            ) from error
        if not rows:
            return
        starts: Sequence[int] = range(first, offset + reader.line_num + 1)
        if len(starts) != len(rows):
            starts = list(accumulate(map(_height, rows[:-1]), initial=first))
        if set(map(len, rows)) == {width} and all(map(str.strip, map(itemgetter(key), rows))):
            yield rows, starts
            continue
        filled = [i for i, row in enumerate(rows) if "".join(row).strip()]
        for i in filled:
            if len(rows[i]) != width and not _fits(rows[i], width, len(header), delimiter):
                raise InputError(
                    f"{file}:{starts[i]}: the header has {width} cells but this row has "
                    f"{len(rows[i])}; remove the row if it is not data, and put quotes around "
                    f"any cell that holds {delimiter!r}"
                )
        yield [rows[i] for i in filled], [starts[i] for i in filled]


def _height(row: list[str]) -> int:
    """The number of lines that a row takes, since a quoted cell can hold line breaks."""
    return 1 + len(re.findall(r"\r\n?|\n", ",".join(row)))


def _fits(row: list[str], width: int, header_cells: int, delimiter: str) -> bool:
    """Whether a row has the named cells, then only empty ones, with no sign of being shifted."""
    if len(row) < width or "".join(row[width:]).strip():
        return False
    if delimiter != "," or len(row) <= header_cells:
        return True
    # In `1,0,75,` an unquoted decimal comma may have pushed an empty last cell over the edge.
    return not any(re.fullmatch(r"\s*[-+]?\d+,\d+\s*", f"{a},{b}") for a, b in pairwise(row))
