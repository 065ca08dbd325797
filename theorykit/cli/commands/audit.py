"""`theorykit audit`: another implementation of a metric against the exact one."""

from __future__ import annotations

import json
from dataclasses import asdict
from typing import Annotated

import typer

from theorykit.cli.output import Format, FormatOption, say, say_json
from theorykit.errors import InputError

app = typer.Typer()


@app.command()
def audit(
    target: Annotated[str, typer.Argument(help="package.module:function or file.py:function.")],
    metric: Annotated[
        str,
        typer.Option("--as", help="The metric, such as auc, log_loss, f1 or f1_macro."),
    ],
    tolerance: Annotated[float, typer.Option(help="A difference up to this is a note.")] = 1e-9,
    keyword: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="An argument for every call. May be repeated."),
    ] = None,
    beta: Annotated[str | None, typer.Option(metavar="NUMBER", help="The beta of f_beta.")] = None,
    undefined: Annotated[
        float | None, typer.Option(help="The function's documented value for 0/0; then a note.")
    ] = None,
    all_dtypes: Annotated[
        bool, typer.Option("--all-dtypes", help="Also try booleans, and narrow and unsigned types.")
    ] = False,
    weights: Annotated[
        str | None, typer.Option(metavar="NAME", help="The function's argument for row weights.")
    ] = None,
    classes: Annotated[int | None, typer.Option(help="The number of classes.")] = None,
    reference: Annotated[
        str | None,
        typer.Option(
            metavar="TARGET", help="Your own right function. Give --as scores or predictions."
        ),
    ] = None,
    seed: Annotated[int, typer.Option(help="Chooses the random inputs.")] = 0,
    timeout: Annotated[float, typer.Option(help="Seconds before a call is a hang.")] = 3.0,
    output: FormatOption = Format.TEXT,
) -> None:
    """Find the faults in a function that computes a metric. This runs the function's code."""
    from theorykit import testing

    report = testing.audit(
        target,
        metric,
        tolerance=tolerance,
        seed=seed,
        timeout=timeout,
        beta=beta,
        keywords=dict(map(_keyword, keyword or ())),
        undefined=undefined,
        all_dtypes=all_dtypes,
        weights=weights,
        classes=classes,
        reference=reference,
    )
    if output is Format.JSON:
        fields = asdict(report, dict_factory=lambda pairs: {k: v for k, v in pairs if k[0] != "_"})
        say_json({"version": 1, "seed": seed, "tolerance": tolerance, **fields})
    else:
        say(report.text())
    if report.errors:
        raise typer.Exit(1)
    if not report.answered:
        raise InputError(
            f"{target} refused every input, so nothing was checked; "
            "wrap it in a function of two NumPy arrays"
        )


def _keyword(text: str) -> tuple[str, object]:
    """A name and its value, which is a number, JSON, None, True or False, or else plain text.

    >>> [_keyword(text)[1] for text in ("beta=2", "x=nan", "x=None", "average=binary")]
    [2, nan, None, 'binary']
    """
    name, equals, value = text.partition("=")
    if not equals or not name.isidentifier():
        raise InputError(f"--keyword is {text!r}; write NAME=VALUE, such as zero_division=nan")
    spellings = {"None": "null", "True": "true", "False": "false", "nan": "NaN", "inf": "Infinity"}
    try:
        return name, json.loads(spellings.get(value, value))
    except (ValueError, RecursionError):
        return name, value
