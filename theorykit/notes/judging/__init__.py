"""Judges a document: each link in turn, so that a flagged line is not used by a later one."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from theorykit.errors import TheorykitError
from theorykit.formula.latex import Span
from theorykit.notes.finding import Edit, Finding, Kind, Outcome, own_fault
from theorykit.notes.judging.claimed import judge_claimed
from theorykit.notes.judging.fences import judge_fence
from theorykit.notes.judging.unmarked import judge_unmarked, judge_written
from theorykit.notes.oracle import Oracle
from theorykit.notes.reading.passages.document import read_document
from theorykit.notes.sources.blocks import Fence
from theorykit.notes.sources.documents import Document
from theorykit.notes.sources.places import Place
from theorykit.notes.steps.judgement import Judgement, skipped
from theorykit.notes.steps.step import Marking, Step


@dataclass(frozen=True)
class Judged:
    """A document's findings in the order of the text, or else the faults in its directives."""

    findings: list[Finding] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def judge(
    document: Document,
    oracle: Oracle,
    only: Callable[[Place], bool] | None = None,
    near: range | None = None,
) -> Judged:
    """Return the findings of a document. One with a faulty directive is not judged.

    With `only`, just the links whose place passes it are judged, though all are read.
    With `near`, only the sections around those lines are read, which is quick but may miss a
    definition from an earlier one.
    """
    read = read_document(document, near)
    if read.errors:
        return Judged(errors=read.errors)
    findings: list[Finding] = []
    for item in read.items:
        if not isinstance(item, Fence):
            for link in (item, item.previous, *item.premises, *item.siblings, *item.earlier):
                if link and type(link) is not Step:
                    link.__class__ = Step
                    link.oracle = oracle
    for item in read.items:
        if only and not only(item.place):
            continue
        if isinstance(item, Fence):
            findings += judge_fence(item, oracle)
            continue
        item.conclude(judgement := _judge(item, document.settings.ignore))
        findings.append(_finding(item, judgement))
    return Judged(findings)


def _judge(step: Step, ignored: Collection[str]) -> Judgement:
    if step.marking is Marking.SKIPPED:
        return skipped("a 'skip' directive leaves it alone", Kind.CONDITION)
    if step.marking is Marking.HYPOTHESIS:
        return skipped("a hypothesis of the statement that it stands in", Kind.CONDITION)
    is_claimed = step.marking is Marking.CLAIMED
    unsettled = Outcome.UNKNOWN if is_claimed else Outcome.SKIPPED
    try:
        if not is_claimed and (found := judge_written(step, ignored)):
            return found
        if not step.written.readings:
            is_step = is_claimed or (step.is_asserted and step.written.compares)
            return Judgement(
                unsettled, step.written.trouble, kind=Kind.STEP if is_step else Kind.CONDITION
            )
        return judge_claimed(step) if is_claimed else judge_unmarked(step, ignored)
    except TheorykitError as error:
        return Judgement(unsettled, str(error))
    except Exception as error:  # one formula's trouble must not end the run
        return Judgement(unsettled, own_fault(error))


def _finding(step: Step, judgement: Judgement) -> Finding:
    written, model, fixes = step.written, judgement.model, judgement.fixes
    place, (start, end) = written.place, written.places(written.span)
    if judgement.at is not None:
        place = written.places(Span(judgement.at, judgement.at))[0]
    reading = judgement.reading or next(iter(written.readings), None)
    is_flagged = judgement.outcome is Outcome.SUSPECT or judgement.outcome.is_error
    mendings = []
    for fix in fixes:
        first, last = written.places(fix.span)
        edit = Edit(first.line, first.column, last.line, last.column, fix.replacement)
        mendings.append((written.mended(fix.span, fix.replacement), edit))
    return Finding(
        file=place.file,
        line=place.line,
        cell=place.cell,
        start=start,
        sign_column=place.column,
        column=(start if start.line == place.line else place).column,
        end_line=end.line,
        end_column=end.column,
        source=written.text,
        read_as=written.spoken(reading.claim) if reading else None,
        verdict=judgement.outcome,
        reason=judgement.reason,
        basis=judgement.basis,
        counterexample=model.values if model else None,
        code=(judgement.code or "wrong-step") if is_flagged else None,
        fix=mendings[0][0] if mendings else None,
        edit=mendings[0][1] if len(mendings) == 1 else None,
        mendings=tuple(mendings),
        kind=judgement.kind,
        model=model.text if model else "",
        question=judgement.question,
        effort=judgement.effort,
    )
