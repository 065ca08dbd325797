"""How tightly each node binds, which decides where the printers need brackets."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum

from theorykit.terms import MIRRORED, Binder, Call, Expr


class Level(IntEnum):
    """From the loosest to the tightest."""

    IFF = -6
    IMPLIES = -5
    OR = -4
    AND = -3
    NOT = -2
    COMPARISON = -1
    SUM = 0
    PRODUCT = 1
    POWER = 2
    ATOM = 3


_LEVELS = {
    **{op: Level[op.upper()] for op in ("iff", "implies", "or", "and", "not")},
    **dict.fromkeys(["in", *MIRRORED], Level.COMPARISON),
    **dict.fromkeys(["+", "-", "neg"], Level.SUM),
    **dict.fromkeys(["*", "/", "@"], Level.PRODUCT),
    "^": Level.POWER,
}


def level(expr: Expr) -> Level:
    """The level of an expression's outermost operator."""
    return _LEVELS.get(expr.op, Level.ATOM) if isinstance(expr, Call) else Level.ATOM


def operands(expr: Call) -> list[Expr]:
    """The arguments, with a nest such as `min(min(a, b), c)` flattened from the left."""
    if expr.op not in ("min", "max", "*"):
        return list(expr.args)
    first, *rest = expr.args
    if isinstance(first, Call) and first.op == expr.op:
        return [*operands(first), *rest]
    return [first, *rest]


def trailing_sums(expr: Expr) -> Iterator[Binder]:
    r"""Yield each `\sum` or its like that ends a term, and so might be read to run on past it."""
    if isinstance(expr, Binder):
        yield expr
        yield from trailing_sums(expr.body)
    elif isinstance(expr, Call) and expr.op in ("+", "-", "neg", "*"):
        for part in expr.args[-1:] if expr.op == "*" else expr.args:
            yield from trailing_sums(part)
