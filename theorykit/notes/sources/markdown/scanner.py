"""Walks through text from left to right, finding maths by its delimiters.

An opening delimiter with no partner in its own paragraph is passed over, so it spoils no more.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from heapq import heappop, heappush
from itertools import count, islice

from theorykit.errors import LimitError
from theorykit.formula.limits import MAX_LENGTH
from theorykit.notes.sources.blocks import Reference
from theorykit.notes.sources.builder import Builder
from theorykit.notes.sources.expansion.definers import DEFINERS
from theorykit.notes.sources.expansion.expander import Expander
from theorykit.notes.sources.expansion.prelude import MATHS_ENVIRONMENTS
from theorykit.notes.sources.expansion.tokens import tokens
from theorykit.notes.sources.inputs import Include
from theorykit.notes.sources.maths import NEVER_CLOSED, TEXT, is_prose, read_maths
from theorykit.notes.sources.places import Source

MAX_DEFINITION = 5_000  # tokens of one that stands outside any formula

#: Quarto's way to bring in a file.
INCLUDE = r"\{\{<\s*include\s+[^<>\n]+>\}\}"
_OPENS_MATHS = re.compile(rf"\\begin\s*\{{(?:{'|'.join(MATHS_ENVIRONMENTS)}|empheq)\*?\}}")
REFERENCE = r"\\(?:eq|auto|[cC])?ref\{[^{}\n]{1,200}\}"
#: The TeX that Markdown may hold, each under the name of the method that deals with it.
COMMON: Mapping[str, str] = {
    "definition": rf"(?:{'|'.join(map(re.escape, DEFINERS))})(?![A-Za-z])",
    "environment": r"\\begin\s*\{[A-Za-z]{1,40}\*?\}",
    "reference": REFERENCE,
    "bracket": r"\\[(\[]",
    "escape": r"\\[^A-Za-z]",
    "double_dollar": r"\$\$",
    "dollar": r"\$",
}
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_BOOKDOWN_LABEL = re.compile(r"\(\\#(eq:[^()\s]+)\)")
#: Quarto's and MyST's labels, which follow the closing delimiter.
_LABEL_AFTER = re.compile(r" *\{#([\w:.-]+)[^{}\n]*\}| +\(([A-Za-z][\w:.-]*)\) *(?=\n)")
_MAX_UNCLOSED_DEFINITIONS = 50  # each is searched for its end, which is slow
_UNCLOSED = 400  # characters that are kept of a formula that is never closed


@cache
def _marks(closer: str, opener: str) -> re.Pattern[str]:
    again = f"|(?P<opener>{re.escape(opener)})" if opener else ""
    return re.compile(rf"(?P<closer>{re.escape(closer)}){again}|{TEXT.pattern}|\\.", re.DOTALL)


class Scanner:
    """Tells a builder what one text holds. A subclass adds patterns, and a method for each.

    Each method returns the offset to go on from.
    """

    #: Holds wherever one of the patterns can match. It spares trying each at each letter.
    starts = ""

    def __init__(
        self,
        source: Source,
        builder: Builder,
        include: Callable[[Include], None],
        patterns: Mapping[str, str],
    ) -> None:
        self.source, self.builder, self.include = source, builder, include
        self.text = text = source.text + "\n"
        self.at = 0  # all before this offset has been dealt with
        choices = "|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items())
        self._pattern = re.compile(f"(?={self.starts})(?:{choices})", re.MULTILINE)
        self._breaks = [*(match.start() for match in _BLANK_LINE.finditer(text)), len(text)]
        self._planned: list[tuple[int, int, Callable[[], int | None]]] = []
        self._order = count()
        self._unclosed_definitions = 0

    def scan(self) -> None:
        """Walk through the whole text."""
        match = self._pattern.search(self.text)
        while match or self._planned:
            if match and match.start() < self.at:
                match = self._pattern.search(self.text, self.at)
            elif self._planned and (match is None or self._planned[0][0] <= match.start()):
                offset, _, action = heappop(self._planned)
                self._prose_until(offset)
                self.at = max(self.at, action() or 0)
            elif match:
                self._prose_until(match.start())
                handle: Callable[[re.Match[str]], int] = getattr(self, f"on_{match.lastgroup}")
                self.at = max(handle(match), match.start() + 1)
        self._prose_until(len(self.text))

    def plan(self, offset: int, action: Callable[[], int | None]) -> None:
        """Have an action done on reaching an offset, or after the formula that holds it."""
        heappush(self._planned, (offset, next(self._order), action))

    def plain(self, text: str) -> str:
        """Return prose without the format's markup."""
        raise NotImplementedError

    def say(self, offset: int, words: str) -> None:
        """Add words that stand for the markup at an offset."""
        if words:
            self.builder.prose(self.source.place(offset), words)

    def _prose_until(self, stop: int) -> None:
        while self.at < stop:
            end = min(self.paragraph_end(self.at), stop)
            text = self.text[self.at : end]
            self.say(end - len(text.lstrip()), self.plain(text))
            if end < stop:
                self.builder.blank_line()
                end += 1
            self.at = end

    def paragraph_end(self, offset: int) -> int:
        """Return where the paragraph that holds an offset ends."""
        return self._breaks[min(bisect_right(self._breaks, offset - 1), len(self._breaks) - 1)]

    def find(self, closer: str, start: int, stop: int, opener: str = "") -> int | None:
        r"""Return the offset of a closing delimiter that is neither escaped nor in `\text{...}`.

        There is none if `opener` comes again first.
        """
        found = _marks(closer, opener).finditer(self.text, start, min(stop, start + 2 * MAX_LENGTH))
        mark = next((mark for mark in found if mark.lastgroup), None)
        return mark.start() if mark and mark["closer"] else None

    def content(self, start: int, stop: int) -> str:
        """Return the text of a formula, of the same length as its source."""
        return self.text[start:stop]

    def maths(self, start: int, stop: int, end: int, display: bool) -> int:
        """Add the formula at `start:stop`, whose closing delimiter reaches to `end`."""
        label = _LABEL_AFTER.match(self.text, end) if display else None
        labels = (label[1] or label[2],) if label else ()
        self.add_maths(start, self.content(start, stop), display, labels)
        return label.end() if label and label[1] else end

    def add_maths(self, start: int, text: str, display: bool, labels: tuple[str, ...]) -> None:
        """Add the formula that stands at an offset, without Quarto and bookdown's marks."""
        for shortcode in re.finditer(INCLUDE, text):  # of a file of macros
            self.on_include(shortcode, start)
        labels += tuple(_BOOKDOWN_LABEL.findall(text))
        text = re.sub(f"{_BOOKDOWN_LABEL.pattern}|{INCLUDE}", lambda m: " " * len(m[0]), text)
        macros = self.builder.macros
        self.builder.formula(read_maths(self.source, start, text, macros, display, labels))

    def on_include(self, match: re.Match[str], offset: int = 0) -> int:
        """`{{< include file >}}`."""
        name = match.group().partition("include")[2].strip("\"' \t>}")
        self.include(Include(self.source.place(offset + match.start()), name))
        return match.end()

    def unclosed(self, opener: re.Match[str], display: bool) -> int:
        """Add a delimiter that nothing closes, so that its formula is listed as not read."""
        start = opener.end()
        text = self.text[start : min(self.paragraph_end(start), start + _UNCLOSED)]
        text = text.partition("$")[0].partition(opener.group())[0]
        self.builder.add(read_maths(self.source, start, text, {}, display, trouble=NEVER_CLOSED))
        return start

    def delimited(self, opener: re.Match[str], closer: str, display: bool) -> int:
        """Add a formula up to `closer`. A display may hold blank lines, if it holds no prose."""
        start, limit = opener.end(), self.paragraph_end(opener.end())
        stop = self.find(closer, start, len(self.text) if display else limit, opener.group())
        if stop is not None and stop > limit:
            after = _LABEL_AFTER.sub("", self.text[stop + len(closer) : self.paragraph_end(stop)])
            if (closer == "$$" and after.strip()) or is_prose(self.text[start:stop]):
                stop = None
        if stop is None:
            return self.unclosed(opener, display)
        return self.maths(start, stop, stop + len(closer), display)

    def on_definition(self, match: re.Match[str]) -> int:
        """A macro's definition, outside any formula."""
        if self._unclosed_definitions >= _MAX_UNCLOSED_DEFINITIONS:
            self.builder.warn(self.source.place(match.start()), "this definition is not read")
            return match.end()
        source = islice(tokens(self.text, match.start()), MAX_DEFINITION)
        expander = Expander(source, MAX_DEFINITION, self.builder.macros)
        with suppress(LimitError):
            expander.step(expander.stream.take())
        self._unclosed_definitions += expander.stream.fell_short
        return max(match.end(), expander.stream.last.stop)

    def on_environment(self, match: re.Match[str]) -> int:
        r"""`\begin{align}` and the like, or an environment that stands for one."""
        name = match.group().partition("{")[2]
        macro = self.builder.macros.current.get(rf"\begin{{{name}")
        if not _OPENS_MATHS.search(macro.body if macro else match.group()):
            self.say(match.start(), match.group())
            return match.end()
        closer = rf"\end{{{name}"
        stop = self.find(closer, match.end(), len(self.text), match.group())
        if stop is None:
            return self.unclosed(match, True)
        end = stop + len(closer)
        return self.maths(match.start(), end, end, name != "math}")

    def on_reference(self, match: re.Match[str]) -> int:
        r"""`\eqref{a}` and the like: any pattern that ends with its labels and one bracket."""
        for label in re.split(r"[{(`]", match.group()[:-1])[-1].split(","):
            self.builder.add(Reference(self.source.place(match.start()), label.strip()))
        return match.end()

    def on_bracket(self, match: re.Match[str]) -> int:
        r"""`\(` or `\[`."""
        opener = match.group()
        return self.delimited(match, opener[:-1] + ("]" if "[" in opener else ")"), "[" in opener)

    def on_escape(self, match: re.Match[str]) -> int:
        r"""An escaped character, such as `\$`, or a space such as `\,`."""
        character = match.group()[1]
        self.say(match.start(), character if character in "$%&#_*{}|" else " ")
        return match.end()
