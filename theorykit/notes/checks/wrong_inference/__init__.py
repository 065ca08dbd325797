r"""A statement that does not follow as its arrow, its "hence" or its "it is enough" says."""

from __future__ import annotations

import re
from contextlib import suppress

from theorykit.errors import InputError
from theorykit.notes.checks.check import Check
from theorykit.notes.checks.wrong_inference.inference import Inference
from theorykit.notes.finding import Outcome
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import Cause, Judgement, skipped
from theorykit.notes.judging.premises import readable
from theorykit.notes.judging.slips import SLIGHT
from theorykit.notes.reading.entries import Role, calls, lone_name, names_in, symbols
from theorykit.notes.reading.link import ARROWS, Link
from theorykit.notes.reading.prose.sentences import SLOT
from theorykit.notes.reading.prose.stance import Stance
from theorykit.terms import MIRRORED, ONE, Expr, Var, call, is_scalar, replace

_SIZES = tuple(map(Var, "nmNT"))
_SOLVING = re.compile(r"\b(?:solv\w+|rearrang\w+|equivalently|equivalent(?= to|:| ⟦)|invert\w*)\b")
_BOUND_AT_MOST = re.compile(
    r"\b(?:right-? ?hand side|rhs|this(?: bound| probability)?|the (?:last )?bound)\b[a-z ]*?"
    rf" (?:at most|below|(?:less|smaller) than|no (?:more|larger) than|equals?|to) {SLOT}"
)


def on_link(case: Case) -> Judgement | None:
    """Judge a link by the statement that it is said to follow from, if there is one."""
    link = case.link
    if link.written.sign not in MIRRORED or link.previous:
        return None
    premises = readable(link.premises)
    claims = [premise.claim for premise in premises]
    if link.arrow in ARROWS:
        is_related = names_in(claims) & symbols(link.claim)
        return _after_arrow(Inference(case, premises[-1], claims)) if is_related else None
    if all(map(lone_name, link.sides)):
        return None  # how two names compare seldom rests on the last formula alone
    if {event.args[0] for event in calls(link.claim, "Pr", "indicator")} & set(claims):
        return None  # the formula before is one of its events, and no premise
    if inference := _from_the_row_above(case):
        return _solved_row(inference)
    if inference := _solved_from(case):
        return _solved(inference)
    is_alone = link.arrow == "hence" and len(link.siblings) == 1
    if is_alone and names_in(claims[-1:]) & symbols(link.claim):
        is_defining = any(e.role in (Role.DEFINITION, Role.VALUE) for e in premises[-1].entries)
        is_condition = case.record.outcome(premises[-1]) is Outcome.SKIPPED and not is_defining
        return _after_hence(Inference(case, premises[-1], claims)) if is_condition else None
    return None


def _after_arrow(inference: Inference) -> Judgement | None:
    arrow, line, ways = inference.link.arrow, inference.line, []
    for is_forward in {"⟹": [True], "⟸": [False], "⟺": [True, False]}[arrow]:
        ways.append(way := inference.forward if is_forward else inference.backward)
        if way.holds:
            continue
        if not inference.fails(way) or _is_tie(inference.case):
            return None
        reason = f"it does not {'follow from' if is_forward else 'give back'} {line}"
        if (inference.backward if is_forward else inference.forward).holds:
            reason += "; only the converse holds"
        return inference.flagged(reason, way)
    said = {"⟹": "follows from", "⟸": "implies", "⟺": "is equivalent to"}[arrow]
    return inference.checked(said, *ways)


def _is_tie(case: Case) -> bool:
    """Return whether a strict inequality would hold by itself if it were weak."""
    sign = case.link.written.sign
    return sign in ("<", ">") and bool(case.identity(call(f"{sign}=", *case.link.sides)).holds)


def _after_hence(inference: Inference) -> Judgement | None:
    """Check a step that follows from a condition, and flag it if neither gives the other."""
    case, forward, line = inference.case, inference.forward, inference.line
    if case.identity().holds:
        return None
    if forward.holds:
        return inference.checked("follows from", forward)
    is_plain = all(is_scalar(_without_norms(side)) for side in case.link.sides)
    if not (is_plain and inference.fails(forward) and case.holds is False):
        return None
    if inference.fails(inference.backward):
        return inference.flagged(f"it neither follows from {line} nor implies it", forward)
    is_sufficient = inference.backward.holds
    return (
        skipped(Cause.NEEDS_HYPOTHESIS, f"it is sufficient for {line}") if is_sufficient else None
    )


