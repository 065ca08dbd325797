"""Loads a document, with whatever it brings in, as a tree of blocks."""

from __future__ import annotations

import re
from pathlib import Path

from theorykit.notes.sources.builder import Builder
from theorykit.notes.sources.document import Document
from theorykit.notes.sources.files import MARKDOWN, SUFFIXES, TEX
from theorykit.notes.sources.inputs import Include, Inputs
from theorykit.notes.sources.markdown.notebook import markdown_cells
from theorykit.notes.sources.places import Source
from theorykit.notes.sources.settings import Settings
from theorykit.notes.sources.site import Site, site_of
from theorykit.notes.sources.tex.project import Project, read_project

_LOOKS_LIKE_TEX = re.compile(
    r"^[ \t]*(?:\\(?:documentclass|section|chapter|input)\b|\\begin\{document\}|%+\s*theorykit:)",
    re.MULTILINE,
)


def load(text: str, path: Path, settings: Settings) -> Document:
    r"""Return the document whose main file has this text. The suffix, or else its look, tells how.

    >>> [theorem] = load("**Lemma 1.** $x = x$", Path("a.md"), Settings(Path())).blocks
    >>> theorem.kind.value, theorem.name, theorem.blocks[0].parts[0].latex
    ('theorem', 'Lemma 1', 'x = x')
    """
    document, source = Document(path, settings), Source(str(path), text)
    suffix = _format(text, path)
    if suffix in TEX:
        builder = read_project(document, source)
    else:
        pages = list(markdown_cells(text, str(path))) if suffix == ".ipynb" else [source]
        reader = _Pages(document, site_of(document, pages), suffix == ".rst")
        for page in pages:
            reader.read(page)
        builder = reader.builder
    document.blocks = builder.finish()
    document.warnings += builder.warnings
    return document


def _format(text: str, path: Path) -> str:
    if path.suffix.lower() in SUFFIXES:
        return path.suffix.lower()
    if re.match(r'\s*\{\s*"', text):
        return ".ipynb"
    return ".tex" if _LOOKS_LIKE_TEX.search(text) and "<!--" not in text else ".md"


class _Pages:
    """Reads Markdown or reStructuredText, and the files that it includes."""

    def __init__(self, document: Document, site: Site, is_rst: bool) -> None:
        self.document, self.site, self.is_rst = document, site, is_rst
        self.builder = Builder({**site.macros, **document.project_macros})
        self.inputs = Inputs(document, document.path.parent)

    def read(self, source: Source) -> None:
        self.document.sources.append(source)
        with self.inputs.reading(Path(source.file)):
            if self.is_rst:  # each format's parser is slow to import
                from theorykit.notes.sources.rst import read_rst

                read_rst(source, self.builder, self.include, self.site.default_role)
            else:
                from theorykit.notes.sources.markdown.inline import read_markdown

                read_markdown(source, self.builder, self.include, self.site.is_jekyll)

    def include(self, include: Include) -> None:
        if include.name.startswith("/"):
            include = Include(
                include.place, include.name[1:], folder=str(self.site.folder.resolve())
            )
        suffixes = (".rst", ".inc") if self.is_rst else (*MARKDOWN, *TEX, ".sty")
        if (source := self.inputs.source(include, suffixes)) is None:
            return
        path = Path(source.file)
        self.document.inputs.append(path.resolve())
        if path.suffix.lower() in (*TEX, ".sty"):
            Project(self.document, self.builder, path.parent, source).read_chapter()
        else:
            self.read(source)
