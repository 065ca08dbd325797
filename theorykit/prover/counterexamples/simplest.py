"""Simpler numbers to try in place of the coordinates of a counterexample."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from flint import fmpq

from theorykit.kernel.effort import MAX_STEP_WORK, allowing
from theorykit.kernel.evaluation.exact import ExactEvaluator
from theorykit.kernel.ranges import rounded
from theorykit.kernel.values import Undecided, Undefined, fraction, precision
from theorykit.prover.algebra.expressions import Form, size
from theorykit.prover.search.sampler import SIMPLE, Coordinates, Probe
from theorykit.terms import Expr

BITS = 384  # of the balls in which a counterexample is sought


def in_numbers(point: Coordinates) -> Coordinates:
    """The point with each coordinate a rational, or failing that a constant expression."""
    closed: Coordinates = {}
    probe = Probe(point)
    for name, x in sorted(point.items()):
        if isinstance(x, Expr):
            x = probe.at_point(x)
            with precision(BITS), suppress(Undecided, Undefined), allowing(MAX_STEP_WORK):
                value, form = ExactEvaluator({}).value(x), Form()
                if isinstance(value, fmpq):
                    x = fraction(value)
                elif (ratio := form.settle(x)[0]).constant is not None:
                    x = ratio.constant
                else:
                    x = min(x, form.readable(ratio), key=size)
        closed[name] = x
    return closed


def height(x: Fraction | Expr) -> float:
    """How far from simple a number is."""
    return math.inf if isinstance(x, Expr) else max(abs(x.numerator), x.denominator)


def simpler_than(x: Fraction | Expr) -> Iterator[Fraction]:
    """Simple numbers, then ever finer roundings of `x`."""
    yield from SIMPLE[: SIMPLE.index(x)] if x in SIMPLE else SIMPLE
    if x in SIMPLE:
        return
    limit = height(x)
    if isinstance(x, Expr):
        try:
            with precision(BITS):
                near = rounded(Probe({}).value(x), -1)[0]
        except (Undecided, Undefined):
            return
        x = near if isinstance(near, Fraction) else Fraction(0)
    if not x:
        return
    order = len(str(abs(x.numerator))) - len(str(x.denominator))
    way = 1 if order > 0 else -1
    tens = [
        (1 if x > 0 else -1) * Fraction(10) ** (way * n) for n in range(1, min(abs(order), 40) + 2)
    ]
    units = [Fraction(10) ** (order - n) for n in range(30)]
    rounds = [unit * rounding(x / unit) for unit in units for rounding in (math.floor, math.ceil)]
    near_by = [x.limit_denominator(most) for most in (1, 3, 10, 30)]
    yield from (y for y in dict.fromkeys((*tens, *near_by, *rounds)) if height(y) < limit)
