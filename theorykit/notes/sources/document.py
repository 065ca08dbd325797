"""A document: its tree of blocks, and all that was read to make it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from theorykit.files import digest
from theorykit.notes.sources.blocks import Block
from theorykit.notes.sources.files import decode, fingerprint, main_files, read_bytes
from theorykit.notes.sources.macros import Macro, macros_from
from theorykit.notes.sources.places import Source
from theorykit.notes.sources.settings import Settings


@dataclass
class Document:
    """The blocks of a file and its inputs, and what went wrong in loading them.

    `sources` are the texts that are checked, one for each time that it is read, and `inputs` the
    other files among them. A chapter has the `main` file that inputs it. `consulted` has the
    `fingerprint` of every other path on which the blocks depend. After a warning, such as of a
    missing input, the rest is read.
    """

    path: Path
    settings: Settings
    main: Path | None = None
    blocks: list[Block] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    inputs: list[Path] = field(default_factory=list)
    consulted: dict[str, str] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def project_macros(self) -> Mapping[str, Macro]:
        """The macros that the settings define."""
        return macros_from(self.settings.macros)

    def folders(self) -> list[Path]:
        """Return the folders from the document's own up to the project's root."""
        found, folder = [], self.path.parent
        for _ in self.path.resolve().parents:
            if folder.resolve().is_relative_to(self.settings.root):
                found.append(folder)
            folder = Path(os.path.normpath(folder / ".."))
        return found

    def has(self, path: Path) -> bool:
        """Return whether a file exists. If not, the document depends on its being absent."""
        if not (exists := os.path.isfile(path)):
            self.consulted[str(path)] = fingerprint(path)
        return exists

    def read(self, path: Path) -> Source:
        """Return the text of a file, on which the document then depends."""
        data = read_bytes(path)
        self.consulted[str(path)] = digest(data)
        return Source(str(path), decode(data, str(path)))

    def main_files(self, folder: Path) -> list[Path]:
        """Return the main LaTeX files in a folder, on whose names the document then depends."""
        self.consulted[str(folder)] = fingerprint(folder)
        return main_files(folder)
