"""The value of an expression at a point: an exact rational while possible, then an Arb ball.

Every answer is certain. What the balls cannot settle raises `Undecided`; it is never guessed.

>>> from theorykit.terms import Rel, Var, call
>>> x = Var("x")
>>> holds(Rel(1 + x, "<", call("exp", x)), {"x": Fraction(1, 10**30)})
True
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from fractions import Fraction
from typing import TypeAlias, TypeVar

from flint import arb, ctx, fmpq, fmpz

from theorykit.kernel.effort import Undecided as Undecided
from theorykit.kernel.effort import replaced, spend
from theorykit.terms import (
    OO,
    OPERATORS,
    Call,
    Const,
    Expr,
    IsInt,
    Link,
    Num,
    Sign,
    Sum,
    Var,
    number,
    variables,
)

Value: TypeAlias = fmpq | arb
#: A coordinate is a rational, or an expression in constants and other coordinates.
Point: TypeAlias = Mapping[str, Fraction | int | fmpq | Expr]
_T = TypeVar("_T")

PRECISIONS = (128, 512, 4096)  # bits, tried in turn
#: The signs of `lhs - rhs` for which each comparison holds.
ADMITS: Mapping[Sign, frozenset[int]] = {
    "=": frozenset({0}),
    "!=": frozenset({-1, 1}),
    "<": frozenset({-1}),
    "<=": frozenset({-1, 0}),
    ">": frozenset({1}),
    ">=": frozenset({0, 1}),
}
_ARB = threading.RLock()


class Undefined(Exception):
    """The expression certainly has no value at the point."""


@contextmanager
def precision(bits: int) -> Iterator[None]:
    """Hold Arb's one global precision at `bits`, against other threads, and restore it."""
    with _ARB:
        saved, ctx.prec = ctx.prec, bits
        try:
            yield
        finally:
            ctx.prec = saved


def refining(question: Callable[[], _T]) -> _T:
    """Ask again with more bits until the question is decided."""
    for bits in PRECISIONS[:-1]:
        with precision(bits), suppress(Undecided):
            return question()
    with precision(PRECISIONS[-1]):
        return question()


def holds(link: Link, point: Point) -> bool:
    """Whether a link is true at a point."""
    return refining(lambda: Evaluator(point).holds(link))


def value(expr: Expr, point: Point) -> Value:
    """The value at a point, at the precision in force."""
    return Evaluator(point).value(expr)


def exact(x: Fraction | int | fmpq) -> fmpq:
    """A rational in FLINT's type."""
    return fmpq(x.numerator, x.denominator)


def fraction(x: fmpq) -> Fraction:
    """A rational in Python's type."""
    return Fraction(int(x.p), int(x.q))


