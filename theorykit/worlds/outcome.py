"""What trying a statement can show."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from theorykit.terms import Expr


class Outcome(StrEnum):
    """Whether a statement held in every world, failed in one, or could not be tried."""

    HOLDS = "holds"
    FAILS = "fails"
    UNCLEAR = "unclear"


class Why(StrEnum):
    """Why a statement could not be tried."""

    NO_VALUE = "no-value"  # it is defined in too few worlds
    TRIVIAL = "trivial"  # both sides are exactly 0, or its condition is never met
    TOO_LARGE = "too-large"  # it is past a limit of work
    UNSUPPORTED = "unsupported"  # the worlds give some term no meaning, or only a rough one
    IMPRECISE = "imprecise"  # the numerical error hides the answer


@dataclass(frozen=True)
class Test:
    """The result of trying one statement."""

    __test__ = False  # tells pytest that this is not a class of tests

    outcome: Outcome
    why: Why | None = None
    #: The subterm that made it unclear, if one did.
    culprit: Expr | None = None
    #: Which of `<`, `=` and `>` were seen between the sides.
    orders: frozenset[str] = frozenset()
    #: The share of the worlds where it has a value in which it fails.
    share: float = 0.0

    @property
    def tight(self) -> bool:
        """Whether the sides were equal in every world."""
        return self.orders == {"="}


class Unclear(Exception):
    """A term cannot be evaluated."""

    def __init__(self, why: Why, culprit: Expr | None = None) -> None:
        super().__init__(why)
        self.why, self.culprit = why, culprit

    @property
    def test(self) -> Test:
        """The result for a statement that holds the term."""
        return Test(Outcome.UNCLEAR, self.why, self.culprit)
