"""LaTeX, read and written."""

from theorykit.formula.latex.printer import to_latex

__all__ = ["to_latex"]
