"""What each operator comes to on vectors and matrices, and what it needs of their shapes."""

from __future__ import annotations

from typing import NamedTuple

from theorykit.formula.typing.dimensions import Dimensions, total
from theorykit.formula.typing.inference import is_dotted
from theorykit.formula.typing.kinds import (
    Knowledge,
)
from theorykit.formula.typing.rules import is_zero
from theorykit.terms import (
    ARITY,
    ONE,
    ZERO,
    Binder,
    Call,
    Expr,
    Var,
    bind,
    call,
    fresh,
    number,
    rational,
    variables,
)
from theorykit.terms.shapes import NUMBER, Shape

_UNDEFINED = ONE / ZERO
_ORDERS = ("<", "<=", ">", ">=")


class Layout(NamedTuple):
    """How things are set out. Usually a gradient is a column, and so is a Jacobian's output."""

    row_gradients: bool = False
    transposed_jacobians: bool = False
    #: Whether a number may be added to each entry of a vector, and vectors be compared.
    broadcasts: bool = False
    #: Whether an identity has the size of the terms beside it, whatever its subscript says.
    fits_identities: bool = False


LAYOUTS = (Layout(), Layout(transposed_jacobians=True), Layout(row_gradients=True))


class Part(NamedTuple):
    """A typed term and its shape."""

    term: Expr
    shape: Shape = NUMBER


class Clash(Exception):
    """The shapes of some parts of an untyped term do not fit its operator."""

    def __init__(self, term: Expr, need: str, *parts: tuple[Expr, Shape]) -> None:
        super().__init__(need)
        self.term, self.need, self.parts = term, need, parts


