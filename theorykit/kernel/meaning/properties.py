"""What it means for a function of a number to be convex, smooth or Lipschitz."""

from __future__ import annotations

from theorykit.errors import InputError
from theorykit.terms import (
    REALS,
    Apply,
    Call,
    Expr,
    Var,
    applying,
    bind,
    call,
    conjunction,
    fresh,
    variables,
)

PROPERTIES = ("convex", "strongly_convex", "smooth", "lipschitz")


def slope_of(function: str) -> str:
    """Return the name of the slope of a convex function's tangent."""
    return f"{function}_slope"


def written_out(said: Call, bound: frozenset[str], differentiated: frozenset[str]) -> Expr:
    """Return one of the `PROPERTIES` as inequalities at every two points.

    The tangent of a convex function is its derivative, if it is among those `differentiated`.
    """
    f, c = said.args[0], said.args[-1]
    if not isinstance(f, Var):
        raise InputError(f"{said.op} takes the name of a function, as f is in f(x)")
    x, y = (Var(fresh(name, variables(said))) for name in "xy")
    fx, fy = Apply(f.name, (x,), "("), Apply(f.name, (y,), "(")
    dx, dy = (bind("diff", x.name, point, fx) for point in (x, y))
    tangent = Apply(slope_of(f.name), *(((f, x), "[(") if f.name in bound else ((x,), "(")))
    slopes: list[Expr] = [tangent, *([dx] if f.name in differentiated else [])]
    parabola, distance = c / 2 * (y - x) ** 2, call("abs", y - x)
    match said.op:
        case "convex":
            parts = [call(">=", fy, fx + slope * (y - x)) for slope in slopes]
        case "strongly_convex":
            parts = [call(">=", fy, fx + slope * (y - x) + parabola) for slope in slopes]
            z = Var(fresh("z", variables(said)))
            is_least = bind("forall", z.name, REALS, call("<=", fx, Apply(f.name, (z,), "(")))
            parts.append(call("implies", is_least, call(">=", fy, fx + parabola)))
        case "smooth":  # the last two follow from the first
            parts = [
                call("<=", call("abs", dy - dx), c * distance),
                call("<=", fy, fx + dx * (y - x) + parabola),
                call(">=", fy, fx + dx * (y - x) - parabola),
            ]
        case _:
            parts = [call("<=", call("abs", fy - fx), c * distance)]
    parts = [applying(part, f.name) if f.name in bound else part for part in parts]
    return conjunction(
        bind("forall", x.name, REALS, bind("forall", y.name, REALS, p)) for p in parts
    )
