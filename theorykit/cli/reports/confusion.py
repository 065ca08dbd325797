"""What `theorykit confusion` reports, as JSON data and as text."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter, methodcaller

import numpy as np

from theorykit import catalog
from theorykit.cli.output import say, say_table
from theorykit.cli.reports.quantity import Report, amount, attempt, cells_of, one_cell, two_cells
from theorykit.cli.tables.cells import Labels
from theorykit.cli.tables.columns import folded
from theorykit.errors import LimitError
from theorykit.metrics import ConfusionMatrix, MulticlassMatrix
from theorykit.metrics.confusion.measures import MEASURES
from theorykit.metrics.confusion.multiclass import SYMMETRIC, Value
from theorykit.metrics.exact import Array

MAX_CLASSES = 1000
_PER_CLASS = ("precision", "tpr", "f1", "f_beta")  # the columns in text, and the means


def _measures(beta: str | None) -> dict[str, Callable[[ConfusionMatrix], Value]]:
    return {
        name: methodcaller(name, beta) if name == "f_beta" else attrgetter(name)
        for name in MEASURES
        if name != "f_beta" or beta is not None
    }


def _measured(matrix: ConfusionMatrix, beta: str | None) -> Report:
    measures = {name: attempt(measure, matrix) for name, measure in _measures(beta).items()}
    return {**cells_of(matrix), "measures": measures}


def of_two_classes(matrix: ConfusionMatrix, positive: str | None, beta: str | None) -> Report:
    """The counts and every measure."""
    return {"version": 1, "positive": positive, "beta": beta, **_measured(matrix, beta)}


def of_many_classes(labels: Labels, weights: Array | None, beta: str | None) -> Report:
    """The matrix, each class against the rest, and the means."""
    actual, predicted = labels.indices
    names = labels.names
    if len(names) > MAX_CLASSES:
        raise LimitError(
            f"there are {len(names)} classes, over the limit of {MAX_CLASSES}; "
            "for a column of scores, give --score and --threshold"
        )
    if not np.isin(predicted, actual).any():
        problem = "no prediction is one of the labels; for scores, give --score and --threshold"
        raise labels.columns[1].fault(0, problem)
    order = sorted(range(len(names)), key=lambda i: _natural(names[i]))
    matrix = MulticlassMatrix.from_labels(actual, predicted, order, weights)
    averaged = {name: measure for name, measure in _measures(beta).items() if name in _PER_CLASS}
    return {
        "version": 1,
        "beta": beta,
        "classes": [names[i] for i in order],
        "counts": [list(map(amount, row)) for row in matrix.counts],
        "measures": {name: attempt(getattr, matrix, name) for name in SYMMETRIC},
        "one_vs_rest": [_measured(one, beta) for one in matrix.one_vs_rest().values()],
        "macro": {name: attempt(matrix.macro, measure) for name, measure in averaged.items()},
        "micro": {name: attempt(matrix.micro, measure) for name, measure in averaged.items()},
    }


def _natural(name: str) -> tuple[int, str]:
    """A key that puts the class 2 before the class 10."""
    return (len(name) if name.isdecimal() else 2**31), folded(name)


def say_report(report: Report) -> None:
    """Print either report as tables."""
    if "classes" in report:
        _say_classes(report)
    else:
        if report["positive"] is not None:
            say(f"Positive class: {report['positive']}\n")
        tp, fn, fp, tn = (f"{cell.upper()} = {report[cell]}" for cell in ("tp", "fn", "fp", "tn"))
        say_table(
            ["", "predicted positive", "predicted negative"],
            [["positive", tp, fn], ["negative", fp, tn]],
        )
    say()
    measures = report["measures"].items()
    say_table(
        ["measure", "exact", "decimal"],
        ([_title(name, report["beta"]), *two_cells(value)] for name, value in measures),
    )
    for reason in (value["undefined"] for _, value in measures if "undefined" in value):
        say(reason)


def _title(name: str, beta: str | None) -> str:
    return catalog.lookup_metric(name).title + (f" (beta = {beta})" if name == "f_beta" else "")


def _say_classes(report: Report) -> None:
    classes = report["classes"]
    say_table(
        ["true \\ predicted", *classes],
        ([name, *map(str, row)] for name, row in zip(classes, report["counts"], strict=True)),
    )
    say()
    columns = [name for name in _PER_CLASS if name in report["macro"]]
    rows = [
        *zip(classes, (one["measures"] for one in report["one_vs_rest"]), strict=True),
        ("macro mean", report["macro"]),
        ("micro mean", report["micro"]),
    ]
    say_table(
        ["against the rest", *(_title(name, report["beta"]) for name in columns)],
        ([name, *(one_cell(values[column]) for column in columns)] for name, values in rows),
    )