class Operators:
    """Applies operators to typed parts, and unifies their dimensions. A fault raises `Clash`."""

    def __init__(self, known: Knowledge, layout: Layout) -> None:
        self.known, self.layout, self.sizes = known, layout, Dimensions()
        self.guesses: dict[str, None] = {}

    def on_arrays(self, term: Call, parts: list[Part]) -> Part:
        """Return an operator at the typed parts of its arguments."""
        op, args, terms = term.op, term.args, tuple(part.term for part in parts)
        first, last, paired = parts[0], parts[-1], list(zip(args, parts, strict=True))
        match op:
            case "*" | "@":
                return self._product(term, first, last)
            case "=" | "!=" if ZERO in args:
                return Part(Call(op, terms))
            case "+" | "-" | "hadamard" | "=" | "!=" | "inner":
                need = "the sides" if op in ("=", "!=") else "the terms"
                first, last = self.alike(term, f"{need} must have one shape", *paired)
                shape = first.shape if op in ("+", "-", "hadamard") else NUMBER
                return Part(call(op, first.term, last.term), shape)
            case _ if op in _ORDERS and self.layout.broadcasts:
                return self._entry_by_entry(
                    term, self.alike(term, "the sides must have one shape", *paired)
                )
            case "if":
                first, last = self.alike(term, "the cases must have one shape", *paired[1:])
                return Part(call(op, terms[0], first.term, last.term), first.shape)
            case "^" | "matrix_power" if last.shape == NUMBER:
                return self._power(term, first, last.term)
            case "/" if last.shape == NUMBER:
                return Part(Call(op, terms), first.shape)
            case "transpose":
                return transposed(first)
            case "abs" if ONE in first.shape:
                self.guesses["the bars around a vector are its Euclidean norm"] = None
                return Part(call("norm", first.term))
            case "abs" | "inv" | "trace" | "det" | "symmetric" | "invertible" | "psd" | "pd":
                self._square(term, args[0], first)
                op = "det" if op == "abs" else op
                return Part(Call(op, terms), first.shape if op == "inv" else NUMBER)
            case "norm" | "pnorm" | "spectral_norm":
                return Part(self._norm(op, first, terms[1:]))
            case "Var" | "Cov" if first.shape.columns == last.shape.columns == ONE:
                return Part(Call(op, terms), Shape(first.shape.rows, last.shape.rows))
            case "diag":
                return self._diagonal(term, first)
            case "hstack" | "vstack":
                return self._stack(term, parts)
            case "eye" | "ones":
                return Part(Call(op, terms), Shape(terms[0], terms[-1]))
            case "entry" if first.shape.rows == ONE:
                return Part(call(op, terms[0], terms[2], terms[1]))
            case "row":
                return Part(Call(op, terms), Shape(ONE, first.shape.columns))
            case "column":
                return Part(Call(op, terms), Shape(first.shape.rows, ONE))
            case "kron":
                sizes = zip(first.shape, last.shape, strict=True)
                shape = Shape(*(b if a == ONE else a if b == ONE else a * b for a, b in sizes))
                return Part(Call(op, terms), shape)
            case "E" | "neg" | "given" | "over":
                return Part(Call(op, terms), first.shape)
            case _ if ARITY.get(op) == 1 and ONE in first.shape:
                return Part(Call(op, terms), first.shape)
        if op in ARITY or op in (*_ORDERS, "range", "interval", "Var", "Cov"):
            arrays = [(x, part.shape) for x, part in paired if part.shape != NUMBER]
            raise Clash(term, "a number must stand here", arrays[-1])
        return Part(Call(op, terms))

    def alike(self, term: Expr, need: str, *parts: tuple[Expr, Part]) -> list[Part]:
        """Return some parts, which must have one shape. A 0 takes that of the others."""
        shapes = [part.shape for written, part in parts if not self._is_any(term, written, part)]
        shape = shapes[0] if shapes else NUMBER
        spread = [x for x, part in parts if part.shape == NUMBER and shape != NUMBER]
        if len(shapes) < len(parts) and not all(is_zero(x) or x == _UNDEFINED for x in spread):
            self.guesses["a number beside a vector applies to each entry"] = None
        if not all(x == shape or all(map(self.sizes.unify, x, shape)) for x in shapes):
            raise Clash(term, need, *((written, part.shape) for written, part in parts))
        return [
            part if part.shape != NUMBER or shape == NUMBER else _filled(part.term, shape)
            for _, part in parts
        ]

    def _is_any(self, whole: Expr, written: Expr, part: Part) -> bool:
        """Return whether a part takes the shape of those beside it, as 0 does."""
        is_added = self.layout.broadcasts and getattr(whole, "op", "") in ("+", "-", *_ORDERS)
        is_plain = part.shape == NUMBER and not isinstance(written, Call | Binder)
        return is_zero(written) or written == _UNDEFINED or (is_added and is_plain)

    def _entry_by_entry(self, term: Call, sides: list[Part]) -> Part:
        """Return a comparison of two vectors as one of each pair of their entries."""
        rows, columns = shape = sides[0].shape
        if columns != ONE:
            raise Clash(term, "only numbers and vectors are compared", (term.args[0], shape))
        index = fresh("i", variables(term))
        each = call(term.op, *(call("entry", side.term, Var(index), ONE) for side in sides))
        return Part(bind("forall", index, call("range", ONE, rows), each))

    def _square(self, term: Expr, base: Expr, part: Part) -> None:
        if not self.sizes.unify(*part.shape):
            raise Clash(term, "a square matrix must stand here", (base, part.shape))

    def _product(self, term: Call, left: Part, right: Part) -> Part:
        if NUMBER in (left.shape, right.shape):
            return Part(left.term * right.term, right.shape if left.shape == NUMBER else left.shape)
        if self.sizes.unify(left.shape.columns, right.shape.rows):
            shape = Shape(left.shape.rows, right.shape.columns)
            return Part(call("@", left.term, right.term), shape)
        are_vectors = ONE in left.shape and is_dotted(self.known, term)
        if are_vectors and all(map(self.sizes.unify, left.shape, right.shape)):
            return Part(call("inner", left.term, right.term))
        parts = zip(term.args, (left.shape, right.shape), strict=True)
        raise Clash(term, "they cannot be multiplied", *parts)

    def _power(self, term: Call, base: Part, exponent: Expr) -> Part:
        if base.shape.columns == ONE and rational(exponent) == 2:
            self.guesses["the square of a vector is that of its norm"] = None
            return Part(call("norm", base.term) ** 2)
        self._square(term, term.args[0], base)
        if exponent == -ONE:
            return Part(call("inv", base.term), base.shape)
        if exponent == -Var("T"):
            return Part(call("transpose", call("inv", base.term)), base.shape)
        return Part(call("matrix_power", base.term, exponent), base.shape)

    def _norm(self, op: str, array: Part, order: tuple[Expr, ...]) -> Expr:
        is_matrix = ONE not in array.shape
        if order == (number(2),) or (op == "spectral_norm" and not is_matrix):
            return call("norm", array.term)
        if is_matrix and op != "spectral_norm":
            self.guesses["the norm of a matrix is that of its entries"] = None
        return call(op, array.term, *order)

    def _diagonal(self, term: Call, part: Part) -> Part:
        if ONE in part.shape:
            column = part if part.shape.columns == ONE else transposed(part)
            return Part(call("diag", column.term), Shape(column.shape.rows, column.shape.rows))
        self._square(term, term.args[0], part)
        size = part.shape.rows
        diagonal = call("hadamard", part.term, call("eye", size))
        return Part(call("@", diagonal, call("ones", size, ONE)), Shape(size, ONE))

    def _stack(self, term: Call, parts: list[Part]) -> Part:
        across = term.op == "vstack"  # which dimension the blocks share
        blocks = [part for part in parts if part.term != ZERO] or parts
        shared = blocks[0].shape[across]
        if any(part.shape != NUMBER for part in blocks):
            parts = [self._zeros(shared, across) if x.term == ZERO else x for x in parts]
        if not all(self.sizes.unify(shared, part.shape[across]) for part in parts):
            shapes = zip(term.args, (part.shape for part in parts), strict=True)
            raise Clash(term, "these blocks do not line up", *shapes)
        shape = Shape(shared, total([part.shape[not across] for part in parts]))
        stack = call(term.op, *(part.term for part in parts))
        return Part(stack, shape.transposed if across else shape)

    def _zeros(self, shared: Expr, is_stacked: bool) -> Part:
        """Return a block of zeros. Beside or below a vector, it is one entry."""
        shape = Shape(shared, ONE if shared == ONE else self.sizes.new())
        return (
            _filled(ZERO, shape.transposed if is_stacked else shape)
            if shape != NUMBER
            else Part(ZERO)
        )

    def derivative(self, term: Binder, point: Part, body: Part) -> Part:
        """Return a derivative, a gradient or a Jacobian, as the shapes and the layout have it."""
        if point.shape == NUMBER:
            return Part(bind("diff", term.index, point.term, body.term), body.shape)
        if body.shape == NUMBER:
            gradient = Part(bind("grad", term.index, point.term, body.term), point.shape)
            return transposed(gradient) if self.layout.row_gradients else gradient
        if ONE not in body.shape or point.shape.columns != ONE:
            parts = (term.body, body.shape), (term.domain, point.shape)
            raise Clash(term, "this derivative is not a matrix", *parts)
        column = body if body.shape.columns == ONE else transposed(body)
        shape = Shape(column.shape.rows, point.shape.rows)
        jacobian = Part(bind("grad", term.index, point.term, column.term), shape)
        is_turned = self.layout.transposed_jacobians or body is not column
        return transposed(jacobian) if is_turned and not self.layout.row_gradients else jacobian


def transposed(part: Part) -> Part:
    """Return the transpose of a part."""
    match part.term:
        case Call("transpose", (inner,)):
            return Part(inner, part.shape.transposed)
    return Part(call("transpose", part.term), part.shape.transposed)


def _filled(value: Expr, shape: Shape) -> Part:
    return Part(value * call("ones", *shape), shape)
