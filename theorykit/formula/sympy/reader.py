"""Builds the tree of a SymPy object."""

from __future__ import annotations

import operator
from fractions import Fraction
from functools import reduce

import sympy
from sympy.core.function import AppliedUndef

from theorykit.errors import InputError
from theorykit.formula.limits import (
    INFINITY_RULE,
    check_depth,
    misplaces_infinity,
)
from theorykit.formula.literals import is_numeral, read_number
from theorykit.formula.sympy.symbols import check_symbols, name_of
from theorykit.formula.sympy.writer import (
    CONNECTIVES,
    CONSTANTS,
    FOREIGN,
    FUNCTIONS,
    RELATIONS,
    Sympy,
)
from theorykit.terms import (
    MIRRORED,
    ONE,
    ZERO,
    Apply,
    Call,
    Chain,
    Expr,
    IsInt,
    Node,
    Rel,
    Sum,
    Var,
    bind,
    call,
    number,
    proposition,
    replace,
)


def from_sympy(obj: Sympy) -> Node:
    """The tree of a SymPy expression or relation.

    >>> x = sympy.Symbol("x")
    >>> from_sympy(1 - x / 2) == 1 - Var("x") / 2
    True
    """
    if not isinstance(obj, sympy.Basic):
        raise InputError(f"expected a SymPy expression or relation, not {type(obj).__name__}")
    check_symbols(obj)
    node = _statement(obj)
    check_depth(node)
    if misplaces_infinity(node):
        raise InputError(INFINITY_RULE)
    return node


def _statement(obj: Sympy) -> Node:
    for sign, relation in RELATIONS.items():
        if isinstance(obj, relation):
            return Rel(_expr(obj.lhs), sign, _expr(obj.rhs))
    if isinstance(obj, sympy.Contains) and obj.args[1] == sympy.S.Integers:
        return IsInt(_expr(obj.args[0]))
    if isinstance(obj, sympy.And) and (chain := _chain([_statement(part) for part in obj.args])):
        return chain
    for op, connective in CONNECTIVES.items():
        if isinstance(obj, connective) and (op != "iff" or len(obj.args) == 2):
            parts = [proposition(_statement(part)) for part in obj.args]
            return call(op, *parts) if op == "not" else reduce(lambda a, b: call(op, a, b), parts)
    if obj in (sympy.true, sympy.false):
        raise InputError(
            f"SymPy has already reduced this relation to {obj}; "
            "pass it as text, or build it with evaluate=False"
        )
    return _expr(obj)


def _chain(parts: list[Node]) -> Chain | None:
    """Return comparisons in an order in which each starts where the last one ended."""
    links = [part for part in parts if isinstance(part, Rel)]
    starts = [*links, *(Rel(link.rhs, MIRRORED[link.sign], link.lhs) for link in links)]
    for at, first in sorted(enumerate(starts), key=lambda start: ">" in start[1].sign):
        chain, rest = [first], [link for link in links if link is not links[at % len(links)]]
        while following := [link for link in rest if chain[-1].rhs in (link.lhs, link.rhs)]:
            link = following[0]
            rest.remove(link)
            mirrored = Rel(link.rhs, MIRRORED[link.sign], link.lhs)
            chain.append(link if link.lhs == chain[-1].rhs else mirrored)
        if len(chain) == len(parts):
            return Chain(tuple(chain))
    return None


def _expr(obj: Sympy) -> Expr:
    if isinstance(obj, sympy.Symbol):
        return Var(name_of(obj))
    if isinstance(obj, sympy.Rational):
        return number(Fraction(int(obj.p), int(obj.q)))
    if isinstance(obj, sympy.Float):
        return _decimal(obj)
    if isinstance(obj, sympy.UnevaluatedExpr):
        return _expr(obj.args[0])
    if isinstance(obj, sympy.Add):
        return _add(obj)
    if isinstance(obj, sympy.Mul | sympy.Pow):
        return _multiply(obj)
    if isinstance(obj, sympy.Sum):
        return reduce(_summed, obj.limits, _expr(obj.function))
    if (term := _wider(obj)) is not None:
        return term
    for constant, value in CONSTANTS.items():
        if obj == value or obj == -value:
            return constant if obj == value else -constant
    for op, function in FUNCTIONS.items():
        if isinstance(obj, function):
            return _function(op, obj)
    raise InputError(f"SymPy's {type(obj).__name__} has no counterpart in a formula")


