"""What `theorykit roc` reports, as JSON data and as text."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from operator import methodcaller

from theorykit import metrics
from theorykit.cli.output import say, say_table
from theorykit.cli.reports.quantity import (
    Report,
    amount,
    cells_of,
    decimal_text,
    one_cell,
    quantity,
    two_cells,
)
from theorykit.cli.tables.cells import Scores
from theorykit.errors import InputError, UndefinedMetricError
from theorykit.metrics import OperatingPoint, RocCurve
from theorykit.metrics.exact import Array, count, proportion
from theorykit.metrics.ranking.curve import Rule

_EXACT_POINTS = 200  # past so many, an exact average precision is too long to be worth printing
_TIES_SHOWN = 10  # in text


@dataclass(frozen=True)
class Criterion:
    """A way to choose a threshold."""

    name: str
    words: str
    choose: Callable[[RocCurve], Sequence[OperatingPoint]]

    @classmethod
    def of(cls, costs: tuple[str, str] | None, max_fpr: str | None) -> Criterion:
        if costs is not None and max_fpr is not None:
            raise InputError("--costs and --max-fpr each choose the threshold; give one of them")
        if costs is not None:
            fp, fn = (count(cost, "a cost") for cost in costs)
            words = f"least cost, at {costs[0]} for a false positive and {costs[1]} for a miss"
            return cls("cost", words, methodcaller("best_by_cost", fp=fp, fn=fn))
        if max_fpr is not None:
            choose = methodcaller("best_within_fpr", proportion(max_fpr, "--max-fpr"))
            return cls("max_fpr", f"greatest TPR with FPR <= {max_fpr}", choose)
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

    def report(self, all_points: bool, most_ties: int | None = None) -> Report:
        everything = next(iter(self.curves.values())).operating_points[-1].matrix
        return {
            "version": 1,
            "positive": self.positive,
            "rows": len(self.mask),
            "weighted": self.weights is not None,
            "positives": amount(everything.tp),
            "negatives": amount(everything.fp),
            "rule": self.rule,
            "criterion": {"name": self.criterion.name, "description": self.criterion.words},
            "scores": [self._score(name, all_points, most_ties) for name in self.scores],
            "comparisons": [self._comparison(a, b) for a, b in combinations(self.scores, 2)],
        }

    def _score(self, name: str, all_points: bool, most_ties: int | None) -> Report:
        curve = self.curves[name]
        report = {
            "name": name,
            "auc": quantity(curve.auc),
            "delong": self._delong(name),
            "average_precision": quantity(
                curve.average_precision(exact=len(curve.points) <= _EXACT_POINTS)
            ),
            "best": self._points(name, self.chosen[name][:most_ties]),
            "hull": self._points(name, curve.hull()),
        }
        if all_points:
            report["points"] = self._points(name, curve.operating_points)
        return report

    def _points(self, name: str, points: Sequence[OperatingPoint]) -> list[Report]:
        points = list(points)
        thresholds = self.scores[name].spell([point.threshold for point in points])
        return [
            {
                "threshold": threshold,
                **cells_of(point.matrix),
                "tpr": quantity(point.tpr),
                "fpr": quantity(point.fpr),
            }
            for threshold, point in zip(thresholds, points, strict=True)
        ]

    def _delong(self, name: str) -> Report | None:
        if self.weights is not None:
            return None
        try:
            estimate = metrics.delong(self.mask, self.scores[name].values)
        except UndefinedMetricError:
            return None
        return {"variance": quantity(estimate.variance), "interval": estimate.interval(0.95)}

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
            test = metrics.compare_auc(self.mask, self.scores[a].values, self.scores[b].values)
            return report | {"z": test.z, "p_value": test.p_value}
        except UndefinedMetricError:
            return report


def say_report(analysis: Analysis, all_points: bool) -> None:
    """Print the report as tables."""
    report = analysis.report(all_points, _TIES_SHOWN)
    counted = "weight of " * report["weighted"]
    say(
        f"{report['rows']} rows; {counted}positives ({report['positive']}): {report['positives']}; "
        f"{counted}negatives: {report['negatives']}\n"
    )
    _say_areas(report)
    rule = f"score {report['rule']} threshold"
    for score in report["scores"]:
        if "points" in score:
            say(f"\nEvery point of {score['name']}, where {rule} is positive:")
            _say_points([(score["name"], point) for point in score["points"]])
    say(f"\nBest threshold ({report['criterion']['description']}), where {rule} is positive:")
    _say_points([(s["name"], point) for s in report["scores"] for point in s["best"]])
    for name, best in analysis.chosen.items():
        if (more := len(best) - _TIES_SHOWN) > 0:
            say(f"{name} has {more} more that tie; --format json lists them.")
    if report["comparisons"]:
        say("\nComparison (DeLong's paired test, two-sided):")
        say_table(
            ["a", "b", "AUC a - AUC b", "z", "p", "dominant"],
            map(_comparison_row, report["comparisons"]),
        )


def _say_areas(report: Report) -> None:
    rows = []
    for score in report["scores"]:
        interval = " to ".join(map(decimal_text, (score["delong"] or {}).get("interval", ())))
        precision = one_cell(score["average_precision"])
        rows.append([score["name"], *two_cells(score["auc"]), interval or "-", precision])
    say_table(["score", "AUC", "decimal", "95% interval", "average precision"], rows)
    if report["scores"][0]["delong"] is None:
        say("DeLong's interval and test need unweighted rows, and two of each class.")
    for score in report["scores"]:
        if score["auc"]["decimal"] < 0.5:
            say(f"{score['name']} is below 1/2: check that its higher scores mean positive.")


def _say_points(points: list[tuple[str, Report]]) -> None:
    say_table(
        ["score", "threshold", "TP", "FN", "FP", "TN", "TPR", "FPR"],
        (
            [
                name,
                point["threshold"] or "none",
                *(str(point[cell]) for cell in ("tp", "fn", "fp", "tn")),
                one_cell(point["tpr"]),
                one_cell(point["fpr"]),
            ]
            for name, point in points
        ),
    )


def _comparison_row(pair: Report) -> list[str]:
    z, p = ("-" if pair[key] is None else decimal_text(pair[key]) for key in ("z", "p_value"))
    p = "< 1e-300" if pair["p_value"] == 0 else p
    return [pair["a"], pair["b"], one_cell(pair["difference"]), z, p, pair["dominant"] or "neither"]
