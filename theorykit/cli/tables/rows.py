"""Splitting the lines below a header into rows of cells, and refusing rows that are in doubt."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from operator import itemgetter
from typing import TYPE_CHECKING, TypeAlias

from theorykit.cli.tables.options import Quotes
from theorykit.errors import InputError

if TYPE_CHECKING:
    from _csv import Reader

Row: TypeAlias = list[str]

BATCH = 256  # rows
LINE_BREAK = re.compile(r"\r\n?|\n")
_LONGEST_CELL = 2**31 - 1  # characters; the most that `csv` accepts everywhere


def row_reader(
    lines: Iterable[str], delimiter: str, quotes: Quotes | None = None, strict: bool = True
) -> Reader:
    """Return a reader of the cells in these lines."""
    csv.field_size_limit(_LONGEST_CELL)
    return csv.reader(
        lines,
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if quotes is Quotes.NONE else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=strict,
    )


def data_rows(
    reader: Reader, header: Row, offset: int, key: int, file: str
) -> Iterator[tuple[list[Row], Sequence[int]]]:
    """Yield batches of the rows that are not blank, with their lines.

    `key` is the last wanted column.
    """
    width = max(i for i, cell in enumerate(header) if cell.strip() or i == key) + 1
    delimiter = reader.dialect.delimiter
    while True:
        first = offset + reader.line_num + 1
        rows: list[Row] = []
        try:
            rows.extend(islice(reader, BATCH))
        except csv.Error as error:
            raise InputError(
                f"{file}:{first + sum(map(_height, rows))}: cannot read the row ({error}); "
                "look for a stray or missing quote, or give --quotes none if no cell is quoted"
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


def _height(row: Row) -> int:
    """Return the number of lines that a row takes, since a quoted cell can hold line breaks."""
    return 1 + len(LINE_BREAK.findall(",".join(row)))


def _fits(row: Row, width: int, header_cells: int, delimiter: str) -> bool:
    """Return whether a row has the named cells, then only empty ones, and is not shifted."""
    if len(row) < width or "".join(row[width:]).strip():
        return False
    # In `1,0,75,` an unquoted decimal comma may have added a cell, and left the last one empty.
    return delimiter != "," or len(row) <= header_cells or not _may_split_a_decimal(row)


def _may_split_a_decimal(row: Row) -> bool:
    return any(re.fullmatch(r"\s*[-+]?\d+,\d+\s*", f"{a},{b}") for a, b in pairwise(row))


def have_names(lines: list[str], header: Row, delimiter: str, quotes: Quotes | None) -> bool:
    """Return whether each row starts with a name that the header lacks, as R writes them."""
    rows = list(filter(None, row_reader(lines, delimiter, quotes, strict=False)))
    rows = rows[:-1] if len(lines) == BATCH else rows  # the last may be cut short
    if (
        {len(row) for row in rows} != {len(header) + 1}
        or len({row[0] for row in rows}) < len(rows)
        or not any(row[-1].strip() for row in rows)
    ):
        return False
    # Unquoted decimal commas add a cell to each row too, but R quotes its row names.
    return delimiter != "," or lines[0][0] == '"' or not all(map(_may_split_a_decimal, rows))


def holds_other_rows(
    row: Row, delimiter: str, places: Sequence[int], known: set[str], width: int
) -> bool:
    """Return whether a row of several lines looks like rows joined by two unpaired quotes.

    It does if two of its lines have a cell for every column, with a number or one of the `known`
    values in each wanted place. Text seldom holds tabs, so with those the cells alone are enough.
    """

    def is_row(line: str) -> bool:
        cells = [cell.strip() for cell in line.split(delimiter) if cell or delimiter != " "]
        return len(cells) >= width and (
            delimiter == "\t" or all(cells[i] in known or _is_number(cells[i]) for i in places)
        )

    return sum(map(is_row, LINE_BREAK.split(delimiter.join(row)))) > 1


def _is_number(text: str) -> bool:
    return re.fullmatch(r"[-+−]?([\d.,' ]*\d[.,]?(e[-+]?\d+)?|inf)\s*%?", text, re.I) is not None
