"""Makes a random matrix symmetric, definite, orthogonal or idempotent."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

import numpy as np

from theorykit.worlds.evaluating.arrays import Array, transposed
from theorykit.worlds.evaluating.matrices import inverse, where_finite

if TYPE_CHECKING:
    from theorykit.worlds.evaluating.world import Style


def formed(raw: Array, forms: Collection[str], style: Style) -> Array:
    """Return a matrix that has all of some forms, made from one that has none."""
    size = raw.shape[-1]
    is_symmetric = any(form in forms for form in ("symmetric", "psd", "pd"))
    if "idempotent" in forms or ("orthogonal" in forms and is_symmetric):
        basis = _orthonormal(raw) if is_symmetric else raw
        is_kept = np.sin(50 * raw[..., :1, :]) > (-2 if "pd" in forms else 0)
        values = is_kept * 1.0 if "idempotent" in forms else is_kept * 2.0 - 1
        return (basis * values) @ inverse(basis)
    if "orthogonal" in forms:
        is_wide = raw.shape[-2] < size
        return transposed(_orthonormal(transposed(raw))) if is_wide else _orthonormal(raw)
    if "pd" in forms or "psd" in forms:
        square = raw @ transposed(raw)
        if style.is_round:
            return square
        ridge = np.trace(square, axis1=-2, axis2=-1)[..., None, None] * np.eye(size) / size
        return (square + (0.001 if style.spread else 0.1) * ridge) / size
    return np.triu(raw) + transposed(np.triu(raw, 1))


def _orthonormal(raw: Array) -> Array:
    def factor(a: Array) -> Array:
        q, r = np.linalg.qr(a)
        return q * np.where(np.diagonal(r, axis1=-2, axis2=-1) < 0, -1, 1)[..., None, :]

    return where_finite(factor, raw)
