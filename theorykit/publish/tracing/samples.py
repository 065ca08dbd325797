"""Compares a formula with its function, on sample numbers and arrays."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import count, cycle
from typing import Any, TypeAlias

import numpy as np

from theorykit.errors import InputError
from theorykit.formula.formula import Formula
from theorykit.metrics.exact import Array
from theorykit.publish.tracing.naming import Written
from theorykit.publish.tracing.run import Refusal
from theorykit.terms import Expr, Var, rational, variables
from theorykit.worlds import evaluate

Point: TypeAlias = dict[str, Any]

_TOLERANCE = 1e-7  # between the formula and the function's floats
_ARRAY_SAMPLES = 24
#: Python's own kinds of number, which a function of numbers may tell apart.
_NUMBERS: tuple[tuple[int | float | Fraction, ...], ...] = (
    (0.25, 0.625, 0.375, 0.875, 0.125),
    (7.0, 3.0, 13.0, 5.0, 11.0),
    (-1.5, 2.25, -0.75),
    (Fraction(5, 2), Fraction(4, 3), Fraction(2, 7)),
    (2, 1),
    (1,),
    (0,),
)
#: Probabilities, numbers of both signs, and labels.
_KINDS: tuple[Callable[[np.random.Generator, tuple[int, ...]], Array], ...] = (
    lambda rng, shape: rng.uniform(0.05, 0.95, shape),
    lambda rng, shape: rng.normal(0, 1.5, shape),
    lambda rng, shape: rng.integers(0, 2, shape).astype(float),
)


def compare(formula: Written, call: Callable[[Mapping[str, Any]], Any]) -> None:
    """Refuse a formula that differs from the function at a sample point."""
    has_arrays, compared = bool(formula.declarations), 0
    for point in _arrays(formula) if has_arrays else _numbers(formula):
        got = _result(call, point)
        if got is None or (expected := _value(formula, point)) is None:
            continue
        compared += 1
        if got.shape != expected.shape or not np.allclose(got, expected, _TOLERANCE, _TOLERANCE):
            where = ", ".join(f"{name} = {_shown(x)}" for name, x in point.items())
            raise Refusal(
                f"returns {_shown(got)} at {where or 'another call'}, "
                f"but {Formula(formula.term)} is {_shown(expected)}"
            )
    if has_arrays and not compared:
        raise Refusal("fails on arrays of sample numbers")


def _numbers(formula: Written) -> Iterator[Point]:
    for numbers in map(cycle, _NUMBERS):
        yield {name: next(numbers) for name, _ in formula.axes}


def _arrays(formula: Written) -> Iterator[Point]:
    """Yield arguments and sizes. Sizes differ from one another, so that a wrong axis shows."""
    rng = np.random.default_rng(0)
    sizes = dict.fromkeys(x for _, axes in formula.axes for x in axes if isinstance(x, Var))
    for trial in range(_ARRAY_SAMPLES):
        lengths = count(3 + len(sizes), -1) if trial % 2 == 0 else count(2 + trial % 3)
        point: Point = {size.name: next(lengths) for size in sizes}
        for name, axes in formula.axes:
            # The first trials give all the arguments one kind, and the later ones mix them.
            kind = _KINDS[trial // 2 if trial < 2 * len(_KINDS) else rng.integers(len(_KINDS))]
            drawn = np.asarray(kind(rng, tuple(_length(axis, point) for axis in axes)))
            if trial % 4 == 3 and len(axes) == 2 and axes[0] == axes[1]:
                drawn = drawn @ drawn.T + np.eye(len(drawn))  # as a covariance is
            point.setdefault(name, drawn if axes else float(drawn))
        yield point


def _length(size: Expr, point: Point) -> int:
    return int(point[size.name] if isinstance(size, Var) else rational(size) or 0)


def _result(call: Callable[[Mapping[str, Any]], Any], point: Point) -> Array | None:
    """Return the function's value, or None if the point is outside its domain."""
    copies = {name: x.copy() if isinstance(x, np.ndarray) else x for name, x in point.items()}
    if any(map(_is_nearly_singular, point.values())):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            result = np.asarray(call(copies) * 1.0)
    except Exception:
        return None
    is_real = result.dtype.kind == "f" and np.isfinite(result).all()
    return result.squeeze() if is_real else None


def _is_nearly_singular(x: Any) -> bool:
    """Return whether it is a matrix whose inverse, or its Gram matrix's, would be mostly noise."""
    return np.ndim(x) == 2 and bool(np.linalg.cond(x) > 100)


def _value(formula: Written, point: Point) -> Array | None:
    """Return the formula's value, or None where it has none."""
    values = {name: np.asarray(x, float) for name, x in point.items()}
    shape = [_length(size, point) for size in formula.shape]
    try:
        if not formula.indices:
            found = evaluate(formula.term, values)
        else:
            found = np.empty(shape)
            for place in np.ndindex(*shape):
                pairs = zip(formula.indices, place, strict=True)
                at = {name: k + 1 for index, k in pairs for name in variables(index)}
                found[place] = evaluate(formula.term, {**values, **at})
    except InputError:
        return None
    return np.squeeze(found) if np.isfinite(found).all() else None


def _shown(x: Any) -> str:
    if np.ndim(x):
        return f"[{', '.join(map(_shown, x))}]"
    return str(x) if isinstance(x, Fraction) else f"{x:.8g}"
