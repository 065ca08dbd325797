"""Judges a link that no directive marks, and that may be a step, a condition or a definition."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace

from theorykit.formula.latex import Environment
from theorykit.notes.checks import CHECKS
from theorykit.notes.finding import Kind, Outcome
from theorykit.notes.judging import skips
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.constants import is_up_to_a_constant, variations
from theorykit.notes.judging.evidence import Suspicion, is_against_its_chain, stray_letters
from theorykit.notes.judging.judgement import Cause, Judgement, skipped, suspect
from theorykit.notes.judging.proving import checked, proof_without_trial
from theorykit.notes.judging.readings import on_reading
from theorykit.notes.judging.slips import SLIGHT
from theorykit.notes.judging.warning import AGAINST_ITS_CHAIN, suspicion, warning
from theorykit.notes.reading.entries import (
    Role,
    applications,
    holds_infinity,
    lone_name,
    restricted_name,
)
from theorykit.notes.reading.link import Link
from theorykit.notes.reading.written import written_links
from theorykit.terms import MIRRORED, Call, Expr, number

_DEFINITION = skipped(Cause.NOT_A_CLAIM, "a definition", Kind.DEFINITION)


def judge_unmarked(case: Case, ignored: Collection[str]) -> Judgement:
    """Return a link's verdict. It is suspect only if no fair reading of it is right."""
    link = case.link
    found = _decide(case)
    if found.outcome is not Outcome.SUSPECT:
        return _in_doubt(link) if link.is_partly_read and found.outcome.is_checked else found
    if link.doubt:
        return _in_doubt(link)
    if link.is_questioned:
        return skipped(Cause.NOT_A_CLAIM, "the text asks, denies or quotes it", Kind.CONDITION)
    if found.code in ignored or found.code in link.ignored:
        return skipped(Cause.IGNORED, f"the check {found.code} is turned off")
    before = link.previous
    if before and case.record.outcome(before) is Outcome.SUSPECT:
        reason = f"it starts from the side that is flagged at {link.cite(before)}"
        return skipped(Cause.AFTER_A_SLIP, reason)
    if shared := [entry for entry in found.contests if entry in case.record.contested]:
        reason = f"it disagrees with {shared[0].cited_from(link.place)}, as a flagged step does"
        return skipped(Cause.AFTER_A_SLIP, reason)
    for base, other in _in_other_bases(link):
        if _decide(Case(other, case.record)).outcome.is_checked:
            reason = rf"it holds if \log is to base {base}; say so, or write \log_{{{base}}}"
            return skipped(Cause.NEEDS_HYPOTHESIS, reason)
    return found


def _in_doubt(link: Link) -> Judgement:
    return skipped(Cause.AMBIGUOUS, link.doubt, skips.kind_of(link))


def _decide(case: Case) -> Judgement:
    link = case.link
    is_meant = not (link.doubt or link.is_questioned)
    found = (
        (_by_a_check(case, "on_written") if is_meant else None)
        or _not_a_comparison(link)
        or _by_a_check(case, "on_link")
        or _approximate(link)
        or _granted(case)
        or _on_some_reading(case)
        or _by_a_check(case, "on_unchecked")
        or _unchecked(case)
    )
    is_open = found.outcome is Outcome.SKIPPED and found.kind is Kind.STEP
    if is_open and not link.readings and _starts_its_row(link) and is_against_its_chain(case):
        return replace(suspect(AGAINST_ITS_CHAIN), code="wrong-step")
    return (_by_a_check(case, "on_skipped") if is_open else None) or found


def _starts_its_row(link: Link) -> bool:
    return link.previous is not None and link.previous.place.line < link.place.line


def _by_a_check(case: Case, hook: str) -> Judgement | None:
    for code, check in CHECKS.items():
        ask = getattr(check, hook)
        found: Judgement | None = ask(case) if ask else None
        if found:
            return replace(found, code=code)
    return None


def _approximate(link: Link) -> Judgement | None:
    reason = "it is approximate, and does not say how close"
    return (
        skipped(Cause.APPROXIMATE, reason, skips.kind_of(link))
        if link.written.sign == "≈"
        else None
    )


