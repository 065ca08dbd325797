"""Walks through a LaTeX file for what it declares: groups, inputs, packages, theorems, counters."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from theorykit.errors import LimitError
from theorykit.formula.latex.source import Piece
from theorykit.notes.sources.blocks import Kind
from theorykit.notes.sources.builder import Builder
from theorykit.notes.sources.expansion.conditionals import Branch
from theorykit.notes.sources.expansion.expander import Expander, expandable
from theorykit.notes.sources.expansion.prelude import PACKAGES
from theorykit.notes.sources.expansion.tokens import environment, spelled, texts, tokens
from theorykit.notes.sources.inputs import Include
from theorykit.notes.sources.kinds import kind_named
from theorykit.notes.sources.macros import Macro
from theorykit.notes.sources.places import Place, Source
from theorykit.notes.sources.tex.numbering import Counters

#: Files that come with TeX, which `\input` finds without their being in the project.
_SYSTEM_FILES = ("glyphtounicode", "xy", "xypic", "epsf", "psfig", "amssym", "pdfcolor")


class Theorem(NamedTuple):
    r"""What `\newtheorem` says of an environment. One that is not numbered has no counter."""

    kind: Kind | None
    title: str
    counter: str = ""


@dataclass
class TexState:
    """What the files of one document share.

    Nothing but declarations is read `in_preamble`, or `in_context`: in a package, or in the rest
    of the book around a chapter that is checked alone.
    """

    builder: Builder
    include: Callable[[Include], None]
    theorems: dict[str, Theorem] = field(default_factory=dict)
    counters: Counters = field(default_factory=Counters)
    packages: set[str] = field(default_factory=set)
    class_options: str = ""
    package_options: str = ""  # of the one that was loaded last
    lists: list[int | None] = field(default_factory=list)  # the items so far of each numbered one
    in_preamble: bool = False
    in_context: bool = False


class Declarations:
    """Follows the commands that count even where nothing is typeset. A subclass reads the rest."""

    #: The method for each command.
    COMMANDS: ClassVar[Mapping[str, str]] = {
        f"\\{name}": method
        for method, names in {
            "on_input": "input include subfile subfileinclude InputIfFileExists",
            "on_import": "import subimport inputfrom subinputfrom includefrom subincludefrom",
            "on_package": "usepackage RequirePackage",
            "on_class": "documentclass LoadClass",
            "on_options": "ExecuteOptions ProcessOptions",
            "on_theorem": "newtheorem spnewtheorem newmdtheoremenv newtcbtheorem declaretheorem",
            "on_numberwithin": "numberwithin counterwithin",
            "on_endinput": "endinput",
            "on_group": "begingroup bgroup endgroup egroup",
        }.items()
        for name in names.split()
    }

    def __init__(self, source: Source, state: TexState) -> None:
        self.source, self.state, self.builder = source, state, state.builder
        self.macros = state.builder.macros
        self.expander = Expander(tokens(source.text), len(source.text), self.macros)
        self.expander.leaves = self.leaves
        self.stream = self.expander.stream
        self.options = state.package_options
        self.stop = len(source.text)  # no token that starts after this offset is read
        self._on_closing: list[Callable[[], None] | None] = []  # for each open brace
        self._takes_argument = False  # whether a brace would open an argument, and not a group

    def read(self) -> None:
        """Walk through the whole text."""
        expander, token = self.expander, Piece("", 0, 0)
        try:
            while (token := expander.next()).text and token.start <= self.stop:
                self.on_token(token)
        except LimitError as error:
            raise LimitError(f"{self.place(token)}: {error}") from None
        while self._on_closing:
            self._close_brace()

    def place(self, token: Piece) -> Place:
        """Return where a token stands."""
        return self.source.place(token.start)

    def leaves(self, macro: Macro) -> bool:
        """Return whether a macro is better not expanded: it is built on LaTeX's internals."""
        if macro.name in self.COMMANDS:
            return True
        if macro.name.startswith(r"\end{"):
            opening = self.macros.current.get(macro.name.replace("end", "begin", 1))
            return opening is None or self.leaves(opening)
        return "@" in macro.body and any(
            re.fullmatch(r"\\(?!if)[A-Za-z]*@[A-Za-z@]*", text)
            and text not in expandable()
            and not text.endswith(("\\@", "true", "false"))
            for text in texts(macro.body)
        )

    def on_token(self, token: Piece) -> None:
        """Deal with a token that cannot be expanded."""
        text = token.text
        follows_command, self._takes_argument = self._takes_argument, False
        if text == "{":
            # A definition in the argument of an unknown command may be meant to last.
            if not follows_command:
                self.macros.begin_group()
            self._on_closing.append(None if follows_command else self.macros.end_group)
        elif text == "}":
            self._close_brace()
        elif text[0] != "\\":
            self._takes_argument = text == "]" or (follows_command and text[0] in " *%")
            self.on_text(token)
        elif parts := environment(text):
            (self.on_begin if parts[0] == "begin" else self.on_end)(token, parts[2], parts[1])
        elif text in Declarations.COMMANDS:
            getattr(self, self.COMMANDS[text])(token)
        else:
            self._takes_argument = not self.on_command(token)

    def enclose(self, before: Callable[[], None], after: Callable[[], None]) -> None:
        """If braces come next, do one thing now and another at their end."""
        if self.stream.accept("{"):
            before()
            self._on_closing.append(after)

    def _close_brace(self) -> None:
        if self._on_closing and (action := self._on_closing.pop()):
            action()
        else:
            self._takes_argument = True

    def on_text(self, token: Piece) -> None:
        """A token that is no command or brace."""

    def on_command(self, token: Piece) -> bool:
        """Any other command. Return whether it has taken all its arguments."""
        return False

    def on_begin(self, token: Piece, name: str, is_expanded: bool) -> None:
        """The start of an environment, or of its code if the document defines it."""
        self.macros.begin_group()
        if name == "document":
            self.state.in_preamble = False

    def on_end(self, token: Piece, name: str, is_expanded: bool) -> None:
        """The end of an environment."""
        self.macros.end_group()
        if name == "document" and Branch.UNDECIDED not in self.expander.branches:
            self.stop = -1

    def on_group(self, token: Piece) -> None:
        r"""`\begingroup`, `\endgroup` and the like."""
        (self.macros.begin_group if token.text[1] == "b" else self.macros.end_group)()

    def on_endinput(self, token: Piece) -> None:
        """The file ends with this line."""
        if Branch.UNDECIDED not in self.expander.branches:
            self.stop = self.source.offset(self.place(token).line + 1) - 1

    def include(self, include: Include) -> None:
        """Read another file here."""
        self.state.include(include)

    def on_input(self, token: Piece) -> None:
        r"""`\input{name}`, or in plain TeX's way `\input name`."""
        if self.stream.upcoming() == "{":
            name = self.expander.word()
        else:
            parts = [self.stream.single()]
            while self.stream.peek().text not in (" ", "", "}", r"\relax", r"\par"):
                parts.append(self.stream.character())
            name = spelled(self.expander.expanded([part for part in parts if part.text]))
        name = name.strip('" ').replace(r"\_", "_")
        optional = "Exists" in token.text or name.partition(".")[0] in _SYSTEM_FILES
        if "#" not in name:  # as it is in the code of a command that is not known
            self.include(Include(self.place(token), name, optional))

    def on_import(self, token: Piece) -> None:
        r"""`\import{folder}{name}` and the like."""
        self.stream.accept("*")
        folder, name = self.expander.word(), self.expander.word()
        self.include(Include(self.place(token), name, folder=folder))

    def on_package(self, token: Piece) -> None:
        """Read each package that is in the project, once."""
        self.state.package_options = self._option()
        for name in map(str.strip, self.expander.word().split(",")):
            if name not in self.state.packages:
                self.state.packages.add(name)
                self.stream.put(self.expander.supply(PACKAGES.get(name, ""), token))
                self.include(Include(self.place(token), f"{name}.sty", optional=True))

    def on_class(self, token: Piece) -> None:
        """Start the preamble, and read the class if it is in the project."""
        self.state.class_options += f",{self._option()}"
        self.state.in_preamble |= r"\begin{document}" in self.source.text
        self.include(Include(self.place(token), f"{self.expander.word()}.cls", optional=True))

    def on_options(self, token: Piece) -> None:
        r"""Run what `\DeclareOption` gave for the default options, or for those asked for."""
        asked = f"{self.state.class_options},{self.options}"
        names = self.expander.word() if "Execute" in token.text else asked
        code = (self.macros.current.get(rf"\ds@{name.strip()}") for name in names.split(","))
        self.stream.put(self.expander.supply(" ".join(x.body for x in code if x), token))

    def on_theorem(self, token: Piece) -> None:
        r"""`\newtheorem{name}[shared]{Title}[within]`, or `\declaretheorem[keys]{name}`."""
        is_starred, keys = self.stream.accept("*"), self._option()
        name, shared = self.expander.word(), self._option()
        if "declare" in token.text:
            said = dict(re.findall(r"(\w+)\s*=\s*\{?([\w ]*\w)", f"{keys},{shared}"))
            title = said.get("name") or said.get("title") or name.capitalize()
            shared = said.get("sibling") or said.get("numberlike", "")
            within = said.get("numberwithin") or said.get("within") or said.get("parent", "")
            is_starred = said.get("numbered") == "no"
        else:
            title, within = self.expander.word(), self._option()
        if within:
            self.state.counters.within[name] = within
        kinds = filter(None, map(kind_named, [*reversed(re.findall(r"\w+", title)), name]))
        counter = "" if is_starred else shared or name
        self.state.theorems[name] = Theorem(next(kinds, Kind.REMARK), title, counter)

    def on_numberwithin(self, token: Piece) -> None:
        r"""`\numberwithin{equation}{section}`."""
        self.stream.accept("*")
        name = self.expander.word()
        self.state.counters.within[name] = self.expander.word()

    def _option(self) -> str:
        return spelled(self.stream.option() or ()).strip()
