from pathlib import Path

import pytest

from theorykit.notes.judging.document import judge
from theorykit.notes.oracle import Oracle
from theorykit.notes.sources.documents import load
from theorykit.notes.sources.settings import Settings


@pytest.fixture(scope="session")
def oracle():
    return Oracle()


@pytest.fixture
def judged(oracle):
    """What `judge` makes of a text, under a file name and some settings."""

    def run(text, name="notes.md", **settings):
        return judge(load(text, Path(name), Settings(Path.cwd(), **settings)), oracle)

    return run


@pytest.fixture
def check(judged):
    """The findings for a text, whose directives must be sound."""

    def run(text, name="notes.md", **settings):
        found = judged(text, name, **settings)
        assert found.errors == []
        assert not [f for f in found.findings if "please report" in f.reason]
        return found.findings

    return run


@pytest.fixture
def codes(oracle):
    """The codes of a text's warnings. No time goes on proving its right lines."""

    def run(text, name="notes.md"):
        judged = judge(load(text, Path(name), Settings(Path.cwd())), oracle, proofs=False)
        assert judged.errors == []
        assert judged.findings
        return [finding.code for finding in judged.findings if finding.code]

    return run


@pytest.fixture
def outcomes(check):
    """The outcomes for a text, each as its first letter; `S` is suspect and `s` skipped."""
    letters = {"suspect": "S", "undefined": "U", "unknown": "?"}

    def run(text, name="notes.md"):
        return "".join(letters.get(f.verdict, f.verdict[0]) for f in check(text, name))

    return run
