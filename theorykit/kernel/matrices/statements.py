"""Checks the statements of a claim about arrays, and writes out what their names stand for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from theorykit.errors import InputError
from theorykit.kernel.binders.functions import KNOWN, is_call
from theorykit.kernel.effort import spend
from theorykit.kernel.matrices.facts import said
from theorykit.kernel.matrices.moving import Moving
from theorykit.kernel.matrices.symbols import is_reserved
from theorykit.kernel.meaning.dependence import fixed_by
from theorykit.kernel.meaning.names import Definitions, with_sequences
from theorykit.kernel.meaning.randomness import declared_random
from theorykit.kernel.sequent import symbols
from theorykit.terms import (
    APPLIED,
    REALS,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Num,
    Var,
    at,
    bind,
    call,
    children,
    conjunction,
    conjuncts,
    fresh,
    mapped,
    variables,
    walk,
)
from theorykit.terms.operators import MATRIX_OPERATORS
from theorykit.terms.shapes import (
    NUMBER,
    ShapeError,
    Shapes,
    Signatures,
    declarations,
    symbol,
)

#: A claim with nothing of arrays but norms and inner products is about any inner product space.
_SHOWING = MATRIX_OPERATORS - {"norm", "inner"} | {"grad"}
#: An undeclared name in one of these was hardly meant for a number.
_OF_ARRAYS = frozenset({"@", "transpose", "inv", "trace", "det", "inner", "norm", "pnorm", "rank"})
_OF_ARRAYS |= {"spectral_norm", "symmetric", "psd", "pd", "invertible", "hadamard", "diag"}


def has_arrays(statements: Iterable[Expr]) -> bool:
    """Return whether some statements declare a vector or a matrix, or work with one."""
    return any(getattr(t, "op", "") in _SHOWING for x in statements for t in walk(x))


@dataclass(frozen=True)
class MatrixGoal:
    """A claim to be shown true, and unless `where_defined` also defined. Outcomes are explicit."""

    given: tuple[Expr, ...]
    claim: Expr
    where_defined: bool

    @cached_property
    def shapes(self) -> Shapes:
        """What the hypotheses declare."""
        return Shapes(self.given)

    def opened(self) -> MatrixGoal:
        """Return the goal with the claim's outer `forall` and `implies` made into hypotheses."""
        match self.claim:
            case Binder(op="forall") as general:
                taken = symbols(general).union(*map(symbols, self.given))
                x, shape = Var(fresh(general.index, taken)), self.shapes.of_index(general)
                claim, where = at(general, x)
                more = [call("matrix", x, *shape)] * (shape != NUMBER)
                more += [call("in", x, general.domain), where]
            case Call("implies", (first, claim)):
                more = [first]
            case _:
                return self
        # What is assumed is taken to be defined, so it must have nothing to show for that.
        if not self.where_defined and not all(map(_is_total, more)):
            return self
        return MatrixGoal((*self.given, *more), claim, self.where_defined).opened()


def _is_total(statement: Expr) -> bool:
    ops = {getattr(term, "op", "") for term in walk(statement)}
    return ops <= {"", "true", "in", "matrix", "space", "reals", "outcomes", "law"}


def is_declaration(statement: Expr) -> bool:
    """Return whether a statement gives a shape, and says nothing else."""
    while isinstance(statement, Binder) and statement.op == "forall":
        statement = statement.body
    return isinstance(statement, Call) and statement.op in ("matrix", "vector")


@dataclass(frozen=True)
class Written:
    """A claim and its hypotheses, one for one, with the declarations taken out of them."""

    claim: Expr
    given: tuple[Expr, ...]
    declared: tuple[Expr, ...]
    #: The places of the definitions that have been written into the other statements.
    unfolded: frozenset[int]
    #: Each name that has become a function of the variable of a gradient or a total.
    tied: frozenset[tuple[str, str]]
    #: Whether every model of these statements is one of them as they were given.
    is_faithful: bool


def written_out(claim: Expr, given: Sequence[Expr]) -> Written:
    """Return some statements with their definitions written out. Raises `InputError`."""
    if taken := [x for s in (claim, *given) for x in symbols(s) if is_reserved(x)]:
        raise InputError(f"the name {min(taken)} is reserved; choose another")
    fixings = {k: x for k, x in enumerate(given) if fixed_by(x)}
    given = [TRUE if k in fixings else x for k, x in enumerate(given)]
    claim, *given = with_sequences([_marked(x) for x in (claim, *given)])
    random = declared_random((claim, *given))
    declared = tuple(x for statement in given for x in _declared(statement, random))
    checker, shapes = _Checker(), Shapes(declared)
    claim, *given = (checker.of(x, shapes) for x in (claim, *map(_without_declarations, given)))
    definitions = Definitions([_as_definition(x, shapes) for x in given], random)
    kept = (TRUE if k in definitions.places else x for k, x in enumerate(given))
    claim, *given = map(definitions.unfolded, (claim, *kept))
    count = len(given)
    moving = Moving((claim, *(fixings.get(k, x) for k, x in enumerate(given)), *declared))
    if moving.unshown:
        x = min(moving.unshown)
        raise InputError(f"a derivative in {x} does not show {x}; write it out")
    claim, *given = moving.statements
    # Nothing is left to link a defined function with what else is said of its name.
    defined = {name for name, _ in definitions.functions}
    is_linked = all(defined.isdisjoint(variables(x)) for x in moving.statements)
    return Written(
        claim,
        tuple(given[:count]),
        tuple(given[count:]),
        frozenset(definitions.used | moving.used),
        frozenset(moving.tied),
        is_linked and moving.is_faithful,
    )


