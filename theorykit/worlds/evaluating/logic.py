"""Comparisons, connectives and cases."""

from __future__ import annotations

import numpy as np

from theorykit.terms import Binder, Call
from theorykit.worlds.evaluating.arrays import Array, close, constant, lifted, same, truth
from theorykit.worlds.evaluating.scope import Meanings, Scope
from theorykit.worlds.evaluating.sets import contains, members, opened


def _compare(term: Call, scope: Scope) -> Array:
    a, b = map(scope.value, term.args)
    if term.op in ("=", "!="):
        return truth(same(a, b) == (term.op == "="), a, b)
    a, b = (a, b) if term.op[0] == "<" else (b, a)
    is_tie = close(a, b)
    if scope.world.is_shaken:  # a narrower tie shows up those that only come of tiny values
        size = np.abs(a) + np.abs(b)
        is_tie = np.abs(a - b) <= 1e-12 * size
        a = np.where(((size > 0) & (size < 1e-250)) | np.isnan(a - b), np.nan, a)
        is_tie &= np.isfinite(size)
    return truth((a < b) | is_tie if term.op[1:] else (a < b) & ~is_tie, a, b)


def _truth(term: Call, place: int, scope: Scope) -> Array:
    return np.rint(scope.value(term.args[place]))


def _connect(term: Call, scope: Scope) -> Array:
    a = _truth(term, 0, scope)
    if term.op == "and" and not a.any():
        return a
    b = _truth(term, 1, scope)
    if term.op == "iff":
        return 1 - np.abs(a - b)
    a = 1 - a if term.op == "implies" else a
    decisive = 0.0 if term.op == "and" else 1.0
    return np.where((a == decisive) | (b == decisive), decisive, np.maximum(a, b))


def _cases(term: Call, scope: Scope) -> Array:
    condition = _truth(term, 0, scope)
    a, b = map(scope.value, term.args[1:])
    return np.where(condition == 1, a, np.where(condition == 0, b, np.nan))


def _subset(term: Call, scope: Scope) -> Array:
    values, mask = members(term.args[0], scope)
    inside = contains(term.args[1], values, scope.binding({"": values})) > 0.5
    return truth((inside | ~mask).all(0))


def _quantify(term: Binder, scope: Scope) -> Array:
    """A quantifier passes over the values at which its body is not defined."""
    inner, mask = opened(term, scope)
    body = lifted(np.rint(inner.value(term.body)), inner.ndim)
    is_witness = (mask & (body == (term.op == "exists"))).any(0)
    is_lost = (mask & np.isnan(body)).any(0) & ~(mask & ~np.isnan(body)).any(0)
    return np.where(is_lost, np.nan, is_witness == (term.op == "exists"))


MEANINGS: Meanings = {
    **dict.fromkeys(["=", "!=", "<", "<=", ">", ">="], _compare),
    **dict.fromkeys(["and", "or", "implies", "iff"], _connect),
    **dict.fromkeys(["forall", "exists"], _quantify),
    "true": lambda term, scope: constant(1),
    "not": lambda term, scope: 1 - _truth(term, 0, scope),
    "indicator": lambda term, scope: _truth(term, 0, scope),
    "event": lambda term, scope: truth((x := scope.value(term.args[0])) > 0, x),
    "if": _cases,
    "in": lambda term, scope: contains(term.args[1], scope.value(term.args[0]), scope),
    "subset": _subset,
}
