"""A link before the judge, and the record of the links before it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse

from theorykit.formula.typing import Typed
from theorykit.notes.finding import Outcome
from theorykit.notes.judging.constants import Variation, is_up_to_a_constant, variations
from theorykit.notes.judging.judgement import Judgement
from theorykit.notes.judging.problem import Problem
from theorykit.notes.judging.usual import rescue
from theorykit.notes.oracle import Oracle
from theorykit.notes.reading.entries import Entry, Role, binders, calls, mentions, names_in, symbols
from theorykit.notes.reading.link import Link
from theorykit.terms import Binder, Expr, children, variables, walk
from theorykit.terms.shapes import declarations

_MAX_UNEXPLAINED = 2  # names on one side only, that may cancel, or that one change may account for
DIRECTIONS = {"<": "<", "<=": "<", ">": ">", ">=": ">"}

_MAX_TYPINGS = 3
_RECENT = 64  # cases that are kept, since a link looks only at those near it
_LIVE = 3  # cases whose worlds are kept too


@dataclass
class Record:
    """The verdicts on a document so far, and what they make of the lines that later links use.

    Without `proofs`, links are only tried on numbers. The warnings are the same.
    """

    oracle: Oracle
    proofs: bool = True
    judgements: dict[Link, Judgement] = field(default_factory=dict)
    proved: set[Entry] = field(default_factory=set)
    checked: set[Entry] = field(default_factory=set)
    flagged: set[Entry] = field(default_factory=set)
    #: Lines that a flagged link disagrees with. The slip may be in one of them.
    contested: set[Entry] = field(default_factory=set)
    _cases: dict[Link, Case] = field(default_factory=dict)

    def case(self, link: Link) -> Case:
        """Return the case of a link."""
        if link not in self._cases:
            self._cases[link] = Case(link, self)
            if len(self._cases) > _RECENT:
                del self._cases[next(iter(self._cases))]
        return self._cases[link]

    def outcome(self, link: Link | None) -> Outcome | None:
        """Return a link's verdict, if it has one yet."""
        return self.judgements[link].outcome if link and link in self.judgements else None

    def add(self, link: Link, judgement: Judgement) -> None:
        """Note a verdict. An entry speaks for its whole chain, and is only as good as that."""
        self.judgements[link], outcome = judgement, judgement.outcome
        for case in list(self._cases.values())[:-_LIVE]:
            case.release()
        self.contested.update(judgement.contests)
        before = link.previous.entries if link.previous else []
        steps = [entry for entry in before if entry.role is not Role.DEFINITION]
        if outcome is Outcome.SUSPECT:  # later lines go on from the number that was printed
            self.flagged.update(entry for entry in before if entry.role is Role.VALUE)
        if outcome is Outcome.SUSPECT or outcome.is_error or not self.flagged.isdisjoint(before):
            self.flagged.update(link.entries)
        if outcome is Outcome.PROVED and self.proved.issuperset(steps):
            self.proved.update(link.entries)
        if outcome.is_checked and self.checked.issuperset(steps):
            self.checked.update(link.entries)


def _is_doubted(entry: Entry) -> bool:
    return bool(entry.doubt) and entry.role is not Role.USUAL


