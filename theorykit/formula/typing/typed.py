"""A statement and its hypotheses, elaborated together."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from theorykit.formula.latex import to_latex
from theorykit.formula.typing import kinds
from theorykit.formula.typing.dimensions import is_unknown
from theorykit.formula.typing.elaboration import LAYOUTS, Clash, Elaborator, Layout
from theorykit.formula.typing.entries import wholes
from theorykit.formula.typing.guesses import guessed_kinds
from theorykit.formula.typing.inference import Choice, choose, has_arrays
from theorykit.formula.typing.kinds import Knowledge, Strength
from theorykit.formula.typing.rules import use_in
from theorykit.terms import ONE, TRUE, Binder, Expr, call, conjunction, conjuncts, variables, walk
from theorykit.terms.shapes import NUMBER, Shape, ShapeError, Shapes, declarations


class Misfit(NamedTuple):
    """A part of an untyped statement whose shapes do not fit."""

    term: Expr
    #: What is wrong, with the author's names in LaTeX between dollars.
    message: str
    #: Whether the text declares each array in it, so that no guess is needed to see the fault.
    is_declared: bool


@dataclass(frozen=True, eq=False)
class Typed:
    """A claim and its hypotheses, typed. If there is a `misfit`, the claim is left untyped."""

    claim: Expr
    #: The hypotheses, one for one. One that does not fit the claim's types is `TRUE`.
    given: tuple[Expr, ...] = ()
    #: A `matrix` or `vector` hypothesis for each name that is one.
    declarations: tuple[Expr, ...] = ()
    #: Each choice that the text does not force and that a proof could lean on, in words.
    guesses: tuple[str, ...] = ()
    misfit: Misfit | None = None
    _elaborate: Callable[[Expr], Expr | None] = field(default=lambda _: None, repr=False)
    _other: Callable[[], Typed | None] = field(default=lambda: None, repr=False)

    @cached_property
    def alternative(self) -> Typed | None:
        """Another fair typing, such as one with the other layout of a Jacobian."""
        return self._other()

    def variant(self, statement: Expr) -> Expr | None:
        """Return another statement under the same types and dimensions, or None if it misfits."""
        return self._elaborate(statement)


def elaborated(
    known: Knowledge, claim: Expr, given: Sequence[Expr], rewrite: Callable[[Expr], Expr]
) -> Typed:
    """Return the likeliest typing. `rewrite` is what was done to the claim before this."""
    if not any(has_arrays(known, statement) for statement in (claim, *given)):

        def among_numbers(statement: Expr) -> Expr | None:
            statement = rewrite(statement)
            return None if has_arrays(known, statement) else statement

        guesses = guessed_kinds(known, claim, None)
        return Typed(claim, tuple(map(_undeclared, given)), (), guesses, None, among_numbers)
    typings = _typings(known, claim, given, rewrite)
    first = next(typings)
    if first.misfit:
        first = next((typing for typing in typings if not typing.misfit), first)
    others = (x for x in typings if not x.misfit and x.claim != first.claim)
    return replace(first, _other=lambda: next(others, None))


def _undeclared(statement: Expr) -> Expr:
    """Return a hypothesis without its declarations of arrays."""
    if not any(declarations([statement])):
        return statement
    return conjunction(x for x in conjuncts(statement) if not any(declarations([x])))


def _typings(
    known: Knowledge, claim: Expr, given: Sequence[Expr], rewrite: Callable[[Expr], Expr]
) -> Iterator[Typed]:
    choice = choose(known, claim, given)
    derives = any(isinstance(x, Binder) and x.op in ("diff", "grad") for x in walk(claim))
    for layout in LAYOUTS if derives else LAYOUTS[:1]:
        yield _typing(known, choice, layout, claim, given, rewrite)


def _typing(
    known: Knowledge,
    choice: Choice,
    layout: Layout,
    claim: Expr,
    given: Sequence[Expr],
    rewrite: Callable[[Expr], Expr],
) -> Typed:
    worker = Elaborator(known, choice.forms, layout)
    worker.wholes = wholes(known, choice.forms, [claim, *given])
    try:
        typed = [worker.typed(claim).term]
    except Clash as clash:
        return Typed(claim, (TRUE,) * len(given), misfit=_misfit(worker, clash))
    guesses = (*guessed_kinds(known, claim, choice), *worker.guesses)
    typed += [_hypothesis(worker, statement) for statement in given]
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
    hypotheses = tuple(x if _fits(shapes, x) else TRUE for x in rest[: len(given)])

    def variant(statement: Expr) -> Expr | None:
        other = _copied(worker)
        try:
            term = other.sizes.resolved(other.typed(rewrite(statement)).term)
        except Clash:
            return None
        is_settled = not any(name.startswith("?") for name in variables(term))
        return term if is_settled and _fits(shapes, term) else None

    return Typed(first, hypotheses, declared, guesses, None, variant)


def _copied(worker: Elaborator) -> Elaborator:
    other = copy(worker)
    other.sizes = copy(worker.sizes)
    other.sizes.values = dict(worker.sizes.values)
    other.shapes, other.declared = dict(worker.shapes), dict(worker.declared)
    return other


def _hypothesis(worker: Elaborator, statement: Expr) -> Expr:
    """Return a hypothesis typed, or else `TRUE` with nothing learnt from it."""
    values, declared = dict(worker.sizes.values), dict(worker.declared)
    try:
        return worker.typed(statement).term
    except Clash:
        worker.sizes.values, worker.declared = values, declared
        return TRUE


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
