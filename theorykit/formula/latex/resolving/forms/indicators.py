"""Indicators of statements, events and sets."""

from __future__ import annotations

from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.resolving.forms.matrices import is_ones
from theorykit.formula.latex.resolving.forms.probability import event
from theorykit.formula.latex.resolving.logic import proposition
from theorykit.formula.latex.resolving.sets import membership
from theorykit.formula.latex.shapes import (
    holds_statement,
    holds_sum,
)
from theorykit.formula.latex.syntax import BRACKETS, has
from theorykit.terms import (
    Expr,
    call,
)

_INDICATORS = (r"\mathbb{1}", r"\mathbb{I}", "1", "I", "chi")


def indicator(reader: Reader) -> Expr | None:
    r"""Read `\mathbb{1}[p]`, `\mathbb{1}_A`, `\mathbb{1}_A(x)` or Iverson's `[p]`."""
    item = reader.peek()
    if item.is_group("[") and holds_statement(item.inside):
        reader.take()
        return reader.raised(call("indicator", event(reader, item.inside)), item)
    if item.text not in _INDICATORS or item.kind not in ("symbol", "number", "name") or item.marks:
        return None
    after = reader.peek(1)
    is_sure = item.kind != "name" and (
        item.kind == "symbol" or item.font == "bold" or item.sub is not None
    )
    if item.sub is None:
        is_stated = after.is_group(*BRACKETS, "{") and (is_sure or holds_statement(after.inside))
        if not is_stated or has(after.inside, ";") or item.sup is not None:
            return None
        reader.at += 2
        return reader.raised(call("indicator", event(reader, after.inside)), after)
    if not (is_sure or holds_statement(item.sub)) or is_ones(item, after):
        return None
    reader.take()
    if after.is_group("(") and not holds_sum(after) and not after.spaced and item.sup is None:
        reader.take()
        if not holds_statement(item.sub) or has(item.sub[0].inside, ":"):
            member = reader.whole(after.inside)
            return reader.raised(
                call("indicator", membership(reader, member, item.sub, proposition)), after
            )
        reader.at -= 1
        if [x.kind for x in after.inside] == ["name"]:
            raise reader.fault("it is unclear whether this is an argument or a factor", after)
    return reader.exponentiated(call("indicator", event(reader, item.sub)), item)
