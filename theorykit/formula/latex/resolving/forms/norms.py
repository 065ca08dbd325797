"""Norms and inner products."""

from __future__ import annotations

from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.shapes import has_capitals, mentions
from theorykit.formula.latex.syntax import Item, Row, items_in, span_of, split_at, texts
from theorykit.terms import Expr, Var, call

_ORDERS = frozenset(["p", "q", "r", "oo"])
_MATRICES = frozenset([*"ABCDGHMPQSVW", "Sigma", "Lambda"])


def norm(reader: Reader) -> Expr | None:
    r"""Read a norm. One whose subscript does not say which it is, such as `\|g\|_*`, is opaque."""
    item = reader.peek()
    if item.is_group(r"\|"):
        reader.take()
    elif typed := _typed_norm(reader):
        item = typed
    else:
        return None
    bare = (item._replace(sup=None),)
    term = reader.or_opaque(lambda: _norm(reader, item), bare)
    return reader.exponentiated(term, item)


def _norm(reader: Reader, item: Item) -> Expr:
    inside, sub = reader.whole(item.inside), item.sub or ()
    if len(sub) == 1 and sub[0].text == "ell" and sub[0].sub:
        sub = sub[0].sub
    kind = "".join(texts(sub))
    if not sub or (kind == "2" and not has_capitals(item.inside)):
        return call("norm", inside)
    if kind in ("2", "op"):
        return call("spectral_norm", inside)  # which for a vector is the Euclidean norm
    if kind.lower() in ("f", "fro", "frob") and sub[0].font != "script":
        return call("pnorm", inside, 2)
    if len(sub) == 1 and (kind in _ORDERS or sub[0].kind == "number") and kind != "0":
        return call("pnorm", inside, reader.whole(sub))
    if len(sub) == 1 and kind in _MATRICES and sub[0].font != "script":
        return call("sqrt", call("transpose", inside) * reader.whole(sub) * inside)
    return _unknown(reader, item, inside)


def _unknown(reader: Reader, item: Item, *operands: Expr) -> Expr:
    """Return the norm or the inner product that the subscript of some brackets names."""
    dot = item._replace(kind="symbol", text="*", parts=(), sub=None, sup=None)
    indices = [Var(x) for x in reader.scope if mentions(item.sub or (), x)]
    return reader.unknown((item._replace(parts=((dot,),), sup=None),), *operands, *indices)


def _typed_norm(reader: Reader) -> Item | None:
    """Take `||x||`, if it is next and is not an absolute value of absolute values."""
    if reader.strict or not reader.peek().is_symbol("|"):
        return None
    bars = [at for at, item in enumerate(reader.rest) if item.is_symbol("|")][:4]
    if len(bars) < 4 or bars[:2] != [0, 1] or bars[2] == 2 or bars[3] != bars[2] + 1:
        return None
    row = reader.rest[: bars[3] + 1]
    reader.at += len(row)
    return row[-1]._replace(
        kind="group", text=r"\|", closer=r"\|", parts=(row[2:-2],), span=span_of(row)
    )


def inner_product(reader: Reader) -> Expr | None:
    r"""Read `\langle u, v \rangle`. With a subscript but `F`, it is another one, and opaque."""
    item = reader.peek()
    if not item.is_group(r"\langle") or len(parts := split_at(item.inside, ",")) != 2:
        return None
    reader.take()
    bare: Row = (item._replace(sup=None),)
    is_a_pair = not any(x.kind == "name" or x.font for x in items_in(item.inside))
    if is_a_pair:  # `<1, 0>` is a vector
        return reader.exponentiated(reader.opaque(bare), item)

    def read() -> Expr:
        operands = map(reader.whole, parts)
        is_usual = texts(item.sub) in ([], ["F"])
        return call("inner", *operands) if is_usual else _unknown(reader, item, *operands)

    return reader.exponentiated(reader.or_opaque(read, bare), item)
