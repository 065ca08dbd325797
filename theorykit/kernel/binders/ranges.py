"""Writes out short binders, and lines up the ranges of the others."""

from __future__ import annotations

from collections.abc import Sequence

from theorykit.kernel.binders.scope import Scope, is_endless
from theorykit.kernel.binders.writing import added, product, terms_of
from theorykit.kernel.sequent import RESERVED
from theorykit.terms import (
    INTEGERS,
    ONE,
    OO,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    at,
    bind,
    call,
    conjunction,
    rational,
    variables,
    walk,
)

_MAX_WRITTEN = 12  # terms


def in_pieces(scope: Scope, binder: Binder) -> Expr | None:
    """Return a binder over a short list or range, written out."""
    values: Sequence[Expr]
    match binder.domain:
        case Call("list", values):
            pairs = ((a, b) for k, a in enumerate(values) for b in values[:k])
            is_apart = all(scope.shows(call("!=", a, b)) for a, b in pairs)
            if binder.op in ("sum", "prod") and not is_apart:
                return None
        case Call("range", (lo, hi)) if not (is_endless(lo) or is_endless(hi)):
            span = rational(scope.normal(hi - lo))
            if span is None and scope.shows(call("<", hi, lo)):
                values = ()
            elif span is not None and span < _MAX_WRITTEN and span.denominator == 1:
                values = [lo + k for k in range(int(span) + 1)]
            else:
                return None
        case _:
            return None
    if binder.op not in ("sum", "prod", "forall", "sup"):
        return None
    if binder.op == "sup" and (binder.where != TRUE or not values):
        return None
    return _joined(binder.op, [_term(binder, value) for value in values])


def _term(binder: Binder, value: Expr) -> Expr:
    body, where = at(binder, value)
    if where == TRUE:
        return body
    if binder.op == "forall":
        return call("implies", where, body)
    return call("if", where, body, ONE if binder.op == "prod" else ZERO)


def _joined(op: str, parts: list[Expr]) -> Expr:
    if op == "sup":
        return parts[0] if len(parts) == 1 else call("max", parts[0], _joined(op, parts[1:]))
    return (
        conjunction(parts) if op == "forall" else product(parts) if op == "prod" else added(parts)
    )


def realigned(scope: Scope, atom: Binder) -> Expr | None:
    """Return an atom shifted, or cut where another range ends, if the reading asks for that."""
    reading, domain = scope.reading, atom.domain
    if not (reading.alignment and isinstance(domain, Call) and domain.op in ("range", "interval")):
        return None
    if atom.op == "forall" and domain.op == "interval":  # the halves would leave out the cut
        return None
    (lo, hi), x, step = domain.args, Var(atom.index), int(domain.op == "range")
    shift = _offset(atom) if reading.alignment == 2 else -lo if reading.alignment == 3 else ZERO
    is_shiftable = step and not is_endless(lo) and scope.normal(shift) != ZERO
    if is_shiftable and scope.shows(call("in", shift, INTEGERS)):
        ends = (end if is_endless(end) else end + shift for end in (lo, hi))
        return bind(atom.op, atom.index, call("range", *ends), *at(atom, x - shift))

    own = [
        scope.normal(end) for end in (lo - step, hi) if not is_endless(end) and end != -OO - step
    ]
    for end in own:
        if not any(name.startswith(RESERVED) for name in variables(end)):
            reading.cuts[end] = None
    for cut in [cut for cut in reading.cuts if cut not in own]:
        needs = [call("in", cut, INTEGERS)] * step
        needs += [] if is_endless(lo) else [call("<=", lo - step, cut)]
        needs += [] if is_endless(hi) else [call("<=", cut, hi)]
        if scope.defines(cut) and all(map(scope.shows, needs)):
            halves = call(domain.op, lo, cut), call(domain.op, cut + step, hi)
            parts: list[Expr] = [
                bind(atom.op, atom.index, h, atom.body, atom.where) for h in halves
            ]
            return _joined(atom.op, parts)
    return None


def _offset(atom: Binder) -> Expr:
    """Return `c`, if the first subscript that holds the index `i` is `i + c`."""
    x = Var(atom.index)
    calls = (t for t in walk(atom.body) if isinstance(t, Apply) or _is_factorial(t))
    for arg in (arg for t in calls if isinstance(t, Apply | Call) for arg in t.args):
        terms = terms_of(arg)
        if terms.pop(x, None) == 1 and all(variables(m) <= variables(atom) for m in terms):
            return added([c * m for m, c in terms.items()])
    return ZERO


def _is_factorial(term: Expr) -> bool:
    return isinstance(term, Call) and term.op == "factorial"
