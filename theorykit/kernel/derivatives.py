"""Derivatives and limits, each with the conditions under which it is right."""

from __future__ import annotations

from collections.abc import Iterator

from theorykit.errors import ProofError
from theorykit.kernel.effort import spend_on
from theorykit.terms import (
    ONE,
    OO,
    OPERATORS,
    ZERO,
    Call,
    Expr,
    Link,
    Rel,
    Var,
    call,
    number,
    rational,
    variables,
    walk,
)


def derivative(f: Expr, x: Var) -> Expr:
    """The derivative, which is right wherever `f` is defined nearby and `smooth(f, x)` holds."""
    if x.name not in variables(f):
        return ZERO
    if f == x:
        return ONE
    if not isinstance(f, Call):
        raise ProofError("a sum cannot be differentiated")
    u, v = f.args[0], f.args[-1]
    du = derivative(u, x)
    dv = derivative(v, x) if len(f.args) == 2 else du
    match f.op:
        case "+" | "-":
            return du if dv == ZERO else call(f.op, du, dv)
        case "neg":
            return -du
        case "*":
            return _times(du, v) + _times(dv, u)
        case "/":
            return du / v if dv == ZERO else (_times(du, v) - _times(dv, u)) / v**2
        case "^" if (n := _integer(v)) is not None:
            return _times(du, n * u ** number(n - 1)) if n else ZERO
        case "^":
            return f * (_times(dv, call("ln", u)) + _times(du, v / u))
    if rule := OPERATORS[f.op].slope:
        match slope := number(rule(call, u, f)):
            case Call("/", (top, run)) if top == ONE:
                return du / run
        return _times(du, slope)
    raise ProofError(f"{f.op} cannot be differentiated")


def smooth(f: Expr, x: Var) -> Iterator[Link]:
    """What keeps a defined `f` off the edges of its domain: positive bases of roots and powers."""
    for term in _moving(f, x):
        if OPERATORS[term.op].domain == ">=" or (term.op == "^" and _integer(term.args[1]) is None):
            yield Rel(term.args[0], ">", ZERO)


def continuous(f: Expr, x: Var) -> Iterator[Link]:
    """What makes a differentiable `f` continuous at an edge where it is defined.

    Every function that `derivative` takes is continuous on its domain, but for `u^v` at `0^0`.
    """
    for term in _moving(f, x):
        if term.op == "^" and x.name in variables(term.args[1]):
            yield Rel(term.args[0], ">", ZERO)


def limit(f: Expr, x: Var, at: Expr, vanishing: tuple[Expr, ...]) -> tuple[Expr, list[Link]]:
    """The limit of `f` as `x` nears `at` within its domain, and the conditions for that.

    It is right if the conditions are true and it is defined. The `vanishing` subterms tend to 0
    by the table: `u*ln(u)` as `u` tends to 0, and `1/x` as `x` tends to infinity.
    """
    needs: list[Link] = []

    def of(term: Expr) -> Expr:
        if x.name not in variables(term):
            return term
        if term == x and at != OO:
            return at
        if not isinstance(term, Call):
            raise ProofError("the limit is not in the table")
        u = term.args[0]
        if term in vanishing and term == u * call("ln", u):
            needs.append(Rel(of(u), "=", ZERO))
            return ZERO
        if term in vanishing and term == 1 / x and at == OO:
            return ZERO
        result = Call(term.op, tuple(map(of, term.args)))
        if term.op == "^" and x.name in variables(term.args[1]):
            needs.append(Rel(result.args[0], ">", ZERO))
        return result

    spend_on(f, {x: at})
    derivative(f, x)  # rejects the functions that jump
    return of(f), needs


def _moving(f: Expr, x: Var) -> Iterator[Call]:
    return (term for term in walk(f) if isinstance(term, Call) and x.name in variables(term))


def _integer(expr: Expr) -> int | None:
    n = rational(expr)
    return int(n) if n is not None and n.denominator == 1 else None


def _times(a: Expr, b: Expr) -> Expr:
    return ZERO if a == ZERO else b if a == ONE else a * b
