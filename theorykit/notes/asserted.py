"""Judges a link that a `claim` directive asserts, under the declared hypotheses alone."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeGuard

from theorykit import terms
from theorykit.notes import known
from theorykit.notes.finding import Judgement, Outcome
from theorykit.notes.frame import COUNTS, Frame, connected, declared_by, only
from theorykit.notes.inference import cite, directions, is_partly_read, premises_of
from theorykit.notes.numeric import at_printed_precision, judge_numbers
from theorykit.notes.questions import ask, names_in
from theorykit.notes.reading import Item
from theorykit.terms import OO, ZERO, Link, Rel, Var, children, variables


def judge_asserted(item: Item, written: Link, declared: Sequence[Link]) -> Judgement:
    """One of the prover's five verdicts."""
    link = item.scope.unfold(written)
    if not {OO, -OO}.isdisjoint(children(link)):
        return Judgement(Outcome.UNKNOWN, "it holds infinity, which is not a number")
    if item.written.sign == "≈":
        return _approximate(item, link)
    premises = premises_of(item) if item.arrow not in ("", "hence") else ()
    doubt = item.doubt
    if item.arrow not in ("", "hence") and (not premises or is_partly_read(item)):
        doubt = "what it follows from cannot be read"
    steps = directions(item, link, premises)[item.arrow] if premises else [(link, ())]
    for claim, given in steps:
        judgement = _judge(claim, (*declared, *given), (cite(item),) if premises else ())
        if judgement.outcome is not Outcome.PROVED:
            break
    if judgement.outcome is Outcome.REFUTED and _is_arithmetic(link):
        return _as_verdict(at_printed_precision(link, approximate=False) or judgement)
    if doubt and judgement.outcome.is_error:
        return Judgement(Outcome.UNKNOWN, f"{doubt}; say it in the directive, with 'claim given'")
    return judgement


def _is_arithmetic(link: Link) -> TypeGuard[Rel]:
    return isinstance(link, Rel) and link.sign == "=" and not variables(link)


def _approximate(item: Item, link: Link) -> Judgement:
    if variables(link):
        return Judgement(Outcome.UNKNOWN, "it is approximate, and does not say how close")
    return _as_verdict(judge_numbers(link, item.written))


def _as_verdict(found: Judgement) -> Judgement:
    outcome = {Outcome.SUSPECT: Outcome.REFUTED, Outcome.SKIPPED: Outcome.UNKNOWN}
    return replace(found, outcome=outcome.get(found.outcome, found.outcome))


def _judge(claim: Link, given: tuple[Link, ...], basis: tuple[str, ...]) -> Judgement:
    names = variables(claim)
    if (
        known.meanings(names)
        and not known.strangers(names - {"n"})
        and not names <= declared_by(given)
    ):
        if "n" not in names_in(given):
            claim = terms.replace(claim, {Var("n"): known.TOTAL})
        claim, frame = known.in_counts(claim, Frame(given, ()))
        given = (*frame.declared, *(Rel(Var(count), ">=", ZERO) for count in COUNTS))
        basis = (*basis, known.DEFINITIONS)
    answer = ask(claim, given, asserted=True)
    relevant = names_in((claim, *connected(given, variables(claim))))
    return Judgement(Outcome(answer.verdict), answer.reason, basis, only(answer.point, relevant))
