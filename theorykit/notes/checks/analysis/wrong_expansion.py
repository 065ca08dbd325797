"""A Taylor polynomial with a wrong coefficient."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from theorykit.errors import InputError
from theorykit.formula.latex import Clause, Side
from theorykit.formula.latex.syntax import DOTS, span_of
from theorykit.notes.checks.check import Check
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.edits import edits
from theorykit.notes.judging.judgement import Counterexample, Fix, Judgement, suspect
from theorykit.notes.numerics.floats import NotNumeric
from theorykit.notes.numerics.series import coefficients, degree
from theorykit.terms import Call, Expr, Var, rational, variables, walk

_TAYLOR = re.compile(r"taylor|maclaurin|for small|expansion|expand|(?:first|second|third)[- ]order")
#: Values for the other names. They are in (0, 1), where most formulas are defined.
_VALUES = tuple(Fraction(k, 23) for k in (7, 11, 5, 13, 3, 17))
_MAX_EDITS = 120


def on_written(case: Case) -> Judgement | None:
    """Compare a polynomial with the series of the function that it is said to approximate."""
    link = case.link
    written, names = link.written, link.context.environment
    if written.sign not in ("=", "≈") or not written.clause or written.carried:
        return None
    function, polynomial = written.sides
    trimmed = _without_remainder(polynomial)
    if trimmed is None and not (written.sign == "≈" and _TAYLOR.search(link.sentence.text)):
        return None
    clause: Clause = replace(
        written.clause,
        sides=(function, trimmed or polynomial),
        signs=written.clause.signs[written.index :][:1],
    )
    with suppress(InputError, NotNumeric):
        links = clause.link(0, names)
        if len(links) > 1 or link.described:
            return None
        lhs, rhs, _ = links[0]
        faults = {x: _fault(lhs, rhs, x) for x in sorted(variables(lhs)) if _expands(lhs, rhs, x)}
        if not faults or variables(rhs) != variables(lhs) or None in faults.values():
            return None
        name, (power, wanted, found) = next((x, fault) for x, fault in faults.items() if fault)
        mended = [
            e
            for e in islice(edits(clause, 0, names, [1]), _MAX_EDITS)
            if _is_right(lhs, e.rhs, name, degree(rhs, name))
        ]
        if power == 0 and not mended:
            return None  # it may be about another point
        fixes = [Fix(e.span, e.replacement, e.says, kind=e.kind, side=1) for e in mended]
        point = {x: str(value) for x, value in _point(lhs, rhs, name).items()}
        said = f"the coefficient of order {power} is {wanted:.4g}, not {found:.4g}"
        return suspect(
            f"it is not the Taylor polynomial in {name}", (), Counterexample(point, said), fixes
        )
    return None


def _without_remainder(side: Side) -> Side | None:
    r"""Return a side without its last `+ O(...)` or `+ \dots`, if it ends in one."""
    row = side.syntax
    has_order = len(row) > 3 and row[-1].is_group("(") and row[-2].text in ("O", "o")
    kept = row[:-3] if has_order else row[:-2]
    if kept and (has_order or row[-1].is_symbol(DOTS)) and row[len(kept)].is_symbol("+", "-"):
        return replace(side, syntax=kept, span=span_of(kept))
    return None


def _expands(function: Expr, polynomial: Expr, name: str) -> bool:
    order, own = degree(polynomial, name), degree(function, name)
    return bool(order) and (own is None or own > (order or 0))


def _point(function: Expr, polynomial: Expr, name: str) -> dict[str, Fraction]:
    """Return values for all the names. The variable is at 0, or at `a` if `x - a` is raised."""
    others = sorted((variables(function) | variables(polynomial)) - {name})
    if len(others) > len(_VALUES):
        raise NotNumeric
    point = dict(zip(others, _VALUES, strict=False))
    centre = Fraction(0)
    for term in walk(polynomial):
        if isinstance(term, Call) and term.op == "-" and term.args[0] == Var(name):
            shift = term.args[1]
            centre = (
                point[shift.name]
                if isinstance(shift, Var) and shift.name != name
                else rational(shift) or centre
            )
    return {**point, name: centre}


def _fault(function: Expr, polynomial: Expr, name: str) -> tuple[int, float, float] | None:
    """Return the lowest order at which two series surely differ, and their coefficients there."""
    point = _point(function, polynomial, name)
    pairs = zip(
        coefficients(function, name, point), coefficients(polynomial, name, point), strict=False
    )
    for power, (wanted, found) in enumerate(islice(pairs, (degree(polynomial, name) or 0) + 1)):
        if abs(wanted - found) > (abs(wanted) + abs(found)) / 100:  # a decimal may be rounded
            return power, float(wanted), float(found)
    return None


def _is_right(function: Expr, polynomial: Expr, name: str, order: int | None) -> bool:
    with suppress(NotNumeric):
        return (degree(polynomial, name) or 0) >= (order or 1) and not _fault(
            function, polynomial, name
        )
    return False


CHECK = Check(
    code="wrong-expansion",
    summary="A Taylor polynomial has a wrong coefficient.",
    explanation=(
        r"A polynomial that ends in `+ O(...)` or `+ \dots`, or that follows `\approx` in a "
        "sentence about a Taylor expansion, is compared with the function's own series."
    ),
    wrong=r"$$\ln(1 + x) = x + \frac{x^2}{2} + O(x^3)$$",
    right=r"$$\ln(1 + x) = x - \frac{x^2}{2} + O(x^3)$$",
    fix="Work out the derivative of that order again, and divide by its factorial.",
    on_written=on_written,
)
