"""The work on one document, and the spreading of such work over processes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from signal import SIG_DFL, SIGINT, signal
from typing import TYPE_CHECKING, TypeAlias

from theorykit.errors import InputError, TheorykitError
from theorykit.files import digest
from theorykit.notes.finding import own_fault
from theorykit.notes.running import cache
from theorykit.notes.running.report import Report
from theorykit.notes.sources.files import BRINGS_IN, decode, is_main_file
from theorykit.notes.sources.settings import Settings

if TYPE_CHECKING:
    from theorykit.notes.sources.blocks import Block
    from theorykit.notes.sources.documents import Document
    from theorykit.prover.explaining.document import Line

_WORTH_A_PROCESS = 8_000  # bytes of notes, which take longer to check than a process to start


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

    def answer(self, part: int, parts: int) -> bytes:
        """Return the answers that one of several parts of the document needs."""
        from theorykit.notes.running.judging import answer_part

        try:
            return answer_part(self.document, self.earlier(), part, parts)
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


_Outcomes: TypeAlias = Iterator[tuple[Job, Checked]]


def run_all(
    jobs: Sequence[Job], processes: int, progress: Callable[[int, int], None]
) -> list[Checked]:
    """Return the outcome of each job. `progress` is told the work done and the work in all."""
    done = {job: Checked(job.path, job.current.report) for job in jobs if job.current}
    sizes = {job: job.size for job in jobs if job not in done}
    total, finished = sum(sizes.values()), 0
    processes = min(processes, total // _WORTH_A_PROCESS)
    with _in_parallel(sizes, processes) if processes > 1 else _in_turn(sizes) as outcomes:
        progress(0, total)  # only now, since a bar's thread must not be forked
        for job, checked in outcomes:
            done[job], finished = checked, finished + sizes[job]
            progress(finished, total)
    if any(job.uses_cache for job in sizes):
        cache.prune()
    return [done[job] for job in jobs]


@contextmanager
def _in_turn(jobs: Iterable[Job]) -> Iterator[_Outcomes]:
    yield ((job, job.run()) for job in jobs)


@contextmanager
def _in_parallel(sizes: dict[Job, int], processes: int) -> Iterator[_Outcomes]:
    """Start the jobs, the largest first, and give each with its outcome as it ends.

    A document that is more than one process's share is first split among them all.
    """
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed

    import_module("theorykit.notes.running.judging")  # once, where processes are forked
    jobs, share = sorted(sizes, key=lambda job: -sizes[job]), sum(sizes.values()) / processes
    large = [job for job in jobs if sizes[job] > 1.5 * share]
    unloaded = {job: replace(job) for job in jobs}  # a tree is quicker to load than to send
    pool = ProcessPoolExecutor(processes, initializer=_end_with_parent)

    def outcomes() -> _Outcomes:
        for job, parts in shares.items():
            futures[pool.submit(unloaded[job].run, [part.result() for part in parts])] = job
        for future in as_completed(futures):
            yield futures[future], future.result()

    try:
        shares = {
            j: [pool.submit(unloaded[j].answer, k, processes) for k in range(processes)]
            for j in large
        }
        futures = {pool.submit(unloaded[job].run): job for job in jobs if job not in shares}
        yield outcomes()
    except BrokenExecutor:
        raise TheorykitError("a process was killed, perhaps for memory; try --jobs 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    """Make this worker end at Ctrl-C, and as soon as the process that started it is gone."""
    from multiprocessing import parent_process
    from threading import Thread

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal(SIGINT, SIG_DFL)
    Thread(target=watch, daemon=True).start()
