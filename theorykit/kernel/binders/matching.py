"""Guesses the values at which a general hypothesis bears on a term. Any defined one is safe."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from theorykit.kernel.binders.writing import from_terms, terms_of
from theorykit.kernel.sequent import OUTCOME, Clause, conditions
from theorykit.terms import MIRRORED, Apply, Binder, Call, Expr, Num, Var, children, variables, walk


def bindings(
    clause: Clause, pattern: Expr, term: Expr, is_eager: bool = False
) -> Iterator[tuple[Expr, ...]]:
    """Yield values of the unknowns at which the pattern's functions have the term's arguments.

    An unknown that is no argument is tried at each variable, and so is one that is only part of
    an argument if `is_eager`.
    """
    unknowns = clause.unknowns
    found = [
        dict(_matched(unknowns, wanted, seen, bound))
        for wanted, _ in (_calls(pattern) if unknowns else ())
        for seen, bound in _calls(term)
        if wanted.symbol == seen.symbol
    ]
    found += [
        {x: value}
        for variate, x in (_thresholds(pattern) if unknowns else ())
        for other, value in _thresholds(term)
        if isinstance(x, Var) and x in unknowns and variate == other
    ]
    free = variables(term)

    def extended(values: dict[Var, Expr]) -> Iterator[tuple[Expr, ...]]:
        x = next((x for x in unknowns if x not in values), None)
        if x is None:
            yield tuple(values[x] for x in unknowns)
            return
        fitting = [m for m in found if x in m and all(values.get(y, v) == v for y, v in m.items())]
        if not fitting and not any(_shows(f, x, is_eager) for f, _ in _calls(pattern)):
            same_name, *others = clause.defaults[unknowns.index(x)]
            guesses = [same_name] if variables(same_name) <= free else []
            guesses += [Var(name) for name in sorted(free)] + others
            fitting = [{x: guess} for guess in guesses]
        for more in fitting:
            yield from extended(values | more)

    met: set[tuple[Expr, ...]] = set()
    for values in extended({}):
        if values not in met:
            met.add(values)
            yield values


def _shows(call: Apply, unknown: Var, is_eager: bool) -> bool:
    """Return whether an unknown's value is to be read from a call, and not guessed."""
    return unknown in call.args if is_eager else unknown.name in variables(call)


def _matched(
    unknowns: tuple[Var, ...], wanted: Apply, seen: Apply, bound: frozenset[str]
) -> Iterator[tuple[Var, Expr]]:
    for place, value in zip(wanted.args, seen.args, strict=True):
        match place:
            case _ if variables(value) & bound or (bound and conditions(value)):
                continue
            case Var() if place in unknowns:
                yield place, value
            case Call("+" | "-", (Var() as x, Num() as shift)) if x in unknowns:
                yield x, value - shift if place.op == "+" else value + shift


@lru_cache(1 << 13)
def _calls(term: Expr) -> tuple[tuple[Apply, frozenset[str]], ...]:
    """Return each application of an unknown function, with the indices that are bound there.

    Inside a binder or under a test, a term need not be defined. A test counts as an empty name.
    """
    is_test = isinstance(term, Call) and term.op in ("if", "indicator")
    own = frozenset({term.index} if isinstance(term, Binder) else {""} if is_test else ())
    inner = ((call, bound | own) for part in children(term) for call, bound in _calls(part))
    return tuple(dict.fromkeys((*([(term, own)] if isinstance(term, Apply) else ()), *inner)))


@lru_cache(1 << 12)
def _thresholds(term: Expr) -> tuple[tuple[tuple[str, str], Expr], ...]:
    """Return `X` and `c`, for each event such as `X = c` or `X - c > 0` whose chance is taken."""
    found = []
    means = (t for t in walk(term) if isinstance(t, Binder) and t.op == "mean")
    for event in (t for mean in means for t in walk(mean.body) if isinstance(t, Call)):
        if event.op not in MIRRORED:
            continue
        gap = terms_of(event.args[0])
        for part, c in terms_of(event.args[1]).items():
            gap[part] = gap.get(part, 0) - c
        variates = [x for x in gap if isinstance(x, Apply) and x.marks.endswith(OUTCOME)]
        if len(variates) == 1 and (lead := gap.pop(variates[0])):
            value = from_terms({part: -c / lead for part, c in gap.items()})
            if variables(value) <= _always_free(term) and not conditions(value):
                found.append((variates[0].symbol, value))
    return tuple(dict.fromkeys(found))


def _always_free(term: Expr) -> frozenset[str]:
    return variables(term) - {t.index for t in walk(term) if isinstance(t, Binder)}
