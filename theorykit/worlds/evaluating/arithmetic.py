"""Arithmetic and the usual functions of real numbers. They act on each entry of a matrix."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from theorykit.terms import OPERATORS, Call
from theorykit.worlds.evaluating.arrays import MAX_ARRAY, Array, snapped, whole
from theorykit.worlds.evaluating.scope import Scope

_QUICK = frozenset({"+", "-", "/", "neg", "min", "max", "sqrt", "ln"})
_TINY = 1e-300  # below which a number has lost digits to underflow


def _scipy(name: str) -> Callable[..., Array]:
    def function(*args: Array) -> Array:
        from scipy import special

        return getattr(special, name)(*args)

    return function


def _divide(a: Array, b: Array) -> Array:
    return a / (b if b.all() else np.where(b == 0, np.nan, b))


def _power(a: Array, b: Array) -> Array:
    if b.size == 1 and b.item() in (2, 3, 4):
        return a * a if b.item() == 2 else a * a * (a if b.item() == 3 else a * a)
    found = np.power(a, snapped(b))
    return np.where(np.isnan(a + b) | ((a == 0) & (b < 0)), np.nan, found)


def _ln(a: Array) -> Array:
    return np.log(np.where(a > _TINY, a, np.nan))


def _factorial(n: Array) -> Array:
    return np.where(n > -0.5, _scipy("gamma")(whole(n) + 1), np.nan)


def _binomial(n: Array, k: Array) -> Array:
    n, k = snapped(n), whole(k)
    steps = np.arange(min(np.nanmax(k, initial=0), 200) if (n < 0).any() else 0)
    if not steps.size:
        return np.where(k < 0, 0.0, _scipy("binom")(n, k))
    factors = np.where(steps < k[..., None], (n[..., None] - steps) / (steps + 1), 1)
    return np.where(k < 0, 0.0, factors.prod(-1)) + np.where(k <= 200, 0, np.nan)


def _beta(a: Array, b: Array) -> Array:
    return _scipy("beta")(np.where((a > 0) & (b > 0), a, np.nan), b)


def _sign(a: Array) -> Array:
    return np.sign(snapped(a))


FUNCTIONS: Mapping[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": _divide,
    "^": _power,
    "neg": np.negative,
    "min": np.minimum,
    "max": np.maximum,
    "ln": _ln,
    "floor": lambda a: np.floor(snapped(a)),
    "ceil": lambda a: np.ceil(snapped(a)),
    "factorial": _factorial,
    "binomial": _binomial,
    **{
        name: getattr(np, name)
        for name in "exp sqrt abs cosh sinh tanh sin cos tan arcsin arccos arctan".split()  # noqa: SIM905
    },
    "cot": lambda a: 1 / np.tan(a),
    "sec": lambda a: 1 / np.cos(a),
    "csc": lambda a: 1 / np.sin(a),
    "coth": lambda a: 1 / np.tanh(a),
    "sech": lambda a: 1 / np.cosh(a),
    "arsinh": np.arcsinh,
    "arcosh": np.arccosh,
    "artanh": np.arctanh,
    **dict.fromkeys(["sign", "sgn"], _sign),
    **dict.fromkeys(["relu", "ReLU"], lambda a: np.maximum(a, 0)),
    "softplus": lambda a: np.logaddexp(a, 0),
    "sigmoid": lambda a: 1 / (1 + np.exp(-a)),
    "logit": lambda a: _ln(a) - _ln(1 - a),
    **dict.fromkeys(["Gamma", "gamma"], lambda a: _scipy("gamma")(np.where(a > 0, a, np.nan))),
    **dict.fromkeys(["B", "Beta"], _beta),
    "Phi": _scipy("ndtr"),
    **{name: _scipy(name) for name in ("digamma", "erf", "erfc")},
}


def applied(name: str, args: Sequence[Array], scope: Scope) -> Array:
    """Return the value of one of the `FUNCTIONS`, and count the work of a slow one."""
    value: Array = FUNCTIONS[name](*args)
    if name not in _QUICK:
        scope.world.work.spend(min(value.size * (2 if name == "^" else 8), MAX_ARRAY))
    return value


def _apply(term: Call, scope: Scope) -> Array:
    return applied(term.op, [scope.value(x) for x in term.args], scope)


def _product(term: Call, scope: Scope) -> Array:
    """Return a product, in which `0*ln(0)` is 0, as it is in an entropy."""
    a, b = map(scope.value, term.args)
    match term.args[1]:
        case Call("ln", (inside,)) if not a.all():
            return np.where((a == 0) & ~(scope.value(inside) < 0), 0, a * b)
    return a * b


def _exp(term: Call, scope: Scope) -> Array:
    """Return an exponential. A shaken one cannot underflow, which shows where that matters."""
    value = np.exp(scope.value(term.args[0]))
    return value + _TINY if scope.world.is_shaken else value


MEANINGS = {op: _apply for op in FUNCTIONS if op in OPERATORS} | {"*": _product, "exp": _exp}
