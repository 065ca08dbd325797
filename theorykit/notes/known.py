"""Standard metric names in notes, which stand for the library's definitions."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence

from theorykit.catalog import Entry, recognise
from theorykit.formula.plain_printer import to_plain
from theorykit.notes.finding import Judgement, Outcome, skipped
from theorykit.notes.frame import COUNTS, Frame
from theorykit.notes.inference import premises_of
from theorykit.notes.nearby import Nearby
from theorykit.notes.questions import names_in
from theorykit.notes.reading import Item
from theorykit.terms import ZERO, Expr, IsInt, Link, Num, Rel, Var, replace, variables, walk

DEFINITIONS = "the standard definitions of the metrics"

_SPELLED_OUT = re.compile(r"(true|false)_?(positive|negative)s?", re.IGNORECASE)
TOTAL = Var("TP") + Var("FN") + Var("FP") + Var("TN")


def _count(name: str) -> str | None:
    """The count that a name such as `tp` or `TruePositives` stands for."""
    if words := _SPELLED_OUT.fullmatch(name):
        name = words[1][0] + words[2][0]
    return name.upper() if name.upper() in COUNTS else None


def _metric(expr: Expr) -> Entry | None:
    return recognise(expr.name) if isinstance(expr, Var) else None


def meanings(names: Collection[str]) -> Mapping[Expr, Expr]:
    """What the metrics and counts among some names stand for, in `TP`, `FN`, `FP` and `TN`."""
    found: dict[Expr, Expr] = {}
    for name in names:
        if (entry := recognise(name)) and isinstance(entry.formula.tree, Expr):
            found[Var(name)] = entry.formula.tree
        elif (count := _count(name)) and count != name:
            found[Var(name)] = Var(count)
    return found


def strangers(names: Collection[str]) -> list[str]:
    """The names that are neither metrics, nor counts, nor the parameters of those metrics."""
    parameters = {name for formula in meanings(names).values() for name in variables(formula)}
    return sorted(n for n in names if not (recognise(n) or _count(n) or n in parameters))


def in_counts(link: Link, frame: Frame) -> tuple[Link, Frame]:
    """A link and its frame with every metric written out in counts."""
    changes = meanings(names_in((link, *frame.declared)))
    declared = tuple(replace(hypothesis, changes) for hypothesis in frame.declared)
    return replace(link, changes), Frame(declared, frame.conventions)


def _are_counts(links: Sequence[Link]) -> bool:
    return all(map(_count, names_in(links)))


def judge_definition(link: Rel, frame: Frame, nearby: Nearby) -> Judgement | None:
    """Compare an equation with the definition of the metric that is one side of it, if one is."""
    item = nearby.item
    head = _head(item)
    entry = _metric(link.lhs) or _metric(link.rhs) or (head and _metric(head))
    if link.sign != "=" or not entry or not variables(link.lhs) or not variables(link.rhs):
        return None
    if others := [name for name in strangers(variables(link)) if name != "n"]:
        if not (_metric(link.lhs) or _metric(link.rhs)):
            return None
        return skipped(f"it does not give {' and '.join(others)} in counts; add a 'let' directive")
    claim, frame = in_counts(replace(link, {Var("n"): TOTAL}), frame)
    assert isinstance(claim, Rel)
    basis = (DEFINITIONS, *["n is the total count"] * ("n" in variables(link)), *frame.basis(claim))
    if frame.ask(claim).proved:
        return Judgement(Outcome.PROVED, f"it agrees with {entry.statement}", basis)
    matrix = [fact for count in map(Var, COUNTS) for fact in (IsInt(count), Rel(count, ">=", ZERO))]
    answer = frame.ask(claim, *matrix)
    if not answer.refuted:
        return skipped(f"the prover could not compare it with {entry.statement}")
    if _metric(link.lhs) and _metric(link.rhs) and (item.leads_on or not item.display):
        return skipped("a condition: the two metrics are equal only for some classifiers")
    for group in (premises_of(item), *filter(_are_counts, nearby.groups())):
        conditions = [in_counts(condition, frame)[0] for condition in group if condition != link]
        if conditions and frame.ask(claim, *conditions).proved:
            return skipped(f"it holds where {', '.join(map(to_plain, group))}, though not always")
    if any(isinstance(part, Num) and 4 < part.value != 100 for part in walk(link)):
        return skipped("it holds the numbers of one example, so it is no definition")
    if frame.ask(Rel(100 * claim.lhs, "=", claim.rhs)).proved:
        return skipped("it is the standard definition, in per cent")
    reason = f"the standard definition is {entry.statement}; they differ on this confusion matrix"
    return Judgement(Outcome.SUSPECT, reason, basis, answer.point)


def _head(item: Item) -> Expr | None:
    """The first side of a chain of proved equations that ends at this link's left side."""
    head, before = None, item.before
    while before and before.outcome is Outcome.PROVED and before.written.sign == "=":
        assert isinstance(before.written.link, Rel)
        head, before = before.written.link.lhs, before.before
    return head
