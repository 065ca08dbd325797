"""Turning what users hold (lists, NumPy, pandas, Polars) into checked arrays, losing nothing."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational
from typing import Any, TypeAlias

import numpy as np

from theorykit.errors import InputError, LimitError
from theorykit.metrics.exact import MAX_EXPONENT, Array, count, holding, shown

#: One value for each instance: a list, a NumPy array, a pandas or Polars series, and so on.
Column: TypeAlias = Iterable[Any]
#: Python compares numbers of these types with one another exactly.
Score: TypeAlias = int | float | Fraction | Decimal

SAFE_DIGITS = 15  # no two decimals of so many digits round to one float
MAX_UNIT_BITS = 4096  # of the common denominator of the weights; any floats need under 1200


def fault(name: str, row: int, value: object, remedy: str) -> InputError:
    """Return the error for one bad value. Rows count from 0, by position."""
    return InputError(f"{name} has {shown(value)} at row {row}; {remedy}")


def objects(values: Iterable[Any]) -> Array:
    """Return a flat array of the values themselves, which NumPy has not tried to convert."""
    return np.fromiter(values, dtype=object)


def _from_list(values: list[Any]) -> Array:
    # Left to itself, NumPy rounds [2**53 + 1, 0.5] to floats, and turns [1, "a"] into text.
    kinds = set(map(type, values))
    if kinds == {int}:
        try:
            return np.array(values, dtype=np.int64)
        except OverflowError:
            return objects(values)
    if len(kinds) == 1 and issubclass(kinds.pop(), bool | float | np.bool_ | np.number):
        return np.array(values)
    return objects(values)


def as_array(values: Column, name: str) -> Array:
    """Return one dimension of values, none of them missing.

    An array is neither copied nor changed.
    """
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise InputError(f"{name} is {shown(values)}; give a list, an array or a series")
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        row = int(np.nonzero(np.ma.getmaskarray(values))[0][0])
        raise InputError(f"{name} is masked at row {row}; drop that row or fill it in")
    # Polars cannot hand its 128-bit integers to NumPy.
    direct = hasattr(values, "__array__") and "Int128" not in str(getattr(values, "dtype", ""))
    array = np.asarray(values) if direct else _from_list(list(values))
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise InputError(
            f"{name} has shape {array.shape}; give one value for each instance, "
            "such as the column predict_proba(X)[:, 1]"
        )
    if array.dtype.kind in "OT":
        array = _from_list(array.tolist())
    if (row_missing := _first_missing(array)) is not None:
        raise InputError(
            f"{name} has a missing value ({shown(array[row_missing])}) at row {row_missing}; "
            "drop that row or fill it in"
        )
    return array


def _first_missing(array: Array) -> int | None:
    if array.dtype.kind in "fmM":
        return int(np.isnan(array).argmax()) if len(array) and np.isnan(array.max()) else None
    kinds = set(map(type, array)) if array.dtype.kind == "O" else set()
    if kinds <= {str, int, Fraction} or (
        kinds == {Decimal} and not any(map(Decimal.is_nan, array))
    ):
        return None
    return next((row for row, value in enumerate(array) if _is_missing(value)), None)


def _is_missing(value: Any) -> bool:
    try:
        return value is None or value is np.ma.masked or bool(value != value)
    except (TypeError, ArithmeticError):  # pandas.NA has no truth value; a signalling NaN signals
        return True
    except ValueError:  # an array where one value belongs, which the caller refuses
        return False


def check_lengths(**columns: Array) -> None:
    """Refuse columns of unequal lengths."""
    (first, reference), *others = columns.items()
    for name, column in others:
        if len(column) != len(reference):
            raise InputError(
                f"{first} has {len(reference)} rows but {name} has {len(column)}, so row "
                f"{min(len(reference), len(column))} has no partner; give one value for each "
                "instance"
            )


def as_score(value: object) -> Score | None:
    """Return the Python number that equals the value exactly, or None if there is none."""
    if isinstance(value, Integral | np.bool_):
        return int(value)
    if _is_missing(value):
        return None
    if isinstance(value, np.floating | float):  # a long double may hold more than a float
        return float(value) if float(value) == value else Fraction(*value.as_integer_ratio())
    if isinstance(value, Fraction | Decimal):
        return value
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return None


def as_scores(values: Column, name: str = "y_score") -> Array:
    """Return scores as 32- or 64-bit numbers if those hold them exactly, or else as objects."""
    array = as_array(values, name)
    kind, size = array.dtype.kind, array.dtype.itemsize
    if kind in "biuf" and size <= 8:
        wanted = f"{kind}{size}" if size >= 4 else "f4" if kind == "f" else "i4"
        return array.astype(wanted, copy=False)
    if kind == "O" and len(array) and set(map(type, array)) <= {Fraction, Decimal}:
        return array
    numbers = [None] * len(array) if kind in "mM" else list(map(as_score, array))
    for row, number in enumerate(numbers):
        if number is None:
            raise fault(name, row, array[row], "a score must be one real number, so convert it")
    if all(type(x) is float or (type(x) is int and abs(x) <= 2**53) for x in numbers):
        return np.array(numbers, dtype=np.float64)
    return objects(numbers)


@dataclass(frozen=True, eq=False)
class Weights:
    """Weights as whole `multiples` of `1/denominator`. Twice their sum fits their dtype."""

    multiples: Array
    denominator: int

    def total(self, chosen: Array) -> Fraction:
        """Return the weight of the rows that a mask chooses."""
        return Fraction(int(self.multiples[chosen].sum()), self.denominator)


def as_weights(values: Column, rows: Array) -> Weights:
    """Return one exact, non-negative weight for each row.

    A float means the decimal it prints as.
    """
    array = as_array(values, "weights")
    check_lengths(y_true=rows, weights=array)
    if array.dtype.kind in "if" and (bad := (array < 0) | np.isinf(array)).any():
        row = int(bad.argmax())
        raise fault("weights", row, array[row], "a weight must be finite and not negative")
    return as_multiples(array, "weights")


def as_multiples(array: Array, name: str) -> Weights:
    """Return finite, non-negative numbers over their common denominator."""
    if array.dtype.kind in "biu":
        return Weights(holding(array, int(array.max(initial=0)) * len(array)), 1)
    if array.dtype == np.float64 and (short := _short_decimals(array)):
        return short
    if array.dtype.kind == "f" and array.dtype.itemsize <= 8:
        distinct, which = np.unique(array, return_inverse=True)  # weights often repeat
        printed = map(str, distinct.tolist() if array.dtype == np.float64 else distinct)
        ratios = [Decimal(text).as_integer_ratio() for text in printed]
    else:
        which = np.arange(len(array))
        ratios = [
            (w if _is_ordinary(w) else count(w, f"the weight at row {i}")).as_integer_ratio()
            for i, w in enumerate(array)
        ]
    denominator = 1
    for part in {bottom for _, bottom in ratios}:
        denominator = math.lcm(denominator, part)
        if denominator.bit_length() > MAX_UNIT_BITS:
            raise LimitError(
                f"the {name}' common denominator has over {MAX_UNIT_BITS} bits; round the {name}"
            )
    multiples = objects(top * (denominator // bottom) for top, bottom in ratios)
    return Weights(holding(multiples, multiples.max(initial=0) * len(array))[which], denominator)


def _is_ordinary(x: object) -> bool:
    """Return whether it is a Decimal that `count` would accept, which is quicker to tell here."""
    return type(x) is Decimal and x.is_finite() and x >= 0 and abs(x.adjusted()) <= MAX_EXPONENT


def _short_decimals(floats: Array) -> Weights | None:
    """Return floats over their common denominator, if they all print as short decimals.

    >>> _short_decimals(np.array([0.1, 2.25]))
    Weights(multiples=array([ 2, 45]), denominator=20)
    """
    largest = float(floats.max(initial=0))
    for scale in (10**places for places in range(SAFE_DIGITS + 1)):
        if largest * scale >= 10**SAFE_DIGITS:
            break
        if all(np.array_equal(np.rint(x * scale) / scale, x) for x in (floats[:100], floats)):
            multiples = np.rint(floats * scale).astype(np.int64)
            multiples //= (unit := math.gcd(scale, np.gcd.reduce(multiples)))
            total = int(multiples.max(initial=0)) * len(floats)
            return Weights(holding(multiples, total), scale // unit)
    return None
