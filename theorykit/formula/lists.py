"""Several formulas in one piece of text."""

from __future__ import annotations

import re

_MARKS = re.compile(
    r""" "[^"]*" | \\[A-Za-z]+ | \\. | [()\[\]{},;]
      | (?<=\s)(?:and|or|implies|iff)(?=\s) | [∨⇒⟹⇔⟺]""",
    re.VERBOSE,
)
_OPENERS = ("(", "[", "{", r"\{", r"\langle")
_CLOSERS = (")", "]", "}", r"\}", r"\rangle")
_LOOSER_THAN_AND = ("or", "implies", "iff", *"∨⇒⟹⇔⟺")


def split_list(text: str) -> list[str]:
    """Return the parts between the commas, semicolons and `and`s outside any brackets.

    An `and` does not split a part that holds a looser connective.

    >>> split_list("max(a, b) < 1 and n in Z, a > 0 and b > 0 or c > 0")
    ['max(a, b) < 1', 'n in Z', 'a > 0 and b > 0 or c > 0']
    """
    found = []
    for part in _split(text, (",", ";")):
        found += [part] if len(_split(part, _LOOSER_THAN_AND)) > 1 else _split(part, ("and",))
    return [part.strip() for part in found if part.strip()]


def _split(text: str, separators: tuple[str, ...]) -> list[str]:
    parts, start, depth = [], 0, 0
    for mark in _MARKS.finditer(text):
        depth += (mark[0] in _OPENERS) - (mark[0] in _CLOSERS)
        if mark[0] in separators and depth == 0:
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [*parts, text[start:]]
