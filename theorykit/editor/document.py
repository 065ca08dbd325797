"""An open document, and the judging of its text by a worker."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from theorykit.editor import jobs
from theorykit.editor.messages import Snapshot
from theorykit.editor.worker import OverrunError, Worker
from theorykit.errors import TheorykitError
from theorykit.notes.oracle import JSON
from theorykit.notes.running.report import Report
from theorykit.notes.sources.places import Source


@dataclass
class OpenDocument:
    """The answers that were found about a document, and its latest check."""

    path: Path
    answers: dict[str, JSON] | None = None
    used: set[str] = field(default_factory=set)  # the answers that the present text has asked for
    slow_lines: frozenset[str] = frozenset()  # the texts of the lines that are passed over
    snapshot: Snapshot | None = None
    task: asyncio.Task[None] | None = None
    is_shown: asyncio.Event = field(default_factory=asyncio.Event)  # set if `snapshot` is current
    is_proved: asyncio.Event = field(default_factory=asyncio.Event)  # and if it has its proofs

    def stop(self) -> None:
        """Drop the check that is under way."""
        self.is_shown.clear()
        self.is_proved.clear()
        self.used.clear()
        if self.task:
            self.task.cancel()

    async def judged(
        self, worker: Worker, source: Source, lines: range | None = None, proofs: bool = False
    ) -> Report:
        """Return the report on a text, or on some of its lines.

        No warning waits long for a slow formula: the check starts again without that line.
        """
        try:
            if self.answers is None:
                self.answers = await worker.run(partial(jobs.recall, self.path))
            check = jobs.Check(
                self.path, source, self.answers.copy(), self.slow_lines, lines, proofs
            )
            report, used = await worker.run(check, (news := _News(self.answers)).hear)
        except OverrunError:
            self.slow_lines |= {news.line}
            return await self.judged(worker, source, lines, proofs)
        except TheorykitError as error:
            return Report(errors=(str(error),))
        self.used |= used
        if proofs and not report.errors:
            self.answers = {key: self.answers[key] for key in self.used}
        return report


@dataclass
class _News:
    """What a check tells: each new answer, and the text of the line whose link it takes up."""

    answers: dict[str, JSON]
    line: str = ""

    def hear(self, news: dict[str, JSON] | str) -> None:
        if isinstance(news, str):
            self.line = news
        else:
            self.answers.update(news)
