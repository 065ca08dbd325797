"""Judges a link that holds only numbers. A decimal is compared at its printed precision."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from theorykit import terms
from theorykit.formula.literals import write_number
from theorykit.kernel.values import Undecided, Undefined, precision, value
from theorykit.kernel.verdict import Verdict
from theorykit.notes.checks.words import names_a_unit
from theorykit.notes.finding import Outcome
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import (
    Cause,
    Counterexample,
    Fix,
    Judgement,
    proved,
    skipped,
    suspect,
)
from theorykit.notes.oracle import Ruling
from theorykit.notes.reading.entries import symbols
from theorykit.notes.reading.link import as_node
from theorykit.prover.questions import Question
from theorykit.terms import Call, Expr, Num, call, children, is_scalar, number, rational, walk

PRINTED = "to printed precision"

_UNSETTLED = skipped(Cause.NO_VALUE, "its numbers are too large, or too close, to compare")
_FLOAT = Fraction(1, 10**14)
_ROUGH = Fraction(1, 5)  # how far off a round number after `\approx` may be and not be flagged
_UNIT = re.compile(r"\\(?:text\w*|mbox|mathrm)\s*\{[^{}]*\}\W*$|\d\{?,\}?\d{3}\b")
_CONVERSIONS = (7, 12, 24, 60, 100, 365, 1024, 10**3, 10**6, 10**9)
_MORE_OF_A_NUMBER = re.compile(r" ?(?:to ⟦|to \d+\b(?! [ds])|\w+ and [⟦\d])")
_MAX_SCALE = 300  # the largest power of ten that a printed number may carry


def is_arithmetic(claim: Expr) -> bool:
    """Return whether a statement compares numbers that can be worked out."""
    return not symbols(claim) and as_node(claim) is not claim and is_scalar(as_node(claim))


def estimate(term: Expr) -> Fraction | None:
    """Return a value to about 15 digits. It is for messages and skipping, never for a verdict."""
    try:
        with precision(128):
            return Fraction(float(value(term, {})))
    except (Undefined, Undecided, OverflowError, ValueError):
        return None


@dataclass(frozen=True)
class _Printed:
    """The side that is worked out, the number printed for it, and the unit of its last digit.

    The unit is 0 if the number is exact, as a whole number after `=` is.
    """

    exact: Expr
    digits: Num
    scale: Fraction
    unit: Fraction

    @property
    def value(self) -> Fraction:
        return self.digits.value * self.scale


class Arithmetic:
    """A statement about numbers, which a step makes as it stands or once values are put in."""

    def __init__(self, case: Case, claim: Expr) -> None:
        self.case, link = case, case.link
        self.link, self.claim, self.sides = link, claim, children(claim)
        self.is_equation = isinstance(claim, Call) and claim.op == "="
        self.is_approximate = link.written.sign == "≈"
        self.has_per_cent = "%" in link.written.formula.maths.latex

    def judge(self) -> Judgement:
        """Return proved or suspect, unless it has no value or its fault may be mere rounding."""
        exact = self._ask(self.claim)
        if exact.verdict is Verdict.PROVED:
            found = proved("the arithmetic is right", assumes=self.link.doubts)
            return replace(found, question=Question(as_node(self.claim), ()))
        if exact.verdict in (Verdict.UNDEFINED, Verdict.VACUOUS):
            return skipped(Cause.NO_VALUE, "it has no value")
        if self.is_equation and (rounded := self.as_rounded()):
            return rounded
        if all(isinstance(side, Num) for side in self.link.sides):
            return skipped(Cause.NOT_A_CLAIM, "it has two numbers only, as a contradiction has")
        if self.link.doubts:
            return skipped(Cause.AMBIGUOUS, f"it is false only if {self.link.doubts[0]}")
        if self.is_equation and (excuse := self._excuse()):
            return skipped(Cause.APPROXIMATE, excuse)
        return self._flag() if exact.verdict is Verdict.REFUTED else _UNSETTLED

    def as_rounded(self) -> Judgement | None:
        """Return proved if one side is a decimal to which the other rounds, and None if not."""
        printed = self._printed()
        if not printed or not printed.unit:
            return None
        ends = (
            call(">=", printed.exact, printed.value - printed.unit / 2),
            call("<=", printed.exact, printed.value + printed.unit / 2),
        )
        verdicts = {self._ask(end).verdict for end in ends}
        if verdicts == {Verdict.PROVED}:
            return proved("the arithmetic is right as rounded", [PRINTED], self.link.doubts)
        return None if Verdict.REFUTED in verdicts else _UNSETTLED

    def _ask(self, claim: Expr) -> Ruling:
        return self.case.record.oracle.prove(Question(as_node(claim), ()))

    def _flag(self) -> Judgement:
        values = [
            f"the {name} side is {float(x):.6g}"
            for name, side in zip(("left", "right"), self.sides, strict=False)
            if self._literal(side) is None and (x := estimate(side)) is not None
        ]
        found = suspect("; ".join(["it is false", *values]), (), Counterexample({}), self._fixes())
        return replace(found, fix_is_safe=self._is_borne_out())

    def _is_borne_out(self) -> bool:
        """Return whether the neighbouring links show that it is the right side that is wrong."""
        link, following = self.link, self.case.next
        if following:
            past = call("=", self.sides[0], following.link.sides[1])
            return is_arithmetic(past) and self._ask(past).verdict is Verdict.PROVED
        before = self.case.previous
        is_worked = before and is_arithmetic(before.link.claim) and not link.unread_words
        return bool(
            is_worked
            and not link.next
            and self.case.record.outcome(link.previous) is Outcome.PROVED
        )

    def _fixes(self) -> list[Fix]:
        """Return the right number, if the right side is a plain one."""
        written = self.link.written
        if not self.is_equation or not isinstance(old := self.sides[1], Num) or not written.sides:
            return []
        span, found = written.sides[1].span, estimate(self.sides[0])
        if (
            found is None
            or abs(found) > 10**12
            or written.formula.maths.text[span.start : span.stop].strip() != write_number(old)
        ):
            return []
        digits = round(abs(found) * 10**old.places)
        new = Num(Fraction(digits, 10**old.places), old.places)
        mended = Arithmetic(self.case, call("=", self.sides[0], new if found >= 0 else -new))
        is_exact = self._ask(mended.claim).verdict is Verdict.PROVED
        if not (is_exact or (digits and (rounded := mended.as_rounded()) and rounded.basis)):
            return []
        return [Fix(span, "-" * (found < 0) + write_number(new), side=1)]

    def _literal(self, term: Expr) -> tuple[Num, Fraction] | None:
        r"""Return a printed number's digits, and their scale: a sign, `\%` or a power of 10."""
        match term:
            case Num():
                return term, Fraction(1)
            case Call("neg", (inner,)) if found := self._literal(inner):
                return found[0], -found[1]
            case Call("/", (Num() as digits, Num(value=100))) if self.has_per_cent:
                return digits, Fraction(1, 100)
            case Call("*", (Num() as digits, Call("^", (Num(value=10), exponent)))):
                power = rational(exponent)
                if power is not None and power.denominator == 1 and abs(power) <= _MAX_SCALE:
                    return digits, Fraction(10) ** int(power)
        return None

    def _printed(self) -> _Printed | None:
        for exact, side in (self.sides, self.sides[::-1]):
            if found := self._literal(side):
                digits, scale = found
                unit = Fraction(1, 10**digits.places)
                if self.is_approximate and not digits.places and digits.value:
                    text = write_number(digits)
                    unit *= 10 ** (len(text) - len(text.rstrip("0")))
                    unit = min(unit, max(digits.value * _ROUGH / 2, Fraction(1)))
                is_rounded = bool(self.is_approximate or digits.places or abs(scale) != 1)
                return _Printed(exact, digits, scale, unit * abs(scale) * is_rounded)
        return None

    def _excuse(self) -> str:
        """Return why an equation that is false as it stands may be meant loosely, if it may."""
        loose = "it is approximate, and does not say how close"
        rounded = "it holds if its decimals were rounded"
        if (printed := self._printed()) is None:
            gap = estimate(self.sides[0] - self.sides[1])
            is_near = gap and abs(gap) <= sum(map(_slack, self.sides))
            return loose if self.is_approximate else rounded * bool(is_near)
        if (found := estimate(printed.exact)) is None:
            return "it is approximate, and too large to work out" * self.is_approximate
        shown, unit = printed.value, printed.unit
        if unit and abs(found - shown) < abs(shown) * _FLOAT:
            return "it holds to the precision of floating point"
        gap, is_whole = abs(found - shown), not printed.digits.places
        scales = (100, Fraction(1, 100)) if self.has_per_cent else ()
        if any(abs(found - shown * k) <= unit * k / 2 for k in scales):
            return "it holds if both sides are in per cent"
        after = self.link.sentence.after(self.link.at)
        if is_whole and not self.link.is_display and _MORE_OF_A_NUMBER.match(after):
            return "the words after it may finish its number"
        factors = (k**way for k in map(Fraction, _CONVERSIONS) for way in (1, -1))
        is_converted = any(abs(found * k - shown) <= max(unit / 2, shown / 10**9) for k in factors)
        has_a_unit = _UNIT.search(self.link.written.formula.maths.latex) or names_a_unit(after)
        if is_converted and has_a_unit:
            return "it holds if its sides are in different units, or with a decimal comma"
        if (slack := _slack(printed.exact)) and gap <= slack + unit / 2:
            return rounded
        if self.is_approximate and not is_whole and gap < unit and 0 < shown / (found or 1) < 1:
            return "it holds if its digits were cut off, and not rounded"
        if (
            is_whole
            and self.is_approximate
            and (not shown or gap <= max(abs(found) * _ROUGH, unit))
        ):
            return loose
        if is_whole and not unit and abs(shown) >= 10 and 0 < gap < 1:
            return r"it holds if rounded to a whole number; write \approx"
        return ""


def _slack(term: Expr) -> Fraction:
    """Return how far a value may be off because its longer decimals are rounded."""
    centre, total = estimate(term), Fraction(0)
    for digits in {part for part in walk(term) if isinstance(part, Num) and _is_long(part)}:
        nudged = number(digits.value + Fraction(1, 2 * 10**digits.places))
        moved = estimate(terms.replace(term, {digits: nudged}))
        total += abs(moved - centre) if moved is not None and centre is not None else 0
    return total


def _is_long(decimal: Num) -> bool:
    """Return whether a decimal has two digits or more, as 0.25 and 9.7 have."""
    return decimal.places > 1 or (decimal.places == 1 and decimal.value >= 1)
