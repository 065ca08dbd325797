"""Judges a link that a `claim` directive asserts, under the directives alone."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from theorykit import terms
from theorykit.kernel.verdict import Verdict
from theorykit.notes.checks.wrong_number.arithmetic import Arithmetic, is_arithmetic
from theorykit.notes.finding import Outcome
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import Counterexample, Judgement
from theorykit.notes.judging.premises import readable, ways_back
from theorykit.notes.reading.entries import (
    Entry,
    Role,
    connected,
    holds_infinity,
    names_in,
    spoken,
    subjects,
    symbols,
)
from theorykit.notes.reading.field import metrics
from theorykit.notes.reading.link import ARROWS, Link, as_node
from theorykit.notes.reading.tables import COUNTS
from theorykit.prover.questions import Question
from theorykit.terms import Expr, Var, call

_SAY_IT = "say it in the directive, with 'claim given'"


def judge_claimed(case: Case) -> Judgement:
    """Return one of the prover's five verdicts."""
    link = case.link
    if not link.readings:
        return Judgement(Outcome.UNKNOWN, link.written.trouble)
    found = _judge(case)
    if found.outcome is Outcome.UNKNOWN:
        return found
    if link.doubt and (found.outcome.is_error or link.is_partly_read):
        return Judgement(Outcome.UNKNOWN, f"{link.doubt}; {_SAY_IT}")
    return replace(found, basis=(*(f"for {spoken(x)}" for x in link.trailing), *found.basis))


def _judge(case: Case) -> Judgement:
    link = case.link
    unfold, claim = link.context.directives.unfold, _claim(link)
    if holds_infinity(claim):
        return Judgement(Outcome.UNKNOWN, "it holds infinity, which is not a number")
    if link.written.sign == "≈":
        if not is_arithmetic(claim):
            return Judgement(Outcome.UNKNOWN, "it is approximate, and does not say how close")
        return _as_verdict(Arithmetic(case, claim).judge())
    declared = [unfold(x) for x in (*link.context.directives.hypotheses, *link.trailing)]
    if link.arrow in ARROWS:
        return _after_arrow(case, declared)
    found = _verdict(case, claim, declared)
    if found.outcome is not Outcome.REFUTED:
        return found
    is_number = is_arithmetic(claim) and link.written.sign == "="
    if is_number and (rounded := Arithmetic(case, claim).as_rounded()):
        return _as_verdict(rounded)
    for other in link.written.readings[1:]:
        if _verdict(case, unfold(other.claim), declared).outcome is not Outcome.REFUTED:
            return Judgement(
                Outcome.UNKNOWN, f"it has another reading ({other.note}); add brackets"
            )
    return found


def _claim(link: Link) -> Expr:
    return link.context.directives.unfold(link.written.readings[0].claim)


def _after_arrow(case: Case, declared: list[Expr]) -> Judgement:
    """Return the verdict on each direction that the arrow claims, up to the first that fails."""
    link = case.link
    sources = readable(link.premises)
    premises = [_claim(premise) for premise in sources]
    whole = [_claim(sibling) for sibling in link.siblings if sibling.written.readings]
    forward = [(_claim(link), premises)]
    backward = [(premise, whole) for premise in ways_back(premises, whole)]
    for claim, given in {"⟹": forward, "⟸": backward, "⟺": forward + backward}[
        link.arrow
    ] or forward:
        found = _verdict(case, claim, [*declared, *given])
        if found.outcome is not Outcome.PROVED:
            break
    is_whole = sources and sources == link.premises and not any(p.doubt for p in sources)
    if not is_whole and (found.outcome.is_error or link.arrow != "⟹"):
        return Judgement(Outcome.UNKNOWN, f"what it follows from cannot be read; {_SAY_IT}")
    if given is whole and found.outcome is not Outcome.PROVED:
        found = replace(found, reason=f"it does not give back {spoken(claim)}: {found.reason}")
    basis = (*map(link.cite, sources[-1:]), *found.basis)
    return replace(found, basis=basis, code="wrong-inference")


def _as_verdict(found: Judgement) -> Judgement:
    outcome = {Outcome.SUSPECT: Outcome.REFUTED, Outcome.SKIPPED: Outcome.UNKNOWN}
    return replace(
        found, outcome=outcome.get(found.outcome, found.outcome), cause=None, code="wrong-number"
    )


def _verdict(case: Case, claim: Expr, given: Sequence[Expr]) -> Judgement:
    link = case.link
    names, unfold = symbols(claim), link.context.directives.unfold
    declared = {name for statement in given for name in subjects(statement)}
    is_about_metrics = metrics.meanings(names) and not metrics.strangers(names - {"n"})
    basis = (metrics.DEFINITIONS,) if is_about_metrics and not names <= declared else ()
    if basis:
        if "n" not in names_in(given):
            claim = terms.replace(claim, {Var("n"): metrics.TOTAL})
        counts = (call(">=", Var(count), 0) for count in COUNTS)
        claim, *given = (unfold(metrics.in_counts(x)) for x in (claim, *given, *counts))
    typed = link.typed(claim, [Entry(statement, Role.DIRECTIVE) for statement in given])
    if typed.misfit:
        return Judgement(Outcome.UNKNOWN, typed.misfit.message)
    hypotheses = (*typed.given, *typed.declarations)
    question = Question(as_node(typed.claim), tuple(map(as_node, hypotheses)))
    ruling = case.record.oracle.prove(question)
    if typed.guesses and ruling.verdict is not Verdict.UNKNOWN:
        return Judgement(
            Outcome.UNKNOWN, f"it is {ruling.verdict} if {typed.guesses[0]}; {_SAY_IT}"
        )
    found = Judgement(Outcome(ruling.verdict), ruling.reason, basis)
    if ruling.point is None:
        return (
            replace(found, question=question, effort=2)
            if found.outcome is Outcome.PROVED
            else found
        )
    apart = names_in(given) - names_in([claim, *connected(given, symbols(claim))])
    return replace(
        found,
        counterexample=Counterexample({x: v for x, v in ruling.point.items() if x not in apart}),
    )
