"""Judges a link that a `claim` directive asserts, under the directives alone."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from theorykit import terms
from theorykit.notes.finding import Outcome
from theorykit.notes.oracle import Model
from theorykit.notes.reading.entries import names_in, subjects, symbols
from theorykit.notes.reading.field import metrics
from theorykit.notes.reading.field.conventions import spoken
from theorykit.notes.reading.relevance import connected
from theorykit.notes.reading.statements import holds_infinity
from theorykit.notes.reading.tables import COUNTS
from theorykit.notes.steps.arithmetic import Arithmetic, is_arithmetic
from theorykit.notes.steps.inference import readable, ways_back
from theorykit.notes.steps.judgement import Judgement
from theorykit.notes.steps.step import ARROWS, Step, as_node
from theorykit.prover.questions import Question
from theorykit.terms import Expr, Var, call

_SAY_IT = "say it in the directive, with 'claim given'"


def judge_claimed(step: Step) -> Judgement:
    """Return one of the prover's five verdicts."""
    found = _judge(step)
    if found.outcome is Outcome.UNKNOWN:
        return found
    if step.doubt and (found.outcome.is_error or step.is_partly_read):
        return Judgement(Outcome.UNKNOWN, f"{step.doubt}; {_SAY_IT}")
    return replace(found, basis=(*(f"for {spoken(x)}" for x in step.trailing), *found.basis))


def _judge(step: Step) -> Judgement:
    unfold, claim = step.context.directives.unfold, _claim(step)
    if holds_infinity(claim):
        return Judgement(Outcome.UNKNOWN, "it holds infinity, which is not a number")
    if step.written.sign == "≈":
        if not is_arithmetic(claim):
            return Judgement(Outcome.UNKNOWN, "it is approximate, and does not say how close")
        return _as_verdict(Arithmetic(step, claim).judge())
    declared = [unfold(x) for x in (*step.context.directives.hypotheses, *step.trailing)]
    if step.arrow in ARROWS:
        return _after_arrow(step, declared)
    found = _verdict(step, claim, declared)
    if found.outcome is not Outcome.REFUTED:
        return found
    is_number = is_arithmetic(claim) and step.written.sign == "="
    if is_number and (rounded := Arithmetic(step, claim).as_rounded()):
        return _as_verdict(rounded)
    for other in step.written.readings[1:]:
        if _verdict(step, unfold(other.claim), declared).outcome is not Outcome.REFUTED:
            return Judgement(
                Outcome.UNKNOWN, f"it has another reading ({other.note}); add brackets"
            )
    return found


def _claim(step: Step) -> Expr:
    return step.context.directives.unfold(step.written.readings[0].claim)


def _after_arrow(step: Step, declared: list[Expr]) -> Judgement:
    """Return the verdict on each direction that the arrow claims, up to the first that fails."""
    sources = readable(step.premises)
    premises = [_claim(premise) for premise in sources]
    whole = [_claim(sibling) for sibling in step.siblings if sibling.written.readings]
    forward = [(_claim(step), premises)]
    backward = [(premise, whole) for premise in ways_back(premises, whole)]
    for claim, given in {"⟹": forward, "⟸": backward, "⟺": forward + backward}[
        step.arrow
    ] or forward:
        found = _verdict(step, claim, [*declared, *given])
        if found.outcome is not Outcome.PROVED:
            break
    is_whole = sources and sources == step.premises and not any(p.doubt for p in sources)
    if not is_whole and (found.outcome.is_error or step.arrow != "⟹"):
        return Judgement(Outcome.UNKNOWN, f"what it follows from cannot be read; {_SAY_IT}")
    if given is whole and found.outcome is not Outcome.PROVED:
        found = replace(found, reason=f"it does not give back {spoken(claim)}: {found.reason}")
    basis = (*map(step.cite, sources[-1:]), *found.basis)
    return replace(found, basis=basis, code="wrong-inference")


def _as_verdict(found: Judgement) -> Judgement:
    outcome = {Outcome.SUSPECT: Outcome.REFUTED, Outcome.SKIPPED: Outcome.UNKNOWN}
    return replace(found, outcome=outcome.get(found.outcome, found.outcome), code="wrong-number")


def _verdict(step: Step, claim: Expr, given: Sequence[Expr]) -> Judgement:
    names, unfold = symbols(claim), step.context.directives.unfold
    declared = {name for statement in given for name in subjects(statement)}
    is_about_metrics = metrics.meanings(names) and not metrics.strangers(names - {"n"})
    basis = (metrics.DEFINITIONS,) if is_about_metrics and not names <= declared else ()
    if basis:
        if "n" not in names_in(given):
            claim = terms.replace(claim, {Var("n"): metrics.TOTAL})
        counts = (call(">=", Var(count), 0) for count in COUNTS)
        claim, *given = (unfold(metrics.in_counts(x)) for x in (claim, *given, *counts))
    question = Question(as_node(claim), tuple(map(as_node, given)))
    ruling = step.oracle.prove(question)
    found = Judgement(Outcome(ruling.verdict), ruling.reason, basis)
    if ruling.point is None:
        return (
            replace(found, question=question, effort=2)
            if found.outcome is Outcome.PROVED
            else found
        )
    apart = names_in(given) - names_in([claim, *connected(given, symbols(claim))])
    return replace(found, model=Model({x: v for x, v in ruling.point.items() if x not in apart}))
