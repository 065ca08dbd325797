"""Turns a checked proof into numbered lines, each with one reason and each after what it uses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

from theorykit.kernel.goal import Goal, InDomain, mirrored
from theorykit.kernel.rules.algebra import (
    Assumption,
    Bounds,
    Cases,
    Cite,
    Evaluate,
    Have,
    PowerDefined,
    Rearrange,
    Rewrite,
    Rule,
)
from theorykit.kernel.rules.calculus import Concave, Convex, Induction, Monotone
from theorykit.kernel.rules.facts import FACTS
from theorykit.kernel.verdict import ABSURD, Inference, premises
from theorykit.prover.explaining.document import Line, Prose, formulas, listed
from theorykit.prover.explaining.reasons import Curve, reason, simplified
from theorykit.terms import Chain, Link, Node, Rel, Sum, variables

_ROUTINE = (Assumption, Evaluate, Bounds, Rearrange, PowerDefined, Have, Rewrite, Cases)


@dataclass(frozen=True)
class _Step:
    """An inference beside the goal that it proves."""

    goal: Goal
    inference: Inference

    @property
    def rule(self) -> Rule:
        assert isinstance(self.inference.rule, Rule)
        return self.inference.rule

    @cached_property
    def parts(self) -> list[_Step]:
        return list(map(_Step, premises(self.goal, self.rule), self.inference.because))

    @property
    def main(self) -> list[_Step]:
        return [part for part in self.parts if not part.goal.side]


def is_routine(inference: Inference) -> bool:
    """Whether a proof is algebra and signs alone."""
    rule = inference.rule
    is_plain = isinstance(rule, _ROUTINE) or (
        isinstance(rule, Cite) and not FACTS[rule.name].is_notable
    )
    return is_plain and all(map(is_routine, inference.because))


def cited(proofs: Sequence[Inference]) -> tuple[str, ...]:
    """The facts of analysis that some proofs take from the table."""
    names: dict[str, None] = {}
    pending, seen = list(reversed(proofs)), set[Inference]()
    while pending:
        step = pending.pop()
        if step not in seen:
            seen.add(step)
            pending += reversed(step.because)
            if isinstance(step.rule, Cite) and FACTS[step.rule.name].is_notable:
                names[step.rule.name] = None
    return tuple(names)


def explain(goals: Sequence[Goal], proofs: Sequence[Inference]) -> list[Line]:
    """The lines of the proofs of some goals, with routine side conditions left out."""
    writer = _Writer(frozenset[str]().union(*(goal.names for goal in goals)))
    for step in map(_Step, goals, proofs):
        if not step.goal.side and isinstance(step.rule, Assumption):
            writer.line(step.goal, ("this is a hypothesis",), 0)
        elif not (step.goal.side and is_routine(step.inference)):
            writer.write(step, 0)
    return writer.lines


class _Writer:
    def __init__(self, taken: frozenset[str]) -> None:
        letters = [letter for letter in "gfuvw" if letter not in taken]
        self.names = chain(letters, (f"g_{n}" for n in count(1) if f"g_{n}" not in taken))
        self.lines: list[Line] = []
        self.labels: dict[Goal, str] = {}
        self.count = 0

    def line(self, goal: Goal, why: Prose, level: int, lead: Prose = ()) -> Prose:
        self.count += 1
        self.labels[goal] = label = f"({self.count})"
        self.lines.append(Line((*lead, *in_words(goal)), why, level, label))
        return (label,)

    def write(self, step: _Step, level: int, lead: Prose = ()) -> Prose:
        """Write a step after its parts, and return the words that refer to it."""
        goal, rule = step.goal, step.rule
        if known := self._recall(goal):
            return known
        if isinstance(rule, Assumption):
            return "the hypothesis ", *in_words(goal)
        if isinstance(rule, Have):
            if not is_routine(step.main[0].inference):
                self.write(step.main[0], level)
            return self.write(step.main[1], level, lead)
        conditions = [p for p in step.parts if p.goal.side and not is_routine(p.inference)]
        also = list(dict.fromkeys(self._part(step, part, level) for part in conditions))
        if isinstance(rule, Rearrange) and isinstance(step.main[0].rule, Bounds | Evaluate):
            uses = [self.write(part, level) for part in step.main[0].main if not _is_evident(part)]
            why = simplified(rule, goal.relation, uses)
        elif isinstance(rule, Monotone | Convex | Concave):
            curve = Curve(rule, goal.relation, next(self.names))
            self.lines.append(Line(curve.definition, level=level))
            parts = zip(step.main, curve.leads, strict=True)
            why = curve.reason([self._part(step, part, level, lead) for part, lead in parts])
        else:
            skips = isinstance(rule, Bounds | Cite)
            shown = [part for part in step.main if not (skips and _is_evident(part))]
            why = reason(rule, [self._part(step, part, level) for part in shown])
        return self.line(
            goal, (*why, *(("; it needs ", *listed(also)) if also else ())), level, lead
        )

    def _part(self, step: _Step, part: _Step, level: int, lead: Prose = ()) -> Prose:
        """Write a subgoal, under a heading if it has hypotheses of its own."""
        rule, new = step.rule, [x for x in part.goal.given if x not in step.goal.given]
        opening = "Case " if isinstance(rule, Cases) else "For "
        if isinstance(rule, Induction):
            opening, new = "Suppose ", [Rel(rule.variable, ">=", rule.base), step.goal.relation]
            new = new if step.goal.claim in part.goal.given else []
        elif isinstance(rule, Monotone | Convex | Concave):
            new = [x for x in part.goal.given if rule.variable.name in variables(x)]
        elif isinstance(rule, Rewrite):
            new = []
        if not new or isinstance(part.rule, Assumption) or self._recall(part.goal):
            return self.write(part, level, lead)
        self.lines.append(Line((opening, *formulas(_joined(new)), ":"), level=level))
        return self.write(part, level + 1, lead)

    def _recall(self, goal: Goal) -> Prose:
        """The label of an earlier line that says the same under no more hypotheses."""
        claims = [goal.claim, *([mirrored(goal.claim)] if isinstance(goal.claim, Rel) else [])]
        for earlier, label in self.labels.items():
            if earlier.claim in claims and set(earlier.given) <= set(goal.given):
                return (label,)
        return ()


def _is_evident(step: _Step) -> bool:
    """Whether a condition is too plain to deserve a line."""
    return isinstance(step.rule, Evaluate) or (isinstance(step.rule, Bounds) and not step.main)


def in_words(goal: Goal) -> Prose:
    """What a goal claims."""
    claim = goal.claim
    if isinstance(claim, InDomain):
        return claim.term, " converges" if isinstance(claim.term, Sum) else " is defined"
    return ("the hypotheses contradict each other",) if claim == ABSURD else (claim,)


def _joined(links: list[Link]) -> Iterator[Node]:
    """The links, with `x > a` and `x < b` written as `a < x < b`."""
    while links:
        first, *links = links
        second = links[0] if links else None
        if isinstance(first, Rel) and isinstance(second, Rel) and first.lhs == second.lhs:
            low, high = sorted((first, second), key=lambda bound: "<" in bound.sign)
            if ">" in low.sign and "<" in high.sign:
                links.pop(0)
                yield Chain((mirrored(low), high))
                continue
        yield first
