"""The one rule for warning about a step that was not checked.

Most steps that fail on numbers are right: they lean on something that was not read, or say
something new. So each signal for or against a slip has a weight, and a step is flagged when they
add up to `THRESHOLD`. The weights were set on real notes, as written and with slips sown in them.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from theorykit.notes.judging.case import DIRECTIONS, Case
from theorykit.notes.judging.fixes import fixes_for
from theorykit.notes.judging.judgement import Fix
from theorykit.notes.judging.problem import Problem
from theorykit.notes.judging.slips import SLIGHT, Slip, slips
from theorykit.notes.reading.entries import (
    Role,
    applications,
    binders,
    calls,
    expectations,
    lone_name,
    names_in,
    opaque_in,
    operands,
    symbols,
)
from theorykit.terms import (
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    call,
    children,
    is_scalar,
    rational,
    variables,
    walk,
)

THRESHOLD = 5

_HOPELESS = -3
_SHORT, _LONG = 8, 16  # nodes
#: Letters that need no introduction: constants, sizes and the imaginary unit.
_CUSTOMARY = frozenset("cCKnmNdiepqEIPZ")
#: The words with which an author says that a step changes a sign or a factor on purpose.
_ANNOUNCEMENTS = {
    "sign": r"\b(?:flip|negat(?:e|ing)|revers|symmetr)",
    "constant": r"\b(?:absorb|rescal|drop|ignor|omit)",
}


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
        """The signals that it shows."""
        found = [signal for signal in _QUICK if signal.shows(self)]
        is_enough = sum(signal.weight for signal in found) >= THRESHOLD
        return [*found, *(signal for signal in _SLOW if is_enough and signal.shows(self))]

    @cached_property
    def fixes(self) -> list[Fix]:
        """The edits of its text that make the change."""
        return fixes_for(self.case, self.mended or self.problem, self.slip) if self.slip else []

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

    @property
    def is_identity(self) -> bool:
        """Whether the change makes it hold with no equation from the text."""
        return self.slip is not None and self.mended is self.case.identity(self.problem.written)

    @cached_property
    def size(self) -> int:
        """How many nodes its claim has."""
        return sum(1 for _ in walk(self.problem.written))

    @cached_property
    def is_confirmed(self) -> bool:
        """Whether the change also mends the other link on which its row stands."""
        if not self.slip or self.slip.side is None or _drops_a_name(self):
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
    """One piece of evidence. A weight below 0 speaks against a slip."""

    name: str
    weight: int
    says: str
    shows: Callable[[Suspicion], object]


def _sign(claim: Expr) -> str:
    return getattr(claim, "op", "")


def _has_events_in_words(s: Suspicion) -> bool:
    return any(r"\text" in name for name in symbols(s.case.link.claim))


def _splits_a_call(s: Suspicion) -> bool:
    """Return whether `w^T (t)` was read as a product, though `w(t)` stands just before it."""
    link = s.case.link
    earlier = (
        x for other in link.earlier[-4:] if other.readings for x in applications(other.claim)
    )
    functions = {Var(x.name) for x in earlier if "(" in x.marks}
    return any(x.args[0] in functions for x in calls(link.claim, "transpose"))


def _is_odd_row(s: Suspicion) -> bool:
    link, following = s.case.link, s.case.next
    if not (s.fails and following) or s.case.unexplained or _has_events_in_words(s):
        return False
    if {link.written.sign, following.link.written.sign} != {"="}:
        return False
    past = s.case.identity(call("=", link.sides[0], following.link.sides[1]))
    return following.identity().glance.holds is False and bool(past.glance.holds)


def _is_read(s: Suspicion) -> bool:
    """Return whether a link fails although it is asserted, with nothing around it unread."""
    link, claim = s.case.link, s.problem.written
    is_read = not (link.unread_words or link.described or opaque_in(claim))
    is_abstract = any("(" in x.marks for x in applications(claim))
    return s.fails and link.is_step and is_read and not (is_abstract or s.problem.unmet)


def _is_understood(s: Suspicion) -> bool:
    link = s.case.link
    is_in_doubt = link.unread_words or link.described or s.case.unexplained
    return s.fails and link.is_step and not is_in_doubt


def _has_the_same_names(s: Suspicion) -> bool:
    return len({*map(symbols, s.case.link.sides)}) == 1


def _is_plain(s: Suspicion) -> bool:
    """Return whether a link is algebra or calculus in small letters that are plain numbers."""
    claim, left = s.problem.claim, s.case.link.sides[0]
    is_random = any(expectations(claim)) or any(calls(claim, "density"))
    if is_random or s.problem.typed.declarations or not all(map(str.islower, symbols(claim))):
        return False
    is_closed = _has_the_same_names(s) and s.case.link.is_asserted
    is_worked = any(binders(left, "diff")) and symbols(claim) == symbols(left)
    return s.size > _SHORT and (is_worked or is_closed) and _is_read(s) and not _is_a_recurrence(s)


def _never_holds(s: Suspicion) -> bool:
    if s.case.link.written.sign in DIRECTIONS:
        return s.is_identity and _is_turned(s)
    return s.fails and (_is_always_apart(s) or _is_an_impossible_chance(s))


def _is_always_apart(s: Suspicion) -> bool:
    """Return whether one side of an equation in the same names is always the greater."""
    link, identity = s.case.link, s.case.identity(s.problem.written)
    is_closed = link.is_step and _has_the_same_names(s) and all(map(is_scalar, link.sides))
    is_tied = s.problem.unmet or any(entry.head for entry in s.problem.entries)
    if not is_closed or is_tied or any(map(lone_name, link.sides)):
        return False
    order = identity.glance.orders
    return order in ("<", ">") and bool(
        identity.confirm(call(order, *children(identity.claim))).holds
    )


def _is_an_impossible_chance(s: Suspicion) -> bool:
    """Return whether a probability is equated with a number that it cannot have."""
    link = s.case.link
    chance, other = sorted(link.sides, key=lambda side: _sign(side) != "Pr")
    if _sign(chance) != "Pr" or (value := rational(other)) is None:
        return False
    is_apart = s.case.identity(s.problem.written).glance.orders in ("<", ">")
    return is_apart and not (symbols(chance) and 0 <= value <= 1)


def _has_a_braced_value(s: Suspicion) -> bool:
    written = s.case.link.written
    if not written.clause or written.sign != "=":
        return False
    notes = (*written.clause.notes, *written.clause.signs[written.index].notes)
    braces = (note.span.start for note in notes if note.kind == "brace")
    return any(written.span.start <= start < written.span.stop for start in braces)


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
    later = [x for x in against if x not in record.judgements]
    is_last_doubt = all(x.readings and record.case(x).holds for x in later)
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
    head = link.sides[0]
    is_defined = lone_name(link.sides[-1]) or (
        _is_a_name(head) and len(children(head)) < 2 and not link.previous
    )
    is_among_known = 0 < len(strays) <= min(2, len(letters - once))
    return strays if is_among_known and not is_defined and link.written.sign == "=" else []


def _says_something_new(s: Suspicion) -> bool:
    link = s.case.link
    equated = {
        name
        for entry in s.problem.entries
        if entry.head
        or entry.role is Role.FACT
        or (entry.is_a_comparison and entry.core is not entry.statement)
        for name in entry.names
    }
    equated |= names_in(x for shape in s.problem.shapes.declared.values() for x in shape)
    named = [
        x for x in link.sides if _is_a_name(x) and not symbols(x) & equated and not stray_letters(s)
    ]
    is_constraint = not link.previous and sum(bool(_letters(x)) for x in link.sides) == 1
    if s.slip and s.slip.side is not None and s.is_identity:
        is_constraint &= bool(_letters(link.sides[s.slip.side]))  # the other side is constant
    return (bool(named) or is_constraint or _is_a_recurrence(s)) and not _never_holds(s)


def _letters(term: Expr) -> set[str]:
    """Return the names in a term, but for those of known functions, which stand in braces."""
    return {name for name in symbols(term) if not name.startswith("{")}


def _is_a_wrong_value(s: Suspicion) -> bool:
    """Return whether an integral, a sum or a limit with no free letter is given another value."""
    link = s.case.link
    is_closed = not _letters(link.claim) and not opaque_in(link.claim)
    return s.fails and is_closed and any(binders(link.claim, "integral", "sum", "limit"))


def _is_a_name(term: Expr) -> bool:
    """Return whether a term is only `x`, `x_i` or `f(x, y)`."""
    return bool(lone_name(term)) or (isinstance(term, Apply) and all(map(lone_name, term.args)))


def _is_a_recurrence(s: Suspicion) -> bool:
    """Return whether the sides have other terms of a sequence of which nothing is known."""
    left, right = map(_free_terms, s.case.link.sides)
    shifted = {x.name for x in left ^ right if sum(x.name == y.name for y in left | right) > 1}
    general = (e for e in s.problem.entries if e.is_a_comparison and e.statement is not e.core)
    return not shifted <= names_in(
        side for e in general for side in children(e.core) if isinstance(side, Apply)
    )


def _free_terms(term: Expr) -> set[Apply]:
    """Return the terms of sequences whose subscripts no sum or product runs over."""
    found = set[Apply]().union(*map(_free_terms, children(term)))
    if isinstance(term, Binder):
        return {x for x in found if term.index not in variables(x)}
    return found | {term} if isinstance(term, Apply) and "[" in term.marks else found


def _changes_the_start(s: Suspicion) -> bool:
    """Return whether the change is to a chain's first side, which no row before could check."""
    return bool(
        s.slip and s.slip.side == 0 and not s.case.link.previous and not s.problem.typed.misfit
    )


