from pathlib import Path

import pytest

from theorykit.notes.reading.entries import spoken
from theorykit.notes.reading.link import Link
from theorykit.notes.reading.passages.document import read_document
from theorykit.notes.sources.documents import load
from theorykit.notes.sources.settings import Settings


@pytest.fixture
def read():
    """What is read from a text, with nothing judged."""
    return lambda text, name="notes.md": read_document(load(text, Path(name), Settings(Path.cwd())))


@pytest.fixture
def links(read):
    """The links of a text."""
    return lambda *text: [item for item in read(*text).items if isinstance(item, Link)]


@pytest.fixture
def sure(given):
    """The statements that the text establishes for its last link."""
    return lambda *text: {statement for statement, is_sure in given(*text).items() if is_sure}


@pytest.fixture
def given(links):
    """What bears on the last link of a text: each statement, with whether it is sure."""
    return lambda *text: {spoken(e.statement): not e.doubt for e in links(*text)[-1].given()}
