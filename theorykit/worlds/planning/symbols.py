"""The symbols of a term: its free names, and its unknown functions and sequences."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias, TypeGuard

from theorykit.terms import AT_A_POINT, Apply, Binder, Call, Expr, Num, Var, children, variables

#: A name, and the marks of its arguments: `x` is `("x", "")`, and `x[i]` is `("x", "[")`.
Symbol: TypeAlias = tuple[str, str]
AVERAGES = frozenset({"E", "Var", "Cov", "Pr", "given", "over"})
CALCULUS = frozenset({"diff", "grad", "integral", "limit"})
_OF_ONE = """sin cos tan cot sec csc coth sech arcsin arccos arctan arsinh arcosh artanh
sign sgn Gamma digamma Phi erf erfc sigmoid logit softplus relu ReLU"""
#: The functions that have their usual meaning unless a hypothesis defines them.
SPECIAL = {
    (spelling, marks): name
    for names, marks in ((_OF_ONE, "("), ("B Beta", "(,"))
    for name in names.split()
    for spelling in (name, f"{{{name}}}")
}


def symbol_of(term: Var | Apply) -> Symbol:
    """Return the symbol of a name, or of a function at its arguments."""
    return (term.name, term.marks) if isinstance(term, Apply) else (term.name, "")


@lru_cache(1 << 15)
def symbols(term: Expr) -> frozenset[Symbol]:
    """Return the free symbols of a term."""
    if isinstance(term, Var):
        return frozenset({(term.name, "")})
    if isinstance(term, Binder):
        inside = symbols(term.body) | symbols(term.where)
        return inside - {(term.index, "")} | symbols(term.domain)
    own = frozenset({term.symbol} if isinstance(term, Apply) else ())
    return own.union(*map(symbols, children(term)))


@lru_cache(1 << 15)
def operators(term: Expr) -> frozenset[str]:
    """Return the names of the operators and binders in a term."""
    own = frozenset({term.op} if isinstance(term, Call | Binder) else ())
    return own.union(*map(operators, parts(term)))


def parts(term: Expr) -> tuple[Expr, ...]:
    """Return the terms directly below one, with a binder's domain whole."""
    return (term.body, term.domain, term.where) if isinstance(term, Binder) else children(term)


@lru_cache(1 << 14)
def unaveraged(term: Expr) -> frozenset[Symbol]:
    """Return the symbols through which a term can be random: those outside every expectation."""
    match term:
        case Call("given", (_, *conditions)):
            return frozenset[Symbol]().union(*map(unaveraged, conditions))
        case Call("density", (_, *events)):
            values = (value for event in events for _, value in assignments(event))
            return frozenset[Symbol]().union(*map(unaveraged, values))
        case Call(op) if op in AVERAGES:
            return frozenset()
    return symbols(term) & frozenset({symbol_of(term)} if is_name(term) else ()).union(
        *map(unaveraged, parts(term))
    )


def assignments(event: Expr) -> Iterator[tuple[Expr, Expr]]:
    """Yield each variable of `X = x and Y = y`, with its value."""
    match event:
        case Call("and", both):
            for part in both:
                yield from assignments(part)
        case Call("=", (variable, value)):
            yield variable, value


def is_name(term: Expr) -> TypeGuard[Var | Apply]:
    """Return whether a term is a name, or an unknown function at its arguments."""
    return isinstance(term, Var | Apply)


@lru_cache(1 << 12)
def is_subscript(name: str, term: Expr) -> bool:
    """Return whether a name is a subscript somewhere in a term, or picks entries of a matrix."""
    if name not in variables(term):
        return False
    places: tuple[Expr, ...] = ()
    if isinstance(term, Apply):
        places = tuple(x for x, mark in zip(term.args, term.marks, strict=True) if mark == "[")
    elif isinstance(term, Call) and term.op in ("entry", "row", "column"):
        places = term.args[1:]
    is_here = any(offset(x)[0] == Var(name) for x in places)
    return is_here or any(is_subscript(name, part) for part in parts(term))


def has_domain(binder: Binder) -> bool:
    """Return whether a binder runs over a set, as a derivative or a limit does not."""
    return binder.op not in AT_A_POINT


def offset(term: Expr) -> tuple[Expr | None, int]:
    """Split a term into a base and a whole number: `t + 1` gives `(t, 1)`, and `3` `(None, 3)`."""
    match term:
        case Num(value) if value.denominator == 1:
            return None, int(value)
        case Call("+" | "-" as op, (rest, Num(value))) if value.denominator == 1:
            base, shift = offset(rest)
            return base, shift + (int(value) if op == "+" else -int(value))
    return term, 0
