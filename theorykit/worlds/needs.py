"""Finds the few hypotheses that a claim needs, by dropping some and trying again."""

from __future__ import annotations

from collections.abc import Sequence

from theorykit.terms import Expr
from theorykit.terms.shapes import ShapeError, declarations
from theorykit.worlds.outcome import Outcome
from theorykit.worlds.planning.symbols import symbols
from theorykit.worlds.trial import Trial


def needed(claim: Expr, given: Sequence[Expr]) -> list[int]:
    """Return the places of a few hypotheses under which a claim that holds still holds.

    Declarations of shapes are kept for every name that remains.
    """
    shaped = {k: _names(*(x for x, _ in declarations([own]))) for k, own in enumerate(given)}
    others = [k for k, own in enumerate(given) if not shaped[k] or getattr(own, "op", "") == "and"]

    def completed(places: Sequence[int]) -> list[int]:
        names = _names(claim, *(given[k] for k in places))
        return sorted({*places, *(k for k, own in shaped.items() if own & names)})

    def holds(places: Sequence[int]) -> bool:
        trial = Trial(claim, [given[k] for k in completed(places)])
        check = trial.test if getattr(claim, "op", "") == "=" else trial.confirm
        try:
            return check(claim).outcome == Outcome.HOLDS
        except ShapeError:
            return False

    def least(kept: list[int], tried: list[int]) -> list[int]:
        """Return a part of `tried` that will do with `kept`, which alone will not."""
        if len(tried) <= 1:
            return tried
        first, last = tried[: len(tried) // 2], tried[len(tried) // 2 :]
        if holds(kept + first):
            return least(kept, first)
        last = least(kept + first, last)
        return last + ([] if holds(kept + last) else least(kept + last, first))

    names, linked = _names(claim), list[int]()
    while new := [k for k in others if k not in linked and _names(given[k]) & names]:
        linked += new
        names |= _names(*(given[k] for k in new))
    found = completed([] if holds([]) else least([], sorted(linked)))
    # The quick test of an equation can miss a failure, and with it a hypothesis.
    is_sure = Trial(claim, [given[k] for k in found]).confirm(claim).outcome == Outcome.HOLDS
    return found if is_sure else completed(others)


def _names(*terms: Expr) -> set[str]:
    """Return the names in some terms, and the `x` of an `x_1`, which may be a sequence."""
    names = {name for term in terms for name, _ in symbols(term)}
    return names | {
        name.rpartition("_")[0] for name in names if name.rpartition("_")[2].isdecimal()
    }
