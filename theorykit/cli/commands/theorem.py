"""`theorykit theorem`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from theorykit.cli.output import say, say_json
from theorykit.cli.reports.proofs import Style, StyleOption, show
from theorykit.errors import InputError

app = typer.Typer()


@app.command()
def theorem(
    name: Annotated[str | None, typer.Argument(help="A name that --list shows.")] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the theorems.")] = False,
    save: Annotated[Path | None, typer.Option(help="Write the proof's certificate here.")] = None,
    style: StyleOption = Style.TEXT,
) -> None:
    """Prove a named theorem from first principles."""
    from theorykit import theorems

    if listing == (name is not None) or (listing and save):
        raise InputError("give the name of one theorem, or else --list alone")
    if name is None:
        titles = {own: theorems.theorem(own).title for own in theorems.names()}
        if style == Style.JSON:
            entries = [{"name": own, "title": title} for own, title in titles.items()]
            say_json({"version": 1, "theorems": entries})
        else:
            width = max(map(len, titles))
            say("\n".join(f"{own:<{width}}  {title}" for own, title in titles.items()))
        return
    found = theorems.theorem(name)
    if save:
        found.proof.save(save)
    report = {
        "name": found.name,
        "title": found.title,
        "statement": str(found.statement),
        "given": list(map(str, found.given)),
        "verdict": "proved",
        "uses": found.uses,
        "cited": [],
        "assumes": found.proof.assumes,
        "facts": found.proof.facts,
        "proof": found.text() if style == Style.JSON else None,
    }
    show(found, report, style)
