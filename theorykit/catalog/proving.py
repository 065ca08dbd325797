"""Proves a claim in which a metric's name means its definition."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields

from theorykit.catalog.entry import Entry
from theorykit.catalog.measures import COUNTS
from theorykit.catalog.names import recognise
from theorykit.formula.formula import Formula
from theorykit.prover import prove as prover
from theorykit.prover.explaining.document import Line, formulas
from theorykit.prover.result import Result
from theorykit.terms import Expr, Rel, Var, as_link, proposition, replace, variables, walk


@dataclass(frozen=True)
class MetricResult(Result):
    """A result whose hypotheses include the standard definitions of the `metrics` named."""

    metrics: tuple[str, ...] = ()

    def _lines(self) -> Iterator[Line]:
        verdict, *rest = super()._lines()
        have = (
            "have their standard definitions" if self.metrics[1:] else "has its standard definition"
        )
        yield from (verdict, Line(("where ", *formulas(map(Var, self.metrics)), f" {have}")), *rest)


def with_definitions(failed: Result, budget: int) -> Result:
    """Return the result of a claim once the metrics that it names have their definitions."""
    formula, hypotheses = failed.claim, failed.given
    names = frozenset[str]().union(*(variables(x.tree) for x in (formula, *hypotheses)))
    metrics = _standard_metrics(names, hypotheses)
    if not metrics:
        return failed
    hypotheses = (*_definitions(metrics, names), *hypotheses)
    result = prover.prove(formula, hypotheses, where_defined=failed.where_defined, budget=budget)
    parts = {field.name: getattr(result, field.name) for field in fields(result)}
    return MetricResult(**parts, metrics=tuple(metrics))


def _standard_metrics(names: frozenset[str], given: tuple[Formula, ...]) -> dict[str, Entry]:
    """Return the metric that each name stands for, where nothing gives it another meaning."""
    metrics = {name: entry for name in sorted(names) if (entry := recognise(name))}
    # Beside `F_2` or `F_n`, `F_1` is a term of a sequence.
    stems = {name.partition("_")[0] for name in names - metrics.keys() if "_" in name}
    defined = {name for formula in given for name in _defined_by(formula)}
    return {
        name: entry
        for name, entry in metrics.items()
        if name not in defined and name.partition("_")[0] not in stems
    }


def _defined_by(hypothesis: Formula) -> Iterator[str]:
    """Yield the metrics that it defines. `TPR = 0.8` and `TPR = TNR` only limit their values."""
    for link in map(as_link, walk(proposition(hypothesis.tree))):
        if isinstance(link, Rel) and link.sign == "=":
            sides = link.lhs, link.rhs
            named = [x.name for x in sides if isinstance(x, Var) and recognise(x.name)]
            if len(named) == 1 and all(map(variables, sides)):
                yield named[0]


def _definitions(metrics: dict[str, Entry], names: frozenset[str]) -> list[Formula]:
    """Return each metric's definition, then where they hold, with counts spelled as the user's."""
    spelled: dict[Expr, Expr] = {
        count: Var(count.name.lower())
        for count in COUNTS
        if count.name not in names and count.name.lower() in names
    }
    definitions = [Rel(Var(name), "=", entry._expression) for name, entry in metrics.items()]
    used = frozenset[str]().union(*map(variables, definitions), map(str.upper, names))
    limits = [x.tree for m in metrics.values() for x in m.hypotheses if variables(x.tree) <= used]
    limits.sort(key=lambda limit: len(variables(limit)) == 1)
    # Each is a sum of counts and a sign, so `FP + TN > 0` and `TN + FP > 0` have the same words.
    distinct = {tuple(sorted(str(Formula(limit)).split())): limit for limit in limits}
    return [Formula(replace(tree, spelled)) for tree in (*definitions, *distinct.values())]
