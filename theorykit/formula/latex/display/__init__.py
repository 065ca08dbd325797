"""A formula as notes hold it: several statements, with conditions, labels and remarks."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from theorykit.formula.latex.display.clauses import clauses
from theorykit.formula.latex.display.model import Display, Source
from theorykit.formula.latex.display.notes import notes_in
from theorykit.formula.latex.environment import shown_by
from theorykit.formula.latex.parsing import parse_row
from theorykit.formula.latex.source import Piece


def parse_display(text: str, source: Sequence[Piece], words: Collection[str] = ()) -> Display:
    r"""Return the statements in some pieces of `text`. Each of `words` is one name.

    It raises only `LimitError`. What cannot be read shows when a side is resolved.

    >>> from theorykit.formula.latex.source import pieces
    >>> text = r"a \le b = c \quad \text{for } a > 0"
    >>> (clause,) = parse_display(text, pieces(text)).clauses
    >>> [side.text for side in clause.sides], clause.conditions[0].kind
    (['a', 'b', 'c'], 'forall')
    """
    row = parse_row(text, source, words)
    while len(row) == 1 and row[0].is_group("{") and row[0].is_bare:
        row = row[0].inside
    names = shown_by(row)
    return Display(clauses(row, Source(text, source, names), list(notes_in(source))), names)
