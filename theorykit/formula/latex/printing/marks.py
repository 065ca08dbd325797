"""Signs, brackets and names as LaTeX sets them."""

from __future__ import annotations

import re

from theorykit.formula.latex.names import write_name
from theorykit.formula.names import FOREIGN, is_opaque
from theorykit.terms import (
    OPERATORS,
    Call,
    Expr,
)

SIGNS = {"=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "in": r"\in"}
FENCES = {op.name: op.latex for op in OPERATORS.values() if len(op.latex) == 2}
FENCES |= {"norm": (r"\|", r"\|"), "inner": (r"\langle ", r" \rangle"), "list": (r"\{", r"\}")}
_TALL = re.compile(r"\\(?:frac|sum|prod|int|binom|begin)(?![a-z])")


def op_of(expr: Expr) -> str:
    """Return a term's outermost operator, or "" if it has none."""
    return expr.op if isinstance(expr, Call) else ""


def bracketed(inside: str, opener: str = "(", closer: str = ")") -> str:
    """Return text in brackets that are as tall as it is."""
    if _TALL.search(inside) or (opener == "|" and "|" in inside):
        return rf"\left{opener}{inside}\right{closer.strip()}"
    return f"{opener}{inside}{closer}"


def written_name(name: str) -> str:
    """Return the LaTeX of a name, which may be opaque."""
    if not is_opaque(name):
        return write_name(name)
    text = name[1:-1]
    if text in FOREIGN:
        return write_name(text) if text in ("Gamma", "Phi", "zeta") else rf"\operatorname{{{text}}}"
    return text
