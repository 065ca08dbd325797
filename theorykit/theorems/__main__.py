"""Find the proofs of some theorems from their outlines, and store their certificates.

python -m theorykit.theorems markov chebyshev
"""

from __future__ import annotations

import sys

from theorykit.theorems.library import names, theorem

if __name__ == "__main__":
    for each in map(theorem, sys.argv[1:] or names()):
        each._found().save(each._certificate)
