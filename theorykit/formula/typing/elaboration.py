"""Turns an untyped term into a typed one, once each name is a number, a vector or a matrix."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from theorykit.formula.latex import to_latex
from theorykit.formula.names import is_opaque, range_of
from theorykit.formula.typing import kinds
from theorykit.formula.typing.dimensions import is_unknown
from theorykit.formula.typing.guesses import said_to_be
from theorykit.formula.typing.kinds import (
    Kind,
    Knowledge,
    Strength,
    Symbol,
    is_filled,
    is_identity,
    symbol_of,
)
from theorykit.formula.typing.operators import Clash, Layout, Operators, Part, transposed
from theorykit.formula.typing.rules import is_iterate, is_transposing, use_in
from theorykit.terms import (
    APPLIED,
    ONE,
    OO,
    REALS,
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
#: A sum of entries up to one of these takes in all of them.
_DIMENSIONS = frozenset(map(Var, "dmnpDMN"))
_SIZED = re.compile("(?:I|Id)(?:_bold)?_(?!bold)([A-Za-z]|[0-9]+)(?:_(plus|minus)_([0-9]))?")


class Elaborator(Operators):
    """Elaborates terms, and gathers the shapes of their names as it goes."""

    def __init__(self, known: Knowledge, forms: Mapping[Symbol, int], layout: Layout) -> None:
        super().__init__(known, layout)
        self.forms = forms
        self.shapes: dict[Symbol, Shape] = {}
        #: Each free name that is an array, and each set of arrays, as a declaration has it.
        self.declared: dict[Symbol | Expr, Part] = {}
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

    def bears_on(self, statement: Expr) -> bool:
        """Return whether a statement has an array, an entry, or a function that may take one."""
        use = use_in(statement)
        return use.shows_arrays or any(
            self.forms.get(x) != kinds.NUMBER or x in self.wholes or "(" in x[1]
            for x in use.symbols
        )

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
        if isinstance(term, Apply) and symbol == (APPLIED, APPLIED + "[") and shape == NUMBER:
            whole, place = term.args  # an entry of a bound vector
            sizes = self.typed(whole).shape
            if sizes.columns == ONE != sizes.rows:
                self._run_over(whole, [place], sizes)
                return Part(call("entry", whole, place, ONE))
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
            is_free = kinds.takes_anything(term.name) or term.marks[at] == "["
            is_alike = is_free or shape == first or all(map(self.sizes.unify, shape, first))
            if not is_alike and self.is_at_a_hypothesis:
                raise Clash(term, "its argument has another shape elsewhere")
        return Apply(term.name, tuple(part.term for part in parts), term.marks)

    def _constant(self, term: Var | Apply, shape: Shape) -> Part:
        """Return an identity, or ones. Each that is written has a size of its own."""
        size = term.args[0] if isinstance(term, Apply) else _size_in(term.name) or self.sizes.new()
        if not is_filled(term.name):
            size = self.sizes.new() if self.layout.fits_identities else size
            return Part(call("eye", size), Shape(size, size))
        rows = ONE if shape.rows == ONE else size
        columns = ONE if shape.columns == ONE else size if rows == ONE else self.sizes.new()
        ones = call("ones", rows, columns)
        return Part(ones, Shape(rows, columns))

    def _entry(self, term: Var | Apply, whole: Expr) -> Expr:
        """Return a subscripted number as an entry of an array."""
        written = term.args if isinstance(term, Apply) else _labels(term.name)
        if isinstance(whole, Apply) and (whole.marks == "(" or whole.name.endswith("_up")):
            labels = written[:-1] or _labels(term.name.removesuffix("_up"))
            whole, written = Apply(whole.name, written[-1:], whole.marks), labels
        elif isinstance(whole, Apply):
            whole, written = Apply(whole.name, written[:1], whole.marks), written[1:]
        array, shape = self.typed(whole)
        places = (*written, ONE) if shape.columns == ONE else (ONE, *written)[-2:]
        self._run_over(whole, places, shape)
        return call("entry", array, *places)

    def _run_over(self, whole: Expr, places: Sequence[Expr], sizes: Sequence[Expr]) -> None:
        """Make the bound indices of an array run over its sizes, where either is not stated."""
        for place, size in zip(places, sizes, strict=False):
            match self._scope.get(place.name) if isinstance(place, Var) else None:
                case Call("range", (_, last)) if variables(last).isdisjoint(self._scope):
                    if is_unknown(self.sizes.resolved(size)) and last != OO:
                        self.sizes.unify(size, last)
                        if last not in _DIMENSIONS:
                            said = f"${to_latex(whole)}$ ends at the index ${to_latex(last)}$"
                            self.guesses[said] = None
                case Var(name) as domain if isinstance(place, Var) and domain == range_of(
                    name.rpartition("_")[0]
                ):
                    self._scope[place.name] = call("range", ONE, size)

    def _call(self, term: Call) -> Part:
        op, args = term.op, term.args
        if op in ("matrix", "vector"):
            self.typed(args[0])
        if op in ("matrix", "vector", "member", "space") or not args:
            return Part(term)
        if op == "^" and is_transposing(args[1]):
            base = self.typed(args[0])
            if base.shape != NUMBER:
                return transposed(base)
            return base if use_in(args[0]).shows_arrays else Part(base.term ** args[1])
        if op == "^" and isinstance(args[0], Var | Apply) and is_iterate(term):
            shape = self.shape_of(symbol_of(args[0]))
            if shape != NUMBER and ONE in shape and rational(args[1]) != 2:
                return self._iterate(args[0], args[1], shape)
        parts = [self.typed(arg) for arg in args]
        terms = tuple(part.term for part in parts)
        if op in ("entry", "row", "column") and isinstance(args[0], Var):
            guesses = dict(self.guesses)
            self._run_over(args[0], args[1:], parts[0].shape[op == "column" :])
            self.guesses = guesses if self.is_at_a_hypothesis else self.guesses
        if op not in _MAKE_ARRAYS and all(part.shape == NUMBER for part in parts):
            if op in _ARE_FOR_ARRAYS:
                self._note_numbers(term)
            return Part(_on_numbers(op, terms))
        return self.on_arrays(term, parts)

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

    def _binder(self, term: Binder) -> Part:
        index = self.shape_of((term.index, ""))
        is_point = term.op in ("diff", "grad", "limit")
        if is_point:
            written = (Var(term.index), Part(Var(term.index), index))
            point = (term.domain, self.typed(term.domain))
            domain = self.alike(term, "they must have one shape", written, point)[1].term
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
            return self.derivative(term, Part(domain, index), body)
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
