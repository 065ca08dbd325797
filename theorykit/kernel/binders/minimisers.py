"""`argmin` picks a member by the order of its body's values, so what keeps that order drops out."""

from __future__ import annotations

from theorykit.kernel.binders.scope import Scope
from theorykit.kernel.binders.writing import added, base_of
from theorykit.terms import ONE, ZERO, Call, Expr, Var, call

_MAX_LAYERS = 4


def ranking(outer: Scope, inner: Scope, body: Expr, x: Var) -> Expr:
    """Return a normal form whose values are in the same order as a body's.

    It has no constant term and no positive factor, and a positive product is its logarithm.
    """
    for _ in range(_MAX_LAYERS):
        parts = [(w, m) for w, m in inner.separated(body, x, expand=True) if m != ONE]
        if not parts:
            return ZERO
        weights = ((w, outer.signs(outer.normal(w))) for w, _ in parts)
        size = next((min(signs) * w for w, signs in weights if signs in ({1}, {-1})), ONE)
        body = inner.normal(added([w * m for w, m in parts]) / size)
        way, monomial = outer.normal(parts[0][0] / size), parts[0][1]
        if parts[1:] or way not in (ONE, -ONE) or (core := _under(inner, monomial)) is None:
            return body
        body = way * core
    return inner.normal(body)


def _under(inner: Scope, monomial: Expr) -> Expr | None:
    """Return a simpler term of which a monomial is an increasing function."""
    base, n = base_of(monomial)
    if inner.signs(monomial) == {1}:
        logarithm = inner.normal(call("ln", monomial))
        if logarithm != call("ln", monomial) and not (n != 1 and n > 0):
            return logarithm
    if n != 1 and n > 0 and (n.denominator > 1 or -1 not in inner.signs(base)):
        return base
    if isinstance(monomial, Call) and monomial.op == "ln":
        return monomial.args[0]
    return None
