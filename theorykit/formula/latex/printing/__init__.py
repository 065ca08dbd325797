"""Terms as LaTeX."""

from theorykit.formula.latex.printing.marks import latex_text as latex_text
from theorykit.formula.latex.printing.printer import to_latex as to_latex
