"""Formulas for documents, generated from the code that computes them; and plots.

The Markdown extension, `extension`, is registered under the name `theorykit`.
"""

from theorykit.publish.equations.equation import Equation, show

__all__ = ["Equation", "show"]
