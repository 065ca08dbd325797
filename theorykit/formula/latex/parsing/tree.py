"""Pairs the brackets in a run of tokens, and hangs scripts, primes and accents on their bearers.

A bracket with no partner, or a script with no place, stays in its row as a symbol.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple, TypeAlias, cast

from theorykit.formula.latex.names import ACCENTS, BIG_LETTERS
from theorykit.formula.latex.syntax import BRACKETS, Item, Kind, Row, Span, has, span_of, texts
from theorykit.formula.tokens import CLOSERS, Token, nesting

_ACCENTS = frozenset(f"\\{suffix}" for suffix in ACCENTS.values())
_ARGUMENTS = {r"\frac": 2, r"\binom": 2, r"\sqrt": 1, **dict.fromkeys(_ACCENTS, 1)}
_MARKS = {"'": "_prime", "*": "_star", r"\star": "_star"}
_NORM = r"\|"


class _Brackets(NamedTuple):
    opener: Token
    inside: tuple[_Part, ...]
    closer: Token


_Part: TypeAlias = Token | _Brackets


def build(tokens: Sequence[Token]) -> Row:
    """Return the row that some tokens make."""
    openers: list[tuple[int, Token]] = []  # those that are open, each with its place in `parts`
    parts: list[_Part] = []
    for token in tokens:
        step = nesting(token)
        if step > 0:
            openers.append((len(parts), token))
        if step < 0 and (depth := _partner(openers, token)) is not None:
            at, opener = openers[depth]
            del openers[depth:]
            parts[at:] = [_Brackets(opener, tuple(parts[at + 1 :]), token)]
        else:
            parts.append(token)
    return _finished(list(map(_item, parts)))


def _partner(openers: Sequence[tuple[int, Token]], closer: Token) -> int | None:
    """Return the depth of the group that a closer ends. Shapes may differ, as in `(0, 1]`."""
    for depth in range(len(openers) - 1, -1, -1):
        opener = openers[depth][1].text
        usual = CLOSERS.get(opener) or opener.replace("begin", "end").replace("langle", "rangle")
        if closer.text == usual or (opener in BRACKETS and closer.text in (")", "]", r"\}")):
            return depth
        if closer.text != "}" and opener != r"\lvert":
            break
    return None


@lru_cache(maxsize=1024)  # an edit leaves most parts of a side as they were
def _item(part: _Part) -> Item:
    if isinstance(part, _Brackets):
        opener, closer = part.opener, part.closer
        head = Span(opener.start, closer.stop)
        span = Span((opener.reach or head)[0], (closer.reach or head)[1])
        inside = _finished(list(map(_item, part.inside)))
        if (
            opener.text == r"\lvert"
            and len(inside) == 1
            and inside[0].is_group(r"\lvert")
            and inside[0].is_bare
        ):
            return Item("group", _NORM, span, head, opener.spaced, "", inside[0].parts, _NORM)
        return Item("group", opener.text, span, head, opener.spaced, "", (inside,), closer.text)
    kind, text, start, stop, spaced, font, reach, inner = part
    head = Span(start, stop)
    parts = (build(inner[1:-1]),) if inner else ()
    return Item(cast(Kind, kind), text, Span(*reach) if reach else head, head, spaced, font, parts)


def _finished(items: Sequence[Item]) -> Row:
    """Return a row whose commands have their arguments and whose scripts are in place."""
    row: list[Item] = []
    pending = _with_norms(items)[::-1]
    while pending:
        item = pending.pop()
        text = item.text
        if item.kind != "symbol":
            if text == "{" and item.kind == "group" and _is_idle(item, row, pending):
                item = item.inside[0]._replace(span=item.span, spaced=item.spaced)
            row.append(item)
        elif text in _ARGUMENTS:
            row.append(_command(item, pending))
        elif text in ("^", "_") and pending and pending[-1].is_group("{"):
            _attach(row, item, pending.pop())
        elif item.parts and row and row[-1].sub is None:
            row[-1] = _widened(row[-1], item, sub=item.inside, label=text)
        elif text == "'" and row and row[-1].kind == "name" and row[-1].sup is None:
            row[-1] = _widened(row[-1], item, marks=row[-1].marks + "_prime")
        elif text in (r"\lvert", r"\rvert"):
            row.append(item._replace(text="|"))
        else:
            row.append(item)
    return tuple([_as_operator(item) if item.text in BIG_LETTERS else item for item in row])


def _as_operator(letter: Item) -> Item:
    r"""Return `\Sigma_{i=1}^n` as a sum. `\Sigma_{y=1}^{-1}` is the inverse of a covariance."""
    limits = letter.sub or ()
    is_a_power = texts(letter.sup) in (["1", "/", "2"], [r"\frac"], [r"\top"])
    is_counted = has(limits, "=") and texts(letter.sup)[:1] not in ([], ["-"]) and not is_a_power
    if letter.kind != "name" or not (is_counted or has(limits, ["in"])):
        return letter
    return letter._replace(kind="symbol", text=BIG_LETTERS[letter.text])


def _with_norms(items: Sequence[Item]) -> list[Item]:
    r"""Pair each `\|` with the next, unless one is left over, as in `KL(p \| q)`."""
    bars = [at for at, item in enumerate(items) if item.text == _NORM and item.kind == "symbol"]
    paired = list(items)
    if bars and len(bars) % 2 == 0:
        for first, last in reversed(list(zip(bars[::2], bars[1::2], strict=True))):
            paired[first : last + 1] = [
                _norm(items[first], _finished(items[first + 1 : last]), items[last])
            ]
    return paired


def _norm(opener: Item, inside: Row, closer: Item) -> Item:
    span = Span(opener.span.start, closer.span.stop)
    head = Span(opener.head.start, closer.head.stop)
    return Item("group", _NORM, span, head, opener.spaced, parts=(inside,), closer=_NORM)


def _is_idle(braces: Item, row: Sequence[Item], pending: Sequence[Item]) -> bool:
    """Return whether braces hold one item, and do nothing for it."""
    if len(braces.inside) != 1 or (row and row[-1].kind == "function"):
        return False
    only, following = braces.inside[0], [item.text[:1] for item in pending[-3:][::-2]]
    following = list(takewhile(lambda text: text in ("^", "_"), following))
    return not (
        (only.sup is not None and "^" in following) or (only.sub is not None and "_" in following)
    )


def _command(command: Item, pending: list[Item]) -> Item:
    groups: list[Item] = []
    degree = (
        [pending.pop()]
        if command.text == r"\sqrt" and pending and pending[-1].is_group("[")
        else []
    )
    while len(groups) < _ARGUMENTS[command.text] and pending and pending[-1].is_group("{"):
        groups.append(pending.pop())
    if len(groups) < _ARGUMENTS[command.text] and pending and pending[-1].is_symbol("{"):
        return pending.pop()  # the brace that is never closed is the fault
    missing = ((),) * (_ARGUMENTS[command.text] - len(groups))
    span = span_of((command, *groups))
    head = Span(command.head.start, max(item.head.stop for item in (command, *groups)))
    if command.text in _ACCENTS and groups and _takes_accent(groups[0].inside, command):
        name = groups[0].inside[0]
        stem, mark, rest = name.text.partition("_")
        text = f"{stem}_{command.text[1:]}{mark}{rest}"
        return name._replace(text=text, span=span, head=head, spaced=command.spaced)
    parts = (*(group.inside for group in groups), *missing, *(group.inside for group in degree))
    return command._replace(kind="command", span=span, head=head, parts=parts)


def _takes_accent(row: Row, accent: Item) -> bool:
    """Return whether an accent is part of a name. The mean of squares is no square of a mean."""
    if [item.kind for item in row] != ["name"]:
        return False
    return accent.text != r"\bar" or row[0].sup is None or row[0].sup[0].is_group("(")


def _attach(row: list[Item], mark: Item, braces: Item) -> None:
    bearer, script = row[-1] if row else None, braces.inside
    if bearer is None or (bearer.sup if mark.text == "^" else bearer.sub) is not None:
        row += [mark, braces]
    elif mark.text == "_" and bearer.kind == "name" and texts(script) in (["*"], [r"\star"]):
        row[-1] = _widened(bearer, braces, marks=bearer.marks + "_star")
    elif mark.text == "_":
        row[-1] = _widened(bearer, braces, sub=script or None)
    else:
        marks = list(takewhile(lambda x: x.text in _MARKS, script if bearer.kind == "name" else ()))
        exponent, raised = script[len(marks) :], Span(mark.head.start, braces.head.stop)
        if marks:
            suffix = "".join(_MARKS[x.text] for x in marks)
            bearer = _widened(bearer, braces, marks=bearer.marks + suffix)
        if exponent or not marks:
            bearer = _widened(bearer, braces, sup=exponent, raised=raised)
        row[-1] = bearer


def _widened(item: Item, last: Item, **changes: object) -> Item:
    span = Span(min(item.span.start, last.span.start), max(item.span.stop, last.span.stop))
    return item._replace(span=span, **changes)  # type: ignore[arg-type]
