"""An evaluator on Fractions and mpmath that shares nothing with the kernel but the tree.

It is numerical: two inexact numbers that agree to most of the working digits count as equal. So
whatever would fail a test is asked again with far more digits (see `confirmed`), and magnitudes
that could fool even those raise `Unsure`.
"""

import math
import operator
from contextlib import suppress
from fractions import Fraction

import mpmath

from theorykit.terms import OO, Call, Const, Expr, IsInt, Num, Sum, Var

mp = mpmath.mp.clone()
mp.dps = 60
COMPARE = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class NoValue(Exception):
    """The expression is undefined at the point."""


class Unsure(Exception):
    """The oracle has no opinion."""


def confirmed(is_wrong, *arguments):
    """Whether something is seen to be wrong, and many more digits do not clear it."""
    seen = False
    with suppress(Unsure):
        if seen := is_wrong(*arguments):
            with mp.workdps(1500):
                return is_wrong(*arguments)
    return seen


def truth(link, point):
    """True, False, or None where the link is undefined."""
    try:
        if isinstance(link, IsInt):
            return is_integer(value(link.value, point))
        return COMPARE[link.sign](add(value(link.lhs, point), -value(link.rhs, point)), 0)
    except NoValue:
        return None


def is_defined(expr, point):
    try:
        value(expr, point)
    except NoValue:
        return False
    return True


def value(expr, point):
    """A Fraction or an mpf. A coordinate is a rational, or an expression without variables."""
    match expr:
        case Call():
            return tidy(apply(expr.op, *(value(arg, point) for arg in expr.args)))
        case Num():
            return expr.value
        case Var():
            x = point[expr.name]
            return value(x, {}) if isinstance(x, Expr) else Fraction(x)
        case Const("e" | "pi"):
            return +getattr(mp, expr.name)
        case Sum():
            lo = integer(value(expr.lo, point))

            def term(k):
                return value(expr.body, {**point, expr.index: k})

            if expr.hi == OO:
                return series(term, lo)
            hi, total = integer(value(expr.hi, point)), Fraction(0)
            if hi - lo > 120:
                raise Unsure
            for k in range(lo, hi + 1):
                total = add(total, term(k))
            return tidy(total)
    raise NoValue


def apply(op, a, b=None):
    match op:
        case "+" | "-":
            return add(a, b if op == "+" else -b)
        case "*" | "/":
            if op == "/" and b == 0:
                raise NoValue
            b = b if op == "*" else 1 / b
            return a * b if is_exact(a) and is_exact(b) else real(a) * real(b)
        case "neg":
            return -a
        case "abs":
            return abs(a)
        case "min" | "max":
            return a if (add(a, -b) < 0) == (op == "min") else b
        case "floor" | "ceil":
            if not is_exact(a) and abs(a) > 1e12:
                raise Unsure
            return Fraction(int(getattr(math if is_exact(a) else mp, op)(a)))
        case "^" | "sqrt":
            return power(a, Fraction(1, 2) if op == "sqrt" else b)
        case "ln":
            if a <= 0:
                raise NoValue
            return mp.log(real(a))
        case "factorial":
            return Fraction(math.factorial(natural(a)))
        case "binomial":
            k, n = integer(b), natural(a)
            return Fraction(math.comb(n, k) if k >= 0 else 0)
    if abs(a) > 300:
        raise Unsure
    return getattr(mp, op)(real(a))


def power(a, b):
    if a == 0:
        if b < 0:
            raise NoValue
        return Fraction(b == 0)
    sign = -1 if a < 0 and integer(b) % 2 else 1
    if is_exact(a) and is_integer(b) and abs(b) * bits(a) < 40_000:
        return a ** int(b)
    return sign * apply("exp", real(b) * mp.log(real(abs(a))))


def add(a, b):
    if is_exact(a) and is_exact(b):
        return a + b
    a, b = real(a), real(b)
    return Fraction(0) if abs(a + b) <= abs(a) * tolerance() else a + b


def tolerance():
    return mp.ldexp(1, -mp.prec * 2 // 3)


def tidy(x):
    """An inexact number that is all but an integer becomes one."""
    if is_exact(x):
        if bits(x) > 80_000:
            raise Unsure
        return x
    near = mp.nint(real(x))
    return Fraction(int(near)) if abs(x) < 1e12 and abs(x - near) <= abs(x) * tolerance() else x


def real(x):
    x = mp.mpf(x.numerator) / x.denominator if is_exact(x) else x
    if x and abs(mp.mag(x)) > 500:
        raise Unsure
    return x


def bits(x):
    return max(x.numerator.bit_length(), x.denominator.bit_length())


def is_exact(x):
    return isinstance(x, Fraction)


def is_integer(x):
    if not is_exact(x) and abs(x) >= 1e12:
        raise Unsure
    return is_exact(x) and x.denominator == 1


def integer(x):
    if not is_integer(x):
        raise NoValue
    return int(x)


def natural(x):
    if integer(x) < 0:
        raise NoValue
    if x > 3000:
        raise Unsure
    return int(x)


def series(term, lo):
    """Add terms until they are negligible; failing that, test the ratios and extrapolate.

    A slow series is summed to 60 digits or so, so with more it can only be seen to diverge.
    """
    terms, sums, small = [], [mp.zero], tolerance() ** 1.3
    with mp.extradps(90):
        for k in range(lo, lo + (240 if mp.dps < 1000 else 2400)):
            t = term(k)
            terms.append(mp.mpf(t.numerator) / t.denominator if is_exact(t) else t)
            sums.append(sums[-1] + terms[-1])
            if k > max(lo, 0) + 30 and all(abs(t) <= small * abs(sums[-1]) for t in terms[-4:]):
                break
            if len(terms) == 240 and diverges(terms):
                raise NoValue
        else:
            sums.append(at_infinity(lambda n: sums[n], small))
    return tidy(+sums[-1])


def diverges(terms):
    """By the tests of d'Alembert and Raabe."""
    if not all(terms[60:]):
        raise Unsure
    ratio = at_infinity(lambda n: terms[n] / terms[n - 1], 1e-25)
    if abs(abs(ratio) - 1) > 1e-20:
        return abs(ratio) > 1
    decay = at_infinity(lambda n: n * (1 - abs(terms[n] / terms[n - 1])), 1e-25)
    return decay < (ratio > 0) + mp.mpf(1e-20)


def at_infinity(sequence, error):
    """The limit of a sequence that is a power series in 1/n on the even n, by Neville's scheme."""
    nodes = range(82, 240, 4)
    row = [sequence(n) for n in nodes]
    for step in range(1, len(nodes)):
        last = row[-1]
        row = [
            (nodes[i + step] * row[i + 1] - nodes[i] * row[i]) / (nodes[i + step] - nodes[i])
            for i in range(len(row) - 1)
        ]
    if abs(row[0] - last) > error * (1 + abs(last)):
        raise Unsure
    return row[0]
