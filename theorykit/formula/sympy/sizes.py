"""Spots the operations that SymPy would never finish, before it is asked to do them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import sympy

_MAX_BITS = 50_000  # of a number that SymPy may work out in full
_MAX_ROOTED_BITS = 1_000  # of a number whose root SymPy may simplify, which it does by factoring
_MAX_COUNT = 2_000  # the largest n in factorial(n), binomial(., n) and exp(n)


def is_too_large(op: str, args: Sequence[Any]) -> bool:
    """Whether SymPy would expand `op(*args)` to a number of more than about 15,000 digits.

    >>> is_too_large("^", [sympy.Integer(9), sympy.Integer(9**9)])
    True
    """
    if op in ("^", "sqrt"):
        exponent = args[1] if op == "^" else sympy.S.Half
        bits = _bits(args[0])
        if exponent.is_Rational and not exponent.is_Integer and bits > _MAX_ROOTED_BITS:
            return True
        if exponent.is_Rational and bits * exponent.q > _MAX_BITS * 20:
            return True
        return exponent.is_number and bool(bits * _size(exponent) > _MAX_BITS)
    if op in ("factorial", "binomial", "exp", "cosh", "sinh"):
        last = args[-1]
        # exp(n*ln(2)) is rewritten as 2^n, even when it is one term of a longer exponent.
        terms = [t for t in sympy.Add.make_args(last) if t.is_number or t.has(sympy.log)]
        sizes = [_size(t if t.is_number else t.as_coeff_Mul()[0]) for t in terms]
        limit = _MAX_COUNT if args[0].is_Rational or op != "binomial" else 20
        return any(size > limit for size in sizes)
    return False


def _bits(base: Any) -> int:
    """The size of the number that a power of `base` would multiply out."""
    total = 0
    for factor in sympy.Mul.make_args(base):
        if factor.is_Rational:
            total += max(abs(factor.p), factor.q).bit_length() * (abs(factor) not in (0, 1))
        elif factor.is_number:
            total += sum(max(abs(r.p), r.q).bit_length() for r in factor.atoms(sympy.Rational)) + 2
    return total


def _size(number: Any) -> Any:
    """About how large a number is. One that is held unevaluated counts as infinite."""
    if number.has(sympy.UnevaluatedExpr):
        return sympy.oo
    size = abs(number if number.is_Rational else number.evalf(3))
    return size if size.is_Number and size.is_finite else 0
