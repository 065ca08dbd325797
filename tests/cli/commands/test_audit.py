"""`theorykit audit`, whose target runs in a child process."""

import sys
from pathlib import Path

import pytest

from theorykit.testing.running import survey

ROOT = Path(__file__).parents[3]
ACCURACY = "    return (y == p).mean()\n"


@pytest.fixture(autouse=True)
def _small_inputs_in_a_scratch_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(survey, "SIZES", ())
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def audit(cli):
    def run(source, *options, metric="accuracy"):
        Path("mine.py").write_text(source, encoding="utf-8")
        return cli("audit", "mine.py:f", "--as", metric, "--format", "json", *options)

    return run


def fails(finding):
    names = {}
    exec(finding["test"], names)
    (test,) = (value for name, value in names.items() if name.startswith("test_"))
    with pytest.raises(AssertionError):
        test()


def test_the_report_of_a_wrong_function(cli):
    target = f"{ROOT / 'docs/examples/hasty_auc.py'}:hasty_auc"
    run = cli("audit", target, "--as", "auc", "--format", "json", "--timeout", 30)
    assert run.status == 1
    assert list(run.json) == [
        *("version", "seed", "tolerance", "target", "metric", "findings", "untested", "answered")
    ]
    ties, nan = run.json["findings"]
    fails(ties)
    fails(nan)
    assert nan["input"]["y_score"] == ["nan", 0.4]
    del ties["test"]
    assert ties == {
        "severity": "error",
        "law": "exact_value",
        "summary": "a wrong value",
        "mistake": "ties counted as 0, not one half",
        "input": {"y_true": [0, 1], "y_score": [0.5, 0.5], "dtypes": ["int64", "float64"]},
        "expected": "1/2",
        "got": "0.0",
        "warning": None,
    }


def test_scikit_learns_auc_gets_only_notes(cli):
    run = cli("audit", "sklearn.metrics:roc_auc_score", "--as", "auc", "--timeout", 30)
    assert run.status == 0
    assert "sklearn.metrics:roc_auc_score as auc: 0 errors" in run.out


def test_what_the_target_prints_or_reads_spoils_nothing(audit):
    source = (
        "import os, sys\nprint('loading')\n"
        "def f(y, p):\n"
        "    print('{'); os.write(1, b'\\xff'); os.write(2, b'!'); sys.stdin.read()\n"
    )
    run = audit(source + ACCURACY)
    assert (run.status, run.json["findings"], run.err) == (0, [], "")


@pytest.mark.parametrize(
    ("statement", "got"),
    [
        ("sys.exit(0)", "SystemExit: 0"),
        ("os._exit(3)", "the interpreter exited with status 3"),
        ("os.abort()", "the interpreter was ended by SIGABRT"),
        ("time.sleep(600)", "no result after 2 s"),
    ],
)
def test_an_exit_a_crash_or_a_hang_is_an_error(audit, statement, got):
    source = f"import os, sys, time\ndef f(y, p):\n    if (*y, *p) == (1, 0): {statement}\n"
    run = audit(source + ACCURACY, "--timeout", 2)
    (finding,) = run.json["findings"]
    assert (run.status, finding["law"], finding["got"]) == (1, "terminates", got)
    assert (finding["input"]["y_true"], finding["input"]["y_pred"]) == ([1], [0])
    if "_exit" in statement:
        fails(finding)


def test_an_exit_during_the_import_is_an_error(audit):
    run = audit("raise SystemExit('usage: mine.py FILE')")
    (finding,) = run.json["findings"]
    assert (run.status, finding["summary"]) == (1, "a crash or an exit during the import")
    assert finding["got"] == "SystemExit: usage: mine.py FILE"


def test_state_kept_between_calls_is_named(audit):
    run = audit("seen = {}\ndef f(y, p):\n    return seen.setdefault(len(y), (y == p).mean())")
    assert [finding["law"] for finding in run.json["findings"]] == ["repeatable"]


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited only on Linux")
def test_a_table_of_all_pairs_is_too_large_and_no_fault(audit, monkeypatch):
    monkeypatch.setattr(survey, "SIZES", (130_000,))
    run = audit("def f(y, p):\n    return (y[:, None] == p).diagonal().mean()")
    assert (run.status, run.json["findings"]) == (0, [])
    assert "too much time or memory" in run.json["untested"][0]


def test_keywords_reach_the_function_and_its_test(audit):
    source = "def f(y, p, *, b, empty):\n    return (1 + b) * (y & p).sum() / (b * y + p).sum()"
    options = "--beta", 2, "--keyword", "b=2", "--keyword", "empty=nan"
    finding = audit(source, *options, metric="f_beta").json["findings"][0]
    assert finding["mistake"] == "beta is not squared"
    assert "f(y_true, y_pred, b=2, empty=float('nan'))" in finding["test"]
    fails(finding)


@pytest.mark.parametrize("target", ["lib/scores.py:Scorer.f", "lib.scores:Scorer.f"])
def test_a_target_may_lie_in_a_package(cli, target):
    Path("lib").mkdir()
    Path("lib/__init__.py").write_text(f"def f(y, p):\n{ACCURACY}")
    Path("lib/scores.py").write_text("from . import f\nclass Scorer:\n    f = f")
    run = cli("audit", target, "--as", "accuracy")
    assert (run.status, run.out) == (0, f"{target} as accuracy: 0 errors, 0 notes\n")


def test_refusing_everything_is_no_pass(audit):
    run = audit("def f(y, p):\n    raise TypeError('\\x1b[2J')")
    assert (run.status, run.json["answered"]) == (2, False)
    assert "refused every input" in run.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine.py"], "write package.module:function"),
        (["gone.py:f"], "there is no Python file gone.py"),
        (["mine.py:ff"], "did you mean f?"),
        (["mine.py:n"], "is 3; give the name of a function"),
        (["no_such_module:f"], "No module named 'no_such_module'"),
        (["mine.py:f", "--keyword", "beta"], "write NAME=VALUE"),
    ],
)
def test_a_bad_target_exits_with_status_2(cli, arguments, message):
    Path("mine.py").write_text(f"n = 3\ndef f(y, p):\n{ACCURACY}")
    run = cli("audit", *arguments, "--as", "accuracy")
    assert (run.status, run.out) == (2, "")
    assert message in run.err