class Evaluator:
    """Evaluates at one point and one precision, remembering each subterm."""

    max_bits = 100_000  # a longer rational is enclosed in a ball instead
    max_terms = 5_000  # of all sums together
    max_sum_bits = 8_000_000  # of the powers of fractions in one sum, which are slow to cancel

    def __init__(self, point: Point) -> None:
        self.point = point
        self.memo: dict[Expr, Value] = {}
        self.spent = [0]  # terms summed, shared with the evaluators of those terms
        self.fraction_bits = self.max_bits  # of the power of a fraction that is kept exact

    def vanishes(self, expr: Expr) -> bool:
        """Whether an expression whose ball holds 0 is known to be exactly 0."""
        return False

    def series(self, series: Sum) -> Value:
        """The value of an infinite sum."""
        raise Undecided

    def long_sum(self, total: Sum, lo: int, hi: int) -> Value:
        """The value of a sum that has too many terms to add up."""
        raise Undecided

    def holds(self, link: Link) -> bool:
        """Whether a link is true."""
        if isinstance(link, IsInt):
            return self.sign(link.value - Call("floor", (link.value,))) == 0
        a, b = self.value(link.lhs), self.value(link.rhs)
        sign = 1 if a > b else -1 if a < b else 0 if a == b else self.sign(link.lhs - link.rhs)
        return sign in ADMITS[link.sign]

    def sign(self, expr: Expr) -> int:
        """-1, 0 or 1."""
        x = self.value(expr)
        if x > 0:
            return 1
        if x < 0:
            return -1
        if x == 0 or self.vanishes(expr):
            return 0
        raise Undecided

    def integer(self, expr: Expr) -> int:
        """The value of an expression that is defined only if it is an integer."""
        x = self.value(expr)
        if isinstance(x, fmpq) and x.q == 1:
            return int(x.p)
        if not self.holds(IsInt(expr)):
            raise Undefined
        return int(self._floor(expr).p)

    def value(self, expr: Expr) -> Value:
        """The value of an expression."""
        if type(expr) is Num:
            return exact(expr.value)
        x = self.memo.get(expr)
        if x is None:
            x = self._compute(expr)
            if isinstance(x, fmpq):
                bits = x.height_bits()
                spend(1 + bits // 1024)
                x = arb(x) if bits > self.max_bits else x
            elif x.is_finite():
                spend(1 + ctx.prec // 512)
            else:
                raise Undecided
            self.memo[expr] = x
        return x

    def count_terms(self, terms: int) -> None:
        """Count toward `max_terms`."""
        self.spent[0] += terms
        if self.spent[0] > self.max_terms:
            raise Undecided

    def term(self, total: Sum, k: int) -> Value:
        """One term of a sum."""
        self.count_terms(1)
        inner = type(self)({**self.closed_point(), total.index: k})
        inner.spent, inner.fraction_bits = self.spent, self.fraction_bits
        return inner.value(total.body)

    def closed_point(self) -> Point:
        """The point with no coordinate stated in terms of another, so that one can be rebound."""
        if any(isinstance(x, Expr) and variables(x) for x in self.point.values()):
            self.point = {name: self.at_point(Var(name)) for name in self.point}
        return self.point

    def at_point(self, expr: Expr) -> Expr:
        """The expression with the point's coordinates written in."""
        changes: dict[Expr, Expr] = {}
        for name in sorted(variables(expr) & self.point.keys()):
            x = self.point[name]
            changes[Var(name)] = self.at_point(x) if isinstance(x, Expr) else _tree(x)
        return replaced(expr, changes)

    def _compute(self, expr: Expr) -> Value:
        match expr:
            case Call():
                return self._call(expr.op, expr.args)
            case Var():
                x = self.point[expr.name]
                return self.value(x) if isinstance(x, Expr) else exact(x)
            case Const("e"):
                return arb.const_e()
            case Const("pi"):
                return arb.pi()
            case Sum() if expr.hi == OO:
                return self.series(expr)
            case Sum():
                lo, hi = self.integer(expr.lo), self.integer(expr.hi)
                if hi - lo > self.max_terms:
                    return self.long_sum(expr, lo, hi)
                return self.partial_sum(expr, lo, hi)
        raise Undecided

    def partial_sum(self, total: Sum, lo: int, hi: int) -> Value:
        """The terms of a sum from `lo` to `hi`, added."""
        result: Value = fmpq(0)
        outer = self.fraction_bits
        self.fraction_bits = min(outer, self.max_sum_bits // max(hi - lo, 1))
        try:
            for k in range(lo, hi + 1):
                result = result + self.term(total, k)
                if isinstance(result, fmpq) and result.height_bits() > self.max_bits:
                    result = arb(result)
        finally:
            self.fraction_bits = outer
        return result

    def _call(self, op: str, args: tuple[Expr, ...]) -> Value:
        u, v = args[0], args[-1]
        a, b = self.value(u), self.value(v)
        match op:
            case "+":
                return a + b
            case "-":
                return a - b
            case "*":
                return fmpq(0) if a == 0 or b == 0 else a * b
            case "/":
                if self.sign(v) == 0:
                    raise Undefined
                return fmpq(0) if a == 0 else a / b
            case "neg":
                return -a
            case "^":
                return self._power(u, v)
            case "sqrt":
                return self._power(u, Num(Fraction(1, 2)))
            case "ln":
                if self.sign(u) <= 0:
                    raise Undefined
                return fmpq(0) if a == 1 else arb(a).log()
            case "abs":
                return abs(a) if isinstance(a, arb) else max(a, -a)
            case "min" | "max":
                if a < b or a >= b:
                    return a if (a < b) == (op == "min") else b
                return arb(a).union(arb(b))
            case "floor":
                return self._floor(u)
            case "ceil":
                return -self._floor(-u)
            case "factorial":
                return self._factorial(self._natural(u))
            case "binomial":
                return self._binomial(self._natural(u), self.integer(v))
        record = OPERATORS[op]
        if record.arb is None:
            raise Undecided
        if record.domain and self.sign(u) not in ADMITS[record.domain]:
            raise Undefined
        if a == 0 and record.at_zero is not None:
            return fmpq(record.at_zero)
        function: Callable[[], arb] = getattr(arb(a), record.arb)
        return function()

    def _power(self, base: Expr, exponent: Expr) -> Value:
        a, b, sign = self.value(base), self.value(exponent), self.sign(base)
        if sign == 0:
            if self.sign(exponent) < 0:
                raise Undefined
            return fmpq(self.sign(exponent) == 0)
        flip = -1 if sign < 0 and self.integer(exponent) % 2 else 1
        a = -a if sign < 0 else a
        if a == 1 or b == 0:
            return fmpq(flip)
        if isinstance(a, fmpq) and isinstance(b, fmpq) and b.q <= a.height_bits():
            root = a if b.q == 1 else fmpq(a.p.root(int(b.q)), a.q.root(int(b.q)))
            room = self.max_bits if root.q == 1 else self.fraction_bits
            if root.height_bits() * abs(b.p) <= room and root ** int(b.q) == a:
                return flip * root ** int(b.p)
        return flip * (arb(b) * arb(a).log()).exp()

    def _floor(self, expr: Expr) -> fmpq:
        x = self.value(expr)
        if isinstance(x, fmpq):
            return fmpq(x.floor())
        near = x.mid().floor().unique_fmpz() if abs(x) < arb(2) ** ctx.prec else None
        if near is None or not x.rad() < 0.25:
            raise Undecided
        return next(fmpq(n) for n in (near + 1, near, near - 1) if self.sign(expr - int(n)) >= 0)

    def _natural(self, expr: Expr) -> int:
        n = self.integer(expr)
        if n < 0:
            raise Undefined
        return n

    def _factorial(self, n: int) -> Value:
        return (
            fmpq(fmpz(1).rising(n)) if n * n.bit_length() <= self.max_bits else arb(n + 1).gamma()
        )

    def _binomial(self, n: int, k: int) -> Value:
        k = min(k, n - k)
        if k < 0:
            return fmpq(0)
        if k * n.bit_length() <= self.max_bits:
            spend(k * n.bit_length() // 128)
            if n < 2**32:
                return fmpq(fmpz.bin_uiui(n, k))
            return fmpq(fmpz(n - k + 1).rising(k) // fmpz(1).rising(k))
        return self._factorial(n) / self._factorial(k) / self._factorial(n - k)


def _tree(x: Fraction | int | fmpq) -> Expr:
    return number(fraction(exact(x)))
