"""Writes a statement about arrays as one about their entries, by the operators' definitions.

`(A @ B)[i, j]` is the sum of `A[i, k]*B[k, j]` over `k`. Where blocks cut a dimension into parts,
such a sum has one term for each part.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce
from typing import NamedTuple

from theorykit.errors import InputError
from theorykit.kernel.binders.existence import unknown_calls
from theorykit.kernel.effort import spend
from theorykit.kernel.matrices.cofactors import cofactor, determinant
from theorykit.kernel.matrices.gradients import slope
from theorykit.kernel.matrices.symbols import (
    DETERMINANT,
    ENTRY,
    GUARD,
    INVERSE,
    LEAST,
    OWN,
    ROOT,
    Indices,
    applied,
    delta,
    is_plain,
)
from theorykit.kernel.sequent import conditions
from theorykit.terms import (
    ARITY,
    MIRRORED,
    ONE,
    OO,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Const,
    Expr,
    Num,
    Sort,
    Var,
    at,
    bind,
    call,
    conjunction,
    mapped,
    number,
    put,
    rational,
    sort,
    variables,
)
from theorykit.terms.shapes import NUMBER, Shape, Shapes, Signatures

#: The name of the set of the arrays of one shape.
SPACE = f"{OWN}space"
_MAX_LISTED = 6  # a dimension up to this is cut into single entries, if there are any blocks
_MAX_POWER = 8
_AXES = {"vstack": 0, "hstack": 1}


class Place(NamedTuple):
    """A row or a column: its part of the dimension if that is known, and its number in each."""

    part: int | None
    in_part: Expr
    in_whole: Expr


FIRST = Place(0, ONE, ONE)


class Coordinates:
    """Writes out statements that `read` has returned. It raises `InputError` if it cannot."""

    def __init__(self, shapes: Shapes, indices: Indices, is_dominated: bool) -> None:
        self.shapes, self.indices, self.is_dominated = shapes, indices, is_dominated
        self._parts: dict[Expr, tuple[Expr, ...]] = {}
        self._signatures = Signatures()
        self._domains: dict[Expr, Expr] = {}
        self._sizes = {size for shape in shapes.declared.values() for size in shape}
        self._arrays: dict[Expr, Expr] = {}
        #: The entries of the variables of the gradients that are being taken.
        self._moving: dict[str, Callable[[Place, Place], Expr]] = {}

    def read(self, term: Expr) -> Expr:
        """Return a term with a new name for each index, having checked its shapes."""
        spend(1)
        if isinstance(term, Binder):
            index, domain = self.indices.fresh(), self.read(term.domain)
            self._domains[index] = domain
            self.shapes = self.shapes.inside(bind(term.op, index.name, domain, ZERO))
            term = bind(term.op, index.name, domain, *map(self.read, at(term, index)))
        else:
            term = mapped(term, self.read)
        shape = self.shapes.of(term)
        self._signatures.check(term, self.shapes)
        if isinstance(term, Call) and term.op in _AXES:
            self._parts.setdefault(shape[_AXES[term.op]], self._blocks(term))
        return term

    def parts(self, size: Expr) -> tuple[Expr, ...]:
        """Return the sizes into which blocks cut a dimension."""
        if isinstance(size, Num) and self._parts and size.value in range(1, _MAX_LISTED + 1):
            return (ONE,) * int(size.value)
        return self._parts.get(size, (size,))

    def _blocks(self, stack: Call) -> tuple[Expr, ...]:
        sizes = (self.shapes.of(block)[_AXES[stack.op]] for block in stack.args)
        return tuple(part for size in sizes for part in self.parts(size))

    def each(self, op: str, size: Expr, body: Callable[[Place], Expr]) -> Iterator[Expr]:
        """Yield, for each part of a dimension, a binder over its places."""
        before = ZERO
        for k, part in enumerate(self.parts(size)):
            domain = call("range", ONE, part)
            x = ONE if part == ONE else self.indices.fresh(self.indices.kind(op, domain))
            inside = body(Place(k, x, _plus(before, x)))
            yield bind(op, x.name, domain, inside) if isinstance(x, Var) else inside
            before = _plus(before, part)

    def _sum(self, size: Expr, body: Callable[[Place], Expr]) -> Expr:
        return reduce(Expr.__add__, self.each("sum", size, body))

    def _over_entries(
        self, op: str, shape: Shape, body: Callable[[Place, Place], Expr], joint: str
    ) -> Expr:
        def over(size: Expr, inside: Callable[[Place], Expr]) -> Expr:
            return reduce(lambda a, b: call(joint, a, b), self.each(op, size, inside))

        return over(shape.rows, lambda i: over(shape.columns, lambda j: body(i, j)))

    def _inner(self, a: Expr, b: Expr) -> Expr:
        def product(i: Place, j: Place) -> Expr:
            return self.entry(a, i, j) * self.entry(b, i, j)

        return self._over_entries("sum", self.shapes.of(a), product, "+")

    def statement(self, term: Expr) -> Expr:
        """Return a statement in coordinates."""
        match term:
            case Binder(op="forall" | "exists"):
                return self._binder(term, self.statement(term.body))
            case Call("and", parts):
                return conjunction(map(self.statement, parts))
            case Call("or" | "not" | "implies" | "true"):
                return mapped(term, self.statement)
            case Call("=" | "!=" as sign, (a, b)) if self._is_array(a) or self._is_array(b):
                return self._equation(sign, *((a, b) if self._is_array(a) else (b, a)))
            case Call(sign, sides) if sign in MIRRORED:
                return Call(sign, tuple(map(self.number, sides)))
            case Call("symmetric", (a,)):
                return self._equation("=", a, call("transpose", a))
            case Call("invertible", (a,)):
                return call("!=", self.number(call("det", a)), ZERO)
            case Call("psd" | "pd" as op, (a,)):
                least = applied(LEAST, self.array(a)) if self._is_array(a) else self.number(a)
                bound = call(">" if op == "pd" else ">=", least, ZERO)
                return conjunction((self.statement(call("symmetric", a)), bound))
            case Call("in", (x, domain)) if self.shapes.of(x) == self._member(domain):
                is_space = isinstance(domain, Call) and domain.op == "space"
                return TRUE if is_space else call("in", self._code(x), self._domain(domain))
            case Call(op, args) if sort(term) == Sort.PROPOSITION and op != "in":
                other = Call(op, tuple(map(self._code, args)))
                if is_plain(other):
                    return other
        raise _refused(term)

    def _equation(self, sign: str, a: Expr, b: Expr) -> Expr:
        if sign == "!=":
            gap = a if b == ZERO else a - b
            return call(">", self._inner(gap, gap), ZERO)

        def equal(i: Place, j: Place) -> Expr:
            return call("=", self.entry(a, i, j), self.entry(b, i, j))

        entries = self._over_entries("forall", shape := self.shapes.of(a), equal, "and")
        if all(len(self.parts(size)) == 1 for size in shape):
            return entries
        # The later parts of an `and` need a value only if the earlier ones hold. Blocks all do.
        return conjunction((call("=", applied(GUARD, self.array(a), self.array(b)), ZERO), entries))

    def _is_array(self, term: Expr) -> bool:
        return self.shapes.of(term) != NUMBER

    def _member(self, domain: Expr) -> Shape:
        return self.shapes.of(call("member", domain))

    def _domain(self, domain: Expr) -> Expr:
        match domain:
            case Call("space", sizes):
                return applied(SPACE, *map(self.number, sizes))
            case Call("law"):
                return mapped(domain, self._code)
            case Call():
                return mapped(domain, self.number)
        return self.number(domain)

    def _binder(self, binder: Binder, body: Expr, op: str = "") -> Expr:
        where = self.statement(binder.where) if binder.op != "mean" else self._same(binder.where)
        return bind(op or binder.op, binder.index, self._domain(binder.domain), body, where)

    def _same(self, condition: Expr) -> Expr:
        """Return the condition of a mean. Two arrays are equal just when their codes are."""
        match condition:
            case Call("and"):
                return mapped(condition, self._same)
            case Call("=", sides) if all(map(self._is_array, sides)):
                return mapped(condition, self._code)
        return self.statement(condition)

    def _code(self, term: Expr) -> Expr:
        """Return what stands for a term as a whole. A letter stands for itself."""
        if isinstance(term, Binder) and term.op == "function":
            return self._binder(term, self._code(term.body))
        if sort(term) == Sort.SET:
            return self._domain(term)
        if isinstance(term, Apply):
            return mapped(term, self.array)
        return term if isinstance(term, Var) and term.name not in self._moving else self.array(term)

    def array(self, term: Expr) -> Expr:
        """Return an array as a function of its indices. A number is just itself."""
        if term in self._arrays:
            return self._arrays[term]
        rows, columns = shape = self.shapes.of(term)
        if (layout := tuple(len(self.parts(size)) for size in shape)) == (1, 1):
            found = self._over_entries("function", shape, lambda i, j: self.entry(term, i, j), "")
        else:

            def row(i: Place) -> Expr:
                blocks = self.each("function", columns, lambda j: self.entry(term, i, j))
                return applied(f"{OWN}row", *blocks)

            found = applied(f"{OWN}blocks{layout}", *self.each("function", rows, row))
        if variables(term).isdisjoint(self._moving):
            self._arrays[term] = found
        return found

    def number(self, term: Expr) -> Expr:
        """Return a term that must be a number."""
        if self._is_array(term):
            raise InputError("a vector or a matrix stands where a number should")
        return self.entry(term, FIRST, FIRST)

    def entry(self, term: Expr, i: Place, j: Place) -> Expr:
        """Return one entry of a term. A number has the same value at every place."""
        spend(2)
        shape = self.shapes.of(term)
        i, j = (FIRST if size == ONE else x for size, x in zip(shape, (i, j), strict=True))
        match term:
            case Num() | Const():
                return term
            case Var(name) if name in self._moving:
                return self._moving[name](i, j)
            case Var() | Apply():
                return _of_letter(self._code(term), shape, i, j)
            case Binder(op="grad"):
                return self._gradient(term, i, j)
            case Binder(op="argmin"):
                objective = self._binder(term, self.number(term.body), "function")
                return _of_letter(applied(f"{OWN}argmin", objective), shape, i, j)
            case Binder(op="sum" | "mean" | "integral" | "sup" | "prod"):
                is_space = isinstance(term.domain, Call) and term.domain.op == "space"
                is_weighted = term.op == "integral" and unknown_calls(term)  # so it may exist
                if term.op == "sup" or is_weighted or not is_space:
                    return self._binder(term, self.entry(term.body, i, j))
            case Call():
                return self._of_call(term, i, j)
        raise _refused(term)

    def _of_call(self, term: Call, i: Place, j: Place) -> Expr:
        match term.op, term.args:
            case "^", (Call("norm", (a,)), Num(even)) if even % 2 == 0:
                return self._inner(a, a) ** (even / 2)
            case op, args if op in ARITY or op == "hadamard":
                return call(op if op in ARITY else "*", *(self.entry(x, i, j) for x in args))
            case "if" | "indicator" as op, (test, *cases):
                return call(op, self.statement(test), *(self.entry(x, i, j) for x in cases))
            case "@", (a, b):
                size = self.shapes.of(a).columns
                return self._sum(size, lambda k: self.entry(a, i, k) * self.entry(b, k, j))
            case "transpose", (a,):
                return self.entry(a, j, i)
            case "eye" | "ones" as op, sizes:
                value = _delta(i, j) if op == "eye" else ONE
                return _guarded(
                    value, *(x for n in sizes for x in self._within(ONE, self.number(n)))
                )
            case "diag", (a,):
                return _delta(i, j) * self.entry(a, i, FIRST)
            case "entry", (a, row, column):
                return self._picked(a, row, column)
            case "row", (a, row):
                return self._picked(a, row, j)
            case "column", (a, column):
                return self._picked(a, i, column)
            case "hstack" | "vstack", _:
                return self._of_stack(term, [i, j])
            case "inv", (a,):
                return self._inverse(a, i, j)
            case "matrix_power", (a, power) if (n := rational(power)) is not None:
                if n.denominator == 1 and 0 < abs(n) <= _MAX_POWER:
                    factors = [a if n > 0 else call("inv", a)] * abs(int(n))
                    return self.entry(reduce(lambda x, y: call("@", x, y), factors), i, j)
        return self._measure(term)

    def _measure(self, term: Call) -> Expr:
        """Return a number that an operator makes of arrays."""
        match term.op, term.args:
            case "trace", (a,):
                return self._sum(self.shapes.of(a).rows, lambda k: self.entry(a, k, k))
            case "inner", (a, b):
                return self._inner(a, b)
            case "norm", (a,):
                return applied(ROOT, self._inner(a, a))
            case "pnorm", (a, p):
                return self._pnorm(a, p)
            case "det", (a,):
                rows = self._listed(a)
                return determinant(rows) if rows else applied(DETERMINANT, self.array(a))
            case "spectral_norm", (a,) if ONE in self.shapes.of(a):
                return self._measure(Call("norm", (a,)))
            case "spectral_norm" | "rank" as op, (a,):
                return applied(f"{OWN}{op}", self.array(a))
        raise _refused(term)

    def _pnorm(self, a: Expr, p: Expr) -> Expr:
        def size(i: Place, j: Place) -> Expr:
            return call("abs", self.entry(a, i, j))

        if p == OO:
            return self._over_entries("sup", self.shapes.of(a), size, "max")
        if rational(p := self.number(p)) == 2:
            return self._measure(Call("norm", (a,)))
        total = self._over_entries("sum", self.shapes.of(a), lambda i, j: size(i, j) ** p, "+")
        return total if p == ONE else _guarded(total ** (1 / p), call("ln", p))

    def _picked(self, a: Expr, *wanted: Place | Expr) -> Expr:
        """Return an entry whose row or column is given by a term, which must be in range."""
        places, needs = [], list[Expr]()
        for x, size in zip(wanted, self.shapes.of(a), strict=True):
            if isinstance(x, Expr):
                k, parts = self.number(x), self.parts(size)
                needs += self._within(k, size)
                x = Place(None if parts[1:] else 0, k, k)
                if set(parts) == {ONE} and rational(k) in range(1, len(parts) + 1):
                    x = Place(int(rational(k) or 0) - 1, ONE, k)
            places.append(x)
        return _guarded(self.entry(a, *places), *needs)

    def _within(self, k: Expr, size: Expr) -> list[Expr]:
        """Return terms that are all defined just when `k` is an integer from 1 to `size`."""
        is_filled = all(x == ONE or x in self._sizes for x in self.parts(size))
        if (k == ONE and is_filled) or self._domains.get(k) == call("range", ONE, size):
            return []
        whole = [call("factorial", x) for x in (k, size)]
        return [*whole, call("sqrt", k - 1), call("sqrt", size - k)]

    def _of_stack(self, stack: Call, places: list[Place]) -> Expr:
        axis = _AXES[stack.op]
        part, index, _ = places[axis]
        if part is not None and self._blocks(stack) == self.parts(self.shapes.of(stack)[axis]):
            for block in stack.args:
                sizes = self.parts(self.shapes.of(block)[axis])
                if part in range(len(sizes)):
                    places[axis] = Place(part, index, reduce(_plus, (*sizes[:part], index)))
                    return self.entry(block, *places)
                part -= len(sizes)
        raise InputError("the blocks do not line up; cut each dimension in one way")

    def _listed(self, a: Expr) -> list[list[Expr]] | None:
        """Return the rows of a square matrix, if its dimension is cut into single entries."""
        parts = self.parts(self.shapes.of(a).rows)
        if set(parts) != {ONE}:
            return None
        places = [Place(k, ONE, number(k + 1)) for k in range(len(parts))]
        return [[self.entry(a, i, j) for j in places] for i in places]

    def _inverse(self, a: Expr, i: Place, j: Place) -> Expr:
        rows = self._listed(a)
        if rows and i.part is not None and j.part is not None:
            return cofactor(rows, j.part, i.part) / determinant(rows)
        value = applied(ENTRY, applied(INVERSE, self.array(a)), i.in_whole, j.in_whole)
        return _guarded(value, 1 / self.number(call("det", a)))

    def _gradient(self, binder: Binder, i: Place, j: Place) -> Expr:
        """Return the derivative at 0 of the body at the point plus `t` in one entry."""
        if binder.where != TRUE:
            raise _refused(binder)
        own, moved = (i, FIRST), (j, FIRST)
        if not self._is_array(binder.body):
            own, moved = (FIRST, FIRST), (i, j)
        elif not self._is_array(binder.domain):
            own, moved = (i, j), (FIRST, FIRST)
        t = self.indices.fresh()

        def moving(a: Place, b: Place) -> Expr:
            return self.entry(binder.domain, a, b) + t * _delta(a, moved[0]) * _delta(b, moved[1])

        self._moving[binder.index] = moving
        try:
            body = self.entry(binder.body, *own)
        finally:
            del self._moving[binder.index]
        return put(_guarded(slope(body, t, self.indices, self.is_dominated), body), {t.name: ZERO})


def _of_letter(letter: Expr, shape: Shape, *places: Place) -> Expr:
    indices = [x.in_whole for x, size in zip(places, shape, strict=True) if size != ONE]
    return applied(ENTRY, letter, *indices) if indices else letter


def _delta(i: Place, j: Place) -> Expr:
    if i.part is None or j.part is None:
        return delta(i.in_whole, j.in_whole)
    return delta(i.in_part, j.in_part) if i.part == j.part else ZERO


def _plus(a: Expr, b: Expr) -> Expr:
    if isinstance(a, Num) and isinstance(b, Num):
        return number(a.value + b.value)
    return b if a == ZERO else a + b


def _guarded(value: Expr, *others: Expr) -> Expr:
    """Return a term with a value, which is defined only where the others are too."""
    return value + applied(GUARD, *others) if any(map(conditions, others)) else value


def _refused(term: Expr) -> InputError:
    kind = getattr(term, "op", "this term")
    return InputError(f"there are no laws for {kind} here; write the statement another way")
