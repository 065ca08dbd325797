"""Exact geometry of ROC curves: the convex hull, the best points, and which curve is higher."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

import numpy as np

from theorykit.metrics.exact import Array, holding
from theorykit.metrics.ranking.threshold_sweep import Sweep


def _turn(x0: Any, y0: Any, x1: Any, y1: Any, x2: Any, y2: Any) -> Any:
    """Return a number that is positive if point 2 is left of the line from point 0 to 1."""
    return (x1 - x0) * (y2 - y0) - (y1 - y0) * (x2 - x0)


def hull(sweep: Sweep) -> list[int]:
    """Return the steps that are corners of the upper convex hull, the two ends included."""
    x, y = (holding(v, sweep.positives * sweep.negatives) for v in (sweep.fp, sweep.tp))
    steps = np.arange(len(x))
    # A point on or under the chord of its neighbours is no corner. Such points are dropped all
    # at once while they are many; Andrew's monotone chain then finishes in linear time.
    while True:
        keep = np.ones(len(steps), dtype=bool)
        keep[1:-1] = _turn(x[:-2], y[:-2], x[1:-1], y[1:-1], x[2:], y[2:]) < 0
        x, y, steps = x[keep], y[keep], steps[keep]
        if 4 * len(steps) > 3 * len(keep):
            break
    chain: list[tuple[int, int, int]] = []
    for point in zip(x.tolist(), y.tolist(), steps.tolist(), strict=True):
        while len(chain) > 1 and _turn(*chain[-2][:2], *chain[-1][:2], *point[:2]) >= 0:
            chain.pop()
        chain.append(point)
    return [step for _, _, step in chain]


def best(sweep: Sweep, reward: Fraction, penalty: Fraction) -> list[int]:
    """Return every step at which `reward*TP - penalty*FP` is greatest."""
    a, b = reward.numerator * penalty.denominator, penalty.numerator * reward.denominator
    bound = max(a, b, 1) * (sweep.positives + sweep.negatives)
    gain = a * holding(sweep.tp, bound) - b * holding(sweep.fp, bound)
    return np.flatnonzero(gain == gain.max()).tolist()


def best_within(sweep: Sweep, cap: Fraction) -> range:
    """Return every step with the greatest TPR among those whose FPR is at most `cap`."""
    stop = int(sweep.fp.searchsorted(math.floor(cap * sweep.negatives), "right"))
    return range(int(sweep.tp.searchsorted(sweep.tp[stop - 1], "left")), stop)


def most_precise(sweep: Sweep, floor: Fraction) -> list[int]:
    """Return every step with the greatest precision among those with recall >= floor."""
    first = max(1, int(sweep.tp.searchsorted(math.ceil(floor * sweep.positives))))
    tp, fp = (holding(v[first:], sweep.positives * sweep.negatives) for v in (sweep.tp, sweep.fp))
    # Dinkelbach's method: a step has a positive gain just when it is more precise than `chosen`.
    chosen = len(tp) - 1
    while (gain := tp * fp[chosen] - fp * tp[chosen]).max() > 0:
        chosen = int(gain.argmax())
    return (first + np.flatnonzero(gain == 0)).tolist()


def dominates(a: Sweep, b: Sweep) -> bool:
    """Return whether `a` is nowhere below `b`, and somewhere above it."""
    width, height = math.lcm(a.negatives, b.negatives), math.lcm(a.positives, b.positives)
    first, second = (
        (
            holding(sweep.fp, width * height) * (width // sweep.negatives),
            holding(sweep.tp, width * height) * (height // sweep.positives),
        )
        for sweep in (a, b)
    )
    # The gap between two polylines is linear between their points, so the points decide.
    lead = np.concatenate([_sides(*first, *second), -_sides(*second, *first)])
    return bool(lead.min() >= 0 and lead.max() > 0)


def _sides(x: Array, y: Array, line_x: Array, line_y: Array) -> Array:
    """Return for each point a number that is positive above the polyline, negative below."""
    # Unlike x, the sum x + y strictly rises along a ROC curve, so it picks out one segment.
    end = np.maximum((line_x + line_y).searchsorted(x + y), 1)
    sides: Array = _turn(line_x[end - 1], line_y[end - 1], line_x[end], line_y[end], x, y)
    return sides
