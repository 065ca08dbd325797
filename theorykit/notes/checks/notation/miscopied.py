"""A row that differs in one place from the rows above and below it, where those two agree."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from theorykit.formula.latex import Piece, Side, Span
from theorykit.notes.checks.check import Check
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import Fix, Judgement, suspect

_CONTEXT = 4  # tokens on each side of a change that must be the same in all three rows
_LEAST_CONTEXT = 6  # in all, for a change near an end
_MAX_CHANGE = 4
_MAX_TOKENS = 600
#: What does not change a formula's meaning, or may be there only for the eye.
_LAYOUT = frozenset(
    [
        *"{}&~ \n",
        *(f"\\{x}" for x in "\\,;:! "),
        r"\quad",
        r"\qquad",
        r"\cdot",
        r"\times",
        r"\limits",
    ]
) | {f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")}
_LAYOUT |= {r"\left", r"\right", r"\displaystyle"}
_MAY_SLIP = re.compile(r"[-+^_T0-9ijk]|\\(?:top|intercal|mathrm|mathsf|text)")


def on_skipped(case: Case) -> Judgement | None:
    """Flag a change that a row makes and the next row takes back, if neither step was checked."""
    link, following = case.link, case.link.next
    if not following or not link.is_display or following.place.line == link.place.line:
        return None
    if len(link.written.sides) != 2 or len(following.written.sides) != 2:
        return None
    if link.written.carried:
        return None
    above, row, below = map(_tokens, (*link.written.sides, following.written.sides[1]))
    if max(map(len, (above, row, below))) > _MAX_TOKENS:
        return None
    for theirs, own in _taken_back(*([x.text for x in side] for side in (above, row, below))):
        if case.next and case.next.holds:
            return None
        text = link.written.formula.maths.text
        old, new = (_typed(text, pieces) for pieces in (row[own], above[theirs]))
        said = f"{new} for {old}" if old and new else f"no {old}" if old else f"a lost {new}"
        fixes = [Fix(Span(row[own][0].start, row[own][-1].stop), new, said, side=1)] if old else []
        is_plain = len(old) == len(new) == 1
        reason = f"the rows above and below agree where this one differs; they have {said}"
        return suspect(reason, [link.cite(following)], fixes=fixes * is_plain)
    return None


def _tokens(side: Side) -> list[Piece]:
    return [piece for piece in side.pieces if piece.text.strip() and piece.text not in _LAYOUT]


def _typed(text: str, pieces: Sequence[Piece]) -> str:
    written = text[pieces[0].start : pieces[-1].stop] if pieces else ""
    return written + "}" * (written.count("{") - written.count("}"))


def _taken_back(
    above: list[str], row: list[str], below: list[str]
) -> Iterator[tuple[slice, slice]]:
    """Yield each small change from one row to the next that the third undoes, as two stretches."""
    for kind, start, stop, at, to in SequenceMatcher(None, above, row, False).get_opcodes():
        changed = {*above[start:stop], *row[at:to]}
        if (
            kind == "equal"
            or max(stop - start, to - at) > _MAX_CHANGE
            or not all(map(_MAY_SLIP.fullmatch, changed))
        ):
            continue
        before, after = row[max(at - _CONTEXT, 0) : at], row[to : to + _CONTEXT]
        theirs, own = ([*before, *part, *after] for part in (above[start:stop], row[at:to]))
        counts = [[_count(window, x) for x in (above, row, below)] for window in (theirs, own)]
        is_odd = counts[0][1] < min(counts[0][::2]) and counts[1][1] > max(counts[1][::2])
        if is_odd and len(before) + len(after) >= _LEAST_CONTEXT:
            yield slice(start, stop), slice(at, to)


def _count(window: list[str], row: list[str]) -> int:
    return sum(row[at : at + len(window)] == window for at in range(len(row)))


_ROWS = r"""$$
\begin{aligned}
L &= \frac{n}{2} \ln(a - b\,c) + F(u) \\
&= \frac{n}{2} \ln(a %s b\,c) + G(v) \\
&= \frac{n}{2} \ln(a - b\,c) + H(w)
\end{aligned}
$$"""
CHECK = Check(
    code="miscopied",
    summary="A row changes something that the rows above and below it both leave as it was.",
    explanation=(
        "Long derivations copy most of each row. This compares the copies, so it needs to "
        "understand neither step. A step that is checked is left alone."
    ),
    wrong=_ROWS % "+",
    right=_ROWS % "-",
    fix="Make the row agree with its neighbours.",
    on_skipped=on_skipped,
)
