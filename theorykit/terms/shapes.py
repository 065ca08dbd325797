"""The shape of a term: how many rows and columns it has. Nothing here is guessed.

A name is a number unless a hypothesis such as `matrix(X, n, d)` declares it.

>>> X, w, n, d = map(Var, "Xwnd")
>>> shapes = Shapes([call("matrix", X, n, d), call("vector", w, d)])
>>> shapes.of(call("@", X, w)) == (n, ONE)
True
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from copy import copy
from functools import reduce
from typing import NamedTuple

from theorykit.errors import InputError
from theorykit.terms.operators import ARITY, AT_A_POINT
from theorykit.terms.propositions import conjuncts
from theorykit.terms.tree import ONE, ZERO, Apply, Binder, Call, Expr, Num, Var, call, children


class Shape(NamedTuple):
    """Rows and columns. A vector has one column, and a number one row too."""

    rows: Expr
    columns: Expr

    @property
    def transposed(self) -> Shape:
        """The shape of the transpose."""
        return Shape(self.columns, self.rows)


NUMBER = Shape(ONE, ONE)


class ShapeError(InputError):
    """The shapes of the parts of `term` do not fit together."""

    def __init__(self, term: Expr, reason: str) -> None:
        super().__init__(reason)
        self.term = term


def symbol(term: Expr) -> Hashable:
    """Return what a declaration of a term applies to: `x[i]` and `x[j]` have one symbol."""
    if isinstance(term, Call) and term.op == "member":
        return term.op, symbol(term.args[0])
    return term.symbol if isinstance(term, Apply) else term


def declarations(statements: Iterable[Expr]) -> Iterator[tuple[Expr, Shape]]:
    """Yield each term that some hypotheses declare to be a vector or a matrix, with its shape."""
    for statement in statements:
        match statement:
            case Call("matrix", (term, rows, columns)):
                yield term, Shape(rows, columns)
            case Call("vector", (term, rows)):
                yield term, Shape(rows, ONE)
            case Call("and"):
                yield from declarations(conjuncts(statement))
            case Binder(op="forall"):
                yield from (x for x in declarations([statement.body]) if _is_family(x[0]))


def _is_family(name: Expr) -> bool:
    """Return whether a name has subscripts or arguments, as `x[i]` and `member(S[i])` do."""
    is_member = isinstance(name, Call) and name.op == "member"
    return isinstance(children(name)[0] if is_member else name, Apply)


class Shapes:
    """The shapes that some hypotheses declare, and those of the terms built from their names."""

    def __init__(self, hypotheses: Iterable[Expr] = ()) -> None:
        declared: dict[Hashable, Shape] = {}
        for term, written in declarations(hypotheses):
            shape = Shape(*map(_total, zip(written)))
            is_name = isinstance(term, Var | Apply) or getattr(term, "op", "") == "member"
            _require(is_name, term, "only a name can be declared a vector or a matrix")
            is_new = declared.setdefault(symbol(term), shape) == shape
            _require(is_new, term, "one name is declared with two shapes")
        self.declared: Mapping[Hashable, Shape] = declared
        self._known: dict[Expr, Shape] = {}

    def of(self, term: Expr) -> Shape:
        """Return a term's shape, or raise `ShapeError`. A statement or a set gives `NUMBER`."""
        if term not in self._known:
            self._known[term] = self._find(term)
        return self._known[term]

    def of_index(self, binder: Binder) -> Shape:
        """Return the shape of the name that a binder binds."""
        if binder.op in AT_A_POINT:
            return self.of(binder.domain)
        return self.of(call("member", binder.domain))

    def inside(self, binder: Binder) -> Shapes:
        """Return the shapes that hold in the body of a binder."""
        index, shape = Var(binder.index), self.of_index(binder)
        if self.of(index) == shape:
            return self
        inner = copy(self)
        inner.declared, inner._known = {**self.declared, index: shape}, {}
        return inner

    def _find(self, term: Expr) -> Shape:
        match term:
            case Binder():
                return self._of_binder(term)
            case Call("member", (Call("space", sizes),)):
                return Shape(*map(_total, zip(sizes)))
            case Call(op, args) if op != "member":
                return _of_call(term, [self.of(arg) for arg in args])
            case Apply():
                for arg in term.args:
                    self.of(arg)
        return self.declared.get(symbol(term), NUMBER)

    def _of_binder(self, binder: Binder) -> Shape:
        inner, index = self.inside(binder), self.of_index(binder)
        body, _, _ = inner.of(binder.body), inner.of(binder.where), self.of(binder.domain)
        if binder.op in ("sup", "inf", "prod", "argmin", "argmax"):
            _require(body == NUMBER, binder, f"{binder.op} takes numbers")
            return index if binder.op.startswith("arg") else NUMBER
        _require(binder.op != "diff" or index == NUMBER, binder, "use grad for a vector or matrix")
        if binder.op != "grad" or index == NUMBER:
            return body
        if body == NUMBER:
            return index
        _require(body.columns == index.columns == ONE, binder, "this gradient is not a matrix")
        return Shape(body.rows, index.rows)


