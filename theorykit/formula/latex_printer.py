"""Moved to `theorykit.formula.latex`."""

from theorykit.formula.latex import to_latex as to_latex
