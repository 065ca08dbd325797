"""`theorykit check`: judge the formulas in notes."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from theorykit.cli.output import complain, printable

if TYPE_CHECKING:
    from theorykit.notes.check import Run
    from theorykit.notes.finding import Finding

app = typer.Typer()

_LONG_RUN = 200  # links


class Format(StrEnum):
    """How the findings are reported."""

    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


@app.command()
def check(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            readable=False,
            help="Markdown, LaTeX or notebook files, folders of them, or - for standard input.",
        ),
    ],
    strict: Annotated[
        bool, typer.Option("--strict", help="Also fail on a suspect or unknown formula.")
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="List every result, proved and skipped too.")
    ] = False,
    style: Annotated[Format, typer.Option("--format", help="How to report.")] = Format.TEXT,
) -> None:
    """Check the formulas in notes: which are proved, which are wrong, which were not checked."""
    from theorykit.cli.reports import check as check_report
    from theorykit.notes.check import prepare

    run = prepare(paths, lambda: sys.stdin.buffer.read())
    for error in run.errors:
        complain(error)
    for path in run.excluded:
        if path in paths:
            typer.echo(printable(f"note: {path} is excluded in pyproject.toml"), err=True)
    findings = list(_with_progress(run))
    if style is Format.JSON:
        check_report.as_json(findings)
    elif style is Format.GITHUB:
        check_report.as_annotations(findings, run.errors, strict, verbose)
    elif findings or not run.errors:
        check_report.as_text(findings, verbose)
    outcomes = {finding.verdict for finding in findings}
    failed = any(outcome.is_error or (strict and outcome.is_warning) for outcome in outcomes)
    raise typer.Exit(2 if run.errors else int(failed))


def _with_progress(run: Run) -> Iterator[Finding]:
    """The findings, with a bar on the terminal while a long run lasts."""
    if len(run) < _LONG_RUN or not sys.stderr.isatty():
        yield from run.findings()
        return
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    yield from track(run.findings(), "Checking", total=len(run), console=console, transient=True)
