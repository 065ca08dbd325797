"""Numbers a document's equations, and finds what each label stands for."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from theorykit.notes.sources.blocks import Block, Group, Prose, inlines
from theorykit.notes.sources.maths import Maths
from theorykit.publish.pages.maths.rows import display_of
from theorykit.publish.pages.maths.tree import parse, spelled


@dataclass(frozen=True)
class Target:
    """What a label stands for: how a reference to it reads, and the id of its element."""

    text: str
    anchor: str
    is_equation: bool = False


class Numbering:
    """`targets` has each label, and `equations` the number of each row of a display, or ""."""

    def __init__(self, blocks: Iterable[Block], prefix: str) -> None:
        self.targets: dict[str, Target] = {}
        self.equations: dict[Maths, list[str]] = {}
        self._prefix, self._chapter, self._count = prefix, "", 0
        self._visit(blocks)

    def text_of(self, label: str) -> str:
        """Return the number that a label stands for, or the label if it is not known."""
        return self.targets[label].text if label in self.targets else label

    def _visit(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if isinstance(block, Group):
                if block.restarts_equations:
                    self._chapter, self._count = block.number and f"{block.number}.", 0
                self._enter(block.label, _name_of(block))
                self._visit([block.title, *block.blocks])
            else:
                for part in inlines([block]):
                    if isinstance(part, Maths) and part.display and not part.trouble:
                        self._number(part)

    def _number(self, maths: Maths) -> None:
        numbers = self.equations[maths] = []
        for row in display_of(parse(maths.latex), maths.labels).rows:
            self._count += row.is_numbered
            numbers.append(f"{self._chapter}{self._count}" if row.is_numbered else "")
            for label in row.labels:
                self._enter(label, numbers[-1] or spelled(row.tag or ()), is_equation=True)

    def _enter(self, label: str, text: str, is_equation: bool = False) -> None:
        if label:
            anchor = f"{self._prefix}-label-{len(self.targets) + 1}"
            self.targets.setdefault(label, Target(text or label, anchor, is_equation))


def _name_of(group: Group) -> str:
    """Return a group's number, or if it has none, its title."""
    title = "".join(part.text for part in group.title.parts if isinstance(part, Prose))
    return group.number.rstrip(".") or title
