"""What is known at one place in a term: the hypotheses, and the ranges of the indices around it.

Everything that a scope says is true wherever those hold and the term asked about is defined. What
it cannot see at once, it does not say; there is no search here.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice
from typing import Self, cast

from theorykit.kernel.binders.functions import COS, GAMMA, SIN, is_call
from theorykit.kernel.binders.matching import bindings
from theorykit.kernel.binders.writing import from_terms, primitive, product, terms_of
from theorykit.kernel.effort import spend
from theorykit.kernel.ranges import ANY, Range, Ranges
from theorykit.kernel.sequent import OUTCOME, Clause, clauses, conditions, member, symbols
from theorykit.terms import (
    MIRRORED,
    ONE,
    OO,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Rel,
    Sign,
    Var,
    at,
    call,
    children,
    mapped,
    nameless,
    number,
    rational,
    variables,
    walk,
)

_MAX_INSTANCES = 8  # of one hypothesis, for one term
_SHORT = 20  # nodes of a fact that is read for any term that shares a name with it
_LATEST = 3  # facts, in which an index that has just been named is looked for
_UNIT = Range((Fraction(0), False), (Fraction(1), False))
#: A comparison as a sum of monomials, a sign and a number.
_Bound = tuple[dict[Expr, Fraction], Sign, Fraction]


@dataclass
class Reading:
    """What all the scopes of one normal form share."""

    #: 1 cuts ranges at the ends of the others. 2 first shifts each so that its subscripts are
    #: bare, and 3 so that it starts at 0.
    alignment: int = 0
    cuts: dict[Expr, None] = field(default_factory=dict)
    #: The hypotheses that may have had an effect.
    used: set[Expr] = field(default_factory=set)
    #: The equations that are being applied, which do not apply within themselves.
    applying: frozenset[Clause] = frozenset()
    consulting: set[object] = field(default_factory=set)
    #: Whether the facts have left some term no sign at all, as only contradictory ones do.
    is_absurd: bool = False


class Scope(ABC):
    """Facts, and the signs and memberships that plainly follow from them."""

    def __init__(self, reading: Reading, facts: tuple[Clause, ...], depth: int = 0) -> None:
        self.reading, self.facts, self.depth = reading, facts, depth
        self.outer: Self | None = None
        self.index: Var | None = None
        self._inner: dict[tuple[Expr, bool], Self] = {}
        self._bounds: dict[Expr, list[_Bound]] = {}
        self.totals: dict[Expr, Range] = {}
        self._signs: dict[Expr, set[int]] = {}

    @cached_property
    def _stated(self) -> dict[Expr, Clause]:
        return {nameless(c.statement): c for c in self.facts if not (c.unknowns or c.conditions)}

    @abstractmethod
    def normal(self, term: Expr) -> Expr:
        """Return the normal form of a term. That of a proposition is its indicator's."""

    @abstractmethod
    def assuming(self, facts: Iterable[Clause], rewriting: bool = False) -> Self:
        """Return a scope with more facts. If `rewriting`, their equations are applied too."""

    @abstractmethod
    def separated(self, term: Expr, x: Var, expand: bool) -> list[tuple[Expr, Expr]]:
        """Return a term as a sum of products: pairs of a factor free of `x` and one that is not.

        Unless it is to `expand` the term, there is one pair.
        """

    @abstractmethod
    def factored(self, term: Expr) -> list[tuple[Expr, int]]:
        """Return a term as irreducible factors, each with its power. The first is a number."""

    def inside(self, binder: Binder) -> tuple[Var, Self, Expr]:
        """Return a new variable for a binder's index, the scope inside it, and its body there."""
        x = Var(f"#{self.depth}")
        place = member(x, binder), binder.op == "mean"
        if place not in self._inner:
            inner = self._inner[place] = self.assuming(clauses(place[0]), rewriting=place[1])
            inner.depth, inner.outer, inner.index = self.depth + 1, self, x
        return x, self._inner[place], at(binder, x)[0]

    def shows(self, statement: Expr) -> bool:
        """Return whether a statement is plainly true."""
        return self.states(statement) or self.normal(statement) == ONE

    def states(self, statement: Expr) -> bool:
        """Return whether a statement is one of the facts."""
        if fact := self._stated.get(nameless(statement)):
            self.reading.used.add(fact.source)
        return fact is not None

    def defines(self, term: Expr) -> bool:
        """Return whether a term is plainly defined."""
        return all(map(self.shows, conditions(term)))

    def about(self, term: Expr, *ops: str) -> Iterator[tuple[Expr, Call]]:
        """Yield the instances of facts of some kinds that bear on a term, each with its source."""
        names, consulting = symbols(term), self.reading.consulting
        for fact in self.facts:
            if not (isinstance(fact.statement, Call) and fact.statement.op in ops):
                continue
            if symbols(fact.statement).isdisjoint(names) and not _is_about_indices(fact):
                continue
            for needs, statement in () if fact in consulting else _instances(fact, term):
                spend(10)
                consulting.add(fact)
                try:
                    applies = all(map(self.shows, needs))
                finally:
                    consulting.remove(fact)
                if applies:
                    yield fact.source, cast(Call, statement)

    def subscripts(self) -> list[Var]:
        """Return the variables that stand as arguments in the latest plain facts."""
        plain = [fact.statement for fact in self.facts[-_LATEST:] if not fact.unknowns]
        calls = ((x, term) for x in plain for term in walk(x) if isinstance(term, Apply))
        found = (
            k for x, f in calls for k in f.args if isinstance(k, Var) and k.name in variables(x)
        )
        return [k for k in dict.fromkeys(found) if not k.name.startswith(OUTCOME)]

    def sets_of(self, value: Expr) -> Iterator[tuple[Expr, Expr]]:
        """Yield the sets that a normal form is said to be in, each after its source."""
        for source, fact in self.about(value, "in"):
            if value == fact.args[0] or value == self._normal_of_fact(fact.args[0]):
                yield source, self.domain(fact.args[1])

    def domain(self, domain: Expr) -> Expr:
        """Return a set with its parameters in normal form."""
        return mapped(domain, lambda x: x if is_endless(x) else self.normal(x))

    def _normal_of_fact(self, term: Expr) -> Expr | None:
        consulting = self.reading.consulting
        if term in consulting:
            return None
        consulting.add(term)
        try:
            return self.normal(term)
        finally:
            consulting.remove(term)

    def signs(self, term: Expr) -> set[int]:
        """Return the signs that a normal form may have."""
        if self.outer and self.index and self.index.name not in variables(term):
            return self.outer.signs(term)
        if term in self._signs:
            return self._signs[term]
        found = self._find_signs(term)
        self.reading.is_absurd |= not found
        if len(found) == 1 or not self.reading.consulting:  # or else a fact may have been left out
            self._signs[term] = found
        return found

    def _find_signs(self, term: Expr) -> set[int]:
        terms = terms_of(term)
        if terms.keys() <= {ONE}:
            return {(terms[ONE] > 0) - (terms[ONE] < 0)} if terms else {0}
        is_name = isinstance(term, Var | Apply) and not is_call(term, GAMMA)
        if len(signs := {-1, 0, 1} if is_name else _Ranges(self, ()).sum(term).signs) == 1:
            return signs
        sources, bounds = self._bounds_on(term)
        if not bounds:
            return signs
        ranges = _Ranges(self, bounds)
        found = ranges.sum(term).signs
        for others, sign, edge in bounds:
            for shared in [m for m in others if m in terms][:1] if len(found) > 1 else ():
                # The term is a multiple of a known sum, plus a rest whose range is plain.
                c = terms[shared] / others[shared]
                rest = {m: terms.get(m, 0) - c * others.get(m, 0) for m in (*terms, *others)}
                rest = {m: x for m, x in rest.items() if x}
                if sign != "!=":
                    found &= ranges.of(c * from_terms(others) + _arranged(from_terms(rest))).signs
                elif rest.keys() <= {ONE} and c * edge + rest.get(ONE, 0) == 0:
                    found -= {0}
        if found != signs:
            self.reading.used.update(sources)
        return found

    def _bounds_on(self, term: Expr) -> tuple[list[Expr], list[_Bound]]:
        sources, bounds = list[Expr](), list[_Bound]()
        consulting = self.reading.consulting
        for source, fact in self.about(term, "<", "<=", ">", ">=", "!=", "in"):
            if source not in consulting and _may_bound(fact, term):
                consulting.add(source)
                try:
                    bounds += (bound for x in _comparisons(fact) for bound in self._bounds_of(x))
                finally:
                    consulting.remove(source)
                sources.append(source)
        return sources, bounds

    def _bounds_of(self, fact: Call) -> list[_Bound]:
        """Return a comparison as a bound, and again without its factors of known sign."""
        if fact not in self._bounds:
            (left, right), sign = fact.args, cast(Sign, fact.op)
            gap = self.normal(left if right == ZERO else left - right)
            found = [_as_bound(gap, sign)]
            if not _is_linear(gap) and len(factors := self.factored(gap)) > 2:
                ways = [self.signs(p) - ({0} if n < 0 else set()) for p, n in factors]
                known = [min(s) if s in ({1}, {-1}) else 0 for s in ways]
                pairs = zip(factors, known, strict=True)
                core = (number(s ** abs(n)) if s else p**n for (p, n), s in pairs)
                found.append(_as_bound(self.normal(product(core)), sign))
            self._bounds[fact] = found
        return self._bounds[fact]

    def range(self, term: Expr) -> Range:
        """Return an interval that holds a normal form."""
        sources, bounds = self._bounds_on(term)
        self.reading.used.update(sources)
        return _Ranges(self, bounds).sum(term)


