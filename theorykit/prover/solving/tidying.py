"""Short forms for the terms that `solve` prints. Most are SymPy's, and none is trusted."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from theorykit.errors import TheorykitError
from theorykit.formula.sympy import from_sympy, to_sympy
from theorykit.kernel.normal_form.ratio import constant, polynomial
from theorykit.prover.algebra.expressions import Form, assemble, size
from theorykit.prover.algebra.polynomials import content
from theorykit.terms import Call, Expr, Var, call, mapped, replace, walk


def tidy(expr: Expr) -> Expr:
    """The shortest of the forms that SymPy proposes; `-ln(a/b)` may become `ln(b/a)`."""
    return min(map(_upright, _forms(expr)), key=size)


def _upright(expr: Expr) -> Expr:
    """Return a term with minus signs taken into differences: `1 - a` for `-(a - 1)`."""
    expr = mapped(expr, _upright)
    match expr:
        case Call("neg", (inner,)):
            return _opposite(inner) or expr
        case Call("+", (Call("neg", (a,)), b)):
            return b - a
        case Call("*" | "/", (Call("neg", (a,)), b)) if other := _opposite(b):
            return Call(expr.op, (a, other))
    return expr


def _opposite(expr: Expr) -> Expr | None:
    """Return minus a term, if turning a difference round gives it."""
    match expr:
        case Call("-", (a, b)):
            return b - a
        case Call("*" | "/", (a, b)) if other := _opposite(a):
            return Call(expr.op, (other, b))
        case Call("*" | "/", (a, b)) if other := _opposite(b):
            return Call(expr.op, (a, other))
    return None


def _forms(expr: Expr) -> Iterator[Expr]:
    quotients = [t for t in walk(expr) if isinstance(t, Call) and t.op == "ln" and _is_quotient(t)]
    for log in (None, *quotients[:1]):
        turned = replace(expr, {log: -call("ln", 1 / log.args[0])}) if log else expr
        with suppress(TheorykitError):
            if isinstance(tree := from_sympy(to_sympy(turned)), Expr):
                yield tree
    yield expr


def _is_quotient(log: Call) -> bool:
    return isinstance(log.args[0], Call) and log.args[0].op == "/"


def drawn_out(expr: Expr, x: Var) -> Expr:
    """SymPy's attempt to draw the unknown out of a sum, taking it to be positive."""
    import sympy

    symbol = sympy.Dummy(positive=True)
    with suppress(TheorykitError):
        gathered = sympy.factor_terms(sympy.powsimp(to_sympy(expr).subs(to_sympy(x), symbol)))
        if isinstance(tree := from_sympy(gathered.subs(symbol, to_sympy(x))), Expr):
            return tree
    return expr


def collected(form: Form, expr: Expr) -> Expr:
    """An expression over one denominator, with like logarithms joined."""
    (ratio,) = form.settle(expr)
    c = constant(content(ratio.top))
    top = assemble(form.collected(polynomial(ratio.top) / c))
    return tidy(form.factored(c / polynomial(ratio.bottom)) * top)
