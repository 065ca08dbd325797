"""`theorykit formula`: a metric, a bound, a formula or a function, as a textbook prints it."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout
from enum import StrEnum
from typing import Annotated

import typer

from theorykit.cli.output import say, say_table
from theorykit.cli.reports.proofs import FORMULA_ARGUMENT
from theorykit.errors import InputError

app = typer.Typer()


class Syntax(StrEnum):
    """How a formula is printed."""

    TEXT = "text"
    LATEX = "latex"
    MARKDOWN = "markdown"
    PYTHON = "python"


@app.command(context_settings=FORMULA_ARGUMENT)
def formula(
    name: Annotated[
        str | None,
        typer.Argument(help="A metric or bound, a formula, module:function or file.py:function."),
    ] = None,
    list_all: Annotated[bool, typer.Option("--list", help="List the metrics and bounds.")] = False,
    at: Annotated[
        list[str] | None,
        typer.Option(metavar="VALUES", help="Work it out at values, such as n=100,epsilon=0.1."),
    ] = None,
    tp: Annotated[str | None, typer.Option(metavar="COUNT", help="Short for --at TP=...")] = None,
    fn: Annotated[str | None, typer.Option(metavar="COUNT", help="Short for --at FN=...")] = None,
    fp: Annotated[str | None, typer.Option(metavar="COUNT", help="Short for --at FP=...")] = None,
    tn: Annotated[str | None, typer.Option(metavar="COUNT", help="Short for --at TN=...")] = None,
    symbol: Annotated[str | None, typer.Option(help="The name on the left.")] = None,
    grad: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Also print a function's gradient in it, proved."),
    ] = None,
    syntax: Annotated[Syntax, typer.Option("--format", help="How to print it.")] = Syntax.TEXT,
) -> None:
    """Print a metric, a bound or your own function as a formula, or work it out."""
    from theorykit.publish.equations.equation import read_values, show
    from theorykit.targets import is_target, load

    counts = {"TP": tp, "FN": fn, "FP": fp, "TN": tn}
    items = [*(at or ()), *(f"{cell}={x}" for cell, x in counts.items() if x is not None)]
    if list_all and name is None and not items and symbol is None and grad is None:
        _list(syntax)
    elif list_all or name is None:
        raise InputError("give either a name, as in `theorykit formula tpr`, or --list")
    elif name.startswith("--"):
        raise InputError(f"there is no option {name}; see `theorykit formula --help`")
    else:
        with redirect_stdout(sys.stderr):  # whatever the user's own code prints
            subject = load(name) if is_target(name) else name
            equation = show(subject, read_values(",".join(items)), symbol=symbol, grad=grad)
        say(getattr(equation, syntax.value)())


def _list(syntax: Syntax) -> None:
    from theorykit import catalog
    from theorykit.publish import show

    entries = catalog.entries()
    if syntax == Syntax.TEXT:
        say_table(
            ["name", "title", "formula"], ([e.name, e.title, str(e.statement)] for e in entries)
        )
        return
    layout = {
        Syntax.LATEX: "% {0.name}: {0.title}\n\\[ {1} \\]",
        Syntax.MARKDOWN: "**{0.title}** (`{0.name}`)\n\n{1}",
        Syntax.PYTHON: "# {0.title}\n{1}\n",
    }[syntax]
    say("\n\n".join(layout.format(e, getattr(show(e), syntax.value)()) for e in entries).rstrip())
