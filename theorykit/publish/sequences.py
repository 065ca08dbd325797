"""Writes out the sums of a formula, for sequences whose terms are known."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import add
from typing import TypeAlias

from theorykit.errors import InputError, LimitError
from theorykit.kernel.values import holds
from theorykit.terms import (
    ZERO,
    Apply,
    Call,
    Expr,
    Node,
    Sum,
    Var,
    as_link,
    at,
    mapped,
    number,
    rational,
    variables,
    walk,
)

MAX_TERMS = 50  # of one sequence

#: What a name may be given: a number, or the terms of a sequence.
Value: TypeAlias = Expr | tuple[Expr, ...]


def sequences_in(node: Node) -> list[str]:
    """Return the names that have one subscript, in order."""
    found = (term.name for term in walk(node) if isinstance(term, Apply) and term.marks == "[")
    return list(dict.fromkeys(found))


def lengths(expr: Expr, sequences: Mapping[str, Sequence[Expr]]) -> dict[str, Expr]:
    """Return the value of each variable that is the upper limit of a sum over a whole sequence."""
    found: dict[str, Expr] = {}
    for total in walk(expr):
        if isinstance(total, Sum) and isinstance(total.hi, Var):
            for name, terms in sequences.items():
                if Apply(name, (Var(total.index),), "[") not in walk(total.body):
                    continue
                if found.setdefault(total.hi.name, number(len(terms))) != number(len(terms)):
                    raise InputError(f"{name} is summed with a sequence of another length")
    return found


def written_out(expr: Expr, sequences: Mapping[str, Sequence[Expr]]) -> Expr:
    """Return the expression with its sums over these sequences written term by term.

    >>> from theorykit.formula.formula import Formula, parse
    >>> print(Formula(written_out(parse("sum(x[i]^2, i, 1, 2)").tree, {"x": [ZERO, number(5)]})))
    0^2 + 5^2
    """
    if isinstance(expr, Sum) and sequences.keys() & set(sequences_in(expr)):
        first, last = _whole(expr.lo), _whole(expr.hi)
        if last - first >= MAX_TERMS:
            raise LimitError(f"a sum of over {MAX_TERMS} terms is not written out")
        terms = [written_out(at(expr, number(i))[0], sequences) for i in range(first, last + 1)]
        return reduce(add, terms) if terms else ZERO
    expr = mapped(expr, lambda part: written_out(part, sequences))
    match expr:
        case Apply(name, (index,), "[") if name in sequences:
            if not 1 <= _whole(index) <= len(sequences[name]):
                raise InputError(f"{name} has no term {_whole(index)}; they count from 1")
            return sequences[name][_whole(index) - 1]
        case Call("indicator", (test,)) if not variables(test) and (link := as_link(test)):
            return number(int(holds(link, {})))
    return expr


def _whole(expr: Expr) -> int:
    match expr:
        case Call("+" | "-" as sign, (left, right)):
            return _whole(left) + (_whole(right) if sign == "+" else -_whole(right))
    value = rational(expr)
    if value is None or value.denominator != 1:
        raise InputError("a subscript, or a limit of a sum over a sequence, must be a whole number")
    return int(value)
