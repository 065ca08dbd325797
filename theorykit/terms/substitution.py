"""Substitution that never captures a variable, and the renaming of bound ones."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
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
    Num,
    Rel,
    Sum,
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
    if isinstance(node, Call):  # the commonest cases, for speed
        args = tuple(map(change, node.args))
        return node if args == node.args else cast(_N, Call(node.op, args))
    if type(node) is Var or type(node) is Num:
        return node
    return cast(_N, _mapped(node, change))


def _mapped(node: Node, change: Callable[[Expr], Expr]) -> Node:
    match node:
        case Apply():
            args = tuple(map(change, node.args))
            return node if args == node.args else Apply(node.name, args, node.marks)
        case Binder():
            domain, body, where = change(node.domain), change(node.body), change(node.where)
            is_same = domain is node.domain and body is node.body and where is node.where
            is_kept = is_same and (node.op != "sum" or type(node) is Sum)
            return node if is_kept else bind(node.op, node.index, domain, body, where)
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


def put(expr: Expr, values: Mapping[str, Expr]) -> Expr:
    """Return a term with values in place of variables. The parts that have none are not touched."""
    if variables(expr).isdisjoint(values):
        return expr
    if isinstance(expr, Var):
        return values[expr.name]
    if not isinstance(expr, Binder):
        return mapped(expr, lambda part: put(part, values))
    inner = {
        name: x for name, x in values.items() if name != expr.index and name in variables(expr)
    }
    incoming, index = frozenset[str]().union(*map(variables, inner.values())), expr.index
    if index in incoming:
        index = fresh(index, incoming | variables(expr.body) | variables(expr.where))
        inner[expr.index] = Var(index)
    return bind(
        expr.op, index, put(expr.domain, values), put(expr.body, inner), put(expr.where, inner)
    )


@lru_cache(1 << 14)
def at(binder: Binder, value: Expr) -> tuple[Expr, Expr]:
    """Return the body and the condition of a binder at one value of its index."""
    return put(binder.body, {binder.index: value}), put(binder.where, {binder.index: value})


def applying(expr: Expr, name: str) -> Expr:
    """Return a term in which `name(x)` and `name[i]` depend on the variable `name`.

    Whoever binds a name that may be applied, as `h` is in a sum of `h(x)` over `h`, calls this
    on the body first.
    """
    expr = mapped(expr, lambda part: applying(part, name))
    if isinstance(expr, Apply) and expr.name == name:
        return Apply(APPLIED, (Var(name), *expr.args), APPLIED + expr.marks)
    return expr


def nameless(node: _N) -> _N:
    """Return a node whose indices are named by their depth.

    Two nodes have one nameless form just when they differ only in the names that they bind.
    """
    return cast(_N, _nameless(node, 0))


@lru_cache(1 << 14)
def _nameless(node: Node, depth: int) -> Node:
    if not isinstance(node, Binder):
        return mapped(node, lambda part: cast(Expr, _nameless(part, depth)))
    index = f"%%{depth}"
    body, where = (cast(Expr, _nameless(part, depth + 1)) for part in at(node, Var(index)))
    return bind(node.op, index, cast(Expr, _nameless(node.domain, depth)), body, where)


def substituted(term: Expr, values: Mapping[Expr, Expr]) -> Expr:
    """Return a term with values in place of variables and of unknown functions, all at once.

    A function is named by its application to variables: `{f(x): x^2}` turns `f(a)` into `a^2`.
    """
    functions = {f.symbol: (f.args, value) for f, value in values.items() if isinstance(f, Apply)}
    incoming = frozenset[str]().union(
        *(
            variables(value) - (variables(f) if isinstance(f, Apply) else set())
            for f, value in values.items()
        )
    )

    def within(part: Expr, bound: frozenset[str]) -> Expr:
        if isinstance(part, Binder):
            taken = incoming | variables(part.body) | variables(part.where)
            index = fresh(part.index, taken) if part.index in incoming else part.index
            body, where = (within(x, bound | {index}) for x in at(part, Var(index)))
            return bind(part.op, index, within(part.domain, bound), body, where)
        if isinstance(part, Var):
            return part if part.name in bound else values.get(part, part)
        part = mapped(part, lambda inner: within(inner, bound))
        if isinstance(part, Apply) and part.symbol in functions:
            parameters, value = functions[part.symbol]
            return replace(value, dict(zip(parameters, part.args, strict=True)))
        return part

    return within(term, frozenset())
