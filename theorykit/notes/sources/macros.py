r"""The macros in force at a point of a document, and their expansion within a limit."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from theorykit.errors import LimitError
from theorykit.formula.latex.source import Cursor, Piece, pieces
from theorykit.formula.limits import MAX_LENGTH

MAX_EXPANSIONS = 1_000  # in one formula

#: What an optional argument of `\NewDocumentCommand` holds when it is left out.
NO_VALUE = r"\NoValue"
_STARRED, _UNSTARRED = r"\BooleanTrue", r"\BooleanFalse"
#: Each test of an argument, the value that it looks for, and its answer on finding that.
_TESTS = {
    rf"\If{test}{branches}": (value, answer, branches)
    for test, value, answer in (
        ("Boolean", _STARRED, True),
        ("NoValue", NO_VALUE, True),
        ("Value", NO_VALUE, False),
    )
    for branches in ("TF", "T", "F")
}
_NOT_MATHS = ("$", r"\[", r"\]", r"\xspace")


@dataclass(frozen=True)
class Macro:
    r"""A command and what it stands for.

    `parameters` has a letter for each argument: `m` if it is mandatory, `o` if it is optional and
    `s` for a star. `defaults` are those of the optional ones. An `alias` (from `\let`) takes the
    meaning that its body has now. A `fallback` (from `\providecommand`) yields to an earlier one.
    """

    name: str
    body: str
    parameters: str = ""
    defaults: tuple[str, ...] = ()
    alias: bool = False
    fallback: bool = False
    is_global: bool = False


def macros_from(bodies: Mapping[str, str]) -> dict[str, Macro]:
    """Return macros with these bodies. Each takes as many arguments as its body uses."""
    return {
        name: Macro(name, body, "m" * max(map(int, re.findall("#([1-9])", body)), default=0))
        for name, body in bodies.items()
    }


class MacroTable:
    """The macros in force. As in TeX, a definition ends with the group that it is made in."""

    def __init__(self, macros: Mapping[str, Macro]) -> None:
        self.current = dict(macros)
        self._replaced: list[dict[str, Macro | None]] = []  # by each open group
        self._snapshot: Mapping[str, Macro] | None = None

    def define(self, macro: Macro) -> None:
        """Enter a definition."""
        if macro.fallback and macro.name in self.current:
            return
        if macro.is_global:
            for replaced in self._replaced:
                replaced.pop(macro.name, None)
        elif self._replaced:
            self._replaced[-1].setdefault(macro.name, self.current.get(macro.name))
        self.current[macro.name] = self.current.get(macro.body, macro) if macro.alias else macro
        self._snapshot = None

    def begin_group(self) -> None:
        """Start a group."""
        self._replaced.append({})

    def end_group(self) -> None:
        """End the latest group, if there is one, and undo its definitions."""
        for name, earlier in (self._replaced.pop() if self._replaced else {}).items():
            self._snapshot = None
            if earlier is None:
                del self.current[name]
            else:
                self.current[name] = earlier

    def snapshot(self) -> Mapping[str, Macro]:
        """Return the macros in force, in a mapping that later definitions leave alone."""
        if self._snapshot is None:
            self._snapshot = dict(self.current)
        return self._snapshot


def expand(source: Sequence[Piece], macros: Mapping[str, Macro]) -> list[Piece]:
    r"""Return the pieces with every macro expanded. What a macro adds has the place of its call.

    >>> half = Macro(r"\half", r"\frac{#1}2", "m")
    >>> print(*(piece.text for piece in expand(pieces(r"\half x"), {half.name: half})))
    \frac { x } 2
    """
    words = {piece.text for piece in source}
    if macros.keys().isdisjoint(words) and words.isdisjoint(_TESTS):
        return list(source)
    done: list[Piece] = []
    cursor, expansions = Cursor(source), 0
    while cursor.peek():
        piece = cursor.take()
        macro = macros.get(piece.text)
        if piece.text in _TESTS:
            body = _branch(piece.text, cursor)
        elif macro is None or macro.alias:
            done.append(piece._replace(text=macro.body) if macro else piece)
            continue
        else:
            body = _substitute(macro, piece, cursor)
        if done and done[-1].text in ("^", "_") and len(body) > 1:
            body = [piece._replace(text="{"), *body, body[-1]._replace(text="}")]
        cursor, expansions = Cursor([*body, *cursor.source[cursor.at :]]), expansions + 1
        if expansions > MAX_EXPANSIONS or len(done) + len(cursor.source) > MAX_LENGTH:
            raise LimitError(f"{piece.text} expands past the limit; does it call itself?")
    return done


def _branch(test: str, cursor: Cursor) -> list[Piece]:
    r"""Take the arguments of a test such as `\IfNoValueTF`, and return the branch that it picks."""
    value, answer, letters = _TESTS[test]
    found = [piece.text for piece in cursor.argument()] == [value]
    branches = {letter: cursor.argument() for letter in letters}
    return list(branches.get("T" if found == answer else "F", ()))


def _substitute(macro: Macro, call: Piece, cursor: Cursor) -> list[Piece]:
    """Take a macro's arguments from the cursor, and return its body with them put in."""
    given: list[Sequence[Piece] | str] = []
    defaults = iter(macro.defaults)
    for parameter in macro.parameters:
        if parameter == "s":
            given.append(_STARRED if cursor.accept("*") else _UNSTARRED)
        elif parameter == "o":
            option, default = cursor.option(), next(defaults)
            given.append(default if option is None else option)
        else:
            given.append(cursor.argument())
    stop = max(call.stop, cursor.source[cursor.at - 1].stop)

    def supplied(text: str) -> list[Piece]:
        return [Piece(piece.text, call.start, stop) for piece in pieces(text)]

    arguments = {str(n): supplied(a) if isinstance(a, str) else a for n, a in enumerate(given, 1)}
    body: list[Piece] = []
    template = Cursor(supplied(macro.body))
    while template.peek() and len(body) <= MAX_LENGTH:
        piece = template.take()
        if piece.text == "#" and template.peek() in arguments:
            body += arguments[template.take().text]
        elif piece.text not in _NOT_MATHS:
            body.append(piece)
    return body
