"""The sine, the cosine and the gamma function. The readers pass them on as unknown functions."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from theorykit.kernel.binders.writing import from_terms, primitive, terms_of
from theorykit.terms import INTEGERS, ONE, PI, ZERO, Apply, Expr, call, number

if TYPE_CHECKING:
    from theorykit.kernel.binders.scope import Scope

SIN, COS, GAMMA = KNOWN = "{sin}", "{cos}", "{Gamma}"
_MAX_SHIFT = 8  # steps between two values of the gamma function


def applied(name: str, argument: Expr) -> Apply:
    """Return one of the `KNOWN` functions at an argument."""
    return Apply(name, (argument,), "(")


def is_call(term: Expr, *names: str) -> bool:
    """Return whether a term is one of some `KNOWN` functions at one argument."""
    return isinstance(term, Apply) and term.name in names and term.marks == "("


def simpler(scope: Scope, term: Apply) -> Expr | None:
    """Return a known function, whose argument is in normal form, in terms of simpler values."""
    if is_call(term, GAMMA):
        return _gamma(scope, term.args[0])
    return _wave(term.name, term.args[0]) if is_call(term, SIN, COS) else None


def _gamma(scope: Scope, z: Expr) -> Expr | None:
    """`Gamma(z + 1) = z*Gamma(z)` is used only where `z` is positive."""
    if z == ONE / 2:
        return call("sqrt", PI)
    if scope.shows(call("in", z, INTEGERS)) and scope.shows(call(">", z, ZERO)):
        return call("factorial", z - 1)
    shift = terms_of(z).get(ONE, Fraction(0))
    if 1 <= shift <= _MAX_SHIFT and scope.shows(call(">", z, ONE)):
        return (z - 1) * applied(GAMMA, z - 1)
    return None


def _wave(name: str, angle: Expr) -> Expr | None:
    """Take a sum apart by the addition formulas, and take out signs and quarter turns."""
    terms = terms_of(angle)
    if (turns := 2 * terms.get(PI, Fraction(0))).denominator == 1 and terms.keys() <= {PI}:
        return number((0, 1, 0, -1)[(int(turns) + (name == COS)) % 4])
    lead, _ = primitive(terms)
    if lead < 0:
        return -applied(SIN, -angle) if name == SIN else applied(COS, -angle)
    first = from_terms(dict([next(iter(terms.items()))]))
    is_multiple = lead.denominator == 1 and 1 < lead <= _MAX_SHIFT and ONE not in terms
    if len(terms) == 1 and not is_multiple:
        return None
    a = first if len(terms) > 1 else first / lead
    (sin, cos), b = (applied(f, a) for f in (SIN, COS)), angle - a
    if name == SIN:
        return sin * applied(COS, b) + cos * applied(SIN, b)
    return cos * applied(COS, b) - sin * applied(SIN, b)
