"""The inverse and the determinant of a square matrix in normal form.

Numbers move out, a product of square matrices is taken apart, and a diagonal matrix is done entry
by entry. What remains of an inverse cancels against its matrix.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from theorykit.kernel.binders.writing import key
from theorykit.kernel.matrices.monomials import Monomial, factor, groups, written
from theorykit.kernel.matrices.rewriting import Rule, weight
from theorykit.kernel.matrices.symbols import (
    DETERMINANT,
    ENTRY,
    INDEX,
    INVERSE,
    SYMMETRIC,
    applied,
    delta,
    element,
    kind_of,
)
from theorykit.terms import ONE, ZERO, Apply, Binder, Expr, Var, bind, call, children, variables

if TYPE_CHECKING:
    from theorykit.kernel.matrices.normal_form import NormalForm


def inverted(letter: Expr) -> Binder | None:
    """Return the matrix of which a letter is the inverse, unless that is made of blocks."""
    match letter:
        case Apply(name, (Binder() as matrix,)) if name == INVERSE:
            return matrix
    return None


def inverted_in(entry: Expr) -> Binder | None:
    """Return the matrix of whose inverse a factor is an entry."""
    is_entry = isinstance(entry, Apply) and entry.name in (ENTRY, SYMMETRIC)
    return inverted(children(entry)[0]) if is_entry else None


class Square:
    """A square matrix. Its inverse is asked about only where that exists."""

    def __init__(self, form: NormalForm, matrix: Binder) -> None:
        self.form, self.matrix, self.domain = form, matrix, matrix.domain
        self.kind = form.indices.kind("sum", self.domain)
        self.i, self.j = (form.indices.fresh(self.kind) for _ in "ij")
        self.free = frozenset((self.i.name, self.j.name))
        self.entry = element(matrix, self.i, self.j)
        self.terms = form.terms(self.entry)

    def inverse(self, a: Expr, b: Expr) -> Sequence[Monomial]:
        """Return an entry of the inverse."""

        def of(matrix: Expr, row: Expr, column: Expr) -> Expr:
            return applied(ENTRY, applied(INVERSE, matrix), row, column)

        expanded = self.form.expanded
        if self._is_diagonal:
            return expanded(delta(a, b) / element(self.matrix, a, a))
        if self._content != ONE:
            return expanded(of(self._array(self.entry / self._content), a, b) / self._content)
        if self._undone:
            return expanded(element(self._undone, a, b))
        if self._factors:
            (first, last), k = self._factors, self.form.indices.fresh(self.kind)
            return expanded(bind("sum", k.name, self.domain, of(last, a, k) * of(first, k, b)))
        if self._transposed == self.matrix:
            return [
                factor(applied(SYMMETRIC, applied(INVERSE, self.matrix), *sorted((a, b), key=key)))
            ]
        is_first = key(self.matrix) < key(self._transposed)
        return [factor(of(self.matrix, a, b) if is_first else of(self._transposed, b, a))]

    def determinant(self) -> Sequence[Monomial]:
        """Return the determinant."""
        size, expanded = children(self.domain)[1], self.form.expanded
        if not self.form.known.has_members(self.domain):  # then `size` may not count its rows
            return [factor(applied(DETERMINANT, self.matrix))]
        if self._is_diagonal:
            along = self.form.normal(element(self.matrix, self.i, self.i))
            if self.i.name in variables(along):
                return expanded(bind("prod", self.i.name, self.domain, along))
            return expanded(ONE if along == ONE else along**size)
        if self._content != ONE:
            rest = applied(DETERMINANT, self._array(self.entry / self._content))
            return expanded(self._content**size * rest)
        if self._undone:
            return expanded(1 / applied(DETERMINANT, self._undone))
        if self._factors:
            first, last = (applied(DETERMINANT, x) for x in self._factors)
            return expanded(first * last)
        return [factor(applied(DETERMINANT, min(self.matrix, self._transposed, key=key)))]

    @cached_property
    def rules(self) -> list[Rule]:
        """That the inverse times the matrix is the identity, in both orders."""
        indices, lead, found = self.form.indices, self._lead, []
        if self.kind == INDEX:
            return []
        heaviest = self._array(written([lead], indices))
        rest = self._array(written((x for x in self.terms if x is not lead), indices))
        (i, j), k = (self.i, self.j), indices.fresh(self.kind)
        inside = tuple(call("in", x, self.domain) for x in (i, j))
        for own, other in (((i, k), (k, j)), ((k, j), (i, k))):
            inverse = applied(ENTRY, applied(INVERSE, self.matrix), *own)
            left, right = (
                bind("sum", k.name, self.domain, inverse * element(x, *other))
                for x in (heaviest, rest)
            )
            match list(self.form.reduced(self.form.expanded(left), rewriting=False)):
                case [pattern] if any(inverted_in(f) == self.matrix for f in pattern.powers):
                    value = (delta(i, j) - right) / pattern.scale
                    found.append(Rule(pattern.scaled(1 / pattern.scale), value, self.free, inside))
        return found

    def _array(self, entry: Expr, i: Var | None = None, j: Var | None = None) -> Expr:
        inner = bind("function", (j or self.j).name, self.domain, entry)
        return bind("function", (i or self.i).name, self.domain, inner)

    @cached_property
    def _transposed(self) -> Expr:
        return self.form.normal(self._array(self.entry, self.j, self.i))

    @cached_property
    def _lead(self) -> Monomial:
        return max(self.terms, key=lambda x: weight(x, self.free))

    @cached_property
    def _is_diagonal(self) -> bool:
        ones = delta(self.i, self.j), delta(self.j, self.i)
        return all(any(x.powers.get(f, 0) > 0 for f in ones) for x in self.terms)

    @cached_property
    def _content(self) -> Expr:
        """A number that may be divided out: a factor of every term, or one that is not 0."""
        lead, known, powers = self._lead, self.form.known, {}
        is_alone = [weight(x, self.free) for x in self.terms].count(weight(lead, self.free)) == 1
        for f, links in known.links(lead).items():
            n = lead.powers[f]
            is_number = is_alone and not links and variables(f).isdisjoint(self.free)
            if is_number and (len(self.terms) == 1 or n < 0 or known.shows(call("!=", f, ZERO))):
                powers[f] = n
        return written([Monomial(lead.scale, (), powers)], self.form.indices)

    @cached_property
    def _undone(self) -> Expr | None:
        """The matrix of which this is the inverse."""
        match self.terms:
            case [Monomial(scale, (), powers)] if scale == 1 and list(powers.values()) == [1]:
                (entry,) = powers
                inner, places = inverted_in(entry), children(entry)[1:]
                if inner and inner.domain == self.domain and set(places) == {self.i, self.j}:
                    return self._array(element(inner, *places))
        return None

    @cached_property
    def _factors(self) -> tuple[Expr, Expr] | None:
        """Two square matrices of which this is the product."""
        if len(self.terms) != 1:
            return None
        ((scale, bound, powers),) = self.terms
        links = self.form.known.links(self.terms[0])
        for k in (x for x in bound if kind_of(x) == self.kind):
            joined = groups({f: (x | variables(f) & self.free) - {k} for f, x in links.items()})
            for names, members in joined:
                if names & self.free != {self.j.name}:
                    continue
                own = tuple(x for x in bound if x in names)
                last = Monomial(scale, own, {f: powers[f] for f in members})
                others = {f: n for f, n in powers.items() if f not in members}
                first = Monomial(
                    scale / scale, tuple(x for x in bound if x not in (*own, k)), others
                )
                left, right = (written([x], self.form.indices) for x in (first, last))
                return self._array(left, j=Var(k)), self._array(right, i=Var(k))
        return None