def _not_a_comparison(link: Link) -> Judgement | None:
    """Return why a link does not compare two things that have values, if it does not."""
    kind = skips.kind_of(link)
    if not link.readings:
        cause = Cause.UNREADABLE if link.written.compares else Cause.NOT_A_CLAIM
        return skipped(cause, link.written.trouble, kind)
    if not isinstance(link.claim, Call) or link.claim.op not in MIRRORED:
        return skipped(Cause.NOT_A_CLAIM, "a condition", Kind.CONDITION)
    if holds_infinity(link.claim):
        return skipped(Cause.NO_VALUE, "it holds infinity, which is not a number", kind)
    if any(x.name.strip("{}") in ("O", "o") and x.marks == "(" for x in applications(link.claim)):
        return skipped(Cause.APPROXIMATE, "it gives only an order of growth", kind)
    if is_up_to_a_constant(link) and not variations(link):
        return skipped(Cause.AMBIGUOUS, "it does not show what its constant may depend on", kind)
    return None


def _granted(case: Case) -> Judgement | None:
    """Return why a link needs no proof, if it only grants or defines something.

    A definition that repeats what is known, in another form, is checked as a step.
    """
    link = case.link
    if link.is_step:
        return None
    roles, sign = {entry.role for entry in link.entries}, link.written.sign
    if sign in (":=", "=:") or roles & {Role.DEFINITION, Role.VALUE}:
        is_worked_out = sign == "=" and Role.DEFINITION in roles and not link.stance.is_granted
        found = checked(case, case.problem()) if is_worked_out and not case.is_new else None
        is_checked = found and found.outcome.is_checked
        if not is_checked and stray_letters(Suspicion(case, case.identity())):
            return None
        return found if is_checked else _DEFINITION
    if link.stance.is_granted and any(map(lone_name, link.sides)):
        return skipped(Cause.NOT_A_CLAIM, "a hypothesis", Kind.CONDITION)
    if restricted_name(link.written.readings[0].claim):
        return skipped(Cause.NOT_A_CLAIM, "a condition", Kind.CONDITION)
    return None


def _on_some_reading(case: Case) -> Judgement | None:
    """Return the verdict on the likeliest reading that holds.

    An inequality between equal sides is true either way, but is no step of a chain that it opposes.
    """
    if is_against_its_chain(case) and case.fullest().glance.orders == "=":
        return None
    for at, reading in enumerate(case.link.readings):
        if found := _best_check(case, reading.claim):
            return on_reading(case, found, at)
    return None


def _best_check(case: Case, claim: Expr) -> Judgement | None:
    """Return the verdict on a claim that holds, from as little of the text as will do."""
    if found := checked(case, case.identity(claim)):
        return found
    if case.is_hopeless or not (case.link.is_step or case.link.is_display):
        return None
    *fewer, whole = case.tiers(claim)
    if whole.glance.holds is False and not whole.unmet:
        return None
    return next(filter(None, (checked(case, problem) for problem in (*fewer, whole))), None)


def _unchecked(case: Case) -> Judgement:
    """Return the verdict on a link that does not hold on numbers, or cannot be tried on them."""
    link = case.link
    if link.role is Role.DEFINITION:
        return warning(Suspicion(case, case.identity())) or _DEFINITION
    if not link.is_step and (
        link.stance.is_granted or link.stance.is_sought or len(case.unexplained) > 2
    ):
        return skips.unsettled(case)
    found = suspicion(case)
    if flagged := warning(found):
        return flagged
    if not link.is_step or case.is_hopeless:
        return skips.unsettled(case)
    problem = case.fullest()
    is_open = problem.holds is None or (bool(problem.unmet) and len(case.unexplained) < 2)
    if is_open and (proof := proof_without_trial(case, problem)):
        return proof
    is_meant = link.in_chain or (link.is_asserted and link.written.sign == "=")
    if is_meant and (assumed := case.rescued) and assumed.holds:
        # If a slight change mends it too, nothing tells an unsaid hypothesis from a slip.
        proof = None if found.slip and found.slip.kind in SLIGHT else checked(case, assumed)
        return proof if proof and proof.assumes else skips.needing(assumed)
    return skips.unsettled(case)


def _in_other_bases(link: Link) -> Iterator[tuple[int, Link]]:
    r"""Yield a link as it reads if `\log` is to base 2 or 10, if that makes a difference."""
    written, context = link.written, link.context
    if context.environment.log_base or not written.clause or "log" not in written.text:
        return
    for base in (2, 10):
        names = context.environment | Environment(log_base=number(base))
        for other in written_links(written.formula, written.clause, names):
            if other.index == written.index and other.readings not in ((), written.readings):
                yield base, replace(link, written=replace(written, readings=other.readings))
