"""Moved to `theorykit.formula.latex.names`."""

from theorykit.formula.latex.names import OPERATORS as OPERATORS
