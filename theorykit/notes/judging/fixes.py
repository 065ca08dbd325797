"""Finds, in the author's own notation, the small edits after which a link holds."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice

from theorykit.notes.judging.case import Case
from theorykit.notes.judging.edits import edits
from theorykit.notes.judging.judgement import Fix
from theorykit.notes.judging.problem import Problem
from theorykit.notes.judging.slips import Slip
from theorykit.notes.reading.entries import applications, symbols
from theorykit.notes.reading.link import Link
from theorykit.terms import Expr, call, variables

MAX_EDITS = 60  # that are read for one link
_AFTER_THE_FIRST = 6  # how many more are read once one has worked, to see if it is the only one
_OF_SHAPES = ("transpose", "order")
_MAX_RESHAPED = 20  # edits that are typed afresh, which is slow


def fixes_for(
    case: Case, problem: Problem, slip: Slip | None, sides: Sequence[int] = (1, 0)
) -> list[Fix]:
    """Return the edits of a link's text that do as a slip's change does, or mend its shapes."""
    if slip is None or problem.typed.misfit:
        return mend(
            case.link, problem.holds_as, _OF_SHAPES, _MAX_RESHAPED, sides, reading=problem.written
        )
    sides = () if slip.side is None else (slip.side,)
    for kinds in ([slip.kind], ()):
        if found := mend(case.link, problem.holds_as, kinds, sides=sides, reading=problem.written):
            return found
    return []


def mend(
    link: Link,
    holds: Callable[[Expr], object],
    kinds: Collection[str] = (),
    limit: int = MAX_EDITS,
    sides: Sequence[int] = (1, 0),
    reading: Expr | None = None,
) -> list[Fix]:
    """Return the likeliest edits, of some kinds or of any, after which a link `holds`."""
    found: list[Fix] = []
    for tried, fix in enumerate(islice(candidates(link, kinds, sides, reading), limit), 1):
        if fix.claim and holds(fix.claim):
            found.append(fix)
            limit = min(limit, tried + _AFTER_THE_FIRST)
        if tried >= limit:
            break
    return found


def candidates(
    link: Link,
    kinds: Collection[str] = (),
    sides: Sequence[int] = (1, 0),
    reading: Expr | None = None,
) -> Iterator[Fix]:
    """Yield a link's small edits, the likeliest first, on one reading: by default its first."""
    written = link.written
    if written.clause is None or written.sign == "in":
        return
    own = next((x for x in link.readings if x.claim == reading), link.readings[0])
    sides = [side for side in sides if side or not written.carried]
    for edit in edits(written.clause, written.index, link.context.environment, sides, kinds):
        new = next((x for x in edit.readings if x.note == own.note), edit.readings[0])
        claim = link.resolved(call(edit.sign, new.lhs, new.rhs))
        if (not kinds or edit.kind in kinds) and _keeps_functions(own.claim, claim, edit.kind):
            yield Fix(edit.span, edit.replacement, edit.says, claim, edit.kind, edit.side)


def _keeps_functions(old: Expr, new: Expr, kind: str) -> bool:
    """Return whether an edit takes no function for a number, as a letter or as a factor."""
    functions = {x.name for x in applications(old) if "(" in x.marks}
    is_dropped = kind == "factor" and not functions <= symbols(new)
    return not is_dropped and functions.isdisjoint(variables(new) - variables(old))
