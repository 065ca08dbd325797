"""Looking into a tree, and tidying it, without the normal form."""

from __future__ import annotations

from collections.abc import Iterator

from theorykit.terms import ONE, Call, Expr, Link, Sum, children, mapped, variables


def free_calls(node: Expr | Link) -> Iterator[Call]:
    """Yield the operations in a node, outermost first, but none that depends on a sum's index."""
    if isinstance(node, Call):
        yield node
    if isinstance(node, Sum):
        yield from (c for c in free_calls(node.body) if node.index not in variables(c))
    for part in (node.lo, node.hi) if isinstance(node, Sum) else children(node):
        yield from free_calls(part)


def without_units(term: Expr) -> Expr:
    """Return a term in which nothing is multiplied or divided by 1, and 1 is raised to no power."""
    match term := mapped(term, without_units):
        case Call("*" | "/" | "^", (kept, unit)) if unit == ONE:
            return kept
        case Call("*" | "^" as op, (unit, other)) if unit == ONE:
            return other if op == "*" else ONE
    return term