def _drops_a_name(s: Suspicion) -> bool:
    """Return whether a link is mended only by losing a name whose value it may have put in."""
    if not (s.slip and s.case.unexplained) or (s.is_identity and _is_slight(s)):
        return False
    is_kept = symbols(s.slip.claim).issuperset(s.case.unexplained) or s.slip.kind == "index"
    if is_kept and _is_slight(s) and _is_a_row(s) and _is_long(s):
        return False
    return not (stray_letters(s) or _frees_an_index(s))


def _undoes_the_step(s: Suspicion) -> bool:
    if not s.slip or s.slip.side is None:
        return False
    definitions = (entry.core for entry in s.problem.entries if entry.role is Role.DEFINITION)
    return s.slip.is_trivial or s.slip.claim in definitions or _is_one_change_apart(s)


def _is_one_change_apart(s: Suspicion) -> bool:
    """Return whether some change of the same kind would make the two sides the same."""
    claim, shapes = s.problem.claim, s.problem.shapes
    if not (s.slip and isinstance(claim, Call) and claim.op == "=") or s.problem.typed.misfit:
        return False
    return any(x.is_trivial and x.kind == s.slip.kind for x in slips(claim, shapes))


def _has_an_unmet_hypothesis(s: Suspicion) -> bool:
    if not s.fails:
        return False
    stated = (entry for entry in s.problem.unmet if entry.role not in (Role.FACT, Role.DEFINITION))
    return any(entry.names & symbols(s.problem.written) for entry in stated)


