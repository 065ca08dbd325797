"""The one rule for warning about a step that was not checked.

Most steps that fail on numbers are right: they lean on something that was not read, or say
something new. So each signal for or against a slip has a weight, and a step is flagged when they
add up to `THRESHOLD`. The weights were set on real notes, as written and with slips sown in them.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from theorykit.notes.judging.case import DIRECTIONS, Case
from theorykit.notes.judging.problem import Problem
from theorykit.notes.judging.slips import SLIGHT, Slip
from theorykit.notes.reading.entries import (
    Role,
    applications,
    binders,
    calls,
    expectations,
    lone_name,
    opaque_in,
    symbols,
)
from theorykit.terms import Apply, Binder, Expr, call, children, nameless, rational, variables, walk

THRESHOLD = 5

_HOPELESS = -2
_SHORT, _LONG = 9, 18  # nodes
#: Letters that need no introduction: constants, sizes and the imaginary unit.
_CUSTOMARY = frozenset("cCKnmNdiepqEIPZ")


@dataclass(frozen=True)
class Suspicion:
    """A step that was not checked, on one reading, and perhaps a change that makes it hold.

    `mended` is the problem in whose worlds the change was found.
    """

    case: Case
    problem: Problem
    slip: Slip | None = None
    mended: Problem | None = None

    @cached_property
    def signals(self) -> list[Signal]:
        """The signals that it shows. The last is slow, and is sought only where it matters."""
        *quick, slow = SIGNALS
        found = [signal for signal in quick if signal.shows(self)]
        is_enough = sum(signal.weight for signal in found) >= THRESHOLD
        return [*found, slow] if is_enough and slow.shows(self) else found

    @property
    def score(self) -> int:
        """The weight of the evidence for a slip, less that against."""
        return sum(signal.weight for signal in self.signals)

    @property
    def is_cleared(self) -> bool:
        """Whether so much speaks against a slip that no change is worth seeking."""
        return self.score < _HOPELESS and not self.case.link.in_chain

    @property
    def fails(self) -> bool:
        """Whether it is false on numbers."""
        return self.problem.holds is False

    @cached_property
    def size(self) -> int:
        """How many nodes its claim has."""
        return sum(1 for _ in walk(self.problem.written))

    @cached_property
    def is_confirmed(self) -> bool:
        """Whether the change also mends the other link on which its row stands."""
        if not self.slip or self.slip.side is None:
            return False
        other = self.case.next if self.slip.side else self.case.previous
        if not other or other.holds:
            return False
        row, theirs = children(self.slip.claim)[self.slip.side], other.fullest()
        left, right = children(theirs.claim)
        claim = call(_sign(theirs.claim), *((row, right) if self.slip.side else (left, row)))
        return any(x.test(claim).holds for x in (other.identity(), theirs))


@dataclass(frozen=True)
class Signal:
    """One piece of evidence. `says` completes "It is flagged because ..." or "... unless ..."."""

    name: str
    weight: int
    says: str
    shows: Callable[[Suspicion], object]


def _sign(claim: Expr) -> str:
    return getattr(claim, "op", "")


def _is_odd_row(s: Suspicion) -> bool:
    following = s.case.next
    if not (s.fails and following and following.identity().glance.holds is False):
        return False
    if {s.case.link.written.sign, following.link.written.sign} != {"="}:
        return False
    past = call("=", s.case.link.sides[0], following.link.sides[1])
    return bool(s.case.identity(past).glance.holds)


def _is_read(s: Suspicion) -> bool:
    """Return whether a link fails although it is asserted, with nothing around it unread."""
    link, claim = s.case.link, s.problem.written
    is_read = not (link.unread_words or link.described or opaque_in(claim))
    is_abstract = any("(" in x.marks for x in applications(claim))
    return s.fails and link.is_step and is_read and not (is_abstract or s.problem.unmet)


def _is_understood(s: Suspicion) -> bool:
    return len({*map(symbols, s.case.link.sides)}) == 1 and s.case.link.is_asserted and _is_read(s)


def _is_plain(s: Suspicion) -> bool:
    """Return whether a link is algebra or calculus in small letters that are plain numbers."""
    claim = s.problem.claim
    is_real = not (
        s.problem.typed.declarations or any(expectations(claim)) or any(calls(claim, "density"))
    )
    is_small = all(name.islower() for name in symbols(claim))
    is_worked = any(binders(s.case.link.sides[0], "diff")) and symbols(claim) == symbols(
        s.case.link.sides[0]
    )
    return (
        is_real
        and is_small
        and s.size > _SHORT
        and (_is_understood(s) or (is_worked and _is_read(s)))
    )


def _never_holds(s: Suspicion) -> bool:
    """Return whether an inequality is false for all values, or a chance has an impossible value."""
    link = s.case.link
    identity = s.case.identity(s.problem.written)
    if link.written.sign in DIRECTIONS:
        return bool(s.slip and s.slip.side is None and s.mended is identity)
    is_a_chance = sorted(
        _sign(x) if symbols(x) or _sign(x) == "Pr" else "" for x in link.sides
    ) == ["", "Pr"]
    if not (is_a_chance and s.fails and identity.glance.orders in ("<", ">")):
        return False
    value = (
        next(x for x in map(rational, link.sides) if x is not None)
        if any(rational(x) is not None for x in link.sides)
        else None
    )
    return value is not None and (not symbols(link.claim) or not 0 <= value <= 1)


def _has_a_braced_value(s: Suspicion) -> bool:
    written = s.case.link.written
    notes = (
        (*written.clause.notes, *written.clause.signs[written.index].notes)
        if written.clause
        else ()
    )
    return any(
        x.kind == "brace" and written.span.start <= x.span.start < written.span.stop for x in notes
    )


def is_against_its_chain(case: Case) -> bool:
    """Return whether an inequality is the one that points against the others of its chain."""
    link = case.link
    own = DIRECTIONS.get(link.written.sign)
    others = [other for other in case.chain() if other.written.sign in DIRECTIONS]
    against = [other for other in others if DIRECTIONS[other.written.sign] != own]
    if not (own and against and link.is_display):
        return False
    if any({link.written.sign, x.written.sign} == {"<", ">"} for x in against):
        return False  # they may be the brackets of `<x>`
    record = case.record
    if any(record.judgements[x].code for x in others if x in record.judgements):
        return False
    along = len(others) - len(against) + 1
    later = [record.case(x) for x in against if x not in record.judgements and x.readings]
    is_last_doubt = all(other.holds for other in later)
    return along < len(against) or (along == len(against) and is_last_doubt)


def stray_letters(s: Suspicion) -> list[str]:
    """Return the letters of a step's right side that stand in no other formula of the document."""
    link = s.case.link
    letters = {name for name in variables(link.claim) if len(name) == 1}
    once = {name for name in letters if link.census[name] == 1}
    beside = {
        name
        for other in link.siblings
        if other is not link and other.readings
        for name in symbols(other.claim)
    }
    strays = sorted(once - beside - symbols(link.sides[0]) - _CUSTOMARY)
    is_defined = lone_name(link.sides[-1]) or (_is_a_name(link.sides[0]) and not link.previous)
    is_among_known = 0 < len(strays) <= min(2, len(letters - once))
    return strays if is_among_known and not is_defined and link.written.sign == "=" else []


