"""`theorykit prove`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from theorykit.cli.output import note
from theorykit.cli.reports.proofs import (
    FORMULA_ARGUMENT,
    GivenOption,
    Style,
    StyleOption,
    show,
)

app = typer.Typer()


@app.command(context_settings=FORMULA_ARGUMENT)
def prove(
    claim: Annotated[str, typer.Argument(help="A relation, in plain text or LaTeX.")],
    given: GivenOption = None,
    where_defined: Annotated[
        bool, typer.Option("--where-defined", help="Pass over points where it has no value.")
    ] = False,
    budget: Annotated[int | None, typer.Option(min=0, help="The most steps to search for.")] = None,
    save: Annotated[Path | None, typer.Option(help="Write the proof's certificate here.")] = None,
    style: StyleOption = Style.TEXT,
) -> None:
    """Prove a claim, or show where it fails."""
    from theorykit import proving
    from theorykit.prover.prove import DEFAULT_BUDGET

    steps = DEFAULT_BUDGET if budget is None else budget
    result = proving.prove(claim, given, where_defined=where_defined, budget=steps)
    if save and result.proof:
        result.proof.save(save)
    elif save:
        note(f"there is no proof, so nothing was saved to {save}")
    repair, point = result.repair(), result.counterexample
    report = {
        "verdict": result.verdict,
        "claim": str(result.claim),
        "given": list(map(str, result.given)),
        "where_defined": where_defined,
        "counterexample": None if point is None else {name: str(x) for name, x in point.items()},
        "reason": result.reason,
        "proof": result.proof.text() if result.proof else None,
        "facts": result.proof.facts if result.proof else [],
        "assumes": result.proof.assumes if result.proof else [],
        "repair": {"claim": str(repair.claim), "given": list(map(str, repair.given))}
        if repair
        else None,
    }
    if metrics := getattr(result, "metrics", None):
        report["standard_definitions"] = metrics
    show(result._with_repair(repair), report, style)
    raise typer.Exit(0 if result else 1)
