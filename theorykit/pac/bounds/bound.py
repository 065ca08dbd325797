"""A bound on the chance of failure, and the n, epsilon or delta at which it is just met.

Every number comes from the one inequality `probability <= delta`, which is also what `solve` is
given. It is found by search, so it is right by definition: the inequality holds there, and it
fails one step below.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import isqrt
from typing import Literal

from flint import arb

from theorykit.errors import LimitError
from theorykit.kernel.values import Point, holds, precision
from theorykit.pac.bounds.log_ratio import log_ratio
from theorykit.pac.inputs import MAX_DIGITS, MAX_SAMPLE
from theorykit.terms import ONE, Expr, Rel, Var, number

N, EPSILON, DELTA = Var("n"), Var("epsilon"), Var("delta")

DIGITS = 6  # significant, in an epsilon or a delta that is computed; the last is rounded up
_DECADE = 9 * 10 ** (DIGITS - 1)  # how many such numbers lie between two powers of ten
_LEAST_EPSILON, _LEAST_DELTA = -30_000, -999_999  # exponents of ten; less is rounded up to these
_SECANT_STEPS = 100


@dataclass(frozen=True)
class Bound:
    """Where `requires` holds, the chance of failure is at most `probability`.

    Once the probability is below 1, it must fall as n or epsilon grows.
    """

    name: str
    probability: Expr
    sign: Literal["<=", "<"] = "<="
    requires: tuple[Rel, ...] = ()

    @property
    def condition(self) -> Rel:
        """The inequality that a sample size has to meet."""
        return Rel(self.probability, self.sign, DELTA)

    def sample_size(self, point: Point) -> int:
        """Return the least n that meets the condition."""
        return _least(lambda n: self._test({**point, N.name: n}, n))

    def epsilon(self, point: Point, n: int) -> Decimal | None:
        """Return the least epsilon below 1, of `DIGITS` digits, that meets the condition."""
        places = range(_LEAST_EPSILON * _DECADE, 0)

        def meets(place: int) -> bool:
            return self._test({**point, N.name: n, EPSILON.name: Fraction(_decimal(place))}, n)[0]

        index = bisect_left(places, True, key=meets)
        return _decimal(places[index]) if index < len(places) else None

    def delta(self, point: Point, n: int) -> Decimal | None:
        """Return the probability, rounded up to `DIGITS` digits, if that is below 1."""
        point = {**point, N.name: n}
        if not self._applies(point):
            return None

        def above(place: int) -> bool:
            exponent, digits = _split(place)
            return log_ratio(self.probability, digits * number(10) ** exponent, point, _bits(n)) > 0

        size = log_ratio(self.probability, ONE, point, _bits(n))
        if not size < 0:
            return None
        with precision(_bits(n)):  # a place that is surely not past the answer
            tens = max(float(size.lower() / arb(10).log()) - 1e-9, _LEAST_DELTA)
        place = int(tens // 1) * _DECADE + int(10 ** (tens % 1 + DIGITS - 1)) - 10 ** (DIGITS - 1)
        while above(place):
            place += 1
        return _decimal(place) if place < 0 else None

    def _applies(self, point: Point) -> bool:
        return all(holds(link, point) for link in self.requires)

    def _test(self, point: Point, n: int) -> tuple[bool, arb | None]:
        """Return whether the condition is met, and the log of the factor by which it fails."""
        if not self._applies(point):
            return False, None
        gap = log_ratio(self.probability, DELTA, point, _bits(n))
        return gap < 0 or (gap == 0 and self.sign == "<="), gap


def _least(test: Callable[[int], tuple[bool, arb | None]]) -> int:
    """Return the least positive integer that passes a test which every greater one passes too."""
    fails, passes = 0, MAX_SAMPLE + 1
    seen: list[tuple[int, arb]] = []
    while passes - fails > 1:
        if passes > MAX_SAMPLE:
            n = min(fails**2 + 1, MAX_SAMPLE)
        elif passes > 2 * fails + 2:
            n = isqrt(fails * passes)
        else:
            n = _secant(seen, fails, passes)
        n = min(max(n, fails + 1), passes - 1)
        met, gap = test(n)
        fails, passes = (fails, n) if met else (n, passes)
        if gap is not None:
            seen.append((n, gap))
    if passes > MAX_SAMPLE:
        raise LimitError(
            f"the sample size has more than {MAX_DIGITS} digits; use a larger epsilon or a "
            "smaller class"
        )
    return passes


def _secant(seen: list[tuple[int, arb]], low: int, high: int) -> int:
    """Return the next n to try. A bound's logarithm is nearly linear in n."""
    if 2 <= len(seen) <= _SECANT_STEPS:
        (a, at_a), (b, at_b) = seen[-2:]
        with precision(_bits(high)):
            root = b - at_b.mid() * (b - a) / (at_b.mid() - at_a.mid())
            guess = root.mid().ceil().unique_fmpz() if low - 1 <= root <= high + 1 else None
            if guess is not None:
                return int(guess)
    return (low + high) // 2


def _bits(n: int) -> int:
    """Return a precision that is usually enough to tell the bound at n from that at n + 1."""
    return 128 + 3 * n.bit_length()


def _split(place: int) -> tuple[int, int]:
    """Return the exponent and digits of a decimal, from its rank among those above 1."""
    decade, step = divmod(place, _DECADE)
    return decade - DIGITS + 1, 10 ** (DIGITS - 1) + step


def _decimal(place: int) -> Decimal:
    """Return the number of `DIGITS` digits that many steps above 1.

    >>> _decimal(-1), _decimal(-_DECADE)
    (Decimal('0.999999'), Decimal('0.1'))
    """
    exponent, digits = _split(place)
    kept = str(digits).rstrip("0")
    return Decimal(f"{kept}e{exponent + DIGITS - len(kept)}")
