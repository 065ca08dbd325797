from pathlib import Path

import pytest


@pytest.fixture
def page(cli, tmp_path, monkeypatch):
    """Return the page for some files, where `a_md` stands for `a.md`."""
    monkeypatch.chdir(tmp_path)

    def make(**files):
        names = [name.replace("_", ".") for name in files]
        for name, text in zip(names, files.values(), strict=True):
            Path(name).write_text(text, "utf-8")
        return cli("check", *names, "--format", "html", "--jobs", 1).out

    return make
