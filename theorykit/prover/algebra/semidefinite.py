"""A numerical search for Gram matrices, which suggests squares. Nothing here is trusted.

Each block is a list of polynomials `b`, and stands for `sum(G[i, j] * b[i] * b[j])` times a fixed
polynomial, with `G` positive semidefinite. The blocks must add up to 0.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from theorykit.prover.algebra.simplex import Vector

Matrix: TypeAlias = NDArray[np.float64]
Products: TypeAlias = Sequence[Sequence[Vector]]  # the entry (i, j) is the block's `b[i] * b[j]`
Rows: TypeAlias = list[list[Fraction]]
_ITERATIONS = 40
_CONVERGED = 1e-12  # the mean product of primal and dual eigenvalues
_FEASIBLE = 1e-7
_NEGLIGIBLE = 3e-4  # an eigenvalue, where their mean is 1
_CLOSE = 4e-3  # how near a simple fraction must be to a computed coefficient


def gram_matrices(
    blocks: Sequence[Products], free: Sequence[Vector], meter: Callable[[int], None]
) -> list[Matrix] | None:
    """Return matrices of the greatest rank whose blocks add up to a combination of `free`.

    Returns None if only zero matrices do.
    """
    entries = [*free, *(entry for block in blocks for row in block for entry in row)]
    keys: dict[Hashable, int] = {}
    table = [{keys.setdefault(key, len(keys)): float(c) for key, c in e.items()} for e in entries]
    whole = np.zeros((len(keys), len(entries)))
    for j, column in enumerate(table):
        whole[list(column), j] = list(column.values())
    ignored, sizes = _span(whole[:, : len(free)]), [len(block) for block in blocks]
    parts = np.split(whole[:, len(free) :], np.cumsum([n * n for n in sizes])[:-1], axis=1)
    equations = np.hstack([part / np.abs(part).max(initial=1e-30) for part in parts])
    equations = _span((equations - ignored @ (ignored.T @ equations)).T).T
    parts = np.split(equations, np.cumsum([n * n for n in sizes])[:-1], axis=1)
    return _centre([part.reshape(-1, n, n) for part, n in zip(parts, sizes, strict=True)], meter)


def range_of(gram: Matrix) -> Rows:
    """Return simple rational vectors, in echelon form, that span about what a matrix does."""
    values, vectors = np.linalg.eigh(gram)
    rows = vectors[:, values > _NEGLIGIBLE].T.copy()
    for i in range(len(rows)):
        weights = np.abs(rows[i:]).max(axis=0)
        pivot = int(np.argmax(weights > weights.max() / 4))
        best = i + int(np.argmax(np.abs(rows[i:, pivot])))
        rows[[i, best]] = rows[[best, i]]
        lead = rows[i] / rows[i, pivot]
        rows -= np.outer(rows[:, pivot], lead)
        rows[i] = lead
    return [[_simplest(float(x)) for x in row] for row in rows]


def square_roots(gram: Matrix, fineness: int) -> Rows:
    """Return rational vectors whose outer products, suitably weighted, are about a matrix."""
    lower = np.linalg.cholesky(gram + 1e-9 * np.eye(len(gram)))
    rows = (lower / np.diag(lower)).T
    return [[Fraction(round(float(x) * fineness), fineness) for x in row] for row in rows]


def _simplest(x: float) -> Fraction:
    nearby = (Fraction(round(x * d), d) for d in range(1, round(1 / _CLOSE)))
    return next(c for c in nearby if abs(c - x) <= _CLOSE)


def _span(columns: Matrix) -> Matrix:
    """Return orthonormal columns with the same span."""
    if not columns.size:
        return columns
    u, values, _ = np.linalg.svd(columns, full_matrices=False)
    return np.asarray(u[:, values > 1e-10 * max(values[0], 1e-3)], dtype=np.float64)


def _centre(equations: list[Matrix], meter: Callable[[int], None]) -> list[Matrix] | None:
    # Minimise s, subject to A(X) = s * A(I) and trace(X) = trace(I). This starts on its central
    # path at X = I and s = 1, and the path ends amid the optimal face, where the rank is greatest.
    excess = sum(np.trace(a, axis1=1, axis2=2) for a in equations)
    tensors = [np.concatenate([a, np.eye(a.shape[1])[None]]) for a in equations]
    tensors.append(np.append(-excess, 0.0).reshape(-1, 1, 1))
    primal = [np.eye(a.shape[1]) for a in tensors]
    dual, order = list(primal), sum(map(len, primal))
    wanted = _applied(tensors, primal)
    work = 12 * len(tensors) + len(wanted) ** 2 * sum(x.size for x in primal) // 30_000
    shrink = 0.1
    for _ in range(_ITERATIONS):
        meter(work)
        mean = sum(float(np.vdot(x, s)) for x, s in zip(primal, dual, strict=True)) / order
        if mean < _CONVERGED or primal[-1][0, 0] > 2 * order * mean + _FEASIBLE:
            break
        try:
            moves = _newton(tensors, wanted, primal, dual, shrink * mean)
            step = min(map(_room, (*primal, *dual), (*moves[0], *moves[1])))
        except np.linalg.LinAlgError:  # as near to the boundary as floats can come
            break
        primal = [x + step * move for x, move in zip(primal, moves[0], strict=True)]
        dual = [s + step * move for s, move in zip(dual, moves[1], strict=True)]
        shrink = 0.1 if step > 0.7 else 0.4
    return primal[:-1] if primal[-1][0, 0] < _FEASIBLE else None


def _applied(tensors: list[Matrix], matrices: list[Matrix]) -> Matrix:
    terms = (a.reshape(len(a), -1) @ x.ravel() for a, x in zip(tensors, matrices, strict=True))
    return sum(terms, np.zeros(len(tensors[0])))


def _newton(
    tensors: list[Matrix], wanted: Matrix, primal: list[Matrix], dual: list[Matrix], mean: float
) -> tuple[list[Matrix], list[Matrix]]:
    """Return the moves towards `X S = mean * I` (Helmberg, Kojima and Monteiro's direction)."""
    inverses, m = [np.linalg.inv(s).astype(np.float64) for s in dual], len(wanted)
    schur = sum(
        a.reshape(m, -1) @ (x @ a @ inverse).reshape(m, -1).T
        for a, x, inverse in zip(tensors, primal, inverses, strict=True)
    )
    y = np.linalg.solve(schur, wanted - mean * _applied(tensors, inverses))
    dual_moves = [-(y @ a.reshape(m, -1)).reshape(a.shape[1:]) for a in tensors]
    moves = [
        mean * inverse - x - x @ move @ inverse
        for x, move, inverse in zip(primal, dual_moves, inverses, strict=True)
    ]
    return [(move + move.T) / 2 for move in moves], dual_moves


def _room(matrix: Matrix, move: Matrix) -> float:
    """Return a step of at most 1 along which a matrix stays positive definite."""
    if len(matrix) == 1:
        least = float(move[0, 0] / matrix[0, 0])
    else:
        root = np.linalg.inv(np.linalg.cholesky(matrix))
        least = float(np.linalg.eigvalsh(root @ move @ root.T)[0])
    return 0.9 / max(-least, 0.9)
