"""Replaces macros by their bodies, carries out definitions, and follows conditionals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache

from theorykit.formula.latex.source import Piece
from theorykit.formula.limits import MAX_LENGTH
from theorykit.notes.sources.expansion.conditionals import CONDITIONALS, Branch, open_if_unknown
from theorykit.notes.sources.expansion.definers import DEFINERS
from theorykit.notes.sources.expansion.loops import LOOPS
from theorykit.notes.sources.expansion.prelude import (
    ARGUMENTS,
    FALSE,
    FIXED,
    PRELUDE,
    STANDARD,
    TRUE,
    VERBATIM_ENVIRONMENTS,
)
from theorykit.notes.sources.expansion.stream import Stream
from theorykit.notes.sources.expansion.tokens import (
    Constructed,
    Final,
    environment,
    spelled,
    texts,
    tokens,
)
from theorykit.notes.sources.macros import UNREADABLE, Macro, MacroTable

MAX_EXPANSIONS = 1_000  # of one call in the text, with all the macros that it calls

#: Stands for a call that went past the limit.
RUNAWAY = r"\runawaymacro"


class _Runaway(Exception):
    pass


class Expander:
    r"""Gives the tokens of a text that are left when all has been expanded.

    A token of a macro's body has the place of the whole call, and one of an argument keeps its own.

    >>> text = r"\def\half#1{\frac{#1}2}\iftrue\half x\else y\fi"
    >>> spelled(Expander(tokens(text), len(text), MacroTable({})).rest())
    '\\frac{x}2'
    """

    def __init__(
        self,
        source: Iterable[Piece],
        size: int,
        macros: MacroTable,
        prelude: Mapping[str, Macro] | None = None,
    ) -> None:
        self.stream: Stream = Stream(source, size)
        self.macros = macros
        self.prelude = built_in() if prelude is None else prelude
        self.in_maths: bool = False
        #: Whether a macro of the document is to be left as it is, outside formulas.
        self.leaves: Callable[[Macro], bool] = lambda macro: False
        #: Why what was expanded since this was last emptied cannot be trusted.
        self.trouble = ""
        self.branches: list[Branch] = []  # of the conditionals that are open
        self.is_global = False  # whether the next definition is
        self._defines = True
        self._expansions: Counter[int] = Counter()  # by the offset of the call

    def next(self) -> Piece:
        """Return the next token that cannot be expanded, or `END`."""
        while (token := self.stream.take()).text.startswith("\\"):
            try:
                if (left := self.step(token)) is not None:
                    return left
            except (_Runaway, RecursionError):
                self.stream.drop_from(token.start)
                self.trouble = f"{token.text} expands past the limit; does it call itself?"
                return Final(RUNAWAY, token.start, token.stop)
        return token

    def rest(self) -> list[Piece]:
        """Return all the tokens that are left."""
        found = []
        while (token := self.next()).text:
            found.append(token)
        return found

    def expanded(self, source: Sequence[Piece]) -> list[Piece]:
        r"""Return some tokens in full, as `\edef` does: a definition among them is not made."""
        outer, self._defines = self._defines, False
        try:
            with self.stream.confined_to(source):
                return self.rest()
        finally:
            self._defines = outer

    def word(self) -> str:
        """Take an argument that names something, such as a file, and return it expanded."""
        return spelled(self.expanded(self.stream.argument())).strip()

    def step(self, token: Piece) -> Piece | None:
        """Expand a token once, onto the stream. If it cannot be expanded, return it."""
        if isinstance(token, Final):
            return token
        macro = self.macros.current.get(token.text)
        if macro and macro.alias:
            token, macro = Piece(macro.body, token.start, token.stop), None
        elif macro and not self.in_maths and self.leaves(macro):
            macro = None
        name = token.text
        if macro := macro or self.prelude.get(name):
            self._call(macro, token)
            return None
        if name in DEFINERS and self._defines:
            DEFINERS[name](self, name)
            return None
        if primitive := _PRIMITIVES.get(name):
            return primitive(self, token)
        if name.startswith(r"\if"):
            return open_if_unknown(self, token)
        if self.in_maths and name in ARGUMENTS:
            self._brace_arguments(name)
        return token

    def meaning(self, name: str) -> Macro | None:
        """Return the macro that a name stands for, if it is one."""
        return self.macros.current.get(name) or self.prelude.get(name)

    def is_defined(self, name: str) -> bool:
        """Return whether the document, or LaTeX itself, is known to define a command."""
        return bool(self.meaning(name)) or name in STANDARD or name in _PRIMITIVES

    def define(self, name: str, macro: Macro | None) -> None:
        """Give a name a meaning. A new one is in doubt if its branch may not be taken."""
        earlier = self.macros.current.get(name)
        if Branch.UNDECIDED in self.branches and earlier not in (None, macro):
            macro = Macro(name, UNREADABLE)
        if name.startswith("\\") and name not in FIXED:
            self.macros.assign(name, macro, self.is_global)
        self.is_global = False

    def supply(self, text: str, call: Piece) -> list[Piece]:
        """Return the tokens of a text, in the place of a call that has taken its arguments."""
        stop = max(call.stop, self.stream.last.stop)
        return [Piece(token, call.start, stop) for token in texts(text)]

    def _call(self, macro: Macro, call: Piece) -> None:
        self.stream.last, self.stream.fell_short = call, False
        given = self._arguments(macro)
        if self.stream.fell_short:
            self.trouble = f"an argument of {call.text} is missing, or never closed"
        arguments = [self.supply(x, call) if isinstance(x, str) else x for x in given]
        start, stop = call.start, max(call.stop, self.stream.last.stop)
        body: list[Piece] = []
        for part in _template(macro.body, len(arguments)):
            if isinstance(part, str):
                body.append(Piece(part, start, stop))
            elif len(body := body + arguments[part]) > MAX_LENGTH + 2 * self.stream.size:
                raise _Runaway
        self._expansions[start] += 1
        if self._expansions[start] > MAX_EXPANSIONS:
            raise _Runaway
        self.stream.put(body)

    def _arguments(self, macro: Macro) -> list[list[Piece] | str]:
        """Take a macro's arguments. One that is left out is given as the text of its default."""
        stream, defaults = self.stream, iter(macro.defaults)
        given: list[list[Piece] | str] = []
        for parameter in macro.parameters:
            kind, marks = parameter[0], parameter[1:]
            if kind == "m":
                given.append(stream.argument())
            elif kind == "t":
                given.append(TRUE if stream.accept(marks) else FALSE)
            elif kind == "d":
                option, default = stream.option(marks[0], marks[1]), next(defaults)
                given.append(default if option is None else _without_braces(option))
            elif kind == "u":
                given.append(_without_braces(stream.until(texts(marks)) or []))
            elif not all(stream.accept(text) for text in texts(marks) if text != " "):
                stream.fell_short = True
        return given

    def _brace_arguments(self, name: str) -> None:
        r"""Put braces around a macro that is an argument: `\frac1\a` takes all of `\a`."""
        stream, before = self.stream, self.stream.last
        taken: list[Piece] = []
        if name == r"\sqrt" and (index := stream.option()) is not None:
            taken += _between("[", index, "]", stream.last)
        for _ in range(ARGUMENTS[name]):
            while stream.peek().text == " ":
                taken.append(stream.take())
            if stream.peek().text in ("", "}"):
                break
            taken.append(token := stream.character())
            if token.text == "{" and (inside := stream.until(["}"])) is not None:
                taken += [*inside, stream.last]
            elif self._is_whole(token.text):
                taken[-1:] = _between("{", [token], "}", token)
        stream.last = before
        stream.put(taken)

    def _is_whole(self, name: str) -> bool:
        """Return whether a macro that was just taken needs nothing more, and may be long."""
        macro = self.macros.current.get(name)
        if macro is None or macro.alias:
            return False
        following, body = self.stream.upcoming(), texts(macro.body)
        if any(x[0] not in "dt" or x[1] == following for x in macro.parameters):
            return False
        return len(body) > 1 or any(text in self.macros.current for text in body)


