"""Derivatives of terms with unknown functions and binders in them.

An unknown function is taken to be differentiable. A derivative passes under a finite sum. Under a
series, an integral or an expectation it needs a reason, and without one it is an unknown function.
The derivative of `abs`, `max`, `min` or a term by cases has a value only away from its kinks.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce
from hashlib import sha256
from typing import TypeAlias

from theorykit.errors import InputError, ProofError
from theorykit.kernel.binders.existence import is_bounded_interval, is_limit, unknown_calls
from theorykit.kernel.binders.functions import COS, SIN, applied, is_call
from theorykit.kernel.binders.writing import factors_of
from theorykit.kernel.derivatives import derivative, smooth
from theorykit.kernel.sequent import NO_VALUE, OUTCOME, conditions
from theorykit.terms import (
    ARITY,
    MIRRORED,
    ONE,
    OO,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Const,
    Expr,
    Num,
    Var,
    at,
    bind,
    children,
    is_scalar,
    mapped,
    nameless,
    replace,
    variables,
    walk,
)

#: Returns the derivative of a function that it knows, and None for any other.
Known: TypeAlias = Callable[[Apply], Expr | None]


def differentiated(
    f: Expr, x: Var, is_dominated: bool = False, known: Known = lambda _: None
) -> Expr:
    """Return the derivative, by the chain rule over the parts that are not real functions."""
    if x.name not in variables(f):
        return ZERO
    parts: dict[Expr, Var] = {}

    def outline(term: Expr) -> Expr:
        is_real = isinstance(term, Call) and term.op in ARITY and not is_kinked(term, x.name)
        if children(term) and not is_real:
            return parts.setdefault(term, Var(f"#{len(parts)}"))
        return mapped(term, outline)

    outer = outline(f)
    try:
        terms = [derivative(outer, x)] if x.name in variables(outer) else []
        for part, name in parts.items():
            if x.name in variables(part):
                terms.append(
                    _times(derivative(outer, name), _of_part(part, x, is_dominated, known))
                )
    except ProofError as error:
        raise InputError(f"{error}; take its cases apart") from None
    return replace(reduce(Expr.__add__, terms), {name: part for part, name in parts.items()})


def _of_part(part: Expr, x: Var, is_dominated: bool, known: Known) -> Expr:
    def of(term: Expr) -> Expr:
        return differentiated(term, x, is_dominated, known)

    if isinstance(part, Apply):
        if (slope := known(part)) is not None:
            return slope
        moving = [(k, arg) for k, arg in enumerate(part.args) if x.name in variables(arg)]
        if all(part.marks[k] not in "[@" for k, _ in moving):
            return reduce(Expr.__add__, (_times(_partial(part, k), of(arg)) for k, arg in moving))
    if isinstance(part, Call) and part.op == "if" and x.name not in variables(part.args[0]):
        return Call("if", (part.args[0], *(y if y == NO_VALUE else of(y) for y in part.args[1:])))
    if isinstance(part, Call) and is_kinked(part, x.name):
        return _between_kinks(part, x.name, of)
    if isinstance(part, Binder) and part.op in ("sum", "mean", "integral"):
        inside = part.index != x.name and x.name in variables(part.body)
        is_other_law = part.op == "mean" and x.name in variables(part.domain)
        if is_other_law or (inside and not (is_dominated or _passes_under(part, x.name))):
            return _unknown_slope(part, x)
        if is_limit(part) and any(is_kinked(t, x.name) for t in walk(part.body)):
            return _unknown_slope(part, x)  # some index may lie on a kink wherever `x` is
        body = of(part.body) if inside else ZERO
        total: Expr = bind(part.op, part.index, part.domain, body, part.where) if inside else ZERO
        is_interval = isinstance(part.domain, Call) and part.domain.op == "interval"
        if x.name not in variables(part.where) and is_interval:
            for end, sign in zip(children(part.domain), (-1, 1), strict=True):
                if end not in (OO, -OO) and x.name in variables(end):
                    if part.where != TRUE or any(map(_jumps, walk(part.body))):
                        raise ProofError("the integrand may jump at a limit that moves")
                    total += sign * _times(at(part, end)[0], of(end))
            return total
        if x.name not in variables(part.where) | variables(part.domain):
            return total
    raise ProofError("this cannot be differentiated")


def is_kinked(term: Expr, x: str) -> bool:
    """Return whether a term passes from one formula to another as `x` moves."""
    match term:
        case Call("abs" | "max" | "min"):
            return x in variables(term)
        case Call("if" | "indicator", (test, *_)):
            return x in variables(test)
    return False


def _between_kinks(term: Call, x: str, of: Callable[[Expr], Expr]) -> Expr:
    """Return the derivative of the case that holds. It holds nearby too, if no test is a tie."""
    match term:
        case Call("abs", (u,)):
            return term / u * of(u)
        case Call("max" | "min", both):
            term = Call("if", (Call(">" if term.op == "max" else "<", both), *both))
    test, *cases = term.args
    slope = Call("if", (test, *(y if y == NO_VALUE else of(y) for y in cases))) if cases else ZERO
    return reduce(Expr.__add__, (0 * of(gap) / gap for gap in _gaps(test, x)), slope)


def _gaps(test: Expr, x: str) -> Iterator[Expr]:
    """Yield the difference of the sides of each comparison in a test that holds `x`."""
    match test:
        case _ if x not in variables(test):
            return
        case Call("and" | "or" | "not", parts):
            for part in parts:
                yield from _gaps(part, x)
        case Call(sign, (a, b)) if sign in MIRRORED:
            yield a - b
        case _:
            raise ProofError("this cannot be differentiated")


def _passes_under(total: Binder, x: str) -> bool:
    """Return whether the derivative of a total is plainly the total of the derivative."""
    if not is_limit(total):
        return True
    # A total of known functions is not taken to exist nearby, so no factor may vanish with x.
    may_exist = total.op == "mean" or unknown_calls(total) or _is_in_rates(total.body, x)
    if may_exist and _separates(total.body, x, frozenset({total.index})):
        return True
    if not (is_bounded_interval(total.domain) and is_scalar(total.body)):
        return False
    # The body and its slope are continuous on a closed rectangle.
    needs = (*conditions(total.body), *smooth(total.body, Var(x)))
    return not any(total.index in variables(need) for need in needs)


def _is_in_rates(term: Expr, x: str) -> bool:
    """Return whether `x` stands only in exponentials, or as the base of a power series."""
    match term:
        case Call("exp") | Call("^", (Const("e"), _)):
            return True
        case Call("^", (Var(), power)) if variables(power) and x not in variables(power):
            return True
    return term != Var(x) and all(_is_in_rates(part, x) for part in children(term))


def _separates(body: Expr, x: str, indices: frozenset[str]) -> bool:
    """Return whether a term is a sum of products f(x)*g(t)*exp(x*h(t)), for the indices t.

    The total of such a product is a Laplace transform, which is smooth wherever it exists nearby.
    So is a power series, whose terms have x^h(t) in place of the exponential.
    """

    def is_apart(term: Expr) -> bool:
        return x not in variables(term) or indices.isdisjoint(variables(term))

    match body:
        case _ if is_apart(body):
            return True
        case Call("+" | "-" | "*" | "neg", parts):
            return all(_separates(part, x, indices) for part in parts)
        case Call("/", (top, bottom)):
            return all(map(is_apart, factors_of(bottom))) and _separates(top, x, indices)
        case Call("^", (base, Num(n))) if n.denominator == 1:
            return _separates(base, x, indices)
        case Call("^", (Var(name), power)) if name == x and x not in variables(power):
            return True
        case Call("exp", (power,)) | Call("^", (Const("e"), power)):
            return _is_affine(power, x, indices)
        case Call("if", (test, *cases)) if x not in variables(test):
            return all(_separates(part, x, indices) for part in cases)
        case Binder(op="sum" | "mean" | "integral", domain=domain, where=where):
            is_still = x not in variables(domain) | variables(where)
            return is_still and _separates(body.body, x, indices | {body.index})
    return False


def _is_affine(term: Expr, x: str, indices: frozenset[str]) -> bool:
    """Return whether a term is x*h(t) + g(t) + f(x), for the indices t."""

    def is_linear(part: Expr) -> bool:
        match part:
            case Call("+" | "-" | "neg", args):
                return all(map(is_linear, args))
            case Call("*" | "/", (a, b)) if x not in variables(b):
                return is_linear(a)
            case Call("*", (a, b)) if x not in variables(a):
                return is_linear(b)
        return part == Var(x) or x not in variables(part)

    if isinstance(term, Call) and term.op in ("+", "-", "neg"):
        return all(_is_affine(part, x, indices) for part in term.args)
    return indices.isdisjoint(variables(term)) or is_linear(term)


def _unknown_slope(total: Binder, x: Var) -> Apply:
    """Return the derivative of a total as an unknown function, which is named after them both."""
    names = sorted(variables(total), key=lambda name: (name.startswith(OUTCOME), name))
    marks = [OUTCOME if name.startswith(OUTCOME) else "," for name in names]
    digest = sha256(repr((nameless(total), x)).encode()).hexdigest()
    return Apply(f"{{slope {digest}}}", tuple(map(Var, names)), "(" + "".join(marks[1:]))


def _jumps(term: Expr) -> bool:
    is_step = isinstance(term, Call) and term.op in ("indicator", "if", "floor", "ceil")
    return is_step or (isinstance(term, Binder) and term.where != TRUE)


def _partial(call: Apply, place: int) -> Expr:
    """Return a partial derivative, named so that the order of several does not matter."""
    if is_call(call, SIN, COS):
        return applied(COS, call.args[0]) if call.name == SIN else -applied(SIN, call.args[0])
    is_only = sum(mark not in "[@ω" for mark in call.marks) == 1
    name, *places = f"{call.name}'{'' if is_only else place + 1}".split("'")
    return Apply("'".join((name, *sorted(places))), call.args, call.marks)


def _times(a: Expr, b: Expr) -> Expr:
    return b if a == ONE else a if b == ONE else a * b
