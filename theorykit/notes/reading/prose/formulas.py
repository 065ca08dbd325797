"""A formula as a part of a sentence: its syntax, and the names that it is about."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from theorykit.errors import InputError, TheorykitError
from theorykit.formula.latex import Clause, Display, Environment, Member, Piece, Side, parse_display
from theorykit.formula.latex.syntax import DOTS, Row, has, split_at
from theorykit.notes.finding import own_fault
from theorykit.notes.reading.entries import name_of
from theorykit.notes.sources.maths import Maths
from theorykit.terms import Call, Expr, conjuncts

_OPERATORS = ("+", "-", "*", "/")


@dataclass(eq=False)
class Formula:
    """A formula of a sentence. `display` is its syntax, unless `trouble` says why it has none."""

    maths: Maths
    display: Display | None = None
    trouble: str = ""
    #: The runs of letters that were one name when it was last parsed.
    words: frozenset[str] | None = None
    #: The signs of relation of all its clauses.
    signs: tuple[str, ...] = ()

    @property
    def clauses(self) -> tuple[Clause, ...]:
        """Its statements and lone terms."""
        return self.display.clauses if self.display else ()

    @property
    def syntax(self) -> Row:
        """The items of its statements and lone terms, in order."""
        return tuple(item for clause in self.clauses for item in clause.syntax)

    @property
    def is_display(self) -> bool:
        """Whether it is set on lines of its own."""
        return self.maths.display

    @property
    def relates(self) -> bool:
        """Whether it holds a sign of relation."""
        return bool(self.signs)

    @property
    def letters(self) -> set[str]:
        """The letters that stand anywhere in it, without their accents and subscripts."""
        return {piece.text for piece in self.maths.pieces if piece.text.isalpha()}

    @property
    def is_inline_equation(self) -> bool:
        """Whether it is one equation within a line, and no range such as `i = 1, ..., n`."""
        return self.signs == ("=",) and not (self.is_display or has(self.syntax, (DOTS, ",")))

    @property
    def is_a_set(self) -> bool:
        """Whether it looks like an interval, a listed set or a space of reals."""
        first = self.syntax[:1]
        is_a_space = any(item.text.startswith(r"\mathbb") for item in first)
        return not self.relates and (is_a_space or has(first[0].inside if first else (), ","))

    @property
    def declares_a_function(self) -> bool:
        r"""Whether it is like `f : A \to B`."""
        return has(self.syntax[1:2], [":"]) and has(self.syntax, [r"\to", r"\mapsto"])

    def members(self, names: Environment) -> tuple[Member, ...]:
        """Return the terms that it lists, if it is no statement."""
        return (
            _members(self.clauses[0].sides[0], names) if self.clauses and not self.relates else ()
        )

    def named(self, names: Environment) -> tuple[Member, ...]:
        """Return the names that it lists, or that it bounds or defines: the `p` of `0 < p < 1`."""
        if not self.clauses:
            return ()
        sides = self.clauses[0].sides
        side = sides[len(sides) == 3 and "=" not in self.signs]
        if self.declares_a_function:
            side = replace(side, syntax=side.syntax[:1])
        return named_by(side, names) or (named_by(sides[1], names) if self._is_turned else ())

    @property
    def _is_turned(self) -> bool:
        return self.signs in (("<",), ("<=",)) and self.syntax[0].kind == "number"

    def shape(self, names: Environment) -> tuple[Expr, ...]:
        r"""Return the rows and the columns, if it is like `n \times d`."""
        if self.relates or r"\times" not in self.maths.latex or len(self.clauses) != 1:
            return ()
        side = self.clauses[0].sides[0]
        parts = split_at(side.syntax, "*", r"\times")
        with suppress(InputError):
            return tuple(replace(side, syntax=part).term(names) for part in parts) * (
                len(parts) == 2
            )
        return ()

    def statements(self, names: Environment) -> Iterator[Expr]:
        """Yield what its clauses state, as far as they can be read."""
        for clause in self.clauses if self.relates else ():
            with suppress(InputError):
                yield from conjuncts(clause.proposition(names))

    def parse(self, words: frozenset[str]) -> None:
        """Find its syntax. `words` are the runs of letters that are one name."""
        if words == self.words:
            return
        maths = self.maths
        self.display, self.trouble, self.words = None, maths.trouble, words
        try:
            if not self.trouble:
                self.display = _parsed(maths.text, maths.pieces, words)
        except TheorykitError as error:
            self.trouble = str(error)
        except Exception as error:  # one formula's trouble must not end the run
            self.trouble = own_fault(error)
        self.signs = tuple(sign.text for clause in self.clauses for sign in clause.signs)


def named_by(side: Side, names: Environment) -> tuple[Member, ...]:
    """Return the members of a side, if it only lists names. A pair such as `(X, Y)` is no list."""
    row = side.syntax
    is_plain = bool(row) and not has(row, _OPERATORS) and not row[0].is_group("(")
    if not is_plain or any(item.kind in ("command", "function", "number") for item in row):
        return ()
    found = _members(side, names)
    return found if all(name_of(x.term) and not isinstance(x.term, Call) for x in found) else ()


@lru_cache(maxsize=4096)
def _members(side: Side, names: Environment) -> tuple[Member, ...]:
    with suppress(InputError):
        return side.members(names)
    return ()


@lru_cache(maxsize=8192)  # short formulas recur, and an editor reads all again after each keystroke
def _parsed(text: str, pieces: tuple[Piece, ...], words: frozenset[str]) -> Display:
    return parse_display(text, pieces, words)
