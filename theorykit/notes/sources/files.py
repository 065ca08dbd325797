"""Finds the notes in folders, and reads their text, whatever editor saved it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from theorykit import files
from theorykit.errors import InputError, LimitError

MAX_BYTES = 200_000_000  # generous, since notebooks hold their plots
STANDARD_INPUT = Path("-")

MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd", ".jmd", ".myst")
TEX = (".tex", ".ltx", ".latex", ".rnw")
SUFFIXES = (*MARKDOWN, *TEX, ".rst", ".ipynb")
#: Formats that people write notes in, and that are not read.
OTHER_FORMATS = {
    ".typ": "Typst",
    ".org": "Org",
    ".adoc": "AsciiDoc",
    ".asciidoc": "AsciiDoc",
    ".lyx": "LyX",
    ".tm": "TeXmacs",
    ".texi": "Texinfo",
    ".textile": "Textile",
    ".wiki": "MediaWiki",
    ".mediawiki": "MediaWiki",
    ".docx": "Word",
    ".odt": "OpenDocument",
}
REMEDY = "give Markdown, LaTeX, reStructuredText or a notebook"
#: What a file must have to bring in another: a command, or the mark of another format.
BRINGS_IN = re.compile(
    r"\\[A-Za-z]{0,20}(?:[iI]nput|[iI]nclude(?!graphics)|import|subfile)"
    r"|[<{.%]\s{0,9}include|-8<-"
)

_NOT_NOTES = ("node_modules", "site-packages", "__pycache__", "_build", "_site", "venv")
_STARTS_A_DOCUMENT = re.compile(
    r"^[^%\n]*\\(?:documentclass(?![^\n]*\{subfiles\})|begin\{document\})", re.MULTILINE
)


def notes_in(folder: Path, errors: list[str]) -> Iterator[Path]:
    """Yield the notes of any format under a folder, and its links to folders, not entered.

    Hidden files and folders are passed over, and so are the folders that tools fill.
    """

    def complain(error: OSError) -> None:
        errors.append(f"{error.filename}: cannot read it: {error.strerror}")

    for parent, folders, names in os.walk(folder, onerror=complain):
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f not in _NOT_NOTES)
        for name in sorted(names):
            if not name.startswith(".") and name.lower().endswith((*SUFFIXES, *OTHER_FORMATS)):
                yield Path(parent, name)
        yield from filter(os.path.islink, (Path(parent, name) for name in folders))


def is_main_file(text: str) -> bool:
    """Return whether a LaTeX text is a whole document, and not a part that another inputs."""
    return "document" in text and _STARTS_A_DOCUMENT.search(text) is not None


def main_files(folder: Path) -> list[Path]:
    """Return the LaTeX files in a folder that are whole documents."""
    found = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.lower().endswith(TEX) and entry.is_file(follow_symlinks=False):
                status = entry.stat()
                if _is_main(os.path.abspath(entry), status.st_mtime_ns, status.st_size):
                    found.append(folder / entry.name)
    return sorted(found)


@lru_cache(4096)  # each chapter asks about all the others
def _is_main(path: str, *version: int) -> bool:
    with suppress(InputError):
        return is_main_file(read_text(Path(path)))
    return False


def fingerprint(path: Path) -> str:
    """Return the digest of a file, or of the names of a folder's main files; else nothing."""
    if os.path.isdir(path):
        return files.digest("folder", *(file.name for file in main_files(path)))
    with suppress(InputError):
        return files.digest(read_bytes(path)) if os.path.isfile(path) else ""
    return ""


def read_bytes(path: Path) -> bytes:
    """Return the bytes of a file, or raise an error that names it."""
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
