"""The outcomes of the worlds' one experiment: their digits, and their weights under each law."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import prod

import numpy as np

from theorykit.terms import Apply, Expr
from theorykit.worlds.evaluating.arrays import (
    BASE,
    OUTCOME,
    Array,
    along,
    firsts,
    lifted,
    whole,
)
from theorykit.worlds.evaluating.draws import drawn
from theorykit.worlds.evaluating.scope import Scope
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.space import MAX_OUTCOMES
from theorykit.worlds.planning.symbols import is_name

LAW = " law"  # ends the name of the symbol that holds a block's weights


def sizes(scope: Scope) -> tuple[int, ...]:
    """Return the number of values of each digit."""
    found = tuple(digit.size for digit in scope.world.plan.space.digits)
    if prod(found) > MAX_OUTCOMES:
        raise Unclear(Why.TOO_LARGE)
    return found


@lru_cache(256)
def joined(shape: tuple[int, ...], places: tuple[int, ...]) -> tuple[Array, int]:
    """Return, for each outcome, the number that some of its digits spell, and how many can be."""
    digits = np.indices(shape).reshape(len(shape), -1)
    own = [shape[place] for place in places]
    spelt = np.ravel_multi_index(tuple(digits[list(places)]), own) if places else digits[0] * 0
    return along(spelt, BASE - 1), prod(own)


def levels(
    name: str, args: Sequence[Array], scope: Scope
) -> tuple[tuple[Array, int], Array | None]:
    """Return which of its values a random name takes at each outcome, and how many it has.

    For a sequence of which only the first terms are in the space, also return where it is one.
    """
    space, shape = scope.world.plan.space, sizes(scope)
    if name not in space.slots_of or not args:
        return joined(shape, tuple(space.digits_of.get(name, range(len(shape))))), None
    slot = whole(args[0])
    each = [joined(shape, tuple(digits)) for digits in space.slots_of[name]]
    level = sum((slot == k) * digits for k, (digits, _) in enumerate(each, 1))
    return (np.asarray(level), each[0][1]), (slot >= 1) & (slot <= len(each))


def weights(scope: Scope, law: Expr | None = None) -> Array:
    """Return the probability of each outcome. The law `p`, or else the first, is the usual one."""
    plan = scope.world.plan
    usual = min(plan.uses.laws, key=lambda x: (x not in ("p", "P"), x), default="")
    name = law.name if law and is_name(law) and law.name != usual else ""
    args = [scope.value(x) for x in law.args] if isinstance(law, Apply) else []
    world, memory = scope.world, scope.world.root.memory
    if args or ("weights", name) not in memory:
        found = _weights(scope, name, args)
        found = world.shake(found) if world.is_shaken else found
        if args:
            return found
        memory["weights", name] = found
    return memory["weights", name]


def _weights(scope: Scope, name: str, args: Sequence[Array]) -> Array:
    space, shape = scope.world.plan.space, sizes(scope)
    blocks: dict[tuple[str, str], list[int]] = {}
    for place, digit in enumerate(space.digits):
        blocks.setdefault((digit.block, digit.law), []).append(place)
    logits: Array = np.zeros((1,) * BASE)
    for (_, law), places in blocks.items():
        symbol = (f"{name} {law}{LAW}", "(" * len(args))
        logits = logits + drawn(scope, symbol, args, (1, 1), False, joined(shape, tuple(places)))
    found = np.exp(np.clip(0.6 * logits, -12, 12))
    if scope.world.style.is_round:
        is_even = (scope.world.origins[:, None, None] % 3 == 0) | (len(blocks) > 1)
        found = np.where(is_even, 1, np.clip(np.rint(found), 1, 3))
    found = found / found.sum(OUTCOME, keepdims=True)
    if space.is_mutual or len(blocks) < 3:
        return found
    # A product of centred factors, one for each block, changes the joint law but no pair's.
    tie = np.ones((1,) * BASE)
    for places in blocks.values():
        own = np.sign(0.5 - joined(shape, tuple(places))[0] % 2)
        own = own - (found * own).sum(OUTCOME, keepdims=True)
        tie = tie * own / np.abs(own).max(OUTCOME, keepdims=True)
    return found * (1 + 0.9 * tie)


def values_of(variable: Expr, scope: Scope) -> tuple[Array, Array]:
    """Return the values of a random variable along a new axis, and which are not repeats."""
    space = scope.world.plan.space
    value = lifted(scope.value(variable), scope.ndim)
    each = np.moveaxis(value, OUTCOME, 0)[..., None, :, :, :]
    name = variable.name if is_name(variable) else ""
    digits = space.slots_of[name] if name in space.slots_of else [space.digits_of.get(name, [])]
    if len(digits[0]) == 1 and len(each) > 1:
        shape = sizes(scope)
        strides = sum(prod(shape[place + 1 :]) for (place,) in digits)
        each = each[np.arange(shape[digits[0][0]]) * strides]
    scope.world.work.spend(each.size * len(each), variable)
    is_first = firsts(each)
    is_used = is_first.reshape(len(each), -1).any(1)
    return each[is_used], is_first[is_used]


def width(variable: Expr, value: Array, scope: Scope) -> Array:
    """Return the length that a continuous variable's value stands for. A discrete one's is 1."""
    if not is_name(variable) or variable.name not in scope.world.plan.variates.continuous:
        return np.ones((1,) * BASE)
    return np.exp(0.6 * drawn(scope, (f"{variable.name} width", "("), [value], (1, 1), False) - 0.4)
