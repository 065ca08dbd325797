"""Exact square roots of rationals, which the MCC and standard deviations need."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

_FLOAT_ROOT_BITS = 64  # more than a float holds, so that one sticky bit settles the rounding


def square_root(value: Fraction) -> Fraction | Surd:
    """Return the exact square root: a Fraction if it is rational, and otherwise a Surd.

    >>> square_root(Fraction(9, 4)), square_root(Fraction(1, 2))
    (Fraction(3, 2), Surd(signed_square=Fraction(1, 2)))
    """
    if value < 0:
        raise ValueError(f"{value} has no real square root")
    return _signed_root(value)


def _signed_root(signed_square: Fraction) -> Fraction | Surd:
    top, bottom = abs(signed_square).as_integer_ratio()
    root_top, root_bottom = math.isqrt(top), math.isqrt(bottom)
    if (root_top**2, root_bottom**2) != (top, bottom):
        return Surd(signed_square)
    return Fraction(root_top if signed_square > 0 else -root_top, root_bottom)


def _signed_square(value: object) -> Fraction | float | None:
    """Return `x*|x|` exactly, which is in the same order as `x`."""
    if isinstance(value, Surd):
        return value.signed_square
    if not isinstance(value, Real | Decimal):
        return None
    if isinstance(value, Integral):
        return Fraction(int(value) * abs(int(value)))
    try:
        exact = Fraction(*value.as_integer_ratio())  # type: ignore[union-attr]
    except (OverflowError, ValueError):  # an infinity or NaN
        return float(value)
    return exact * abs(exact)


@dataclass(frozen=True, eq=False)
class Surd:
    """An irrational `x` whose square is rational, held as `x*|x|`.

    Comparisons are exact, as are integer powers, and products and quotients with rationals and
    surds. A sum or a difference is not a surd in general, so it is a float.

    >>> x = 3 / square_root(Fraction(15))
    >>> str(x), float(x), x**2, x < 0.7745966692414834
    ('sqrt(3/5)', 0.7745966692414834, Fraction(3, 5), True)
    """

    signed_square: Fraction

    def __float__(self) -> float:
        top, bottom = abs(self.signed_square).as_integer_ratio()
        shift = max(0, _FLOAT_ROOT_BITS + (bottom.bit_length() - top.bit_length()) // 2)
        size = (math.isqrt((top << 2 * shift) // bottom) | 1) / (1 << shift)
        return size if self.signed_square > 0 else -size

    def __str__(self) -> str:
        return f"{'-' * (self.signed_square < 0)}sqrt({abs(self.signed_square)})"

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)

    def __round__(self, digits: int | None = None) -> float:
        return round(float(self), digits)

    def __hash__(self) -> int:
        return hash((Surd, self.signed_square))

    def _compare(self, relation: Callable[[Any, Any], bool], other: object) -> bool:
        square = _signed_square(other)
        return NotImplemented if square is None else relation(self.signed_square, square)

    def __eq__(self, other: object) -> bool:
        return self._compare(operator.eq, other)

    def __lt__(self, other: Surd | Fraction | float) -> bool:
        return self._compare(operator.lt, other)

    def __le__(self, other: Surd | Fraction | float) -> bool:
        return self._compare(operator.le, other)

    def __gt__(self, other: Surd | Fraction | float) -> bool:
        return self._compare(operator.gt, other)

    def __ge__(self, other: Surd | Fraction | float) -> bool:
        return self._compare(operator.ge, other)

    def __neg__(self) -> Surd:
        return Surd(-self.signed_square)

    def __abs__(self) -> Surd:
        return Surd(abs(self.signed_square))

    def __mul__(self, other: Surd | Fraction | float) -> Surd | Fraction | float:
        square = _signed_square(other)
        if isinstance(other, float) or not isinstance(square, Fraction):
            return float(self) * other
        return _signed_root(self.signed_square * square)

    __rmul__ = __mul__

    def __truediv__(self, other: Surd | Fraction | float) -> Surd | Fraction | float:
        return self * (Fraction(1) / other)

    def __rtruediv__(self, other: Fraction | float) -> Surd | Fraction | float:
        return Surd(1 / self.signed_square) * other

    def __pow__(self, exponent: int) -> Surd | Fraction:
        if not isinstance(exponent, int):
            return NotImplemented
        return _signed_root(self.signed_square**exponent)

    def __add__(self, other: Surd | Fraction | float) -> float:
        return float(self) + other

    __radd__ = __add__

    def __sub__(self, other: Surd | Fraction | float) -> float:
        return float(self) - other

    def __rsub__(self, other: Fraction | float) -> float:
        return other - float(self)
