"""Counting the pairs of a positive and a negative that the scores rank rightly.

32-bit keys sort about twice as fast as 64-bit ones, so many doubles are first put into 2**31
ordered bins, and the pairs are counted by bin. That count is right for every pair whose two
bins differ. Take any rows that include all those in a bin with both classes: replacing their
count by bin with their count by score corrects the other pairs, and changes nothing else. The
result is exact however the bins are chosen; a sample decides only whether binning would pay.
It does not when ties are many, but such scores were often rounded, and fit 32 bits as they are.
"""

from __future__ import annotations

import math

import numpy as np

from theorykit.metrics.exact import BLOCK, Array, dot
from theorykit.metrics.ranking.sort_keys import levels, sorted_keys

_BINS = 2**31 - 2
_MIN_ROWS = 50_000  # rows, below which binning saves nothing
_STRIDE = 61  # between the rows of the sample; a prime, since data often has a period
_SEARCHES = 25  # two binary searches cost about as much as scanning so many keys
_CROWDED = 8  # bins do not pay once one row in so many shares its bin


def twice_pairs_won(positive: Array, scores: Array) -> int:
    """Over all pairs of a positive and a negative: 2 if the positive scores higher, 1 if they tie.

    >>> twice_pairs_won(np.array([False, True, True]), np.array([-1.0, -1.0, 2.0]))
    3
    """
    if scores.dtype == object:
        scores = levels(scores)[1]
    if scores.dtype == np.float64 and len(scores) >= _MIN_ROWS:
        if span := _bin_range(scores):
            won = _count_in_bins(positive, scores, *span)
            return _count(positive, scores) if won is None else won
        if (digits := _fixed_point(scores)) is not None:
            return _count(positive, digits)
    return _count(positive, scores)


def _fixed_point(scores: Array) -> Array | None:
    """Return the scores times a power of ten, if that makes exact 32-bit integers of them.

    >>> _fixed_point(np.array([0.25, -3.1]))
    array([  25000000, -310000000], dtype=int32)
    """
    largest = max(float(scores.max()), -float(scores.min()))
    if not 1e-9 < largest < 1e9:
        return None
    scale = 10.0 ** math.floor(math.log10(_BINS / largest))
    digits = np.empty(len(scores), dtype=np.int32)
    for start in range(0, len(scores), BLOCK):
        rows = slice(start, start + BLOCK)
        digits[rows] = rounded = np.rint(scores[rows] * scale)
        # If every score can be had back from its integer, no two scores were merged.
        if not np.array_equal(rounded / scale, scores[rows]):
            return None
    return digits


def _bin_range(scores: Array) -> tuple[float, float] | None:
    """Return a range whose equal bins separate nearly all of a sample of the scores, or None."""
    sample = np.sort(scores[::_STRIDE])
    finite = sample[np.isfinite(sample)]
    lo, hi = (float(finite[0]), float(finite[-1])) if len(finite) else (0.0, 0.0)
    if not (lo < hi and 0 < _BINS / (hi - lo) < math.inf):
        return None
    # Two rows that share a bin are both in the sample with a chance of 1 in _STRIDE**2.
    sharing = 2 * _STRIDE**2 * np.count_nonzero(np.diff(_bins(sample, lo, hi)) == 0)
    return (lo, hi) if sharing * _CROWDED < len(scores) else None


def _bins(scores: Array, lo: float, hi: float) -> Array:
    """Return each score's bin. Every step rounds, but none can reverse an order."""
    bins = scores.clip(lo, hi)
    bins -= lo
    bins *= _BINS / (hi - lo)
    return bins.astype(np.int32)


def _count_in_bins(positive: Array, scores: Array, lo: float, hi: float) -> int | None:
    """Return the count by way of bins, or None if too many rows share a bin."""
    # The bins are worked out twice, by blocks, since that is quicker than keeping them.
    blocks = [slice(start, start + BLOCK) for start in range(0, len(scores), BLOCK)]
    keys = np.empty(len(scores), dtype=np.uint32)
    for block in blocks:
        keys[block] = _bins(scores[block], lo, hi).view(np.uint32) << 1 | positive[block]
    keys.sort()
    # A table of the low bits of the mixed bins finds their rows, and harmlessly a few others.
    mixed = np.zeros(1 << (len(scores) // 4).bit_length(), dtype=bool)
    won = _count_sorted(keys, 0, mixed)
    doubtful = np.empty(len(scores), dtype=bool)
    for block in blocks:
        doubtful[block] = mixed.take(_bins(scores[block], lo, hi) & (len(mixed) - 1))
    if 4 * np.count_nonzero(doubtful) > len(scores):
        return None
    rows = np.flatnonzero(doubtful)
    positive, scores = positive[rows], scores[rows]
    return won - _count(positive, _bins(scores, lo, hi)) + _count(positive, scores)


def _count(positive: Array, scores: Array) -> int:
    """Return the count from one sort."""
    return _count_sorted(*sorted_keys(positive, scores))


def _count_sorted(keys: Array, lowers: int, mixed: Array | None = None) -> int:
    """Return the count from sorted keys.

    Marks in `mixed` the low bits of scores of both classes.
    """
    # A positive's position counts the negatives that it beats or ties, and the earlier positives.
    offsets = np.arange(min(BLOCK, len(keys)), dtype=np.uint32)  # their sum is below 2**32
    positives = positions = 0
    for start in range(0, len(keys), BLOCK):
        labels = keys[start : start + BLOCK].astype(np.uint32)
        labels &= 1
        here = int(labels.sum(dtype=np.uint32))
        labels *= offsets[: len(labels)]
        positions += start * here + int(labels.sum(dtype=np.uint32))
        positives += here
    ties = _tied_pairs(keys[:lowers], mixed) + _tied_pairs(keys[lowers:], mixed)
    return 2 * positions - positives * (positives - 1) - ties


def _tied_pairs(keys: Array, mixed: Array | None) -> int:
    """Return how many pairs of a positive and a negative have equal scores, in one sorted half."""
    pairs = 0
    for start in range(0, len(keys) - 1, BLOCK):
        block = keys[start : start + BLOCK + 1]
        begins, seams, ends = _tied_runs(block)
        if not len(seams):
            continue
        # Only the first run can begin before this block, and only the last can end after it.
        begins[0] = keys.searchsorted(block[begins[0]], "left") - start
        ends[-1] = keys.searchsorted(block[seams[-1]], "right") - start
        pairs += dot(seams - begins, ends - seams)
        if mixed is not None:
            mixed[(block[seams] >> 1) & (len(mixed) - 1)] = True
    return pairs


def _tied_runs(keys: Array) -> tuple[Array, Array, Array]:
    """Return where each tie's negatives begin, where its positives begin, and where it ends."""
    changes = keys[1:] ^ keys[:-1]
    is_seam = changes == 1  # the keys differ in the label alone
    if _SEARCHES * np.count_nonzero(is_seam) < len(keys):
        seams = np.flatnonzero(is_seam) + 1
        return keys.searchsorted(keys[seams - 1]), seams, keys.searchsorted(keys[seams], "right")
    lasts = np.flatnonzero(changes != 0)
    runs = np.flatnonzero(is_seam.take(lasts))
    edges = np.concatenate([[0], lasts + 1, [len(keys)]])
    return edges.take(runs), edges[1:].take(runs), edges[2:].take(runs)
