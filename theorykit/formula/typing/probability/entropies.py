"""Writes `H(X | Y)` and `I(X; Y | Z)` as totals of densities, in nats."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import add
from typing import NamedTuple

from theorykit.formula.typing.kinds import is_capital, letter
from theorykit.formula.typing.probability.joints import Joints, as_indices
from theorykit.formula.typing.probability.spellings import (
    TRUE_LAW,
    Density,
    Value,
    applications,
    factors,
    is_name,
    lowered,
    values_of,
)
from theorykit.terms import ZERO, Apply, Call, Expr, Var, call, children, rational, variables, walk

ENTROPIES = ("H", "h", "H_cal", "H_bold")


class _Conditions(NamedTuple):
    """What follows the bar: the variables that are averaged over, and the values of others."""

    averaged: tuple[Value, ...]
    fixed: tuple[Value, ...]


class Entropies:
    """Each method returns None for a function that only has the letter of an entropy."""

    def __init__(self, joints: Joints, in_units: Callable[[Expr], Expr]) -> None:
        self.joints, self.in_units = joints, in_units
        self.applied = applications(joints.claim)

    def entropy(self, term: Apply) -> Expr | None:
        """Return an entropy. A small `h` is a differential one, if anything shows that."""
        if term.name not in ENTROPIES or set(term.marks) - set("(,|") or self._is_defined(term):
            return None
        chances = list(map(rational, term.args))
        if term.args[1:] and None not in chances and sum(filter(None, chances)) == 1:
            surprises = (x * call("ln", 1 / x) for x in term.args if rational(x))
            return self.in_units(reduce(add, surprises))  # as in `H(1/4, 3/4)`
        has_bar = any("|" in x.marks for x in self.applied if x.name == term.name)
        is_small = term.name == "h"
        if is_small and not (has_bar or self._is_about_information()):
            return None
        before = term.args[: len(term.marks.partition("|")[0])]
        front = self._variables(before, has_bar and not is_small)
        conditions = self._conditions(term, has_bar)
        return self._entropy(front, conditions, is_small) if front and conditions else None

    def information(self, term: Apply) -> Expr | None:
        """Return a mutual information, as an entropy less a conditional one."""
        before = term.marks.partition("|")[0]
        cut = 1 if before == "(," else before.find(";")
        if letter(term.name) != "I" or cut < 1 or before.count(";") > 1 or "[" in before:
            return None
        is_fisher = any(is_name(x) and letter(x.name) == "theta" for x in term.args)
        is_sure = ";" in before and not is_fisher
        first = self._variables(term.args[:cut], is_sure)
        second = self._variables(term.args[cut : len(before)], is_sure)
        conditions = self._conditions(term, is_sure)
        if not (first and second and conditions):
            return None
        is_continuous = any(x.name == "h" and self._variables(x.args, False) for x in self.applied)
        informed = conditions._replace(averaged=(*second, *conditions.averaged))
        whole, rest = (self._entropy(first, x, is_continuous) for x in (conditions, informed))
        return whole - rest

    def guesses(self) -> list[str]:
        """Return the guess that the variables are discrete, if a bound on entropies needs it.

        One such as `H(X | Y) <= H(X)`, with each variable as often on both sides, holds anyway.
        """
        claim, joints = self.joints.claim, self.joints
        is_a_bound = isinstance(claim, Call) and claim.op in ("<", "<=", ">", ">=")
        has_sums = any(x.op == "sum" for x in joints.binders)
        is_finite = any(
            getattr(x, "op", "") in ("finite", "list")
            for each in joints.statements
            for x in walk(each)
        )
        if not is_a_bound or has_sums or is_finite:
            return []
        left, right = (Counter(self._fronts(side)) for side in children(claim))
        return [] if left == right else ["the variables are discrete"]

    def _fronts(self, side: Expr) -> Iterator[Value]:
        for term in walk(side):
            if isinstance(term, Apply) and term.name != "h" and self.entropy(term):
                yield from (
                    self._variables(term.args[: len(term.marks.partition("|")[0])], True) or ()
                )

    def _is_about_information(self) -> bool:
        logarithms = (x for x in walk(self.joints.claim) if isinstance(x, Call) and x.op == "ln")
        has_mutual = any(x.name == "I" and ";" in x.marks for x in self.applied)
        return has_mutual or any(map(self.joints.densities_in, logarithms))

    def _is_defined(self, term: Apply) -> bool:
        """Return whether a function is defined by arithmetic, as `H(X) = X^2` is."""
        for statement in (x for each in self.joints.statements for x in walk(each)):
            match statement:
                case Call("=", (Apply() as name, value)) if name.symbol == term.symbol:
                    is_averaged = any(getattr(x, "op", "") in ("E", "Pr") for x in walk(value))
                    is_of_them = not variables(name).isdisjoint(variables(value))
                    if is_of_them and not applications(value) and not is_averaged:
                        return True
        return False

    def _variables(self, arguments: Sequence[Expr], is_sure: bool) -> tuple[Value, ...] | None:
        """Return the variables in some arguments, in which `XY` is a pair.

        Small letters count only if the function `is_sure` to be an entropy, or they have densities.
        """
        names: list[Var | Apply] = []
        for name in (y for argument in arguments for x in factors(argument) for y in self._run(x)):
            if not is_name(name):
                return None
            is_run = isinstance(name, Var) and name.name.isalpha() and name.name.isupper()
            names += map(Var, name.name) if is_run else [name]
        values = tuple(Value(lowered(x), lowered(x)) for x in names)
        have_densities = self.joints.keys(values) <= self.joints.variables
        return (
            values if is_sure or have_densities or all(is_capital(x.name) for x in names) else None
        )

    def _run(self, term: Expr) -> list[Expr]:
        """Return the variables of `X^n`, which are `X^{n-1}` and `X_n` if the claim has both."""
        match term:
            case Call("^", (Var(name) as whole, last)) if is_capital(name) and variables(last):
                if whole ** (last - 1) in walk(self.joints.claim):
                    return [*self._run(whole ** (last - 1)), Apply(name, (last,), "[")]
                return [Apply(f"{name}_span", (last,), "[")]
        return [term]

    def _conditions(self, term: Apply, is_sure: bool) -> _Conditions | None:
        after = term.args[term.marks.index("|") :] if "|" in term.marks else ()
        stated = [x for x in after if isinstance(x, Call) and x.op == "="]
        averaged = self._variables([x for x in after if x not in stated], is_sure)
        fixed = values_of(stated)
        return None if averaged is None or fixed is None else _Conditions(averaged, fixed)

    def _entropy(self, front: Sequence[Value], given: _Conditions, is_continuous: bool) -> Expr:
        back = tuple(dict.fromkeys(given.averaged))
        front = tuple(x for x in dict.fromkeys(front) if x not in back)
        if not front:
            return ZERO
        points, _ = as_indices((*front, *back), *(x.value for x in given.fixed))
        joint = self.joints.term(Density(TRUE_LAW, points, given.fixed))
        inner = Density(TRUE_LAW, points[: len(front)], (*points[len(front) :], *given.fixed))
        surprise = self.in_units(call("ln", self.joints.term(inner)))
        return -self.joints.total(points, joint * surprise, is_continuous)
