"""The names that have a meaning of their own in the plain syntax."""

from __future__ import annotations

import re
from collections.abc import Mapping

from theorykit.formula.names import FOREIGN
from theorykit.terms import BINDERS, INTEGERS, OPERATORS, REALS, Expr

#: Sets, where a set is due. Anywhere else these names are variables.
SETS: Mapping[str, Expr] = {"Z": INTEGERS, "ℤ": INTEGERS, "R": REALS}
#: Functions only before a bracket. Anywhere else these names are variables.
ALIASES: Mapping[str, str] = {"Abs": "abs", "Min": "min", "Max": "max", "ceiling": "ceil"}
LOGARITHM = re.compile(r"log_?([0-9]{1,6})")


def is_built_in(name: str) -> bool:
    """Return whether a name before a bracket means something other than an unknown function."""
    tables = (OPERATORS, BINDERS, ALIASES, FOREIGN)
    return any(name in table for table in tables) or LOGARITHM.fullmatch(name) is not None
