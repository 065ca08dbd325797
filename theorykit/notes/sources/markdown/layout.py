"""Which lines of a Markdown text are code, headings, items, quotations, containers and tables."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal, TypeAlias, get_args

from markdown_it import MarkdownIt

Shape: TypeAlias = Literal[
    "container", "admonition", "blockquote", "list_item", "heading", "table", "fence", "code_block"
]
_SHAPES: dict[str, Shape] = {shape: shape for shape in get_args(Shape)}

_ADMONITION = re.compile(r" *(?:(?:!!!|\?\?\?\+?|===) +(?P<info>\S.*)|\[\^[^\]]+\]:)")
_PROSE_FENCE = re.compile(
    r"\{(?:prf:\w+|admonition|note|tip|hint|important|warning|caution|attention|danger|error"
    r"|seealso|margin|sidebar|dropdown|toggle|topic|epigraph|card|tab-\w+|figure|exercise|solution"
    r"|proof|theorem|lemma|corollary|proposition|conjecture|remark|definition|example|list-table"
    r"|table|div|container)(?:[ ,][^{}]*)?\}"
)
_COLON_FENCE = re.compile(
    r"^( *):{3,}(\{(?:math|theorykit)\}(?:(?!^ *:::).)*)^ *:{3,}", re.DOTALL | re.MULTILINE
)
_COLONS = re.compile(r"[ >]*:{3,}\s*(?P<info>.*)")
_TAG_LINE = re.compile(r" *</?[a-z][^<>]*>\s*$")
_RULE_UNDER_HEADINGS = re.compile(r"(?=.*\|)(?=.*-)[ >|:-]+")
_NO_ROW = re.compile(r"\$\$|&|\\begin|^\s*(?:[-*+>]|[0-9]+[.)]|#+)\t")
#: Only what precedes a line's first letter shapes a block, unless the line is a fence. The parser
#: is slow, and is spared the rest.
_LINE_START = re.compile(r"^([-\t >*+#=_.)0-9]*+[^\n`~]).+", re.MULTILINE)
_MAX_CONTAINERS = 6  # prose fences inside one another


@dataclass(frozen=True)
class Region:
    """The lines from `first` up to `after`, counted from 0.

    `info` is the text after a fence's mark, a heading's level, or what parts a table's cells.
    """

    shape: Shape
    first: int
    after: int
    info: str = ""


def regions(text: str) -> list[Region]:
    r"""Return the regions of a text, each before those inside it.

    >>> [region.shape for region in regions("::: proof\n- a\n:::\n# B")]
    ['container', 'list_item', 'heading']
    """
    lines = _COLON_FENCE.sub(r"\1```\2\1```", text).split("\n")
    tables = list(_tables(lines))
    for table in tables:  # a row that starts with a tab is no code
        if table.info == "\t":
            lines[table.first : table.after] = ["."] * (table.after - table.first)
    found = _open_admonitions(lines)
    blocks = _commonmark(lines)
    for _ in range(_MAX_CONTAINERS):
        if not (containers := _containers(lines, blocks)):
            break
        for container in containers:
            lines[container.first] = lines[container.after - 1] = ""
        found += containers
        blocks = _commonmark(lines)
    code = _code_lines(blocks)
    found = [region for region in (*found, *tables) if region.first not in code]
    return sorted([*found, *blocks], key=lambda region: (region.first, -region.after))


@cache
def _parser() -> MarkdownIt:
    # With HTML on, a fence that directly follows a tag would not be seen.
    return MarkdownIt("commonmark", {"html": False}).disable(["inline", "reference", "text_join"])


def _commonmark(lines: list[str]) -> list[Region]:
    return _parsed(_LINE_START.sub(r"\1", "\n".join(lines)))


@lru_cache(maxsize=16)  # most edits leave the starts of the lines as they were
def _parsed(text: str) -> list[Region]:
    return [
        Region(
            shape,
            token.map[0],
            token.map[1],
            token.tag[1] if shape == "heading" else token.info.strip(),
        )
        for token in _parser().parse(text)
        if token.map and (shape := _SHAPES.get(token.type.removesuffix("_open")))
    ]


def _code_lines(blocks: list[Region]) -> set[int]:
    code = (block for block in blocks if block.shape in ("fence", "code_block"))
    return {line for block in code for line in range(block.first, block.after)}


def _open_admonitions(lines: list[str]) -> list[Region]:
    """Unindent MkDocs' admonitions in place, since they hold prose, and return them."""
    found: list[Region] = []
    opened: list[tuple[int, int, str | None]] = []  # the indent, first line and heading of each
    for at, line in enumerate([*lines, "."]):
        line = line.expandtabs(4)
        indent = len(line) - len(line.lstrip(" "))
        while opened and line.strip() and indent < opened[-1][0]:
            _, first, info = opened.pop()
            found += [Region("admonition", first, at, info)] if info else []
        if at == len(lines):
            break
        lines[at] = line[opened[-1][0] :] if opened else line
        if admonition := _ADMONITION.match(line):
            opened.append((indent + 4, at, admonition["info"]))
        elif _TAG_LINE.match(line) and not re.search("pre|code", line):
            lines[at] = "."  # what is indented under an HTML tag is not code
    return found


def _containers(lines: list[str], blocks: list[Region]) -> list[Region]:
    """Return the fences that hold prose, and the `:::` divs outside code."""
    found = [
        Region("container", block.first, block.after, block.info)
        for block in blocks
        if block.shape == "fence" and _PROSE_FENCE.match(block.info)
    ]
    code = _code_lines([block for block in blocks if block.shape == "fence"])
    opened: list[tuple[int, str]] = []
    for at, line in enumerate(lines):
        if at not in code and (colons := _COLONS.fullmatch(line)):
            if info := colons["info"].rstrip(": "):
                opened.append((at, info))
            elif opened:
                first, info = opened.pop()
                found.append(Region("container", first, at + 1, info))
    return found


def _tables(lines: list[str]) -> Iterator[Region]:
    """Yield the runs of lines with bars and a rule, and those with tabs between their words."""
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
