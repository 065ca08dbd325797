"""Writes one checked document: its text, typeset, with a mark above the sign of each step.

The text is a row of *parts*: a paragraph or its piece between displays, a display, a heading or
a table. A part shows its line number, and holds the panels of its marks, so none covers its step.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import cycle, groupby
from typing import assert_never

from theorykit.notes.running import wording
from theorykit.notes.running.jobs import Checked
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
from theorykit.notes.sources.macros import Macro
from theorykit.notes.sources.maths import Maths
from theorykit.notes.sources.places import Place
from theorykit.publish.pages.marks import Mark, Tour
from theorykit.publish.pages.maths.mathml import formula
from theorykit.publish.pages.maths.rows import Row, display_of
from theorykit.publish.pages.maths.tree import Group as Braces
from theorykit.publish.pages.maths.tree import Node, parse
from theorykit.publish.pages.numbering import Numbering
from theorykit.publish.pages.panels import Citations, LineKey, Panels

_PUNCTUATION = tuple(".,;:!?)-’”")


class Article:
    """A document's `markup`, the id at which each of its `files` starts, and its `most_marks`.

    That is the largest number of marks in one part. Every id starts with `prefix`.
    """

    def __init__(self, checked: Checked, marks: Sequence[Mark], tour: Tour, prefix: str) -> None:
        self.checked, self.marks, self.most_marks = checked, marks, 0
        self.files = {str(checked.path): prefix}
        self._prefix, self._file = prefix, str(checked.path)
        self._numbering = Numbering(checked.blocks, prefix)
        self._unplaced_labels = dict(self._numbering.targets)
        files = [self._file, *(source.file for source in checked.report.sources)]
        citations = Citations(checked.report.results, files, prefix)
        self._unplaced_lines = dict(citations.anchors)
        self._panels = Panels(tour, citations, self._numbering.text_of)
        self._unmarked: defaultdict[LineKey, list[Mark]] = defaultdict(list)
        for mark in marks:
            self._unmarked[mark.finding.file, mark.finding.cell, mark.finding.line].append(mark)
        self._waiting: list[str] = []  # the panels of the part that is being written
        self._cited = ""  # and the anchors of its lines
        self.markup = self._whole()

    def _whole(self) -> str:
        report = self.checked.report
        faults = "".join(f'<p class="fault">{escape(error)}</p>' for error in report.errors)
        body = self._blocks(self.checked.blocks, depth=2)
        rest = "".join(self._marked(mark) for line in self._unmarked.values() for mark in line)
        self._cited = "".join(map(_anchor, self._unplaced_lines.values()))
        self._cited += "".join(_anchor(x.anchor) for x in self._unplaced_labels.values())
        ending = self._part(None, rest and f"<p>Also: {rest}</p>")
        banner = _banner(str(self.checked.path))
        return f'<article id="{self._prefix}">{banner}{faults}{body}{ending}</article>'

    def _part(self, place: Place | None, markup: str) -> str:
        """Return a part, with the panels and anchors that writing its markup has gathered."""
        banner = line = ""
        if place:
            cell = "" if place.cell is None else f"{place.cell}:"
            banner, line = self._turn_to(place.file), f' data-line="{cell}{place.line}"'
        inside = self._cited + markup + "".join(self._waiting)
        self.most_marks = max(self.most_marks, len(self._waiting))
        self._waiting, self._cited = [], ""
        return inside and f'{banner}<div class="part"{line}>{inside}</div>'

    def _turn_to(self, file: str) -> str:
        """Return the file's name if the text has passed into it from another."""
        previous, self._file = self._file, file
        if file == previous:
            return ""
        if file in self.files:
            return _banner(file)
        self.files[file] = f"{self._prefix}-{len(self.files)}"
        return _anchor(self.files[file]) + _banner(file)

    def _blocks(self, blocks: Iterable[Block], depth: int) -> str:
        return "\n".join(self._block(block, depth) for block in blocks)

    def _block(self, block: Block, depth: int) -> str:
        match block:
            case Paragraph():
                return "".join(self._paragraph(block))
            case Table(rows=rows):
                cells = ("".join(f"<td>{self._run(x.parts)}</td>" for x in row) for row in rows)
                table = "".join(f"<tr>{row}</tr>" for row in cells)
                return self._part(block.place, _scrolling(f'<table class="data">{table}</table>'))
            case Fence(lines=lines):
                shown = "\n".join(f"{escape(text)} {self._marks_on(at)}" for at, text in lines)
                return self._part(block.place, _scrolling(f"<pre>{shown}</pre>"))
            case Group():
                return self._group(block, depth)
            case _:
                assert_never(block)

    def _paragraph(self, paragraph: Paragraph) -> Iterator[str]:
        for are_displays, group in groupby(paragraph.parts, _is_display):
            run = list(group)
            if are_displays:
                yield from (self._part(x.place, _scrolling(self._run([x]))) for x in run)
            elif (markup := self._run(run)).strip():
                yield self._part(_start(run), _scrolling(markup))

    def _group(self, group: Group, depth: int) -> str:
        label, title = self._label(group.label), self._run(group.title.parts)
        number = escape(group.number)
        if group.level or group.kind in (Kind.FRAME, Kind.SECTION):
            tag = f"h{min(depth, 6)}"
            heading = self._part(group.place, title and f"<{tag}>{number} {title}</{tag}>")
            return f"<section>{label}{heading}{self._blocks(group.blocks, depth + 1)}</section>"
        if group.kind not in (Kind.ITEM, Kind.QUOTE, Kind.ASIDE):
            name = group.name.rpartition(":")[2].removeprefix("callout-").rstrip("*")
            name = f"{escape(name[:1].upper() + name[1:])} {number}".strip()
            title = f"<b>{name}</b>{title and f' ({title})'}" if name else title
        heading = self._part(group.place, title and f'<p class="name">{title}</p>')
        body = heading + self._blocks(group.blocks, depth)
        if group.kind is Kind.ITEM and body:
            body = f'<span class="bullet">{number or "•"}</span><div>{body}</div>'
        return label + (body and f'<div class="{group.kind}">{body}</div>')

    def _run(self, parts: Sequence[Inline]) -> str:
        pieces: list[str] = []
        for part in parts:
            before = pieces[-1] if pieces else ""
            markup = self._inline(part, before)
            if before.endswith("</math>") and markup.startswith(_PUNCTUATION):
                start = before.rindex("<math")  # a line must not break before the punctuation
                pieces[-1] = (
                    f'{before[:start]}<span class="whole">{before[start:]}{markup[0]}</span>'
                )
                markup = markup[1:]
            pieces.append(markup)
        return "".join(pieces)

    def _inline(self, part: Inline, before: str) -> str:
        self._reach(part.place)
        match part:
            case Prose(text=text):
                return escape(text)
            case Reference(label=label):
                if part.is_citation or not (target := self._numbering.targets.get(label)):
                    return f'<span class="reference">[{escape(label)}]</span>'
                text = (
                    f"({target.text})" if target.is_equation and before[-1:] != "(" else target.text
                )
                return f'<a href="#{target.anchor}">{escape(text)}</a>'
            case Directive(text=text):
                return f'<code class="directive">{escape(text.strip())}</code> '
            case Maths():
                return self._maths(part)
            case _:
                assert_never(part)

    def _maths(self, maths: Maths) -> str:
        self._reach(maths.source.place(maths.start + len(maths.text)))
        marks = self._marks_in(maths)
        if maths.trouble:
            markup = f"<code>{escape(maths.text.strip())}</code>"
        elif maths.display:
            markup = self._display(maths, marks)
        else:
            markup = formula(parse(maths.latex, marks), self._numbering.text_of, marks)
        return markup + "".join(marks.values())

    def _display(self, maths: Maths, marks: dict[int, str]) -> str:
        display, rows = display_of(parse(maths.latex, marks), maths.labels), []
        width = max(len(row.cells) for row in display.rows)
        for row, number in zip(display.rows, self._numbering.equations[maths], strict=False):
            if row.words:
                words = self._typeset([r"\text", Braces(row.words)], marks)
                rows.append(f'<tr><td class="words" colspan="{width + 2}">{words}</td></tr>')
            cells = [*row.cells, *[[]] * (width - len(row.cells))]
            written = "".join(
                f'<td class="{side}">{self._typeset(_spaced(cell, side, width), marks)}</td>'
                for cell, side in zip(cells, cycle(display.columns))
            )
            rows.append(f"<tr><td></td>{written}<td>{self._number(row, number, marks)}</td></tr>")
        return f'<table class="display">{"".join(rows)}</table>'

    def _number(self, row: Row, number: str, marks: dict[int, str]) -> str:
        shown = self._typeset([r"\text", Braces(["(", *(row.tag or number), ")"])], marks)
        return "".join(map(self._label, row.labels)) + (shown if row.tag or number else "")

    def _typeset(self, nodes: list[Node], marks: dict[int, str]) -> str:
        return formula(nodes, self._numbering.text_of, marks, large=True, wraps=False)

    def _marks_in(self, maths: Maths) -> dict[int, str]:
        """Return a formula's marks, by the offset of their sign. Inline, only steps have one."""
        marks: dict[int, str] = {}
        source, stop = maths.source, maths.start + len(maths.text)
        for line in range(maths.place.line, source.place(stop).line + 1):
            waiting = self._unmarked[source.file, source.cell, line]
            for mark in list(waiting):
                if maths.start <= (sign := source.offset(line, mark.finding.sign_column)) < stop:
                    waiting.remove(mark)
                    at = maths.expanded_offset(sign - maths.start)
                    # A sign such as that of `i = 1, ..., n` states several conditions.
                    if wording.is_step(mark.finding) or (maths.display and at not in marks):
                        macros = None if maths.trouble else maths.macros
                        marks[at] = marks.get(at, "") + self._marked(mark, macros)
        return marks

    def _marks_on(self, place: Place) -> str:
        self._reach(place)
        return "".join(
            map(self._marked, self._unmarked.pop((place.file, place.cell, place.line), []))
        )

    def _marked(self, mark: Mark, macros: Mapping[str, Macro] | None = None) -> str:
        """Return a mark, and keep its panel for the part that is being written."""
        key = f"k{len(self._waiting)}"
        self._waiting.append(self._panels.panel(mark, key, macros))
        return mark.button(key)

    def _reach(self, place: Place) -> None:
        """Give the present part the anchors of the cited lines up to a place."""
        for file, cell, line in list(self._unplaced_lines):
            if line <= place.line and (file, cell) == (place.file, place.cell):
                self._cited += _anchor(self._unplaced_lines.pop((file, cell, line)))

    def _label(self, label: str) -> str:
        target = self._unplaced_labels.pop(label, None)
        return _anchor(target.anchor) if target else ""


def _is_display(part: Inline) -> bool:
    return isinstance(part, Maths) and part.display


def _start(run: Sequence[Inline]) -> Place:
    """Return where the first words of a run stand."""
    said = (part for part in run if not isinstance(part, Prose) or part.text.strip())
    return next(said, run[0]).place


def _spaced(cell: list[Node], side: str, width: int) -> list[Node]:
    """Return a cell with an empty operand towards its neighbour, so that a sign keeps its space."""
    if width == 1:
        return cell
    return [*[Braces()] * (side != "r"), *cell, *[Braces()] * (side != "l")]


def _anchor(name: str) -> str:
    return f'<span class="anchor" id="{name}"></span>'


def _banner(file: str) -> str:
    return f'<p class="file">{escape(file)}</p>'


def _scrolling(markup: str) -> str:
    return f'<div class="scrolls">{markup}</div>'
