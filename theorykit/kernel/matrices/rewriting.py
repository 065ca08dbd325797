"""An equation as a rule, which replaces one monomial wherever it is part of another."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from theorykit.kernel.binders.writing import from_terms, key, terms_of
from theorykit.kernel.effort import spend
from theorykit.kernel.matrices.monomials import Monomial, groups
from theorykit.kernel.matrices.symbols import ENTRY, SYMMETRIC, kind_of
from theorykit.kernel.sequent import symbols
from theorykit.terms import ONE, Apply, Binder, Call, Expr, Var, at, children, variables

Values = Mapping[str, Expr]


@dataclass(frozen=True)
class Rule:
    """`pattern`, of scale 1, equals `value` for all the `unknowns` that meet the `conditions`."""

    pattern: Monomial
    value: Expr
    unknowns: frozenset[str]
    conditions: tuple[Expr, ...]

    @cached_property
    def letters(self) -> frozenset[str]:
        """The names that a monomial must hold if the pattern is to be part of it."""
        return letters(self.pattern) - self.unknowns.union(self.pattern.indices)

    @property
    def is_definition(self) -> bool:
        """Whether it replaces the entries of a fixed letter, of which nothing then remains."""
        match list(self.pattern.powers.items()):
            case [(Apply(name, (Var(), *places)), 1)] if name == ENTRY:
                return set(places) == set(map(Var, self.unknowns))
        return False

    def guesses(self, monomial: Monomial) -> Iterator[Values]:
        """Yield values of the unknowns and the pattern's indices at which it may be in a monomial.

        They are only guesses, which whoever uses the rule must check.
        """
        own = self.pattern.indices
        if len(own) <= len(monomial.indices):
            matcher = _Matcher(self.unknowns.union(own), frozenset(own), monomial)
            yield from matcher.all_of(list(self.pattern.powers), {})


def letters(monomial: Monomial) -> frozenset[str]:
    """Return the names of the variables and the functions in a monomial."""
    return frozenset[str]().union(*map(symbols, monomial.powers))


def weight(monomial: Monomial, free: frozenset[str]) -> tuple[int, int, int, str]:
    """Return what orders the monomials of an equation: the heaviest is the one to replace.

    It counts the entries in the longest product, and in all. Plain numbers count for nothing.
    """
    names = free.union(monomial.indices)
    entries = [f for f in monomial.powers if variables(f) & names and not is_delta(f)]
    joined = groups({f: variables(f).intersection(monomial.indices) for f in entries})
    sizes = [sum(abs(monomial.powers[f]) for f in members) for _, members in joined]
    return max(sizes, default=0), sum(sizes), len(monomial.indices), str(sorted(map(key, entries)))


def is_delta(term: Expr) -> bool:
    """Return whether a factor is the indicator of an equation."""
    match term:
        case Call("indicator", (Call("="),)):
            return True
    return False


class _Matcher(NamedTuple):
    unknowns: frozenset[str]
    indices: frozenset[str]
    monomial: Monomial

    def all_of(self, patterns: Sequence[Expr], values: Values) -> Iterator[Values]:
        if not patterns:
            yield values
            return
        needed = symbols(patterns[0]) - self.unknowns
        for base in (f for f in self.monomial.powers if needed <= symbols(f)):
            for more in self._match(patterns[0], base, values):
                yield from self.all_of(patterns[1:], more)

    def _match(self, pattern: Expr, term: Expr, values: Values) -> Iterator[Values]:
        spend(1)
        if variables(pattern).isdisjoint(self.unknowns):
            yield from [values] * (pattern == term)
        elif isinstance(pattern, Var):
            is_index = isinstance(term, Var) and kind_of(term.name) == kind_of(pattern.name)
            if values.get(pattern.name, term) == term and (
                is_index or pattern.name not in self.indices
            ):
                yield {**values, pattern.name: term}
        elif _head(pattern) == "+" and (step := terms_of(pattern).get(ONE, Fraction(0))) > 0:
            # `t + 1` is found in `k + 2`, but not in `k`, so that a recurrence comes to an end.
            if terms_of(term).get(ONE, 0) >= step:
                yield from self._match(_less(pattern, step), _less(term, step), values)
        elif _head(pattern) == _head(term):
            own, others = children(pattern), children(term)
            if isinstance(pattern, Binder) and isinstance(term, Binder):
                same = Var(f"{pattern.index}'")
                own, others = at(pattern, same), at(term, same)
            yield from self._each(own, others, values)
            if _head(term) in ("=", "*", (SYMMETRIC, "(,,")):
                yield from self._each(own, (*others[:-2], others[-1], others[-2]), values)

    def _each(
        self, patterns: Sequence[Expr], terms: Sequence[Expr], values: Values
    ) -> Iterator[Values]:
        if not patterns or not terms:
            yield values
            return
        for more in self._match(patterns[0], terms[0], values):
            yield from self._each(patterns[1:], terms[1:], more)


def _head(term: Expr) -> object:
    return term.symbol if isinstance(term, Apply) else getattr(term, "op", term)


def _less(form: Expr, step: Fraction) -> Expr:
    terms = terms_of(form)
    return from_terms(terms | {ONE: terms[ONE] - step})
