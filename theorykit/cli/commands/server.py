"""`theorykit server`: the language server."""

from __future__ import annotations

from typing import Annotated

import typer

from theorykit.errors import MissingExtraError

app = typer.Typer()


@app.command()
def server(
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # some editors pass it
) -> None:
    """Check notes in an editor, by the Language Server Protocol on standard input and output."""
    try:
        from theorykit.editor.server import serve
    except ModuleNotFoundError as error:
        raise MissingExtraError("the language server", "editor") from error
    serve()
