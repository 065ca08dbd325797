"""The grammar that both readers share, by recursive descent. It refuses what it cannot be sure of.

    statement = side (sign side)* | side "in" set
    sum       = signed product (("+" | "-") signed product)*
    product   = power (("*" | "/" | nothing) power)*

A leading minus covers its whole product: `-a*b` is `-(a*b)`. Each reader supplies `power`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import cast

from theorykit.errors import ParseError
from theorykit.formula.limits import (
    INFINITY_RULE,
    MAX_DEPTH,
    check_depth,
    check_nesting,
    misplaces_infinity,
    too_deep,
)
from theorykit.formula.names import CONSTANTS, is_indexed
from theorykit.formula.tokens import CLOSERS, Token, holds_sum
from theorykit.terms import (
    ARITY,
    MIRRORED,
    Chain,
    Expr,
    IsInt,
    Node,
    Num,
    Rel,
    Sign,
    Sum,
    Var,
    call,
    variables,
)

_FENCES = {"⌊": "floor", "⌈": "ceil", "|": "abs", r"\lvert": "abs"}


class Reader(ABC):
    """Reads one formula. `numbers` are the names that multiply a bracketed sum after them."""

    def __init__(self, text: str, tokens: Sequence[Token], numbers: Collection[str]) -> None:
        end = tokens[-1].stop if tokens else 0
        self.text, self.tokens = text, [*tokens, Token("end", "", end, end)]
        self.numbers = numbers
        self.at = self.nesting = 0
        self.in_bars = False

    @property
    def token(self) -> Token:
        """The next token."""
        return self.tokens[self.at]

    def sees(self, *symbols: str) -> bool:
        """Whether one of the symbols is next."""
        token = self.tokens[self.at]
        return token.kind == "symbol" and token.text in symbols

    def advance(self) -> Token:
        """Take the next token. The end is never passed."""
        token = self.token
        self.at += token.kind != "end"
        return token

    def accept(self, symbol: str) -> bool:
        """Take the symbol if it is next."""
        return self.sees(symbol) and bool(self.advance())

    def expect(self, symbol: str) -> None:
        """Take the symbol, which must be next."""
        if not self.accept(symbol):
            raise self.unexpected(f"'{symbol}'")

    def fault(self, reason: str, token: Token | None = None) -> ParseError:
        """An error that points at a token, by default the next."""
        return ParseError(reason, self.text, (token or self.token).start)

    def unexpected(self, wanted: str) -> ParseError:
        """An error that says what should have been next."""
        found = "the formula ends" if self.token.kind == "end" else f"found '{self.token.text}'"
        return self.fault(f"expected {wanted}, but {found}")

    @contextmanager
    def nested(self, in_bars: bool = False) -> Iterator[None]:
        """Go one level in. Directly inside `|...|`, a bar after a term closes it."""
        check_nesting(self.nesting + 1)
        outer, self.in_bars, self.nesting = self.in_bars, in_bars, self.nesting + 1
        try:
            yield
        finally:
            self.in_bars, self.nesting = outer, self.nesting - 1

    def formula(self) -> Node:
        """The whole text, as an expression or a statement."""
        node = self.statement()
        if self.token.kind != "end":
            raise self.unexpected("an operator or the end of the formula")
        check_depth(node)
        if misplaces_infinity(node):
            place = next(token for token in self.tokens if token.text == "oo")
            raise self.fault(INFINITY_RULE, place)
        return node

    def statement(self) -> Node:
        """An expression, a chain of comparisons or a membership."""
        side = self.sum()
        if self.accept("in"):
            return self.membership(side)
        links: list[Rel] = []
        while self.sees(*MIRRORED):
            links.append(Rel(side, cast(Sign, self.advance().text), side := self.sum()))
        return Chain(tuple(links)) if len(links) > 1 else links[0] if links else side

    def membership(self, member: Expr) -> Node:
        """What follows `in`: the integers, or an interval."""
        if self.token.text in ("Z", "ℤ", r"\mathbb{Z}"):
            self.advance()
            return IsInt(member)
        if not self.sees("(", "["):
            raise self.fault("expected Z or an interval; for a count, write n in Z and n >= 0")
        lower: Sign = "<" if self.advance().text == "(" else "<="
        lo = self.sum()
        self.expect(",")
        hi = self.sum()
        if not self.sees(")", "]"):
            raise self.unexpected("the end of the interval")
        upper: Sign = "<" if self.advance().text == ")" else "<="
        return Chain((Rel(lo, lower, member), Rel(member, upper, hi)))

    def sum(self) -> Expr:
        """Products joined by plus and minus."""
        negative = self.sign()
        total = -self.product() if negative else self.product()
        for _ in range(MAX_DEPTH + 1):
            if not self.sees("+", "-"):
                return total
            op, negative = self.advance().text, self.sign()
            total = call(op, total, -self.product() if negative else self.product())
        raise too_deep()

    def sign(self) -> bool:
        """Take a sign if one is next, and say whether it was a minus."""
        return self.sees("+", "-") and self.advance().text == "-"

    def product(self) -> Expr:
        """Powers joined by times, by a slash, or by standing side by side."""
        result, divided = self.power(), False
        for _ in range(MAX_DEPTH + 1):
            if self.sees("*", "/"):
                op, negative = self.advance().text, self.sign()
                result = call(op, result, -self.power() if negative else self.power())
                divided = op == "/"
            elif not self.sees_factor():
                return result
            elif divided:
                raise self.fault("a/bc may mean a/(bc) or (a/b)c; add brackets")
            else:
                self.check_juxtaposition()
                result *= self.power()
        raise too_deep()

    def sees_factor(self) -> bool:
        """Whether a factor starts here, just after a term."""
        if self.token.kind == "symbol":
            return self.token.text in CLOSERS or (self.token.text == "|" and not self.in_bars)
        return self.token.kind in ("number", "name", "function")

    @abstractmethod
    def check_juxtaposition(self) -> None:
        """Raise unless the factor that is next can be taken to multiply the one before."""

    @abstractmethod
    def power(self) -> Expr:
        """A term with its exponent, if it has one."""

    def enclosed(self) -> Expr:
        """A sum in brackets, or between the marks of floor, ceiling or absolute value."""
        if not self.sees("|", *CLOSERS):
            raise self.unexpected("a term")
        opener = self.advance().text
        with self.nested(in_bars=opener == "|"):
            inside = self.sum()
        self.expect(CLOSERS.get(opener, "|"))
        if opener == "|" and isinstance(inside, Num) and self.token.kind == "name":
            raise self.fault("it is unclear which bars pair up; add brackets")
        return call(_FENCES[opener], inside) if opener in _FENCES else inside

    def arguments(self) -> list[Expr]:
        """Sums between brackets, separated by commas."""
        closer = CLOSERS[self.advance().text]
        with self.nested():
            found = [self.sum()]
            while self.accept(","):
                found.append(self.sum())
        self.expect(closer)
        return found

    def apply(self, op: str, arguments: Sequence[Expr], place: Token) -> Expr:
        """A function of the tree on its arguments. `min` and `max` take two or more."""
        if op in ("min", "max") and len(arguments) > 1:
            return reduce(lambda a, b: call(op, a, b), arguments)
        if len(arguments) != ARITY[op]:
            wanted = "one argument" if ARITY[op] == 1 else "two arguments"
            raise self.fault(f"{place.text} takes {wanted}, not {len(arguments)}", place)
        return call(op, *arguments)

    def summed(self, body: Expr, index: str, lo: Expr, hi: Expr, place: Token) -> Sum:
        """A sum. Its body may hold no `x_k`, which the tree would take for a constant."""
        for name in sorted(variables(body)):
            if is_indexed(name, index):
                raise self.fault(f"{name} varies with {index}, but a variable is one number", place)
        return Sum(body, index, lo, hi)

    def is_call(self, name: str, bracket: int) -> bool:
        """Whether a name before the bracket at that index is applied to it, not multiplied."""
        is_number = name in self.numbers or name in CONSTANTS
        return not (is_number and holds_sum(self.tokens, bracket))

    def refuse_call(self, name: Token) -> ParseError:
        """The error for a call of an unknown function."""
        return self.fault(
            f"{name.text}(...) is not a known function; for a product, write {name.text}*(...)",
            name,
        )


def named(name: str) -> Expr:
    """The constant or the variable of that name."""
    return CONSTANTS.get(name) or Var(name)
