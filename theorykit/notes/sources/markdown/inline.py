"""Reads Markdown: GitHub, MkDocs, Jekyll, Quarto, R Markdown, MyST and Obsidian."""

from __future__ import annotations

import html
import re
from collections.abc import Callable

from theorykit.notes.sources.blocks import Reference
from theorykit.notes.sources.builder import Builder
from theorykit.notes.sources.inputs import Include
from theorykit.notes.sources.kinds import OPENING_WORDS
from theorykit.notes.sources.markdown.scanner import COMMON, INCLUDE, REFERENCE
from theorykit.notes.sources.markdown.structure import BlockScanner, end_of
from theorykit.notes.sources.maths import is_prose
from theorykit.notes.sources.places import Source

_PATTERNS = {
    "hugo_front_matter": r"\A\+\+\+\n(?s:.*?)^\+\+\+[ \t]*$",
    "include": INCLUDE,
    "snippet": r"""-+8<-+ +["'][^"'\n]+\.md["']|\{%-? *include_relative +\S+\.md *-?%\}""",
    "lead_in": rf"^[ >]*(?=(?:[*_]{{1,3}}|<(?:b|strong|em|i)>){OPENING_WORDS})",
    "comment": r"<!--|^%[ ]|%%",
    "raw": r"<(?:code|pre|script|style|kbd)\b|\{%-?\s*(?:highlight|comment)\b",
    "address": r"\]\([^\s()]*\)|https?://[^\s<>)]+",
    "tag": r"</?(?:h[1-6]|table|tr|t[dh])\b[^<>]{0,500}>",
    "quoted_maths": r"\$`|\{math\}`",
    "liquid_maths": r"\{% (?:math|m) %\}",
    "citation": r"(?<!\w)@(?:eq|thm|lem|cor|prp|def|exm)-[\w-]+",
    "separator": r"[|\t]",
    **COMMON,
    "reference": rf"{REFERENCE}|\\@ref\([^()\s]+\)|\{{(?:eq|(?:prf:|num)?ref)\}}`[^`\n]+`",
    "bracket": r"\\{1,2}[(\[]",
    "code": "`+",
}
_MARKUP = re.compile(
    r"(?=[^A-Za-z ]|^)"  # which spares trying each mark at each letter
    r"(?:\n[ \t]*(?:>[ \t]*)+|\*+(?=\S)|(?<=\S)\*+|\*+\Z|(?<!\w)_+|_+(?!\w)|!?\[(?![\d\s,]*\])"
    r"|</?[a-z][^<>\n]*>|\{[#.:%][^{}\n]*\}|^\s*(?:[-=]{3,}|\([\w:-]+\)=)\s*$)",
    re.MULTILINE,
)
_ENDS_A_DISPLAY = re.compile(r"[ \t]*\n")
_PRICE = re.compile(r" ?[0-9][0-9.,]*[kKMB]?(?:[\s/)]|$)")
_ENDS_IN_A_WORD = re.compile(r"\s(?:and|or|if|for|then|is|are|the|of|to|with|where|so|but),?\s+\Z")


def read_markdown(
    source: Source, builder: Builder, include: Callable[[Include], None], is_jekyll: bool
) -> None:
    """Tell a builder what a Markdown text holds. `include` reads a file that it brings in."""
    _Markdown(source, builder, include, is_jekyll).scan()
    builder.end_paragraph()


