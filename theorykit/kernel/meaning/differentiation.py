"""Derivatives of terms with unknown functions and binders in them.

An unknown function is taken to be differentiable, and a derivative to pass under a sum, an
expectation or an integral.
"""

from __future__ import annotations

from functools import reduce

from theorykit.errors import InputError, ProofError
from theorykit.kernel.derivatives import derivative
from theorykit.terms import (
    ARITY,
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
    children,
    mapped,
    replace,
    variables,
    walk,
)


def differentiated(f: Expr, x: Var) -> Expr:
    """Return the derivative, by the chain rule over the parts that are not real functions."""
    if x.name not in variables(f):
        return ZERO
    parts: dict[Expr, Var] = {}

    def outline(term: Expr) -> Expr:
        if isinstance(term, Apply | Binder) or (isinstance(term, Call) and term.op not in ARITY):
            return parts.setdefault(term, Var(f"#{len(parts)}"))
        return mapped(term, outline)

    outer = outline(f)
    try:
        terms = [derivative(outer, x)] if x.name in variables(outer) else []
        for part, name in parts.items():
            if x.name in variables(part):
                terms.append(_times(derivative(outer, name), _of_part(part, x)))
    except ProofError as error:
        raise InputError(f"{error}; take its cases apart") from None
    return replace(reduce(Expr.__add__, terms), {name: part for part, name in parts.items()})


def _of_part(part: Expr, x: Var) -> Expr:
    if isinstance(part, Apply):
        moving = [(k, arg) for k, arg in enumerate(part.args) if x.name in variables(arg)]
        if all(part.marks[k] not in "[@" for k, _ in moving):
            terms = (_times(_partial(part, k), differentiated(arg, x)) for k, arg in moving)
            return reduce(Expr.__add__, terms)
    if isinstance(part, Binder) and part.op in ("sum", "mean", "integral"):
        inside = part.index != x.name and x.name in variables(part.body)
        body = differentiated(part.body, x) if inside else ZERO
        total: Expr = bind(part.op, part.index, part.domain, body, part.where) if inside else ZERO
        is_interval = isinstance(part.domain, Call) and part.domain.op == "interval"
        if x.name not in variables(part.where) and is_interval:
            for end, sign in zip(children(part.domain), (-1, 1), strict=True):
                if end not in (OO, -OO) and x.name in variables(end):
                    if part.where != TRUE or any(map(_jumps, walk(part.body))):
                        raise ProofError("the integrand may jump at a limit that moves")
                    total += sign * _times(at(part, end)[0], differentiated(end, x))
            return total
        if x.name not in variables(part.where) | variables(part.domain):
            return total
    raise ProofError("this cannot be differentiated")


def _jumps(term: Expr) -> bool:
    is_step = isinstance(term, Call) and term.op in ("indicator", "if", "floor", "ceil")
    return is_step or (isinstance(term, Binder) and term.where != TRUE)


def _partial(call: Apply, place: int) -> Apply:
    """Return a partial derivative, named so that the order of several does not matter."""
    is_only = sum(mark not in "[@ω" for mark in call.marks) == 1
    name, *places = f"{call.name}'{'' if is_only else place + 1}".split("'")
    return Apply("'".join((name, *sorted(places))), call.args, call.marks)


def _times(a: Expr, b: Expr) -> Expr:
    return b if a == ONE else a if b == ONE else a * b
