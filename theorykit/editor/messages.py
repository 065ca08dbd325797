"""A report in the protocol's terms: diagnostics, hovers and fixes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lsprotocol import types
from pygls.workspace import PositionCodec

from theorykit.notes.finding import Edit, Finding
from theorykit.notes.running import wording
from theorykit.notes.running.report import Report
from theorykit.notes.sources.places import Source

_ERROR, _WARNING = types.DiagnosticSeverity.Error, types.DiagnosticSeverity.Warning
_TOO_SLOW = "not checked: it takes too long for the editor; `theorykit check` judges it"


@dataclass(frozen=True)
class Snapshot:
    """The report on one version of an open document. `codec` counts columns as the editor does."""

    uri: str
    version: int | None
    source: Source
    report: Report
    codec: PositionCodec
    slow_lines: frozenset[str] = frozenset()

    @cached_property
    def findings(self) -> list[tuple[types.Range, Finding]]:
        """The findings in this file, and not in its inputs, each with its range."""
        return [
            (self._range(one.line, one.column, one.end_line, one.end_column), one)
            for one in self.report.results
            if (one.file, one.cell) == (self.source.file, None)
        ]

    def diagnostics(self) -> list[types.Diagnostic]:
        """Return one for each fault of the file, each flagged link and each line passed over."""
        return [
            *(self._fault(error, _ERROR) for error in self.report.errors),
            *(self._fault(warning, _WARNING) for warning in self.report.warnings),
            *(_diagnostic(span, one) for span, one in self.findings if wording.is_flagged(one)),
            *(
                self._on_line(number, _TOO_SLOW, types.DiagnosticSeverity.Information)
                for number, line in enumerate(self.source.text.split("\n"), 1)
                if line in self.slow_lines
            ),
        ]

    def fixes(self, selected: types.Range) -> Iterator[types.CodeAction]:
        """Yield the fixes of the links on the selected lines."""
        for span, finding in self.findings:
            if span.end.line < selected.start.line or span.start.line > selected.end.line:
                continue
            for mended, edit in finding.mendings:
                yield types.CodeAction(
                    title=f"Change to {mended}",
                    kind=types.CodeActionKind.QuickFix,
                    diagnostics=[_diagnostic(span, finding)],
                    is_preferred=finding.fix_is_safe and edit == finding.edit,
                    edit=self._workspace_edit(edit),
                )

    def finding_at(self, position: types.Position) -> tuple[types.Range, Finding] | None:
        """Return the link under a position. A side that two links share belongs to the first."""
        return next((x for x in self.findings if x[0].start <= position <= x[0].end), None)

    def _workspace_edit(self, edit: Edit) -> types.WorkspaceEdit:
        """Return an edit in both forms. The one with a version is refused once it is stale."""
        changed = self._range(edit.line, edit.column, edit.end_line, edit.end_column)
        change = types.TextEdit(changed, edit.text)
        document = types.OptionalVersionedTextDocumentIdentifier(self.uri, self.version)
        return types.WorkspaceEdit(
            {self.uri: [change]}, [types.TextDocumentEdit(document, [change])]
        )

    def _range(self, line: int, column: int, end_line: int, end_column: int) -> types.Range:
        def position(line: int, column: int) -> types.Position:
            units = self.codec.client_num_units(self.source.line(line)[: column - 1])
            return types.Position(line - 1, units)

        return types.Range(position(line, column), position(end_line, end_column))

    def _fault(self, message: str, severity: types.DiagnosticSeverity) -> types.Diagnostic:
        """Return a diagnostic on the line that a message names, or else on the first."""
        named = re.match(rf"{re.escape(self.source.file)}:([0-9]+): ", message)
        line, message = (int(named[1]), message[named.end() :]) if named else (1, message)
        return self._on_line(line, message, severity)

    def _on_line(
        self, line: int, message: str, severity: types.DiagnosticSeverity
    ) -> types.Diagnostic:
        span = self._range(line, 1, line, len(self.source.line(line)) + 1)
        return types.Diagnostic(span, message, severity, source="theorykit")


def hover_text(finding: Finding, proof: str) -> str:
    """Return Markdown in which the author's text stands only as code."""
    parts = [f"{label}: {text}" for label, text in wording.details(finding).items()]
    body = "\n".join([*parts, *(["", proof] if proof else [])])
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", body)), default=0))
    return f"**{finding.verdict}**\n\n{fence}text\n{body}\n{fence}"


def _diagnostic(span: types.Range, finding: Finding) -> types.Diagnostic:
    details = wording.details(finding)
    labels = ("counterexample", wording.fix_label(finding))
    more = [f"{label}: {details[label]}" for label in labels if label in details]
    return types.Diagnostic(
        span,
        "\n".join([f"{finding.verdict}: {finding.reason}", *more]),
        _ERROR if finding.verdict.is_error else _WARNING,
        code=finding.code,
        source="theorykit",
    )
