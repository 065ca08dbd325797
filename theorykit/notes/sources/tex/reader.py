"""Reads a LaTeX source file, beamer's frames included."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar

from theorykit.formula.latex.source import Piece
from theorykit.notes.sources.blocks import Group, Kind, Reference
from theorykit.notes.sources.expansion.expander import RUNAWAY
from theorykit.notes.sources.expansion.prelude import VERBATIM_ENVIRONMENTS
from theorykit.notes.sources.expansion.tokens import environment, is_run, spelled
from theorykit.notes.sources.inputs import Include
from theorykit.notes.sources.kinds import OPENING_WORDS, kind_named
from theorykit.notes.sources.macros import Macro
from theorykit.notes.sources.places import Source
from theorykit.notes.sources.tex.declarations import Declarations, TexState, Theorem
from theorykit.notes.sources.tex.formulas import CLOSERS, read_formula
from theorykit.notes.sources.tex.numbering import item_label
from theorykit.notes.sources.tex.typography import ACCENTS, SILENT, SYMBOLS, accented, typeset

_SECTIONS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph")
#: How many arguments each takes before its content.
_TABLES = {"tabular": 1, "longtable": 1, "tblr": 1, "tabular*": 2, "tabularx": 2, "tabulary": 2}
_BOXES = {"minipage": 1, "column": 1, "multicols": 1, "lrbox": 1, "subfigure": 1, "wrapfigure": 2}
_BLOCK = re.compile(r"(?!text)\w*block")  # of beamer
_LISTS = ("enumerate", "itemize", "description")
#: A line that starts like `\textbf{Proof.}`, up to the end of its command.
_LEAD_IN = re.compile(
    rf"^[ \t]*(?:\\noindent\s*)?(?=\{{?\\(?:text(?:bf|it|sc)|emph|bf|it|underline)"
    rf"[{{ ]+{OPENING_WORDS})\{{?\\[a-z]+",
    re.MULTILINE,
)
#: What in an environment's code does more than style its content.
_MATTERS = re.compile(r"\\begin\{comment\}|\\(?:re)?newcommand|\\def\b|\\let\b|\\\[|\$\$")


def read_tex(source: Source, state: TexState) -> None:
    """Tell the builder what a LaTeX text holds."""
    reader = _Reader(source, state)
    reader.read()
    reader.flush()


class _Reader(Declarations):
    COMMANDS: ClassVar[Mapping[str, str]] = {
        **Declarations.COMMANDS,
        **{
            f"\\{name}": method
            for method, names in {
                "on_section": " ".join(_SECTIONS),
                "on_appendix": "appendix",
                "on_item": "item",
                "on_label": "label",
                "on_reference": "ref eqref autoref cref Cref",
                "on_citation": "cite citep citet citealp parencite textcite autocite",
                "on_frametitle": "frametitle",
                "on_aside": "footnote enquote",
                "on_blank_line": "par framebreak",
                "on_row": "\\ tabularnewline",
                "on_multicolumn": "multicolumn",
                "on_branch": "if else fi",
            }.items()
            for name in names.split()
        },
    }

    def __init__(self, source: Source, state: TexState) -> None:
        super().__init__(source, state)
        self.lead_ins = {match.end() for match in _LEAD_IN.finditer(source.text)}
        self.words: list[str] = []  # prose that the builder has not been told
        self.first_word: Piece | None = None
        self.spanned = 0  # further columns that the current cell covers
        self.in_front_matter = False  # in a title or an abstract, though that is in the preamble

    @property
    def is_typeset(self) -> bool:
        state = self.state
        return not state.in_context and (self.in_front_matter or not state.in_preamble)

    def leaves(self, macro: Macro) -> bool:
        r"""Leave also a theorem or a frame whose code only styles it: its name says what it is."""
        parts = environment(macro.name)
        is_named = parts is not None and parts[0] == "begin" and self.theorem(parts[2]).kind
        if is_named and not (
            _MATTERS.search(macro.body)
            or any(parameter[0] == "u" for parameter in macro.parameters)
            or any(opener in macro.body for opener in CLOSERS if "begin" in opener)
        ):
            return True
        return super().leaves(macro)

    def theorem(self, name: str) -> Theorem:
        """Return what kind of group an environment is, and the author's word for it."""
        if name in self.state.theorems:
            return self.state.theorems[name]
        if re.search("frame(?!d)", name):
            return Theorem(Kind.FRAME, name)
        return Theorem(Kind.REMARK if _BLOCK.fullmatch(name) else kind_named(name), name)

    def say(self, token: Piece, words: str) -> None:
        self.words.append(words)
        if self.first_word is None and words.strip():
            self.first_word = token

    def flush(self) -> None:
        """Tell the builder the prose so far, and the comments that a command passed over."""
        if self.words:
            place = self.place(self.first_word or self.stream.last)
            self.builder.prose(place, typeset("".join(self.words)))
            self.words, self.first_word = [], None
        passed, self.stream.passed = self.stream.passed, []
        for comment in passed:
            self.on_comment(comment)

    def include(self, include: Include) -> None:
        self.flush()
        super().include(include)

    def on_comment(self, token: Piece) -> None:
        if self.state.in_preamble or not self.state.in_context:
            self.flush()
            self.builder.comment(self.place(token), token.text.lstrip("%"))

    def on_text(self, token: Piece) -> None:
        text = token.text
        if text[0] == "%":
            self.on_comment(token)
        elif not self.is_typeset:
            return
        elif text == "$":
            self.on_formula(token)
        elif text == "&":
            self.end_cell()
            self.builder.next_cell()
        else:
            self.say(token, text)

    def on_formula(self, token: Piece) -> None:
        self.flush()
        maths, comments = read_formula(self.source, self.expander, token)
        for comment in comments:  # a directive inside a formula is about that formula
            self.on_comment(comment)
        self.flush()
        self.builder.formula(maths)

    def on_command(self, token: Piece) -> bool:
        name = token.text
        if self.state.in_preamble and name in (r"\title", r"\subtitle", r"\abstract"):
            self.stream.option()
            self.enclose(
                partial(self.set_front_matter, True), partial(self.set_front_matter, False)
            )
        elif not self.is_typeset:
            return name == r"\par"
        elif name in CLOSERS:
            self.on_formula(token)
        elif name in self.COMMANDS:
            self.flush()
            getattr(self, self.COMMANDS[name])(token)
        elif name in SYMBOLS:
            self.say(token, SYMBOLS[name])
            if SYMBOLS[name].islower() and self.stream.peek().text == " ":
                self.stream.take()  # it only ends the command, as in `Gau\ss ian`
        elif name in ACCENTS:
            self.say(token, accented(name, self.expander.word()))
        elif name == r"\xspace":
            self.say(token, " " * is_run(self.stream.peek()))
        elif name == RUNAWAY:
            self.builder.warn(self.place(token), self.expander.trouble)
        else:
            if token.stop in self.lead_ins and not self.builder.in_table:
                self.end_paragraph()
            self.skip_arguments(SILENT.get(name, 0))
            return False
        return True

    def set_front_matter(self, value: bool) -> None:
        self.end_paragraph()
        self.in_front_matter = value

    def end_paragraph(self) -> None:
        self.flush()
        self.builder.end_paragraph()

    def skip_overlay(self) -> None:
        """Pass a star, and beamer's `<2->`."""
        stream = self.stream
        if stream.peek().text == "*":
            stream.take()
        if stream.peek().text == "<":
            start = stream.peek().start
            if re.match(r"<[^<>\n$]{0,30}>", self.source.text[start : start + 32]):
                stream.option("<", ">")

    def setting(self) -> list[Piece] | None:
        """Take an option. Brackets that hold a formula are prose, and stay."""
        self.skip_overlay()
        option = self.stream.option()
        if option and any(token.text in CLOSERS for token in option):
            self.stream.put(self.between("[", option, "]"))
            return None
        return option

    def skip_arguments(self, count: int) -> None:
        """Pass some arguments, and the options among them."""
        self.skip_overlay()
        for _ in range(count):
            while self.setting() is not None:
                pass
            self.stream.argument()

    def between(self, opener: str, inside: Sequence[Piece], closer: str) -> list[Piece]:
        last = self.stream.last
        return [last._replace(text=opener), *inside, last._replace(text=closer)]

    def title(self) -> None:
        self.enclose(self.builder.start_title, self.end_paragraph)

    def on_begin(self, token: Piece, name: str, is_expanded: bool) -> None:
        if token.text in CLOSERS and self.is_typeset:
            self.on_formula(token)
            return
        super().on_begin(token, name, is_expanded)
        if name in ("document", "abstract"):
            self.set_front_matter(name == "abstract")
        if not self.is_typeset:
            return
        self.flush()
        place = self.place(token)
        if name in VERBATIM_ENVIRONMENTS and not is_expanded:
            self.builder.warn(place, f"{token.text} is never closed, so the rest is not read")
        elif name in _TABLES:
            self.builder.open_table(name, place)
            self.skip_arguments(_TABLES[name])
            return
        kind, word, counter = self.theorem(name)
        if kind is Kind.FRAME:
            self.builder.end_item()
        number = self.state.counters.step(counter) if counter else ""
        self.builder.open(name, Group(kind, place, word, number=number) if kind else None)
        if name in _LISTS:
            self.state.lists.append(0 if name == "enumerate" else None)
        if not is_expanded:
            self.read_heading(name, kind)

    def read_heading(self, name: str, kind: Kind | None) -> None:
        """Read the options and arguments of an environment. Those of a theorem are its title."""
        macro = self.macros.current.get(rf"\begin{{{name}}}")
        is_slide = kind is Kind.FRAME or _BLOCK.fullmatch(name)
        if kind in (None, Kind.ASIDE) or is_slide:
            while self.setting() is not None:
                pass
            self.skip_arguments(_BOXES.get(name, 0))
        elif (option := self.stream.option()) is not None:
            self.stream.put(self.between("{", option, "}"))
            self.title()
            return
        if is_slide or (kind and macro and "m" in macro.parameters):
            self.title()

    def on_end(self, token: Piece, name: str, is_expanded: bool) -> None:
        self.flush()
        if self.is_typeset:
            self.builder.close(name)
            if name in _LISTS and self.state.lists:
                self.state.lists.pop()
        if name == "abstract":
            self.set_front_matter(False)
        super().on_end(token, name, is_expanded)

    def on_section(self, token: Piece) -> None:
        name, counters = token.text[1:], self.state.counters
        is_numbered = not self.stream.accept("*") and name not in ("part", "paragraph")
        self.stream.option()
        self.builder.end_item()  # of a list that a macro began and ended
        group = self.builder.section(self.place(token), _SECTIONS.index(name))
        if is_numbered:
            group.number = counters.step(name)
            group.restarts_equations = name in counters.ancestors("equation")
        self.title()

    def on_appendix(self, token: Piece) -> None:
        self.state.counters.start_appendix()

    def on_item(self, token: Piece) -> None:
        label, lists = self.setting(), self.state.lists
        number = re.sub(r"\\[A-Za-z]+ ?|[{}]", "", spelled(label or ())).strip()
        if label is None and lists and lists[-1] is not None:
            lists[-1] += 1
            number = item_label(len(lists) - lists.count(None), lists[-1])
        self.builder.next_item(self.place(token), typeset(number))

    def on_label(self, token: Piece) -> None:
        self.builder.label(self.expander.word())

    def on_reference(self, token: Piece) -> None:
        self.stream.accept("*")
        for label in self.expander.word().split(","):
            self.builder.add(Reference(self.place(token), label.strip()))

    def on_citation(self, token: Piece) -> None:
        self.stream.accept("*")
        notes = [spelled(self.stream.option() or ()) for _ in range(2)]
        parts = [*self.expander.word().split(","), *map(typeset, notes)]
        label = ", ".join(part.strip() for part in parts if part.strip())
        self.builder.add(Reference(self.place(token), label, is_citation=True))

    def on_frametitle(self, token: Piece) -> None:
        self.setting()
        self.title()

    def on_aside(self, token: Piece) -> None:
        before, after = (" (", ")") if token.text == r"\footnote" else ("“", "”")
        self.enclose(partial(self.say, token, before), partial(self.say, token, after))

    def on_blank_line(self, token: Piece) -> None:
        self.builder.blank_line()
        self.say(token, " ")

    def end_cell(self) -> None:
        self.flush()
        for _ in range(self.spanned):
            self.builder.next_cell()
        self.spanned = 0

    def on_row(self, token: Piece) -> None:
        self.skip_overlay()
        if self.stream.peek().text == "[":
            self.setting()
        self.say(token, " ")
        self.end_cell()
        self.builder.next_row()

    def on_multicolumn(self, token: Piece) -> None:
        columns = self.expander.word()
        self.spanned = int(columns) - 1 if re.fullmatch("[1-9][0-9]?", columns) else 0
        self.stream.argument()

    def on_branch(self, token: Piece) -> None:
        """Keep each branch of an undecided conditional in a group, where its hypotheses end."""
        if token.text != r"\if":
            self.builder.close(r"\if")
        if token.text != r"\fi":
            self.builder.open(r"\if", Group(Kind.REMARK, self.place(token)))