@dataclass(eq=False)
class Case:
    """A link, with the problems that it poses."""

    link: Link
    record: Record
    _given: dict[Expr, list[Entry]] = field(default_factory=dict)
    _problems: dict[object, Problem] = field(default_factory=dict)

    @property
    def previous(self) -> Case | None:
        """The link before it in its chain, if that can be read."""
        return self._beside(self.link.previous)

    @property
    def next(self) -> Case | None:
        """The link after it in its chain, if that can be read."""
        return self._beside(self.link.next)

    def given(
        self,
        claim: Expr | None = None,
        extra: Sequence[Entry] = (),
        without: Collection[Entry] = (),
    ) -> list[Entry]:
        """Return the entries that bear on a claim, the `extra` ones first, but no flagged line."""
        claim, record = claim or self.link.claim, self.record
        if extra or without:
            return self.link.given(claim, extra, {*without, *record.flagged}, record.checked)
        if claim not in self._given:
            self._given[claim] = self.link.given(claim, (), record.flagged, record.checked)
        return self._given[claim]

    def problem(
        self,
        claim: Expr | None = None,
        extra: Sequence[Entry] = (),
        without: Collection[Entry] = (),
    ) -> Problem:
        """Return a claim, by default the link's own, under all that bears on it."""
        return self.under(claim or self.link.claim, self.given(claim, extra, without))

    def identity(self, claim: Expr | None = None) -> Problem:
        """Return a claim under only the bounds and the kinds of its names.

        A derivative keeps its definitions, which say what depends on its variable.
        """
        claim = claim or self.link.claim
        is_derivative = any(binders(claim, "diff", "grad"))
        kept = [
            entry
            for entry in self.given(claim)
            if entry.role is not Role.FACT and (is_derivative or not (entry.head or entry.doubt))
        ]
        return self.under(claim, kept)

    def stated(self, claim: Expr | None = None) -> Problem:
        """Return a claim under the hypotheses and definitions, but no earlier line."""
        kept = [entry for entry in self.given(claim) if entry.role is not Role.FACT]
        return self.under(claim or self.link.claim, kept)

    def tiers(self, claim: Expr) -> list[Problem]:
        """Return a claim under ever more of the text, so that it leans on as little as will do."""
        given = self.fullest(claim).entries
        stated = [entry for entry in given if entry.role is not Role.FACT and not entry.doubt]
        sure = [entry for entry in given if self.is_established(entry)]
        return list(dict.fromkeys(self.under(claim, x) for x in (stated, sure, given)))

    def is_established(self, entry: Entry) -> bool:
        """Return whether an entry may be used without an assumption, as far as trials go."""
        return not entry.doubt and (entry.role is not Role.FACT or entry in self.record.checked)

    @cached_property
    def holds(self) -> bool | None:
        """Whether the link holds on numbers on some reading, or None if that is unclear."""
        found: set[bool | None] = set()
        for reading in self.link.readings:
            if self.identity(reading.claim).holds:
                return True
            if not (found and self.identity(reading.claim).typed.misfit):
                found.add(self.fullest(reading.claim).holds)
        return True if True in found else None if None in found else False

    @cached_property
    def unexplained(self) -> list[str]:
        """The names that stand on one side only, and that nothing in the text accounts for.

        A size, a law and a known function need no account.
        """
        is_a_bound = self.link.written.sign in DIRECTIONS
        said = (e for e in self.given() if e.head or (is_a_bound and e.role is not Role.USUAL))
        known = {name for entry in said for name in entry.names}
        claim = self.identity().claim
        known |= names_in(x.domain for x in walk(claim) if isinstance(x, Binder))
        known |= names_in(x.args[1] for x in calls(claim, "over"))
        known |= names_in(x for shape in self.identity().shapes.declared.values() for x in shape)
        sized = declarations(self.identity().given)
        known |= names_in(array for array, shape in sized if names_in(shape) & variables(claim))
        for law, *events in (density.args for density in calls(claim, "density")):
            known |= {*symbols(law), *(x for x in names_in(events) if x[0].isupper())}
        left, right = children(claim)[0], children(claim)[-1]
        one_sided = (mentions(left) ^ mentions(right)) & symbols(claim) & symbols(self.link.claim)
        return sorted(name for name in one_sided - known if not name.startswith("{"))

    @property
    def is_new(self) -> bool:
        """Whether nothing that was said before gives a value to its left side."""
        equated = {name for entry in self.given() if entry.head for name in entry.names}
        return not symbols(self.link.sides[0]) & equated

    @cached_property
    def rescued(self) -> Problem | None:
        """The link under its definitions and one usual hypothesis, if it then holds."""
        if self.is_hopeless:
            return None
        problem = self.stated()
        return rescue(problem) if problem.holds is False and problem.is_light else None

    @property
    def is_hopeless(self) -> bool:
        """Whether so many names are unexplained that no one change or hypothesis could mend it."""
        return len(self.unexplained) > _MAX_UNEXPLAINED

    def fullest(self, claim: Expr | None = None) -> Problem:
        """Return a claim under as much of the text as could help.

        An unexplained name may cancel once the definitions are put in, but no earlier line has it.
        What is in doubt gives way to a stated hypothesis that cannot be met beside it.
        """
        if self.is_hopeless:
            return self.identity(claim)
        whole = self.stated(claim) if self.unexplained else self.problem(claim)
        doubted = list(filter(_is_doubted, whole.entries))
        if not (doubted and any(e.role is Role.HYPOTHESIS and not e.doubt for e in whole.unmet)):
            return whole
        sure = filterfalse(_is_doubted, self.given(claim, without=doubted))
        kept = [entry for entry in sure if entry.role is not Role.FACT or not self.unexplained]
        return self.under(whole.written, kept)

    def release(self) -> None:
        """Let go of the worlds of its problems."""
        for problem in self._problems.values():
            problem.release()

    def chain(self) -> Iterator[Link]:
        """Yield the other links of its chain."""
        for towards in ("previous", "next"):
            other = getattr(self.link, towards)
            while other:
                yield other
                other = getattr(other, towards)

    def _beside(self, link: Link | None) -> Case | None:
        is_readable = link and link.readings and len(link.sides) == 2 and not link.doubt
        return self.record.case(link) if link and is_readable else None

    def under(self, claim: Expr, entries: Sequence[Entry]) -> Problem:
        """Return a claim under just some entries. Of its fair typings, one that holds is taken."""
        key = (claim, *entries)
        if key not in self._problems:
            posed = self._posed(claim, entries)
            first = self._problems[key] = next(posed)
            if (first.variation or first.typed.alternative) and not first.glance.holds:
                others = posed if first.is_light else ()
                self._problems[key] = next((x for x in others if x.glance.holds), first)
        return self._problems[key]

    def _posed(self, claim: Expr, entries: Sequence[Entry]) -> Iterator[Problem]:
        """Yield a claim on each fair choice of its constant and its types, the likeliest first."""
        link, oracle = self.link, self.record.oracle
        typed: Typed | None = link.typed(claim, entries)
        ways: Sequence[Variation | None] = variations(link) if is_up_to_a_constant(link) else []
        for _ in range(_MAX_TYPINGS):
            if typed:
                yield from (
                    Problem(link, oracle, claim, entries, way, typed) for way in ways or [None]
                )
                typed = typed.alternative
