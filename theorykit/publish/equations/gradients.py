"""States the gradient of a formula, once the prover has proved it."""

from __future__ import annotations

from contextlib import suppress

from theorykit.errors import InputError
from theorykit.formula.formula import Formula
from theorykit.prover.prove import prove
from theorykit.publish.tracing.naming import Written
from theorykit.publish.tracing.tidying import tidied
from theorykit.terms import ONE, Expr, IsInt, Node, Rel, Var, bind
from theorykit.terms.shapes import Shapes


def proved_gradient(name: str, value: Written, slope: Written, variable: str) -> Formula:
    """Return `grad(name, variable) = ...`, which holds wherever both its sides are defined."""
    is_array = bool(dict(value.axes)[variable])

    def of(body: Expr) -> Expr:
        return slope.part_of(bind("grad" if is_array else "diff", variable, Var(variable), body))

    right = tidied(slope.term, Shapes(value.declarations))
    given: list[Node] = list(value.declarations)
    for index, size in zip(slope.indices, slope.shape, strict=False):
        given += (
            [] if size == ONE else [Rel(ONE, "<=", index), Rel(index, "<=", size), IsInt(index)]
        )
    statement = Formula(Rel(of(Var(name)), "=", right))
    with suppress(InputError):  # the kernel has no laws for some operator
        if prove(Rel(of(value.term), "=", right), given, where_defined=True):
            return statement
    raise InputError(
        f"the chain rule suggests {statement}, but that could not be proved; "
        "leave the gradient out, or ask for that of a smooth part of the function"
    )
