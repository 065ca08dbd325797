"""Sort keys that hold a score and its label, so that ranking takes one sort.

Sorting values is several times faster than sorting indices, so the label is stored in the value:
a key is the score's bits shifted left, with the label in the vacated lowest bit. The shift drops
the top bit, so the scores are first parted by it into a lower and an upper half (for signed
types, those below zero and the rest). Within a half, integers are ordered as their remaining
bits are, and so are floats, except that negative floats run backwards and have those bits
inverted. `-0.0` is not below zero and loses its sign in the shift, so it ties with `0.0`.

In sorted keys the scores rise, and among equal scores the negatives come first.
"""

from __future__ import annotations

import math

import numpy as np

from theorykit.metrics.columns import Score, objects
from theorykit.metrics.exact import BLOCK, Array


def levels(scores: Array) -> tuple[Array, Array]:
    """Return the distinct scores, rising, and the position of each row's score among them.

    >>> levels(np.array([0.5, 0.1, 0.5]))
    (array([0.1, 0.5]), array([1, 0, 1]))
    """
    if scores.dtype != object:
        return np.unique(scores, return_inverse=True)
    # Rounding never reverses an order, so slow exact comparisons are needed only to break its ties.
    order = np.argsort(rounded := np.fromiter(map(nearest_float, scores), float, len(scores)))
    rounded = rounded[order]
    fresh = np.ones(len(scores) + 1, dtype=bool)
    np.not_equal(rounded[1:], rounded[:-1], out=fresh[1:-1])
    edges = np.flatnonzero(fresh)
    for run in np.flatnonzero(np.diff(edges) > 1):
        start, stop = edges[run : run + 2]
        order[start:stop] = sorted(order[start:stop], key=scores.__getitem__)
        tied = scores[order[start:stop]]
        fresh[start + 1 : stop] = tied[1:] != tied[:-1]
    ranks = np.empty(len(scores), dtype=np.intp)
    ranks[order] = np.cumsum(fresh[:-1]) - 1
    return objects(scores[order[fresh[:-1]]]), ranks


def nearest_float(score: Score) -> float:
    """Return `float(score)`, or an infinity where that would overflow."""
    try:
        return float(score)
    except OverflowError:
        return math.inf if score > 0 else -math.inf


def sorted_keys(positive: Array, scores: Array) -> tuple[Array, int]:
    """Return the keys in rising order of score, and how many of them are in the lower half."""
    bits = scores.view(f"u{scores.itemsize}")
    middle = 1 << (8 * scores.itemsize - 1) if scores.dtype.kind == "u" else 0
    keys = np.empty(len(bits), bits.dtype)
    front, back = 0, len(keys)  # the lower half grows from the front, the upper from the back
    for start in range(0, len(keys), BLOCK):
        rows = slice(start, start + BLOCK)
        block = bits[rows] << 1
        block |= positive[rows]
        is_lower = scores[rows] < middle
        if lowers := int(np.count_nonzero(is_lower)):
            keys[front : front + lowers] = block.compress(is_lower)
            block = block.compress(~is_lower)
        keys[back - len(block) : back] = block
        front, back = front + lowers, back - len(block)
    if scores.dtype.kind == "f":
        keys[:front] ^= ~keys.dtype.type(1)
    keys[:front].sort()
    keys[front:].sort()
    return keys, front


def _restore_scores(keys: Array, lowers: int, dtype: np.dtype[np.generic]) -> Array:
    """Turn keys, in place, back into the scores that they were made from."""
    bits: Array = np.right_shift(keys, 1, out=keys)
    top_bit = 1 << (8 * keys.itemsize - 1)
    if dtype.kind == "f":
        np.invert(bits[:lowers], out=bits[:lowers])
    elif dtype.kind == "i":
        bits[:lowers] |= top_bit
    else:
        bits[lowers:] |= top_bit
    return bits.view(dtype)


def running_counts(positive: Array, scores: Array) -> tuple[Array, Array, Array]:
    """Return the distinct scores, falling, and the running counts of positives and negatives.

    >>> running_counts(np.array([False, True, True]), np.array([-1.0, -1.0, 2.0]))
    (array([ 2., -1.]), array([0, 1, 2]), array([0, 0, 1]))
    """
    if scores.dtype == object:
        distinct, ranks = levels(scores)
        return distinct[::-1], *running_counts(positive, ranks)[1:]
    keys, lowers = sorted_keys(positive, scores)
    tp = np.zeros(len(keys) + 1, dtype=np.int64)
    np.bitwise_and(keys[::-1], 1, out=tp[1:], casting="unsafe")
    np.cumsum(tp, out=tp)
    falling = _restore_scores(keys, lowers, scores.dtype)[::-1]
    fresh = np.ones(len(falling) + 1, dtype=bool)
    np.not_equal(falling[1:], falling[:-1], out=fresh[1:-1])
    rows = np.flatnonzero(fresh)
    if len(rows) < len(fresh):
        falling, tp = falling[rows[:-1]], tp[rows]
    return falling, tp, np.subtract(rows, tp, out=rows)
