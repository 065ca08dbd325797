"""The macros that the configuration of a site or a book gives its pages.

They are those of MathJax or KaTeX, and those in LaTeX headers. Only plain data is taken from a
configuration: none of its Python or JavaScript is run.
"""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from theorykit.errors import InputError
from theorykit.notes.sources.builder import Builder
from theorykit.notes.sources.document import Document
from theorykit.notes.sources.inputs import Include, Inputs
from theorykit.notes.sources.macros import Macro, macros_from
from theorykit.notes.sources.places import Place, Source
from theorykit.notes.sources.tex.project import Project

#: The nearest file of each name counts.
_AT_THE_ROOT = ("conf.py", "_config.yml", "myst.yml", "_quarto.yml")
_FILES = (*_AT_THE_ROOT, "mkdocs.yml", "mkdocs.yaml", "_output.yml", "_metadata.yml")
#: Keys whose value is a table of macros, and keys whose texts are headers or the names of some.
_TABLES = ("macros", "Macros", "math", "katex_macros")
_HEADERS = (
    *("include-in-header", "include-before-body", "header-includes", "in_header", "before_body"),
    *("preamble", "latex_macros", "imgmath_latex_preamble", "katex_options", "extra_javascript"),
)
_ANY_KEY = re.compile(rf"""(?:{"|".join([*_TABLES, *_HEADERS, "default_role"])})["']?\s*[:=]""")
_HEADER_FILE = re.compile(r"[\w./ -]+\.(?:tex|sty|html|js)")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)\n(?:---|\.\.\.)", re.DOTALL)
_SCRIPT = re.compile(r"<script\b[^<>]*>(.*?)(?:</script|\Z)", re.DOTALL)
_SCRIPT_TABLE = re.compile(r"""\b[mM]acros["']?\s*[:=]\s*(?=\{)""")
_SCRIPT_TOKEN = re.compile(
    r"""//.*|/\*(?s:.*?)\*/|String\.raw`(?P<raw>[^`]*)`|`(?P<template>[^`"]*)`
      | (?P<word>[A-Za-z_$][\w$]*)
      | (?P<kept>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\S)""",
    re.VERBOSE,
)
_NOT_DATA = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)


@dataclass
class Site:
    """What a page is rendered with. A path from `/` starts at `folder`.

    `default_role` is that of Sphinx. In Jekyll's Markdown, `$$x$$` among words is inline.
    """

    macros: Mapping[str, Macro]
    folder: Path
    default_role: str = ""
    is_jekyll: bool = False


def site_of(document: Document, pages: Sequence[Source]) -> Site:
    """Return what the files of a document's site, its front matter and its scripts configure."""
    reader, folders = _Reader(document), document.folders()
    for name in _FILES:
        path = next((x / name for x in folders if document.has(x / name)), None)
        if path and path.resolve().is_relative_to(document.settings.root):
            reader.configuration(path)
    for page in pages:
        if front_matter := _FRONT_MATTER.match(page.text):
            has_layout = re.search("(?m)^layout: *[A-Za-z]", front_matter[1]) is not None
            is_post = has_layout or "_posts" in document.path.resolve().parts
            reader.site.is_jekyll |= is_post and document.path.suffix in (".md", ".markdown")
            reader.options(_yaml(front_matter[1]), document.path.parent)
        for script in _SCRIPT.findall(page.text):
            reader.script(script)
    return reader.site


