"""The Sphinx directive, in reStructuredText and in MyST."""

import subprocess
import sys

import pytest

PAGES = {
    "index.rst": "Title\n=====\n\n.. theorykit::\n\n   given x > 0\n   {}\n",
    "index.md": "# Title\n\n\n```{{theorykit}}\ngiven x > 0\n{}\n```\n",
}


def build(folder, name, line):
    (folder / "conf.py").write_text('extensions = ["theorykit.sphinx", "myst_parser"]')
    if line:
        (folder / name).write_text(PAGES[name].format(line))
    command = [sys.executable, "-m", "sphinx", "-q", "-b", "html", folder, folder / "_build"]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("name", PAGES)
def test_a_true_claim_is_shown_with_its_proof(tmp_path, name):
    done = build(tmp_path, name, "prove x + 1/x >= 2")
    assert (done.returncode, done.stderr) == (0, "")
    page = (tmp_path / "_build/index.html").read_text()
    assert r"x + \frac{1}{x} \ge 2" in page
    assert "<details><summary>Proof</summary>" in page


def test_a_false_claim_fails_every_build_until_it_is_mended(tmp_path):
    for line in ("prove x + 1/x >= 3", None):
        done = build(tmp_path, "index.rst", line)
        assert done.returncode == 1
        assert "index.rst:4: ERROR: `prove x + 1/x >= 3`: the claim is not proved" in done.stderr
        assert "Traceback" not in done.stderr
    assert build(tmp_path, "index.rst", "refute x + 1/x >= 3").returncode == 0
