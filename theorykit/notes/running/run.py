"""Checks files, folders and text."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache as memoized
from pathlib import Path

from theorykit.errors import InputError, did_you_mean
from theorykit.notes.running.holding import held_back
from theorykit.notes.running.jobs import Checked, Job
from theorykit.notes.running.report import Report
from theorykit.notes.running.workers import run_all
from theorykit.notes.sources.files import (
    OTHER_FORMATS,
    REMEDY,
    STANDARD_INPUT,
    SUFFIXES,
    TEX,
    is_main_file,
    notes_in,
    read_bytes,
)
from theorykit.notes.sources.settings import Settings, settings_for

_PLAIN = ("", ".txt", ".text")  # files whose format is told by their look


def check(*paths: str | os.PathLike[str], jobs: int = 1, cache: bool = True) -> Report:
    """Return the report on some files, or on the notes in some folders.

    A file that cannot be read is named in the report's `errors`, and stops no other.

    Args:
        paths: Markdown, LaTeX, reStructuredText or notebook files, or folders.
        jobs: How many processes to use. With more than one, a script needs a `__main__` guard.
        cache: Whether to use the answers of earlier runs, and to keep those of this one.
    """
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise InputError("give the paths of files or folders, as in check('a.md', 'chapters')")
    if not isinstance(jobs, int) or jobs < 1:
        raise InputError(f"jobs is {jobs!r}; give a whole number of at least 1")
    run = plan([Path(path) for path in paths], uses_cache=cache)
    return run.report(run.check(jobs))


def check_text(text: str, suffix: str = ".md") -> Report:
    """Return the report on a text in the format of a suffix, under the working folder's settings.

    >>> [result.verdict.value for result in check_text("$(a + b)^2 = a^2 + 2ab + b^2$").results]
    ['proved']
    """
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}; for a file, use check")
    suffix = "." + str(suffix).lower().removeprefix(".")
    if suffix not in SUFFIXES:
        remedy = did_you_mean(suffix, SUFFIXES, f"give one of {', '.join(SUFFIXES)}")
        raise InputError(f"there is no format with the suffix {suffix}; {remedy}")
    data = text.encode("utf-8-sig", "replace")
    return Job(Path(f"<text>{suffix}"), data, settings_for(Path.cwd())).run().report


@dataclass
class Run:
    """The documents to check, the faults of the files that gave none, and the excluded files."""

    jobs: list[Job] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    excluded: list[Path] = field(default_factory=list)

    def check(
        self, processes: int, progress: Callable[[int, int], None] = lambda done, total: None
    ) -> list[Checked]:
        """Return the outcome for each document, in order."""
        return run_all(self.jobs, processes, progress)

    def report(self, checked: Sequence[Checked]) -> Report:
        """Return the one report on all the documents, without the fixes that must not be made."""
        reports = [Report((), tuple(self.errors), tuple(self.warnings))]
        reports += (one.report for one in checked)
        while len(reports) > 1:  # in pairs, since each sum copies both its terms
            reports = [sum(reports[at : at + 2], Report()) for at in range(0, len(reports), 2)]
        return held_back(Report() + reports[0], [job.path for job in self.jobs])


def plan(
    paths: Sequence[Path],
    read_input: Callable[[], bytes] = bytes,
    uses_cache: bool = False,
    explains: bool = False,
) -> Run:
    """Find the files, the notes in the folders, and for `-` standard input."""
    run, settings_of = Run(), memoized(settings_for)
    jobs: dict[Path, Job] = {}
    for path in _files(paths, run, settings_of):
        with _noting_faults(path, run):
            settings = settings_of(path.parent)
            if path == STANDARD_INPUT:
                jobs[path] = Job(Path("<stdin>"), read_input(), settings, False, explains)
            elif path.resolve() not in jobs:
                jobs[path.resolve()] = Job(path, read_bytes(path), settings, uses_cache, explains)
    run.jobs = _outermost(jobs, run)
    return run


@contextmanager
def _noting_faults(path: Path, run: Run) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        run.errors.append(str(error))
    except (OSError, RuntimeError) as error:  # such as a loop of symbolic links
        run.errors.append(f"{path}: cannot read it: {error}")


def _files(paths: Sequence[Path], run: Run, settings_of: Callable[[Path], Settings]) -> list[Path]:
    """Return the files to check. The run is told of each that is passed over."""
    files: list[Path] = []
    entered: set[Path] = set()

    def visit(path: Path, walked: Path | None) -> None:
        """Deal with a path that was named, or that was met in the folder `walked`."""
        settings, suffix, real = settings_of(path.parent), path.suffix.lower(), path.resolve()
        is_link = walked is not None and path.is_symlink()
        if path == STANDARD_INPUT:
            files.append(path)
        elif settings.excludes(path) and (walked or not path.is_dir()):
            run.excluded.append(path)
        elif path.is_dir() and is_link and not real.is_relative_to(settings.root):
            run.warnings.append(f"{path} is a link out of the project; to check it, name it")
        elif path.is_dir():
            if real not in entered and not (walked and real in walked.resolve().parents):
                entered.add(real)
                enter(path, is_named=walked is None)
        elif suffix in OTHER_FORMATS:
            run.warnings.append(f"{path} is not checked: {OTHER_FORMATS[suffix]} is not read")
        elif (
            walked and (real.suffix.lower() not in SUFFIXES or not path.is_file()) and path.exists()
        ):
            run.warnings.append(f"{path} is not checked: it does not lead to a file of notes")
        else:
            if suffix not in (*SUFFIXES, *_PLAIN) and path.exists():
                run.warnings.append(f"{path} is in no known format, so may be misread; {REMEDY}")
            files.append(path)

    def enter(folder: Path, is_named: bool) -> None:
        count = len(files) + len(run.excluded) + len(run.errors)
        for path in notes_in(folder, run.errors):
            with _noting_faults(path, run):
                visit(path, folder)
        if is_named and count == len(files) + len(run.excluded) + len(run.errors):
            run.errors.append(
                f"{folder}: there is no Markdown, LaTeX or notebook file in this folder"
            )

    for path in dict.fromkeys(paths):
        with _noting_faults(path, run):
            visit(path, None)
    return files


def _outermost(jobs: dict[Path, Job], run: Run) -> list[Job]:
    """Return the jobs whose file no other inputs: such a file is checked in its place there."""
    mains: dict[Path, bool] = {}
    for path, job in jobs.items():
        with _noting_faults(job.path, run):
            mains[path] = job.path.suffix.lower() in TEX and is_main_file(job.text)
    included: set[Path] = set()
    kept: set[Path] = set()
    for are_main in (True, False):  # main files first, so that their chapters are never loaded
        inputs = {}
        for path in (x for x in mains if mains[x] is are_main and x not in included):
            with _noting_faults(jobs[path].path, run):
                inputs[path] = jobs[path].inputs
        for path in sorted(inputs, key=lambda path: -len(inputs[path])):
            if path not in included:
                kept.add(path)
                included.update(set(inputs[path]) - {path})
    return [job for path, job in jobs.items() if path in kept and path not in included]
