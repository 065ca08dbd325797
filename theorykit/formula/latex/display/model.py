"""A formula of some notes, split into statements, sides and signs that are resolved on demand."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from theorykit.formula.latex.environment import Environment
from theorykit.formula.latex.parsing import parse_row
from theorykit.formula.latex.resolving import finished, readings
from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.resolving.lists import Member, members
from theorykit.formula.latex.resolving.logic import chain, proposition
from theorykit.formula.latex.source import Piece
from theorykit.formula.latex.syntax import BRACKETS, Row, Span, has, items_in, split_at
from theorykit.formula.limits import INFINITY_RULE, misplaces_infinity
from theorykit.terms import TRUE, Apply, Expr, Var

_T = TypeVar("_T")
NoteKind: TypeAlias = Literal["label", "tag", "ref", "over", "remark", "brace"]
ConditionKind: TypeAlias = Literal["forall", "exists", "if", "where", "since"]


@dataclass(frozen=True, eq=False)
class Source:
    """The text that a formula came from, its pieces, and what it shows about its names."""

    text: str
    pieces: Sequence[Piece]
    names: Environment

    def read(self, read: Callable[[Reader], _T], known: Environment) -> list[tuple[_T, str]]:
        """Return what `read` gives on each fair reading, with a note on each."""
        return readings(read, self.text, self.names | known)


class Note(NamedTuple):
    r"""A `\label`, `\tag` or reference, what stands over a sign or under a brace, or a remark."""

    kind: NoteKind
    text: str
    span: Span
    #: What a remark is made of.
    syntax: Row = ()
    #: What a brace says, if its caption is a value: the LaTeX of an equation.
    equation: str = ""


class Reading(NamedTuple):
    """One reading of a side. The note says which it is, and is empty if it is the only one."""

    term: Expr
    note: str = ""


class Link(NamedTuple):
    """One reading of the two sides of a sign."""

    lhs: Expr
    rhs: Expr
    note: str = ""


@dataclass(frozen=True, eq=False)
class Side:
    """What stands between two signs. Each method raises `ParseError` if it cannot be read."""

    syntax: Row
    span: Span
    source: Source = field(repr=False)

    @property
    def text(self) -> str:
        """The side as it was typed."""
        return self.source.text[self.span.start : self.span.stop]

    @property
    def is_empty(self) -> bool:
        """Whether nothing stands here, as before the sign that a display starts with."""
        return not self.syntax

    def readings(self, env: Environment) -> tuple[Reading, ...]:
        """Return its fair readings, the likeliest first."""
        return tuple(Reading(*found) for found in self.source.read(self.resolve, env))

    def term(self, env: Environment) -> Expr:
        """Return its likeliest reading."""
        return self.readings(env)[0].term

    def members(self, env: Environment) -> tuple[Member, ...]:
        r"""Return the members of a list such as `a, b` or `X_1, \dots, X_n`, in any brackets."""
        row = self.syntax
        if len(row) == 1 and row[0].is_group("(", r"\{") and row[0].is_bare:
            row = row[0].inside
        found = self.source.read(lambda reader: tuple(members(reader, row)), env)[0][0]
        return tuple(Member(finished(x.term), x.index, x.domain) for x in found)

    def distribution(self, env: Environment) -> tuple[str, tuple[Expr, ...]]:
        r"""Return the name and the parameters of a law such as `\mathrm{Bin}(n, p)`."""

        def read(reader: Reader) -> tuple[str, tuple[Expr, ...]]:
            row = tuple(item for item in self.syntax if item.kind != "prose")
            bracket = row[-1].inside if row and row[-1].is_group(*BRACKETS) else None
            letters = row if bracket is None else row[:-1]
            if not letters or any(item.kind != "name" for item in letters):
                raise reader.on(row).fault("expected the name of a distribution")
            parameters = () if bracket is None else split_at(bracket, ",", ";")
            name = "".join(item.name for item in letters)
            return name, tuple(finished(reader.whole(part)) for part in parameters)

        return self.source.read(read, env)[0][0]

    def resolve(self, reader: Reader) -> Expr:
        """Return its term on one reading."""
        return reader.remembered(_side, self.syntax)

    @cached_property
    def pieces(self) -> list[Piece]:
        """Its pieces, with macros expanded."""
        return _within(self.source.pieces, self.span)

    def within(self, span: Span) -> list[Piece]:
        """Return the pieces, with macros expanded, that stand in a stretch of the source."""
        is_own = self.span.start <= span.start and span.stop <= self.span.stop
        return _within(self.pieces if is_own else self.source.pieces, span)

    def rewritten(self, source: Sequence[Piece]) -> Side:
        """Return the side that other pieces make in the place of its own, with the same words."""
        return Side(parse_row(self.source.text, source, self._words), self.span, self.source)

    @cached_property
    def _words(self) -> set[str]:
        names = (x for x in items_in(self.syntax) if x.kind == "name" and len(x.text) > 1)
        return {x.text for x in names if x.font or not x.text.isupper()}


def _within(pieces: Sequence[Piece], span: Span) -> list[Piece]:
    start, stop = span
    return [piece for piece in pieces if start <= piece.start and piece.stop <= stop]


def _side(reader: Reader, row: Row) -> Expr:
    term = finished(reader.whole(row))
    if misplaces_infinity(term):
        raise reader.on(row).fault(INFINITY_RULE)
    return term


@dataclass(frozen=True)
class Relation:
    """A sign between two sides, with what is said of that step."""

    text: str
    span: Span
    notes: tuple[Note, ...] = ()
    #: Why this step may not say what its sign says.
    doubt: str | None = None


@dataclass(frozen=True, eq=False)
class Clause:
    """One statement: a chain of sides and signs, or a lone term or list."""

    syntax: Row
    span: Span
    sides: tuple[Side, ...]
    signs: tuple[Relation, ...]
    #: How it follows the clause before: "", "row", ",", "and", "or", "words", or an arrow.
    joint: str = ""
    #: The words before it, such as "hence".
    lead: str = ""
    conditions: tuple[Condition, ...] = ()
    notes: tuple[Note, ...] = ()
    #: Why something in or around it was not understood, so that it cannot be judged.
    doubt: str | None = None

    def link(self, k: int, env: Environment) -> tuple[Link, ...]:
        """Return the fair readings of the sides of a sign, the likeliest first."""
        return links(self.sides[k], self.sides[k + 1], env)

    def proposition(self, env: Environment) -> Expr:
        """Return what it states, without its conditions, on its likeliest reading."""
        is_chain = self.signs and not has(self.syntax, (r"\land", r"\lor", r"\neg"))
        read = chain if is_chain else proposition
        source = self.sides[0].source
        return source.read(lambda reader: finished(read(reader.on(self.syntax), self.syntax)), env)[
            0
        ][0]


def links(lhs: Side, rhs: Side, env: Environment) -> tuple[Link, ...]:
    """Return the fair readings of two sides. What they have in common is read alike in both."""
    found = lhs.source.read(lambda reader: (lhs.resolve(reader), rhs.resolve(reader)), env)
    return tuple(Link(*sides, note) for sides, note in found)


@dataclass(frozen=True)
class Condition:
    r"""What a statement is said to hold for, such as `\forall x \in A` or `\text{if } n > 1`."""

    kind: ConditionKind
    clause: Clause

    def proposition(self, env: Environment) -> Expr:
        r"""Return what it requires, which for a bare `\forall x` is nothing."""
        if self.clause.signs:
            return self.clause.proposition(env)
        listed = self.clause.sides[0].members(env)
        if self.kind in ("forall", "exists") and all(isinstance(x.term, Var) for x in listed):
            return TRUE
        return self.clause.proposition(env)

    def names(self, env: Environment) -> tuple[str, ...]:
        """Return the names that it is about: those in the middle of a chain, or on its left."""
        sides = self.clause.sides
        terms = [x.term for side in sides[1:-1] or sides[:1] for x in side.members(env)]
        return tuple(term.name for term in terms if isinstance(term, Var | Apply))


@dataclass(frozen=True)
class Display:
    """The statements of one formula, inline or displayed, and what it shows about its names."""

    clauses: tuple[Clause, ...]
    names: Environment