class _Reader:
    def __init__(self, document: Document) -> None:
        self.document, self.builder = document, Builder({})
        self.site = Site(self.builder.macros.current, document.settings.root)

    def configuration(self, path: Path) -> None:
        try:
            text = self.document.read(path).text
        except InputError as error:
            self.document.warnings.append(str(error))
            return
        options, folder = _python(text) if path.suffix == ".py" else _yaml(text), path.parent
        self.site.is_jekyll |= path.name == "_config.yml" and "kramdown" in text
        if path.name in _AT_THE_ROOT:
            self.site.folder = folder
        if path.stem == "mkdocs" and isinstance(options, dict):
            folder /= str(options.get("docs_dir", "docs"))
        self.options(options, folder)

    def options(self, options: object, folder: Path) -> None:
        for keys, value in _entries(options, (), set()):
            if isinstance(value, dict) and keys[-1] in _TABLES:
                self.table(value)
            elif isinstance(value, str) and keys[-1] == "default_role":
                self.site.default_role = value
            elif isinstance(value, str) and not set(keys).isdisjoint(_HEADERS):
                self.header(value, folder)

    def header(self, text: str, folder: Path) -> None:
        """Read the macros in a header, or in the file that it names."""
        source: Source | None = Source(str(folder / "<header>"), text)
        if _HEADER_FILE.fullmatch(text):
            include = Include(Place(str(self.document.path)), text, optional=True)
            suffixes = (".tex", ".sty", ".html", ".js")
            source = Inputs(self.document, folder).source(include, suffixes, is_quiet=True)
        if source and (source.file.endswith(".js") or _SCRIPT_TABLE.search(source.text)):
            self.script(source.text)
        elif source:
            with suppress(InputError):
                Project(self.document, self.builder, folder).read_for_context(source)

    def script(self, text: str) -> None:
        at = 0
        while start := _SCRIPT_TABLE.search(text, at):
            table, at = _javascript(text, start.end())
            if isinstance(table, dict):
                self.table(table)

    def table(self, table: Mapping[object, object]) -> None:
        """Enter macros given as MathJax does: `name: body` or `name: [body, count, default]`."""
        for key, value in table.items():
            name = "\\" + str(key).lstrip("\\")
            match value:
                case str(body) | [str(body)] | {"macro": str(body)}:
                    macro = macros_from({name: body})[name]
                case [str(body), int(count) | str(count), *default] if re.fullmatch(
                    "[0-9]", str(count)
                ):
                    optional = tuple(map(str, default[:1]))
                    parameters = ("d[]",) * len(optional) + ("m",) * (int(count) - len(optional))
                    macro = Macro(name, body, parameters, optional)
                case _:
                    continue
            self.builder.macros.assign(name, macro)


def _entries(
    value: object, keys: tuple[str, ...], seen: set[int]
) -> Iterator[tuple[tuple[str, ...], object]]:
    """Yield all the parts of some data, with the keys that lead to each. Aliases count once."""
    if keys:
        yield keys, value
    if isinstance(value, dict | list | tuple) and id(value) not in seen:
        seen.add(id(value))
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _entries(item, (*keys, key) if isinstance(key, str) else keys, seen)


@lru_cache(32)  # every page of a site reads the same files
def _yaml(text: str) -> object:
    """Return the strings, lists and mappings of a YAML text. Its tags are not acted on."""
    if not _ANY_KEY.search(text):
        return None
    import yaml

    try:
        return yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return None


@lru_cache(32)
def _python(text: str) -> dict[str, object]:
    """Return the plain data that a Python file assigns to names at its top level."""
    found: dict[str, object] = {}

    def data(node: ast.expr) -> object:
        match node:
            case ast.Name(name):
                return found.get(name)
            case ast.Dict(keys, values):
                return {str(data(k)): data(v) for k, v in zip(keys, values, strict=True) if k}
        with suppress(*_NOT_DATA):
            return ast.literal_eval(node)
        return None

    with suppress(*_NOT_DATA), warnings.catch_warnings(action="ignore"):  # of escapes like "\d"
        for statement in ast.parse(text).body:
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                    ast.Name(name), _, ast.expr() as value
                ):
                    found[name] = data(value)
    return found


def _javascript(text: str, start: int) -> tuple[object, int]:
    r"""Return the object at an offset of a script, if it is plain data, and where it ends.

    >>> _javascript(r'{R: "\\R", /* bold */ b: ["#1", 1],}', 0)[0]
    {'R': '\\R', 'b': ['#1', 1]}
    """
    parts, depth = [], 0
    for token in _SCRIPT_TOKEN.finditer(text, start):
        match token.lastgroup:
            case "raw":
                parts.append(repr(token["raw"]))
            case "template":
                parts.append(f'"""{token["template"]}"""')
            case "word":
                is_key = text[token.end() : token.end() + 20].lstrip().startswith(":")
                parts.append(repr(token["word"]) if is_key else "None")
            case "kept":
                parts.append(token["kept"])
        if (depth := depth + (token["kept"] == "{") - (token["kept"] == "}")) == 0:
            return _python("value = " + "".join(parts)).get("value"), token.end()
    return None, len(text)
