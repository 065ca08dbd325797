"""Following the inputs of a document, and finding the main file of a chapter."""

import os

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


def book(preamble, body):
    return rf"\documentclass{{book}}{preamble}\begin{{document}}{body}\end{{document}}"


@pytest.mark.parametrize("call", [r"\input{\dir/a}", r"\chap{a}", r"\input \dir/a.tex "])
def test_macros_may_name_an_input(document, call):
    macros = r"\def\dir{ch}\newcommand\chap[1]{\include{\dir/#1}}"
    assert expanded(document({"main.tex": macros + call, "ch/a.tex": "$1$"})) == ["1"]


def test_an_input_whose_name_is_not_known_is_a_warning(document):
    [warning] = document({"main.tex": r"\input{\jobname-notes}"}).warnings
    assert "cannot tell which file" in warning


@pytest.mark.parametrize("name", [".env", ".ssh/key.tex", "token.txt", "credentials", "link.tex"])
@pytest.mark.parametrize(
    ("main", "call"),
    [("a.tex", r"\input{%s}"), ("a.qmd", "{{< include %s >}}"), ("a.rst", ".. include:: %s")],
)
def test_a_file_that_may_hold_secrets_is_not_read(document, tmp_path, name, main, call):
    os.symlink(".env", tmp_path / "link.tex")
    found = document({main: call % name, ".env": "secret", name: "secret"})
    assert [source.file for source in found.sources] == [str(tmp_path / main)]
    assert "it is not read" in found.warnings[0]


@pytest.mark.parametrize(
    "files",
    [
        {"ch/a.qmd": "{{< include /_m.qmd >}}\n\n$\\a$", "_m.qmd": r"$\def\a{x}$ $y$"},
        {"a.qmd": "$$\n{{< include m.tex >}}\n$$\n\n$y$ $\\a$", "m.tex": "%\n\\def\\a{x}"},
        {"a.md": "```{include} m.md\n```\n$\\a$", "m.md": r"\newcommand{\a}{x} $y$"},
        {"d/a.md": '--8<-- "m.md"\n\n$\\a$', "m.md": r"\def\a{x} $y$"},
        {"a.md": "{% include_relative m.md %} $\\a$", "m.md": r"\def\a{x} $y$"},
        {"a.rst": ".. include:: m.rst\n\n:math:`\\a`", "m.rst": r":math:`\def\a{x}y`"},
    ],
)
def test_other_formats_include_files_too(document, files):
    assert expanded(document(files)) == ["y", "x"]


def test_a_chapter_has_the_macros_in_force_where_its_main_file_inputs_it(document):
    files = {
        "ch/two.tex": r"$\a\b$ \input{ch/part}",
        "ch/part.tex": r"$\b$",
        "ch/one.tex": r"\newcommand\b{y} $1$",
        "ch/three.tex": r"\renewcommand\b{z}",
        "another.tex": book(r"\def\a{w}", r"two \input{ch/one}"),
        "main.tex": book(r"\usepackage{m}", r"$2$\input{lost}\input{all}"),
        "all.tex": r"\include{ch/one}\include{ch/two}\include{ch/three}",
        "m.sty": r"\def\a{x}",
    }
    found = document(files)
    assert expanded(found) == ["xy", "y"]
    assert found.main.name == "main.tex"
    assert [path.name for path in found.inputs] == ["part.tex"]


def test_a_file_that_no_main_file_inputs_has_none_of_their_macros(document):
    files = {"a.tex": r"$\a$", "main.tex": book(r"\def\a{x}", r"\input{b}"), "b.tex": ""}
    assert expanded(document(files)) == [r"\a"]


def test_a_class_in_the_project_gives_macros_and_no_text(document):
    files = {"a.tex": book("", r"$\a$"), "book.cls": r"\def\a{x} $y$"}
    assert expanded(document(files)) == ["x"]


@pytest.mark.parametrize(("options", "shown"), [("", "y"), ("[answers]", "x")])
def test_a_package_follows_its_options(document, options, shown):
    package = r"""\newif\if@shown \DeclareOption{answers}{\@showntrue}
        \DeclareOption{no}{\@shownfalse}
        \ExecuteOptions{no} \ProcessOptions \if@shown\def\a{x}\else\def\a{y}\fi"""
    assert expanded(document({"a.tex": rf"\usepackage{options}{{m}}$\a$", "m.sty": package})) == [
        shown
    ]
