"""What `theorykit confusion` reports of a table: each column of predictions, and their tests."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from types import EllipsisType

import numpy as np

from theorykit import metrics
from theorykit.cli.printers import Printer
from theorykit.cli.reports.confusion import (
    Extras,
    of_many_classes,
    of_two_classes,
    say_holdout,
    say_matrix,
)
from theorykit.cli.reports.folds import SIDES, of_folds, say_folds
from theorykit.cli.reports.quantity import Report, one_cell, p_text, quantity
from theorykit.cli.tables.labels import Labels
from theorykit.errors import LimitError
from theorykit.metrics import ConfusionMatrix, MulticlassMatrix
from theorykit.metrics.comparison.alternatives import Alternative
from theorykit.metrics.exact import Array

MAX_CLASSES = 1000
_EXACT_ROWS = 10_000  # on which two classifiers differ; beyond, the p-value is a float


@dataclass(frozen=True)
class Predictions:
    """True and predicted classes: masks of the class `positive`, or else keys of `classes`."""

    actual: Array
    predicted: Mapping[str, Array]
    weights: Array | None
    positive: str | None = None
    classes: Mapping[int, str] | None = None

    @classmethod
    def of_classes(
        cls, labels: Labels, scale: list[str] | None, weights: Array | None
    ) -> Predictions:
        """Return the true labels, then the predicted ones, with no positive class."""
        actual, *predicted = labels.indices
        if len(classes := labels.in_order(scale)) > MAX_CLASSES:
            raise LimitError(
                f"there are {len(classes)} classes, over the limit of {MAX_CLASSES}; "
                "for a column of scores, give --score and --threshold"
            )
        for cells, indices in zip(labels.columns[1:], predicted, strict=True):
            if not np.isin(indices, actual).any():
                remedy = "for scores, give --score and --threshold"
                raise cells.fault(0, f"no prediction is one of the labels; {remedy}")
        names = [cells.name for cells in labels.columns[1:]]
        return cls(actual, dict(zip(names, predicted, strict=True)), weights, classes=classes)

    def report(self, extras: Extras, folds: Labels | None, alternative: Alternative) -> Report:
        reports = {name: self._measured(name, extras) for name in self.predicted}
        if len(reports) == 1:
            (report,) = reports.values()
        else:
            pairs = combinations(reports, 2)
            report = {
                "classifiers": [{"name": name, **one} for name, one in reports.items()],
                "alternative": alternative,
                "comparisons": [self._comparison(a, b, alternative) for a, b in pairs],
            }
        if folds is not None:
            report["folds"] = of_folds(folds, "accuracy", reports, self._accuracy, alternative)
        return report

    def _measured(self, name: str, extras: Extras) -> Report:
        columns = self.actual, self.predicted[name]
        if self.classes is None:
            matrix = ConfusionMatrix.from_labels(*columns, weights=self.weights)
            return of_two_classes(matrix, self.positive, extras)
        # A class that only another column predicts is no part of this one's report.
        occurring = set(np.unique(columns).tolist())
        kept = {i: text for i, text in self.classes.items() if extras.ordered or i in occurring}
        many = MulticlassMatrix.from_labels(*columns, list(kept), self.weights)
        return of_many_classes(MulticlassMatrix(tuple(kept.values()), many.counts), extras)

    def _accuracy(self, name: str, rows: Array | EllipsisType = ...) -> Fraction:
        right = (self.actual == self.predicted[name])[rows]
        weights = None if self.weights is None else self.weights[rows]
        return ConfusionMatrix.from_labels(right, right, weights=weights).prevalence

    def _comparison(self, a: str, b: str, alternative: Alternative) -> Report:
        report = {"a": a, "b": b, "difference": quantity(self._accuracy(a) - self._accuracy(b))}
        if self.weights is not None:
            return report | dict.fromkeys(("only_a", "only_b", "p_value"))
        columns = self.actual, self.predicted[a], self.predicted[b]
        test = metrics.mcnemar(*columns, alternative=alternative)
        p = test.p_value if test.only_a + test.only_b <= _EXACT_ROWS else test.float_p_value
        return report | {"only_a": test.only_a, "only_b": test.only_b, "p_value": quantity(p)}


def say_report(out: Printer, report: Report, alternative: Alternative) -> None:
    """Print the report of one classifier, of several, or of a test-set size alone."""
    if "measures" in report:
        say_matrix(out, report)
    elif "holdout" in report:
        say_holdout(out, report["holdout"])
    else:
        for one in report["classifiers"]:
            out.say(f"Classifier: {one['name']}")
            say_matrix(out, one)
            out.say()
        out.say(f"Comparison (McNemar's exact test, {SIDES[alternative]}):")
        titles = ["a", "b", "accuracy a - b", "only a right", "only b right", "p"]
        out.table(titles, map(_comparison_row, report["comparisons"]))
        if report["comparisons"][0]["p_value"] is None:
            out.say("McNemar's test needs unweighted rows.")
    if "folds" in report:
        say_folds(out, report["folds"], alternative)


def _comparison_row(pair: Report) -> list[str]:
    named = [pair["a"], pair["b"], one_cell(pair["difference"])]
    if (p := pair["p_value"]) is None:
        return [*named, "-", "-", "-"]
    text = one_cell(p) if p["decimal"] else p_text(0)
    return [*named, str(pair["only_a"]), str(pair["only_b"]), text]
