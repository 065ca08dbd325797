"""Chooses, of a question's many hypotheses, those that may bear on its claim."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from theorykit.kernel.sequent import symbols
from theorykit.prover.general.patterns import Values, matched
from theorykit.terms import (
    AT_A_POINT,
    MIRRORED,
    Apply,
    Binder,
    Call,
    Expr,
    Num,
    Var,
    children,
    variables,
    walk,
)

_REACH = 3  # hypotheses in a row, each of which shares a name with the last


def relevant(claim: Expr, given: Sequence[Expr]) -> list[int]:
    """Return the places of the hypotheses that share names with a claim, or with ones that do."""
    names, reached = list(map(_names, given)), _names(claim)
    for _ in range(_REACH):
        places = [k for k, own in enumerate(names) if own & reached or not own]
        reached = reached.union(*(names[k] for k in places))
    return places


def _names(statement: Expr) -> frozenset[str]:
    """Return a statement's names, and for `x_1` also that of its sequence."""
    own = symbols(statement)
    return own | {name.rpartition("_")[0] for name in own if "_" in name}


def quoted(claim: Expr, given: Sequence[Expr], places: Sequence[int]) -> list[int]:
    """Return some places, without those of the lines of which no side stands in a claim.

    A step mostly puts in one line as it was written, and the others would only disguise that. None
    is left out if it may say what depends on the variable of a derivative or a total.
    """
    lines = {k: given[k] for k in places if is_line(given[k])}
    binders = [term for term in walk(claim) if isinstance(term, Binder)]
    tied = frozenset[str]().union(*map(variables, lines.values()))
    if any(binder.op in AT_A_POINT or binder.index in tied for binder in binders):
        return list(places)

    def outermost(term: Expr) -> Iterator[int]:
        found = [k for k, line in lines.items() if any(at_term(line, term))]
        yield from found or (k for part in children(term) for k in outermost(part))

    kept = set(outermost(claim))
    return [k for k in places if k in kept or k not in lines]


def core_of(statement: Expr) -> Expr:
    """Return a statement without the `forall`s around it."""
    is_general = isinstance(statement, Binder) and statement.op == "forall"
    return core_of(children(statement)[0]) if is_general else statement


def is_line(statement: Expr) -> bool:
    """Return whether a hypothesis is an equation, or a comparison that is more than a bound."""
    match core_of(statement):
        case Call(sign, sides) if sign in MIRRORED:
            return sign == "=" or not (
                any(isinstance(side, Num) for side in sides)
                or all(isinstance(side, Var | Apply) for side in sides)
            )
    return False


def at_term(line: Expr, term: Expr) -> Iterator[tuple[Expr, Values]]:
    """Yield the other side of a line for each side that a term is, with the indices' values."""
    sides = children(core_of(line))
    for side, other in (sides, sides[::-1]):
        own = symbols(side) & symbols(line)
        if type(side) is type(term) and own and own <= symbols(term):
            fixed: Values = {Var(name): Var(name) for name in variables(line)}
            if (values := matched(side, term, fixed)) is not None:
                yield other, {x: y for x, y in values.items() if x not in fixed}
