"""Arithmetic that is false, as it stands or with the values that the text has given."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from theorykit import terms
from theorykit.formula.plain import to_plain
from theorykit.notes.checks.check import Check
from theorykit.notes.checks.words import changes_the_setting, names_a_unit
from theorykit.notes.checks.wrong_number.arithmetic import Arithmetic, is_arithmetic
from theorykit.notes.finding import Outcome, spell
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import Cause, Counterexample, Judgement, proved, skipped
from theorykit.notes.judging.readings import on_reading
from theorykit.notes.reading.entries import Role, cite, defined, restricted_name, spoken, symbols
from theorykit.notes.reading.field.metrics import DEFINITIONS, TOTAL, count_named, in_counts, metric
from theorykit.notes.reading.link import Link
from theorykit.notes.reading.prose.sentences import SLOT
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.tables import Matrix
from theorykit.terms import Expr, Num, Var, number, variables, walk

_NUMERAL = re.compile(r"[0-9]{1,12}(?:\.[0-9]{1,12})?")


def on_link(case: Case) -> Judgement | None:
    """Work out a link that holds only numbers, or that puts numbers in place of names."""
    link = case.link
    if is_arithmetic(link.claim):
        found = [
            on_reading(case, _worked_out(case, reading.claim), at)
            for at, reading in enumerate(link.readings)
            if is_arithmetic(reading.claim)
        ]
        best = next((x for x in found if x.outcome is not Outcome.SUSPECT), found[0])
        if best.outcome is Outcome.SUSPECT and len(found) < len(link.readings):
            return skipped(Cause.AMBIGUOUS, "it may apply a function")
        return best
    is_wanted = link.stance in (Stance.WANTED, Stance.SUFFICIENT) and not link.previous
    if link.arrow in ("⟸", "⟺"):
        return None  # a value that fits says nothing of the way back
    if link.written.sign not in ("=", "≈") or all(map(symbols, link.sides)) or is_wanted:
        return None
    return (
        None
        if link.stance.is_granted and not link.is_asserted
        else _from_table(case) or _from_values(case)
    )


def _worked_out(case: Case, claim: Expr) -> Judgement:
    link = case.link
    found = Arithmetic(case, claim).judge()
    return replace(found, basis=(*link.basis((), claim), *found.basis))


def _from_table(case: Case) -> Judgement | None:
    """Compare a metric or a count with the section's last confusion matrix."""
    link = case.link
    names, matrices = symbols(link.claim), link.context.matrices
    is_counted = all(count_named(x) or metric(Var(x)) or x == "n" for x in names)
    if not matrices or not is_counted or names == {"n"}:
        return None
    claim = terms.replace(in_counts(link.claim), {Var("n"): TOTAL})

    def judge(matrix: Matrix) -> Judgement | None:
        counted = terms.replace(claim, {Var(x): number(k) for x, k in matrix.counts.items()})
        return Arithmetic(case, counted).judge() if is_arithmetic(counted) else None

    if (found := judge(matrix := matrices[-1])) is None:
        return None
    table = f"the table at {cite(matrix.place, link.place)}"
    basis = (table, *[DEFINITIONS] * any(metric(Var(x)) for x in names), *found.basis)
    if found.outcome is Outcome.PROVED:
        return replace(found, reason=f"it agrees with {table}", basis=basis)
    if found.outcome is not Outcome.SUSPECT:
        return found
    for other in (matrix.swapped(), *matrices[:-1]):
        if (fair := judge(other)) and fair.outcome is Outcome.PROVED:
            return skipped(Cause.AMBIGUOUS, "it holds for the other class, or for an earlier table")
    is_meant = link.is_display or link.is_asserted or link.next
    if not is_meant or changes_the_setting(link.sentence, link.at):
        return None
    counts = {name: str(count) for name, count in matrix.counts.items()}
    reason = found.reason.replace("it is false", f"it does not agree with {table}")
    return replace(found, reason=reason, basis=basis, counterexample=Counterexample(counts))


