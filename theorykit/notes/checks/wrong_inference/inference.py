"""Compares a step with the statement that it is said to follow from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from theorykit.notes.finding import Outcome
from theorykit.notes.judging import skips
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.fixes import mend
from theorykit.notes.judging.judgement import Cause, Judgement, skipped, suspect
from theorykit.notes.judging.premises import readable, ways_back
from theorykit.notes.judging.problem import Problem
from theorykit.notes.judging.proving import checked
from theorykit.notes.judging.usual import rescue
from theorykit.notes.reading.entries import Entry, Role, applications, names_in, opaque_in, symbols
from theorykit.notes.reading.link import ARROWS, Link
from theorykit.terms import Expr, Num, walk

_EDITS = 24  # each is tried in both directions


@dataclass
class Inference:
    """A step, and the `premises` that an earlier `source` states."""

    case: Case
    source: Link
    premises: list[Expr]

    @property
    def link(self) -> Link:
        """The step."""
        return self.case.link

    @property
    def line(self) -> str:
        """How the step refers to its source."""
        return self.link.cite(self.source)

    @cached_property
    def forward(self) -> Problem:
        """Whether the premises give the step."""
        return self._problem(self.link.claim, self.premises)

    @cached_property
    def backward(self) -> Problem:
        """Whether the step's statement gives the premises back."""
        whole = [sibling.claim for sibling in self.link.siblings if sibling.readings]
        problems = [self._problem(premise, whole) for premise in ways_back(self.premises, whole)]
        return next((problem for problem in problems if not problem.holds), problems[-1])

    def fails(self, problem: Problem) -> bool:
        """Return whether one direction fails in worlds that meet what it starts from."""
        return problem.holds is False and not any(x in self._own for x in problem.unmet)

    def checked(self, said: str, *ways: Problem) -> Judgement | None:
        """Return the weakest verdict on some directions, which hold. The link is as `said`.

        After "hence", a source that was itself asserted is a line like any other, and may be false.
        """
        source = self.source
        is_condition = source.stance.is_granted or source.stance.is_sought or _is_a_bound(source)
        is_claim = self.link.arrow not in ARROWS and not is_condition
        is_proved = self.case.record.outcome(source) is Outcome.PROVED
        premises = self._own if is_proved or not is_claim else ()
        found = [checked(self.case, way, premises) for way in ways]
        if not all(found):
            return None
        order = [Outcome.PROVED, Outcome.CONDITIONAL, Outcome.TESTED, Outcome.SKIPPED]
        weakest = max(filter(None, found), key=lambda x: order.index(x.outcome))
        if weakest.outcome is Outcome.SKIPPED:
            return weakest
        basis = dict.fromkeys([self.line, *(x for way in found if way for x in way.basis)])
        return replace(weakest, reason=f"it {said} {self.line}", basis=tuple(basis))

    def flagged(self, reason: str, problem: Problem) -> Judgement:
        """Return suspect, with any edit that makes the two equivalent, unless there is doubt."""
        if doubt := self._doubt(problem):
            return skipped(Cause.FAILS_AS_READ, doubt, skips.kind_of(self.link))
        if assumed := rescue(problem):
            return skips.needing(assumed)
        last = self.premises[-1]
        fixes = mend(
            self.link,
            lambda new: (
                self._problem(new, self.premises).holds and self._problem(last, [new]).holds
            ),
            limit=_EDITS,
        )
        usual = (entry for entry in self.case.given() if entry.role is Role.USUAL)
        basis = [self.line, *self.link.basis(usual)]
        return suspect(reason, basis, problem.counterexample(), fixes)

    @cached_property
    def _own(self) -> set[Entry]:
        """The entries that were made for what a direction starts from."""
        return set()

    @cached_property
    def _set_aside(self) -> list[Entry]:
        """The source's own entries and the unchecked inequalities, which may restate the step."""
        own = [entry for other in (self.source, *self.source.siblings) for entry in other.entries]
        facts, checked = self.link.context.of(Role.FACT), self.case.record.checked
        return [*own, *(entry for entry in facts if entry not in checked and entry.head is None)]

    def _problem(self, claim: Expr, given: Sequence[Expr]) -> Problem:
        extra = [Entry(statement, Role.FACT, self.source.place) for statement in given]
        self._own.update(extra)
        return self.case.problem(claim, extra, self._set_aside)

    def _doubt(self, problem: Problem) -> str:
        """Return why a step that fails as it stands may lean on something said elsewhere."""
        link, source, given = self.link, self.source, self.case.given()
        equations = [e.statement for e in given if e.head or e.role is Role.DIRECTIVE]
        if new := sorted(symbols(link.claim) - names_in([*self.premises, *equations])):
            return f"{self.line} says nothing of {', '.join(new)}; define it in the text"
        defined = names_in(e.head for e in given if e.head and e.role is Role.DEFINITION)
        moved = set(applications(link.claim)) ^ set(applications(self.premises[-1]))
        if changed := {term.name for term in moved} - defined:
            return f"it may use what is known of {', '.join(sorted(changed))}; state that"
        lost = names_in(self.premises[-1:]) - names_in(x.claim for x in readable(link.siblings))
        is_numeric = _decimals([link.claim], 1) - _decimals(self.premises, 1)
        if lost and (link.written.sign == "=" or is_numeric):
            return f"it may use a value of {', '.join(sorted(lost))}; state that"
        if _decimals([link.claim]) - _decimals(self.premises):
            return "the step rounds its numbers"
        is_unread = len(readable(link.premises)) < len(link.premises) or source.doubt
        if is_unread or any(map(opaque_in, self.premises)):
            return f"part of {self.line} is not understood"
        clause = link.written.clause
        if link.next or (link.arrow in ARROWS and clause and clause.lead):
            return f"it may not be all drawn from {self.line}"
        earlier = [p.claim for p in readable(source.premises)] + list(source.trailing)
        earlier += [
            entry.statement
            for entry in link.context.of(Role.FACT, Role.VALUE)[-4:]
            if entry.core not in (link.claim, *self.premises) and entry not in source.entries
            if symbols(entry.statement) <= names_in([link.claim, *self.premises])
        ]
        is_helped = earlier and problem is self.forward
        if is_helped and not self.fails(self._problem(link.claim, [*self.premises, *earlier])):
            return f"it follows only with the help of what comes before {self.line}"
        return ""


def _is_a_bound(link: Link) -> bool:
    """Return whether a link is a displayed inequality that no word asserts, as a requirement is."""
    return link.is_display and link.written.sign != "=" and not link.is_asserted


def _decimals(statements: Sequence[Expr], places: int = 2) -> set[Num]:
    parts = (part for statement in statements for part in walk(statement))
    return {part for part in parts if isinstance(part, Num) and part.places >= places}
