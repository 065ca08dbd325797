"""`check` and `check_text`, and their report."""

import json
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from theorykit import Report, TheorykitError, check, check_text
from theorykit.notes.running import judging, workers
from theorykit.notes.running.run import plan

SLIP = "$$1 - y < e^{-y}$$"


@pytest.fixture
def corpus():
    paths = [Path(f"{n}.md") for n in range(1, 4)]
    for n, path in enumerate(paths, 1):
        path.write_text(f"$$x + {n}x = {n + 1}x$$\n\n# Next\n\n{SLIP}")
    return paths


def test_a_result_has_the_fields_of_the_json(cli, corpus):
    results = cli("check", corpus[0], "--format", "json").json["results"]
    for shown, result in zip(results, check(corpus[0]).results, strict=True):
        shown.pop("baseline", None)  # which is about two reports, and not one result
        assert shown == json.loads(json.dumps({name: getattr(result, name) for name in shown}))


def test_text_is_read_in_the_format_of_its_suffix():
    text = "% $2 < 3$\n\n    $1 < 2$ and :math:`3 < 4`"
    assert [result.source for result in check_text(text, ".tex").results] == ["1 < 2"]
    assert [result.source for result in check_text(text, "rst").results] == ["3 < 4"]
    assert check_text(text).results == ()


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: check(), "give the paths"),
        (lambda: check(["a.md"]), "give the paths"),
        (lambda: check("a.md", jobs=0), "at least 1"),
        (lambda: check_text(Path("a.md")), "for a file, use check"),
        (lambda: check_text("", ".txe"), "did you mean .tex"),
    ],
)
def test_bad_arguments_are_refused(call, said):
    with pytest.raises(TheorykitError, match=said):
        call()


def test_a_missing_file_is_an_error_of_the_report(corpus):
    report = check("gone.md", corpus[0])
    assert "gone.md: cannot read it" in report.errors[0]
    assert report.results
    assert not report.passes()


def test_nothing_in_a_folder_is_passed_over_in_silence():
    for name in ("notes/a.Rnw", "notes/b.typ", "notes/.env", "shared/c.md", "notes/data.csv"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("<<>>=\nx$y < z$w\n@\n$1 < 2$")
    for link, target in (("in", "../shared"), ("out", "../.."), ("up", ".."), ("d.md", ".env")):
        os.symlink(target, f"notes/{link}")
    report = check("notes")
    assert [source.file for source in report.sources] == ["notes/a.Rnw", "notes/in/c.md"]
    assert [one.source for one in report.results if one.file == "notes/a.Rnw"] == ["1 < 2"]
    named = [warning.split()[0] for warning in report.warnings]
    assert (named, report.errors) == (["notes/b.typ", "notes/d.md", "notes/out"], ())


def test_a_file_of_no_known_format_is_read_with_a_warning():
    for name in ("a.txt", "a.html"):
        Path(name).write_text("$1 < 2$")
    report = check("a.txt", "a.html")
    assert len(report.results) == 2
    assert [warning.split()[0] for warning in report.warnings] == ["a.html"]


def test_an_included_page_is_checked_once():
    Path("a.qmd").write_text("{{< include _b.qmd >}}")
    Path("_b.qmd").write_text("$1 < 2$")
    assert [result.file for result in check(".").results] == ["_b.qmd"]


def test_an_unknown_code_to_ignore_is_a_warning(corpus):
    Path("pyproject.toml").write_text("[tool.theorykit]\nignore = ['wrong-stp']")
    report = check(corpus[0])
    assert report.results and not report.errors
    assert "did you mean wrong-step?" in report.warnings[0]


def test_a_fault_of_theorykit_is_an_error_and_the_other_files_are_checked(corpus, monkeypatch):
    def judge(document, *arguments, judge=judging.judge, **options):
        return 1 / 0 if document.path == corpus[0] else judge(document, *arguments, **options)

    monkeypatch.setattr(judging, "judge", judge)
    report = check(*corpus[:2])
    assert "1.md: theorykit failed on it (ZeroDivisionError" in report.errors[0]
    assert {result.file for result in report.results} == {"2.md"}


@pytest.mark.skipif(sys.platform != "linux", reason="the workers must be forked")
def test_workers_end_when_their_parent_is_killed(corpus):
    script = """if True:
        import time, theorykit
        from theorykit.notes.running import judging, workers
        workers._WORTH_A_PROCESS = 1
        judging.judge = lambda *_, **__: print(flush=True) or time.sleep(100)
        theorykit.check(".", jobs=2)"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        parent.kill()
        parent.communicate(timeout=60)  # the pipe stays open while any worker lives
    assert parent.returncode == -signal.SIGKILL


def test_a_notebook_is_shown_the_flagged_links_as_text():
    html = check_text(SLIP)._repr_html_()
    assert "0 proved, 1 flagged" in html
    assert "1 - y &lt; e^{-y}" in html


@pytest.mark.parametrize("count", [1, 3], ids=["one document in parts", "three"])
def test_the_number_of_processes_changes_nothing(corpus, monkeypatch, count):
    monkeypatch.setattr(workers, "_WORTH_A_PROCESS", 1)
    assert check(*corpus[:count], jobs=2, cache=False) == check(*corpus[:count], cache=False)


def test_the_parts_of_a_document_hold_all_its_answers(asked):
    cells = [{"cell_type": "markdown", "source": f"$$x + {n}x = {n + 1}x$$"} for n in (2, 3)]
    Path("a.ipynb").write_text(json.dumps({"cells": cells}))
    [job] = plan([Path("a.ipynb")]).jobs
    parts = [job.answer(lambda part, n=n: part == n) for n in (0, 1)]
    assert all(map(json.loads, parts)) and parts[0] != parts[1]
    asked.clear()
    assert (len(job.run(parts).report.results), asked) == (2, [])


def test_reports_pickle_and_so_map_over_a_dask_cluster(corpus):
    from dask.distributed import Client

    paths = [path.resolve() for path in corpus]
    expected = check(*paths, cache=False)
    assert pickle.loads(pickle.dumps(expected)).text() == expected.text()
    local = {"processes": False, "protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with Client(n_workers=1, threads_per_worker=1, **local) as client:
        assert sum(client.gather(client.map(check, paths)), Report()) == expected
