"""Finds the statements that say more than the kernel's terms for them do.

A proof of those terms is still a proof of the statements. But a finite model of the terms may be no
model of the statements, and so cannot refute them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from theorykit.kernel.meaning.densities import is_margin
from theorykit.kernel.meaning.names import set_names
from theorykit.kernel.meaning.properties import PROPERTIES
from theorykit.kernel.meaning.randomness import is_opaque
from theorykit.kernel.meaning.vectors import COORDINATE, Vectors
from theorykit.terms import (
    APPLIED,
    MIRRORED,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    children,
    conjuncts,
    variables,
    walk,
)


def is_convexity_assumed(claim: Expr, given: Sequence[Expr]) -> bool:
    """Return whether `convex` is only ever a hypothesis, which any slopes at all may then meet."""
    others = (x for statement in given for x in conjuncts(statement) if not _is(x, *PROPERTIES))
    return not any(_is(term, *PROPERTIES) for x in (claim, *others) for term in walk(x))


def is_faithful(written: Sequence[Expr], lowered: Sequence[Expr], random: frozenset[str]) -> bool:
    """Return whether every model of some lowered statements is one of them as they were written."""
    terms = [term for statement in written for term in walk(statement)]
    applied = {term.name for term in terms if isinstance(term, Apply)}
    names = applied | {term.name for term in terms if isinstance(term, Var)}
    laws = {x.name for t in terms if _is(t, "law") for x in walk(t) if isinstance(x, Var)}
    whole_laws = {name for t in terms if _is(t, "law") for name in _bare(children(t)[:1])}
    own = [term for statement in lowered for term in walk(statement)]
    has_slope = any(isinstance(term, Apply) and "'" in term.name for term in own)
    names |= {term.name for term in own if isinstance(term, Apply) and is_opaque(term.name)}
    vectors, sets = Vectors(written), set_names(written)
    return not (
        any(is_opaque(name) or is_margin(name) or name.endswith("_inv") for name in names)
        # A model picks the first of several minimisers, where the writer may mean another.
        or any(isinstance(term, Binder) and term.op == "argmin" for term in own)
        or any(_is(term, "dominated", "converges") for term in terms)
        or applied & (laws | vectors.names)
        or whole_laws & random
        or any(name.partition("_")[0] in vectors.names for name in names - vectors.names)
        or not all(_by_coordinates(vectors.written_out(x), vectors.names) for x in written)
        # A table says nothing of how a function is related to its slope along an interval.
        or (has_slope and any(_is(t, "interval", "reals") for t in terms))
        or any(_treats_as_number(term, applied, sets) for term in terms)
        or any(_needs_its_measure(term) for term in terms if isinstance(term, Binder))
    )


def _is(term: Expr, *ops: str) -> bool:
    return isinstance(term, Call) and term.op in ops


def _bare(terms: Sequence[Expr]) -> Iterator[str]:
    return (term.name for term in terms if isinstance(term, Var))


def _treats_as_number(term: Expr, functions: set[str], sets: frozenset[str]) -> bool:
    """Return whether a function or set is compared or given, or a lone name differentiated."""
    match term:
        case Call("given", (_, *known)):
            return not functions.isdisjoint(_bare(known))
        case Call(sign, sides) if sign in MIRRORED:
            named = [side.name for side in sides if isinstance(side, Var | Apply)]
            return not sets.isdisjoint(named) or sum(x in functions for x in _bare(sides)) == 2
        case Binder(op="diff", body=Var(name)):
            return name != term.index
    return False


def _needs_its_measure(binder: Binder) -> bool:
    """Return whether weights on a few points cannot stand for what a binder averages against."""
    if binder.op == "mean":
        return not _is(binder.domain, "law", "outcomes")
    if binder.op != "integral" or isinstance(binder.domain, Call):
        return False
    calls = (term for term in walk(binder.body) if isinstance(term, Apply))
    places = {arg for call in calls for arg in call.args if binder.index in variables(arg)}
    return places != {Var(binder.index)}


def _by_coordinates(term: Expr, vectors: frozenset[str]) -> bool:
    """Return whether vectors are used by their coordinates alone, and each is a name."""
    match term:
        case Apply(name, (vector, index)) if name == APPLIED and index == COORDINATE:
            inside = children(vector)
            return isinstance(vector, Var | Apply) and all(
                _by_coordinates(x, vectors) for x in inside
            )
        case Call("random" | "constant" | "independent" | "iid" | "in"):
            return True
        case Var(name):
            return name not in vectors
    return all(_by_coordinates(part, vectors) for part in children(term))
