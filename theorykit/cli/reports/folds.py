"""A metric on each fold of out-of-fold predictions, and the corrected t test of each pair."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import combinations

import numpy as np

from theorykit import metrics
from theorykit.cli.printers import Printer
from theorykit.cli.reports.quantity import Report, decimal_text, one_cell, p_text, quantity
from theorykit.cli.tables.labels import Labels
from theorykit.errors import InputError, LimitError, UndefinedMetricError
from theorykit.metrics.comparison.alternatives import Alternative
from theorykit.metrics.exact import Array, shown

MAX_FOLDS = 1000
#: What a p-value is evidence for, in words.
SIDES = {"two-sided": "two-sided", "greater": "one-sided, a > b", "less": "one-sided, a < b"}


def of_folds(
    folds: Labels,
    metric: str,
    names: Iterable[str],
    measure: Callable[[str, Array], Fraction],
    alternative: Alternative,
) -> Report:
    """Return the report on folds. `measure(name, rows)` is a column's metric on one fold."""
    (indices,), order, column = folds.indices, folds.in_order(None), folds.columns[0].name
    if len(order) < 2:
        raise InputError(f"the column {column!r} has one value; give each row's test fold")
    if len(order) > MAX_FOLDS:
        raise LimitError(f"the column {column!r} has {len(order)} folds; the limit is {MAX_FOLDS}")

    def validate(name: str) -> metrics.CrossValidation:
        def on_fold(_X: Array, _y: Array, test: Array, _y_test: Array) -> Fraction:
            try:
                return measure(name, test)
            except UndefinedMetricError as error:
                raise InputError(f"in fold {shown(order[indices[test[0]]])}, {error}") from None

        rows = np.arange(len(indices))
        cv = ((indices != i, indices == i) for i in order)
        return metrics.score_folds(on_fold, rows, rows, cv=cv)

    results = {name: validate(name) for name in names}
    return {
        "metric": metric,
        "names": list(order.values()),
        "results": [
            {
                "name": name,
                "values": list(map(quantity, result._sample())),
                "mean": quantity(result.mean),
                "standard_deviation": quantity(result.standard_deviation),
            }
            for name, result in results.items()
        ],
        "comparisons": [
            {"a": a, "b": b}
            | _tested(metrics.compare_folds(results[a], results[b], alternative=alternative))
            for a, b in combinations(results, 2)
        ],
    }


def _tested(test: metrics.FoldComparison) -> Report:
    report = {"difference": quantity(test.difference), "t": None, "p_value": None}
    try:
        return report | {"t": test.t, "p_value": test.p_value}
    except UndefinedMetricError:
        return report


def say_folds(out: Printer, report: Report, alternative: Alternative) -> None:
    """Print the report as tables."""
    results, metric = report["results"], report["metric"].replace("auc", "AUC")
    out.say(f"\n{metric[0].upper()}{metric[1:]} on each fold:")
    rows = [
        *([name, *(r["values"][i] for r in results)] for i, name in enumerate(report["names"])),
        ["mean", *(r["mean"] for r in results)],
        ["standard deviation", *(r["standard_deviation"] for r in results)],
    ]
    out.table(
        ["fold", *(r["name"] for r in results)],
        ([title, *map(one_cell, values)] for title, *values in rows),
    )
    if report["comparisons"]:
        out.say(f"\nComparison over folds (corrected t test, {SIDES[alternative]}):")
        out.table(
            ["a", "b", "mean a - mean b", "t", "p"],
            (
                [
                    *(pair["a"], pair["b"], one_cell(pair["difference"])),
                    "-" if pair["t"] is None else decimal_text(pair["t"]),
                    p_text(pair["p_value"]),
                ]
                for pair in report["comparisons"]
            ),
        )