@lru_cache(1 << 13)
def _instances(fact: Clause, term: Expr) -> tuple[tuple[tuple[Expr, ...], Expr], ...]:
    return tuple(map(fact.at, islice(bindings(fact, fact.statement, term), _MAX_INSTANCES)))


def _may_bound(fact: Expr, term: Expr) -> bool:
    """Return whether a fact is worth reading for a term. A long one needs a long term."""
    depth, length = _extent(fact)
    if (
        length > _SHORT
        and _randomness(term) == (True, False)
        and _randomness(fact) == (False, True)
    ):
        return False  # a bound on a mean says little of one outcome
    return length <= _SHORT or (
        _extent(term)[0] >= min(depth, 1) and _extent(term)[1] * 4 >= length
    )


@lru_cache(1 << 12)
def _randomness(term: Expr) -> tuple[bool, bool]:
    """Return whether a term depends on an outcome, and whether it holds a mean."""
    terms = list(walk(term))
    outcomes = (x.args[-1] for x in terms if isinstance(x, Apply) and x.marks.endswith(OUTCOME))
    has_mean = any(isinstance(x, Binder) and x.op == "mean" for x in terms)
    return any(variables(x) <= variables(term) for x in outcomes), has_mean


@lru_cache(1 << 13)
def _extent(term: Expr) -> tuple[int, int]:
    """Return how many binders a term has, and how many nodes."""
    terms = list(walk(term))
    return sum(isinstance(x, Binder) for x in terms), len(terms)


