"""A density or a mass function that does not total 1.

Its support and the ranges of its parameters are often left unsaid. So it passes if it totals 1 on
any usual support, and one that has parameters is flagged only if a small edit makes it do so.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace as replace_field
from functools import partial
from itertools import islice, permutations, product

from theorykit.notes.checks.check import Check
from theorykit.notes.checks.words import introduction
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.fixes import mend
from theorykit.notes.judging.judgement import Counterexample, Judgement, suspect
from theorykit.notes.numerics.floats import NotNumeric, Point, compiled
from theorykit.notes.numerics.totals import area, mass
from theorykit.notes.reading.entries import Role, calls, symbols
from theorykit.notes.reading.link import Link
from theorykit.notes.reading.prose.sentences import SLOT
from theorykit.terms import (
    ONE,
    TRUE,
    ZERO,
    Apply,
    Call,
    Expr,
    Num,
    Var,
    call,
    children,
    conjunction,
    is_scalar,
    replace,
    variables,
    walk,
)

_DENSITY = re.compile(r"densit(?:y|ies)|\bp\.?d\.?f\b|distribution|gaussian")
_MASS = re.compile(r"mass function|\bp\.?m\.?f\b|with probability\W*$")
_OTHER = re.compile(
    r"unnormal|proportional|kernel|derivative|spectral|"
    r"cumulative|distribution function|whether|\bnot\b|improper"
)
_HEADS = re.compile(r"(?:[fgpqPN]|pi|phi|rho|Gam|Exp|Bet)(?:_.*)?")
_COUNTS = re.compile(r"[nmkdrNMK](?:_.*)?|nu")
_NUMERAL = re.compile(r"[0-9]{1,6}(?:\.[0-9]{1,6})?")
_MAX_ENDS = 5
_TOLERANCE = 0.01
_MAX_PARAMETERS = 4
_MAX_EDITS = 200


def on_link(case: Case) -> Judgement | None:
    """Flag the definition of a density or a mass function whose total is surely not 1."""
    link = case.link
    if link.written.sign not in ("=", ":=") or link.previous or len(link.readings) > 1:
        return None
    head, lead = link.sides[0], introduction(link.sentence)
    words = (lead + link.sentence.before(link.at))[-160:]
    names = _outcomes(head)
    is_discrete = isinstance(head, Call) or _MASS.search(words) is not None
    if not 0 < len(names) <= 2 - is_discrete or _OTHER.search(lead + link.sentence.text):
        return None
    if not (is_discrete or _DENSITY.search(words)):
        return None
    with suppress(NotNumeric):
        found = _judged(link, _Totals(case, names, is_discrete))
        return found and replace_field(found, at=_first_case(link))
    return None


def _first_case(link: Link) -> int | None:
    """Return where the first case of a definition by cases starts."""
    cases = (x for x in link.written.sides[1].syntax if x.is_group(r"\begin{cases}") and x.inside)
    return next((item.inside[0].span.start for item in cases), None)


def _outcomes(head: Expr) -> list[str]:
    """Return the variables of `f(x, y | θ)`, or the value in `Pr[X = k]`."""
    match head:
        case Call("Pr", (Call("=", (Var(), Var(name))),)) if name.islower():
            return [name]
        case Apply(name, args, marks) if _HEADS.fullmatch(name) and marks[0] == "(":
            own = args[: len(re.split("[|;]", marks)[0])]
            return (
                [x.name for x in own if isinstance(x, Var)]
                if all(isinstance(x, Var) for x in own)
                else []
            )
    return []


def _judged(link: Link, totals: _Totals) -> Judgement | None:
    value, names = totals.defined(link.sides[1]), totals.names
    what = "mass function" if totals.is_discrete else "density"
    if any(calls(value, "if")) and variables(value).isdisjoint(names) and totals.support == TRUE:
        return suspect(f"its cases do not mention {' or '.join(names)}, so it is no {what}")
    parameters = variables(value) - set(names)
    if variables(value).isdisjoint(names) or any(_only_scales(value, x) for x in parameters):
        return None
    points = totals.points(value)
    if len(names) == 1 and any(totals.is_mass(value, point) for point in points):
        return None
    if not points or any(totals.is_one(value, [point]) for point in points):
        return None
    is_complete = (
        not parameters
        and _has_every_case(link.sides[1])
        and isinstance(link.sides[0], Apply)
        and "distribution" not in link.sentence.text
    )
    total = totals.total(value, points[0], -math.inf, math.inf)
    fixes = (
        []
        if len(names) > 1
        else mend(link, partial(_is_mended, link, totals, points), limit=_MAX_EDITS)
    )
    if not fixes and not (is_complete and math.isfinite(total)):
        return None
    said = f"it totals about {total:.3g}" if math.isfinite(total) else ""
    model = (
        Counterexample({name: f"{x:g}" for name, x in points[0].items()}, said) if said else None
    )
    return suspect(f"it is no {what}: it does not total 1", (), model, fixes)


def _is_mended(link: Link, totals: _Totals, points: Sequence[Point], claim: Expr) -> bool:
    head, value = children(claim)
    with suppress(NotNumeric):
        value = totals.defined(value)
        is_alike = head == link.sides[0] and variables(value) == {*points[0], *totals.names}
        return is_alike and totals.is_one(value, points)
    return False


def _only_scales(value: Expr, name: str) -> bool:
    """Return whether a parameter stands once, as a factor, as an unknown constant does."""
    if sum(term == Var(name) for term in walk(value)) != 1:
        return False
    while isinstance(value, Call) and value.op in ("*", "/", "if"):
        value = next(part for part in value.args if name in variables(part))
    return value == Var(name)


def _has_every_case(value: Expr) -> bool:
    return (
        isinstance(value, Call)
        and value.op == "if"
        and (value.args[2] == ZERO or _has_every_case(value.args[2]))
    )


class _Totals:
    """Totals functions of some outcomes, under what a step's context says of them."""

    def __init__(self, case: Case, names: Sequence[str], is_discrete: bool) -> None:
        link = case.link
        self.names, self.is_discrete = names, is_discrete
        #: The larger numbers in the formula, at which its support may end.
        self.numbers = {float(x.value) for x in walk(link.claim) if isinstance(x, Num)} - {0, 1, 2}
        #: The numbers in the rest of the sentence, which may give its support.
        self.ends = _ends(link)
        given = case.given()
        self.definitions: dict[Expr, Expr] = {
            entry.head: children(entry.core)[1]
            for entry in given
            if entry.role is Role.DEFINITION
            and isinstance(entry.head, Var)
            and is_scalar(children(entry.core)[1])
            if variables(entry.core).isdisjoint(names)
        }
        if {"p", "q"} <= variables(link.sides[1]) - set(names) and Var("p") not in self.definitions:
            self.definitions.setdefault(Var("q"), 1 - Var("p"))
        self.said = [
            self.defined(e.statement)
            for e in given
            if e.role is not Role.FACT and _is_numeric(e.statement)
        ]
        self.support = conjunction(x for x in link.trailing if variables(x) & set(names))

    def defined(self, term: Expr) -> Expr:
        """Return a term with its defined names spelled out, and 0 where no case applies."""
        return replace(replace(term, {**self.definitions, ONE / ZERO: ZERO}), self.definitions)

    def points(self, value: Expr) -> list[Point]:
        """Return up to two settings of the parameters that meet what is said of them."""
        compiled(value)
        parameters = sorted(variables(value) - set(self.names))
        if len(parameters) > _MAX_PARAMETERS:
            raise NotNumeric
        is_met = compiled(conjunction(x for x in self.said if variables(x) <= set(parameters)))
        is_whole = [bool(_COUNTS.fullmatch(name)) for name in parameters]
        choices = [
            (5.0 + k, 3.0 + k, 9.0 + k)
            if whole
            else (0.3 + k / 7, 0.45 + k / 11, 2.3 + k / 3, 3.0 + k)
            for k, whole in enumerate(is_whole)
        ]
        diagonal = [tuple(options[k] for options in choices) for k in range(2)]
        settings = (
            dict(zip(parameters, x, strict=True))
            for x in dict.fromkeys([*diagonal, *product(*choices)])
        )
        return list(islice((point for point in settings if is_met(point) == 1), 2))

    def total(self, value: Expr, point: Point, lo: float, hi: float) -> float:
        """Return the total between two ends, within the stated support if that can be tested."""
        if variables(self.support) <= {*point, *self.names}:
            value = call("if", self.support, value, 0) if self.support != TRUE else value
        if self.is_discrete:
            return mass(value, self.names[0], point, lo, hi)
        return area(value, self.names, point, lo, hi)

    def is_mass(self, value: Expr, point: Point) -> bool:
        """Return whether a function totals 1 over integers, although it may be called a density."""
        totals = (mass(value, self.names[0], point, lo, hi) for lo, hi in self.supports(point))
        return any(abs(total - 1) < _TOLERANCE / 100 for total in totals)

    def is_one(self, value: Expr, points: Sequence[Point]) -> bool:
        """Return whether there is one usual support on which a function totals 1 at each point."""
        supports = zip(*(self.supports(point) for point in points), strict=True)
        return any(
            all(
                abs(self.total(value, point, *ends) - 1) < _TOLERANCE
                for point, ends in zip(points, support, strict=True)
            )
            for support in islice(supports, None if len(self.names) == 1 else 3)
            if all(lo < hi for lo, hi in support)
        )

    def supports(self, point: Point) -> Iterator[tuple[float, float]]:
        """Yield the intervals on which laws usually live."""
        yield from ((-math.inf, math.inf), (0, math.inf), (0, 1), (1, math.inf), (-1, 1))
        for x in (*point.values(), *self.numbers, *self.ends):
            yield from ((0, x), (1, x), (x, math.inf), (-x, x))
        yield from permutations([*point.values(), *self.ends], 2)


