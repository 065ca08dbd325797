"""Terms as quick functions of floats. They guide a search or give a rough figure, never a proof."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping
from typing import TypeAlias

from theorykit.formula.names import opaque
from theorykit.terms import INTEGERS, Apply, Call, Const, Expr, Num, Var

Point: TypeAlias = Mapping[str, float]
Function: TypeAlias = Callable[[Point], float]

_SLACK = 1e-12  # two floats so close are taken to be equal


class NotNumeric(Exception):
    """A term holds something that has no value at a point, such as an unknown function."""


def _exp(x: float) -> float:
    return math.exp(x) if x < 700 else math.inf


def _binomial(n: float, k: float) -> float:
    if not 0 <= k <= n:
        return 0.0
    return _exp(math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1))


def _equal(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=_SLACK, abs_tol=_SLACK)


_OPERATORS: Mapping[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "neg": operator.neg,
    "min": min,
    "max": max,
    "abs": abs,
    "exp": _exp,
    "ln": math.log,
    "binomial": _binomial,
    "factorial": lambda n: math.gamma(n + 1),
    **{name: getattr(math, name) for name in ("sqrt", "floor", "ceil", "cosh", "sinh", "tanh")},
    "=": _equal,
    "!=": lambda a, b: not _equal(a, b),
    "<": lambda a, b: a < b and not _equal(a, b),
    "<=": lambda a, b: a <= b or _equal(a, b),
    ">": lambda a, b: a > b and not _equal(a, b),
    ">=": lambda a, b: a >= b or _equal(a, b),
    "true": lambda: True,
    "not": operator.not_,
    "and": lambda a, b: a and b,
    "or": lambda a, b: a or b,
    "indicator": float,
    **{opaque(name): getattr(math, name) for name in ("sin", "cos", "tan", "erf")},
    opaque("Gamma"): math.gamma,
    opaque("Beta"): lambda a, b: math.gamma(a) * math.gamma(b) / math.gamma(a + b),
}
_CONSTANTS = {"e": math.e, "pi": math.pi, "oo": math.inf}


def compiled(term: Expr) -> Function:
    """Return a term as a function of a point, whose value is NaN where the term has none.

    A proposition is 1 or 0. It raises `NotNumeric` at once if the term can never have a value.

    >>> compiled(1 / Var("x"))({"x": 4.0}), compiled(1 / Var("x"))({"x": 0.0})
    (0.25, nan)
    """
    function = _compiled(term)

    def guarded(point: Point) -> float:
        try:
            return float(function(point))
        except (ArithmeticError, ValueError):
            return math.nan

    return guarded


def _compiled(term: Expr) -> Function:
    match term:
        case Num(value) if abs(value) < 1e300:
            return _constant(float(value))
        case Const(name):
            return _constant(_CONSTANTS[name])
        case Var(name):
            return operator.itemgetter(name)
        case Call("if", parts):
            holds, then, otherwise = map(_compiled, parts)
            return lambda point: then(point) if holds(point) else otherwise(point)
        case Call("in", (member, domain)) if domain == INTEGERS:
            value_of = _compiled(member)
            return lambda point: float(value_of(point)).is_integer()
        case Call("in", (member, Call("list", values))):
            tests = [_compiled(Call("=", (member, value))) for value in values]
            return lambda point: any(test(point) for test in tests)
        case Call(name, args) if name in _OPERATORS:
            return _applied(_OPERATORS[name], [_compiled(arg) for arg in args])
        case Apply(name, args) if name in _OPERATORS and len(args) == 1 + ("Beta" in name):
            return _applied(_OPERATORS[name], [_compiled(arg) for arg in args])
    raise NotNumeric


def _constant(value: float) -> Function:
    return lambda _: value


def _applied(function: Callable[..., float], args: list[Function]) -> Function:
    match args:
        case [only]:
            return lambda point: function(only(point))
        case [first, second]:
            return lambda point: function(first(point), second(point))
    return lambda _: function()
