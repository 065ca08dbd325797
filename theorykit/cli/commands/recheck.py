"""`theorykit recheck`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from theorykit.cli.output import Format, FormatOption, say, say_json

app = typer.Typer()


@app.command()
def recheck(
    file: Annotated[Path, typer.Argument(help="A certificate from prove --save.")],
    output: FormatOption = Format.TEXT,
) -> None:
    """Verify a saved proof with the kernel alone."""
    from theorykit.prover import proof as proofs

    proof = proofs.recheck(file)
    given = list(map(str, proof.given))
    if output == Format.JSON:
        say_json(
            {
                "version": 1,
                "verdict": "proved",
                "claim": str(proof.claim),
                "given": given,
                "where_defined": proof.where_defined,
                "facts": proof.facts,
                "assumes": proof.assumes,
                "may_be_vacuous": proof.may_be_vacuous,
            }
        )
        return
    say(f"proved: {proof.claim}" + ", where it is defined" * proof.where_defined)
    if given:
        say(f"given {', '.join(given)}")
    if proof.facts:
        say(f"standard facts: {'; '.join(proof.facts)}")
    if proof.assumes:
        say(f"taking {'; '.join(proof.assumes)}")
    if proof.may_be_vacuous:
        say(
            "this may be vacuous: the certificate holds no point that meets its hypotheses; "
            "prove the claim afresh to get one"
        )
