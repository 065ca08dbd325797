"""Rational functions over the rationals, in lowest terms, with limits on their size."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import compress, count

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from theorykit.kernel.effort import spend
from theorykit.kernel.values import Undecided, exact, fraction

MAX_ATOMS = 48
MAX_DEGREE = 160
MAX_TERMS = 1500
MAX_BITS = 20_000
MAX_DENSE_TERMS = 2_000_000  # that a divisor of a polynomial of high degree could have

RING = fmpq_mpoly_ctx.get(("g", MAX_ATOMS), "lex")
_GENERATORS = RING.gens()
_ONE = RING.constant(1)


class Ratio:
    """`top / bottom`, with no common factor and a monic `bottom`, so equal ratios look alike.

    Cancelling is safe at a point: a common factor divides a denominator that is not zero there.
    """

    __slots__ = ("_degrees", "_hash", "bottom", "top")

    def __init__(self, top: fmpq_mpoly, bottom: fmpq_mpoly) -> None:
        self.top, self.bottom = top, bottom
        self._hash: int | None = None
        self._degrees: dict[int, int] | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ratio) and self.top == other.top and self.bottom == other.bottom

    def __add__(self, other: Ratio) -> Ratio:
        if self.bottom == other.bottom:
            return _lowest(self.top + other.top, self.bottom)
        top = _times(self.top, other.bottom) + _times(other.top, self.bottom)
        return _lowest(top, _times(self.bottom, other.bottom))

    def __neg__(self) -> Ratio:
        return Ratio(-self.top, self.bottom)

    def __sub__(self, other: Ratio) -> Ratio:
        return self + -other

    def __mul__(self, other: Ratio) -> Ratio:
        return _lowest(_times(self.top, other.top), _times(self.bottom, other.bottom))

    def __truediv__(self, other: Ratio) -> Ratio:
        return _lowest(_times(self.top, other.bottom), _times(self.bottom, other.top))

    def __pow__(self, power: int) -> Ratio:
        if power < 2:
            return self if power == 1 else UNIT if power == 0 else UNIT / self**-power
        half = self ** (power // 2)
        return half * half * self if power % 2 else half * half

    def __bool__(self) -> bool:
        return not self.top.is_zero()

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((str(self.top), str(self.bottom)))
        return self._hash

    @property
    def constant(self) -> Fraction | None:
        """The value, if it is a rational number."""
        if not (self.top.is_constant() and self.bottom.is_one()):
            return None
        return fraction(self.top.leading_coefficient())

    @property
    def degrees(self) -> dict[int, int]:
        """The generators that occur, in order, each with its highest power above or below."""
        if self._degrees is None:
            powers = self.top.degrees()
            if not self.bottom.is_one():
                powers = tuple(map(max, powers, self.bottom.degrees()))
            self._degrees = {i: int(powers[i]) for i in compress(count(), powers)} if self else {}
        return self._degrees

    @property
    def atoms(self) -> list[int]:
        """The generators that occur, in order."""
        return list(self.degrees)

    @property
    def atom(self) -> int | None:
        """Which generator this is, if it is one."""
        if len(self.top) != 1 or self.top.total_degree() != 1 or not self.bottom.is_one():
            return None
        return self.atoms[0] if self.top.leading_coefficient() == 1 else None

    def terms(self) -> Iterator[tuple[Fraction, Ratio]]:
        """Each coefficient of the numerator, with its monomial over the denominator."""
        for exponents, c in self.top.terms():
            yield fraction(c), _lowest(RING.term(1, exponents), self.bottom)

    def factors(self) -> tuple[Fraction, list[tuple[Ratio, int]]]:
        """A constant and irreducible polynomials with their powers, negative from below."""
        spend(20 + 5 * (len(self.top) + len(self.bottom)))
        if self.atom is not None:
            return Fraction(1), [(self, 1)]
        c, powers = _factored(self)
        return c, list(powers)

    def divided(self) -> tuple[Ratio, Ratio]:
        """The quotient and remainder of `top` by `bottom`, in steps that keep to the limits."""
        whole, left, lead = RING.constant(0), self.top, RING.term(1, self.bottom.monomial(0))
        while not (step := divmod(left, lead)[0]).is_zero():
            whole, left = whole + step, left - _times(step, self.bottom)
            if len(whole) > MAX_TERMS:
                raise Undecided
        return polynomial(whole), polynomial(left)


def polynomial(top: fmpq_mpoly) -> Ratio:
    """A polynomial as a ratio."""
    return Ratio(top, _ONE)


@lru_cache(256)
def constant(value: Fraction | int) -> Ratio:
    """A rational as a ratio."""
    return polynomial(RING.constant(exact(value)))


@lru_cache(MAX_ATOMS)
def generator(index: int) -> Ratio:
    """The generator that stands for one atom."""
    if index >= MAX_ATOMS:
        raise Undecided
    return polynomial(_GENERATORS[index])


UNIT = constant(1)


@lru_cache(4096)
def _factored(ratio: Ratio) -> tuple[Fraction, tuple[tuple[Ratio, int], ...]]:
    (up, above), (down, below) = _factors(ratio.top), _factors(ratio.bottom)
    powers = [*above, *((p, -n) for p, n in below)]
    return fraction(up / down), tuple((polynomial(p), int(n)) for p, n in powers)


def _factors(p: fmpq_mpoly) -> tuple[fmpq, list[tuple[fmpq_mpoly, int]]]:
    if p.is_constant():
        return p.leading_coefficient(), []
    return _divisible(p).factor()


def _divisible(p: fmpq_mpoly) -> fmpq_mpoly:
    """Refuse a polynomial whose divisors may fill the memory, as `(a^20 - 1)*(b^20 - 1)*...` do."""
    if len(p) > 10 * MAX_TERMS:
        raise Undecided
    if (total := int(p.total_degree())) > 24 and len(p) > 2:
        sizes = [int(degree) + 1 for degree in (p / p.term_content()).degrees() if degree]
        dense = min(math.prod(sizes), math.comb(total + len(sizes), total))
        if dense > MAX_DENSE_TERMS:
            raise Undecided
    return p


def _times(p: fmpq_mpoly, q: fmpq_mpoly) -> fmpq_mpoly:
    if p.is_one() or q.is_one():
        return q if p.is_one() else p
    if len(p) * len(q) > 40 * MAX_TERMS or p.total_degree() + q.total_degree() > MAX_DEGREE:
        raise Undecided
    product = p * q
    bits = max(map(fmpq.height_bits, product.coeffs()), default=0)
    if len(product) > MAX_TERMS or bits > MAX_BITS:
        raise Undecided
    spend((1 + len(product) // 4) * (1 + bits // 1024))
    return product


def _lowest(top: fmpq_mpoly, bottom: fmpq_mpoly) -> Ratio:
    if bottom.is_one():
        return Ratio(top, bottom)
    if bottom.is_zero():
        raise Undecided
    if not bottom.is_constant():
        spend(len(top) + len(bottom))
        common = top.gcd(bottom) if len(bottom) == 1 else _divisible(top).gcd(_divisible(bottom))
        top, bottom = top / common, bottom / common
    lead = bottom.leading_coefficient()
    return Ratio(top / lead, bottom / lead)
