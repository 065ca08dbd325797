"""Reads reStructuredText. docutils parses it, and each formula is then looked up in the source.

docutils keeps its directives in one table for the whole process, which Sphinx also fills. Nothing
is added to it: a directive that docutils refuses comes back as text, and is read from that. Its
table of roles is put back after each file, since a file may add to it.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from copy import copy
from functools import cache
from textwrap import dedent

from docutils import nodes
from docutils.frontend import Values, get_default_settings
from docutils.parsers.rst import Parser, roles
from docutils.utils import new_document

from theorykit.errors import LimitError
from theorykit.notes.sources.blocks import Fence, Group, Kind, Reference
from theorykit.notes.sources.builder import Builder
from theorykit.notes.sources.inputs import Include
from theorykit.notes.sources.kinds import kind_named
from theorykit.notes.sources.maths import read_maths
from theorykit.notes.sources.places import Place, Source

_DIRECTIVE = re.compile(
    r"\.\. +([\w:.+-]+) ?::(.*(?:\n +(?!:[\w-]+:(?!`))\S.*)*)((?:\n +:[\w-]+:.*)*)((?s:.*))"
)
_DEFAULT_ROLE = re.compile(r"^\.\. +default-role:: *(.*)", re.MULTILINE)
_LABEL = re.compile(r":(?:label|name): *(\S+)")
_REFERENCE = re.compile(r":(?:eq|math:numref|(?:prf:|num)?ref):`(?:.*<)?([^<>]+)>?`")
_CODE = re.compile(
    r"code|highlight|include|^raw$|toctree|plot$|ipython|doctest|^test(?:out|set|clean)|jupyter"
    r"|graphviz|^auto"
)


def read_rst(
    source: Source, builder: Builder, include: Callable[[Include], None], default_role: str = ""
) -> None:
    """Tell a builder what a reStructuredText source holds. `include` reads a file it brings in."""
    known: dict[str, object] = vars(roles)["_roles"]
    before = dict(known)
    role = [default_role, *_DEFAULT_ROLE.findall(source.text)][-1].strip()
    try:
        _Walk(source, builder, include, role == "math").text(source.text)
    except RecursionError:
        raise LimitError(f"{source.file}: its blocks are nested too deeply to read") from None
    finally:
        known.clear()
        known.update(before)


@cache
def _settings() -> Values:
    settings = get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.syntax_highlight = "none"
    return settings


class _Walk:
    def __init__(
        self, source: Source, builder: Builder, include: Callable[[Include], None], in_maths: bool
    ) -> None:
        self.source, self.builder, self.include = source, builder, include
        self.quotes_maths = in_maths  # whether text in single backquotes is a formula
        self.at = 0  # what comes next is looked for from this offset
        self.taken: set[int] = set()  # in a table, whose cells are not in the order of the text
        self.level = 0

    @property
    def place(self) -> Place:
        return self.source.place(self.at)

    def text(self, text: str) -> None:
        settings = copy(_settings())
        settings.line_length_limit = len(text) + 1_000
        document = new_document(self.source.file, settings)
        Parser().parse(text, document)
        self.children(document)

    def locate(self, text: str) -> tuple[int, int] | None:
        """Return where some text next stands in the source, however it is indented, and pass it."""
        pattern = re.compile(r"\s+".join(map(re.escape, text.split())))
        found = pattern.finditer(self.source.text, self.at)
        match = next((match for match in found if match.start() not in self.taken), None)
        if match is None or not text.strip():
            return None
        if self.builder.in_table:
            self.taken.add(match.start())
        else:
            self.at = match.end()
        return match.span()

    def children(self, node: nodes.Element) -> None:
        for child in node.children:
            if isinstance(child, nodes.Element):
                self.element(child)
            else:
                self.builder.prose(self.place, child.astext())

    def element(self, node: nodes.Element) -> None:
        builder = self.builder
        match node:
            case nodes.math():
                self.maths(node.astext(), False, quoted=True)
            case nodes.title_reference() if self.quotes_maths and node.rawsource.startswith("`"):
                self.maths(node.rawsource.strip("`"), False, quoted=True)
            case nodes.math_block():
                self.maths(node.astext(), True, tuple(node["names"]))
            case nodes.comment():
                span = self.locate(node.astext())
                builder.comment(self.source.place(span[0]) if span else self.place, node.astext())
            case nodes.system_message():
                for block in node.findall(nodes.literal_block):
                    self.refused(block.astext())
            case nodes.problematic() if reference := _REFERENCE.fullmatch(node.astext()):
                builder.add(Reference(self.place, reference[1]))
            case nodes.literal():
                self.locate(node.rawsource)
                builder.prose(self.place, f"`{node.astext()}`")
            case nodes.substitution_definition() if list(node.findall(nodes.math)):
                self.children(node)
                builder.end_paragraph()
            case nodes.FixedTextElement() | nodes.substitution_definition():
                self.locate(node.astext())
            case nodes.section():
                self.level += 1
                self.approach(node)
                builder.section(self.place, self.level)
                self.children(node)
                self.level -= 1
            case nodes.title() if not isinstance(node.parent, nodes.table):
                builder.start_title()
                self.children(node)
                builder.end_paragraph()
            case nodes.tgroup():
                builder.open_table(id(node), self.place)
                self.children(node)
                builder.close(id(node))
                self.at, self.taken = max(self.taken, default=self.at - 1) + 1, set()
            case nodes.row():
                for at, cell in enumerate(node.children):
                    (builder.next_cell if at else builder.next_row)()
                    if isinstance(cell, nodes.Element):
                        self.children(cell)
            case nodes.list_item() | nodes.block_quote() | nodes.Admonition():
                kinds = {"list_item": Kind.ITEM, "block_quote": Kind.QUOTE}
                self.approach(node)
                builder.open(id(node), Group(kinds.get(node.tagname, Kind.REMARK), self.place))
                self.children(node)
                builder.close(id(node))
            case nodes.Inline():
                self.children(node)
            case _:
                self.approach(node)
                self.children(node)
                builder.blank_line()

    def approach(self, node: nodes.Element) -> None:
        """Move on to the first word of a block, so that its prose has a place."""
        first: nodes.Node = node
        while first.children and not isinstance(first, nodes.TextElement):
            first = first.children[0]
        is_prose = isinstance(first, nodes.paragraph | nodes.title)
        words = first.rawsource.split() if is_prose and isinstance(first, nodes.Element) else []
        if words and not self.builder.in_table:
            self.at = max(self.at, self.source.text.find(words[0], self.at))

    def maths(
        self, text: str, display: bool, labels: tuple[str, ...] = (), quoted: bool = False
    ) -> None:
        if span := self.locate(f"`{text}`" if quoted else text):
            start, stop = span[0] + quoted, span[1] - quoted
            written = self.source.text[start:stop]
            macros = self.builder.macros
            self.builder.formula(read_maths(self.source, start, written, macros, display, labels))
        elif text.strip():
            trouble = "it is split over the lines of a table's cell"
            self.builder.add(read_maths(self.source, self.at, text, {}, display, trouble=trouble))

    def refused(self, text: str) -> None:
        """Read a directive that docutils does not know, or one with Sphinx's options."""
        directive = _DIRECTIVE.fullmatch(text.strip())
        if directive and directive[1] == "include" and not re.search(":code:|:literal:", text):
            name, span = directive[2].strip(), self.locate(text)
            place = self.source.place(span[0] if span else self.at)
            if re.search(":(?:start|end)-", directive[3]):
                self.builder.warn(place, f"a part of {name} is included, which is not read here")
            elif not name.startswith("<"):  # as docutils' own files do
                self.include(Include(place, name))
            return
        if directive is None or _CODE.search(directive[1]):
            self.locate(text)
            return
        name, argument, options, body = directive.groups()
        head = self.locate(f".. {name}")
        place = self.source.place(head[0]) if head else self.place
        labels = tuple(_LABEL.findall(options))
        if name != "math" and not options:  # its text may start on the line after its name
            argument, _, rest = argument.partition("\n")
            body = rest + body
        if name == "math":
            self.maths(argument, True, labels)
            self.locate(options)
            for equation in re.split(r"\n\s*\n", body):
                self.maths(equation, True, labels)
        elif name == "theorykit":
            lines = [(self.locate(line), line.strip()) for line in (argument + body).split("\n")]
            commands = tuple((self.source.place(span[0]), line) for span, line in lines if span)
            self.builder.fence(Fence(place, commands))
        else:
            kind = kind_named(name.removeprefix("proof:"))
            label = labels[0] if labels else ""
            self.builder.open(place, Group(kind, place, name, label=label) if kind else None)
            self.builder.start_title()
            self.text(argument.strip())
            self.builder.end_paragraph()
            self.locate(options)
            self.text(dedent(body))
            self.builder.close(place)