def _says_something_new(s: Suspicion) -> bool:
    link = s.case.link
    equated = {name for entry in s.problem.entries if entry.head for name in entry.names}
    named = [x for x in link.sides if _is_a_name(x) and not symbols(x) & equated]
    is_constraint = not link.previous and not all(map(symbols, link.sides))
    return (bool(named) or is_constraint or _is_a_recurrence(s)) and not _never_holds(s)


def _is_a_name(term: Expr) -> bool:
    """Return whether a term is only `x`, `x_i` or `f(x, y)`."""
    return bool(lone_name(term)) or (isinstance(term, Apply) and all(map(lone_name, term.args)))


def _is_a_recurrence(s: Suspicion) -> bool:
    """Return whether the sides have other terms of one sequence, which no formula defines."""
    left, right = map(_free_terms, s.case.link.sides)
    shifted = {x.name for x in left ^ right if sum(x.name == y.name for y in left | right) > 1}
    heads = (e.head for e in s.problem.entries if e.statement is not e.core)
    return not shifted <= {head.name for head in heads if isinstance(head, Apply)}


def _free_terms(term: Expr) -> set[Apply]:
    """Return the terms of sequences whose subscripts no sum or product runs over."""
    found = set[Apply]().union(*map(_free_terms, children(term)))
    if isinstance(term, Binder):
        return {x for x in found if term.index not in variables(x)}
    return found | {term} if isinstance(term, Apply) and "[" in term.marks else found


