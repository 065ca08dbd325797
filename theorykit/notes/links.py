"""One comparison of a formula, as written and as read."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

from theorykit.errors import InputError, ParseError
from theorykit.formula.latex_reader import tokenize
from theorykit.formula.latex_source import Piece, pieces
from theorykit.formula.limits import check_length
from theorykit.formula.plain_printer import to_plain
from theorykit.formula.tokens import Token
from theorykit.notes.clauses import Clause
from theorykit.notes.macros import Macro, expand
from theorykit.notes.opaque import OpaqueReader, is_order, numbers_in, opaque_in
from theorykit.notes.passages import Place
from theorykit.notes.scanner import FILLER
from theorykit.notes.scope import Scope
from theorykit.terms import MIRRORED, ZERO, Expr, IsInt, Link, Rel, Sign, links

#: The signs that make a formula one "that holds a relation".
COMPARISONS = frozenset([*MIRRORED, ":=", "≈"])

_LAYOUT = re.compile(rf"\\\\|(?<!\\)&(?![a-z]+;)|\\nonumber|\\label\{{[^{{}}]*\}}|{FILLER}")
#: Each standard set: whether its members are integers, and how they compare with 0.
_SETS: Mapping[str, tuple[bool, Sign | None]] = {
    r"\mathbb{Z}": (True, None),
    **dict.fromkeys([r"\mathbb{N}", r"\mathbb{N}+", r"\mathbb{Z}+"], (True, ">")),
    r"\mathbb{N}0": (True, ">="),
    r"\mathbb{R}": (False, None),
    **dict.fromkeys([r"\mathbb{R}+", r"\mathbb{R}>0"], (False, ">")),
    r"\mathbb{R}>=0": (False, ">="),
}


@dataclass(frozen=True)
class Source:
    """The text of one formula, its tokens, and which of its names are numbers."""

    text: str
    tokens: Sequence[Token]
    numbers: frozenset[str]

    @classmethod
    def of(cls, text: str, scope: Scope, macros: Mapping[str, Macro]) -> Source:
        """Expand and cut up a formula. Raises `LimitError` if it is too large."""
        check_length(text)
        tokens = tokenize(text, expand(_unescaped(text), macros), scope.names)
        return cls(text, tokens, numbers_in(tokens, scope.numbers))

    def quote(self, tokens: Sequence[Token]) -> str:
        """The text that some tokens came from, on one line and without layout."""
        if not tokens:
            return ""
        start, stop = min(t.start for t in tokens), max(t.stop for t in tokens)
        return one_line(self.text[start:stop])


def one_line(text: str) -> str:
    """A formula's text without its line breaks and alignment marks."""
    return " ".join(_LAYOUT.sub(" ", text).split())


def _unescaped(text: str) -> list[Piece]:
    r"""The pieces of a text, undoing the `\\frac` and `x\_i` that get LaTeX past Markdown."""
    doubled = re.search(r"\\\\[a-z]{2}", text) and not re.search(r"(?<!\\)\\[A-Za-z]", text)
    text = re.sub(r"\\\\", r" \\", text) if doubled else text
    return pieces(re.sub(r"\\_(?![A-Za-z]{2})", " _", text))


@dataclass(frozen=True)
class Side:
    """Some tokens of a formula that should make one expression."""

    source: Source
    tokens: Sequence[Token]

    def read(self, log_base: int | None = None) -> Expr:
        """The expression, or else `InputError`."""
        if not self.tokens:
            raise InputError("one side of it is missing")
        reader = OpaqueReader(self.source.text, self.tokens, self.source.numbers)
        reader.log_base = log_base
        return cast(Expr, reader.formula())  # no sign of relation is among the tokens

    @cached_property
    def reading(self) -> Expr | str:
        """The expression, or why there is none."""
        try:
            return self.read()
        except InputError as error:
            return error.reason if isinstance(error, ParseError) else str(error)


@dataclass(frozen=True)
class Written:
    """A link of a formula. `link` is its meaning, unless `trouble` says why it has none.

    `sign` is as written: `≈` and `:=` stand in `link` as `=`.
    """

    place: Place
    text: str
    sign: str = ""
    link: Link | None = None
    trouble: str = ""
    sides: tuple[Side, ...] = ()

    @property
    def read_as(self) -> str | None:
        """The link in the plain syntax, with each opaque term in braces."""
        if isinstance(self.link, Rel) and self.sign == "≈":
            return f"{to_plain(self.link.lhs)} ~= {to_plain(self.link.rhs)}"
        return to_plain(self.link) if self.link else None

    def has(self, text: str) -> bool:
        """Whether a token is on either side."""
        return any(token.text == text for side in self.sides for token in side.tokens)


def written_links(
    clause: Clause, source: Source, place: Place, carried: Side | None = None
) -> list[Written]:
    """The links of a clause. `carried` is its first side, if an earlier formula supplies that."""
    runs, signs = clause.split()
    sides = [Side(source, run) for run in runs]
    if carried and not runs[0]:
        sides[0] = carried
    sharers = clause.sharers if signs and len(runs[0]) == 1 else []
    shared = [(Side(source, [name]), signs[0], sides[1]) for name in sharers]
    found: list[Written] = []
    for lhs, sign, rhs in [*shared, *zip(sides, signs, sides[1:], strict=False)]:
        quoted = (lhs.source.quote(lhs.tokens), source.quote([sign]), source.quote(rhs.tokens))
        text = " ".join(dict.fromkeys(quoted) if quoted[1] in quoted[::2] else quoted).strip()
        line = place.below(source.text.count("\n", 0, sign.start))
        found += _interpret(Written(line, text, sign.text, sides=(lhs, rhs)), sign)
    return found


def _interpret(written: Written, sign: Token) -> Iterator[Written]:
    lhs, rhs = written.sides
    if sign.text not in (*COMPARISONS, "in"):
        yield replace(written, trouble=f"{sign.text} is not a comparison of numbers")
    elif isinstance(lhs.reading, str):
        yield replace(written, trouble=f"cannot read it: {lhs.reading}")
    elif sign.text == "in":
        members = _membership(lhs, lhs.reading, sign, rhs)
        yield from (replace(written, link=link) for link in members or ())
        if members is None:
            yield replace(written, trouble="it is about a set")
    elif isinstance(rhs.reading, str):
        yield replace(written, trouble=f"cannot read it: {rhs.reading}")
    else:
        link = Rel(
            lhs.reading, cast(Sign, sign.text if sign.text in MIRRORED else "="), rhs.reading
        )
        if any(map(is_order, opaque_in(link))):
            yield replace(written, trouble="O(...) and its kin are not numbers")
        else:
            yield replace(written, link=link)


def _membership(lhs: Side, member: Expr, sign: Token, rhs: Side) -> Sequence[Link] | None:
    """What it says of a number that it lies in a standard set or an interval."""
    name = "".join(token.text for token in rhs.tokens if token.text not in ("^", "_", "{", "}"))
    if name in _SETS:
        integer, order = _SETS[name]
        return [*[IsInt(member)] * integer, *([Rel(member, order, ZERO)] if order else [])]
    try:
        tokens = [*lhs.tokens, sign, *rhs.tokens]
        statement = OpaqueReader(rhs.source.text, tokens, rhs.source.numbers).formula()
    except InputError:
        return None
    return None if isinstance(statement, Expr | IsInt) else links(statement)
