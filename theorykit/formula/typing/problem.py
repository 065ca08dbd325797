"""Types one claim and its hypotheses, and says why if their shapes do not fit."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from theorykit.formula.latex import to_latex
from theorykit.formula.typing import kinds
from theorykit.formula.typing.derivatives import has_derivative
from theorykit.formula.typing.dimensions import is_unknown
from theorykit.formula.typing.elaboration import Elaborator
from theorykit.formula.typing.entries import wholes
from theorykit.formula.typing.guesses import guessed_kinds, said_to_be
from theorykit.formula.typing.inference import Choice, Custom, choose, has_arrays
from theorykit.formula.typing.kinds import Knowledge, Strength
from theorykit.formula.typing.operators import LAYOUTS, Clash, Layout
from theorykit.formula.typing.rules import use_in
from theorykit.formula.typing.typed import Misfit, Typed
from theorykit.terms import (
    ONE,
    TRUE,
    Expr,
    Var,
    call,
    children,
    conjunction,
    conjuncts,
    put,
    variables,
    walk,
)
from theorykit.terms.shapes import NUMBER, Shape, ShapeError, Shapes, declarations


@dataclass(frozen=True)
class Problem:
    """A claim and its hypotheses, to be typed."""

    known: Knowledge
    claim: Expr
    given: Sequence[Expr]
    #: What was done to the claim before this, and so is to be done to its variants.
    rewrite: Callable[[Expr], Expr]

    def typings(self) -> Iterator[Typed]:
        """Yield the typings that are worth trying, the likeliest first. Some may not fit."""
        if not any(has_arrays(self.known, statement) for statement in (self.claim, *self.given)):
            yield self.among_numbers()
            return
        choice = choose(self.known, self.claim, self.given)
        fits = False
        for layout in LAYOUTS if has_derivative(self.claim) else LAYOUTS[:1]:
            yield (typing := self.typing(choice, layout))
            if not typing.misfit:
                fits = True
                yield from self.with_a_size_named(choice, layout, typing)
        other = choose(self.known, self.claim, self.given, Custom(has_capital_vectors=True))
        if changed := [x for x in use_in(self.claim).symbols if other.forms[x] != choice.forms[x]]:
            said = (said_to_be(x, other.forms[x]) for x in changed)
            yield self.typing(other, LAYOUTS[0]).guessing(*said)
        if not fits:
            other = choose(self.known, self.claim, self.given, Custom(broadcasts=True))
            yield self.typing(other, Layout(broadcasts=True))
            if any(map(kinds.is_identity, use_in(self.claim).symbols)):
                fitted = self.typing(choice, Layout(fits_identities=True))
                yield fitted.guessing("the identity has the size of the terms beside it")

    def among_numbers(self) -> Typed:
        """Return the typing in which every name is a number."""

        def variant(statement: Expr) -> Expr | None:
            statement = self.rewrite(statement)
            return None if has_arrays(self.known, statement) else statement

        guesses = guessed_kinds(self.known, self.claim, None)
        return Typed(self.claim, tuple(map(_undeclared, self.given)), (), guesses, None, variant)

    def with_a_size_named(self, choice: Choice, layout: Layout, typing: Typed) -> Iterator[Typed]:
        """Yield typings in which a number of the claim, such as `d`, is an unstated dimension."""
        if not any(
            getattr(x, "op", "") in ("trace", "det", "ones", "eye") for x in walk(typing.claim)
        ):
            return
        names = {name for name, _ in choice.forms}
        sizes = {
            x
            for declared in typing.declarations
            for size in children(declared)[1:]
            for x in variables(size)
        }
        counts = [
            x
            for x in _SIZES
            if x in variables(self.claim) - sizes and choice.forms[x, ""] == kinds.NUMBER
        ]
        for count, size in product(counts, sorted(sizes - names)):
            yield _renamed(typing, size, count)

    def typing(self, choice: Choice, layout: Layout) -> Typed:
        """Return the typing with some forms and one layout."""
        claim, given = self.claim, self.given
        worker = Elaborator(self.known, choice.forms, layout)
        worker.wholes = wholes(self.known, choice.forms, [claim, *given])
        try:
            typed = [worker.typed(claim).term]
        except Clash as clash:
            return Typed(claim, (TRUE,) * len(given), misfit=_misfit(worker, clash))
        typed += [_hypothesis(worker, statement) for statement in given]
        guesses = tuple(dict.fromkeys([*guessed_kinds(self.known, claim, choice), *worker.guesses]))
        typed += [
            call("vector", term, rows) if columns == ONE else call("matrix", term, rows, columns)
            for term, (rows, columns) in worker.declared.values()
        ]
        worker.sizes.name_all(typed, {name for name, _ in choice.forms})
        first, *rest = map(worker.sizes.resolved, typed)
        declared = tuple(rest[len(given) :])
        try:
            shapes = Shapes(declared)
            shapes.of(first)
        except ShapeError as error:
            return Typed(claim, (TRUE,) * len(given), misfit=Misfit(claim, str(error), False))
        hypotheses = tuple(
            x if not worker.bears_on(old) or _fits(shapes, x) else TRUE
            for old, x in zip(given, map(_undeclared, rest), strict=False)
        )

        def variant(statement: Expr) -> Expr | None:
            other = _copied(worker)
            try:
                term = other.sizes.resolved(other.typed(self.rewrite(statement)).term)
            except Clash:
                return None
            is_settled = not any(is_unknown(Var(name)) for name in variables(term))
            is_declared = other.declared.keys() == worker.declared.keys()
            return term if is_settled and is_declared and _fits(shapes, term) else None

        return Typed(first, hypotheses, declared, guesses, None, variant)


#: The letters that usually name a dimension, the likeliest first.
_SIZES = "dpDnkmNMK"


def _renamed(typing: Typed, size: str, count: str) -> Typed:
    """Return a typing in which an unstated dimension is a number that the claim names."""

    def named(term: Expr) -> Expr:
        return put(term, {size: Var(count)})

    def variant(statement: Expr) -> Expr | None:
        return named(term) if (term := typing.variant(statement)) else None

    array, *sizes = next(children(x) for x in typing.declarations if size in variables(x))
    unit = "entries" if len(sizes) == 1 else "rows" if size in variables(sizes[0]) else "columns"
    guesses = (*typing.guesses, f"${to_latex(array)}$ has ${count}$ {unit}")
    given, declared = (tuple(map(named, x)) for x in (typing.given, typing.declarations))
    return Typed(named(typing.claim), given, declared, guesses, None, variant)


def _copied(worker: Elaborator) -> Elaborator:
    other = copy(worker)
    other.sizes = copy(worker.sizes)
    other.sizes.values = dict(worker.sizes.values)
    other.shapes, other.declared = dict(worker.shapes), dict(worker.declared)
    other.guesses = dict(worker.guesses)
    return other


def _hypothesis(worker: Elaborator, statement: Expr) -> Expr:
    """Return a hypothesis typed, or else `TRUE` with nothing learnt from it."""
    if not worker.bears_on(statement):
        return statement
    before, layout = _copied(worker), worker.layout
    worker.is_at_a_hypothesis = True
    try:
        return worker.typed(statement).term
    except Clash:
        worker.sizes, worker.declared = before.sizes, before.declared
        worker.shapes, worker.guesses = before.shapes, before.guesses
        if layout.fits_identities or not any(map(kinds.is_identity, use_in(statement).symbols)):
            return TRUE
        worker.layout = layout._replace(fits_identities=True)
        return _hypothesis(worker, statement)
    finally:
        worker.is_at_a_hypothesis, worker.layout = False, layout


def _fits(shapes: Shapes, term: Expr) -> bool:
    try:
        shapes.of(term)
    except ShapeError:
        return False
    return True


def _misfit(worker: Elaborator, clash: Clash) -> Misfit:
    said = [
        f"${to_latex(term)}$ is {_described(Shape(*map(worker.sizes.resolved, shape)))}"
        for term, shape in clash.parts
    ]
    arrays = [x for x in use_in(clash.term).symbols if worker.forms.get(x) != kinds.NUMBER]
    numbers = [x for x in use_in(clash.term).symbols if x not in arrays and x[1] != "["]
    is_sum = not clash.need.startswith("they cannot")
    entries = [
        worker.known.get(x) for x in (*arrays, *numbers * is_sum) if not kinds.is_identity(x)
    ]
    is_declared = all(entry and entry.strength == Strength.DECLARED for entry in entries)
    return Misfit(clash.term, f"{' and '.join(said)}, but {clash.need}", is_declared)


def _described(shape: Shape) -> str:
    if shape == NUMBER:
        return "a number"
    if any(is_unknown(part) for size in shape for part in walk(size)):
        return "a column" if shape.columns == ONE else "a row" if shape.rows == ONE else "a matrix"
    return rf"${to_latex(shape.rows)} \times {to_latex(shape.columns)}$"


@lru_cache(maxsize=8192)
def _undeclared(statement: Expr) -> Expr:
    """Return a hypothesis without its declarations of arrays."""
    if not any(declarations([statement])):
        return statement
    return conjunction(x for x in conjuncts(statement) if not any(declarations([x])))
