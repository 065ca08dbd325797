"""Finds the small edits, in the author's own notation, that make a link provable."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import islice

from theorykit.notes.edits import edits
from theorykit.notes.finding import Outcome
from theorykit.notes.reading.entries import applications, symbols
from theorykit.notes.steps.judgement import Fix
from theorykit.notes.steps.proving import proof
from theorykit.notes.steps.step import Step
from theorykit.terms import Call, Expr, call, children, nameless, variables

MAX_EDITS = 45  # that are tried for one link
_MAX_READINGS = 4  # that are edited
_AFTER_THE_FIRST = 6  # how many more are tried once one has worked, to see if it is the only one


def candidates(step: Step, kinds: Collection[str] = ()) -> Iterator[Fix]:
    """Yield a link's small edits, likeliest first. A side that was just proved is not edited.

    An edit that makes both sides the same is left out: it undoes what the author meant to do.
    """
    written = step.written
    is_sound = written.carried or (step.previous and step.previous.outcome is Outcome.PROVED)
    if written.clause is None or written.sign == "in":
        return
    own = written.readings[0]
    for edit in edits(
        written.clause, written.index, step.context.environment, (1,) if is_sound else (0, 1), kinds
    ):
        link = next((x for x in edit.readings if x.note == own.note), edit.readings[0])
        claim = call(edit.sign, link.lhs, link.rhs)
        if nameless(link.lhs) != nameless(link.rhs) and _keeps_functions(
            own.claim, claim, edit.kind
        ):
            claim = step.resolved(claim)
            yield Fix(edit.span, edit.replacement, edit.says, claim, edit.kind, edit.side)


def _keeps_functions(old: Expr, new: Expr, kind: str) -> bool:
    """Return whether an edit takes no function for a number, as a letter or as a factor."""
    functions = {x.name for x in applications(old) if "(" in x.marks}
    is_dropped = kind == "factor" and not functions <= symbols(new)
    return not is_dropped and functions.isdisjoint(variables(new) - variables(old))


def each_reading(step: Step) -> Iterator[Step]:
    """Yield a link as it is, and then as if each other fair reading were its only one."""
    yield step
    for reading in step.written.readings[1:_MAX_READINGS]:
        yield replace(step, written=replace(step.written, readings=(reading,)))


def mend(
    step: Step,
    holds: Callable[[Expr], object] | None = None,
    kinds: Collection[str] = (),
    limit: int = MAX_EDITS,
) -> list[Fix]:
    """Return the likeliest edits after which a link `holds`, or else is proved by algebra."""
    found: list[Fix] = []
    wanted = (fix for fix in candidates(step, kinds) if not kinds or fix.kind in kinds)
    for tried, fix in enumerate(wanted, 1):
        if fix.claim and (holds or step.settle)(fix.claim):
            found.append(fix)
            limit = min(limit, tried + _AFTER_THE_FIRST)
        if tried >= limit:
            break
    return found


def turned(step: Step) -> list[Fix]:
    """Return the edit that turns an inequality round, if the link is then proved."""
    first = islice(candidates(step), 1) if step.written.sign != "=" else ()
    return [fix for fix in first if fix.kind == "direction" and proof(step, fix.claim)]


def best(step: Step, fixes: list[Fix]) -> list[Fix]:
    """Return the fixes that also mend the next link, or failing those the ones on the right."""
    on_right = [fix for fix in fixes if fix.side != 0]
    following = step.next
    if len(fixes) > 1 and following and following.readings and isinstance(following.claim, Call):
        sign, last = following.claim.op, following.sides[1]
        mended = ((fix, call(sign, children(fix.claim)[1], last)) for fix in on_right if fix.claim)
        if both := [fix for fix, claim in mended if fix.side == 1 and following.settle(claim)]:
            return both
    return on_right or fixes
