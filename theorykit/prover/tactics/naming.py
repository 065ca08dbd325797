"""Tactics that give names to compound terms, and prove the more general claim that results."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import permutations

from theorykit.kernel.goal import Goal, gap
from theorykit.kernel.rules.algebra import Instance, says
from theorykit.prover.algebra.expressions import size
from theorykit.prover.algebra.trees import free_calls, without_units
from theorykit.prover.search.comparison import INEQUALITIES, Comparison, on
from theorykit.prover.search.engine import Plan, Search
from theorykit.prover.tactics.logic import ASSUMED
from theorykit.terms import (
    ONE,
    ZERO,
    Call,
    Expr,
    IsInt,
    Link,
    Rel,
    Sign,
    Var,
    fresh,
    mapped,
    number,
    replace,
    variables,
    walk,
)

_LETTERS = "tuvwsr"
_MAX_NAMED = 4
_MAX_SCALED = 6  # variables among which a scaling is sought
_ARITHMETIC = ("+", "-", "*", "/", "neg")
_DEGREES = (0, 1, 2, 3, 4, -1, Fraction(1, 2))


def compound_terms(search: Search, goal: Goal) -> Iterator[Plan]:
    """Name the terms outside which some variable never occurs, or the arguments of functions."""
    if not isinstance(goal.claim, Rel) or not search.samples(goal.given, goal.names):
        return
    links = [goal.claim, *_ties(goal)]
    for terms in dict.fromkeys((_arguments(goal.claim), _enclosing(links))):
        if 0 < len(terms) <= _MAX_NAMED:
            names = dict(zip(terms, new_names(search, goal), strict=False))
            claim, *ties = (replace(link, names) for link in links)
            left = variables(claim).union(*map(variables, ties))
            if isinstance(claim, Rel) and len(left) <= len(goal.names):
                kept = [x for x in goal.given if variables(x) <= left and x not in links]
                values: dict[Expr, Expr] = {
                    name: term for term, name in names.items() if name.name in left
                }
                yield generalised(search, goal, claim, [*kept, *ties], values, lambda _: ASSUMED)


@on(*INEQUALITIES)
def scaling(view: Comparison) -> Iterator[Plan]:
    """Set a positive variable to 1 if others can take it up, as `c` can `m` in `c/m`."""
    goal, samples = view.goal, view.samples
    unknowns = [x for x in map(Var, sorted(variables(view.claim))) if x.name in goal.names]
    if not 1 < len(unknowns) <= _MAX_SCALED or view.form.discrete(view.ratio):
        return
    positive = [m for m in unknowns if view.search.ranges(goal.given).of(m).signs == {1}]
    for m in reversed(positive):
        for scaled, degrees in _scalings(m, [x for x in unknowns if x != m], view):
            moved = replace(view.gap, {m: ONE, **scaled})
            if any(samples.agree(view.gap, moved * m ** number(d)) for d in degrees):
                names = dict(zip(scaled, new_names(view.search, goal), strict=False))
                values: dict[Expr, Expr] = {name: scaled[x] for x, name in names.items()}
                claim, *given = (
                    mapped(replace(link, {m: ONE, **names}), without_units)
                    for link in (view.claim, *goal.given)
                )
                given = [x for x in given if variables(x) and samples.allow(replace(x, values))]
                assert isinstance(claim, Rel)
                finish = partial(Comparison(view.search, goal).via, then=ASSUMED)
                yield generalised(view.search, goal, claim, given, values, finish)
                return


def _scalings(
    m: Var, others: list[Var], view: Comparison
) -> Iterator[tuple[dict[Expr, Expr], Sequence[Fraction | int]]]:
    """Yield ways for other variables to take `m` up, with the powers of `m` that may be left."""
    for x in others:
        yield {x: x / m}, (0,)
        yield {x: x * m}, (0,)
    if not all(map(view.form.is_algebraic, view.core.atoms)):  # squares need no such help
        yield {x: x / m for x in others}, _DEGREES


def generalised(
    search: Search,
    goal: Goal,
    claim: Rel,
    given: Sequence[Link],
    values: Mapping[Expr, Expr],
    finish: Callable[[Rel], Plan],
) -> Plan:
    """Return a plan that proves a general claim, from `given` and what is plain of the values."""
    facts = (x for x in _plain_facts(search, goal, values) if not any(says(y, x) for y in given))
    known = dict.fromkeys((*given, *facts))
    names = tuple(name for name in values if isinstance(name, Var))
    rule = Instance(claim, tuple(known), names, tuple(values.values()))
    return Plan(rule, (None, finish(replace(claim, values))))


def _plain_facts(search: Search, goal: Goal, values: Mapping[Expr, Expr]) -> Iterator[Link]:
    """Yield the routine comparisons of the named terms with 0, with 1 and with each other."""
    ranges = search.ranges(goal.given)

    def strongest(name: Expr, way: str, edges: Sequence[Expr]) -> list[Link]:
        signs: tuple[Sign, ...] = (">", ">=") if way == ">" else ("<", "<=")
        links = (Rel(name, sign, edge) for edge in edges for sign in signs)
        proved = (x for x in links if search.is_routine(goal.given, replace(x, values)))
        return [x for x in [next(proved, None)] if x]

    for name, term in values.items():
        for (end, _), way, usual in zip(ranges.of(term), "><", ((1, 0), (0, 1)), strict=True):
            own = [end] if isinstance(end, Fraction) and end.denominator <= 1000 else []
            edges = sorted({*own, *map(Fraction, usual)}, reverse=way == ">")
            yield from strongest(name, way, [number(edge) for edge in edges])
        if search.is_routine(goal.given, IsInt(term)):
            yield IsInt(name)
    for a, b in permutations(values, 2):
        yield from strongest(a, "<", [b])


def _ties(goal: Goal) -> list[Link]:
    """Return the hypotheses that relate variables by more than a sum or a difference."""
    return [
        link
        for link in goal.given
        if len(variables(link)) > 1
        and any(c.op not in ("+", "-", "neg") and variables(c.args[-1]) for c in free_calls(link))
    ]


def _enclosing(links: list[Link]) -> tuple[Expr, ...]:
    """Return the largest terms that are repeated and hold every occurrence of a variable."""
    counts = Counter(c for link in links for c in free_calls(link) if variables(c))
    found: list[Expr] = []
    for term in sorted((term for term, n in counts.items() if n > 1), key=size, reverse=True):
        rest = [replace(link, dict.fromkeys((*found, term), ZERO)) for link in links]
        is_inner = any(term in walk(larger) for larger in found)
        is_trivial = len(variables(term)) == 1 and term.op in _ARITHMETIC and size(term) < 4
        if not (is_inner or is_trivial) and variables(term).difference(*map(variables, rest)):
            found.append(term)
    return tuple(found)


def _arguments(claim: Rel) -> tuple[Expr, ...]:
    """Return the arguments of functions and powers that combine several variables."""
    calls = (c for c in free_calls(claim) if c.op not in _ARITHMETIC)
    found = dict.fromkeys(x for c in calls for x in c.args if len(variables(x)) > 1)
    plain = [x for x in found if isinstance(x, Call) and x.op in _ARITHMETIC]
    terms = tuple(x for x in plain if not any(x != other and other in walk(x) for other in plain))
    left = variables(replace(gap(claim)[0], dict.fromkeys(terms, ZERO)))
    return terms if len(left) + len(terms) < len(variables(claim)) else ()


def new_names(search: Search, goal: Goal) -> Iterator[Var]:
    """Yield some variables that neither a goal nor the first goal of its search uses."""
    taken = set(goal.names | next(iter(search.states), goal).names)
    for letter in sorted(_LETTERS, key=taken.__contains__):
        taken.add(name := fresh(letter, taken))
        yield Var(name)
