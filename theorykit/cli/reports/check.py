"""The reports of `theorykit check` besides its text: JSON, SARIF, annotations and the page."""

from __future__ import annotations

from collections.abc import Sequence

import typer

from theorykit.cli.output import printable, say, say_json
from theorykit.notes.running import wording
from theorykit.notes.running.jobs import Checked
from theorykit.notes.running.report import Report, closing, listed

_FIELDS = (
    *("file", "line", "cell", "column", "end_line", "end_column", "source"),
    *("read_as", "kind", "verdict", "code", "basis", "counterexample", "reason", "fix"),
    *("fix_is_safe", "assumes", "cause"),
)


def as_json(report: Report) -> None:
    """Print every result, the count of each verdict, and the counts of steps."""
    compared = {id(one): "known" for one in report.known} | {id(one): "lost" for one in report.lost}
    results = [
        {name: getattr(one, name) for name in _FIELDS} | {"baseline": compared.get(id(one))}
        for one in report.results
    ]
    counts = wording.tally(report.results)
    say_json({"version": 1, "results": results, "summary": report.summary, "counts": counts})


def as_sarif(report: Report, strict: bool) -> None:
    """Print the flagged links and the lost steps as a SARIF log."""
    from theorykit.cli.reports.sarif import sarif

    say_json(sarif(report, strict))


def as_page(report: Report, documents: Sequence[Checked]) -> None:
    """Print the documents as one HTML page, in ASCII whatever the terminal's encoding."""
    from theorykit.publish.pages.checked import page

    typer.echo(page(report, documents).encode("ascii", "xmlcharrefreplace").decode())


def as_annotations(report: Report, strict: bool, verbose: bool) -> None:
    """Print one workflow command for each fault and each listed link, and then the counts.

    GitHub places only the first ten on their lines, so each one's text names its place too.
    """
    for error in report.errors:
        say(f"::error title=theorykit::{_escape(error)}")
    for warning in report.warnings:
        say(f"::{'error' if strict else 'warning'} title=theorykit::{_escape(warning)}")
    faults = set(map(id, (*report.flagged, *report.lost)))
    for finding, is_lost in listed(report, verbose):
        level = "error" if strict or finding.verdict.is_error else "warning"
        level = level if id(finding) in faults else "notice"
        # A line within a notebook's cell is no line of its file.
        line = f",line={finding.line}" if finding.cell is None else ""
        title = _escape_property(f"theorykit: {wording.heading(finding, is_lost)}")
        message = _escape(wording.entry(finding, is_lost=is_lost))
        say(f"::{level} file={_escape_property(finding.file)}{line},title={title}::{message}")
    say(closing(report, verbose))


def _escape(text: str) -> str:
    """Return text that cannot end a workflow command or start another, in the old form either."""
    return printable(text).replace("%", "%25").replace("\n", "%0A").replace("##[", "## [")


def _escape_property(text: str) -> str:
    return _escape(text).replace(":", "%3A").replace(",", "%2C")
