"""A point that is said to minimise or maximise something, and does not."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from dataclasses import replace as replace_field

from theorykit.errors import InputError
from theorykit.formula.latex.syntax import texts
from theorykit.notes.checks.check import Check
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.fixes import mend
from theorykit.notes.judging.judgement import Judgement, suspect
from theorykit.notes.judging.problem import Problem
from theorykit.notes.judging.proving import checked
from theorykit.notes.reading.entries import Role, binders, symbols
from theorykit.notes.reading.link import Link
from theorykit.terms import (
    Apply,
    Call,
    Expr,
    Var,
    bind,
    call,
    children,
    is_scalar,
    replace,
    variables,
)

_EXTREME = re.compile(
    r"\b(?P<kind>min|max)(?:imi[sz](?:ed|er|ing)|imum|imal)\b"
    r"(?![- ](?:likelihood|a post|margin|entropy))"
    r"(?:(?!\b(?:so|hence|then|which|where|if|and)\b).){0,80}"
    r"\b(?:at|by|when|for|is|gives|yields|choosing|taking|setting|get|find)\s*:?\s*$"
)
_PURPOSE = re.compile(r"[ ,]*(?:to|which|so as to) (?P<kind>min|max)imi[sz]e")
_OPTIMAL = re.compile(r"\boptim(?:al|um|i[sz]ing)\b[^,]{0,40}\b(?:is|at|gives|yields)\s*$")
_MAX_EDITS = 20
_LOOSE = re.compile(
    r"suppos|assum|approximat|roughly|nearly|almost|about|up to|"
    r"order|integer|subject to|constrain|\bnot\b"
)


def on_written(case: Case) -> Judgement | None:
    """Flag a negative second derivative that is said to show a minimum, or the like."""
    link = case.link
    written, words = link.written, link.sentence.text
    kinds = set(re.findall(r"\b(min|max)im(?:um|a|i[sz]er)\b", words))
    if len(kinds) != 1 or len(written.sides) != 2 or texts(written.sides[1].syntax) != ["0"]:
        return None
    left, (kind,) = written.sides[0].syntax, kinds
    is_named = not left and "second derivative" in link.sentence.words[link.at]
    is_primed = len(left) == 2 and left[0].marks == "_prime_prime"
    if not (is_named or is_primed) or written.sign != {"min": "<", "max": ">"}[kind]:
        return None
    if _LOOSE.search(words) or re.search(
        r"\b(?:no|end|ends|boundary|contradict\w*)\b|endpoint", words
    ):
        return None
    return suspect(f"at a {kind}imum, the second derivative has the other sign")


def on_link(case: Case) -> Judgement | None:
    """Judge `x = a` after words such as "is minimised at"."""
    link = case.link
    kind = _kind(link)
    if not kind or link.written.sign not in ("=", ":=") or _LOOSE.search(link.sentence.text):
        return None
    name, point = link.sides
    if link.previous or not isinstance(name, Var) or not is_scalar(point):
        return None
    variable = Var(re.sub("_(?:star|opt|min|max|hat)$", "", name.name))
    named = list(_objectives_named(link, variable))
    extremes = [
        _Extreme(case, objective, variable, kind)
        for objective in named or _objectives_before(link, variable)
    ]
    if not extremes or variable.name in symbols(point):
        return None
    for extreme in extremes:
        if extreme.is_stationary(link.claim):
            found = checked(case, extreme.problem(extreme.is_best(point)))
            is_checked = found and found.outcome.is_checked
            return (
                replace_field(found, reason=f"it is where the {kind}imum is")
                if found and is_checked
                else None
            )
    extreme = extremes[0]
    flat = extreme.problem(extreme.is_flat(point))
    if flat.holds is not False or flat.unmet:
        return None
    best = extreme.problem(extreme.is_best(point))
    better = best.counterexample() if best.holds is False else None
    fixes = mend(link, extreme.is_stationary, limit=_MAX_EDITS)
    if not better and not (fixes and symbols(point)):
        return None
    # A bare number may be an end of a range that was not read, and an unnamed function a guess.
    if sum(map(bool, (fixes, named, symbols(point)))) < 2:
        return None
    reason = f"it is not where the {extreme.kind}imum is: the derivative is not 0 there"
    return suspect(reason, (), better or flat.counterexample(), fixes)


def _kind(link: Link) -> str | None:
    """Return "min" or "max", if the words say that a link's point is where that is reached."""
    before, after = link.sentence.before(link.at), link.sentence.after(link.at)
    if said := _EXTREME.search(before) or _PURPOSE.match(after):
        return said["kind"]
    if _OPTIMAL.search(before) and link.earlier:  # the best upper bound is the least
        return {"<": "min", ">": "max"}.get(link.earlier[-1].written.sign[:1])
    return None


