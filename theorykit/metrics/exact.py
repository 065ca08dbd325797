"""Exact numbers: reading a parameter, and sums of products that cannot wrap around."""

from __future__ import annotations

import reprlib
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from numbers import Rational
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from theorykit.errors import InputError, LimitError

#: A number that a user gives. A float means the decimal that it prints as; text may be `"1/3"`.
Number: TypeAlias = int | Fraction | float | Decimal | str
#: A number of instances, or their total weight.
Count: TypeAlias = int | Fraction
Array: TypeAlias = NDArray[Any]

MAX_EXPONENT = 1000  # of ten in a parameter or a weight; 1e999999999 would take minutes to expand
INT64_MAX = 2**63 - 1
BLOCK = 1 << 15  # rows handled at a time, so that temporaries stay in the cache and stay small


def shown(value: object) -> str:
    """Return a user's value as an error message quotes it: short, and without NumPy's wrappers."""
    try:
        return reprlib.repr(value.item() if isinstance(value, np.generic) else value)
    except ValueError:  # an integer with more digits than Python agrees to print
        return "a huge number"


def fraction(value: object, name: str) -> Fraction:
    """Return the rational that a parameter stands for.

    >>> fraction(0.1, "fpr"), fraction("1/3", "fpr")
    (Fraction(1, 10), Fraction(1, 3))
    """
    if isinstance(value, np.bool_):
        return Fraction(bool(value))
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, float | np.floating | Decimal | str):
        try:
            if "/" in (text := str(value)):
                return Fraction(text)
            if (decimal := Decimal(text)).is_finite():
                if abs(decimal.adjusted()) > MAX_EXPONENT:
                    raise LimitError(f"{name} is {shown(value)}; keep within 1e±{MAX_EXPONENT}")
                return Fraction(decimal)
        except LimitError:
            raise
        except (InvalidOperation, ValueError, ZeroDivisionError):
            pass
    raise InputError(f"{name} is {shown(value)}; give a finite number, such as 0.1 or '1/3'")


def count(value: object, name: str) -> Count:
    """Return a non-negative rational, as an int if it is whole."""
    exact = value if type(value) is int else fraction(value, name)
    if exact < 0:
        raise InputError(f"{name} is {shown(value)}; it cannot be negative")
    return exact.numerator if exact.denominator == 1 else exact


def proportion(value: object, name: str) -> Fraction:
    """Return a rational from 0 to 1."""
    if not 0 <= (exact := fraction(value, name)) <= 1:
        raise InputError(f"{name} is {shown(value)}; give a number from 0 to 1")
    return exact


def holding(integers: Array, bound: int) -> Array:
    """Return the integers as int64 if that can hold twice `bound`, or else as Python's ints."""
    return integers.astype(np.int64 if 2 * bound <= INT64_MAX else object, copy=False)


def dot(a: Array, b: Array) -> int:
    """Return the sum of the products of two integer arrays, where `a @ b` would wrap silently.

    >>> dot(np.array([2**62, 2**62]), np.array([1, 3]))
    18446744073709551616
    """
    if not len(a):
        return 0
    largest = max(int(a.max()), -int(a.min()), 1) * max(int(b.max()), -int(b.min()), 1)
    step = INT64_MAX // largest  # so many products always fit
    if step < 16:
        return int(a.astype(object) @ b.astype(object))
    return sum(int(a[i : i + step] @ b[i : i + step]) for i in range(0, len(a), step))


def shares(parts: Array, whole: Array | int) -> Array:
    """Return `parts / whole` as floats, even for integers that no float can hold."""
    return np.asarray(parts / whole, dtype=np.float64)


def add_up(ranks: Array, amounts: Array, size: int) -> Array:
    """Return the sum of the amounts of each rank. `np.bincount` would round them to floats."""
    sums = np.zeros(size, dtype=amounts.dtype)
    np.add.at(sums, ranks, amounts)
    return sums