def _without_norms(term: Expr) -> Expr:
    return replace(term, dict.fromkeys(calls(term, "norm"), ONE))


def _solved(inference: Inference) -> Judgement | None:
    """Judge a name's value or bound against the relation from which it was solved."""
    link, line = inference.link, inference.line
    is_equation = link.written.sign == "="
    is_size = link.written.sign in (">", ">=") and link.sides[0] in _SIZES
    must_suffice = (
        link.stance is Stance.SUFFICIENT
        or (not is_equation and _SOLVING.search(link.sentence.text))
        or (is_size and inference.source.stance is Stance.WANTED)
    )
    if not is_equation and getattr(inference.premises[-1], "op", "") == "=":
        must_suffice = False  # no bound gives an equation back
    if not (must_suffice or is_size or is_equation):
        return _after_hence(inference) if link.arrow else None
    forward, backward = inference.forward, inference.backward
    if backward.holds and forward.holds:
        return inference.checked("is equivalent to", backward, forward)
    if backward.holds:
        return inference.checked("is sufficient for", backward)
    if forward.holds and not must_suffice:
        return inference.checked("follows from", forward)
    if inference.fails(backward) and must_suffice:
        return inference.flagged(f"it is not enough for {line}", backward)
    if inference.fails(backward) and inference.fails(forward):
        return inference.flagged(f"it neither follows from {line} nor implies it", forward)
    return None


def _from_the_row_above(case: Case) -> Inference | None:
    """Return the comparison of `x = ...` with the row above, if they have the same names."""
    link, above = case.link, case.link.earlier[-1] if case.link.earlier else None
    if not (above and above.readings and above.written.formula is link.written.formula):
        return None
    if above.doubt or above.in_chain or {above.written.sign, link.written.sign} != {"="}:
        return None
    is_solved = lone_name(link.sides[0]) and not any(map(lone_name, above.sides))
    is_alike = symbols(link.claim) == symbols(above.claim) and len(symbols(link.claim)) > 2
    return Inference(case, above, [above.claim]) if is_solved and is_alike else None


def _solved_row(inference: Inference) -> Judgement | None:
    """Check a solution, and flag one that a slight change mends. Else the rows may be a system."""
    if inference.forward.holds:
        return inference.checked("follows from", inference.forward)
    is_mended = any(slip.kind in SLIGHT for slip in inference.forward.mending([1]))
    reason = f"it does not solve {inference.line}"
    is_wrong = inference.fails(inference.forward) and is_mended
    return inference.flagged(reason, inference.forward) if is_wrong else None


def _solved_from(case: Case) -> Inference | None:
    """Return the comparison of `n >= ...` with the last open relation that holds all its names."""
    link = case.link
    unknown, names = link.sides[0], symbols(link.claim)
    is_solving = _SOLVING.search(link.sentence.text) is not None
    is_led = link.stance in (Stance.ASSERTED, Stance.SUFFICIENT) or link.arrow or is_solving
    if not isinstance(unknown, Var) or unknown.name in symbols(link.sides[-1]) or len(names) < 2:
        return None
    if not is_led or link.stance.is_granted or (link.written.sign == "=" and not is_solving):
        return None
    for earlier in reversed(link.earlier):
        if not earlier.readings or earlier.doubt or len(earlier.sides) != 2:
            continue
        if (wanted := _requirement(link, earlier)) and names <= symbols(wanted):
            return Inference(case, earlier, [wanted])
        outcome = case.record.outcome(earlier) or Outcome.SKIPPED
        is_open = outcome.is_checked if earlier.arrow in ARROWS else outcome is Outcome.SKIPPED
        is_other = earlier.claim != link.claim and all(map(is_scalar, earlier.sides))
        if is_open and is_other and names <= symbols(earlier.claim):
            return Inference(case, earlier, [earlier.claim])
    return None


def _requirement(link: Link, earlier: Link) -> Expr | None:
    """Return the relation that "set the right-hand side to be at most d" makes of a link."""
    if found := _BOUND_AT_MOST.search(link.sentence.before(link.at)):
        sign = {"=": "=", "<": "<", ">": "<"}.get(link.written.sign, "<=")
        with suppress(InputError):
            for clause in link.sentence.formulas[int(found[1])].clauses:
                return call(sign, earlier.sides[1], clause.sides[0].term(link.context.environment))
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
