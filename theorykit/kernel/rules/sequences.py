"""Induction, the choice of a minimiser, and the mean of a variable that takes listed values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from theorykit.errors import ProofError
from theorykit.kernel.rules.admission import admit, check_term, is_known_finite, is_new
from theorykit.kernel.rules.algebra import require
from theorykit.kernel.rules.logic import Law
from theorykit.kernel.sequent import Sequent, member
from theorykit.terms import (
    OO,
    OUTCOMES,
    TRUE,
    Binder,
    Call,
    Expr,
    Sort,
    Var,
    at,
    bind,
    call,
    fresh,
    replace,
    variables,
)


@dataclass(frozen=True)
class Induct(Law):
    """A claim about a range holds at its start, and at `name + 1` if it holds at `name`."""

    name: Var

    def premises(self, goal: Sequent) -> Iterator[Sequent]:
        match claim := goal.claim:
            case Binder(op="forall", domain=Call("range", (lo, _))) if claim.where == TRUE:
                require(lo != -OO and is_new(goal, self.name), "no start, or the name is not new")
            case _:
                raise ProofError("the claim is not about every integer of a range")
        k = self.name
        yield goal.assuming(member(lo, claim)).showing(at(claim, lo)[0])
        known = goal.assuming(member(k, claim), member(k + 1, claim), at(claim, k)[0])
        yield known.showing(at(claim, k + 1)[0])


@dataclass(frozen=True)
class Minimise(Law):
    """An `argmin` is a member of its set, at which its body is least."""

    minimiser: Binder

    @property
    def conclusion(self) -> Binder:
        """The statement that no value is below the minimiser's."""
        best = self.minimiser
        x = Var(fresh(best.index, variables(best)))
        body, where = at(best, x)
        return bind("forall", x.name, best.domain, call("<=", at(best, best)[0], body), where)

    def premises(self, goal: Sequent) -> Iterator[Sequent]:
        best = self.minimiser
        require(best.op == "argmin", "this is not a minimiser")
        admit(goal, best, Sort.REAL)
        yield from goal.defining(best)
        yield goal.assuming(member(best, best), self.conclusion)


@dataclass(frozen=True)
class Enumerate(Law):
    """`E[g(X)]` is the sum of `g(c)*Pr[X = c]`, over distinct values whose chances total 1.

    `variable` is `X` in the mean's own outcome, and `values` is the sum of the values `c`.
    """

    mean: Binder
    variable: Expr
    values: Binder

    def premises(self, goal: Sequent) -> Iterator[Sequent]:
        mean, values, outcome = self.mean, self.values, self.mean.index
        require((mean.op, mean.domain, mean.where) == ("mean", OUTCOMES, TRUE), "this is no mean")
        require((values.op, values.where) == ("sum", TRUE), "the values are not listed")
        for part in (mean, bind("mean", outcome, OUTCOMES, self.variable)):
            admit(goal, part, Sort.REAL)
        taken = goal.names | variables(mean) | variables(self.variable) | {outcome}
        j, k = Var(fresh("j", taken)), Var(fresh("k", taken))
        value, other = at(values, j)[0], at(values, k)[0]
        term = replace(mean.body, {self.variable: value})
        require(variables(values) <= goal.names - {outcome}, "the values are not fixed")
        require(outcome not in variables(term), "the mean is not of this variable alone")
        differs = bind("forall", k.name, values.domain, call("!=", value, other), call("!=", j, k))
        is_distinct = bind("forall", j.name, values.domain, differs)
        admit(goal, is_distinct)
        is_few = isinstance(values.domain, Call) or is_known_finite(goal, values.domain)
        require(is_few, "a set is not known to be finite")
        check_term(values, Sort.REAL)
        event = call("indicator", call("=", self.variable, value))
        chance = bind("mean", outcome, OUTCOMES, event)
        total = bind("sum", j.name, values.domain, term * chance)
        yield from goal.needing(is_distinct, side=True)
        yield from goal.needing(call("=", bind("sum", j.name, values.domain, chance), 1))
        yield from goal.defining(mean, total)
        yield goal.assuming(call("=", mean, total))
