# ruff: noqa: E501
"""A page takes macros from its front matter and from the configuration of its site."""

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


@pytest.mark.parametrize(
    "files",
    [
        {
            "conf.py": "import os\nM = {'half': '0.5'}\nmathjax3_config = {'tex': {'macros': M}, 'a': f()}"
        },
        {"conf.py": r"mathjax_config = {'TeX': {'Macros': {'half': ['#1', 1, '0.5']}}}"},
        {"conf.py": r"latex_macros = r'\def\half{0.5}'"},
        {
            "_config.yml": "sphinx:\n config:\n  mathjax3_config:\n   tex:\n    macros:\n     half: 0.5"
        },
        {"myst.yml": "project:\n  math:\n    '\\half': '0.5'"},
        {
            "mkdocs.yml": "a: !!python/name:os.system\nextra_javascript:\n- https://a.b/c.js\n- m.js",
            "docs/m.js": "window.MathJax = {tex: {macros: {// it's\n half:`x`, 'half': \"0.5\",}}};",
        },
        {
            "_quarto.yml": "include-in-header: h.html",
            "h.html": r'<script>render({macros: {"\\half": String.raw`0.5`}})</script>',
        },
        {"_quarto.yml": "include-in-header:\n  text: |\n    \\newcommand{\\half}{0.5}"},
    ],
    ids=lambda files: next(iter(files)),
)
def test_a_site_configures_macros(tmp_path, files):
    (tmp_path / "docs").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert expanded(FORMULA, tmp_path / "docs/a.md", tmp_path) == "0.5"
    assert expanded(r":math:`\half`", tmp_path / "docs/a.rst", tmp_path) == "0.5"


@pytest.mark.parametrize(
    "top",
    [
        "---\nheader-includes:\n  - \\newcommand{\\half}{0.5}\n---\n",
        "---\nmath:\n  '\\half': '0.5'\n---\n",
        '<script>MathJax.Hub.Config({TeX: {Macros: {half: "0.5"}}});</script>\n',
    ],
)
def test_a_page_configures_its_own_macros(tmp_path, top):
    assert expanded(f"{top}\n{FORMULA}", tmp_path / "a.md", tmp_path) == "0.5"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("conf.py", "open('ran', 'w')\nmacros = {'half': open('ran', 'w').name}"),
        ("conf.py", "macros = {"),
        ("_config.yml", "macros: !!python/object/apply:builtins.open [ran, w]"),
        ("_config.yml", "macros: &a [*a, " + "[" * 2000),
    ],
    ids=["calls", "bad Python", "a tag", "bad YAML"],
)
def test_a_configuration_is_never_run(tmp_path, monkeypatch, name, text):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(text)
    assert expanded(FORMULA, tmp_path / "a.md", tmp_path) == r"\half"
    assert not (tmp_path / "ran").exists()
