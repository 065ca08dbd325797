"""Symbolic matrices, which know their own formula and that of each entry.

A vector is a column, and a number is 1 by 1. Some, such as `np.maximum(x, 0)`, have no matrix
notation, and are known by their entries alone.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial, reduce
from typing import TypeAlias

from theorykit.publish.tracing.run import Mismatch, Refusal, current
from theorykit.terms import (
    ARITY,
    ONE,
    OO,
    ZERO,
    Apply,
    Call,
    E,
    Expr,
    Num,
    Var,
    bind,
    call,
    number,
    rational,
    variables,
)
from theorykit.terms.shapes import NUMBER, Shape

MAX_NODES = 5_000  # of a formula written out, in which a value used twice counts twice
_TWO = number(2)

Entries: TypeAlias = Callable[[Expr, Expr], Expr]


@dataclass(eq=False)
class Matrix:
    """The result of `op` on `parts`. `whole` is its formula in matrix notation, if it has one."""

    shape: Shape
    entries: Entries
    whole: Expr | None = None
    op: str = ""
    parts: tuple[Matrix, ...] = ()
    nodes: int = field(init=False)
    #: The parameters that it depends on.
    names: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        current().steps += 1
        self.nodes = 1 + sum(part.nodes for part in self.parts)
        self.names = self.names.union(*(part.names for part in self.parts))
        if self.nodes > MAX_NODES:
            raise Refusal(f"builds a formula of over {MAX_NODES:,} terms, which is the limit")
        if self.shape == NUMBER:
            self.whole = self.whole or self.entries(ONE, ONE)
        elif current().in_sums:
            self.whole = None

    def entry(self, i: Expr = ONE, j: Expr = ONE) -> Expr:
        """Return the formula of an entry. An axis of length 1 repeats, as NumPy broadcasts it."""
        if self.shape == NUMBER and self.whole:
            return self.whole
        rows, columns = self.shape
        return self.entries(ONE if rows == ONE else i, ONE if columns == ONE else j)


def shape_of(sizes: Sequence[Expr]) -> Shape:
    """Return the shape of a number, a column or a matrix, from the lengths of its axes."""
    return Shape(*(*sizes, ONE, ONE)[:2])


def constant(term: Expr) -> Matrix:
    """Return a number that depends on no parameter's entries, such as 2 or a length."""
    return Matrix(NUMBER, lambda i, j: term)


def parameter(name: str, shape: Shape) -> Matrix:
    """Return an argument of the function."""

    def entries(i: Expr, j: Expr) -> Expr:
        if not current().in_sums:
            return call("entry", Var(name), i, j)
        return subscripted(name, *(x for x, n in zip((i, j), shape, strict=True) if n != ONE))

    return Matrix(shape, entries, Var(name), "parameter", names=frozenset({name}))


def subscripted(name: str, *indices: Expr) -> Expr:
    """Return `x[i]` or `X[i, j]`."""
    return Apply(name, indices, "[" * len(indices))


def ones(shape: Shape) -> Matrix:
    """Return a matrix of ones."""
    return Matrix(shape, lambda i, j: ONE, None if shape == NUMBER else call("ones", *shape))


def identity(size: Expr) -> Matrix:
    """Return an identity matrix."""
    return Matrix(Shape(size, size), _are_equal, None if size == ONE else call("eye", size))


def _are_equal(i: Expr, j: Expr) -> Expr:
    return ONE if i == j else call("indicator", call("=", i, j))


