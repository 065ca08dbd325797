"""Writes a polynomial as a sum of products of things that the hypotheses make non-negative.

About a lower bound, a polynomial in `x` is expanded in powers of `x - lo`; between two bounds, in
Bernstein's products of `x - lo` and `hi - x`. The coefficients are treated in the same way.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from theorykit.kernel.goal import gap
from theorykit.kernel.normal_form.ratio import Ratio, constant
from theorykit.kernel.rules.algebra import Bounds
from theorykit.prover.algebra.expressions import added, size, times
from theorykit.prover.algebra.polynomials import NOUGHT, coefficients
from theorykit.prover.search.comparison import INEQUALITIES, Comparison, on
from theorykit.prover.search.engine import Plan
from theorykit.terms import (
    ONE,
    ZERO,
    Call,
    Expr,
    Rel,
    Sum,
    number,
    rational,
    variables,
    walk,
)

_MAX_CALLS = 80
_MAX_TERMS = 60


@dataclass(frozen=True)
class _Edge:
    """`term` is not negative, and equals `weight * (atom - at)`."""

    term: Expr
    weight: Fraction
    at: Ratio
    fact: Rel | None = None


@on(*INEQUALITIES)
def positive_combination(view: Comparison) -> Iterator[Plan]:
    """The gap is a sum of products of non-negative terms."""
    if view.is_prime and len(view.core.top) <= _MAX_TERMS:
        expansion = _Expansion(view)
        tree = expansion.of(view.core, frozenset(), view.strict)
        if tree is not None:
            used = set(walk(tree))
            edges = [edge for edges in expansion.edges.values() for edge in edges]
            facts = dict.fromkeys(edge.fact for edge in edges if edge.fact and edge.term in used)
            yield view.equals(tree, Plan(Bounds(tuple(facts))))


def is_rational_function(link: Rel) -> bool:
    """Whether a comparison is made of variables, constants and arithmetic alone."""
    for term in walk(link):
        if isinstance(term, Call | Sum) and variables(term):
            if isinstance(term, Sum) or term.op not in ("+", "-", "*", "/", "neg", "^"):
                return False
            if term.op == "^" and ((n := rational(term.args[1])) is None or n.denominator > 1):
                return False
    return True


class _Expansion:
    def __init__(self, view: Comparison) -> None:
        self.view, self.form, self.calls = view, view.form, 0
        functions = sum(not view.form.is_algebraic(i) for i in view.core.atoms)
        self.most_calls = _MAX_CALLS // max(1, functions - 1)  # it treats these as unrelated
        self.ranges = view.search.ranges(view.given)
        self.edges: dict[int, list[_Edge]] = {}
        self.hypotheses = [
            (gap(link)[0], self.form.read(gap(link)[0]))
            for link in view.given
            if isinstance(link, Rel) and link.sign not in ("=", "!=") and is_rational_function(link)
        ]

    def of(self, p: Ratio, done: frozenset[int], strict: bool) -> Expr | None:
        """A tree for `p` that is plainly not negative, or plainly positive."""
        self.calls += 1
        tree = self.form.tree(p)
        if self._shows(tree, strict):
            return tree
        if self.calls > self.most_calls or not self.view.samples.allow(
            Rel(tree, ">" if strict else ">=", ZERO)
        ):
            return None
        self.view.search.spend(3 * size(tree))
        for index in p.atoms:
            if index not in done:
                for terms in self._bases(coefficients(p, index), self._edges(index)):
                    if (total := self._sum(terms, done | {index}, strict)) is not None:
                        return total
        return None

    def _shows(self, tree: Expr, strict: bool) -> bool:
        return self.ranges.shows(Rel(tree, ">" if strict else ">=", ZERO))

    def _sum(
        self, terms: list[tuple[Ratio, Expr]], done: frozenset[int], strict: bool
    ) -> Expr | None:
        terms = [(c, product) for c, product in terms if c]
        parts = []
        for c, product in terms:
            if (tree := self.of(c, done, False)) is None:
                return None
            parts.append(times(tree, product))
        for place, (c, product) in enumerate(terms):
            if not self._shows(added(parts), strict) and self._shows(product, True):
                parts[place] = times(
                    self.of(c, done, True) or self.of(c, done, False) or self.form.tree(c), product
                )
        total = added(parts)
        return total if self._shows(total, strict) else None

    def _bases(self, cs: list[Ratio], edges: list[_Edge]) -> Iterator[list[tuple[Ratio, Expr]]]:
        """Ways to write the polynomial with these coefficients in products of the edges' terms."""
        n = len(cs) - 1
        for edge in edges:
            about = _shifted(cs, edge.at)
            yield [
                (c / constant(edge.weight**i), _power(edge.term, i)) for i, c in enumerate(about)
            ]
        for lo in (edge for edge in edges if edge.weight > 0):
            for hi in (edge for edge in edges if edge.weight < 0):
                width = (hi.at - lo.at).constant
                if width and width > 0:
                    about = _shifted(cs, lo.at)
                    yield [
                        (
                            _bernstein(about, i, width)
                            / constant(lo.weight**i * (-hi.weight) ** (n - i)),
                            times(_power(lo.term, i), _power(hi.term, n - i)),
                        )
                        for i in range(n + 1)
                    ]

    def _edges(self, index: int) -> list[_Edge]:
        if index not in self.edges:
            self.edges[index] = list(self._find_edges(index))
            facts = [edge.fact for edges in self.edges.values() for edge in edges if edge.fact]
            self.ranges = self.view.search.ranges((*self.view.given, *facts))
        return self.edges[index]

    def _find_edges(self, index: int) -> Iterator[_Edge]:
        for term, ratio in self.hypotheses:
            cs = coefficients(ratio, index) if ratio.bottom.is_one() else []
            if len(cs) == 2 and (weight := cs[1].constant):
                yield _Edge(term, weight, -cs[0] / cs[1])
        if self.form.atoms[index].op != "var":
            atom = self.form.atom_tree(index)
            for (end, is_open), way in zip(self.ranges.of(atom), (1, -1), strict=True):
                if isinstance(end, Fraction) and end.denominator <= 1000:
                    high, low = (atom, number(end))[::way]
                    fact = Rel(high, ">" if is_open else ">=", low)
                    yield _Edge(gap(fact)[0], Fraction(way), constant(end), fact)


def _shifted(cs: list[Ratio], at: Ratio) -> list[Ratio]:
    """The coefficients of the same polynomial in powers of `x - at`."""
    cs = list(cs)
    for low in range(len(cs) - 1 if at else 0):
        for i in reversed(range(low, len(cs) - 1)):
            cs[i] += at * cs[i + 1]
    return cs


def _bernstein(about: list[Ratio], i: int, width: Fraction) -> Ratio:
    """The coefficient of `u^i * (width - u)^(n - i)` in a polynomial in `u`."""
    n = len(about) - 1
    parts = (about[j] * constant(comb(n - j, i - j) * width ** (j - n)) for j in range(i + 1))
    return sum(parts, NOUGHT)


def _power(term: Expr, n: int) -> Expr:
    return ONE if n == 0 else term if n == 1 else term**n
