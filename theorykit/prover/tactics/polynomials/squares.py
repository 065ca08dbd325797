"""Sums of squares. A numerical search suggests the squares, and exact arithmetic weighs them."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice
from typing import NamedTuple

from theorykit.kernel.normal_form.ratio import Ratio, constant
from theorykit.prover.algebra.polynomials import NOUGHT, content
from theorykit.prover.algebra.simplex import Vector
from theorykit.prover.search.comparison import INEQUALITIES, Comparison, on
from theorykit.prover.search.engine import Plan
from theorykit.prover.tactics.polynomials.combination import Signed, square, vectors
from theorykit.prover.tactics.polynomials.products import MAX_DEGREE, System, degree, system_of

_MAX_ATOMS = 8
_MAX_EQUATIONS = 130  # one for each monomial
_MAX_BLOCKS = 48
_MAX_ENTRIES = 1500  # of all the Gram matrices together
_REDUCTIONS = 4  # times that the matrices are sought again in a smaller space


class _Block(NamedTuple):
    """A term of known sign, times a sum of squares of combinations of `basis`."""

    multiplier: Signed
    basis: list[Ratio]


@on(*INEQUALITIES)
def sum_of_squares(view: Comparison) -> Iterator[Plan]:
    """The gap is a sum of squares, each perhaps multiplied by hypotheses."""
    return _squares_plan(view, higher=False)


@on(*INEQUALITIES)
def higher_squares(view: Comparison) -> Iterator[Plan]:
    """The same, with terms of a higher degree than the gap's, which cancel."""
    return _squares_plan(view, higher=True)


def _squares_plan(view: Comparison, higher: bool) -> Iterator[Plan]:
    if all(view.form.atoms[i].op in ("var", "root") for i in view.core.atoms):
        system = system_of(view)
        if len(system.atoms) > _MAX_ATOMS:
            return
        most = max(2, *map(degree, (system.denial, *system.equations)))
        most += higher if system.is_homogeneous else most % 2 + 2 * higher
        fits = most <= MAX_DEGREE and len(system.monomials(most)) <= _MAX_EQUATIONS
        if fits and (plan := _at_degree(system, most)):
            yield plan


def _at_degree(system: System, most: int) -> Plan | None:
    from theorykit.prover.algebra import semidefinite  # NumPy takes a while to load

    equations = system.multiples_of_equations(most)
    free = vectors([term.ratio for term in equations], system.form)
    blocks = _blocks(system, most)
    for _ in range(_REDUCTIONS):
        blocks, tables = _pruned(system, blocks, free)
        if not any(block.multiplier.sign == ">" for block in blocks):
            return None
        if (grams := semidefinite.gram_matrices(tables, free, system.form.meter)) is None:
            return None
        # Where the claim is tight every square vanishes, so the matrices are singular. Rounding
        # is safe only within the space that they span.
        smaller = _changed(blocks, [semidefinite.range_of(gram) for gram in grams])
        if [len(block.basis) for block in smaller] == [len(block.basis) for block in blocks]:
            break
        blocks = smaller
    else:
        return None
    rounded = ([semidefinite.square_roots(gram, n) for gram in grams] for n in (4, 256))
    for choice in (blocks, *(_changed(blocks, rows) for rows in rounded)):
        if plan := system.proof([*_squares(system, choice), *equations]):
            return plan
    return None


def _blocks(system: System, most: int) -> list[_Block]:
    """Return a block for each product of distinct hypotheses, for as long as there is room."""
    products = system.products([system.denial, *system.inequalities], most, repeat=False)
    blocks, room = list[_Block](), _MAX_ENTRIES
    for product in islice(products, 4 * _MAX_BLOCKS):
        half, odd = divmod(most - degree(product), 2)
        basis = [] if odd and system.is_homogeneous else system.monomials(half)
        if basis and len(basis) ** 2 <= room and len(blocks) < _MAX_BLOCKS:
            blocks.append(_Block(product, basis))
            room -= len(basis) ** 2
    return blocks


def _pruned(
    system: System, blocks: list[_Block], free: Sequence[Vector]
) -> tuple[list[_Block], list[list[list[Vector]]]]:
    """Return the blocks less each polynomial whose square cannot cancel, and their products."""
    form, tables = system.form, list[dict[tuple[int, int], Vector]]()
    for multiplier, basis in blocks:
        pairs = [(i, j) for i in range(len(basis)) for j in range(i + 1)]
        form.meter(len(pairs) * (2 + 3 * len(form.relations)))
        products = [form.reduce(multiplier.ratio * basis[i] * basis[j]) for i, j in pairs]
        tables.append(dict(zip(pairs, vectors(products, form), strict=True)))
    kept, before = [list(range(len(block.basis))) for block in blocks], None
    while kept != before:
        signs: set[tuple[Hashable, bool]] = set()
        either = {key for vector in free for key in vector}
        for table, places in zip(tables, kept, strict=True):
            signs.update((key, c > 0) for i in places for key, c in table[i, i].items())
            either.update(key for j, i in combinations(places, 2) for key in table[i, j])
        before, kept = (
            kept,
            [
                [
                    i
                    for i in places
                    if all(k in either or (k, c < 0) in signs for k, c in t[i, i].items())
                ]
                for t, places in zip(tables, kept, strict=True)
            ],
        )
    left = [entry for entry in zip(blocks, tables, kept, strict=True) if entry[2]]
    return (
        [_Block(b.multiplier, [b.basis[i] for i in places]) for b, _, places in left],
        [[[t[max(i, j), min(i, j)] for j in places] for i in places] for _, t, places in left],
    )


def _changed(blocks: list[_Block], changes: list[list[list[Fraction]]]) -> list[_Block]:
    """Return the blocks with each basis replaced by some combinations of it."""

    def combined(row: list[Fraction], basis: list[Ratio]) -> Ratio:
        return sum((constant(c) * p for c, p in zip(row, basis, strict=True) if c), NOUGHT)

    return [
        _Block(multiplier, [combined(row, basis) for row in rows])
        for (multiplier, basis), rows in zip(blocks, changes, strict=True)
        if rows
    ]


def _squares(system: System, blocks: list[_Block]) -> Iterator[Signed]:
    """Yield the terms that make up every block whose matrix is diagonally dominant."""
    for multiplier, basis in blocks:
        pairs = (p for a, b in combinations(basis, 2) for p in (a - b, a + b))
        for p in filter(None, (*basis, *pairs)):
            whole = square(p / constant(content(p.top)), system.form)
            yield multiplier.times(whole, system.form)
