"""A slow formula holds up no other warning."""

import asyncio

from pygls.workspace import PositionCodec

from theorykit.editor.document import OpenDocument
from theorykit.editor.messages import Snapshot
from theorykit.editor.worker import Worker
from theorykit.notes.sources.places import Source


def test_a_line_that_takes_too_long_is_passed_over_and_said_to_be(tmp_path):
    opened, worker = OpenDocument(tmp_path / "a.md"), Worker("tests.editor.hanging")
    source = Source(str(opened.path), "Words.\n\n$$1 < 2$$\n\n$$2 + 2 = 5$$\n")
    try:
        report = asyncio.run(opened.judged(worker, source))
    finally:
        worker.close()
    found = Snapshot("a", 1, source, report, PositionCodec(), opened.slow_lines).diagnostics()
    assert [(one.range.start.line, one.severity) for one in found] == [(4, 2), (2, 3)]
