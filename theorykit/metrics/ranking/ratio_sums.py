"""The exact sum of very many ratios, whose common denominator can have a million bits.

Adding Fractions spends its time in greatest common divisors, which Python finds in quadratic
time. When the denominators are at most `m`, those can be avoided. Each denominator has at most
one prime factor `p` above `sqrt(m)`, and the rest of it divides `smooth`, the product of the
highest powers within `m` of the smaller primes. So `smooth` times the sum is an integer plus
one proper fraction `r/p` for each large prime, and fractions over distinct primes add up to a
fraction that is already in lowest terms.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from numbers import Rational
from operator import add
from typing import NamedTuple, TypeVar, cast

import numpy as np

from theorykit.errors import LimitError
from theorykit.metrics.exact import Array

_T = TypeVar("_T")

_DENSE = 50  # a sieve pays when the denominators are at most so many times their number
MAX_BITS = 2_000_000  # in all the denominators together, when they are too sparse for the sieve


@Rational.register
class _Reduced(NamedTuple):
    """A ratio known to be in lowest terms. `Fraction` takes a Rational without reducing it."""

    numerator: int
    denominator: int


def sum_of_ratios(numerators: list[int], denominators: list[int]) -> Fraction:
    """The sum of `numerators[i] / denominators[i]`, for positive denominators.

    >>> sum_of_ratios([1, 1, 1], [2, 3, 6])
    Fraction(1, 1)
    """
    if max(denominators, default=1) <= _DENSE * len(denominators):
        return _sum_by_primes(numerators, denominators)
    if sum(map(int.bit_length, denominators)) > MAX_BITS:
        raise LimitError(
            f"the exact value may have a denominator of over {MAX_BITS} bits; "
            "pass exact=False for a float"
        )
    return _fold(add, [Fraction(0), *map(Fraction, numerators, denominators)])


def _sum_by_primes(numerators: list[int], denominators: list[int]) -> Fraction:
    smooth, large_factor = _sieve(max(denominators))
    over: defaultdict[int, int] = defaultdict(int)
    primes = large_factor[denominators].tolist()
    for numerator, denominator, prime in zip(numerators, denominators, primes, strict=True):
        over[prime] += numerator * (smooth // (denominator // prime))
    whole = sum(numerator // prime for prime, numerator in over.items())
    proper = [_Reduced(rest, prime) for prime, n in over.items() if (rest := n % prime)]
    total = _fold(_add_coprime, [_Reduced(0, 1), *proper])
    return (Fraction(cast(Rational, total)) + whole) / smooth


def _sieve(largest: int) -> tuple[int, Array]:
    """`smooth`, and for each number up to `largest` its large prime factor, or 1."""
    smooth, rest = 1, np.arange(largest + 1)
    for prime in range(2, math.isqrt(largest) + 1):
        if rest[prime] == prime:
            power = prime
            while power <= largest:
                rest[power::power] //= prime
                smooth, power = smooth * prime, power * prime
    return smooth, rest


def _add_coprime(a: _Reduced, b: _Reduced) -> _Reduced:
    return _Reduced(
        a.numerator * b.denominator + b.numerator * a.denominator, a.denominator * b.denominator
    )


def _fold(combine: Callable[[_T, _T], _T], terms: list[_T]) -> _T:
    """Combine in pairs, so that the operands grow together and large ones are few."""
    while len(terms) > 1:
        terms = [*map(combine, terms[::2], terms[1::2]), *terms[len(terms) // 2 * 2 :]]
    return terms[0]
