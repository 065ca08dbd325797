"""The cache saves work, and never changes a report."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from theorykit import check
from theorykit.notes.running import cache

NOTES = "# A\n\n$$(a + b)^2 = a^2 + 2ab + b^2$$\n\n# B\n\n$$1 - y < e^{-y}$$\n"


@pytest.fixture
def notes():
    Path("notes.md").write_text(NOTES)
    return Path("notes.md")


def test_an_unchanged_document_asks_nothing(notes, asked):
    cold = check(notes)
    assert asked
    asked.clear()
    assert (check(notes), asked) == (cold, [])


def test_an_unchanged_run_loads_neither_the_readers_nor_the_prover(notes):
    check(notes)
    script = "import sys, theorykit; theorykit.check('notes.md'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"flint", "markdown_it", "theorykit.prover", "theorykit.formula"} & set(modules)


def test_an_edit_asks_only_about_what_it_touched(notes, asked):
    check(notes)
    before = set(asked)
    asked.clear()
    notes.write_text("\n\n" + NOTES + "\n# C\n\n$$z + z = 2z$$\n")
    report = check(notes)
    assert asked
    assert before.isdisjoint(asked)
    Path("alone.md").write_text("$$z + z = 2z$$")
    after_the_edit = set(asked)
    asked.clear()
    check("alone.md")
    assert after_the_edit == set(asked)
    assert report == check(notes, cache=False)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("part.tex", r"$1 < \a$ $3 < 4$"),
        ("macros.sty", r"\def\a{3}"),
        ("later.tex", "$5 < 6$"),
        ("pyproject.toml", "[tool.theorykit]\nmacros = { b = '9' }"),
    ],
)
def test_a_change_to_anything_that_was_read_is_noticed(name, text):
    Path("main.tex").write_text(r"\usepackage{macros} \input{part} \input{later} $\b > 1$")
    Path("macros.sty").write_text(r"\def\a{2}")
    Path("part.tex").write_text(r"$1 < \a$")
    before = check("main.tex")
    Path(name).write_text(text)
    assert before != check("main.tex") == check("main.tex", cache=False)


def test_a_main_file_or_a_configuration_that_appears_is_noticed():
    Path("part.tex").write_text(r"$1 < \a$")
    Path("page.md").write_text(r"$1 < \a$")
    before = [check(name) for name in ("part.tex", "page.md")]
    Path("main.tex").write_text(r"\def\a{2}\begin{document}\input{part}\end{document}")
    Path("_config.yml").write_text("macros: {a: '2'}")
    for name, earlier in zip(("part.tex", "page.md"), before, strict=True):
        assert earlier != check(name) == check(name, cache=False)


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"suspect", b"skipped")],
)
def test_a_damaged_record_costs_only_time(notes, own_cache, damage):
    cold = check(notes)
    [record] = own_cache.iterdir()
    record.write_bytes(damage(record.read_bytes()))
    assert check(notes) == cold


def test_a_cache_that_cannot_be_written_costs_only_time(notes, monkeypatch):
    monkeypatch.setenv("THEORYKIT_CACHE", str(notes / "cache"))
    assert check(notes) == check(notes, cache=False)


def test_another_version_asks_again(notes, asked, monkeypatch):
    check(notes)
    count = len(asked)
    monkeypatch.setattr(cache, "_version", lambda: "another")
    check(notes)
    assert len(asked) == 2 * count


def test_without_the_cache_nothing_is_written(notes, own_cache):
    check(notes, cache=False)
    assert not own_cache.exists()


def test_old_records_are_deleted(notes, own_cache):
    check(notes)
    [old] = own_cache.iterdir()
    os.utime(old, (0, 0))
    check(notes.rename("renamed.md"))
    assert not old.exists()


def test_only_its_own_files_are_deleted(notes, own_cache):
    check(notes)
    [record] = own_cache.iterdir()
    others = [own_cache / "train.record", record.with_stem("0" * 32)]
    for other in others:
        other.write_text("someone's data")
        os.utime(other, (0, 0))
    check(notes.rename("renamed.md"))
    assert all(other.exists() for other in others)


def test_a_record_is_json_and_can_name_no_other_class(notes, own_cache):
    cold = check(notes)
    [record] = own_cache.iterdir()
    _, report, answers = record.read_bytes().split(b"\n")
    assert json.loads(report) and json.loads(answers)
    content = b'{"Popen": ["touch", "ran"]}\n{}'
    record.write_bytes(cache._seal(content) + b"\n" + content)
    assert cache.recall(notes) is None
    assert check(notes) == cold


def test_another_version_of_a_dependency_asks_again(notes, asked, monkeypatch):
    check(notes)
    count = len(asked)
    Path("site/numpy-99.0.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend("site")
    monkeypatch.setattr(cache, "_version", cache._version.__wrapped__)
    check(notes)
    assert len(asked) == 2 * count


def test_answers_serve_another_process(notes):
    check(notes)
    notes.write_text("\n" + NOTES)
    script = (
        "import theorykit, theorykit.notes.running.judging as j; remembered = j.Memory.remembered;"
        "j.Memory.remembered = lambda self, key, _: remembered(self, key, lambda: print(key));"
        "theorykit.check('notes.md')"
    )
    assert subprocess.check_output([sys.executable, "-c", script]) == b""
