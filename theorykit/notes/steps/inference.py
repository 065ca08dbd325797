"""Compares a step with the statement that it is said to follow from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from theorykit.notes.oracle import Model
from theorykit.notes.reading.entries import (
    Entry,
    Role,
    applications,
    expectations,
    mentions,
    names_in,
    opaque_in,
    symbols,
)
from theorykit.notes.steps.excuses import nearby_condition, usually_positive
from theorykit.notes.steps.judgement import Judgement, skipped, suspect
from theorykit.notes.steps.mending import mend
from theorykit.notes.steps.relations import is_a_relation
from theorykit.notes.steps.step import ARROWS, Step
from theorykit.terms import Expr, Num, children, is_scalar, walk

_EDITS = 8  # each takes two searches


@dataclass(frozen=True)
class Answer:
    """A proof that one statement gives another, a model in which it does not, or neither."""

    proof: Judgement | None = None
    model: Model | None = None


def readable(premises: Sequence[Step]) -> list[Step]:
    """Return the premises back to the first that cannot be read, or is in doubt."""
    found: list[Step] = []
    for premise in reversed(premises):
        if not premise.readings or premise.doubt or premise.written.sign == "≈":
            break
        found.insert(0, premise)
    return found


def ways_back(premises: Sequence[Expr], conclusion: Sequence[Expr]) -> list[Expr]:
    """Return the premises that a conclusion must give back: in `Pr[A] <= a <= b`, the last."""
    return [*(p for p in premises[:-1] if symbols(p) <= names_in(conclusion)), *premises[-1:]]


@dataclass
class Inference:
    """A step, and the `premises` that an earlier `source` states."""

    step: Step
    source: Step
    premises: list[Expr]

    @property
    def line(self) -> str:
        """How the step refers to its source."""
        return self.step.cite(self.source)

    @cached_property
    def forward(self) -> Answer:
        """Whether the premises give the step."""
        return self._ask(self.step.claim, self.premises)

    @cached_property
    def backward(self) -> Answer:
        """Whether the step's statement gives the premises back."""
        whole = [sibling.claim for sibling in self.step.siblings if sibling.readings]
        answers = [self._ask(premise, whole) for premise in ways_back(self.premises, whole)]
        return next((answer for answer in answers if not answer.proof), answers[-1])

    def proved(self, said: str, *answers: Answer) -> Judgement:
        """Return the judgement that the step stands to its source as `said`."""
        proofs = [answer.proof for answer in answers if answer.proof]
        basis = dict.fromkeys([self.line, *(x for proof in proofs for x in proof.basis)])
        return replace(proofs[0], reason=f"it {said} {self.line}", basis=tuple(basis))

    def flagged(self, reason: str, answer: Answer) -> Judgement:
        """Return suspect, with any edit that makes the two equivalent, or else an excuse."""
        step, last = self.step, self.premises[-1]
        claim, given = (
            (step.claim, self.premises) if answer is self.forward else (last, [step.claim])
        )
        if excuse := self._excuse(claim, given):
            return skipped(excuse)
        fixes = mend(
            step,
            lambda new: self._ask(new, self.premises).proof and self._ask(last, [new]).proof,
            limit=_EDITS,
        )
        usual = (entry for entry in step.given() if entry.role is Role.USUAL)
        return suspect(reason, [self.line, *step.basis(usual)], answer.model, fixes)

    @cached_property
    def _set_aside(self) -> list[Entry]:
        """The source's own entries and the unproved inequalities, which may restate the step."""
        own = [entry for other in (self.source, *self.source.siblings) for entry in other.entries]
        facts = self.step.context.of(Role.FACT)
        return [*own, *(entry for entry in facts if not entry.is_proved and entry.head is None)]

    def _entries(self, given: Sequence[Expr]) -> list[Entry]:
        return [Entry(statement, Role.FACT, self.source.place) for statement in given]

    def _ask(self, claim: Expr, given: Sequence[Expr]) -> Answer:
        extra = self._entries(given)
        proof = self.step.attempt(claim, extra, self._set_aside)
        model = None if proof else self.step.refute(claim, extra, self._set_aside)
        is_own = self.step.claim in (claim, *given) and all(map(is_scalar, children(claim)))
        if is_own and not (proof or model):
            proof = self.step.settle(claim, 2, extra, self._set_aside)
        return Answer(proof, model)

    def _excuse(self, claim: Expr, given: Sequence[Expr]) -> str:
        """Return why a step that fails as it stands may lean on something said elsewhere."""
        step, source = self.step, self.source
        equations = [e.statement for e in step.given() if e.head or e.role is Role.DIRECTIVE]
        if new := sorted(symbols(step.claim) - names_in([*self.premises, *equations])):
            return f"{self.line} says nothing of {', '.join(new)}; define it in the text"
        defined = names_in(e.head for e in step.given() if e.head and e.role is Role.DEFINITION)
        moved = set(applications(step.claim)) ^ set(applications(self.premises[-1]))
        if changed := {term.name for term in moved} - defined:
            return f"it may use what is known of {', '.join(sorted(changed))}; state that"
        lost = names_in(self.premises[-1:]) - names_in(x.claim for x in readable(step.siblings))
        if lost and step.written.sign == "=":
            return f"it may use another equation for {', '.join(sorted(lost))}; state that"
        if lost and _decimals([step.claim], 1) - _decimals(self.premises, 1):
            return f"it may use a value of {', '.join(sorted(lost))}; state that"
        clause = step.written.clause
        if (clause and clause.lead and step.arrow in ARROWS) or (step.next and is_a_relation(step)):
            return f"it may not be all drawn from {self.line}"
        if _decimals([step.claim]) - _decimals(self.premises):
            return "the step rounds its numbers"
        is_unread = len(readable(step.premises)) < len(step.premises) or source.doubt
        if is_unread or any(map(opaque_in, given)):
            return f"part of {self.line} is not understood"
        if any(expectations(claim)) and (unread := step.context.unread & mentions(claim)):
            return f"part of what the text says of {min(unread)} is not understood"
        earlier = [p.claim for p in readable(source.premises)] + list(source.trailing)
        earlier += [
            entry.statement
            for entry in step.context.of(Role.FACT, Role.VALUE)[-4:]
            if entry.core not in (claim, *given) and entry not in source.entries
            if symbols(entry.statement) <= names_in([claim, *given])
        ]
        if earlier and claim is step.claim and not self._ask(claim, [*given, *earlier]).model:
            return f"it follows only with the help of what comes before {self.line}"
        asked = (step, claim, self._entries(given), self._set_aside)
        return nearby_condition(*asked) or usually_positive(*asked)


def _decimals(statements: Sequence[Expr], places: int = 2) -> set[Num]:
    parts = (part for statement in statements for part in walk(statement))
    return {part for part in parts if isinstance(part, Num) and part.places >= places}
