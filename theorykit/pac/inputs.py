"""Reading parameters exactly. Text may be any formula of constants, such as `3^10` or `2^-20`."""

from __future__ import annotations

from contextlib import suppress
from decimal import Decimal, InvalidOperation
from fractions import Fraction

from flint import fmpq

from theorykit.errors import InputError, LimitError, ParseError
from theorykit.formula.formula import read
from theorykit.kernel.values import Undecided, Undefined, precision, value
from theorykit.metrics.exact import Number, fraction, shown
from theorykit.terms import OO, Call, Expr, children, number, variables

MAX_DIGITS = 4000  # of a sample size; Python prints, and reads from JSON, at most 4300
MAX_SAMPLE: int = 10**MAX_DIGITS
MAX_EXPONENT = 20_000  # of ten in a decimal
MAX_DIMENSIONS = 10**6
MAX_COUNT = 10**6  # of errors, and of a VC dimension
MAX_EXACT_BITS = 2**22  # of a number that is written out
_TOWER_BITS = 2**14  # enough to place a class whose sample size has MAX_DIGITS digits


def rational(source: Number, name: str) -> Fraction:
    """Return the rational that a parameter stands for.

    >>> rational("2^-3", "delta"), rational(0.1, "epsilon")
    (Fraction(1, 8), Fraction(1, 10))
    """
    if not isinstance(source, str | Decimal):
        return fraction(source, name)
    with suppress(InvalidOperation):
        if (decimal := Decimal(source)).is_finite():
            if abs(decimal.adjusted()) > MAX_EXPONENT:
                raise LimitError(f"{name} is {shown(source)}; keep within 1e±{MAX_EXPONENT}")
            return Fraction(decimal)
    found = _exact(_constant(str(source), name), str(source), name)
    if found is None:
        raise InputError(
            f"{name} is {shown(source)}, which is irrational or too long to write out; "
            f"give a decimal or a fraction within 1e±{MAX_EXPONENT}"
        )
    return found


def chance(source: Number, name: str, *, closed: bool = False) -> Fraction:
    """Return a number between 0 and 1, which it may equal only if `closed`."""
    found = rational(source, name)
    if not (0 <= found <= 1 if closed else 0 < found < 1):
        within = "from 0 to 1" if closed else "above 0 and below 1"
        raise InputError(f"{name} is {shown(source)}; give a number {within}, such as 0.05")
    return found


def whole(source: Number, name: str, least: int, most: int = MAX_SAMPLE) -> int:
    """Return a whole number within limits.

    >>> whole("1e3", "n", 1)
    1000
    """
    found = rational(source, name)
    if found.denominator != 1 or found < least:
        raise InputError(f"{name} is {shown(source)}; give a whole number, {least} or more")
    if found > most:
        limit = f"10^{MAX_DIGITS}" if most == MAX_SAMPLE else most
        raise LimitError(f"{name} is {shown(source)}; give at most {limit}")
    return int(found)


def class_size(source: Number) -> Expr:
    """Return a number of hypotheses.

    One like `2^2^64` stays a formula: only its logarithm matters.
    """
    name = "hypotheses"
    if isinstance(source, str):
        tree = _constant(source, name)
        found = _exact(tree, source, name)
    else:
        found = rational(source, name)
    if found is None:
        if _is_count(tree):
            return tree
    elif found.numerator.bit_length() > MAX_EXACT_BITS:
        raise LimitError(f'{name} has over {MAX_EXACT_BITS} bits; give it as text, like "2^2^30"')
    elif found.denominator == 1 and found >= 1:
        return number(found)
    raise InputError(f"{name} is {shown(source)}; give a whole number, 1 or more, such as 3^10")


def _constant(text: str, name: str) -> Expr:
    remedy = "give a finite number, such as 0.05, 1/20 or 3^10"
    try:
        tree = read(text).tree
    except ParseError as error:
        raise InputError(f"{name} is {shown(text)}: {error.reason}; {remedy}") from None
    if not isinstance(tree, Expr) or variables(tree) or tree == OO:
        raise InputError(f"{name} is {shown(text)}; {remedy}")
    return tree


def _exact(tree: Expr, text: str, name: str) -> Fraction | None:
    """Return the value of a constant, or None if it has one that cannot be written out."""
    try:
        with precision(_TOWER_BITS):
            found = value(tree, {})
    except Undefined:
        raise InputError(f"{name} is {shown(text)}, which has no value; give a number") from None
    except Undecided:
        raise LimitError(
            f"{name} is {shown(text)}, which is too large or too small to evaluate; "
            f"keep its logarithm within 10^{MAX_DIGITS}"
        ) from None
    return Fraction(int(found.p), int(found.q)) if isinstance(found, fmpq) else None


def _is_count(tree: Expr) -> bool:
    """Return whether a constant's value or form shows it to be a whole number, 0 or more."""
    with precision(_TOWER_BITS):
        found = value(tree, {})
    if isinstance(found, fmpq):
        return found.q == 1 and found >= 0
    counting = isinstance(tree, Call) and tree.op in ("+", "-", "*", "^", "factorial", "binomial")
    return counting and found >= 1 and all(map(_is_count, children(tree)))
