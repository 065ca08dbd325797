"""Quarto and R Markdown take macros from the LaTeX files in their headers."""

import pytest

from theorykit.notes.sources.documents import load
from theorykit.notes.sources.settings import Settings

FORMULA = r"$\half$"


def expanded(text, path, root):
    (paragraph,) = load(text, path, Settings(root)).blocks
    return paragraph.parts[0].latex


@pytest.mark.parametrize(
    ("name", "project", "options"),
    [
        ("a.qmd", "_quarto.yml", "pdf:\n  include-in-header:\n    - none.tex\n    - file: m.tex\n"),
        ("part/a.qmd", "_quarto.yml", 'include-in-header: ["m.tex"]\n'),
        ("a.Rmd", "_output.yml", "pdf_book:\n  includes:\n    in_header: m.tex\n"),
    ],
)
def test_the_project_names_the_header(tmp_path, name, project, options):
    (tmp_path / "m.tex").write_text(r"\newcommand{\half}{0.5} Words that are not checked.")
    (tmp_path / project).write_text(options)
    assert expanded(FORMULA, tmp_path / name, tmp_path) == "0.5"


def test_a_header_is_read_only_inside_the_project(tmp_path):
    (tmp_path / "m.tex").write_text(r"\newcommand{\half}{0.5}")
    (inner := tmp_path / "inner").mkdir()
    text = f"---\ninclude-in-header: ../m.tex\n---\n\n{FORMULA}"
    assert expanded(text, inner / "a.qmd", tmp_path) == "0.5"
    assert expanded(text, inner / "a.qmd", inner) == r"\half"


def test_a_header_that_appears_later_is_noticed(tmp_path):
    document = load("---\nin_header: m.tex\n---\n", tmp_path / "a.Rmd", Settings(tmp_path))
    assert {str(tmp_path / "_output.yml"), str(tmp_path / "m.tex")} <= set(document.consulted)
