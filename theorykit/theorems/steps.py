"""The language of outlines: the numbered lines of a proof, and the moves that prove each.

A line may use the theorem's hypotheses, and only those earlier lines that its reason cites by
number. So the references that a reader sees are the ones that the proof was found with. In a
theorem about arrays, which is a single step of the kernel, a line sees all the earlier ones.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from theorykit.theorems.outline import Theorem

#: The number of an earlier line, or the text of a statement that is known.
Source: TypeAlias = int | str


@dataclass(frozen=True)
class Have:
    """A statement, proved by some moves and then a short search. As a move, it is not shown.

    Its `forall`s name their indices for the moves. Formulas in the reason stand between `$` signs.
    """

    statement: str
    why: str = ""
    by: Sequence[Move] = ()

    @property
    def cites(self) -> list[int]:
        """The numbers of the lines that the reason names, as in "from (1) and (3)"."""
        words = " ".join(self.why.split("$")[::2])
        return [int(number) for number in re.findall(r"\((\d+)\)", words)]


def hence(why: str, by: Sequence[Move] = ()) -> Have:
    """Return the last line of an outline, which states the theorem's claim."""
    return Have("", why, by)


@dataclass(frozen=True)
class Use:
    """An earlier theorem, with formulas in place of some of its symbols, such as `X[i]`."""

    theorem: Theorem
    values: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Total:
    """Take the "sum", "prod" or "mean" of both sides of what holds at every index or outcome."""

    op: str
    of: Source | Have


@dataclass(frozen=True)
class At:
    """Use a general statement at some values of its indices."""

    source: Source
    values: Sequence[str] = ()


@dataclass(frozen=True)
class Cases:
    """The moves for where a test holds, and for where it fails. Later moves follow both."""

    test: str
    if_so: Sequence[Move] = ()
    if_not: Sequence[Move] = ()


@dataclass(frozen=True)
class Induction:
    """The moves for the start of the statement's range, and for a step. It must come first."""

    start: Sequence[Move] = ()
    step: Sequence[Move] = ()


@dataclass(frozen=True)
class Counterexample:
    """Name an index at which the `forall` that was last found false fails."""

    name: str


@dataclass(frozen=True)
class Extreme:
    """Use that a `sup` or an `inf` bounds its terms; or, given a name, that it is one of them."""

    term: str
    name: str = ""


@dataclass(frozen=True)
class Fact:
    """One of the kernel's facts about arrays, at some terms."""

    name: str
    terms: Sequence[str]


Move: TypeAlias = Have | Use | Total | At | Cases | Induction | Counterexample | Extreme | Fact
