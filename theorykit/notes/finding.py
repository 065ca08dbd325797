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
    """The three results for an unmarked link, then the prover's other four verdicts."""

    PROVED = "proved"
    SUSPECT = "suspect"
    SKIPPED = "skipped"
    REFUTED = "refuted"
    UNDEFINED = "undefined"
    VACUOUS = "vacuous"
    UNKNOWN = "unknown"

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

    The link's sign is at `line` and `sign_column`, and it starts at `start_line` and `column`.
    `fix` is a proved replacement for `source`, and `edit` makes
    it in the file, if it is the only fix that was found. `question` and `effort` are what the
    prover was asked about a proved link, so that the proof can be written out on demand.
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
    start_line: int = 1
    sign_column: int = 1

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
