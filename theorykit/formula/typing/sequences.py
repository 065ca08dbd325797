"""Makes `x_1` a term of the sequence `x` wherever that sequence stands beside it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from theorykit.formula.typing.rules import use_in
from theorykit.terms import Apply, Expr, Var, number, replace

_NUMBERED = re.compile("([^{]+?)((?:_[0-9]+)+)")


@lru_cache(maxsize=8192)
def _numbered(statement: Expr) -> dict[Expr, Apply]:
    """Return each name in a statement that ends in numerals, as a term of a sequence."""
    found: dict[Expr, Apply] = {}
    for name, marks in use_in(statement).symbols:
        if not marks and (parts := _NUMBERED.fullmatch(name)):
            places = tuple(number(int(x)) for x in parts[2].split("_")[1:])
            found[Var(name)] = Apply(parts[1], places, "[" * len(places))
    return found


class Sequences:
    """The sequences of a claim and its hypotheses."""

    def __init__(self, statements: Sequence[Expr]) -> None:
        self.statements = statements

    def indexed(self, statement: Expr) -> Expr:
        """Return a statement in which each numbered term of these sequences has its argument."""
        changes: dict[Expr, Expr] = {
            name: term
            for name, term in _numbered(statement).items()
            if any(term.symbol in use_in(x).symbols for x in self.statements)
        }
        return replace(statement, changes) if changes else statement
