"""Which lines of a Markdown text are code, headings, items, quotations, containers and tables.

markdown-it and its plugins find the blocks. Two rules are added: one for the lines of a `:::` div,
since Pandoc nests divs of one length, and one that keeps a `~~~` in a formula from opening code.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise
from typing import Literal, TypeAlias

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, fence
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from theorykit.notes.sources.kinds import kind_named

Shape: TypeAlias = Literal[
    "container", "admonition", "blockquote", "list_item", "heading", "table", "fence", "code_block"
]
_SHAPES: dict[str, Shape] = {
    "admonition_open": "admonition",
    "blockquote_open": "blockquote",
    "list_item_open": "list_item",
    "heading_open": "heading",
    "fence": "fence",
    "colon_fence": "fence",
    "code_block": "code_block",
    "front_matter": "code_block",
}
_DIRECTIVE = re.compile(r"\{(?P<name>=?[A-Za-z][\w:-]*)(?:[ ,][^{}]*)?\}")
#: The directives of MyST, and the languages of knitr's chunks, that hold no prose.
_NOT_PROSE = re.compile(
    r"(?i)math|theorykit|(?:source)?code.*|.*include|raw|eval-rst|toctree|bibliography|csv-table"
    r"|mermaid|graphviz|dot|tikz|plot|i?python3?|jupyter.*|(?:doc)?test.*|auto.*|r|rcpp|julia|stan"
    r"|bash|sh|shell|console|sql|o?js|javascript|css|html|c|cpp|java|matlab|octave|yaml|json|toml"
    r"|text|tex|latex|markdown|verbatim|comment|=(?!(?:la)?tex$|html$).*"
)
#: Lines under which an indented block is prose: an HTML tag, and the title of one of MkDocs' tabs.
_INDENTS_PROSE = re.compile(r"\s*(?:</?(?!pre|code)[a-z][^<>]*>|===[!+]? +\S.*)\s*")
#: An item of one of Pandoc's own lists, such as `(a)` or `(@)`.
_FANCY_ITEM = re.compile(r" {0,3}\(?(?:[a-z]|[ivx]+|#|@\w*|(?<=\()[0-9]+)[.)] ")
_OPTION = re.compile(r"[\w\"'-]+ *:|#.*\n[\w-]+ *:|\Z")  # how front matter starts
_TILDES = re.compile(r"^[ \t>]*~~~+[ \t]*$", re.MULTILINE)
_DISPLAY_MARK = re.compile(r"\$\$|\\begin\{|\\end\{|\\[\[\]]")
_RULE_UNDER_HEADINGS = re.compile(r"(?=.*\|)(?=.*-)[ >|:-]+")
_NO_ROW = re.compile(r"\$\$|&|\\begin|^\s*(?:[-*+>]|[0-9]+[.)]|#+)\t")
_MAX_CONTAINERS = 6  # prose fences inside one another
_MAX_DISPLAY = 200  # lines


@dataclass(frozen=True)
class Region:
    """The lines from `first` up to `after`, counted from 0.

    `info` is the text after a fence's mark, a heading's level, an item's number, or what parts a
    table's cells.
    """

    shape: Shape
    first: int
    after: int
    info: str = ""


def regions(text: str, runs_chunks: bool = False) -> list[Region]:
    r"""Return the regions of a text, each before those inside it.

    If the format `runs_chunks`, as Quarto does, a fence like `{name}` is code unless its name is
    that of a theorem. Otherwise it is a directive of MyST.

    >>> [region.shape for region in regions("::: proof\n- a\n:::\n# B")]
    ['container', 'list_item', 'heading']
    """
    tables = list(_tables(text.split("\n")))
    tabbed = {line for x in tables if x.info == "\t" for line in range(x.first, x.after)}
    blocks = [  # a row that starts with a tab is no code
        block
        for block in _blocks(text, 0, runs_chunks, _MAX_CONTAINERS)
        if not (block.shape == "code_block" and block.first in tabbed)
    ]
    code = (block for block in blocks if block.shape in ("fence", "code_block"))
    code_lines = {line for block in code for line in range(block.first, block.after)}
    blocks += (table for table in tables if table.first not in code_lines)
    return sorted(blocks, key=lambda region: (region.first, -region.after))


def _blocks(text: str, offset: int, runs_chunks: bool, depth: int) -> Iterator[Region]:
    """Yield the blocks of a text that starts on the line `offset`."""
    lines = text.split("\n")
    divs: list[Region] = []  # those that are open
    paragraph = ""  # the first line of the latest one
    for before, token in pairwise([Token("", "", 0), *_parser().parse(text + "\n")]):
        if token.map is None:
            continue
        first, after, info = token.map[0] + offset, token.map[1] + offset, token.info.strip()
        is_in_item = before.type == "paragraph_close" and _FANCY_ITEM.match(paragraph)
        if token.type == "paragraph_open":
            paragraph = lines[token.map[0]]
        elif token.type == "div" and info:
            divs.append(Region("container", first, after, info))
        elif token.type == "div" and divs:
            opener = divs.pop()
            yield Region("container", opener.first, after, opener.info)
        elif depth and (
            (is_in_item and token.type == "code_block")
            or _holds_prose(token, before, lines, runs_chunks)
        ):
            if token.type == "fence":
                yield Region("container", first, after, info)
            start = first + (token.type != "code_block")
            yield from _blocks(token.content, start, runs_chunks, depth - 1)
        elif shape := _SHAPES.get(token.type):
            numbers = {"heading": token.tag[1:], "list_item": info and info + token.markup}
            yield Region(shape, first, min(after, offset + len(lines)), numbers.get(shape, info))


def _holds_prose(token: Token, before: Token, lines: list[str], runs_chunks: bool) -> bool:
    """Return whether a block that CommonMark would hide or show as code is read as Markdown."""
    if token.type == "front_matter":
        return not _OPTION.match(token.content)
    if token.type == "code_block" and token.map:
        above = (lines[at] for at in range(token.map[0] - 1, -1, -1) if lines[at].strip())
        near = next(above, ""), lines[token.map[0]]
        return before.type == "admonition_close" or any(map(_INDENTS_PROSE.fullmatch, near))
    directive = _DIRECTIVE.match(token.info.strip()) if token.type == "fence" else None
    if directive is None or _NOT_PROSE.fullmatch(name := directive["name"]):
        return False
    return not runs_chunks or name.startswith(("=", "block")) or kind_named(name) is not None


@cache
def _parser() -> MarkdownIt:
    # With HTML on, a fence that directly follows a tag would not be seen.
    parser = MarkdownIt("commonmark", {"html": False})
    for plugin in (front_matter_plugin, admon_plugin, colon_fence_plugin, deflist_plugin):
        parser.use(plugin)
    parser.use(footnote_plugin)
    ends = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("colon_fence", "div", _div, {"alt": ends})
    parser.block.ruler.at("fence", _fence, {"alt": ends})
    return parser.disable(["inline", "reference", "text_join", "footnote_tail"])


def _div(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    if not state.src.startswith(":::", start):
        return False
    info = state.src[start : state.eMarks[line]].strip(": \t")
    if (directive := _DIRECTIVE.match(info)) and _NOT_PROSE.fullmatch(directive["name"]):
        return False
    if not silent:
        token = state.push("div", "", 0)
        token.info, token.map, state.line = info, [line, line + 1], line + 1
    return True


def _fence(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """A fence, unless it is tildes that stand in a display or that nothing closes."""
    if state.src.startswith("~~~", state.bMarks[line] + state.tShift[line]):
        earliest = state.bMarks[max(0, line - _MAX_DISPLAY)]
        paragraph = state.src[earliest : state.bMarks[line]].rpartition("\n\n")[2]
        marks = _DISPLAY_MARK.findall(paragraph)
        opened = sum(1 if mark in (r"\begin{", r"\[") else -1 for mark in marks if mark != "$$")
        if "last_tildes" not in state.env:
            state.env["last_tildes"] = max(
                (x.start() for x in _TILDES.finditer(state.src)), default=0
            )
        if marks.count("$$") % 2 or opened > 0 or state.env["last_tildes"] <= state.bMarks[line]:
            return False
    return fence(state, line, last, silent)


def _tables(lines: list[str]) -> Iterator[Region]:
    """Yield the runs of lines with bars and a rule, and those with tabs between their words.

    markdown-it's own tables are not used, since a bar in a formula would part their cells.
    """
    first = 0
    for mark, run in groupby(lines, _separator):
        rows = list(run)
        if mark == "|":
            rules = (at for at, row in enumerate(rows) if _RULE_UNDER_HEADINGS.fullmatch(row))
            if rule := next(rules, 0):
                yield Region("table", first + rule - 1, first + len(rows), "|")
        elif mark and len(rows) > 1:
            yield Region("table", first, first + len(rows), "\t")
        first += len(rows)


def _separator(line: str) -> str:
    if "\t" in line.strip() and "|" not in line[:2] and not _NO_ROW.search(line):
        return "\t"
    return "|" if "|" in line else ""
