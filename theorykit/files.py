"""Turning a file's bytes into text, and replacing a file without risking what it holds."""

from __future__ import annotations

import hashlib
import os
import re
import secrets
import shutil
from dataclasses import dataclass
from pathlib import Path

from theorykit.errors import InputError

#: In order of preference. `utf_16` and `utf_32` are the forms with a byte order mark.
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_SIGNATURES = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "a workbook",
    b"PAR1\x15": "a Parquet file",
    b"\x1f\x8b": "compressed",
    b"%PDF-": "a PDF",
    b"\x89PNG": "an image",
}
_SAMPLE = 4_000  # characters by which two readings of a file are compared
_PADDING = "\0\x1a"  # at the end of a file; the second is DOS's end-of-file mark


@dataclass(frozen=True)
class Decoded:
    """A file's text, with its line ends as they were, and the way it was encoded."""

    text: str
    encoding: str
    byte_order_mark: bool

    def encode(self, text: str) -> bytes:
        r"""Return other text, encoded as this was.

        >>> decode("é = 1".encode("cp1252"), "a.md", "").encode("é = 2")
        b'\xe9 = 2'
        """
        try:
            return ("\ufeff" * self.byte_order_mark + text).encode(self.encoding)
        except UnicodeEncodeError as error:
            raise InputError(
                f"{self.encoding} has no {error.object[error.start]!r}; save the file as UTF-8"
            ) from None


def decode(data: bytes, file: str, remedy: str) -> Decoded:
    """Return the text of UTF-8, UTF-16, UTF-32 or cp1252 bytes. An error ends with `remedy`."""
    from charset_normalizer import from_bytes

    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"{file} is {kind}, a binary file; {remedy}")
    # The library ranks readings by their likeness to prose, and so takes short UTF-8 formulas
    # and tables for UTF-16 or cp1252. It is asked for every valid reading instead.
    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False
    )
    best = max(
        readings, key=lambda r: (_plainness(str(r)), -_ENCODINGS.index(r.encoding)), default=None
    )
    text = "" if best is None else str(best).lstrip("\ufeff").rstrip(_PADDING)
    # Nearly any bytes are valid UTF-16 or cp1252, so those readings must hold some ASCII.
    if best is None or "\0" in text or (text and _plainness(text) < (best.encoding != "utf_8")):
        raise InputError(
            f"{file} is not plain UTF-8, UTF-16 or cp1252 text, and may be binary; {remedy}"
        )
    order = "_le" if data.startswith(b"\xff") else "_be"
    return Decoded(text, best.encoding + order * (best.encoding in ("utf_16", "utf_32")), best.bom)


def _plainness(text: str) -> int:
    """Return the number of ordinary ASCII characters, less that of control characters."""
    ordinary = re.findall(r"[ -~\s]", text[:_SAMPLE], re.ASCII)
    return len(ordinary) - len(re.findall(r"[\x00-\x08\x0e-\x19]", text[:_SAMPLE]))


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
    """Write a file whole or not at all. An existing file keeps its permissions and symlinks."""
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
            if target.exists():
                target.open("ab").close()  # a read-only file is refused, though its folder is not
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
