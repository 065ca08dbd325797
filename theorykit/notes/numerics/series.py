"""The Taylor coefficients of a term, each in an interval that surely holds it."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction

from flint import arb, arb_series, fmpq

from theorykit.formula.names import opaque
from theorykit.notes.numerics.floats import NotNumeric
from theorykit.terms import Apply, Call, Const, Expr, Num, Var, rational, variables

ORDER = 8  # how many coefficients are kept


def _hyperbolic(x: arb_series, sign: int) -> arb_series:
    return (x.exp() + sign * (-x).exp()) / 2


_OPERATORS: Mapping[str, Callable[..., arb_series]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "neg": operator.neg,
    "^": lambda base, exponent: (exponent * base.log()).exp(),
    "exp": arb_series.exp,
    "ln": arb_series.log,
    "sqrt": arb_series.sqrt,
    "cosh": lambda x: _hyperbolic(x, 1),
    "sinh": lambda x: _hyperbolic(x, -1),
    "tanh": lambda x: _hyperbolic(x, -1) / _hyperbolic(x, 1),
    opaque("sin"): arb_series.sin,
    opaque("cos"): arb_series.cos,
    opaque("tan"): arb_series.tan,
    opaque("arctan"): arb_series.atan,
}


def coefficients(term: Expr, name: str, point: Mapping[str, Fraction]) -> list[arb]:
    """Return the first coefficients of a term in one variable, about a point.

    It raises `NotNumeric` unless the term is plainly analytic there.

    >>> [float(c) for c in coefficients(1 / (1 - Var("x")), "x", {"x": Fraction(0)})][:3]
    [1.0, 1.0, 1.0]
    """
    try:
        series = _series(term, name, point)
    except (ArithmeticError, ValueError) as error:
        raise NotNumeric from error
    found = [*series.coeffs(), *[arb(0)] * ORDER][: series.prec]
    if not all(x.is_finite() for x in found):
        raise NotNumeric
    return found


def _series(term: Expr, name: str, point: Mapping[str, Fraction]) -> arb_series:
    match term:
        case Num(value):
            return _linear(value, 0)
        case Var(letter):
            return _linear(point[letter], int(letter == name))
        case Const("e" | "pi" as constant):
            return arb_series([arb.pi() if constant == "pi" else arb(1).exp()], prec=ORDER)
        case Call("factorial", (Num(value),)) if value.denominator == 1 and value <= 2 * ORDER:
            return arb_series([arb.fac_ui(int(value))], prec=ORDER)
        case Call("^", (base, exponent)) if (power := rational(exponent)) in range(
            -ORDER, 2 * ORDER
        ):
            factor, product = _series(base, name, point), _linear(Fraction(1), 0)
            for _ in range(abs(int(power or 0))):
                product *= factor
            return product if (power or 0) >= 0 else 1 / product
        case Call(op, args) | Apply(op, args) if op in _OPERATORS and (
            isinstance(term, Call) or len(args) == 1
        ):
            return _OPERATORS[op](*(_series(arg, name, point) for arg in args))
    raise NotNumeric


def _linear(value: Fraction, slope: int) -> arb_series:
    return arb_series([arb(fmpq(value.numerator, value.denominator)), slope], prec=ORDER)


def degree(term: Expr, name: str) -> int | None:
    """Return the degree of a term as it is written, if it is a polynomial in a variable."""
    if name not in variables(term):
        return 0
    if not isinstance(term, Call):
        return 1 if isinstance(term, Var) else None
    parts = [degree(part, name) for part in term.args]
    known = [part for part in parts if part is not None]
    if len(known) < len(parts):
        return None
    if term.op in ("+", "-", "neg"):
        return max(known)
    if term.op == "*" or (term.op == "/" and not known[1]):
        return sum(known)
    power = rational(term.args[-1]) if term.op == "^" else None
    return (
        known[0] * int(power)
        if power is not None and power.denominator == 1 and power >= 0
        else None
    )
