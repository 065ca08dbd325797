"""What a check decides about a link."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from theorykit.formula.latex import Span
from theorykit.notes.finding import Kind, Outcome
from theorykit.notes.oracle import Model
from theorykit.notes.reading.written import Reading
from theorykit.prover.questions import Question
from theorykit.terms import Expr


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
    """An outcome and why. `basis` is what it leans on beyond the directives."""

    outcome: Outcome
    reason: str
    basis: tuple[str, ...] = ()
    model: Model | None = None
    fixes: tuple[Fix, ...] = ()
    kind: Kind = Kind.STEP
    code: str | None = None
    question: Question | None = None
    effort: int = 0
    #: The reading that was proved, if it is not the likeliest.
    reading: Reading | None = None
    #: Where in the formula the fault is, if that is not at the link's sign.
    at: int | None = None


def proved(reason: str, basis: Iterable[str] = ()) -> Judgement:
    """Return the judgement that a link is right, given its basis."""
    return Judgement(Outcome.PROVED, reason, tuple(dict.fromkeys(basis)))


def suspect(
    reason: str, basis: Iterable[str] = (), model: Model | None = None, fixes: Iterable[Fix] = ()
) -> Judgement:
    """Return the judgement that a link looks wrong."""
    return Judgement(Outcome.SUSPECT, reason, tuple(dict.fromkeys(basis)), model, tuple(fixes))


def skipped(reason: str, kind: Kind = Kind.STEP) -> Judgement:
    """Return the judgement that a link is left alone."""
    return Judgement(Outcome.SKIPPED, reason, kind=kind)
