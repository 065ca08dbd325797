"""MkDocs hooks that fill in the manual's generated parts.

A line `<!-- generated: NAME -->` becomes the table of that name. A `console` example that writes
an SVG file is run, and the picture follows it. A page that would load anything from the
network fails the build. `search.js` takes the place of MkDocs' own search.
"""

from __future__ import annotations

import base64
import contextlib
import io
import json
import re
import shlex
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from html import escape, unescape
from pathlib import Path
from typing import Any, get_args

import typer.main
from markdown.extensions.toc import slugify
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError

from theorykit import catalog, theorems
from theorykit.cli import main as cli
from theorykit.notes.checks import CHECKS
from theorykit.notes.judging.evidence import SIGNALS
from theorykit.prover.explaining.document import Line, formulas
from theorykit.publish.pages import fence
from theorykit.publish.pages.maths.font import style_for
from theorykit.publish.pages.maths.mathml import typeset
from theorykit.publish.pages.proofs import proof_markup, prose_markup

_ROOT = Path(__file__).parents[2]
_MARKER = re.compile(r"^<!-- generated: (\w+) -->$", re.MULTILINE)
_ROW = re.compile(r"^\|.*", re.MULTILINE)
_CONSOLE = re.compile(r"^```console\n.*?^```$", re.MULTILINE | re.DOTALL)
_PLOTTING = re.compile(r"^\$ (theorykit .* --plot\S* \S+\.svg\b.*)$", re.MULTILINE)
_FORMULA = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>', re.DOTALL)
_ON_THE_SEARCH_PAGE = (
    'if (document.getElementById("mkdocs-search-query")) {\nconst SECTIONS = %s;\n%s}'
)
_REMOTE = re.compile(
    r"""<(?:script|link|img|iframe)\b[^>]*(?:src|href)=["']((?:https?:)?//[^"']*)"""
)


def on_page_markdown(markdown: str, **_: object) -> str:
    """The page with its tables and pictures."""
    tables = {"catalog": _catalog, "checks": _checks, "commands": _commands}
    tables |= {"signals": _signals, "theorems": _theorems}
    markdown = _ROW.sub(_unescape_bars, markdown)
    markdown = _MARKER.sub(lambda marker: "\n\n".join(tables[marker[1]]()), markdown)
    return _CONSOLE.sub(lambda block: "\n\n".join([block[0], *_pictures(block[0])]), markdown)


def on_page_content(html: str, **_: object) -> str:
    """The page with its formulas as MathML, which is far quicker to make than SVG."""
    return _FORMULA.sub(_typeset, html)


def on_post_page(html: str, **_: object) -> str:
    """The finished page with the font of its formulas. One that needs the network is refused."""
    for address in _REMOTE.findall(html):
        raise PluginError(f"the manual must open with no network, but a page loads {address}")
    if "<math" not in html:
        return html
    return html.replace("</head>", f"<style>{style_for(html)}</style></head>", 1)


def on_post_build(config: MkDocsConfig, **_: object) -> None:
    """Give the search page our script, since MkDocs' reads `--derive` as a faulty query."""
    folder = Path(config.site_dir, "search")
    entries = json.loads((folder / "search_index.json").read_text("utf-8"))["docs"]
    sections = [entry for entry in entries if "#" in entry["location"]]
    script = Path(__file__).with_name("search.js").read_text("utf-8")
    (folder / "main.js").write_text(_ON_THE_SEARCH_PAGE % (json.dumps(sections), script), "utf-8")


def _typeset(formula: re.Match[str]) -> str:
    tag, latex = formula[1], unescape(formula[2])
    markup = typeset(latex, large=tag == "div")
    if "<merror" in markup or not markup.startswith("<math"):
        raise PluginError(f"cannot typeset {latex}")
    return f'<{tag} class="formula">{markup}</{tag}>'


def _unescape_bars(row: re.Match[str]) -> str:
    """GitHub needs a backslash before a bar in a table's code, and Python-Markdown prints it."""
    return re.sub(r"`[^`]*`", lambda code: code[0].replace(r"\|", "|"), row[0])


