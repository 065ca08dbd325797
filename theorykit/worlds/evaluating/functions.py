"""Functions that are convex, smooth, Lipschitz or monotone: how to draw one, and to tell one."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from theorykit.terms import REALS, Apply, Binder, Call, Expr, Var, at, bind, call, walk
from theorykit.worlds.evaluating.arrays import Array, constant
from theorykit.worlds.evaluating.draws import drawn, flattened, uniform
from theorykit.worlds.evaluating.scope import Scope
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.properties import FUNCTION_PROPERTIES
from theorykit.worlds.planning.symbols import Symbol, is_name

_RIDGES = 6


def shaped(symbol: Symbol, args: Sequence[Array], shape: tuple[int, ...], scope: Scope) -> Array:
    """Return the value of a random function that has the stated properties.

    It is a mixture of ridges, each a function of one direction whose first two derivatives are at
    most 1 in size. Often one ridge has nearly all the weight, so that the constants are sharp.
    """
    if shape != (1, 1):
        raise Unclear(Why.UNSUPPORTED, Var(symbol[0]))
    stated = {kind: scope.value(x) for kind, x in scope.world.plan.properties[symbol[0]].items()}
    count = symbol[1].count("[")
    point = flattened(args[count:])
    size = point.shape[-1]
    raw = drawn(
        scope, (symbol[0] + " ridges", "[" * count), args[:count], (size + 4, _RIDGES), False
    )
    directions, (shifts, shares, kinds, extra) = raw[..., 4:, :], np.split(raw[..., :4, :], 4, -2)
    directions = directions / np.sqrt((directions**2).sum(-2, keepdims=True))
    z = point @ (np.abs(directions) if "monotone" in stated else directions) + shifts
    ridges = np.logaddexp(z, -z)
    if "monotone" in stated:
        bend = stated.get("convex", np.sign(kinds))
        ridges = bend * np.logaddexp(bend * stated["monotone"] * z, 0)
    else:
        if "lipschitz" not in stated:
            ridges = np.where(np.arange(_RIDGES) % 2, z * z / 2, ridges)
        is_convex = "convex" in stated or "strongly_convex" in stated
        ridges = ridges * (stated.get("convex", 1) if is_convex else np.sign(kinds))
    shares = np.exp(np.clip(1.5 * shares, -30, 30))
    mixture = (ridges * shares).sum(-1, keepdims=True) / shares.sum(-1, keepdims=True)
    floor = stated.get("strongly_convex", constant(0))
    limits = [stated["smooth"] - floor] if "smooth" in stated else []
    limits += [stated["lipschitz"]] if "lipschitz" in stated else []
    if limits:
        height = np.minimum(limits[0], limits[-1]) * uniform(2 * extra[..., :1] + 1)
        height = np.where(height >= 0, height, np.nan)
    else:
        height = np.exp(np.clip(extra[..., :1], -30, 30))
    found = extra[..., 1:2] + height * mixture + floor / 2 * (point * point).sum(-1, keepdims=True)
    if "strongly_convex" in stated:
        found = found + point @ raw[..., 4:, :1]
    return found  # type: ignore[no-any-return]


def _has_property(term: Call, scope: Scope) -> Array:
    """Try the inequality that defines a property, at a few pairs of points."""
    function, *constants = term.args
    plan = scope.world.plan
    x, y = Var("#x"), Var("#y")
    domain: Expr = REALS
    if isinstance(function, Binder):
        domain = function.domain

        def f(point: Expr) -> Expr:
            return at(function, point)[0]
    else:
        name = function.name if is_name(function) else ""
        statements = (plan.claim, *plan.given)
        uses = (t for s in statements for t in walk(s) if isinstance(t, Apply) and t.name == name)
        used = next((t for t in uses if "(" in t.marks), None)
        if used is None or (name in plan.properties and plan.is_unknown(used.symbol)):
            return constant(1 if name in plan.properties else np.nan)
        if used.marks != "(":
            raise Unclear(Why.UNSUPPORTED, term)
        domain = call("space", *plan.shapes.of(used.args[0]))

        def f(point: Expr) -> Expr:
            return Apply(name, (point,), "(")

    gap, bend = call("norm", x - y), f(x) + f(y) - 2 * f((x + y) / 2)
    inequality = {
        "convex": lambda: call(">=", bend + 1, 1),
        "strongly_convex": lambda: call(">=", bend, constants[0] * gap**2 / 4),
        "smooth": lambda: call("<=", call("abs", bend), constants[0] * gap**2 / 4),
        "lipschitz": lambda: call("<=", call("norm", f(x) - f(y)), constants[0] * gap),
    }[term.op]()
    return scope.value(bind("forall", x.name, domain, bind("forall", y.name, domain, inequality)))


MEANINGS = dict.fromkeys(FUNCTION_PROPERTIES, _has_property)
