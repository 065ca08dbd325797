"""Derivatives, integrals and limits, each by a fixed rule. A shaken world uses a coarser one."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from theorykit.terms import OO, REALS, Apply, Binder, Call, Expr, Var, variables, walk
from theorykit.worlds.evaluating import outcomes
from theorykit.worlds.evaluating.arrays import ENTRIES, Array, along, constant, lifted, same, whole
from theorykit.worlds.evaluating.draws import drawn
from theorykit.worlds.evaluating.extrapolation import extrapolated
from theorykit.worlds.evaluating.scope import Scope
from theorykit.worlds.evaluating.sets import opened, restricted, variable_of
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.symbols import is_name, symbol_of

#: The central difference of order six.
_OFFSETS = np.array([-3.0, -2, -1, 1, 2, 3])
_FACTORS = np.array([-1.0, 9, -45, 45, -9, 1]) / 60
_STEPS = 0.004, 0.0055
_NODES = 1 / 14, 1 / 11  # the spacing of the double-exponential rule
_EXTENT = 4.0


def _derivative(term: Binder, scope: Scope) -> Array:
    point = scope.value(term.domain)
    rows, columns = point.shape[-2:]
    size = np.abs(point).max(ENTRIES, keepdims=True)
    step = _STEPS[scope.world.is_shaken] * np.where(size == 0, 0.5, np.minimum(size, 1 + size / 8))
    units = np.eye(rows * columns).reshape(-1, *(1,) * (scope.ndim - 2), rows, columns)
    shifts = (along(_OFFSETS, units.ndim) * units).reshape(-1, *units.shape[1:]) * step
    values = varying(term, scope)(point + shifts)
    if values.ndim <= scope.ndim:
        if is_name(term.body) and not scope.world.plan.is_defined(symbol_of(term.body)):
            raise Unclear(Why.NO_VALUE, term)  # it depends on the variable in a way not known
        values = np.broadcast_to(
            lifted(values, scope.ndim), (len(shifts), *lifted(values, scope.ndim).shape)
        )
    values = values.reshape(len(_OFFSETS), rows * columns, *values.shape[1:])
    slopes = (along(_FACTORS[3:], values.ndim - 1) * (values[3:] - values[2::-1])).sum(0) / step
    if rows * columns == 1:
        return slopes[0]  # type: ignore[no-any-return]
    slopes = np.moveaxis(slopes[..., 0], 0, -1)
    return slopes.reshape(*slopes.shape[:-2], rows, columns) if slopes.shape[-2] == 1 else slopes


def varying(term: Binder, scope: Scope) -> Callable[[Array], Array]:
    """Return a binder's body as a function of its variable, with which definitions move."""
    index, point = term.index, term.domain
    is_shown = index in variables(term.body)
    if index in scope.bound or (is_shown and point != Var(index)):
        return lambda x: scope.binding({index: x}).value(term.body)
    is_part = isinstance(point, Apply) or getattr(point, "op", "") in ("entry", "row", "column")
    if is_shown or not is_part or term.op not in ("diff", "grad"):
        return lambda x: scope.moving((index, ""), lambda *_: x, x).value(term.body)
    return lambda x: _moved(point, x - scope.value(point), scope).value(term.body)


def _moved(part: Expr, shift: Array, scope: Scope) -> Scope:
    """Return a scope in which one term of a sequence, or a part of a matrix, is shifted."""
    if isinstance(part, Call) and part.op in ("entry", "row", "column"):
        matrix, *indices = part.args
        rows, columns = scope.value(matrix).shape[-2:]
        places = [np.arange(1, rows + 1)[:, None], np.arange(1, columns + 1)]
        for index, place in zip(indices, places[part.op == "column" :], strict=False):
            shift = shift * (whole(scope.value(index)) == place)
        return _moved(matrix, shift, scope)
    if isinstance(part, Var) and part.name in scope.bound:
        return scope.binding({part.name: scope.bound[part.name] + shift})
    if not is_name(part):
        raise Unclear(Why.UNSUPPORTED, part)
    own = [scope.value(x) for x in part.args] if isinstance(part, Apply) else []

    def move(args: Sequence[Array], value: Array) -> Array:
        change = shift
        for a, b in zip(args, own, strict=True):
            change = change * same(a, b)
        return value + change  # type: ignore[no-any-return]

    return scope.moving(symbol_of(part), move, shift)


