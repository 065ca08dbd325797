"""The search for a proof: iterative deepening over the plans that tactics propose.

Each step of a plan goes through the kernel as it is tried, so a tactic may guess freely. Work is
counted in steps, never in seconds, so that the outcome is the same on every machine.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from theorykit.errors import ProofError
from theorykit.kernel.goal import Goal
from theorykit.kernel.ranges import Ranges
from theorykit.kernel.rules.algebra import Rule
from theorykit.kernel.values import Undecided
from theorykit.kernel.verdict import Inference, premises
from theorykit.prover.algebra.expressions import Form, size
from theorykit.prover.search.screening import Samples
from theorykit.terms import Link, Rel, variables

STEP = 100  # units of work in one step of the budget
_MAX_NESTING = 40  # goals under way at once
_MANY_HYPOTHESES = 5


@dataclass(frozen=True)
class Plan:
    """A rule, and plans for its main subgoals in order. The rest are left to the search."""

    rule: Rule
    then: tuple[Plan | None, ...] = ()
    cost: int | None = None  # in place of the tactic's own
    sides: tuple[Plan, ...] = ()  # for the last of its side conditions


@dataclass(frozen=True)
class Tactic:
    """A source of plans, tried once the depth reaches `level`. Those of level 0 are routine.

    A plan uses up `level` of the depth, or none if the tactic is `free` because it loses nothing,
    and one more if it makes the goal much larger. A `decisive` tactic shuts out the rest.
    An `unsampled` one is also tried before sample points are drawn, which is slow if there are
    many hypotheses.
    """

    name: str
    propose: Callable[[Search, Goal], Iterable[Plan]]
    level: int = 0
    free: bool = False
    decisive: bool = False
    unsampled: bool = False


@dataclass(frozen=True)
class _Attempt:
    """A plan as the kernel unfolded it."""

    rule: Rule
    parts: tuple[_Attempt | Goal, ...]
    cost: int = 0

    def leaves(self) -> Iterator[Goal]:
        for part in self.parts:
            yield from (part,) if isinstance(part, Goal) else part.leaves()


@dataclass
class _State:
    """What is known of one goal."""

    proof: Inference | None = None
    tried: int = -1  # the greatest depth that has failed
    hopeless: bool = False
    active: bool = False
    attempts: dict[str, tuple[list[_Attempt], Iterator[Plan]]] = field(default_factory=dict)


class OutOfSteps(Exception):
    """The budget is spent, or a term has grown deeper than Python's stack allows."""