def entrywise(op: str, *parts: Matrix) -> Matrix:
    """Return an operator of numbers or of statements, applied to the entries in each place."""
    if op == "+" and parts[0].whole == ZERO:  # the built-in `sum` starts from 0
        return parts[1]
    if op == "^" and parts[1].whole and rational(parts[1].whole) == Fraction(1, 2):
        op, parts = "sqrt", parts[:1]
    elif op == "^" and parts[0].whole == E:
        op, parts = "exp", parts[1:]
    elif op == "*" and parts[0] is parts[1] and parts[0].shape != NUMBER:
        op, parts = "^", (parts[0], constant(_TWO))
    shape = Shape(*map(_broadcast, zip(*(part.shape for part in parts), strict=True)))

    def entries(i: Expr, j: Expr) -> Expr:
        return _applied(op, *(part.entry(i, j) for part in parts))

    whole = None if shape == NUMBER else _whole_of(op, parts, shape)
    return Matrix(shape, entries, whole, op, parts)


def _broadcast(sizes: tuple[Expr, ...]) -> Expr:
    return reduce(current().equate, [size for size in sizes if size != ONE] or [ONE])


def _applied(op: str, *args: Expr) -> Expr:
    """Return a call, with `x*x` written as `x^2`, and `sqrt(norm(x)^2)` as `norm(x)`."""
    match op, args:
        case "*", (Call("^", (base, Num(k))), x) if base == x and k.denominator == 1:
            return x ** (k + 1)
        case "*", (x, y) if x == y and variables(x):
            return x**2
        case "sqrt", (Call("^", (Call("norm") as norm, power)),) if power == _TWO:
            return norm
    return Call(op, args)


def _whole_of(op: str, parts: tuple[Matrix, ...], shape: Shape) -> Expr | None:
    wholes = [part.whole for part in parts if part.whole]
    if len(wholes) < len(parts):
        return None
    is_number = [part.shape == NUMBER for part in parts]
    if op == "neg" or (op == "*" and any(is_number)) or (op == "/" and is_number[1]):
        return call(op, *wholes)
    if op in ("+", "-"):
        return call(op, *map(_spread, wholes, (part.shape for part in parts), [shape] * 2))
    if op == "*":
        return _scaled(wholes[0], parts[0].shape, wholes[1], parts[1].shape)
    # `exp(A)` and `sqrt(A)` of a matrix would be taken for something else.
    return call(op, *wholes) if ARITY.get(op) == 1 and ONE in shape else None


def _spread(whole: Expr, own: Shape, shape: Shape) -> Expr:
    """Return a formula repeated along its axes of length 1, to fill a shape."""
    if own == NUMBER:
        return call("ones", *shape) if whole == ONE else whole * call("ones", *shape)
    if own.rows == ONE != shape.rows:
        return call("@", call("ones", shape.rows, ONE), whole)
    if own.columns == ONE != shape.columns:
        return call("@", whole, call("ones", ONE, shape.columns))
    return whole


def _scaled(a: Expr, of_a: Shape, b: Expr, of_b: Shape) -> Expr:
    """Return the entrywise product of two arrays, of which one may be a column or a row."""
    is_long = [(shape.rows != ONE, shape.columns != ONE) for shape in (of_a, of_b)]
    match is_long:
        case [x, y] if x == y:
            return call("hadamard", a, b)
        case [(True, False), (False, True)]:
            return call("@", a, b)
        case [(True, False), (True, True)]:
            return call("@", call("diag", a), b)
        case [(True, True), (False, True)]:
            return call("@", a, call("diag", _transpose(b, of_b)))
    return _scaled(b, of_b, a, of_a)


def spread(a: Matrix, shape: Shape) -> Matrix:
    """Return a matrix repeated along its axes of length 1, to fill a shape."""
    if all((x == ONE) == (y == ONE) for x, y in zip(a.shape, shape, strict=True)):
        return a
    return Matrix(shape, a.entry, a.whole and _spread(a.whole, a.shape, shape), "spread", (a,))


def transposed(a: Matrix) -> Matrix:
    """Return the transpose."""
    if a.shape == NUMBER or a.op == "transpose":
        return a if a.shape == NUMBER else a.parts[0]
    whole = a.whole and _transpose(a.whole, a.shape)
    if a.op in ("*", "/") and any(part.shape == NUMBER for part in a.parts):
        whole = entrywise(a.op, *map(transposed, a.parts)).whole  # `c*x.T`, not `(c*x).T`
    return Matrix(a.shape.transposed, lambda i, j: a.entry(j, i), whole, "transpose", (a,))


