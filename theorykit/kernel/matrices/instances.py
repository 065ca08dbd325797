"""A claim about arrays at small sizes, as one about their entries, each of which is a variable.

A model of it is a model of the claim. Nothing here is shared with the normal form: an array is a
list of rows, an inverse is found by cofactors, and a gradient is a derivative in each entry.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import reduce
from itertools import combinations, count
from typing import TypeAlias

from theorykit.errors import ProofError
from theorykit.kernel.effort import spend
from theorykit.kernel.matrices.cofactors import cofactor, determinant
from theorykit.kernel.matrices.facts import property_of
from theorykit.kernel.matrices.statements import Written
from theorykit.kernel.matrices.symbols import OWN, PART
from theorykit.kernel.rules.algebra import require
from theorykit.terms import (
    ARITY,
    ONE,
    OO,
    REALS,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Num,
    Sort,
    Var,
    at,
    bind,
    call,
    children,
    conjunction,
    mapped,
    number,
    put,
    sort,
    variables,
    walk,
)
from theorykit.terms.shapes import NUMBER, Shapes, symbol

MAX_SIZE = 6
Rows: TypeAlias = list[list[Expr]]
_Values: TypeAlias = Mapping[str, Rows]
_JOINTS = {"sum": "+", "prod": "*", "sup": "max", "inf": "min", "forall": "and", "exists": "or"}
_PICKING = ("entry", "row", "column")


def dimensions(written: Written) -> list[str]:
    """Return the letters that stand in a dimension."""
    terms = (t for x in (written.claim, *written.given, *written.declared) for t in walk(x))
    sized = (t for t in terms if isinstance(t, Call) and t.op in ("matrix", "space", "eye", "ones"))
    return sorted(
        {x for t in sized for size in t.args[t.op == "matrix" :] for x in variables(size)}
    )


def entry_name(name: str, i: int, j: int) -> str:
    """Return the name of an entry of a letter, counting from 0."""
    return f"{name}{PART}{i + 1}{PART}{j + 1}"


def instance(written: Written, sizes: Mapping[str, Fraction]) -> tuple[Expr, tuple[Expr, ...]]:
    """Return a claim and its hypotheses at some sizes, or raise `ProofError`."""
    require(sizes.keys() >= set(dimensions(written)), "a dimension has no value")
    values = {name: number(sizes[name]) for name in dimensions(written)}
    declared = [
        Call("matrix", (x, *(put(n, values) for n in rest)))
        for x, *rest in map(children, written.declared)
    ]
    counts = map(_value, (*values.values(), *(n for x in declared for n in x.args[1:])))
    require(all(n >= 1 and n.denominator == 1 for n in counts), "a size is out of range")
    shapes = Shapes(written.declared)
    claim, *given = (put(_by_rows(x, shapes), values) for x in (written.claim, *written.given))
    entries = _Entries(Shapes(declared), (claim, *given))
    return entries.statement(claim, {}), tuple(entries.statement(x, {}) for x in given)


def _by_rows(term: Expr, shapes: Shapes) -> Expr:
    """Return a term with each Jacobian as the transposed gradient of a row.

    The shapes at the sizes could not tell the Jacobian of a single entry from a gradient.
    """
    if not isinstance(term, Binder):
        return mapped(term, lambda part: _by_rows(part, shapes))
    inner, domain = shapes.inside(term), _by_rows(term.domain, shapes)
    body, where = (_by_rows(x, inner) for x in (term.body, term.where))
    if term.op == "grad" and NUMBER not in (shapes.of_index(term), inner.of(term.body)):
        return call("transpose", bind("grad", term.index, domain, call("transpose", body), where))
    return bind(term.op, term.index, domain, body, where)


class _Entries:
    def __init__(self, shapes: Shapes, statements: Iterable[Expr]) -> None:
        self.shapes, self._count = shapes, count()
        marks = (t for x in statements for t in walk(x) if isinstance(t, Apply))
        #: A function that is said to be convex, smooth or Lipschitz is a quadratic here.
        self._quadratics = {t.args[0] for t in marks if t.name.startswith(OWN)}

    def statement(self, term: Expr, values: _Values) -> Expr:
        match term:
            case Binder():
                return self._binder(term, values, lambda x, inner: [[self.statement(x, inner)]])[0][
                    0
                ]
            case Call(">", (Apply(name, (f, constant)) as mark, _)) if name.startswith(OWN):
                return _of_quadratic(property_of(mark), f, self._number(constant, values))
            case Call("=" | "!=" as sign, sides):
                a, b = (_flat(self.of(side, values)) for side in sides)
                a, b = (x * max(len(a), len(b)) if x == [ZERO] else x for x in (a, b))
                tests = (call(sign, *pair) for pair in zip(a, b, strict=True))
                return _joined("and" if sign == "=" else "or", tests)
            case Call("symmetric" | "psd" | "pd" as op, (a,)):
                return _definite(op, self.of(a, values))
            case Call("invertible", (a,)):
                return call("!=", determinant(self.of(a, values)), ZERO)
            case Call("in", (x, Call("space", sizes))):
                rows = self.of(x, values)
                require([len(rows), len(rows[0])] == list(map(_size, sizes)), "the shapes differ")
                return TRUE
            case Call("random" | "constant" as op, args):
                return Call(op, tuple(x for arg in args for x in self._letters(arg, values)))
        return mapped(term, lambda part: self._part(part, values))

    def _letters(self, term: Expr, values: _Values) -> list[Expr]:
        """Return the names of the entries of each array that has the name of a term."""
        if not isinstance(term, Var | Apply):
            return []
        shapes = (x for key, x in self.shapes.declared.items() if _name_of(key) == term.name)
        places = {(i, j) for r, c in shapes for i in range(_size(r)) for j in range(_size(c))}
        names = [entry_name(term.name, *place) for place in sorted(places)]
        is_whole = isinstance(term, Var)
        return [term, *map(Var, names)] if is_whole else _flat(self.of(term, values))

    def _part(self, term: Expr, values: _Values) -> Expr:
        if sort(term) == Sort.PROPOSITION:
            return self.statement(term, values)
        if sort(term) == Sort.SET:
            return mapped(term, lambda part: self._number(part, values))
        return self._number(term, values)

    def _number(self, term: Expr, values: _Values) -> Expr:
        entries = _flat(self.of(term, values))
        require(len(entries) == 1, "an array stands where only a number can")
        return entries[0]

    def of(self, term: Expr, values: _Values) -> Rows:
        """Return the rows of a term. `values` has those of the bound names."""
        spend(1)
        match term:
            case Var(name) if name in values:
                return values[name]
            case Var() | Apply():
                return self._letter(term, values)
            case Binder(op="grad"):
                return self._gradient(term, values)
            case Binder():
                return self._binder(term, values, self.of)
            case Call("if", (test, *cases)):
                holds = self.statement(test, values)
                return _each(
                    lambda a, b: call("if", holds, a, b), *(self.of(x, values) for x in cases)
                )
            case Call("given" | "over" as op, (moment, *known)):
                parts = (
                    [self.statement(x, values)]
                    if sort(x) == Sort.PROPOSITION
                    else _flat(self.of(x, values))
                    for x in known
                )
                more = [x for part in parts for x in part]
                require(op == "given" or len(more) == 1, "an array cannot be a subscript here")
                return _each(lambda x: call(op, x, *more), self.of(moment, values))
            case Call("Pr" | "indicator" | "Var" | "Cov"):
                return [[mapped(term, lambda part: self._part(part, values))]]
            case Call(op, args):
                return _of_call(op, [self.of(arg, values) for arg in args])
        return [[term]]

    def _letter(self, term: Var | Apply, values: _Values) -> Rows:
        args = [_flat(self.of(arg, values)) for arg in children(term)]
        rows, columns = map(_size, self.shapes.declared.get(symbol(term), NUMBER))
        if isinstance(term, Var) and term not in self.shapes.declared:
            # As in `iid(x)`, which would say nothing of the names that stand for `x[i]` here.
            is_renamed = term in self._quadratics or self._letters(term, values)[2:]
            require(not is_renamed, "a sequence or a function cannot be evaluated as a whole")
        if isinstance(term, Apply) and Var(term.name) in self._quadratics:
            require(rows == columns == 1 and term.marks == "(", "this is no quadratic")
            a, b, c = _coefficients(Var(term.name))
            return [[a / 2 * _joined("+", (x**2 for x in args[0])) + b * args[0][0] + c]]

        def entry(name: str) -> Expr:
            if isinstance(term, Var):
                return Var(name)
            marks = (
                m + (m if m == "[" else ",") * (len(x) - 1)
                for m, x in zip(term.marks, args, strict=True)
            )
            return Apply(name, tuple(x for arg in args for x in arg), "".join(marks))

        if rows == columns == 1:
            return [[entry(term.name)]]
        return [[entry(entry_name(term.name, i, j)) for j in range(columns)] for i in range(rows)]

    def _new(self) -> Var:
        return Var(f"t{PART}{next(self._count)}")

    def _binder(self, binder: Binder, values: _Values, of: Callable[[Expr, _Values], Rows]) -> Rows:
        op, domain = binder.op, binder.domain
        require(op in (*_JOINTS, "mean", "integral"), f"{op} cannot be evaluated")
        picks = op in _JOINTS and any(getattr(t, "op", "") in _PICKING for t in walk(binder.body))
        if picks and isinstance(domain, Call) and domain.op == "range" and binder.where == TRUE:
            lo, hi = (_size(self._number(end, values)) for end in domain.args)
            require(lo <= hi, "the range is empty")
            parts = (of(at(binder, number(k))[0], values) for k in range(lo, hi + 1))
            return _each(lambda *terms: _joined(_JOINTS[op], terms), *parts)
        if isinstance(domain, Call) and domain.op == "space":
            require(op in ("forall", "exists", "sup", "inf"), "this cannot run over all arrays")
            (rows, columns), domain = map(_size, domain.args), REALS
        else:
            member = self.shapes.of(call("member", domain))
            require(set(map(_size, member)) == {1}, "a set of arrays cannot be evaluated")
            rows, columns, domain = 1, 1, self._part(domain, values)
        own: Rows = [[self._new() for _ in range(columns)] for _ in range(rows)]
        *outer, last = (name for x in _flat(own) for name in variables(x))
        inner = {**values, binder.index: own}
        where = self.statement(binder.where, inner)

        def around(body: Expr) -> Expr:
            whole: Expr = bind(op, last, domain, body, where)
            return reduce(lambda inside, x: bind(op, x, domain, inside), outer, whole)

        return _each(around, of(binder.body, inner))

    def _gradient(self, binder: Binder, values: _Values) -> Rows:
        point = self.of(binder.domain, values)

        def partial(i: int, j: int) -> Rows:
            t, moved = self._new(), [list(row) for row in point]
            moved[i][j] = t
            body = self.of(binder.body, {**values, binder.index: moved})
            return _each(lambda x: bind("diff", t.name, point[i][j], x + 0 * t), body)

        slopes = [[partial(i, j) for j in range(len(row))] for i, row in enumerate(point)]
        if len(_flat(point)) == 1:
            return slopes[0][0]
        if len(_flat(slopes[0][0])) == 1:
            return [[x[0][0] for x in row] for row in slopes]
        return [_flat(row[0]) for row in slopes]


def _of_call(op: str, args: list[Rows]) -> Rows:
    a, b = args[0], args[-1]
    spend(len(_flat(a)) * len(b[0]))
    match op:
        case "@":
            return [[_dot(row, column) for column in _transposed(b)] for row in a]
        case "transpose":
            return _transposed(a)
        case "inv":
            span, whole = range(len(a)), determinant(a)
            return [[cofactor(a, j, i) / whole for j in span] for i in span]
        case "matrix_power":
            return reduce(lambda x, y: _of_call("@", [x, y]), [a] * _size(b[0][0]))
        case "eye" | "ones":
            rows, columns = range(_size(a[0][0])), range(_size(b[0][0]))
            return [[ONE if op == "ones" or i == j else ZERO for j in columns] for i in rows]
        case "diag":
            return [[row[0] if i == j else ZERO for j in range(len(a))] for i, row in enumerate(a)]
        case "entry":
            return _of_call("column", [_of_call("row", args[:2]), b])
        case "row":
            return [[_chosen(column, b[0][0]) for column in _transposed(a)]]
        case "column":
            return [[_chosen(row, b[0][0])] for row in a]
        case "vstack":
            return [row for block in args for row in block]
        case "hstack":
            return _transposed([column for block in args for column in _transposed(block)])
        case _ if op in ARITY or op in ("hadamard", "E"):
            return _each(lambda *entries: call("*" if op == "hadamard" else op, *entries), *args)
    return [[_measure(op, a, b)]]


def _measure(op: str, a: Rows, b: Rows) -> Expr:
    match op:
        case "trace":
            return _joined("+", (row[i] for i, row in enumerate(a)))
        case "det":
            return determinant(a)
        case "inner":
            return _dot(_flat(a), _flat(b))
        case "norm" | "spectral_norm" if op == "norm" or 1 in (len(a), len(a[0])):
            return call("sqrt", _joined("+", (x**2 for x in _flat(a))))
        case "pnorm":
            sizes, p = [call("abs", x) for x in _flat(a)], b[0][0]
            if p == OO:
                return _joined("max", sizes)
            return _joined("+", (x**p for x in sizes)) ** (1 / p) + 0 * call("ln", p)
    raise ProofError(f"{op} cannot be evaluated")


def _coefficients(f: Expr) -> list[Expr]:
    """Return `a`, `b` and `c` in `a*norm(x)^2/2 + b*x[1] + c`."""
    require(isinstance(f, Var), "this is no quadratic")
    return [Var(f"{name}{PART}{letter}") for name in variables(f) for letter in "abc"]


def _of_quadratic(kind: str, f: Expr, constant: Expr) -> Expr:
    a, b, _ = _coefficients(f)
    if kind == "lipschitz":
        return conjunction((call("=", a, ZERO), call("<=", call("abs", b), constant)))
    return call("<=", call("abs", a), constant) if kind == "smooth" else call(">=", a, constant)


def _definite(op: str, a: Rows) -> Expr:
    """Return that a matrix is symmetric, with the signs of its principal minors."""
    span = range(len(a))
    tests = [call("=", a[j][i], a[i][j]) for i, j in combinations(span, 2)]
    for kept in (x for k in span for x in combinations(span, k + 1)) if op != "symmetric" else ():
        minor = determinant([[a[i][j] for j in kept] for i in kept])
        tests.append(call(">" if op == "pd" else ">=", minor, ZERO))
    return conjunction(tests)


def _name_of(key: object) -> object:
    return key[0] if isinstance(key, tuple) else getattr(key, "name", None)


def _size(term: Expr) -> int:
    """Return the value of a term that must be a small positive integer."""
    require((found := _value(term)) in range(1, MAX_SIZE + 1), "a size is out of range")
    return int(found)


def _value(size: Expr) -> Fraction:
    match size:
        case Num(x):
            return x
        case Call("+" | "-" | "*" as op, (a, b)):
            x, y = _value(a), _value(b)
            return x + y if op == "+" else x - y if op == "-" else x * y
    raise ProofError("a size is not a number")


def _chosen(entries: list[Expr], index: Expr) -> Expr:
    if isinstance(index, Num) and index.value in range(1, len(entries) + 1):
        return entries[int(index.value) - 1]
    found = 1 / ZERO
    for k, entry in enumerate(entries, 1):
        found = call("if", call("=", index, k), entry, found)
    return found


def _each(function: Callable[..., Expr], *arrays: Rows) -> Rows:
    """Apply a function at each place. A number has the same value at every place."""
    rows, columns = max(map(len, arrays)), max(len(a[0]) for a in arrays)
    spend(rows * columns)
    return [
        [function(*(a[i % len(a)][j % len(a[0])] for a in arrays)) for j in range(columns)]
        for i in range(rows)
    ]


def _flat(rows: Rows) -> list[Expr]:
    return [x for row in rows for x in row]


def _transposed(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=True)]


def _joined(op: str, terms: Iterable[Expr]) -> Expr:
    return reduce(lambda a, b: call(op, a, b), terms)


def _dot(first: Iterable[Expr], second: Iterable[Expr]) -> Expr:
    return _joined("+", (a * b for a, b in zip(first, second, strict=True)))
