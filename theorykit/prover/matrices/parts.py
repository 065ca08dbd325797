"""The parts of some statements about arrays, each with the binders around it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from typing import NamedTuple

from theorykit.kernel.matrices.statements import MatrixGoal, is_declaration
from theorykit.terms import (
    AT_A_POINT,
    TRUE,
    Binder,
    Call,
    Expr,
    bind,
    call,
    children,
    conjuncts,
    variables,
)
from theorykit.terms.shapes import NUMBER, Shape, Shapes


class Part(NamedTuple):
    """A term, the binders around it from the outermost, and the shapes that hold there."""

    term: Expr
    around: tuple[Binder, ...]
    shapes: Shapes

    @property
    def shape(self) -> Shape:
        """The shape of the term."""
        return self.shapes.of(self.term)

    @property
    def is_free(self) -> bool:
        """Whether the term holds no index of the binders around it."""
        return variables(self.term).isdisjoint(binder.index for binder in self.around)

    def beside(self, term: Expr) -> Part:
        """Return another term in the same place."""
        return self._replace(term=term)

    def everywhere(self, step: Expr) -> Expr:
        """Return a step for every value of the indices in it that are bound here."""
        for binder in reversed(self.around):
            if binder.index in variables(step):
                where = TRUE if binder.op == "mean" else binder.where
                step = bind("forall", binder.index, binder.domain, step, where)
        return step


def parts(term: Expr, shapes: Shapes, around: tuple[Binder, ...] = ()) -> Iterator[Part]:
    """Yield a term's parts, the innermost first, but not those that a gradient moves."""
    if not isinstance(term, Binder):
        for child in children(term):
            yield from parts(child, shapes, around)
    elif term.op in AT_A_POINT:
        yield from parts(term.domain, shapes, around)
        inside = parts(term.body, shapes.inside(term), around)
        is_here = variables(term.domain) == {term.index} == {getattr(term.domain, "name", "")}
        yield from (x for x in inside if is_here or term.index not in variables(x.term))
    elif term.op != "function":
        yield from parts(term.body, shapes.inside(term), (*around, term))
    yield Part(term, around, shapes)


class Survey:
    """What a goal is made of."""

    def __init__(self, goal: MatrixGoal) -> None:
        self.goal, self.shapes = goal, goal.shapes
        self.given = [y for x in goal.given if not is_declaration(x) for y in conjuncts(x)]

    @cached_property
    def claimed(self) -> list[Part]:
        """The parts of the claim."""
        return _distinct(parts(self.goal.claim, self.shapes))

    @cached_property
    def assumed(self) -> list[Part]:
        """The parts of the hypotheses."""
        return _distinct(part for x in self.given for part in parts(x, self.shapes))

    def stated(self, *ops: str) -> Iterator[Part]:
        """Yield the hypotheses of some kinds, from inside any `forall`."""
        for statement in self.given:
            part = Part(statement, (), self.shapes)
            while isinstance(general := part.term, Binder) and general.op == "forall":
                part = Part(general.body, (*part.around, general), part.shapes.inside(general))
            yield from (part.beside(x) for x in conjuncts(part.term) if op_of(x) in ops)


def _distinct(found: Iterable[Part]) -> list[Part]:
    return list({part.term: part for part in found}.values())


def op_of(term: Expr) -> str:
    """Return a term's outermost operator or binder, or "" if it has none."""
    return getattr(term, "op", "")


def chain(term: Expr, shapes: Shapes) -> list[Expr]:
    """Return the arrays that are multiplied in a term, with transposes moved to them."""
    match term:
        case Call("@", (a, b)):
            return [*chain(a, shapes), *chain(b, shapes)]
        case Call("transpose", (a,)) if op_of(a) in ("@", "transpose"):
            return [transposed(x) for x in reversed(chain(a, shapes))]
        case Call("*", (c, a)) | Call("/", (a, c)) if shapes.of(c) == NUMBER != shapes.of(a):
            return chain(a, shapes)
    return [term]


def transposed(term: Expr) -> Expr:
    """Return the transpose."""
    return children(term)[0] if op_of(term) == "transpose" else call("transpose", term)


def multiplied(factors: Iterable[Expr]) -> Expr:
    """Return a matrix product."""
    return reduce(lambda a, b: call("@", a, b), factors)
