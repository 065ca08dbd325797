"""The operators on vectors and matrices."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from theorykit.terms import Call, Expr
from theorykit.worlds.evaluating.arrays import (
    ENTRIES,
    Array,
    lifted,
    spread,
    transposed,
    truth,
    whole,
)
from theorykit.worlds.evaluating.scope import Scope
from theorykit.worlds.outcome import Unclear, Why

_MAX_DIMENSION = 64
_SINGULAR = 1e10  # a condition number past which a matrix is taken to have no inverse


def dimension(size: Expr, scope: Scope) -> int:
    """Return the value of a dimension, which all the worlds of a batch share."""
    key = ("dimension", size)
    memory = scope.world.root.memory
    if key not in memory:
        value = whole(scope.world.root.value(size))
        if not 1 <= value.min() == value.max() <= _MAX_DIMENSION:
            raise Unclear(Why.UNSUPPORTED, size)
        memory[key] = value
    return int(memory[key].flat[0])


def _total(a: Array) -> Array:
    return a.sum(ENTRIES, keepdims=True)


def norm(a: Array) -> Array:
    """Return the root of the sum of the squares of each matrix's entries."""
    return np.sqrt(_total(a * a))


def where_finite(function: Callable[[Array], Array], a: Array) -> Array:
    """Apply a function of LAPACK's to the matrices that have a value."""
    is_finite = np.isfinite(a).all(ENTRIES, keepdims=True)
    if is_finite.all():
        return function(a)
    return np.where(is_finite, function(np.where(is_finite, a, np.eye(*a.shape[-2:]))), np.nan)


def _number(function: Callable[[Array], Array]) -> Callable[[Array], Array]:
    return lambda a: where_finite(lambda x: function(x)[..., None, None].astype(float), a)


_det = _number(np.linalg.det)


def inverse(a: Array) -> Array:
    """Return each matrix's inverse, or NaN where it is singular."""
    found = where_finite(np.linalg.inv, np.where(_det(a) != 0, a, np.nan))
    return np.where(norm(a) * norm(found) < _SINGULAR, found, np.nan)


def spectral(a: Array, function: Callable[[Array], Array]) -> Array:
    """Return a function of each symmetric matrix, taken on its eigenvalues."""

    def apply(x: Array) -> Array:
        values, vectors = np.linalg.eigh(x)
        return (vectors * function(values)[..., None, :]) @ transposed(vectors)

    return function(a[..., 0])[..., None] if a.shape[-1] == 1 else where_finite(apply, a)


def _is_symmetric(a: Array) -> Array:
    return norm(a - transposed(a)) <= 1e-9 * norm(a)


def _definite(a: Array, margin: float) -> Array:
    least = _number(lambda x: np.linalg.eigvalsh(x)[..., 0])(a)
    return truth(_is_symmetric(a) & (least >= margin * norm(a)) & ((least > 0) | (margin < 0)), a)


def _power(a: Array, exponent: Array) -> Array:
    found = np.full(np.broadcast_shapes(a.shape, exponent.shape), np.nan)
    exponent = np.round(exponent, 9)
    is_whole = exponent == np.rint(exponent)
    if not is_whole.all() and (is_symmetric := _is_symmetric(a)).any():
        found = np.where(is_symmetric, spectral(a, lambda x: x ** exponent[..., 0]), np.nan)
    for k in np.unique(exponent[is_whole & (np.abs(exponent) < 1000)])[:_MAX_DIMENSION]:
        power = np.linalg.matrix_power(inverse(a) if k < 0 else a, abs(int(k)))
        found = np.where(exponent == k, power, found)
    return found


def _pnorm(a: Array, p: Array) -> Array:
    largest = np.abs(a).max(ENTRIES, keepdims=True)
    found = np.where(p == 0, _total(a != 0), _total(np.abs(a) ** p) ** (1 / p))
    return np.where(np.isinf(p), largest, found)


def _kron(a: Array, b: Array) -> Array:
    blocks = a[..., :, None, :, None] * b[..., None, :, None, :]
    return blocks.reshape(*blocks.shape[:-4], a.shape[-2] * b.shape[-2], -1)


def _line(a: Array, index: Array, axis: int) -> Array:
    """Return a row or a column, counting from 1."""
    if index.size == 1 and index.item() in range(1, a.shape[axis] + 1):
        return a.take([int(index.item()) - 1], axis)
    place = whole(index) - 1
    is_inside = (place >= 0) & (place < a.shape[axis])
    ndim = max(a.ndim, place.ndim)
    places = lifted(np.where(is_inside, place, 0).astype(int), ndim)
    return np.where(is_inside, np.take_along_axis(lifted(a, ndim), places, axis), np.nan)


def stacked(blocks: list[Array], axis: int) -> Array:
    """Return matrices side by side, or one above another."""
    if len(blocks) == 1:
        return blocks[0]
    batch = np.broadcast_shapes(*(block.shape[:-2] for block in blocks))
    return np.concatenate([spread(x, batch + x.shape[-2:]) for x in blocks], axis)


_FUNCTIONS: Mapping[str, Callable[..., Any]] = {
    "@": np.matmul,
    "transpose": transposed,
    "inv": inverse,
    "trace": lambda a: np.trace(a, axis1=-2, axis2=-1)[..., None, None],
    "det": _det,
    "rank": _number(lambda a: np.linalg.matrix_rank(a, rtol=1e-9)),
    "hadamard": np.multiply,
    "kron": _kron,
    "matrix_power": _power,
    "diag": lambda v: v * np.eye(v.shape[-2]),
    "entry": lambda a, i, j: _line(_line(a, j, -1), i, -2),
    "row": lambda a, i: _line(a, i, -2),
    "column": lambda a, j: _line(a, j, -1),
    "hstack": lambda *blocks: stacked(list(blocks), -1),
    "vstack": lambda *blocks: stacked(list(blocks), -2),
    "inner": lambda a, b: _total(a * b),
    "norm": norm,
    "pnorm": _pnorm,
    "spectral_norm": _number(lambda a: np.linalg.svd(a, compute_uv=False)[..., 0]),
    "symmetric": lambda a: truth(_is_symmetric(a), a),
    "invertible": lambda a: truth(~np.isnan(_total(inverse(a))), a),
    "psd": lambda a: _definite(a, -1e-10),
    "pd": lambda a: _definite(a, 1e-10),
}


def _apply(term: Call, scope: Scope) -> Array:
    return _FUNCTIONS[term.op](*map(scope.value, term.args))


def _filled(term: Call, scope: Scope) -> Array:
    sizes = [dimension(size, scope) for size in term.args]
    return lifted(np.eye(sizes[0]) if term.op == "eye" else np.ones(sizes), 4)


MEANINGS = {**dict.fromkeys(_FUNCTIONS, _apply), "eye": _filled, "ones": _filled}
