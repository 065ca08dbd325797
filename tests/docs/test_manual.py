"""The parts of the manual that the build alone would not keep true."""

import re
from importlib import import_module

import pytest
from markdown import markdown
from mkdocs.exceptions import PluginError

from docs.support.hooks import on_page_content, on_page_markdown, on_post_page
from tests.docs.transcripts import ROOT, fences
from tests.test_public import INTERNAL
from theorykit import theorems
from theorykit.cli.main import COMMANDS


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_overview_names_every_command():
    cells = re.findall(r"^\| (`.*?) \|", page("commands.md"), re.MULTILINE)
    assert sorted(re.findall(r"`(\w+)`", " ".join(cells))) == sorted(COMMANDS)


def test_the_command_reference_has_every_option_of_the_help(cli):
    _, *sections = on_page_markdown("<!-- generated: commands -->").split("## ")
    assert {section.split()[0] for section in sections} == set(COMMANDS)
    for section in sections:
        usage = cli(*section.partition("\n")[0].split(), "--help").out
        options = re.findall(r"^\W{1,8}(--[\w-]+)", re.sub(r"\x1b\[[\d;]*m", "", usage), re.M)
        assert "--help" in options
        assert set(options) - set(re.findall(r"--[\w-]+", section)) == {"--help"}


def test_the_api_reference_has_every_package_that_exports_names():
    names = [f"theorykit.{path.parent.name}" for path in ROOT.glob("theorykit/*/__init__.py")]
    public = {name for name in names if getattr(import_module(name), "__all__", None)}
    assert public - set(INTERNAL) <= set(re.findall(r"^::: (\S+)", page("api.md"), re.MULTILINE))


def test_a_plot_follows_the_command_that_draws_it():
    example = "```console\n$ theorykit roc docs/examples/ties.csv --label {} \\\n"
    example += "  --score score --plot drawn.svg\n```"
    assert 'src="data:image/svg+xml' in on_page_markdown(example.format("label"))
    assert not (ROOT / "drawn.svg").exists()
    with pytest.raises(FileNotFoundError, match=r"drawn\.svg"):
        on_page_markdown(example.format("absent"))


def test_a_bar_in_a_tables_code_is_printed_bare():
    table = on_page_markdown("| a | b |\n|---|---|\n| `x \\| y` | z \\| w |")
    assert "<code>x | y</code></td>\n<td>z | w" in markdown(table, extensions=["tables"])


def test_a_page_may_link_to_the_network_but_not_load_from_it():
    linking = '<a href="https://example.org"><img src="a.svg"></a>'
    assert on_post_page(linking) == linking
    with pytest.raises(PluginError, match=r"//example\.org/a\.js"):
        on_post_page('<script async src="https://example.org/a.js"></script>')


def test_a_formula_is_typeset_with_its_font_or_fails_the_build():
    content = on_page_content(r'<span class="arithmatex">\(a &lt; b\)</span>')
    assert "<mo>&lt;</mo>" in content
    assert "@font-face" in on_post_page(f"<head></head>{content}")
    with pytest.raises(PluginError, match="cannot typeset"):
        on_page_content(r'<div class="arithmatex">\[\unknown\]</div>')


def test_a_named_theorem_is_typeset_and_links_those_that_it_uses(monkeypatch):
    monkeypatch.setattr(theorems, "names", lambda: ("markov", "chebyshev"))
    html = markdown(on_page_markdown("<!-- generated: theorems -->"), extensions=["toc"])
    (link,) = re.findall('href="#([^"]*)"', html)
    assert f'<h2 id="{link}">Markov' in html
    assert "<math" in html.partition("<summary>Proof")[2].partition("</details>")[0]
    assert "Pr[X" not in html


def test_the_fence_that_is_quoted_is_the_one_that_is_shown():
    blocks = [(language, lines) for language, lines, _ in fences(page("publishing.md"))]
    (quoted,) = (lines for language, lines in blocks if language == "markdown")
    assert ("theorykit", quoted[1:-1]) in blocks
    assert "<summary>Proof" in markdown("\n".join(quoted), extensions=["theorykit"])
