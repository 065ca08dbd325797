"""Products of hypotheses: what is known of a goal as polynomials, multiplied up to a degree."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, combinations, combinations_with_replacement, islice, product
from math import prod
from typing import cast

from theorykit.kernel.goal import negated
from theorykit.kernel.normal_form.ratio import UNIT, Ratio, constant, generator, polynomial
from theorykit.kernel.values import Undecided
from theorykit.prover.algebra.roots import solved
from theorykit.prover.algebra.trees import free_calls
from theorykit.prover.search.comparison import INEQUALITIES, Comparison, on
from theorykit.prover.search.engine import Plan
from theorykit.prover.tactics.polynomials.combination import (
    POSITIVE_NUMBER,
    Signed,
    by_contradiction,
    connected,
    contradiction_among,
    square,
    stated,
)
from theorykit.prover.tactics.polynomials.linear import monomial_bounds
from theorykit.terms import ZERO, Expr, Rel, Sum, variables, walk

MAX_DEGREE = 12
_MAX_BASIS = 300  # monomials
_MAX_MONOMIALS = 1500


class System:
    """The hypotheses of a goal and the denial of its claim, as polynomials in its atoms."""

    def __init__(self, view: Comparison) -> None:
        links = connected(view.given, variables(view.claim))
        self.view = Comparison(view.search, view.goal, *links)
        self.form = self.view.form
        self.denial = self._cleared(stated(negated(view.claim), self.form))
        known = []
        for link in links:
            with suppress(Undecided):
                known.append(self._cleared(stated(link, self.form)))
        self.atoms = sorted({i for term in (self.denial, *known) for i in term.ratio.atoms})
        known += monomial_bounds(
            view.search, view.goal, self.form, list(map(generator, self.atoms))
        )
        distinct: dict[Ratio, Signed] = {}
        for term in sorted(known, key=lambda term: (degree(term), term.sign == ">=")):
            if 0 < degree(term) <= MAX_DEGREE:
                distinct.setdefault(term.ratio, term)
        self.equations = [term for term in distinct.values() if term.sign == "="]
        self.inequalities: list[Signed] = []
        for term in distinct.values():
            if term.sign != "=" and not self._is_product(term):
                self.inequalities.append(term)

    def _is_product(self, term: Signed) -> bool:
        """Whether a term is a product of inequalities that are already listed, and as strict."""
        fitting = [t for t in self.inequalities if t.sign in (">", term.sign)]
        c, factors = term.ratio.factors()
        return c > 0 and all(any(p == t.ratio for t in fitting) for p, _ in factors)

    def _cleared(self, term: Signed) -> Signed:
        """Return a term times its denominator. Raises `Undecided` if that has no known sign."""
        for p, n in polynomial(term.ratio.bottom).factors()[1]:
            if not (way := self.form.sign(p, strict=True)) and n % 2:
                raise Undecided
            base = p * constant(way) if way else p * p
            fact = Rel(self.form.factored(base), ">", ZERO)
            for _ in range(n if way else n // 2):
                term = term.times(stated(fact, self.form, None), self.form)
        if not term.ratio.bottom.is_one():
            raise Undecided
        return term

    @cached_property
    def is_homogeneous(self) -> bool:
        """Whether the monomials of each polynomial have one degree."""
        terms = (self.denial, *self.equations, *self.inequalities)
        degrees = ({sum(powers) for powers in term.ratio.top.monoms()} for term in terms)
        return not self.form.relations and all(len(found) == 1 for found in degrees)

    def monomials(self, most: int) -> list[Ratio]:
        """Return the monomials up to a degree, or of that degree if the system is homogeneous."""
        atoms = [generator(i) for i in self.atoms]
        degrees = range(most if self.is_homogeneous else 0, most + 1) if most >= 0 else ()
        choices = (c for n in degrees for c in combinations_with_replacement(atoms, n))
        found = (prod(choice, start=UNIT) for choice in islice(choices, _MAX_BASIS))
        return [monomial for monomial in found if self.form.reduce(monomial) == monomial]

    def multiples_of_equations(self, most: int) -> list[Signed]:
        """Return each equation times each monomial, up to a degree."""
        return [
            term if m == UNIT else term.times(Signed((self.form.tree(m),), m, "="), self.form)
            for term in self.equations
            for m in self.monomials(most - degree(term))
        ]

    def products(self, terms: Sequence[Signed], most: int, repeat: bool) -> Iterator[Signed]:
        """Yield the products of some terms up to a degree, those with the fewest factors first."""
        pending = deque([(0, 0, POSITIVE_NUMBER)])
        yield POSITIVE_NUMBER
        while pending:
            first, used, earlier = pending.popleft()
            for place, term in enumerate(terms[first:], first):
                if (total := used + degree(term)) <= most:
                    pending.append((place + (not repeat), total, earlier.times(term, self.form)))
                    yield pending[-1][2]

    def proof(self, terms: Sequence[Signed]) -> Plan | None:
        """Return a proof of the claim from a combination of some terms, if there is one."""
        found = contradiction_among([self.denial, *terms], self.form)
        view = self.view
        return (
            by_contradiction(view.goal, found, self.denial, self.form, view.via) if found else None
        )


def degree(term: Signed) -> int:
    """Return the total degree of a term."""
    return int(term.ratio.top.total_degree())


def system_of(view: Comparison) -> System:
    """Return the system of a goal, which is made once."""
    key = System, view.goal
    if key not in view.search.memory:
        view.search.memory[key] = System(view)
    return cast(System, view.search.memory[key])


@on(*INEQUALITIES)
def hypothesis_products(view: Comparison) -> Iterator[Plan]:
    """The gap is a sum of products of the hypotheses, and of some plain squares."""
    if system := _worth_multiplying(view):
        most = max(degree(system.denial), 2)
        terms = _affordable(system.products(system.inequalities, most, repeat=True))
        equations = system.multiples_of_equations(most)
        if plan := system.proof([*system.inequalities, *_squares(system), *terms, *equations]):
            yield plan


@on(*INEQUALITIES)
def denial_products(view: Comparison) -> Iterator[Plan]:
    """Suppose the claim false, multiply what is then known in pairs, and find a contradiction."""
    if system := _worth_multiplying(view):
        known, squares = [POSITIVE_NUMBER, system.denial, *system.inequalities], _squares(system)
        pairs = chain(combinations_with_replacement(known, 2), product(squares, known))
        terms = list(_affordable(a.times(b, system.form) for a, b in pairs))
        equations = _affordable(system.multiples_of_equations(degree(system.denial) + 1))
        if plan := system.proof([*terms, *equations]):
            yield plan


def _worth_multiplying(view: Comparison) -> System | None:
    links = connected(view.given, variables(view.claim))
    if all(len(variables(x)) == 1 and solved(x) for x in links):
        return None  # bounds alone, about which `positive_combination` expands
    functions = _functions(view.form.tree(view.core))
    if functions & {"abs", "min", "max"} or functions.difference(*map(_functions, links)):
        return None  # cases come first; and no hypothesis says anything of the other functions
    system = system_of(view)
    return system if degree(system.denial) <= MAX_DEGREE else None


def _squares(system: System) -> list[Signed]:
    """Return the squares of the atoms and, if these are few, of their sums and differences."""
    atoms = [generator(i) for i in system.atoms]
    pairs = [p for x, y in combinations(atoms, 2) for p in (x - y, x + y)] if len(atoms) < 6 else []
    return [square(p, system.form) for p in (*atoms, *pairs)]


def _affordable(terms: Iterable[Signed]) -> Iterator[Signed]:
    """Yield the first terms, until they have too many monomials in all."""
    room = _MAX_MONOMIALS
    for term in terms:
        if (room := room - 1 - len(term.ratio.top)) < 0:
            return
        yield term


def _functions(node: Expr | Rel) -> set[str]:
    """Return the names of the functions of variables in a node, but for arithmetic and roots."""
    calls = (c for c in free_calls(node) if variables(c.args[-1]))
    sums = {"sum" for term in walk(node) if isinstance(term, Sum)}
    return {c.op for c in calls} - {"+", "-", "*", "/", "neg", "sqrt"} | sums
