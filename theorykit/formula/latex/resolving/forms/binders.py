r"""Big operators, integrals and derivatives, and how far along their row each of them reaches."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from theorykit.errors import ParseError
from theorykit.formula.latex.parsing.rows import RELATIONS
from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.resolving.logic import proposition
from theorykit.formula.latex.resolving.ranges import Index, bound, indices
from theorykit.formula.latex.resolving.sets import domain_of
from theorykit.formula.latex.shapes import BIG, is_differential, is_upper_index, mentions
from theorykit.formula.latex.syntax import Item, Row, items_in, spelled, split_at, texts
from theorykit.formula.names import PARAMETERS, range_of
from theorykit.terms import (
    ONE,
    OO,
    REALS,
    TRUE,
    Apply,
    Call,
    Expr,
    Var,
    bind,
    mapped,
    variables,
    walk,
)

_LIMITS = (r"\lim", r"\liminf", r"\limsup")
#: Each arrow of a limit, with the side from which it comes.
_APPROACHES = {r"\to": "", r"\downarrow": ">", r"\searrow": ">", r"\uparrow": "<", r"\nearrow": "<"}
_ENDS_SUM = frozenset([*RELATIONS, ",", r"\over"])


def big_operator(reader: Reader) -> Expr | None:
    """Read a sum, a product, a supremum or an infimum."""
    item = reader.peek()
    op = BIG.get(item.text) if item.kind in ("symbol", "function") else None
    if op in (None, "forall", "exists") or (item.kind == "function" and item.sub is None):
        return None
    assert op is not None
    item = _without_upper_index(reader, reader.take())
    try:
        found = indices(reader, op, item.sub, item.sup, reader.rest, proposition)
    except ParseError:
        if reader.strict or op not in ("sup", "inf"):
            raise
        return reader.unknown((item,), reader.signed(reader.product))
    names = [name for index in found for name in index.names]
    with reader.nested(op, names):
        body = _body(reader, op, item, names)
    shown = {x.name for x in walk(body) if isinstance(x, Var | Apply)}
    if op in ("sup", "inf") and shown and shown.isdisjoint(names):
        return reader.unknown((item,), body)  # it hides how it depends on its index
    return bound(reader, op, found, body)


def _without_upper_index(reader: Reader, item: Item) -> Item:
    r"""Return `\sum_{z^{(i)}}` as `\sum_z`, and make each later `z^{(i)}` in the row a `z`."""
    index = item.sub[0] if item.sub else item
    if index.kind != "name" or not is_upper_index(index) or reader.strict:
        return item
    alike = [x for x in items_in(reader.rest) if x.text == index.text]
    if index.name in reader.scope or any(spelled((x,)) != spelled((index,)) for x in alike):
        return item

    def plain(x: Item) -> Item:
        if x.text == index.text:
            return x._replace(sup=None)
        sub, sup = (row and tuple(map(plain, row)) for row in (x.sub, x.sup))
        return x._replace(parts=tuple(tuple(map(plain, row)) for row in x.parts), sub=sub, sup=sup)

    reader.row = (*reader.row[: reader.at], *map(plain, reader.rest))
    return plain(item)


def _body(reader: Reader, op: str, item: Item, names: Sequence[str]) -> Expr:
    """Read the product after a big operator, and any later terms that hold its index."""
    stop = reach(reader, names)
    if stop is not None and reader.either(
        f"{spelled((item,))} covers the later terms that hold its index",
        f"{spelled((item,))} covers one term",
        reader.fault("it is unclear where the sum ends; add brackets", item),
    ):
        row, reader.at = reader.row[reader.at : stop], stop
        return reader.whole(row)
    start = reader.at

    def ends() -> bool:
        """A product or a supremum may end before factors that lack its index."""
        following = () if op == "sum" else first_term(reader)
        if (
            not following
            or _holds(following, names)
            or not _holds(reader.row[start : reader.at], names)
        ):
            return False
        head = spelled((item,))
        is_apart = following[0].is_symbol("*") or following[0].text in BIG or following[0].spaced
        return reader.whether(
            is_apart,
            f"{head} ends before {spelled(following)}",
            f"{head} covers {spelled(following)}",
        )

    return reader.signed(lambda: reader.product(ends))


def _holds(row: Row, names: Sequence[str]) -> bool:
    return any(mentions(row, name.removesuffix("_bold").removesuffix("_cal")) for name in names)


def _terms(reader: Reader) -> list[int]:
    """Return where each of the terms that are next in a row ends."""
    stops, open_bar = list[int](), False
    for at in range(reader.at, len(reader.row)):
        item, before = reader.row[at], reader.row[at - 1]
        if item.kind != "symbol":
            continue
        if item.text in _ENDS_SUM or (item.is_symbol("|") and reader.in_bars):
            return [*stops, at]
        open_bar ^= item.is_symbol("|")
        if (
            item.is_symbol("+", "-")
            and not open_bar
            and at > reader.at
            and not before.is_symbol("*", "/")
        ):
            stops.append(at)
    return [*stops, len(reader.row)]


def first_term(reader: Reader) -> Row:
    return () if reader.sees("+", "-") else reader.row[reader.at : _terms(reader)[0]]


def reach(reader: Reader, names: Sequence[str]) -> int | None:
    """Return the end of the last term after the first in which one of the names is free."""
    stops = _terms(reader)
    found = None
    for start, stop in itertools.pairwise(stops):
        term = reader.row[start:stop]
        if any(x.is_symbol(r"\int") for x in term) or any(
            x.text in BIG and _holds(x.sub or (), names) for x in term
        ):
            break
        found = stop if _holds(term, names) else found
    return found


def limit(reader: Reader) -> Expr | None:
    r"""Read `\lim_{x \to a}`, which may be one-sided. Any other limit is opaque."""
    item, start = reader.peek(), reader.at
    if not item.is_symbol(*_LIMITS):
        return None
    reader.take()
    letter, *target = split_at(item.sub or (), *_APPROACHES)
    names = [reader.name(x) for x in letter[:1]]
    stop = reach(reader, names) or _terms(reader)[0]
    row, reader.at = reader.row[reader.at : stop], stop
    if not row:
        raise reader.unexpected("a term")

    def read() -> Expr:
        if item.text != r"\lim" or len(letter) != 1 or len(target) != 1 or not target[0]:
            raise reader.fault(r"write what tends to what, as in \lim_{n \to \infty}", item)
        *point, last = target[0]
        arrow = (item.sub or ())[1].text
        side = _APPROACHES[arrow] or {"+": ">", "-": "<"}.get("".join(texts(last.sup)))
        end = reader.whole((*point, last._replace(sup=None) if side else last))
        with reader.nested("limit", names):
            body = reader.whole(row)
        if names[0] not in variables(body) and variables(body):
            raise reader.fault(f"it is unclear how this depends on {names[0]}", item)
        where = Call(side, (Var(names[0]), end)) if side and end not in (OO, -OO) else TRUE
        return bind("limit", names[0], end, body, where)

    return reader.or_opaque(read, reader.row[start:stop])


def place_of_extreme(reader: Reader) -> Expr | None:
    r"""Read `\arg\min_x` or `\arg\max_x`, which covers the rest of its side."""
    item = reader.peek()
    if item.is_symbol(r"\arg") and reader.peek(1).text in ("min", "max"):
        reader.take()
        item = reader.peek()._replace(
            text=rf"\arg{reader.peek().text}", sub=reader.peek().sub or item.sub
        )
    elif not item.is_symbol(r"\argmin", r"\argmax"):
        return None
    reader.take()
    op, stop = item.text[1:], _terms(reader)[-1]
    row = reader.row[reader.at : stop]
    if not row:
        raise reader.unexpected("a term")

    try:
        found = indices(reader, "sup", item.sub, None, row, proposition) if item.sub else []
    except ParseError:
        found = []
    reader.at = stop
    with reader.nested("sup", found[0].names if len(found) == 1 else ()):
        body = reader.or_opaque(lambda: reader.whole(row), row)
    if len(found) == 1 and not reader.strict:
        body = _with_parameter(body, found[0].name)
    shown = {x.name for x in walk(body) if isinstance(x, Var | Apply)}
    if len(found) != 1 or shown.isdisjoint(found[0].names):
        return reader.unknown((item._replace(kind="symbol"),), body)
    return bound(reader, op, found, body)


def _with_parameter(likelihood: Expr, name: str) -> Expr:
    r"""Return a term that is made only of densities `p(x)`, with `p_\theta(x)` for each."""
    if name.partition("_")[0] not in PARAMETERS or name in variables(likelihood):
        return likelihood
    hidden: list[Expr] = []

    def shown(term: Expr) -> Expr:
        if isinstance(term, Apply) and term.name == "p" and term.marks[0] == "(":
            return Apply("p", (Var(name), *term.args), "[" + term.marks)
        if isinstance(term, Var | Apply) and term.name not in ("n", "m", "N", "T"):
            hidden.append(term)  # it may depend on the parameter too
        return mapped(term, shown)

    found = shown(likelihood)
    return likelihood if hidden else found


def integral(reader: Reader) -> Expr | None:
    """Read an integral, which ends at its differential."""
    if not reader.peek().is_symbol(r"\int"):
        return None
    item, start = reader.take(), reader.at
    braces = reader.peek()
    if (
        braces.is_group("{")
        and braces.is_bare
        and any(itertools.starmap(is_differential, itertools.pairwise(braces.inside)))
    ):
        return reader.whole((item, *reader.take().inside))
    stop = _differential(reader)
    if stop is None:
        return _without_differential(reader, item)
    variable, after = reader.row[stop + 1], reader.peek(stop + 2 - start)
    reader.at = stop + 2
    if (not variable.is_bare and (variable.sup or not variable.label)) or (
        after.is_group("(") and not after.spaced
    ):
        raise reader.fault("an integral against a measure is not read", variable)
    name = reader.name(variable)
    index = _integration_range(reader, item, name)
    with reader.nested("integral", [name]):
        if stop == start and reader.sees_factor():
            body = reader.product()  # the differential comes first
        else:
            row = reader.row[start : stop - reader.row[stop - 1].is_symbol("*")]
            body = reader.whole(row) if row else ONE
    return bound(reader, "integral", [index], body)


def _without_differential(reader: Reader, item: Item) -> Expr:
    r"""Read `\int_z f(z)`, whose subscript names its variable."""
    letters = item.sub or ()
    is_named = [x.kind for x in letters] == ["name"] and letters[0].text.islower()
    if reader.strict or item.sup is not None or not is_named:
        raise reader.fault("an integral needs a differential, such as dx", item)
    name = reader.name(letters[0])
    with reader.nested("integral", [name]):
        body = _body(reader, "sum", item, [name])
    return bound(reader, "integral", [Index(name, range_of(name))], body)


def _differential(reader: Reader) -> int | None:
    """Return the place of the differential that belongs to an integral sign."""
    inner = 0
    for at in range(reader.at, len(reader.row) - 1):
        inner += reader.row[at].is_symbol(r"\int")
        if is_differential(reader.row[at], reader.row[at + 1]):
            if not inner:
                return at
            inner -= 1
    return None


def _integration_range(reader: Reader, item: Item, name: str) -> Index:
    if item.sub is None and item.sup is None:
        return Index(name, range_of(name))
    if item.sub is not None and item.sup is not None:
        ends = (reader.whole(split_at(row, "=")[-1]) for row in (item.sub, item.sup))
        return Index(name, Call("interval", tuple(ends)))
    if [reader.name(x) for x in item.sub or ()] == [name]:
        return Index(name, range_of(name))
    domain, where = domain_of(reader, Var(name), split_at(item.sub or (), "in")[-1], proposition)
    return Index(name, Call("interval", (-OO, OO)) if domain == REALS else domain, where)
