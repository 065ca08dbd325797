"""A confusion matrix and its measures, as JSON data and as text."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter, methodcaller

from theorykit import catalog
from theorykit.cli.printers import Printer
from theorykit.cli.reports.quantity import (
    Report,
    amount,
    attempt,
    cells_of,
    interval_text,
    level_text,
    one_cell,
    quantity,
    two_cells,
)
from theorykit.errors import UndefinedMetricError
from theorykit.metrics import ConfusionMatrix, MulticlassMatrix, holdout_size
from theorykit.metrics.confusion.measures import MEASURES, RATES
from theorykit.metrics.confusion.multiclass import MEANS, SYMMETRIC, Value
from theorykit.metrics.exact import proportion
from theorykit.metrics.intervals import Method
from theorykit.metrics.named import OF_CLASSES

_PER_CLASS = ("precision", "tpr", "f1", "f_beta")  # the columns in text, and the means
_OF_ORDERED_CLASSES = ("linear_kappa", "quadratic_kappa")


@dataclass(frozen=True)
class Extras:
    """What is reported only on request."""

    beta: str | None
    method: Method | None  # of the intervals
    level: Fraction
    margin: str | None
    expected_error: str | None
    ordered: bool

    def intervals(self, matrix: ConfusionMatrix | MulticlassMatrix, measures: Report) -> Report:
        """Return the interval of each rate among the measures, or None where it is undefined."""
        if self.method is None:
            return {}
        found: Report = {name: None for name in measures if name in RATES}
        for name in found:
            with suppress(UndefinedMetricError):
                found[name] = matrix.interval(name, self.level, self.method)
        return {"level": float(self.level), "method": self.method, "intervals": found}

    def holdout(self, matrix: ConfusionMatrix | MulticlassMatrix | None) -> Report:
        """Return the test-set size for the expected error rate, by default the matrix's."""
        if self.margin is None:
            return {}
        if matrix is not None and self.expected_error is None:
            rate = matrix.error_rate
        else:
            rate = proportion(self.expected_error, "--expected-error")
        size = holdout_size(rate, self.margin, self.level, self.method or "exact")
        asked = {"error_rate": quantity(rate), "margin": self.margin, "level": float(self.level)}
        return {"holdout": {**asked, "size": size}}


def _measures(beta: str | None) -> dict[str, Callable[[ConfusionMatrix], Value]]:
    return {
        name: methodcaller(name, beta) if name == "f_beta" else attrgetter(name)
        for name in MEASURES
        if name != "f_beta" or beta is not None
    }


def _measured(matrix: ConfusionMatrix, extras: Extras) -> Report:
    measures = {name: attempt(measure, matrix) for name, measure in _measures(extras.beta).items()}
    return {**cells_of(matrix), "measures": measures, **extras.intervals(matrix, measures)}


def of_two_classes(matrix: ConfusionMatrix, positive: str | None, extras: Extras) -> Report:
    """Return the counts and every measure."""
    report = {"positive": positive, "beta": extras.beta}
    return report | _measured(matrix, extras) | extras.holdout(matrix)


def of_many_classes(matrix: MulticlassMatrix, extras: Extras) -> Report:
    """Return the matrix, each class against the rest, and the means."""
    averaged = {name: m for name, m in _measures(extras.beta).items() if name in _PER_CLASS}
    overall = [*SYMMETRIC, *(_OF_ORDERED_CLASSES if extras.ordered else ())]
    measures = {name: attempt(OF_CLASSES[name], matrix) for name in overall}
    return {
        "beta": extras.beta,
        "classes": list(matrix.classes),
        "counts": [list(map(amount, row)) for row in matrix.counts],
        "measures": measures,
        **extras.intervals(matrix, measures),
        "one_vs_rest": [_measured(one, extras) for one in matrix.one_vs_rest().values()],
        **{
            mean: {name: attempt(getattr(matrix, mean), m) for name, m in averaged.items()}
            for mean in MEANS
        },
        **extras.holdout(matrix),
    }


def say_matrix(out: Printer, report: Report) -> None:
    """Print either report as tables."""
    if "classes" in report:
        _say_classes(out, report)
    else:
        if report["positive"] is not None:
            out.say(f"Positive class: {report['positive']}\n")
        tp, fn, fp, tn = (f"{cell.upper()} = {report[cell]}" for cell in ("tp", "fn", "fp", "tn"))
        out.table(
            ["", "predicted positive", "predicted negative"],
            [["positive", tp, fn], ["negative", fp, tn]],
        )
    out.say()
    measures = report["measures"]
    titles = ["measure", "exact", "decimal"]
    rows = [[_title(name, report["beta"]), *two_cells(value)] for name, value in measures.items()]
    if "intervals" in report:
        titles.append(level_text(report["level"]))
        for row, name in zip(rows, measures, strict=True):
            row.append(interval_text(report["intervals"].get(name)))
    out.table(titles, rows)
    for reason in (value["undefined"] for value in measures.values() if "undefined" in value):
        out.say(reason)
    if "holdout" in report:
        out.say()
        say_holdout(out, report["holdout"])


def say_holdout(out: Printer, holdout: Report) -> None:
    """Print the test-set size."""
    out.say(
        f"At an error rate of {one_cell(holdout['error_rate'])}, a test set of {holdout['size']} "
        f"keeps the {level_text(holdout['level'])} within {holdout['margin']} of it."
    )


def _title(name: str, beta: str | None) -> str:
    title = catalog.lookup(name).title
    return title + (f" (beta = {beta})" if name == "f_beta" else "")


def _say_classes(out: Printer, report: Report) -> None:
    classes = report["classes"]
    out.table(
        ["true \\ predicted", *classes],
        ([name, *map(str, row)] for name, row in zip(classes, report["counts"], strict=True)),
    )
    out.say()
    columns = [name for name in _PER_CLASS if name in report["macro"]]
    rows = [
        *zip(classes, (one["measures"] for one in report["one_vs_rest"]), strict=True),
        *((f"{mean} mean", report[mean]) for mean in MEANS),
    ]
    out.table(
        ["against the rest", *(_title(name, report["beta"]) for name in columns)],
        ([name, *(one_cell(values[column]) for column in columns)] for name, values in rows),
    )
    if "intervals" in report:
        out.say()
        rates = [name for name in columns if name in RATES]
        out.table(
            [level_text(report["level"]), *(_title(name, None) for name in rates)],
            (
                [name, *(interval_text(one["intervals"][rate]) for rate in rates)]
                for name, one in zip(classes, report["one_vs_rest"], strict=True)
            ),
        )
