"""Gives one spelling to what has two: `x_1` and `x[1]`, or `h` in a set and the `h` of `h(x)`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from theorykit.terms import Apply, Binder, Call, Expr, Var, applying, number, put
from theorykit.worlds.planning.densities import stated_laws, with_functions
from theorykit.worlds.planning.rules import clauses
from theorykit.worlds.planning.symbols import Symbol, symbols


class Aliases:
    """The spellings that a claim and its hypotheses call for."""

    def __init__(self, claim: Expr, given: Sequence[Expr]) -> None:
        statements = (claim, *given)
        self.laws = stated_laws(given)
        self.known = frozenset[Symbol]().union(*map(symbols, statements))
        self.known |= {(name, "[") for name in _families(statements)}
        self._stems = {name for name, marks in self.known if marks == "["}
        applied = {name for name, marks in self.known if marks.startswith("(")}
        chosen = set(_chosen(statements)) if applied else set()
        self.functions = sorted(applied & chosen)

    def of(self, statement: Expr, is_hypothesis: bool = False) -> Expr:
        """Return a statement in these spellings."""
        if self.laws:
            statement = with_functions(statement, self.laws, is_hypothesis)
        for name in self.functions:
            statement = applying(statement, name)
        if not self._stems:
            return statement
        terms = {x: self._term(x) for x, marks in symbols(statement) if not marks and "_" in x}
        return put(statement, {name: term for name, term in terms.items() if term})

    def _term(self, name: str) -> Expr | None:
        stem, _, label = name.rpartition("_")
        if stem not in self._stems:
            return None
        if label.isdecimal():
            return Apply(stem, (number(int(label)),), "[")
        return Apply(stem, (Var(label),), "[") if (label, "") in self.known else None


def _families(statements: Iterable[Expr]) -> Iterable[str]:
    """Yield the names whose terms are said to be independent."""
    for clause in (clause for statement in statements for clause in clauses(statement)):
        match clause.statement:
            case Call("iid" | "independent", (Var(name),)):
                yield name


def _chosen(statements: Iterable[Expr]) -> Iterable[str]:
    """Yield the names that are said to be members of a named set."""
    for clause in (clause for statement in statements for clause in clauses(statement)):
        match clause.statement:
            case Call("in", (Var(name), Var() | Apply())):
                yield name
            case Call("=", (Var(name), Binder(op="argmin" | "argmax"))):
                yield name
