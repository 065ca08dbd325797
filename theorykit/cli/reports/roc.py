"""What `theorykit roc` reports, as JSON data and as text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from operator import methodcaller

from theorykit import metrics
from theorykit.cli.output import say, say_columns, say_table
from theorykit.cli.printers import Printer
from theorykit.cli.reports.folds import SIDES, of_folds, say_folds
from theorykit.cli.reports.points import TITLES, Points
from theorykit.cli.reports.quantity import (
    Report,
    amount,
    decimal_text,
    interval_text,
    level_text,
    one_cell,
    p_text,
    quantity,
    two_cells,
)
from theorykit.cli.tables.labels import Labels
from theorykit.cli.tables.numbers import Scores
from theorykit.errors import InputError, UndefinedMetricError
from theorykit.metrics import OperatingPoint, RocCurve
from theorykit.metrics.comparison.alternatives import Alternative
from theorykit.metrics.exact import Array, count, proportion
from theorykit.metrics.ranking.curve import Rule

_EXACT_POINTS = 200  # beyond which an exact average precision is too long to print
_TIES_SHOWN = 10  # in text
_MEASURES = {"average_precision": "average precision", "brier_score": "Brier score"}


@dataclass(frozen=True)
class Criterion:
    """A way to choose a threshold."""

    name: str
    words: str
    choose: Callable[[RocCurve], Sequence[OperatingPoint]]

    @classmethod
    def of(
        cls, costs: tuple[str, str] | None, max_fpr: str | None, min_recall: str | None
    ) -> Criterion:
        if (costs, max_fpr, min_recall).count(None) < 2:
            raise InputError(
                "--costs, --max-fpr and --min-recall each choose the threshold; give one of them"
            )
        if costs is not None:
            fp, fn = (count(cost, "a cost") for cost in costs)
            words = f"least cost, at {costs[0]} for a false positive and {costs[1]} for a miss"
            return cls("cost", words, methodcaller("best_by_cost", fp=fp, fn=fn))
        if max_fpr is not None:
            choose = methodcaller("best_within_fpr", proportion(max_fpr, "--max-fpr"))
            return cls("max_fpr", f"greatest TPR with FPR <= {max_fpr}", choose)
        if min_recall is not None:
            choose = methodcaller("best_within_recall", proportion(min_recall, "--min-recall"))
            return cls("min_recall", f"greatest precision with TPR >= {min_recall}", choose)
        return cls("youden", "greatest Youden's J = TPR - FPR", RocCurve.best_by_youden)


@dataclass(frozen=True)
class Analysis:
    """The columns of a table, and what is asked about them."""

    positive: str
    mask: Array
    scores: Mapping[str, Scores]
    weights: Array | None
    inclusive: bool
    criterion: Criterion
    level: Fraction
    alternative: Alternative
    probabilities: Mapping[str, Array]  # of the columns whose Brier score is wanted
    folds: Labels | None

    @property
    def rule(self) -> Rule:
        return ">=" if self.inclusive else ">"

    @cached_property
    def curves(self) -> dict[str, RocCurve]:
        return {
            name: metrics.roc_curve(self.mask, scores.values, weights=self.weights, rule=self.rule)
            for name, scores in self.scores.items()
        }

    @cached_property
    def chosen(self) -> dict[str, Sequence[OperatingPoint]]:
        return {name: self.criterion.choose(curve) for name, curve in self.curves.items()}

    def report(self, all_points: bool) -> Report:
        """Return the JSON report. Its lists of points are made only when they are printed."""
        everything = next(iter(self.curves.values())).operating_points[-1].matrix
        report = {
            "version": 1,
            "positive": self.positive,
            "rows": len(self.mask),
            "weighted": self.weights is not None,
            "positives": amount(everything.tp),
            "negatives": amount(everything.fp),
            "rule": self.rule,
            "criterion": {"name": self.criterion.name, "description": self.criterion.words},
            "level": float(self.level),
            "alternative": self.alternative,
            "scores": [self._score(name, all_points) for name in self.scores],
            "comparisons": [self._comparison(a, b) for a, b in combinations(self.scores, 2)],
        }
        if self.folds is not None:
            report["folds"] = of_folds(
                self.folds, "auc", self.scores, self._fold_auc, self.alternative
            )
        return report

    def _score(self, name: str, all_points: bool) -> Report:
        curve = self.curves[name]
        report: Report = {
            "name": name,
            "auc": quantity(curve.auc),
            "delong": self._delong(name),
            "average_precision": quantity(
                curve.average_precision(exact=len(curve.points) <= _EXACT_POINTS)
            ),
            "best": self.points(name, self.chosen[name]).as_json(),
            "hull": self.points(name, curve.hull()).as_json(),
        }
        if name in self.probabilities:
            brier = metrics.brier_score(self.mask, self.probabilities[name], weights=self.weights)
            report["brier_score"] = quantity(brier)
        if all_points:
            report["points"] = self.points(name, curve.operating_points).as_json()
        return report

    def points(self, name: str, points: Sequence[OperatingPoint]) -> Points:
        return Points(name, self.scores[name], self.curves[name], points)

    def _fold_auc(self, name: str, rows: Array) -> Fraction:
        weights = None if self.weights is None else self.weights[rows]
        return metrics.auc(self.mask[rows], self.scores[name].values[rows], weights=weights)

    def _delong(self, name: str) -> Report | None:
        if self.weights is not None:
            return None
        try:
            estimate = metrics.delong(self.mask, self.scores[name].values)
        except UndefinedMetricError:
            return None
        return {"variance": quantity(estimate.variance), "interval": estimate.interval(self.level)}

    def _comparison(self, a: str, b: str) -> Report:
        first, second = self.curves[a], self.curves[b]
        report: Report = {
            "a": a,
            "b": b,
            "difference": quantity(first.auc - second.auc),
            "dominant": a if first.dominates(second) else b if second.dominates(first) else None,
            "z": None,
            "p_value": None,
        }
        if self.weights is not None:
            return report
        try:
            test = metrics.compare_auc(
                self.mask,
                self.scores[a].values,
                self.scores[b].values,
                alternative=self.alternative,
            )
            return report | {"z": test.z, "p_value": test.p_value}
        except UndefinedMetricError:
            return report


def say_report(analysis: Analysis, all_points: bool) -> None:
    """Print the report as tables."""
    report = analysis.report(all_points=False)
    counted = "weight of " * report["weighted"]
    say(
        f"{report['rows']} rows; {counted}positives ({report['positive']}): {report['positives']}; "
        f"{counted}negatives: {report['negatives']}\n"
    )
    _say_areas(report)
    rule = f"score {report['rule']} threshold"
    for name, curve in analysis.curves.items() if all_points else ():
        say(f"\nEvery point of {name}, where {rule} is positive:")
        _say_points([analysis.points(name, curve.operating_points)])
    say(f"\nBest threshold ({report['criterion']['description']}), where {rule} is positive:")
    _say_points(analysis.points(name, best[:_TIES_SHOWN]) for name, best in analysis.chosen.items())
    for name, best in analysis.chosen.items():
        if (more := len(best) - _TIES_SHOWN) > 0:
            say(f"{name} has {more} more that tie; --format json lists them.")
    if report["comparisons"]:
        say(f"\nComparison (DeLong's paired test, {SIDES[analysis.alternative]}):")
        say_table(
            ["a", "b", "AUC a - AUC b", "z", "p", "dominant"],
            map(_comparison_row, report["comparisons"]),
        )
    if "folds" in report:
        say_folds(Printer(), report["folds"], analysis.alternative)


def _say_areas(report: Report) -> None:
    measures = {name: title for name, title in _MEASURES.items() if name in report["scores"][0]}
    say_table(
        ["score", "AUC", "decimal", level_text(report["level"]), *measures.values()],
        (
            [
                *(score["name"], *two_cells(score["auc"])),
                interval_text(score["delong"] and score["delong"]["interval"]),
                *(one_cell(score[name]) for name in measures),
            ]
            for score in report["scores"]
        ),
    )
    if report["scores"][0]["delong"] is None:
        say("DeLong's interval and test need unweighted rows, and two of each class.")
    for score in report["scores"]:
        if score["auc"]["decimal"] < 0.5:
            say(f"{score['name']} is below 1/2: check that its higher scores mean positive.")


def _say_points(parts: Iterable[Points]) -> None:
    columns = [[title] for title in TITLES]
    for part in parts:
        for column, cells in zip(columns, part.as_columns(), strict=True):
            column += cells
    say_columns(columns)


def _comparison_row(pair: Report) -> list[str]:
    z, p = "-" if pair["z"] is None else decimal_text(pair["z"]), p_text(pair["p_value"])
    return [pair["a"], pair["b"], one_cell(pair["difference"]), z, p, pair["dominant"] or "neither"]
