"""The operators of the plain syntax, by recursive descent. It refuses what it cannot be sure of.

    statement  = negation (("and" | "or" | "implies" | "iff") negation)*
    negation   = "not"* (sum (sign sum)* | sum "in" set)
    sum        = signed product (("+" | "-") signed product)*
    product    = power (("*" | "/" | "@" | nothing) power)*

A leading minus covers its whole product: `-a*b` is `-(a*b)`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import cast

from theorykit.errors import ParseError
from theorykit.formula.limits import MAX_DEPTH, check_nesting, too_deep
from theorykit.formula.names import CONNECTIVES, GREEK_NAMES
from theorykit.formula.plain.vocabulary import SETS
from theorykit.formula.tokens import CLOSERS, Token
from theorykit.terms import (
    INTEGERS,
    MIRRORED,
    OPERATORS,
    Apply,
    Call,
    Chain,
    Expr,
    IsInt,
    Node,
    Rel,
    Sign,
    Sort,
    Var,
    call,
    proposition,
    sort,
)

_NOUNS = {Sort.REAL: "a number", Sort.PROPOSITION: "a statement", Sort.SET: "a set"}
_COUNTS = ("no arguments", "one argument", "two arguments", "three arguments")


class Grammar(ABC):
    """A place in the tokens of one formula, and the rules for everything but its terms."""

    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        end = tokens[-1].stop if tokens else 0
        self.text, self.tokens = text, [*tokens, Token("end", "", end, end)]
        self.at = self.nesting = 0
        self.in_bars = False

    @property
    def token(self) -> Token:
        """The next token."""
        return self.tokens[self.at]

    def sees(self, *symbols: str) -> bool:
        """Return whether one of the symbols is next."""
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
        """Return an error that points at a token, by default the next."""
        return ParseError(reason, self.text, (token or self.token).start)

    def unexpected(self, wanted: str) -> ParseError:
        """Return an error that says what should have been next."""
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

    def of_sort(self, node: Node, wanted: Sort, place: Token) -> Expr:
        """Return a node as a term of a sort. A name may stand for an event or for a set."""
        term = proposition(node)
        if isinstance(term, Var | Apply):
            return Call("event", (term,)) if wanted == Sort.PROPOSITION else term
        if sort(term) != wanted:
            raise self.fault(f"expected {_NOUNS[wanted]}, not {_NOUNS[sort(term)]}", place)
        return term

    def build(self, op: str, arguments: Sequence[Node], place: Token) -> Expr:
        """Return an operator at its arguments. `min` and `max` take two or more."""
        operator = OPERATORS[op]
        if op in ("min", "max") and len(arguments) > 2:
            first = proposition(arguments[0])
            return reduce(lambda a, b: self.build(op, (a, b), place), arguments[1:], first)
        if not operator.accepts(len(arguments)):
            wanted = "at least " * operator.repeats + _COUNTS[len(operator.takes)]
            raise self.fault(f"{place.text} takes {wanted}, not {len(arguments)}", place)
        terms = [proposition(node) for node in arguments]
        if op in ("given", "independent") or (op == "abs" and sort(terms[0]) == Sort.SET):
            return call(op, *terms)
        sorts = [*operator.takes, *operator.takes[-1:] * len(terms)]
        return call(op, *(self.of_sort(x, s, place) for x, s in zip(terms, sorts, strict=False)))

    def statement(self) -> Node:
        """Read comparisons joined by connectives, or else one expression."""
        parts, joints = [self.negation()], []
        while self.sees(*CONNECTIVES):
            joints.append(self.advance())
            parts.append(self.negation())
        for op in reversed(CONNECTIVES):
            places = [at for at, joint in enumerate(joints) if joint.text == op]
            if len(places) > 1 and op in ("implies", "iff"):
                raise self.fault(
                    f"it is unclear which '{op}' comes first; add brackets", joints[places[1]]
                )
            for gone, at in enumerate(places):
                pair = slice(at - gone, at - gone + 2)
                parts[pair] = [self.build(op, parts[pair], joints.pop(pair.start))]
        return parts[0]

    def negation(self) -> Node:
        """Read an expression, a chain of comparisons or a membership, after any `not`."""
        if self.sees("not"):
            with self.nested():
                place = self.advance()
                return self.build("not", [self.negation()], place)
        place, side = self.token, self.sum()
        if self.accept("in"):
            return self.membership(self.of_sort(side, Sort.REAL, place))
        links: list[Rel] = []
        while self.sees(*MIRRORED):
            sign, lhs = self.advance(), side
            side = self.of_sort(self.sum(), Sort.REAL, sign)
            links.append(Rel(self.of_sort(lhs, Sort.REAL, sign), cast(Sign, sign.text), side))
        return Chain(tuple(links)) if len(links) > 1 else links[0] if links else side

    def membership(self, member: Expr) -> Node:
        """Read what follows `in`: a set, or an interval."""
        if not self.sees("(", "["):
            domain = self.domain()
            return IsInt(member) if domain == INTEGERS else Call("in", (member, domain))
        opener = self.advance()
        lo = self.of_sort(self.sum(), Sort.REAL, opener)
        self.expect(",")
        hi = self.of_sort(self.sum(), Sort.REAL, opener)
        if not self.sees(")", "]"):
            raise self.unexpected("the end of the interval")
        lower: Sign = "<" if opener.text == "(" else "<="
        upper: Sign = "<" if self.advance().text == ")" else "<="
        return Chain((Rel(lo, lower, member), Rel(member, upper, hi)))

    def domain(self) -> Expr:
        """Read a set."""
        place = self.token
        if (
            place.kind != "words"
            and self.tokens[min(self.at + 1, len(self.tokens) - 1)].text not in CLOSERS
        ):
            if place.text in SETS:
                return SETS[self.advance().text]
            if place.text == "N":
                raise self.fault("expected Z or an interval; for a count, write n in Z and n >= 0")
        return self.of_sort(self.sum(), Sort.SET, place)

    def sum(self) -> Expr:
        """Read products joined by plus and minus."""
        total = self.signed(self.sign(), self.token, self.product())
        for _ in range(MAX_DEPTH + 1):
            if not self.sees("+", "-"):
                return total
            op = self.advance()
            total = self.build(op.text, (total, self.signed(self.sign(), op, self.product())), op)
        raise too_deep()

    def sign(self) -> bool:
        """Take a sign if one is next, and return whether it was a minus."""
        return self.sees("+", "-") and self.advance().text == "-"

    def signed(self, negative: bool, place: Token, term: Expr) -> Expr:
        """Return a term, or its negative."""
        return self.build("neg", [term], place) if negative else term

    def product(self) -> Expr:
        """Read powers joined by times, by a slash, by `@`, or by standing side by side."""
        result, divided = self.power(), False
        for _ in range(MAX_DEPTH + 1):
            place = self.token
            if self.sees("*", "/", "@"):
                divided = self.advance().text == "/"
                factor = self.signed(self.sign(), place, self.power())
                result = self.build(place.text, (result, factor), place)
            elif not self.sees_factor():
                return result
            elif divided:
                raise self.fault("a/bc may mean a/(bc) or (a/b)c; add brackets")
            else:
                self.check_juxtaposition()
                result = self.build("*", (result, self.power()), place)
        raise too_deep()

    def sees_factor(self) -> bool:
        """Return whether a factor starts here, just after a term."""
        if self.token.kind == "symbol":
            return self.token.text in CLOSERS or (self.token.text == "|" and not self.in_bars)
        return self.token.kind != "end"

    def check_juxtaposition(self) -> None:
        """Raise unless the factor that is next can be taken to multiply the one before."""
        before, after = self.tokens[self.at - 1], self.token
        words = before.kind == after.kind == "name" and not all(map(_is_letter, (before, after)))
        if after.kind == "number" or words:
            raise self.fault("expected an operator here; for a product, write *")

    @abstractmethod
    def power(self) -> Expr:
        """Read a term with its exponent, if it has one."""


def _is_letter(token: Token) -> bool:
    stem = token.text.partition("_")[0]
    return len(stem) == 1 or stem in GREEK_NAMES
