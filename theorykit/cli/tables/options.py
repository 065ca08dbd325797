"""The options of the commands that read a table."""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated

import typer


class Mark(StrEnum):
    """A decimal mark."""

    POINT = "point"
    COMMA = "comma"


PositiveOption = Annotated[
    str | None,
    typer.Option(metavar="LABEL", help="The positive class, unless it is 1 or true."),
]
WeightOption = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="The column of weights or counts.")
]
InclusiveOption = Annotated[
    bool,
    typer.Option("--inclusive", help="Predict positive at score >= threshold, not score > it."),
]
DecimalOption = Annotated[
    Mark | None, typer.Option(help="The file's decimal mark, if its numbers leave a doubt.")
]
