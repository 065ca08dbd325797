"""A link in its context, and the questions that a check may ask about it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from theorykit.notes.finding import Outcome
from theorykit.notes.oracle import Model, Oracle
from theorykit.notes.reading.entries import Entry, Role, mentions, symbols
from theorykit.notes.reading.events import for_some_outcomes
from theorykit.notes.reading.field.conventions import constants, estimates
from theorykit.notes.reading.gathering import gathered
from theorykit.notes.reading.link import ARROWS as ARROWS
from theorykit.notes.reading.link import Link
from theorykit.notes.reading.link import Marking as Marking
from theorykit.notes.reading.link import as_node as as_node
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.steps.judgement import Judgement, skipped
from theorykit.notes.steps.trial import Trial
from theorykit.prover.questions import Question
from theorykit.terms import Expr, Var, call, children, variables


@dataclass(eq=False)
class Step(Link):
    """A link, and the questions that a check may ask about it."""

    oracle: Oracle = field(default_factory=Oracle)
    is_bare: bool = False
    whole: Step | None = field(default=None, repr=False)
    judgement: Judgement | None = None

    @property
    def outcome(self) -> Outcome | None:
        """Its verdict, once it has one."""
        return self.judgement.outcome if self.judgement else None

    @property
    def tied(self) -> set[str]:
        """The names in those equations of the text that bear on it."""
        return {name for entry in self.given() if entry.head for name in entry.names}

    @property
    def untied(self) -> list[str]:
        """The names that stand on one side only, and that no equation in the text mentions."""
        one_sided = mentions(self.sides[0]) ^ mentions(self.sides[-1])
        return sorted((one_sided & symbols(self.claim)) - self.tied)

    @property
    def loose(self) -> list[str]:
        """The untied names about which the text has said nothing at all."""
        said = {x for e in self.given() if e.role is not Role.USUAL for x in e.names}
        return [name for name in self.untied if name not in said]

    def conclude(self, judgement: Judgement) -> None:
        """Record the verdict. What a chain says from a flagged link on is not used again."""
        self.judgement, outcome = judgement, judgement.outcome
        before = self.previous.entries if self.previous else []
        for entry in before if outcome is Outcome.SUSPECT else ():
            entry.is_flagged |= entry.role is Role.VALUE  # later lines use the printed number
        for entry in self.entries:
            entry.is_flagged = (
                outcome is Outcome.SUSPECT or outcome.is_error or any(e.is_flagged for e in before)
            )
            entry.is_proved = outcome is Outcome.PROVED and all(
                e.is_proved or e.role is Role.DEFINITION for e in before
            )

    def on_reading(self, found: Judgement, at: int) -> Judgement:
        """Return the verdict on the link, given that on one of its readings.

        A side that two links share is not read in one way for the first and another for the second.
        """
        if found.outcome is not Outcome.PROVED:
            return found
        reading = self.written.readings[at]
        before = self.previous.judgement if self.previous else None
        shared = before.reading if before and len(self.readings) > 1 else None
        own = [children(other.claim)[0] for other in self.written.readings]
        if shared and children(shared.claim)[-1] in set(own) - {own[at]}:
            return skipped(f"it holds only if {reading.note}, unlike the link before; add brackets")
        return replace(found, basis=(*found.basis, *filter(None, [reading.note])), reading=reading)

    def after_a_flag(self) -> Judgement | None:
        """Return skipped if the link before is flagged, so that one slip is reported once."""
        if self.previous and self.previous.outcome is Outcome.SUSPECT:
            return skipped(f"it starts from the side that is flagged at {self.cite(self.previous)}")
        return None

    def given(
        self,
        claim: Expr | None = None,
        extra: Sequence[Entry] = (),
        without: Collection[Entry] = (),
    ) -> list[Entry]:
        """Return the entries that bear on a claim, with `extra` ones first."""
        claim = claim or self.claim
        key = (
            symbols(claim),
            claim if claim == self.claim or extra else None,
            tuple(extra),
            tuple(without),
        )
        if key not in self._given:
            self._given[key] = self._gather(claim, extra, without)
        return self._given[key]

    def settle(
        self,
        claim: Expr | None = None,
        effort: int = 0,
        extra: Sequence[Entry] = (),
        without: Collection[Entry] = (),
    ) -> Judgement | None:
        """Return the judgement that a claim is proved, with its basis, or None."""
        claim = claim or self.claim
        given = self.given(claim, extra, without)
        question = _question(claim, given)
        if not (support := self.oracle.settle(question, effort)):
            return None
        used = [given[at] for at in support.uses]
        basis = (*self.basis(used, claim), *support.assumes)
        return Judgement(Outcome.PROVED, _why(used), basis, question=question, effort=effort)

    def refute(
        self,
        claim: Expr | None = None,
        extra: Sequence[Entry] = (),
        without: Collection[Entry] = (),
    ) -> Model | None:
        """Return a model of all that bears on a claim in which it fails, or None."""
        claim = claim or self.claim
        return self.oracle.refute(_question(claim, self.given(claim, extra, without)))

    def search(self, claim: Expr, effort: int = 1) -> Judgement | None:
        """Return a proof by search, which is not begun if a few models show that it must fail."""
        is_false = self.oracle.is_false(_question(claim, self.given(claim)))
        return None if is_false else self.settle(claim, effort)

    def attempt(
        self,
        claim: Expr | None = None,
        extra: Sequence[Entry] = (),
        without: Collection[Entry] = (),
    ) -> Judgement | None:
        """Return a proof by algebra, or else by a short search if there is no counterexample."""
        found = self.settle(claim, 0, extra, without)
        if found or self.refute(claim, extra, without):
            return found
        return self.settle(claim, 1, extra, without)

    def is_consistent(
        self, claim: Expr, extra: Sequence[Entry] = (), without: Collection[Entry] = ()
    ) -> bool | None:
        """Return whether all that bears on a claim can hold, or None if that was not settled."""
        return self.oracle.consistent(_question(claim, self.given(claim, extra, without)).given)

    @cached_property
    def bare(self) -> Step:
        """The link with only the bounds on its names, which is all that an identity needs."""
        context = self.context.without(lambda e: e.role is not Role.HYPOTHESIS or bool(e.head))
        return replace(self, context=context, cited=(), is_bare=True, whole=self)

    @cached_property
    def by_the_book(self) -> Step:
        """The link with its hypotheses, and the standard definitions in place of earlier lines."""
        kept = (Role.HYPOTHESIS, Role.VALUE)
        context = self.context.without(
            lambda e: (
                e.role not in kept and not (e.role is Role.DEFINITION and isinstance(e.head, Var))
            )
        )
        return replace(self, context=context, cited=(), whole=self)

    @cached_property
    def trial(self) -> Trial:
        """Made-up numbers on which to try the link and its edits."""
        return Trial(self.claim, [entry.statement for entry in self.given()])

    def seems_true(self, equation: Expr) -> bool:
        """Return whether an equation holds on made-up numbers, as an identity or by the text."""
        return bool(
            self.bare.trial.holds(equation)
            or self.trial.holds(equation)
            or self.holds_if_constant(equation)
        )

    def holds_if_constant(self, equation: Expr) -> list[str]:
        """Return the small letters that count as random, if an equation holds when they are not."""
        small, trial = self._with_constants
        return small if trial and trial.holds(equation) else []

    @cached_property
    def _with_constants(self) -> tuple[list[str], Trial | None]:
        small = sorted(x for x in self.trial.random & variables(self.claim) if x[0].islower())
        if not small or len(small) == len(self.trial.random):
            return [], None
        fixed = call("constant", *map(Var, small))
        return small, Trial(self.claim, [fixed, *self.trial.given])

    @cached_property
    def _given(self) -> dict[object, list[Entry]]:
        return {}

    def _gather(
        self, claim: Expr, extra: Sequence[Entry], without: Collection[Entry]
    ) -> list[Entry]:
        own = {
            *without,
            *(entry for step in self.siblings for entry in step.entries),
            *self.entries,
        }
        stated = self.context.of(Role.HYPOTHESIS, Role.DEFINITION, Role.FACT)
        if self.stance is Stance.RECALLED and not self.previous:  # a reason for the lines above
            stated = [entry for entry in stated if entry.role is not Role.FACT or entry.is_proved]
        said = (self.whole or self).context.entries
        unusable = own.union(*(for_some_outcomes(x, said) for x in {claim, self.claim}))
        usable = [e for e in stated if e not in unusable and not self._restates(e)]
        cited = [
            e for e in self.cited if not e.is_flagged and e not in own and not self._restates(e)
        ]
        chain = [step.claim for step in self.siblings if step.readings and step is not self]
        chosen = gathered(
            claim, [*usable, *self._declared], extra, cited, self.context, self.is_bare
        )
        chosen += estimates(claim, chosen, (self.whole or self).context)
        return [*chosen, *constants(claim, chain, chosen)]

    def _restates(self, entry: Entry) -> bool:
        """Return whether an entry is this very link, which is not proved by being repeated."""
        is_same = entry.core == self.claim or children(entry.core)[::-1] == self.sides
        return is_same and not entry.is_proved and not self.previous and entry not in self.cited


def _why(used: Sequence[Entry]) -> str:
    """Return the reason for a proof that uses some entries."""
    if any(entry.role not in (Role.USUAL, Role.DIRECTIVE) for entry in used):
        return "it follows from what the text has said"
    if any(e.role is Role.USUAL and (e.head or e.core != e.statement) for e in used):
        return "it follows from standard definitions"
    return "it always holds"


def _question(claim: Expr, given: Iterable[Entry]) -> Question:
    return Question(as_node(claim), tuple(as_node(entry.statement) for entry in given))
