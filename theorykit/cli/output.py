"""Printing that every command shares. Text from users is printed as text, never as markup."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Annotated

import typer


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
    """Print a report as JSON, and nothing else."""
    typer.echo(json.dumps(report, indent=2, allow_nan=False))


def say_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print left-aligned columns, never wrapped or cut, whatever the terminal's width."""
    lines = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(map(str.ljust, line, widths)).rstrip())
