"""Functions that are convex, smooth, Lipschitz or monotone: how to draw one, and to tell one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import prod

import numpy as np

from theorykit.terms import ONE, REALS, Apply, Binder, Call, Expr, Var, at, bind, call, walk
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
    stated = {
        kind: scope.value(x) for kind, x in scope.world.plan.book.properties[symbol[0]].items()
    }
    count = symbol[1].count("[")
    point = flattened(args[count:])
    size = point.shape[-1]
    own = (symbol[0] + " ridges", "[" * count)
    raw = drawn(scope, own, args[:count], (size + 4, _RIDGES), False)
    shifts, shares, kinds, extra, directions = np.split(raw, [1, 2, 3, 4], -2)
    best = stated.get("argmin", stated.get("argmax"))
    point = point - flattened([best]) if best is not None else point
    units = directions / np.sqrt((directions**2).sum(-2, keepdims=True))
    ridges = _ridges(
        point @ (np.abs(units) if "monotone" in stated else units), shifts, kinds, stated
    )
    shares = np.exp(np.clip(1.5 * shares, -30, 30))
    parts = ridges * shares / shares.sum(-1, keepdims=True)
    floor = stated.get("strongly_convex", constant(0))
    limits = [stated["smooth"] - floor] if "smooth" in stated else []
    limits += [stated["lipschitz"]] if "lipschitz" in stated else []
    if limits:
        height = np.minimum(limits[0], limits[-1]) * uniform(2 * extra[..., :1] + 1)
        height = np.where(height >= 0, height, np.nan)
    else:
        height = np.exp(np.clip(extra[..., :1], -30, 30))
    if shape != (1, 1):  # each ridge points its own way, with length 1
        ways = drawn(
            scope, (symbol[0] + " ways", "[" * count), args[:count], (_RIDGES, prod(shape)), False
        )
        found = (
            height * parts @ (ways / np.sqrt((ways**2).sum(-1, keepdims=True))) + ways[..., :1, :]
        )
        return found.reshape(*found.shape[:-2], *shape)
    found = extra[..., 1:2] + height * parts.sum(-1, keepdims=True)
    if "strongly_convex" in stated:
        found = found + floor / 2 * (point * point).sum(-1, keepdims=True)
    if best is None and stated.keys().isdisjoint({"lipschitz", "monotone"}):
        found = found + point @ directions[..., :1]
    return found


def _ridges(z: Array, shifts: Array, kinds: Array, stated: Mapping[str, Array]) -> Array:
    """Return each ridge at its own coordinate. If an optimum is stated, each has it at 0."""
    is_convex = "convex" in stated or "strongly_convex" in stated
    bend = stated.get("convex", constant(1)) if is_convex else np.sign(kinds)
    if "monotone" in stated:
        return bend * np.logaddexp(bend * stated["monotone"] * (z + shifts), 0)
    ridges = np.logaddexp(z + shifts, -z - shifts)
    is_odd = np.arange(_RIDGES) % 2 == 1
    if stated.keys().isdisjoint({"argmin", "argmax"}):
        return bend * (ridges if "lipschitz" in stated else np.where(is_odd, z * z / 2, ridges))
    ridges = ridges - np.logaddexp(shifts, -shifts) - np.tanh(shifts) * z
    if "lipschitz" in stated:
        ridges = ridges / (1 + np.abs(np.tanh(shifts)))
    else:
        ridges = np.where(is_odd, z * z / 2, ridges)
    ridges = ridges if is_convex else np.where(kinds > 0, ridges, 1 - np.cos(z))
    return ridges if "argmin" in stated else -ridges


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
        if used is None:
            return constant(1)
        stated = plan.book.properties.get(name, {})
        is_drawn = plan.book.is_unknown(used.symbol) and stated.get(term.op) == (*constants, ONE)[0]
        if is_drawn and not {"lipschitz", "strongly_convex"} <= stated.keys():
            return constant(1)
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
