"""Printing that every command shares. Text from users is printed as text, never as markup."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import chain, islice
from typing import Annotated

import typer

_BATCH = 4096  # pieces of text that are printed at a time


class Format(StrEnum):
    """How a command reports."""

    TEXT = "text"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", help="How to report.")]


def printable(text: str) -> str:
    r"""Spell out the characters that would steer a terminal, keeping line breaks.

    >>> print(printable("a\x1b[2Jb"))
    a\x1b[2Jb
    """
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def say(text: str = "") -> None:
    """Print a line to standard output."""
    typer.echo(printable(text))


def complain(text: str) -> None:
    """Print an error to standard error."""
    typer.echo(printable(f"error: {text}"), err=True)


def note(text: str) -> None:
    """Print a remark to standard error."""
    typer.echo(printable(f"note: {text}"), err=True)


def say_json(report: object) -> None:
    """Print a report as JSON, and nothing else. An iterator is a list whose items are JSON text."""
    _write(chain(_json_pieces(report, "\n"), "\n"))


def _json_pieces(value: object, margin: str) -> Iterator[str]:
    inner = margin + "  "
    if isinstance(value, dict) and value:
        for number, (key, item) in enumerate(value.items()):
            yield f"{',' if number else '{'}{inner}{json.dumps(str(key))}: "
            yield from _json_pieces(item, inner)
        yield margin + "}"
    elif isinstance(value, list | tuple | Iterator):
        opening = "["
        for item in value:
            if isinstance(value, Iterator):
                yield f"{opening}{inner}{item}"
            else:
                yield from chain([opening + inner], _json_pieces(item, inner))
            opening = ","
        yield "[]" if opening == "[" else margin + "]"
    else:
        yield json.dumps(value, allow_nan=False)


def say_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print left-aligned columns, never wrapped or cut, whatever the terminal's width."""
    say_columns(list(zip(header, *rows, strict=True)))


def say_columns(columns: Sequence[Sequence[str]]) -> None:
    """Print a table that is given by its columns, each with its title first."""
    safe = [c if all(map(str.isprintable, c)) else list(map(printable, c)) for c in columns]
    line = "  ".join(f"%-{max(map(len, column))}s" for column in safe)
    _write((line % row).rstrip() + "\n" for row in zip(*safe, strict=True))


def _write(pieces: Iterator[str]) -> None:
    while batch := list(islice(pieces, _BATCH)):
        typer.echo("".join(batch), nl=False)
