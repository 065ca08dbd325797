"""Numbers, brackets, bars, fractions, roots and cases."""

from __future__ import annotations

from functools import reduce

from theorykit.formula.latex.parsing.commands import NEXT_CASE, NEXT_CELL
from theorykit.formula.latex.parsing.rows import GAP, RELATIONS
from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.resolving.logic import proposition
from theorykit.formula.latex.shapes import SET_OPERATORS, holds_sum
from theorykit.formula.latex.syntax import Item, Row, has, split_at, texts
from theorykit.formula.literals import read_number
from theorykit.formula.precedence import Level, level
from theorykit.formula.tokens import CLOSERS
from theorykit.terms import ONE, ZERO, Binder, Call, E, Expr, Num, call, rational

_FENCES = {"⌊": "floor", "⌈": "ceil", r"\lvert": "abs"}
_OTHERWISE = ("otherwise", "else", "elsewhere", "o.w", "o/w", "ow")
_IF = ("if", "for", "when", "whenever")


def numeral(reader: Reader) -> Expr | None:
    r"""Read a number. `2\frac{1}{2}` may be a mixed number, and `2e-2` a difference."""
    item, after = reader.peek(), reader.peek(1)
    value: Expr = read_number(reader.take().text)
    parts = [[x.kind for x in part] for part in after.parts] if after.text == r"\frac" else []
    if item.is_bare and parts == [["number"], ["number"]]:
        doubt = reader.fault(r"this may be a mixed number or a product; write + or \cdot")
        mixed, product = "it is a mixed number", "a number before a fraction multiplies it"
        if reader.whether(not after.spaced, mixed, product, doubt):
            return reader.raised(value + call("/", *map(reader.whole, reader.take().parts)), after)
    digits, _, exponent = item.text.partition("e")
    stands_alone = exponent[:1] in ("+", "-") and len(reader.row) == 1 and item.is_bare
    if stands_alone and not reader.either(f"{item.text} is one number", f"{item.text} holds e"):
        return call(exponent[0], read_number(digits) * E, read_number(exponent[1:]))
    return reader.raised(value, item)


def command(reader: Reader) -> Expr | None:
    """Read a fraction, a binomial coefficient or a root."""
    item = reader.peek()
    if item.text not in (r"\frac", r"\binom", r"\sqrt"):
        return None if reader.strict else reader.opaque((reader.take(),))
    reader.take()
    first, *others = map(reader.whole, item.parts)
    if item.text == r"\sqrt":
        return reader.raised(_root(reader, first, *others), item)
    return reader.raised(call("/" if item.text == r"\frac" else "binomial", first, *others), item)


def _root(reader: Reader, radicand: Expr, degree: Expr | None = None) -> Expr:
    """Return a root. In notes, an odd root of a negative number is negative, and not undefined."""
    if degree is None:
        return call("sqrt", radicand)
    if reader.strict or isinstance(radicand, Num) or (rational(degree) or 0) % 2 != 1:
        return radicand ** (1 / degree)
    return call("max", radicand, 0) ** (1 / degree) - call("max", -radicand, 0) ** (1 / degree)


def bracketed(reader: Reader) -> Expr | None:
    """Read what stands in brackets or braces, or between the marks of floor, ceiling or size."""
    before, item = reader.before, reader.peek()
    if not item.is_group(*CLOSERS):
        return None
    reader.take()
    if item.closer != CLOSERS[item.text]:
        raise reader.fault(
            f"expected '{CLOSERS[item.text]}' to close this, not '{item.closer}'", item
        )
    if item.text == r"\lvert":
        return _size(reader, item.inside, item)
    inside = reader.whole(item.inside)
    if item.text in "([" and texts(item.sup) in (["+"], [r"\dagger"]) and not holds_sum(item):
        return reader.opaque((item,))
    if item.text in "([" and texts(item.sub) == ["+"]:
        return reader.exponentiated(call("max", inside, 0), item)
    if item.text in "([" and texts(item.sup) == ["+"] and item.sub is None and holds_sum(item):
        return call("max", inside, 0)
    if item.text in "([" and item.sub is not None:
        has_limits = item.sup is not None and (item.text == "[" or reader.names.integrated)
        if has(item.sub, "=") or (has_limits and not set(texts(item.sub)) <= set("ijk,")):
            return reader.evaluated(inside, item)
    if item.text == r"\{" and level(inside) == Level.ATOM and not _is_computed(inside):
        raise reader.fault(r"\{...\} around one term is taken for a set", item)
    if item.text == "[" and _is_one_symbol(item.inside) and not reader.strict:
        raise reader.fault("[...] around one symbol may be an index, a class or a floor", item)
    if item.text == "{":
        _check_braces(reader, before, item, inside)
    return reader.raised(call(_FENCES[item.text], inside) if item.text in _FENCES else inside, item)


