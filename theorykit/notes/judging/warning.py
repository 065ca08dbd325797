"""Weighs a step that was not checked, and writes the warning if there is to be one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from theorykit.notes.judging.case import DIRECTIONS, Case
from theorykit.notes.judging.evidence import (
    SIGNALS,
    THRESHOLD,
    Suspicion,
    is_against_its_chain,
    stray_letters,
)
from theorykit.notes.judging.fixes import fixes_for
from theorykit.notes.judging.judgement import Fix, Judgement, suspect
from theorykit.notes.judging.problem import Problem
from theorykit.notes.judging.slips import SLIGHT, Slip, SlipKind, turned
from theorykit.notes.judging.usual import with_the_unsaid
from theorykit.notes.reading.entries import Entry, Role, binders, calls, expectations, symbols
from theorykit.terms import ZERO, Call, call, children

AGAINST_ITS_CHAIN = "it points against its chain, which then compares nothing"

_MAX_READINGS = 2
_MAX_SLIPS = 3  # that are weighed
_MAX_BOUNDS = 12  # that are tried for sharpness
#: The signals that turn on just what a change is, or that are slow and only speak against it.
_OF_THE_CHANGE = (
    "confirmed",
    "undone",
    "absorbed",
    "announced",
    "vanishing",
    "unwritten",
    "zero",
    "usual",
    "unsaid",
)
_MOST_TELLING: tuple[SlipKind, ...] = ("sign", "index")
_CONFIRMED = next(signal.weight for signal in SIGNALS if signal.name == "confirmed")


def suspicion(case: Case) -> Suspicion:
    """Return the strongest case that a step has a slip."""
    return max(suspicions(case), key=lambda found: found.score)


def warning(found: Suspicion) -> Judgement | None:
    """Return suspect, with its fixes and a counterexample, if the evidence is enough."""
    if found.score < THRESHOLD:
        return None
    case, problem, slip = found.case, found.problem, found.slip
    mended, fixes = found.mended or problem, found.fixes
    leans_on = mended.needs(slip.claim) if slip and not problem.typed.misfit else []
    basis = case.link.basis(leans_on if slip else problem.entries, problem.written)
    example = problem.counterexample() if found.fails else None
    flagged = suspect(_reason(found, fixes), basis, example, fixes)
    is_safe = len(fixes) == 1 and _shows_the_side(found, fixes[0], leans_on)
    lines = tuple(entry for entry in leans_on if entry.head and entry.place)
    return replace(flagged, code=_code(found), fix_is_safe=is_safe, contests=lines)


def suspicions(case: Case) -> Iterator[Suspicion]:
    """Yield a step on each of its readings, as it stands and with each change that mends it."""
    for reading in case.link.readings[:_MAX_READINGS]:
        problem = case.fullest(reading.claim)
        yield (plain := Suspicion(case, problem))
        is_faulty = case.holds is False or problem.typed.misfit or is_against_its_chain(case)
        if not is_faulty or (plain.is_cleared and case.link.written.sign not in DIRECTIONS):
            continue
        if reading is not case.link.readings[0] and case.rescued:
            break  # the likeliest reading is right under a usual hypothesis
        for tried in _worth_mending(case, problem):
            if _could_matter(plain, tried) and (found := _mending(case, tried)):
                yield from (Suspicion(case, problem, slip, tried) for slip in found)
                break


def _could_matter(plain: Suspicion, tried: Problem) -> bool:
    """Return whether the most telling change could flag an equation, or keep it from a rescue."""
    case, link = plain.case, plain.case.link
    if link.written.sign != "=" or tried.typed.misfit:
        return True
    for side, kind in product(_open_sides(case), _MOST_TELLING):
        best = replace(plain, slip=Slip(kind, side, tried.claim), mended=tried)
        score = sum(x.weight for x in SIGNALS if x.name not in _OF_THE_CHANGE and x.shows(best))
        other = case.next if side else case.previous
        if score >= THRESHOLD or (score + _CONFIRMED >= THRESHOLD and other and not other.holds):
            return True
    return link.is_step and (link.in_chain or link.is_asserted) and case.rescued is not None


def _worth_mending(case: Case, problem: Problem) -> Iterator[Problem]:
    """Yield a failing claim as an identity, and under as much of the text as is quick to try."""
    if problem.typed.misfit:
        yield problem
        return
    identity, link = case.identity(problem.written), case.link
    tiers = case.tiers(problem.written)
    fullest = next((x for x in reversed(tiers) if x.is_light and not x.unmet), identity)
    is_closed = link.written.sign in DIRECTIONS or len({*map(symbols, link.sides)}) == 1
    yield from dict.fromkeys([identity, fullest] if is_closed else [fullest])
    if (
        link.is_display
        and link.written.sign == "="
        and fullest.is_light
        and (usual := with_the_unsaid(fullest))
    ):
        yield usual


def _mending(case: Case, problem: Problem) -> list[Slip]:
    """Return some changes that make a claim hold."""
    claim = problem.claim
    if not isinstance(claim, Call) or (case.is_hopeless and claim.op not in DIRECTIONS):
        return []
    sides = _open_sides(case)
    is_a_point = any(getattr(x, "op", "") in ("argmin", "argmax") for x in claim.args)
    if problem.typed.misfit:
        is_hopeful = problem.typed.misfit.is_declared or case.link.in_chain
        fixes = fixes_for(case, problem, None, sides) if is_hopeful else []
        return [Slip("transpose", fix.side, case.problem(fix.claim).claim) for fix in fixes[:1]]
    if claim.op in DIRECTIONS and problem.test(turned(claim).claim).holds:
        found = [turned(claim)]
    elif claim.op in DIRECTIONS:
        found = _mending_a_bound(case, problem, sides) if problem.is_light else []
    else:
        found = problem.mending(sides) if claim.op == "=" and not is_a_point else []
    found = [slip for slip in found if slip.is_trivial] or found
    return [slip for slip in found[:_MAX_SLIPS] if _is_telling(problem, slip)]


def _mending_a_bound(case: Case, problem: Problem, sides: Sequence[int]) -> list[Slip]:
    """Return the changes that turn an event, or make a bound sharp. Any bound can be weakened."""
    link = case.link
    if link.in_chain and any(calls(problem.claim, "Pr")):
        return problem.mending(sides, ["direction"])
    has_unread_law = link.described and any(expectations(problem.claim))
    is_open = link.unread_words or case.unexplained or has_unread_law
    if is_open or not (link.is_display and link.is_step and problem is case.fullest()):
        return []
    found = problem.mending([1], ["sign", "constant", "exponent", "letter"])[:_MAX_BOUNDS]
    return [x for x in found if "=" in problem.confirm(x.claim).orders and not x.is_trivial]


def _is_telling(problem: Problem, slip: Slip) -> bool:
    """Return whether a change holds after a search, and not by making a side vanish.

    Nor may it hold by leaving a value only where the link already held, as `binomial(n, k/2)` does.
    """
    at = slip.side or 0
    old, side = children(problem.claim)[at], children(slip.claim)[at]
    if slip.side is not None and problem.test(call("=", old, side)).holds:
        return False
    if slip.kind != "order" and ZERO not in children(slip.claim):  # nothing cancels by a swap
        is_zero = problem.test(call("=", side, 0))
        if is_zero.holds or is_zero.why == "trivial":
            return False
    return bool(problem.confirm(slip.claim).holds)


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
    undoes_the_step = found.slip is not None and found.slip.is_trivial
    if case.rescued or undoes_the_step or fix.kind not in (*SLIGHT, "letter"):
        return False
    if found.is_confirmed:
        return True
    is_last_row = fix.side == 1 and link.next is None and _open_sides(case) == (1,)
    is_identity = all(entry.role is Role.USUAL for entry in leans_on)
    return is_last_row and is_identity


def _reason(found: Suspicion, fixes: Sequence[Fix]) -> str:
    signals, slip = {signal.name for signal in found.signals}, found.slip
    misfit = found.problem.typed.misfit
    if slip and (found.fails or misfit):
        article = "an" if slip.kind[0] in "eio" else "a"
        change = fixes[0].says if fixes else f"to {article} {slip.kind}"
        fault = f"{misfit.message}; it" if misfit else "it is false, but"
        return f"{fault} holds with one change: {change}"
    if misfit:
        return misfit.message
    if "against" in signals:
        return AGAINST_ITS_CHAIN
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