def _undoes_the_step(s: Suspicion) -> bool:
    if not s.slip or s.slip.side is None:
        return False
    left, right = map(nameless, children(s.slip.claim))
    return left == right or any(
        entry.core == s.slip.claim for entry in s.problem.entries if entry.role is Role.DEFINITION
    )


def _has_an_unmet_hypothesis(s: Suspicion) -> bool:
    stated = (
        (e for e in s.problem.unmet if e.role not in (Role.FACT, Role.DEFINITION))
        if s.fails
        else ()
    )
    return any(entry.names & symbols(s.problem.written) for entry in stated)


def _holds_usually(s: Suspicion) -> bool:
    return s.fails and s.case.rescued is not None


SIGNALS = (
    Signal("mended", 3, "one change makes it hold", lambda s: s.slip),
    Signal(
        "slight",
        2,
        "that change is to a sign, a constant, a power, a transpose, an index or a direction",
        lambda s: s.slip and (s.slip.kind in SLIGHT or s.slip.kind == "direction"),
    ),
    Signal("long", 1, "it is too long for that to be chance", lambda s: s.slip and s.size >= _LONG),
    Signal("confirmed", 4, "the change mends the next link too", lambda s: s.is_confirmed),
    Signal("odd-row", 5, "the rows above and below agree with each other", _is_odd_row),
    Signal(
        "same-names",
        1,
        "it is a row of a chain, with the same names on both sides",
        lambda s: s.fails and s.case.link.in_chain and len({*map(symbols, s.case.link.sides)}) == 1,
    ),
    Signal("plain", 5, "it is plain algebra, and all around it was read", _is_plain),
    Signal("understood", 1, "it is asserted, and all around it was read", _is_understood),
    Signal("never", 5, "it holds for no values at all", _never_holds),
    Signal(
        "against-chain", 7, "it points against its chain", lambda s: is_against_its_chain(s.case)
    ),
    Signal("shapes", 4, "its shapes do not fit", lambda s: s.problem.typed.misfit),
    Signal("stray", 5, "a letter stands nowhere else in the document", stray_letters),
    Signal("unread", -1, "words that lead to it were not read", lambda s: s.case.link.unread_words),
    Signal("described", 0, "a name's description was not read", lambda s: s.case.link.described),
    Signal("identity", 0, "x", lambda s: s.slip and s.mended is s.case.identity(s.problem.written)),
    Signal(
        "start",
        -2,
        "the change is to where its chain starts",
        lambda s: s.slip and s.slip.side == 0 and not s.case.link.previous,
    ),
    Signal("braced", -5, "a brace says something of a term", _has_a_braced_value),
    Signal("left", 0, "x", lambda s: s.slip and s.slip.side == 0),
    Signal("row", 0, "x", lambda s: s.case.link.previous and s.case.link.is_display),
    Signal("bound", 0, "x", lambda s: s.case.link.written.sign in DIRECTIONS),
    Signal(
        "opaque", 0, "x", lambda s: any(not x[1:-1].isalpha() for x in opaque_in(s.problem.claim))
    ),
    Signal("fails", 0, "x", lambda s: s.fails),
    Signal("short", -1, "it is short", lambda s: s.size <= _SHORT),
    Signal("unasserted", -2, "no word or chain asserts it", lambda s: not s.case.link.is_step),
    Signal("new", -4, "it says something new of a name", _says_something_new),
    Signal(
        "unexplained",
        -1,
        "a name stands on one side only",
        lambda s: s.slip and s.case.unexplained,
    ),
    Signal("unmet", -1, "a hypothesis could not be met", lambda s: s.fails and s.problem.unmet),
    Signal("clash", -6, "a stated hypothesis could not be met", _has_an_unmet_hypothesis),
    Signal("undone", -4, "the change only undoes the step", _undoes_the_step),
    Signal("usual", -3, "it holds under one usual hypothesis", _holds_usually),
)
