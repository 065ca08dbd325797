"""Makes the fixes of a report in the files, changing nothing else in them."""

from __future__ import annotations

import difflib
import json
import json.scanner
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

from theorykit import files
from theorykit.errors import InputError
from theorykit.files import Change
from theorykit.notes.finding import Edit, Finding
from theorykit.notes.running.report import Report
from theorykit.notes.sources.files import REMEDY, decode, read_bytes, with_newlines
from theorykit.notes.sources.markdown.notebook import markdown_cells
from theorykit.notes.sources.places import Source

_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True)
class Mended:
    """A file's bytes before and after `count` fixes."""

    file: str
    count: int
    before: bytes
    after: bytes

    def patch(self) -> bytes:
        """Return the change as a unified diff of the bytes, which `patch -p0` applies."""
        path = os.path.relpath(os.path.realpath(self.file)) if os.path.islink(self.file) else None
        return _unified(self.before, self.after, os.fsencode(path or self.file))

    def diff(self) -> str:
        """Return the change as a unified diff to be read, whatever the encoding and line ends."""
        before, after = (decode(data, self.file).encode() for data in (self.before, self.after))
        return _unified(before, after, os.fsencode(self.file)).decode(errors="replace")

    def save(self) -> None:
        """Replace the file."""
        files.replace_file(self.file, self.after)


def _unified(before: bytes, after: bytes, name: bytes) -> bytes:
    old, new = (re.findall(rb".*\n|.+", data) for data in (before, after))
    name += b"\t" * (b" " in name)  # which shows `patch` where the name ends
    lines = difflib.diff_bytes(difflib.unified_diff, old, new, name, name)
    ending = b"\n\\ No newline at end of file\n"
    return b"".join(line if line.endswith(b"\n") else line + ending for line in lines)


def fixable(report: Report, unsafe: bool = False) -> dict[str, dict[int | None, list[Edit]]]:
    """Return the edits to make, by file and cell: the safe ones, and if `unsafe` the rest too."""
    wanted = [one for one in report.results if one.edit and (unsafe or one.fix_is_safe)]
    names: dict[str, str] = {}  # two documents may spell the name of one input differently
    found: dict[str, dict[int | None, list[Edit]]] = {}
    for finding in undisturbed(wanted):
        name = names.setdefault(os.path.realpath(finding.file), finding.file)
        edits = found.setdefault(name, {}).setdefault(finding.cell, [])
        if finding.edit and finding.edit not in edits:
            edits.append(finding.edit)
    return found


def undisturbed(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Yield the findings whose link no other's edit changes: a fix is for the link as it is."""
    by_text: defaultdict[tuple[str, int | None], list[Finding]] = defaultdict(list)
    for finding in findings:
        by_text[os.path.realpath(finding.file), finding.cell].append(finding)
    for together in by_text.values():
        edits = {finding.edit for finding in together if finding.edit}
        yield from (f for f in together if not any(e != f.edit and _touches(e, f) for e in edits))


def _touches(edit: Edit, finding: Finding) -> bool:
    start = finding.start or finding.place
    begins_before_its_end = (edit.line, edit.column) <= (finding.end_line, finding.end_column)
    return begins_before_its_end and (edit.end_line, edit.end_column) >= (start.line, start.column)


def mend(
    file: str, edits: Mapping[int | None, Sequence[Edit]], checked: Iterable[Source]
) -> Mended:
    """Return a file with some edits, if it still has the text that was checked."""
    data = read_bytes(Path(file))
    decoded = files.decode(data, file, REMEDY)
    text, is_notebook = decoded.text, None not in edits
    now = markdown_cells(text, file) if is_notebook else [Source(file, with_newlines(text))]
    if set(now) != {source for source in checked if source.file == file}:
        raise InputError(f"{file} changed while it was being checked; run the command again")
    changes = _in_notebook(text, edits) if is_notebook else _in_text(text, edits[None])
    return Mended(file, sum(map(len, edits.values())), data, decoded.changed(changes))


def _in_text(text: str, edits: Iterable[Edit]) -> Iterator[Change]:
    ends = list(_LINE_END.finditer(text))
    starts = [0, *(end.end() for end in ends)]
    for edit in edits:
        yield Change(
            starts[edit.line - 1] + edit.column - 1,
            starts[edit.end_line - 1] + edit.end_column - 1,
            edit.text.replace("\n", ends[0].group() if ends else "\n"),
        )


def _changed(text: str, changes: Iterable[Change]) -> str:
    for start, stop, new in sorted(changes, reverse=True):
        text = text[:start] + new + text[stop:]
    return text


class _Literal(str):
    """A string of a JSON text, which knows where it stands with its quotation marks."""

    span: tuple[int, int]


def _in_notebook(text: str, edits: Mapping[int | None, Sequence[Edit]]) -> Iterator[Change]:
    """Yield new JSON for each string of a cell's source that an edit touches."""
    for number, cell in enumerate(_with_literals(text)["cells"], 1):
        if number not in edits:
            continue
        lines = cell["source"] if isinstance(cell["source"], list) else [cell["source"]]
        changes = list(_in_text("".join(lines), edits[number]))
        for line, at in zip(lines, accumulate(map(len, lines), initial=0), strict=False):
            inside = [
                Change(max(start - at, 0), stop - at, new if start >= at else "")
                for start, stop, new in changes
                if start < at + len(line) + (line is lines[-1]) and (stop > at or start == at)
            ]
            if inside:
                escapes = "\\u" in text[slice(*line.span)] and text.isascii()
                first, last = line.span
                yield Change(first, last, json.dumps(_changed(line, inside), ensure_ascii=escapes))


def _with_literals(text: str) -> Any:
    """Return the value of a JSON text, whose strings are `_Literal`s."""

    def parse_string(text: str, start: int, strict: bool) -> tuple[str, int]:
        value, stop = plain_string(text, start, strict)
        literal = _Literal(value)
        literal.span = start - 1, stop
        return literal, stop

    decoder: Any = json.JSONDecoder()
    plain_string, decoder.parse_string = decoder.parse_string, parse_string
    decoder.scan_once = vars(json.scanner)["py_make_scanner"](decoder)  # the C one has no hooks
    return decoder.decode(text)
