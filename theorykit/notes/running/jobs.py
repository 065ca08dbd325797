"""The work on one document."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from theorykit.errors import InputError
from theorykit.files import digest
from theorykit.notes.finding import own_fault
from theorykit.notes.running import cache
from theorykit.notes.running.report import Report
from theorykit.notes.sources.files import BRINGS_IN, decode, is_main_file
from theorykit.notes.sources.settings import Settings

if TYPE_CHECKING:
    from theorykit.notes.sources.blocks import Block
    from theorykit.notes.sources.document import Document
    from theorykit.prover.explaining.document import Line


@dataclass(frozen=True)
class Checked:
    """A document's report. If they were asked for, also its blocks and each result's proof."""

    path: Path
    report: Report
    blocks: Sequence[Block] = ()
    proofs: Sequence[Sequence[Line]] = ()


@dataclass(eq=False)
class Job:
    """A document to check. The modules that read and judge it load only if the cache fails."""

    path: Path
    data: bytes = field(repr=False)
    settings: Settings
    uses_cache: bool = False
    explains: bool = False

    @cached_property
    def fingerprint(self) -> str:
        """The digest of the main file, under the name that it was given, and of its settings."""
        return digest(str(self.path), repr(self.settings), self.data)

    @cached_property
    def record(self) -> cache.Record | None:
        """What the cache has from an earlier check of this file."""
        return cache.recall(self.path) if self.uses_cache else None

    @cached_property
    def current(self) -> cache.Record | None:
        """The cache's record, if its report can stand."""
        record = None if self.explains else self.record
        return record if record and record.is_current(self.fingerprint) else None

    @cached_property
    def text(self) -> str:
        """The text of the main file."""
        return decode(self.data, str(self.path))

    @cached_property
    def document(self) -> Document:
        """The document, loaded. If theorykit itself fails on it, the error says so."""
        from theorykit.notes.sources.documents import load

        try:
            return load(self.text, self.path, self.settings)
        except InputError:
            raise
        except Exception as error:
            raise InputError(f"{self.path}: {own_fault(error)}") from error

    @cached_property
    def inputs(self) -> Sequence[Path]:
        """The files that are checked as part of this one."""
        if self.current:
            return self.current.inputs
        may_have = BRINGS_IN.search(self.text) or is_main_file(self.text)
        return self.document.inputs if may_have else ()

    @property
    def size(self) -> int:
        """A measure of the work: the length of the lines that no earlier check has seen."""
        if self.record is None:
            return len(self.data) + sum(path.stat().st_size for path in self.inputs)
        known = {line for one in self.record.report.sources for line in one.text.split("\n")}
        try:
            lines = [line for one in self.document.sources for line in one.text.split("\n")]
        except InputError:  # which `run` will report
            return 1
        return 1 + sum(len(line) for line in lines if line not in known)

    def earlier(self) -> bytes:
        """Return the answers that the cache has for this document."""
        return self.record.answers if self.record else b""

    def answer(self, claim: Callable[[int], bool]) -> bytes:
        """Return the answers for those parts of the document that `claim` grants."""
        from theorykit.notes.running.judging import answer_part

        try:
            return answer_part(self.document, self.earlier(), claim)
        except Exception:  # which `run` will meet again, and report
            return b""

    def run(self, answers: Sequence[bytes] = ()) -> Checked:
        """Check the document, starting from some answers or else from the cache's."""
        from theorykit.notes.running.judging import Memory, answers_in, record_of, report_on

        try:
            document = self.document
        except InputError as error:
            return Checked(self.path, Report(errors=(str(error),)))
        del self.document  # a long run does not hold every tree
        memory = Memory(answers_in(*(answers or [self.earlier()])))
        try:
            report = report_on(document, memory)
        except Exception as error:  # the other documents are still checked
            return Checked(self.path, Report(errors=(f"{self.path}: {own_fault(error)}",)))
        record = record_of(document, report, memory, self.fingerprint)
        if self.uses_cache:
            cache.keep(self.path, record)
        if not self.explains:
            return Checked(self.path, record.report)
        proofs = [
            tuple(memory.proof(one.question, one.effort)._lines()) if one.question else ()
            for one in report.results
        ]
        return Checked(self.path, record.report, document.blocks, proofs)