def _pictures(transcript: str) -> Iterator[str]:
    for command in _PLOTTING.findall(transcript.replace("\\\n", "")):
        with tempfile.TemporaryDirectory() as folder:
            words = shlex.split(command)[1:]
            images = {word: Path(folder, Path(word).name) for word in words if word[-4:] == ".svg"}
            quietly = contextlib.redirect_stdout(io.StringIO())
            with contextlib.chdir(_ROOT), quietly, contextlib.suppress(SystemExit):
                cli.main([str(images.get(word, word)) for word in words])
            for name, image in images.items():  # a command that failed has left nothing to read
                source = (
                    "data:image/svg+xml;base64," + base64.b64encode(image.read_bytes()).decode()
                )
                yield f'<p class="plot"><img alt="The plot {escape(name)}" src="{source}"></p>'


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _checks() -> Iterator[str]:
    rows = ([f"`{code}`", check.summary, check.fix] for code, check in sorted(CHECKS.items()))
    yield _table(["Code", "Flags", "Remedy"], rows)


def _signals() -> Iterator[str]:
    rows = (
        [f"{signal.weight:+}", signal.says] for signal in sorted(SIGNALS, key=lambda x: -x.weight)
    )
    yield _table(["Weight", "Evidence"], rows)


def _theorems() -> Iterator[str]:
    """A section for each theorem. All cores check the proofs."""
    with ProcessPoolExecutor() as pool:
        passages = list(pool.map(fence.run, ([f"theorem {name}"] for name in theorems.names())))
    for name, (passage,) in zip(theorems.names(), passages, strict=True):
        yield _theorem(theorems.theorem(name), passage.proof)


def _theorem(theorem: theorems.Theorem, proof: Sequence[Line]) -> str:
    used = map(theorems.theorem, theorem.uses)
    links = ", ".join(f'<a href="#{_anchor(x)}">{escape(x.title)}</a>' for x in used)
    given = prose_markup(formulas(hypothesis.tree for hypothesis in theorem.given))
    parts = (
        f'<div class="formula">{typeset(theorem.statement.latex(), large=True)}</div>',
        given and f"<p>Given {given}.</p>",
        f"<p>{escape(theorem.summary)}</p>",
        f"<p>Its name is <code>{theorem.name}</code>.{links and f' It uses: {links}.'}</p>",
        f"<details><summary>Proof</summary>{proof_markup(proof)}</details>",
    )
    return f'## {theorem.title}\n\n<div class="named-theorem">{"".join(parts)}</div>'


def _anchor(theorem: theorems.Theorem) -> str:
    return slugify(theorem.title, "-")


def _catalog() -> Iterator[str]:
    def row(entry: catalog.Entry) -> list[str]:
        latex = entry.statement.latex().replace("|", r"\vert ")  # a bar would end the cell
        return [f"{entry.title}<br>`{entry.name}`", rf"$\displaystyle {latex}$"]

    yield _table(["Name", "Formula"], map(row, catalog.entries()))


def _commands(group: Any = None, prefix: str = "") -> Iterator[str]:
    """A section for each command, from the declarations that `--help` prints."""
    group = group or typer.main.get_command(cli.build())
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from _commands(command, f"{prefix}{name} ")
            continue
        yield f"## {prefix}{name}"
        yield _literal(command.help)
        shown = [parameter for parameter in command.params if not parameter.hidden]
        yield _table(["Argument", "Meaning"], ([_usage(x), _meaning(x)] for x in shown))


def _choices(parameter: Any) -> list[str]:
    """The values of a parameter that is an enumeration, or a list of one."""
    declared = parameter.type_descriptor.annotation
    kinds = (kind for kind in (declared, *get_args(declared)) if hasattr(kind, "__members__"))
    return [member.value for kind in kinds for member in kind]


def _usage(parameter: Any) -> str:
    value = parameter.metavar or parameter.opts[0].strip("-").upper()
    if parameter.param_type_name == "argument":
        return f"`{value.rstrip('.')}{'...' * (parameter.nargs == -1)}`"
    return f"`{' '.join([', '.join(parameter.opts), *[value] * (not parameter.is_flag)])}`"


def _meaning(parameter: Any) -> str:
    notes = [_literal(parameter.help or "")]
    if choices := _choices(parameter):
        notes.append(f"One of `{'`, `'.join(choices)}`.")
    if parameter.required:
        notes.append("Required.")
    elif parameter.default is not None and parameter.default is not False:
        notes.append(f"Default: `{parameter.default}`.")
    return " ".join(notes)


def _literal(text: str) -> str:
    return re.sub(r"[|*_<>$\[\\]", lambda mark: f"&#{ord(mark[0])};", " ".join(text.split()))
