"""The members of sets. A named set is a random part of a few values that all such sets share."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np

from theorykit.terms import OO, TRUE, Apply, Binder, Call, Expr, Var, call
from theorykit.worlds.evaluating.arrays import (
    ENTRIES,
    Array,
    along,
    constant,
    firsts,
    lifted,
    same,
    snapped,
    spread,
    truth,
    whole,
)
from theorykit.worlds.evaluating.draws import drawn, uniform
from theorykit.worlds.evaluating.matrices import dimension
from theorykit.worlds.evaluating.outcomes import values_of
from theorykit.worlds.evaluating.scope import Scope
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.symbols import is_name, is_subscript, symbol_of

#: Values along a new first axis, and which of them are members.
Members: TypeAlias = tuple[Array, Array]
_UNIVERSE = 5
_SAMPLES = 6  # of an infinite set, for a quantifier
_MAX_RANGE = 2100
_ALL = np.array(True)


def opened(binder: Binder, scope: Scope) -> tuple[Scope, Array]:
    """Return a scope in which a binder's index takes all its values, and which of them count."""
    variable = variable_of(binder, scope)
    is_sampled = binder.op in ("forall", "exists") and is_infinite(binder.domain)
    if is_sampled and (variable is None or scope.world.plan.variates.is_smooth(variable)):
        return restricted(binder, scope, *_samples(binder, scope))
    key = (binder.index, binder.domain, binder.where, variable)
    if key not in scope.inner:
        found = members(binder.domain, scope) if variable is None else values_of(variable, scope)
        scope.inner[key] = restricted(binder, scope, *found)
    return scope.inner[key]


def restricted(binder: Binder, scope: Scope, values: Array, mask: Array) -> tuple[Scope, Array]:
    """Return a scope in which an index has some values, and which of them meet its condition."""
    inner = scope.binding({binder.index: values})
    if binder.where != TRUE:
        mask = mask & (inner.value(binder.where) > 0.5)
    mask = lifted(mask, inner.ndim)
    return inner, spread(mask, (len(values), *mask.shape[1:]))


def variable_of(binder: Binder, scope: Scope) -> Expr | None:
    """Return the random variable over whose values a binder runs, if there is one."""
    if getattr(binder.domain, "op", "") in ("range", "list", "interval"):
        return None
    return scope.world.plan.variates.of_binder(binder)


def is_infinite(domain: Expr) -> bool:
    """Return whether a set has infinitely many members."""
    if not isinstance(domain, Call):
        return False
    is_endless = domain.op == "range" and (OO in domain.args or -OO in domain.args)
    return is_endless or domain.op in ("reals", "integers", "interval", "space")


def members(domain: Expr, scope: Scope) -> Members:
    """Return the members of a finite set."""
    match domain:
        case Call("range", (lo, hi)):
            first = np.ceil(snapped(scope.value(lo)))
            last = np.floor(snapped(scope.value(hi)))
            length = np.nanmax(last - first, initial=0) + 1
            if length > _MAX_RANGE:
                raise Unclear(Why.TOO_LARGE, domain)
            values = first + along(np.arange(length), scope.ndim)
            return values, ~(values > last)
        case Call("list", items):
            listed = np.broadcast_arrays(*(lifted(scope.value(x), scope.ndim) for x in items))
            return np.stack(listed), firsts(np.stack(listed))
        case Var() | Apply():
            return _named(domain, scope)
    raise Unclear(Why.UNSUPPORTED, domain)


def contains(domain: Expr, value: Array, scope: Scope) -> Array:
    """Return the proposition that a value is in a set."""
    match domain:
        case Call("reals" | "space"):
            return truth(constant(1), value)
        case Call("integers"):
            return truth(~np.isnan(whole(value)), value)
        case Call("range", ends):
            lo, hi = (snapped(scope.value(end)) for end in ends)
            return truth((lo <= whole(value)) & (whole(value) <= hi), value, lo, hi)
        case Call("interval", ends):
            lo, hi = map(scope.value, ends)
            return truth((lo < value) & (value < hi), value, lo, hi)
    values, mask = members(domain, scope)
    return truth((same(values, value) & mask).any(0), value)