class Search:
    """Proves goals, remembering what it has proved and what it has tried."""

    def __init__(self, tactics: Sequence[Tactic], budget: int, screen: bool = True) -> None:
        self.tactics, self.budget, self.screen = tactics, budget, screen
        self.work = self.nesting = 0
        self.blockers: list[_State] = []  # goals that were met while they were under way
        self.states: dict[Goal, _State] = {}
        self.used: dict[str, None] = {}
        self.memory: dict[tuple[object, Goal], object] = {}
        self._ranges: dict[tuple[Link, ...], Ranges] = {}
        self._samples: dict[tuple[tuple[Link, ...], frozenset[str]], Samples] = {}

    @property
    def is_spent(self) -> bool:
        """Whether the budget has run out."""
        return self.work > self.budget * STEP

    def spend(self, work: int = STEP) -> None:
        """Count some work, in units of about one node or one term handled."""
        self.work += work
        if self.is_spent:
            raise OutOfSteps

    def samples(self, given: tuple[Link, ...], names: frozenset[str]) -> Samples:
        """Points for some hypotheses and variables."""
        key = given, names.union(*map(variables, given))
        if key not in self._samples:
            known = set(given)
            nearest = max(
                self._samples,
                key=lambda old: (
                    key[1] <= old[1],
                    len(known.intersection(old[0])) * 2 - len(old[0]),
                ),
                default=None,
            )
            earlier = self._samples[nearest].probes if nearest else ()
            self._samples[key] = Samples(*key, earlier, self.spend, self.screen)
        return self._samples[key]

    def ranges(self, given: tuple[Link, ...]) -> Ranges:
        """The ranges of terms under some hypotheses."""
        if given not in self._ranges:
            self._ranges[given] = Ranges(given)
        return self._ranges[given]

    def form(self, given: tuple[Link, ...]) -> Form:
        """A normal form that proves the signs it needs from some hypotheses."""
        return Form(given, lambda fact: self.is_routine(given, fact), self.spend)

    def is_routine(self, given: tuple[Link, ...], claim: Link) -> bool:
        """Whether a claim has a routine proof."""
        return self.prove(Goal(given, claim), 0) is not None

    def plausible(self, goal: Goal) -> bool:
        """Whether a goal has passed its sample points, and is not known to be out of reach."""
        if goal not in self.states:
            is_false = not self.samples(goal.given, goal.names).allow(goal.claim)
            self.states[goal] = _State(hopeless=is_false)
        return not self.states[goal].hopeless

    def prove(self, goal: Goal, depth: int) -> Inference | None:
        """A proof whose every branch costs at most `depth`, if one is found."""
        if goal not in self.states and (proof := self._without_samples(goal)):
            self.states[goal] = _State(proof)
        if not self.plausible(goal):
            return None
        state = self.states[goal]
        if state.active or self.nesting > _MAX_NESTING:
            self.blockers.append(state)
            return None
        state.active, self.nesting = True, self.nesting + 1
        try:
            while not state.proof and state.tried < depth:
                mark = len(self.blockers)
                state.proof = self._round(goal, state, state.tried + 1)
                self.blockers[mark:] = [
                    s for s in self.blockers[mark:] if s.active and s is not state
                ][:3]
                if depth == 0 and len(self.blockers) > mark:
                    break  # it may yet go through, once the goals that it met are settled
                state.tried += 1
        except (OutOfSteps, RecursionError):
            state.attempts.clear()  # an interrupted tactic cannot be resumed
            raise OutOfSteps from None
        finally:
            state.active, self.nesting = False, self.nesting - 1
        return state.proof

    def _without_samples(self, goal: Goal) -> Inference | None:
        """A proof that one plan completes, for a goal whose many hypotheses have no points yet."""
        if len(goal.given) < _MANY_HYPOTHESES or any(goal.given == g for g, _ in self._samples):
            return None
        for tactic in (tactic for tactic in self.tactics if tactic.unsampled):
            for plan in self._plans(goal, tactic):
                with suppress(ProofError):
                    attempt = self._unfold(goal, plan)
                    if not any(attempt.leaves()):
                        return self._assemble(attempt)
        return None

    def _round(self, goal: Goal, state: _State, depth: int) -> Inference | None:
        self.spend(5)
        for tactic in self.tactics:
            if tactic.level <= depth:
                for attempt in self._attempts(goal, state, tactic):
                    proof = self._finish(attempt, depth - attempt.cost, min(depth, 1))
                    if proof or tactic.decisive:
                        return proof
        return None

    def _attempts(self, goal: Goal, state: _State, tactic: Tactic) -> Iterator[_Attempt]:
        """The tactic's plans that the kernel accepts, each worked out once and only if reached."""
        if tactic.name not in state.attempts:
            state.attempts[tactic.name] = [], self._plans(goal, tactic)
        made, plans = state.attempts[tactic.name]
        yield from made
        for plan in plans:
            with suppress(ProofError):
                attempt = self._unfold(goal, plan)
                if all(map(self.plausible, sorted(attempt.leaves(), key=lambda g: g.side))):
                    attempt = replace(attempt, cost=_cost(goal, tactic, plan, attempt))
                    made.append(attempt)
                    self.used[tactic.name] = None
                else:
                    continue
                yield attempt

    def _plans(self, goal: Goal, tactic: Tactic) -> Iterator[Plan]:
        with suppress(Undecided, ProofError):
            yield from tactic.propose(self, goal)

    def _unfold(self, goal: Goal, plan: Plan) -> _Attempt:
        self.spend(20 + 6 * _size(goal))
        plans, parts = iter(plan.then), list[_Attempt | Goal]()
        subgoals = premises(goal, plan.rule)
        sides = iter([None] * (sum(g.side for g in subgoals) - len(plan.sides)) + [*plan.sides])
        for subgoal in subgoals:
            inner = next(sides if subgoal.side else plans, None)
            parts.append(self._unfold(subgoal, inner) if inner else subgoal)
        return _Attempt(plan.rule, tuple(parts))

    def _finish(self, attempt: _Attempt, depth: int, leeway: int) -> Inference | None:
        """Side conditions come last, and may go deeper: by then the step is known to be useful."""
        for goal in sorted(attempt.leaves(), key=lambda goal: goal.side):
            if depth < 0 or not self.prove(goal, max(depth, leeway) if goal.side else depth):
                return None
        return self._assemble(attempt)

    def _assemble(self, part: _Attempt | Goal) -> Inference:
        if isinstance(part, _Attempt):
            return Inference(part.rule, tuple(map(self._assemble, part.parts)))
        proof = self.states[part].proof
        assert proof is not None
        return proof


def _cost(goal: Goal, tactic: Tactic, plan: Plan, attempt: _Attempt) -> int:
    if plan.cost is not None:
        return plan.cost
    if tactic.free or not tactic.level:
        return 0
    largest = max((_size(leaf) for leaf in attempt.leaves() if not leaf.side), default=0)
    return tactic.level + (largest > 1.5 * _size(goal) + 8)


def _size(goal: Goal) -> int:
    claim = goal.claim
    return size(claim.lhs) + size(claim.rhs) if isinstance(claim, Rel) else 1