def _is_computed(term: Expr) -> bool:
    """Return whether a term is the value of a known function, which nobody makes a set of."""
    return isinstance(term, Call | Binder)


def _is_one_symbol(row: Row) -> bool:
    return len(row) == 1 and row[0].kind in ("name", "number") and row[0].is_bare


def _check_braces(reader: Reader, before: Item, braces: Item, inside: Expr) -> None:
    """Braces do not show, so they may not do the work of brackets."""
    starts = before.is_symbol("", *RELATIONS, "+", ",", r"\choose", r"\over")
    has_power = braces.sup is not None or reader.sees("!")
    multiplied = not starts or has_power or reader.sees("*", "/") or reader.sees_factor()
    last = braces.inside[-1]
    raised = has_power and last.kind not in ("group", "command") and last.sup is None
    raised &= not has(braces.inside, (r"\choose", r"\over"))
    if level(inside) < (Level.ATOM if raised else Level.PRODUCT if multiplied else Level.SUM):
        raise reader.fault("these braces do not show, so it reads two ways; use brackets", braces)


def bars(reader: Reader) -> Expr | None:
    """Read `|x|`."""
    if not reader.sees("|"):
        return None
    start = reader.at
    reader.take()
    closer = next((at for at, item in enumerate(reader.rest) if item.is_symbol("|")), None)
    if closer and _is_set(reader.rest[:closer]):
        reader.at += closer + 1
        return reader.opaque(reader.row[start : reader.at])
    outer, reader.in_bars = reader.in_bars, True
    with reader.nested():
        term = reader.sum()
    reader.in_bars = outer
    if not reader.peek().is_symbol("|"):
        raise reader.unexpected("'|'")
    closing = reader.take()
    if isinstance(term, Num) and reader.peek().kind == "name":
        raise reader.fault("it is unclear which bars pair up; add brackets")
    return reader.raised(call("abs", term), closing)


def _is_set(row: Row) -> bool:
    return has(row, SET_OPERATORS) or (len(row) == 1 and row[0].is_group(r"\{"))


def _size(reader: Reader, inside: Row, item: Item) -> Expr:
    if _is_set(inside):
        return reader.opaque((item,))
    return reader.raised(call("abs", reader.whole(inside)), item)


def cases(reader: Reader) -> Expr | None:
    """Read a definition by cases. Where no case applies, it has no value."""
    if not reader.peek().is_group(r"\begin{cases}"):
        return None
    item = reader.take()
    branches: list[tuple[Expr | None, Expr]] = []
    for row in filter(None, split_at(item.inside, NEXT_CASE)):
        row = _trimmed(row)
        end = next(
            (
                at
                for at, x in enumerate(row)
                if x.is_symbol(NEXT_CELL, ",", GAP) or x.kind == "prose"
            ),
            len(row),
        )
        value, condition = (
            _trimmed(row[:end]),
            _trimmed(tuple(x for x in row[end:] if x.text != NEXT_CELL)),
        )
        words = [text.strip(" .,;").lower() for text in texts(condition)]
        if words[:1] and words[0] in _IF:
            condition = condition[1:]
        is_last = len(words) == 1 and words[0] in _OTHERWISE
        branches.append((None if is_last else proposition(reader, condition), reader.whole(value)))
    if not branches:
        raise reader.fault("expected a case", item)
    term = reduce(
        lambda rest, case: call("if", case[0], case[1], rest) if case[0] else case[1],
        reversed(branches),
        ONE / ZERO,
    )
    return reader.raised(term, item)


def _trimmed(row: Row) -> Row:
    kept = [at for at, item in enumerate(row) if not item.is_symbol(*",;.:", GAP, NEXT_CELL)]
    return row[kept[0] : kept[-1] + 1] if kept else ()
