"""The total of a density or a mass function, to about three digits."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

from theorykit.notes.numerics.floats import Function, Point, compiled
from theorykit.terms import MIRRORED, Call, Expr, Var, variables, walk

_TERMS = 150  # of an infinite sum; 170! is the last factorial that a float holds
_AGREE = 2e-3
_STEP = 1 / 16


def _node(t: float) -> tuple[float, float]:
    """Return a node of the tanh-sinh rule on (0, 1), and its weight."""
    u = math.pi / 2 * math.sinh(t)
    return 1 / (1 + math.exp(-2 * u)), _STEP * math.pi / 4 * math.cosh(t) / math.cosh(u) ** 2


_NODES = [_node(k * _STEP) for k in range(-48, 49)]


def mass(term: Expr, name: str, point: Point, lo: float, hi: float) -> float:
    """Return a sum over the integers between two ends, or NaN if it cannot be told."""
    value = compiled(term)
    first, last = math.ceil(max(lo, -_TERMS)), math.floor(min(hi, _TERMS))
    terms = [value({**point, name: k}) for k in range(first, last + 1)]
    tails = terms[:5] * (lo < first - 1) + terms[-5:] * (hi > last + 1)
    return sum(terms) if all(abs(x) < 1e-7 for x in tails) else math.nan


def area(term: Expr, names: Sequence[str], point: Point, lo: float, hi: float) -> float:
    """Return an integral over each name between two ends, or NaN if it cannot be told.

    The line is cut wherever a comparison may turn, and at each parameter, where a peak may be.
    """
    integrand = compiled(term)
    for at, name in reversed(list(enumerate(names))):
        cuts = [compiled(cut) for cut in _cuts(term, names[at:])]
        integrand = _integrated(integrand, name, cuts, lo, hi, is_outermost=at == 0)
    return integrand(point)


def _cuts(term: Expr, names: Sequence[str]) -> set[Expr]:
    """Return what is compared with something that holds one of the names, and its negative."""
    found: set[Expr] = set()
    for part in walk(term):
        if isinstance(part, Call) and part.op in MIRRORED and variables(part) & set(names):
            for side, other in (part.args, part.args[::-1]):
                if variables(side).isdisjoint(names):
                    found |= {side} if isinstance(other, Var) else {side, -side}
    return found


def _integrated(
    integrand: Function,
    name: str,
    cuts: Sequence[Function],
    lo: float,
    hi: float,
    is_outermost: bool,
) -> Function:
    def integral(point: Point) -> float:
        inner = [x for x in (0.0, *point.values(), *(cut(point) for cut in cuts)) if lo < x < hi]
        terms = [0.0] * len(_NODES)
        for a, b in pairwise(sorted({lo, *inner, hi})):
            for at, (t, weight) in enumerate(_NODES):
                x, stretch = _placed(t, a, b)
                value = integrand({**point, name: x})
                is_extreme = not 1e-2 < t < 1 - 1e-2  # a float overflows there first
                terms[at] += 0 if is_extreme and math.isnan(value) else value * weight * stretch
        total, coarse = sum(terms), 2 * sum(terms[::2])
        is_settled = max(abs(total - coarse), abs(terms[0]), abs(terms[-1])) < _AGREE * (
            1 + abs(total)
        )
        return total if is_settled or not is_outermost else math.nan

    return integral


def _placed(t: float, a: float, b: float) -> tuple[float, float]:
    """Return the point of an interval that stands for `t` in (0, 1), and the scale there."""
    if math.isinf(b):
        return a + t / (1 - t), (1 - t) ** -2
    if math.isinf(a):
        return b - t / (1 - t), (1 - t) ** -2
    return a + t * (b - a), b - a
