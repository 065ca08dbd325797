"""A monomial is a product of factors, summed or averaged over some indices.

`trace(A @ B)` is `A[i, j]*B[j, i]` over `i` and `j`, and so is `trace(B @ A)`. Any naming of the
indices leaves the value alone, so a poor choice of names can only lose a proof.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from theorykit.kernel.binders.writing import from_terms, key, product
from theorykit.kernel.effort import spend
from theorykit.kernel.matrices.symbols import SYMMETRIC, Indices, first_free, kind_of
from theorykit.terms import Apply, Binder, Call, Expr, Var, bind, children, put, variables


class Monomial(NamedTuple):
    """Each factor, to its power, is defined whenever all the indices are in their ranges."""

    scale: Fraction
    indices: tuple[str, ...]
    powers: Mapping[Expr, int]

    @property
    def names(self) -> frozenset[str]:
        """The variables, bound or free."""
        return frozenset(self.indices).union(*map(variables, self.powers))

    def scaled(self, c: Fraction) -> Monomial:
        """Return a multiple."""
        return Monomial(self.scale * c, self.indices, self.powers)


UNIT = Monomial(Fraction(1), (), {})


def factor(base: Expr, power: int = 1) -> Monomial:
    """Return a power of one factor."""
    return Monomial(UNIT.scale, (), {base: power})


def merged(pairs: Iterable[tuple[Expr, int]]) -> dict[Expr, int]:
    """Return the powers in a product of powers."""
    powers: dict[Expr, int] = {}
    for base, n in pairs:
        powers[base] = powers.get(base, 0) + n
    return {base: n for base, n in powers.items() if n}


def apart(monomial: Monomial, taken: Collection[str], indices: Indices) -> Monomial:
    """Return a monomial none of whose indices has a name that is taken."""
    new = {x: indices.fresh(kind_of(x)) for x in monomial.indices if x in taken}
    if not new:
        return monomial
    bound = tuple(new[x].name if x in new else x for x in monomial.indices)
    return Monomial(monomial.scale, bound, {put(f, new): n for f, n in monomial.powers.items()})


def times(a: Monomial, b: Monomial, indices: Indices) -> Monomial:
    """Return a product."""
    spend(2 + len(a.powers) + len(b.powers))
    b = apart(b, a.names, indices) if b.indices else b
    a = apart(a, b.names, indices) if a.indices else a
    powers = merged((*a.powers.items(), *b.powers.items()))
    return Monomial(a.scale * b.scale, a.indices + b.indices, powers)


def summed(monomial: Monomial, over: Sequence[str], indices: Indices) -> Monomial:
    """Return a monomial with some of its free variables as further indices."""
    inner = apart(monomial, over, indices)
    return Monomial(inner.scale, (*over, *inner.indices), inner.powers)


def body(monomial: Monomial, indices: Indices) -> Expr:
    """Return a monomial as a term, without its scale."""
    powers = monomial.powers.items()
    term = product(f if n > 0 else 1 / f for f, n in powers for _ in range(abs(n)))
    for name in reversed(monomial.indices):
        op, domain = indices.range_of(name)
        term = bind(op, name, domain, term)
    return term


def written(monomials: Iterable[Monomial], indices: Indices) -> Expr:
    """Return the sum of some monomials as a term."""
    terms: dict[Expr, Fraction] = {}
    for monomial in monomials:
        term = body(monomial, indices)
        terms[term] = terms.get(term, 0) + monomial.scale
    return from_terms(terms)


def groups(links: Mapping[Expr, frozenset[str]]) -> list[tuple[frozenset[str], list[Expr]]]:
    """Return some factors in the groups that their indices join, each with those indices."""
    found: list[tuple[frozenset[str], list[Expr]]] = []
    for base, names in links.items():
        joined = [group for group in found if group[0] & names]
        found = [group for group in found if not group[0] & names]
        members = [f for _, others in joined for f in others]
        found.append((names.union(*(x for x, _ in joined)), [*members, base]))
    return found


def standard_names(monomial: Monomial) -> dict[str, str]:
    """Return a name for each index, which depends on its part in the product and not on its own."""
    names: dict[str, str] = {}
    taken = set(monomial.names.difference(monomial.indices))
    for index in _in_order(monomial):
        names[index] = first_free(kind_of(index), taken)
        taken.add(names[index])
    return names


def _in_order(monomial: Monomial) -> list[str]:
    """Sort the indices by colour refinement. Where some stay alike, one is put first."""
    bound = monomial.indices
    colours = _ranks({x: kind_of(x) for x in bound})
    if len(set(colours.values())) == len(bound):
        return sorted(bound, key=colours.__getitem__)
    masks, seen = (
        dict.fromkeys(bound, "?"),
        {x: list[tuple[int, str, dict[str, str]]]() for x in bound},
    )
    for base, n in monomial.powers.items():
        roles = {x: _outline(base, masks | {x: "*"}) for x in bound if x in variables(base)}
        for x, role in roles.items():
            seen[x].append((n, role, roles))

    def around(x: str) -> Hashable:
        uses = (
            (n, own, sorted((r, colours[y]) for y, r in all.items())) for n, own, all in seen[x]
        )
        return colours[x], repr(sorted(uses))

    while (count := len(set(colours.values()))) < len(bound):
        spend(3 * len(bound))
        colours = _ranks({x: around(x) for x in bound})
        if len(set(colours.values())) == count:
            alike = (x for x in bound if list(colours.values()).count(colours[x]) > 1)
            first = min(alike, key=colours.__getitem__)
            colours = _ranks({x: (colours[x], x != first) for x in bound})
    return sorted(bound, key=colours.__getitem__)


def _ranks(values: Mapping[str, Hashable]) -> dict[str, int]:
    ordered = sorted(set(values.values()), key=repr)
    return {name: ordered.index(value) for name, value in values.items()}


def _outline(term: Expr, masks: Mapping[str, str]) -> str:
    """Return a text for a term with some names masked, whatever the order of what commutes."""
    if variables(term).isdisjoint(masks):
        return _closed_outline(term)
    return masks[term.name] if isinstance(term, Var) else _of_parts(term, masks)


@lru_cache(1 << 12)
def _closed_outline(term: Expr) -> str:
    return _of_parts(term, {}) if children(term) else key(term)


def _of_parts(term: Expr, masks: Mapping[str, str]) -> str:
    head = term.name + term.marks if isinstance(term, Apply) else getattr(term, "op", "")
    if isinstance(term, Binder):
        inside = {**masks, term.index: "_"}
        parts = [_outline(term.body, inside), _outline(term.where, inside)]
    elif head in ("+", "*", "="):
        parts = sorted(_outline(part, masks) for part in _operands(term, head))
    else:
        parts = [_outline(part, masks) for part in children(term)]
        parts[1:] = sorted(parts[1:]) if head.startswith(SYMMETRIC) else parts[1:]
    return f"{head}({','.join(parts)})"


def _operands(term: Expr, op: str) -> Iterator[Expr]:
    if isinstance(term, Call) and term.op == op:
        for part in term.args:
            yield from _operands(part, op)
    else:
        yield term
