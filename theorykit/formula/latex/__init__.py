"""LaTeX, read and written.

A formula is parsed once, into syntax that keeps its place in the source (`parsing`, `syntax`).
Its names are resolved afterwards, in an `Environment` (`resolving`). `read_latex` does both for a
formula that stands alone, and `parse_display` splits a formula of some notes into its statements.
"""

from theorykit.formula.latex.display import parse_display
from theorykit.formula.latex.display.model import (
    Clause,
    Condition,
    Display,
    Link,
    Note,
    Reading,
    Relation,
    Side,
)
from theorykit.formula.latex.environment import Environment
from theorykit.formula.latex.printing import to_latex
from theorykit.formula.latex.reader import read_latex
from theorykit.formula.latex.resolving.lists import Member
from theorykit.formula.latex.source import Cursor, Piece, pieces
from theorykit.formula.latex.syntax import Item, Span

__all__ = [
    "Clause",
    "Condition",
    "Cursor",
    "Display",
    "Environment",
    "Item",
    "Link",
    "Member",
    "Note",
    "Piece",
    "Reading",
    "Relation",
    "Side",
    "Span",
    "parse_display",
    "pieces",
    "read_latex",
    "to_latex",
]
