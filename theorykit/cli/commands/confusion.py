"""`theorykit confusion`: a confusion matrix and its measures, from a table or from four counts."""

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
from theorykit.errors import InputError

app = typer.Typer()

_USAGE = (
    "give FILE --label COLUMN with either --predicted COLUMN or --score COLUMN --threshold T; "
    "or, with no file, all of --tp, --fn, --fp and --tn"
)


@app.command()
def confusion(
    file: Annotated[
        Path | None, typer.Argument(help="A CSV or similar table, or - for standard input.")
    ] = None,
    label: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column of true classes.")
    ] = None,
    predicted: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column of predicted classes.")
    ] = None,
    score: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="A column of scores, to cut at --threshold."),
    ] = None,
    threshold: Annotated[
        str | None, typer.Option(metavar="T", help="Scores above it are predicted positive.")
    ] = None,
    inclusive: InclusiveOption = False,
    positive: PositiveOption = None,
    weight: WeightOption = None,
    tp: Annotated[str | None, typer.Option(metavar="COUNT", help="True positives.")] = None,
    fn: Annotated[str | None, typer.Option(metavar="COUNT", help="False negatives.")] = None,
    fp: Annotated[str | None, typer.Option(metavar="COUNT", help="False positives.")] = None,
    tn: Annotated[str | None, typer.Option(metavar="COUNT", help="True negatives.")] = None,
    beta: Annotated[str | None, typer.Option(metavar="B", help="Also report F-beta.")] = None,
    decimal: DecimalOption = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """A confusion matrix with its exact measures, for two classes or more."""
    from theorykit.cli.reports import confusion as confusion_report
    from theorykit.cli.tables import cells
    from theorykit.cli.tables.columns import read_columns
    from theorykit.metrics import ConfusionMatrix
    from theorykit.metrics.exact import count

    counts = {"--tp": tp, "--fn": fn, "--fp": fp, "--tn": tn}
    guess = score if predicted is None else predicted
    if file is None:
        about_file = (label, guess, threshold, positive, weight, decimal)
        if None in counts.values() or any(about_file) or inclusive:
            raise InputError(_USAGE)
        matrix = ConfusionMatrix(*(count(value, flag) for flag, value in counts.items()))
        report = confusion_report.of_two_classes(matrix, None, beta)
    else:
        by_label = score is None and threshold is None and not inclusive
        by_score = predicted is None and threshold is not None
        if label is None or guess is None or any(counts.values()) or not (by_label or by_score):
            raise InputError(_USAGE)
        columns = read_columns(file, [label, guess, *([] if weight is None else [weight])])
        weights = None if weight is None else cells.read_weights(columns[2], decimal)
        labels = cells.Labels.read(*columns[: 2 if by_label else 1])
        if by_label and len(labels.names) > 2 and positive is None:
            report = confusion_report.of_many_classes(labels, weights, beta)
        else:
            name, masks = labels.positives(positive)
            if threshold is not None:
                masks.append(cells.above(columns[1], decimal, threshold, inclusive))
            matrix = ConfusionMatrix.from_labels(masks[0], masks[1], weights=weights)
            report = confusion_report.of_two_classes(matrix, name, beta)
    if output is Format.JSON:
        say_json(report)
    else:
        confusion_report.say_report(report)
