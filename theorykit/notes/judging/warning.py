"""Weighs a step that was not checked, and writes the warning if there is to be one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from theorykit.notes.judging.case import DIRECTIONS, Case
from theorykit.notes.judging.evidence import THRESHOLD, Suspicion, stray_letters
from theorykit.notes.judging.fixes import fixes_for
from theorykit.notes.judging.judgement import Fix, Judgement, suspect
from theorykit.notes.judging.problem import Problem
from theorykit.notes.judging.slips import Slip, turned
from theorykit.notes.reading.entries import Entry, Role, binders, calls, symbols
from theorykit.terms import Call

_MAX_READINGS = 2
_MAX_SLIPS = 3  # that are weighed


def suspicion(case: Case) -> Suspicion:
    """Return the strongest case that a step has a slip."""
    return max(_suspicions(case), key=lambda found: found.score)


def warning(found: Suspicion) -> Judgement | None:
    """Return suspect, with its fixes and a counterexample, if the evidence is enough."""
    if found.score < THRESHOLD:
        return None
    case, problem, slip = found.case, found.problem, found.slip
    mended = found.mended or problem
    fixes = fixes_for(case, mended, slip) if slip else []
    leans_on = mended.needs(slip.claim) if slip and not problem.typed.misfit else []
    basis = case.link.basis(leans_on if slip else problem.entries, problem.written)
    example = problem.counterexample() if found.fails else None
    flagged = suspect(_reason(found, fixes), basis, example, fixes)
    is_safe = len(fixes) == 1 and _shows_the_side(found, fixes[0], leans_on)
    lines = tuple(entry for entry in leans_on if entry.head and entry.place)
    return replace(flagged, code=_code(found), fix_is_safe=is_safe, contests=lines)


def _suspicions(case: Case) -> Iterator[Suspicion]:
    for reading in case.link.readings[:_MAX_READINGS]:
        problem = case.fullest(reading.claim)
        yield (plain := Suspicion(case, problem))
        if (case.holds is not False and not problem.typed.misfit) or (
            plain.is_cleared and case.link.written.sign not in DIRECTIONS
        ):
            continue
        identity = case.identity(reading.claim)
        is_closed = len({*map(symbols, case.link.sides)}) == 1
        is_heavy = not (problem.is_light or problem.typed.misfit)
        is_closed |= case.link.written.sign in DIRECTIONS
        tiers = [identity] if is_heavy else [identity, problem] if is_closed else [problem]
        for tried in dict.fromkeys(tiers[-1:] if problem.typed.misfit else tiers):
            if found := _mending(case, tried):
                yield from (Suspicion(case, problem, slip, tried) for slip in found)
                break


def _mending(case: Case, problem: Problem) -> list[Slip]:
    """Return the changes that make a claim hold. A bound is only turned: any can be weakened."""
    claim = problem.claim
    if not isinstance(claim, Call) or (case.is_hopeless and claim.op not in DIRECTIONS):
        return []
    sides = _open_sides(case)
    is_a_point = any(getattr(x, "op", "") in ("argmin", "argmax") for x in claim.args)
    if problem.typed.misfit:
        is_alone = not any(x and x.identity().typed.misfit for x in (case.previous, case.next))
        is_hopeful = (
            problem.typed.misfit.is_declared or is_alone or (case.previous and case.previous.holds)
        )
        fixes = fixes_for(case, problem, None, sides) if is_hopeful else []
        return [Slip("transpose", fix.side, case.problem(fix.claim).claim) for fix in fixes[:1]]
    if claim.op in DIRECTIONS and problem.test(turned(claim).claim).holds:
        found = [turned(claim)]
    elif claim.op in DIRECTIONS:
        is_about_events = case.link.in_chain and any(calls(claim, "Pr"))
        found = problem.mending(sides, ["direction"]) if is_about_events else []
    else:
        found = problem.mending(sides) if claim.op == "=" and not is_a_point else []
    return [slip for slip in found[:_MAX_SLIPS] if problem.confirm(slip.claim).holds]


def _open_sides(case: Case) -> Sequence[int]:
    """Return the sides that may hold the slip. One that the link before bears out does not."""
    before = case.previous
    is_borne_out = before and before.link.written.sign == "=" and before.holds
    return (1,) if is_borne_out or case.link.written.carried else (1, 0)


def _shows_the_side(found: Suspicion, fix: Fix, leans_on: Sequence[Entry]) -> bool:
    """Return whether the text shows that a fix mends the side that is wrong, and spoils nothing."""
    case, link, misfit = found.case, found.case.link, found.problem.typed.misfit
    is_sure = all(map(case.is_established, leans_on)) and not (link.doubts or link.described)
    is_sure &= not (found.problem.typed.guesses or link.readings[1:] or link.unread_words)
    if not is_sure or link.written.sign != "=" or (not misfit and found.problem.unmet):
        return False
    if misfit:
        return misfit.is_declared
    if case.rescued:
        return False
    if found.is_confirmed:
        return True
    is_last_row = fix.side == 1 and link.next is None and _open_sides(case) == (1,)
    is_identity = all(entry.role is Role.USUAL for entry in leans_on)
    return is_last_row and is_identity


def _reason(found: Suspicion, fixes: Sequence[Fix]) -> str:
    signals, slip = {signal.name for signal in found.signals}, found.slip
    change = (
        fixes[0].says
        if fixes
        else f"to {'an' if slip and slip.kind[0] in 'eio' else 'a'} {slip and slip.kind}"
    )
    mend = f"holds with one change: {change}"
    if misfit := found.problem.typed.misfit:
        return f"{misfit.message}; it {mend}" if slip else misfit.message
    if slip:
        return f"it is false, but {mend}"
    if "against-chain" in signals:
        return "it points against its chain, which then compares nothing"
    if strays := stray_letters(found):
        stand = "stands" if len(strays) == 1 else "stand"
        return f"{' and '.join(strays)} {stand} nowhere else in the document, nor on the other side"
    if "never" in signals:
        return "it never holds"
    if "odd-row" in signals:
        return "its right side differs from the rows above and below, which agree"
    return "it is false under all that the text has said"


def _code(found: Suspicion) -> str:
    problem, slip = found.problem, found.slip
    if stray_letters(found) and (not slip or slip.kind == "letter"):
        return "stray-letter"
    if problem.typed.misfit or problem.typed.declarations:
        return "wrong-matrix-step"
    left, right = (any(binders(side, "diff")) for side in found.case.link.sides)
    return "wrong-derivative" if left and not right else "wrong-step"
