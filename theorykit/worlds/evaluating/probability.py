"""Expectations, probabilities and densities, as sums over the outcomes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from theorykit.terms import (
    ONE,
    TRUE,
    Apply,
    Binder,
    Call,
    Expr,
    Sort,
    Var,
    at,
    call,
    children,
    conjunction,
    conjuncts,
    number,
    sort,
)
from theorykit.worlds.evaluating import outcomes
from theorykit.worlds.evaluating.arrays import (
    ENTRIES,
    OUTCOME,
    Array,
    along,
    close,
    constant,
    same,
    transposed,
    truth,
)
from theorykit.worlds.evaluating.draws import drawn
from theorykit.worlds.evaluating.matrices import dimension
from theorykit.worlds.evaluating.scope import Meanings, Scope
from theorykit.worlds.evaluating.sets import restricted, variable_of
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.symbols import assignments, is_name, symbol_of, symbols

_SUPPORT = 4  # values of a law that is known only by its name


def _average(term: Call, scope: Scope) -> Array:
    known: list[Expr] = []
    tag = None
    inner: Expr = term
    while isinstance(inner, Call) and inner.op in ("given", "over"):
        if inner.op == "over":
            tag = inner.args[1]
        else:
            known += inner.args[1:]
        inner = inner.args[0]
    if not (isinstance(inner, Call) and inner.op in ("E", "Var", "Cov", "Pr")):
        if known:
            raise Unclear(Why.UNSUPPORTED, term)
        return scope.value(inner)  # an expectation that is already written as a total
    mean = _mean(known, tag, scope)
    values = [scope.value(arg) for arg in inner.args]
    if inner.op in ("E", "Pr"):
        return mean(values[0])
    centred = [x - mean(x) for x in values]
    return mean(centred[0] @ transposed(centred[-1]))


def _mean(known: Sequence[Expr], tag: Expr | None, scope: Scope) -> Callable[[Array], Array]:
    """Return the function that averages a value, given some events and variables."""
    plan = scope.world.plan
    is_law = tag is not None and is_name(tag) and tag.name in plan.uses.laws
    weights = outcomes.weights(scope, tag if is_law else None)
    variates = []
    for condition in known:
        if sort(condition) == Sort.PROPOSITION:
            weights = weights * np.rint(scope.value(condition))
        elif (variable := _variable_at(condition, scope)) is not None:
            weights = weights * same(scope.value(variable), scope.value(condition))
        elif isinstance(condition, Var) and condition.name in scope.bound:
            raise Unclear(Why.UNSUPPORTED, condition)
        else:
            variates.append(scope.value(condition))
    if tag is not None and not is_law and plan.space.tags and not variates:
        return _partial(tag, weights, scope)
    if not variates:
        weights = weights / weights.sum(OUTCOME, keepdims=True)
        if not known:
            return lambda x: (weights * x).sum(OUTCOME, keepdims=True)
        return lambda x: np.where(weights == 0, 0, weights * x).sum(OUTCOME, keepdims=True)
    kernel = _inward(weights)
    for value in variates:
        scope.world.work.spend(value.size * value.shape[OUTCOME])
        kernel = kernel * _matches(value, value)
    kernel = kernel / kernel.sum(-1, keepdims=True)
    return lambda x: np.einsum("...k,...k->...", kernel, _inward(x + 0 * weights))


def _variable_at(value: Expr, scope: Scope) -> Expr | None:
    """Return the variable that a condition such as the `x` of `E[Y | x]` fixes."""
    if not isinstance(value, Var):
        return None
    return scope.world.plan.variates.of_name(value.name)


def _partial(tag: Expr, weights: Array, scope: Scope) -> Callable[[Array], Array]:
    """Return the function that averages over the names in a subscript, and over no others."""
    space, shape = scope.world.plan.space, outcomes.sizes(scope)
    names = {name for name, _ in symbols(tag)}
    own = {
        k for x in names for row in space.slots_of.get(x, [space.digits_of.get(x, [])]) for k in row
    }
    axes = tuple(k - len(shape) - 3 for k in sorted(own))
    others = tuple(k - len(shape) - 3 for k in range(len(shape)) if k not in own)

    def unfolded(x: Array) -> Array:
        return x.reshape(*x.shape[:OUTCOME], *shape, *x.shape[-3:])

    margin = unfolded(weights / weights.sum(OUTCOME, keepdims=True)).sum(others, keepdims=True)

    def mean(x: Array) -> Array:
        x = x + 0 * weights
        found = (unfolded(x) * margin).sum(axes, keepdims=True)
        return np.broadcast_to(found, unfolded(x).shape).reshape(x.shape)

    return mean


def _inward(value: Array) -> Array:
    """Move the outcomes to a last axis, and leave their own axis to a value that is random too."""
    return value[..., None].swapaxes(OUTCOME - 1, -1)


def _matches(variable: Array, value: Array) -> Array:
    """Return, along a last axis of outcomes, where a variable takes a value."""
    found = close(_inward(variable), value[..., None])
    return found if found.shape[-3:-1] == (1, 1) else found.all((-3, -2), keepdims=True)


def _density(term: Call, scope: Scope) -> Array:
    law, event, condition = term.args
    weights = _inward(outcomes.weights(scope, law))
    if condition != TRUE:
        given = weights * _likenesses(condition, term, scope)
        total = given.sum(-1, keepdims=True)
        weights = np.where(total == 0, weights, given / total)  # any law will do given a null event
    return np.einsum("...k,...k->...", weights, _likenesses(event, term, scope))


def _likenesses(event: Expr, density: Call, scope: Scope) -> Array:
    pairs = list(assignments(event))
    if len(pairs) != len(list(conjuncts(event))):
        raise Unclear(Why.UNSUPPORTED, density)
    found = np.ones(1)
    for place, (variable, value) in enumerate(pairs):
        likeness = _likeness(variable, value, scope)
        scope.world.work.spend(np.broadcast(found, likeness).size, density)
        found = found * likeness if place else likeness
    return found


def _likeness(variable: Expr, value: Expr, scope: Scope) -> Array:
    """Return the density of a value at each outcome, along a last axis."""
    own, point = scope.value(variable), scope.value(value)
    scope.world.work.spend(point.size * own.shape[OUTCOME], variable)
    if scope.world.plan.variates.is_smooth(variable):
        gap = _inward(own) - point[..., None]
        return (np.exp(-gap * gap / 2) / np.sqrt(2 * np.pi)).prod((-3, -2), keepdims=True)
    matches = _matches(own, point)
    height = 1 / outcomes.width(variable, point, scope)[..., None]
    if is_name(variable) and symbol_of(variable) not in scope.world.plan.roles.integers:
        height = np.where(matches.any(-1, keepdims=True), height, np.nan)
    return matches * height


def _mean_under(term: Binder, scope: Scope) -> Array:
    """Return the expectation of a body as its index follows a named law."""
    law, world = term.domain, scope.world
    if not (isinstance(law, Call) and law.op == "law" and is_name(law.args[0])):
        raise Unclear(Why.UNSUPPORTED, term)
    name, *known = law.args
    assert is_name(name)
    variable = variable_of(term, scope) or world.plan.variates.of_name(term.index)
    if variable is not None and name.name in world.plan.uses.laws:
        values, mask = outcomes.values_of(variable, scope)
        inner, mask = restricted(term, scope, values, mask)
        conditions = [call("=", x, y) for y in known if (x := _variable_at(y, scope))]
        density = call(
            "density", name, call("=", variable, Var(term.index)), conjunction(conditions)
        )
        weights = inner.value(density) * outcomes.width(variable, values, scope)
    else:
        shape = [dimension(x, scope) for x in world.plan.shapes.of(call("member", law))]
        places = along(np.arange(float(_SUPPORT)), scope.ndim)
        values, mask = drawn(scope, ("support", "["), [places], tuple(shape)), np.array(True)
        if variable is not None:
            values, mask = outcomes.values_of(variable, scope)
        inner, mask = restricted(term, scope, values, mask)
        args = [scope.value(x) for x in (*children(name), *known)]
        args += [scope.bound[name.name]] if name.name in scope.bound else []
        symbol = (name.name + outcomes.LAW, "[" + "(" * len(args))
        places = along(np.arange(float(len(values))), scope.ndim)
        weights = np.exp(
            np.clip(0.6 * drawn(scope, symbol, [places, *args], (1, 1), False), -12, 12)
        )
    weights = np.where(mask, weights, 0)
    return np.where(mask, weights * inner.value(term.body), 0).sum(0) / weights.sum(0)


def _is_independent(term: Call, scope: Scope) -> Array:
    """Try whether a product of bounded functions of the variables has the product's mean."""
    plan = scope.world.plan
    parts = list(term.args)
    if len(parts) == 1 or term.op == "iid":
        (family,) = parts
        if not is_name(family) or (family.name, "[") not in plan.symbols:
            return constant(1)
        parts = [Apply(family.name, (number(k),), "[") for k in (1, 2)]
    values = []
    for part in parts:
        if isinstance(part, Var) and (part.name, "[") in plan.symbols:
            part = Apply(part.name, (ONE,), "[")
        value = scope.value(at(part, ONE)[0] if isinstance(part, Binder) else part)
        values.append(2 + np.sin(value.sum(ENTRIES, keepdims=True)))
    mean = _mean((), None, scope)
    means = [mean(x) for x in values]
    holds = np.abs(mean(reduce(np.multiply, values)) - reduce(np.multiply, means)) < 1e-9
    if term.op == "iid":
        holds = holds & (np.abs(means[0] - means[1]) < 1e-9)
    return truth(holds, *means)


MEANINGS: Meanings = {
    **dict.fromkeys(["E", "Var", "Cov", "Pr", "given", "over"], _average),
    **dict.fromkeys(["independent", "iid"], _is_independent),
    "density": _density,
    "mean": _mean_under,
}
