"""The named theorems, each after those that it uses."""

from __future__ import annotations

from collections.abc import Mapping

from theorykit.errors import InputError, did_you_mean
from theorykit.theorems import (
    binomial,
    concentration,
    expectations,
    learning,
    optimisation,
    ranking,
    rectangles,
    regression,
)
from theorykit.theorems.outline import Theorem

_SUBJECTS = (
    expectations,
    concentration,
    binomial,
    learning,
    rectangles,
    ranking,
    optimisation,
    regression,
)
_THEOREMS: Mapping[str, Theorem] = {
    found.name: found
    for subject in _SUBJECTS
    for found in vars(subject).values()
    if type(found) is Theorem
}


def names() -> tuple[str, ...]:
    """Return the names of the theorems, each after those that it uses."""
    return tuple(_THEOREMS)


def bounds() -> list[Theorem]:
    """Return the general inequalities of probability, which other proofs may use."""
    subjects = (expectations, concentration)
    return [x for x in _THEOREMS.values() if any(x in vars(s).values() for s in subjects)]


def theorem(name: str) -> Theorem:
    """Return the theorem of a name. Its proof is checked when it is first asked for."""
    if name not in _THEOREMS:
        remedy = did_you_mean(str(name), names(), "theorykit theorem --list shows them all")
        raise InputError(f"there is no theorem named {name!r}; {remedy}")
    return _THEOREMS[name]
