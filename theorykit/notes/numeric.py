"""Judges a link that holds only numbers. A decimal is compared at its printed precision."""

from __future__ import annotations

from fractions import Fraction

from theorykit.formula.literals import write_number
from theorykit.kernel.values import Undecided, Undefined, precision, value
from theorykit.kernel.verdict import Verdict
from theorykit.notes.finding import Judgement, Outcome, skipped
from theorykit.notes.links import Written
from theorykit.notes.questions import ask
from theorykit.terms import Call, Expr, Link, Num, Rel, number, rational, replace, walk

PRINTED = "to printed precision"

_UNSETTLED = "its numbers are too large, or too close, to compare"
_ROUGH = Fraction(1, 5)  # how far off a round number after `\approx` may be and not be flagged
_MAX_SCALE = 300  # the largest power of ten that a printed number may carry


def judge_numbers(link: Link, written: Written) -> Judgement:
    """Proved or suspect, unless the link has no value or its fault may be mere rounding."""
    exact = ask(link, ())
    if exact.proved:
        return Judgement(Outcome.PROVED, "the arithmetic is right")
    if exact.verdict is Verdict.VACUOUS:
        return skipped("it has no value")
    if not isinstance(link, Rel) or link.sign != "=":
        return _flag(link, exact.refuted)
    if rounded := at_printed_precision(link, written.sign == "≈"):
        return rounded
    if excuse := _excuse(link, written):
        return skipped(excuse)
    return _flag(link, exact.refuted)


def at_printed_precision(link: Rel, approximate: bool) -> Judgement | None:
    """Proved if one side is a decimal to which the other rounds, and None if that is not so."""
    exact, printed, unit = _printed(link, approximate)
    if not unit:
        return None
    ends = (
        Rel(exact, ">=", number(printed - unit / 2)),
        Rel(exact, "<=", number(printed + unit / 2)),
    )
    answers = [ask(end, ()) for end in ends]
    if all(answer.proved for answer in answers):
        return Judgement(Outcome.PROVED, "the arithmetic is right as rounded", (PRINTED,))
    return None if any(answer.refuted for answer in answers) else skipped(_UNSETTLED)


def _flag(link: Link, refuted: bool) -> Judgement:
    if not refuted:
        return skipped(_UNSETTLED)
    sides = (
        zip(("left", "right"), (link.lhs, link.rhs), strict=True) if isinstance(link, Rel) else ()
    )
    values = [
        f"the {name} side is {float(x):.6g}"
        for name, side in sides
        if _literal(side) is None and (x := _estimate(side)) is not None
    ]
    return Judgement(Outcome.SUSPECT, "; ".join(["it is false", *values]), (), {})


def _literal(expr: Expr) -> tuple[Num, Fraction] | None:
    r"""The digits of a printed number, and what scales them: a sign, `\%` or a power of ten."""
    match expr:
        case Num():
            return expr, Fraction(1)
        case Call("neg", (inner,)) if found := _literal(inner):
            return found[0], -found[1]
        case Call("/", (Num() as digits, Num(value=100))):
            return digits, Fraction(1, 100)
        case Call("*", (Num() as digits, Call("^", (Num(value=10), exponent)))):
            power = rational(exponent)
            if power is not None and power.denominator == 1 and abs(power) <= _MAX_SCALE:
                return digits, Fraction(10) ** int(power)
    return None


def _printed(link: Rel, approximate: bool) -> tuple[Expr, Fraction, Fraction]:
    """The side that is worked out, the number printed for it, and the unit of its last digit.

    The unit is 0 if the number is exact, as a whole number after `=` is.
    """
    for exact, printed in ((link.lhs, link.rhs), (link.rhs, link.lhs)):
        if found := _literal(printed):
            digits, scale = found
            unit = Fraction(1, 10**digits.places)
            if approximate and not digits.places and digits.value:
                text = write_number(digits)
                unit *= 10 ** (len(text) - len(text.rstrip("0")))
                unit = min(unit, max(digits.value * _ROUGH / 2, Fraction(1)))
            rounded = approximate or digits.places or abs(scale) != 1
            return exact, digits.value * scale, unit * abs(scale) * bool(rounded)
    return link.lhs, Fraction(0), Fraction(0)


def _estimate(expr: Expr) -> Fraction | None:
    """The value to about 15 digits. It is for messages and for skipping, never for a verdict."""
    try:
        with precision(128):
            return Fraction(float(value(expr, {})))
    except (Undefined, Undecided, OverflowError, ValueError):
        return None


def _slack(expr: Expr) -> Fraction:
    """How far a value may be off because its own decimals, of two places or more, are rounded."""
    centre, total = _estimate(expr), Fraction(0)
    for digits in {part for part in walk(expr) if isinstance(part, Num) and part.places > 1}:
        nudged = number(digits.value + Fraction(1, 2 * 10**digits.places))
        moved = _estimate(replace(expr, {digits: nudged}))
        total += abs(moved - centre) if moved is not None and centre is not None else 0
    return total


def _excuse(link: Rel, written: Written) -> str:
    """Why an equation that is false as it stands may be meant loosely, if it may."""
    approximate = written.sign == "≈"
    exact, printed, unit = _printed(link, approximate)
    if not (_literal(link.lhs) or _literal(link.rhs)):
        if approximate:
            return "it is approximate, and does not say how close"
        difference = _estimate(link.lhs - link.rhs)
        near = difference and abs(difference) <= _slack(link.lhs) + _slack(link.rhs)
        return "it holds if its decimals were rounded" if near else ""
    found = _estimate(exact)
    if found is None:
        return "it is approximate, and too large to work out" * approximate
    gap = abs(found - printed)
    if written.has("%") and any(
        abs(found - printed * k) <= unit * k / 2 for k in (100, Fraction(1, 100))
    ):
        return "it holds if both sides are in per cent"
    if (slack := _slack(exact)) and gap <= slack + unit / 2:
        return "it holds if its decimals were rounded"
    digits = _literal(link.rhs) or _literal(link.lhs)
    whole = digits is not None and not digits[0].places
    if whole and approximate and (not printed or gap <= max(abs(found) * _ROUGH, unit)):
        return "it is approximate, and does not say how close"
    if whole and not unit and abs(printed) >= 10 and 0 < gap < 1:
        return r"it holds if rounded to a whole number; write \approx"
    return ""
