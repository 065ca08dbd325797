"""Terms as LaTeX."""

from theorykit.formula.latex.printing.printer import to_latex as to_latex