def _is_linear(form: Expr) -> bool:
    return not any(isinstance(m, Call) and m.op in ("*", "/", "^") for m in terms_of(form))


def _as_bound(gap: Expr, sign: Sign) -> _Bound:
    terms = terms_of(gap)
    edge = -terms.pop(ONE, Fraction(0))
    lead, terms = primitive(terms)
    return terms, sign if lead > 0 else MIRRORED[sign], edge / lead


@lru_cache(1 << 13)
def _arranged(form: Expr) -> Expr:
    """Return a sum in such a form that a fact about its part that varies is found."""
    terms = terms_of(form)
    fixed = terms.pop(ONE, Fraction(0))
    lead, varying = primitive(terms)
    scaled = from_terms(varying) if lead == 1 else lead * from_terms(varying)
    return scaled + fixed if fixed else scaled


def _is_about_indices(fact: Clause) -> bool:
    """Return whether a fact is general and has no unknown function, like `x != 0` for all `x`."""
    return bool(fact.unknowns) and symbols(fact.statement) == variables(fact.statement)


def is_endless(term: Expr) -> bool:
    """Return whether a limit is infinite."""
    return term in (OO, -OO)


def _comparisons(fact: Call) -> Iterator[Call]:
    if fact.op != "in":
        yield fact
    elif isinstance(listed := fact.args[1], Call) and listed.op == "list":
        values = [x for x in map(rational, listed.args) if x is not None]
        if len(values) == len(listed.args):
            yield Call(">=", (fact.args[0], number(min(values))))
            yield Call("<=", (fact.args[0], number(max(values))))


