"""`theorykit roc`: the ROC analysis of one or more columns of scores."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from theorykit.cli.output import Format, FormatOption, say_json
from theorykit.cli.tables.options import (
    DecimalOption,
    InclusiveOption,
    PositiveOption,
    WeightOption,
)

app = typer.Typer()


@app.command()
def roc(
    file: Annotated[Path, typer.Argument(help="A CSV or similar table, or - for standard input.")],
    label: Annotated[str, typer.Option(metavar="COLUMN", help="The column of true classes.")],
    score: Annotated[
        list[str],
        typer.Option(
            metavar="COLUMN", help="A column of scores, higher for positive. Repeat to compare."
        ),
    ],
    positive: PositiveOption = None,
    weight: WeightOption = None,
    inclusive: InclusiveOption = False,
    costs: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="FP FN", help="Choose the threshold by the cost of each error."),
    ] = None,
    max_fpr: Annotated[
        str | None,
        typer.Option(metavar="RATE", help="Choose the threshold by TPR, within this FPR."),
    ] = None,
    points: Annotated[bool, typer.Option("--points", help="List every point.")] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="IMAGE", help="Draw to this .svg, .png or .pdf file.")
    ] = None,
    decimal: DecimalOption = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Exact AUC, the best threshold, and comparisons of classifiers, from a table of scores."""
    from theorykit.cli.reports import roc as roc_report
    from theorykit.cli.tables import cells
    from theorykit.cli.tables.columns import read_columns
    from theorykit.publish.plots import figure

    criterion = roc_report.Criterion.of(costs, max_fpr)
    if plot is not None:
        figure.image_format(plot)
    labels, *columns = read_columns(file, [label, *score, *([] if weight is None else [weight])])
    weights = None if weight is None else cells.read_weights(columns.pop(), decimal)
    name, (mask,) = cells.Labels.read(labels).positives(positive)
    scores = {column.name: cells.read_scores(column, decimal) for column in columns}
    analysis = roc_report.Analysis(name, mask, scores, weights, inclusive, criterion)
    if plot is not None:
        from theorykit.publish.plots.roc import roc_plot

        figure.save(roc_plot(analysis.curves, analysis.chosen), plot)
    if output is Format.JSON:
        say_json(analysis.report(points))
    else:
        roc_report.say_report(analysis, points)
