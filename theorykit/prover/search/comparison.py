"""A comparison as the tactics see it: in normal form, and factored down to its core."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, wraps
from typing import cast

from theorykit.kernel.goal import Goal, gap
from theorykit.kernel.normal_form.ratio import UNIT, Ratio, constant
from theorykit.kernel.rules.algebra import Cases, Rearrange, says
from theorykit.prover.algebra.expressions import Form, size
from theorykit.prover.algebra.roots import solved
from theorykit.prover.search.engine import Plan, Search
from theorykit.terms import ONE, ZERO, Call, Expr, Rel, Sign, Var, variables

INEQUALITIES: tuple[Sign, ...] = (">", ">=")


class Comparison:
    """The goal `ratio sign 0`."""

    def __init__(self, search: Search, goal: Goal, *beside: Rel) -> None:
        """The comparisons `beside` the goal are read with it, so that they share its atoms."""
        self.search, self.goal, self.claim, self.given = search, goal, goal.relation, goal.given
        self.gap, self.sign = gap(self.claim)
        search.spend(20 + 4 * size(self.gap))
        self.strict = self.sign == ">"
        self.samples = search.samples(goal.given, goal.names)
        self.form: Form = search.form(goal.given)
        self._ratio = self.form.settle(self.gap, *(gap(link)[0] for link in beside))[0]

    @property
    def ratio(self) -> Ratio:
        """The gap in normal form."""
        return self.form.reduce(self._ratio)

    @cached_property
    def _factors(self) -> tuple[int, list[tuple[Ratio, int]]]:
        c, factors = self.ratio.factors()
        sign, open_factors = 1 if c > 0 else -1, []
        for p, n in factors:
            known = self.form.sign(p, strict=True) if len(factors) > 1 or n < 0 else 0
            if known:
                sign *= known ** abs(n)
            else:
                open_factors.append((p, n))
        return sign, open_factors

    @property
    def factors(self) -> list[tuple[Ratio, int]]:
        """The factors whose strict sign is not routine, with their powers."""
        return self._factors[1] if self.ratio else []

    @property
    def core(self) -> Ratio:
        """The gap without its positive factors."""
        core = constant(self._factors[0]) if self.ratio else self.ratio
        for p, n in self.factors:
            core *= p**n
        return self.form.reduce(core)

    @property
    def is_prime(self) -> bool:
        """Whether the core is one irreducible polynomial."""
        return [n for _, n in self.factors] == [1]

    @property
    def variables(self) -> list[Var]:
        """The variables of the core, those inside the most functions first."""
        core, form = self.core, self.form
        found = [Var(name) for name in sorted(form.names(core))]
        return sorted(
            found, key=lambda x: -sum(not form.is_algebraic(i) for i in form.moving(core, x))
        )

    def via(self, to: Rel, then: Plan | None = None) -> Plan:
        """Restate the claim as a multiple of it, and go on with a plan."""
        if says(to, self.claim) and then:
            return then
        (new,) = self.form.settle(gap(to)[0])
        scale = self.form.reduce(self.ratio / new) if new else UNIT
        factor = ONE if scale == UNIT else self.form.factored(scale)
        self.form.read(factor)  # so that the facts cover the signs that reading it needs
        return Plan(Rearrange(to, factor, tuple(self.form.facts)), (then,))

    def equals(self, expr: Expr, then: Plan | None = None) -> Plan:
        """Restate the claim as `expr sign 0`, and go on with a plan."""
        return self.via(Rel(expr, self.sign, ZERO), then)

    def seen_sign(self, term: Expr) -> int:
        """1 or -1 if a term is never seen on the other side of 0, and 0 if it is on both."""
        signs = self.samples.signs(term)
        return 0 if {-1, 1} <= signs else -1 if -1 in signs else 1


def cases(test: Rel, *then: Plan | None) -> Plan:
    """Split on a test, stated as a bound on its variable if it has just one."""
    if isinstance(test.lhs, Call) and test.lhs.op == "sqrt" and test.rhs == ZERO:
        test = Rel(test.lhs.args[0], test.sign, ZERO)
    bounds = solved(test) if len(variables(test)) == 1 else ()
    return Plan(Cases(bounds[0] if bounds else test), then)


def view_of(search: Search, goal: Goal) -> Comparison:
    """The view of a goal, made once."""
    if (Comparison, goal) not in search.memory:
        search.memory[Comparison, goal] = Comparison(search, goal)
    return cast(Comparison, search.memory[Comparison, goal])


def on(
    *signs: Sign,
    blind: bool = False,
) -> Callable[[Callable[[Comparison], Iterable[Plan]]], Callable[[Search, Goal], Iterable[Plan]]]:
    """Make a tactic of a function of the view, for comparisons with certain signs.

    Unless it is `blind`, it is not tried where no sample point can guide it.
    """

    def decorate(
        propose: Callable[[Comparison], Iterable[Plan]],
    ) -> Callable[[Search, Goal], Iterable[Plan]]:
        @wraps(propose)
        def tactic(search: Search, goal: Goal) -> Iterable[Plan]:
            if (
                isinstance(goal.claim, Rel)
                and gap(goal.claim)[1] in signs
                and (blind or search.samples(goal.given, goal.names))
            ):
                return propose(view_of(search, goal))
            return ()

        return tactic

    return decorate
