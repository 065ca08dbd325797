"""Builds the tree of a SymPy object, and reads the assumptions on its symbols."""

from __future__ import annotations

import operator
from fractions import Fraction
from functools import reduce

import sympy
from sympy.core.function import AppliedUndef

from theorykit.errors import InputError
from theorykit.formula.limits import (
    INFINITY_RULE,
    MAX_DEPTH,
    check_depth,
    misplaces_infinity,
    too_deep,
)
from theorykit.formula.literals import is_numeral, read_number
from theorykit.formula.names import GREEK, is_variable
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
    Link,
    Node,
    Rel,
    Sign,
    Sum,
    Var,
    bind,
    call,
    number,
    proposition,
    replace,
)

_SIGNS = ("zero", "nonzero", "positive", "negative", "nonnegative", "nonpositive")
_WHOLE = ("integer", "even", "odd", "prime", "rational")
_REAL = sympy.Symbol("x", real=True).assumptions0


def from_sympy(obj: Sympy) -> Node:
    """The tree of a SymPy expression or relation.

    >>> x = sympy.Symbol("x")
    >>> from_sympy(1 - x / 2) == 1 - Var("x") / 2
    True
    """
    if not isinstance(obj, sympy.Basic):
        raise InputError(f"expected a SymPy expression or relation, not {type(obj).__name__}")
    _check_symbols(obj)
    node = _statement(obj)
    check_depth(node)
    if misplaces_infinity(node):
        raise InputError(INFINITY_RULE)
    return node


def assumptions(obj: Sympy) -> tuple[Link, ...]:
    """What the free symbols of a SymPy object are assumed to be, as hypotheses.

    >>> n = Var("n")
    >>> assumptions(sympy.Symbol("n", integer=True, positive=True)) == (IsInt(n), Rel(n, ">=", ONE))
    True
    """
    found: list[Link] = []
    for symbol in sorted(obj.free_symbols & obj.atoms(sympy.Symbol), key=str):
        x = Var(_name(symbol))
        if symbol.is_integer:
            found.append(IsInt(x))
        if symbol.is_even or symbol.is_odd:
            found.append(IsInt(x / 2 if symbol.is_even else (x - 1) / 2))
        signs: list[tuple[bool | None, Sign, Expr]] = [
            (symbol.is_zero, "=", ZERO),
            (symbol.is_prime, ">=", number(2)),
            (symbol.is_integer and symbol.is_positive, ">=", ONE),
            (symbol.is_extended_positive, ">", ZERO),
            (symbol.is_extended_negative, "<", ZERO),
            (symbol.is_extended_nonnegative, ">=", ZERO),
            (symbol.is_extended_nonpositive, "<=", ZERO),
            (symbol.is_zero is False, "!=", ZERO),
        ]
        found += [Rel(x, sign, bound) for known, sign, bound in signs if known][:1]
    return tuple(found)


def _check_symbols(obj: Sympy) -> None:
    """Refuse a nest too deep to recurse on, and two symbols that would become one variable."""
    level, seen = {obj}, dict[str, Sympy]()
    for _ in range(MAX_DEPTH + 1):
        level = {arg for above in level for arg in above.args}
    if level:
        raise too_deep()
    for base in obj.atoms(sympy.IndexedBase) | {f.func for f in obj.atoms(AppliedUndef)}:
        stated = (
            base.assumptions0 if isinstance(base, sympy.IndexedBase) else base.default_assumptions
        )
        if any(_REAL.get(fact) != value for fact, value in stated.items()):
            raise InputError(
                f"the assumptions on SymPy's {base} are not read; give them as hypotheses"
            )
    for symbol in obj.atoms(sympy.Symbol):
        if seen.setdefault(_name(symbol), symbol) != symbol:
            raise InputError(f"two different SymPy symbols are called {symbol}; rename one")


def _name(symbol: Sympy) -> str:
    name = "".join(GREEK.get(c, c) for c in str(getattr(symbol, "name", symbol)) if c not in "\\{}")
    name = name.replace("varepsilon", "epsilon")
    if not isinstance(symbol, sympy.Symbol) or not is_variable(name):
        raise InputError(f"the SymPy symbol {symbol} cannot be a variable's name; rename it")
    if symbol.is_real is False or not symbol.is_commutative:
        raise InputError(f"the SymPy symbol {symbol} is not real, and formulas are about reals")
    if symbol.is_complex and not symbol.is_extended_real:
        raise InputError(f"the SymPy symbol {symbol} may be complex; make it with real=True")
    if (fact := _unstatable(symbol)) is not None:
        raise InputError(
            f"the SymPy symbol {symbol} is assumed {fact}, which no hypothesis can say; "
            "make it without that assumption"
        )
    return name


def _unstatable(symbol: Sympy) -> str | None:
    """Return an assumption on a symbol that its sign, parity and being whole do not imply.

    As the manual says, a prime is only an integer of at least 2, and a rational only a real.
    """
    kept = {fact: value for fact, value in symbol.assumptions0.items() if _is_statable(fact, value)}
    implied = sympy.Symbol("x", **{"real": True, **kept}).assumptions0
    lost = [fact for fact, value in symbol.assumptions0.items() if implied.get(fact) != value]
    fact = min(lost, key=lambda fact: (not symbol.assumptions0[fact], fact), default=None)
    return None if fact is None else "not " * (not symbol.assumptions0[fact]) + fact


def _is_statable(fact: str, value: bool) -> bool:
    return fact.removeprefix("extended_") in _SIGNS or (value and fact in _WHOLE)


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
        return Var(_name(obj))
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
        name, args = _name(obj.base.label), tuple(map(_expr, obj.indices))
        if all(map(is_numeral, args)):
            return Var("_".join([name, *map(str, obj.indices)]))
        return Apply(name, args, "[" * len(args))
    names = [name for name, function in FOREIGN.items() if isinstance(obj, function)]
    if obj.args and (names or isinstance(obj, AppliedUndef)):
        name = names[0] if names else _name(sympy.Symbol(obj.name))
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
            lambda body, x: bind("diff", _name(x), _expr(x), body), obj.variables, _expr(obj.expr)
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
            term = bind(op, _name(index), Call(kind, (_expr(lo), _expr(hi))), term)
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
        return -Sum(body, _name(index), _expr(hi + 1), _expr(lo - 1))
    return Sum(body, _name(index), _expr(lo), _expr(hi))
