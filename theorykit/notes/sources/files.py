"""Finds the notes in folders, and reads their text, whatever editor saved it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from theorykit import files
from theorykit.errors import InputError, LimitError

MAX_BYTES = 200_000_000  # generous, since notebooks hold their plots
STANDARD_INPUT = Path("-")

MARKDOWN = (".md", ".markdown", ".mdx", ".qmd", ".rmd", ".myst")
TEX = (".tex", ".ltx")
SUFFIXES = (*MARKDOWN, *TEX, ".rst", ".ipynb")
REMEDY = "give Markdown, LaTeX, reStructuredText or a notebook"
_NOT_NOTES = ("node_modules", "site-packages", "__pycache__", "_build", "_site", "venv")


def find_notes(paths: Sequence[Path], errors: list[str]) -> Iterator[Path]:
    """Yield each path that is no folder, and the notes under each that is."""
    for path in dict.fromkeys(paths):
        if path == STANDARD_INPUT or not os.path.isdir(path):
            yield path
        elif found := list(_notes_in(path, errors)):
            yield from found
        else:
            errors.append(f"{path}: there is no Markdown, LaTeX or notebook file in this folder")


def _notes_in(folder: Path, errors: list[str]) -> Iterator[Path]:
    """Yield the notes under a folder, in order, but not in hidden folders or those tools fill."""

    def complain(error: OSError) -> None:
        errors.append(f"{error.filename}: cannot read it: {error.strerror}")

    for parent, folders, names in os.walk(folder, onerror=complain):
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f not in _NOT_NOTES)
        for name in sorted(names):
            if not name.startswith(".") and name.lower().endswith(SUFFIXES):
                yield Path(parent, name)


def read_bytes(path: Path) -> bytes:
    """Return the bytes of a file, up to one more than the limit, or raise an error naming it."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None


def read_text(path: Path) -> str:
    """Return the text of a file, or raise an error that names it."""
    return decode(read_bytes(path), str(path))


def decode(data: bytes, file: str) -> str:
    r"""Return text with `\n` for line ends, from UTF-8, UTF-16, UTF-32 or cp1252.

    >>> decode("é\r\n".encode("cp1252"), "a.md") == decode("é\n".encode("utf-16-le"), "a.md")
    True
    """
    if len(data) > MAX_BYTES:
        raise LimitError(f"{file}: it is over {MAX_BYTES // 10**6} MB, which is the limit")
    return with_newlines(files.decode(data, file, REMEDY).text)


def with_newlines(text: str) -> str:
    r"""Return the text with `\n` for every line end."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
