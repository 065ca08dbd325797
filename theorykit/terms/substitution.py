"""Substitution that never captures a variable, and the renaming of bound ones."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from itertools import count
from typing import TypeVar, cast

from theorykit.terms.tree import (
    APPLIED,
    Apply,
    Binder,
    Call,
    Chain,
    Expr,
    IsInt,
    Node,
    Rel,
    Var,
    bind,
    variables,
)

_N = TypeVar("_N", bound=Node)


def fresh(stem: str, taken: Collection[str]) -> str:
    """Return the first of `stem`, `stem_1`, `stem_2`, ... that is not taken."""
    numbered = (f"{stem.partition('_')[0]}_{i}" for i in count(1))
    return next(name for name in numbered if name not in taken) if stem in taken else stem


def mapped(node: _N, change: Callable[[Expr], Expr]) -> _N:
    """Return a node with `change` applied to each term directly below it. Indices are kept."""
    return cast(_N, _mapped(node, change))


def _mapped(node: Node, change: Callable[[Expr], Expr]) -> Node:
    match node:
        case Call():
            args = tuple(map(change, node.args))
            return node if args == node.args else Call(node.op, args)
        case Apply():
            return Apply(node.name, tuple(map(change, node.args)), node.marks)
        case Binder():
            return bind(node.op, node.index, *map(change, (node.domain, node.body, node.where)))
        case Rel():
            return Rel(change(node.lhs), node.sign, change(node.rhs))
        case IsInt():
            return IsInt(change(node.value))
        case Chain():
            return Chain(tuple(mapped(link, change) for link in node.links))
    return node


def replace(node: _N, changes: Mapping[Expr, Expr]) -> _N:
    """Replace variables or larger terms, all at once. An index neither captures nor is replaced.

    >>> from theorykit.terms.tree import ONE, Sum
    >>> k, n = Var("k"), Var("n")
    >>> replace(Sum(k * n, "k", ONE, n), {n: k}) == Sum(Var("k_1") * k, "k_1", ONE, k)
    True
    """
    if isinstance(node, Expr):
        return cast(_N, _replace(node, changes))
    return mapped(node, lambda side: _replace(side, changes))


def _replace(expr: Expr, changes: Mapping[Expr, Expr]) -> Expr:
    if expr in changes:
        return changes[expr]
    if not isinstance(expr, Binder):
        return mapped(expr, lambda part: _replace(part, changes))
    inner = {old: new for old, new in changes.items() if expr.index not in variables(old)}
    incoming = frozenset[str]().union(*map(variables, inner.values()))
    index = expr.index
    if index in incoming:
        index = fresh(index, incoming | variables(expr.body) | variables(expr.where))
        inner[Var(expr.index)] = Var(index)
    body, where = _replace(expr.body, inner), _replace(expr.where, inner)
    return bind(expr.op, index, _replace(expr.domain, changes), body, where)


def at(binder: Binder, value: Expr) -> tuple[Expr, Expr]:
    """Return the body and the condition of a binder at one value of its index."""
    changes: dict[Expr, Expr] = {Var(binder.index): value}
    return _replace(binder.body, changes), _replace(binder.where, changes)


def applying(expr: Expr, name: str) -> Expr:
    """Return a term in which `name(x)` and `name[i]` depend on the variable `name`.

    Whoever binds a name that may be applied, as `h` is in a sum of `h(x)` over `h`, calls this
    on the body first.
    """
    expr = mapped(expr, lambda part: applying(part, name))
    if isinstance(expr, Apply) and expr.name == name:
        return Apply(APPLIED, (Var(name), *expr.args), APPLIED + expr.marks)
    return expr


def nameless(node: _N, depth: int = 0) -> _N:
    """Return a node whose indices are named by their depth.

    Two nodes have one nameless form just when they differ only in the names that they bind.
    """
    if not isinstance(node, Binder):
        return mapped(node, lambda part: nameless(part, depth))
    index = f"%{depth}"
    body, where = (nameless(part, depth + 1) for part in at(node, Var(index)))
    return cast(_N, bind(node.op, index, nameless(node.domain, depth), body, where))
