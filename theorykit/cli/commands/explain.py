"""`theorykit explain`: what a check means."""

from __future__ import annotations

from textwrap import fill, indent
from typing import Annotated

import typer

from theorykit.cli.output import say, say_table
from theorykit.errors import InputError, did_you_mean

app = typer.Typer()


@app.command()
def explain(
    code: Annotated[
        str | None, typer.Argument(help="A check, such as wrong-step. With none, list them all.")
    ] = None,
) -> None:
    """Say what a check of `theorykit check` means, with a wrong and a right example."""
    from theorykit.notes.checks import CHECKS

    if code is None:
        say_table(["check", "flags"], ([check.code, check.summary] for check in CHECKS.values()))
        return
    check = CHECKS.get(code.strip().lower().replace("_", "-"))
    if check is None:
        remedy = did_you_mean(code, list(CHECKS), f"the checks are {', '.join(CHECKS)}")
        raise InputError(f"there is no check called {code}; {remedy}")
    parts = (
        f"{check.code}: {check.summary}",
        *map(_wrapped, check.explanation.split("\n\n")),
        f"Wrong:\n{indent(check.wrong.strip(), '    ')}",
        f"Right:\n{indent(check.right.strip(), '    ')}",
        _wrapped(f"Fix: {check.fix}"),
        f'To turn it off, put ignore = ["{check.code}"] under [tool.theorykit] in pyproject.toml.',
    )
    say("\n\n".join(parts))


def _wrapped(paragraph: str) -> str:
    return fill(" ".join(paragraph.split()), 88, break_on_hyphens=False)
