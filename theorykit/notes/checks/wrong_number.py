"""Arithmetic that is false, as it stands or with the values that the text has given."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from theorykit import terms
from theorykit.formula.plain import to_plain
from theorykit.notes.checks.check import Check
from theorykit.notes.finding import Kind, Outcome, spell
from theorykit.notes.oracle import Model
from theorykit.notes.reading.context import defined
from theorykit.notes.reading.entries import Role, cite, restricted_name, symbols
from theorykit.notes.reading.field.metrics import DEFINITIONS, TOTAL, count_named, in_counts, metric
from theorykit.notes.reading.prose.excuses import changes_the_setting, names_a_unit, only_asks
from theorykit.notes.reading.prose.sentences import SLOT
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.tables import Matrix
from theorykit.notes.steps.arithmetic import Arithmetic, is_arithmetic
from theorykit.notes.steps.judgement import Judgement, skipped
from theorykit.notes.steps.step import Step
from theorykit.terms import Expr, Num, Var, number, variables, walk

_NUMERAL = re.compile(r"[0-9]{1,12}(?:\.[0-9]{1,12})?")


def on_link(step: Step) -> Judgement | None:
    """Work out a link that holds only numbers, or that puts numbers in place of names."""
    if is_arithmetic(step.claim):
        found = [
            step.on_reading(_worked_out(step, reading.claim), at)
            for at, reading in enumerate(step.readings)
            if is_arithmetic(reading.claim)
        ]
        best = next((x for x in found if x.outcome is not Outcome.SUSPECT), found[0])
        if best.outcome is not Outcome.SUSPECT:
            return best
        if excused := step.after_a_flag():
            return excused
        if only_asks(step.sentence, step.at) and not step.in_chain:
            return skipped("the text only asks whether it holds", Kind.CONDITION)
        return best if len(found) == len(step.readings) else skipped("it may apply a function")
    is_wanted = step.stance in (Stance.WANTED, Stance.SUFFICIENT) and not step.previous
    if step.arrow in ("⟸", "⟺"):
        return None  # a value that fits says nothing of the way back
    if step.written.sign not in ("=", "≈") or all(map(symbols, step.sides)) or is_wanted:
        return None
    return (
        None
        if step.stance.is_granted and not step.is_asserted
        else _from_table(step) or _from_values(step)
    )


def _worked_out(step: Step, claim: Expr) -> Judgement:
    found = Arithmetic(step, claim).judge()
    return replace(found, basis=(*step.basis((), claim), *found.basis))


def _from_table(step: Step) -> Judgement | None:
    """Compare a metric or a count with the section's last confusion matrix."""
    names, matrices = symbols(step.claim), step.context.matrices
    is_counted = all(count_named(x) or metric(Var(x)) or x == "n" for x in names)
    if not matrices or not is_counted or names == {"n"}:
        return None
    claim = terms.replace(in_counts(step.claim), {Var("n"): TOTAL})

    def judge(matrix: Matrix) -> Judgement | None:
        counted = terms.replace(claim, {Var(x): number(k) for x, k in matrix.counts.items()})
        return Arithmetic(step, counted).judge() if is_arithmetic(counted) else None

    if (found := judge(matrix := matrices[-1])) is None:
        return None
    table = f"the table at {cite(matrix.place, step.place)}"
    basis = (table, *[DEFINITIONS] * any(metric(Var(x)) for x in names), *found.basis)
    if found.outcome is Outcome.PROVED:
        return replace(found, reason=f"it agrees with {table}", basis=basis)
    if found.outcome is not Outcome.SUSPECT:
        return found
    for other in (matrix.swapped(), *matrices[:-1]):
        if (fair := judge(other)) and fair.outcome is Outcome.PROVED:
            return skipped("it holds for the other class, or for an earlier table")
    is_meant = step.is_display or step.is_asserted or step.next
    if not is_meant or changes_the_setting(step.sentence, step.at):
        return None
    counts = {name: str(count) for name, count in matrix.counts.items()}
    reason = found.reason.replace("it is false", f"it does not agree with {table}")
    return replace(found, reason=reason, basis=basis, model=Model(counts))


def _from_values(step: Step) -> Judgement | None:
    """Compare a formula with the numbers that replace its names.

    It is flagged only if a value was just given, and any other is the only one of its name.
    """
    beside = (e for other in step.siblings if other is not step for e in other.entries)
    known = step.context.adding(e for e in beside if e.role is Role.VALUE).of(Role.VALUE)
    used = [entry for entry in known if defined(entry) in variables(step.claim)]
    values = {entry.head: entry.value for entry in used if entry.head}
    claim = terms.replace(step.claim, values)
    if restricted_name(step.claim) or not is_arithmetic(claim):
        return None
    found = Arithmetic(step, claim).judge()
    basis = (*step.basis(used, claim), *found.basis)
    point = dict(sorted((to_plain(name), to_plain(value)) for name, value in values.items()))
    if found.outcome is Outcome.PROVED:
        return replace(found, reason=f"it is right for {spell(point)}", basis=basis)
    is_worked = not any(isinstance(x, Num) for x in step.sides) or (
        step.is_asserted and step.in_chain
    )
    sentences = () if changes_the_setting(step.sentence, step.at) else step.sentence.preceding
    near = (x for x in step.earlier if x.sentence in (*sentences, step.sentence))
    givers = [other for other in near if any(entry in used for entry in other.entries)]
    recent = [entry for other in givers for entry in other.entries if entry in used]
    is_current = recent and all(entry in recent or not entry.is_restated for entry in used)
    if found.outcome is not Outcome.SUSPECT or not is_worked or not is_current:
        return None
    has_units = any(names_a_unit(other.sentence.after(other.at)) for other in givers)
    if has_units or _has_a_newer_value(step, values.values()):
        return None
    reason = found.reason.replace("it is false", f"it is false for {spell(point)}")
    return replace(found, reason=reason, basis=basis, model=Model(point))


def _has_a_newer_value(step: Step, values: Iterable[Expr]) -> bool:
    """Return whether a link has a number from the text before it, which no name was given."""
    sentence, formula = step.sentence, step.written.formula
    texts = [re.sub(SLOT, "", x.text) for x in (*sentence.preceding, sentence)]
    formulas = (f for x in (*sentence.preceding, sentence) for f in x.formulas if f is not formula)
    texts += [f.maths.latex for f in formulas if not f.maths.display]
    said = {Fraction(digits) for text in texts for digits in _NUMERAL.findall(text)}
    figures = next(side for side in step.sides if not symbols(side))
    new = _numbers([figures]) - _numbers([*values, *(x for x in step.sides if x is not figures)])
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