def _integral(term: Binder, scope: Scope) -> Array:
    plan, variable = scope.world.plan, variable_of(term, scope)
    is_smooth = getattr(variable, "name", "") in plan.variates.smooth
    if variable is not None and not is_smooth:
        inner, mask = opened(term, scope)
        widths = outcomes.width(variable, inner.bound[term.index], scope)
        return np.where(mask, widths * inner.value(term.body), 0).sum(0)  # type: ignore[no-any-return]
    if isinstance(term.domain, Call) and term.domain.op == "interval":
        return _quadrature(term, *map(scope.value, term.domain.args), scope)
    is_unbounded = isinstance(term.domain, Var) and term.domain.name.endswith("_range")
    is_abstract = not is_smooth and is_of_unknown(term, scope)
    if term.domain == REALS or (is_unbounded and not is_abstract):
        if variable is not None and scope.value(variable).shape[-2:] != (1, 1):
            raise Unclear(Why.UNSUPPORTED, term)
        return _quadrature(term, constant(-np.inf), constant(np.inf), scope)
    if not is_name(term.domain):
        raise Unclear(Why.UNSUPPORTED, term)
    inner, mask = opened(term, scope)  # a set with a measure that is not known
    measure = drawn(scope, ("measure", "("), [inner.bound[term.index]], (1, 1), False)
    return np.where(mask, np.exp(0.5 * measure) * inner.value(term.body), 0).sum(0)  # type: ignore[no-any-return]


def is_of_unknown(term: Binder, scope: Scope) -> bool:
    """Return whether a body applies a function that is drawn at random to the index."""
    plan = scope.world.plan
    return any(
        any(plan.is_unknown(x) and "(" in x[1] for x in plan.closure(frozenset({part.symbol})))
        for part in walk(term.body)
        if isinstance(part, Apply) and term.index in variables(part)
    )


def _quadrature(term: Binder, lo: Array, hi: Array, scope: Scope) -> Array:
    """Return an integral by the double-exponential rule, or NaN where that does not resolve it."""
    sign = np.where(hi < lo, -1.0, np.where(hi == lo, 0.0, 1.0))
    lo, hi = np.minimum(lo, hi), np.maximum(lo, hi)
    spacing = _NODES[scope.world.is_shaken]
    is_finite = np.isfinite(lo) & np.isfinite(hi)
    spacing *= 2 if is_finite.all() else 1 if np.isfinite(np.minimum(-lo, hi)).all() else 0.5
    count = int(_EXTENT / spacing)
    t = along(np.arange(-count, count + 1) * spacing, scope.ndim)
    u, du = np.pi / 2 * np.sinh(t), np.pi / 2 * np.cosh(t) * spacing
    if is_finite.all():
        near = (hi - lo) / (1 + np.exp(2 * np.abs(u)))
        points, widths = np.where(t < 0, lo + near, hi - near), (hi - lo) / 2 * du / np.cosh(u) ** 2
    elif np.isfinite(lo).all() or np.isfinite(hi).all():
        points, widths = np.where(np.isfinite(lo), lo + np.exp(u), hi - np.exp(u)), du * np.exp(u)
    else:
        points, widths = np.sinh(u), du * np.cosh(u)
    inner, mask = restricted(term, scope, points, np.array(True))
    parts = np.where(mask, widths * inner.value(term.body), 0)
    # Far out, a body may overflow or be 0*ln(0), after it has ceased to matter.
    is_lost = ~np.isfinite(parts)
    is_outer = np.logical_and.accumulate(is_lost | (parts == 0), 0)
    is_outer |= np.logical_and.accumulate((is_lost | (parts == 0))[::-1], 0)[::-1]
    sizes = np.where(is_outer, 0, np.abs(parts))
    total = sizes.sum(0)
    is_edge = np.roll(is_lost, 1, 0) | np.roll(is_lost, -1, 0) | (np.abs(t) == t.max())
    is_resolved = ((sizes * is_edge).max(0) <= 1e-7 * total) & (sizes.max(0) <= 0.3 * total)
    is_resolved &= (total > 0) | (is_finite & ~is_lost.all(0))
    return np.where(is_resolved, sign * np.where(is_outer, 0, parts).sum(0), np.nan)


def _limit(term: Binder, scope: Scope) -> Array:
    """Return a limit, extrapolated from each side on which the body has a value."""
    steps = 0.5 ** np.arange(6) if scope.world.is_shaken else 0.45 * 0.55 ** np.arange(7)
    if term.domain in (OO, -OO):
        far = np.rint(4 / steps) * 2 + scope.world.is_shaken  # (-1)^n has no limit
        sides, steps = [along(far if term.domain == OO else -far, scope.ndim)], 1 / far
    else:
        sides = [scope.value(term.domain) + along(x * steps / 16, scope.ndim) for x in (1, -1)]
    limits = []
    for points in sides:
        inner, mask = restricted(term, scope, points, np.array(True))
        values = np.where(mask, inner.value(term.body), np.nan)
        is_settled = np.abs(values[-1] - values[-2]) <= 1e-11 * np.abs(values).max(0)
        is_slowing = np.abs(values[-1] - values[-2]) < 0.8 * np.abs(values[-2] - values[-3])
        found = np.where(is_slowing, extrapolated(steps, values), np.inf)
        limits.append(
            np.where(np.isnan(values[-1]), np.nan, np.where(is_settled, values[-1], found))
        )
    a, b = limits[0], limits[-1]
    found = np.where(np.abs(a - b) > 1e-4 * (1 + np.abs(a)), np.nan, np.where(np.isnan(a), b, a))
    return np.where(np.isinf(a) | np.isinf(b), np.nan, found)


MEANINGS = {"diff": _derivative, "grad": _derivative, "integral": _integral, "limit": _limit}
