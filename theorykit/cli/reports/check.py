"""The reports of `theorykit check` besides its text: JSON, GitHub's annotations, and the page."""

from __future__ import annotations

from collections.abc import Sequence

import typer

from theorykit.cli.output import printable, say, say_json
from theorykit.notes.running import wording
from theorykit.notes.running.jobs import Checked
from theorykit.notes.running.report import Report

_FIELDS = (
    *("file", "line", "cell", "column", "end_line", "end_column", "source"),
    *("read_as", "kind", "verdict", "code", "basis", "counterexample", "reason", "fix"),
    *("fix_is_safe", "assumes", "cause"),
)


def as_json(report: Report) -> None:
    """Print every result, the count of each verdict, and the counts of steps."""
    say_json(
        {
            "version": 1,
            "results": [{name: getattr(one, name) for name in _FIELDS} for one in report.results],
            "summary": report.summary,
            "counts": wording.tally(report.results),
        }
    )


def as_page(report: Report, documents: Sequence[Checked]) -> None:
    """Print the documents as one HTML page, in ASCII whatever the terminal's encoding."""
    from theorykit.publish.pages.checked import page

    typer.echo(page(report, documents).encode("ascii", "xmlcharrefreplace").decode())


def as_annotations(report: Report, strict: bool, verbose: bool) -> None:
    """Print one workflow command for each fault and each flagged link, and then the counts."""
    for error in report.errors:
        say(f"::error title=theorykit::{_escape(error)}")
    for warning in report.warnings:
        say(f"::{'error' if strict else 'warning'} title=theorykit::{_escape(warning)}")
    for finding in report.steps if verbose else report.flagged:
        verdict = finding.verdict
        failing = verdict.is_error or (strict and verdict.is_warning)
        level = "error" if failing else "warning" if verdict.is_warning else "notice"
        # A line within a notebook's cell is no line of its file.
        line = f",line={finding.line}" if finding.cell is None else ""
        cell = "" if finding.cell is None else f" in cell {finding.cell}, line {finding.line}"
        title = _escape_property(f"theorykit: {verdict}{cell}")
        details = (f"{label}: {text}" for label, text in wording.details(finding).items())
        message = _escape("\n".join([finding.source, *details]))
        say(f"::{level} file={_escape_property(finding.file)}{line},title={title}::{message}")
    say(wording.summary(report.results, verbose))


def _escape(text: str) -> str:
    """Return text that cannot end a workflow command or start another, in the old form either."""
    return printable(text).replace("%", "%25").replace("\n", "%0A").replace("##[", "## [")


def _escape_property(text: str) -> str:
    return _escape(text).replace(":", "%3A").replace(",", "%2C")
