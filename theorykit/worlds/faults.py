"""Finds the part of a statement that keeps it from being judged."""

from __future__ import annotations

from contextlib import suppress

import numpy as np

from theorykit.terms import Binder, Call, Expr, walk
from theorykit.worlds.building import Batch
from theorykit.worlds.evaluating.arrays import per_world
from theorykit.worlds.evaluating.integrals import is_of_unknown
from theorykit.worlds.evaluating.optima import is_searched
from theorykit.worlds.evaluating.sets import is_infinite, variable_of
from theorykit.worlds.evaluating.world import World
from theorykit.worlds.outcome import Unclear
from theorykit.worlds.planning.plan import Plan
from theorykit.worlds.planning.symbols import operators, symbols


def undefined_part(term: Expr, batch: Batch) -> Expr:
    """Return the innermost part of a term that has a value in hardly any world."""
    for part in term.args if isinstance(term, Call) else ():
        with suppress(Unclear):
            is_lost = per_world(~np.isfinite(batch.world.root.value(part)), batch.world.count)
            if (batch.is_valid & ~is_lost).sum() < 2:
                return undefined_part(part, batch)
    return term


def rough_part(statement: Expr, world: World) -> Expr | None:
    """Return a part for which the worlds have only a stand-in, in which a true line can fail."""
    terms = (statement, *world.plan.book.definitions_behind(statement))
    has_slopes = bool(world.plan.book.operators_behind(statement) & {"diff", "grad"})
    for part in (x for term in terms for x in walk(term) if isinstance(x, Binder)):
        if variable_of(part, world.root) is not None:
            continue
        if part.op in ("sup", "inf", "argmin", "argmax"):
            is_few = is_infinite(part.domain) and not is_searched(part, world.root)
            if is_few and has_slopes:
                return part
        elif part.op == "exists" and is_infinite(part.domain):
            return part
        elif part.op == "integral" and not isinstance(part.domain, Call):
            is_measure = is_of_unknown(part, world.root)
            if has_slopes or not is_measure:
                return part
    return None


def tail_bound(statement: Expr, plan: Plan) -> Expr | None:
    """Return a power of a count that bounds a probability about independent terms.

    The worlds have only the first few of such terms, and the bound may fail only for many.
    """
    if not (plan.space.slots and "Pr" in operators(statement)):
        return None
    powers = (x for x in walk(statement) if isinstance(x, Call) and x.op in ("exp", "^"))
    fixed = (x for x in powers if plan.random.isdisjoint(name for name, _ in symbols(x)))
    return next((x for x in fixed if symbols(x.args[-1]) & plan.roles.counts), None)
