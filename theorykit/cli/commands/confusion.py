"""`theorykit confusion`: a confusion matrix and its measures, from a table or from four counts."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from theorykit.cli.output import say_json
from theorykit.cli.printers import Style, StyleOption, printer_for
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
from theorykit.errors import InputError

app = typer.Typer()

_USAGE = (
    "give FILE --label COLUMN with either --predicted COLUMN or --score COLUMN --threshold T; "
    "or, with no file, all of --tp, --fn, --fp and --tn, or --expected-error and --margin"
)


class Interval(StrEnum):
    """Clopper and Pearson's interval, or Wilson's."""

    EXACT = "exact"
    WILSON = "wilson"


@app.command()
def confusion(
    file: Annotated[
        Path | None, typer.Argument(help="A CSV or similar table, or - for standard input.")
    ] = None,
    label: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column of true classes.")
    ] = None,
    predicted: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="A column of predicted classes. Repeat to compare."),
    ] = None,
    score: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN", help="A column of scores, to cut at --threshold. May repeat."
        ),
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
    order: Annotated[
        str | None,
        typer.Option(metavar="A,B,C", help="The classes in their order; adds weighted kappas."),
    ] = None,
    interval: Annotated[
        Interval | None, typer.Option(help="Also report each rate's confidence interval.")
    ] = None,
    level: LevelOption = None,
    margin: Annotated[
        str | None,
        typer.Option(metavar="RATE", help="Find the test-set size for an error this precise."),
    ] = None,
    expected_error: Annotated[
        str | None,
        typer.Option(metavar="RATE", help="The error rate for --margin, if not the one observed."),
    ] = None,
    fold: FoldOption = None,
    alternative: AlternativeOption = Sides.TWO_SIDED,
    decimal: DecimalOption = None,
    quotes: QuotesOption = None,
    exact_labels: ExactLabelsOption = False,
    merge_labels: MergeLabelsOption = False,
    output: StyleOption = Style.TEXT,
) -> None:
    """A confusion matrix with its exact measures, for two classes or more."""
    from theorykit.cli.reports.confusion import Extras, of_two_classes
    from theorykit.cli.reports.predictions import Predictions, say_report
    from theorykit.cli.tables import numbers
    from theorykit.cli.tables.columns import read_columns
    from theorykit.cli.tables.labels import Labels
    from theorykit.metrics import ConfusionMatrix
    from theorykit.metrics.exact import count
    from theorykit.metrics.intervals import as_level

    if interval is None and level is not None and None in (weight, margin):
        interval = Interval.EXACT
    if interval and weight is not None:
        raise InputError("an interval needs a row for each instance; leave out --weight")
    if expected_error is not None and margin is None:
        raise InputError("--expected-error needs --margin, such as --margin 0.01")
    if order is not None and (positive is not None or not predicted):
        raise InputError("--order is for --predicted classes, none of which is --positive")
    extras = Extras(
        beta,
        None if interval is None else interval.value,
        as_level(level),
        margin,
        expected_error,
        order is not None,
    )
    counts = {"--tp": tp, "--fn": fn, "--fp": fp, "--tn": tn}
    guesses = predicted or score
    if file is None:
        if any((label, guesses, threshold, inclusive, positive, weight, fold, decimal, quotes)):
            raise InputError(_USAGE)
        if expected_error is not None and not any(counts.values()):
            report = extras.holdout(None)
        elif None in counts.values():
            raise InputError(_USAGE)
        else:
            matrix = ConfusionMatrix(*(count(value, flag) for flag, value in counts.items()))
            report = of_two_classes(matrix, None, extras)
    else:
        by_label = not score and threshold is None and not inclusive
        by_score = not predicted and threshold is not None
        if label is None or not guesses or any(counts.values()) or not (by_label or by_score):
            raise InputError(_USAGE)
        spellings = Spellings.of(exact_labels, merge_labels)
        table = read_columns(file, [label, *guesses, weight, fold], quotes)
        weights = None if weight is None else numbers.read_weights(table[weight], decimal)
        scale = None if order is None else [name.strip() for name in order.split(",")]
        of_labels = [table[name] for name in (label, *(predicted or ()))]
        labels = Labels.read(of_labels, spellings, scale or [positive])
        if scale or (by_label and len(labels.names) > 2 and positive is None):
            predictions = Predictions.of_classes(labels, scale, weights)
        else:
            name, (actual, *masks) = labels.positives(positive)
            if threshold is not None:
                masks = [numbers.above(table[c], decimal, threshold, inclusive) for c in guesses]
            predictions = Predictions(actual, dict(zip(guesses, masks, strict=True)), weights, name)
        folds = None if fold is None else Labels.read([table[fold]], spellings)
        report = predictions.report(extras, folds, alternative.value)
    if output is Style.JSON:
        say_json({"version": 1, **report})
    else:
        say_report(printer_for(output), report, alternative.value)
