"""The bridge to and from SymPy. Only this module and the ones behind it import SymPy.

SymPy simplifies as it builds (`x/x` becomes 1), so a tree and its SymPy form agree only where
the tree is defined.
"""

from theorykit.formula.sympy.reader import from_sympy as from_sympy
from theorykit.formula.sympy.symbols import assumptions as assumptions
from theorykit.formula.sympy.writer import to_sympy as to_sympy
