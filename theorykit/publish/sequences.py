"""Writes out the sums of a formula, for sequences whose terms are known."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial, reduce
from typing import TypeAlias

from theorykit.errors import InputError, LimitError
from theorykit.formula.formula import Formula
from theorykit.kernel.values import holds
from theorykit.terms import (
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Node,
    Var,
    as_link,
    at,
    call,
    is_scalar,
    mapped,
    number,
    rational,
    variables,
    walk,
)

MAX_TERMS = 50  # of one sequence
MAX_ROWS = 10  # of a table, and its columns
#: How the arguments of a sequence, and of a table, are written.
MARKS = ("[", "[[")
_JOINED_BY = {"sum": "+", "prod": "*", "sup": "max", "inf": "min"}

#: What a name may be given: a number, the terms of a sequence, or the rows of a table.
Value: TypeAlias = "Expr | tuple[Value, ...]"


def sequences_in(node: Node) -> dict[str, int]:
    """Return the names that have one subscript or two, in order, each with that number."""
    return {term.name: len(term.args) for term in _subscripted(node)}


def _subscripted(node: Node) -> Iterator[Apply]:
    return (term for term in walk(node) if isinstance(term, Apply) and term.marks in MARKS)


def lengths(expr: Expr, sequences: Mapping[str, Value]) -> dict[str, Expr]:
    """Return the value of each variable that is the upper limit of a sum over a whole sequence."""
    found: dict[str, Expr] = {}
    for total in walk(expr):
        last = limits_of(total)[-1:]
        if isinstance(total, Binder) and last and isinstance(hi := last[0], Var):
            for term in _subscripted(total.body):
                terms = sequences.get(term.name, ())
                for index in term.args:
                    if not (isinstance(terms, tuple) and terms):
                        break
                    size, terms = number(len(terms)), terms[0]
                    if index == Var(total.index) and found.setdefault(hi.name, size) != size:
                        raise InputError(
                            f"{term.name} has {Formula(size)} terms where {hi.name} is "
                            f"{Formula(found[hi.name])}; give terms of one length"
                        )
    return found


def written_out(expr: Expr, sequences: Mapping[str, Value]) -> Expr:
    """Return the expression with its sums over these sequences written term by term.

    >>> from theorykit.formula.formula import parse
    >>> print(Formula(written_out(parse("sum(x[i]^2, i, 1, 2)").tree, {"x": (ZERO, number(5))})))
    0^2 + 5^2
    """
    if (limits := limits_of(expr)) and sequences.keys() & set(sequences_in(expr)):
        assert isinstance(expr, Binder)
        first, last = map(_whole, limits)
        if last - first >= MAX_TERMS:
            raise LimitError(f"a sum of over {MAX_TERMS} terms is not written out")
        terms = [written_out(at(expr, number(i))[0], sequences) for i in range(first, last + 1)]
        if terms or expr.op == "sum":
            return reduce(partial(call, _JOINED_BY[expr.op]), terms or [ZERO])
    expr = mapped(expr, lambda part: written_out(part, sequences))
    match expr:
        case Apply(name, indices, marks) if name in sequences and marks in MARKS:
            return _term(name, sequences[name], list(map(_whole, indices)))
        case Call("indicator", (test,)) if (is_true := _truth(test)) is not None:
            return number(int(is_true))
        case Call("if", (test, first_case, second_case)) if (is_true := _truth(test)) is not None:
            return first_case if is_true else second_case
    return expr


def limits_of(expr: Expr) -> tuple[Expr, ...]:
    """Return the first and last index of a sum, a product or an extreme over a range, or ()."""
    match expr:
        case Binder(op=op, domain=Call("range", limits)) if op in _JOINED_BY and expr.where == TRUE:
            return limits
    return ()


def _truth(test: Expr) -> bool | None:
    """Return whether a statement about numbers holds, or None if it has unknowns."""
    if isinstance(test, Call) and test.op in ("not", "and", "or"):
        parts = list(map(_truth, test.args))
        truths = {"not": not parts[0], "and": all(parts), "or": any(parts)}
        return None if None in parts else truths[test.op]
    link = as_link(test)
    return holds(link, {}) if link and is_scalar(link) and not variables(test) else None


def _term(name: str, value: Value, indices: list[int]) -> Expr:
    for index in indices:
        if isinstance(value, Expr) or not 1 <= index <= len(value):
            raise InputError(f"{name} has no term {index}; they count from 1")
        value = value[index - 1]
    if not isinstance(value, Expr):
        raise InputError(f"{name} has one subscript and also two; rename one of them")
    return value


def _whole(expr: Expr) -> int:
    match expr:
        case Call("+" | "-" as sign, (left, right)):
            return _whole(left) + (_whole(right) if sign == "+" else -_whole(right))
    value = rational(expr)
    if value is None or value.denominator != 1:
        raise InputError("a subscript, or a limit of a sum over a sequence, must be a whole number")
    return int(value)
