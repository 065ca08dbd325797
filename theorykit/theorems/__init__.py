"""Named results, each with a proof that the kernel checks and that cites nothing.

>>> print(theorem("markov").statement)
Pr[X >= a] <= E[X]/a
"""

from theorykit.theorems.library import names, theorem
from theorykit.theorems.outline import Theorem

__all__ = ["Theorem", "names", "theorem"]
