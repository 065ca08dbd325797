"""Reads the terms of the plain syntax: names, calls, sequences, expectations and binders.

>>> read_plain("2ε ≤ |H|") == read_plain("2*epsilon <= abs(H)")
True
"""

from __future__ import annotations

from collections.abc import Collection, Iterator

from theorykit.errors import did_you_mean
from theorykit.formula.bars import separator
from theorykit.formula.limits import (
    INFINITY_RULE,
    MAX_DEPTH,
    check_depth,
    check_length,
    misplaces_infinity,
)
from theorykit.formula.literals import is_numeral, read_number, write_number
from theorykit.formula.names import (
    CONSTANTS,
    FOREIGN,
    FUNCTIONS,
    GREEK_NAMES,
    is_function_letter,
    is_indexed,
    opaque,
    range_of,
)
from theorykit.formula.plain.grammar import Grammar
from theorykit.formula.plain.lexer import tokens_of
from theorykit.formula.plain.vocabulary import ALIASES, LOGARITHM, is_built_in
from theorykit.formula.surface import MOMENTS, conditioned
from theorykit.formula.tokens import CLOSERS, Token, holds_sum, nesting, number_names
from theorykit.terms import (
    AT_A_POINT,
    BINDERS,
    ONE,
    OPERATORS,
    REALS,
    TRUE,
    Apply,
    Expr,
    Node,
    Num,
    Sort,
    Var,
    applying,
    bind,
    call,
    conjunction,
    mapped,
    proposition,
)

_FENCES = {"⌊": "floor", "⌈": "ceil", "|": "abs"}
#: The lone bar that parts two arguments, once it has been told from those of absolute values.
_GIVEN = "given"
_MARKS = {",": ",", ";": ";", _GIVEN: "|", "‖": "‖"}


def read_plain(text: str, numbers: Collection[str] = ()) -> Node:
    """Return the tree of a plain formula. Each of `numbers` multiplies a bracketed sum after it."""
    check_length(text)
    return _Reader(text, numbers).formula()


