"""LaTeX, read and written.

A formula is parsed once, into syntax that keeps its place in the source (`parsing`, `syntax`).
Its names are resolved afterwards, in an `Environment` (`resolving`). `read_latex` does both for a
formula that stands alone, and `parse_display` splits a formula of some notes into its statements.
"""

from theorykit.formula.latex.display import parse_display as parse_display
from theorykit.formula.latex.display.model import Clause as Clause
from theorykit.formula.latex.display.model import Condition as Condition
from theorykit.formula.latex.display.model import Display as Display
from theorykit.formula.latex.display.model import Link as Link
from theorykit.formula.latex.display.model import Note as Note
from theorykit.formula.latex.display.model import Reading as Reading
from theorykit.formula.latex.display.model import Relation as Relation
from theorykit.formula.latex.display.model import Side as Side
from theorykit.formula.latex.environment import Environment as Environment
from theorykit.formula.latex.printing import to_latex as to_latex
from theorykit.formula.latex.reader import read_latex as read_latex
from theorykit.formula.latex.resolving.lists import Member as Member
from theorykit.formula.latex.source import Cursor as Cursor
from theorykit.formula.latex.source import Piece as Piece
from theorykit.formula.latex.source import pieces as pieces
from theorykit.formula.latex.syntax import Item as Item
from theorykit.formula.latex.syntax import Span as Span