def _from_values(case: Case) -> Judgement | None:
    """Compare a formula with the numbers that replace its names.

    It is flagged only if a value was just given, and any other is the only one of its name.
    """
    link = case.link
    beside = (e for other in link.siblings if other is not link for e in other.entries)
    known = link.context.adding(e for e in beside if e.role is Role.VALUE).of(Role.VALUE)
    known = [entry for entry in known if entry not in case.record.flagged]
    used = [entry for entry in known if defined(entry) in variables(link.claim)]
    values = {entry.head: entry.value for entry in used if entry.head}
    claim = terms.replace(link.claim, values)
    if restricted_name(link.claim) or not is_arithmetic(claim):
        return None
    found = Arithmetic(case, claim).judge()
    basis = (*link.basis(used, claim), *found.basis)
    point = dict(sorted((to_plain(name), to_plain(value)) for name, value in values.items()))
    if found.outcome is Outcome.PROVED:
        unsure = (entry for entry in used if entry.doubt or not link.context.is_sure(entry))
        lapsed = (f"{spoken(e.core)} ({e.cited_from(link.place)}) still holds" for e in unsure)
        return proved(f"it is right for {spell(point)}", basis, lapsed)
    is_worked = not any(isinstance(x, Num) for x in link.sides) or (
        link.is_asserted and link.in_chain
    )
    sentences = () if changes_the_setting(link.sentence, link.at) else link.sentence.preceding
    near = (x for x in link.earlier if x.sentence in (*sentences, link.sentence))
    givers = [other for other in near if any(entry in used for entry in other.entries)]
    recent = [entry for other in givers for entry in other.entries if entry in used]
    is_current = recent and all(entry in recent or not entry.is_restated for entry in used)
    if found.outcome is not Outcome.SUSPECT or not is_worked or not is_current:
        return None
    has_units = any(names_a_unit(other.sentence.after(other.at)) for other in givers)
    if has_units or _has_a_newer_value(link, values.values()):
        return None
    reason = found.reason.replace("it is false", f"it is false for {spell(point)}")
    return replace(found, reason=reason, basis=basis, counterexample=Counterexample(point))


def _has_a_newer_value(link: Link, values: Iterable[Expr]) -> bool:
    """Return whether a link has a number from the text before it, which no name was given."""
    sentence, formula = link.sentence, link.written.formula
    texts = [re.sub(SLOT, "", x.text) for x in (*sentence.preceding, sentence)]
    formulas = (f for x in (*sentence.preceding, sentence) for f in x.formulas if f is not formula)
    texts += [f.maths.latex for f in formulas if not f.maths.display]
    said = {Fraction(digits) for text in texts for digits in _NUMERAL.findall(text)}
    figures = next(side for side in link.sides if not symbols(side))
    new = _numbers([figures]) - _numbers([*values, *(x for x in link.sides if x is not figures)])
    return not said.isdisjoint(new - {0, 1, 2})


def _numbers(parts: Iterable[Expr]) -> set[Fraction]:
    return {x.value for part in parts for x in walk(part) if isinstance(x, Num)}


CHECK = Check(
    code="wrong-number",
    summary="A number is not what its formula, its table or the values given make it.",
    explanation=(
        "Arithmetic is worked out exactly, and a decimal is compared at its printed precision. "
        "Where a link puts numbers in place of names, the values come from the text before it, "
        "and the counts from the section's last confusion matrix."
    ),
    wrong=r"With $\delta = 0.05$ and $n = 200$, $$\frac{\ln(2/\delta)}{2n} = \frac{\ln 40}{200}.$$",
    right=r"With $\delta = 0.05$ and $n = 200$, $$\frac{\ln(2/\delta)}{2n} = \frac{\ln 40}{400}.$$",
    fix="Correct the number, or state the value that was meant.",
    on_link=on_link,
)
