"""Turning a file's bytes into text, and replacing a file without risking what it holds."""

from __future__ import annotations

import hashlib
import json
import os
import re
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from theorykit.errors import InputError

_SIGNATURES = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "a workbook",
    b"PAR1\x15": "a Parquet file",
    b"\x1f\x8b": "compressed",
    b"%PDF-": "a PDF",
    b"\x89PNG": "an image",
}
_PADDING = "\0\x1a"  # at the end of a file; the second is DOS's end-of-file mark
_STRAY = re.compile("[\udc80-\udcff]")  # how Python holds a byte that is not UTF-8


class Change(NamedTuple):
    """Text to put in place of the characters from one offset up to another."""

    start: int
    stop: int
    text: str


@dataclass(frozen=True)
class Decoded:
    """A file's text, with its line ends as they were. `exact` encodes to the file's very bytes."""

    text: str
    exact: str
    encoding: str

    def changed(self, changes: Iterable[Change]) -> bytes:
        r"""Return the file with some changes to its text, and every other byte as it was.

        >>> decode("é = 1".encode("cp1252"), "a.md", "").changed([Change(4, 5, "½")])
        b'\xe9 = \xbd'
        """
        lead = len(self.exact) - len(self.exact.lstrip("\ufeff"))
        rest, count = _STRAY.subn("", self.exact)
        encoding = "cp1252" if count and rest.isascii() else self.encoding
        parts, at = [], 0
        for start, stop, text in sorted(changes):
            try:
                new = text.encode(encoding).decode(self.encoding, "surrogateescape")
            except UnicodeEncodeError as error:
                lacked = error.object[error.start]
                raise InputError(f"{encoding} has no {lacked!r}; save the file as UTF-8") from None
            parts += [self.exact[at : lead + start], new]
            at = lead + stop
        return "".join([*parts, self.exact[at:]]).encode(self.encoding, "surrogateescape")


def decode(data: bytes, file: str, remedy: str) -> Decoded:
    r"""Return the text of UTF-8, UTF-16 or UTF-32 bytes. An error ends with `remedy`.

    A byte that is not UTF-8 is the character that it is in cp1252, whether the whole file was saved
    so or one word was pasted in.

    >>> decode(b"2 \xc3\x97 3, it\x92s 6", "a.md", "").text
    '2 × 3, it’s 6'
    """
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"{file} is {kind}, a binary file; {remedy}")
    encoding = json.detect_encoding(data).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):  # these would not give back the byte order as it was
        encoding += "-le" if data.startswith(b"\xff") else "-be"
    try:
        exact = data.decode(encoding, "surrogateescape" if encoding == "utf-8" else "strict")
    except UnicodeDecodeError as error:
        fault = f"byte {error.start + 1} is not {encoding.upper()}"
        raise InputError(f"{file} is cut short or binary: {fault}; {remedy}") from None
    text = exact.lstrip("\ufeff").rstrip(_PADDING)
    if "\0" in text:
        raise InputError(f"{file} is not plain text, and may be binary; {remedy}")

    def character(stray: re.Match[str]) -> str:
        byte = stray.group().encode(errors="surrogateescape")
        if found := byte.decode("cp1252", "ignore"):
            return found
        line = text.count("\n", 0, stray.start()) + 1
        raise InputError(
            f"{file} is binary, or in an encoding that is not read: line {line} has the byte "
            f"0x{byte.hex()}, which is neither UTF-8 nor cp1252; save it as UTF-8"
        )

    return Decoded(text if text.isascii() else _STRAY.sub(character, text), exact, encoding)


def digest(*parts: str | bytes) -> str:
    """Return 32 hexadecimal digits that identify a sequence of texts and bytes.

    >>> digest("a", "b") == digest("a", b"b") != digest("ab")
    True
    """
    found = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        found.update(b"%d:" % len(data))
        found.update(data)
    return found.hexdigest()[:32]


def replace_file(path: str | os.PathLike[str], content: bytes) -> None:
    """Write a file whole or not at all. An existing file keeps its owner, mode and links."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # such as /dev/stdout
            Path(path).write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}; nothing was saved") from None


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".theorykit-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            can_stand_in = not target.exists() or _takes_after(draft, target)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if can_stand_in:
            draft.replace(target)
        else:  # the draft stays until this is done, so that a crash leaves one whole copy
            _overwrite(target, content)
    finally:
        draft.unlink(missing_ok=True)


def _takes_after(draft: Path, target: Path) -> bool:
    """Give a draft the owner and mode of a file. Return whether it can then take its place.

    It cannot if the file has hard links, or an owner to whom the draft cannot be given.
    """
    target.open("ab").close()  # a read-only file is refused, though its folder is not
    old = target.stat()
    with suppress(OSError, AttributeError):  # Windows has no chown
        os.chown(draft, old.st_uid, old.st_gid)
    shutil.copymode(target, draft)
    new = draft.stat()
    return old.st_nlink == 1 and (new.st_uid, new.st_gid) == (old.st_uid, old.st_gid)


def _overwrite(target: Path, content: bytes) -> None:
    def write(data: bytes) -> None:
        with target.open("r+b") as file:
            file.write(data)
            file.truncate()
            os.fsync(file.fileno())

    before = target.read_bytes()
    try:
        write(content)
    except BaseException:
        write(before)
        raise
