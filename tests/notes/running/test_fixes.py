"""`--fix` and `--diff` change the mended span and nothing else."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from theorykit import TheorykitError, check
from theorykit.notes.finding import Edit
from theorykit.notes.running.fixes import fixable, mend

WRONG = (
    "é\n\n$$\n\\begin{aligned}\nT &= 2(x + 1) \\\\\n&= 2x + 3 \\\\\n&= 2 + 2x\n\\end{aligned}\n$$"
)
RIGHT = WRONG.replace("2x + 3", "2x + 2")


@pytest.mark.parametrize(
    ("encoding", "ending"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r"), ("cp1252", "\r\n")],
)
def test_a_fix_keeps_the_encoding_and_the_line_ends(cli, encoding, ending):
    path = Path("notes.md")
    path.write_bytes(WRONG.replace("\n", ending).encode(encoding))
    run = cli("check", path, "--fix", "--strict")
    assert (run.status, run.err) == (0, "note: 1 fix made\n")
    assert path.read_bytes() == RIGHT.replace("\n", ending).encode(encoding)


def test_a_diff_changes_nothing_and_fails_if_there_is_a_fix(cli):
    Path("notes.md").write_text(WRONG, "utf-8")
    run = cli("check", "notes.md", "--diff")
    assert run.status == 1
    assert run.out.startswith("--- notes.md\n+++ notes.md\n")
    assert "\n-&= 2x + 3 \\\\\n+&= 2x + 2 \\\\\n" in run.out
    assert Path("notes.md").read_text("utf-8") == WRONG


@pytest.mark.parametrize("as_lines", [True, False])
@pytest.mark.parametrize("escaped", [True, False])
def test_in_a_notebook_only_the_span_changes(cli, as_lines, escaped):
    def notebook(text):
        cells = [("code", WRONG), ("markdown", text.splitlines(True) if as_lines else text)]
        cells = [{"cell_type": kind, "source": source} for kind, source in cells]
        return json.dumps({"cells": cells}, indent=3, ensure_ascii=escaped)

    Path("a.ipynb").write_text(notebook(WRONG), "utf-8")
    cli("check", "a.ipynb", "--fix")
    assert Path("a.ipynb").read_text("utf-8") == notebook(RIGHT)


def test_a_fix_goes_to_the_input_that_holds_it(cli):
    Path("main.tex").write_text(r"\input{part}")
    Path("part.tex").write_text(WRONG, "utf-8")
    cli("check", "main.tex", "--fix")
    assert Path("part.tex").read_text("utf-8") == RIGHT


def test_a_file_that_changed_after_its_check_is_left_alone():
    Path("notes.md").write_text(WRONG, "utf-8")
    report = check("notes.md")
    Path("notes.md").write_text("\n" + WRONG, "utf-8")
    with pytest.raises(TheorykitError, match="changed while"):
        mend("notes.md", fixable(report)["notes.md"], report.sources)


def test_a_fix_is_dropped_if_another_changes_its_link():
    Path("notes.md").write_text(WRONG, "utf-8")
    report = check("notes.md")
    middle, last = Edit(6, 9, 6, 10, "2"), Edit(7, 4, 7, 5, "3")
    pairs = zip(report.results[1:], (middle, last), strict=True)
    report = replace(report, results=tuple(replace(one, edit=edit) for one, edit in pairs))
    assert fixable(report) == {"notes.md": {None: [middle]}}


@pytest.mark.parametrize("arguments", ["- --fix", "a.md --fix --diff", "a.md --diff --format json"])
def test_options_that_clash_are_refused(cli, arguments):
    run = cli("check", *arguments.split())
    assert run.status == 2
    assert "--diff" in run.err