def _may_be_absorbed(s: Suspicion) -> bool:
    """Return whether a step only rescales a constant `C`, as bounds do from line to line."""
    is_rescaled = s.slip and s.slip.kind == "constant" and s.slip.is_trivial
    return bool(is_rescaled and "C" in variables(s.problem.claim))


def _is_turned(s: Suspicion) -> bool:
    return s.slip is not None and s.slip.side is None


def _is_the_contrary(s: Suspicion) -> bool:
    """Return whether a bound goes against a hypothesis on its very sides, or a tried value."""
    sides = {*s.case.link.sides}
    stated = (entry for entry in s.problem.entries if entry.role in (Role.HYPOTHESIS, Role.VALUE))
    return _is_turned(s) and any({*children(e.core)} == sides or e.head in sides for e in stated)


def _says_that_terms_vanish(s: Suspicion) -> bool:
    """Return whether a step only drops terms, or bounds by 0 some that are not explained."""
    link = s.case.link
    if link.written.sign == "=":
        left, right = ({*operands(side, "+", "-")} for side in link.sides)
        return bool(s.slip and s.slip.side == 0) and right < left
    is_weak = link.written.sign in ("<=", ">=")
    signs = {DIRECTIONS.get(other.written.sign) for other in s.case.chain()} - {None}
    is_along = signs == {DIRECTIONS.get(link.written.sign)} or ZERO in link.sides
    return _is_turned(s) and is_weak and is_along and bool(s.case.unexplained)


def _puts_in_values(s: Suspicion) -> bool:
    """Return whether a step gives a number for the value of a function that has no definition."""
    link = s.case.link
    defined = names_in(entry.head for entry in s.problem.entries if entry.head)
    unknown = {x.name for x in applications(link.claim) if "(" in x.marks} - defined
    is_a_law = any(not variables(mean) for mean in expectations(link.claim))  # `E(Beta(2, 1))`
    is_unknown = is_a_law or unknown & _letters(link.claim)
    return bool(s.slip and is_unknown) and not all(map(variables, link.sides))


def _rescales_zero(s: Suspicion) -> bool:
    """Return whether a chain is equal to 0, and the step holds if its left side is."""
    is_zero = any(x.written.sign == "=" and x.readings and ZERO in x.sides for x in s.case.chain())
    said = call("=", children(s.problem.written)[0], ZERO)
    return is_zero and s.fails and bool(s.problem.assuming("it is 0", [said]).glance.holds)


