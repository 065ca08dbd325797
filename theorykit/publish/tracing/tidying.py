"""Tidies a proposed gradient: numbers come first, and like factors and like terms are collected."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from operator import mul

from theorykit.terms import ONE, ZERO, Call, Expr, Sum, call, mapped, number, rational, variables
from theorykit.terms.shapes import NUMBER, Shapes


@dataclass
class _Product:
    """`coefficient`, times some numbers to whole `powers`, times a `matrix` if there is one."""

    coefficient: Fraction = Fraction(1)
    powers: Counter[Expr] = field(default_factory=Counter)
    matrix: Expr | None = None

    def times(self, other: _Product, exponent: int = 1) -> _Product:
        powers = self.powers.copy()
        powers.update({base: exponent * power for base, power in other.powers.items()})
        matrix = self.matrix or other.matrix
        return _Product(self.coefficient * other.coefficient**exponent, powers, matrix)

    def with_matrix(self, matrix: Expr | None) -> _Product:
        return _Product(self.coefficient, self.powers, matrix)

    def written(self) -> Expr:
        """Return the term, as in `-2*lam*X.T @ r/n`."""
        top, bottom = self.coefficient.as_integer_ratio()
        above, below = (
            [number(whole)] * (whole != 1)
            + [x if k == sign else x ** (sign * k) for x, k in self.powers.items() if sign * k > 0]
            for whole, sign in ((abs(top), 1), (bottom, -1))
        )
        chain = _chain(self.matrix) if self.matrix else []
        term = reduce(mul, above + chain[:1] or [ONE])
        term = reduce(lambda a, b: call("@", a, b), chain[1:], term)
        term = term / reduce(mul, below) if below else term
        return -term if top < 0 else term


def tidied(term: Expr, shapes: Shapes) -> Expr:
    """Return an equal term that reads better, wherever the first is defined.

    >>> from theorykit.formula.formula import Formula, parse
    >>> print(Formula(tidied(parse("1*x*3*x/x + -(x*2/4)").tree, Shapes())))
    5*x/2
    """
    like: dict[object, _Product] = {}
    for new in _expanded(term, shapes):
        key = frozenset(item for item in new.powers.items() if item[1]), new.matrix
        like.setdefault(key, _Product(Fraction(0), new.powers, new.matrix))
        like[key].coefficient += new.coefficient
    kept = [x for x in like.values() if x.coefficient]
    total = kept[0].written() if kept else ZERO
    for summand in kept[1:]:
        size = _Product(abs(summand.coefficient), summand.powers, summand.matrix).written()
        total = total + size if summand.coefficient > 0 else total - size
    return total


def _expanded(term: Expr, shapes: Shapes) -> Iterator[_Product]:
    """Yield the summands, with the brackets opened that have only a sign before them."""
    for sign, summand in _summands(term):
        part = _Product(Fraction(sign)).times(_product(summand, shapes))
        is_bracket = abs(part.coefficient) == 1 and len(_summands(written := part.written())) > 1
        yield from _expanded(written, shapes) if is_bracket else [part]


def _summands(term: Expr, sign: int = 1) -> list[tuple[int, Expr]]:
    match term:
        case Call("+" | "-" as op, (a, b)):
            return _summands(a, sign) + _summands(b, sign if op == "+" else -sign)
        case Call("neg", (a,)):
            return _summands(a, -sign)
    return [(sign, term)]


def _chain(matrix: Expr) -> list[Expr]:
    """Return the factors of a matrix product."""
    if isinstance(matrix, Call) and matrix.op == "@":
        return [factor for part in matrix.args for factor in _chain(part)]
    return [matrix]


def _product(term: Expr, shapes: Shapes) -> _Product:
    def of(part: Expr) -> _Product:
        return _product(part, shapes)

    def atom(part: Expr) -> _Product:
        is_number = shapes.of(part) == NUMBER
        return _Product(powers=Counter([part])) if is_number else _Product(matrix=part)

    if (value := rational(term)) is not None:
        return _Product(value)
    match term:
        case Call("neg", (a,)):
            return _Product(Fraction(-1)).times(of(a))
        case Call("*", (a, b)):
            return of(a).times(of(b))
        case Call("/", (a, b)) if of(b).coefficient:
            return of(a).times(of(b), -1)
        case Call("^", (a, b)) if (k := rational(b)) is not None and k.denominator == 1:
            return _Product().times(of(a), int(k)) if of(a).coefficient else _Product(Fraction(0))
        case Call("@" | "hadamard" | "transpose" as op, args):
            parts = list(map(of, args))
            numbers = reduce(_Product.times, (part.with_matrix(None) for part in parts))
            matrices = [part.matrix for part in parts if part.matrix]
            return numbers.times(atom(_joined(op, matrices))) if matrices else numbers
        case Call("+" | "-"):
            total = tidied(term, shapes)
            return atom(total) if len(_summands(total)) > 1 else of(total)
        case Sum(body, index, lo, hi):
            inside = of(body)
            outside = _Product(inside.coefficient)
            outside.powers.update(
                {x: k for x, k in inside.powers.items() if index not in variables(x)}
            )
            if not outside.coefficient:
                return outside
            return outside.times(atom(Sum(inside.times(outside, -1).written(), index, lo, hi)))
    return atom(mapped(term, lambda part: tidied(part, shapes)))


def _joined(op: str, matrices: list[Expr]) -> Expr:
    """Return an operator on matrices, without identities or the transposes of products."""
    if op == "hadamard":
        kept = [x for x in matrices if not (isinstance(x, Call) and x.op == "ones")]
        return (
            call(op, *sorted(kept, key=lambda x: len(repr(x))))
            if len(kept) == 2
            else (kept or matrices)[0]
        )
    chain = [factor for matrix in matrices for factor in _chain(matrix)]
    if op == "transpose":
        chain = list(map(_transposed, reversed(chain)))
    kept = [x for x in chain if not (isinstance(x, Call) and x.op == "eye")]
    return reduce(lambda a, b: call("@", a, b), kept or chain[:1])


def _transposed(factor: Expr) -> Expr:
    match factor:
        case Call("transpose", (inside,)):
            return inside
        case Call("eye" | "diag"):
            return factor
        case Call("ones", sizes):
            return call("ones", *reversed(sizes))
    return call("transpose", factor)
