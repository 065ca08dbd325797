"""Which lines an edit touched, and where the findings on the other lines have moved."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from theorykit.notes.finding import Finding


@dataclass(frozen=True)
class Change:
    r"""The `lines` of the new text that were edited, widened to whole paragraphs.

    The lines after them have moved down by `shift`.

    >>> Change.between("a\n\nb\nc\n\nd", "a\n\nb\nx\ny\n\nd")
    Change(lines=range(3, 6), shift=1)
    """

    lines: range
    shift: int

    @classmethod
    def between(cls, before: str, after: str) -> Change:
        """Return the change that makes one text of another."""
        old, new = before.split("\n"), after.split("\n")
        first = _shared(old, new)
        stop = len(new) - _shared(old[first:][::-1], new[first:][::-1])
        while first > 0 and new[first - 1].strip():
            first -= 1
        while stop < len(new) and new[stop].strip():
            stop += 1
        return cls(range(first + 1, stop + 1), len(new) - len(old))

    def merged(self, file: str, old: Iterable[Finding], new: Iterable[Finding]) -> list[Finding]:
        """Return the new findings of the edited lines, among the old ones of the rest of a file."""
        own = [finding for finding in old if finding.file == file]
        above = [finding for finding in own if finding.end_line < self.lines.start]
        below = [finding for finding in own if finding.line + self.shift >= self.lines.stop]
        # Those below may be hovered over until the whole is judged again, but not yet mended.
        return [*above, *new, *(replace(self._moved(x), edit=None, mendings=()) for x in below)]

    def _moved(self, finding: Finding) -> Finding:
        return replace(
            finding, line=finding.line + self.shift, end_line=finding.end_line + self.shift
        )


def _shared(old: list[str], new: list[str]) -> int:
    """Return the number of lines with which two texts both start."""
    differing = (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))
