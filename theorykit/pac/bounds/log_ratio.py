"""Comparing a bound with delta, for certain, however large the numbers or close the call."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from math import gcd

from flint import arb, fmpq

from theorykit.errors import LimitError
from theorykit.kernel.values import Evaluator, Point, Undecided, precision
from theorykit.pac.bounds.binomial import TailEvaluator
from theorykit.pac.inputs import MAX_EXACT_BITS
from theorykit.terms import Call, Expr, Sum, Var

MAX_PRECISION = 2**17  # bits


class _WideEvaluator(Evaluator):
    max_bits = 4 * MAX_EXACT_BITS


def log_ratio(bound: Expr, limit: Expr, point: Point, bits: int) -> arb:
    """Return a ball near `ln(bound/limit)` that has its sign: it is 0, or it excludes 0.

    Balls settle all but ties and the closest calls. Those are left to exact arithmetic.

    >>> from theorykit.terms import number
    >>> two = number(2)
    >>> log_ratio(two ** two**64 * (1 / two) ** (two**64 + 3), 1 / number(8), {}, 256)
    0
    """
    ratio, tried_exactly = bound / limit, False
    while bits <= MAX_PRECISION:
        with precision(bits), suppress(Undecided):
            found = TailEvaluator(point).value(ratio)
            if not (found > 1 or found <= 1) and not tried_exactly and _is_close(found):
                tried_exactly = True
                if _cancels(ratio, Evaluator(point)):
                    return arb(0)
                found = _WideEvaluator(point).value(ratio)
            if found == 1:
                return arb(0)
            gap = arb(found - 1).log1p() if _is_close(found) else arb(found).log()
            if gap > 0 or gap < 0:
                return gap
        bits *= 2
    raise LimitError(
        f"the bound and delta agree to {MAX_PRECISION} bits, and are too long to compare exactly; "
        "change delta slightly"
    )


def _is_close(ratio: fmpq | arb) -> bool:
    return abs(arb(ratio - 1)) < 2**-32


# Powers of pairwise coprime integers multiply to 1 only if every exponent is 0. Two bases with a
# common factor are split, a^s b^t = g^(s+t) (a/g)^s (b/g)^t, until there are none. The product
# of the bases falls each time, and no power is ever multiplied out.
def _cancels(product: Expr, evaluator: Evaluator) -> bool:
    """Return whether a product of integer powers of positive rationals is seen to be 1."""
    try:
        pending = _powers(product, 1, evaluator)
    except Undecided:
        return False
    coprime: Counter[int] = Counter()
    while pending:
        a, s = pending.pop()
        if a == 1 or s == 0:
            continue
        b = next((b for b in coprime if gcd(a, b) > 1), None)
        if b is None:
            coprime[a] = s
        else:
            g, t = gcd(a, b), coprime.pop(b)
            pending += [(g, s + t), (a // g, s), (b // g, t)]
    return not coprime


def _powers(expr: Expr, exponent: int, evaluator: Evaluator) -> list[tuple[int, int]]:
    """Yield the factors of `expr^exponent`, each a positive integer and its exponent."""
    match expr:
        case Var(name) if isinstance(inner := evaluator.point[name], Expr):
            return _powers(inner, exponent, evaluator)
        case Call("abs", (inner,)):
            return _powers(inner, exponent, evaluator)
        case Call("*" | "/" as op, (left, right)):
            second = exponent if op == "*" else -exponent
            return _powers(left, exponent, evaluator) + _powers(right, second, evaluator)
        case Call("^", (base, power)):
            if isinstance(times := evaluator.value(power), fmpq) and times.q == 1:
                return _powers(base, exponent * int(times.p), evaluator)
    found = None if isinstance(expr, Sum) else evaluator.value(expr)
    if not isinstance(found, fmpq) or found <= 0:
        raise Undecided
    return [(int(found.p), exponent), (int(found.q), -exponent)]
