"""A sample size that falls short of the bound that was just worked out."""

from __future__ import annotations

import math
import re

from theorykit.notes.checks.check import Check
from theorykit.notes.reading.entries import symbols
from theorykit.notes.steps.arithmetic import estimate, is_arithmetic
from theorykit.notes.steps.judgement import Fix, Judgement, suspect
from theorykit.notes.steps.step import Step
from theorykit.terms import Call, Expr, Num, Var, call

_ENOUGH = re.compile(r"\b(?:suffic\w+|enough|need\w*|requir\w+|so|hence|thus|therefore|that is)\b")
_NOT_ENOUGH = re.compile(
    r"\b(?:not|insufficient|too (?:few|small)|about|roughly|around|approx\w+)\b"
)


def on_link(step: Step) -> Judgement | None:
    """Flag `n = 99` after `n >= 99.03`."""
    match step.claim:
        case Call("=" | ">=", (Var() as size, Num(places=0) as chosen)) if step.written.sign != "≈":
            words = step.sentence.text
        case _:
            return None
    if not chosen.value or not _ENOUGH.search(words) or _NOT_ENOUGH.search(words):
        return None
    for earlier in reversed(step.earlier[-4:]):
        if earlier.readings and (bound := _lower_bound(earlier, size)):
            short = call("<", chosen, bound)
            least = estimate(bound) if is_arithmetic(short) else None
            if least is None or chosen.value != math.floor(least) or not step.attempt(short):
                return None
            reason = f"{step.cite(earlier)} needs {size.name} >= {float(least):.6g}; round up"
            fix = Fix(step.written.sides[1].span, str(math.ceil(least)), side=1)
            return suspect(reason, [step.cite(earlier)], fixes=[fix])
    return None


def _lower_bound(step: Step, size: Var) -> Expr | None:
    """Return the first number in a chain that bounds a name from below."""
    if step.written.sign not in (">", ">=") or step.sides[0] != size:
        return None
    while symbols(step.sides[1]) and step.next and step.next.readings:
        step = step.next
    return None if symbols(step.sides[1]) else step.sides[1]


CHECK = Check(
    code="rounded-down",
    summary="A sample size is rounded down, so it falls short of its bound.",
    explanation="A count that must be at least 99.03 must be at least 100.",
    wrong=r"We need $n \ge 10 \ln 20000 \approx 99.03$, so $n = 99$ examples suffice.",
    right=r"We need $n \ge 10 \ln 20000 \approx 99.03$, so $n = 100$ examples suffice.",
    fix="Round up.",
    on_link=on_link,
)
