"""What the checker reports about one link."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from theorykit.notes.sources.places import Place

if TYPE_CHECKING:
    from theorykit.prover.questions import Question


class Outcome(StrEnum):
    """The five results for an unmarked link, then the prover's other four verdicts."""

    PROVED = "proved"
    CONDITIONAL = "conditional"
    TESTED = "tested"
    SUSPECT = "suspect"
    SKIPPED = "skipped"
    REFUTED = "refuted"
    UNDEFINED = "undefined"
    VACUOUS = "vacuous"
    UNKNOWN = "unknown"

    @property
    def is_checked(self) -> bool:
        """Whether the link was proved, with or without assumptions, or held in every trial."""
        return self in (Outcome.PROVED, Outcome.CONDITIONAL, Outcome.TESTED)

    @property
    def is_error(self) -> bool:
        """Whether an asserted link was shown to be wrong."""
        return self in (Outcome.REFUTED, Outcome.UNDEFINED, Outcome.VACUOUS)

    @property
    def is_warning(self) -> bool:
        """Whether it fails only a strict run."""
        return self in (Outcome.SUSPECT, Outcome.UNKNOWN)


class Kind(StrEnum):
    """What a link does. Only a step says something that could be proved."""

    STEP = "step"
    DEFINITION = "definition"
    CONDITION = "condition"


@dataclass(frozen=True)
class Edit:
    """Text to put in place of the characters from one line and column up to another."""

    line: int
    column: int
    end_line: int
    end_column: int
    text: str


@dataclass(frozen=True)
class Finding:
    """A link as written and as read, with its verdict.

    The link's sign is at `line` and `sign_column`. `column` is where the link starts, or its sign's
    if `start` is on an earlier line. `mendings` are the proved replacements for `source`, each with
    its edit; `fix` is the first, and `edit` is set if it is the only one. A proved link keeps the
    `question` and `effort` that the prover was given, so that its proof can be written out later.

    `assumes` is what a conditional link needs beyond the text, `cause` is a stable word for why a
    link was skipped, and `fix_is_safe` is whether the text shows that `edit` is the right mend.
    """

    file: str
    line: int
    cell: int | None
    column: int
    end_line: int
    end_column: int
    source: str
    read_as: str | None
    verdict: Outcome
    reason: str
    basis: tuple[str, ...] = ()
    counterexample: Mapping[str, str] | None = None
    code: str | None = None
    fix: str | None = None
    edit: Edit | None = None
    kind: Kind = Kind.STEP
    model: str = ""
    question: Question | None = None
    effort: int = 0
    mendings: tuple[tuple[str, Edit], ...] = ()
    start: Place | None = None
    sign_column: int = 1
    assumes: tuple[str, ...] = ()
    cause: str | None = None
    fix_is_safe: bool = False

    @property
    def place(self) -> Place:
        """Where it is reported."""
        return Place(self.file, self.line, self.cell, self.sign_column)


def own_fault(error: Exception) -> str:
    """Return the reason given for a link on which theorykit itself failed."""
    return f"theorykit failed on it ({error!r}); please report this"


def spell(point: Mapping[str, str] | None) -> str:
    """Return a counterexample in words.

    >>> spell({"n": "2", "x": "1/2"})
    'n = 2, x = 1/2'
    """
    return ", ".join(f"{name} = {value}" for name, value in (point or {}).items())