def _wider(obj: Sympy) -> Expr | None:
    """Return the term of a sequence, an unknown function, cases, or a binder other than a sum."""
    if isinstance(obj, sympy.Indexed):
        name, args = name_of(obj.base.label), tuple(map(_expr, obj.indices))
        if all(map(is_numeral, args)):
            return Var("_".join([name, *map(str, obj.indices)]))
        return Apply(name, args, "[" * len(args))
    names = [name for name, function in FOREIGN.items() if isinstance(obj, function)]
    if obj.args and (names or isinstance(obj, AppliedUndef)):
        name = names[0] if names else name_of(sympy.Symbol(obj.name))
        return Apply(name, tuple(map(_expr, obj.args)), "(" + "," * (len(obj.args) - 1))
    if isinstance(obj, sympy.Piecewise):
        term = ONE / ZERO
        for value, holds in reversed(obj.args):
            term = (
                _expr(value)
                if holds == sympy.true
                else call("if", proposition(_statement(holds)), _expr(value), term)
            )
        return term
    if isinstance(obj, sympy.Derivative):
        return reduce(
            lambda body, x: bind("diff", name_of(x), _expr(x), body), obj.variables, _expr(obj.expr)
        )
    if isinstance(obj, sympy.Subs):
        return replace(
            _expr(obj.expr),
            dict(zip(map(_expr, obj.variables), map(_expr, obj.point), strict=True)),
        )
    if isinstance(obj, sympy.Integral | sympy.Product) and all(len(x) == 3 for x in obj.limits):
        op, kind = ("prod", "range") if isinstance(obj, sympy.Product) else ("integral", "interval")
        term = _expr(obj.function)
        for index, lo, hi in obj.limits:
            if op == "prod" and (hi - lo + 1).is_negative:
                raise InputError("the limits of this SymPy product are reversed; swap them")
            hi = _unguarded(lo, hi) if op == "prod" else hi
            term = bind(op, name_of(index), Call(kind, (_expr(lo), _expr(hi))), term)
        return term
    return None


def _unguarded(lo: Sympy, hi: Sympy) -> Sympy:
    """Return an upper limit without the guard that `to_sympy` puts on it."""
    return (
        sympy.Max(*[arg for arg in hi.args if arg != lo - 1]) if isinstance(hi, sympy.Max) else hi
    )


def _function(op: str, obj: Sympy) -> Expr:
    args = [_expr(arg) for arg in obj.args]
    if op in ("min", "max"):
        return reduce(lambda a, b: call(op, a, b), args)
    if op == "ln" and len(args) == 2:
        return call("ln", args[0]) / call("ln", args[1])
    return call(op, *args)


def _decimal(value: Sympy) -> Expr:
    """A float means the decimal that it prints as."""
    text = repr(float(value)) if value == sympy.Float(float(value)) else str(value)
    literal = read_number(text.lstrip("-").removesuffix(".0"))
    return -literal if value < 0 else literal


def _is_negative(term: Sympy) -> bool:
    return bool(term.as_coeff_Mul()[0].is_extended_negative)


def _add(obj: Sympy) -> Expr:
    terms = list(obj.args) if obj.has(sympy.UnevaluatedExpr) else obj.as_ordered_terms()
    first = next((term for term in terms if not _is_negative(term)), terms[0])
    terms.remove(first)
    total = _expr(first)
    for term in terms:
        total = total - _multiply(term, signed=False) if _is_negative(term) else total + _expr(term)
    return total


def _multiply(obj: Sympy, signed: bool = True) -> Expr:
    coefficient, rest = obj.as_coeff_Mul()
    above: list[Expr] = []
    below: list[Expr] = []
    if coefficient.is_Rational:
        above += [number(abs(int(coefficient.p)))] * (abs(coefficient.p) != 1)
        below += [number(int(coefficient.q))] * (coefficient.q != 1)
    else:
        above.append(_expr(abs(coefficient)))
    for factor in rest.as_ordered_factors() if rest != 1 else ():
        if not isinstance(factor, sympy.Pow):
            above.append(_expr(factor))
        elif factor.exp.is_Rational and factor.exp < 0:
            below.append(_power(factor.base, -factor.exp))
        else:
            above.append(_power(factor.base, factor.exp))
    result = reduce(operator.mul, above or [ONE])
    if below:
        result /= reduce(operator.mul, below)
    return -result if signed and _is_negative(obj) else result


def _power(base: Sympy, exponent: Sympy) -> Expr:
    if exponent == 1:
        return _expr(base)
    if exponent == sympy.S.Half:
        return call("sqrt", _expr(base))
    return call("exp", _expr(exponent)) if base == sympy.E else _expr(base) ** _expr(exponent)


def _summed(body: Expr, limits: Sympy) -> Expr:
    index, lo, hi = limits
    hi = _unguarded(lo, hi)
    if (hi - lo + 1).is_negative:
        return -Sum(body, name_of(index), _expr(hi + 1), _expr(lo - 1))
    return Sum(body, name_of(index), _expr(lo), _expr(hi))
