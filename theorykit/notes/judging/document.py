"""Judges a document: each link in turn, so that a flagged line is not used by a later one."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from theorykit.errors import TheorykitError, did_you_mean
from theorykit.formula.latex import Span
from theorykit.notes.checks import CHECKS
from theorykit.notes.finding import Edit, Finding, Kind, Outcome, own_fault
from theorykit.notes.judging.case import Case, Record
from theorykit.notes.judging.claimed import judge_claimed
from theorykit.notes.judging.fences import judge_fence
from theorykit.notes.judging.judgement import Cause, Judgement, skipped
from theorykit.notes.judging.unmarked import judge_unmarked
from theorykit.notes.oracle import Oracle
from theorykit.notes.reading.link import Link, Marking
from theorykit.notes.reading.passages.document import read_document
from theorykit.notes.sources.blocks import Fence
from theorykit.notes.sources.document import Document
from theorykit.notes.sources.places import Place


@dataclass(frozen=True)
class Judged:
    """A document's findings in the order of the text, and what kept any part from being judged."""

    findings: list[Finding] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def judge(
    document: Document,
    oracle: Oracle,
    only: Callable[[Place], bool] | None = None,
    near: range | None = None,
    *,
    proofs: bool = True,
) -> Judged:
    """Return the findings of a document. One with a faulty directive is not judged.

    With `only`, just the links whose place passes it are judged, though all are read.
    With `near`, only the sections around those lines are read, which is quick but may miss a
    definition from an earlier one. Without `proofs`, a link that holds is only `tested`.
    """
    read = read_document(document, near)
    if read.errors:
        return Judged(errors=read.errors)
    judged, record = Judged(), Record(oracle, proofs)
    for code, place in read.codes:
        if code not in CHECKS:
            remedy = did_you_mean(code, list(CHECKS), "`theorykit explain` lists them")
            judged.warnings.append(f"{place}: there is no check called {code}; {remedy}")
    for item in read.items:
        if only and not only(item.place):
            continue
        if isinstance(item, Fence):
            judged.findings.extend(judge_fence(item, oracle))
            continue
        try:
            judgement = _judge(record.case(item), document.settings.ignore)
        except Exception as error:  # one formula's trouble must not hide the others' findings
            judged.warnings.append(f"{item.place}: {own_fault(error)}")
            judgement = skipped(Cause.NO_VALUE, own_fault(error))
        record.add(item, judgement)
        judged.findings.append(_finding(item, judgement))
    return judged


def _judge(case: Case, ignored: Collection[str]) -> Judgement:
    marking = case.link.marking
    if marking is Marking.SKIPPED:
        return skipped(Cause.IGNORED, "a 'skip' directive leaves it alone", Kind.CONDITION)
    if marking is Marking.HYPOTHESIS:
        reason = "a hypothesis of the statement that it stands in"
        return skipped(Cause.NOT_A_CLAIM, reason, Kind.CONDITION)
    try:
        return judge_claimed(case) if marking is Marking.CLAIMED else judge_unmarked(case, ignored)
    except TheorykitError as error:  # it is past a stated limit
        is_claimed = marking is Marking.CLAIMED
        reason = str(error)
        return Judgement(Outcome.UNKNOWN, reason) if is_claimed else skipped(Cause.NO_VALUE, reason)


def _finding(link: Link, judgement: Judgement) -> Finding:
    written, example = link.written, judgement.counterexample
    place, (start, end) = written.place, written.places(written.span)
    if judgement.at is not None:
        place = written.places(Span(judgement.at, judgement.at))[0]
    reading = judgement.reading or next(iter(written.readings), None)
    is_flagged = judgement.outcome is Outcome.SUSPECT or judgement.outcome.is_error
    mendings = []
    for fix in judgement.fixes:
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
        read_as=written.spoken(link.typed(link.resolved(reading.claim), ()).claim)
        if reading
        else None,
        verdict=judgement.outcome,
        reason=judgement.reason,
        basis=judgement.basis,
        assumes=judgement.assumes,
        cause=judgement.cause and judgement.cause.value,
        counterexample=example.values if example else None,
        code=(judgement.code or "wrong-step") if is_flagged else None,
        fix=mendings[0][0] if mendings else None,
        edit=mendings[0][1] if len(mendings) == 1 else None,
        fix_is_safe=judgement.fix_is_safe and len(mendings) == 1,
        mendings=tuple(mendings),
        kind=judgement.kind,
        model=example.text if example else "",
        question=judgement.question,
        effort=judgement.effort,
    )
