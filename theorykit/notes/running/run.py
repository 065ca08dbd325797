"""Checks files, folders and text."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache as memoized
from pathlib import Path

from theorykit.errors import InputError, did_you_mean
from theorykit.notes.running.jobs import Checked, Job, run_all
from theorykit.notes.running.report import Report
from theorykit.notes.sources.files import STANDARD_INPUT, SUFFIXES, find_notes, read_bytes
from theorykit.notes.sources.settings import settings_for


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
    excluded: list[Path] = field(default_factory=list)

    def check(
        self, processes: int, progress: Callable[[int, int], None] = lambda done, total: None
    ) -> list[Checked]:
        """Return the outcome for each document, in order."""
        return run_all(self.jobs, processes, progress)

    def report(self, checked: Sequence[Checked]) -> Report:
        """Return the one report on all the documents."""
        return sum(
            (one.report for one in checked), Report(errors=tuple(dict.fromkeys(self.errors)))
        )


def plan(
    paths: Sequence[Path],
    read_input: Callable[[], bytes] = bytes,
    uses_cache: bool = False,
    explains: bool = False,
) -> Run:
    """Find the files, the notes in the folders, and for `-` standard input."""
    run, settings_of = Run(), memoized(settings_for)
    jobs: dict[Path, tuple[Job, Sequence[Path]]] = {}
    for path in find_notes(paths, run.errors):
        try:
            settings = settings_of(path.parent)
            if path == STANDARD_INPUT:
                job = Job(Path("<stdin>"), read_input(), settings, False, explains)
            elif settings.excludes(path):
                run.excluded.append(path)
                continue
            else:
                job = Job(path, read_bytes(path), settings, uses_cache, explains)
            jobs.setdefault(path.resolve(), (job, job.inputs))
        except InputError as error:
            run.errors.append(str(error))
        except (OSError, RuntimeError) as error:  # such as a loop of symbolic links
            run.errors.append(f"{path}: cannot read it: {error}")
    # A file that another inputs is checked there, with its macros and hypotheses.
    included: set[Path] = set()
    for path, (_, inputs) in sorted(jobs.items(), key=lambda item: -len(item[1][1])):
        if path not in included:
            included.update(inputs)
    run.jobs = [job for path, (job, _) in jobs.items() if path not in included]
    return run
