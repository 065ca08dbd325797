"""Checks each open document as it changes.

The edited paragraphs are judged at once. The whole document follows when the typing pauses, since
an edit can change what later lines may use.

All proving is done on one thread, since python-flint's precision belongs to the whole process. The
protocol's own thread stays free, and a check stops at its next link once its text is stale.
"""

from __future__ import annotations

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from theorykit.editor.changes import Change
from theorykit.editor.messages import Snapshot, hover_text
from theorykit.errors import TheorykitError
from theorykit.notes.finding import own_fault
from theorykit.notes.oracle import Answer, Oracle, Request
from theorykit.notes.running import cache
from theorykit.notes.running.judging import Memory, answers_in, report_on
from theorykit.notes.running.report import Report
from theorykit.notes.sources.documents import load
from theorykit.notes.sources.files import SUFFIXES, with_newlines
from theorykit.notes.sources.places import Place, Source
from theorykit.notes.sources.settings import settings_for

_SHORT_PAUSE = 0.02  # seconds without a keystroke, after which the edit is judged
_LONG_PAUSE = 0.6  # and after which the whole document is
_PATIENCE = 2  # seconds that a hover or a fix waits for the prover
_MAX_ANSWERS = 50_000  # for one document, after which those no longer asked for are dropped
_LANGUAGES = {"latex": ".tex", "tex": ".tex", "rst": ".rst", "restructuredtext": ".rst"}


class _Stale(BaseException):
    """The text has changed since this check began. `except Exception` does not swallow it."""


@dataclass
class _Open:
    """An open document: the prover's answers about it, and its latest check."""

    path: Path
    answers: dict[Request, Answer] | None = None
    snapshot: Snapshot | None = None
    task: asyncio.Task[None] | None = None
    is_shown: asyncio.Event = field(default_factory=asyncio.Event)  # set if `snapshot` is current
    edits: int = 0

    def check(self, source: Source, edits: int, lines: range | None) -> Report:
        """Return the report on a text or on some lines, or raise `_Stale`. The prover runs this."""

        def stop_if_stale() -> None:
            if self.edits != edits:
                raise _Stale

        def is_wanted(place: Place) -> bool:
            stop_if_stale()
            return lines is None or (place.file == source.file and place.line in lines)

        stop_if_stale()
        if self.answers is None:
            record = cache.recall(self.path)
            self.answers = answers_in(record.answers if record else b"")
        memory = Memory(self.answers, stop_if_stale)
        try:
            settings = settings_for(self.path.parent)
            if settings.excludes(self.path):
                return Report()
            report = report_on(load(source.text, self.path, settings), memory, is_wanted, lines)
        except Exception as error:  # half-typed text must not end the session
            known = isinstance(error, TheorykitError)
            return Report(errors=(str(error) if known else own_fault(error),))
        if lines is None and len(self.answers) > _MAX_ANSWERS:
            self.answers = memory.answers
        return report


class _Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("theorykit", version("theorykit"), types.TextDocumentSyncKind.Full)
        self.opened: dict[str, _Open] = {}
        self.prover = ThreadPoolExecutor(1)

    def recheck(self, uri: str) -> None:
        """Start a check of a document's present text, in place of any that is under way."""
        if opened := self.opened.get(uri):
            self.stop(opened)
            opened.task = asyncio.ensure_future(self.check(uri, opened, opened.edits))

    def stop(self, opened: _Open) -> None:
        opened.edits += 1
        opened.is_shown.clear()
        if opened.task:
            opened.task.cancel()

    async def check(self, uri: str, opened: _Open, edits: int) -> None:
        await asyncio.sleep(_SHORT_PAUSE)
        document = self.workspace.get_text_document(uri)
        source = Source(str(opened.path), with_newlines(document.source))

        def judged(lines: range | None) -> asyncio.Future[Report]:
            return asyncio.wrap_future(self.prover.submit(opened.check, source, edits, lines))

        def show(report: Report) -> None:
            codec = self.workspace.position_codec
            opened.snapshot = Snapshot(uri, document.version, source, report, codec)
            opened.is_shown.set()
            self.publish(uri, opened.snapshot.diagnostics(), document.version)

        if (last := opened.snapshot) and not last.report.errors:
            change = Change.between(last.source.text, source.text)
            report = await judged(change.lines) if change.lines else Report()
            results = change.merged(source.file, last.report.results, report.results)
            show(replace(report, results=tuple(results)))
            await asyncio.sleep(_LONG_PAUSE)
        show(await judged(None))

    def publish(
        self, uri: str, diagnostics: list[types.Diagnostic], version: int | None = None
    ) -> None:
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, diagnostics, version)
        )

    async def snapshot(self, uri: str) -> Snapshot | None:
        """Return the report on the present text, if it is ready in time."""
        if not (opened := self.opened.get(uri)):
            return None
        with suppress(TimeoutError):
            await asyncio.wait_for(opened.is_shown.wait(), _PATIENCE)
        return opened.snapshot if opened.is_shown.is_set() else None


def _did_open(ls: _Server, params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    path = Path(to_fs_path(document.uri) or Path.cwd() / "untitled")
    if path.suffix.lower() not in SUFFIXES or path.suffix.lower() == ".ipynb":
        path = path.with_name(path.name + _LANGUAGES.get(document.language_id, ".md"))
    ls.opened[document.uri] = _Open(path)
    ls.recheck(document.uri)


def _did_change(ls: _Server, params: types.DidChangeTextDocumentParams) -> None:
    ls.recheck(params.text_document.uri)


def _did_save(ls: _Server, params: types.DidSaveTextDocumentParams) -> None:
    for uri in ls.opened:  # any of them may input the file that was saved
        ls.recheck(uri)


def _did_close(ls: _Server, params: types.DidCloseTextDocumentParams) -> None:
    if opened := ls.opened.pop(params.text_document.uri, None):
        ls.stop(opened)
        ls.publish(params.text_document.uri, [])


async def _hover(ls: _Server, params: types.HoverParams) -> types.Hover | None:
    snapshot = await ls.snapshot(params.text_document.uri)
    found = snapshot and snapshot.finding_at(params.position)
    if not found:
        return None
    span, finding, proof = *found, ""
    if finding.question:
        proving = ls.prover.submit(Oracle().proof, finding.question, finding.effort)
        done, _ = await asyncio.wait([asyncio.wrap_future(proving)], timeout=_PATIENCE)
        proof = "".join(future.result() for future in done)
    content = types.MarkupContent(types.MarkupKind.Markdown, hover_text(finding, proof))
    return types.Hover(content, span)


async def _code_actions(ls: _Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    snapshot = await ls.snapshot(params.text_document.uri)
    return list(snapshot.fixes(params.range)) if snapshot else []


def serve() -> None:
    """Speak the protocol on standard input and output, until the editor ends the session."""
    server = _Server()
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_did_open)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_did_change)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_did_save)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_did_close)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    quick_fixes = types.CodeActionOptions([types.CodeActionKind.QuickFix])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, quick_fixes)(_code_actions)
    try:
        server.start_io()
    finally:
        for opened in server.opened.values():
            opened.edits += 1
        server.prover.shutdown(wait=False, cancel_futures=True)
