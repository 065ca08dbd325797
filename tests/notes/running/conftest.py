import pytest

from theorykit.notes.running.judging import Memory


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """An empty project, which is the working folder."""
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def asked(monkeypatch):
    """The keys of the answers that are computed, and not remembered."""
    keys, remembered = [], Memory.remembered

    def noting(self, key, compute):
        return remembered(self, key, lambda: keys.append(key) or compute())

    monkeypatch.setattr(Memory, "remembered", noting)
    return keys
