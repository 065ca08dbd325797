"""What the judge decides about a link."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from theorykit.formula.latex import Span
from theorykit.notes.finding import Kind, Outcome
from theorykit.notes.reading.entries import Entry
from theorykit.notes.reading.written import Reading
from theorykit.prover.questions import Question
from theorykit.terms import Expr


class Cause(StrEnum):
    """Why a link was skipped. The words are stable, so that a script may rely on them."""

    NOT_A_CLAIM = "not-a-claim"
    UNREADABLE = "unreadable"
    AMBIGUOUS = "ambiguous"
    UNKNOWN_NAME = "unknown-name"
    NEEDS_HYPOTHESIS = "needs-hypothesis"
    FAILS_AS_READ = "fails-as-read"
    NO_VALUE = "no-value"
    APPROXIMATE = "approximate"
    AFTER_A_SLIP = "after-a-slip"
    IGNORED = "ignored"


@dataclass(frozen=True)
class Counterexample:
    """Values at which a link fails, and a table of them if a list would not be clear."""

    values: Mapping[str, str]
    text: str = ""


@dataclass(frozen=True)
class Fix:
    """Text for a span of a formula, with which the link reads as `claim`. `says` is the change."""

    span: Span
    replacement: str
    says: str = ""
    claim: Expr | None = None
    kind: str = ""
    side: int | None = None


@dataclass(frozen=True)
class Judgement:
    """An outcome and why. `basis` is what it leans on, and `assumes` what the text lacks."""

    outcome: Outcome
    reason: str
    basis: tuple[str, ...] = ()
    assumes: tuple[str, ...] = ()
    cause: Cause | None = None
    counterexample: Counterexample | None = None
    fixes: tuple[Fix, ...] = ()
    #: Whether the text shows that the one fix mends the side that is wrong.
    fix_is_safe: bool = False
    #: The earlier lines that a suspect link disagrees with.
    contests: tuple[Entry, ...] = ()
    kind: Kind = Kind.STEP
    code: str | None = None
    #: What the prover was asked, so that the proof can be written out later.
    question: Question | None = None
    effort: int = 0
    #: The reading that holds, if it is not the likeliest.
    reading: Reading | None = None
    #: Where in the formula the fault is, if that is not at the link's sign.
    at: int | None = None


def proved(reason: str, basis: Iterable[str] = (), assumes: Iterable[str] = ()) -> Judgement:
    """Return the judgement that a link has a proof, which is conditional if it assumes anything."""
    needs = tuple(dict.fromkeys(assumes))
    outcome = Outcome.CONDITIONAL if needs else Outcome.PROVED
    return Judgement(outcome, reason, tuple(dict.fromkeys(basis)), needs)


def suspect(
    reason: str,
    basis: Iterable[str] = (),
    counterexample: Counterexample | None = None,
    fixes: Iterable[Fix] = (),
) -> Judgement:
    """Return the judgement that a link looks wrong."""
    lines = tuple(dict.fromkeys(basis))
    return Judgement(
        Outcome.SUSPECT, reason, lines, counterexample=counterexample, fixes=tuple(fixes)
    )


def skipped(cause: Cause, reason: str, kind: Kind = Kind.STEP) -> Judgement:
    """Return the judgement that a link is left alone."""
    return Judgement(Outcome.SKIPPED, reason, cause=cause, kind=kind)
