"""What the server asks of its workers.."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from theorykit.editor.worker import Caller
from theorykit.notes.finding import Finding
from theorykit.notes.oracle import JSON, Oracle
from theorykit.notes.running import cache
from theorykit.notes.running.judging import Memory, answers_in, report_on
from theorykit.notes.running.report import Report
from theorykit.notes.sources.documents import load
from theorykit.notes.sources.places import Place, Source
from theorykit.notes.sources.settings import settings_for

_PER_LINK = 3  # seconds in which a link must be tried


class _Telling(Memory):
    """An oracle that sends each new answer to the server, and stops before it seeks one in vain."""

    def __init__(self, earlier: dict[str, JSON], caller: Caller) -> None:
        super().__init__(earlier, caller.checkpoint)
        self._caller = caller

    def remembered(self, key: str, compute: Callable[[], JSON]) -> JSON:
        is_new = key not in self.earlier
        value = super().remembered(key, compute)
        if is_new:
            self._caller.tell({key: value})
        return value


def recall(path: Path, caller: Caller) -> dict[str, JSON]:
    """Return the answers that `check` has left in the cache."""
    record = cache.recall(path)
    return answers_in(record.answers if record else b"")


@dataclass(frozen=True)
class Check:
    """Judges a text, or only some of its lines. Without `proofs` it finds just the warnings."""

    path: Path
    source: Source
    answers: dict[str, JSON]
    slow_lines: frozenset[str] = frozenset()
    lines: range | None = None
    proofs: bool = False

    def __call__(self, caller: Caller) -> tuple[Report, set[str]]:
        """Return the report, and the keys of the answers that it used."""
        settings = settings_for(self.path.parent)
        if settings.excludes(self.path):
            return Report(), set()
        document = load(self.source.text, self.path, settings)
        sources = {source.file: source for source in (*document.sources, self.source)}

        def is_wanted(place: Place) -> bool:
            if self.lines and not (place.file == self.source.file and place.line in self.lines):
                return False
            caller.checkpoint()
            caller.tell(line := sources[place.file].line(place.line))
            if not self.proofs:
                caller.allow(_PER_LINK)
            return line not in self.slow_lines

        memory = _Telling(self.answers, caller)
        report = report_on(document, memory, is_wanted, self.lines, self.proofs)
        return report, set(memory.answers)


def proof(finding: Finding, caller: Caller) -> str:
    """Return the proof of a finding as text, if it has one."""
    return Oracle().proof(finding.question, finding.effort).text() if finding.question else ""
