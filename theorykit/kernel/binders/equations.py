"""An equation among the hypotheses, as a rule that replaces one atom wherever it stands."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import islice

from theorykit.kernel.binders.matching import bindings
from theorykit.kernel.binders.scope import Scope
from theorykit.kernel.binders.writing import base_of, factors_of, from_terms, key, product, terms_of
from theorykit.kernel.sequent import OUTCOME, RESERVED, Clause, clauses, symbols
from theorykit.terms import (
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    call,
    children,
    conjunction,
    replace,
    variables,
    walk,
)

_MAX_GUESSES = 4


class Equation:
    """An equation, to be solved in a scope that applies only the equations before it."""

    def __init__(self, clause: Clause, earlier: Scope, before: Sequence[Equation]) -> None:
        self.clause, self.earlier = clause, earlier
        own = symbols(clause.statement)
        #: The names that it may hold once the equations before it have been applied.
        self.names: frozenset[str] = own.union(*(x.names for x in before if x.names & own))

    @cached_property
    def _scope(self) -> Scope:
        needs = self.clause.conditions
        return self.earlier.assuming(clauses(conjunction(needs))) if needs else self.earlier

    def _normal(self, term: Expr) -> Expr:
        reading = self.earlier.reading
        outer, reading.applying = reading.applying, frozenset()
        try:
            return self._scope.normal(term)
        finally:
            reading.applying = outer

    def _can_give(self, atom: Expr, value: Expr) -> bool:
        unknowns = {x.name for x in self.clause.unknowns}
        return (
            isinstance(atom, Var | Apply | Binder)
            and atom not in self.clause.unknowns
            and atom not in walk(value)
            and unknowns & variables(value) <= variables(atom)
        )

    @cached_property
    def _kind(self) -> object:
        """The head of the atom that it gives. Mostly that is plain without the right side."""
        left, right = children(self.clause.statement)
        if left not in walk(right) and self._can_give(atom := self._normal(left), right):
            return _head(atom)
        return self.solved and _head(self.solved[0])

    @cached_property
    def solved(self) -> tuple[Expr, Expr] | None:
        """An atom and its value: a whole side if possible, or else the longest lone atom."""
        left, right = map(self._normal, children(self.clause.statement))
        if self._can_give(left, right):
            return left, right
        terms = terms_of(self._normal(left - right))
        ways = [(right, left)]
        for atom in sorted(terms, key=lambda atom: (-len(key(atom)), key(atom))):
            rest = {m: -c / terms[atom] for m, c in terms.items() if m != atom}
            if not (self.clause.unknowns and _is_totalled(atom, rest)):
                ways.append((atom, from_terms(rest)))
        if isinstance(left, Call) and left.op == "ln":
            ways.append((left.args[0], call("exp", right)))
        above = [x for x in factors_of(left) if base_of(x)[1] > 0]
        below = [x for x in factors_of(left) if x not in above]
        if len(above) == 1 and below:  # `a/c = b` gives `a`
            ways.append((above[0], right / product(below)))
        return next((way for way in ways if self._can_give(*way)), None)

    def value_of(self, atom: Expr, scope: Scope) -> Expr | None:
        """Return the normal form that this equation gives an atom, if it gives one."""
        reading, clause = scope.reading, self.clause
        if not _names(atom) <= self.names or clause in reading.applying:
            return None
        if self._kind != _head(atom) or self.solved is None:
            return None
        pattern, value = self.solved
        if _named_set(pattern) not in (None, _named_set(atom)):
            return None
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


def _is_totalled(atom: Expr, terms: Iterable[Expr]) -> bool:
    """Return whether some terms total an atom's own sequence, so that replacing it has no end."""
    totals = (t for term in terms for t in walk(term) if isinstance(t, Binder))
    calls = (t for total in totals for t in walk(total) if isinstance(t, Apply))
    is_plain = isinstance(atom, Apply) and OUTCOME not in atom.marks
    return is_plain and any(t.symbol == _head(atom) for t in calls)


@lru_cache(4096)
def _head(atom: Expr) -> object:
    if isinstance(atom, Binder):
        return atom.op, frozenset(t.symbol for t in walk(atom) if isinstance(t, Apply))
    return atom.symbol if isinstance(atom, Apply) else atom


@lru_cache(4096)
def _names(atom: Expr) -> frozenset[str]:
    """Return the names that an equation must hold if it is to give an atom."""
    parts = (t for t in walk(atom) if isinstance(t, Apply))
    return frozenset([atom.name] if isinstance(atom, Var | Apply) else (t.name for t in parts))


def _named_set(atom: Expr) -> Var | None:
    """Return the set over which a binder runs, if that is known only by its name."""
    domain = atom.domain if isinstance(atom, Binder) else None
    return domain if isinstance(domain, Var) and not domain.name.startswith(RESERVED) else None
