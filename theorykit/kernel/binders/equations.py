"""An equation among the hypotheses, as a rule that replaces one atom wherever it stands."""

from __future__ import annotations

from functools import cached_property
from itertools import islice

from theorykit.kernel.binders.matching import bindings
from theorykit.kernel.binders.scope import Scope
from theorykit.kernel.binders.writing import from_terms, key, terms_of
from theorykit.kernel.sequent import Clause, clauses
from theorykit.terms import (
    Apply,
    Binder,
    Expr,
    Var,
    children,
    conjunction,
    replace,
    variables,
    walk,
)

_MAX_GUESSES = 4


class Equation:
    """An equation, to be solved in a scope that applies only the equations before it."""

    def __init__(self, clause: Clause, earlier: Scope) -> None:
        self.clause, self.earlier = clause, earlier

    @cached_property
    def solved(self) -> tuple[Expr, Expr] | None:
        """An atom and its value: a whole side if possible, or else the longest lone atom."""
        reading, needs = self.earlier.reading, self.clause.conditions
        scope = self.earlier.assuming(clauses(conjunction(needs))) if needs else self.earlier
        outer, reading.applying = reading.applying, frozenset()
        try:
            left, right = map(scope.normal, children(self.clause.statement))
            terms = terms_of(scope.normal(left - right))
        finally:
            reading.applying = outer
        ways = [(left, right), (right, left)]
        for atom in sorted(terms, key=lambda atom: (-len(key(atom)), key(atom))):
            rest = {m: -c / terms[atom] for m, c in terms.items() if m != atom}
            ways.append((atom, from_terms(rest)))
        unknowns = {x.name for x in self.clause.unknowns}
        for atom, value in ways:
            is_atom = isinstance(atom, Var | Apply | Binder) and atom not in self.clause.unknowns
            if (
                is_atom
                and atom not in walk(value)
                and unknowns & variables(value) <= variables(atom)
            ):
                return atom, value
        return None

    def value_of(self, atom: Expr, scope: Scope) -> Expr | None:
        """Return the normal form that this equation gives an atom, if it gives one."""
        reading, clause = scope.reading, self.clause
        if (
            clause in reading.applying
            or self.solved is None
            or _head(self.solved[0]) != _head(atom)
        ):
            return None
        pattern, value = self.solved
        outer = reading.applying
        try:
            reading.applying = outer | {clause}
            for values in islice(bindings(clause, pattern, atom, is_eager=True), _MAX_GUESSES):
                changes: dict[Expr, Expr] = dict(zip(clause.unknowns, values, strict=True))
                instance = replace(pattern, changes)
                fits = instance == atom or (bool(changes) and scope.normal(instance) == atom)
                if fits and all(map(scope.shows, clause.at(values)[0])):
                    reading.used.add(clause.source)
                    return scope.normal(replace(value, changes))
        finally:
            reading.applying = outer
        return None


def _head(atom: Expr) -> object:
    if isinstance(atom, Binder):
        return atom.op, frozenset(t.symbol for t in walk(atom) if isinstance(t, Apply))
    return atom.symbol if isinstance(atom, Apply) else atom
