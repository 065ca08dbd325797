"""Finds the few hypotheses that a claim needs, by dropping some and trying again."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from theorykit.terms import Expr
from theorykit.terms.shapes import ShapeError, declarations
from theorykit.worlds.building import WORK
from theorykit.worlds.evaluating.world import Work
from theorykit.worlds.outcome import Outcome
from theorykit.worlds.planning.symbols import symbols
from theorykit.worlds.trial import Trial

_LIMIT = WORK * 3 // 2  # after which no further hypothesis is dropped


def needed(claim: Expr, given: Sequence[Expr], kept: Collection[int] = ()) -> list[int]:
    """Return the places of a few hypotheses under which a claim that holds still holds.

    Those at the places `kept` stay, and so do the declarations of every name that remains.
    """
    shaped = {k: _names(*(x for x, _ in declarations([own]))) for k, own in enumerate(given)}
    others = [k for k, own in enumerate(given) if not shaped[k] or getattr(own, "op", "") == "and"]
    others, work = [k for k in others if k not in kept], Work()

    def completed(places: Sequence[int]) -> list[int]:
        places = [*places, *kept]
        names = _names(claim, *(given[k] for k in places))
        return sorted({*places, *(k for k, own in shaped.items() if own & names)})

    def holds(places: Sequence[int], how: Callable[[Trial], bool]) -> bool:
        with suppress(ShapeError):
            return how(Trial(claim, [given[k] for k in completed(places)], work))
        return False

    def is_sure(trial: Trial) -> bool:
        return trial.confirm(claim).outcome == Outcome.HOLDS

    def is_likely(trial: Trial) -> bool:
        return trial.test(claim).outcome == Outcome.HOLDS

    if not others or holds([], is_sure):
        return completed([])
    names, linked = _names(claim), list[int]()
    while new := [k for k in (*others, *kept) if k not in linked and _names(given[k]) & names]:
        linked = sorted(linked + new)
        names |= _names(*(given[k] for k in new))
    linked = [k for k in linked if k not in kept]
    is_equation = getattr(claim, "op", "") == "="
    quick = Trial.is_identity if linked[1:] and holds(linked, Trial.is_identity) else is_likely

    def least(how: Callable[[Trial], bool]) -> list[int]:
        return _least([], linked, lambda places: work.spent < _LIMIT and holds(places, how))

    found = least(quick)
    # A quick test can miss a failure, and with it a hypothesis.
    if len(found) == len(others) or holds(found, is_sure):
        return completed(found)
    return completed(others if is_equation else least(is_sure))


def _least(kept: list[int], tried: list[int], holds: Callable[[list[int]], bool]) -> list[int]:
    """Return a part of `tried` that will do with `kept`, which alone will not."""
    if len(tried) <= 1:
        return tried
    first, last = tried[: len(tried) // 2], tried[len(tried) // 2 :]
    if holds(kept + first):
        return _least(kept, first, holds)
    last = _least(kept + first, last, holds)
    return last + ([] if holds(kept + last) else _least(kept + last, first, holds))


def _names(*terms: Expr) -> set[str]:
    """Return the names in some terms, and the `x` of an `x_1`, which may be a sequence."""
    parts = [name.rpartition("_") for term in terms for name, _ in symbols(term)]
    return {"".join(x) for x in parts} | {stem for stem, _, label in parts if label.isdecimal()}
