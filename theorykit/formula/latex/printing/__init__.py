"""Terms as LaTeX."""

from theorykit.formula.latex.printing.printer import to_latex

__all__ = ["to_latex"]
