"""Writes a normal form for the rest of the kernel, which knows nothing of arrays.

An array, and a sum over a hidden set, becomes an unknown function of the parts that its indices
do not reach. With the dimension hidden, `inner(x[t], y)` is some function of `x[t]` and `y`.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from copy import copy

from theorykit.kernel.binders.scope import is_endless
from theorykit.kernel.binders.writing import added, product
from theorykit.kernel.effort import spend
from theorykit.kernel.matrices.monomials import UNIT, Monomial, body, groups
from theorykit.kernel.matrices.normal_form import NormalForm
from theorykit.kernel.matrices.symbols import INDEX, OWN, applied
from theorykit.kernel.sequent import conditions
from theorykit.terms import (
    MIRRORED,
    ZERO,
    Binder,
    Call,
    Expr,
    Sort,
    Var,
    bind,
    mapped,
    nameless,
    number,
    rational,
    sort,
    variables,
)

_CONNECTIVES = (*MIRRORED, "and", "or", "not", "implies", "in")


class Atoms:
    """Names the atoms of normal forms. Which sets are `hidden` has no bearing on soundness."""

    def __init__(self, form: NormalForm, hidden: Collection[Expr]) -> None:
        self.form, self.hidden = form, hidden
        self._names: dict[Expr, str] = {}

    def under(self, form: NormalForm) -> Atoms:
        """Return the same names, for the terms of another normal form."""
        other = copy(self)
        other.form = form
        return other

    def of(self, term: Expr) -> Expr:
        """Return a term in normal form, as one that is defined and equal wherever it is defined."""
        spend(2)
        match term:
            case Binder(op="function"):
                return self._atom(term)
            case _ if sort(term) == Sort.REAL and not is_endless(term):
                return added([self._monomial(x) for x in self.form.terms(term)])
            case Call(op) if sort(term) == Sort.PROPOSITION and op not in _CONNECTIVES:
                return term
        return term if is_endless(term) else mapped(term, self.of)

    def _monomial(self, monomial: Monomial) -> Expr:
        value = self._nested(monomial.indices, monomial.powers, self.form.known.links(monomial))
        return value if monomial.scale == 1 else number(monomial.scale) * value

    def _nested(
        self,
        bound: Collection[str],
        powers: Mapping[Expr, int],
        links: Mapping[Expr, frozenset[str]],
    ) -> Expr:
        """Return a product with each sum around just the factors that it must hold."""
        indices, factors = self.form.indices, []
        joined = groups({f: links[f].intersection(bound) for f in powers})
        idle = [x for x in bound if not any(x in names for names, _ in joined)]
        for names, members in (*joined, *((frozenset((x,)), []) for x in idle)):
            own = {f: powers[f] for f in members}
            shown = [x for x in sorted(names) if indices.range_of(x)[1] not in self.hidden]
            if not names:
                ((base, n),) = own.items()
                value = mapped(base, self.of) if n > 0 else self.of(base)
                factors.append(value if n == 1 else value ** number(n))
            elif shown:
                x = min(shown, key=lambda x: indices.range_of(x)[0] == "mean")
                op, domain = indices.range_of(x)
                factors.append(bind(op, x, self.of(domain), self._nested(names - {x}, own, links)))
            else:
                whole = Monomial(UNIT.scale, tuple(sorted(names)), own)
                factors.append(self._atom(self.form.normal(body(whole, indices))))
        return product(factors)

    def _atom(self, term: Expr) -> Expr:
        parts: list[Expr] = []

        def outline(part: Expr, bound: frozenset[str]) -> Expr:
            spend(1)
            if part != term and variables(part).isdisjoint(bound) and _is_argument(part):
                parts.append(part)
                return Var(f"{OWN}{len(parts)}")
            if not isinstance(part, Binder):
                return mapped(part, lambda inner: outline(inner, bound))
            is_open = any(name.startswith(INDEX) for name in variables(part.domain))
            domain = outline(part.domain, bound) if is_open else part.domain
            inside = (outline(x, bound | {part.index}) for x in (part.body, part.where))
            return bind(part.op, part.index, domain, *inside)

        skeleton = nameless(outline(term, frozenset()))
        name = self._names.setdefault(skeleton, f"{OWN}{len(self._names) + 1}")
        return applied(name, *map(self.of, parts or [ZERO]))


def _is_argument(part: Expr) -> bool:
    """Return whether a part of an atom is a number that varies and is always defined."""
    if sort(part) != Sort.REAL or rational(part) is not None or is_endless(part):
        return False
    return getattr(part, "op", "") != "function" and not conditions(part)
