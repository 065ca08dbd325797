"""Least and greatest values, and the points at which they are taken."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from theorykit.terms import TRUE, Apply, Binder, Call, Var, call, variables, walk
from theorykit.worlds.evaluating.arrays import Array, along, lifted, pick
from theorykit.worlds.evaluating.draws import drawn
from theorykit.worlds.evaluating.integrals import is_of_unknown
from theorykit.worlds.evaluating.matrices import dimension, spectral
from theorykit.worlds.evaluating.scope import Scope
from theorykit.worlds.evaluating.sets import is_infinite, opened, restricted, variable_of
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.symbols import symbols

#: The value to be made least, at points along a first axis. It is infinite where it has none.
_Cost = Callable[[Array], Array]
_STAND_INS = 4
_MAX_UNKNOWNS = 10


def _optimum(term: Binder, scope: Scope) -> Array:
    sign = 1.0 if term.op in ("inf", "argmin") else -1.0

    def costs(inner: Scope, mask: Array) -> Array:
        found = np.where(mask, sign * inner.value(term.body), np.inf)
        return np.where(np.isnan(found), np.inf, found)

    def cost(points: Array) -> Array:
        if term.index in variables(term.body):
            return costs(*restricted(term, scope, points, np.array(True)))
        moved = scope.moving((term.index, ""), lambda *_: points, points)
        return costs(*restricted(term, moved, points, np.array(True)))

    if is_searched(term, scope):
        points = _searched(term, cost, scope)[None]
        found = cost(points)
    elif is_infinite(term.domain) and variable_of(term, scope) is None:
        points = _stand_ins(term, scope)
        found = cost(points)
    else:
        inner, mask = opened(term, scope)
        points, found = inner.bound[term.index], costs(inner, mask)
    least = found.min(0)
    best = pick(points, found.argmin(0)) if term.op.startswith("arg") else sign * least
    return np.where(np.isfinite(least), best, np.nan)


def is_searched(term: Binder, scope: Scope) -> bool:
    """Return whether an optimum is sought among all real points, and not among a few."""
    domain, plan = term.domain, scope.world.plan
    name = domain.name if isinstance(domain, Var) and domain.name.endswith("_range") else ""
    if not (name or is_infinite(domain)) or variable_of(term, scope) is not None:
        return False
    if plan.roles.is_index_set((name, "")) or plan.book.is_defined((name, "")):
        return False
    applied = [x for x in walk(term.body) if isinstance(x, Apply) and term.index in variables(x)]
    if any("(" not in x.marks and plan.book.is_unknown(x.symbol) for x in applied):
        return False
    is_convex = all(
        "strongly_convex" in plan.book.properties.get(x.name, ())
        or "convex" in plan.book.properties.get(x.name, ())
        for x in applied
    )
    return is_convex or not is_of_unknown(term, scope)


def _shape(term: Binder, scope: Scope) -> tuple[int, ...]:
    shapes = scope.world.plan.shapes
    return tuple(dimension(x, scope) for x in shapes.of(call("member", term.domain)))


def _stand_ins(term: Binder, scope: Scope) -> Array:
    """Return a few points that stand for an infinite set: some random ones, and those named."""
    plan, shape = scope.world.plan, _shape(term, scope)
    places = along(np.arange(1.0, _STAND_INS + 1), scope.ndim)
    if getattr(term.domain, "op", "") in ("range", "integers", "interval"):
        raise Unclear(Why.UNSUPPORTED, term)
    points = list(drawn(scope, ("member", "["), [places], shape))
    functions = symbols(term.body)
    for arg in dict.fromkeys(x for (f, _), x in plan.uses.arguments if f in functions):
        if plan.book.closure(symbols(arg)).isdisjoint(x for x in functions if "(" in x[1]):
            value = scope.root.value(arg)
            points += [lifted(value, scope.ndim)] if value.shape[-2:] == shape else []
    return np.stack(np.broadcast_arrays(*points))


def _searched(term: Binder, cost: _Cost, scope: Scope) -> Array:
    domain, shape = term.domain, _shape(term, scope)
    if isinstance(domain, Call) and domain.op in ("range", "integers"):
        raise Unclear(Why.UNSUPPORTED, term)
    if shape == (1, 1):
        return _on_line(term, cost, scope)
    if term.where != TRUE or shape[0] * shape[1] > _MAX_UNKNOWNS:
        raise Unclear(Why.UNSUPPORTED, term)
    return _by_newton(cost, shape, scope)


def _on_line(term: Binder, cost: _Cost, scope: Scope) -> Array:
    """Return the best point of a wide grid, refined by ever finer grids around it."""
    ends = term.domain.args if isinstance(term.domain, Call) else ()
    lo, hi = (
        [scope.value(x) for x in ends]
        if getattr(term.domain, "op", "") == "interval"
        else (-np.inf, np.inf)
    )
    is_shaken = scope.world.is_shaken

    def placed(u: Array) -> Array:
        x = 0.05 * np.sinh(u)
        between = lo + (hi - lo) / (1 + np.exp(-2 * u))
        above, below = lo + np.exp(1.5 * u), hi - np.exp(1.5 * u)
        return np.where(
            np.isinf(lo), np.where(np.isinf(hi), x, below), np.where(np.isinf(hi), above, between)
        )

    reach = 12.0 if is_shaken else 14.0
    grid = along(np.linspace(-reach, reach, 75 if is_shaken else 97), scope.ndim)
    gap = float(grid.flat[1] - grid.flat[0])
    best = pick(grid, cost(placed(grid)).argmin(0))
    for _ in range(9):
        grid = np.clip(best + along(np.linspace(-gap, gap, 17), scope.ndim), -reach, reach)
        best, gap = pick(grid, cost(placed(grid)).argmin(0)), gap / 8
    is_far = (np.abs(best) > reach - 0.5) & np.isinf(np.where(best > 0, hi, lo))
    ahead, behind = cost(placed(np.stack([best, best * 0.9])))
    is_endless = is_far & (
        term.op.startswith("arg") | ~(behind - ahead < 1e-4 * (1 + np.abs(ahead)))
    )
    return np.where(is_endless, np.nan, placed(best))


def _by_newton(cost: _Cost, shape: tuple[int, ...], scope: Scope) -> Array:
    """Return a point where Newton's method comes to rest, or NaN."""
    size, ndim = shape[0] * shape[1], scope.ndim
    eye, step = np.eye(size), 2e-3 if scope.world.is_shaken else 1e-3
    pairs = (eye[:, None] + eye[None]).reshape(-1, size)
    stencil = np.vstack([np.zeros(size), eye, -eye, pairs, -pairs]) * step
    stencil = stencil.reshape(-1, *(1,) * (ndim - 2), *shape)
    lengths = along(np.array([1, 4, 0.5, 0.2, 0.05, 0.005, 0]), ndim)
    point = lifted(0.3 * scope.world.noise(("start", scope.world.is_shaken), *shape), ndim)
    move = point
    for _ in range(14):
        values = np.moveaxis(cost(point + stencil)[..., 0, 0], 0, -1)
        centre, up, down, plus, minus = np.split(values, np.cumsum([1, size, size, size**2]), -1)
        twice = (plus - minus)[..., :: size + 1]
        slope = ((8 * (up - down) - twice) / (12 * step))[..., None]
        bends = up + down - 2 * centre
        mixed = (plus + minus - 2 * centre).reshape(*up.shape, size)
        hessian = (mixed - bends[..., None] - bends[..., None, :]) / (2 * step**2)
        move = -spectral(hessian, lambda x: 1 / np.maximum(np.abs(x), 1e-6)) @ slope
        move = move.reshape(*move.shape[:-2], *shape)
        if not (np.abs(move) > 1e-8).any():
            break
        tried = point + lengths * np.nan_to_num(move)
        found = cost(tried)
        point = pick(tried, (found <= found.min(0) + 1e-13 * np.abs(found.min(0))).argmax(0))
    is_still = (np.abs(move) < 1e-6).all((-2, -1), keepdims=True)
    return np.where(is_still, point + move, np.nan)


MEANINGS = dict.fromkeys(["sup", "inf", "argmin", "argmax"], _optimum)
