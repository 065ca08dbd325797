"""Gives each name its value: a definition's, or a random one that is shaped by its rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from theorykit.terms import TRUE, ZERO, Apply, Var, children, variables
from theorykit.terms.shapes import NUMBER
from theorykit.worlds.evaluating import outcomes
from theorykit.worlds.evaluating.arithmetic import applied
from theorykit.worlds.evaluating.arrays import (
    BASE,
    OUTCOME,
    Array,
    along,
    constant,
    lifted,
    pick,
    snapped,
    transposed,
)
from theorykit.worlds.evaluating.draws import drawn, flattened, uniform
from theorykit.worlds.evaluating.forms import formed
from theorykit.worlds.evaluating.functions import shaped
from theorykit.worlds.evaluating.matrices import dimension, spectral
from theorykit.worlds.evaluating.scope import Scope
from theorykit.worlds.evaluating.sets import members, signature
from theorykit.worlds.outcome import Unclear, Why
from theorykit.worlds.planning.rules import MOMENTS, Rule, parameter
from theorykit.worlds.planning.symbols import CALCULUS, SPECIAL, Symbol, symbol_of

_MAX_DEPTH = 48  # of definitions inside one another, as in a recurrence
_YES = np.array(True)


def named(term: Var | Apply, scope: Scope) -> Array:
    """Return the value of a free name, or of an unknown function at its arguments."""
    world, symbol, root = scope.world, symbol_of(term), scope.root
    if symbol in world.plan.roles.sets:
        return signature(term, scope)
    args = [scope.value(x) for x in term.args] if isinstance(term, Apply) else []
    rules = world.plan.book.rules.get(symbol, ())
    key = None
    if any(rule.looks_back for rule in rules):
        args = [snapped(x) for x in args]
        key = (symbol, *((x.shape, x.tobytes()) for x in args))
        if key in root.memory:
            return root.memory[key]
    if world.depth > _MAX_DEPTH:
        raise Unclear(Why.TOO_LARGE, term)
    world.depth += 1
    try:
        value = _at_each_outcome(symbol, args, scope, rules)
    finally:
        world.depth -= 1
    for move in root.moves.get(symbol, ()):
        value = move(args, value)
    if key:
        root.memory[key] = value
    return value


def _at_each_outcome(
    symbol: Symbol, args: Sequence[Array], scope: Scope, rules: Sequence[Rule]
) -> Array:
    """Return a function's value, with no expectation in its definition averaging its arguments.

    If `F(t)` is `Pr[X <= t]`, then `F(X)` is not `Pr[X <= X]`.
    """
    is_random = any(x.is_pointwise for x in rules) and any(x.shape[OUTCOME] > 1 for x in args)
    if is_random:
        args = [lifted(x, scope.ndim + 1).swapaxes(0, OUTCOME) for x in args]
    inner = scope.root.binding({parameter(k): x for k, x in enumerate(args)})
    value = _Name(symbol, args, inner, rules).value()
    if not is_random:
        return value
    outcome = along(np.arange(scope.world.plan.space.size), BASE - 1)
    return pick(lifted(value, scope.ndim + 1), outcome if value.ndim > scope.ndim else 0 * outcome)


@dataclass
class _Name:
    """A symbol at some arguments, which `scope` binds to the parameters of its rules."""

    symbol: Symbol
    args: Sequence[Array]
    scope: Scope
    rules: Sequence[Rule]

    def value(self) -> Array:
        cases = []
        for rule, where in self._active("="):
            body = self.scope.value(rule.body)
            if rule.body == ZERO:
                body = body + np.zeros(self._shape())
            elif body.shape[-2:] != self._shape():
                raise Unclear(Why.UNSUPPORTED, rule.body)
            cases.append((where, body))
            if where.all():
                break
        else:
            cases.append((_YES, self._free()))
        found = cases[-1][1]
        for where, body in reversed(cases[:-1]):
            if where.shape[-2:] not in ((1, 1), body.shape[-2:]):  # a case compares other arrays
                raise Unclear(Why.UNSUPPORTED, self.rules[0].guard)
            found = np.where(where, body, found)
        return found

    def _active(self, *kinds: str) -> Iterator[tuple[Rule, Array]]:
        """Yield the rules of some kinds that apply somewhere, and where."""
        for rule in self.rules:
            if rule.kind in kinds:
                where = _YES if rule.guard == TRUE else self.scope.value(rule.guard) > 0.5
                if where.any():
                    yield rule, where

    def _shape(self) -> tuple[int, ...]:
        shape = self.scope.world.plan.roles.shape(self.symbol)
        return (1, 1) if shape is NUMBER else tuple(dimension(x, self.scope) for x in shape)

    def _free(self) -> Array:
        """Return the value where no equation gives one."""
        symbol, scope, args = self.symbol, self.scope, self.args
        plan = scope.world.plan
        if symbol[0] in plan.book.properties and "(" in symbol[1]:
            return shaped(symbol, args, self._shape(), scope)
        if symbol in SPECIAL and all(x.shape[-2:] == self._shape() for x in args):
            return applied(SPECIAL[symbol], args, scope)
        levels = exists = None
        if symbol[0] in plan.random:
            levels, exists = outcomes.levels(symbol[0], args, scope)
        is_alike = exists is not None and symbol[0] in plan.space.alike
        own = (symbol[0], symbol[1][1:]) if is_alike else symbol
        is_bounded = any(rule.kind in ("bound", "in") for rule in self.rules)
        is_tilted = not (is_bounded or symbol in plan.roles.integers or symbol in plan.uses.events)
        raw = drawn(scope, own, args[is_alike:], self._shape(), is_tilted, levels)
        found = self._placed(raw, levels)
        return found if exists is None else np.where(exists, found, np.nan)

    def _placed(self, raw: Array, levels: tuple[Array, int] | None) -> Array:
        """Return a value that meets the rules, made from a raw one."""
        symbol, scope = self.symbol, self.scope
        plan = scope.world.plan
        is_smooth = "(" in symbol[1] and not plan.operators.isdisjoint(CALCULUS)
        is_round = scope.world.style.is_round and not is_smooth
        if symbol in plan.roles.integers:
            found = self._integer(raw, levels)
        else:
            if is_round and levels:  # in some worlds a bounded variable keeps to its two ends
                is_extreme = scope.world.origins[:, None, None] % 2 == 0
                is_bounded = sum(rule.kind == "bound" for rule in self.rules) > 1
                raw = np.where(is_extreme & is_bounded, 4 * np.sign(raw), raw)
            found = _bounded(raw, *self._bounds(False), is_smooth, is_round)
        if (
            symbol in plan.roles.labels
        ):  # whole in every other world, so that it can equal something
            is_whole = scope.world.origins[:, None, None] % 2 == 1
            found = np.where(is_whole, np.rint(found), found)
        if symbol in plan.book.forms:
            found = formed(found, plan.book.forms[symbol], scope.world.style)
        if symbol in plan.uses.integrated:
            point = flattened(self.args[symbol[1].count("[") :])
            found = found * np.exp(-0.5 * (point * point).sum(-1, keepdims=True))
        for rule, where in self._active("in"):
            found = np.where(where, _member(members(rule.body, scope), raw, levels), found)
        if levels:
            for level, literal in enumerate(plan.space.literals.get(symbol[0], ())):
                found = np.where(levels[0] == level, scope.value(literal), found)
            found = self._with_moments(found)
        elif symbol in plan.variates.of_symbol and not any(x.kind == "in" for x in self.rules):
            found = self._observed(raw, found)
        return found

    def _observed(self, raw: Array, found: Array) -> Array:
        """Return a value that the variable takes whose value this symbol is."""
        variates = self.scope.world.plan.variates
        variable, value = variates.of_symbol[self.symbol]
        if variates.is_smooth(variable) or self.symbol[0] in variables(variable):
            return found
        written = zip(children(value), self.args, strict=True)
        scope = self.scope.binding({x.name: arg for x, arg in written if isinstance(x, Var)})
        return _member(outcomes.values_of(variable, scope), raw[..., :1, :1], None)

    def _bounds(self, is_whole: bool) -> tuple[Array | None, Array | None]:
        lo = hi = None
        for rule, where in self._active("bound"):
            limit, way = self.scope.value(rule.body), self.scope.value(rule.direction)
            above = below = limit
            if is_whole:
                limit = snapped(limit)
                above = np.floor(limit) + 1 if rule.is_strict else np.ceil(limit)
                below = np.ceil(limit) - 1 if rule.is_strict else np.floor(limit)
            if (is_lower := where & (way > 0)).any():
                above = np.where(is_lower, above, -np.inf)
                lo = above if lo is None else np.maximum(lo, above)
            if (is_upper := where & (way < 0)).any():
                below = np.where(is_upper, below, np.inf)
                hi = below if hi is None else np.minimum(hi, below)
        return lo, hi

    def _integer(self, raw: Array, levels: tuple[Array, int] | None) -> Array:
        symbol, plan, style = self.symbol, self.scope.world.plan, self.scope.world.style
        lo, hi = self._bounds(True)
        lo, hi = constant(-np.inf) if lo is None else lo, constant(np.inf) if hi is None else hi
        if symbol in plan.roles.dimensions:
            size = style.sizes[plan.roles.dimensions.index(symbol) % len(style.sizes)]
            size = min(size, plan.space.slots or size) if symbol in plan.uses.counts else size
            return np.minimum(np.maximum(constant(size), lo.max()), hi.min())
        reach, least = style.reach, style.least
        if least == 1 and symbol in plan.roles.stated:
            least = 0  # a count that is said to be an integer, and no more, may be 0
        if symbol not in plan.roles.counts:
            least, reach = (1, reach) if symbol in plan.roles.indices else (-reach, 2 * reach + 1)
        first = np.where(np.isinf(lo), np.minimum(least, np.maximum(hi - reach, min(least, 0))), lo)
        first = np.minimum(first, np.where(np.isinf(lo), hi, np.inf))
        last = np.minimum(hi, np.maximum(first, min(least, 2)) + reach)
        if plan.space.slots and (symbol in plan.roles.counts or symbol in plan.roles.indices):
            last = np.minimum(last, np.maximum(plan.space.slots, first))
        if levels and symbol in plan.uses.observed and levels[1] <= 4 and not style.spread:
            turn = self.scope.world.origins[:, None, None]  # its levels are distinct values
            return first + (levels[0] + turn) % np.maximum(last - first + 1, 1) + 0 * raw
        share = np.minimum(uniform(raw), 0.999)
        return first + np.floor(share ** (1 + (reach > 20)) * (last - first + 1))

    def _with_moments(self, value: Array) -> Array:
        """Shift and scale a random value so that it has the stated mean and variance."""
        stated = {rule.kind: (rule, where) for rule, where in self._active(*MOMENTS)}
        if not stated:
            return value
        weights = outcomes.weights(self.scope)

        def mean(x: Array) -> Array:
            return (weights * x).sum(OUTCOME, keepdims=True)

        def target(kind: str, otherwise: Array) -> Array:
            if kind not in stated:
                return otherwise
            return np.where(stated[kind][1], self.scope.value(stated[kind][0].body), otherwise)

        centred = value - mean(value)
        centre = target("mean", mean(value) * (0.2 if "square" in stated else 1))
        if stated.keys() == {"mean"}:
            return centre + centred
        spread, outer = mean(centred @ transposed(centred)), centre @ transposed(centre)
        wanted = target("variance", target("square", spread + outer) - outer)
        white = spectral(spread, lambda x: np.where(x > 1e-12, x, np.nan) ** -0.5) @ centred
        return centre + spectral(wanted, np.sqrt) @ white


def _bounded(
    raw: Array, lo: Array | None, hi: Array | None, is_smooth: bool, is_round: bool
) -> Array:
    """Return a value between two bounds, either of which may be missing or infinite."""
    plain = np.rint(raw) if is_round else raw
    if lo is None and hi is None:
        return plain
    gap = np.logaddexp(1.5 * raw, 0) if is_smooth else np.abs(plain)
    if hi is None or lo is None:
        found = lo + gap if hi is None else hi - gap
        return np.where(np.isinf(found), plain, found)
    share = np.rint(4 * uniform(raw)) / 4 if is_round else uniform(raw)
    found = np.where(np.isinf(hi), lo + gap, lo + (hi - lo) * share)
    return np.where(np.isinf(lo), np.where(np.isinf(hi), plain, hi - gap), found)


def _member(found: tuple[Array, Array], raw: Array, levels: tuple[Array, int] | None) -> Array:
    """Return the member of a set that a raw value, or a variable's level, picks."""
    values, mask = found
    mask = lifted(mask, values.ndim)
    ranks = np.broadcast_to(mask, (len(values), *mask.shape[1:])).cumsum(0)
    if levels and levels[1] == len(values):
        wanted = levels[0] % np.maximum(ranks[-1], 1)
    else:
        wanted = np.floor(np.minimum(uniform(raw[..., :1, :1]), 0.999) * ranks[-1])
    ranks = ranks.reshape(len(ranks), *(1,) * (wanted.ndim - ranks.ndim + 1), *ranks.shape[1:])
    return pick(values, (ranks > wanted).argmax(0))
