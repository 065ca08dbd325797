"""Proposes antiderivatives, by the rules of a first course in calculus as SymPy applies them."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache

from theorykit.errors import TheorykitError
from theorykit.prover.algebra.expressions import size
from theorykit.terms import Call, Expr, Num, Var, is_scalar, variables, walk

_MAX_SIZE = 30  # nodes of an integrand; a call into SymPy cannot be interrupted
_MAX_NUMBER = 12  # in an exponent


@lru_cache(256)
def antiderivative(body: Expr, x: Var) -> Expr | None:
    """Return a term whose derivative is the body for general parameters, if SymPy finds one."""
    moving = [t for t in walk(body) if isinstance(t, Call) and x.name in variables(t)]
    functions = [t for t in moving if t.op not in ("+", "-", "*", "neg")]
    exponents = (n for t in moving if t.op == "^" for n in walk(t.args[1]) if isinstance(n, Num))
    symbolic = [t for t in moving if t.op == "^" and variables(t.args[1])]
    if size(body) > _MAX_SIZE or len(functions) > 4 or len(symbolic) > 1:
        return None
    if any(n.value > _MAX_NUMBER for n in exponents) or _has_hard_fraction(moving, x):
        return None
    from sympy import Integral, Piecewise, PolynomialError
    from sympy.integrals.manualintegrate import manualintegrate

    from theorykit.formula.sympy import from_sympy, to_sympy

    with suppress(TheorykitError, PolynomialError, NotImplementedError, ValueError, TypeError):
        found = manualintegrate(to_sympy(body), to_sympy(x))
        general = found.replace(Piecewise, lambda first, *_: first[0])
        tree = None if general.has(Integral) else from_sympy(general)
        if isinstance(tree, Expr) and is_scalar(tree):
            return tree
    return None


def _has_hard_fraction(terms: list[Call], x: Var) -> bool:
    """Return whether some term needs partial fractions with a parameter, which take seconds."""
    quotients = (t.args for t in terms if t.op == "/" and x.name in variables(t.args[0]))
    below = (part for _, bottom in quotients for part in walk(bottom))
    bases = (part.args[0] for part in below if isinstance(part, Call) and part.op == "^")
    return any(variables(base) > {x.name} for base in bases)
