"""Turns the regions of a Markdown text into sections, environments, items, tables and fences."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import partial
from typing import assert_never

from theorykit.notes.sources.blocks import Fence, Group, Kind
from theorykit.notes.sources.builder import Builder
from theorykit.notes.sources.inputs import Include
from theorykit.notes.sources.kinds import kind_named
from theorykit.notes.sources.markdown.layout import Region, regions
from theorykit.notes.sources.markdown.scanner import Scanner
from theorykit.notes.sources.places import Source

_OPTIONS = re.compile(r"(?:\n[ >]*:[\w-]+:.*)+|\n[ >]*---(?:\n.*:.*)*\n[ >]*---|")
_LABEL = re.compile(r"""(?:\b(?:label|name): *|\blabel *= *["']|#)([\w:.-]+)""")
_MARKS = re.compile(r"(?:[ \t]*(?:>|(?:[-*+]|[0-9]+[.)])(?=\s)))*[ \t]*")
_HASHES = re.compile("#* *")
_CALLOUT = re.compile(r"\[!(\w+)\][+-]?")
_TITLE = re.compile(r"""\b(?:name|title)=["'](.*?)["'](?=[ ,}])|^\{[\w:-]+\} +(.+)|^\w+ +"(.*)\"""")


class BlockScanner(Scanner):
    """A scanner that opens and closes each region as it comes to it."""

    def __init__(
        self,
        source: Source,
        builder: Builder,
        include: Callable[[Include], None],
        patterns: Mapping[str, str],
    ) -> None:
        super().__init__(source, builder, include, patterns)
        self.separator = ""  # of the cells of the table that is open
        self.fences = []
        for region in regions(source.text, source.file.lower().endswith((".qmd", ".rmd"))):
            self.plan(self.line_start(region.first), partial(self.enter, region))
            self.fences += [self.line_start(region.first)] * (region.shape == "fence")
        self.fences.append(len(self.text))

    def line_start(self, line: int) -> int:
        return self.source.offset(line + 1)

    def line_end(self, line: int) -> int:
        return self.text.index("\n", self.line_start(line))

    def after_marks(self, line: int) -> int:
        """Return where a line goes on after its bullets and quotation marks."""
        return end_of(_MARKS, self.text, self.line_start(line))

    def enter(self, region: Region) -> int | None:
        """Open a region, unless it starts in a formula, a comment or code, where it is none."""
        start = self.after_marks(region.first)
        if self.at > start:
            return None
        place = self.source.place(start)
        match region.shape:
            case "fence":
                return self.fence(region)
            case "code_block":
                return self.line_end(region.after - 1)
            case "heading":
                return self.heading(region, start)
            case "table":
                self.table(region)
                return None
            case "list_item":
                self.group(region, Group(Kind.ITEM, place, number=region.info))
                return start
            case "blockquote":
                callout = _CALLOUT.match(self.text, start)
                kind = (kind_named(callout[1]) or Kind.REMARK) if callout else Kind.QUOTE
                self.group(region, Group(kind, place, callout[1] if callout else ""))
                return self.title(callout.end(), self.line_end(region.first)) if callout else start
            case "container" | "admonition":
                return self.container(region)
            case _:
                assert_never(region.shape)

    def group(self, region: Region, group: Group | None) -> None:
        self.builder.blank_line()
        self.builder.open(region, group)
        self.plan(self.line_end(region.after - 1), partial(self.builder.close, region))

    def title(self, start: int, stop: int, end: int = 0) -> int:
        """Read `start:stop` as the title of the group just opened, and then go on from `end`."""

        def finish() -> int:
            self.builder.end_paragraph()
            return end

        self.builder.start_title()
        self.plan(stop, finish)
        return start

    def heading(self, region: Region, start: int) -> int | None:
        end, is_underlined = self.line_end(region.after - 1), region.after > region.first + 1
        line = self.text[start:end]
        if is_underlined and re.search(r"\$\$|\\\[|\\begin", line):
            return None  # the underline is a sign in a formula
        label = re.search(r"\{#([\w:.-]+)", line)
        self.builder.section(self.source.place(start), int(region.info), label[1] if label else "")
        stop = self.line_end(region.after - 2) if is_underlined else start + len(line.rstrip("# "))
        return self.title(end_of(_HASHES, self.text, start), stop, end)

    def container(self, region: Region) -> int:
        """Open a div, a directive or an admonition. Its class, or its label, gives its kind."""
        head_end = self.line_end(region.first)
        end = end_of(_OPTIONS, self.text, head_end)
        label = _LABEL.search(region.info.partition("} ")[0] + self.text[head_end:end])
        names = re.findall(r"(?:^\{?|[{ ]\.)([\w:-]+)|#([a-z]+)-", region.info)
        named = ((kind, name) for name in map("".join, names) if (kind := kind_named(name)))
        kind, name = next(named, (None, ""))
        if region.shape == "container":
            self.plan(self.line_start(region.after - 1), lambda: self.line_end(region.after - 1))
        if kind is None:
            self.group(region, None)
        else:
            place = self.source.place(self.line_start(region.first))
            self.group(region, Group(kind, place, name, label=label[1] if label else ""))
        title = _TITLE.search(region.info)
        info_start = self.text.find(region.info, self.line_start(region.first), head_end)
        if title is None or info_start < 0:
            return end
        start, stop = title.span(title.lastindex or 0)
        return self.title(info_start + start, info_start + stop, end)

    def table(self, region: Region) -> None:
        def leave() -> None:
            self.builder.close(region)
            self.separator = ""

        def next_row(line: int) -> int | None:
            self.builder.next_row()
            if region.info != "|":
                return None
            start = self.after_marks(line)
            is_rule = line == region.first + 1
            return self.line_end(line) if is_rule else start + (self.text[start] == "|")

        self.builder.open_table(region, self.source.place(self.line_start(region.first)))
        self.separator = region.info
        for line in range(region.first, region.after):
            self.plan(self.line_start(line), partial(next_row, line))
        self.plan(self.line_end(region.after - 1), leave)

    def fence(self, region: Region) -> int:
        """Add a fence of maths, of theorykit's commands or of an input. Any other is code."""
        head_end, end = self.line_end(region.first), self.line_end(region.after - 1)
        stop = max(head_end, len(self.text[head_end:end].rstrip().rstrip("`~:")) + head_end)
        start = min(end_of(_OPTIONS, self.text, head_end), stop)
        body = self.content(head_end, stop)[start - head_end :]
        language = region.info.partition(" ")[0].strip("{.}")
        place = self.source.place(self.after_marks(region.first))
        self.builder.blank_line()
        if language in ("math", "katex"):
            labels = tuple(_LABEL.findall(self.text, head_end, start))
            # Sphinx sets each paragraph of its directive as a formula of its own.
            is_parted = region.info.startswith("{") and r"\begin" not in body.partition("\n\n")[0]
            for part in re.finditer(r"(?s).+?(?:\n[ \t]*\n|\Z)" if is_parted else "(?s).+", body):
                self.add_maths(start + part.start(), part.group(), True, labels)
        elif language == "include":
            self.include(Include(place, region.info.partition(" ")[2].strip()))
        elif language == "eval-rst" and re.search(":math:|math::", body):
            self.builder.warn(place, "formulas in eval-rst are not read; write them in Markdown")
        elif language == "theorykit":
            lines = re.finditer(r"\S.*", body)
            commands = tuple((self.source.place(start + m.start()), m[0].rstrip()) for m in lines)
            self.builder.fence(Fence(place, commands))
        self.builder.blank_line()
        return end

    def next_fence(self, offset: int) -> int:
        return self.fences[bisect_left(self.fences, offset)]

    def find(self, closer: str, start: int, stop: int, opener: str = "") -> int | None:
        return super().find(closer, start, min(stop, self.next_fence(start)), opener)

    def content(self, start: int, stop: int) -> str:
        """Return the formula, without the marks of the quotation that it stands in."""
        if "\n" not in self.text[start:stop]:
            return self.text[start:stop]
        line = self.source.place(start).line - 1
        depth = self.text.count(">", self.line_start(line), min(start, self.after_marks(line)))
        quoted = re.compile(rf"(?<=\n)(?:[ \t]*>){{0,{depth}}}")
        return quoted.sub(lambda match: " " * len(match.group()), self.text[start:stop])


def end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    """Return the end of a pattern's match at an offset, or that offset."""
    match = pattern.match(text, at)
    return match.end() if match else at
