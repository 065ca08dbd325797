"""Judges one document, asking the prover only what it has not answered before."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from theorykit.errors import did_you_mean
from theorykit.notes.checks import CHECKS
from theorykit.notes.judging import judge
from theorykit.notes.oracle import Answer, Oracle, Request
from theorykit.notes.running.cache import Record, digest
from theorykit.notes.running.report import Report
from theorykit.notes.sources.documents import Document
from theorykit.notes.sources.places import Place

_RUN = 40  # lines in a row, which tend to ask the same questions


class Memory(Oracle):
    """An oracle that starts with the answers of an earlier run. `answers` are those of this one.

    `before_proving` is called before each question that is new; it may raise to end the run.
    """

    def __init__(
        self, earlier: dict[Request, Answer], before_proving: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__()
        self.earlier, self.before_proving = earlier, before_proving
        self.answers: dict[Request, Answer] = {}

    def answer(self, request: Request) -> Answer:
        """Return the answer from before if there is one, and otherwise the prover's."""
        if request not in self.earlier:
            self.before_proving()
            self.earlier[request] = super().answer(request)
        return self.answers.setdefault(request, self.earlier[request])


def answers_in(*pickled: bytes) -> dict[Request, Answer]:
    """Return the answers that some records or parts hold."""
    return dict(pair for data in pickled if data for pair in pickle.loads(data).items())


def answer_part(document: Document, part: int, parts: int) -> bytes:
    """Return the pickled answers for every `parts`-th run of lines, from run number `part`.

    They only save time: the whole document is judged afterwards, and asks whatever they lack.
    """
    memory = Memory({})
    judge(document, memory, only=lambda place: place.line // _RUN % parts == part)
    return pickle.dumps(memory.answers)


def report_on(
    document: Document,
    oracle: Oracle,
    only: Callable[[Place], bool] | None = None,
    near: range | None = None,
) -> Report:
    """Return the report on a document. `only` and `near` narrow it, as they do for `judge`."""
    settings = document.settings
    for code in sorted(set(settings.ignore) - CHECKS.keys()):
        remedy = did_you_mean(code, list(CHECKS), "`theorykit explain` lists them")
        fault = f"{settings.file}: [tool.theorykit]: there is no check called {code}; {remedy}"
        return Report(errors=(fault,))
    judged = judge(document, oracle, only, near)
    errors, warnings = (*document.errors, *judged.errors), tuple(document.warnings)
    return Report(tuple(judged.findings), errors, warnings, tuple(document.sources))


def record_of(document: Document, report: Report, memory: Memory, fingerprint: bytes) -> Record:
    """Return what the cache keeps. Its findings hold no terms, so it loads without the prover."""
    included = {s.file: digest(s.text) for s in document.sources if Path(s.file) != document.path}
    return Record(
        replace(report, results=tuple(replace(one, question=None) for one in report.results)),
        pickle.dumps(memory.answers),
        fingerprint,
        tuple(document.inputs),
        tuple(included.items()),
        tuple(document.missing),
    )
