"""The hunt for a point at which a claim fails. The kernel certifies whatever is found."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from flint import arb

from theorykit.errors import ProofError
from theorykit.kernel.derivatives import derivative
from theorykit.kernel.effort import MAX_PROOF_WORK, allowing
from theorykit.kernel.goal import gap
from theorykit.kernel.ranges import rounded
from theorykit.kernel.values import Undecided, Undefined, precision
from theorykit.kernel.verdict import Problem, Verdict, admits, check_counterexample
from theorykit.prover.algebra.expressions import Form, size
from theorykit.prover.algebra.roots import zeros
from theorykit.prover.algebra.trees import free_calls
from theorykit.prover.counterexamples.simplest import BITS, height, in_numbers, simpler_than
from theorykit.prover.search.sampler import SIMPLE, Coordinates, Probe, Sampler
from theorykit.terms import (
    Expr,
    IsInt,
    Link,
    Rel,
    Sum,
    Var,
    variables,
    walk,
)

_LEAST_WORK, _WORK_PER_STEP = 20_000, 150  # nodes evaluated in one hunt
_MAX_TIES = 25  # points put to the kernel because the balls could not tell
_WORK_PER_TIE = 10_000  # a point that costs the kernel more counts as several
_LENGTHS = (2000, 10**6, 10**50)  # of the sums that only the kernel can evaluate


@dataclass(frozen=True)
class Failure:
    """A certified point, and how the claim fails there."""

    verdict: Verdict
    point: Coordinates


class Hunt:
    """Looks for a failure, at first quickly and then in earnest, and for any admitted point."""

    def __init__(self, problem: Problem, budget: int) -> None:
        self.problem, self.limit = problem, _LEAST_WORK + _WORK_PER_STEP * budget
        self.sampler = Sampler(problem.hypotheses, problem.names)
        self.rng = random.Random(0)
        self.witness: Coordinates | None = None
        self.found: Failure | None = None
        self.near: list[tuple[Fraction | float, Coordinates]] = []
        self.visited: dict[tuple[Fraction | Expr, ...], Fraction | float] = {}
        self.ties = self.work = 0
        self.cost = 20 + sum(
            1 for link in (*problem.claim, *problem.hypotheses) for _ in walk(link)
        )

    @property
    def is_over(self) -> bool:
        """Whether a point where the claim is false is in hand, or the work is spent."""
        return self.work > self.limit or bool(self.found and self.found.verdict == Verdict.REFUTED)

    def quickly(self) -> Failure | None:
        """Try the simplest numbers and some extreme ones, and more if none is admitted."""
        self._draw(1, 0, 1)
        self._draw(2, 0, 6)
        if self.witness is None:
            self._draw(7, 0, 20)
        self._draw(0, 0.6, 24)
        return self.found

    def find_witness(self) -> Coordinates | None:
        """Return an admitted point, if the simplest numbers or some extreme ones give one."""
        for simple, wild, count in ((2, 0, 2), (7, 0, 8), *[(0, 0.6, 8)] * 12):
            if self.witness is None:
                self._draw(simple, wild, count)
        return self.witness

    def thoroughly(self) -> Failure | None:
        """Try many more points and special ones, and descend from near misses; then simplify."""
        for simple, wild, count in ((5, 0, 16), (19, 0, 12), (0, 0.3, 24), (0, 0.6, 60)):
            self._draw(simple, wild, count)
        for point in () if self.is_over else self._special():
            self._visit(point, is_special=True)
        for simple, wild, count in ((7, 0, 50), (19, 0, 60), (0, 0.1, 100), (0, 0.6, 90)):
            self._draw(simple, wild, count)
        self.near.sort(key=lambda pair: pair[0])
        starts = [point for margin, point in self.near if margin != 0]
        tame = [point for point in starts if all(height(x) < 10**5 for x in point.values())]
        for point in (*tame[:4], *starts[:2], *tame[4 :: len(tame) // 5 + 1]):
            self._descend(point)
        for point in () if self.found else self._far_out():
            self.found = self.found or self._certified(point)
        return self._simplest()

    def _draw(self, simple: int, wild: float, count: int) -> None:
        for _ in range(count if self.problem.names else 1):
            if not self.is_over:
                self.work += self.cost
                with precision(BITS):
                    probe = self.sampler.draw(self.rng, wild, simple)
                if probe:
                    self._visit(probe.coordinates, probe)

    def _visit(
        self, point: Coordinates, probe: Probe | None = None, is_special: bool = False
    ) -> Fraction | float:
        """How far the claim is from failing at a point, noting a failure."""
        key = tuple(point.values())
        if key not in self.visited and not self.is_over:
            margin, is_suspect = self._margin(point, probe, is_special)
            self.visited[key] = margin
            if margin < math.inf:
                self.near.append((margin, point))
            if is_suspect and (failure := self._certified(point)):
                is_better = not self.found or failure.verdict == Verdict.REFUTED
                self.found = failure if is_better else self.found
        return self.visited.get(key, math.inf)

    def _margin(
        self, point: Coordinates, probe: Probe | None, is_special: bool
    ) -> tuple[Fraction | float, bool]:
        """The least gap relative to the sides' size, and whether the point is worth certifying."""
        with precision(BITS):
            probe = probe or self.sampler.admitted(point)
            self.work += self.cost
            if not probe:
                return math.inf, False
            try:
                truths = [_truth(probe, link) for link in self.problem.claim]
            except Undefined:
                truths = []
            finally:
                self.work += 10 * probe.spent[0]
            if self.witness is None and (truths or not self.problem.where_defined):
                self.witness = self._admitted(point)
            if not truths:
                return math.inf, not self.found and not self.problem.where_defined
            unsure = [
                link
                for link, truth in zip(self.problem.claim, truths, strict=True)
                if truth is None
            ]
            is_tie = any(
                is_special or _fails_on_tie(link) or not self.problem.names for link in unsure
            )
            self.ties += is_tie
            margin = min(_relative_gap(probe, link) for link in self.problem.claim)
            return margin, False in truths or (is_tie and (is_special or self.ties <= _MAX_TIES))

    def _admitted(self, point: Coordinates) -> Coordinates | None:
        fixed = in_numbers(point)
        self.work += 20 * self.cost
        return fixed if admits(self.problem, fixed) else None

    def _certified(self, point: Coordinates) -> Failure | None:
        self.work += 20 * self.cost
        with allowing(MAX_PROOF_WORK) as spent, suppress(ProofError):
            return Failure(check_counterexample(self.problem, in_numbers(point)), point)
        self.ties += spent() // _WORK_PER_TIE
        return None

    def _special(self) -> Iterator[Coordinates]:
        """Points at which a gap, its slope, a divisor or a hypothesis is exactly zero."""
        links = [x for x in (*self.problem.claim, *self.problem.hypotheses) if isinstance(x, Rel)]
        terms = [gap(link)[0] for link in links]
        calls = [call for link in links for call in free_calls(link)]
        terms += [t.args[-1] for t in calls if t.op == "/"]
        terms += [t.args[0] for t in calls if t.op in ("abs", "ln", "^")]
        terms += [t.args[0] - 1 for t in calls if t.op in ("floor", "ceil")]
        bases = [point for _, point in self.near[:4]] or [
            dict.fromkeys(sorted(self.problem.names), x) for x in SIMPLE[:5]
        ]
        for term in list(dict.fromkeys(terms))[:16]:
            for name in sorted(variables(term) & self.problem.names)[:6]:
                for value in (
                    _critical(term, Var(name)) if size(term) < 120 and not self.is_over else ()
                ):
                    for base in bases:
                        fixed = Probe(base).at_point(value)
                        yield {**base, name: fixed}

    def _far_out(self) -> Iterator[Coordinates]:
        """Points at which a sum is too long for a probe, though the kernel may enclose it."""
        bounds = [x for x in self.problem.claim if isinstance(x, Rel) and x.sign != "="]
        sums = [t for link in bounds for t in walk(link) if isinstance(t, Sum)]
        for name in sorted(self.problem.names & {x for t in sums for x in variables(t.hi)})[:2]:
            for _, base in self.near[:1]:
                for length in _LENGTHS:
                    with precision(BITS):
                        probe = self.sampler.admitted({**base, name: Fraction(length)})
                    if probe:
                        yield probe.coordinates

    def _descend(self, point: Coordinates) -> None:
        """Move one coordinate at a time, with a step that grows on success and shrinks if not."""
        margin = self._visit(point)
        steps = {
            name: abs(x) / 2 or Fraction(1, 2)
            for name, x in point.items()
            if isinstance(x, Fraction)
        }
        for _ in range(0 if self.is_over else 100 // max(len(steps), 2)):
            for name, step in steps.items():
                x = point[name]
                if self.is_over or not isinstance(x, Fraction):
                    return
                whole = name in self.sampler.integers
                for move in (step, -step):
                    trial = {**point, name: Fraction(round(x + move)) if whole else x + move}
                    if (reached := self._visit(trial)) < margin:
                        point, margin, steps[name] = trial, reached, 2 * move
                        break
                else:
                    steps[name] = step / 4

    def _simplest(self) -> Failure | None:
        """The failure found, with each coordinate made as simple as will still fail."""
        if not (best := self.found):
            return None
        defined = {name for name, bounds in self.sampler.plan if any(b.sign == "=" for b in bounds)}
        for _ in range(3):
            before = best
            for name in [name for name in best.point if name not in defined]:
                best = self._simpler(best, name)
            if best is before:
                break
        self.found = best
        return Failure(best.verdict, in_numbers(best.point))

    def _simpler(self, failure: Failure, name: str) -> Failure:
        """The same failure with one coordinate simpler, and its twins too if they must follow."""
        point = failure.point
        twins = [other for other in point if point[other] == point[name]]
        for x in simpler_than(in_numbers(point)[name]):
            for names in ([name], twins)[: len(twins)]:
                trial = {**point, **dict.fromkeys(names, x)}
                with precision(BITS):
                    probe = self.sampler.admitted(trial)
                    if not probe or all(probe.truth(link) for link in self.problem.claim):
                        continue
                simpler = self._certified(trial)
                if simpler and simpler.verdict in (failure.verdict, Verdict.REFUTED):
                    return simpler
        return failure


def _truth(probe: Probe, link: Link) -> bool | None:
    probe.spent[0] = 0
    try:
        return probe.holds(link)
    except Undecided:
        return None


def _fails_on_tie(link: Link) -> bool:
    return isinstance(link, Rel) and link.sign in ("<", ">", "!=")


def _relative_gap(probe: Probe, link: Link) -> Fraction | float:
    if isinstance(link, IsInt):
        return math.inf
    try:
        a, b = (arb(probe.value(side)) for side in (link.lhs, link.rhs))
    except (Undecided, Undefined):
        return math.inf
    scale = abs(a) + abs(b) + int(a == 0 or b == 0)
    ratio = abs(a - b) / scale
    return rounded(ratio, -1)[0] if ratio > 0 else Fraction(0)


def _critical(term: Expr, x: Var) -> list[Expr]:
    """Values of a variable at which a term, or its slope, may be zero."""
    found: list[Expr] = []
    form = Form()
    with suppress(Undecided, ProofError):
        found += zeros(form, form.settle(term)[0], x)
        found += zeros(form, form.settle(derivative(term, x))[0], x)
    return [value for value in dict.fromkeys(found) if x.name not in variables(value)]
