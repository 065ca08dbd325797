"""Following the inputs of a LaTeX document."""

import pytest

from tests.notes.sources.outline import maths_in
from theorykit.notes.sources.documents import load
from theorykit.notes.sources.settings import Settings


@pytest.fixture
def document(tmp_path):
    """The document that starts at the first of some files."""

    def make(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        main = next(iter(files))
        return load(files[main], tmp_path / main, Settings(tmp_path))

    return make


def expanded(document):
    assert document.errors == document.warnings == []
    return [maths.latex for maths in maths_in(document.blocks)]


def test_an_import_looks_for_its_own_inputs_in_its_folder(document):
    files = {
        "main.tex": r"\import{one/}{a} \input{b}",
        "one/a.tex": r"\input{b} \subimport{two/}{c.tex}",
        "one/b.tex": "$1$",
        "one/two/c.tex": "$2$",
        "b.tex": "$3$",
    }
    assert expanded(document(files)) == ["1", "2", "3"]


def test_a_subfile_has_the_macros_of_its_main_file_however_it_is_reached(document):
    main = {"main.tex": r"\def\a{x}\begin{document}\subfile{parts/a} $y$\end{document}"}
    part = {"parts/a.tex": r"\documentclass[../main]{subfiles}\begin{document}$\a$\end{document}"}
    assert expanded(document(main | part)) == ["x", "y"]
    assert expanded(document(part | main)) == ["x"]


def test_a_chapter_that_names_its_root_has_its_macros(document):
    files = {"a.tex": "% !TEX root = main.tex\n$\\a$", "main.tex": r"\def\a{x}\begin{document}$y$"}
    assert expanded(document(files)) == ["x"]


def test_a_missing_input_is_a_warning_and_the_rest_is_read(document):
    found = document({"main.tex": "\n\\IfFileExists{a.tex}{\\input{a}}{} $x$"})
    [warning] = found.warnings
    assert "main.tex:2: cannot find" in warning
    assert (found.errors, len(maths_in(found.blocks))) == ([], 1)


@pytest.mark.parametrize(("name", "fault"), [("main", "cycle"), ("../a", "outside the project")])
def test_an_input_that_may_not_be_read_is_an_error(document, name, fault):
    [error] = document({"main.tex": rf"\input{{{name}}}"}).errors
    assert fault in error
