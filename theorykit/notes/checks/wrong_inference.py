r"""A statement that does not follow as its arrow, its "hence" or its "it is enough" says."""

from __future__ import annotations

import re
from contextlib import suppress

from theorykit.errors import InputError
from theorykit.notes.checks.check import Check
from theorykit.notes.finding import Outcome
from theorykit.notes.reading.entries import Role, lone_name, names_in, symbols
from theorykit.notes.reading.events import events_in
from theorykit.notes.reading.prose.sentences import SLOT
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.steps.inference import Inference, readable
from theorykit.notes.steps.judgement import Judgement, skipped
from theorykit.notes.steps.step import ARROWS, Step
from theorykit.terms import Expr, Var, call, is_scalar

_SIZES = tuple(map(Var, "nmNT"))
_SOLVING = re.compile(r"\b(?:solv\w+|rearrang\w+|equivalently|equivalent(?= to|:| ⟦)|invert\w*)\b")
_BOUND_AT_MOST = re.compile(
    r"\b(?:right-? ?hand side|rhs|this(?: bound| probability)?|the (?:last )?bound)\b[a-z ]*?"
    rf" (?:at most|below|(?:less|smaller) than|no (?:more|larger) than|equals?|to) {SLOT}"
)


def on_link(step: Step) -> Judgement | None:
    """Judge a link by the statement that it is said to follow from, if there is one."""
    if step.written.sign in ("≈", ":=") or step.previous:
        return None
    premises = readable(step.premises)
    claims = [premise.claim for premise in premises]
    if step.arrow in ARROWS:
        is_related = names_in(claims) & symbols(step.claim)
        return _after_arrow(Inference(step, premises[-1], claims)) if is_related else None
    if all(map(lone_name, step.sides)):
        return None  # how two names compare seldom rests on the last formula alone
    if claims and not events_in(step.claim).isdisjoint(claims):
        return None  # the formula before is one of its events, and no premise
    if inference := _solved_from(step):
        return _solved(inference)
    is_alone = step.arrow == "hence" and len(step.siblings) == 1
    if is_alone and names_in(claims[-1:]) & symbols(step.claim):
        is_defining = any(e.role in (Role.DEFINITION, Role.VALUE) for e in premises[-1].entries)
        is_condition = premises[-1].outcome is Outcome.SKIPPED and not is_defining
        return _after_hence(Inference(step, premises[-1], claims)) if is_condition else None
    return None


def _after_arrow(inference: Inference) -> Judgement | None:
    arrow, line, answers = inference.step.arrow, inference.line, []
    for is_forward in {"⟹": [True], "⟸": [False], "⟺": [True, False]}[arrow]:
        answers.append(answer := inference.forward if is_forward else inference.backward)
        if answer.proof:
            continue
        if not answer.model or (answer.model.is_tie and _is_tie(inference.step)):
            return None
        reason = f"it does not {'follow from' if is_forward else 'give back'} {line}"
        if (inference.backward if is_forward else inference.forward).proof:
            reason += "; only the converse holds"
        return inference.flagged(reason, answer)
    said = {"⟹": "follows from", "⟸": "implies", "⟺": "is equivalent to"}[arrow]
    return inference.proved(said, *answers)


def _is_tie(step: Step) -> bool:
    """Return whether a strict inequality would hold by itself if it were weak."""
    sign = step.written.sign
    return sign in ("<", ">") and step.attempt(call(f"{sign}=", *step.sides)) is not None


def _after_hence(inference: Inference) -> Judgement | None:
    """Return proved if a step follows from a condition, and suspect if neither gives the other."""
    step, forward, line = inference.step, inference.forward, inference.line
    if step.settle(without=step.context.entries):
        return None
    if forward.proof:
        said = "is equivalent to" if inference.backward.proof else "follows from"
        return inference.proved(said, forward, inference.backward)
    if not forward.model or not all(map(is_scalar, step.sides)) or not step.refute():
        return None
    if inference.backward.model:
        return inference.flagged(f"it neither follows from {line} nor implies it", forward)
    return skipped(f"it is sufficient for {line}") if inference.backward.proof else None


