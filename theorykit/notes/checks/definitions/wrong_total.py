"""A density or a mass function that does not total 1.

Its support and the ranges of its parameters are often left unsaid. So it passes if it totals 1 on
any usual support, and one that has parameters is flagged only if a small edit makes it do so.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace as replace_field
from fractions import Fraction
from functools import partial
from itertools import islice, permutations

from theorykit.notes.checks.check import Check
from theorykit.notes.checks.words import introduction
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.fixes import mend
from theorykit.notes.judging.judgement import Judgement, suspect
from theorykit.notes.judging.problem import Problem
from theorykit.notes.reading.entries import Entry, Role, applications, calls, symbols
from theorykit.notes.reading.link import Link
from theorykit.notes.reading.prose.sentences import SLOT
from theorykit.terms import (
    INTEGERS,
    ONE,
    OO,
    PI,
    TRUE,
    ZERO,
    Apply,
    Call,
    Expr,
    Num,
    Var,
    bind,
    call,
    children,
    conjunction,
    number,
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
_MAX_PARAMETERS = 4
_MAX_ENDS = 4  # numbers of the text that are tried as ends of the support
_MAX_MENDED = 3  # supports on which a change is sought


def on_link(case: Case) -> Judgement | None:
    """Flag the definition of a density or a mass function whose total is surely not 1."""
    link = case.link
    if link.written.sign not in ("=", ":=") or link.previous or len(link.readings) > 1:
        return None
    head, lead = link.sides[0], introduction(link.sentence)
    words = (lead + link.sentence.before(link.at))[-160:]
    names = _outcomes(head)
    is_discrete = any(calls(head, "Pr")) or _MASS.search(words) is not None
    if not 0 < len(names) <= 2 - is_discrete or _OTHER.search(lead + link.sentence.text):
        return None
    found = (
        _judged(_Totals(case, names, is_discrete))
        if is_discrete or _DENSITY.search(words)
        else None
    )
    return found and replace_field(found, at=_first_case(link))


def _first_case(link: Link) -> int | None:
    """Return where the first case of a definition by cases starts."""
    cases = (x for x in link.written.sides[1].syntax if x.is_group(r"\begin{cases}") and x.inside)
    return next((item.inside[0].span.start for item in cases), None)


def _outcomes(head: Expr) -> list[str]:
    """Return the variables of `f(x, y | θ)`, or the value in `Pr[X = k]`."""
    match head:
        case Call("Pr", (Call("=", (Var(), Var(name))),)) if name.islower():
            return [name]
        case Call("density", (_, event, _)):
            values = [children(x)[1] for x in calls(event, "=")]
            return [x.name for x in values if isinstance(x, Var)]
        case Apply(name, args, marks) if _HEADS.fullmatch(name) and marks[0] == "(":
            own = args[: len(re.split("[|;]", marks)[0])]
            names = [x.name for x in own if isinstance(x, Var)]
            return names if len(names) == len(own) else []
    return []


def _judged(totals: _Totals) -> Judgement | None:
    link, names, value = totals.case.link, totals.names, totals.case.link.sides[1]
    what = "mass function" if totals.is_discrete else "density"
    if any(calls(value, "if")) and variables(value).isdisjoint(names) and totals.support == TRUE:
        return suspect(f"its cases do not mention {' or '.join(names)}, so it is no {what}")
    is_explicit = all(x.name.startswith("{") for x in applications(value))
    if (
        variables(value).isdisjoint(names)
        or not is_explicit
        or link.typed(link.claim, ()).declarations
    ):
        return None
    parameters = totals.parameters
    if len(parameters) > _MAX_PARAMETERS or any(_only_scales(value, x) for x in parameters):
        return None
    supports = list(totals.supports())
    tried = (totals.problem(value, support).glance for support in supports)
    if any(found.holds or found.why not in ("", "no-value") for found in tried):
        return None  # an integral that diverges has no value, and is not 1
    for support in supports[:_MAX_MENDED] if len(names) == 1 else ():
        problem = totals.problem(value, support)
        if problem.mending([0]):
            fixes = mend(link, partial(totals.is_mended, support=support), sides=[1], limit=120)
            if fixes:
                return suspect(
                    f"it is no {what}: it does not total 1", (), problem.counterexample(), fixes
                )
    whole = totals.problem(value, supports[0])
    is_complete = _has_every_case(value) and "distribution" not in link.sentence.text
    if is_complete and not parameters and whole.holds is False:
        return suspect(f"it is no {what}: it does not total 1", (), whole.counterexample())
    return None


def _only_scales(value: Expr, name: str) -> bool:
    """Return whether a parameter stands once, as a factor, as an unknown constant does."""
    if sum(term == Var(name) for term in walk(value)) != 1:
        return False
    while isinstance(value, Call) and value.op in ("*", "/", "if"):
        value = next(part for part in value.args if name in variables(part))
    return value == Var(name)


def _has_every_case(value: Expr) -> bool:
    last = children(value)[-1] if getattr(value, "op", "") == "if" else None
    return last is not None and (last == ZERO or _has_every_case(last))


class _Totals:
    """Poses the question whether a function of some outcomes totals 1."""

    def __init__(self, case: Case, names: Sequence[str], is_discrete: bool) -> None:
        self.case, self.names, self.is_discrete = case, names, is_discrete
        link = case.link
        self.support = conjunction(x for x in link.trailing if variables(x) & set(names))
        self.said = [
            entry
            for entry in case.given()
            if entry.role in (Role.HYPOTHESIS, Role.DEFINITION, Role.DIRECTIVE)
            if entry.names.isdisjoint(names) and symbols(entry.core) == variables(entry.core)
        ]
        defined = {entry.head.name for entry in self.said if isinstance(entry.head, Var)}
        self.parameters = sorted(variables(link.sides[1]) - set(names) - defined)
        self.said += [Entry(statement, Role.USUAL) for statement in self._usual()]

    def problem(self, value: Expr, support: Call) -> Problem:
        """Return the claim that a function totals 1 on a support. It is 0 outside its cases."""
        total = replace(value, {ONE / ZERO: ZERO})
        total = total if self.support == TRUE else call("if", self.support, total, 0)
        for name in self.names:
            total = bind("sum" if support.op == "range" else "integral", name, support, total)
        return self.case.under(call("=", total, 1), self.said)

    def is_mended(self, claim: Expr, support: Call) -> bool:
        """Return whether an edit of the link keeps its names, and makes it total 1."""
        value = children(claim)[1]
        is_alike = variables(value) == variables(self.case.link.sides[1])
        return is_alike and bool(self.problem(value, support).holds)

    def supports(self) -> Iterator[Call]:
        """Yield the sets on which the law may live, the likeliest first."""
        own = [Var(name) for name in self.parameters]
        counts = [x for x in own if _COUNTS.fullmatch(x.name)]
        sums = [(ZERO, n) for n in counts] + [(ZERO, OO), (ONE, OO), (ZERO, ONE)]
        ends = [*own, *self._numbers()]
        lines: list[tuple[Expr, Expr]] = [
            (-OO, OO),
            (ZERO, OO),
            (ZERO, ONE),
            (ONE, OO),
            (-ONE, ONE),
        ]
        others = [pair for x in ends for pair in ((ZERO, x), (ONE, x), (x, OO), (-x, x))]
        others += [*permutations(ends, 2), *((-a, b) for a, b in permutations(self._numbers(), 2))]
        if not self.is_discrete:
            yield from (Call("interval", pair) for pair in lines)
            yield from (Call("interval", pair) for pair in others if len(self.names) == 1)
        if len(self.names) == 1:  # a mass function may be called a density
            yield from (Call("range", pair) for pair in (*sums, *others * self.is_discrete))

    def _numbers(self) -> list[Expr]:
        """Return the larger numbers of the formula, its sentence and the one before."""
        link = self.case.link
        sentences = (*link.sentence.preceding[-1:], link.sentence)
        formulas = (
            x.maths.latex for s in sentences for x in s.formulas if x is not link.written.formula
        )
        text = " ".join([*(re.sub(SLOT, "", sentence.text) for sentence in sentences), *formulas])
        said = [*map(Fraction, _NUMERAL.findall(text))][::-1]
        written = [x.value for x in walk(link.claim) if isinstance(x, Num) and x.value > 2]
        found = [number(x) for x in dict.fromkeys([*said, *written]) if x not in (0, 1)]
        return [*islice(found, _MAX_ENDS), *[PI, PI / 2, 2 * PI] * (r"\pi" in text)]

    def _usual(self) -> Iterator[Expr]:
        """Yield ranges for the parameters, in which most laws are defined."""
        if {"p", "q"} <= set(self.parameters):
            yield call("=", Var("q"), 1 - Var("p"))
        for x in map(Var, self.parameters):
            if _COUNTS.fullmatch(x.name):
                yield from (call("in", x, INTEGERS), call(">=", x, 3))
            else:
                yield from (call(">", x, 0), call("<", x, 1))


_WORDS = r"A Poisson count with mean $\mu > 0$ has the mass function"
CHECK = Check(
    code="wrong-total",
    summary="A density or a mass function does not total 1.",
    explanation=(
        "The function is summed or integrated numerically, on its stated support and on the usual "
        "ones. It is flagged if no total is 1, and either one small edit makes it so, "
        "or it has no parameters and its cases cover every point."
    ),
    wrong=f"{_WORDS}\n" r"$$f(k) = e^{\mu} \frac{\mu^k}{k!}.$$",
    right=f"{_WORDS}\n" r"$$f(k) = e^{-\mu} \frac{\mu^k}{k!}.$$",
    fix="Check the constant in front, the exponent and the support.",
    on_link=on_link,
)
