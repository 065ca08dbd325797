"""A step of matrix algebra that is false even if each matrix is a single number.

An identity of matrices holds in every dimension. So it holds in dimension 1, where transposes and
traces change nothing. What is said of the matrices is not read, and they may be orthogonal or
idempotent, which changes exponents and drops factors. So only a sign or a constant is ever blamed.
"""

from __future__ import annotations

import re
from dataclasses import replace

from theorykit.formula.latex import Environment
from theorykit.notes.checks.check import Check
from theorykit.notes.finding import Outcome
from theorykit.notes.reading.entries import Entry, Role, calls, opaque_in, symbols
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.statements import generalised
from theorykit.notes.steps.accidents import is_an_accident
from theorykit.notes.steps.excuses import is_up_to_a_factor, read_again
from theorykit.notes.steps.judgement import Fix, Judgement, suspect
from theorykit.notes.steps.mending import MAX_EDITS, best, each_reading, mend
from theorykit.notes.steps.step import Step
from theorykit.terms import ONE, Apply, Binder, Num, walk

_AS_NUMBERS = Environment(in_one_dimension=True)
#: What changes when it is transposed or swapped, and so is no real number in dimension 1.
_ODD = re.compile(
    r"skew|anti-?(?:symm|commut)|symplectic|complex(?!it)|cross product|\\times|\\wedge"
)
_ORTHOGONAL = re.compile(r"ortho(?:go|nor)|unitary")


def on_written(step: Step) -> Judgement | None:
    """Flag a link that one sign or constant keeps from being an identity of numbers."""
    written = step.written
    opaque = opaque_in(step.claim) if step.readings else []
    is_unread = opaque or not step.readings
    is_stated = step.is_display and step.stance is Stance.STATED
    if written.sign != "=" or not is_unread or not (step.is_asserted or is_stated):
        return None
    if step.previous and step.previous.outcome is Outcome.SUSPECT:
        return None
    if _ODD.search(step.sentence.text + written.formula.maths.latex):
        return None
    nearby = " ".join(sentence.text for sentence in (*step.sentence.preceding[-2:], step.sentence))
    if "^{-1}" in written.text and _ORTHOGONAL.search(nearby):
        return None
    numbers = read_again(step, _AS_NUMBERS)
    if not numbers or not all(map(symbols, numbers.sides)):
        return None
    if opaque and opaque == opaque_in(numbers.claim):
        return None  # what was not read is not matrix algebra
    if not (step.in_chain or _is_a_gradient(numbers)):
        return None
    context = numbers.bare.context.adding(definitions := _definitions(numbers))
    readings = list(each_reading(replace(numbers.bare, context=context)))
    if any(reading.trial.holds(reading.claim) is not False for reading in readings):
        return None
    for reading in readings:
        if fixes := best(reading, _fixes(reading)):
            reason = f"it is false for 1 by 1 matrices, and holds for those with {fixes[0].says}"
            return suspect(reason, reading.basis(definitions, reading.claim), fixes=fixes)
    return None


def _is_a_gradient(step: Step) -> bool:
    return isinstance(step.sides[0], Binder) and step.sides[0].op == "diff"


def _definitions(step: Step) -> list[Entry]:
    """Return the last formula for the function whose gradient a link takes, if there is one."""
    slope = step.sides[0]
    if not (_is_a_gradient(step) and isinstance(slope, Binder) and isinstance(slope.body, Apply)):
        return []
    for earlier in reversed(step.earlier):
        if earlier.previous or earlier.written.sign not in ("=", ":="):
            continue
        read = read_again(earlier, _AS_NUMBERS)
        head = read.sides[0] if read else None
        if read and isinstance(head, Apply) and head.symbol == slope.body.symbol:
            if read.doubt or read.readings[1:] or read.stance is Stance.DENIED:
                return []
            statement = generalised(read.claim, Role.DEFINITION, read.context)
            return [Entry(statement, Role.DEFINITION, read.place)]
    return []


def _fixes(step: Step) -> list[Fix]:
    """Return the changes of a sign or a constant after which a link is an identity."""
    determinants = calls(step.claim, "abs")  # these raise a factor to the power of the dimension
    inside = [x for bars in determinants for x in walk(bars) if x != ONE]
    if any(isinstance(x, Num) or getattr(x, "op", "") == "neg" for x in inside):
        return []
    if is_up_to_a_factor(step) or step.trial.is_one_slip_away() is False:
        return []
    return [
        fix
        for fix in mend(step, step.trial.holds, ("sign", "constant"), 2 * MAX_EDITS)
        if fix.claim and symbols(fix.claim) == symbols(step.claim)
        if not is_an_accident(step, fix) and step.settle(fix.claim)
    ]


_START = "$$\n\\begin{aligned}\nS &= (y - Xb)^\\top (y - Xb) \\\\\n&= y^\\top y"
_END = "+ b^\\top X^\\top X b\n\\end{aligned}\n$$"
CHECK = Check(
    code="wrong-matrix-step",
    summary="A step of matrix algebra has a wrong sign or constant.",
    explanation=(
        "Matrix algebra is never proved, but an identity must hold when each vector and matrix is "
        "one number. A gradient, or a link of a chain, is flagged if it fails then, and one "
        "sign or constant mends it. The order of the factors and the transposes are not checked."
    ),
    wrong=f"{_START} - b^\\top X^\\top y {_END}",
    right=f"{_START} - 2 b^\\top X^\\top y {_END}",
    fix="Expand the product again, and count the cross terms.",
    on_written=on_written,
)
