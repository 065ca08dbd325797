"""The limits on a formula's size. Later stages recurse on the tree and rely on them."""

from __future__ import annotations

from collections.abc import Iterable

from theorykit.errors import LimitError
from theorykit.terms import MIRRORED, OO, Binder, Call, Expr, IsInt, Node, Num, Sum, Var, children

MAX_LENGTH = 20_000  # characters of text
MAX_NESTING = 50  # brackets, exponents and arguments inside one another
MAX_DEPTH = 100  # levels of the tree; a sum of k terms has k of them
MAX_DIGITS = 2_000  # digits of a number, written out in full

INFINITY_RULE = "infinity may only be a bound, or a limit of a sum or an integral"
_INFINITE = (OO, -OO)
_LEAVES = (Var, Num)


def check_length(text: str) -> None:
    """Refuse a text that is too long to be one formula."""
    if len(text) > MAX_LENGTH:
        raise LimitError(
            f"the formula has {len(text):,} characters and the limit is {MAX_LENGTH:,}; split it"
        )


def check_depth(node: Node) -> None:
    """Refuse a tree that is too deep, without recursing on it."""
    branches(node)


def branches(node: Node) -> list[Node]:
    """Return the nodes of a tree, level by level, but for its variables and numbers.

    It raises if the tree is too deep. A node that is shared is listed once in a level.
    """
    found: list[Node] = []
    level: Iterable[Node] = [node]
    for _ in range(MAX_DEPTH + 1):
        above = [x for x in level if not isinstance(x, _LEAVES)]
        found += above
        if not above or not (level := {id(x): x for a in above for x in children(a)}.values()):
            return found
    raise too_deep()


def misplaces_infinity(node: Node) -> bool:
    """Return whether `oo` stands anywhere but as a whole side or as a limit."""
    if isinstance(node, IsInt):
        return holds_infinity(node.value)
    sides = (node,) if isinstance(node, Expr) else children(node)
    return any(holds_infinity(side) for side in sides if side not in _INFINITE)


def holds_infinity(node: Node) -> bool:
    """Return whether `oo` stands anywhere but as a limit, or as a bound inside a term."""
    if isinstance(node, _LEAVES):
        return False
    parts = children(node)
    if isinstance(node, Sum) and node.hi == OO:
        parts = (node.body, node.lo)
    elif isinstance(node, Call) and node.op in ("range", "pnorm") and parts[1] == OO:
        parts = parts[:1]
    elif isinstance(node, Binder) and node.op == "limit" and node.domain in _INFINITE:
        parts = (node.body, node.where)
    elif isinstance(node, Call) and (node.op == "interval" or node.op in MIRRORED):
        parts = tuple(part for part in parts if part not in _INFINITE)
    return any(map(holds_infinity, parts)) if parts else node == OO


def check_nesting(depth: int) -> None:
    """Refuse to go that many brackets or arguments in."""
    if depth > MAX_NESTING:
        raise LimitError(
            f"the formula nests more than {MAX_NESTING} deep, which is the limit; "
            "split it, or name its parts"
        )


def too_deep() -> LimitError:
    """The error for a tree past `MAX_DEPTH`."""
    return LimitError(
        f"the formula is more than {MAX_DEPTH} operations deep, which is the limit; "
        "split it, or name its parts"
    )
