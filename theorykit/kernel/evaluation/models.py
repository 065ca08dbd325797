"""Finite models, and the truth of a statement in one. No rule of proof and no normal form is used.

A model is a table of rationals: a value for each variable, some values and a default for each
unknown function, a size for each set, whose members are 1, 2, ..., and a weight for each outcome.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from typing import NamedTuple

from flint import arb, fmpq

from theorykit.kernel.effort import spend
from theorykit.kernel.evaluation.exact import ExactEvaluator
from theorykit.kernel.ranges import Ranges
from theorykit.kernel.sequent import Clause, clauses, member
from theorykit.kernel.values import Evaluator, Undecided, Undefined, Value, exact, fraction
from theorykit.terms import (
    ARITY,
    OO,
    Apply,
    Binder,
    Call,
    Expr,
    Rel,
    Sum,
    Var,
    as_link,
    children,
    is_scalar,
    mapped,
    number,
    variables,
    walk,
)

SIZE, WEIGHT = "#", "%"  # the marks of the cells that hold a set's size and an outcome's weight
MAX_SIZE = 256
_PIECES = 64  # of the interval, when an integral is enclosed


class Cell(NamedTuple):
    """A place in a model's table. Without `args`, it holds the default of a function."""

    name: str
    marks: str = ""
    args: tuple[Fraction, ...] | None = ()


@dataclass
class Model:
    """A table of values. Each of the `definitions` is an equation that computes its left side."""

    cells: Mapping[Cell, Fraction]
    definitions: tuple[Expr, ...] = ()

    def get(self, cell: Cell) -> Fraction:
        """Return the value in a cell, or else the default."""
        found = self.cells.get(cell, self.cells.get(cell._replace(args=None)))
        if found is None:
            raise Undecided
        return found

    def places(self, symbol: tuple[str, str]) -> list[tuple[Fraction, ...]]:
        """Return the arguments at which a function has a value of its own."""
        return [args for *own, args in self.cells if tuple(own) == symbol and args is not None]

    @cached_property
    def defined(self) -> dict[object, Clause]:
        """The clause that defines each variable or function.

        Only the first of several counts, and none that needs its own value.
        """
        found: dict[object, Clause] = {}
        needs: dict[object, set[object]] = {}
        for clause in (clause for statement in self.definitions for clause in clauses(statement)):
            if (symbol := defined_by(clause)) is not None and symbol not in found:
                reached = _read_by((children(clause.statement)[1], *clause.conditions))
                for _ in needs:
                    reached = reached.union(*(needs.get(x, ()) for x in reached))
                if symbol not in reached:
                    found[symbol], needs[symbol] = clause, reached
        return found


def _read_by(terms: Sequence[Expr]) -> set[object]:
    """Return the variables, and the symbols of the functions, that some terms read."""
    functions = {t.symbol for term in terms for t in walk(term) if isinstance(t, Apply)}
    return {*functions, *(Var(name) for term in terms for name in variables(term))}


def defined_by(clause: Clause) -> object | None:
    """Return the variable, or the symbol of the function, that a clause could define."""
    match clause.statement:
        case Call("=", (Var() as x, _)) if not (clause.unknowns or clause.conditions):
            return x
        case Call("=", (Apply() as f, _)) if Counter(f.args) == Counter(clause.unknowns):
            return f.symbol
    return None


