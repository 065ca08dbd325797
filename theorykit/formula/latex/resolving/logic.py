"""Statements and events."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import pairwise

from theorykit.formula.latex.parsing.rows import GAP, RELATIONS
from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.resolving.lists import Member, members
from theorykit.formula.latex.resolving.ranges import bound, indices
from theorykit.formula.latex.resolving.sets import membership
from theorykit.formula.latex.shapes import BIG, QUANTIFIERS, holds_statement, is_relation
from theorykit.formula.latex.syntax import DOTS, Item, Row, has, split, split_at, texts
from theorykit.terms import (
    MIRRORED,
    TRUE,
    ZERO,
    Apply,
    Call,
    Expr,
    Var,
    bind,
    call,
    conjunction,
    negation,
)

#: The symbols and words of each connective, from the loosest to the tightest.
_CONNECTIVES = {
    "iff": ("⟺", "iff"),
    "implies": ("⟹", "implies"),
    "or": (r"\lor", r"\cup", "or"),
    "and": (r"\land", r"\cap", ",", "and"),
}
_SUCH_THAT = re.compile(r"s\.? ?t\.?|such that|with")
_QUANTIFIER_WORDS = {
    **dict.fromkeys(["for all", "for every", "for each", "for any"], "forall"),
    **dict.fromkeys(["for some", "there exists", "there is", "exists"], "exists"),
}
_CERTAIN = {"Omega": TRUE, **dict.fromkeys([r"\emptyset", r"\varnothing", "∅"], call("not", TRUE))}
_DEFINITE = {r"\succ": "pd", r"\prec": "pd", r"\succeq": "psd", r"\preceq": "psd"}
_COMPLEMENTS = (["c"], ["C"], [r"\complement"])


def proposition(reader: Reader, row: Row, events: bool = False) -> Expr:
    """Return the statement that a row makes. With `events`, a bare name is an event."""
    row = tuple(item for item in row if not item.is_symbol(GAP))
    if not row:
        raise reader.fault("expected a statement")
    inner = reader.on(row)
    with inner.nested():
        return (
            _quantified(inner, row, events)
            or _joined(inner, row, events)
            or _simple(inner, row, events)
        )


def _word(item: Item) -> str:
    return item.text.strip() if item.kind in ("prose", "symbol") and item.is_bare else ""


def _quantifier(item: Item) -> str | None:
    return QUANTIFIERS.get(_word(item)) or _QUANTIFIER_WORDS.get(_word(item))


def _quantified(reader: Reader, row: Row, events: bool) -> Expr | None:
    r"""Read `\exists h \in H : p`, or `p \text{ for some } h \in H`."""
    at, op = next(((at, op) for at, item in enumerate(row) if (op := _quantifier(item))), (0, None))
    joints = {word for words in _CONNECTIVES.values() for word in words} - {","}
    if op is None or (at and _word(row[at - 1]) in joints):
        return None
    if at:
        head, body = row[at + 1 :], row[: at - row[at - 1].is_symbol(",")]
    else:
        marks = [
            k for k, x in enumerate(row) if x.is_symbol(":", ".") or _SUCH_THAT.fullmatch(_word(x))
        ]
        marks = marks or [k for k, x in enumerate(row) if x.is_symbol(",", ";")][-1:]
        if not marks:
            raise reader.fault("write a colon between the quantifier and its statement", row[0])
        head, body = row[1 : marks[0]], row[marks[0] + 1 :]
    found = indices(reader, op, head, None, body, proposition)
    with reader.nested(op, [name for index in found for name in index.names]):
        return bound(reader, op, found, proposition(reader, body, events))


def _parts(row: Row, spellings: Sequence[str]) -> list[Row]:
    return split(row, lambda item: _word(item) in spellings)


def _joined(reader: Reader, row: Row, events: bool) -> Expr | None:
    for op, spellings in _CONNECTIVES.items():
        parts = _parts(row, spellings)
        if len(parts) == 1 or _joins_sets(row, parts):
            continue
        if op in ("iff", "implies") and len(parts) > 2:
            raise reader.fault("it is unclear which arrow comes first; add brackets", row[0])
        is_joint = events and has(row, "=") and all(x and x[0].kind == "name" for x in parts)
        if sum(map(is_relation, row)) == 1 and not is_joint and _lists_terms(reader, row, parts):
            continue
        _check_not_mixed(reader, parts)
        return _connected(reader, op, parts, events)
    return None


def _lists_terms(reader: Reader, row: Row, parts: Sequence[Row]) -> bool:
    r"""Return whether the joints are commas between terms, as in `X_1, \dots, X_n \le t`."""
    others = [part for part in parts if part and not holds_statement(part)]
    is_listed = len(split_at(row, ",")) == len(parts) == len(others) + 1
    return is_listed and not any(_is_surely_event(reader, part[0]) for part in others)


def _joins_sets(row: Row, parts: Sequence[Row]) -> bool:
    r"""Return whether the joints are between sets, as in `x \in A \cup B`."""
    return (
        has(parts[0], ("in", r"\notin"))
        and not has(row, ",")
        and not any(map(holds_statement, parts[1:]))
    )


def _check_not_mixed(reader: Reader, parts: Sequence[Row]) -> None:
    r"""Refuse `X \vee Y \le t` and `X, Y \le t`, in which `X` is no event."""
    if any(has(part, RELATIONS) for part in parts):
        for part in parts:
            if [item.kind for item in part] == ["name"] and not _is_surely_event(reader, part[0]):
                raise reader.fault("it is unclear whether this is an event; add brackets", part[0])


def _is_surely_event(reader: Reader, item: Item) -> bool:
    is_word = item.font == "upright" and len(item.text) > 2
    return item.text in (*"ABCE", *reader.names.events) or item.font == "script" or is_word


def _connected(reader: Reader, op: str, parts: list[Row], events: bool) -> Expr:
    terms: list[Expr] = []
    while parts:
        part = parts.pop(0)
        if texts(part) == [DOTS] and op in ("and", "or"):
            last = proposition(reader, parts.pop(0), events) if parts else None
            found = reader.family(terms, last, part[0])
            binder = "forall" if op == "and" else "exists"
            terms[-found.used :] = [bind(binder, found.index, found.domain, found.body)]
        else:
            terms.append(proposition(reader, part, events))
    return reduce(lambda a, b: call(op, a, b), terms)


def _simple(reader: Reader, row: Row, events: bool) -> Expr:
    first = row[0]
    if _word(first) in (r"\neg", "not"):
        return call("not", proposition(reader, row[1:], events))
    op = BIG.get({r"\cup": r"\bigcup", r"\cap": r"\bigcap"}.get(first.text, first.text))
    if op in ("forall", "exists") and first.sub is not None:
        found = indices(reader, op, first.sub, first.sup, row[1:], proposition)
        with reader.nested(op, [name for index in found for name in index.names]):
            return bound(reader, op, found, proposition(reader, row[1:], events))
    if has(row, RELATIONS):
        return chain(reader, row)
    if len(parts := split_at(row, r"\setminus")) == 2:
        kept, removed = (proposition(reader, part, events) for part in parts)
        return call("and", kept, call("not", removed))
    if len(row) == 1 and texts(first.sup) in _COMPLEMENTS:
        return call("not", proposition(reader, (first._replace(sup=None),), events))
    if (
        len(row) == 1
        and first.is_bare
        and first.text in ("(", "[", "{", r"\{", r"\bar")
        and first.parts
    ):
        inside = proposition(reader, first.inside, events)
        return call("not", inside) if first.text == r"\bar" else inside
    if events and len(row) == 1 and first.is_bare and first.name in _CERTAIN:
        return _CERTAIN[first.name]
    if events and first.kind == "name":
        return _event(reader, row)
    raise reader.fault("expected a statement", first)


def _event(reader: Reader, row: Row) -> Expr:
    first = row[0]
    stem = first.text.removesuffix("_bar")
    if stem != first.text:
        return call("not", _event(reader, (first._replace(text=stem), *row[1:])))
    if len(row) > 1 and all(item.kind == "name" and _is_surely_event(reader, item) for item in row):
        return conjunction(proposition(reader, (item,), True) for item in row)  # `AB` is both
    if len(row) == 1 and first.is_bare and len(first.text) > 1 and set(first.text) <= set("ABCE"):
        return conjunction(call("event", Var(letter)) for letter in first.text)
    term = reader.whole(row)
    is_named = first.text[0].isupper() or _is_surely_event(reader, first)
    if not (is_named and isinstance(term, Var | Apply)):
        raise reader.fault("expected an event", first)
    return Call("event", (term,))


def chain(reader: Reader, row: Row) -> Expr:
    r"""Return a chain of comparisons, any side of which may be a list: `0 < a, b \le 1`."""
    signs = [item for item in row if is_relation(item)]
    sides = split(row, is_relation)
    links = [
        _link(reader, lhs, sign, rhs)
        for sign, (lhs, rhs) in zip(signs, pairwise(sides), strict=True)
    ]
    return conjunction(links)


def _link(reader: Reader, lhs: Row, sign: Item, rhs: Row) -> Expr:
    op = "=" if sign.text in (":=", "=:") else sign.text
    if not sign.is_bare or op not in (*MIRRORED, *_DEFINITE, "in", r"\notin", r"\perp"):
        raise reader.fault(f"{sign.text} has no counterpart in a formula", sign)
    if not lhs or not rhs:
        raise reader.fault("expected a term on each side of this sign", sign)
    if op in _DEFINITE:
        larger, smaller = map(reader.whole, (lhs, rhs) if "succ" in op else (rhs, lhs))
        return call(_DEFINITE[op], larger if smaller == ZERO else larger - smaller)
    if op == r"\perp":
        return call("independent", reader.whole(lhs), reader.whole(rhs))
    if op == "=" and (has(rhs, ",") or (has(rhs, (DOTS,)) and not has(rhs, "+*"))):
        op, rhs = "in", (sign._replace(kind="group", text=r"\{", closer=r"\}", parts=(rhs,)),)
    left = _listed(reader, lhs)
    if op in ("in", r"\notin"):
        turn = negation if op == r"\notin" else lambda statement: statement
        return _of_each(left, lambda x: turn(membership(reader, x, rhs, proposition)))
    if op == "=" and left[1:] and not all(isinstance(x.term, Var | Apply) for x in left):
        raise reader.fault("it is unclear which of these terms are equal", sign)
    right = _listed(reader, rhs)
    return _of_each(left, lambda x: _of_each(right, lambda y: call(op, x, y)))


def _listed(reader: Reader, row: Row) -> list[Member]:
    return members(reader, row) if has(row, ",") else [Member(reader.whole(row))]


def _of_each(listed: Sequence[Member], say: Callable[[Expr], Expr]) -> Expr:
    return conjunction(member.under("forall", say(member.term)) for member in listed)