def _ends(link: Link) -> list[float]:
    """Return the numbers of a link's sentence and of the one before, with either sign."""
    sentences = (*link.sentence.preceding[-1:], link.sentence)
    formulas = (
        x for sentence in sentences for x in sentence.formulas if x is not link.written.formula
    )
    texts = [*(re.sub(SLOT, "", x.text) for x in sentences), *(x.maths.latex for x in formulas)]
    said = dict.fromkeys(float(x) for text in texts for x in _NUMERAL.findall(text))
    said |= dict.fromkeys(
        [math.pi, math.pi / 2, 2 * math.pi] * any("\\pi" in text for text in texts)
    )
    return [sign * x for x in list(said)[-_MAX_ENDS:] for sign in (1, -1)]


def _is_numeric(statement: Expr) -> bool:
    with suppress(NotNumeric):
        return bool(compiled(statement)) and symbols(statement) == variables(statement)
    return False


_WORDS = r"A Poisson count with mean $\mu > 0$ has the mass function"
CHECK = Check(
    code="wrong-total",
    summary="A density or a mass function does not total 1.",
    explanation=(
        "The function is summed or integrated numerically, on its stated support and on the usual "
        "ones. It is flagged if no total is within 1% of 1, and either one small edit makes it so, "
        "or it has no parameters and its cases cover every point."
    ),
    wrong=f"{_WORDS}\n" r"$$f(k) = e^{\mu} \frac{\mu^k}{k!}.$$",
    right=f"{_WORDS}\n" r"$$f(k) = e^{-\mu} \frac{\mu^k}{k!}.$$",
    fix="Check the constant in front, the exponent and the support.",
    on_link=on_link,
)
