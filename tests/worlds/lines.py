"""Reads the true and the false lines in `lines.txt`."""

from dataclasses import dataclass
from pathlib import Path

import theorykit as tk
from theorykit.terms import proposition


def term(text):
    return proposition(tk.parse(text).tree)


@dataclass(frozen=True)
class Line:
    kind: str
    text: str
    hypotheses: tuple[str, ...]
    is_true: bool

    @property
    def claim(self):
        return term(self.text)

    @property
    def given(self):
        return [term(text) for text in self.hypotheses]


def _read():
    kind, given = "", ()
    for row in Path(__file__).with_suffix(".txt").read_text().splitlines():
        mark, _, rest = row.partition(" ")
        if mark in ("", "##"):
            kind, given = rest or kind, ()
        elif mark == "given":
            given = tuple(rest.split(" ;; "))
        elif mark != "#":
            yield Line(kind, rest, given, mark == "+")


LINES = list(_read())
