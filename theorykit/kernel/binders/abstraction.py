"""Turns a claim into one about real variables, by naming the atoms of its normal form."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from theorykit.errors import ProofError
from theorykit.kernel.binders.events import FALSE
from theorykit.kernel.binders.scope import Scope
from theorykit.kernel.goal import Goal, context, implied
from theorykit.kernel.sequent import clauses, symbols
from theorykit.terms import (
    ARITY,
    INTEGERS,
    OO,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    IsInt,
    Link,
    Rel,
    Sum,
    Var,
    as_link,
    at,
    call,
    children,
    fresh,
    is_scalar,
    mapped,
    number,
    variables,
    walk,
)


class Abstraction:
    """A claim and the comparisons among its hypotheses, with a variable for each atom."""

    def __init__(self, scope: Scope, given: Sequence[Expr], claim: Expr) -> None:
        link = Rel(ZERO, "!=", ZERO) if claim == FALSE else as_link(claim)
        if link is None:
            raise ProofError("the step applies only to a comparison")
        self.scope, self.taken = scope, symbols(claim).union(*map(symbols, given))
        self.atoms: dict[Expr, Var] = {}
        self.claim: Link = mapped(link, self._side)
        plain = (c.statement for x in given for c in clauses(x) if not (c.unknowns or c.conditions))
        links = [mapped(found, self._side) for x in plain if (found := as_link(x))]
        series = _series(self.claim)
        links = [x for x in links if _series(x) <= series and not _is_trivial(x)]
        self.given = (*links, *(x for atom in list(self.atoms) for x in self._bounds(atom)))

    def goals(self) -> Iterator[Goal]:
        """Yield the goals that suffice. All but the series are known to be defined."""
        known = context((*self.given, *implied((*self.given, self.claim))))
        if _series(self.claim):
            safe = context(x for x in known.given if not _series(x))
            yield from safe.defining(*(t for t in walk(self.claim) if t in _series(self.claim)))
        yield Goal(known.given, self.claim)

    def _side(self, term: Expr, bound: frozenset[str] = frozenset()) -> Expr:
        """Return a side with its real functions as they were written."""
        if (
            isinstance(term, Sum)
            and is_scalar(term)
            and (bound or term.index in variables(term.body))
        ):
            index = fresh(term.index.replace("z", "k"), self.taken | bound)
            ends = (x if x == OO else self._side(x, bound) for x in (term.lo, term.hi))
            return Sum(self._side(at(term, Var(index))[0], bound | {index}), index, *ends)
        if isinstance(term, Call) and term.op in ARITY:
            return mapped(term, lambda part: self._side(part, bound))
        return term if variables(term) & bound else self._named(self.scope.normal(term))

    def _named(self, form: Expr) -> Expr:
        is_atom = isinstance(form, Apply | Binder) or (
            isinstance(form, Call) and form.op not in ARITY
        )
        if not is_atom:
            return mapped(form, self._named)
        if is_scalar(form):
            return form
        if form not in self.atoms:
            self.atoms[form] = Var(
                fresh("z", {"z", *self.taken, *(x.name for x in self.atoms.values())})
            )
        return self.atoms[form]

    def _bounds(self, atom: Expr) -> Iterator[Link]:
        name, ((lo, is_above), (hi, is_below)) = self.atoms[atom], self.scope.range(atom)
        if isinstance(lo, Fraction):
            yield Rel(name, ">" if is_above else ">=", number(lo))
        if isinstance(hi, Fraction):
            yield Rel(name, "<" if is_below else "<=", number(hi))
        if self.scope.shows(call("in", atom, INTEGERS)):
            yield IsInt(name)


def _series(link: Link) -> set[Expr]:
    return {term for term in walk(link) if isinstance(term, Sum) and term.hi == OO}


def _is_trivial(link: Link) -> bool:
    return (
        isinstance(link, Rel) and link.sign in ("=", "<=", ">=") and len(set(children(link))) == 1
    )
