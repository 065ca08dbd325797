r"""Takes the layout out of aligned rows, keeping only the breaks that separate two statements."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise, starmap

from theorykit.formula.latex.parsing.commands import ARROWS, OTHER_RELATIONS, ROW_ENVIRONMENTS
from theorykit.formula.tokens import Token, group_end, is_symbol, nesting
from theorykit.terms import MIRRORED

RELATIONS = frozenset([*MIRRORED, "in", *OTHER_RELATIONS])
ROW, GAP = "\\\\", r"\quad"
#: Stands for a break that may or may not end the statement. No reader accepts it.
DOUBT = "a line break"

_BREAKS = (ROW, GAP, "&")
_BINARY = frozenset([*RELATIONS, *ARROWS, "+", "-", "*", "/"])
_PUNCTUATION = (",", ";", ".", ":")
_PREFIXES = (r"\Pr", r"\mathbb{P}", r"\mathbb{E}")
_LAYOUT = frozenset(rf"\{end}{{{name}}}" for name in ROW_ENVIRONMENTS for end in ("begin", "end"))
_BREAKS_AND_LAYOUT = _LAYOUT.union(_BREAKS)


def join_rows(tokens: Sequence[Token]) -> list[Token]:
    """The tokens with `ROW` or `GAP` between statements, and no break inside one."""
    if _BREAKS_AND_LAYOUT.isdisjoint([token.text for token in tokens]):
        return list(tokens)
    cells: list[list[Token]] = [[]]
    breaks: list[list[Token]] = [[]]  # the run of breaks before each cell
    depth = 0
    for token in tokens:
        if token.kind != "symbol":
            cells[-1].append(token)
            continue
        if token.text in _LAYOUT and not depth:
            continue
        depth = max(0, depth + nesting(token))
        if token.text not in _BREAKS:
            cells[-1].append(token)
        elif cells[-1]:
            cells.append([])
            breaks.append([token])
        else:
            breaks[-1].append(token)
    joined: list[Token] = []
    aside = False  # whether the row so far has gone on from its statement to a remark
    waiting = 0  # integrals in the statement so far that have no differential yet
    for at, (run, cell) in enumerate(zip(breaks, cells, strict=True)):
        if joined and cell:
            following = cells[at + 1] if at + 1 < len(cells) else []
            same_row = bool(following) and all(t.text != ROW for t in breaks[at + 1])
            new_row = any(token.text == ROW for token in run)
            mark = (
                ROW if aside and new_row else _mark(joined[-1], new_row, cell, following, same_row)
            )
            is_aligned = new_row and any(token.text == "&" for token in run)
            if is_aligned and cell[0].text != "-" and sum(map(nesting, cell)) < 0:
                mark = ""  # a product runs on within its brackets
            if mark == GAP and waiting > 0 and _ends_an_integral(joined[-1], cell):
                mark = ""
            aside = mark == GAP or (aside and not new_row)
            if (joined[-1].text, cell[0].text) == (":", "="):  # `x :&= y`
                cell[0] = cell[0]._replace(text=":=", start=joined.pop().start)
            elif mark:
                waiting = 0
                joined.append(run[0]._replace(text=mark))
            elif is_symbol(cell[0], _BINARY - {"-"}) and joined[-1].text == cell[0].text:
                joined.pop()  # a sign that is repeated across the break
        joined += cell
        waiting += sum(is_symbol(token, (r"\int",)) for token in cell)
        waiting -= sum(starmap(_is_differential, pairwise(cell)))
        aside = aside or _is_remark(cell) or _has(cell, frozenset([",", r"\forall"]), prose=True)
    return joined


def _mark(
    last: Token,
    new_row: bool,
    cell: Sequence[Token],
    following: Sequence[Token],
    same_row: bool,
) -> str:
    """What stands for a run of breaks between the token `last` and the next cell."""
    mark = ROW if new_row else GAP
    if last.text == cell[0].text == "-":
        return DOUBT
    if is_symbol(last, _PREFIXES):
        return ""
    if is_symbol(cell[0], ARROWS):
        return mark
    if is_symbol(last, _BINARY) or is_symbol(cell[0], _BINARY - {"-"}):
        return ""
    if last.kind == "prose" or is_symbol(last, _PUNCTUATION):
        return mark
    leads_to_sign = bool(following) and is_symbol(following[0], RELATIONS)
    if is_symbol(cell[0], ("-",)):
        if leads_to_sign and same_row:
            return mark
        return DOUBT if _has(cell, RELATIONS) and mark == ROW else mark * _has(cell, RELATIONS)
    says_something = leads_to_sign or _is_remark(cell) or _has(cell, RELATIONS | ARROWS, prose=True)
    return mark if says_something or mark == GAP else DOUBT


def _is_remark(cell: Sequence[Token]) -> bool:
    """Whether a cell is one pair of brackets that starts with words."""
    is_said = len(cell) > 2 and is_symbol(cell[0], "([") and cell[1].kind == "prose"
    return is_said and group_end(cell, 0) == len(cell)


def _ends_an_integral(last: Token, cell: Sequence[Token]) -> bool:
    r"""Whether a cell is the `dx` of `\int f \quad dx`, with no word or comma before it."""
    is_apart = last.kind == "prose" or is_symbol(last, _PUNCTUATION)
    return not is_apart and len(cell) > 1 and _is_differential(cell[0], cell[1])


def _is_differential(first: Token, second: Token) -> bool:
    return first.text == "d" and first.kind == second.kind == "name"


def _has(cell: Sequence[Token], symbols: frozenset[str], prose: bool = False) -> bool:
    """Whether one of the symbols, or else any prose, stands outside all brackets."""
    depth = 0
    for token in cell:
        depth += nesting(token)
        if depth <= 0 and (is_symbol(token, symbols) or (prose and token.kind == "prose")):
            return True
    return False
