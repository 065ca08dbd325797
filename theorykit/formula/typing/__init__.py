"""Gives each name in a formula its type, and each operator the meaning that those types call for.

The readers give untyped terms, in which letters side by side are `*` in the written order. A
`SymbolTable` holds what some notes say and show of their names, and elaborates such a term into one
that `terms.shapes.Shapes` accepts.

>>> from theorykit.formula.latex import read_latex
>>> SymbolTable().typed(read_latex(r"x^\\top A x")).claim.op
'@'
"""

from theorykit.formula.typing.kinds import Kind as Kind
from theorykit.formula.typing.table import SymbolTable as SymbolTable
from theorykit.formula.typing.typed import Misfit as Misfit
from theorykit.formula.typing.typed import Typed as Typed
