"""Keeps what was found about each document, in one file for each under the user's cache folder.

A file has three lines: a seal, the document's record, and the answers that its judging remembered.
The record serves while nothing that the document read has changed, and the answers serve for any
question that is asked again. Both are JSON, so nothing in the cache can run.
"""

from __future__ import annotations

import json
import os
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

import theorykit
from theorykit.errors import InputError
from theorykit.files import digest, replace_file
from theorykit.notes import finding
from theorykit.notes.running.report import Report
from theorykit.notes.sources.files import fingerprint
from theorykit.notes.sources.places import Source

_KEPT_FOR = 30 * 24 * 3600  # seconds since a record was written
_MARK = b"theorykit cache "  # with which each of its files starts
_SUFFIX = ".checked"


@dataclass(frozen=True)
class Record:
    """A document's report, what that depends on, and as JSON the answers that gave it.

    `main` is the digest of the main file and its settings. `inputs` and `consulted` are those of
    the document.
    """

    report: Report
    answers: bytes
    main: str = ""
    inputs: tuple[Path, ...] = ()
    consulted: tuple[tuple[str, str], ...] = ()

    def is_current(self, main: str) -> bool:
        """Return whether checking the document again would give the same report."""
        return (
            main == self.main
            and not self.report.errors
            and all(fingerprint(Path(path)) == known for path, known in self.consulted)
        )


#: All that a record may be made of: containers, and the data classes and enums of a finding.
_MAKERS: Mapping[str, Callable[..., object]] = {
    "tuple": lambda *items: items,
    "dict": lambda *pairs: dict(pairs),
    "bytes": str.encode,
    "Path": Path,
    **{
        kind.__name__: kind
        for kind in (Record, Report, Source, *vars(finding).values())
        if isinstance(kind, type) and (is_dataclass(kind) or issubclass(kind, Enum))
    },
}


def folder() -> Path:
    """Return where the records are: in THEORYKIT_CACHE if that is set."""
    return Path(os.environ.get("THEORYKIT_CACHE") or user_cache_path("theorykit"))


def recall(path: Path) -> Record | None:
    """Return the record of a document, unless it is absent, damaged or of another version."""
    with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        seal, _, content = _file(path).read_bytes().partition(b"\n")
        if seal == _seal(content):
            text, _, answers = content.partition(b"\n")
            if isinstance(record := json.loads(text, object_hook=_made), Record):
                return replace(record, answers=answers)
    return None


def keep(path: Path, record: Record) -> None:
    """Write the record of a document, if that can be done."""
    text = json.dumps(_plain(replace(record, answers=b"")), separators=(",", ":"))
    content = text.encode() + b"\n" + record.answers
    with suppress(OSError, InputError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(_file(path), _seal(content) + b"\n" + content)


def prune() -> None:
    """Delete the records that are over a month old, and no file that the cache did not write."""
    for file in folder().glob("[0-9a-f]" * 32 + _SUFFIX):
        with suppress(OSError):
            if file.stat().st_mtime < time.time() - _KEPT_FOR:
                with file.open("rb") as opened:
                    is_own = opened.read(len(_MARK)) == _MARK
                if is_own:
                    file.unlink()


def _plain(value: object) -> object:
    """Return a value as JSON data. An object becomes the name of its maker, and the arguments.

    >>> _plain(Source("a.md", "text"))
    {'Source': ['a.md', 'text', None]}
    """
    name = type(value).__name__
    match value:
        case Enum() if name in _MAKERS:
            return {name: [value.value]}
        case None | str() | int() | float():
            return value
        case tuple():
            return {"tuple": [*map(_plain, value)]}
        case Mapping():
            return {"dict": [[_plain(key), _plain(item)] for key, item in value.items()]}
        case bytes():
            return {"bytes": [value.decode()]}
        case Path():
            return {"Path": [str(value)]}
    if not is_dataclass(value) or name not in _MAKERS:
        raise TypeError(f"the cache cannot hold a {name}")
    return {name: [_plain(getattr(value, field.name)) for field in fields(value)]}


def _made(data: dict[str, Any]) -> object:
    [(name, arguments)] = data.items()
    return _MAKERS[name](*arguments)


def _file(path: Path) -> Path:
    return folder() / (digest(os.path.realpath(path)) + _SUFFIX)


def _seal(content: bytes) -> bytes:
    return _MARK + digest(_version(), content).encode()


@cache
def _version() -> str:
    """Return a digest of this code, of Python's version, and of those of the installed packages.

    A package's version is in the name of its metadata folder, which is far quicker to list than
    the metadata is to read.
    """
    code = sorted(Path(theorykit.__file__).parent.rglob("*.py"))
    names = (name for place in sys.path if os.path.isdir(place) for name in os.listdir(place))
    packages = sorted({name for name in names if name.endswith((".dist-info", ".egg-info"))})
    return digest(sys.version, *packages, *(file.read_bytes() for file in code))
