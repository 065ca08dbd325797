"""Turns an untyped term into a typed one, once each name is a number, a vector or a matrix."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from theorykit.formula.names import is_opaque, range_of
from theorykit.formula.typing import kinds
from theorykit.formula.typing.dimensions import Dimensions, is_unknown, total
from theorykit.formula.typing.guesses import said_to_be
from theorykit.formula.typing.inference import is_dotted
from theorykit.formula.typing.kinds import (
    Kind,
    Knowledge,
    Strength,
    Symbol,
    is_filled,
    is_identity,
    symbol_of,
)
from theorykit.formula.typing.rules import is_iterate, is_transposing, is_zero, use_in
from theorykit.terms import (
    ARITY,
    ONE,
    OO,
    REALS,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    bind,
    call,
    children,
    number,
    rational,
    variables,
)
from theorykit.terms.shapes import NUMBER, Shape

_WHOLE_LINE = call("interval", -OO, OO)
_UNDEFINED = ONE / ZERO
_SIZED = re.compile("(?:I|Id)(?:_bold)?_(?!bold)([A-Za-z]|[0-9]+)(?:_(plus|minus)_([0-9]))?")


class Layout(NamedTuple):
    """How derivatives are set out. By default a gradient is a column, and a Jacobian has a row
    for each output."""

    row_gradients: bool = False
    transposed_jacobians: bool = False
    #: Whether a number may be added to each entry of a vector.
    broadcasts: bool = False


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


class Elaborator:
    """Elaborates terms, and gathers the shapes of their names as it goes."""

    def __init__(self, known: Knowledge, forms: Mapping[Symbol, int], layout: Layout) -> None:
        self.known, self.forms, self.layout = known, forms, layout
        self.sizes = Dimensions()
        self.shapes: dict[Symbol, Shape] = {}
        #: Each free name that is an array, and each set of arrays, as a declaration has it.
        self.declared: dict[Symbol | Expr, Part] = {}
        self.guesses: dict[str, None] = {}
        #: The subscripted numbers that are entries, each with its array.
        self.wholes: Mapping[Symbol, Expr] = {}
        #: A claim may apply one function to numbers and to vectors, but a hypothesis must agree.
        self.is_at_a_hypothesis = False
        #: The domain of each name that is bound here.
        self._scope: dict[str, Expr] = {}

    def typed(self, term: Expr) -> Part:
        """Return a term with its operators typed, or raise `Clash`."""
        if isinstance(term, Call):
            return self._call(term)
        if isinstance(term, Var | Apply):
            return self._name(term)
        return self._binder(term) if isinstance(term, Binder) else Part(term)

    def shape_of(self, symbol: Symbol) -> Shape:
        """Return the shape of a name, with new unknowns where it is not declared."""
        if symbol not in self.shapes:
            entry = self.known.get(symbol)
            usual = kinds.FORM_OF[entry.kind] if entry else kinds.NUMBER
            form = self.forms.get(symbol, usual)
            rows = self.sizes.new() if form & (kinds.COLUMN | kinds.MATRIX) else ONE
            columns = self.sizes.new() if form & (kinds.ROW | kinds.MATRIX) else ONE
            is_square = entry and entry.kind == Kind.SQUARE and form == usual
            stated = entry.shape if entry and form == usual else None
            for sequence in kinds.relatives(symbol):  # `x_1` has the shape of `x_i`
                if self.forms.get(sequence) == form and not stated:
                    stated = self.shape_of(sequence)
            self.shapes[symbol] = stated or Shape(rows, rows if is_square else columns)
        return self.shapes[symbol]

    def _name(self, term: Var | Apply) -> Part:
        symbol = symbol_of(term)
        shape = self.shape_of(symbol)
        if isinstance(term, Apply):
            term = self._at_arguments(term)
        if shape == NUMBER:
            return Part(self._entry(term, self.wholes[symbol]) if symbol in self.wholes else term)
        is_matrix = ONE not in shape
        if is_filled(term.name) or (is_matrix and is_identity(symbol)):
            return self._constant(term, shape)
        if not (isinstance(term, Var) and term.name in self._scope):
            self.declared.setdefault(symbol, Part(term, shape))
        return Part(term, shape)

    def _at_arguments(self, term: Apply) -> Apply:
        """Return a function at its typed arguments. Arrays in one place get one size."""
        parts = [self.typed(argument) for argument in term.args]
        for at, (_, shape) in enumerate(parts):
            first = self.shapes.setdefault((term.name, f"{term.marks}{at}"), shape)
            is_free = is_opaque(term.name) or term.marks[at] == "["
            is_alike = is_free or shape == first or all(map(self.sizes.unify, shape, first))
            if not is_alike and self.is_at_a_hypothesis:
                raise Clash(term, "its argument has another shape elsewhere")
        return Apply(term.name, tuple(part.term for part in parts), term.marks)

    def _constant(self, term: Var | Apply, shape: Shape) -> Part:
        """Return an identity, or ones. Each that is written has a size of its own."""
        size = term.args[0] if isinstance(term, Apply) else _size_in(term.name) or self.sizes.new()
        if not is_filled(term.name):
            return Part(call("eye", size), Shape(size, size))
        rows = ONE if shape.rows == ONE else size
        columns = ONE if shape.columns == ONE else size if rows == ONE else self.sizes.new()
        ones = call("ones", rows, columns)
        return Part(ones, Shape(rows, columns))

    def _entry(self, term: Var | Apply, whole: Expr) -> Expr:
        """Return a subscripted number as an entry of an array."""
        written = term.args if isinstance(term, Apply) else _labels(term.name)
        if isinstance(whole, Apply):
            whole, written = Apply(whole.name, written[:1], whole.marks), written[1:]
        array, shape = self.typed(whole)
        places = (*written, ONE) if shape.columns == ONE else (ONE, *written)[-2:]
        for place, size in zip(places, shape, strict=True):
            match self._scope.get(place.name) if isinstance(place, Var) else None:
                case Call("range", (_, last)) if variables(last).isdisjoint(self._scope):
                    if is_unknown(self.sizes.resolved(size)) and last != OO:
                        self.sizes.unify(size, last)
                case Var() as domain if isinstance(place, Var) and domain == range_of(place.name):
                    self._scope[place.name] = call("range", ONE, size)
        return call("entry", array, *places)

    def _same(self, term: Expr, need: str, *parts: tuple[Expr, Part]) -> list[Part]:
        """Return some parts, which must have one shape. A 0 takes that of the others."""
        shapes = [part.shape for written, part in parts if not self._is_any(term, written, part)]
        shape = shapes[0] if shapes else NUMBER
        if (
            shape != NUMBER
            and not any(is_zero(x) or x == _UNDEFINED for x, _ in parts)
            and len(shapes) < len(parts)
        ):
            self.guesses["a number is added to each entry of a vector"] = None
        if not all(x == shape or all(map(self.sizes.unify, x, shape)) for x in shapes):
            raise Clash(term, need, *((written, part.shape) for written, part in parts))
        return [
            part if part.shape != NUMBER or shape == NUMBER else _filled(part.term, shape)
            for _, part in parts
        ]

    def _is_any(self, whole: Expr, written: Expr, part: Part) -> bool:
        """Return whether a part takes the shape of those beside it, as 0 does."""
        is_added = self.layout.broadcasts and getattr(whole, "op", "") in ("+", "-")
        is_plain = part.shape == NUMBER and not isinstance(written, Call | Binder)
        return is_zero(written) or written == _UNDEFINED or (is_added and is_plain)

    def _square(self, term: Expr, base: Expr, part: Part) -> None:
        if not self.sizes.unify(*part.shape):
            raise Clash(term, "a square matrix must stand here", (base, part.shape))

    def _call(self, term: Call) -> Part:
        op, args = term.op, term.args
        if op in ("matrix", "vector"):
            self.typed(args[0])
        if op in ("matrix", "vector", "member", "space") or not args:
            return Part(term)
        if op == "^" and is_transposing(args[1]):
            base = self.typed(args[0])
            if base.shape != NUMBER:
                return _transposed(base)
            return base if use_in(args[0]).shows_arrays else Part(base.term ** args[1])
        if op == "^" and isinstance(args[0], Var | Apply) and is_iterate(term):
            shape = self.shape_of(symbol_of(args[0]))
            if shape != NUMBER and ONE in shape and rational(args[1]) != 2:
                return self._iterate(args[0], args[1], shape)
        parts = [self.typed(arg) for arg in args]
        terms = tuple(part.term for part in parts)
        if op not in _MAKE_ARRAYS and all(part.shape == NUMBER for part in parts):
            if op in _ARE_FOR_ARRAYS:
                self._note_numbers(term)
            return Part(_on_numbers(op, terms))
        first, last, paired = parts[0], parts[-1], list(zip(args, parts, strict=True))
        match op:
            case "*" | "@":
                return self._product(term, first, last)
            case "=" | "!=" if ZERO in args:
                return Part(Call(op, terms))
            case "+" | "-" | "hadamard" | "=" | "!=" | "inner":
                need = "the sides" if op in ("=", "!=") else "the terms"
                first, last = self._same(term, f"{need} must have one shape", *paired)
                shape = first.shape if op in ("+", "-", "hadamard") else NUMBER
                return Part(call(op, first.term, last.term), shape)
            case "if":
                first, last = self._same(term, "the cases must have one shape", *paired[1:])
                return Part(call(op, terms[0], first.term, last.term), first.shape)
            case "^" | "matrix_power" if last.shape == NUMBER:
                return self._power(term, first, last.term)
            case "/" if last.shape == NUMBER:
                return Part(Call(op, terms), first.shape)
            case "transpose":
                return _transposed(first)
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
        if op in ARITY or op in ("<", "<=", ">", ">=", "range", "interval", "Var", "Cov"):
            arrays = [(x, part.shape) for x, part in paired if part.shape != NUMBER]
            raise Clash(term, "a number must stand here", arrays[-1])
        return Part(Call(op, terms))

    def _note_numbers(self, term: Call) -> None:
        """Note the guess that what is in a norm or its like is made of numbers alone."""
        symbols = use_in(term.args[0]).operands
        if all(self.shape_of(symbol) == NUMBER for symbol in symbols):
            for symbol in sorted(symbols):
                entry = self.known.get(symbol)
                if not (entry and entry.strength == Strength.DECLARED):
                    self.guesses[said_to_be(symbol, kinds.NUMBER)] = None

    def _iterate(self, vector: Var | Apply, step: Expr, shape: Shape) -> Part:
        """Return `x^t` as a term of a sequence, since a vector has no powers."""
        name, marks = symbol_of(vector)
        term = Apply(f"{name}_up", (step, *children(vector)), "[" + marks)
        self.shapes.setdefault(symbol_of(term), shape)
        return self._name(term)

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
            column = part if part.shape.columns == ONE else _transposed(part)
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

    def _binder(self, term: Binder) -> Part:
        index = self.shape_of((term.index, ""))
        is_point = term.op in ("diff", "grad", "limit")
        if is_point:
            written = (Var(term.index), Part(Var(term.index), index))
            point = (term.domain, self.typed(term.domain))
            domain = self._same(term, "they must have one shape", written, point)[1].term
        else:
            domain = self._domain(term, index)
        outer, self._scope = self._scope, {**self._scope, term.index: domain}
        try:
            body, where = self.typed(term.body), self.typed(term.where).term
            domain = self._scope[term.index]
        finally:
            self._scope = {name: self._scope[name] for name in outer if name != term.index}
            self._scope |= {name: outer[name] for name in outer if name == term.index}
        if term.op in ("diff", "grad"):
            return self._derivative(term, Part(domain, index), body)
        typed = bind(term.op, term.index, domain, body.term, where)
        if term.op in ("sum", "integral", "mean", "limit", "function"):
            return Part(typed, body.shape)
        if body.shape != NUMBER:
            raise Clash(term, "a number must stand here", (term.body, body.shape))
        return Part(typed, index if term.op in ("argmin", "argmax") else NUMBER)

    def _domain(self, term: Binder, index: Shape) -> Expr:
        """Return what a binder runs over, and declare the members of a set of arrays."""
        domain = term.domain
        if isinstance(domain, Call) and domain.op == "space":
            if not all(map(self.sizes.unify, index, domain.args)):
                raise Clash(term, "it does not lie in this space", (Var(term.index), index))
            return domain
        if not isinstance(domain, Var):
            domain = self.typed(domain).term
        if index == NUMBER:
            return domain
        if domain in (REALS, _WHOLE_LINE):
            return call("space", *index)
        member = call("member", domain)
        _, shape = self.declared.setdefault(member, Part(member, index))
        if not all(map(self.sizes.unify, index, shape)):
            raise Clash(term, "the members of its set have another shape", (Var(term.index), index))
        return domain

    def _derivative(self, term: Binder, point: Part, body: Part) -> Part:
        if point.shape == NUMBER:
            return Part(bind("diff", term.index, point.term, body.term), body.shape)
        if body.shape == NUMBER:
            gradient = Part(bind("grad", term.index, point.term, body.term), point.shape)
            return _transposed(gradient) if self.layout.row_gradients else gradient
        if ONE not in body.shape or point.shape.columns != ONE:
            parts = (term.body, body.shape), (term.domain, point.shape)
            raise Clash(term, "this derivative is not a matrix", *parts)
        column = body if body.shape.columns == ONE else _transposed(body)
        shape = Shape(column.shape.rows, point.shape.rows)
        jacobian = Part(bind("grad", term.index, point.term, column.term), shape)
        is_turned = self.layout.transposed_jacobians or body is not column
        return _transposed(jacobian) if is_turned and not self.layout.row_gradients else jacobian


_ARE_FOR_ARRAYS = frozenset(
    ["norm", "pnorm", "spectral_norm", "inner", "trace", "det", "transpose"]
)
_MAKE_ARRAYS = frozenset(["hstack", "vstack", "eye", "ones"])


def _on_numbers(op: str, args: tuple[Expr, ...]) -> Expr:
    """Return what an operator comes to on numbers: the trace of one is that number."""
    if op in ("transpose", "trace", "det", "diag"):
        return args[0]
    if op in ("norm", "pnorm", "spectral_norm"):
        return call("abs", args[0])
    if op == "inv":
        return args[0] ** -ONE
    is_product = op in ("@", "inner", "hadamard", "kron")
    return Call("*" if is_product else "^" if op == "matrix_power" else op, args)


def _transposed(part: Part) -> Part:
    term = part.term
    is_undone = isinstance(term, Call) and term.op == "transpose"
    return Part(term.args[0] if is_undone else call("transpose", term), part.shape.transposed)  # type: ignore[attr-defined]


def _filled(value: Expr, shape: Shape) -> Part:
    return Part(value * call("ones", *shape), shape)


def _size_in(name: str) -> Expr | None:
    """Return the size that a name such as `I_n` or `I_d_plus_1` states."""
    if is_opaque(name) or not (found := _SIZED.fullmatch(name)):
        return None
    (size,) = _labels(f"_{found[1]}")
    return call("+" if found[2] == "plus" else "-", size, int(found[3])) if found[2] else size


def _labels(name: str) -> tuple[Expr, ...]:
    """Return the indices in the last label of a name: those of `A_ij` are `i` and `j`."""
    label = name.rpartition("_")[2]
    return (number(int(label)),) if label.isdigit() else tuple(map(Var, label))
