"""The hypotheses that are met by drawing a matrix or a function of a special form."""

from __future__ import annotations

from theorykit.terms import ONE, ZERO, Apply, Binder, Call, Expr, Var, bind, put, variables
from theorykit.worlds.planning.rules import Clause
from theorykit.worlds.planning.symbols import Symbol, is_name, symbol_of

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
                        for a, b in ((a, b), (b, a)):  # noqa: B020
                            if is_name(a) and b == Call("transpose", (a,)):
                                return symbol_of(a), "orthogonal"
                    case Call("@" | "matrix_power", (a, b)), c if a == c and is_name(a):
                        if b == a or getattr(b, "value", None) == 2:
                            return symbol_of(a), "idempotent"
    return None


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
