"""The numbers that LaTeX prints on sections, theorems and the items of a list."""

from __future__ import annotations

from collections import Counter
from string import ascii_lowercase, ascii_uppercase

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")


class Counters:
    """LaTeX's counters. One that is `within` another starts again when that one steps.

    >>> counters = Counters()
    >>> [counters.step(name) for name in ("section", "subsection", "section", "subsection")]
    ['1', '1.1', '2', '2.1']
    """

    def __init__(self) -> None:
        self.values: Counter[str] = Counter()
        self.within = {
            "section": "chapter",
            "subsection": "section",
            "subsubsection": "subsection",
            "equation": "chapter",
        }
        self._lettered = ""

    def step(self, name: str) -> str:
        """Add one to a counter, and return it as it is printed."""
        self.values[name] += 1
        for other in self.within:
            if name in self.ancestors(other):
                self.values[other] = 0
        names = [*reversed(self.ancestors(name)), name]
        return ".".join(self._printed(x) for x in names if x != "chapter" or self.values[x])

    def ancestors(self, name: str) -> list[str]:
        """Return the counters whose steps restart one, the nearest first."""
        found: list[str] = []
        while (name := self.within.get(name, "")) and name not in found:
            found.append(name)
        return found

    def start_appendix(self) -> None:
        """Letter the chapters from here on, or the sections if there are no chapters."""
        self._lettered = "chapter" if self.values["chapter"] else "section"
        self.values[self._lettered] = 0

    def _printed(self, name: str) -> str:
        value = self.values[name]
        return ascii_uppercase[(value - 1) % 26] if name == self._lettered else str(value)


def item_label(depth: int, number: int) -> str:
    """Return the label of an item in `depth` lists that are all numbered.

    >>> item_label(1, 2), item_label(2, 2), item_label(3, 2)
    ('2.', '(b)', 'ii.')
    """
    if depth == 2 and number <= len(ascii_lowercase):
        return f"({ascii_lowercase[number - 1]})"
    return f"{_ROMAN[number - 1] if depth == 3 and number <= len(_ROMAN) else number}."
