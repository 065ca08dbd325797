"""Turns a file's bytes into text, whatever editor saved it."""

from __future__ import annotations

from pathlib import Path

from theorykit import files
from theorykit.errors import InputError, LimitError

MAX_BYTES = 200_000_000  # generous, since notebooks hold their plots


def read_text(path: Path) -> str:
    """The text of a file, or an error that names it."""
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None


def decode(data: bytes, file: str) -> str:
    r"""Text with `\n` for line ends, from UTF-8, UTF-16, UTF-32 or cp1252.

    >>> decode("é\r\n".encode("cp1252"), "a.md") == decode("é\n".encode("utf-16-le"), "a.md")
    True
    """
    if len(data) > MAX_BYTES:
        raise LimitError(f"{file}: it is over {MAX_BYTES // 10**6} MB, which is the limit")
    text = files.decode(data, file, "give Markdown, LaTeX or a notebook").text
    return text.replace("\r\n", "\n").replace("\r", "\n")
