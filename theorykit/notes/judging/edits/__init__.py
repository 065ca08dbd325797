"""The small edits of a link, in its author's own notation, each with what the link then says."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from theorykit.errors import InputError
from theorykit.formula.latex import Clause, Environment, Link, Piece, Side, Span, pieces
from theorykit.formula.latex.display.model import links
from theorykit.notes.judging.edits.changes import Change, changes, turned
from theorykit.notes.judging.slips import SlipKind
from theorykit.terms import MIRRORED, Expr

MAX_EDITS = 300  # that are tried for one link

_COMMAND_AT_END = re.compile(r"\\[A-Za-z]+$")


@dataclass(frozen=True)
class Edit:
    """Other text for one span of a link: of its left side (0), its right (1) or its sign (None)."""

    kind: SlipKind
    side: int | None
    span: Span
    replacement: str
    #: The link after the edit, on its fair readings, the likeliest first.
    readings: tuple[Link, ...]
    sign: str
    says: str

    @property
    def lhs(self) -> Expr:
        """The left side after the edit."""
        return self.readings[0].lhs

    @property
    def rhs(self) -> Expr:
        """The right side after the edit."""
        return self.readings[0].rhs

    def applied(self, text: str, span: Span) -> str:
        """Return a stretch of the formula's text, with the edit made."""
        return (
            text[span.start : self.span.start] + self.replacement + text[self.span.stop : span.stop]
        )


def edits(
    clause: Clause,
    k: int,
    env: Environment,
    which: Collection[int] = (0, 1),
    kinds: Collection[str] = (),
) -> Iterator[Edit]:
    r"""Yield the edits of link `k` of a clause, the likeliest first, on the sides in `which`.

    If `kinds` are given, those of the sides are only of these kinds.

    >>> from theorykit.formula.latex import parse_display
    >>> text = r"a \le 2b"
    >>> (clause,) = parse_display(text, pieces(text)).clauses
    >>> [edit.applied(text, clause.span) for edit in edits(clause, 0, Environment(), [1])][:3]
    ['a \\ge 2b', 'a \\le b', 'a \\le 3b']
    """
    sides, relation = clause.sides[k : k + 2], clause.signs[k]
    sign = relation.text if relation.text in MIRRORED else "="
    if not (original := _read(sides, env)):
        return
    text = sides[1].source.text
    if change := turned(relation.text, relation.span, text):
        mirrored = next(new for old, new in MIRRORED.items() if old == sign)
        yield Edit(
            "direction", None, change.span, _text(change, text), original, mirrored, change.says
        )
    seen = {original[0][:2]}
    for change, at in _changes(clause, k, env, tuple(which)):
        if kinds and change.kind not in kinds:
            continue
        readings = _read_changed(sides, at, change, env)
        if readings and readings[0][:2] not in seen:
            seen.add(readings[0][:2])
            yield Edit(
                change.kind, at, change.span, _text(change, text), readings, sign, change.says
            )


# Several checks go through the edits of one link in turn, so each stage keeps its latest results.
@lru_cache(maxsize=16)
def _changes(
    clause: Clause, k: int, env: Environment, which: tuple[int, ...]
) -> list[tuple[Change, int]]:
    """Return the changes to a link, the likeliest first, each with the side that it is on."""
    sides = clause.sides[k : k + 2]
    editable = [at for at in which if _reads_back(sides[at], env)]
    around = [
        side
        for side in clause.sides[max(k - 1, 0) : k + 3]
        if side in sides[1:] or _reads_back(side, env)
    ]
    found = [(change, at) for at in editable for change in changes(sides[at], around)]
    return sorted(found, key=lambda pair: (pair[0].rank, -pair[1]))[:MAX_EDITS]


def _read(sides: Sequence[Side], env: Environment) -> tuple[Link, ...]:
    try:
        return links(sides[0], sides[1], env)
    except InputError:
        return ()


@lru_cache(maxsize=2 * MAX_EDITS)
def _read_changed(
    sides: tuple[Side, ...], at: int, change: Change, env: Environment
) -> tuple[Link, ...]:
    """Return the readings of a link with one side changed. A plain other side is not read again."""
    if not _is_balanced(sides[1].source.text[change.span.start : change.span.stop]):
        return ()
    edited = sides[at].rewritten(_pieces(change, sides[at]))
    if (other := _only_reading(sides[1 - at], env)) is None:
        return _read((edited, sides[1]) if at == 0 else (sides[0], edited), env)
    try:
        found = edited.readings(env)
    except InputError:
        return ()
    return tuple(Link(other, x, note) if at else Link(x, other, note) for x, note in found)


@lru_cache(maxsize=256)
def _only_reading(side: Side, env: Environment) -> Expr | None:
    try:
        first, *others = side.readings(env)
    except InputError:
        return None
    return None if others else first.term


@lru_cache(maxsize=256)
def _reads_back(side: Side, env: Environment) -> bool:
    """Return whether the text in a side's span means, by itself, what the side means."""
    try:
        return side.rewritten(side.pieces).term(env) == side.term(env)
    except InputError:
        return False


@lru_cache(maxsize=256)
def _is_balanced(text: str) -> bool:
    marks = [piece.text for piece in pieces(text)]
    return marks.count("{") == marks.count("}") and marks.count(r"\left") == marks.count(r"\right")


def _text(change: Change, text: str) -> str:
    """Return the replacement, with a space wherever a command would run into a letter."""
    before, after = text[: change.span.start][-40:], text[change.span.stop :][:1]
    written = ""
    for part in change.parts:
        part = part if isinstance(part, str) else text[part.start : part.stop]
        written += " " * _runs_into(before + written, part) + part
    return written + " " * _runs_into(before + written, after)


def _runs_into(left: str, right: str) -> bool:
    return right[:1].isalpha() and _COMMAND_AT_END.search(left) is not None


def _pieces(change: Change, side: Side) -> list[Piece]:
    """Return the pieces of a side after a change. A macro may use the changed text twice."""
    new: list[Piece] = []
    for part in change.parts:
        if isinstance(part, str):
            new += [Piece(piece.text, *change.span) for piece in pieces(part)]
        else:
            new += side.within(part)
    start, stop = change.span
    kept, was_old = list[Piece](), False
    for piece in side.pieces:
        is_old = start <= piece.start and piece.stop <= stop
        if not is_old:
            kept.append(piece)
        elif not was_old:
            kept += new
        was_old = is_old
    return kept
