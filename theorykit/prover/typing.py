"""Gives the letters of formulas in LaTeX their types, as `check` does in notes."""

from __future__ import annotations

from collections.abc import Sequence

from theorykit.errors import InputError
from theorykit.formula.formula import Formula
from theorykit.formula.typing import SymbolTable
from theorykit.kernel.matrices.statements import has_arrays
from theorykit.terms import (
    APPLIED,
    ONE,
    TRUE,
    Apply,
    Expr,
    Var,
    as_link,
    call,
    is_statement,
    mapped,
    number,
    proposition,
)
from theorykit.terms.shapes import NUMBER, declarations, symbol

Formulas = tuple[Formula, ...]


def with_types(claims: Sequence[Formula], given: Sequence[Formula]) -> tuple[Formulas, Formulas]:
    r"""Return some claims and their hypotheses, with a shape added for each vector and matrix.

    >>> from theorykit import parse_latex
    >>> claims, given = with_types([parse_latex(r"x^\top x \ge 0")], ())
    >>> print(claims[0], "given", len(given), "shape")
    x.T @ x >= 0 given 1 shape
    """
    formulas = (*claims, *given)
    is_ready = not (claims and any(x._is_untyped for x in formulas))
    if is_ready or not all(is_statement(x.tree) for x in formulas):
        return _with_entries(claims, given)
    terms = [proposition(x.tree) for x in formulas]
    typed = SymbolTable().using(terms, near=True).typed(terms[0], terms[1:])
    if typed.misfit:
        raise InputError(f"{typed.misfit.message}; declare the shapes, as in matrix(A, m, n)")
    found = []
    for formula, old, new in zip(formulas, terms, (typed.claim, *typed.given), strict=True):
        if new == TRUE and not has_arrays([old]):
            raise InputError(f"{formula} does not fit the shapes of the other formulas")
        found.append(Formula(formula.tree if new in (old, TRUE) else as_link(new) or new))
    # Norms and inner products alone are read in any inner product space.
    is_same = [typed.claim, *typed.given] == terms and not has_arrays(terms)
    shapes = () if is_same else map(Formula, typed.declarations)
    return tuple(found[: len(claims)]), tuple(dict.fromkeys((*found[len(claims) :], *shapes)))


def _with_entries(claims: Sequence[Formula], given: Sequence[Formula]) -> tuple[Formulas, Formulas]:
    """Return some formulas with `v[i]` and `A[i, j]` as entries, where `v` and `A` have shapes."""
    shapes = {symbol(x): shape for x, shape in declarations(proposition(f.tree) for f in given)}

    def within(term: Expr) -> Expr:
        term = mapped(term, within)
        name, places = _subscripted(term)
        shape = shapes.get(name, NUMBER)
        if not places or symbol(term) in shapes or len(places) != 2 - shape.count(ONE):
            return term
        rest = iter(places)
        return call("entry", name, *(ONE if size == ONE else next(rest) for size in shape))

    def changed(formula: Formula) -> Formula:
        tree = formula.tree
        new = within(tree) if isinstance(tree, Expr) else mapped(tree, within)
        return formula if new == tree else Formula(new)

    if not shapes:
        return tuple(claims), tuple(given)
    return tuple(map(changed, claims)), tuple(map(changed, given))


def _subscripted(term: Expr) -> tuple[Expr, Sequence[Expr]]:
    """Return what has subscripts in a term such as `x[i]` or `x_1`, and the subscripts."""
    match term:
        case Apply(name, args, marks) if set(marks.removeprefix(APPLIED)) == {"["}:
            return (args[0], args[1:]) if name == APPLIED else (Var(name), args)
        case Var(name):
            stem, *labels = name.split("_")
            if all(x.isdecimal() and int(x) for x in labels):
                return Var(stem), [number(int(x)) for x in labels]
    return term, ()
