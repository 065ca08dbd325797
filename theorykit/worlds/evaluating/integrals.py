"""Integrals, by the double-exponential rule on each piece between the kinks of the body."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from theorykit.terms import (
    OO,
    REALS,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    children,
    put,
    variables,
    walk,
)
from theorykit.worlds.evaluating import outcomes
from theorykit.worlds.evaluating.arrays import BASE, Array, along, constant, lifted
from theorykit.worlds.evaluating.draws import drawn
from theorykit.worlds.evaluating.scope import Scope
from theorykit.worlds.evaluating.sets import opened, restricted, variable_of
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.symbols import is_name, parts

_SPACINGS = 1 / 14, 1 / 11  # of the nodes on a half-line, finely and coarsely
_EXTENT = 4.0
_MAX_CUTS = 6
_NEGLIGIBLE = 1e-8  # as is the area of a piece on which only a tie at one end is not 0


def _integral(term: Binder, scope: Scope) -> Array:
    plan, variable = scope.world.plan, variable_of(term, scope)
    is_smooth = plan.variates.is_smooth(variable)
    if variable is not None and not is_smooth:
        inner, mask = opened(term, scope)
        widths = outcomes.width(variable, inner.bound[term.index], scope)
        return np.where(mask, widths * inner.value(term.body), 0).sum(0)
    if isinstance(term.domain, Call) and term.domain.op == "interval":
        lo, hi = map(scope.value, term.domain.args)
        sign = np.where(hi < lo, -1.0, np.where(hi == lo, 0.0, 1.0))
        return sign * _by_pieces(term, np.minimum(lo, hi), np.maximum(lo, hi), scope)
    is_unbounded = isinstance(term.domain, Var) and term.domain.name.endswith("_range")
    if term.domain == REALS or (is_unbounded and (is_smooth or not is_of_unknown(term, scope))):
        if variable is not None and scope.value(variable).shape[-2:] != (1, 1):
            raise Unclear(Why.UNSUPPORTED, term)
        return _by_pieces(term, constant(-np.inf), constant(np.inf), scope)
    if not is_name(term.domain):
        raise Unclear(Why.UNSUPPORTED, term)
    inner, mask = opened(term, scope)  # a set with a measure that is not known
    measure = drawn(scope, ("measure", "("), [inner.bound[term.index]], (1, 1), False)
    return np.where(mask, np.exp(0.5 * measure) * inner.value(term.body), 0).sum(0)


def is_of_unknown(term: Binder, scope: Scope) -> bool:
    """Return whether a body applies a function that is drawn at random to the index."""
    plan = scope.world.plan
    return any(
        any(
            plan.book.is_unknown(x) and "(" in x[1]
            for x in plan.book.closure(frozenset({part.symbol}))
        )
        for part in walk(term.body)
        if isinstance(part, Apply) and term.index in variables(part)
    )


def _by_pieces(term: Binder, lo: Array, hi: Array, scope: Scope) -> Array:
    """Return an integral, cut wherever a switch that is linear in the index changes sign."""
    switches = _switches(scope.world.plan.book.unfolded(term.body), term.index)
    if not switches:
        return _quadrature(term, lo, hi, scope, may_vanish=False)
    probe = scope.binding({term.index: along(np.array([0.375, 0.875]), scope.ndim)})
    cuts = []
    for switch in switches:
        first, second = lifted(probe.value(switch) + 0 * probe.bound[term.index], probe.ndim)
        cut = 0.375 - 0.5 * first / (second - first)
        cuts.append(np.clip(np.where(np.isfinite(cut), cut, 0), lo, hi))
    ends = [lo, *np.sort(np.stack(np.broadcast_arrays(*cuts)), 0), hi]
    pieces = [(a, b) for a, b in pairwise(ends) if (a != b).any()]
    areas = [_quadrature(term, a, b, scope, may_vanish=True) for a, b in pieces]
    is_missed = np.isinf(hi - lo) & (sum(map(np.abs, areas)) < _NEGLIGIBLE) & (scope.ndim == BASE)
    return np.where(is_missed, np.nan, sum(areas))


@lru_cache(256)
def _switches(body: Expr, index: str) -> list[Expr]:
    """Return terms in an index at whose zeros a body may have a jump or a kink."""
    found = [
        x for x in dict.fromkeys(_gaps(body)) if index in variables(x) and not isinstance(x, Apply)
    ]
    return found[:_MAX_CUTS]


def _gaps(term: Expr) -> Iterator[Expr]:
    match term:
        case Call("abs", (inside,)) | Apply("{sign}" | "sign" | "{sgn}", (inside,)):
            yield inside
        case Call("<" | "<=" | ">" | ">=" | "min" | "max", (a, b)):
            yield a - b
        case Call("in", (value, Call("interval", ends))):
            yield from (value - end for end in ends if end not in (OO, -OO))
    inside_gaps = [gap for part in parts(term) for gap in _gaps(part)]
    if not isinstance(term, Binder):
        yield from inside_gaps
        return
    # An inner integral has a kink where two of its own cuts or limits meet.
    own = Var(term.index)
    cuts = [x for x in children(term.domain) if x not in (OO, -OO)]
    cuts += [x for gap in inside_gaps if own in children(gap) for x in children(gap) if x != own]
    cuts = [x for x in cuts if term.index not in variables(x)]
    for gap in inside_gaps:
        is_own = term.index in variables(gap)
        yield from [put(gap, {term.index: x}) for x in cuts] if is_own else [gap]


def _quadrature(term: Binder, lo: Array, hi: Array, scope: Scope, may_vanish: bool) -> Array:
    """Return the integral of a smooth body, or NaN where the rule does not resolve it.

    On an infinite interval, a body that is 0 at every node may have a peak between them.
    """
    infinities = int(np.isinf(lo).any()) + int(np.isinf(hi).any())
    spacing = _SPACINGS[scope.world.is_shaken] * 2 ** (1 - infinities)
    count = int(_EXTENT / spacing)
    t = along(np.arange(-count, count + 1) * spacing, scope.ndim)
    u, du = np.pi / 2 * np.sinh(t), np.pi / 2 * np.cosh(t) * spacing
    if not infinities:
        near = (hi - lo) / (1 + np.exp(2 * np.abs(u)))
        points, widths = np.where(t < 0, lo + near, hi - near), (hi - lo) / 2 * du / np.cosh(u) ** 2
    elif infinities == 1:
        points, widths = np.where(np.isfinite(lo), lo + np.exp(u), hi - np.exp(u)), du * np.exp(u)
    else:
        points, widths = np.sinh(u), du * np.cosh(u)
    inner, mask = restricted(term, scope, points, np.array(True))
    terms = np.where(mask & (widths != 0), widths * inner.value(term.body), 0)
    scope.world.work.spend(terms.size, term)
    # Far out, a body may overflow or be 0*ln(0), after it has ceased to matter.
    is_lost = ~np.isfinite(terms)
    is_void = is_lost | (terms == 0)
    is_outer = np.logical_and.accumulate(is_void, 0)
    is_outer |= np.logical_and.accumulate(is_void[::-1], 0)[::-1]
    terms = np.where(is_outer, 0, terms)
    sizes = np.abs(terms)
    total = sizes.sum(0)
    is_edge = np.roll(is_lost, 1, 0) | np.roll(is_lost, -1, 0) | (np.abs(t) == t.max())
    is_resolved = ((sizes * is_edge).max(0) <= 1e-7 * total) & (sizes.max(0) <= 0.3 * total)
    is_resolved |= may_vanish & (total < _NEGLIGIBLE)
    is_resolved &= (total > 0) | ((may_vanish or not infinities) & ~is_lost.all(0))
    return np.where(is_resolved, terms.sum(0), np.nan)


MEANINGS = {"integral": _integral}
