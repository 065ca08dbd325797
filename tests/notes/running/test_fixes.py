"""`--fix` and `--diff` change the mended span and nothing else, and only where that is harmless."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from theorykit import TheorykitError, check
from theorykit.notes.finding import Edit, Finding, Outcome
from theorykit.notes.judging.document import Judged
from theorykit.notes.running import judging
from theorykit.notes.running.fixes import fixable, mend
from theorykit.notes.sources.blocks import inlines
from theorykit.notes.sources.maths import Maths

WRONG, RIGHT = "é\n\n$$\n1 + 1\n= 3\n$$\nend", "é\n\n$$\n1 + 1\n= 2\n$$\nend"
#: Each slip that the stand-in for the judge knows, with its fix and whether that is safe.
SLIPS = {"1 + 1 = 3": ("2", True), "9 + 1 = 9": ("10", True), "2 + 2 = 5": ("4", False)}


@pytest.fixture(autouse=True)
def judge(monkeypatch):
    """Mends the last digit of each of `SLIPS`, so that these tests do not depend on judging."""

    def findings(maths):
        text = " ".join(maths.latex.split())
        if text not in SLIPS:
            return
        (fix, is_safe), last = SLIPS[text], len(maths.latex.rstrip())
        digit, first = maths.span(last - 1, last), maths.span(0, last).start
        edit = Edit(digit.start.line, digit.start.column, digit.end.line, digit.end.column, fix)
        place = first.file, first.line, first.cell, first.column, edit.end_line, edit.end_column
        mending = {"fix": fix, "edit": edit, "fix_is_safe": is_safe, "sign_column": first.column}
        yield Finding(*place, text, None, Outcome.SUSPECT, "wrong", **mending)

    def judged(document, *_, **__):
        formulas = (part for part in inlines(document.blocks) if isinstance(part, Maths))
        return Judged([finding for maths in formulas for finding in findings(maths)])

    monkeypatch.setattr(judging, "judge", judged)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


def mended(*paths, unsafe=False):
    report = check(*paths)
    return [mend(file, edits, report.sources) for file, edits in fixable(report, unsafe).items()]


def assert_held_back(reason, *paths):
    report = check(*paths)
    assert report.results
    assert fixable(report, unsafe=True) == {}
    for result in report.results:
        assert result.fix and not result.fix_is_safe
        assert reason in result.reason


ENCODED = {
    "utf-8": lambda text: text.encode(),
    "marked, with CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16, with CR": lambda text: text.replace("\n", "\r").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "cp1252": lambda text: text.replace("\n", "\r\n").encode("cp1252") + b"\x1a",
    "a stray byte": lambda text: b"\x92" + text.encode(),
}


@pytest.mark.parametrize("form", ENCODED)
def test_a_fix_keeps_every_other_byte(cli, form):
    (path := Path("notes.md")).write_bytes(ENCODED[form](WRONG))
    assert cli("check", path, "--fix", "--strict").status == 0
    assert path.read_bytes() == ENCODED[form](RIGHT)


@pytest.mark.skipif(not shutil.which("patch"), reason="there is no patch program")
@pytest.mark.parametrize("form", ENCODED)
def test_a_patch_applies_in_any_encoding(form):
    (path := Path("my notes.md")).write_bytes(ENCODED[form](WRONG))
    [change] = mended(path)
    assert "\n-= 3\n+= 2\n" in change.diff()
    subprocess.run(["patch", "-p0", "--batch"], input=change.patch(), check=True)
    assert path.read_bytes() == ENCODED[form](RIGHT)


def test_a_diff_changes_nothing_and_fails_if_there_is_a_fix(cli):
    write({"notes.md": WRONG})
    run = cli("check", "notes.md", "--diff")
    assert run.status == 1
    assert run.out.startswith("--- notes.md\n+++ notes.md\n")
    assert Path("notes.md").read_text("utf-8") == WRONG


def test_an_unsafe_fix_is_made_only_on_request():
    write({"a.md": "$1 + 1 = 3$, $2 + 2 = 5$"})
    assert [change.after for change in mended("a.md")] == [b"$1 + 1 = 2$, $2 + 2 = 5$"]
    assert [change.after for change in mended("a.md", unsafe=True)] == [b"$1 + 1 = 2$, $2 + 2 = 4$"]


@pytest.mark.parametrize("as_lines", [True, False])
@pytest.mark.parametrize("escaped", [True, False])
def test_in_a_notebook_only_the_span_changes(cli, as_lines, escaped):
    def notebook(text):
        cells = [("code", WRONG), ("markdown", text.splitlines(True) if as_lines else text)]
        cells = [{"cell_type": kind, "source": source} for kind, source in cells]
        return json.dumps({"cells": cells}, indent=3, ensure_ascii=escaped)

    write({"a.ipynb": notebook(WRONG)})
    cli("check", "a.ipynb", "--fix")
    assert Path("a.ipynb").read_text("utf-8") == notebook(RIGHT)


def book(*lines):
    return "\n".join([r"\documentclass{book}\begin{document}", *lines, r"\end{document}"])


@pytest.mark.parametrize("paths", [["main.tex"], ["part.tex"], ["."]], ids=str)
def test_a_fix_goes_to_the_input_that_holds_it(cli, paths):
    write({"main.tex": book(r"\input{part}\input{./part}"), "part.tex": WRONG})
    assert cli("check", *paths, "--fix").status == 0
    assert Path("part.tex").read_text("utf-8") == RIGHT


def test_a_line_that_is_right_where_it_is_also_input_is_left():
    main = book(r"\def\a{1}\input{part}", r"\def\a{2}\input{part}")
    write({"main.tex": main, "part.tex": r"$1 + \a = 3$"})
    assert_held_back("also input", "main.tex")
    assert_held_back("also input", "part.tex")


def test_a_file_that_an_unchecked_document_inputs_is_left():
    write(
        {
            "paper/main.tex": book(r"\def\a{1}\input{../shared/part}"),
            "talk/main.tex": book(r"\def\a{2}\input{between}"),
            "talk/between.tex": r"\input{../shared/part}",
            "shared/part.tex": r"$1 + \a = 3$",
        }
    )
    assert_held_back("talk/main.tex also inputs", "paper/main.tex")
    assert_held_back("also input", ".")


def test_a_file_of_the_same_name_is_no_obstacle():
    write({f"{x}/main.tex": book(r"\input{part}") for x in "ab"})
    write({"a/part.tex": WRONG, "b/part.tex": RIGHT})
    assert [change.file for change in mended("a/main.tex")] == ["a/part.tex"]


def test_an_excluded_input_is_left():
    settings = "[tool.theorykit]\nexclude = ['theirs']"
    write({"pyproject.toml": settings, "a.tex": r"\input{theirs/b}", "theirs/b.tex": WRONG})
    assert_held_back("excluded", "a.tex")


@pytest.mark.parametrize("path", ["inner", "inner/a.md", "inner/folder/a.md"])
def test_nothing_is_written_through_a_link_out_of_the_project(path):
    write({"outer/a.md": WRONG, "inner/.git/HEAD": ""})
    os.symlink("../outer/a.md", "inner/a.md")
    os.symlink("../outer", "inner/folder")
    assert_held_back("link out of the project", path)


GRID = "+-{0}+---+\n| {1}| b |\n+-{0}+---+\n"
SIMPLE = "{0} ===\n{1} b\n{0} ===\n"


@pytest.mark.parametrize(("table", "rule"), [(GRID, "-"), (SIMPLE, "=")], ids=["grid", "simple"])
def test_a_table_keeps_its_shape(table, rule):
    def text(cell, width):
        return table.format(rule * width, f":math:`{cell}`".ljust(width))

    write({"a.rst": text("9 + 1 = 9", 20)})
    assert [change.after.decode() for change in mended("a.rst")] == [text("9 + 1 = 10", 20)]
    write({"a.rst": text("9 + 1 = 9", 17)})
    assert_held_back("no room", "a.rst")


def test_a_file_that_changed_after_its_check_is_left_alone():
    write({"notes.md": WRONG})
    report = check("notes.md")
    write({"notes.md": "\n" + WRONG})
    with pytest.raises(TheorykitError, match="changed while"):
        mend("notes.md", fixable(report)["notes.md"], report.sources)


def test_a_fix_is_dropped_if_another_changes_its_link(monkeypatch):
    def link(column, end, at):
        edit, place = Edit(1, at, 1, at + 1, "0"), ("a.md", 1, None, column, 1, end)
        return Finding(*place, "", None, Outcome.SUSPECT, "", edit=edit, fix_is_safe=True)

    write({"a.md": "$1 = 2 = 3$"})
    links = [link(2, 7, at=6), link(6, 11, at=10)]
    monkeypatch.setattr(judging, "judge", lambda *_, **__: Judged(links))
    report = check("a.md")
    assert [result.fix_is_safe for result in report.results] == [True, False]
    assert fixable(report) == fixable(report, unsafe=True) == {"a.md": {None: [links[0].edit]}}


@pytest.mark.parametrize("arguments", ["- --fix", "a.md --fix --diff", "a.md --diff --format json"])
def test_options_that_clash_are_refused(cli, arguments):
    run = cli("check", *arguments.split())
    assert run.status == 2
    assert "--diff" in run.err
