"""Scores on which implementations go wrong. The audit and the strategies both draw on them."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Mapping
from typing import TypeAlias

#: Scores in rising order, so that those which a fault would confuse are neighbours.
ScoreSet: TypeAlias = tuple[float, ...]


def _signed(magnitudes: Iterable[float]) -> ScoreSet:
    return tuple(sorted(sign * value for value in magnitudes for sign in (-1, 1)))


def _just_above(base: float) -> ScoreSet:
    return base, math.nextafter(base, 1), *(base + 10.0**-k for k in range(15, 0, -1))


_LARGEST = sys.float_info.max
_TINY = (5e-324, 1e-310, 1e-300, 1e-50, 1e-30, *(10.0**-k for k in range(17, 2, -1)))
# A sigmoid rounds to 1 from 17 in float32 and from 37 in float64, and to 0 below -104 and -745.
_LOGITS = (0.5, 1.0, 2.0, 8.0, 18.0, 20.0, 40.0, 50.0, 110.0, 120.0, 800.0, 1000.0)
_HUGE = (7e4, 8e4, 2.0**24, 2.0**24 + 1, 1e10, 1e16, 1e16 + 2, 1e39, 1e40, 1e300, _LARGEST)
_WORD_ENDS = tuple(2**bits + k for bits in (7, 8, 15, 16, 24, 31, 32) for k in (-1, 0, 1))

#: Integers stay below 2^62, so that negating or subtracting them cannot overflow.
HARD_SCORES: Mapping[str, tuple[ScoreSet, ...]] = {
    "ties": ((0.5, 0.6, 0.7), (0.0, 0.1, 0.5, 0.9, 1.0)),
    "near_ties": (
        _just_above(0.5),
        _just_above(0.123456789),
        (*(1 - 10.0**-k for k in range(2, 17, 2)), 1.0),
        (0.0, *_TINY),
    ),
    "signed_zeros": ((-0.0, 0.0), (-1.0, -5e-324, -0.0, 0.0, 5e-324, 1.0)),
    "large_logits": (_signed(_LOGITS),),
    "extremes": (_signed(_HUGE), (-1e300, 0.0, 1e-300, 0.5, 1.0, 1e300)),
    "infinities": ((-math.inf, 0.5, math.inf), _signed((1.0, _LARGEST, math.inf))),
    "integers": ((-2, -1, 0, 1, 2, 3), _WORD_ENDS),
    "huge_integers": (_signed((2**53, 2**53 + 1, 2**53 + 2, 2**61, 2**61 + 1)),),
}


def dtype_of(score_set: ScoreSet) -> str:
    """Return the NumPy type that holds the set's scores exactly."""
    return "int64" if isinstance(score_set[0], int) else "float64"