class _Ranges(Ranges):
    """Interval arithmetic that also sees into indicators and binders."""

    def __init__(self, scope: Scope, bounds: Iterable[_Bound]) -> None:
        super().__init__(())
        self.scope = scope
        for terms, sign, edge in bounds:
            if terms and sign != "!=":
                self._state(Rel(from_terms(terms), sign, number(edge)))
        self.memo.clear()

    def sum(self, form: Expr) -> Range:
        return self.of(_arranged(form))

    def _compute(self, expr: Expr) -> Range:
        if isinstance(expr, Call) and expr.op == "indicator":
            return _UNIT
        if is_call(expr, SIN, COS):
            return Range((Fraction(-1), False), (Fraction(1), False))
        if is_call(expr, GAMMA) and self.scope.signs(children(expr)[0]) == {1}:
            return _signed({1})
        if not isinstance(expr, Binder):
            return super()._compute(expr)
        scope = self.scope
        while scope.outer and scope.index and scope.index.name not in variables(expr):
            scope = scope.outer
        if expr not in scope.totals:
            scope.totals[expr] = ANY  # for as long as it is being worked out
            scope.totals[expr] = _Ranges(scope, ())._of_binder(expr)
        return scope.totals[expr]

    def _of_binder(self, expr: Binder) -> Range:
        if expr.op == "argmin":
            return ANY
        _, inner, body = self.scope.inside(expr)
        body = inner.normal(body)
        signs = inner.signs(body)
        if expr.op in ("mean", "sup"):
            found = inner.range(body).within(_signed(signs))
            return found if expr.op == "mean" else Range(found.lo, (found.hi[0], False))
        if expr.op == "prod":
            limit = set() if is_finite(expr.domain) else {0}
            return ANY if -1 in signs else _signed(signs | limit | {1})  # an empty product is 1
        match expr.domain:
            case Call("interval", (lo, hi)) if not (is_endless(lo) or is_endless(hi)):
                if not self.scope.shows(call("<=", lo, hi)):
                    return ANY
        is_whole = expr.op == "sum" and is_inhabited(self.scope, expr)
        if is_whole and body == ONE:
            return Range((Fraction(1), False))
        found = _signed(signs if is_whole else signs | {0})
        if expr.op == "sum" and signs == {0, 1} and isinstance(body, Call) and body.op != "^":
            for k in self.scope.subscripts():  # a sum of such terms is at least each one of them
                if self.scope.shows(member(k, expr)):
                    term = self.scope.normal(at(expr, k)[0])
                    found = found.within(Range(lo=self.scope.range(term).lo))
        return found


def _signed(signs: set[int]) -> Range:
    """Return the range of a total of terms that have these signs."""
    edge = (Fraction(0), 0 not in signs)
    return Range(ANY.lo if -1 in signs else edge, ANY.hi if 1 in signs else edge)


def is_finite(domain: Expr) -> bool:
    """Return whether a set that is summed or multiplied over is finite."""
    if not isinstance(domain, Call):
        return True
    return domain.op in ("range", "list") and not any(map(is_endless, domain.args))


def is_inhabited(scope: Scope, binder: Binder) -> bool:
    """Return whether a binder's index plainly takes some value."""
    if binder.op in ("mean", "sup", "argmin"):
        return True  # or it would not be defined
    if binder.where != TRUE:
        return False
    match binder.domain:
        case Call("range" | "interval" as kind, ends):
            sign = "<=" if kind == "range" else "!="
            return any(map(is_endless, ends)) or scope.shows(Call(sign, ends))
    return binder.domain != Call("coordinates", ())
