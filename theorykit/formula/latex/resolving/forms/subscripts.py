r"""Tells a label from an index: `E_{out}` is one name, but `x_i` and `x^{(i)}` apply a sequence."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.shapes import is_upper_index, split_at_bar
from theorykit.formula.latex.syntax import Item, Row, has, items_in, spelled, split_at, texts
from theorykit.formula.names import DENSITY_LETTERS, GREEK_NAMES, PARAMETERS, words
from theorykit.terms import ONE, Apply, Expr, Var

_LABELS = words("min max lin init train")
#: Capitals that count terms, unlike those that name a variable, as in `f_X`.
_COUNTS = frozenset("KMNT")
_SIZES = _COUNTS | frozenset("CDHJLPQR")
#: Scripts that make another name, as in the next iterate `x^+`.
_RAISED_LABELS = {"+": "pos", "-": "neg", r"\dagger": "dagger", r"\perp": "perp", r"\circ": "circ"}
_AVERAGED = ("*", ".", r"\bullet", r"\dots")
#: Letters that an algorithm updates, and that nobody raises to the power `t`.
_ITERATES = words("theta w W x y z u v mu pi phi Phi Sigma")
_USUAL_INDICES = frozenset("ijkl")


class Head(NamedTuple):
    """A name, and the subscripts that are its arguments."""

    name: str
    subscripts: tuple[Expr, ...] = ()

    def applied(self, marked: Sequence[tuple[str, Expr]] = ()) -> Expr:
        """Return the name at its subscripts and at further arguments, each after its mark."""
        args, marks = self.subscripts, "[" * len(self.subscripts)
        for mark, term in marked:
            args, marks = (*args, term), marks + mark
        return Apply(self.name, args, marks) if args else Var(self.name)


def head_of(reader: Reader, item: Item, applied: bool = False) -> tuple[Head, Item]:
    """Return what a name and its scripts stand for, and the item with only its exponent left."""
    head = _lowered(reader, item, applied)
    if item.sup is None:
        return head, item
    if parts := _index_then_mark(item):
        head, _ = head_of(reader, item._replace(sup=parts[0]), applied)
        return head, item._replace(sup=parts[1])
    if label := _RAISED_LABELS.get("".join(texts(item.sup))):
        return head._replace(name=f"{head.name}_{label}"), item._replace(sup=None)
    if not reader.strict and _is_word(reader, item.sup):
        return head._replace(name="_".join([head.name, "".join(texts(item.sup))])), item._replace(
            sup=None
        )
    if upper := _upper_index(reader, item):
        clashes = item.sub is not None or item.text in reader.names.subscripted
        name = head.name + "_up" * clashes
        return Head(name, (*head.subscripts, *indices_in(reader, upper))), item._replace(sup=None)
    return head, item


def _index_then_mark(item: Item) -> tuple[Row, Row] | None:
    r"""Return the index and the exponent of `x^{(i)T}` or `x^{(i)^2}`."""
    first, *rest = item.sup or (item,)
    if not first.is_group("(") or first.sub is not None:
        return None
    if first.sup is not None and not rest:
        return (first._replace(sup=None),), first.sup
    is_marked = texts(tuple(rest)) in (["T"], [r"\top"], ["2"], ["-", "1"])
    return ((first,), tuple(rest)) if is_marked and first.sup is None else None


def _upper_index(reader: Reader, item: Item) -> Row | None:
    """Return the index that a superscript is, as in `x^{(i)}`, `w^0` and `w^{t+1}`."""
    assert item.sup is not None
    if not is_upper_index(item):
        marks = "".join(texts(item.sup))
        is_a_step = marks in ("t", "t+1", "t-1") and item.sup[0].font != "upright"
        is_index = marks == "0" or (is_a_step and item.text.partition("_")[0] in _ITERATES)
        is_index = is_index and not reader.strict and reader.either(*_index_or_power(item))
        return item.sup if is_index else None
    inside = item.sup[0].inside
    if _is_bound(reader, inside) or not (reader.strict or has(inside, "+-*/")):
        return inside
    doubt = reader.fault(
        f"{item.text}^{{(...)}} may be an index; for a power, drop the brackets", item
    )
    return inside if reader.whether(not has(inside, "*/"), *_index_or_power(item), doubt) else None


def _index_or_power(item: Item) -> tuple[str, str]:
    name = spelled((item,))
    return f"{name} is a term of a sequence", f"{name} is a power"


def _lowered(reader: Reader, item: Item, applied: bool) -> Head:
    name = reader.name(item)
    if item.sub and item.sub[0].kind == "symbol" and item.sub[0].text.isalpha():
        raise reader.fault(
            f"only one letter follows this '_'; write _{{{item.sub[0].text}}}", item.sub[0]
        )
    if item.sub is None or (item.label and name in reader.scope):
        return Head(name)
    stem, parts = reader.stem(item) + item.marks, split_at(item.sub, ",")
    if not all(parts):
        raise reader.fault("part of this subscript is empty", item)
    if len(item.sub) == 1 and item.sub[0].is_group("(") and not reader.strict:
        return Head(f"{stem}_ordered", tuple(indices_in(reader, item.sub[0].inside)))
    is_a_span = has(item.sub, (":", "<", "<=")) and len(parts) == 1
    if is_a_span and any(x.startswith(f"{stem}_") for x in reader.scope):
        raise reader.fault("it is unclear whether a bound name is among these terms", item)
    if len(ends := split_at(item.sub, ":")) == 2 and all(ends) and len(parts) == 1:
        return Head(f"{stem}_span", tuple(map(reader.whole, ends)))
    if item.sub[0].is_symbol("<", "<=") and len(parts) == 1:
        last = reader.whole(item.sub[1:])
        return Head(f"{stem}_span", (ONE, last - 1 if item.sub[0].text == "<" else last))
    if any(x.is_symbol(*_AVERAGED) for x in item.sub) and (
        dotted := _dotted(reader, stem, item.sub)
    ):
        return dotted
    if label := _RAISED_LABELS.get("".join(texts(item.sub))):
        return Head(f"{stem}_{label}")
    labels = [part for part in parts if _is_word(reader, part)]
    others = [part for part in parts if part not in labels]
    if item.label and not any(_is_index(reader, item, part, applied) for part in others):
        is_part = stem in reader.scope and _is_part_of_bound(reader, item, bool(labels))
        if not is_part or not others:
            return Head(name, (Var(stem),) * is_part)
    elif not item.label and not _is_bound(reader, item.sub) and split_at_bar(item.sub)[1]:
        return Head(stem + "_" + re.sub(r"\W", "", "_".join(texts(item.sub)).replace("|", "given")))
    stem = "_".join([stem, *("".join(texts(label)).replace(" ", "_") for label in labels)])
    return Head(stem, tuple(term for part in others for term in indices_in(reader, part)))


def _dotted(reader: Reader, stem: str, sub: Row) -> Head | None:
    r"""Return a total or a mean such as `n_{i \cdot}`. The places of its dots are in its name."""
    places = [x for x in sub if not x.is_symbol(",")]
    dots = [at for at, x in enumerate(places, 1) if x.is_symbol(*_AVERAGED)]
    if dots == [2] and len(places) == 3:
        return None  # a product
    if any(x.kind not in ("name", "number") for x in places if not x.is_symbol(*_AVERAGED)):
        return None
    indices = tuple(reader.whole((x,)) for x in places if x.kind != "symbol")
    return Head(f"{stem}_dot{''.join(map(str, dots))}", indices)


def _is_part_of_bound(reader: Reader, item: Item, is_worded: bool) -> bool:
    """Return whether `x_1` is a coordinate of a bound `x`, and not a constant such as `x_0`."""
    if reader.strict:
        return False
    likely = (
        not is_worded
        and item.label != "_0"
        and reader.scope[reader.stem(item) + item.marks] != "integral"
    )
    return reader.whether(
        likely, f"{item.name} is a part of {item.text}", f"{item.name} is a constant"
    )


def _is_word(reader: Reader, row: Row) -> bool:
    """Return whether a script is a word, such as `out`, and not indices in a row, such as `ijk`."""
    if not row or (len(row) == 1 and len(row[0].text) == 1):
        return False
    if not all(item.kind in ("name", "prose") and item.is_bare for item in row):
        return False
    word = "".join(texts(row))
    if len(row) == 1:
        return (
            len(word) > 1
            and word.isalnum()
            and word not in (*GREEK_NAMES, "ell", "oo", *reader.scope)
        )
    if len(word) != len(row) or (
        row[0].head.stop != row[1].head.start and row[0].head != row[1].head
    ):
        return False
    strangers = (
        set(word) - _USUAL_INDICES - reader.names.indices - set(reader.scope) - reader.names.numbers
    )
    pronounceable = bool(set(word) & set("aeiou")) and list(word) != sorted(word)
    return word in _LABELS or (len(word) > 2 and pronounceable and len(strangers) > 1)


def _is_bound(reader: Reader, row: Row) -> bool:
    scope = reader.scope
    names = [item for item in items_in(row) if item.kind == "name"] if scope else []
    return any(reader.name(x) in scope or reader.stem(x) + x.marks in scope for x in names)


def _is_index(reader: Reader, item: Item, part: Row, applied: bool) -> bool:
    """Return whether one entry of a subscript is an argument."""
    letters = [x.text for x in items_in(part) if x.kind == "name"]
    if _is_bound(reader, part):
        return True
    is_model = applied or item.text in DENSITY_LETTERS
    if (
        is_model
        and not reader.strict
        and len(part) == 1
        and part[0].text.partition("_")[0] in PARAMETERS
    ):
        return True
    counts = (_SIZES if reader.lists_terms else _COUNTS) | reader.names.indices
    if not all(x.islower() or x in counts for x in letters) or any(x.font for x in part):
        return False
    is_sequence = item.text + item.marks in reader.names.sequences
    if reader.lists_terms or (is_sequence and (applied or bool(letters))):
        return True
    is_compound = (
        has(part, "+-") or any(x.sub is not None for x in part) or part[0].kind == "number"
    )
    return (
        not reader.strict
        and bool(letters)
        and (is_compound or set(letters) <= reader.names.indices)
    )


def indices_in(reader: Reader, row: Row) -> list[Expr]:
    """Return the indices in a script. Letters side by side are several, but `2n` is one."""
    if has(row, ","):
        return [term for part in split_at(row, ",") for term in indices_in(reader, part)]
    side_by_side = len(row) > 1 and all(item.kind in ("name", "number") for item in row)
    if side_by_side and (row[0].kind == "name" or row[0].text in ("0", "1")):
        return [reader.whole((item,)) for item in row]
    return [reader.whole(row)]
