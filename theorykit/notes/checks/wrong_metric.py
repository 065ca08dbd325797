"""A formula for a standard metric that is not its definition."""

from __future__ import annotations

from dataclasses import replace

from theorykit import catalog, terms
from theorykit.notes.checks.check import Check
from theorykit.notes.checks.words import changes_the_setting
from theorykit.notes.finding import Outcome
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.fixes import mend
from theorykit.notes.judging.judgement import Cause, Judgement, skipped, suspect
from theorykit.notes.judging.problem import Problem
from theorykit.notes.judging.proving import checked
from theorykit.notes.reading.entries import Entry, Role, spoken, symbols
from theorykit.notes.reading.field import metrics
from theorykit.notes.reading.field.metrics import metric, strangers
from theorykit.notes.reading.tables import COUNTS
from theorykit.terms import INTEGERS, Expr, Num, Var, call, children, walk


def on_link(case: Case) -> Judgement | None:
    """Compare a link that is all about metrics and counts with the standard definitions."""
    link = case.link
    if not metrics.meanings(symbols(link.claim)) and not symbols(link.claim) & set(COUNTS):
        return None
    counted = _InCounts(case)
    names, sides = symbols(counted.named), children(counted.named)
    if link.written.sign == "≈" or len(names) < 2:
        return None  # alone, F_1 may be a force and NPV a present value
    stated = metric(sides[0]) or metric(sides[-1])
    defined = stated or _head(case)
    if link.written.sign not in ("=", ":=") or not defined or not all(map(symbols, sides)):
        is_about_metrics = metrics.meanings(names) and not strangers(names) and not link.arrow
        return counted.checked() if is_about_metrics else None
    if others := " and ".join(name for name in strangers(names) if name != "n"):
        reason = f"it does not give {others} in counts; define it in the text"
        return skipped(Cause.UNKNOWN_NAME, reason) if stated else None
    if sum(name != "n" for name in names) < 2:
        return None  # precision has other meanings
    return counted.compared_with(defined)


def _head(case: Case) -> catalog.Entry | None:
    """Return the metric at the start of a chain of checked equations that leads to this link."""
    head, before = None, case.link.previous
    while before and before.written.sign == "=" and before.readings:
        if not (case.record.outcome(before) or Outcome.SKIPPED).is_checked:
            break
        head, before = before.sides[0], before.previous
    return metric(head) if head else None


class _InCounts:
    """A link with its metrics written out. Letters may stand for them, as in "precision P"."""

    def __init__(self, case: Case) -> None:
        self.case, self.link = case, case.link
        self.aliases = [
            entry
            for entry in self.link.context.of(Role.HYPOTHESIS, Role.DEFINITION)
            if isinstance(entry.head, Var)
            and entry.head.name in strangers(symbols(self.link.claim))
            if len(entry.names) > 1 and strangers(symbols(entry.core)) == [entry.head.name]
        ]
        self.named = self.without_aliases(self.link.claim)

    def without_aliases(self, claim: Expr) -> Expr:
        return terms.replace(claim, {e.head: e.value for e in self.aliases if e.head})

    def counted(self, claim: Expr) -> Expr:
        claim = terms.replace(self.without_aliases(claim), {Var("n"): metrics.TOTAL})
        return self.link.context.directives.unfold(metrics.in_counts(claim))

    def problem(self, claim: Expr, *conditions: Expr) -> Problem:
        extra = [Entry(self.counted(condition), Role.HYPOTHESIS) for condition in conditions]
        return self.case.problem(self.counted(claim), extra, self.link.context.entries)

    @property
    def basis(self) -> tuple[str, ...]:
        lines = dict.fromkeys(entry.cited_from(self.link.place) for entry in self.aliases)
        return *lines, metrics.DEFINITIONS, *["n is the total count"] * ("n" in symbols(self.named))

    def checked(self) -> Judgement | None:
        found = checked(self.case, self.problem(self.named))
        return found and replace(found, basis=(*self.basis, *found.basis))

    def compared_with(self, defined: catalog.Entry) -> Judgement:
        statement = defined.statement
        if found := self.checked():
            return replace(found, reason=f"it agrees with {statement}")
        whole = self.problem(self.named, *(call("in", Var(count), INTEGERS) for count in COUNTS))
        if not (matrix := whole.counterexample()):
            return skipped(Cause.NO_VALUE, f"it could not be compared with {statement}")
        if excuse := self.excuse():
            return skipped(Cause.NEEDS_HYPOTHESIS, excuse)
        fixes = mend(self.link, lambda claim: self.problem(claim).holds, sides=[1])
        reason = f"the standard definition is {statement}; they differ on this confusion matrix"
        return suspect(reason, self.basis, matrix, fixes)

    def excuse(self) -> str:
        """Return why the formula may be right although it is not the definition, if it may."""
        link, (left, right) = self.link, children(self.named)
        is_led = link.leads_on or link.sentence.before(link.at).strip()
        is_equated = metric(right) and (metric(left) or link.previous)
        if is_equated and (is_led or not link.is_display):
            return "a condition: the two metrics are equal only for some classifiers"
        if changes_the_setting(link.sentence, link.at):
            return "the words before it may make it a special case"
        premises = [premise.claim for premise in link.premises if premise.readings]
        granted = link.context.of(Role.HYPOTHESIS, Role.DEFINITION, Role.HINT, Role.VALUE)
        near = [entry.statement for entry in granted if all(map(metrics.count_named, entry.names))]
        for group in (premises, near):
            if group and self.problem(self.named, *group).holds:
                return f"it holds where {', '.join(map(spoken, group))}, though not always"
        if any(isinstance(part, Num) and 4 < part.value != 100 for part in walk(self.named)):
            return "it holds the numbers of one example, so it is no definition"
        is_per_cent = bool(self.problem(call("=", 100 * left, right)).holds)
        return "it is the standard definition, in per cent" * is_per_cent


CHECK = Check(
    code="wrong-metric",
    summary="A formula for a standard metric is not its definition.",
    explanation=(
        "Names such as `TPR`, `Recall_N` and `F_1` stand for the library's definitions, in `TP`, "
        "`FN`, `FP` and `TN`; `n` is their total. The warning gives the right formula, and a "
        "confusion matrix on which the two differ."
    ),
    wrong=r"$$\text{Recall} = \frac{TP}{TP + FP}$$",
    right=r"$$\text{Recall} = \frac{TP}{TP + FN}$$",
    fix="Use the standard formula, or give your own quantity another name.",
    on_link=on_link,
)