def _between(opener: str, inside: list[Piece], closer: str, last: Piece) -> list[Piece]:
    first = inside[0] if inside else last
    return [Piece(opener, first.start, first.stop), *inside, Piece(closer, last.start, last.stop)]


def _without_braces(argument: list[Piece]) -> list[Piece]:
    """Return a delimited argument without its braces, if it is one group."""
    depth = 0
    for token in argument[:-1]:
        if (depth := depth + (token.text == "{") - (token.text == "}")) == 0:
            return argument
    return argument[1:-1] if depth else argument


@lru_cache(4096)
def _template(body: str, count: int) -> tuple[str | int, ...]:
    r"""Return the tokens of a body, with the index of an argument for each `#1`.

    >>> _template("#2##1", 2)
    (1, '#', '1')
    """
    parts: list[str | int] = []
    follows_hash = False
    for text in texts(body):
        if follows_hash and text in "123456789"[:count]:
            parts[-1] = int(text) - 1
        elif not (follows_hash and text == "#"):
            parts.append(text)
        follows_hash = text == "#" and not follows_hash
    return tuple(parts)


def _expandafter(expander: Expander, token: Piece) -> None:
    stream = expander.stream
    first, second = stream.single(), stream.single()
    left = second if second.text in DEFINERS or not second.text else expander.step(second)
    if left is not None and left.text != second.text:
        left = Final(*left)
    stream.put([one for one in (first, left) if one and one.text])


