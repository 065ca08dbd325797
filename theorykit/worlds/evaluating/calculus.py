"""Derivatives and limits, each by a fixed rule. A shaken world uses a coarser one."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from theorykit.terms import OO, Apply, Binder, Call, Expr, Var, variables
from theorykit.worlds.evaluating.arrays import ENTRIES, Array, along, same, whole
from theorykit.worlds.evaluating.extrapolation import extrapolated
from theorykit.worlds.evaluating.scope import Scope
from theorykit.worlds.evaluating.sets import restricted
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.symbols import is_name, symbol_of

#: The central difference of order six.
_OFFSETS = np.array([-3.0, -2, -1, 1, 2, 3])
_FACTORS = np.array([45.0, -9, 1]) / 60
_STEPS = 0.004, 0.0055


def _derivative(term: Binder, scope: Scope) -> Array:
    point = scope.value(term.domain)
    rows, columns = point.shape[-2:]
    size = np.abs(point).max(ENTRIES, keepdims=True)
    step = _STEPS[scope.world.is_shaken] * np.where(size == 0, 0.5, np.minimum(size, 1 + size / 8))
    key = ("derivative", term.index, term.domain, term.index in variables(term.body))
    if key not in scope.inner:
        units = np.eye(rows * columns).reshape(-1, *(1,) * (scope.ndim - 2), rows, columns)
        shifts = (along(_OFFSETS, units.ndim) * units).reshape(-1, *units.shape[1:]) * step
        scope.inner[key] = _shifted(term, shifts, scope), step
    values = scope.inner[key][0].value(term.body)
    if values.ndim <= scope.ndim:
        is_bare = is_name(term.body) and "(" not in symbol_of(term.body)[1]
        if is_bare and not scope.world.plan.book.definitions_behind(term.body):
            raise Unclear(Why.NO_VALUE, term)  # it depends on the variable in a way not known
        values = values + along(np.zeros(len(_OFFSETS) * rows * columns), scope.ndim)
    values = values.reshape(len(_OFFSETS), rows * columns, *values.shape[1:])
    slopes = (along(_FACTORS, values.ndim - 1) * (values[3:] - values[2::-1])).sum(0) / step
    if rows * columns == 1:
        return slopes[0]
    slopes = np.moveaxis(slopes[..., 0], 0, -1)
    return slopes.reshape(*slopes.shape[:-2], rows, columns) if slopes.shape[-2] == 1 else slopes


def _shifted(term: Binder, shifts: Array, scope: Scope) -> Scope:
    """Return a scope in which a derivative's variable is shifted. Definitions move with it."""
    index, point = term.index, term.domain
    is_shown, points = index in variables(term.body), scope.value(point) + shifts
    if index in scope.bound or (is_shown and point != Var(index)):
        return scope.binding({index: points})
    is_part = isinstance(point, Apply) or getattr(point, "op", "") in ("entry", "row", "column")
    if is_shown or not is_part:
        return scope.moving((index, ""), lambda *_: points, points)
    return _moved(point, shifts, scope)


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
        return value + change

    return scope.moving(symbol_of(part), move, shift)


def _limit(term: Binder, scope: Scope) -> Array:
    """Return a limit, extrapolated from each side on which the body has a value."""
    steps = 0.5 ** np.arange(6) if scope.world.is_shaken else 0.45 * 0.55 ** np.arange(7)
    if term.domain in (OO, -OO):
        far = np.rint(4 / steps) * 2 + np.arange(len(steps)) % 2  # (-1)^n has no limit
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


MEANINGS = {"diff": _derivative, "grad": _derivative, "limit": _limit}
