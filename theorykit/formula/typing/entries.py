"""Tells which subscripted numbers are the entries of an array that stands beside them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from theorykit.formula.typing.kinds import (
    COLUMN,
    MATRIX,
    NUMBER,
    ROW,
    Knowledge,
    Symbol,
    is_bold,
    is_identity,
)
from theorykit.formula.typing.rules import use_in
from theorykit.terms import ONE, ZERO, Apply, Binder, Call, Expr, Var, variables, walk

_OF_A_TERM = re.compile("(.+)_[1-9jk]_up")  # `x_j^{(i)}`
_LABELLED = re.compile("(.+)_([1-9]|[ijk]|[ijkl]{2})")


def wholes(
    known: Knowledge, forms: Mapping[Symbol, int], statements: Sequence[Expr]
) -> dict[Symbol, Expr]:
    """Return each symbol such as `x_i` or `A_{ij}` that is an entry, with its array.

    Entries count from 1, so a sequence that has a term 0 is left as it is.
    """
    terms = {x: term for statement in statements for x, term in use_in(statement).symbols.items()}
    found: dict[Symbol, Expr] = {}
    for symbol in (x for x in terms if forms[x] == NUMBER):
        for array, wanted in _candidates(symbol):
            if forms.get(array, NUMBER) & wanted and not is_identity(array):
                stem = symbol[0] if symbol[1] else symbol[0].rpartition("_")[0]
                if (f"{stem}_0", "") not in terms and not _starts_at_zero(stem, statements):
                    found[symbol] = terms[array]
                break
    return found


def _candidates(symbol: Symbol) -> Iterator[tuple[Symbol, int]]:
    """Yield each array of which a symbol may be an entry, with the forms that it must have."""
    name, marks = symbol
    if not marks and (found := _LABELLED.fullmatch(name)):
        name, marks = found[1], "[" * len(found[2])
    spellings = [name] if is_bold(name) else [name, f"{name}_bold"]
    if marks == "[" and (found := _OF_A_TERM.fullmatch(name)):
        yield from (((f"{found[1]}{x}_up", "["), COLUMN) for x in ("", "_bold"))
    elif marks in ("[", "[("):
        yield from (((x, marks[1:]), COLUMN | ROW) for x in spellings)
    elif marks == "[[" and name.endswith("_up"):
        yield from (((name[:-3] + x + "_up", "["), COLUMN) for x in ("", "_bold"))
    elif marks == "[[":
        capitals = [x[0].upper() + x[1:] for x in spellings]
        yield from (((x, ""), MATRIX) for x in spellings)
        yield from (((x, "["), COLUMN) for x in spellings)
        yield from (((x, ""), MATRIX) for x in capitals)


def _starts_at_zero(name: str, statements: Sequence[Expr]) -> bool:
    """Return whether some term of a sequence may have an index below 1."""
    having = (x for x in statements if any(each == name for each, _ in use_in(x).symbols))
    terms = [term for statement in having for term in walk(statement)]
    indices = [
        x
        for term in terms
        if isinstance(term, Apply) and term.name == name
        for x, mark in zip(term.args, term.marks, strict=True)
        if mark == "["
    ]
    early = {
        term.index
        for term in terms
        if isinstance(term, Binder)
        and isinstance(term.domain, Call)
        and term.domain.op == "range"
        and term.domain.args[0] != ONE
        and not variables(term.domain.args[0])
    }
    return any(x == ZERO or not isinstance(x, Var) or x.name in early for x in indices if x != ONE)
