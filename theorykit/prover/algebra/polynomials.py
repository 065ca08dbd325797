"""Polynomial arithmetic on normal forms that the kernel has no need of."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from flint import fmpq, fmpq_mpoly

from theorykit.kernel.normal_form.ratio import RING, Ratio, constant, generator, polynomial
from theorykit.kernel.values import fraction

NOUGHT = constant(0)


def split(ratio: Ratio, indices: Sequence[int]) -> list[tuple[Ratio, Ratio]]:
    """Each monomial in some atoms, with its coefficient. The denominator goes with the latter."""
    groups: dict[tuple[int, ...], dict[tuple[int, ...], fmpq]] = {}
    for exponents, c in ratio.top.terms():
        inner = tuple(int(n) if i in indices else 0 for i, n in enumerate(exponents))
        outer = tuple(int(n) - m for n, m in zip(exponents, inner, strict=True))
        groups.setdefault(inner, {})[outer] = c
    below = polynomial(ratio.bottom)
    return [
        (polynomial(RING.term(1, inner)), polynomial(RING.from_dict(outer)) / below)
        for inner, outer in groups.items()
    ]


def coefficients(ratio: Ratio, index: int) -> list[Ratio]:
    """The coefficients of the powers of an atom in the numerator, from the constant one up."""
    found, top, below = [], ratio.top, polynomial(ratio.bottom)
    while not top.is_zero():
        top, low = divmod(top, generator(index).top)
        found.append(polynomial(low) / below)
    return found


def divide(ratio: Ratio, divisor: Ratio, index: int) -> tuple[Ratio, Ratio]:
    """Long division of polynomials in one atom, whose coefficients may be ratios."""
    rest, by, quotient = coefficients(ratio, index), coefficients(divisor, index), NOUGHT
    for power in reversed(range(len(rest) - len(by) + 1)):
        c = rest[power + len(by) - 1] / by[-1]
        quotient += c * generator(index) ** power
        for i, b in enumerate(by):
            rest[power + i] -= c * b
    return quotient, ratio - quotient * divisor


def content(p: fmpq_mpoly) -> Fraction:
    """The positive rational that leaves coprime integer coefficients when divided out."""
    cs = [fraction(c) for c in p.coeffs()]
    return Fraction(math.gcd(*(c.numerator for c in cs)), math.lcm(*(c.denominator for c in cs)))
