"""`theorykit check`: judge the formulas in notes."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from theorykit.cli.output import complain, note, printable, say
from theorykit.errors import InputError

if TYPE_CHECKING:
    from theorykit.notes.running.jobs import Checked
    from theorykit.notes.running.report import Report

app = typer.Typer()

_LONG_RUN = 2_000  # bytes of notes


class Format(StrEnum):
    """How the findings are reported."""

    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    SARIF = "sarif"
    HTML = "html"


@app.command()
def check(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            readable=False,
            help="Markdown, LaTeX, reStructuredText or notebook files, folders of them, "
            "or - for standard input.",
        ),
    ],
    strict: Annotated[
        bool,
        typer.Option(
            "--strict",
            help="Also fail on a suspect or unknown formula, a missing input, "
            "or a step that is no longer checked.",
        ),
    ] = False,
    fail_under: Annotated[
        float | None,
        typer.Option(metavar="PERCENT", help="Fail if a smaller share of the steps is checked."),
    ] = None,
    baseline: Annotated[
        Path | None,
        typer.Option(
            metavar="REPORT.json",
            help="Pass over the warnings of this earlier JSON report, "
            "and list the steps that are no longer checked.",
        ),
    ] = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="List every step, checked and skipped too.")
    ] = False,
    style: Annotated[Format, typer.Option("--format", help="How to report.")] = Format.TEXT,
    diff: Annotated[
        bool, typer.Option("--diff", help="Print what --fix would change, and change nothing.")
    ] = False,
    fix: Annotated[bool, typer.Option("--fix", help="Make the safe fixes.")] = False,
    unsafe_fixes: Annotated[
        bool,
        typer.Option("--unsafe-fixes", help="With --fix or --diff, take suggested fixes too."),
    ] = False,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="How many processes to use; by default, every core."),
    ] = None,
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Neither read nor write the cache.")
    ] = False,
) -> None:
    """Check the formulas in notes: which are proved, which are wrong, which were not checked."""
    from theorykit.notes.running.baseline import compare, read_baseline
    from theorykit.notes.running.run import plan

    if (diff or fix) and Path("-") in paths:
        raise InputError("--diff and --fix need files; give a path in place of -")
    if diff and (fix or style is not Format.TEXT):
        raise InputError("--diff prints only a diff; drop --fix and --format")
    if fail_under is not None and not 0 <= fail_under <= 100:
        raise InputError(f"--fail-under is {fail_under:g}; give a percentage from 0 to 100")
    earlier = read_baseline(baseline) if baseline else None

    def checked() -> tuple[Report, list[Checked]]:
        run = plan(paths, lambda: sys.stdin.buffer.read(), not no_cache, style is Format.HTML)
        for path in set(run.excluded).intersection(paths):
            note(f"{path} is excluded in pyproject.toml")
        with _progress_bar() as progress:
            documents = run.check(jobs or _cores(), progress)
        return run.report(documents), documents

    report, documents = checked()
    count, faults = _mend(report, fix, unsafe_fixes) if diff or fix else (0, ())
    if fix and count:
        report, documents = checked()
    report = replace(report, errors=report.errors + faults)
    if earlier:
        report = compare(report, earlier)
    for error in report.errors:
        complain(error)
    for warning in report.warnings:
        typer.echo(printable(f"warning: {warning}"), err=True)
    if diff or fix:
        note(f"{count} {'fix' if count == 1 else 'fixes'} {'made' if fix else 'would be made'}")
    elif unsafe_fixes:
        note("--unsafe-fixes does nothing without --fix or --diff")
    if not diff:
        _print(report, documents, style, strict, verbose)
    if shortfall := _shortfall(report, fail_under or 0):
        note(shortfall)
    failed = not report.passes(strict) or bool(shortfall) or (diff and count > 0)
    raise typer.Exit(2 if report.errors else int(failed))


def _print(
    report: Report, documents: list[Checked], style: Format, strict: bool, verbose: bool
) -> None:
    from theorykit.cli.reports import check as reports

    if style is Format.JSON:
        reports.as_json(report)
    elif style is Format.GITHUB:
        reports.as_annotations(report, strict, verbose)
    elif style is Format.SARIF:
        reports.as_sarif(report, strict)
    elif style is Format.HTML:
        reports.as_page(report, documents)
    elif report.results or not report.errors:
        say(report.text(verbose))


def _shortfall(report: Report, percent: float) -> str:
    """Return a message if less than a percentage of the steps is checked, or else nothing."""
    checked, total = sum(step.verdict.is_checked for step in report.steps), len(report.steps)
    if not total or 100 * checked / total >= percent:
        return ""
    share = 1000 * checked // total / 10  # rounded down, so that it never seems to be enough
    return f"{checked} of {total} steps are checked, which is {share:g}% and under {percent:g}%"


def _mend(report: Report, save: bool, unsafe: bool) -> tuple[int, tuple[str, ...]]:
    """Make or print the fixes. Return their number, and the faults of files that were left."""
    from theorykit.notes.running.fixes import fixable, mend

    count, faults = 0, []
    for file, edits in fixable(report, unsafe).items():
        try:
            mended = mend(file, edits, report.sources)
            if save:
                mended.save()
            elif sys.stdout.isatty() or not hasattr(sys.stdout, "buffer"):
                say(mended.diff().expandtabs().removesuffix("\n"))
            else:  # as it is, so that `patch` can apply it
                typer.echo(mended.patch(), nl=False)
            count += mended.count
        except InputError as error:
            faults.append(str(error))
    return count, tuple(faults)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Give a function that shows the work done. A bar appears only for a long run on a terminal."""
    with ExitStack() as stack:
        bars = []

        def show(done: int, total: int) -> None:
            if done == 0 and total >= _LONG_RUN and sys.stderr.isatty():
                from rich.console import Console
                from rich.progress import BarColumn, Progress, SpinnerColumn, TimeElapsedColumn

                columns = SpinnerColumn(), "Checking", BarColumn(), TimeElapsedColumn()
                bar = Progress(*columns, console=Console(stderr=True), transient=True)
                bars.append((stack.enter_context(bar), bar.add_task("", total=total)))
            for bar, task in bars:
                bar.update(task, completed=done)

        yield show
