"""`--fail-under`, `--baseline` and `--format sarif`."""

import json
from pathlib import Path

import pytest

RIGHT = "$$(a + b)^2 = a^2 + 2ab + b^2$$\n\n"
OTHER = "$$2(x + 1) = 2x + 2$$\n\n"
WRONG = "$$2 + 2 = 5$$\n\n"
UNREAD = "Hence\n$$\\foo{x} + 1 = 2$$\n\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def check(cli):
    def run(text, *options, file="a.md"):
        Path(file).write_text(text, "utf-8")
        return cli("check", file, *options)

    return run


@pytest.fixture
def against(check):
    """Check a new text against the baseline of an old one."""

    def run(old, new, *options):
        Path("base.json").write_text(check(old, "--format", "json").out)
        return check(new, "--baseline", "base.json", *options)

    return run


@pytest.mark.parametrize(("percent", "status"), [(0, 0), (66.6, 0), (66.7, 1), (100, 1)])
def test_fail_under_counts_the_checked_steps_among_all_steps(check, percent, status):
    run = check("Let $x > 0$.\n\n" + RIGHT + OTHER + UNREAD, "--fail-under", percent)
    assert run.status == status
    assert ("2 of 3 steps are checked, which is 66.6%" in run.err) == bool(status)


def test_exactly_the_share_is_enough_and_so_is_a_text_with_no_steps(check):
    assert check(RIGHT + WRONG, "--fail-under", 50).status == 0
    assert check("Words.", "--fail-under", 100).status == 0


@pytest.mark.parametrize("percent", ["-1", "101", "nan"])
def test_fail_under_takes_a_percentage(check, percent):
    run = check(RIGHT, f"--fail-under={percent}")
    assert (run.status, "from 0 to 100" in run.err) == (2, True)


@pytest.mark.parametrize(
    "new", ["Words.\n\n" + WRONG + RIGHT, RIGHT + OTHER + WRONG, "$$2+2 =\n5$$", WRONG + UNREAD * 2]
)
def test_a_known_warning_is_passed_over_wherever_it_has_moved(against, new):
    run = against(WRONG + RIGHT, new, "--strict")
    assert run.status == 0
    assert "suspect" not in run.out
    assert run.out.endswith("against the baseline: 1 known warning, 0 steps no longer checked\n")


@pytest.mark.parametrize("added", [WRONG, "$$2 + 2 = 6$$"])
def test_a_new_warning_fails_even_if_it_repeats_a_known_one(against, added):
    run = against(WRONG + RIGHT, WRONG + RIGHT + added, "--strict")
    assert run.status == 1
    assert run.out.startswith("a.md:5: suspect")
    assert run.out.count("suspect") == 1


def test_an_asserted_link_that_is_wrong_fails_whatever_the_baseline(against):
    text = "<!-- theorykit: claim -->\n" + WRONG
    assert against(text, text).status == 1


@pytest.mark.parametrize(
    "new",
    [
        OTHER + RIGHT.replace("2ab", r"2\foo ab"),
        OTHER + RIGHT.replace("2ab", r"2\foo ab") + UNREAD,
        OTHER + "<!-- theorykit: skip -->" + RIGHT,
        OTHER + "$$\\foo{x} + 1 = 2$$",
    ],
)
def test_a_step_that_is_no_longer_checked_is_listed_and_fails_a_strict_run(against, new):
    run = against(OTHER + RIGHT, new)
    assert run.status == 0
    assert run.out.startswith("a.md:3: no longer checked: ")
    assert "1 step no longer checked" in run.out
    assert against(OTHER + RIGHT, new, "--strict").status == 1


def test_a_step_that_was_deleted_or_is_new_is_not_lost(against):
    assert against(OTHER + RIGHT, UNREAD + OTHER, "--strict").status == 0


def test_every_format_follows_the_baseline(against):
    old, new = WRONG + RIGHT, WRONG + RIGHT.replace("2ab", r"2\foo ab")
    results = against(old, new, "--format", "json").json["results"]
    assert [result["baseline"] for result in results] == ["known", "lost"]
    annotation, *_ = against(old, new, "--format", "github").out.splitlines()
    assert annotation.startswith("::warning file=a.md,line=3,title=theorykit%3A no longer checked")
    (result,) = against(old, new, "--format", "sarif").json["runs"][0]["results"]
    assert result["ruleId"] == "no-longer-checked"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_baseline_of_an_earlier_release_and_another_system_is_read(check, encoding):
    result = {"file": ".\\a.md", "line": 9, "source": "2 + 2 = 5", "verdict": "suspect"}
    Path("base.json").write_text(json.dumps({"version": 1, "results": [result]}), encoding)
    assert check(WRONG, "--strict", "--baseline", "base.json").status == 0


@pytest.mark.parametrize("content", ["", "[]", "{", '{"runs": []}', '{"results": [{"file": 1}]}'])
def test_a_faulty_baseline_is_an_error_with_its_remedy(check, content):
    Path("base.json").write_text(content)
    run = check(RIGHT, "--baseline", "base.json")
    assert (run.status, run.out) == (2, "")
    assert "--format json > base.json" in run.err


def test_sarif_places_each_warning_and_describes_its_rule(check):
    log = check(RIGHT + "😀 So $1 - y < e^{-y}$.", "--format", "sarif", file="my notes.md").json
    (run,) = log["runs"]
    (result,) = run["results"]
    assert (log["version"], result["level"]) == ("2.1.0", "warning")
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == [result["ruleId"]]
    assert "1 - y < e^{{-y}}" in result["message"]["text"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20notes.md"},
        "region": {"startLine": 3, "startColumn": 7, "endLine": 3, "endColumn": 21},
    }


def test_sarif_names_a_notebooks_cell_and_the_files_that_were_not_read(check):
    notebook = json.dumps({"cells": [{"cell_type": "markdown", "source": WRONG}]})
    (run,) = check(notebook, "gone.md", "--format", "sarif", file="a.ipynb").json["runs"]
    (result,), (invocation,) = run["results"], run["invocations"]
    assert result["message"]["text"].startswith("a.ipynb:cell 1:1: ")
    assert "region" not in result["locations"][0]["physicalLocation"]
    assert invocation["executionSuccessful"] is False
    assert "gone.md" in invocation["toolExecutionNotifications"][0]["message"]["text"]
