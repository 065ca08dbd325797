"""Totals that have a closed form: sums and integrals of powers, and those of Gauss and Euler."""

from __future__ import annotations

from fractions import Fraction
from math import comb

from flint import fmpq_poly

from theorykit.kernel.binders.existence import degree
from theorykit.kernel.binders.functions import GAMMA, applied
from theorykit.kernel.binders.scope import Scope, is_finite
from theorykit.kernel.binders.writing import added, base_of, factors_of
from theorykit.kernel.values import fraction
from theorykit.terms import ONE, OO, PI, REALS, TRUE, ZERO, Binder, Call, Expr, Var, call

_MAX_POWER = 8
_LINE = (REALS, call("interval", -OO, OO))
_HALF_LINE = call("interval", ZERO, OO)


def closed_form(scope: Scope, total: Binder) -> Expr | None:
    """Return the value of the sum or integral of a monomial, if it is in the table."""
    if total.where != TRUE:
        return None
    match total.op, total.domain:
        case "sum", Call("range", (lo, hi)) if is_finite(total.domain):
            n = _power(total.body, Var(total.index))
            if n is not None and scope.shows(call("<=", lo, hi + 1)):
                return hi - lo + 1 if n == 0 else _below(hi + 1, n) - _below(lo, n)
        case "integral", Call("interval", (lo, hi)) if (n := degree(total)) is not None:
            return (hi ** (n + 1) - lo ** (n + 1)) / (n + 1)
    return improper(scope, total)


def _power(monomial: Expr, x: Var) -> int | None:
    """Return `n`, if a monomial is `x^n` for a small natural number."""
    base, n = base_of(monomial)
    is_power = base == x and n.denominator == 1 and 0 < n <= _MAX_POWER
    return 0 if monomial == ONE else int(n) if is_power else None


def _below(end: Expr, n: int) -> Expr:
    """Return the polynomial in `end` that grows by `end^n` when `end` grows by 1 (Faulhaber)."""
    coefficients = fmpq_poly.bernoulli_poly(n + 1).coeffs()
    return added([fraction(c) / (n + 1) * end**k for k, c in enumerate(coefficients) if k and c])


def improper(scope: Scope, total: Binder) -> Expr | None:
    """Return an integral over the line or the half line, if it is in the table."""
    if total.op != "integral" or total.domain not in (*_LINE, _HALF_LINE) or total.where != TRUE:
        return None
    x, inner, body = scope.inside(total)
    # The body is x^n times the exponential of a combination of x, x^2 and ln(x).
    n, rates = Fraction(0), dict.fromkeys((x, x**2, call("ln", x)), ZERO)
    for factor in factors_of(body):
        if isinstance(factor, Call) and factor.op == "exp":
            for rate, monomial in inner.separated(factor.args[0], x, expand=True):
                if monomial not in rates:
                    return None
                rates[monomial] += rate
        elif base_of(factor)[0] == x:
            n += base_of(factor)[1]
        else:
            return None
    linear, square, power = rates.values()
    if total.domain == _HALF_LINE:
        is_whole = power == ZERO and n.denominator == 1  # which has an antiderivative
        return None if square != ZERO or is_whole else _euler(scope, power + n + 1, -linear)
    is_natural = power == ZERO and n.denominator == 1 and 0 <= n <= _MAX_POWER
    return _gauss(scope, int(n), -square, linear) if is_natural else None


def _euler(scope: Scope, a: Expr, b: Expr) -> Expr | None:
    """Return the integral of `x^(a - 1)*exp(-b*x)` over the positive numbers."""
    converges = all(scope.shows(call(">", x, ZERO)) for x in (a, b))
    return applied(GAMMA, a) / b**a if converges else None


def _gauss(scope: Scope, n: int, a: Expr, b: Expr) -> Expr | None:
    """Return the integral of `x^n*exp(b*x - a*x^2)` over the line."""
    if not scope.shows(call(">", a, ZERO)):
        return None
    mean, variance = b / (2 * a), 1 / (2 * a)
    terms, central = [], Fraction(1)  # the even moments about the mean are 1, 1, 3, 15, ...
    for k in range(0, n + 1, 2):
        terms.append(comb(n, k) * central * _to(variance, k // 2) * _to(mean, n - k))
        central *= k + 1
    return call("sqrt", PI / a) * call("exp", b**2 / (4 * a)) * added(terms)


def _to(base: Expr, n: int) -> Expr:
    return base**n if n else ONE
