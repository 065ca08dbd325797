"""Derivatives of terms in coordinates: of inverses, determinants, norms and unknown functions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce

from theorykit.errors import ProofError
from theorykit.kernel.matrices.symbols import (
    DETERMINANT,
    ENTRY,
    GUARD,
    INVERSE,
    OWN,
    PARTIAL,
    ROOT,
    SYMMETRIC,
    Indices,
    applied,
    element,
)
from theorykit.kernel.meaning.differentiation import differentiated
from theorykit.terms import Apply, Binder, Expr, Var, bind, variables


def slope(term: Expr, t: Var, indices: Indices, is_dominated: bool) -> Expr:
    """Return the derivative of a term in `t`."""
    return _Slopes(t, indices, is_dominated).of(term)


class _Slopes:
    def __init__(self, t: Var, indices: Indices, is_dominated: bool) -> None:
        self.t, self.indices, self.is_dominated = t, indices, is_dominated

    def of(self, term: Expr) -> Expr:
        return differentiated(term, self.t, self.is_dominated, self._of_function)

    def _moves(self, *terms: Expr) -> bool:
        return any(self.t.name in variables(term) for term in terms)

    def _of_function(self, f: Apply) -> Expr | None:
        """Return the derivative of a function of arrays, or of an entry of a function's value."""
        first, *rest = f.args
        if f.name == GUARD:
            return f
        if f.name == ROOT:
            return self.of(first) / (2 * f)
        if f.name == DETERMINANT:
            change = self._along(first, lambda i, j: _inverse(first, j, i))
            return f * change + applied(GUARD, 1 / f)
        if f.name in (ENTRY, SYMMETRIC) and isinstance(first, Apply) and not self._moves(*rest):
            if first.name != INVERSE:
                return reduce(Expr.__add__, self._chain(first, rest))
            (matrix,), (a, b) = first.args, rest
            return -self._along(
                matrix, lambda i, j: _inverse(matrix, a, i) * _inverse(matrix, j, b)
            )
        if f.name.startswith(OWN) or any(map(_is_array, f.args)):
            return reduce(Expr.__add__, self._chain(f, []))
        return None

    def _chain(self, f: Apply, own: list[Expr]) -> Iterator[Expr]:
        """Yield the terms of the chain rule. A derivative is a letter with further indices."""
        for k, (arg, mark) in enumerate(zip(f.args, f.marks, strict=True)):
            if not self._moves(arg):
                continue
            if f.name.startswith(OWN) or mark == "@" or (mark == "[" and not _is_array(arg)):
                raise ProofError("this cannot be differentiated")
            letter = Apply(f"{f.name}{PARTIAL}{k}", f.args, f.marks)
            is_hessian = f.name.endswith(f"{PARTIAL}{k}") and len(own) == 1

            def partial(*more: Expr, letter: Apply = letter, twice: bool = is_hessian) -> Expr:
                name = SYMMETRIC if twice and len(more) == 1 else ENTRY
                return applied(name, letter, *own, *more) if own or more else letter

            yield self._along(arg, partial, may_be_any=True)

    def _along(self, array: Expr, weight: Callable[..., Expr], may_be_any: bool = False) -> Expr:
        """Return the sum, over an array's entries, of their derivatives times their weights."""
        domains, inside = [], array
        while isinstance(inside, Binder) and inside.op == "function":
            domains.append(inside.domain)
            inside = inside.body
        if len(domains) != 2 and not may_be_any:
            raise ProofError("a function of a matrix of blocks cannot be differentiated")
        names = [self.indices.fresh(self.indices.kind("sum", domain)) for domain in domains]
        total = weight(*names) * self.of(element(array, *names))
        for x, domain in zip(names, domains, strict=True):
            total = bind("sum", x.name, domain, total)
        return total


def _is_array(term: Expr) -> bool:
    return (isinstance(term, Binder) and term.op == "function") or (
        isinstance(term, Apply) and term.name.startswith(f"{OWN}blocks")
    )


def _inverse(matrix: Expr, i: Expr, j: Expr) -> Expr:
    return applied(ENTRY, applied(INVERSE, matrix), i, j)
