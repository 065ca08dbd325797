"""`check` and `check_text`, and their report."""

import json
import pickle
from pathlib import Path

import pytest

from theorykit import Report, TheorykitError, check, check_text
from theorykit.notes.running import jobs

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


def test_a_notebook_is_shown_the_flagged_links_as_text():
    html = check_text(SLIP)._repr_html_()
    assert "0 proved, 1 flagged" in html
    assert "1 - y &lt; e^{-y}" in html


@pytest.mark.parametrize("count", [1, 3], ids=["one document in parts", "three"])
def test_the_number_of_processes_changes_nothing(corpus, monkeypatch, count):
    monkeypatch.setattr(jobs, "_WORTH_A_PROCESS", 1)
    assert check(*corpus[:count], jobs=2, cache=False) == check(*corpus[:count], cache=False)


def test_reports_pickle_and_so_map_over_a_dask_cluster(corpus):
    from dask.distributed import Client

    paths = [path.resolve() for path in corpus]
    expected = check(*paths, cache=False)
    assert pickle.loads(pickle.dumps(expected)).text() == expected.text()
    local = {"processes": False, "protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with Client(n_workers=1, threads_per_worker=1, **local) as client:
        assert sum(client.gather(client.map(check, paths)), Report()) == expected
