"""The Markdown cells of a Jupyter notebook."""

from __future__ import annotations

import json
from collections.abc import Iterator

from theorykit.errors import InputError
from theorykit.notes.sources.places import Source


def markdown_cells(text: str, file: str) -> Iterator[Source]:
    """Yield every Markdown cell, in order. Cells of all kinds are counted, from 1."""
    try:
        notebook = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}: the notebook is not valid JSON ({error})") from None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise InputError(f"{file}: there is no list of cells; save it as a version 4 notebook")
    for number, cell in enumerate(cells, 1):
        if cell.get("cell_type") != "markdown":
            continue
        source = cell.get("source", "")
        lines = source if isinstance(source, list) else [source]
        if not all(isinstance(line, str) for line in lines):
            raise InputError(f"{file}: the source of cell {number} is not text")
        yield Source(file, "".join(lines).replace("\r\n", "\n").replace("\r", "\n"), number)
