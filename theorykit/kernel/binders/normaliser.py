"""The normal form of any term, under hypotheses.

Wherever the hypotheses hold and a term is defined, its normal form is defined and equal to it.

>>> from theorykit.terms import Apply, Sum
>>> i, n, x = Var("i"), Var("n"), lambda k: Apply("x", (k,), "[")
>>> twice = Sum(2 * x(i), "i", ONE, n) - 2 * Sum(x(Var("j")), "j", ONE, n)
>>> normaliser((), (twice,)).normal(twice) == ZERO
True
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

from theorykit.kernel.binders.equations import Equation
from theorykit.kernel.binders.events import as_proposition, indicator
from theorykit.kernel.binders.functions import COS, SIN, applied, is_call, simpler
from theorykit.kernel.binders.scope import Reading, Scope, is_finite
from theorykit.kernel.binders.totals import Totals
from theorykit.kernel.binders.writing import from_terms, key, primitive, terms_of, written
from theorykit.kernel.effort import Undecided, spend
from theorykit.kernel.normal_form.atoms import Atom
from theorykit.kernel.normal_form.field import Field
from theorykit.kernel.normal_form.ratio import UNIT, Ratio, constant, generator, polynomial
from theorykit.kernel.sequent import NO_VALUE, Clause, clauses
from theorykit.terms import (
    ARITY,
    INTEGERS,
    ONE,
    ZERO,
    Apply,
    Binder,
    Call,
    Const,
    Expr,
    Num,
    Sort,
    Var,
    bind,
    call,
    children,
    mapped,
    number,
    sort,
    variables,
)

_MAX_SHIFT = 6  # steps between two factorials
_MAX_PASSES = 4  # in which new ends of ranges are found


def normaliser(given: Sequence[Expr], terms: Sequence[Expr], alignment: int = 0) -> Normaliser:
    """Return the scope of some hypotheses, with the ranges in `terms` lined up."""
    reading = Reading(alignment)
    facts = [clause for hypothesis in given for clause in clauses(hypothesis)]
    for _ in range(_MAX_PASSES):
        scope, known = Normaliser(reading, ()).assuming(facts, rewriting=True), len(reading.cuts)
        for term in terms if alignment else ():
            scope.normal(term)
        if len(reading.cuts) == known:
            break
    return scope


class Normaliser(Scope):
    """A scope that applies the equations among its hypotheses."""

    def __init__(self, reading: Reading, facts: tuple[Clause, ...], depth: int = 0) -> None:
        super().__init__(reading, facts, depth)
        self.equations: tuple[Equation, ...] = ()
        self._forms: dict[tuple[Expr, frozenset[Clause]], Expr] = {}
        self._values: dict[tuple[Expr, frozenset[Clause]], Expr] = {}
        self._parts: dict[object, list[tuple[Expr, Expr]]] = {}

    def assuming(self, facts: Iterable[Clause], rewriting: bool = False) -> Normaliser:
        """Return a scope with more facts. If `rewriting`, their equations are applied too."""
        new = tuple(facts)
        spend(10 + len(self.facts))
        scope = Normaliser(self.reading, (*self.facts, *new), self.depth + 1)
        scope.equations = self.equations
        for fact in new if rewriting else ():
            if isinstance(fact.statement, Call) and fact.statement.op == "=":
                earlier, scope = scope, scope.assuming(())
                scope.equations = (*earlier.equations, Equation(fact, earlier, earlier.equations))
                scope.depth = earlier.depth
        return scope

    def normal(self, term: Expr) -> Expr:
        """Return the normal form of a term. That of a proposition is its indicator's."""
        if isinstance(term, Num) and term.value.denominator == 1:
            return term
        if self.outer and self.index and self.index.name not in variables(term):
            return self.outer.normal(term)
        place = term, self.reading.applying
        if place not in self._forms:
            real = call("indicator", term) if sort(term) == Sort.PROPOSITION else term
            if _is_atomic(real):
                value = self.value(real)
                self._forms[place] = real if value == real else self.normal(value)
            else:
                field = _Field(self)
                self._forms[place] = written(field, field.settle(real)[0])
        return self._forms[place]

    def value(self, term: Expr) -> Expr:
        """Return a name, an application, an event or a binder as simpler terms, or as it is."""
        if self.outer and self.index and self.index.name not in variables(term):
            return self.outer.value(term)
        place = term, self.reading.applying
        if place not in self._values:
            spend(20)
            found = self._value(term)
            is_atom = self._values.get(place) == term and self.normal(found) == term
            self._values[place] = term if is_atom else found
        return self._values[place]

    def _value(self, term: Expr) -> Expr:
        match term:
            case Var() | Apply():
                atom = mapped(term, self.normal)
                known = simpler(self, atom) if isinstance(atom, Apply) else None
                return self._settled(atom) if known is None else known
            case Binder(op="sum" | "prod" | "integral" | "mean" | "sup" | "argmin"):
                return Totals(self, self._settled).of(term)
            case Call("indicator", (statement,)):
                return indicator(self, statement)
            case Call("if", (_, first, second)) if second == NO_VALUE:
                return first
            case Call("if", (test, first, second)):
                truth = self.normal(test)
                if truth in (ZERO, ONE):
                    return first if truth == ONE else second
                if self.defines(first) and self.defines(second):
                    return truth * first + (1 - truth) * second
                return call("if", as_proposition(self, truth), *map(self.normal, (first, second)))
        raise Undecided

    def _settled(self, atom: Expr) -> Expr:
        """Return what the equations make of an atom."""
        for equation in self.equations:
            if (value := equation.value_of(atom, self)) is not None:
                return value
        self._values[atom, self.reading.applying] = atom
        return atom

    def factored(self, term: Expr) -> list[tuple[Expr, int]]:
        """Return a term as irreducible factors, each with its power. The first is a number."""
        if self.outer and self.index and self.index.name not in variables(term):
            return self.outer.factored(term)
        field = _Field(self)
        (ratio,) = field.settle(term)
        c, found = ratio.factors() if ratio else (Fraction(0), [])
        factors = []
        for p, n in found:
            lead, terms = primitive(terms_of(written(field, p)))
            c *= lead**n
            factors.append((from_terms(terms), n))
        return [(number(c), 1), *sorted(factors, key=lambda factor: key(factor[0]))]

    def separated(self, term: Expr, x: Var, expand: bool) -> list[tuple[Expr, Expr]]:
        """Return a term as a sum of products: pairs of a factor free of `x` and one that is not.

        Unless it is to `expand` the term, there is one pair.
        """
        place = term, x, expand, self.reading.applying
        if place not in self._parts:
            self._parts[place] = self._separated(term, x, expand)
        return self._parts[place]

    def _separated(self, term: Expr, x: Var, expand: bool) -> list[tuple[Expr, Expr]]:
        if term == ONE or (isinstance(term, Var | Apply) and self.value(term) == term):
            return [(ONE, term) if x.name in variables(term) else (term, ONE)]
        field = _Field(self)
        (ratio,) = field.settle(term)
        if not ratio:
            return []
        moving = {i for i in ratio.atoms if x.name in field.names(generator(i))}

        def apart(whole: Ratio) -> tuple[Ratio, Ratio]:
            if moving.isdisjoint(whole.atoms):
                return whole, UNIT
            inside = (p**n for p, n in whole.factors()[1] if moving.intersection(p.atoms))
            shape = math.prod(inside, start=UNIT)
            return whole / shape, shape

        pairs = [apart(ratio)]
        weight, shape = pairs[0]
        if expand and len(shape.top) + len(shape.bottom) > 2:
            pieces = shape.divided() if len(shape.bottom) > 1 else (shape, constant(0))
            halves = pieces[0], pieces[1] / polynomial(shape.bottom)
            split = (apart(constant(c) * term) for half in halves for c, term in half.terms())
            pairs = [(weight * free, rest) for free, rest in split]
        weights: dict[Expr, Ratio] = {}
        for weight, shape in pairs:
            lead, terms = primitive(terms_of(written(field, shape)))
            if terms:
                monomial = from_terms(terms)
                weights[monomial] = weights.get(monomial, constant(0)) + weight * constant(lead)
        return [(written(field, weights[m]), m) for m in sorted(weights, key=key) if weights[m]]


