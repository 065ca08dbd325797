import pytest

from theorykit.notes.oracle import Oracle


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """An empty project, which is the working folder."""
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def asked(monkeypatch):
    """The requests that reach the prover."""
    requests, answer = [], Oracle.answer
    monkeypatch.setattr(Oracle, "answer", lambda self, r: requests.append(r) or answer(self, r))
    return requests
