"""Judges one document, asking the prover only what it has not answered before."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import replace

from theorykit.errors import did_you_mean
from theorykit.notes.checks import CHECKS
from theorykit.notes.judging.document import judge
from theorykit.notes.oracle import JSON, Oracle
from theorykit.notes.running.cache import Record
from theorykit.notes.running.report import Report
from theorykit.notes.sources.document import Document
from theorykit.notes.sources.places import Place

_RUN = 20  # lines in a row, which tend to ask the same questions


class Memory(Oracle):
    """An oracle that starts with the answers of an earlier run. `answers` are those of this one.

    `before_proving` is called before each question that is new; it may raise to end the run.
    """

    def __init__(
        self, earlier: dict[str, JSON], before_proving: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__()
        self.earlier, self.before_proving = earlier, before_proving

    def remembered(self, key: str, compute: Callable[[], JSON]) -> JSON:
        """Return the value from before if there is one, and otherwise compute it."""
        if key not in self.earlier:
            self.before_proving()
            self.earlier[key] = compute()
        return self.answers.setdefault(key, self.earlier[key])

    def as_json(self) -> bytes:
        """Return the answers of this run, in the form that `answers_in` reads."""
        return json.dumps(self.answers, separators=(",", ":")).encode()


def answers_in(*texts: bytes) -> dict[str, JSON]:
    """Return the answers that some records or parts hold."""
    return dict(pair for text in texts if text for pair in json.loads(text).items())


def answer_part(document: Document, earlier: bytes, claim: Callable[[int], bool]) -> bytes:
    """Return the answers for the runs of lines that `claim` grants, which is told their numbers.

    They only save time: the whole document is judged afterwards, and asks whatever they lack.
    """
    memory = Memory(answers_in(earlier))
    is_claimed: dict[object, bool] = {}

    def is_mine(place: Place) -> bool:
        run = place.file, place.cell, place.line // _RUN
        if run not in is_claimed:
            is_claimed[run] = claim(len(is_claimed))
        return is_claimed[run]

    judge(document, memory, only=is_mine)
    return memory.as_json()


def report_on(
    document: Document,
    oracle: Oracle,
    only: Callable[[Place], bool] | None = None,
    near: range | None = None,
    proofs: bool = True,
) -> Report:
    """Return the report on a document. The other arguments narrow it, as they do for `judge`."""
    settings = document.settings
    warnings = list(document.warnings)
    for code in sorted(set(settings.ignore) - CHECKS.keys()):
        remedy = did_you_mean(code, list(CHECKS), "`theorykit explain` lists them")
        warnings += [
            f"{settings.file}: [tool.theorykit]: there is no check called {code}; {remedy}"
        ]
    judged = judge(document, oracle, only, near, proofs=proofs)
    errors = (*document.errors, *judged.errors)
    return Report(
        tuple(judged.findings), errors, (*warnings, *judged.warnings), tuple(document.sources)
    )


def record_of(document: Document, report: Report, memory: Memory, fingerprint: str) -> Record:
    """Return what the cache keeps. Its findings hold no terms, so it loads without the prover."""
    return Record(
        replace(report, results=tuple(replace(one, question=None) for one in report.results)),
        memory.as_json(),
        fingerprint,
        tuple(document.inputs),
        tuple(document.consulted.items()),
    )
