"""Decides which names are random."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from theorykit.terms import Binder, Call, Expr, variables
from theorykit.worlds.planning.roles import Roles
from theorykit.worlds.planning.rules import Clause
from theorykit.worlds.planning.symbols import (
    AVERAGES,
    SPECIAL,
    Symbol,
    is_name,
    operators,
    symbol_of,
    symbols,
    unaveraged,
)
from theorykit.worlds.planning.uses import Uses


def random_names(
    given: Sequence[Expr], every: Sequence[Clause], found: Uses, roles: Roles
) -> frozenset[str]:
    """Return the names that are declared random, or that stand inside an expectation."""
    declared = {x[0] for x in found.events} | _declared(given, "random", "iid", "independent")
    if not found.averaged:
        return frozenset()  # with no expectation, each outcome might as well be a world
    fixed = _declared(given, "constant") - declared
    fixed |= {x[0] for x in (*roles.sets, *roles.dimensions, *roles.indices)} | set(found.laws)
    fixed |= {x[0] for group in found.averaged for x in group if x in SPECIAL}
    variates = {x[0] for x in found.observed}
    fixed |= {x[0] for _, value, _ in found.values for x in symbols(value)} - variates - declared
    definitions: dict[Symbol, frozenset[Symbol]] = {}
    for clause in every:
        match clause.statement:
            case Call("=", sides):
                indices = {(index, "") for index, _ in clause.indices}
                for side, other in (sides, sides[::-1]):
                    rest = unaveraged(other) - indices
                    if not rest and operators(other) & AVERAGES:
                        fixed |= {x[0] for x in unaveraged(side)} - declared - variates
                    elif is_name(side) and not (is_name(other) and side is sides[1]):
                        definitions.setdefault(symbol_of(side), rest)
    random = set(declared)
    groups = [*found.averaged, *(frozenset({x}) for x in definitions if x[0] in declared)]
    groups = [_unfolded(group, definitions, fixed) for group in groups]
    # A function, and last a count, is random only where nothing else would be.
    for rank in range(3):
        for group in groups:
            if not rank or not any(x[0] in random for x in group):
                ranks = {x[0]: 2 if x in roles.counts else "(" in x[1] for x in group}
                random |= {name for name, own in ranks.items() if own <= rank} - fixed
    tags = {x for tag in found.tags if tag for x in variables(tag)}
    random |= {x[0] for group in groups for x in group if x[0].rpartition("_")[2] in tags} - fixed
    return frozenset(random)


def _unfolded(
    group: frozenset[Symbol], definitions: dict[Symbol, frozenset[Symbol]], fixed: set[str]
) -> frozenset[Symbol]:
    """Return some symbols, with those that stand in their definitions."""
    while new := {y for x in group if x[0] not in fixed for y in definitions.get(x, ())} - group:
        group |= new
    return group


def _declared(given: Sequence[Expr], *ops: str) -> set[str]:
    return {x for _, args in declarations(given, *ops) for arg in args for x in subjects(arg)}


def declarations(given: Sequence[Expr], *ops: str) -> Iterator[tuple[str, tuple[Expr, ...]]]:
    """Yield the operator and the arguments of each hypothesis that has one of some operators."""
    for hypothesis in given:
        match hypothesis:
            case Call("and", both):
                yield from declarations(both, *ops)
            case Binder(op="forall", body=body):
                yield from declarations([body], *ops)
            case Call(op, args) if op in ops:
                yield op, args


def subjects(term: Expr) -> set[str]:
    """Return the names that a declaration is about: `X` for `X[i]`, and both for `X + Y`."""
    if isinstance(term, Binder):
        return subjects(term.body) - {term.index}
    if isinstance(term, Call):
        return set[str]().union(*map(subjects, term.args))
    return {term.name} if is_name(term) else set()
