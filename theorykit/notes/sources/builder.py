"""Makes the tree of blocks from what a scanner meets, in the order that it meets it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from theorykit.notes.sources.blocks import (
    Block,
    Directive,
    Fence,
    Group,
    Inline,
    Kind,
    Paragraph,
    Prose,
    Reference,
    Table,
)
from theorykit.notes.sources.kinds import with_lead_ins
from theorykit.notes.sources.macros import Macro, MacroTable
from theorykit.notes.sources.maths import Maths
from theorykit.notes.sources.places import Place

MAX_DEPTH = 40  # groups inside one another; the content of a deeper one goes to its parent

_FIRST_WORD = re.compile(r"\s*([A-Za-z-]{7,11})\b")
_REFERENCE = re.compile(r"\s*\\(?:eq|auto|[cC])?ref\{([^{}]+)\}\s*")
_SENTENCE_ENDS = tuple(".!?。")


@dataclass
class _Open:
    """Something that has been opened, under the key that will close it."""

    key: Hashable
    group: Group | None
    blocks: list[Block]  # where its content goes
    table: Table | None  # the table that it is or stands in


class Builder:
    """A tree under construction. Whatever is left open is closed with its parent."""

    def __init__(self, macros: Mapping[str, Macro]) -> None:
        self.macros = MacroTable(macros)
        self.warnings: list[str] = []
        self._open = [_Open(None, None, [], None)]
        self._keys: Counter[Hashable] = Counter()
        self._paragraph: Paragraph | None = None
        self._is_titling = self._follows_blank_line = False
        self._words: list[str] = []  # prose that is not yet in the paragraph
        self._words_place = Place("")

    @property
    def in_table(self) -> bool:
        """Whether text now goes to the cell of a table."""
        return self._open[-1].table is not None

    def finish(self) -> list[Block]:
        """Return the tree."""
        self._close_to(1)
        return with_lead_ins(self._open[0].blocks)

    def prose(self, place: Place, text: str) -> None:
        """Add words."""
        if text and (not self._words or self._words[0].isspace()):
            self._words, self._words_place = [" " * len(self._words) + text], place
        elif text:
            self._words.append(text)

    def add(self, part: Inline) -> None:
        """Add a formula, a reference or a directive."""
        self._flush()
        self._append(part)

    def formula(self, maths: Maths) -> None:
        r"""Add a formula, unless it is empty. One like `$\eqref{a}$` is only a reference."""
        if reference := _REFERENCE.fullmatch(maths.text):
            self.add(Reference(maths.place, reference[1]))
        elif maths.trouble or any(piece.text != " " for piece in maths.pieces):
            self.add(maths)

    def warn(self, place: Place, message: str) -> None:
        """Note that something is not read."""
        self.warnings.append(f"{place}: {message}")

    def comment(self, place: Place, text: str) -> None:
        """Add a comment, if it is a directive or looks like an attempt at one."""
        word = _FIRST_WORD.match(text)
        if word and SequenceMatcher(None, word[1].lower(), "theorykit").ratio() > 0.85:
            self.add(Directive(place, text, self.macros.snapshot()))

    def fence(self, fence: Fence) -> None:
        """Add a `theorykit` fence."""
        self.end_paragraph()
        self._open[-1].blocks.append(fence)

    def label(self, label: str) -> None:
        """Give a label to the innermost group, unless it has one."""
        if (group := self._open[-1].group) and not group.label:
            group.label = label

    def blank_line(self) -> None:
        """End the paragraph, unless its sentence turns out to run on through a display."""
        self._flush()
        self._follows_blank_line = not (self._is_titling or self.in_table)

    def end_paragraph(self) -> None:
        """End the paragraph or the title."""
        self._flush()
        if self._paragraph and self._paragraph.parts:
            parts = self._paragraph.parts
            if isinstance(last := parts[-1], Prose):
                parts[-1:] = [replace(last, text=last.text.rstrip())] if last.text.strip() else []
        self._paragraph, self._is_titling, self._follows_blank_line = None, False, False

    def start_title(self) -> None:
        """Send what follows to the title of the innermost group, until `end_paragraph`."""
        self.end_paragraph()
        if group := self._open[-1].group:
            self._paragraph, self._is_titling = group.title, True

    def open(self, key: Hashable, group: Group | None = None) -> None:
        """Open a group. With no group, only mark where what `close(key)` closes begins."""
        parent = self._open[-1]
        if group is None or parent.table or len(self._open) > MAX_DEPTH:
            self._push(_Open(key, None, parent.blocks, parent.table))
        else:
            self.end_paragraph()
            parent.blocks.append(group)
            self._push(_Open(key, group, group.blocks, None))

    def close(self, key: Hashable) -> None:
        """Close the latest thing that was opened under a key, and all that is open inside it."""
        if self._keys[key]:
            self._close_to(next(at for at in self._depths() if self._open[at].key == key))

    def next_item(self, place: Place, number: str = "") -> None:
        """Open a list item, after closing the one before it."""
        self.end_item()
        self.open(Kind.ITEM, Group(Kind.ITEM, place, number=number))

    def end_item(self) -> None:
        """Close the innermost group, if it is an item that `next_item` opened."""
        if self._open[-1].key is Kind.ITEM:
            self.close(Kind.ITEM)

    def section(self, place: Place, level: int, label: str = "") -> Group:
        """Open and return a section. Those of the same environment that are no larger close."""
        for at in self._depths()[:MAX_DEPTH]:
            group = self._open[at].group
            if group and (group.level is None or group.level < level):
                break
            if group:
                self._close_to(at)
        self.open(Kind.SECTION, opened := Group(Kind.SECTION, place, level=level, label=label))
        return opened

    def open_table(self, key: Hashable, place: Place) -> None:
        """Open a table, at its first cell. One inside another only adds to its cells."""
        self.end_paragraph()
        parent = self._open[-1]
        table = parent.table or Table(place, [[Paragraph()]])
        if parent.table is None:
            parent.blocks.append(table)
        self._push(_Open(key, None, parent.blocks, table))

    def next_cell(self) -> None:
        """Start the next cell, if a table is open."""
        if table := self._open[-1].table:
            self.end_paragraph()
            table.rows[-1].append(Paragraph())

    def next_row(self) -> None:
        """Start the next row, if a table is open."""
        if table := self._open[-1].table:
            self.end_paragraph()
            table.rows.append([Paragraph()])

    def _depths(self) -> range:
        return range(len(self._open) - 1, 0, -1)

    def _push(self, opened: _Open) -> None:
        self._open.append(opened)
        self._keys[opened.key] += 1

    def _close_to(self, depth: int) -> None:
        if depth == 1 or any(opened.group or opened.table for opened in self._open[depth:]):
            self.end_paragraph()
        while len(self._open) > depth:
            closed = self._open.pop()
            self._keys[closed.key] -= 1
            if closed.table and not self.in_table:
                closed.table.rows = [r for r in closed.table.rows if any(c.parts for c in r)]

    def _flush(self) -> None:
        text, self._words = re.sub(r"\s+", " ", "".join(self._words)), []
        if text.strip() or (text and self._paragraph and not self._follows_blank_line):
            self._append(Prose(self._words_place, text))

    def _append(self, part: Inline) -> None:
        if self._follows_blank_line and not self._runs_on(part):
            self.end_paragraph()
        self._follows_blank_line = False
        if self._paragraph is None:
            innermost = self._open[-1]
            if innermost.table:
                self._paragraph = innermost.table.rows[-1][-1]
            else:
                self._paragraph = Paragraph()
                innermost.blocks.append(self._paragraph)
        parts = self._paragraph.parts
        if isinstance(part, Prose) and not parts:
            parts += [replace(part, text=part.text.lstrip())] if part.text.strip() else []
        else:
            parts.append(part)

    def _runs_on(self, part: Inline) -> bool:
        """Whether a part continues the sentence before a blank line, into or out of a display."""
        parts = self._paragraph.parts if self._paragraph else []
        said = (p for p in reversed(parts) if not isinstance(p, Prose) or p.text.strip())
        match next(said, None), part:
            case Prose(text=before), Maths(display=True):
                return not before.rstrip().endswith(_SENTENCE_ENDS)
            case Maths(display=False), Maths(display=True):
                return True
            case Maths(display=True), Prose(text=after):
                return after.lstrip()[:1].islower()
            case _:
                return False
