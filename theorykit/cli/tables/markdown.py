"""A Markdown table, rewritten as delimited text."""

from __future__ import annotations

import re
from collections.abc import Iterable

_BAR = re.compile(r"(?<!\\)\|")


def is_rule(line: str) -> bool:
    """Return whether a line is the one that Markdown puts below a table's header.

    >>> is_rule("|:--|--:|"), is_rule("- | -1")
    (True, False)
    """
    return "|" in line and all(re.fullmatch(":?-+:?", cell) for cell in cells(line))


def cells(line: str) -> list[str]:
    r"""Return the cells of a line. The outer bars are optional, and quotes mean nothing.

    >>> cells(r'| "a | b \| c |')
    ['"a', 'b | c']
    """
    inner = re.sub(r"(?<!\\)\|$", "", line.strip().removeprefix("|"))
    return [cell.strip().replace(r"\|", "|") for cell in _BAR.split(inner)]


def as_delimited(lines: Iterable[str]) -> list[str]:
    """Return the lines with each cell in quotes, between bars."""
    return ["|".join('"' + c.replace('"', '""') + '"' for c in cells(line)) for line in lines]
