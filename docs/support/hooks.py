"""MkDocs hooks that fill in the manual's generated parts.

A line `<!-- generated: NAME -->` becomes the table of that name. A `console` example that writes
an SVG file is run, and the picture follows it. A page that would load anything from the
network fails the build.
"""

from __future__ import annotations

import base64
import contextlib
import io
import re
import shlex
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any, get_args

import typer.main
from mkdocs.exceptions import PluginError

from theorykit import catalog, theorems
from theorykit.cli import main as cli
from theorykit.notes.checks import CHECKS

_ROOT = Path(__file__).parents[2]
_MARKER = re.compile(r"^<!-- generated: (\w+) -->$", re.MULTILINE)
_ROW = re.compile(r"^\|.*", re.MULTILINE)
_CONSOLE = re.compile(r"^```console\n.*?^```$", re.MULTILINE | re.DOTALL)
_PLOTTING = re.compile(r"^\$ (theorykit .* --plot\S* \S+\.svg\b.*)$", re.MULTILINE)
_REMOTE = re.compile(
    r"""<(?:script|link|img|iframe)\b[^>]*(?:src|href)=["']((?:https?:)?//[^"']*)"""
)


def on_page_markdown(markdown: str, **_: object) -> str:
    """The page with its tables and pictures."""
    tables = {"catalog": _catalog, "checks": _checks, "commands": _commands, "theorems": _theorems}
    markdown = _ROW.sub(_unescape_bars, markdown)
    markdown = _MARKER.sub(lambda marker: "\n\n".join(tables[marker[1]]()), markdown)
    return _CONSOLE.sub(lambda fence: "\n\n".join([fence[0], *_pictures(fence[0])]), markdown)


def on_post_page(html: str, **_: object) -> None:
    """Refuse a finished page that needs the network."""
    for address in _REMOTE.findall(html):
        raise PluginError(f"the manual must open with no network, but a page loads {address}")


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


def _theorems() -> Iterator[str]:
    for theorem in map(theorems.theorem, theorems.names()):
        given = ", ".join(f"`{hypothesis}`" for hypothesis in theorem.given)
        yield f"## {theorem.title}"
        yield f"$$\n{theorem.statement.latex()}\n$$"
        yield f"`{theorem.name}`{', given ' * bool(given)}{given}. {_literal(theorem.summary)}"
        proof = escape(theorem.text())
        yield f"<details><summary>Proof</summary><pre><code>{proof}</code></pre></details>"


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
