"""Builds statements from LaTeX, so that they are just what a formula in the notes would give."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from theorykit.errors import InputError
from theorykit.formula.latex import Environment, parse_display, pieces
from theorykit.terms import Expr, Var, conjuncts, replace

_MEMBER = "zeta"


def filled(latex: str, terms: Mapping[str, Expr]) -> Expr:
    r"""Return a formula with terms in place of some of its letters.

    >>> filled(r"X \le 1", {"X": Var("p")}) == filled(r"p \le 1", {})
    True
    """
    return replace(_read(latex, Environment()), {Var(name): x for name, x in terms.items()})


def membership(latex: str, names: Environment) -> Expr | None:
    """Return what it says of a nameless member that it lies in a set, if the set can be read."""
    try:
        return _read(rf"\{_MEMBER} \in {latex}", names)
    except InputError:
        return None


def said_of(term: Expr, member: Expr) -> list[Expr]:
    """Return the statements of a `membership`, said of a term."""
    return list(conjuncts(replace(member, {Var(_MEMBER): term})))


@lru_cache(maxsize=256)
def _read(latex: str, names: Environment) -> Expr:
    clause = parse_display(latex, pieces(latex)).clauses[0]
    return clause.proposition(names) if clause.signs else clause.sides[0].term(names)