def _is_announced(s: Suspicion) -> bool:
    words = _ANNOUNCEMENTS.get(s.slip.kind) if s.slip else None
    return bool(words and re.search(words, s.case.link.unread_words))


def _holds_usually(s: Suspicion) -> bool:
    return s.fails and s.case.rescued is not None


def _is_slight(s: Suspicion) -> bool:
    return bool(s.slip and (s.slip.kind == "direction" or s.slip.kind in SLIGHT))


def _is_a_failed_bound(s: Suspicion) -> bool:
    link = s.case.link
    is_a_bound = link.written.sign in DIRECTIONS and link.is_display and link.is_step
    if not (is_a_bound and _is_understood(s)) or opaque_in(s.problem.claim) or s.problem.unmet:
        return False
    if any(calls(s.problem.claim, "density")):
        return False  # such bounds mostly rest on an independence that words gave
    entries = s.problem.entries
    is_general = any(e.role is Role.FACT and e.core is not e.statement for e in entries)
    is_general &= any(expectations(s.problem.claim))
    drawn = names_in(
        x for e in entries if e.role is Role.USUAL for x in calls(e.statement, "random")
    )
    described = {name for e in entries if e.role is Role.HYPOTHESIS for name in e.names}
    is_unsized = any(binders(s.problem.claim, "sum", "prod")) and s.problem.typed.declarations
    return not (is_general or is_unsized or drawn - described - symbols(s.problem.claim))


def _is_narrowly_defined(s: Suspicion) -> bool:
    definitions = (e.statement for e in s.problem.entries if e.role is Role.DEFINITION)
    return any(isinstance(x, Binder) and _sign(x.where) == "=" for x in definitions)


def _has_no_edit(s: Suspicion) -> bool:
    is_sure = _is_algebra(s) or (s.is_identity and not s.case.link.unread_words)
    return s.slip is not None and s.slip.kind != "sign" and not (is_sure or s.fixes)


def _is_algebra(s: Suspicion) -> bool:
    claim = s.case.link.claim
    is_abstract = any("(" in x.marks and x.name in _letters(x) for x in applications(claim))
    return s.is_identity and not is_abstract and all(map(str.islower, symbols(claim)))


def _is_another_case(s: Suspicion) -> bool:
    """Return whether a lone bound goes only against earlier lines, which may be of another case."""
    is_turned = s.slip and s.slip.kind == "direction"
    is_alone = not s.case.link.in_chain or (_is_turned(s) and s.case.link.unread_words)
    return bool(is_turned and not s.is_identity and is_alone)


def _is_explained_in_words(s: Suspicion) -> bool:
    """Return whether a short link by itself follows unread words, or is mended at its start."""
    link = s.case.link
    is_marked = _is_turned(s) or (s.slip and link.is_display and s.slip.kind == "sign")
    is_explained = link.unread_words and not (_is_algebra(s) or is_marked)
    return _is_mended_alone(s) and bool(is_explained or _changes_the_start(s))


def _is_mended_alone(s: Suspicion) -> bool:
    """Return whether a change mends a link that is not long, and stands in no chain."""
    return _is_mended(s) and not s.case.link.in_chain and s.size < _LONG


def _is_about_chances(s: Suspicion) -> bool:
    """Return whether a change is to an equation of probabilities, whose laws words may restrict."""
    is_equation = s.case.link.written.sign == "="
    return bool(
        s.slip and is_equation and s.case.link.unread_words and any(calls(s.problem.claim, "Pr"))
    )


def _frees_an_index(s: Suspicion) -> bool:
    """Return whether a letter is free on one side, and the index of a sum on the other."""
    indices = {total.index for total in binders(s.problem.written, "sum", "prod")}
    return bool(s.slip and s.slip.kind in ("function", "index")) and bool(
        indices & {*s.case.unexplained}
    )


def _is_unsaid(s: Suspicion) -> bool:
    link = s.case.link
    return bool(link.unread_words or link.described) and _holds_usually(s)


def _is_mended(s: Suspicion) -> bool:
    return s.slip is not None


def _needs_no_equation(s: Suspicion) -> bool:
    return s.is_identity


def _is_long(s: Suspicion) -> bool:
    return _is_mended(s) and s.size >= _LONG


def _is_short(s: Suspicion) -> bool:
    return s.size <= _SHORT and not _never_holds(s)


def _is_a_row(s: Suspicion) -> bool:
    return _is_mended(s) and s.case.link.in_chain


