"""Finds the files that a document brings in, and refuses those that it may not read."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from theorykit.errors import InputError
from theorykit.notes.sources.document import Document
from theorykit.notes.sources.places import Place, Source

MAX_INPUTS = 1_000  # of one document
MAX_INPUT_DEPTH = 30


@dataclass(frozen=True)
class Include:
    r"""A file that another brings in.

    An `optional` one, such as a package, need not be in the project. `folder` is that of an
    `\import`.
    """

    place: Place
    name: str
    optional: bool = False
    folder: str = ""


class NotRead(InputError):
    """An input that is passed over, with a warning."""


class Inputs:
    """The files of one document that are being read, and the folders where others are sought."""

    def __init__(self, document: Document, folder: Path) -> None:
        self.document = document
        self._trail: list[Path] = []  # each is input by the one before
        self._folders = [folder]  # the last is tried first
        self._count = 0

    @contextmanager
    def reading(self, path: Path, moves: bool = False) -> Iterator[None]:
        """Note that a file is being read. If it `moves`, inputs are sought in its folder first."""
        outer = self._trail, self._folders
        self._trail, self._folders = [*self._trail, path], self._folders + [path.parent] * moves
        try:
            yield
        finally:
            self._trail, self._folders = outer

    def source(
        self, include: Include, suffixes: Collection[str], usual: str = "", is_quiet: bool = False
    ) -> Source | None:
        """Return the text of an input. If there is none the document says why, unless quiet."""
        try:
            path = self.locate(include, suffixes, usual)
            return self.document.read(path) if path else None
        except InputError as error:
            faults = self.document.warnings if isinstance(error, NotRead) else self.document.errors
            if not is_quiet:
                faults.append(f"{include.place}: {error}")
            return None

    def locate(self, include: Include, suffixes: Collection[str], usual: str = "") -> Path | None:
        """Return the file that an input names: beside the main file, or the one that names it.

        It has one of `suffixes`, and the `usual` one may be left out of its name.
        """
        name, root = os.path.join(include.folder, include.name), self.document.settings.root
        if "\\" in name or "\0" in name:
            if include.optional:
                return None
            raise NotRead(f"cannot tell which file {name} is, so it is not checked")
        names = [name] if Path(name).suffix in suffixes else dict.fromkeys([name + usual, name])
        folders = [*reversed(self._folders), *(path.parent for path in self._trail[-1:])]
        paths = [Path(os.path.normpath(folder / n)) for folder in folders for n in names]
        inside = [path for path in paths if Path(os.path.realpath(path)).is_relative_to(root)]
        path = next(filter(self.document.has, inside), None)
        if path is None and include.optional:
            return None
        if not inside or (path is None and any(map(os.path.islink, set(paths) - set(inside)))):
            raise InputError(
                f"{name} is outside the project's folder, {root}, and is not read; to read it, "
                "put a pyproject.toml with [tool.theorykit] in a folder that holds both files"
            )
        if path is None:
            raise NotRead(f"cannot find {inside[-1] if Path(name).suffix else inside[0]}")
        real = path.resolve()
        if real.suffix.lower() not in suffixes or self._is_hidden(real):
            raise NotRead(
                f"{path} is hidden, or is not a source file by its suffix; it is not read"
            )
        if real in (file.resolve() for file in self._trail):
            if include.optional:
                return None
            cycle = " -> ".join(map(str, (*self._trail, path)))
            raise InputError(f"the inputs form a cycle: {cycle}")
        self._count += 1
        if self._count > MAX_INPUTS or len(self._trail) > MAX_INPUT_DEPTH:
            raise InputError(
                f"{path} is past the limit of {MAX_INPUTS} inputs, {MAX_INPUT_DEPTH} deep"
            )
        return path

    def _is_hidden(self, path: Path) -> bool:
        """Return whether a file is hidden, or is in a hidden folder that the document is not in."""
        shared = self.document.path.resolve().parents
        own = (part for part in (path, *path.parents) if part not in shared)
        return any(part.name.startswith(".") for part in own)
