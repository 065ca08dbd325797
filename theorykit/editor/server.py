"""Checks each open document as it changes.

The first look, at the edited paragraphs or at a new document, only tries links on numbers. When
the typing pauses the whole document follows, since an edit can change what later lines may use,
and last come the proofs, which only a hover shows.

One worker takes the first looks and another the rest, so an edit never waits for a proof.
"""

from __future__ import annotations

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from theorykit.editor import jobs
from theorykit.editor.changes import Change
from theorykit.editor.document import OpenDocument
from theorykit.editor.messages import Snapshot, hover_text
from theorykit.editor.worker import Worker
from theorykit.errors import TheorykitError
from theorykit.notes.running.report import Report
from theorykit.notes.sources.files import SUFFIXES, with_newlines
from theorykit.notes.sources.places import Source

_SHORT_PAUSE = 0.02  # seconds without a keystroke, after which the edit is judged
_LONG_PAUSE = 0.6  # and after which the whole document is
_PATIENCE = 2  # seconds that a hover or a fix waits for a worker
_LANGUAGES = {"latex": ".tex", "tex": ".tex", "rst": ".rst", "restructuredtext": ".rst"}


class _Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("theorykit", version("theorykit"), types.TextDocumentSyncKind.Full)
        self.opened: dict[str, OpenDocument] = {}
        self.quick, self.thorough = Worker(jobs.__name__), Worker(jobs.__name__)

    def recheck(self, uri: str) -> None:
        """Start a check of a document's present text, in place of any that is under way."""
        if opened := self.opened.get(uri):
            opened.stop()
            opened.task = asyncio.ensure_future(self.check(uri, opened))

    async def check(self, uri: str, opened: OpenDocument) -> None:
        await asyncio.sleep(_SHORT_PAUSE)
        document = self.workspace.get_text_document(uri)
        source = Source(str(opened.path), with_newlines(document.source))

        def show(report: Report) -> None:
            codec = self.workspace.position_codec
            opened.snapshot = Snapshot(
                uri, document.version, source, report, codec, opened.slow_lines
            )
            opened.is_shown.set()
            self.publish(uri, opened.snapshot.diagnostics(), document.version)

        if (last := opened.snapshot) and not last.report.errors:
            change, report = Change.between(last.source.text, source.text), Report()
            if change.lines:
                report = await opened.judged(self.quick, source, change.lines)
            results = change.merged(source.file, last.report.results, report.results)
            show(replace(report, results=tuple(results)))
            await asyncio.sleep(_LONG_PAUSE)
            show(await opened.judged(self.thorough, source))
        else:
            show(await opened.judged(self.quick, source))
        show(await opened.judged(self.thorough, source, proofs=True))
        opened.is_proved.set()

    def publish(
        self, uri: str, diagnostics: list[types.Diagnostic], version: int | None = None
    ) -> None:
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, diagnostics, version)
        )


async def _snapshot(opened: OpenDocument, wanted: asyncio.Event) -> Snapshot | None:
    """Return the report on the present text, if there is one, after a wait for some event."""
    with suppress(TimeoutError):
        await asyncio.wait_for(wanted.wait(), _PATIENCE)
    return opened.snapshot if opened.is_shown.is_set() else None


def _did_open(ls: _Server, params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    path = Path(to_fs_path(document.uri) or Path.cwd() / "untitled")
    if path.suffix.lower() not in SUFFIXES or path.suffix.lower() == ".ipynb":
        path = path.with_name(path.name + _LANGUAGES.get(document.language_id, ".md"))
    if earlier := ls.opened.get(document.uri):
        earlier.stop()
    ls.opened[document.uri] = OpenDocument(path)
    ls.recheck(document.uri)


def _did_change(ls: _Server, params: types.DidChangeTextDocumentParams) -> None:
    ls.recheck(params.text_document.uri)


def _did_save(ls: _Server, params: types.DidSaveTextDocumentParams) -> None:
    for uri in ls.opened:  # any of them may input the file that was saved
        ls.recheck(uri)


def _did_close(ls: _Server, params: types.DidCloseTextDocumentParams) -> None:
    if opened := ls.opened.pop(params.text_document.uri, None):
        opened.stop()
        ls.publish(params.text_document.uri, [])


async def _hover(ls: _Server, params: types.HoverParams) -> types.Hover | None:
    if not (opened := ls.opened.get(params.text_document.uri)):
        return None
    snapshot = await _snapshot(opened, opened.is_proved)
    if not (found := snapshot and snapshot.finding_at(params.position)):
        return None
    span, finding, proof = *found, ""
    if not opened.is_proved.is_set():
        proof = "The proofs of this text are not done yet."
    elif finding.question:
        with suppress(TimeoutError, TheorykitError):
            proof = await asyncio.wait_for(ls.thorough.run(partial(jobs.proof, finding)), _PATIENCE)
    content = types.MarkupContent(types.MarkupKind.Markdown, hover_text(finding, proof))
    return types.Hover(content, span)


async def _code_actions(ls: _Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    opened = ls.opened.get(params.text_document.uri)
    snapshot = await _snapshot(opened, opened.is_shown) if opened else None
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
        server.quick.close()
        server.thorough.close()