class _Markdown(BlockScanner):
    starts = r"[^A-Za-z ]|^|http"

    def __init__(
        self, source: Source, builder: Builder, include: Callable[[Include], None], is_jekyll: bool
    ) -> None:
        super().__init__(source, builder, include, _PATTERNS)
        self.is_jekyll = is_jekyll
        self.absent: set[str] = set()  # closers that are nowhere in the rest of the text

    def plain(self, text: str) -> str:
        text = text.removesuffix("~") + " " * text.endswith("~")  # as in `Theorem~\ref{a}`
        return html.unescape(_MARKUP.sub(lambda mark: " " * ("\n" in mark.group()), text))

    def next_of(self, closer: str, start: int) -> int | None:
        """Return the offset of the next occurrence of a text, however far off."""
        if closer not in self.absent and (found := self.text.find(closer, start)) >= 0:
            return found
        self.absent.add(closer)
        return None

    def on_hugo_front_matter(self, match: re.Match[str]) -> int:
        return match.end()

    def on_snippet(self, match: re.Match[str]) -> int:
        """A page that MkDocs brings in, by its path from the root, or that Jekyll does."""
        name = re.split(r"""[ "']""", match.group().rpartition(".md")[0])[-1] + ".md"
        self.include(Include(self.source.place(match.start()), "/" * ("8<" in match[0]) + name))
        return match.end()

    def on_lead_in(self, match: re.Match[str]) -> int:
        if not self.builder.in_table:
            self.builder.end_paragraph()
        return match.end()

    def on_comment(self, match: re.Match[str]) -> int:
        closer = {"<!--": "-->", "%%": "%%", "% ": "\n"}[match.group()]
        stop, limit = self.next_of(closer, match.end()), self.paragraph_end(match.end())
        if closer == "%%" and (stop is None or (stop > limit and self.text[match.end()].strip())):
            return match.end()  # a magic command, such as %%time
        if stop is None:
            stop, closer = limit, ""
        text = self.content(match.end(), stop).strip("-")
        self.builder.comment(self.source.place(match.start()), text)
        return stop + len(closer) * (closer != "\n")

    def on_raw(self, match: re.Match[str]) -> int:
        name = re.sub("[^a-z]", "", match.group())
        closer = f"</{name}" if "<" in match.group() else f"end{name}"
        stop = self.next_of(closer, match.end())
        return (
            match.end() if stop is None else end_of(re.compile(r"\S*?>|.*?%\}|"), self.text, stop)
        )

    def on_address(self, match: re.Match[str]) -> int:
        return match.end()

    def on_tag(self, match: re.Match[str]) -> int:
        """A heading or a part of a table, in HTML."""
        place, tag = self.source.place(match.start()), re.split(r"[\s>]", match.group()[1:])[0]
        if tag == "table":
            self.builder.open_table("<table>", place)
        elif tag == "/table":
            self.builder.close("<table>")
        elif tag == "tr":
            self.builder.next_row()
        elif tag in ("/td", "/th") and not re.match(r"\s*</tr", self.text[match.end() :][:80]):
            self.builder.next_cell()
        elif re.fullmatch("h[1-6]", tag):
            self.builder.section(place, int(tag[1]))
            self.title(match.end(), self.paragraph_end(match.end()))
        elif tag.startswith("/h"):
            self.builder.end_paragraph()
        return match.end()

    def on_citation(self, match: re.Match[str]) -> int:
        self.builder.add(Reference(self.source.place(match.start()), match.group()[1:]))
        return match.end()

    def on_separator(self, match: re.Match[str]) -> int:
        if match.group() != self.separator:
            self.say(match.start(), match.group())
        elif self.text[end_of(re.compile(" *"), self.text, match.end())] != "\n":
            self.builder.next_cell()
        return match.end()

    def on_quoted_maths(self, match: re.Match[str]) -> int:
        return self.delimited(match, "`$" if match.group() == "$`" else "`", False)

    def on_liquid_maths(self, match: re.Match[str]) -> int:
        return self.delimited(match, match.group().replace(" m", " endm"), "math" in match.group())

    def on_code(self, match: re.Match[str]) -> int:
        closer = re.compile(f"(?<!`){match.group()}(?!`)")
        stop = min(self.paragraph_end(match.end()), self.next_fence(match.end()))
        found = closer.search(self.text, match.end(), stop)
        if found:
            self.say(match.start(), f"`{self.text[match.end() : found.start()]}`")
        return (found or match).end()

    def on_double_dollar(self, match: re.Match[str]) -> int:
        """`$$`, which for Jekyll opens an inline formula if that shares its line with words."""
        line = self.source.place(match.start()).line - 1
        stop = self.find("$$", match.end(), self.line_end(line)) if self.is_jekyll else None
        if stop is not None and (
            self.after_marks(line) < match.start() or not _ENDS_A_DISPLAY.match(self.text, stop + 2)
        ):
            return self.maths(match.end(), stop, stop + 2, False)
        return self.delimited(match, "$$", True)

    def on_dollar(self, match: re.Match[str]) -> int:
        """`$`, unless it is a price or has no partner."""
        start = match.end()
        stop = self.find("$", start, self.paragraph_end(start))
        if stop is not None:
            before, after = self.text[max(0, start - 2) : start - 1], self.text[stop + 1]
            inside = self.text[start:stop]
            if _is_maths(before, inside, after) and not (self.separator and "\n" in inside):
                return self.maths(start, stop, stop + 1, False)
        rest = self.text[start : start + 80].partition("\n")[0].partition("$")[0]
        if "\\" in rest or (re.match(r"\S", rest) and not _PRICE.match(rest)):
            return self.unclosed(match, False)
        self.say(match.start(), "$")
        return start


def _is_maths(before: str, inside: str, after: str) -> bool:
    """Whether the text between two dollar signs is a formula, given the characters around them."""
    if after.isdigit() or "`" in inside or "://" in inside:
        return False
    priced = _PRICE.match(inside) is not None
    if inside == inside.strip():
        return not (priced and is_prose(inside))
    # With space inside a delimiter, it may well be the prose between two unrelated signs.
    if is_prose(inside) or before.isdigit() or _ENDS_IN_A_WORD.search(inside):
        return False
    return not priced or re.search(r"[\\=<>^]", inside) is not None
