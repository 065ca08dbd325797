"""The options of the commands that read a table."""

from __future__ import annotations

from enum import Enum, StrEnum, auto
from typing import Annotated

import typer

from theorykit.errors import InputError


class Mark(StrEnum):
    """A decimal mark."""

    POINT = "point"
    COMMA = "comma"


class Quotes(StrEnum):
    """What a double quote is."""

    CSV = "csv"
    NONE = "none"


class Spellings(Enum):
    """What to make of labels such as `A` and `a`: ask, keep them apart, or merge them."""

    USUAL = auto()
    EXACT = auto()
    MERGED = auto()

    @classmethod
    def of(cls, exact: bool, merge: bool) -> Spellings:
        """Return the reading that `--exact-labels` and `--merge-labels` choose."""
        if exact and merge:
            raise InputError("--exact-labels and --merge-labels are opposites; give one of them")
        return cls.EXACT if exact else cls.MERGED if merge else cls.USUAL


class Sides(StrEnum):
    """The alternative hypothesis of a comparison."""

    TWO_SIDED = "two-sided"
    GREATER = "greater"
    LESS = "less"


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
QuotesOption = Annotated[
    Quotes | None,
    typer.Option(help="Whether double quotes enclose cells, or are ordinary characters."),
]
ExactLabelsOption = Annotated[
    bool,
    typer.Option("--exact-labels", help="Compare labels as written, and take none as missing."),
]
MergeLabelsOption = Annotated[
    bool,
    typer.Option("--merge-labels", help="Take labels such as A and a, or 01 and 1, as one class."),
]
FoldOption = Annotated[
    str | None,
    typer.Option(metavar="COLUMN", help="The column of test folds, to compare over folds."),
]
LevelOption = Annotated[
    str | None,
    typer.Option(metavar="CHANCE", help="The confidence level of intervals, if not 0.95."),
]
AlternativeOption = Annotated[
    Sides, typer.Option(help="With greater, test that the earlier column is the better.")
]