def _keeps_its_names(s: Suspicion) -> bool:
    return _is_mended(s) and _has_the_same_names(s)


def _has_a_described_name(s: Suspicion) -> bool:
    defined = names_in(e.core for e in s.problem.entries if e.head)
    return _is_mended_alone(s) and not s.case.link.described <= defined


def _is_unasserted(s: Suspicion) -> bool:
    return not s.case.link.is_step and s.case.link.role is not Role.DEFINITION


def _has_an_unmet_line(s: Suspicion) -> bool:
    return s.fails and not s.is_identity and bool(s.problem.unmet)


_QUICK = (
    Signal("mended", 4, "One change makes it hold.", _is_mended),
    Signal("slight", 2, "That change leaves every name where it is.", _is_slight),
    Signal("identity", 1, "It then needs no equation from the text.", _needs_no_equation),
    Signal("long", 1, "It is long enough for that to be no chance.", _is_long),
    Signal("row", 1, "It is mended, and is a row of a chain.", _is_a_row),
    Signal("same-names", 1, "It is mended, and both sides have the same names.", _keeps_its_names),
    Signal("confirmed", 4, "The change mends the next link too.", lambda s: s.is_confirmed),
    Signal("odd-row", 5, "The rows above and below agree with each other.", _is_odd_row),
    Signal("understood", 1, "It fails, and nothing around it is unread.", _is_understood),
    Signal("plain", 5, "It is plain algebra or calculus, and no word is unread.", _is_plain),
    Signal("bound", 4, "It is a displayed bound in known names, and fails.", _is_a_failed_bound),
    Signal("never", 6, "It holds for no values at all.", _never_holds),
    Signal("closed", 6, "It has no free letter, and a total has another value.", _is_a_wrong_value),
    Signal("against", 12, "It points against its chain.", lambda s: is_against_its_chain(s.case)),
    Signal("freed", 2, "An index is summed on one side only.", _frees_an_index),
    Signal("shapes", 2, "Its shapes do not fit.", lambda s: s.problem.typed.misfit),
    Signal("stray", 6, "A letter stands nowhere else in the document.", stray_letters),
    Signal("unread", -1, "Words before it were not read.", lambda s: s.case.link.unread_words),
    Signal(
        "described", -2, "It is short, and unread words describe a name.", _has_a_described_name
    ),
    Signal("short", -2, "It is short.", _is_short),
    Signal("unasserted", -2, "No word or chain asserts it.", _is_unasserted),
    Signal("new", -4, "It says something new, as a constraint does.", _says_something_new),
    Signal("start", -3, "The change is to where its chain starts.", _changes_the_start),
    Signal("unexplained", -5, "The change takes out a name that is not explained.", _drops_a_name),
    Signal("chances", -3, "It equates probabilities, after unread words.", _is_about_chances),
    Signal("other-case", -3, "It is a lone bound against earlier lines only.", _is_another_case),
    Signal("lone", -3, "It is short and alone, and may be a premise.", _is_explained_in_words),
    Signal("undone", -5, "The change only undoes the step.", _undoes_the_step),
    Signal("absorbed", -6, "A constant `C` may have absorbed a number.", _may_be_absorbed),
    Signal("announced", -6, "Unread words speak of just such a change.", _is_announced),
    Signal("contrary", -10, "It is the contrary of a hypothesis, as a case is.", _is_the_contrary),
    Signal("vanishing", -10, "It may say that some terms are 0.", _says_that_terms_vanish),
    Signal("values", -6, "It gives a number for an undefined function.", _puts_in_values),
    Signal("split", -10, "A function's argument may have been read as a factor.", _splits_a_call),
    Signal("braced", -8, "A brace says something of a term.", _has_a_braced_value),
    Signal("unmet", -1, "The worlds could not meet an earlier line.", _has_an_unmet_line),
    Signal("clash", -8, "They could not meet a stated hypothesis.", _has_an_unmet_hypothesis),
    Signal("narrow", -4, "A function is defined only at other arguments.", _is_narrowly_defined),
)
#: These are sought only where they could make a difference.
_SLOW = (
    Signal("unwritten", -2, "No edit of the text makes the change.", _has_no_edit),
    Signal("zero", -10, "It only rescales a quantity that is 0.", _rescales_zero),
    Signal("usual", -2, "It holds under one usual hypothesis.", _holds_usually),
    Signal("unsaid", -5, "Words that were not read may have stated that hypothesis.", _is_unsaid),
)
SIGNALS = (*_QUICK, *_SLOW)
