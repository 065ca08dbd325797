"""`theorykit roc`: the ROC analysis of one or more columns of scores."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from theorykit.cli.output import Format, FormatOption, say_json
from theorykit.cli.tables.options import (
    AlternativeOption,
    DecimalOption,
    ExactLabelsOption,
    FoldOption,
    InclusiveOption,
    LevelOption,
    MergeLabelsOption,
    PositiveOption,
    QuotesOption,
    Sides,
    Spellings,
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
    min_recall: Annotated[
        str | None,
        typer.Option(metavar="RATE", help="Choose the threshold by precision, at this recall."),
    ] = None,
    brier: Annotated[bool, typer.Option("--brier", help="Also report the Brier score.")] = False,
    fold: FoldOption = None,
    level: LevelOption = None,
    alternative: AlternativeOption = Sides.TWO_SIDED,
    points: Annotated[bool, typer.Option("--points", help="List every point.")] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="IMAGE", help="Draw to this .svg, .png or .pdf file.")
    ] = None,
    decimal: DecimalOption = None,
    quotes: QuotesOption = None,
    exact_labels: ExactLabelsOption = False,
    merge_labels: MergeLabelsOption = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Exact AUC, the best threshold, and comparisons of classifiers, from a table of scores."""
    from theorykit.cli.reports import roc as roc_report
    from theorykit.cli.tables import numbers
    from theorykit.cli.tables.columns import read_columns
    from theorykit.cli.tables.labels import Labels
    from theorykit.metrics.intervals import as_level
    from theorykit.publish.plots import figure

    criterion, confidence = roc_report.Criterion.of(costs, max_fpr, min_recall), as_level(level)
    if plot is not None:
        figure.image_format(plot)
    spellings = Spellings.of(exact_labels, merge_labels)
    table = read_columns(file, [label, *score, weight, fold], quotes)
    name, (mask,) = Labels.read([table[label]], spellings, [positive]).positives(positive)
    scores = {column: numbers.read_scores(table[column], decimal) for column in score}
    analysis = roc_report.Analysis(
        name,
        mask,
        scores,
        None if weight is None else numbers.read_weights(table[weight], decimal),
        inclusive,
        criterion,
        confidence,
        alternative.value,
        {c: numbers.read_probabilities(table[c], scores[c]) for c in score if brier},
        None if fold is None else Labels.read([table[fold]], spellings),
    )
    if plot is not None:
        from theorykit.publish.plots.roc import roc_plot

        figure.save(roc_plot(analysis.curves, analysis.chosen), plot)
    if output is Format.JSON:
        say_json(analysis.report(points))
    else:
        roc_report.say_report(analysis, points)
