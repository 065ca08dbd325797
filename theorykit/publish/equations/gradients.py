"""States the gradient of a formula, once the prover has proved it."""

from __future__ import annotations

from contextlib import suppress

from theorykit.errors import InputError
from theorykit.formula.formula import Formula
from theorykit.prover.prove import prove
from theorykit.publish.tracing.naming import Written
from theorykit.publish.tracing.tidying import tidied
from theorykit.terms import (
    ONE,
    Call,
    Expr,
    IsInt,
    Node,
    Rel,
    Sum,
    Var,
    bind,
    call,
    fresh,
    mapped,
    variables,
)
from theorykit.terms.shapes import NUMBER, Shapes


def proved_gradient(name: str, value: Written, slope: Written, variable: str) -> Formula:
    """Return `grad(name, variable) = ...`, which holds wherever it is defined, but for kinks."""
    is_array = bool(dict(value.axes)[variable])

    def of(body: Expr) -> Expr:
        return slope.part_of(bind("grad" if is_array else "diff", variable, Var(variable), body))

    shapes = Shapes(value.declarations)
    right = tidied(slope.term, shapes)
    given: list[Node] = list(value.declarations)
    for index, size in zip(slope.indices, slope.shape, strict=False):
        given += (
            [] if size == ONE else [Rel(ONE, "<=", index), Rel(index, "<=", size), IsInt(index)]
        )
    statement = Formula(Rel(of(Var(name)), "=", value.with_subscripts(right)))
    claim = Rel(
        of(_by_roots(value.term, variable, shapes)), "=", _by_roots(right, variable, shapes)
    )
    with suppress(InputError):  # the kernel has no laws for some operator
        if prove(claim, given, where_defined=True):
            return statement
    raise InputError(
        f"the chain rule suggests {statement}, but that could not be proved; "
        "leave the gradient out, or ask for that of a smooth part of the function"
    )


def _by_roots(term: Expr, variable: str, shapes: Shapes) -> Expr:
    """Return a term that the kernel can differentiate, and that equals this one but at kinks.

    `abs(u)` is `sqrt(u^2)`. Where `u` is not 0, `1[u > 0]` is `(1 + u/abs(u))/2`. `max`, `min` and
    `if` follow from those.
    """

    def size(u: Expr) -> Expr:
        return call("sqrt", u**2)

    def step(test: Expr) -> Expr | None:
        match test:
            case Call("not", (opposite,)) if other := step(opposite):
                return 1 - other
            case Call(">" | ">=", (a, b)) | Call("<" | "<=", (b, a)) if variable in variables(test):
                return (1 + (a - b) / size(a - b)) / 2
        return None

    if variable not in variables(term):
        return term
    match term := mapped(term, lambda part: _by_roots(part, variable, shapes)):
        case Call("abs", (u,)) if shapes.of(u) == NUMBER:
            return size(u)
        case Call("pnorm", (v, p)) if p == ONE and shapes.of(v).columns == ONE:
            i = fresh("i", variables(v))
            return Sum(size(call("entry", v, Var(i), ONE)), i, ONE, shapes.of(v).rows)
        case Call("max", (a, b)):
            return (a + b + size(a - b)) / 2
        case Call("min", (a, b)):
            return (a + b - size(a - b)) / 2
        case Call("indicator", (test,)) if is_true := step(test):
            return is_true
        case Call("if", (test, a, b)) if is_true := step(test):
            return is_true * a + (1 - is_true) * b
    return term