@dataclass(frozen=True)
class _Extreme:
    """The least ("min") or the greatest ("max") value of a term in one variable."""

    case: Case
    objective: Expr
    variable: Var
    kind: str

    def problem(self, claim: Expr) -> Problem:
        """Return a claim without the earlier values of the variable, which here is free."""
        stated = self.case.link.context.of(Role.DEFINITION, Role.FACT)
        return self.case.problem(claim, without=[e for e in stated if e.head == self.variable])

    def is_flat(self, point: Expr) -> Expr:
        """Return the statement that the derivative is 0 at a point."""
        return call("=", bind("diff", self.variable.name, point, self.objective), 0)

    def is_best(self, point: Expr) -> Expr:
        """Return the statement that no other point does better."""
        there = replace(self.objective, {self.variable: point})
        return call("<=" if self.kind == "min" else ">=", there, self.objective)

    def is_stationary(self, claim: Expr) -> bool:
        """Return whether the derivative is 0 at the point that an equation names."""
        name, point = children(claim)
        is_alike = name == self.case.link.sides[0]
        return (
            is_alike
            and self.problem(self.is_flat(point)).glance.why in ("", "trivial")
            and self.problem(self.is_flat(point)).holds is not False
        )


def _objectives_named(link: Link, variable: Var) -> Iterator[Expr]:
    """Yield the terms in the variable that the sentence holds before the link, the last first."""
    for formula in reversed(link.sentence.formulas[: link.at]):
        for clause in formula.clauses[-1:]:
            with suppress(InputError):
                if any(item.marks.startswith("_prime") for item in clause.sides[0].syntax[:1]):
                    continue  # a slope is 0 where its function is greatest
                term = link.resolved(clause.sides[-1].term(link.context.environment))
                is_defined = isinstance(term, Apply) and link.context.definition(term.name)
                if (
                    variable.name in variables(term)
                    and term != variable
                    and (is_scalar(term) or is_defined)
                ):
                    yield term


def _objectives_before(link: Link, variable: Var) -> Iterator[Expr]:
    """Yield the side on which the link before ended, if it holds the variable and is no slope."""
    for earlier in link.earlier[-1:]:
        is_slope = any(any(binders(x.claim, "diff")) for x in earlier.siblings if x.readings)
        side = earlier.sides[-1] if earlier.readings and not is_slope else None
        if isinstance(side, Call) and is_scalar(side) and variable.name in variables(side):
            yield side


_WORDS = r"The function $-\lambda t + \lambda^2 \sigma^2/2$ of $\lambda$ is minimised at"
CHECK = Check(
    code="wrong-extreme",
    summary="A minimum or a maximum is not where the text says that it is.",
    explanation=(
        'After words such as "is minimised at", the point is put into the function that the '
        "sentence names, or else into the bound just before it. It is flagged if the derivative is "
        "not 0 there, and another point does better or one edit mends it. "
        "So is a second derivative of the wrong sign."
    ),
    wrong=rf"{_WORDS} $\lambda = t/\sigma$.",
    right=rf"{_WORDS} $\lambda = t/\sigma^2$.",
    fix="Set the derivative to 0 and solve again.",
    on_written=on_written,
    on_link=on_link,
)
