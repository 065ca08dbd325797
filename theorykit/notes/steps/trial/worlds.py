"""Evaluates terms in many made-up worlds at once, in floating point.

A value is an array. Its last axis runs over the worlds, and each binder around the term adds an
axis in front. Unknown functions are smooth and lie between 0 and 1, a named set has three members,
and an integral is a fixed quadrature, for which linearity is exact. Where a term has no value, the
array holds NaN.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from theorykit.formula.names import opaque
from theorykit.notes.reading.entries import symbols
from theorykit.notes.steps.trial.setting import Setting
from theorykit.terms import OO, Apply, Binder, Call, Const, Expr, Num, Var, call, number, variables

Values: TypeAlias = NDArray[Any]

COUNT = 24  # worlds. In the first half of them every variable lies between 0 and 1.
TOLERANCE, TINY = 1e-7, 1e-11
_MAX_POINTS = 500_000  # of one array
_MAX_DEFINITIONS = 12  # in terms of one another
_LAST_TERM = 24  # of a series
_OUTCOME = "%outcome"
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(12)
_SHARES = np.array([0.2, 0.3, 0.5])
_SIX_CHANCES = np.outer(_SHARES, [0.35, 0.65]).ravel()
_DIGITS = 4  # of an outcome, where each term of an independent sequence has its own
_DIGIT_CHANCES = np.array([0.35 ** k.bit_count() * 0.65 ** (4 - k.bit_count()) for k in range(16)])
_WIDTHS = np.repeat([1, 5], COUNT // 2)


class NoValue(Exception):
    """A term cannot be evaluated on made-up numbers, or is too large to be."""


class Point(NamedTuple):
    """The values of the bound names, and the lengths of the axes that their binders have added."""

    values: Mapping[str, Values]
    axes: tuple[int, ...] = ()

    def having(self, name: str, value: Values) -> Point:
        """Return the point with one more name, whose value may have one more axis."""
        axes = self.axes if value.ndim <= len(self.axes) + 1 else (len(value), *self.axes)
        return Point({**self.values, name: value}, axes)

    def across(self, row: Values) -> Values:
        """Return some numbers laid along the next axis."""
        return row.reshape(-1, *[1] * (len(self.axes) + 1))


NOWHERE = Point({})


def are_close(a: Values, b: Values) -> Values:
    """Return where two values agree but for rounding."""
    with np.errstate(all="ignore"):
        return np.asarray(np.isfinite(a) & (abs(a - b) <= TOLERANCE * abs(a) + TINY))


def _factorial(n: Values) -> Values:
    distinct, places = np.unique(n, return_inverse=True)
    values = [math.gamma(x + 1) if -1 < x < 170 else math.nan for x in distinct.tolist()]
    return np.array(values)[places].reshape(np.shape(n))


def _binomial(n: Values, k: Values) -> Values:
    return np.where((k < 0) | (k > n), 0, _factorial(n) / _factorial(k) / _factorial(n - k))


_FUNCTIONS: Mapping[str, Callable[..., Values]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "neg": np.negative,
    "min": np.minimum,
    "max": np.maximum,
    "ln": np.log,
    "factorial": _factorial,
    "binomial": _binomial,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "=": are_close,
    "!=": lambda a, b: ~are_close(a, b),
    "true": lambda: np.ones(1, bool),
    "not": np.logical_not,
    "and": np.logical_and,
    "or": np.logical_or,
    "implies": np.less_equal,
    "if": np.where,
    "indicator": lambda test: test * 1.0,
    "event": lambda name: name > 0.5,
    "norm": np.abs,
    "inner": np.multiply,
    **{x: getattr(np, x) for x in ("abs", "exp", "sqrt", "floor", "ceil", "cosh", "sinh", "tanh")},
}
#: How each binder joins its terms, and the term that changes nothing.
_TOTALS: Mapping[str, tuple[np.ufunc, float]] = {
    **dict.fromkeys(["sum", "integral", "mean"], (np.add, 0.0)),
    "prod": (np.multiply, 1.0),
    "sup": (np.maximum, -np.inf),
    "inf": (np.minimum, np.inf),
    "exists": (np.logical_or, False),
    "forall": (np.logical_and, True),
}


@lru_cache(maxsize=8192)
def _noise(name: str, position: int) -> Values:
    return np.random.default_rng(crc32(f"{name} {position}".encode())).random(COUNT)


class Worlds:
    """Some of the worlds, in which the names are as a setting says."""

    def __init__(self, setting: Setting, chosen: slice = slice(None)) -> None:
        self.setting, self.chosen = setting, chosen
        self.width = len(_WIDTHS[chosen])
        self._known: dict[Expr, Values] = {}
        self._depth = 0

    def gives(self, term: Expr) -> Values:
        """Return a term's value in each world."""
        try:
            with np.errstate(all="ignore"):
                found = self.value(term, NOWHERE)
        except (NoValue, OverflowError, RecursionError):
            found = np.array([np.nan])
        return found if len(found) == self.width else found.repeat(self.width)

    def value(self, term: Expr, at: Point) -> Values:
        """Return a term's values at a point. Those that do not depend on it are kept."""
        if at.values and not self._is_closed(term, at):
            return self._compute(term, at)
        if (found := self._known.get(term)) is None:
            found = self._known[term] = self._compute(term, NOWHERE)
        return found

    def _is_closed(self, term: Expr, at: Point) -> bool:
        is_fixed = _OUTCOME not in at.values or self.setting.is_constant(term)
        return is_fixed and variables(term).isdisjoint(at.values)

    def _compute(self, term: Expr, at: Point) -> Values:
        if isinstance(term, Var) and term.name in at.values:
            return at.values[term.name]
        if term in self.setting.values:
            return self._defined(self.setting.values[term], at)
        match term:
            case Call("abs", (Var(name) | Apply(name),)) if name in self.setting.sets:
                return np.array([len(_SHARES) + 0.0])
            case Call(op=op) if op in _FUNCTIONS:
                return _FUNCTIONS[op](*[self.value(x, at) for x in term.args])
            case Var() | Apply():
                return self._named(term, at)
            case Num():
                return np.array([float(term.value)])
            case Const(name="e" | "pi"):
                return np.array([getattr(math, term.name)])
            case Binder(op="diff"):
                return self._slope(term, at)
            case Binder(op=op) if op in _TOTALS:
                return self._total(term, at)
        return self._moment(term, at, ())

    def _defined(self, value: Expr, at: Point) -> Values:
        if self._depth > _MAX_DEFINITIONS:
            raise NoValue
        self._depth += 1
        try:
            return self.value(value, at)
        finally:
            self._depth -= 1

    def _named(self, term: Var | Apply, at: Point) -> Values:
        setting, name = self.setting, term.name
        if isinstance(term, Var):
            stem, _, last = name.rpartition("_")
            if stem in setting.sequences and (last.isdigit() or last in setting.whole):
                index = number(int(last)) if last.isdigit() else Var(last)
                return self.value(Apply(stem, (index,), "["), at)
            if name in setting.whole and name not in setting.random:
                return np.asarray(2 + (3 * _noise(name, 0)[self.chosen]) // 1)
            arguments, marks = [], ""
        else:
            arguments, marks = [self.value(x, at) for x in term.args], term.marks
            if term.symbol == (opaque("Gamma"), "("):
                return _factorial(arguments[0] - 1)
            if function := setting.functions.get(term.symbol):
                values = {**at.values, **dict(zip(function[0], arguments, strict=True))}
                return self._defined(function[1], Point(values, at.axes))
        if name in setting.random:
            arguments = self._at_outcome(name, arguments, at.values.get(_OUTCOME, np.zeros(1)))
        if name in setting.convex and arguments:
            return np.asarray((arguments[0] - _noise(name, 0)[self.chosen]) ** 2 + 0.1)
        found = self._smooth(name + marks, arguments)
        if listed := setting.listed.get(name):
            return np.where(found < 0.5, self.value(listed[0], at), self.value(listed[-1], at))
        return found if arguments else found * _WIDTHS[self.chosen]

    def _at_outcome(self, name: str, arguments: list[Values], outcome: Values) -> list[Values]:
        """Return a random name's arguments, with the part of the outcome on which it depends."""
        setting = self.setting
        if name in setting.families and arguments:
            digit = outcome // 2 ** ((arguments[0] - 1) % _DIGITS) % 2
            return [*arguments[name in setting.alike :], 2 * digit]
        if name in setting.apart and not setting.families:
            return [*arguments, 2 * (outcome % 2) if name == setting.apart[0] else outcome // 2]
        return [*arguments, outcome]

    def _smooth(self, name: str, arguments: list[Values]) -> Values:
        angle = 7 * _noise(name, 0)[self.chosen]
        for position, x in enumerate(arguments, 1):
            angle = angle + (1 + _noise(name, position)[self.chosen]) * x
        return np.asarray(0.5 + 0.4 * np.sin(angle))

    def _entered(self, at: Point, name: str, value: Values) -> Point:
        inside = at.having(name, value)
        if math.prod(inside.axes) * self.width > _MAX_POINTS:
            raise NoValue
        return inside

    def _slope(self, term: Binder, at: Point) -> Values:
        h = 1e-3
        x = self.value(term.domain, at) + at.across(np.array([-2 * h, -h, h, 2 * h]))
        body = self.value(term.body, self._entered(at, term.index, x))
        return np.asarray((at.across(np.array([1, -8, 8, -1]) / (12 * h)) * body).sum(axis=0))

    def _total(self, term: Binder, at: Point) -> Values:
        members, weights = self._members(term.domain, at)
        inside = self._entered(at, term.index, members)
        is_member = (weights != 0) & self.value(term.where, inside)
        body, (join, neutral) = self.value(term.body, inside), _TOTALS[term.op]
        body = weights * body if term.op in ("integral", "mean") else body
        return np.asarray(join.reduce(np.where(is_member, body, neutral), axis=0))

    def _members(self, domain: Expr, at: Point) -> tuple[Values, Values]:
        """Return the members of a set along a new axis, each with its weight in an integral."""
        value = partial(self.value, at=at)
        match domain:
            case Call("range", (low, high)):
                first = np.round(value(low))
                last = np.array([_LAST_TERM]) if high == OO else np.round(value(high))
                longest = np.nan_to_num(last - first).max() + 1
                if longest * math.prod(at.axes) * self.width > _MAX_POINTS:
                    raise NoValue
                members = first + at.across(np.arange(max(longest, 1)))
                return members, members <= last
            case Call("interval", (low, high)):
                a = np.array([-3.0]) if low == -OO else value(low)
                half = ((np.array([4.0]) if high == OO else value(high)) - a) / 2
                return a + half * at.across(_NODES + 1), half * at.across(_WEIGHTS)
            case Call("list", items):
                places = at.across(np.arange(len(items)))
                listed = sum((places == k) * value(item) for k, item in enumerate(items))
                return np.asarray(listed), places >= 0
        name, places = " ".join(sorted(symbols(domain))), at.across(np.arange(3))
        return (places + _noise(name, 0)[self.chosen]) / 3, at.across(_SHARES)

    def _moment(self, term: Expr, at: Point, conditions: tuple[Expr, ...]) -> Values:
        match term:
            case Call("over", (inner, _)):
                return self._moment(inner, at, conditions)
            case Call("given", (inner, *more)):
                return self._moment(inner, at, (*conditions, *more))
            case Call("Pr", (Call("=", (left, right)),)) if self._is_continuous(left):
                nearness = call("exp", -((left - right) ** 2))  # made-up numbers are never equal
                return self._moment(call("E", nearness / 2), at, conditions)
            case Call("E" | "Pr" | "Var" | "Cov", parts):
                chances = at.across(_DIGIT_CHANCES if self.setting.families else _SIX_CHANCES)
                inside = self._entered(at, _OUTCOME, at.across(np.arange(len(chances) + 0.0)))
                for condition in conditions:
                    chances = chances * self._keeps(condition, at, inside)
                chances = chances / chances.sum(axis=0)
                first, last = (self.value(x, inside) for x in (parts[0], parts[-1]))
                if term.op in ("Var", "Cov"):
                    first = first * (last - (chances * last).sum(axis=0))
                return np.asarray((chances * first).sum(axis=0))
        raise NoValue

    def _is_continuous(self, term: Expr) -> bool:
        return self.setting.reached(term).isdisjoint(self.setting.listed)

    def _keeps(self, condition: Expr, at: Point, inside: Point) -> Values:
        """Return the outcomes at which an event happens, or a variable has the value seen."""
        there = self.value(condition, inside)
        return there if there.dtype == bool else are_close(there, self.value(condition, at))