def size_of(domain: Expr, scope: Scope) -> Array:
    """Return the number of members of a named set."""
    values, mask = members(domain, scope)
    return (mask * np.ones((len(values),) + (1,) * (values.ndim - 1))).sum(0)


def _named(domain: Var | Apply, scope: Scope) -> Members:
    world, symbol = scope.world, symbol_of(domain)
    plan = world.plan
    for rule in plan.book.rules.get(symbol, ()):
        if rule.kind == "=" and not symbol[1]:
            return members(rule.body, scope)
    if (variable := plan.variates.of_set(domain)) is not None:
        return values_of(variable, scope)
    shape = [dimension(x, scope) for x in plan.shapes.of(call("member", domain))]
    places = along(np.arange(1.0, max(_UNIVERSE, world.style.reach // 2) + 1), scope.ndim)
    if shape == [1, 1] and (plan.roles.is_index_set(symbol) or world.style.is_plain):
        values = places
    else:
        values = drawn(scope, ("member", "["), [places], tuple(shape)) + 1e-3 * places
    args = [scope.value(x) for x in domain.args] if isinstance(domain, Apply) else []
    if isinstance(domain, Var) and domain.name in scope.bound:
        args = [scope.bound[domain.name]]
    marks = "[" * (len(args) + 1)
    score = drawn(scope, (domain.name + " members", marks), [places, *args], (1, 1), False)
    allowed = _ALL
    for whole_set in plan.book.supersets.get(symbol, ()):
        if not is_name(whole_set):
            values, allowed = members(whole_set, scope)
            places = along(np.arange(1.0, len(values) + 1), scope.ndim)
            score = drawn(scope, (domain.name + " members", marks), [places, *args], (1, 1), False)
        else:
            values, inside = members(whole_set, scope)
            allowed = allowed & inside
    score = np.where(allowed, score, -np.inf)
    return values, (score > (0.7 if world.style.is_plain else -0.7)) | (score == score.max(0))


def _samples(binder: Binder, scope: Scope) -> Members:
    """Return a few members of an infinite set, for a quantifier to try."""
    domain = binder.domain
    assert isinstance(domain, Call)
    steps = along(np.arange(float(_SAMPLES)), scope.ndim)
    if domain.op == "range":
        lo, hi = map(scope.value, domain.args)
        return np.where(np.isinf(lo), np.minimum(hi, 3) - steps, np.ceil(snapped(lo)) + steps), _ALL
    if is_subscript(binder.index, binder.body) and domain.op in ("reals", "integers"):
        return steps[: scope.world.plan.space.slots or None] + 1, _ALL
    if domain.op == "integers":
        return np.concatenate([steps, -1 - steps[:3]]), _ALL
    shape = [dimension(x, scope) for x in domain.args] if domain.op == "space" else [1, 1]
    raw = drawn(scope, (f"{binder.index} samples", "["), [steps], tuple(shape), False)
    if domain.op != "interval":
        return raw * np.where(steps < 2, 0.4, 1.5), _ALL
    lo, hi = map(scope.value, domain.args)
    inside = np.where(np.isinf(hi), lo + np.abs(raw), lo + (hi - lo) * uniform(raw))
    return np.where(np.isinf(lo), np.where(np.isinf(hi), raw, hi - np.abs(raw)), inside), _ALL


def signature(domain: Expr, scope: Scope) -> Array:
    """Return a number that tells a set from others, for when it is compared or is an argument."""
    values, mask = members(domain, scope)
    marks = np.sin(1.7 * values + 0.3).sum(ENTRIES, keepdims=True)
    return np.where(mask, marks, 0).sum(0)


MEANINGS = {"list": signature, "range": signature}
