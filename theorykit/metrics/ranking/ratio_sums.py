"""The exact sum of very many ratios, whose common denominator can have a million bits.

Adding Fractions spends its time in greatest common divisors. When the denominators are small,
those can be avoided: NumPy splits each ratio into partial fractions, as in 5/6 = 1/2 + 1/3, and
collects them by denominator. Fractions over distinct primes then add up to one that is already in
lowest terms.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from numbers import Rational
from operator import add
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from theorykit.errors import LimitError
from theorykit.metrics.exact import Array, add_up

_T = TypeVar("_T")

_FEW = 200  # ratios, which are added as Fractions
_DENSE = 50  # a sieve pays when the denominators are at most so many times their number
_LARGEST = 2**31  # denominator in a sieve, so that the product of two fits an int64
MAX_BITS = 2_000_000  # in all the denominators together, when they are too sparse for the sieve


@Rational.register
class _Reduced(NamedTuple):
    """A ratio known to be in lowest terms. `Fraction` takes a Rational without reducing it."""

    numerator: Any
    denominator: Any


def sum_of_ratios(numerators: Array, denominators: Array) -> Fraction:
    """Return the sum of `numerators / denominators`, for integers with positive denominators.

    >>> sum_of_ratios(np.array([1, 1, 1]), np.array([2, 3, 6]))
    Fraction(1, 1)
    """
    size = len(denominators)
    if size > _FEW and denominators.max() <= min(_DENSE * size, _LARGEST):
        return _by_partial_fractions(numerators, denominators.astype(np.int64))
    bottoms = denominators.tolist()
    if sum(map(int.bit_length, bottoms)) > MAX_BITS:
        raise LimitError(
            f"the exact value may have a denominator of over {MAX_BITS} bits; "
            "pass exact=False for a float"
        )
    return _fold(add, [Fraction(0), *map(Fraction, numerators.tolist(), bottoms)])


def _by_partial_fractions(tops: Array, bottoms: Array) -> Fraction:
    from flint import fmpz  # it multiplies a million bits many times faster than Python does

    power_in, small_powers = _prime_powers(int(bottoms.max()))
    whole, over = 0, np.zeros(len(power_in), np.int64)  # over[q] is the numerator over q
    while len(bottoms):
        whole += int((tops // bottoms).sum())
        tops = (tops % bottoms).astype(np.int64, copy=False)
        # top/(power*rest) = share/power + (top - share*rest)/power/rest
        power = power_in[bottoms].astype(np.int64)
        rest = bottoms // power
        share = tops * _inverses(rest, power) % power
        np.add.at(over, power, share)
        totals = add_up(rest, (tops - share * rest) // power, int(rest.max()) + 1)
        whole += int(totals[1])
        bottoms = np.flatnonzero(totals[2:]) + 2
        tops = totals[bottoms]
    start = sum((Fraction(int(over[q]), q) for q in small_powers), Fraction(whole))
    over[small_powers] = 0
    primes = np.flatnonzero(over)
    wholes, tops = np.divmod(over[primes], primes)
    start += int(wholes.sum())
    proper = zip(tops[tops > 0].tolist(), map(fmpz, primes[tops > 0].tolist()), strict=True)
    ratios: list[tuple[Any, Any]] = [start.as_integer_ratio(), *proper]
    top, bottom = _fold(_add_coprime, ratios)
    return Fraction(cast(Rational, _Reduced(int(top), int(bottom))))


def _prime_powers(largest: int) -> tuple[Array, list[int]]:
    """Return each number's power of its greatest prime, and the powers of primes up to the root.

    >>> power_in, small_powers = _prime_powers(18)
    >>> power_in[[8, 14, 18]].tolist(), small_powers
    ([8, 7, 9], [2, 4, 8, 16, 3, 9])
    """
    power_in, small_powers = np.ones(largest + 1, np.uint32), []
    for prime in range(2, math.isqrt(largest) + 1):
        if power_in[power := prime] == 1:
            while power <= largest:
                power_in[power::power] = power
                small_powers.append(power)
                power *= prime
    large = np.flatnonzero(power_in == 1)[2:]
    for times in range(1, math.isqrt(largest) + 1):
        large = large[: large.searchsorted(largest // times, "right")]
        power_in[times * large] = large
    return power_in, small_powers


def _inverses(numbers: Array, moduli: Array) -> Array:
    """Return the inverse of each number modulo its coprime modulus, by Euclid's algorithm."""
    inverses, places = np.empty_like(numbers), np.arange(len(numbers))
    a, b = moduli.astype(np.float64), numbers.astype(np.float64)  # floats divide faster, exactly
    x, y = np.zeros_like(a), np.ones_like(a)  # a = x*number and b = y*number, modulo the modulus
    while len(places):
        done = np.flatnonzero(b == 1)
        inverses[places[done]] = y[done]
        going = np.flatnonzero(b != 1)
        places, a, b, x, y = places[going], a[going], b[going], x[going], y[going]
        times = np.floor(a / b)
        a, b, x, y = b, a - times * b, y, x - times * y
    return inverses


def _add_coprime(a: tuple[Any, Any], b: tuple[Any, Any]) -> tuple[Any, Any]:
    return a[0] * b[1] + b[0] * a[1], a[1] * b[1]


def _fold(combine: Callable[[_T, _T], _T], terms: list[_T]) -> _T:
    """Combine in pairs, so that the operands grow together and large ones are few."""
    while len(terms) > 1:
        terms = [*map(combine, terms[::2], terms[1::2]), *terms[len(terms) // 2 * 2 :]]
    return terms[0]