def _transpose(whole: Expr, shape: Shape) -> Expr:
    match whole:
        case Call("transpose", (inside,)):
            return inside
        case Call("ones"):
            return call("ones", *shape.transposed)
        case Call("@", (Call("ones", (_, rows)), summed)) if shape.rows == ONE:  # of the columns
            return call(
                "@", _transpose(summed, Shape(rows, shape.columns)), call("ones", rows, ONE)
            )
    return call("transpose", whole)


def _binder(op: str, size: Expr, body: Callable[[Expr], Expr]) -> Expr:
    if size == ONE:
        return body(ONE)
    index = current().new_index()
    return bind(op, index.name, call("range", ONE, size), body(index))


def _algebra(shape: Shape, whole: Expr | None, entries: Entries, op: str, *parts: Matrix) -> Matrix:
    """Return a result of linear algebra. `entries` are used only if it has no `whole` formula."""
    current().uses_matrices = True
    if whole and not current().in_sums:
        return Matrix(shape, lambda i, j: call("entry", whole, i, j), whole, op, parts)
    return Matrix(shape, entries, None, op, parts)


def product(a: Matrix, b: Matrix) -> Matrix:
    """Return the matrix product."""
    inner = current().equate(a.shape.columns, b.shape.rows)
    shape = Shape(a.shape.rows, b.shape.columns)
    if NUMBER in (a.shape, b.shape):
        return entrywise("*", a, b)

    def entries(i: Expr, j: Expr) -> Expr:
        return _binder("sum", inner, lambda k: _applied("*", a.entry(i, k), b.entry(k, j)))

    if a.whole and b.whole:
        return _algebra(shape, _times(a.whole, b.whole), entries, "@", a, b)
    result = _algebra(shape, None, entries, "@", a, b)
    if (whole := a.whole) and shape.columns == ONE != shape.rows:  # a sum of its weighted columns
        result.whole = _binder("sum", inner, lambda k: b.entry(k) * _column(whole, k))
    return result


def contracted(factors: Sequence[tuple[str, Matrix]], output: str) -> Matrix:
    """Return Einstein's sum of a product, whose factors each have a letter for each axis."""
    sizes: dict[str, Expr] = {}
    for letters, factor in factors:
        for letter, size in zip(letters, factor.shape, strict=False):
            sizes[letter] = current().equate(sizes.get(letter, size), size)

    def total(at: Mapping[str, Expr]) -> Expr:
        if free := next((letter for letter in sizes if letter not in at), None):
            return _binder("sum", sizes[free], lambda index: total({**at, free: index}))
        entries = (factor.entry(*(at[letter] for letter in letters)) for letters, factor in factors)
        return reduce(partial(_applied, "*"), entries)

    def entries(*indices: Expr) -> Expr:
        return total(dict(zip(output, indices, strict=False)))

    shape = shape_of([sizes[letter] for letter in output])
    return Matrix(shape, entries, None, "einsum", tuple(factor for _, factor in factors))


def _times(a: Expr, b: Expr) -> Expr:
    """Return `a @ b` with no brackets round `b`."""
    if isinstance(b, Call) and b.op == "@":
        return call("@", _times(a, b.args[0]), b.args[1])
    return call("@", a, b)


def _column(whole: Expr, j: Expr) -> Expr:
    if isinstance(whole, Call) and whole.op == "transpose":
        return call("transpose", call("row", whole.args[0], j))
    return call("column", whole, j)


def down_columns(op: str, a: Matrix) -> Matrix:
    """Return a row with the `sum`, `prod`, `sup` or `inf` of each column."""
    rows, columns = a.shape
    if rows == ONE:
        return a
    is_a_product = op == "sum" and columns != ONE
    whole = call("@", call("ones", ONE, rows), a.whole) if is_a_product and a.whole else None

    def entries(_: Expr, j: Expr) -> Expr:
        return _binder(op, rows, lambda i: a.entry(i, j))

    return Matrix(Shape(ONE, columns), entries, whole, op, (a,))


