"""Checks files and folders: loads every document, then judges its links in order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from theorykit.notes.finding import Finding
from theorykit.notes.judging import judge
from theorykit.notes.oracle import Oracle
from theorykit.notes.sources.documents import gather


@dataclass
class Run:
    """The findings of some documents, and the faults in their files."""

    found: list[Finding] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    excluded: list[Path] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.found)

    def findings(self) -> Iterator[Finding]:
        """Yield each finding in turn."""
        yield from self.found


def prepare(paths: Sequence[Path], read_input: Callable[[], bytes] = bytes) -> Run:
    """Check files, the notes in folders, and for `-` standard input. A bad file stops no other."""
    corpus, oracle = gather(paths, read_input), Oracle()
    run = Run(errors=corpus.errors, excluded=corpus.excluded)
    for document in corpus.documents:
        judged = judge(document, oracle)
        run.found += judged.findings
        run.errors += [*document.errors, *judged.errors]
    return run
