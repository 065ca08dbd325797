"""What relates the values of the gamma and beta functions in a claim."""

from __future__ import annotations

from functools import reduce
from itertools import permutations

from theorykit.formula.names import opaque
from theorykit.notes.numerics.floats import NotNumeric, compiled
from theorykit.notes.reading.field.masses import Said
from theorykit.terms import ONE, PI, Apply, Call, Expr, call, variables, walk

_GAMMA, _BETA = opaque("Gamma"), opaque("Beta")
_MAX_STEPS = 4  # between two arguments


def gamma_values(claim: Expr) -> Said:
    """Yield each beta as gammas, and each gamma in terms of a factorial or of a lower one.

    Only values that the claim holds are related, so that each is defined.
    """
    terms = [x for x in dict.fromkeys(walk(claim)) if variables(x) <= variables(claim)]
    applied = [x for x in terms if isinstance(x, Apply)]
    points = [x.args[0] for x in applied if x.symbol == (_GAMMA, "(")]
    for beta in (x for x in applied if x.symbol == (_BETA, "(,")):
        a, b = beta.args
        points += (a, b, a + b)
        yield call("=", beta, _gamma(a) * _gamma(b) / _gamma(a + b)), "the definition of Beta"
    points = list(dict.fromkeys(points))
    known = [(x.args[0] + 1, x) for x in terms if isinstance(x, Call) and x.op == "factorial"]
    lower: list[tuple[Expr, Expr, Expr]] = [
        (point, low, value)
        for point in points
        for low, value in (*known, (ONE, ONE), (ONE / 2, call("sqrt", PI)))
        if _steps(point - low) is not None
    ]
    lower += [(a, b, _gamma(b)) for a, b in permutations(points, 2) if _steps(a - b)]
    for point, low, value in {way[0]: way for way in reversed(lower)}.values():
        count = _steps(point - low) or 0
        risen = reduce(Expr.__mul__, (low + k for k in range(count)), value)
        said = call("implies", call("=", point - low, count), call("=", _gamma(point), risen))
        yield said, "Gamma(x + 1) = x*Gamma(x)"


def _gamma(point: Expr) -> Expr:
    return Apply(_GAMMA, (point,), "(")


def _steps(gap: Expr) -> int | None:
    """Return the small whole number that a difference seems to be. The proof must confirm it."""
    try:
        value = compiled(gap)({x: 1.5**k + 0.1234 for k, x in enumerate(sorted(variables(gap)))})
    except NotNumeric:
        return None
    return next((k for k in range(_MAX_STEPS + 1) if abs(value - k) < 1e-9), None)
