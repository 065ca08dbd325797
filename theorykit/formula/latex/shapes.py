"""What can be told from the look of a row, before any name in it is resolved."""

from __future__ import annotations

from theorykit.formula.bars import separator
from theorykit.formula.latex.parsing.commands import NEXT_CASE
from theorykit.formula.latex.parsing.rows import RELATIONS
from theorykit.formula.latex.syntax import Item, Row, has, texts
from theorykit.formula.names import FUNCTION_LETTERS

#: Each operator that binds the index in its subscript, with its binder.
BIG = {
    r"\sum": "sum",
    r"\prod": "prod",
    **dict.fromkeys([r"\sup", "max"], "sup"),
    **dict.fromkeys([r"\inf", "min"], "inf"),
    **dict.fromkeys([r"\bigcup", r"\bigvee"], "exists"),
    **dict.fromkeys([r"\bigcap", r"\bigwedge"], "forall"),
}
QUANTIFIERS = {r"\forall": "forall", r"\exists": "exists"}
SET_OPERATORS = (r"\cup", r"\cap", r"\setminus", r"\bigcup", r"\bigcap")
#: Symbols that stand between two terms, or after one.
_INFIX = frozenset([*RELATIONS, *"+*/:", *SET_OPERATORS[:3], r"\land", r"\lor", NEXT_CASE])
_MARKS = {"|": "|", "-": "-", ",": ",", ";": ",", **dict.fromkeys(_INFIX, "*")}
_NOT_IN_A_SUM = frozenset([*",;:", *RELATIONS])
_IN_A_STATEMENT = frozenset([*RELATIONS, *QUANTIFIERS, r"\land", r"\lor", r"\neg"])


def shape(row: Row) -> str:
    """Return a row as `bars.separator` takes it."""
    found = "".join(_MARKS.get(item.text, "x") if item.kind == "symbol" else "x" for item in row)
    return "x" + found[1:] if texts(row[:1]) == ["*"] else found  # the dot of `p(\cdot | x)`


def split_at_bar(row: Row) -> tuple[Row, str, Row]:
    """Return what stands before the bar that parts two arguments, its mark, and what follows."""
    if not has(row, ("|", r"\|")):
        return row, "", ()
    double = [at for at, item in enumerate(row) if item.is_symbol(r"\|")]
    if len(double) == 1:
        return row[: double[0]], "‖", row[double[0] + 1 :]
    if bar := separator(shape(row)):
        return row[: bar.start], "|" if len(row[bar]) == 1 else "‖", row[bar.stop :]
    return row, "", ()


def holds_sum(group: Item) -> bool:
    """Return whether a bracket holds one sum or difference, rather than a list or a statement."""
    row = group.inside
    if not has(row, ("+", "-")) or has(row, _NOT_IN_A_SUM) or split_at_bar(row)[1]:
        return False
    in_bars = False
    for before, item in zip((None, *row), row, strict=False):
        in_bars ^= item.is_symbol("|")
        if item.is_symbol("+", "-") and not in_bars and before and not before.is_symbol("*", "/"):
            return True
    return False


def is_relation(item: Item) -> bool:
    """Return whether an item is a sign of relation."""
    return item.text in RELATIONS and item.kind == "symbol"


def holds_statement(row: Row) -> bool:
    """Return whether a row compares, quantifies or joins statements, perhaps within brackets."""
    if len(row) == 1 and row[0].is_group("(", "[", "{", r"\{"):
        return holds_statement(row[0].inside)
    return has(row, _IN_A_STATEMENT) or any(item.kind == "prose" for item in row)


def is_raised_function(name: Item, bracket: Item) -> bool:
    """Return whether a name with an exponent looks applied, as in `f^2(x)` and `g^{-1}(y)`."""
    exponent = texts(name.sup)
    square = exponent == ["2"] and not holds_sum(bracket)
    return (
        square
        or name.text in FUNCTION_LETTERS - {"ell"}
        or exponent == ["-", "1"]
        or is_upper_index(name)
    )


def is_upper_index(name: Item) -> bool:
    """Return whether a superscript is wholly in brackets, as in `x^{(i)}`."""
    sup = name.sup or ()
    is_bracketed = len(sup) == 1 and sup[0].is_group("(", "[") and sup[0].is_bare
    return is_bracketed and name.name != "e" and not has(sup[0].inside, RELATIONS)


def has_capitals(row: Row) -> bool:
    """Return whether a capital letter stands in a row or in its brackets."""
    return any((x.kind == "name" and x.text[0].isupper()) or has_capitals(x.inside) for x in row)


def is_variant(item: Item, after: Item | None = None) -> bool:
    r"""Return whether a letter is in a form that may make it another name, as `\mathrm{x}` is.

    An upright letter that is applied to a bracket, or that is a constant, is what it always is.
    """
    if item.font != "upright" or item.kind != "name":
        return item.font == "variant"
    is_applied = after is not None and after.is_group("(", "[") and item.text.isupper()
    return len(item.text) == 1 and item.text not in "deiEIPT" and not is_applied


def is_d(item: Item) -> bool:
    """Return whether an item is the `d` of a differential, if anything suitable follows."""
    return item.kind == "name" and item.name == "d" and item.font in ("", "upright")


def is_differential(first: Item, second: Item) -> bool:
    """Return whether two items are like `dx`."""
    return is_d(first) and first.is_bare and second.kind == "name"


def mentions(row: Row, name: str) -> bool:
    """Return whether a name stands in a row other than where a big operator binds it anew."""
    rebound = False
    for item in row:
        rebound &= not item.is_symbol("+", "-")
        rebound |= item.text in BIG and name in [x.name for x in item.sub or ()]
        if rebound:
            continue
        if item.kind == "name" and name in (item.name, item.text + item.marks):
            return True
        for inner in item.rows():
            if mentions(inner, name):
                return True
    return False
