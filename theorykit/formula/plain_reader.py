"""Reads the plain syntax, and the typed forms that people paste into it.

>>> read_plain("2ε ≤ |H|") == read_plain("2*epsilon <= abs(H)")
True
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from theorykit.errors import ParseError
from theorykit.formula.grammar import Reader, named
from theorykit.formula.limits import check_length
from theorykit.formula.literals import read_number
from theorykit.formula.names import (
    FUNCTIONS,
    GREEK,
    GREEK_NAMES,
    SUBSCRIPTS,
    SUPERSCRIPTS,
    TYPED,
)
from theorykit.formula.tokens import Token, number_names
from theorykit.terms import Expr, Node, Var, call

_GREEK, _SUBSCRIPTS = "".join(GREEK), "".join(SUBSCRIPTS)
_TOKEN = re.compile(
    rf"""(?P<space>\s+)
      | (?P<number>(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)
      | (?P<name>(?:[A-Za-z][A-Za-z0-9]*|[{_GREEK}])
                 (?:_(?:[{_GREEK}]|[A-Za-z0-9]*)|[{_SUBSCRIPTS}]+)*)
      | (?P<raised>[{"".join(SUPERSCRIPTS)}]+)
      | (?P<symbol>\*\*|[<>!=]=|[-+*/^()\[\]<>=,|!%⌊⌋⌈⌉ℤ√∞{"".join(TYPED)}])""",
    re.VERBOSE,
)
_SPELLINGS = {**TYPED, "**": "^", "==": "="}
#: Functions only before a bracket; anywhere else these names are variables.
_ALIASES = {"Abs": "abs", "Min": "min", "Max": "max", "ceiling": "ceil"}
_LOGARITHM = re.compile(r"log_?([0-9]{1,6})")


def read_plain(text: str, numbers: Collection[str] = ()) -> Node:
    """The tree of a plain formula. Each of `numbers` multiplies a bracketed sum after it."""
    check_length(text)
    tokens = list(_tokens(text))
    return _PlainReader(text, tokens, number_names(tokens).union(numbers)).formula()


def _tokens(text: str) -> Iterator[Token]:
    at, spaced = 0, False
    while at < len(text):
        match = _TOKEN.match(text, at)
        if match is None:
            hint = "; read LaTeX with parse_latex" if text[at] in "\\{}" else ""
            raise ParseError(f"unknown character {text[at]!r}{hint}", text, at)
        found, place = match.group(), (at, match.end(), spaced)
        if match.lastgroup == "number":
            yield Token("number", found.replace("−", "-"), *place)
        elif match.lastgroup == "raised":
            exponent = "".join(SUPERSCRIPTS[c] for c in found)
            for token in _tokens(f"^({' '.join(re.findall('[0-9]+|.', exponent))})"):
                yield Token(token.kind, token.text, *place)
        elif found in FUNCTIONS or found in ("sum", "√"):
            yield Token("function", found, *place)
        elif found == "∞":
            yield Token("name", "oo", *place)
        elif match.lastgroup == "name" and found != "in":
            name = re.sub(f"[{_SUBSCRIPTS}]+", r"_\g<0>", found)
            yield Token("name", "".join(GREEK.get(c) or SUBSCRIPTS.get(c, c) for c in name), *place)
        elif match.lastgroup != "space":
            yield Token("symbol", _SPELLINGS.get(found, found), *place)
        at, spaced = match.end(), match.lastgroup == "space"


def _is_letter(token: Token) -> bool:
    stem = token.text.partition("_")[0]
    return len(stem) == 1 or stem in GREEK_NAMES


class _PlainReader(Reader):
    def check_juxtaposition(self) -> None:
        before, after = self.tokens[self.at - 1], self.token
        words = before.kind == after.kind == "name" and not all(map(_is_letter, (before, after)))
        if after.kind == "number" or words:
            raise self.fault("expected an operator here; for a product, write *")

    def power(self) -> Expr:
        is_e = self.token.text == "e"
        base = self.term()
        if self.accept("!"):
            base = call("factorial", base)
        elif self.accept("%"):
            if self.sees_factor():
                raise self.fault("% means per cent, not a remainder; for a product, write *")
            base /= 100
        elif is_e and self.accept("^"):
            return call("exp", self.exponent())
        return base ** self.exponent() if self.accept("^") else base

    def exponent(self) -> Expr:
        first = self.token
        if first.kind == "name" and self.tokens[self.at + 1].text == "(":
            raise self.fault("it is unclear where this exponent ends; add brackets or *")
        with self.nested(self.in_bars):
            negative = self.sign()
            exponent = self.power()
        closed = self.tokens[self.at - 1].text == ")"
        apart = self.token.spaced or (first.kind == "number" and self.sees("("))
        if self.sees_factor() and not closed and (negative or not apart):
            raise self.fault("it is unclear where the exponent ends; add brackets or *")
        return -exponent if negative else exponent

    def term(self) -> Expr:
        token = self.token
        if token.kind not in ("number", "name", "function"):
            return self.enclosed()
        self.advance()
        if token.kind == "number":
            return read_number(token.text)
        if token.kind == "function":
            return self.function(token)
        if not self.sees("(", "["):
            return named(token.text)
        if token.text in _ALIASES:
            return self.apply(_ALIASES[token.text], self.arguments(), token)
        if base := _LOGARITHM.fullmatch(token.text):
            return self.apply("ln", self.arguments(), token) / call("ln", int(base[1]))
        if self.is_call(token.text, self.at):
            raise self.refuse_call(token)
        return named(token.text)

    def function(self, name: Token) -> Expr:
        op = FUNCTIONS.get(name.text, "sqrt")
        if name.text == "sum":
            return self.series(name)
        if self.sees("(", "["):
            return self.apply(op, self.arguments(), name)
        if not (self.sees("|") or self.token.kind in ("name", "number")):
            raise self.unexpected(f"'(' after {name.text}")
        with self.nested(self.in_bars):
            argument = self.term()
        if self.sees("^", "/", "!") or (self.sees_factor() and self.token.kind != "function"):
            raise self.fault(f"it is unclear what {name.text} applies to; add brackets", name)
        return self.apply(op, [argument], name)

    def series(self, name: Token) -> Expr:
        match self.arguments() if self.sees("(") else []:
            case [body, Var(index), lo, hi]:
                return self.summed(body, index, lo, hi, name)
        raise self.fault("write a sum as sum(body, k, lo, hi)", name)
