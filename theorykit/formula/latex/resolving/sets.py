"""The sets that a thing may be said to lie in: intervals, lists, ranges and named sets."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from theorykit.formula.latex.printing.marks import written_name
from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.resolving.lists import members
from theorykit.formula.latex.shapes import split_at_bar
from theorykit.formula.latex.syntax import Item, Row, has, spelled, split_at, texts
from theorykit.formula.names import opaque, range_of
from theorykit.terms import (
    INTEGERS,
    ONE,
    OO,
    REALS,
    TRUE,
    ZERO,
    Apply,
    Call,
    Expr,
    Var,
    applying,
    call,
    conjunction,
    negation,
    replace,
)

#: Reads a statement, which a set may hold as its condition.
Stating: TypeAlias = Callable[[Reader, Row], Expr]

_SIGNED = {("+", "+"): ">", (">", "0"): ">", (">=", "0"): ">=", ("0", "+"): ">=", ("<", "0"): "<"}


def membership(reader: Reader, member: Expr, row: Row, stating: Stating) -> Expr:
    """Return the statement that a term lies in the set that a row names."""
    for symbol, op in ((r"\cup", "or"), (r"\cap", "and")):
        first, *others = split_at(row, symbol)
        if others and all([first, *others]):
            parts = first, row[len(first) + 1 :]
            return call(op, *(membership(reader, member, part, stating) for part in parts))
    domain, where = domain_of(reader, member, row, stating)
    if domain == REALS:
        return where
    if isinstance(domain, Call) and domain.op == "space":
        rows, columns = domain.args
        declared = (
            call("vector", member, rows) if columns == ONE else call("matrix", member, *domain.args)
        )
        return conjunction([declared, where])
    if isinstance(domain, Call) and domain.op == "range":
        lo, hi = domain.args
        ends = [call(">=", member, lo), TRUE if hi == OO else call("<=", member, hi)]
        return conjunction([call("in", member, INTEGERS), *ends, where])
    return conjunction([call("in", member, domain), where])


def domain_of(reader: Reader, member: Expr, row: Row, stating: Stating) -> tuple[Expr, Expr]:
    """Return a set as a domain, and the condition that a member of that must meet to lie in it."""
    if not row:
        raise reader.fault("expected a set")
    whole, *removed = split_at(row, r"\setminus")
    if len(removed) == 1 and removed[0]:
        domain, where = domain_of(reader, member, whole, stating)
        return domain, conjunction(
            [where, negation(membership(reader, member, removed[0], stating))]
        )
    first = row[0]
    if (
        len(row) == 1
        and first.text.startswith(r"\mathbb")
        and (found := _numbers(reader, member, first))
    ):
        return found
    if len(row) == 1 and first.kind == "group" and first.is_bare:
        with reader.nested():
            return _bracketed(reader, member, first, stating)
    if first.kind == "name" and first.sup is None and len(row) <= 2:
        name = reader.or_opaque(lambda: reader.whole(row), row)
        if isinstance(name, Var | Apply):
            return name, TRUE
    if first.kind not in ("name", "group", "symbol") or any(x.kind == "prose" for x in row):
        raise reader.fault("expected a set", first)
    if reader.strict and written_name(opaque(spelled(row))) != spelled(row):
        raise reader.fault("expected a set", first)  # it holds what is not mathematics
    return reader.opaque(row), TRUE


def _numbers(reader: Reader, member: Expr, item: Item) -> tuple[Expr, Expr] | None:
    script = tuple(texts(item.sub) + texts(item.sup))
    if item.text == r"\mathbb{N}" and script in ((), ("0",), ("+",), ("*",), (">", "0")):
        if reader.strict and not script:
            raise reader.fault(r"\mathbb{N} may or may not hold 0; write n in Z and n >= 0", item)
        from_one = script != ("0",) and (
            bool(script) or reader.either("ℕ starts at 1", "ℕ starts at 0")
        )
        return Call("range", (ONE if from_one else ZERO, OO)), TRUE
    if (
        item.text == r"\mathbb{R}"
        and item.sub is None
        and script not in ((), ("+",), ("*",), *_SIGNED)
    ):
        return _space(reader, item.sup or ())
    domain = {r"\mathbb{R}": REALS, r"\mathbb{Z}": INTEGERS}.get(item.text)
    if domain is None or (script and script != ("+",) and script not in _SIGNED):
        return None
    if script == ("+",):
        doubt = reader.fault("this set may or may not hold 0; write an inequality", item)
        holds_zero = reader.whether(item.sup is None, "the set holds 0", "the set lacks 0", doubt)
        return domain, call(">=" if holds_zero else ">", member, 0)
    return domain, call(_SIGNED[script[0], script[1]], member, 0) if script else TRUE


def _space(reader: Reader, sizes: Row) -> tuple[Expr, Expr] | None:
    r"""Return the set of vectors or matrices whose sizes are like `d` or `n \times d`."""
    rows, *columns = (reader.whole(size) for size in split_at(sizes, "*", ","))
    if len(columns) > 1:
        return None
    return REALS if {rows, *columns} == {ONE} else call("space", rows, *columns or [ONE]), TRUE


def _bracketed(reader: Reader, member: Expr, group: Item, stating: Stating) -> tuple[Expr, Expr]:
    inside = group.inside
    parts = split_at(inside, ",")
    if group.text == r"\{":
        return _described(reader, member, inside, stating) or _enumerated(reader, group)
    if group.text in "([" and len(parts) == 2:
        lo, hi = map(reader.whole, parts)
        lower = TRUE if lo == -OO else call("<" if group.text == "(" else "<=", lo, member)
        upper = TRUE if hi == OO else call("<" if group.closer == ")" else "<=", member, hi)
        return REALS, conjunction([lower, upper])
    if group.text == "[" and len(parts) == 1:
        return Call("range", (ONE, reader.whole(inside))), TRUE
    return domain_of(reader, member, inside, stating)


def _described(
    reader: Reader, member: Expr, row: Row, stating: Stating
) -> tuple[Expr, Expr] | None:
    r"""Read `\{x \in A : p\}`."""
    head, *conditions = split_at(row, ":")
    if not conditions:
        head, bar, condition = split_at_bar(row)
        conditions = [condition] if bar else []
    if not conditions:
        return None
    name, *within = split_at(head, "in")
    if [item.kind for item in name] != ["name"] or len(conditions) > 1:
        raise reader.fault("this set has no counterpart in a formula", row[0])
    index = reader.name(name[0])
    domain, where = (
        domain_of(reader, member, within[0], stating) if within else (range_of(index), TRUE)
    )
    with reader.nested("forall", [index]):
        stated = applying(stating(reader, conditions[0]), index)
    return domain, conjunction([where, replace(stated, {Var(index): member})])


def _enumerated(reader: Reader, group: Item) -> tuple[Expr, Expr]:
    inside = group.inside
    if inside and inside[0].is_symbol(r"\pm") and not has(inside, ",+-"):
        size = reader.whole(inside[1:])
        return call("list", -size, size), TRUE
    found = members(reader, inside)
    if all(member.index is None for member in found):
        return call("list", *(member.term for member in found)), TRUE
    term, index, domain = found[0].term, found[0].index, found[0].domain
    if len(found) == 1 and index and domain and term == Var(index):
        return domain, TRUE
    if not any(isinstance(member.term, Apply) for member in found):
        raise reader.fault("this list is not a range of consecutive integers", group)
    return reader.opaque((group,)), TRUE
