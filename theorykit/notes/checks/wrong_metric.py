"""A formula for a standard metric that is not its definition."""

from __future__ import annotations

from dataclasses import replace

from theorykit import catalog, terms
from theorykit.notes.checks.check import Check
from theorykit.notes.finding import Outcome
from theorykit.notes.reading.entries import Entry, Role, symbols
from theorykit.notes.reading.field import metrics
from theorykit.notes.reading.field.conventions import spoken
from theorykit.notes.reading.field.metrics import metric, strangers
from theorykit.notes.reading.prose.excuses import changes_the_setting
from theorykit.notes.reading.tables import COUNTS
from theorykit.notes.steps.judgement import Judgement, skipped, suspect
from theorykit.notes.steps.mending import mend
from theorykit.notes.steps.step import Step
from theorykit.terms import INTEGERS, Expr, Num, Var, call, children, walk


def on_link(step: Step) -> Judgement | None:
    """Compare a link that is all about metrics and counts with the standard definitions."""
    link = _InCounts(step)
    names, sides = symbols(link.named), children(link.named)
    if step.written.sign == "≈" or len(names) < 2:
        return None  # alone, F_1 may be a force and NPV a present value
    stated = metric(sides[0]) or metric(sides[-1])
    defined = stated or _head(step)
    if step.written.sign not in ("=", ":=") or not defined or not all(map(symbols, sides)):
        is_about_metrics = metrics.meanings(names) and not strangers(names) and not step.arrow
        return link.proof() if is_about_metrics else None
    if others := " and ".join(name for name in strangers(names) if name != "n"):
        reason = f"it does not give {others} in counts; define it in the text"
        return skipped(reason) if stated else None
    if sum(name != "n" for name in names) < 2:
        return None  # precision has other meanings
    return link.compared_with(defined)


def _head(step: Step) -> catalog.Entry | None:
    """Return the metric at the start of a chain of proved equations that leads to this link."""
    head, before = None, step.previous
    while before and before.outcome is Outcome.PROVED and before.written.sign == "=":
        head, before = before.sides[0], before.previous
    return metric(head) if head else None


class _InCounts:
    """A link with its metrics written out. Letters may stand for them, as in "precision P"."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.aliases = [
            entry
            for entry in step.context.of(Role.HYPOTHESIS, Role.DEFINITION)
            if isinstance(entry.head, Var) and entry.head.name in strangers(symbols(step.claim))
            if len(entry.names) > 1 and strangers(symbols(entry.core)) == [entry.head.name]
        ]
        self.named = self.without_aliases(step.claim)

    def without_aliases(self, claim: Expr) -> Expr:
        return terms.replace(claim, {e.head: e.value for e in self.aliases if e.head})

    def counted(self, claim: Expr) -> Expr:
        claim = terms.replace(self.without_aliases(claim), {Var("n"): metrics.TOTAL})
        return self.step.context.directives.unfold(metrics.in_counts(claim))

    def holds(self, claim: Expr, *conditions: Expr) -> Judgement | None:
        extra = [Entry(self.counted(condition), Role.FACT) for condition in conditions]
        return self.step.attempt(self.counted(claim), extra, self.step.context.entries)

    @property
    def basis(self) -> tuple[str, ...]:
        lines = dict.fromkeys(entry.cited_from(self.step.place) for entry in self.aliases)
        return *lines, metrics.DEFINITIONS, *["n is the total count"] * ("n" in symbols(self.named))

    def proof(self) -> Judgement | None:
        found = self.holds(self.named)
        return found and replace(found, basis=(*self.basis, *found.basis))

    def compared_with(self, defined: catalog.Entry) -> Judgement:
        step, statement = self.step, defined.statement
        if found := self.proof():
            return replace(found, reason=f"it agrees with {statement}")
        whole = [Entry(call("in", Var(count), INTEGERS), Role.USUAL) for count in COUNTS]
        if not (model := step.refute(self.counted(self.named), whole, step.context.entries)):
            return skipped(f"the prover could not compare it with {statement}")
        if excuse := self.excuse():
            return skipped(excuse)
        fixes = mend(
            step, lambda claim: step.settle(self.counted(claim), without=step.context.entries)
        )
        reason = f"the standard definition is {statement}; they differ on this confusion matrix"
        return suspect(reason, self.basis, model, [fix for fix in fixes if fix.side == 1])

    def excuse(self) -> str:
        """Return why the formula may be right although it is not the definition, if it may."""
        step, (left, right) = self.step, children(self.named)
        is_led = step.leads_on or step.sentence.before(step.at).strip()
        if metric(left) and metric(right) and (is_led or not step.is_display):
            return "a condition: the two metrics are equal only for some classifiers"
        if changes_the_setting(step.sentence, step.at):
            return "the words before it may make it a special case"
        premises = [premise.claim for premise in step.premises if premise.readings]
        granted = step.context.of(Role.HYPOTHESIS, Role.DEFINITION, Role.HINT, Role.VALUE)
        near = [entry.statement for entry in granted if all(map(metrics.count_named, entry.names))]
        for group in (premises, near):
            if group and self.holds(self.named, *group):
                return f"it holds where {', '.join(map(spoken, group))}, though not always"
        if any(isinstance(part, Num) and 4 < part.value != 100 for part in walk(self.named)):
            return "it holds the numbers of one example, so it is no definition"
        is_per_cent = self.holds(call("=", 100 * left, right)) is not None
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