def _noexpand(expander: Expander, token: Piece) -> Piece:
    return expander.stream.single()


def _unexpanded(expander: Expander, token: Piece) -> None:
    expander.stream.put([Final(*one) for one in expander.stream.argument()])


def _csname(expander: Expander, token: Piece) -> None:
    name = "\\"
    while (part := expander.next()).text and not part.text.startswith("\\"):
        name += part.text.strip()
    if part.text == r"\endcsname":
        expander.stream.put([Constructed(name, token.start, max(token.stop, part.stop))])
    else:
        expander.stream.put([Final(UNREADABLE, token.start, token.stop), Final(*part)])


def _environment(expander: Expander, token: Piece) -> None:
    r"""Make one token of `\begin` or `\end` and a name that is spaced, or made by macros."""
    name = expander.word()
    stop = max(token.stop, expander.stream.last.stop)
    expander.stream.put([Piece(f"{token.text}{{{name}}}", token.start, stop)])


def _verbatim(expander: Expander, token: Piece) -> Piece | None:
    """Pass over an environment that is not read as TeX. Another's code may have opened it."""
    closer = token.text.replace("begin", "end", 1)
    while (text := (last := expander.stream.take()).text) and closer not in text:
        parts, macro = environment(text), expander.macros.current.get(text)
        if parts and macro and closer in macro.body:
            return Piece(rf"\end@{{{parts[2]}}}", last.start, last.stop)
    return None if text else Final(*token)


_PRIMITIVES: Mapping[str, Callable[[Expander, Piece], Piece | None]] = {
    **CONDITIONALS,
    **LOOPS,
    **{rf"\begin{{{name}}}": _verbatim for name in VERBATIM_ENVIRONMENTS},
    r"\expandafter": _expandafter,
    r"\noexpand": _noexpand,
    r"\unexpanded": _unexpanded,
    r"\detokenize": _unexpanded,
    r"\csname": _csname,
    r"\begin": _environment,
    r"\end": _environment,
}


@cache
def built_in() -> Mapping[str, Macro]:
    """Return the macros of the prelude."""
    macros = MacroTable({})
    Expander(tokens(PRELUDE), len(PRELUDE), macros, prelude={}).rest()
    return macros.current


@cache
def expandable() -> frozenset[str]:
    """Return the commands that are expanded although no document defines them."""
    return frozenset([*built_in(), *_PRIMITIVES, *DEFINERS])
