"""What a step may bring into a goal: well-formed terms that take nothing new to exist."""

from __future__ import annotations

from collections.abc import Iterable

from theorykit.kernel.binders.existence import is_doubtful, unknown_calls
from theorykit.kernel.binders.normaliser import normaliser
from theorykit.kernel.meaning.sorts import check_sort
from theorykit.kernel.rules.algebra import require
from theorykit.kernel.sequent import RESERVED, Sequent, symbols
from theorykit.terms import Apply, Binder, Call, Expr, Sort, Var, call, put, variables, walk


def check_term(term: Expr, wanted: Sort) -> None:
    """Reject a term that is ill formed or of another sort, or has a reserved name free."""
    check_sort(term, wanted)
    require(not any(x.startswith(RESERVED) for x in variables(term)), "a name is reserved")


def admit(goal: Sequent, term: Expr, wanted: Sort = Sort.PROPOSITION) -> None:
    """Reject a new term of the wrong sort, or one that would take too much to exist.

    It may not sum over a set that is not yet known to be finite. Its series, improper integrals and
    suprema over endless sets must be made of those in the goal, since any other could diverge.
    """
    check_term(term, wanted)
    totals = [t for t in walk(term) if isinstance(t, Binder)]
    for total in totals:
        if total.op in ("sum", "prod", "integral") and not isinstance(total.domain, Call):
            is_few = is_known_finite(goal, total.domain, total.op)
            require(is_few, "a set is not known to be finite")
    if new := list(filter(is_doubtful, totals)):
        old = [t for x in (goal.claim, *goal.given) for t in walk(x) if is_doubtful(t)]
        if unsure := _simplest(goal, (t for t in new if t not in old)):
            require(unsure <= _simplest(goal, old), "a total is not known to exist")


def _simplest(goal: Sequent, totals: Iterable[Expr]) -> set[Expr]:
    """Return the doubtful totals of which some are made.

    One of an unknown function is taken to exist for every value of its parameters if for any.
    """
    scope = normaliser(goal.given, (), 3)
    atoms = (t for x in totals for t in walk(scope.normal(x)) if isinstance(t, Binder))
    return {
        put(t, dict.fromkeys(variables(t), Var("?"))) if unknown_calls(t) else t
        for t in atoms
        if is_doubtful(t)
    }


def is_known_finite(goal: Sequent, domain: Expr, op: str = "sum") -> bool:
    """Return whether a named set is said to be finite, or is already summed over."""
    ops = ("integral",) if op == "integral" else ("sum", "prod")
    for term in (t for statement in (goal.claim, *goal.given) for t in walk(statement)):
        if isinstance(term, Binder) and term.op in ops and head(term.domain) == head(domain):
            return True
    return call("finite", domain) in goal.given


def head(domain: Expr) -> object:
    """Return what a named set has in common with the others of its family."""
    return domain.symbol if isinstance(domain, Apply) else domain


def is_new(goal: Sequent, name: Var) -> bool:
    """Return whether a variable may stand for something of which nothing is yet known."""
    taken = symbols(goal.claim).union(*map(symbols, goal.given))
    return name.name not in taken and not name.name.startswith(RESERVED)