def _solved(inference: Inference) -> Judgement | None:
    """Judge a name's value or bound against the relation from which it was solved."""
    step, line = inference.step, inference.line
    is_equation = step.written.sign == "="
    is_size = step.written.sign in (">", ">=") and step.sides[0] in _SIZES
    must_suffice = (
        step.stance is Stance.SUFFICIENT
        or (not is_equation and _SOLVING.search(step.sentence.text))
        or (is_size and inference.source.stance is Stance.WANTED)
    )
    if not is_equation and getattr(inference.premises[-1], "op", "") == "=":
        must_suffice = False  # no bound gives an equation back
    if not (must_suffice or is_size or is_equation):
        return _after_hence(inference) if step.arrow else None
    forward, backward = inference.forward, inference.backward
    if backward.proof:
        said = "is equivalent to" if forward.proof else "is sufficient for"
        return inference.proved(said, backward, forward)
    if forward.proof and not must_suffice:
        return inference.proved("follows from", forward)
    if backward.model and must_suffice:
        return inference.flagged(f"it is not enough for {line}", backward)
    if backward.model and forward.model:
        return inference.flagged(f"it neither follows from {line} nor implies it", forward)
    return None


def _solved_from(step: Step) -> Inference | None:
    """Return the comparison of `n >= ...` with the last open relation that holds all its names."""
    unknown, names = step.sides[0], symbols(step.claim)
    is_solving = _SOLVING.search(step.sentence.text) is not None
    is_led = step.stance in (Stance.ASSERTED, Stance.SUFFICIENT) or step.arrow or is_solving
    if not isinstance(unknown, Var) or unknown.name in symbols(step.sides[-1]) or len(names) < 2:
        return None
    if not is_led or step.stance.is_granted or (step.written.sign == "=" and not is_solving):
        return None
    for earlier in reversed(step.earlier):
        if not earlier.readings or earlier.doubt or len(earlier.sides) != 2:
            continue
        if (wanted := _requirement(step, earlier)) and names <= symbols(wanted):
            return Inference(step, earlier, [wanted])
        is_open = earlier.outcome is (
            Outcome.PROVED if earlier.arrow in ARROWS else Outcome.SKIPPED
        )
        is_other = earlier.claim != step.claim and all(map(is_scalar, earlier.sides))
        if is_open and is_other and names <= symbols(earlier.claim):
            return Inference(step, earlier, [earlier.claim])
    return None


def _requirement(step: Step, earlier: Step) -> Expr | None:
    """Return the relation that "set the right-hand side to be at most d" makes of a link."""
    if found := _BOUND_AT_MOST.search(step.sentence.before(step.at)):
        sign = {"=": "=", "<": "<", ">": "<"}.get(step.written.sign, "<=")
        with suppress(InputError):
            for clause in step.sentence.formulas[int(found[1])].clauses:
                return call(sign, earlier.sides[1], clause.sides[0].term(step.context.environment))
    return None


CHECK = Check(
    code="wrong-inference",
    summary="A statement does not follow from the one before it, or is not enough for it.",
    explanation=(
        r'After `\implies`, `\impliedby` or `\iff`, the arrow is checked. After "hence" or "so", a '
        "statement is flagged if it neither follows from the condition before it nor implies it. "
        "A bound that is solved for, or offered as enough, must give that condition back."
    ),
    wrong=r"$$(1-\epsilon)^m \le \delta \implies m \le \frac{\ln\delta}{\ln(1-\epsilon)}$$",
    right=r"$$(1-\epsilon)^m \le \delta \implies m \ge \frac{\ln\delta}{\ln(1-\epsilon)}$$",
    fix="Turn the sign after dividing by a negative number, or solve again.",
    on_link=on_link,
)
