"""What the commands that take formulas and print proofs have in common."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from theorykit.cli.output import say, say_json

if TYPE_CHECKING:
    from theorykit.prover.explaining.document import Document


class Style(StrEnum):
    """How a proof is printed."""

    TEXT = "text"
    MARKDOWN = "markdown"
    LATEX = "latex"
    JSON = "json"


StyleOption = Annotated[Style, typer.Option("--format", help="How to report.")]
GivenOption = Annotated[
    list[str] | None, typer.Option("--given", help="Hypotheses, between commas; may be repeated.")
]
#: A formula may begin with a minus sign.
FORMULA_ARGUMENT = {"ignore_unknown_options": True}


def show(document: Document, report: Mapping[str, object], style: Style) -> None:
    """Print a document, or the report that stands for it in JSON."""
    if style == Style.JSON:
        say_json({"version": 1, **report})
    else:
        say(getattr(document, style.value)())
