"""The hypotheses that are met by drawing a matrix or a function of a special form."""

from __future__ import annotations

from collections.abc import Collection

from theorykit.terms import (
    ONE,
    REALS,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    bind,
    call,
    put,
    variables,
)
from theorykit.terms.shapes import NUMBER, Shapes
from theorykit.worlds.planning.rules import Clause, is_everything
from theorykit.worlds.planning.symbols import SPECIAL, Symbol, is_name, symbol_of, symbols

FUNCTION_PROPERTIES = ("convex", "strongly_convex", "smooth", "lipschitz")


def matrix_form(statement: Expr) -> tuple[Symbol, str] | None:
    """Return the matrix that a statement says to be symmetric, orthogonal and so on, and which."""
    match statement:
        case Call("symmetric" | "psd" | "pd" as form, (Var() | Apply() as matrix,)):
            return symbol_of(matrix), form
        case Call("=", sides):
            for side, other in (sides, sides[::-1]):
                match side, other:
                    case Call("transpose", (a,)), b if a == b and is_name(a):
                        return symbol_of(a), "symmetric"
                    case Call("transpose", (a,)), Call("inv", (b,)) if a == b and is_name(a):
                        return symbol_of(a), "orthogonal"
                    case Call("@", (a, b)), Call("eye"):
                        for one, two in ((a, b), (b, a)):
                            if is_name(one) and two == Call("transpose", (one,)):
                                return symbol_of(one), "orthogonal"
                    case Call("@" | "matrix_power", (a, b)), c if a == c and is_name(a):
                        if b == a or getattr(b, "value", None) == 2:
                            return symbol_of(a), "idempotent"
    return None


def tabulated(clause: Clause, shapes: Shapes) -> Clause:
    """Return a clause that gives all the entries of a matrix as one that gives the matrix.

    Any other is returned as it is.
    """
    match clause:
        case Clause(Call("=", (Call("entry" | "row" | "column" as op, parts), value)), indices):
            matrix, *places = parts
        case _:
            return clause
    if not is_name(matrix) or clause.guard != TRUE or symbol_of(matrix) in symbols(value):
        return clause
    shape, domains = shapes.of(matrix), dict(indices)
    for axis, place in enumerate(places, op == "column"):
        span = call("range", 1, shape[axis])
        if place == shape[axis] == ONE:
            continue
        if not isinstance(place, Var) or place.name in variables(matrix):
            return clause
        domain = domains.pop(place.name, None)
        if domain is None or not (domain == span or is_everything(domain)):
            return clause
        unit = call(("column", "row")[axis], call("eye", shape[axis]), place)
        term = call("@", value, unit) if axis else call("@", unit, value)
        value = bind("sum", place.name, span, term)
    return Clause(call("=", matrix, value), tuple(domains.items()))


def integrated(clause: Clause, defined: Collection[Symbol]) -> Clause:
    """Return a clause that gives a function's derivative as one that gives the function.

    Any other is returned as it is.
    """
    match clause:
        case Clause(Call("=", sides), ((index, domain),), guard) if (
            domain == REALS and guard == TRUE
        ):
            for slope, value in (sides, sides[::-1]):
                match slope:
                    case Binder("diff", own, Var(point), Apply(f, (Var(x),), "(")):
                        is_free = (f, "(") not in {*defined, *symbols(value)}
                        if is_free and (x, point) == (own, index) and not is_name(value):
                            area = bind("integral", index, call("interval", 0, Var(index)), value)
                            whole = call(
                                "=", Apply(f, (Var(index),), "("), Var(f"{{{f} 0}}") + area
                            )
                            return Clause(whole, clause.indices)
    return clause


def inverses(clause: Clause, defined: Collection[Symbol], shapes: Shapes) -> list[Clause]:
    """Return definitions of two functions of a number, if a clause says that one undoes the other.

    They rise, and have four constants that are drawn at random.
    """
    match clause:
        case Clause(Call("=", (Apply(f, (Apply(g, (x,), "("),), "(") as both, y)), ((index, _),)):
            if not (x == y == Var(index) and f != g and shapes.of(both) == NUMBER):
                return []
        case _:
            return []
    f, g = sorted((f, g))
    if any((name, "(") in defined or (name, "(") in SPECIAL for name in (f, g)):
        return []
    a, b, c, d = (call("tanh", Var(f"{{{f} {k}}}")) for k in range(4))
    forth = (2 + a) * call("sinh", (x - b) / (3 + c)) + d
    back = (3 + c) * Apply("{arsinh}", ((x - d) / (2 + a),), "(") + b
    pairs = ((f, forth), (g, back))
    return [Clause(call("=", Apply(name, (x,), "("), y), ((index, REALS),)) for name, y in pairs]


def optimum(clause: Clause) -> tuple[Var, Binder] | None:
    """Return `a` and `argmin(f(x), x)` if a clause says that they are equal, or `f(a) <= f(x)`."""
    match clause:
        case Clause(Call("=", (Var() as name, Binder(op="argmin" | "argmax") as found)), ()):
            return name, found
        case Clause(Call("<=" | ">=" as sign, sides), ((index, domain),), guard):
            for (best, each), is_least in ((sides, sign == "<="), (sides[::-1], sign == ">=")):
                for point in map(Var, sorted(variables(best) - variables(each))):
                    if put(each, {index: point}) == best:
                        op = "argmin" if is_least else "argmax"
                        return point, bind(op, index, domain, each, guard)
    return None


def function_form(clause: Clause) -> tuple[str, str, Expr] | None:
    """Return the name of the function that a clause describes, the property and its constant.

    The constant of `convex` is -1 for a concave function, and that of `monotone` -1 for one that
    decreases.
    """
    indices = {Var(index) for index, _ in clause.indices}
    match clause.statement:
        case Call(op, (Var() | Apply() as f, *rest)) if op in FUNCTION_PROPERTIES:
            return f.name, op, rest[0] if rest else ONE
        case Call("convex", (Binder(body=Call("neg", (Apply() as f,))),)):
            return f.name, "convex", -ONE
        case Call("convex", (Call("neg", (Var() as f,)),)):
            return f.name, "convex", -ONE
        case Call("<" | "<=" | ">" | ">=" as op, (Binder(op="diff") as slope, bound)):
            sign = ONE if op[0] == ">" else -ONE
            if bound == ZERO and slope.domain in indices:
                match slope.body:
                    case Apply(name):
                        return name, "monotone", sign
                    case Binder(op="diff", body=Apply(name)):
                        return name, "convex", sign
        case Call("<" | "<=" | ">" | ">=" as op, (Apply(f, (x,)), Apply(g, (y,)))) if f == g:
            guard = clause.guard
            if {x, y} == indices and isinstance(guard, Call) and set(guard.args) == indices:
                is_rising = (guard.op[0] == op[0]) == (guard.args[0] == x)
                if guard.op[0] in "<>":
                    return f, "monotone", ONE if is_rising else -ONE
    return None
