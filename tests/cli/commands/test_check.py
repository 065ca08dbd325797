# ruff: noqa: E501
import io
import json
import sys
from pathlib import Path
from unittest.mock import ANY

import pytest

from theorykit.notes.judging import document as judging

CASES = Path(__file__).parents[2].joinpath("notes", "notes.jsonl").read_text("utf-8").splitlines()
GRAVEST_FIRST = ["refuted", "undefined", "vacuous", "suspect", "unknown"]
GRAVEST_FIRST += ["tested", "conditional", "proved", "skipped"]
SLIP = "# Théorie\n\n$$1 - y < e^{-y}$$\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """An empty project, which is the working folder."""
    (tmp_path / "project" / ".git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def verdicts(run):
    return [(r["file"], r["line"], r["verdict"]) for r in run.json["results"]]


@pytest.mark.parametrize("case", [*map(json.loads, CASES)], ids=lambda case: case["id"])
def test_small_notes(cli, case):
    write({f"notes{case['suffix']}": case["text"].encode(case["encoding"])})
    run = cli("check", f"notes{case['suffix']}", "--format", "json")
    assert run.status == case["status"]
    for want in case["expect"]:
        place = want["line"], want.get("cell")
        found = [r["verdict"] for r in run.json["results"] if (r["line"], r["cell"]) == place]
        gravest = min(found, key=GRAVEST_FIRST.index, default="skipped")
        wanted = {"quiet": ["skipped"], "unproved": ["skipped", "conditional"]}
        assert gravest in wanted.get(want["verdict"], [want["verdict"]])


def test_the_json_report(cli):
    write({"notes.md": SLIP})
    assert cli("check", "notes.md", "--format", "json").json == {
        "version": 1,
        "results": [
            {
                "file": "notes.md",
                "line": 3,
                "cell": None,
                "column": 3,
                "end_line": 3,
                "end_column": 17,
                "kind": "step",
                "code": "strict-inequality",
                "fix": "1 - y \\le e^{-y}",
                "fix_is_safe": ANY,
                "assumes": [],
                "cause": None,
                "baseline": None,
                "source": "1 - y < e^{-y}",
                "read_as": "1 - y < exp(-y)",
                "verdict": "suspect",
                "basis": [],
                "counterexample": {"y": "0"},
                "reason": "the sides are equal at y = 0; use <=",
            }
        ],
        "summary": dict.fromkeys(GRAVEST_FIRST, 0) | {"suspect": 1},
        "counts": {"flagged": 1}
        | dict.fromkeys(["proved", "conditional", "tested", "skipped"], 0)
        | {"definitions": 0, "conditions": 0},
    }


def test_the_text_report_lists_what_is_flagged_and_counts_the_rest(cli):
    write({"notes.md": SLIP + "\n$1 < 2$ and $x = 1$"})
    brief, full = cli("check", "notes.md"), cli("check", "notes.md", "--verbose")
    assert brief.out.startswith("notes.md:3: suspect: 1 - y < e^{-y}\n")
    assert "1 proved, 1 flagged, 0 skipped; also read 1 " in brief.out
    assert "notes.md:5" not in brief.out
    assert "notes.md:5: proved" in full.out
    assert "x = 1" not in full.out  # which is no step


@pytest.mark.parametrize("text", [SLIP, "<!-- theorykit: claim -->\n$x = (1$"])
def test_a_warning_fails_only_a_strict_run(cli, text):
    write({"notes.md": text})
    assert cli("check", "notes.md").status == 0
    assert cli("check", "notes.md", "--strict").status == 1


def test_text_from_notes_cannot_steer_github_or_the_terminal(cli):
    write({"a,b.md": "<!-- theorykit: claim -->\n$$50\\% = \x1b[2J\n::error::x ##[group]$$"})
    annotation, _ = cli("check", "a,b.md", "--format", "github").out.splitlines()
    assert annotation.startswith(
        "::warning file=a%2Cb.md,line=2,title=theorykit%3A unknown::a,b.md:2: unknown: 50\\%25"
    )
    assert "\x1b" not in annotation + cli("check", "a,b.md").out
    assert "##[" not in annotation


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_every_encoding_gives_the_same_result(cli, encoding, ending):
    write({"notes.md": (SLIP + "$2 × 3 = 6$").replace("\n", ending).encode(encoding)})
    run = cli("check", "notes.md", "--format", "json")
    assert verdicts(run) == [("notes.md", 3, "suspect"), ("notes.md", 4, "proved")]


@pytest.mark.parametrize(
    "text",
    [
        "$1 < 2$",
        "\\section{A} % $2 < 1$\n$1 < 2$",
        '{"cells": [{"cell_type": "markdown", "source": "$1 < 2$"}]}',
    ],
)
def test_standard_input_is_known_by_its_look(cli, monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    (result,) = cli("check", "-", "--format", "json").json["results"]
    assert (result["file"], result["verdict"]) == ("<stdin>", "proved")


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("gone.md", None, "cannot read"),
        ("image.md", b"\x89PNG\0\0", "binary"),
        ("cut.ipynb", '{"cells": [', "JSON"),
        ("list.ipynb", "[1]", "cells"),
        ("cell.ipynb", '{"cells": [{"cell_type": "markdown", "source": 1}]}', "cell 1"),
        ("cycle.tex", r"\input{cycle}", "cycle"),
        ("out.tex", r"\input{../secret}", "outside"),
    ],
)
def test_a_bad_file_is_named_and_the_others_are_still_checked(cli, name, content, said):
    write({"good.md": "$1 < 2$", "../secret.tex": "$2 < 1$"} | ({name: content} if content else {}))
    run = cli("check", name, "good.md", "--format", "json")
    assert run.status == 2
    assert name in run.err
    assert said in run.err
    assert verdicts(run) == [("good.md", 1, "proved")]


def test_a_missing_input_fails_only_a_strict_run(cli):
    write({"main.tex": r"\input{chapter} $1 < 2$"})
    run = cli("check", "main.tex", "--format", "json")
    assert (run.status, verdicts(run)) == (0, [("main.tex", 1, "proved")])
    assert run.err == "warning: main.tex:1: cannot find chapter.tex\n"
    assert cli("check", "main.tex", "--strict").status == 1


@pytest.mark.parametrize(("before", "indent"), [("So ", 3), ("所以 ", 5), ("word " * 50, 13)])
def test_a_warning_shows_its_line_with_the_span_marked(cli, before, indent):
    write({"notes.md": before + "$1 - y < e^{-y}$."})
    _, line, carets, *_ = cli("check", "notes.md").out.splitlines()
    assert line.endswith("$1 - y < e^{-y}$.")
    assert carets == "    | " + " " * (indent + 7) + "^"


def test_a_suggested_fix_is_made_only_on_request(cli):
    write({"notes.md": (wrong := "$$(a + b)^2 = a^2 + 3ab + b^2$$")})
    cli("check", "notes.md", "--fix")
    assert Path("notes.md").read_text() == wrong
    cli("check", "notes.md", "--fix", "--unsafe-fixes")
    assert Path("notes.md").read_text() == wrong.replace("3", "2")


def test_a_check_can_be_ignored(cli):
    write({"pyproject.toml": "[tool.theorykit]\nignore = ['strict-inequality']", "a.md": SLIP})
    assert cli("check", "a.md", "--strict").status == 0


def test_explain_lists_the_checks_and_gives_examples_of_each(cli):
    _, *rows = cli("explain").out.splitlines()
    for code in (row.split()[0] for row in rows):
        out = cli("explain", code).out
        assert out.startswith(f"{code}: ")
        assert "Wrong:\n" in out
    assert "did you mean wrong-step?" in cli("explain", "wrong-stp").err


def test_an_input_cannot_leave_the_project_by_a_link(cli):
    write({"main.tex": r"\input{link}", "../secret.tex": "$2 < 1$"})
    Path("link.tex").symlink_to(Path("../secret.tex").resolve())
    run = cli("check", "main.tex", "--format", "json")
    assert (run.status, verdicts(run)) == (2, [])


def test_a_folder_is_checked_once_through_with_its_inputs_in_place(cli):
    write(
        {
            "a/one.tex": r"\be \sqrt{\v^2} = \v \ee",
            "main.tex": "\\usepackage{amsmath,mine}\n% theorykit: assume x >= 0\n\\input{a/one}\n\\be 1 < 2 \\ee",
            "mine.sty": r"\newcommand{\v}{x} \def\be{\[} \def\ee{\]}",
            ".hidden/no.md": SLIP,
            "script.py": SLIP,
        }
    )
    run = cli("check", ".", "main.tex", "--format", "json")
    assert verdicts(run) == [(str(Path("a/one.tex")), 1, "proved"), ("main.tex", 4, "proved")]


def test_project_settings(cli):
    settings = r"""
    [tool.theorykit]
    names = ["ab"]
    conventions = ["0 < p < 1", "delta > 1"]
    exclude = ["drafts", "*.old.md"]
    macros = { sq = '#1^2' }
    """
    note = r"$\sq{p} < p$, $\delta^2 > \delta$, $\epsilon^2 < \epsilon$, $ab = 2$"
    write({"pyproject.toml": settings, "a/b.md": note, "drafts/c.md": SLIP, "a/d.old.md": SLIP})
    results = cli("check", ".", "--format", "json").json["results"]
    assert [r["verdict"] for r in results] == ["proved", "proved", "proved", "skipped"]
    assert results[0]["basis"] == ["convention 0 < p and p < 1"]
    assert results[3]["read_as"] == "ab = 2"
    assert "excluded" in cli("check", "drafts/c.md").err


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("name = []", "did you mean names?"),
        ("names = 1", "list of strings"),
        ("=", "TOML"),
    ],
)
def test_a_faulty_setting_is_an_error(cli, setting, said):
    write({"pyproject.toml": f"[tool.theorykit]\n{setting}", "notes.md": SLIP})
    run = cli("check", "notes.md")
    assert run.status == 2
    assert said in run.err


def test_a_check_that_does_not_exist_is_a_warning(cli):
    write({"pyproject.toml": "[tool.theorykit]\nignore = ['wrong-stp']", "notes.md": "$1 < 2$"})
    run = cli("check", "notes.md")
    assert run.status == 0
    assert "did you mean wrong-step?" in run.err


def test_one_formulas_trouble_does_not_end_the_run(cli, monkeypatch):
    monkeypatch.setattr(judging, "judge_claimed", lambda *_: 1 / 0)
    write({"notes.md": "<!-- theorykit: claim -->\n$1 < 2$\n$1 < 2$"})
    run = cli("check", "notes.md", "--format", "json")
    assert verdicts(run) == [("notes.md", 2, "skipped"), ("notes.md", 3, "proved")]
    assert "notes.md:2: theorykit failed on it" in run.err


def test_a_long_run_on_a_terminal_keeps_its_bar_out_of_the_report(cli, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    write({"notes.md": "$x = 1$\n\n" * 250})
    run = cli("check", "notes.md", "--format", "json")
    assert "Checking" in run.err
    assert run.json["summary"]["skipped"] == 250
