"""Moved to `theorykit.formula.sympy`."""

from theorykit.formula.sympy import from_sympy as from_sympy
from theorykit.formula.sympy import to_sympy as to_sympy
