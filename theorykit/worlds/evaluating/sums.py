"""Sums, products and series."""

from __future__ import annotations

import numpy as np

from theorykit.terms import OO, Binder, Call
from theorykit.worlds.evaluating.arithmetic import FUNCTIONS
from theorykit.worlds.evaluating.arrays import Array, along, snapped
from theorykit.worlds.evaluating.extrapolation import extrapolated
from theorykit.worlds.evaluating.scope import Meanings, Scope
from theorykit.worlds.evaluating.sets import is_infinite, opened, restricted, size_of, variable_of
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.symbols import is_name, symbol_of

#: The numbers of terms from whose sums a series is extrapolated, finely and coarsely.
_LENGTHS = np.array([20, 28, 40, 56, 80, 112, 160]), np.array([16, 24, 36, 54, 82, 124])


def _total(term: Binder, scope: Scope) -> Array:
    if is_infinite(term.domain) and variable_of(term, scope) is None:
        return _series(term, scope)
    inner, mask = opened(term, scope)
    body = inner.value(term.body)
    scope.world.work.spend(np.broadcast(mask, body).size, term)
    if term.op == "sum":
        return np.where(mask, body, 0).sum(0)
    return np.where(mask, body, 1).prod(0)


def _series(term: Binder, scope: Scope) -> Array:
    """Return the sum of a series, or NaN where its terms do not die away."""
    domain = term.domain
    if not (isinstance(domain, Call) and domain.op == "range" and domain.args[1] == OO):
        raise Unclear(Why.UNSUPPORTED, term)
    lengths = _LENGTHS[scope.world.is_shaken]
    first = np.ceil(snapped(scope.value(domain.args[0])))
    values = first + along(np.arange(lengths[-1]), scope.ndim)
    inner, mask = restricted(term, scope, values, np.array(True))
    body = inner.value(term.body)
    terms = np.where(mask, body if term.op == "sum" else np.log(body), 0)
    sizes = np.abs(terms)
    # A term may overflow, as x^k/k! does, long after the terms have ceased to matter.
    is_spent = sizes < 1e-18 * np.fmax.accumulate(sizes, 0)
    is_lost = ~np.isfinite(terms)
    is_over = np.logical_or.accumulate(is_lost & np.roll(is_spent, 1, 0) & (values > first), 0)
    terms, sizes = np.where(is_over, 0, terms), np.where(is_over, 0, sizes)
    sums, tail = terms.cumsum(0), sizes[-8:].max(0)
    slow = np.where(tail < 0.7 * sizes[lengths[1] : lengths[2]].max(0), 0, np.nan)
    slow = slow + extrapolated(1 / lengths, sums[lengths - 1])
    found = np.where(tail <= 1e-13 * sizes.max(0), sums[-1], slow)
    return found if term.op == "sum" else np.exp(found)


def _abs(term: Call, scope: Scope) -> Array:
    (arg,) = term.args
    is_set = is_name(arg) and symbol_of(arg) in scope.world.plan.roles.sets
    if is_set or getattr(arg, "op", "") in ("list", "range"):
        return size_of(arg, scope)
    return FUNCTIONS["abs"](scope.value(arg))


MEANINGS: Meanings = {"sum": _total, "prod": _total, "abs": _abs}
