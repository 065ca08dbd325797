"""The panel that a mark opens: the step, its fix and its proof, typeset, and what it rests on."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from typing import TypeAlias

from theorykit.notes.finding import Finding
from theorykit.notes.running import wording
from theorykit.notes.sources.macros import Macro
from theorykit.notes.sources.maths import read_maths
from theorykit.notes.sources.places import Source
from theorykit.publish.pages.marks import Mark, Tour, sign
from theorykit.publish.pages.maths.mathml import formula, with_changes
from theorykit.publish.pages.maths.respelling import Resolver
from theorykit.publish.pages.maths.rows import display_of
from theorykit.publish.pages.maths.tree import Node, parse
from theorykit.publish.pages.proofs import proof_markup

#: A file, a notebook's cell or None, and a line.
LineKey: TypeAlias = tuple[str, int | None, int]

#: The id of an element that is not shown, so that a link to it closes a panel without scrolling.
CLOSED = "closed"
_IN_WORDS = ("why", "assumes", "basis")  # the details that may cite a line


class Citations:
    """The lines that a document's findings cite. `anchors` has an id for each."""

    def __init__(self, findings: Iterable[Finding], files: Iterable[str], prefix: str) -> None:
        names = "|".join(map(re.escape, sorted(set(files), key=len, reverse=True)))
        self._pattern = re.compile(
            rf"(?:\bline |(?P<file>{names}):(?:cell (?P<cell>[0-9]+):)?)(?P<line>[0-9]{{1,9}})\b"
        )
        self.anchors: dict[LineKey, str] = {}
        for finding in findings:
            details = wording.details(finding)
            for match in self._pattern.finditer("\n".join(details.get(x, "") for x in _IN_WORDS)):
                anchor = f"{prefix}-line-{len(self.anchors) + 1}"
                self.anchors.setdefault(_cited(match, finding), anchor)

    def linked(self, text: str, finding: Finding) -> str:
        """Return one of a finding's details as HTML, with a link for each line that it cites."""
        markup, done = "", 0
        for match in self._pattern.finditer(text):
            link = f'<a href="#{self.anchors[_cited(match, finding)]}">{escape(match[0])}</a>'
            markup, done = markup + escape(text[done : match.start()]) + link, match.end()
        return markup + escape(text[done:])


def _cited(match: re.Match[str], finding: Finding) -> LineKey:
    if match["file"]:
        return match["file"], int(match["cell"]) if match["cell"] else None, int(match["line"])
    return finding.file, finding.cell, int(match["line"])


class Panels:
    """Writes the panels of one document."""

    def __init__(self, tour: Tour, citations: Citations, resolve: Resolver) -> None:
        self.tour, self.citations, self.resolve = tour, citations, resolve

    def panel(self, mark: Mark, key: str, macros: Mapping[str, Macro] | None) -> str:
        """Return a mark's panel. `macros` are its formula's, or None if it is not in LaTeX."""
        finding = mark.finding
        rows = "".join(f"<dt>{x}</dt><dd>{y}</dd>" for x, y in self._rows(mark, macros))
        cell = "" if finding.cell is None else f"cell {finding.cell}, "
        return (
            f'<aside class="panel {mark.standing} {key}"><header><span>{sign(mark.standing)} '
            f"<b>{finding.verdict}</b> {cell}line {finding.line}</span>"
            f"<nav>{''.join(self._links(mark))}</nav></header><dl>{rows}</dl></aside>"
        )

    def _links(self, mark: Mark) -> Iterator[str]:
        if mark.standing == "skipped" and (skipped := self.tour.after(mark, "skipped")):
            yield skipped.link("next skipped")
        if flagged := self.tour.after(mark, "flagged"):
            yield flagged.link("next warning")
        yield f'<a class="close" href="#{CLOSED}" aria-label="close" title="close">×</a>'

    def _rows(self, mark: Mark, macros: Mapping[str, Macro] | None) -> Iterator[tuple[str, str]]:
        finding = mark.finding
        step, fix = self._step_and_fix(finding, macros)
        yield "written", step
        details = wording.details(finding)
        if fix:
            yield wording.fix_label(finding), fix
            del details[wording.fix_label(finding)]
        for label, text in details.items():
            is_words = label in _IN_WORDS
            yield label, self.citations.linked(text, finding) if is_words else _code(text)
        if mark.proof:
            yield "proof", proof_markup(mark.proof)

    def _step_and_fix(self, finding: Finding, macros: Mapping[str, Macro] | None) -> list[str]:
        if macros is None:
            return [_code(finding.source), _code(finding.fix) if finding.fix else ""]
        step = _in_one_row(finding.source, macros)
        if finding.fix:
            return with_changes(step, _in_one_row(finding.fix, macros), self.resolve)
        return [formula(step, self.resolve, large=True), ""]


def _in_one_row(text: str, macros: Mapping[str, Macro]) -> list[Node]:
    """Return a link with its macros expanded, and without the breaks between rows and cells."""
    display = display_of(parse(read_maths(Source("", text), 0, text, macros).latex))
    return [node for row in display.rows for cell in row.cells for node in cell]


def _code(text: str) -> str:
    return f"<code>{escape(text)}</code>"
