"""Evaluates a term at values that the caller gives."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from theorykit.errors import InputError
from theorykit.terms import TRUE, Apply, Expr, Var, call, mapped
from theorykit.worlds.evaluating.arrays import BASE, Array, lifted
from theorykit.worlds.evaluating.world import Style, Work, World
from theorykit.worlds.outcome import Unclear
from theorykit.worlds.planning.plan import Plan
from theorykit.worlds.planning.symbols import SPECIAL, symbols

_WORK = 1_000_000_000


def evaluate(term: Expr, values: Mapping[str, ArrayLike]) -> Array:
    """Return the value of a term, or NaN where it has none.

    A flat array is a column, and `x[i]` counts its entries, or a matrix's rows, from 1. A number
    is returned with no axis, and a column with one.

    >>> x = Var("x")
    >>> float(evaluate(call("inner", x, x), {"x": [3, 4]}))
    25.0
    """
    arrays = {name: np.asarray(value, float) for name, value in values.items()}
    if deep := [name for name, x in arrays.items() if x.ndim > 2]:
        raise InputError(f"{deep[0]} has more than two axes; give a number, a vector or a matrix")
    arrays = {
        name: x.reshape(len(x), -1) if x.ndim else x.reshape(1, 1) for name, x in arrays.items()
    }
    term = _with_entries(term, arrays)
    if missing := sorted(
        x[0] for x in symbols(term) - SPECIAL.keys() if x[1] or x[0] not in arrays
    ):
        raise InputError(f"{missing[0]} has no value; give it one")
    work = Work()
    work.allow(_WORK)
    world = World(Plan(TRUE, []), Style(count=1), work)
    scope = world.root.binding({name: lifted(x, BASE) for name, x in arrays.items()})
    world.root.memory.update({Var(name): x for name, x in scope.bound.items()})  # for dimensions
    try:
        with np.errstate(all="ignore"):
            found = scope.value(term)[0, 0]
    except Unclear as error:
        raise InputError(f"the term cannot be evaluated ({error.why}); check its shapes") from None
    return found if found.shape[1] > 1 else found[:, 0] if len(found) > 1 else found[0, 0]


def _with_entries(term: Expr, arrays: Mapping[str, Array]) -> Expr:
    term = mapped(term, lambda part: _with_entries(part, arrays))
    if isinstance(term, Apply) and term.name in arrays:
        if term.marks == "[":
            return call("transpose", call("row", Var(term.name), *term.args))
        if term.marks == "[[":
            return call("entry", Var(term.name), *term.args)
    return term