def _marked(term: Expr, bound: frozenset[str] = frozenset()) -> Expr:
    """Return a statement with `convex(f)` and its like in the form that the facts cite."""
    match term:
        case Call("convex" | "strongly_convex" | "smooth" | "lipschitz" as op, (f, *constant)):
            if not isinstance(f, Var | Apply) or f.name in bound:
                raise InputError(f"{op} takes the name of one function, such as f or f[i]")
            return said(op if constant else "strongly_convex", f, (*constant, ZERO)[0])
        case Binder():
            bound |= {term.index}
    return mapped(term, lambda part: _marked(part, bound))


def _declared(statement: Expr, random: frozenset[str]) -> Iterator[Expr]:
    for name, shape in declarations([statement]):
        own = frozenset[str]() if isinstance(name, Var) else variables(name)
        for size in shape:
            is_fixed = variables(size) <= variables(statement) - own - random
            if not (is_fixed and all(map(_is_count, walk(size)))):
                raise ShapeError(size, "a dimension must be a whole number or a fixed letter")
        if isinstance(name, Apply) and name.name == APPLIED:
            raise ShapeError(name, "a function that runs over a set must give numbers")
        yield call("matrix", name, *shape)


def _is_count(term: Expr) -> bool:
    if isinstance(term, Num):
        return term.value >= 1 and term.value.denominator == 1
    return isinstance(term, Var) or (isinstance(term, Call) and term.op in ("+", "-", "*"))


def _without_declarations(statement: Expr) -> Expr:
    match statement:
        case Call("matrix" | "vector"):
            return TRUE
        case Call("and"):
            return conjunction(map(_without_declarations, conjuncts(statement)))
        case Binder(op="forall") if any(declarations([statement])):
            body = _without_declarations(statement.body)
            return (
                body
                if body == TRUE
                else mapped(statement, lambda x: body if x is statement.body else x)
            )
    return statement


def _as_definition(statement: Expr, shapes: Shapes) -> Expr:
    """Return a statement about all arrays in the form in which `Definitions` looks for one."""
    match statement:
        case Binder(op="forall", domain=Call("space" | "reals")):
            body = _as_definition(statement.body, shapes)
            return bind("forall", statement.index, REALS, body, statement.where)
        case Call("=", (name, value)) if value == ZERO and symbol(name) in shapes.declared:
            return TRUE  # written in, it would lose its shape
    return statement


class _Checker:
    """Checks shapes, makes each derivative a gradient, and writes out covariance matrices."""

    def __init__(self) -> None:
        self._signatures = Signatures()

    def of(self, term: Expr, shapes: Shapes) -> Expr:
        spend(1)
        shape = shapes.of(term)
        self._signatures.check(term, shapes)
        match term:
            case Binder() if symbol(call("member", Var(term.index))) in shapes.declared:
                raise ShapeError(term, "a set of arrays cannot be an index; write S[i] for each i")
            case Apply(args=(x,)) if is_call(term, *KNOWN) and shapes.of(x) != shape:
                raise ShapeError(term, "this function takes a number")
            case Binder():
                body, where = (self.of(x, shapes.inside(term)) for x in (term.body, term.where))
                op = "grad" if term.op == "diff" else term.op
                return bind(op, term.index, self.of(term.domain, shapes), body, where)
            case Call("matrix" | "vector", (name, *_)):
                if shapes.of(name) != Shapes([term]).of(name):
                    raise ShapeError(term, "a shape can only be given as a hypothesis")
                return TRUE
            case Call(op, args) if op in _OF_ARRAYS:
                for arg in args[: 1 if op == "pnorm" else 2]:
                    if symbols(arg) and not _shows_array(arg, shapes):
                        remedy = "declare it, as in matrix(A, m, n) or vector(v, n)"
                        raise ShapeError(arg, f"this has no shape; {remedy}")
            case Call("Var" | "Cov" | "given" | "over") if shape != NUMBER:
                if (moment := _covariance(term)) != term:
                    return self.of(moment, shapes)
        return mapped(term, lambda part: self.of(part, shapes))


def _shows_array(term: Expr, shapes: Shapes) -> bool:
    if isinstance(term, Binder):
        return shapes.of(term) != NUMBER or _shows_array(term.body, shapes.inside(term))
    is_array = shapes.of(term) != NUMBER or symbol(term) in shapes.declared
    parts = () if isinstance(term, Apply) else children(term)
    return is_array or any(_shows_array(part, shapes) for part in parts)


def _covariance(term: Expr) -> Expr:
    """Return `Cov[x, y]` as the mean of an outer product, under the same conditions."""
    around: list[Call] = []
    moment = term
    while isinstance(moment, Call) and moment.op in ("given", "over"):
        around.append(moment)
        moment = moment.args[0]

    def mean(body: Expr) -> Expr:
        found = call("E", body)
        for outer in reversed(around):
            found = Call(outer.op, (found, *outer.args[1:]))
        return found

    if not (isinstance(moment, Call) and moment.op in ("Var", "Cov")):
        return term
    first, last = (x - mean(x) for x in (moment.args[0], moment.args[-1]))
    return mean(call("@", first, call("transpose", last)))
