"""Builds the SymPy form of a tree."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import sympy

from theorykit.errors import InputError
from theorykit.formula.sympy.sizes import is_too_large
from theorykit.terms import (
    OO,
    PI,
    Call,
    Chain,
    Const,
    E,
    IsInt,
    Node,
    Num,
    Rel,
    Sign,
    Sum,
    Var,
)

Sympy: TypeAlias = Any  # SymPy ships no type information

FUNCTIONS: Mapping[str, Sympy] = {
    "exp": sympy.exp,
    "ln": sympy.log,
    "abs": sympy.Abs,
    "min": sympy.Min,
    "max": sympy.Max,
    "floor": sympy.floor,
    "ceil": sympy.ceiling,
    "cosh": sympy.cosh,
    "sinh": sympy.sinh,
    "tanh": sympy.tanh,
    "binomial": sympy.binomial,
    "factorial": sympy.factorial,
}
_OPERATORS: Mapping[str, Callable[..., Sympy]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
    "sqrt": sympy.sqrt,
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
        case Call(op, args):
            return _apply(op, [to_sympy(arg, symbols) for arg in args])
        case Sum():
            return _sum(node, symbols)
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


def _sum(series: Sum, symbols: Mapping[str, Sympy]) -> Sympy:
    """SymPy negates a sum whose limits are reversed; ours is 0, as is SymPy's up to `lo - 1`."""
    index = sympy.Symbol(series.index, integer=True)
    body = to_sympy(series.body, {**symbols, series.index: index})
    lo, hi = to_sympy(series.lo, symbols), to_sympy(series.hi, symbols)
    if hi != sympy.oo:
        hi = _apply("max", [hi, lo - 1])
    return sympy.Sum(body, (index, lo, hi))
