"""The names of the PAC bounds. Each sample size is what `solve` makes of its bound."""

from __future__ import annotations

from functools import cache

from theorykit.catalog.entry import Entry
from theorykit.pac.theorems import AGNOSTIC, FINITE, HOLDOUT, RECTANGLE, VC, rectangle

_PLANE = rectangle(2)

# name: title, theorem, which of its bounds, other names
_BOUNDS = {
    "finite_bound": ("Finite-class bound", FINITE, "textbook", "finite valiant valiant_bound"),
    "finite_union_bound": ("Finite-class union bound", FINITE, "union", ""),
    "agnostic_bound": ("Agnostic bound", AGNOSTIC, "textbook", "agnostic hoeffding_bound"),
    "vc_bound": ("VC bound", VC, "textbook", "vc"),
    "vc_union_bound": ("VC bound with Sauer's sum", VC, "union", ""),
    "test_set_bound": ("Test-set bound", HOLDOUT, "optimal", "test_set holdout holdout_bound"),
    "test_set_hoeffding_bound": ("Hoeffding's test-set bound", HOLDOUT, "textbook", ""),
    "rectangle_bound": ("Rectangle bound", _PLANE, "textbook", "rectangle"),
    "rectangle_union_bound": ("Four-strip bound", _PLANE, "union", "strip_bound"),
    "scenario_bound": ("Scenario bound", RECTANGLE, "optimal", "scenario campi_garatti"),
}
# name: title, theorem
_SAMPLE_SIZES = {
    "finite_sample_size": ("Sample size for a finite class", FINITE),
    "agnostic_sample_size": ("Agnostic sample size", AGNOSTIC),
    "vc_sample_size": ("Sample size from the VC dimension", VC),
    "rectangle_sample_size": ("Sample size for a rectangle", _PLANE),
}


def entries() -> tuple[Entry, ...]:
    """Return the bounds on the chance of failure, and the sample sizes that follow."""
    return statements() + tuple(map(sample_size, _SAMPLE_SIZES))


def sample_size_titles() -> dict[str, str]:
    """Return the title of each sample size by its name, without solving for it."""
    return {name: title for name, (title, _) in _SAMPLE_SIZES.items()}


@cache
def sample_size(name: str) -> Entry:
    """Return the entry for one sample size, solved from its bound."""
    from theorykit.pac.bounds.derivations import solved, with_delta

    title, theorem = _SAMPLE_SIZES[name]
    return Entry(name, title, "", solved(theorem).relation, (), with_delta(theorem, "textbook"))


def statements() -> tuple[Entry, ...]:
    """Return the bounds alone, which need no prover."""
    return tuple(
        Entry(
            name,
            title,
            "",
            theorem.bounds[kind],
            (),
            theorem.hypotheses(kind),
            tuple(other.split()),
        )
        for name, (title, theorem, kind, other) in _BOUNDS.items()
    )
