"""Which names are random: those that a hypothesis says are, and no others."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from theorykit.terms import (
    APPLIED,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    children,
    conjuncts,
    variables,
    walk,
)
from theorykit.terms.shapes import declarations

AVERAGES = frozenset({"E", "Var", "Cov", "Pr", "given", "over"})


def is_opaque(name: str) -> bool:
    """Return whether a name stands for text that was not understood."""
    return name.startswith("{")


def declared_random(statements: Sequence[Expr]) -> frozenset[str]:
    """Return the names that are said to be random, independent or events."""
    said = _arguments(statements, "random", "independent", "iid", "event")
    return frozenset(x.name for x in said) - {APPLIED}


def declared_constant(statements: Sequence[Expr]) -> frozenset[str]:
    """Return the dimensions, and the names said not to be random. `constant(x[1])` is not one."""
    said = frozenset(x.name for x in _arguments(statements, "constant") if isinstance(x, Var))
    return said.union(*(variables(size) for _, shape in declarations(statements) for size in shape))


def _arguments(statements: Sequence[Expr], *ops: str) -> Iterator[Var | Apply]:
    calls = (t for x in statements for t in walk(x) if isinstance(t, Call) and t.op in ops)
    return (x for call in calls for x in call.args if isinstance(x, Var | Apply))


def averaged_names(statements: Sequence[Expr]) -> frozenset[str]:
    """Return the free names that stand inside an expectation or a probability."""
    return frozenset[str]().union(*(group for x in statements for group in averaged(x)))


def averaged(expr: Expr, bound: frozenset[str] = frozenset()) -> Iterator[set[str]]:
    """Yield, for each argument of each expectation, the names that it averages over."""
    if isinstance(expr, Call) and expr.op in AVERAGES | {"independent"} and expr.op != "over":
        for part in expr.args[expr.op == "given" :]:
            partial = (t.args[0] for t in walk(part) if isinstance(t, Call) and t.op == "over")
            # In E[t*E_S[X]] the inner expectation is what remains random.
            yield free_names(part, False, bound).union(
                *(free_names(x, True, bound) for x in partial)
            )
    for part, inner in scoped_parts(expr, bound):
        yield from averaged(part, inner)


def free_names(expr: Expr, in_averages: bool, bound: frozenset[str] = frozenset()) -> set[str]:
    """Return the free names, with or without those inside expectations."""
    if isinstance(expr, Call) and expr.op in AVERAGES and not in_averages:
        conditions = expr.args[1:] if expr.op == "given" else ()
        return {name for part in conditions for name in free_names(part, False, bound)}
    found = {expr.name} - bound - {APPLIED} if isinstance(expr, Var | Apply) else set()
    parts = scoped_parts(expr, bound)
    return found.union(*(free_names(part, in_averages, inner) for part, inner in parts))


def scoped_parts(expr: Expr, bound: frozenset[str]) -> list[tuple[Expr, frozenset[str]]]:
    """Return the parts of a term, each with the names that are bound there."""
    if isinstance(expr, Binder):
        inner = bound | {expr.index}
        return [(expr.domain, bound), (expr.body, inner), (expr.where, inner)]
    if isinstance(expr, Call) and expr.op == "density":  # a law and a variable are only labels
        events = (children(x) for part in expr.args[1:] for x in conjuncts(part))
        values = (x for sides in events if sides for x in (*children(sides[0]), *sides[1:]))
        return [(part, bound) for part in (*children(expr.args[0]), *values)]
    return [(part, bound) for part in children(expr)]
