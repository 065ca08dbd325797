"""Reads a LaTeX document across its files, and a chapter in the setting of its main file."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from theorykit.errors import InputError
from theorykit.notes.sources.builder import Builder
from theorykit.notes.sources.document import Document
from theorykit.notes.sources.files import BRINGS_IN, TEX, is_main_file
from theorykit.notes.sources.inputs import Include, Inputs
from theorykit.notes.sources.places import Source
from theorykit.notes.sources.tex.declarations import TexState
from theorykit.notes.sources.tex.reader import read_tex

MAX_CANDIDATES = 20  # main files that are tried for one chapter

_PACKAGES = (".sty", ".cls")
#: What `\input` reads. Any other file may hold what its owner would not want on a page.
_READ = (*TEX, *_PACKAGES, ".def", ".inc", ".bbl", ".tikz", ".pgf", ".pdf_tex", ".pdf_t", ".tab")
#: How a subfile, or a comment for editors, names the main file.
_NAMED_MAIN = re.compile(
    r"(?im)^[ \t]*(?:%+ *! *TEX root *= *(\S.*?) *$|\\documentclass\s*\[(.{1,200}?)\]\s*\{subfiles)"
)
_DECLARES = re.compile(
    r"\\(?:[gex]?def|let|(?:re)?new(?!line|page)\w+|(?:New|Renew|Declare)\w+)(?![A-Za-z])"
)


def read_project(document: Document, source: Source) -> Builder:
    """Return a builder that has been told what a LaTeX file and its inputs hold."""
    named = _named_main(document, source)
    for main in [named] if named else _candidates(document, source):
        project = Project(document, Builder(document.project_macros), main.parent, source)
        with suppress(InputError):  # the main file's faults are not the chapter's
            project.read_for_context(document.read(main))
        if named and not project.has_found_chapter:
            project.read_chapter()
        if project.has_found_chapter:
            document.main = main
            return project.state.builder
    project = Project(document, Builder(document.project_macros), document.path.parent, source)
    project.read_chapter()
    return project.state.builder


def _named_main(document: Document, source: Source) -> Path | None:
    if match := _NAMED_MAIN.search(source.text):
        name = (match[1] or match[2]).strip()
        include = Include(source.place(match.start()), name, optional=True)
        with suppress(InputError):
            main = Inputs(document, document.path.parent).locate(include, TEX, ".tex")
            return None if main and main.resolve() == document.path.resolve() else main
    return None


def _candidates(document: Document, source: Source) -> Iterator[Path]:
    """Yield the main files that may input a file, from its folder up to the project's root."""
    if is_main_file(source.text) or not os.path.isfile(document.path):
        return
    texts = {}
    for folder in document.folders():
        for path in document.main_files(folder):
            with suppress(InputError):
                texts[path] = document.read(path).text
    found = [path for path, text in texts.items() if BRINGS_IN.search(text)]
    yield from sorted(found, key=lambda x: document.path.stem not in texts[x])[:MAX_CANDIDATES]


class Project:
    """Follows the inputs of LaTeX files. Only the `chapter`, and what it inputs, is checked."""

    def __init__(
        self, document: Document, builder: Builder, folder: Path, chapter: Source | None = None
    ) -> None:
        self.document, self.inputs, self.chapter = document, Inputs(document, folder), chapter
        self.state = TexState(builder, self._include)
        self.has_found_chapter = False

    def read_for_context(self, source: Source) -> None:
        """Read a file for its declarations alone."""
        self._read(source, in_context=True)

    def read_chapter(self) -> None:
        """Read the chapter by itself."""
        self.state.in_preamble = False
        if self.chapter:
            self._read(self.chapter, in_context=False)

    def _read(self, source: Source, in_context: bool, moves: bool = False) -> None:
        self.has_found_chapter |= source is self.chapter
        if not in_context:
            self.document.sources.append(source)
        outer, self.state.in_context = self.state.in_context, in_context
        try:
            with self.inputs.reading(Path(source.file), moves):
                read_tex(source, self.state)
        except InputError as error:
            if in_context:
                raise
            self.document.errors.append(str(error))
        finally:
            self.state.in_context = outer

    def _include(self, include: Include) -> None:
        in_context = self.state.in_context
        source = self.inputs.source(include, _READ, ".tex", is_quiet=in_context)
        if source is None:
            return
        path, moves = Path(source.file), bool(include.folder)
        if self.chapter and path.resolve() == self.document.path.resolve():
            self._read(self.chapter, False, moves)
        elif path.suffix not in _PACKAGES and not in_context:
            self.document.inputs.append(path.resolve())
            self._read(source, False, moves)
        elif (
            self.state.in_preamble
            or path.suffix in _PACKAGES
            or BRINGS_IN.search(source.text)
            or _DECLARES.search(source.text)
        ):  # most chapters declare nothing, and need not be read for the sake of another
            self._read(source, True, moves)