class InModel(Evaluator):
    """Evaluates in one model. `point` holds the values of the indices that are in scope."""

    max_terms = 20_000

    def __init__(self, model: Model, outer: InModel | None = None, **bound: Value) -> None:
        super().__init__({})
        self.model, self.outer, self.bound = model, outer, bound
        self.spent = outer.spent if outer else [0]

    def at(self, index: str, value: Value) -> InModel:
        """Return the evaluator inside a binder."""
        self.count_terms(1)
        spend(10)
        return InModel(self.model, self, **{index: value})

    def satisfies(self, hypothesis: Expr) -> bool:
        """Return whether a hypothesis is true, as a definition is by construction."""
        own = clauses(hypothesis)
        return (bool(own) and set(own) <= set(self.model.defined.values())) or self.truth(
            hypothesis
        )

    def truth(self, statement: Expr) -> bool:
        """Return whether a statement is true. Raises `Undefined` or `Undecided`."""
        if link := as_link(statement):
            return self.holds(link)
        match statement:
            case Call("true" | "dominated" | "converges"):  # a model of these refutes nothing
                return True
            case Call("not", (inner,)):
                return not self.truth(inner)
            case Call("and", parts):
                return all(map(self.truth, parts))
            case Call("or", (first, second)):
                return self.truth(first) | self.truth(second)
            case Call("implies", (first, second)):
                return not self.truth(first) or self.truth(second)
            case Call("in", (value, Call("list", members))):
                return sum(self.holds(Rel(value, "=", x)) for x in members) > 0
            case Call("in", (value, Call("reals" | "range" | "interval") as domain)):
                self.value(value)
                return self.truth(member(value, Binder("forall", "", domain, statement)))
            case Call("in", (value, domain)):
                return self._rational(value) in self._members(domain)
            case Call("finite", (Var() | Apply(),)):
                return True
            case Call("independent" | "iid", blocks):
                return self._independent(blocks, alike=statement.op == "iid")
            case Binder(op="forall") if not _is_listable(statement.domain):
                return self._everywhere(statement)
            case Binder(op="forall" | "exists"):
                truths = [inside.truth(statement.body) for _, inside in self.each(statement)]
                return all(truths) if statement.op == "forall" else any(truths)
        raise Undecided

    def _compute(self, expr: Expr) -> Value:
        if self.outer and not self.bound.keys() & variables(expr):
            return self.outer.value(expr)
        match expr:
            case Var(name) if name in self.bound:
                return self.bound[name]
            case Var() | Apply():
                return self._looked_up(expr)
            case Call("indicator", (statement,)):
                return fmpq(self.truth(statement))
            case Call("if", (test, first, second)):
                return self.value(first if self.truth(test) else second)
            case Binder():
                return self._total(expr)
            case Call(op) if op not in ARITY:
                raise Undecided
        return super()._compute(expr)

    def _rational(self, term: Expr) -> Fraction:
        if not isinstance(x := self.value(term), fmpq):
            raise Undecided
        return fraction(x)

    def _looked_up(self, term: Var | Apply) -> Value:
        args, marks = (term.args, term.marks) if isinstance(term, Apply) else ((), "")
        values = [self.value(arg) for arg in args]
        if clause := self.model.defined.get(term.symbol if isinstance(term, Apply) else term):
            left, right = children(clause.statement)
            inside = self._top()
            for x, value in zip(children(left), values, strict=True):
                inside = inside.at(min(variables(x)), value)
            if all(map(inside.truth, clause.conditions)):
                return inside.value(right)
        if all(isinstance(x, fmpq) for x in values):
            return exact(self.model.get(Cell(term.name, marks, tuple(map(self._rational, args)))))
        if self.model.places((term.name, marks)):
            raise Undecided
        return exact(self.model.get(Cell(term.name, marks, None)))

    def _top(self) -> InModel:
        return self.outer._top() if self.outer else self

    def _set(self, domain: Expr, marks: str, *more: Fraction) -> Fraction:
        name = domain.op if isinstance(domain, Call) else getattr(domain, "name", "")
        return self.model.get(Cell(name, marks, (*map(self._rational, children(domain)), *more)))

    def _members(self, domain: Expr) -> Sequence[Fraction]:
        match domain:
            case Call("list", members):
                return list(dict.fromkeys(map(self._rational, members)))
            case Call("range", ends) if _is_listable(domain):
                lo, hi = map(self.integer, ends)
            case _ if _is_listable(domain) and (size := self._set(domain, SIZE)) >= 1:
                lo, hi = 1, int(size)
            case _:
                raise Undecided
        if hi - lo >= MAX_SIZE:
            raise Undecided
        return [Fraction(k) for k in range(lo, hi + 1)]

    def each(self, binder: Binder) -> Iterator[tuple[Fraction, InModel]]:
        """Yield each value of a binder's index, with the evaluator there."""
        for value in self._members(binder.domain):
            inside = self.at(binder.index, exact(value))
            if inside.truth(binder.where):
                yield value, inside

    def _weight(self, domain: Expr, outcome: Fraction) -> fmpq:
        if (weight := self._set(domain, WEIGHT, outcome)) <= 0:
            raise Undecided
        return exact(weight)

    def _total(self, binder: Binder) -> Value:
        if isinstance(binder, Sum) and binder.hi == OO and is_scalar(binder):
            point = {name: self._rational(Var(name)) for name in sorted(variables(binder))}
            return ExactEvaluator(point).value(binder)
        if isinstance(binder.domain, Call) and (binder.op, binder.domain.op) == (
            "integral",
            "interval",
        ):
            return self._enclosed(binder)
        terms = [(k, inside.value(binder.body)) for k, inside in self.each(binder)]
        values = [value for _, value in terms]
        if binder.op in ("sum", "integral"):  # an integral over a named set counts its members
            return sum(values, fmpq(0))
        if binder.op == "prod":
            return math.prod(values, start=fmpq(1))
        if not terms:
            raise Undefined
        if binder.op == "sup":
            return reduce(_larger, values)
        if binder.op == "argmin" and all(isinstance(x, fmpq) for x in values):
            return exact(min(terms, key=lambda term: term[1])[0])
        if binder.op != "mean":
            raise Undecided
        weights = [self._weight(binder.domain, k) for k, _ in terms]
        total = sum((w * x for w, x in zip(weights, values, strict=True)), fmpq(0))
        return total / sum(weights, fmpq(0))

    def _enclosed(self, integral: Binder) -> Value:
        """Return a ball around an integral: on each piece it lies in the body's range there."""
        lo, hi = map(self.value, children(integral.domain))
        step, total = (hi - lo) / _PIECES, arb(0)
        for k in range(0 if step == 0 else _PIECES):
            inside = self.at(integral.index, arb(lo + k * step).union(arb(lo + (k + 1) * step)))
            total += step * inside.value(integral.body) if inside.truth(integral.where) else 0
        return total

    def _everywhere(self, statement: Binder) -> bool:
        """Decide a statement about endlessly many indices. The tables tell only a few apart."""
        x, terms = Var(statement.index), list(walk(statement.body))
        calls = [t for t in terms if isinstance(t, Apply) and x.name in variables(t)]
        if any(call.symbol in self.model.defined for call in calls):
            raise Undecided
        spend(len(terms) + len(calls) * len(self.model.cells))
        tables = (symbol for f in calls for symbol in (f.symbol, (f.name, SIZE)))
        values = sorted(
            {v for symbol in tables for args in self.model.places(symbol) for v in args}
        )
        if terms.count(x) == sum(call.args.count(x) for call in calls):
            for value in values:
                inside = self.at(x.name, exact(value))
                if inside.truth(member(x, statement)) and not inside.truth(statement.body):
                    return False
            with suppress(Undefined):  # this value stands for all others, but may not be an index
                if self.at(x.name, exact(max([Fraction(0), *values]) + 1)).truth(statement.body):
                    return True
        elif not values and all(map(self._by_ranges, clauses(statement))):
            return True
        raise Undecided

    def _by_ranges(self, clause: Clause) -> bool:
        def in_numbers(term: Expr) -> Expr:
            if not variables(term) & {x.name for x in clause.unknowns}:
                return number(self._rational(term))
            if isinstance(term, Apply):
                if self.model.places(term.symbol) or term.symbol in self.model.defined:
                    raise Undecided
                return number(self.model.get(Cell(term.name, term.marks, None)))
            if not isinstance(term, Var) and not (isinstance(term, Call) and term.op in ARITY):
                raise Undecided
            return mapped(term, in_numbers)

        ranges = Ranges(mapped(x, in_numbers) for x in map(as_link, clause.conditions) if x)
        pending, ways = [clause.statement], []
        while pending:
            part = pending.pop()
            pending += part.args if isinstance(part, Call) and part.op == "or" else ()
            ways += [link] if isinstance(link := as_link(part), Rel) else []
        return any(ranges.shows(mapped(way, in_numbers)) for way in ways)

    def _independent(self, blocks: Sequence[Expr], alike: bool) -> bool:
        """Compare the joint law with the product of the laws.

        A sequence is judged by the terms in its table. The others are constant, or if the terms
        are to be alike, have no value.
        """
        space = Call("outcomes", ())
        outcomes = self._members(space)
        columns = [self._columns(block, outcomes, alike) for block in blocks]
        groups = [[column] for column in columns[0]] if len(blocks) == 1 else columns
        rows = [tuple(tuple(c[k] for c in group) for group in groups) for k in range(len(outcomes))]
        weights = [fraction(self._weight(space, k)) for k in outcomes]
        joint: dict[tuple[object, ...], Fraction] = {}
        laws: list[dict[object, Fraction]] = [{} for _ in groups]
        for row, weight in zip(rows, weights, strict=True):
            joint[row] = joint.get(row, 0) + weight / sum(weights)
            for law, value in zip(laws, row, strict=True):
                law[value] = law.get(value, 0) + weight / sum(weights)
        if alike and any(law != laws[0] for law in laws):
            return False
        products = (math.prod(law[x] for law, x in zip(laws, row, strict=True)) for row in joint)
        return list(products) == list(joint.values())

    def _columns(
        self, block: Expr, outcomes: Sequence[Fraction], alike: bool
    ) -> list[list[Fraction]]:
        """Return the values of each random variable of a block, outcome by outcome."""
        if not (isinstance(block, Binder) and block.op == "function"):
            raise Undecided
        if not (isinstance(block.body, Binder) and block.body.op == "function"):
            return [[self.at(block.index, exact(k))._rational(block.body) for k in outcomes]]
        term = next(t for t in walk(block) if not (isinstance(t, Binder) and t.op == "function"))
        if not isinstance(term, Apply) or term.symbol in self.model.defined:
            raise Undecided
        has_default = Cell(term.name, term.marks, None) in self.model.cells
        if alike and has_default and self.model.places(term.symbol):
            raise Undecided
        indices = sorted({args[:-1] for args in self.model.places(term.symbol)})
        return [[self.model.get(Cell(*term.symbol, (*i, k))) for k in outcomes] for i in indices]


def _is_listable(domain: Expr) -> bool:
    if not isinstance(domain, Call):
        return True
    return domain.op not in ("reals", "integers", "interval") and not {OO, -OO} & set(domain.args)


def _larger(a: Value, b: Value) -> Value:
    return b if a < b else a if a >= b else arb(a).union(arb(b))
