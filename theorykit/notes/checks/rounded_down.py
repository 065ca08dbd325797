"""A sample size that falls short of the bound that was just worked out."""

from __future__ import annotations

import math
import re

from theorykit.notes.checks.check import Check
from theorykit.notes.checks.wrong_number.arithmetic import estimate, is_arithmetic
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import Fix, Judgement, suspect
from theorykit.notes.reading.entries import symbols
from theorykit.notes.reading.link import Link
from theorykit.terms import Call, Expr, Num, Var, call

_ENOUGH = re.compile(r"\b(?:suffic\w+|enough|need\w*|requir\w+|so|hence|thus|therefore|that is)\b")
_NOT_ENOUGH = re.compile(
    r"\b(?:not|insufficient|too (?:few|small)|about|roughly|around|approx\w+)\b"
)


def on_link(case: Case) -> Judgement | None:
    """Flag `n = 99` after `n >= 99.03`."""
    link = case.link
    match link.claim:
        case Call("=" | ">=", (Var() as size, Num(places=0) as chosen)) if link.written.sign != "≈":
            words = link.sentence.text
        case _:
            return None
    if not chosen.value or not _ENOUGH.search(words) or _NOT_ENOUGH.search(words):
        return None
    for earlier in reversed(link.earlier[-4:]):
        if earlier.readings and (bound := _lower_bound(earlier, size)):
            short = call("<", chosen, bound)
            least = estimate(bound) if is_arithmetic(short) else None
            if least is None or chosen.value != math.floor(least) or not case.problem(short).holds:
                return None
            reason = f"{link.cite(earlier)} needs {size.name} >= {float(least):.6g}; round up"
            fix = Fix(link.written.sides[1].span, str(math.ceil(least)), side=1)
            return suspect(reason, [link.cite(earlier)], fixes=[fix])
    return None


def _lower_bound(link: Link, size: Var) -> Expr | None:
    """Return the first number in a chain that bounds a name from below."""
    if link.written.sign not in (">", ">=") or link.sides[0] != size:
        return None
    while symbols(link.sides[1]) and link.next and link.next.readings:
        link = link.next
    return None if symbols(link.sides[1]) else link.sides[1]


CHECK = Check(
    code="rounded-down",
    summary="A sample size is rounded down, so it falls short of its bound.",
    explanation="A count that must be at least 99.03 must be at least 100.",
    wrong=r"We need $n \ge 10 \ln 20000 \approx 99.03$, so $n = 99$ examples suffice.",
    right=r"We need $n \ge 10 \ln 20000 \approx 99.03$, so $n = 100$ examples suffice.",
    fix="Round up.",
    on_link=on_link,
)
