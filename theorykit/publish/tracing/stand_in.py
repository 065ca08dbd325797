"""Symbolic arguments for a user's function, which act as Python's numbers and NumPy's arrays do.

They record what has a formula, and refuse the rest. A bare `Var` would hide branches, since
`Var("x") == 0` is False and `bool(Var("x"))` is True.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any, NoReturn

import numpy as np

from theorykit.formula.literals import read_number
from theorykit.publish.tracing import matrix
from theorykit.publish.tracing.matrix import Matrix
from theorykit.publish.tracing.run import Mismatch, Refusal, current, is_unknown_size
from theorykit.terms import ONE, OPERATORS, PI, Call, E, Expr, Sort, number
from theorykit.terms.shapes import NUMBER

_TYPED_DIGITS = 12  # a float with more is the result of a calculation, such as 1/3
_MAX_DENOMINATOR = 1000


def apply(op: str, *operands: object) -> StandIn:
    """Return an operator applied entry by entry, to stand-ins and numbers that broadcast."""
    parts = list(map(lift, operands))
    ndim = max(part.ndim for part in parts)
    if op in ("+", "-", "neg") and ndim and all(part.is_condition for part in parts):
        raise Refusal("adds or subtracts arrays of booleans, which NumPy does not count")
    sorts = OPERATORS[op].takes
    matrices = (_spread(part.of_sort(sort), ndim) for part, sort in zip(parts, sorts, strict=True))
    return StandIn(matrix.entrywise(op, *matrices), ndim)


def _spread(part: StandIn, ndim: int) -> Matrix:
    """Return an operand as it lines up with one of so many axes, and note any broadcasting."""
    run = current()
    if part.ndim < ndim and _is_reduced(part.matrix):
        run.oddities += 1
    elif part.ndim < ndim:
        run.spread |= {name: max(ndim, run.spread.get(name, 0)) for name in part.matrix.names}
    return matrix.transposed(part.matrix) if (part.ndim, ndim) == (1, 2) else part.matrix


def _is_reduced(value: Matrix) -> bool:
    """Return whether a value is computed from all of an array, as a sum or a product is."""
    is_entrywise = value.op in OPERATORS and OPERATORS[value.op].is_scalar
    return any(map(_is_reduced, value.parts)) if is_entrywise else bool(value.parts)


def _is_parameter(value: Matrix) -> bool:
    return (value.parts[0] if value.op == "transpose" else value).op == "parameter"


def _forward(op: str) -> Callable[..., StandIn]:
    return lambda *operands: apply(op, *operands)


def _reflected(op: str) -> Callable[[StandIn, object], StandIn]:
    return lambda self, other: apply(op, other, self)


def _refusing(deed: str) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise Refusal(deed)

    return refuse


class StandIn:
    """A symbolic number, or an array of `ndim` axes. One of a single axis is held as a column."""

    __slots__ = ("matrix", "ndim")

    def __init__(self, value: Matrix, ndim: int = 0) -> None:
        self.matrix, self.ndim = value, ndim

    @property
    def is_condition(self) -> bool:
        """Whether its entries are true or false."""
        value = self.matrix
        while value.op in ("transpose", "row"):
            value = value.parts[0]
        return value.op in OPERATORS and OPERATORS[value.op].gives == Sort.PROPOSITION

    def of_sort(self, sort: Sort) -> StandIn:
        """Return it as numbers, with 1 for true; or as conditions, which 0 fails."""
        if self.is_condition == (sort == Sort.PROPOSITION):
            return self
        if self.is_condition:
            return StandIn(matrix.entrywise("indicator", self.matrix), self.ndim)
        return apply("!=", self, 0)

    def as_array(self, deed: str, least: int = 1) -> Matrix:
        """Return its entries as numbers, for an operation that needs at least so many axes."""
        if self.ndim < least:
            raise Mismatch(f"{deed} {'a vector' if self.ndim else 'a number'}")
        return self.of_sort(Sort.REAL).matrix

    __add__, __radd__ = _forward("+"), _reflected("+")
    __sub__, __rsub__ = _forward("-"), _reflected("-")
    __mul__, __rmul__ = _forward("*"), _reflected("*")
    __truediv__, __rtruediv__ = _forward("/"), _reflected("/")
    __pow__, __rpow__ = _forward("^"), _reflected("^")
    __neg__, __abs__ = _forward("neg"), _forward("abs")
    __floor__, __ceil__ = _forward("floor"), _forward("ceil")
    __eq__, __ne__ = _forward("="), _forward("!=")  # type: ignore[assignment]
    __lt__, __le__, __gt__, __ge__ = map(_forward, ("<", "<=", ">", ">="))

    def __pos__(self) -> StandIn:
        return self

    def __floordiv__(self, other: object) -> StandIn:
        return apply("floor", apply("/", self, other))

    def __rfloordiv__(self, other: object) -> StandIn:
        return apply("floor", apply("/", other, self))

    def __and__(self, other: object) -> StandIn:
        return _logical("and", self, other)

    def __or__(self, other: object) -> StandIn:
        return _logical("or", self, other)

    def __invert__(self) -> StandIn:
        self.as_array("inverts the bits of")
        return _logical("not", self)

    def __bool__(self) -> bool:
        if self.matrix.shape != NUMBER:
            raise Mismatch("branches on a whole array")
        answer = current().answer()
        match self.matrix.whole:
            case Call("=" | "!=" as sign, sides) if all(map(is_unknown_size, sides)):
                if answer == (sign == "="):
                    current().equate(*sides)
        return answer

    def __matmul__(self, other: object) -> StandIn:
        right = lift(other)
        a, b = self.as_array("takes a dot product of"), right.as_array("takes a dot product of")
        if a.op == "*" and a.parts[0].shape != NUMBER and _is_parameter(a.parts[0]):
            current().oddities += 0.5  # in `c * x @ y`, c is likelier a number
        if self.ndim == 2:
            return StandIn(matrix.product(a, b), right.ndim)
        current().oddities += (right.ndim == 2) / 10  # a matrix is likelier on the left
        return StandIn(matrix.transposed(matrix.product(matrix.transposed(a), b)), right.ndim - 1)

    def __rmatmul__(self, other: object) -> StandIn:
        return lift(other) @ self

    dot = __matmul__

    @property
    def shape(self) -> tuple[StandIn | int, ...]:
        """The length of each axis."""
        sizes = self.as_array("takes the length of").shape[: self.ndim]
        return tuple(1 if size == ONE else StandIn(matrix.constant(size)) for size in sizes)

    @property
    def size(self) -> Any:
        """The number of entries."""
        first, *others = self.shape
        return math.prod(others, start=first)

    @property
    def T(self) -> StandIn:
        """The transpose, which of a vector is itself."""
        self.as_array("transposes")
        return StandIn(matrix.transposed(self.matrix), 2) if self.ndim == 2 else self

    def transpose(self) -> StandIn:
        """Return `T`."""
        return self.T

    def __getitem__(self, key: object) -> StandIn:
        whole = slice(None)
        keys = [whole if x is Ellipsis else x for x in (key if type(key) is tuple else (key,))]
        if not all(x is None or type(x) is int or (type(x) is slice and x == whole) for x in keys):
            raise Refusal("takes part of an array by a mask, a slice or a computed index")
        if sum(type(x) is not int for x in keys) > 2:
            raise Refusal("makes an array of over two axes")
        self.as_array("indexes")
        taken = [x for x in keys if x is not None]
        keys += [whole] * (self.ndim - len(taken))
        kept = [x for x in keys if type(x) is not int]
        if len(taken) > self.ndim or len(kept) > 2:
            raise Mismatch("indexes an array by too many axes")
        value = self.matrix
        for place in (*taken, whole, whole)[:2]:
            if isinstance(place, int):
                last = value.shape.rows if place == -1 else value.shape.rows - (-1 - place)
                value = matrix.row(value, last if place < 0 else number(place + 1))
            value = matrix.transposed(value)
        if kept.count(whole) < 2 and value.shape.rows == ONE:
            value = matrix.transposed(value)
        return StandIn(matrix.transposed(value) if kept == [None, whole] else value, len(kept))

    def ravel(self) -> StandIn:
        """Return a row or a column as an array of one axis."""
        rows, columns = self.as_array("flattens").shape
        if ONE not in (rows, columns):
            raise Refusal("flattens a matrix")
        return StandIn(self.matrix if columns == ONE else matrix.transposed(self.matrix), 1)

    flatten = ravel

    def squeeze(self) -> StandIn:
        """Return it without its axes of length 1."""
        shape = self.matrix.shape
        return self.item() if shape == NUMBER else self.ravel() if ONE in shape else self

    def clip(self, min: object = None, max: object = None) -> StandIn:
        """Return it limited to an interval. An end that is None or infinite is no limit."""
        clipped = self
        for op, end, endless in (("max", min, -math.inf), ("min", max, math.inf)):
            if end is not None and not (isinstance(end, float) and end == endless):
                clipped = apply(op, clipped, end)
        return clipped

    def reshape(self, *sizes: Any) -> StandIn:
        """Return a vector with one axis, as a column, or as a row."""
        sizes = sizes[0] if type(sizes[0]) is tuple else sizes
        if not all(type(x) is int for x in sizes) or sizes not in ((-1,), (-1, 1), (1, -1)):
            raise Refusal("reshapes an array")
        return self.ravel()[tuple(None if x == 1 else slice(None) for x in sizes)]

    def copy(self) -> StandIn:
        """Return itself, since it never changes."""
        return self

    def item(self) -> StandIn:
        """Return its one entry."""
        if self.matrix.shape != NUMBER:
            raise Mismatch("takes a whole array for a number")
        return StandIn(self.of_sort(Sort.REAL).matrix)

    def astype(self, dtype: Any, copy: bool = True) -> StandIn:
        """Return it as floats; or, if it is a condition, as integers."""
        kind = np.dtype(dtype)
        if kind.kind == "b":
            return self.of_sort(Sort.PROPOSITION)
        if kind != np.float64 and not (self.is_condition and kind.kind in "if"):
            raise Refusal(f"converts an argument to {kind}")
        return self.of_sort(Sort.REAL)

    def _reduced(self, op: str, axis: int | None, keepdims: bool) -> StandIn:
        value = self.as_array("takes the sum, mean or extreme of")
        if axis is not None and not -self.ndim <= axis < self.ndim:
            raise Mismatch(f"has no axis {axis}")
        if axis is None or self.ndim == 1:
            current().oddities += axis == 0
            return StandIn(matrix.over_entries(op, value), self.ndim * keepdims)
        if axis % 2:
            column = matrix.transposed(matrix.down_columns(op, matrix.transposed(value)))
            return StandIn(column, 1 + keepdims)
        row = matrix.down_columns(op, value)
        return StandIn(row, 2) if keepdims else StandIn(matrix.transposed(row), 1)

    def sum(self, axis: int | None = None, *, keepdims: bool = False) -> StandIn:
        """Return the sum of all the entries, or those along an axis."""
        return self._reduced("sum", axis, keepdims)

    def prod(self, axis: int | None = None, *, keepdims: bool = False) -> StandIn:
        """Return the product of all the entries, or those along an axis."""
        return self._reduced("prod", axis, keepdims)

    def max(self, axis: int | None = None, *, keepdims: bool = False) -> StandIn:
        """Return the greatest of all the entries, or those along an axis."""
        return self._reduced("sup", axis, keepdims)

    def min(self, axis: int | None = None, *, keepdims: bool = False) -> StandIn:
        """Return the least of all the entries, or those along an axis."""
        return self._reduced("inf", axis, keepdims)

    def mean(self, axis: int | None = None, *, keepdims: bool = False) -> StandIn:
        """Return the mean of all the entries, or those along an axis."""
        return apply("/", self.sum(axis, keepdims=keepdims), self._count(axis))

    def var(self, axis: int | None = None, *, ddof: Any = 0, keepdims: bool = False) -> StandIn:
        """Return the variance of all the entries, or those along an axis."""
        squares = (self - self.mean(axis, keepdims=True)) ** 2
        count = self._count(axis) if type(ddof) is int and not ddof else self._count(axis) - ddof
        return apply("/", squares.sum(axis, keepdims=keepdims), count)

    def std(self, axis: int | None = None, *, ddof: Any = 0, keepdims: bool = False) -> StandIn:
        """Return the root of `var`."""
        return apply("sqrt", self.var(axis, ddof=ddof, keepdims=keepdims))

    def any(self, axis: int | None = None) -> StandIn:
        """Return the condition that some entry is true."""
        return apply(">", self.of_sort(Sort.PROPOSITION).sum(axis), 0)

    def all(self, axis: int | None = None) -> StandIn:
        """Return the condition that every entry is true."""
        return apply("=", apply("not", self).sum(axis), 0)

    def _count(self, axis: int | None) -> Any:
        return self.size if axis is None else self.shape[axis]

    def __array_function__(
        self, function: Callable[..., object], _: object, inputs: Any, options: Any
    ) -> Any:
        return current().twin_of(function)(*inputs, **options)

    def __array_ufunc__(
        self, ufunc: Callable[..., object], method: str, *inputs: object, **options: object
    ) -> Any:
        if method != "__call__":
            raise Refusal(f"calls {ufunc.__name__}.{method}, which has no formula")
        return current().twin_of(ufunc)(*inputs, **options)

    __hash__ = _refusing("looks an argument up in a set, a dict or a cache")
    __float__ = __complex__ = _refusing("converts an argument to a float")
    __int__ = __index__ = __trunc__ = _refusing("converts an argument to an integer")
    __array__ = _refusing("converts an argument to an array")
    __iter__ = __len__ = _refusing("takes the terms of a sequence one by one")
    __setitem__ = _refusing("assigns to part of an array")
    __round__ = _refusing("rounds an argument")
    __mod__ = __rmod__ = __divmod__ = __rdivmod__ = _refusing("takes a remainder")

    def __repr__(self, *_: object) -> str:
        current().made_text = True  # which is harmless only in the message of an error
        return "..."

    __format__ = __repr__


def _logical(op: str, *operands: object) -> StandIn:
    if not all(lift(operand).is_condition for operand in operands):
        raise Refusal("works on the bits of a number")
    return apply(op, *operands)


def of_term(term: Expr) -> StandIn:
    """Return the stand-in of a constant."""
    return StandIn(matrix.constant(term))


def lift(value: object) -> StandIn:
    """Return a stand-in as it is, and a number as a stand-in."""
    return value if isinstance(value, StandIn) else of_term(exact_term(value))


def exact_term(value: object) -> Expr:
    """Return the term of a number. A float becomes the simplest number that rounds to it.

    >>> from theorykit.formula.plain import to_plain
    >>> [to_plain(exact_term(x)) for x in (2.0, 0.1, -1 / 3, math.pi)]
    ['2', '0.1', '-1/3', 'pi']
    """
    if isinstance(value, Rational):
        return number(Fraction(int(value.numerator), int(value.denominator)))
    if not (isinstance(value, float) and math.isfinite(value)):
        what = repr(value) if isinstance(value, float) else f"a {type(value).__name__}"
        raise Refusal(f"has {what} where a finite number belongs")
    size, written = abs(float(value)), Decimal(repr(abs(float(value)))).normalize()
    exact = Fraction(value).limit_denominator(_MAX_DENOMINATOR)
    if len(written.as_tuple().digits) > _TYPED_DIGITS and float(exact) == value:
        return number(exact)
    term = {math.pi: PI, math.e: E}.get(size) or read_number(str(written))
    return -term if value < 0 else term