class _Reader(Grammar):
    def __init__(self, text: str, numbers: Collection[str]) -> None:
        super().__init__(text, list(tokens_of(text)))
        self.numbers = number_names(self.tokens).union(numbers, CONSTANTS)
        self.quoted = {token.text for token in self.tokens if token.kind == "words"}

    def formula(self) -> Node:
        node = self.statement()
        if self.token.kind != "end":
            raise self.unexpected("an operator or the end of the formula")
        check_depth(node)
        if misplaces_infinity(node):
            raise self.fault(INFINITY_RULE, next(t for t in self.tokens if t.text == "oo"))
        return node

    def power(self) -> Expr:
        place, base = self.token, self.term()
        for _ in range(MAX_DEPTH + 1):
            if not self.accept(".T"):
                break
            base = self.build("transpose", [base], place)
        if self.accept("!"):
            base = self.build("factorial", [base], place)
        elif self.accept("%"):
            if self.sees_factor():
                raise self.fault("% means per cent, not a remainder; for a product, write *")
            base = self.of_sort(base, Sort.REAL, place) / 100
        elif (
            (place.kind, place.text) == ("name", "e")
            and base == CONSTANTS["e"]
            and self.accept("^")
        ):
            return self.build("exp", [self.exponent()], place)
        return self.build("^", (base, self.exponent()), place) if self.accept("^") else base

    def exponent(self) -> Expr:
        first = self.token
        if (
            first.kind == "name"
            and self.tokens[self.at + 1].text == "("
            and not is_built_in(first.text)
        ):
            raise self.fault("it is unclear where this exponent ends; add brackets or *")
        with self.nested(self.in_bars):
            negative = self.sign()
            exponent = self.power()
        closed = self.tokens[self.at - 1].text == ")"
        apart = self.token.spaced or (first.kind == "number" and self.sees("("))
        if self.sees_factor() and not closed and (negative or not apart):
            raise self.fault("it is unclear where the exponent ends; add brackets or *")
        return self.signed(negative, first, exponent)

    def term(self) -> Expr:
        token = self.token
        if token.kind in ("symbol", "end"):
            return self.enclosed()
        self.advance()
        if token.kind == "number":
            number = read_number(token.text)
            if number == ONE and self.sees("[") and self.holds_statement():
                return self.build("indicator", [self.enclosed()], token)
            return number
        if token.kind == "function":
            return self.function(token)
        if self.sees("(", "[") and (token.kind == "words" or not self.multiplies(token)):
            return self.applied(token)
        return (
            CONSTANTS.get(token.text, Var(token.text)) if token.kind == "name" else Var(token.text)
        )

    def holds_statement(self) -> bool:
        """Return whether the bracket that is next holds a proposition, without taking it."""
        inside = [self.tokens[at] for at in self.outermost()]
        gives = {
            OPERATORS[t.text].gives if t.text in OPERATORS else BINDERS.get(t.text) for t in inside
        }
        return Sort.PROPOSITION in gives

    def outermost(self) -> Iterator[int]:
        """Yield the places of the tokens directly inside the bracket that is next."""
        depth = 0
        for at in range(self.at, len(self.tokens)):
            depth += nesting(self.tokens[at])
            if depth <= 0:
                return
            if depth == 1 and at > self.at:
                yield at

    def holds_sum(self) -> bool:
        shape = "".join(_shape(self.tokens[at]) for at in self.outermost())
        return holds_sum(self.tokens, self.at) and not separator(shape)

    def multiplies(self, name: Token) -> bool:
        built_in = name.text in ALIASES or LOGARITHM.fullmatch(name.text)
        return not built_in and name.text in self.numbers and self.holds_sum()

    def enclosed(self) -> Expr:
        """Read what stands in brackets, or between the marks of floor, ceiling or size."""
        if not self.sees("|", *CLOSERS):
            raise self.unexpected("a term")
        opener = self.advance()
        with self.nested(in_bars=opener.text == "|"):
            inside = self.sum() if opener.text in _FENCES else proposition(self.statement())
        self.expect(CLOSERS.get(opener.text, "|"))
        if opener.text == "|" and isinstance(inside, Num) and self.token.kind == "name":
            raise self.fault("it is unclear which bars pair up; add brackets")
        return (
            self.build(_FENCES[opener.text], [inside], opener) if opener.text in _FENCES else inside
        )

    def arguments(self, marks: str = ",") -> list[tuple[str, Expr]]:
        """Read the terms in a bracket, each with the mark before it, which is one of `marks`."""
        if "|" in marks:
            self.mark_separator()
        closer = CLOSERS[self.advance().text]
        with self.nested():
            found = [] if self.sees(closer) else [("(", proposition(self.statement()))]
            while self.sees(*(symbol for symbol, mark in _MARKS.items() if mark in marks)):
                found.append((_MARKS[self.advance().text], proposition(self.statement())))
        self.expect(closer)
        return found

    def mark_separator(self) -> None:
        places = list(self.outermost())
        if bar := separator("".join(_shape(self.tokens[at]) for at in places)):
            first, last = places[bar][0], places[bar][-1]
            marked = self.tokens[first]._replace(text=_GIVEN if first == last else "‖")
            self.tokens[first : last + 1] = [marked]

    def terms(self) -> list[Expr]:
        return [term for _, term in self.arguments()]

    def applied(self, name: Token) -> Expr:
        """Read the brackets after a name that does not multiply them."""
        word = name.text
        if name.kind == "words":
            return self.unknown(word, name)
        if word in MOMENTS:
            return self.moment(name)
        if base := LOGARITHM.fullmatch(word):
            return self.build("ln", self.terms(), name) / call("ln", int(base[1]))
        if word in BINDERS:
            return self.binder(name)
        if word in ALIASES or word in OPERATORS:
            return self.build(ALIASES.get(word, word), self.terms(), name)
        if word in FOREIGN:
            return self.unknown(opaque(word), name)
        product = f"for a product, write {word}*(...)"
        misspelt = len(word) > 1 and "_" not in word and word not in GREEK_NAMES
        hint = did_you_mean(word.lower(), [*FUNCTIONS, "sum", "integral"], "") if misspelt else ""
        if word in CONSTANTS or (hint and self.sees("(")):
            raise self.fault(f"{word}(...) is not a known function; {hint or product}", name)
        return self.unknown(word, name)

    def unknown(self, word: str, name: Token) -> Expr:
        """Read the subscripts and the arguments of an unknown function."""
        marked = [("[", term) for term in self.terms()] if self.sees("[") else []
        if self.sees("("):
            named = name.kind == "words" or len(word) > 2 or is_function_letter(word)
            if not named and self.holds_sum():
                remedy = f"write {word}*(...) for a product, or {word}((...)) for a call"
                raise self.fault(f"{word}(...) may be a product or a call; {remedy}", name)
            marked += self.arguments(",;|‖")
        if not marked:
            raise self.fault(f"{word} needs an argument", name)
        args = tuple(self.of_sort(term, Sort.REAL, name) for _, term in marked)
        if name.kind == "name" and all(mark == "[" and is_numeral(x) for mark, x in marked):
            return Var("_".join([word, *(write_number(x) for x in args if isinstance(x, Num))]))
        return Apply(word, args, "".join(mark for mark, _ in marked))

    def moment(self, name: Token) -> Expr:
        if not self.sees("["):
            word = name.text
            raise self.fault(
                f"write {word}[...] with square brackets, or {word}*(...) for a product", name
            )
        marked = self.arguments(",|")
        bar = next((at for at, (mark, _) in enumerate(marked) if mark == "|"), len(marked))
        terms = [term for _, term in marked[:bar]]
        if name.text == "Pr" and terms:
            terms = [conjunction(self.of_sort(term, Sort.PROPOSITION, name) for term in terms)]
        return conditioned(self.build(name.text, terms, name), [term for _, term in marked[bar:]])

    def function(self, name: Token) -> Expr:
        op = FUNCTIONS.get(name.text, "sqrt")
        if name.text == "sum":
            return self.binder(name)
        if self.sees("(", "["):
            return self.build(op, self.terms(), name)
        if not (self.sees("|") or self.token.kind in ("name", "number")):
            raise self.unexpected(f"'(' after {name.text}")
        with self.nested(self.in_bars):
            argument = self.term()
        if self.sees("^", "/", "!", "@", ".T") or (
            self.sees_factor() and self.token.kind != "function"
        ):
            raise self.fault(f"it is unclear what {name.text} applies to; add brackets", name)
        return self.build(op, [argument], name)

    def binder(self, name: Token) -> Expr:
        """Read `op(body, x)`, `op(body, x, set)` or `op(body, x, lo, hi)`, with any `where`."""
        op = name.text
        forms = f"{op}(body, k, lo, hi) or {op}(body, x, A)"
        if op in AT_A_POINT:
            forms = f"{op}(body, x) or " * (op != "limit") + f"{op}(body, x, point)"
        usage = self.fault(f"write it as {forms}", name)
        if not self.sees("("):
            raise usage
        commas = sum(self.tokens[at].text == "," for at in self.outermost())
        self.advance()
        with self.nested():
            body = self.of_sort(self.statement(), BINDERS[op], name)
            variable = self.term() if self.accept(",") else None
            if not isinstance(variable, Var):
                raise usage
            index, where = variable.name, TRUE
            domain: Expr = variable if op in AT_A_POINT else range_of(index)
            if self.accept(","):
                domain, where = self.limits(name, variable, commas)
            elif op == "limit":
                raise usage
            if self.accept("where"):
                where = conjunction([where, self.of_sort(self.statement(), Sort.PROPOSITION, name)])
        if not self.accept(")"):
            raise usage
        body, where = (applying(self.indexed(x, index, name), index) for x in (body, where))
        return bind(op, index, domain, body, where)

    def limits(self, name: Token, variable: Var, commas: int) -> tuple[Expr, Expr]:
        """Read the domain of a binder, and return it with the condition that an interval sets."""
        if name.text in AT_A_POINT:
            return self.of_sort(self.sum(), Sort.REAL, name), TRUE
        if commas > 2:
            lo = self.sum()
            self.expect(",")
            op = "interval" if name.text == "integral" else "range"
            return self.build(op, (lo, self.sum()), name), TRUE
        if self.sees("(", "[") and name.text not in ("sum", "prod", "mean"):
            return REALS, proposition(self.membership(variable))
        return self.domain(), TRUE

    def indexed(self, expr: Expr, index: str, place: Token) -> Expr:
        """Return a term in which `x_i` is `x[i]`. No other name may hold the index."""
        expr = mapped(expr, lambda part: self.indexed(part, index, place))
        if not isinstance(expr, Var | Apply) or expr.name in self.quoted:
            return expr
        if expr.name == index or not is_indexed(expr.name, index):
            return expr
        stem = expr.name.removesuffix(f"_{index}")
        if is_indexed(stem, index):
            raise self.fault(f"{expr.name} varies with {index}; put its subscripts in [...]", place)
        args, marks = (expr.args, expr.marks) if isinstance(expr, Apply) else ((), "")
        return Apply(stem, (Var(index), *args), "[" + marks)


def _shape(token: Token) -> str:
    if token.kind != "symbol" or nesting(token) or token.text in ("!", "%", ".T"):
        return "x"
    return {"|": "|", "-": "-", "not": "-", ",": ",", ";": ","}.get(token.text, "*")
