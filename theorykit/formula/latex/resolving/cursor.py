"""A place in a row that is being resolved, with the names that are bound there."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeAlias

from theorykit.errors import ParseError
from theorykit.formula.latex.environment import Environment
from theorykit.formula.latex.parsing.rows import GAP
from theorykit.formula.latex.shapes import is_variant
from theorykit.formula.latex.syntax import DOTS, Item, Kind, Row, Span, has, items_in, spelled
from theorykit.formula.limits import check_nesting
from theorykit.formula.names import CONSTANTS, opaque
from theorykit.terms import Apply, Expr, Var

#: Two fair readings, each described in a few words, the likelier first.
Question: TypeAlias = tuple[str, str]


class _Recalled(NamedTuple):
    """What came of reading a row with the likelier answer to each question."""

    term: Expr
    asked: list[Question]


Memory: TypeAlias = dict[Hashable, _Recalled]


@dataclass
class Attempt:
    """One reading of a formula.

    Where the text has two fair readings, the resolver asks `either`, which answers with the
    likelier unless that question is among those `flipped`. A `strict` attempt is for a formula
    that stands alone: it refuses what is ambiguous, and guesses nothing from custom.
    """

    text: str
    names: Environment
    #: The readers of the terms that each kind of item may start. Each returns None, and takes
    #: nothing, unless its form is next.
    forms: Mapping[Kind, Sequence[Callable[[Any], Expr | None]]]
    strict: bool = False
    flipped: frozenset[Question] = frozenset()
    #: The rows that have been read, by this attempt or another with the same text and names.
    memory: Memory = field(default_factory=dict)
    #: Each question, as often as it was asked.
    asked: list[Question] = field(default_factory=list)
    depth: int = 0

    @property
    def questions(self) -> list[Question]:
        """The distinct questions that were asked, in order."""
        return list(dict.fromkeys(self.asked))


@lru_cache(maxsize=4096)
def _end_at(offset: int) -> Item:
    return Item("symbol", "", Span(offset, offset), Span(offset, offset))


class Cursor:
    """The items of one row, from some place on."""

    def __init__(self, attempt: Attempt, row: Row, end: int = 0) -> None:
        self.attempt, self.row, self.at = attempt, row, 0
        self.names, self.strict = attempt.names, attempt.strict
        self.end = _end_at(row[-1].span.stop if row else end)
        #: Each bound name, with the binder that binds it.
        self.scope: Mapping[str, str] = {}
        #: Whether a bar after a term closes an absolute value.
        self.in_bars = False
        #: Whether `x_1` is a term of a sequence here, because dots stand for the other terms.
        self.lists_terms = has(row, (DOTS,))

    def on(self, row: Row) -> Self:
        """Return a cursor on a row within this one, under the same bindings."""
        inner = type(self)(self.attempt, row, 0 if row else self.before.head.stop)
        inner.scope = self.scope
        inner.lists_terms |= self.lists_terms
        return inner

    def remembered(self, read: Callable[[Self, Row], Expr], row: Row) -> Expr:
        """Return what `read` makes of a row, without reading it again if nothing has changed.

        Most rows are the same on every fair reading, in both links that share a side, and in
        most edits of that side. The key holds all that a cursor passes on to an inner one.
        """
        attempt = self.attempt
        key = (read, row, self.lists_terms, attempt.depth, *self.scope.items())
        known = attempt.memory.get(key)
        if known and attempt.flipped.isdisjoint(known.asked):
            attempt.asked += known.asked
            return known.term
        start = len(attempt.asked)
        term = read(self, row)
        if attempt.flipped.isdisjoint(asked := attempt.asked[start:]):
            attempt.memory[key] = _Recalled(term, asked)
        return term

    def peek(self, ahead: int = 0) -> Item:
        """Return an item that is not yet taken, or an empty symbol past the end."""
        at = self.at + ahead
        return self.row[at] if 0 <= at < len(self.row) else self.end

    @property
    def before(self) -> Item:
        """The item that was taken last."""
        return self.peek(-1)

    @property
    def rest(self) -> Row:
        """The items that are not yet taken."""
        return self.row[self.at :]

    def take(self) -> Item:
        """Take the next item. The end is never passed."""
        if self.at >= len(self.row):
            self.at = len(self.row)
            return self.end
        self.at += 1
        return self.row[self.at - 1]

    def sees(self, *symbols: str) -> bool:
        """Return whether one of the symbols is next, with no script on it."""
        item = self.row[self.at] if self.at < len(self.row) else self.end
        return item.text in symbols and item.kind == "symbol" and item.is_bare

    def accept(self, symbol: str) -> bool:
        """Take the symbol if it is next."""
        return self.sees(symbol) and bool(self.take())

    def finish(self) -> None:
        """Raise unless the whole row has been taken."""
        if self.at < len(self.row):
            raise self.unexpected("an operator or the end of the formula")

    def fault(self, reason: str, item: Item | None = None) -> ParseError:
        """Return an error that points at an item, by default the next."""
        return ParseError(reason, self.attempt.text, (item or self.peek()).head.start)

    def unexpected(self, wanted: str) -> ParseError:
        """Return an error that names what is next, and says how to write it if that is known."""
        kind, text = self.peek().kind, self.peek().text
        if kind == "prose":
            return self.fault(f"the words '{text.strip()}' are not part of a formula")
        if kind == "symbol" and re.fullmatch("[A-Z]{2}", text):
            remedy = rf"write \text{{{text}}} or {text[0]} {text[1]}"
            return self.fault(f"{text} may be one name or two; {remedy}")
        if kind == "symbol" and text in ("(", "[", "{", r"\{"):
            return self.fault(f"this '{text}' is never closed")
        if re.match(r"\\[A-Za-z]", text) and text != GAP:
            return self.fault(f"{text} has no counterpart in a formula")
        found = f"found '{text}'" if text else "the formula ends"
        return self.fault(f"expected {wanted}, but {found}")

    def either(self, likely: str, other: str, refusal: ParseError | None = None) -> bool:
        """Return whether to take the likelier of two readings, each described in a few words.

        A strict attempt raises `refusal` if there is one, and otherwise takes the likelier.
        """
        if self.strict and refusal:
            raise refusal
        self.attempt.asked.append((likely, other))
        return (likely, other) not in self.attempt.flipped

    def whether(self, likely: bool, yes: str, no: str, refusal: ParseError | None = None) -> bool:
        """Return whether to take the reading `yes`, which is the likelier if `likely` is true."""
        return self.either(yes, no, refusal) if likely else not self.either(no, yes, refusal)

    @contextmanager
    def nested(self, op: str = "", bound: Iterable[str] = ()) -> Iterator[None]:
        """Go one level in, where the binder `op` binds some names."""
        check_nesting(self.attempt.depth + 1)
        outer, self.scope = self.scope, {**self.scope, **dict.fromkeys(bound, op)}
        self.attempt.depth += 1
        try:
            yield
        finally:
            self.scope = outer
            self.attempt.depth -= 1

    def stem(self, item: Item) -> str:
        """Return a name with its accent and its font, but without its subscript and its marks."""
        if item.font == "bold":
            return f"{item.text}_bold"
        if item.text in self.names.apart and is_variant(item):
            return item.text + ("_alt" if item.font == "variant" else "_rm")
        is_apart = item.font == "script" and not self.names.plain.isdisjoint((item.text, item.name))
        return f"{item.text}_cal" if is_apart else item.text

    def name(self, item: Item) -> str:
        """Return the name of an item as a variable, with its subscript as a label."""
        return self.stem(item) + item.label + item.marks

    def opaque(self, row: Row, besides: Iterable[str] = ()) -> Expr:
        """Return a quantity known only by its text. It depends on each name in it or in scope."""
        found = [item for item in items_in(row) if item.kind == "name" and item.font != "upright"]
        indexed = [x for x in found if any(y.name in self.scope for y in x.sub or ())]
        shown = {self.stem(x) + x.marks if x in indexed else self.name(x) for x in found}
        names = shown - set(CONSTANTS) | set(self.scope)
        args = tuple(Var(name) for name in sorted(names.difference(besides)))
        name = opaque(spelled(row))
        return Apply(name, args, "(" + "," * (len(args) - 1)) if args else Var(name)

    def unknown(self, operator: Row, *operands: Expr) -> Expr:
        """Return an operator that is known only by its text, at some operands."""
        return Apply(opaque(spelled(operator)), operands, "(" + "," * (len(operands) - 1))

    def or_opaque(self, read: Callable[[], Expr], row: Row) -> Expr:
        """Return what `read` makes of a row that is surely one quantity, or else an opaque one."""
        try:
            return read()
        except ParseError:
            if self.strict:
                raise
            return self.opaque(row)
