"""The marks of a page. Each is a link to itself, and its panel shows while it is the target."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from theorykit.notes.finding import Finding
from theorykit.notes.running import wording
from theorykit.prover.explaining.document import Line

#: For each standing, the sign on its marks and what that means.
LEGEND = {
    "proved": ("✓", "proved"),
    "conditional": ("✓*", "proved under an assumption"),
    "tested": ("≈", "holds on numbers"),
    "flagged": ("✗", "flagged"),
    "skipped": ("?", "not checked"),
    "definitions": ("def", "a definition"),
    "conditions": ("if", "a condition"),
}


@dataclass(frozen=True, eq=False)
class Mark:
    """A result and its proof. `number` counts through the page."""

    number: int
    finding: Finding
    proof: Sequence[Line]

    @property
    def standing(self) -> str:
        """Which count of the summary it belongs to."""
        return wording.standing(self.finding)

    @property
    def anchor(self) -> str:
        """The id of its element."""
        return f"mark-{self.number}"

    def button(self, key: str) -> str:
        """Return the mark, which shows the panel with the class `key` in its part of the text."""
        verdict = self.finding.verdict
        return (
            f'<a class="mark {self.standing} {key}" id="{self.anchor}" href="#{self.anchor}" '
            f'aria-label="{verdict}" title="{verdict}">{LEGEND[self.standing][0]}</a>'
        )

    def link(self, text: str) -> str:
        """Return a link that goes to the mark and opens its panel."""
        return f'<a href="#{self.anchor}">{escape(text)}</a>'


class Tour:
    """The marks of each standing, in the order of the page."""

    def __init__(self, marks: Iterable[Mark]) -> None:
        self.marks: defaultdict[str, list[Mark]] = defaultdict(list)
        for mark in marks:
            self.marks[mark.standing].append(mark)

    def after(self, mark: Mark, standing: str) -> Mark | None:
        """Return the next other mark with a standing. The first follows the last."""
        marks = self.marks[standing]
        at = bisect_right(marks, mark.number, key=lambda other: other.number)
        return marks[at % len(marks)] if marks and marks != [mark] else None


def sign(standing: str) -> str:
    """Return a mark that opens nothing."""
    return f'<span class="mark {standing}">{LEGEND[standing][0]}</span>'
