"""The terms of LaTeX: scripts, fractions, functions and sums, on the shared grammar."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from theorykit.errors import ParseError
from theorykit.formula.grammar import Reader, named
from theorykit.formula.latex_rows import GAP, RELATIONS
from theorykit.formula.limits import check_depth
from theorykit.formula.literals import read_number
from theorykit.formula.names import CONSTANTS, FUNCTIONS, words
from theorykit.formula.precedence import Level, level, trailing_sums
from theorykit.formula.tokens import (
    CLOSERS,
    Token,
    group_end,
    holds_sum,
    is_symbol,
    number_names,
)
from theorykit.terms import (
    ONE,
    OO,
    Call,
    Chain,
    Expr,
    Num,
    Rel,
    Sum,
    Var,
    call,
    variables,
)

BRACKETS = ("(", "[", r"\{")
_STARTS_TERM = (r"\frac", r"\binom", r"\sqrt", r"\sum")
#: Names that are taken for functions in `f^2(x + y)`.
_FUNCTION_NAMES = words("f g h F G H L phi psi Phi Psi Gamma")


class LatexReader(Reader):
    """Reads the tokens of one formula."""

    def __init__(self, text: str, tokens: Sequence[Token], numbers: Collection[str]) -> None:
        super().__init__(text, tokens, numbers)
        self.unclosed: dict[int, Sum] = {}  # the sums that no bracket ends

    def unexpected(self, wanted: str) -> ParseError:
        """An error that names what is next, and says how to write it if that is known."""
        kind, text, *_ = self.token
        if kind == "prose":
            return self.fault(f"the words '{text.strip()}' are not part of a formula")
        if kind == "symbol" and re.fullmatch("[A-Z]{2}", text):
            return self.fault(
                rf"{text} may be one name or two; write \text{{{text}}} or {text[0]} {text[1]}"
            )
        if text.startswith(r"\mathbf"):
            return self.fault(
                f"{text} is taken for a vector or a matrix, and variables are numbers"
            )
        if kind == "symbol" and re.match(r"\\[A-Za-z]", text) and text not in (GAP, r"\rvert"):
            return self.fault(f"{text} has no counterpart in a formula")
        return super().unexpected(wanted)

    def sees_factor(self) -> bool:
        """Whether a factor starts here, just after a term."""
        return super().sees_factor() or self.sees(*_STARTS_TERM)

    def check_juxtaposition(self) -> None:
        r"""Refuse `x 2`, `x^10` and the mixed number `2\frac{1}{2}`."""
        shape = [
            t.text if t.kind == "symbol" else t.kind for t in self.tokens[self.at - 1 : self.at + 7]
        ]
        if shape == ["number", r"\frac", "{", "number", "}", "{", "number", "}"]:
            raise self.fault(r"this may be a mixed number or a product; write + or \cdot")
        if self.token.kind != "number":
            return
        before = self.tokens[self.at - 1]
        runs_on = before.stop >= self.token.start and self.text[before.stop - 1].isdigit()
        starts_power = before.kind == "name" and self.tokens[self.at + 1].text == "^"
        if runs_on or not (before.kind == "symbol" or starts_power):
            raise self.fault(r"expected an operator before this number; for a product, write \cdot")

    def sum(self) -> Expr:
        r"""Products joined by plus and minus. `\sum` covers the first product after it."""
        first = self.token
        total = part = super().sum()
        if not self.unclosed:
            return total
        check_depth(total)
        while isinstance(part, Call) and part.op in ("+", "-"):
            part, following = part.args
            unclosed = [series for series in trailing_sums(part) if id(series) in self.unclosed]
            if any(series.index in variables(following) for series in unclosed):
                raise self.fault("it is unclear where the sum ends; add brackets", first)
        return total

    def power(self) -> Expr:
        """A term with its exponent, factorial sign or per cent sign."""
        first = self.token
        if first.kind == "name":
            self.check_name()
        base = self.term()
        if self.accept("!"):
            base = call("factorial", base)
        elif self.accept("%"):
            return base / 100
        elif (first.kind, first.text) == ("name", "e") and self.accept("^"):
            return call("exp", self.argument())
        return base ** self.argument() if self.accept("^") else base

    def check_name(self) -> None:
        """Refuse the name that is next if it is applied to something, or bears an index."""
        name, after = self.token, self.at + 1
        if is_symbol(self.tokens[after], BRACKETS) and self.is_call(name.text, after):
            raise self.refuse_call(name)
        if self.tokens[after].text != "^" or name.text in CONSTANTS:
            return
        end = group_end(self.tokens, after + 1)
        exponent = [token.text for token in self.tokens[after + 2 : end - 1]]
        if exponent[:1] == ["("] and group_end(self.tokens, after + 2) == end - 1:
            raise self.fault(
                f"{name.text}^{{(...)}} may be an index; for a power, drop the brackets"
            )
        if end < len(self.tokens) and is_symbol(self.tokens[end], BRACKETS):
            inverse = name.text in _FUNCTION_NAMES or exponent == ["-", "1"]
            square = exponent == ["2"] and not holds_sum(self.tokens, end)
            # Here an exponent does not make a name stand bare.
            unraised = [t._replace(text="(") if t.text == "^" else t for t in self.tokens]
            if (inverse or square) and name.text not in number_names(unraised):
                raise self.refuse_call(name)

    def argument(self) -> Expr:
        r"""What a pair of braces holds, `{a \over b}` and `{n \choose k}` included."""
        self.expect("{")
        with self.nested():
            inside = self.sum()
            if self.accept(r"\over"):
                inside /= self.sum()
            elif self.accept(r"\choose"):
                inside = call("binomial", inside, self.sum())
        self.expect("}")
        return inside

    def term(self) -> Expr:
        """A number, a name, a bracket, or a command with its arguments."""
        token = self.token
        if token.kind in ("number", "name"):
            self.advance()
            return read_number(token.text) if token.kind == "number" else named(token.text)
        if token.kind == "function":
            return self.function(self.advance())
        if self.accept(r"\frac"):
            return self.fraction(token)
        if self.accept(r"\binom"):
            return call("binomial", self.argument(), self.argument())
        if self.accept(r"\sqrt"):
            if self.sees("["):
                degree = self.enclosed()
                return self.argument() ** (1 / degree)
            return call("sqrt", self.argument())
        if self.accept(r"\sum"):
            return self.series(token)
        if self.sees("{"):
            return self.group()
        inside = self.enclosed()
        if token.text == r"\{" and level(inside) == Level.ATOM:
            raise self.fault(r"\{...\} around one term is taken for a set", token)
        return inside

    def group(self) -> Expr:
        """Braces do not show, so they may not do the work of brackets."""
        before, opener = self.tokens[self.at - 1], self.token
        inside = self.argument()
        starts = before.kind == "end" or is_symbol(before, (*RELATIONS, *CLOSERS, "+", ","))
        multiplied = not starts or self.sees("*", "/", "^", "!") or self.sees_factor()
        raised = self.sees("^", "!") and self.tokens[self.at - 2].text not in (")", "}")
        if level(inside) < (Level.ATOM if raised else Level.PRODUCT if multiplied else Level.SUM):
            raise self.fault("these braces do not show, so it reads two ways; use brackets", opener)
        return inside

    def fraction(self, place: Token) -> Expr:
        r"""The two arguments of `\frac`, unless they make a derivative."""
        start, top = self.at, self.argument()
        match self.tokens[start + 1].text, self.tokens[self.at + 1 : self.at + 3]:
            case "d", [Token(text="d"), Token(kind="name")]:
                raise self.fault("a derivative has no counterpart in a formula", place)
        return top / self.argument()

    def function(self, name: Token) -> Expr:
        """A function with its base, its exponent and its argument."""
        op = FUNCTIONS[name.text]
        base = exponent = None
        for _ in range(2):
            if name.text == "log" and base is None and self.accept("_"):
                base = self.argument()
            elif exponent is None and self.accept("^"):
                exponent = self.argument()
                if level(exponent) == Level.SUM or self.tokens[self.at - 2].text == ")":
                    raise self.fault("this exponent may mean an inverse or an iterate", name)
        if self.sees("_"):
            raise self.fault(f"{name.text} over an index has no counterpart in a formula", name)
        if self.sees(*BRACKETS) or (op in ("min", "max") and self.sees("{")):
            result = self.bracketed_call(op, name)
        else:
            result = self.apply(op, [self.bare_argument(name)], name)
        if name.text == "log":
            result = self.logarithm(result, base)
        return result if exponent is None else result**exponent

    def logarithm(self, natural: Expr, base: Expr | None) -> Expr:
        r"""What `\log` means, given the natural logarithm of its argument."""
        return natural if base is None else natural / call("ln", base)

    def bracketed_call(self, op: str, name: Token) -> Expr:
        r"""`\ln(x)^2` is a square, but `\ln(1 - x)^n` is as often the logarithm of a power."""
        arguments = self.arguments()
        loosest = Level.SUM if op == "exp" else Level.POWER
        doubtful = len(arguments) == 1 and level(arguments[0]) <= loosest
        if self.sees("!") or (self.sees("^") and doubtful):
            raise self.fault(f"it is unclear whether this is inside {name.text}; add brackets")
        return self.apply(op, arguments, name)

    def bare_argument(self, name: Token) -> Expr:
        r"""An argument without brackets: one term, or letters set close, as in `\ln 2n`."""
        first = self.token
        if self.sees("{"):
            argument = self.argument()
            if self.sees("^", "!"):
                raise self.fault(f"it is unclear whether this is inside {name.text}; add brackets")
            return argument
        with self.nested(self.in_bars):
            argument = self.power()
            while first.kind in ("number", "name") and self.continues_argument():
                argument *= self.power()
            if self.sees("/") and argument == ONE:  # nobody writes ln 1 and then divides it
                self.advance()
                argument /= self.power()
        if self.sees("/") and first.text != r"\frac":
            below = self.tokens[self.at + 1]
            if below.kind != "function" and named(below.text) != argument:
                raise self.fault(f"it is unclear whether {name.text} covers this; add brackets")
        if self.sees_factor() and self.token.kind != "function" and not self.sees(r"\sum"):
            raise self.fault(f"it is unclear whether {name.text} covers this; add brackets")
        return argument

    def continues_argument(self) -> bool:
        """Whether a name is next, or a size after a number, with no space typed before it."""
        before, token = self.tokens[self.at - 1], self.token
        close = before.stop >= token.start or self.text[before.start : before.start + 1] == "\\"
        size = before.kind == "number" and self.sees_factor() and self.sees("|", r"\lvert")
        return close and not token.spaced and (token.kind == "name" or size)

    def series(self, place: Token) -> Expr:
        r"""What follows `\sum`: its limits in either order, and one product."""
        hi = self.argument() if self.accept("^") else None
        limits = None
        if self.accept("_"):
            self.expect("{")
            with self.nested():
                limits = self.statement()
            self.expect("}")
        if hi is None and self.accept("^"):
            hi = self.argument()
        match limits:
            case Rel(Var(index), "=", lo) if hi is not None:
                pass
            case Rel(Var(index), ">=", Num() as lo) if hi is None:
                hi = OO
            case Chain((Rel(lo, "<=", Var(index)), Rel(_, "<=", top))) if hi is None:
                hi = top
            case _:
                raise self.fault(r"a sum needs both its limits, as in \sum_{k=1}^{n}", place)
        with self.nested(self.in_bars):
            body = -self.product() if self.sign() else self.product()
        series = self.summed(body, index, lo, hi, place)
        if self.sees("+", "-"):
            self.unclosed[id(series)] = series
        return series
