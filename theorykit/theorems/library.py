"""The named theorems, each after those that it uses."""

from __future__ import annotations

from collections.abc import Mapping

from theorykit.errors import InputError, did_you_mean
from theorykit.theorems import concentration, expectations, learning, ranking
from theorykit.theorems.outline import Theorem

_THEOREMS: Mapping[str, Theorem] = {
    found.name: found
    for subject in (expectations, concentration, learning, ranking)
    for found in vars(subject).values()
    if type(found) is Theorem
}


def names() -> tuple[str, ...]:
    """Return the names of the theorems, each after those that it uses."""
    return tuple(_THEOREMS)


def theorem(name: str) -> Theorem:
    """Return the theorem of a name. Its proof is found when it is first asked for."""
    if name not in _THEOREMS:
        remedy = did_you_mean(str(name), names(), "theorykit theorem --list shows them all")
        raise InputError(f"there is no theorem named {name!r}; {remedy}")
    return _THEOREMS[name]
