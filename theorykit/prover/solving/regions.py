"""The values of an unknown that are still in question, and how they are written."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias

from theorykit.kernel.goal import mirrored
from theorykit.prover.explaining.document import Notation, Prose
from theorykit.terms import REALS, Chain, Node, Rel, Var, call, proposition

Branch: TypeAlias = tuple[Rel, ...]  # all of these hold
Region: TypeAlias = tuple[Branch, ...]  # one of these holds


@dataclass(frozen=True)
class Move:
    """What a comparison becomes, and why.

    With a `lemma`, which justifies it, the move is only sufficient. `through` is a comparison
    that follows from the old one and gives the new one.
    """

    region: Region
    reason: Prose
    lemma: Rel | None = None
    through: Rel | None = None


def move_to(relation: Rel, *reason: str | Node | Notation) -> Move:
    """Return the move to one comparison."""
    return Move(((relation,),), reason)


def written(region: Region, x: Var) -> Node:
    """Return a region as a formula, such as `x < -1 or 1 < x <= 2`."""
    branches = [
        _joined("and", list(_chained(branch))) if branch else call("in", x, REALS)
        for branch in region
    ]
    return _joined("or", branches)


def _joined(op: str, parts: list[Node]) -> Node:
    return reduce(lambda a, b: call(op, proposition(a), proposition(b)), parts)


def _chained(branch: Branch) -> Iterator[Node]:
    """Yield the comparisons, with a lower and an upper bound on one term as a chain."""
    links = list(branch)
    while links:
        first = links.pop(0)
        ways = ((x, {first.sign[0], x.sign[0]}) for x in links if x.lhs == first.lhs)
        if other := next((x for x, signs in ways if signs == {"<", ">"}), None):
            links.remove(other)
            low, high = (first, other) if ">" in first.sign else (other, first)
            yield Chain((mirrored(low), high))
        else:
            yield first