class Signatures:
    """The shapes at which each unknown function has been applied."""

    def __init__(self) -> None:
        self._takes: dict[Hashable, list[Shape]] = {}

    def check(self, term: Expr, shapes: Shapes) -> None:
        """Raise `ShapeError` if a term applies a function to other shapes than before."""
        if isinstance(term, Apply):
            takes = list(map(shapes.of, term.args))
            is_same = self._takes.setdefault(term.symbol, takes) == takes
            _require(is_same, term, "one function is applied to two shapes")


def _of_call(term: Call, parts: list[Shape]) -> Shape:
    first, last = (parts[0], parts[-1]) if parts else (NUMBER, NUMBER)
    match term.op:
        case "=" | "!=" | "+" | "-" | "hadamard" | "inner":
            is_zero = term.op in ("=", "!=") and ZERO in term.args  # 0 has every shape there
            _require(first == last or is_zero, term, "the two sides have different shapes")
            return first if term.op in ("+", "-", "hadamard") else NUMBER
        case "*":
            _require(NUMBER in parts, term, "* scales by a number; use @ for a matrix product")
            return last if first == NUMBER else first
        case "/" | "given" | "over" | "pnorm":
            is_number = last == NUMBER or term.op in ("given", "over")
            _require(is_number, term, "a number must stand here")
            return NUMBER if term.op == "pnorm" else first
        case "@":
            _require(first.columns == last.rows, term, "the factors' inner dimensions differ")
            return Shape(first.rows, last.columns)
        case "transpose":
            return first.transposed
        case "inv" | "matrix_power" | "trace" | "det" | "symmetric" | "invertible" | "psd" | "pd":
            _require(first.rows == first.columns, term, f"{term.op} takes a square matrix")
            _require(term.op != "matrix_power" or last == NUMBER, term, "an exponent is a number")
            return first if term.op in ("inv", "matrix_power") else NUMBER
        case "eye" | "ones":
            return Shape(_total(term.args[:1]), _total(term.args[-1:]))
        case "diag" | "Var" | "Cov":
            _require(first.columns == last.columns == ONE, term, f"{term.op} takes vectors")
            return Shape(first.rows, last.rows)
        case "row":
            return Shape(ONE, first.columns)
        case "column":
            return Shape(first.rows, ONE)
        case "hstack":
            _require(len({x.rows for x in parts}) == 1, term, "the blocks' heights differ")
            return Shape(first.rows, _total(x.columns for x in parts))
        case "vstack":
            _require(len({x.columns for x in parts}) == 1, term, "the blocks' widths differ")
            return Shape(_total(x.rows for x in parts), first.columns)
        case "kron":
            sizes = zip(first, last, strict=True)
            return Shape(*(b if a == ONE else a if b == ONE else a * b for a, b in sizes))
        case "if":
            is_zero = term.args[-1] == ZERO
            _require(parts[1] == last or is_zero, term, "the two cases have different shapes")
            return parts[1]
        case "E":
            return first
    if ARITY.get(term.op) == 1:  # a function of one number acts on each entry
        return first
    if term.op in ARITY or term.op in ("<", "<=", ">", ">=", "range", "interval"):
        _require(set(parts) == {NUMBER}, term, f"{term.op} takes numbers")
    return NUMBER


def _total(sizes: Iterable[Expr]) -> Expr:
    """Return a sum of dimensions in one order, so that `1 + d` and `d + 1` are the same term."""
    parts = [part for size in sizes for part in _summands(size)]
    whole = sum(part.value for part in parts if isinstance(part, Num))
    named = sorted((part for part in parts if not isinstance(part, Num)), key=repr)
    return reduce(Expr.__add__, [*named, *([Num(whole)] if whole else [])] or [ZERO])


def _summands(size: Expr) -> list[Expr]:
    if isinstance(size, Call) and size.op == "+":
        return [part for arg in size.args for part in _summands(arg)]
    return [size]


def _require(holds: bool, term: Expr, reason: str) -> None:
    if not holds:
        raise ShapeError(term, reason)
