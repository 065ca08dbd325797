"""`theorykit solve`."""

from __future__ import annotations

from typing import Annotated

import typer

from theorykit.cli.reports.proofs import (
    FORMULA_ARGUMENT,
    GivenOption,
    Style,
    StyleOption,
    show,
)

app = typer.Typer()


@app.command(context_settings=FORMULA_ARGUMENT)
def solve(
    relation: Annotated[str, typer.Argument(help="An inequality or an equation.")],
    unknown: Annotated[str, typer.Option("--for", help="The variable to solve for.")],
    given: GivenOption = None,
    style: StyleOption = Style.TEXT,
) -> None:
    """Solve a relation for one variable, step by step, and prove the answer."""
    from theorykit.prover.solving import solve as solver

    solution = solver.solve(relation, unknown, given)
    report = {
        "relation": str(solution.relation),
        "equivalent": solution.equivalent,
        "steps": [
            {"relation": str(step.relation), "equivalent": step.equivalent, "reason": step.reason}
            for step in solution.steps
        ],
    }
    show(solution, report, style)