def over_entries(op: str, a: Matrix) -> Matrix:
    """Return the `sum`, `prod`, `sup` or `inf` of all the entries."""
    rows, columns = a.shape
    whole = _sum_in_matrix_notation(a) if op == "sum" and a.shape != NUMBER else None

    def entries(*_: Expr) -> Expr:
        return _binder(op, rows, lambda i: _binder(op, columns, lambda j: a.entry(i, j)))

    return Matrix(NUMBER, entries, whole, op, (a,))


def _sum_in_matrix_notation(a: Matrix) -> Expr | None:
    """Return the sum of the entries as a norm, an inner product or a trace, if it is one."""
    match a.op, [part.whole for part in a.parts]:
        case "^", [Expr() as base, power] if power == _TWO:
            return call("norm", base) ** 2
        case "abs", [Expr() as inside] if ONE in a.shape:
            return call("pnorm", inside, ONE)
        case "*", [Expr() as x, Expr() as y] if (
            isinstance(a.whole, Call) and a.whole.op == "hadamard"
        ):
            if a.shape.rows == ONE:
                return _times(x, _transpose(y, a.shape))
            inner = _times(_transpose(x, a.shape), y)
            return inner if a.shape.columns == ONE else call("trace", inner)
    return None


def norm(a: Matrix, p: Expr = _TWO) -> Matrix:
    """Return the p-norm of the entries."""
    sizes = a if p == _TWO else entrywise("abs", a)
    if p in (ONE, OO):
        result = over_entries("sum" if p == ONE else "sup", sizes)
    else:
        total = over_entries("sum", entrywise("^", sizes, constant(p)))
        result = entrywise("^", total, constant(ONE / p))
    current().uses_matrices = True
    if a.whole and p == _TWO:
        return Matrix(NUMBER, result.entry, call("norm", a.whole), "norm", (a,))
    if a.whole and ONE in a.shape:
        result.whole = call("pnorm", a.whole, p)
    return result


def _side(a: Matrix) -> Expr:
    if a.shape == NUMBER:
        raise Mismatch("takes a number for a square matrix")
    return current().equate(*a.shape)


def diagonal(a: Matrix) -> Matrix:
    """Return the diagonal of a square matrix, as a column."""
    return _algebra(Shape(_side(a), ONE), None, lambda i, _: a.entry(i, i), "diagonal", a)


def diagonal_matrix(a: Matrix) -> Matrix:
    """Return the matrix whose diagonal is a column."""
    size, whole = a.shape.rows, a.whole and call("diag", a.whole)
    return _algebra(Shape(size, size), whole, lambda i, j: _are_equal(i, j) * a.entry(i), "diag", a)


def trace(a: Matrix) -> Matrix:
    """Return the trace."""
    total = over_entries("sum", diagonal(a))
    return _algebra(NUMBER, a.whole and call("trace", a.whole), total.entry, "trace", a)


def of_whole(op: str, a: Matrix) -> Matrix:
    """Return `inv`, `det` or `spectral_norm`, which cannot be written entry by entry."""
    if op != "spectral_norm":
        _side(a)
    if not a.whole:
        raise Refusal(f"takes {op} of a matrix that has no matrix notation")
    return _algebra(a.shape if op == "inv" else NUMBER, call(op, a.whole), a.entry, op, a)


def row(a: Matrix, i: Expr) -> Matrix:
    """Return one row, which of a column is a number."""
    whole = call("row", a.whole, i) if a.whole and a.shape.columns != ONE else None
    shape = Shape(ONE, a.shape.columns)
    return Matrix(shape, lambda _, j: a.entry(i, j), whole, "row", (a, constant(i)))
