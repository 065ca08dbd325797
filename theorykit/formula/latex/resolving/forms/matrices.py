"""Traces and their like, ones and zeros, and matrices that are written out."""

from __future__ import annotations

from collections.abc import Sequence

from theorykit.formula.latex.parsing.commands import NEXT_CASE, NEXT_CELL
from theorykit.formula.latex.parsing.rows import GAP
from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.resolving.lists import Member, entries, listed
from theorykit.formula.latex.syntax import BRACKETS, DOTS, Item, Row, has, split_at, texts
from theorykit.formula.names import ONES
from theorykit.terms import ONE, ZERO, Apply, Call, Expr, Var, call

_OPERATORS = {
    **dict.fromkeys([r"\tr", r"\Tr", r"\trace", r"\Trace"], "trace"),
    **dict.fromkeys([r"\diag", r"\Diag"], "diag"),
    r"\det": "det",
    r"\rank": "rank",
}
_GRIDS = (r"\begin{matrix}", r"\begin{vmatrix}")
_SIZES = frozenset("dkmnpDKMN")


def operator(reader: Reader) -> Expr | None:
    """Read a trace, a determinant, a rank or a diagonal matrix, with or without brackets."""
    item = reader.peek()
    if not item.is_symbol(*_OPERATORS) or item.sub is not None:
        return None
    reader.take()
    op, bracket = _OPERATORS[item.text], reader.peek()
    if not bracket.is_group(*BRACKETS, "{") or (op != "diag" and _goes_on(reader)):
        operand = reader.product(lambda: reader.peek().kind not in ("name", "group"))
        return reader.exponentiated(call(op, operand), item)
    reader.take()
    row = (bracket._replace(sub=None, sup=None),) if has(bracket.inside, ",") else bracket.inside
    return reader.raised(reader.exponentiated(call(op, reader.whole(row)), item), bracket)


def _goes_on(reader: Reader) -> bool:
    r"""Return whether the operand only starts with the bracket next: `\tr (AB)^\top C`."""
    return reader.is_transposed(reader.peek())


def is_ones(item: Item, after: Item) -> bool:
    r"""Return whether an item is like `1_n` or `\mathbf{1}_n`, which is no indicator."""
    is_sized = len(item.sub or ()) == 1 and "".join(texts(item.sub)) in _SIZES
    return (
        item.text in ("1", r"\mathbb{1}", r"\mathbb{I}")
        and is_sized
        and not (after.is_group("(") and item.sup is None and len(after.inside) == 1)
    )


def filled(reader: Reader) -> Expr | None:
    """Read a vector of ones, zeros of any shape, or a blackboard I."""
    item = reader.peek()
    if item.text == "0" and (item.font == "bold" or item.sub is not None):
        reader.take()
        return ZERO
    if item.is_symbol(r"\mathbb{I}"):  # where it is no indicator
        name = reader.take()._replace(
            kind="name", text="I", font="" if reader.peek().is_group("(") else "bold"
        )
        bracket = (reader.take(),) if not name.font else ()
        return reader.whole((name, *bracket))
    is_bold = (item.text == "1" and item.font == "bold") or item.text == r"\mathbb{1}"
    if not (is_ones(item, reader.peek(1)) or (is_bold and item.sub is None)):
        return None
    reader.take()
    ones = Apply(ONES, (reader.whole(item.sub),), "[") if item.sub else Var(ONES)
    return reader.exponentiated(ones, item._replace(font="bold"))


def written_out(reader: Reader) -> Expr | None:
    r"""Read a matrix of numbers or blocks, or a list in brackets such as `(x_1, \dots, x_n)^\top`.

    A list is a column, unless it is transposed, multiplies a bracket, or is `[...]` of bold names.
    """
    item = reader.peek()
    if item.is_group(*_GRIDS):
        lines = [_cells(line) for line in split_at(item.inside, NEXT_CASE)]
    elif item.is_group("(", "[") and has(item.inside, ",;") and item.closer == _CLOSERS[item.text]:
        if reader.strict and item.sup is None:
            return None
        lines = [entries(line) for line in split_at(item.inside, ";")]
        is_bold = any(x.font == "bold" for x in item.inside)
        is_row = texts(item.sup) in (["T"], [r"\top"]) or reader.peek(1).is_group("(", "[", *_GRIDS)
        if len(lines) == 1 and not (is_row or (is_bold and item.text == "[")):
            lines = [[cell] for cell in lines[0]]
    else:
        return None
    reader.take()
    if item.text == _GRIDS[0] and _counts_choices(reader, lines):
        return reader.raised(call("binomial", *(reader.whole(line[0]) for line in lines)), item)
    inner = reader.on(item.inside)
    term = _grid(inner, [line for line in lines if any(line)], item)
    return reader.raised(call("det", term) if item.text == _GRIDS[1] else term, item)


_CLOSERS = {"(": ")", "[": "]"}


def _counts_choices(reader: Reader, lines: Sequence[Sequence[Row]]) -> bool:
    """Return whether a column of two counts is a binomial coefficient, set as a matrix."""
    if [len(line) for line in lines] != [1, 1]:
        return False
    top, bottom = (texts(line[0]) for line in lines)
    are_counts = all(x in _SIZES or x in "ijlrstxT+-" or x.isdigit() for x in top + bottom)
    if not are_counts or _SIZES.isdisjoint(top):
        return False
    doubt = reader.fault(
        r"this may be a vector or a binomial coefficient; use \binom", reader.before
    )
    return reader.either("it is a binomial coefficient", "it is a vector", doubt)


def _cells(line: Row) -> list[Row]:
    line = tuple(item for item in line if not item.is_symbol(GAP))
    cells = split_at(line, NEXT_CELL)
    return entries(line) if len(cells) == 1 else [_without_comma(cell) for cell in cells]


def _without_comma(cell: Row) -> Row:
    return cell[:-1] if cell and cell[-1].is_symbol(",") else cell


def _is_dots(cells: Sequence[Row]) -> bool:
    return all(texts(cell) in ([], [DOTS]) for cell in cells)


def _grid(reader: Reader, lines: Sequence[Sequence[Row]], item: Item) -> Expr:
    if not lines:
        raise reader.fault("this matrix is empty", item)
    rows = [
        None
        if _is_dots(line)
        else _stacked(
            reader, "hstack", [None if texts(x) == [DOTS] else reader.whole(x) for x in line], item
        )
        for line in lines
    ]
    return _stacked(reader, "vstack", rows, item)


def _stacked(reader: Reader, op: str, terms: Sequence[Expr | None], item: Item) -> Expr:
    """Return some blocks side by side or one above another. None stands for dots."""
    blocks = [_block(reader, op, member, item) for member in listed(reader, terms, item)]
    return blocks[0] if len(blocks) == 1 else call(op, *blocks)


def _block(reader: Reader, op: str, member: Member, item: Item) -> Expr:
    """Return the terms that dots stand for as one block: the sum of each times a unit vector."""
    if not member.index:
        return member.term
    if not (isinstance(member.domain, Call) and member.domain.args[0] in (ZERO, ONE)):
        raise reader.fault(r"it is unclear which entries \dots stands for", item)
    first, last = member.domain.args
    size, place = (x if first == ONE else x + 1 for x in (last, Var(member.index)))
    if op == "hstack":
        return member.under("sum", member.term * call("row", call("eye", size), place))
    return member.under("sum", call("column", call("eye", size), place) * member.term)
