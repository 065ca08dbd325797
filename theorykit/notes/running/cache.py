"""Keeps what was found about each document, in one file for each under the user's cache folder.

A record holds the document's report, which serves while nothing that it read has changed, and the
prover's answers, which serve for any question that is asked again. The answers are pickled apart,
so that an unchanged document costs neither their loading nor the prover's.
"""

from __future__ import annotations

import hashlib
import os
import pickle
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

import theorykit
from theorykit.errors import InputError
from theorykit.files import replace_file
from theorykit.notes.running.report import Report
from theorykit.notes.sources.files import read_text

_KEPT_FOR = 30 * 24 * 3600  # seconds since a record was written
_SUFFIX = ".record"


@dataclass(frozen=True)
class Record:
    """A document's report, what that depends on, and the pickled answers that gave it.

    `fingerprint` is the digest of the main file and its settings. `included` names each other file
    that was read, with the digest of its text; `missing` were looked for and not found.
    """

    report: Report
    answers: bytes
    fingerprint: bytes = b""
    inputs: tuple[Path, ...] = ()
    included: tuple[tuple[str, bytes], ...] = ()
    missing: tuple[Path, ...] = ()

    def is_current(self, fingerprint: bytes) -> bool:
        """Return whether checking the document again would give the same report."""
        try:
            return (
                fingerprint == self.fingerprint
                and not self.report.errors
                and not any(map(os.path.isfile, self.missing))
                and all(digest(read_text(Path(file))) == known for file, known in self.included)
            )
        except InputError:
            return False


def digest(*parts: str | bytes) -> bytes:
    """Return a digest of some texts and bytes."""
    encoded = (x.encode(errors="surrogatepass") if isinstance(x, str) else x for x in parts)
    return hashlib.sha256(b"".join(hashlib.sha256(x).digest() for x in encoded)).digest()


def folder() -> Path:
    """Return where the records are: in THEORYKIT_CACHE if that is set."""
    return Path(os.environ.get("THEORYKIT_CACHE") or user_cache_path("theorykit"))


def recall(path: Path) -> Record | None:
    """Return the record of a document, unless it is absent, damaged or of another version."""
    with suppress(OSError):
        data = _file(path).read_bytes()
        seal, content = data[: len(_version())], data[len(_version()) :]
        if seal == digest(_version(), content):
            record: Record = pickle.loads(content)
            return record
    return None


def keep(path: Path, record: Record) -> None:
    """Write the record of a document, if that can be done."""
    content = pickle.dumps(record)
    with suppress(OSError, InputError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(_file(path), digest(_version(), content) + content)


def prune() -> None:
    """Delete the records that are over a month old."""
    with suppress(OSError):
        for file in folder().glob(f"*{_SUFFIX}"):
            if file.stat().st_mtime < time.time() - _KEPT_FOR:
                file.unlink()


def _file(path: Path) -> Path:
    return folder() / (digest(os.path.realpath(path)).hex()[:32] + _SUFFIX)


@cache
def _version() -> bytes:
    """Return a digest of this code, which unlike its version number changes with every edit."""
    files = sorted(Path(theorykit.__file__).parent.rglob("*.py"))
    return digest(sys.version, *(file.read_bytes() for file in files))
