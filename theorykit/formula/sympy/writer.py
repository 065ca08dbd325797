"""Builds the SymPy form of a tree."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, cast

import sympy

from theorykit.errors import InputError
from theorykit.formula.names import is_opaque, opaque
from theorykit.formula.plain import to_plain
from theorykit.formula.sympy.sizes import is_too_large
from theorykit.terms import (
    APPLIED,
    OO,
    OPERATORS,
    PI,
    TRUE,
    Apply,
    Binder,
    Call,
    Chain,
    Const,
    E,
    Expr,
    IsInt,
    Node,
    Num,
    Rel,
    Sign,
    Var,
)

Sympy: TypeAlias = Any  # SymPy ships no type information

FUNCTIONS: Mapping[str, Sympy] = {
    op.name: getattr(sympy, op.sympy) for op in OPERATORS.values() if op.sympy and op.name != "sqrt"
}
CONNECTIVES: Mapping[str, Sympy] = {
    "and": sympy.And,
    "or": sympy.Or,
    "not": sympy.Not,
    "implies": sympy.Implies,
    "iff": sympy.Equivalent,
}
#: The functions that are opaque in a formula, although SymPy knows them.
FOREIGN: Mapping[str, Sympy] = {
    **{opaque(name): getattr(sympy, name) for name in ("sin", "cos", "tan", "erf", "sign")},
    opaque("Gamma"): sympy.gamma,
}
_OPERATORS: Mapping[str, Callable[..., Sympy]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
    "sqrt": sympy.sqrt,
    "true": lambda: sympy.true,
    "indicator": lambda holds: sympy.Piecewise((1, holds), (0, True)),
    "if": lambda holds, then, otherwise: sympy.Piecewise((then, holds), (otherwise, True)),
    "in": lambda member, domain: sympy.Contains(member, domain, evaluate=False),
    "reals": lambda: sympy.S.Reals,
    "integers": lambda: sympy.S.Integers,
    "list": sympy.FiniteSet,
    "interval": sympy.Interval.open,
    **CONNECTIVES,
}
RELATIONS: Mapping[Sign, Sympy] = {
    "=": sympy.Eq,
    "!=": sympy.Ne,
    "<": sympy.Lt,
    "<=": sympy.Le,
    ">": sympy.Gt,
    ">=": sympy.Ge,
}
CONSTANTS: Mapping[Const, Sympy] = {E: sympy.E, PI: sympy.pi, OO: sympy.oo}


def to_sympy(node: Node, symbols: Mapping[str, Sympy] | None = None) -> Sympy:
    """The SymPy form of a tree. A variable is a real symbol, unless `symbols` gives another.

    A relation is left unevaluated. A vast number, such as `9^9^9^9`, is held in an
    `UnevaluatedExpr`, since SymPy would never finish working it out.

    >>> to_sympy(Rel(1 - Var("x"), "<=", Call("exp", (-Var("x"),))))
    1 - x <= exp(-x)
    """
    symbols = symbols or {}
    match node:
        case Num(value):
            return sympy.Rational(value.numerator, value.denominator)
        case Var(name):
            return symbols[name] if name in symbols else sympy.Symbol(name, real=True)
        case Const():
            return CONSTANTS[node]
        case Call(op, (lhs, rhs)) if op in RELATIONS:
            return to_sympy(Rel(lhs, cast(Sign, op), rhs), symbols)
        case Call(op, args) if op in _OPERATORS or op in FUNCTIONS:
            return _apply(op, [to_sympy(arg, symbols) for arg in args])
        case Apply():
            return _unknown(node, [to_sympy(arg, symbols) for arg in node.args])
        case Binder():
            return _binder(node, symbols)
        case Call():
            raise _no_counterpart(node)
        case Rel(lhs, sign, rhs):
            sides = to_sympy(lhs, symbols), to_sympy(rhs, symbols)
            return RELATIONS[sign](*sides, evaluate=False)
        case IsInt(value):
            return sympy.Contains(to_sympy(value, symbols), sympy.S.Integers, evaluate=False)
        case Chain(links):
            return sympy.And(*(to_sympy(link, symbols) for link in links))
    raise TypeError(f"not a node of the tree: {node!r}")


def _apply(op: str, args: list[Sympy]) -> Sympy:
    if is_too_large(op, args):
        args = [sympy.UnevaluatedExpr(arg) for arg in args]
    if op in ("min", "max") and any(arg.has(sympy.UnevaluatedExpr) for arg in args):
        return _held_extreme(op, *args)
    try:
        return (_OPERATORS.get(op) or FUNCTIONS[op])(*args)
    except (ValueError, TypeError) as error:  # such as min(1/0, x)
        raise InputError(f"SymPy cannot hold {op} of a value that is not real") from error


def _held_extreme(op: str, a: Sympy, b: Sympy) -> Sympy:
    """SymPy's Min and Max refuse a number that they cannot compare, but Abs does not."""
    gap = sympy.Abs(a - b, evaluate=False)
    return (a + b + (gap if op == "max" else -gap)) / 2


def _no_counterpart(term: Expr) -> InputError:
    return InputError(f"SymPy has no counterpart of {to_plain(term)}; use str() or latex()")


def _unknown(term: Apply, args: list[Sympy]) -> Sympy:
    if term.name in FOREIGN and len(args) == 1:
        return FOREIGN[term.name](*args)
    if is_opaque(term.name) or term.name == APPLIED:
        raise _no_counterpart(term)
    if set(term.marks) == {"["}:
        return sympy.IndexedBase(term.name, real=True)[tuple(args)]
    if set(term.marks) <= set("(,"):
        return sympy.Function(term.name, real=True)(*args)
    raise _no_counterpart(term)


def _binder(binder: Binder, symbols: Mapping[str, Sympy]) -> Sympy:
    counts = binder.op in ("sum", "prod")
    index = (
        sympy.Symbol(binder.index, integer=True) if counts else to_sympy(Var(binder.index), symbols)
    )
    inner = {**symbols, binder.index: index}
    body = to_sympy(binder.body, inner)
    if binder.where != TRUE:
        body = _OPERATORS["if"](to_sympy(binder.where, inner), body, int(binder.op == "prod"))
    match binder.op, binder.domain:
        case "diff", point:
            slope = sympy.Derivative(body, index)
            return (
                slope
                if point == Var(binder.index)
                else sympy.Subs(slope, index, to_sympy(point, symbols))
            )
        case "integral", Call("interval", ends):
            return sympy.Integral(body, (index, *(to_sympy(end, symbols) for end in ends)))
        case "sum" | "prod", Call("range", ends):
            # SymPy negates a sum whose limits are reversed. Ours is 0, as is SymPy's to `lo - 1`.
            lo, hi = (to_sympy(end, symbols) for end in ends)
            hi = hi if hi == sympy.oo else _apply("max", [hi, lo - 1])
            return (sympy.Sum if binder.op == "sum" else sympy.Product)(body, (index, lo, hi))
    raise _no_counterpart(binder)