def _is_atomic(term: Expr) -> bool:
    """Return whether a term is neither a number nor a function of real numbers."""
    return term.op not in ARITY if isinstance(term, Call) else not isinstance(term, (Num, Const))


class _Field(Field):
    """The normal form of real functions, with the atoms and the signs that a scope gives."""

    def __init__(self, scope: Normaliser) -> None:
        super().__init__()
        self.scope = scope
        self.named: dict[Expr, Ratio] = {}

    def _read(self, expr: Expr) -> Ratio:
        if not _is_atomic(expr):
            return super()._read(expr)
        if (value := self.scope.value(expr)) != expr:
            return self.read(value)
        if expr not in self.named:
            self.named[expr] = self.new(Atom("var", source=expr))
            if isinstance(expr, Call) and expr.op == "indicator":
                self.relations.append((len(self.atoms) - 1, 2, self.named[expr]))
            elif is_call(expr, COS):
                place = len(self.atoms) - 1
                sine = self.read(applied(SIN, children(expr)[0]))
                self.relations.append((place, 2, UNIT - sine * sine))
        return self.named[expr]

    def recall(self, ratio: Ratio, strict: bool) -> int:
        signs = self.scope.signs(written(self, ratio))
        if len(signs) > 1 and len(factors := ratio.factors()[1]) > 1:
            found = {1 if ratio.factors()[0] > 0 else -1}
            for p, n in factors:
                own = self.scope.signs(written(self, p)) - ({0} if n < 0 else set())
                found = {a * b ** abs(n) for a in found for b in own}
            signs = signs & found
        signs = signs if strict else signs - {0} or {1}
        return 1 if signs == {1} else -1 if signs == {-1} else 0

    def is_integer(self, ratio: Ratio) -> bool:
        return self.scope.shows(call("in", written(self, ratio), INTEGERS))

    def _factorial(self, n: Ratio) -> Ratio:
        """`(k + c)!` is written in terms of `k!`, so that it looks alike in every body."""
        c = terms_of(written(self, n)).get(ONE, Fraction(0))
        k = n - constant(c)
        if n.constant is not None or not 0 < abs(c) <= _MAX_SHIFT or c.denominator > 1:
            return super()._factorial(n)
        if c > 0 and self.sign(k, strict=False) <= 0:
            return super()._factorial(n)
        low = k if c > 0 else n
        steps = math.prod((low + constant(j + 1) for j in range(abs(int(c)))), start=UNIT)
        return super()._factorial(k) * steps ** (1 if c > 0 else -1)

    def _power(self, base: Ratio, exponent: Ratio) -> Ratio:
        """A product to a whole power that is not negative is the product of the powers."""
        if exponent.constant is None and base.atoms and not self.sign(base, strict=True):
            c, factors = base.factors()
            is_compound = c != 1 or [n for _, n in factors] != [1]
            if (
                is_compound
                and c > 0
                and self.is_integer(exponent)
                and self.sign(exponent, strict=False) > 0
            ):
                powers = (
                    Field._power(self, p, exponent) ** n for p, n in [(constant(c), 1), *factors]
                )
                return math.prod(powers, start=UNIT)
        return super()._power(base, exponent)

    def _ln(self, a: Ratio) -> Ratio:
        """The logarithm of a product is the sum of those of the sizes of its factors."""
        if not a:
            raise Undecided
        c, factors = a.factors()
        total = super()._ln(constant(abs(c)))
        for p, n in factors:
            atom, sign = self.kind(p), self.sign(p, strict=False)
            if (
                atom
                and isinstance(of := atom.source, Binder)
                and of.op == "prod"
                and is_finite(of.domain)
            ):
                size = call("ln", call("abs", of.body))
                log = self.read(bind("sum", of.index, of.domain, size, of.where))
            elif sign:
                lead = self._lead(p * constant(sign))
                log = self._ln_of_base(p * constant(sign / lead)) + super()._ln(constant(lead))
            else:
                lead = self._lead(p)
                log = self._ln_of_base((p / constant(lead)) ** 2) / constant(2) + super()._ln(
                    constant(lead)
                )
            total += constant(n) * log
        return self.reduce(total)

    def _lead(self, p: Ratio) -> Fraction:
        return abs(primitive(terms_of(written(self, p)))[0])
