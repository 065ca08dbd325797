"""Applies moves until the unknown stands alone, and proves each of them in both directions."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, product
from typing import TypeAlias

from theorykit.errors import SolveError
from theorykit.formula.formula import Formula
from theorykit.kernel.evaluation.exact import decide
from theorykit.kernel.goal import implied, negated
from theorykit.kernel.ranges import Ranges
from theorykit.kernel.values import Undecided
from theorykit.kernel.verdict import Verdict
from theorykit.prover.algebra.expressions import size
from theorykit.prover.algebra.roots import solved
from theorykit.prover.deciding import QUICK_BUDGET
from theorykit.prover.explaining.document import Prose, formulas
from theorykit.prover.prove import DEFAULT_BUDGET, prove
from theorykit.prover.search.engine import OutOfSteps, Search
from theorykit.prover.solving.chart import sign_chart
from theorykit.prover.solving.isolate import Isolator
from theorykit.prover.solving.regions import Branch, Move, Region, written
from theorykit.prover.statement import problem_of
from theorykit.prover.tactics import TACTICS
from theorykit.terms import ZERO, IsInt, Link, Rel, Var, number, rational, replace, variables

Step: TypeAlias = tuple[Formula, bool, Prose]  # what is reached, whether it is equivalent, and why
_MAX_STEPS = 30
_SETTLED = (Verdict.PROVED, Verdict.VACUOUS)


class Solver:
    """One relation on its way to bounds on `x`."""

    def __init__(self, relation: Rel, x: Var, given: tuple[Formula, ...]) -> None:
        self.relation, self.x, self.given = relation, x, given
        self.known = problem_of(Formula(relation), given).hypotheses
        self.region: Region = ((relation,),)
        self.holds = cache(self._holds)

    def steps(self) -> Iterator[Step]:
        """Yield each step. Raises `SolveError` where no move can be made or proved."""
        if self._is_empty((self.relation,)):
            raise self._no_solution()
        if domain := self._domain():
            self.region = ((*domain, self.relation),)
            yield self._step(True, ("it has a value only if ", *formulas(domain)))
        for _ in range(_MAX_STEPS):
            pending = [link for link in chain(*self.region) if not self._is_solved(link)]
            if not pending:
                break
            side = max((link.lhs for link in pending), key=size)
            yield self._advance([link for link in pending if link.lhs == side])
        else:
            raise SolveError(f"{_MAX_STEPS} steps did not solve it; simplify the relation")
        if (region := self._simplified()) != self.region:
            self.region = region
            yield self._step(True, ("leave out what adds nothing",))
        if fractional := [link for link in chain(*self.region) if self._rounding(link)]:
            yield self._advance(fractional)

    def _holds(self, link: Link, *more: Rel) -> bool:
        return bool(prove(link, (*self.given, *more), budget=QUICK_BUDGET))

    def _is_empty(self, branch: Branch) -> bool:
        found = prove(Rel(ZERO, "=", ZERO), (*self.given, *branch), budget=QUICK_BUDGET)
        return found.verdict == Verdict.VACUOUS

    def _is_solved(self, link: Rel) -> bool:
        return link.lhs == self.x and self.x.name not in variables(link.rhs)

    def _no_solution(self) -> SolveError:
        return SolveError(
            f"{Formula(self.relation)} contradicts the hypotheses, so nothing solves it"
        )

    def _step(self, is_equivalent: bool, why: Prose) -> Step:
        return Formula(written(self.region, self.x)), is_equivalent, why

    def _domain(self) -> list[Rel]:
        """Return the bounds that the unknown must meet for the relation to have a value."""
        domain: list[Rel] = []
        for need in implied([self.relation]):
            if self.holds(need, *domain):
                continue
            if isinstance(need, Rel) and need.sign != "!=" and self.x.name in variables(need):
                domain.append(need)
            elif isinstance(need, IsInt) or variables(self.relation) != {self.x.name}:
                raise SolveError(
                    f"{Formula(self.relation)} has a value only if {Formula(need)}; "
                    "add that as a hypothesis"
                )
        return domain

    def _advance(self, links: list[Rel]) -> Step:
        """Make one move on each of some comparisons, wherever it stands."""
        reasons: dict[Prose, None] = {}
        is_equivalent, before = True, len(self.region)
        for link in dict.fromkeys(links):
            region: list[Branch] = []
            for branch in self.region:
                if link not in branch:
                    region.append(branch)
                    continue
                place = branch.index(link)
                left, right = branch[:place], branch[place + 1 :]
                move, follows = self._move(link, left + right)
                region += [tuple(dict.fromkeys(left + new + right)) for new in move.region]
                reasons[move.reason], is_equivalent = None, is_equivalent and follows
            self.region = tuple(region)
        why = [part for reason in reasons for part in ("; ", *reason)][1:]
        if len(self.region) > before and (empty := list(filter(self._is_empty, self.region))):
            self.region = tuple(branch for branch in self.region if branch not in empty)
            why += [part for b in empty for part in ("; ", written((b,), self.x), " cannot hold")]
        if not self.region:
            raise self._no_solution()
        return self._step(is_equivalent, tuple(why))

    def _move(self, link: Rel, others: Branch) -> tuple[Move, bool]:
        """Return a move that is proved to suffice, and whether it is also proved to follow."""
        known = (*self.known, *others)
        isolator = Isolator(
            self.x,
            lambda need: self.holds(need, *others),
            lambda: Search(TACTICS, DEFAULT_BUDGET).form(known),
        )
        try:
            move = self._rounding(link) or isolator.move(link)
            if self._suffices(move, link, others):
                return move, not move.lemma and self._follows(move, link, others)
            fault = SolveError(
                f"cannot prove that {Formula(written(move.region, self.x))} implies "
                f"{Formula(link)}; state the sign of each variable"
            )
        except (Undecided, OutOfSteps):
            fault = SolveError(f"{Formula(link)} is too large to solve; simplify it")
        except SolveError as error:
            fault = error
        chart = sign_chart(link, self.x)
        if chart and self._follows(chart, link, others) and self._suffices(chart, link, others):
            return chart, True
        raise fault

    def _suffices(self, move: Move, link: Rel, others: Branch) -> bool:
        lemmas = [move.lemma] if move.lemma and self.holds(move.lemma, *others) else []
        found = [prove(link, (*self.given, *others, *lemmas, *b)).verdict for b in move.region]
        return Verdict.PROVED in found and all(verdict in _SETTLED for verdict in found)

    def _follows(self, move: Move, link: Rel, others: Branch) -> bool:
        """Whether the comparison is proved false, or undefined, everywhere outside the region."""
        given = (*self.given, *others)
        if move.through:
            if not prove(move.through, (*given, link)):
                return False
            link = move.through
        if len(move.region) == 1 and all(prove(new, (*given, link)) for new in move.region[0]):
            return True
        outside = product(*(map(negated, branch) for branch in move.region))
        return all(
            prove(negated(link), (*given, *place), where_defined=True).verdict in _SETTLED
            for place in outside
        )

    def _simplified(self) -> Region:
        """Return the region without empty branches, and without the bounds that others give."""
        branches = []
        for branch in self.region:
            kept = list(branch)
            if len(kept) > 1 and self._is_empty(branch):
                continue
            for link in branch:
                if len(kept) > 1 and self.holds(link, *(x for x in kept if x != link)):
                    kept.remove(link)
            branches.append(tuple(kept))
        if not branches:
            raise self._no_solution()
        return tuple(dict.fromkeys(branches))

    def _rounding(self, link: Rel) -> Move | None:
        """Return the move from a numerical bound on an integer to the nearest one that meets it."""
        if IsInt(self.x) not in self.known or not self._is_solved(link) or link.sign == "=":
            return None
        values = [b for given in self.known for b in solved(given) if b.sign == "="]
        edge = replace(link.rhs, {b.lhs: b.rhs for b in values if not variables(b.rhs)})
        way = 1 if ">" in link.sign else -1
        (near, _), _ = Ranges(()).of(way * edge)
        if variables(edge) or isinstance(near, float):
            return None
        with suppress(Undecided):
            for n in (way * (math.floor(near) + step) for step in range(3)):
                if decide(Rel(number(n), link.sign, edge), {}):
                    whole = Rel(self.x, ">=" if way > 0 else "<=", number(n))
                    beyond = Rel(self.x, ">" if way > 0 else "<", number(n - way))
                    move = Move(((whole,),), ("as ", self.x, " is an integer"), through=beyond)
                    return None if "=" in link.sign and rational(link.rhs) == n else move
        return None
