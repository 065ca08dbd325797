"""Withdraws the fixes that would do harm beyond their own link, whether or not they are right."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from theorykit.errors import InputError
from theorykit.notes.finding import Edit, Finding
from theorykit.notes.running.report import Report
from theorykit.notes.sources.files import BRINGS_IN, SUFFIXES, is_main_file, notes_in, read_text
from theorykit.notes.sources.places import Source
from theorykit.notes.sources.settings import settings_for

_GRID_RULE = re.compile(r" *\+[-=+]+\+ *")
_SIMPLE_RULE = re.compile(r" *=+(?: +=+)+ *")
_UNDERLINE = re.compile(r"([!-/:-@\[-`{-~])\1{3,} *")


def held_back(report: Report, documents: Sequence[Path]) -> Report:
    """Return the report on some documents, with no `edit` that may not be made.

    Such a finding keeps its `fix` as a suggestion, and its reason says why it is left. A fix whose
    link another safe fix changes is no longer safe.
    """
    if not any(finding.edit for finding in report.results):
        return report
    from theorykit.notes.running.fixes import undisturbed

    guard = _Guard(report, documents)
    results = [guard.vetted(finding) for finding in report.results]
    kept = set(map(id, undisturbed(one for one in results if one.edit and one.fix_is_safe)))
    results = [
        replace(one, fix_is_safe=False) if one.fix_is_safe and id(one) not in kept else one
        for one in results
    ]
    return replace(report, results=tuple(results))


class _Guard:
    def __init__(self, report: Report, documents: Sequence[Path]) -> None:
        self.documents = documents
        self.real = cache(os.path.realpath)
        self.obstacle, self.includers = cache(self._obstacle), cache(_includers)
        self.main_of = cache(_main_and_inputs)
        self.sources = {(source.file, source.cell): source for source in report.sources}
        self.readings = Counter((self.real(one.file), one.cell) for one in report.sources)
        self.proposed = Counter(self._key(one) for one in report.results if one.edit)
        self.safe = Counter(self._key(one) for one in report.results if one.fix_is_safe)

    def _key(self, finding: Finding) -> tuple[object, ...]:
        return self.real(finding.file), finding.cell, finding.sign_column, finding.edit

    def vetted(self, finding: Finding) -> Finding:
        if finding.edit is None:
            return finding
        key, readings = self._key(finding), self.readings[self.real(finding.file), finding.cell]
        edit: Edit | None = finding.edit
        obstacle = self.obstacle(finding.file)
        if not obstacle and self.proposed[key] < readings:
            obstacle = "the line is also input where this is not its fix"
        if not obstacle and finding.file.lower().endswith(".rst"):
            edit = _keeping_shape(finding.edit, self.sources[finding.file, None])
            obstacle = "" if edit else "its table or heading has no room for it"
        if obstacle:
            reason = f"{finding.reason}; --fix leaves it, since {obstacle}"
            return replace(finding, edit=None, fix_is_safe=False, reason=reason)
        return replace(finding, edit=edit, fix_is_safe=self.safe[key] >= max(readings, 1))

    def _obstacle(self, file: str) -> str:
        """Return why a file may not be written to at all, if it may not."""
        path = Path(file)
        try:
            settings = settings_for(path.parent)
            if settings.excludes(path) or settings_for(path.resolve().parent).excludes(path):
                return "the file is excluded"
            if link := _link_out(path):
                return f"{link} is a link out of the project"
            other = self._other_document(path, settings.root)
        except InputError as error:
            return str(error)
        return f"{other} also inputs the file, and is not being checked" if other else ""

    def _other_document(self, path: Path, root: Path) -> str | None:
        """Return a document of the project that inputs a file, and is none of those checked."""
        if not path.is_file() or path.suffix == ".ipynb" or is_main_file(read_text(path)):
            return None
        checked = {document.resolve() for document in self.documents}
        # Loading is slow, so only the files that name it, or name one that does, are loaded.
        suspects, others = [path.resolve()], dict(self.includers(root))
        for named in suspects:
            naming = [other for other, lines in others.items() if named.stem in lines]
            suspects += naming
            others = {other: lines for other, lines in others.items() if other not in naming}
        for suspect in suspects[1:]:
            if suspect not in checked and (str(suspect), None) not in self.readings:
                main, inputs = self.main_of(suspect)
                is_shared = path.resolve() in inputs and main not in checked
                if is_shared and all(self.main_of(one)[0] != main for one in checked & {*suspects}):
                    return os.path.relpath(main)
        return None


def _includers(root: Path) -> dict[Path, str]:
    """Return the lines that may bring in a file, for each file of a project that has any."""
    found = {}
    for path in notes_in(root, []):
        if path.suffix.lower() in SUFFIXES and path.suffix != ".ipynb" and path.is_file():
            with suppress(InputError):
                if lines := list(filter(BRINGS_IN.search, read_text(path).split("\n"))):
                    found[path.resolve()] = "\n".join(lines)
    return found


def _main_and_inputs(path: Path) -> tuple[Path, Sequence[Path]]:
    """Return the main file of the document that a file is or belongs to, and the file's inputs."""
    from theorykit.notes.sources.documents import load

    with suppress(InputError):
        document = load(read_text(path), path, settings_for(path.parent))
        return (document.main or path).resolve(), document.inputs
    return path, ()


def _link_out(path: Path) -> Path | None:
    """Return the symbolic link by which a path leaves its project, if there is one."""
    for link in filter(os.path.islink, (path, *path.parents)):
        root = settings_for(link.parent).root
        is_project = link == path or any((root / x).exists() for x in (".git", "pyproject.toml"))
        if is_project and not link.resolve().is_relative_to(root):
            return link
    return None


def _keeping_shape(edit: Edit, source: Source) -> Edit | None:
    """Return an edit of reStructuredText that moves no column of a table, if there is room."""
    line, start, stop = source.line(edit.line), edit.column - 1, edit.end_column - 1
    growth = len(edit.text) - (stop - start)
    if _UNDERLINE.fullmatch(below := source.line(edit.line + 1)):
        return edit if len(line.rstrip()) + growth <= len(below.rstrip()) else None
    end = _end_of_cell(source, edit.line, stop)
    if end is None:
        return edit
    cell = (edit.text + line[stop:end].rstrip()).ljust(end - start)
    if edit.end_line != edit.line or "\n" in cell or len(cell) > end - start:
        return None
    if growth == 0:
        return edit
    is_last = len(line) <= end
    return replace(
        edit, end_column=min(end, len(line)) + 1, text=cell.rstrip() if is_last else cell
    )


def _end_of_cell(source: Source, number: int, column: int) -> int | None:
    """Return the column, from 0, before which the cell at a place must end. None if it need not."""
    line = source.line(number)
    for above in range(number - 1, 0, -1):
        rule = source.line(above)
        is_closing = not source.line(above + 1).strip()
        if _GRID_RULE.fullmatch(rule):
            if is_closing or not line.lstrip().startswith("|"):
                return None
            corners = (at for at in range(column, len(rule)) if rule[at] == "+")
            return next((at for at in corners if line[at : at + 1] == "|"), column)
        if _SIMPLE_RULE.fullmatch(rule):
            next_column = rule.find(" =", column)
            return None if is_closing or next_column < 0 else next_column
    return None
