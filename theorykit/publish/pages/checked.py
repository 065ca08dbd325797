"""Checked documents as one page: their text, typeset, with a mark on every link.

A mark is a button that opens a popover, so the page has no script.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import count
from typing import assert_never

from theorykit.notes.finding import Finding
from theorykit.notes.running import wording
from theorykit.notes.running.jobs import Checked
from theorykit.notes.running.report import Report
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
from theorykit.notes.sources.maths import Maths
from theorykit.notes.sources.places import Place
from theorykit.publish.pages.mathml import to_mathml

#: For each standing, the sign on its marks and its meaning.
_LEGEND = {
    "proved": ("✓", "proved"),
    "conditional": ("✓", "conditional: proved under an assumption"),
    "tested": ("≈", "tested: holds on numbers"),
    "flagged": ("✗", "flagged"),
    "skipped": ("?", "skipped: not checked"),
    "definitions": ("def", "a definition"),
    "conditions": ("if", "a condition"),
}
_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title><style>{style}</style></head>
<body><header><h1>{title}</h1><p>{summary}.</p><p class="legend">{legend}</p>
<p>Click a mark for the proof, the counterexample, or the reason for the skip.</p>{notices}</header>
<main>{articles}</main>
{panels}</body></html>"""


def page(report: Report, documents: Sequence[Checked]) -> str:
    """Return the page for some documents that were checked with their proofs."""
    numbers = count(1)
    writers = [_Writer(checked, numbers) for checked in documents]
    articles = [writer.article(named=len(writers) > 1) for writer in writers]
    flagged = [
        f'<li><a href="#mark-{n}">{escape(str(one.place))}</a>: {escape(one.reason)}</li>'
        for writer in writers
        for n, one, _ in writer.results
        if wording.is_flagged(one)
    ]
    faults = [f"<li>{escape(fault)}</li>" for fault in (*report.errors, *report.warnings)]
    legend = (
        f'<span><span class="mark {name}">{_LEGEND[name][0]}</span> {_LEGEND[name][1]}</span>'
        for name in _LEGEND
    )
    return _PAGE.format(
        title=escape(documents[0].path.name if len(documents) == 1 else "Checked notes"),
        style=files(__package__).joinpath("checked.css").read_text("utf-8"),
        summary=escape(wording.summary(report.results, verbose=True)),
        legend=" ".join(legend),
        notices=f"<ul>{''.join(faults + flagged)}</ul>" if faults or flagged else "",
        articles="\n".join(articles),
        panels="\n".join(_panel(*result) for writer in writers for result in writer.results),
    )


class _Writer:
    """Writes one document. Each result is marked once, in the formula that holds its sign."""

    def __init__(self, checked: Checked, numbers: Iterator[int]) -> None:
        self.checked = checked
        pairs = zip(checked.report.results, checked.proofs, strict=True)
        self.results = [(next(numbers), finding, proof) for finding, proof in pairs]
        self.unmarked: defaultdict[tuple[str, int | None, int], list[tuple[int, Finding]]]
        self.unmarked = defaultdict(list)
        for number, finding, _ in self.results:
            self.unmarked[finding.file, finding.cell, finding.line].append((number, finding))

    def article(self, named: bool) -> str:
        name = f'<p class="file">{escape(str(self.checked.path))}</p>' if named else ""
        body = self.blocks(self.checked.blocks, depth=2)
        rest = "".join(_mark(*result) for line in self.unmarked.values() for result in line)
        return f"<article>{name}{body}{rest and f'<p>Also: {rest}</p>'}</article>"

    def blocks(self, blocks: Iterable[Block], depth: int) -> str:
        return "\n".join(self.block(block, depth) for block in blocks)

    def block(self, block: Block, depth: int) -> str:
        match block:
            case Paragraph():
                return f'<div class="paragraph">{self.run(block)}</div>'
            case Table(rows=rows):
                cells = ("".join(f"<td>{self.run(cell)}</td>" for cell in row) for row in rows)
                return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"
            case Fence(lines=lines):
                shown = (f"{escape(text)} {self.marks_on(place)}" for place, text in lines)
                return "<pre>{}</pre>".format("\n".join(shown))
            case Group():
                return self.group(block, depth)
            case _:
                assert_never(block)

    def group(self, group: Group, depth: int) -> str:
        title, is_section = self.run(group.title), group.level or group.kind is Kind.FRAME
        if is_section or group.kind is Kind.SECTION:
            tag = f"h{min(depth, 6)}"
            heading = title and f"<{tag}>{title}</{tag}>"
            return f"<section>{heading}{self.blocks(group.blocks, depth + 1)}</section>"
        heading = ""
        if group.kind not in (Kind.ITEM, Kind.QUOTE, Kind.ASIDE):
            name = group.name.rpartition(":")[2].removeprefix("callout-").rstrip("*")
            name = escape(name[:1].upper() + name[1:])
            heading = f'<p class="name"><b>{name}</b>{title and f" ({title})"}</p>'
        body = self.blocks(group.blocks, depth)
        return f'<div class="{group.kind}">{heading}{body}</div>' if heading or body else ""

    def run(self, paragraph: Paragraph) -> str:
        return "".join(map(self.inline, paragraph.parts))

    def inline(self, part: Inline) -> str:
        match part:
            case Prose(text=text):
                return escape(text)
            case Reference(label=label):
                return f'<span class="reference">({escape(label)})</span>'
            case Directive(text=text):
                return f'<code class="directive">{escape(text.strip())}</code>'
            case Maths():
                return self.maths(part)
            case _:
                assert_never(part)

    def maths(self, maths: Maths) -> str:
        marks: defaultdict[int, str] = defaultdict(str)
        source, stop = maths.source, maths.start + len(maths.text)
        for line in range(maths.place.line, source.place(stop).line + 1):
            results = self.unmarked[source.file, source.cell, line]
            for number, finding in list(results):
                if maths.start <= (sign := source.offset(line, finding.sign_column)) < stop:
                    at = maths.expanded_offset(sign - maths.start)
                    # A sign such as that of `i = 1, ..., n` states several conditions.
                    if not marks[at] or wording.standing(finding) != "conditions":
                        marks[at] += _mark(number, finding)
                    results.remove((number, finding))
        if maths.trouble:
            return "".join(marks.values())
        markup, left = to_mathml(maths.latex, maths.display, marks)
        markup += "".join(left)
        return f'<div class="display">{markup}</div>' if maths.display else markup

    def marks_on(self, place: Place) -> str:
        results = self.unmarked.pop((place.file, place.cell, place.line), [])
        return "".join(_mark(*result) for result in results)


def _mark(number: int, finding: Finding) -> str:
    standing = wording.standing(finding)
    return (
        f'<button class="mark {standing}" id="mark-{number}" popovertarget="result-{number}" '
        f'aria-label="{finding.verdict}" title="{finding.verdict}">{_LEGEND[standing][0]}</button>'
    )


def _panel(number: int, finding: Finding, proof: str) -> str:
    standing = wording.standing(finding)
    parts = {"written": finding.source, **wording.details(finding), "proof": proof}
    rows = "".join(
        f'<dt>{label}</dt><dd class="{"words" if label in ("why", "basis") else "code"}">'
        f"{escape(text)}</dd>"
        for label, text in parts.items()
        if text
    )
    return (
        f'<aside popover id="result-{number}"><p><span class="mark {standing}">'
        f"{_LEGEND[standing][0]}</span> <b>{finding.verdict}</b> {escape(str(finding.place))}</p>"
        f"<dl>{rows}</dl></aside>"
    )
