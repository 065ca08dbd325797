r"""Sums, products and powers, by recursive descent along a row.

    sum     = signed product (("+" | "-") signed product)*
    product = power (("*" | "/" | nothing) power)*
    power   = a term in one of the attempt's forms, then "!" or "%"

A leading minus covers its whole product: `-ab` is `-(ab)`.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import reduce

from theorykit.formula.latex.environment import shows_arrays
from theorykit.formula.latex.parsing.rows import RELATIONS
from theorykit.formula.latex.resolving.cursor import Cursor
from theorykit.formula.latex.resolving.dots import Family, family
from theorykit.formula.latex.shapes import BIG, has_capitals
from theorykit.formula.latex.syntax import DOTS, Item, Row, has, spelled, split_at, texts
from theorykit.formula.limits import MAX_DEPTH, check_depth, check_nesting, too_deep
from theorykit.terms import (
    ONE,
    OO,
    Call,
    Expr,
    Var,
    bind,
    call,
    rational,
    replace,
    variables,
    walk,
)

#: Symbols that cannot start a factor, and so end a product without being a fault of it.
_ENDS_PRODUCT = frozenset(["", *RELATIONS, *"+-*/!%,;:.", r"\over", r"\choose"])
_TIMES = {"*": "*", "/": "/", r"\odot": "hadamard", r"\otimes": "kron"}


class Reader(Cursor):
    """Resolves the arithmetic in a row."""

    def whole(self, row: Row) -> Expr:
        r"""Return the term that a whole row is, `a \over b` and `n \choose k` included."""
        if len(row) == 1 and not row[0].parts:
            return self._whole(row)  # reading one item is quicker than remembering it
        return self.remembered(Reader._whole, row)

    def _whole(self, row: Row) -> Expr:
        inner, attempt = self.on(row), self.attempt
        check_nesting(attempt.depth + 1)
        attempt.depth += 1
        try:
            term = inner.power() if len(row) == 1 and row[0].kind != "symbol" else inner.sum()
            if inner.sees(r"\over", r"\choose"):
                op = "/" if inner.take().text == r"\over" else "binomial"
                term = call(op, term, inner.sum())
        finally:
            attempt.depth -= 1
        inner.finish()
        return term

    def sum(self) -> Expr:
        """Read products joined by plus and minus."""
        terms: list[tuple[str, Expr]] = []
        op = "+"
        for _ in range(MAX_DEPTH + 1):
            if terms and self.sees(DOTS) and self.peek(1).is_symbol("", "+", "-", *RELATIONS):
                self.continue_sum(terms, op)
            else:
                terms.append((op, self.signed(self.product)))
            if self.at == len(self.row):
                return _added(terms)
            if self.sees_evaluation():
                self.evaluate_last(terms)
            if not self.sees("+", "-"):
                return _added(terms)
            op = self.take().text
        raise too_deep()

    def signed(self, read: Callable[[], Expr]) -> Expr:
        """Read something after an optional sign."""
        return -read() if self.sees("+", "-") and self.take().text == "-" else read()

    def continue_sum(self, terms: list[tuple[str, Expr]], sign: str) -> None:
        """Take dots that follow a sign, and the term after them, and put a sum in their place."""
        dots, last = self.take(), None
        if self.sees("+", "-"):
            last = -self.product() if self.take().text == "-" else self.product()
        found = self.family([-term if op == "-" else term for op, term in terms], last, dots)
        if sign != terms[-1][0] and not _alternates(found.body):
            raise self.fault(r"the sign before \dots is not that of the terms around it", dots)
        terms[-found.used :] = [("+", bind("sum", found.index, found.domain, found.body))]

    def family(self, before: Sequence[Expr], last: Expr | None, dots: Item) -> Family:
        """Return the terms that dots stand for, with those on either side of them."""
        for term in (*before, *filter(None, [last])):
            check_depth(term)
        found = family(before, last, frozenset(self.scope))
        if found is None:
            raise self.fault(r"it is unclear which terms \dots stands for; use an index", dots)
        return found

    def sees_evaluation(self) -> bool:
        """Return whether a bar with limits is next, as in `F(x)|_a^b` and `f'(t)|_{t=0}`."""
        bar = self.peek()
        if self.in_bars or not bar.is_symbol("|") or bar.sub is None:
            return False
        return bar.sup is not None or has(bar.sub, "=")

    def evaluate_last(self, terms: list[tuple[str, Expr]]) -> None:
        """Take a bar with limits, and evaluate the term or the sum before it."""
        bar = self.take()
        name = self.evaluated_variable(terms[-1][1], bar)
        if any(name in variables(term) for _, term in terms[:-1]):
            doubt = self.fault("it is unclear what this bar evaluates; add brackets", bar)
            if self.either("the bar evaluates the whole sum", "the bar evaluates one term", doubt):
                terms[:] = [("+", _added(terms))]
        terms[-1] = (terms[-1][0], self.evaluated(terms[-1][1], bar))

    def evaluated_variable(self, term: Expr, bar: Item) -> str:
        """Return the variable that limits such as those of `[F]_a^b` are for."""
        *named, _ = split_at(bar.sub or (), "=")
        names = {self.name(item) for row in named for item in row} or self.names.integrated
        if len(found := variables(term) & names) != 1:
            raise self.fault("it is unclear which variable these limits are for; write x = a", bar)
        return next(iter(found))

    def evaluated(self, term: Expr, bar: Item) -> Expr:
        """Return a term at the lower limit of an item, or its change between the two limits."""
        check_depth(term)
        variable = Var(self.evaluated_variable(term, bar))
        ends = [self.whole(split_at(row, "=")[-1]) for row in (bar.sup, bar.sub) if row is not None]
        if OO in ends or -OO in ends:
            raise self.fault("a value at infinity is a limit, which is not read", bar)
        return reduce(operator.sub, [replace(term, {variable: end}) for end in ends])

    def product(self, until: Callable[[], bool] = lambda: False) -> Expr:
        """Read powers joined by times, by a slash, or by standing side by side."""
        factors = [("*", self.power())]
        for _ in range(MAX_DEPTH + 1):
            if self.at == len(self.row) or until():
                return _multiplied(factors)
            op = _TIMES[self.take().text] if self.sees(*_TIMES) else ""
            if not op and not self.sees_factor():
                return _multiplied(factors)
            if self.sees(DOTS) and all(earlier == "*" for earlier, _ in factors):
                self.continue_product(factors)
            elif op:
                factors.append((op, self.signed(self.power)))
            elif factors[-1][0] == "/" and self.continues_divisor():
                self.check_juxtaposition()
                factors[-1] = ("/", factors[-1][1] * self.power())
            else:
                self.check_juxtaposition()
                item = self.peek()
                factors.append(("*", self.power()))
                self.check_gloss(item, factors[-2][1], factors[-1][1])
        raise too_deep()

    def continue_product(self, factors: list[tuple[str, Expr]]) -> None:
        """Take dots and the factor after them, and put a product in their place."""
        dots = self.take()
        last = self.power() if self.accept("*") or self.sees_factor() else None
        if last is None:
            raise self.fault(r"\dots has no counterpart in a formula", dots)
        found = self.family([factor for _, factor in factors], last, dots)
        factors[-found.used :] = [("*", bind("prod", found.index, found.domain, found.body))]

    def continues_divisor(self) -> bool:
        """Return whether the factor that is next is taken to be below the slash, as in `a/bc`."""
        item = self.peek()
        doubt = self.fault("a/bc may mean a/(bc) or (a/b)c; add brackets")
        close = not item.spaced and (item.kind == "name" or item.text == r"\sqrt")
        factor = spelled((item,))
        return self.whether(
            close, f"{factor} is below the slash", f"{factor} is not below the slash", doubt
        )

    def sees_factor(self) -> bool:
        """Return whether a factor starts here, just after a term."""
        item = self.peek()
        if item.kind != "symbol":
            return item.kind != "prose"
        if item.text == "|":
            return not self.in_bars and not self.sees_evaluation()
        return item.text not in _ENDS_PRODUCT and item.text.startswith("\\")

    def check_juxtaposition(self) -> None:
        """Refuse `x 2` and `x^10`."""
        item = self.peek()
        if item.kind != "number" or item.font == "bold" or item.sub is not None:
            return
        before = self.before
        last = self.attempt.text[before.span.stop - 1 : before.span.stop]
        runs_on = before.span.stop >= item.span.start and last.isdigit()
        closed = before.kind not in ("name", "number") or before.sup is not None
        starts_power = before.kind == "name" and item.sup is not None
        indicates = item.text == "1" and self.peek(1).is_group("[", r"\{") and not self.strict
        if runs_on or before.is_symbol("%") or not (closed or starts_power or indicates):
            raise self.fault(r"expected an operator before this number; for a product, write \cdot")

    def check_gloss(self, item: Item, first: Expr, second: Expr) -> None:
        r"""Refuse a last bracket that may restate a number, as in `45 (90\%)` and `0.5\;(1/2)`."""
        is_last = self.at == len(self.row) and item.is_group("(") and item.is_bare
        if self.strict or not is_last or None in (values := (rational(first), rational(second))):
            return
        is_other_form = item.spaced or self.row[-2].is_symbol("%")
        if has(item.inside, "%") or (is_other_form and values[0] == values[1]):
            raise self.fault(r"this bracket may be a remark or a factor; use \quad or \cdot", item)

    def power(self) -> Expr:
        """Read a term with its exponent, factorial sign or per cent sign."""
        for form in self.attempt.forms[self.peek().kind]:
            if (term := form(self)) is not None:
                break
        else:
            raise self.unexpected("a term")
        while self.peek().is_symbol("'"):
            term = self.primed(term)
        after = self.peek()
        if after.text not in ("!", "%") or self.before.sup is not None:
            return term
        if after.is_symbol("!"):
            return self.raised(call("factorial", term), self.take())
        return term / 100 if self.accept("%") else term

    def raised(self, base: Expr, item: Item) -> Expr:
        """Return a term with the scripts of an item. A bracket's subscript picks out an entry."""
        if item.sub is None:
            return self.exponentiated(base, item)
        places = [x for x in item.sub if not x.is_symbol(",")]
        is_place = all(x.kind in ("name", "number") and len(x.text) == 1 for x in places)
        if not (item.is_group("(", "[") and is_place and len(places) in (1, 2)):
            raise self.fault("this subscript has no counterpart in a formula", item)
        indices = (*(self.whole((x,)) for x in places), ONE)[:2]
        return self.exponentiated(call("entry", base, *indices), item)

    def primed(self, term: Expr) -> Expr:
        """Take a prime after a bracket: `(Ax)'` is a transpose, and `(x^2)'` a derivative."""
        bracket, prime = self.before, self.take()
        if shows_arrays(self.names, self.row) or (self.sees_factor() and has_capitals((bracket,))):
            return self.raised(call("transpose", term), prime)
        names = variables(term).difference(x for x, op in self.scope.items() if op != "integral")
        found = names if len(names) == 1 else names & self.names.integrated or names & {"x"}
        if len(found) != 1 or self.strict:
            raise self.fault("it is unclear what this prime means; write d/dx or a T", prime)
        (name,) = found
        return self.raised(bind("diff", name, Var(name), term), prime)

    def exponentiated(self, base: Expr, item: Item) -> Expr:
        """Return a term raised to the exponent of an item, if it has one."""
        if item.sup is None:
            return base
        if self.is_transposed(item):
            return call("transpose", base)
        if texts(item.sup) == ["'"]:
            return (
                call("transpose", base)
                if shows_arrays(self.names, self.row)
                else self.opaque((item,))
            )
        if texts(item.sup) in ([r"\odot", "2"], [r"\circ", "2"]):
            return call("hadamard", base, base)
        is_inverted = texts(item.sup[:-1]) in (["-"], ["-", "1"])
        if is_inverted and self.is_transposed(item._replace(sup=item.sup[-1:])):
            return call("transpose", call("inv", base))
        if len(item.sup) == 1 and item.sup[0].is_group(r"\langle"):
            raise self.fault("this exponent is a label, such as a time step", item)
        return base ** self.whole(item.sup)

    def is_transposed(self, item: Item) -> bool:
        """Return whether the superscript of an item is a mark of transposition."""
        if not item.sup or len(item.sup) > 1 or not item.sup[0].is_bare:
            return False
        mark = item.sup[0]
        if mark.text == r"\top" or (mark.text in ("T", "t") and mark.font == "upright"):
            return True
        if mark.text != "T" or item.kind == "number" or item.name == "e" or item.text in BIG:
            return mark.text == "T" and item.font == "bold"
        if item.font == "bold" or item.text + item.marks in self.names.vectors:
            return True
        if _is_a_rate(item):
            return False  # typing still takes it for a transpose, if the base is no number
        is_beside = self.sees_factor() or self.peek(-2).text == item.text
        if "T" not in self.names.numbers and "T" not in self.scope:
            return is_beside or not self.strict
        return is_beside and not self.strict and self.either("T transposes", "T is an exponent")


def _is_a_rate(item: Item) -> bool:
    r"""Return whether an item looks like a number that is raised to a power: `(1 - \eta)`."""
    if item.kind == "name":
        return item.text in ("gamma", "rho", "eta", "kappa")
    terms = split_at(item.inside, "+", "-") if item.kind == "group" else []
    is_numeral = [
        all((x.kind == "number" and not x.font) or x.text == "/" for x in term)
        for term in terms
        if term
    ]
    return item.kind == "command" or any(is_numeral)


def _alternates(term: Expr) -> bool:
    return any(isinstance(x, Call) and x.op == "^" and x.args[0] == -ONE for x in walk(term))


def _added(terms: Sequence[tuple[str, Expr]]) -> Expr:
    total = -terms[0][1] if terms[0][0] == "-" else terms[0][1]
    for op, term in terms[1:]:
        total = Call(op, (total, term))
    return total


def _multiplied(factors: Sequence[tuple[str, Expr]]) -> Expr:
    total = factors[0][1]
    for op, factor in factors[1:]:
        total = Call(op, (total, factor))
    return total
