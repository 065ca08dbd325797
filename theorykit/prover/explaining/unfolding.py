"""A proof beside the goals that it proves, and which of its steps are routine."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from theorykit.kernel.goal import Goal
from theorykit.kernel.rules.algebra import (
    Assumption,
    Bounds,
    Cases,
    Cite,
    Contradict,
    Evaluate,
    Have,
    PowerDefined,
    Rearrange,
    Rewrite,
    Rule,
)
from theorykit.kernel.rules.facts import FACTS
from theorykit.kernel.verdict import Inference, premises
from theorykit.prover.algebra.expressions import size
from theorykit.terms import Rel

_ROUTINE = (Assumption, Evaluate, Bounds, Rearrange, PowerDefined, Have, Rewrite, Cases, Contradict)
_MAX_OBVIOUS = 30  # nodes of the longest form that a reader is left to find


@dataclass(frozen=True)
class Step:
    """An inference beside the goal that it proves."""

    goal: Goal
    inference: Inference

    @property
    def rule(self) -> Rule:
        """The inference's rule."""
        assert isinstance(self.inference.rule, Rule)
        return self.inference.rule

    @cached_property
    def parts(self) -> list[Step]:
        """The steps that prove its subgoals."""
        return list(map(Step, premises(self.goal, self.rule), self.inference.because))

    @property
    def main(self) -> list[Step]:
        """The parts that are not side conditions."""
        return [part for part in self.parts if not part.goal.side]

    @cached_property
    def is_obvious(self) -> bool:
        """Whether it is routine and short, so that a reader needs only to be told its claim."""
        rule = self.rule
        is_long = isinstance(rule, Rearrange) and _extent(rule.to) > _MAX_OBVIOUS
        is_short = not is_long and all(part.is_obvious for part in self.main)
        return is_short and is_routine(self.inference)

    def descendants(self) -> Iterator[Step]:
        """Yield this step, then those below it that are neither conditions nor obvious."""
        yield self
        for part in self.main:
            yield from () if part.is_obvious else part.descendants()


def is_routine(inference: Inference) -> bool:
    """Whether a proof is algebra and signs alone."""
    rule = inference.rule
    is_plain = isinstance(rule, _ROUTINE) or (
        isinstance(rule, Cite) and not FACTS[rule.name].is_notable
    )
    return is_plain and all(map(is_routine, inference.because))


def _extent(claim: Rel) -> int:
    return size(claim.lhs) + size(claim.rhs)
